//! Elimination of a numeric variable. Each rule gives an equivalent clause.
//!
//! ```text
//! kX + r ≠ 0 ∨ C    ¬$is_int(X) ∨ C    X < l₁ ∨ … ∨ X > u₁ ∨ … ∨ C
//! ──────────────    ───────────────    ───────────────────────────   X not in C
//!  C{X ↦ -r/k}        C{X ↦ N}             … ∨ uⱼ < lᵢ ∨ … ∨ C
//! ```
//!
//! For an integer `X`, Euclid's algorithm brings `k` down, and bounds are rounded. The last rule, Fourier and
//! Motzkin's, is derived from instances at test points, so that a checker need not eliminate quantifiers.

use smallvec::SmallVec;

use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::workspace::{Workspace, is_answer};
use crate::logic::arithmetic::{Constraint, Operation, Polynomial, Rational, Signs, ceiling, floor};
use crate::logic::{Literal, Sort, Term, Terms, variable_bound};

/// A variable with more pairs of bounds stays.
const MOST_PAIRS: usize = 24;

pub(super) fn simplify(work: &mut Workspace, id: ClauseId) -> ClauseId {
    let literals = Literals::from_slice(work.clauses.literals(id));
    let terms = &mut *work.terms;
    let read =
        |&literal: &Literal| (!literal.is_ground(terms)).then(|| Constraint::read(terms, literal)).flatten();
    let constraints: SmallVec<[Option<Constraint>; 8]> = literals.iter().map(read).collect();
    let disequations = || constraints.iter().flatten().filter(|it| it.signs == Signs::NOT_ZERO);
    let substitution = (disequations().find_map(|it| solution(terms, &it.polynomial)))
        .or_else(|| disequations().find_map(|it| integral_solution(terms, &it.polynomial)))
        .or_else(|| literals.iter().find_map(|&literal| integer(terms, literal, &literals)));
    if let Some((variable, value)) = substitution {
        return work.instance(id, variable, &value);
    }
    let mut variables: Vec<Term> =
        constraints.iter().flatten().flat_map(|it| naked(&it.polynomial)).collect();
    variables.sort_unstable();
    variables.dedup();
    let all =
        variables.into_iter().filter_map(|variable| Conditions::on(terms, variable, &literals, &constraints));
    // Rounding shields the variables of a bound, so it comes last.
    all.min_by_key(|it| it.needs_rounding()).map_or(id, |it| it.eliminate(work, id))
}

/// The variables that are summands.
fn naked(polynomial: &Polynomial) -> impl Iterator<Item = Term> {
    polynomial.summands().iter().filter(|it| it.0.len() == 1 && it.0[0].is_variable()).map(|it| it.0[0])
}

/// The value of a variable at which the polynomial is zero, if it occurs only as a summand.
fn root(terms: &Terms, polynomial: &Polynomial, variable: Term) -> Option<Polynomial> {
    let (k, rest) = (polynomial.coefficient(&[variable]), polynomial.without(&[variable]));
    terms.tick(10 + 10 * rest.summands().len() as u64);
    let is_linear = !k.is_zero() && !rest.atoms().any(|atom| terms.contains(atom, variable));
    is_linear.then(|| rest.scaled(&(&Rational::MINUS_ONE / &k)))
}

fn solution(terms: &Terms, polynomial: &Polynomial) -> Option<(Term, Polynomial)> {
    let mut roots = naked(polynomial).filter_map(|it| Some((it, root(terms, polynomial, it)?)));
    roots.find(|(variable, value)| value.fits(terms, variable.variable_sort()))
}

/// For the integer variable with the least coefficient: a step of Euclid's algorithm, or the only candidate.
fn integral_solution(terms: &mut Terms, polynomial: &Polynomial) -> Option<(Term, Polynomial)> {
    let integers = naked(polynomial).filter(|it| it.variable_sort() == Sort::INTEGER);
    let mut roots: Vec<_> = integers.filter_map(|it| Some((it, root(terms, polynomial, it)?))).collect();
    roots.sort_by_cached_key(|it| {
        let k = polynomial.coefficient(&[it.0]);
        k.abs()
    });
    let ((variable, value), others) = roots.split_first()?;
    let Some(&(other, _)) = others.first() else { return Some((*variable, floor(terms, value))) };
    let shift = Polynomial::atom(other).scaled(&value.coefficient(&[other]).truncate());
    Some((*variable, Polynomial::atom(*variable).plus(&shift)))
}

/// A new integer variable in place of one that is assumed to be integral.
fn integer(terms: &Terms, literal: Literal, clause: &[Literal]) -> Option<(Term, Polynomial)> {
    let is_test = !literal.positive && terms.operation(literal.left) == Some(Operation::IsInt);
    let variable = is_test.then(|| terms.arg(literal.left, 0)).filter(|it| it.is_variable())?;
    Some((variable, Polynomial::atom(Term::variable(variable_bound(terms, clause), Sort::INTEGER))))
}

struct Bound {
    value: Polynomial,
    is_strict: bool,
    /// Whether the variable can take this value.
    fits: bool,
}

/// What it takes for all literals on a variable to be false.
struct Conditions {
    variable: Term,
    /// The lower and the upper ones.
    bounds: [Vec<Bound>; 2],
    /// How many single values are excluded.
    holes: usize,
}

impl Conditions {
    /// None unless the variable can be eliminated.
    fn on(
        terms: &Terms,
        variable: Term,
        literals: &[Literal],
        constraints: &[Option<Constraint>],
    ) -> Option<Self> {
        let (mut bounds, mut holes, sort) = ([Vec::new(), Vec::new()], 0, variable.variable_sort());
        let relevant = || {
            let all = literals.iter().zip(constraints);
            all.filter(|it| mentions(terms, *it.0, variable) && !is_answer(terms, *it.0)).map(|it| it.1)
        };
        relevant().all(Option::is_some).then_some(())?;
        for Constraint { polynomial, signs } in relevant().flatten() {
            let value = root(terms, polynomial, variable)?;
            let (signs, fits) = (!signs.times(&polynomial.coefficient(&[variable])), value.fits(terms, sort));
            if signs == Signs::NOT_ZERO {
                holes += 1;
            } else if signs.is_bound() {
                let bound = Bound { value, is_strict: !signs.includes(Signs::ZERO), fits };
                bounds[usize::from(signs.includes(Signs::NEGATIVE))].push(bound);
            } else {
                return None;
            }
        }
        let [lower, upper] = bounds.each_ref().map(Vec::len);
        // No term names a rational number between two reals.
        if sort != Sort::INTEGER && lower * upper > 0 && bounds.iter().flatten().any(|bound| !bound.fits) {
            return None;
        }
        let is_small = lower.max(1) * upper.max(1) * (holes + 1) <= MOST_PAIRS;
        (is_small && (holes == 0 || lower * upper == 0)).then_some(Conditions { variable, bounds, holes })
    }

    fn needs_rounding(&self) -> bool {
        self.bounds.iter().all(|side| side.iter().any(|bound| !bound.fits))
    }

    /// The integer next to a bound on this side, or for a dense sort some value within it.
    fn within(&self, terms: &mut Terms, bound: &Bound, side: usize) -> Polynomial {
        let step = Polynomial::number([1, -1][side]);
        match (self.variable.variable_sort(), bound.is_strict) {
            (Sort::INTEGER, false) => [ceiling, floor][side](terms, &bound.value),
            (Sort::INTEGER, true) => [floor, ceiling][side](terms, &bound.value).plus(&step),
            _ if !bound.fits => [ceiling, floor][side](terms, &bound.value).plus(&step),
            _ => bound.value.plus(&step),
        }
    }

    /// If any value meets the conditions, one of these does.
    fn test_points(&self, terms: &mut Terms) -> Vec<Polynomial> {
        let [lower, upper] = &self.bounds;
        if self.variable.variable_sort() != Sort::INTEGER && !lower.is_empty() && !upper.is_empty() {
            let half = Rational::HALF;
            let middle = |a: &Bound, b: &Bound| a.value.plus(&b.value).scaled(&half);
            return lower
                .iter()
                .flat_map(|a| upper.iter().map(|b| middle(a, b)).collect::<Vec<_>>())
                .collect();
        }
        let cost = |side: &[Bound]| (side.is_empty(), side.iter().any(|bound| !bound.fits), side.len());
        let side = usize::from(cost(upper) < cost(lower));
        let mut starts: Vec<_> =
            self.bounds[side].iter().map(|bound| self.within(terms, bound, side)).collect();
        starts.extend(starts.is_empty().then(Polynomial::default));
        let steps = (0..=self.holes as i64).map(|count| Polynomial::number(count * [1, -1][side]));
        steps.flat_map(|step| starts.iter().map(move |start| start.plus(&step))).collect()
    }

    /// Says that no value lies between the two bounds.
    fn gap(&self, terms: &mut Terms, lower: &Bound, upper: &Bound) -> Literal {
        let (polynomial, is_strict) = if self.variable.variable_sort() != Sort::INTEGER {
            (lower.value.minus(&upper.value), lower.is_strict || upper.is_strict)
        } else if lower.fits || !upper.fits {
            (self.within(terms, lower, 0).minus(&upper.value), upper.is_strict)
        } else {
            (lower.value.minus(&self.within(terms, upper, 1)), lower.is_strict)
        };
        Constraint { polynomial, signs: if is_strict { Signs::NOT_NEGATIVE } else { Signs::POSITIVE } }
            .write(terms)
    }

    fn eliminate(&self, work: &mut Workspace, id: ClauseId) -> ClauseId {
        let points = self.test_points(work.terms);
        let instances: Vec<ClauseId> = points.iter().map(|it| work.instance(id, self.variable, it)).collect();
        if let [only] = instances[..] {
            return only;
        }
        let Workspace { terms, clauses, .. } = work;
        let mut literals = Literals::from_slice(clauses.literals(id));
        literals.retain(|literal| !mentions(terms, *literal, self.variable));
        literals.extend(
            instances.iter().flat_map(|&it| clauses.literals(it)).copied().filter(|&it| is_answer(terms, it)),
        );
        for lower in &self.bounds[0] {
            literals.extend(self.bounds[1].iter().map(|upper| self.gap(terms, lower, upper)));
        }
        clauses.simplified(&literals, Rule("variable_elimination"), &instances)
    }
}

fn mentions(terms: &Terms, literal: Literal, variable: Term) -> bool {
    literal.sides().any(|side| terms.contains(side, variable))
}
