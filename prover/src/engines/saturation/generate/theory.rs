//! Arithmetic inferences from one clause, and the lemmas that its terms call for.
//!
//! ```text
//!     s ≠ t ∨ C          X = t ∨ C       ju - kv + r ⋈ 0 ∨ C
//! ─────────────────    ────────────    ─────────────────────────   σ = mgu(u, v); j, k > 0
//! s < t ∨ s > t ∨ C    X ≤ t ∨ C, …    ((j - k)u + r ⋈ 0 ∨ C)σ
//! ```
//!
//! The second rule, both ways, lets variable elimination go on. Where that cannot help, small numbers are tried.

use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::chaining::eliminate;
use super::{Place, side_literals};
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Lineage, Literals};
use crate::engines::saturation::workspace::{Workspace, is_answer};
use crate::logic::arithmetic::{
    Constraint, Operation, Polynomial, Rational, Signs, definition, rational_value, sign_rules,
};
use crate::logic::{Abstraction, Bank, Sort, Term, Terms, variable_bound};

/// The values to try for a variable, in halves.
const GUESSES: [i8; 6] = [0, 2, -2, 4, 6, 1];
/// Clauses with more variables are not guessed at.
const MOST_GUESSED: usize = 3;
/// Longer sums and clauses are not searched for pairs.
const LONGEST: usize = 12;

pub(in crate::engines::saturation) struct TheoryRules {
    /// The terms that have had their lemmas.
    explained: FxHashSet<Term>,
    nonlinear: bool,
}

impl TheoryRules {
    pub(in crate::engines::saturation) fn new(nonlinear: bool) -> TheoryRules {
        TheoryRules { explained: FxHashSet::default(), nonlinear }
    }

    /// Lists the clauses that a newly active one leads to.
    pub(in crate::engines::saturation) fn activate(
        &mut self,
        work: &mut Workspace,
        id: ClauseId,
        eligible: &[usize],
        found: &mut Vec<ClauseId>,
    ) {
        self.explain(work, id, found);
        for place in eligible.iter().map(|&i| Place::new(id, i)) {
            let Some(constraint) = Constraint::read(work.terms, place.read(&work.clauses)) else { continue };
            let mut replace = |rule, signs: &[Signs], work: &mut Workspace| {
                let mut literals = Literals::from_slice(work.clauses.literals(id));
                literals.remove(place.literal.into());
                literals.extend(
                    signs.iter().map(|&it| Constraint::new(&constraint.polynomial, it).write(work.terms)),
                );
                found.push(work.clauses.generated(&literals, Rule(rule), &[id]));
            };
            if constraint.signs == Signs::NOT_ZERO {
                replace("trichotomy", &[Signs::NEGATIVE, Signs::POSITIVE], work);
            } else if constraint.signs == Signs::ZERO && constraint.is_guard(work.terms) {
                replace("weakening", &[Signs::NOT_NEGATIVE], work);
                replace("weakening", &[Signs::NOT_POSITIVE], work);
            }
            if constraint.signs != Signs::ZERO {
                cancel(work, place, &constraint, found);
            }
            if constraint.signs.is_bound() {
                factor(work, place, &constraint, found);
            }
        }
        guess(work, id, found);
    }

    fn explain(&mut self, work: &mut Workspace, id: ClauseId, found: &mut Vec<ClauseId>) {
        let Workspace { terms, clauses, .. } = work;
        let mut new = Vec::new();
        for side in clauses.literals(id).iter().flat_map(|literal| literal.sides()) {
            terms.walk(side, &mut |term| {
                let is_wanted = match terms.operation(term) {
                    None | Some(Operation::Sum | Operation::Less) => false,
                    Some(Operation::Product) => self.nonlinear && terms.number(terms.arg(term, 0)).is_none(),
                    Some(_) => true,
                };
                new.extend((is_wanted && self.explained.insert(term)).then_some(term));
            });
        }
        let lineage = Lineage { depth: 0, ..clauses[id].lineage };
        for term in new {
            if terms.operation(term) == Some(Operation::IsRat) {
                found.push(clauses.tautology(&rational_value(terms, term), lineage));
            }
            let is_product = terms.operation(term) == Some(Operation::Product);
            let lemmas = if is_product { sign_rules(terms, term) } else { definition(terms, term) };
            for lemma in lemmas.into_iter().flatten() {
                let literals: Literals = lemma.iter().map(|constraint| constraint.write(terms)).collect();
                found.push(clauses.tautology(&literals, lineage));
            }
        }
    }
}

fn cancel(work: &mut Workspace, place: Place, constraint: &Constraint, found: &mut Vec<ClauseId>) {
    let Constraint { polynomial, signs } = constraint;
    let atoms = |positive: bool| {
        let summands = polynomial.summands().iter().take(LONGEST);
        let alone = summands.filter(move |(it, k)| it.len() == 1 && (*k > Rational::ZERO) == positive);
        alone.map(|it| it.0[0]).filter(|atom| !atom.is_variable())
    };
    for (u, v) in atoms(true).flat_map(|u| atoms(false).map(move |v| (u, v))) {
        if work.unifier.unify_modulo(work.terms, (u, Bank::First), (v, Bank::First), Abstraction::All) {
            let image = |atom| work.unifier.apply(work.terms, if atom == v { u } else { atom }, Bank::First);
            let cancelled = Constraint { polynomial: polynomial.map_atoms(image), signs: *signs };
            let mut literals = Literals::from_slice(&[cancelled.write(work.terms)]);
            side_literals(work, place, Bank::First, false, &mut literals);
            found.push(work.clauses.generated(&literals, Rule("cancellation"), &[place.clause]));
        }
    }
}

/// Inequality factoring: of two bounds on one atom, the second is chained with the negation of the first.
fn factor(work: &mut Workspace, place: Place, constraint: &Constraint, found: &mut Vec<ClauseId>) {
    let mut maximal = |polynomial: &Polynomial| -> Vec<(Term, bool)> {
        let summands = polynomial.summands().iter().take(LONGEST);
        let atoms = summands.filter(|it| it.0.len() == 1 && !it.0[0].is_variable());
        let atoms = atoms.filter(|it| work.order.is_maximal(work.terms, &it.0, polynomial));
        atoms.map(|(monomial, k)| (monomial[0], *k > Rational::ZERO)).collect()
    };
    let (literals, mut pairs) = (work.clauses.literals(place.clause), Vec::new());
    if !(2..=LONGEST).contains(&literals.len()) {
        return;
    }
    let own = maximal(&constraint.polynomial);
    for (_, &literal) in literals.iter().enumerate().filter(|&(i, _)| i != usize::from(place.literal)) {
        let Some(denial) = Constraint::read(work.terms, !literal).filter(|it| it.signs.is_bound()) else {
            continue;
        };
        for (u, is_lower) in maximal(&denial.polynomial) {
            let opposite =
                own.iter().filter(|it| it.1 != is_lower && work.terms.head(it.0) == work.terms.head(u));
            pairs.extend(opposite.map(|&(v, _)| (denial.clone(), u, v)));
        }
    }
    for (denial, u, v) in pairs {
        if !work.unifier.unify(work.terms, (u, Bank::First), (v, Bank::First)) {
            continue;
        }
        let mut image = |atom| work.unifier.apply(work.terms, atom, Bank::First);
        let premises = [&denial, constraint]
            .map(|it| Constraint { polynomial: it.polynomial.map_atoms(&mut image), signs: it.signs });
        let pivot = image(u);
        if let Some(conclusion) = eliminate(work.terms, premises, [smallvec![pivot], smallvec![pivot]], false)
        {
            let mut literals: Literals = conclusion.iter().flatten().map(|it| it.write(work.terms)).collect();
            side_literals(work, place, Bank::First, false, &mut literals);
            found.push(work.clauses.generated(&literals, Rule("inequality_factoring"), &[place.clause]));
        }
    }
}

/// Whether only arithmetic stands above the variables of a term.
fn is_pure(terms: &Terms, term: Term) -> bool {
    term.is_variable()
        || terms.is_ground(term)
        || terms.operation(term).is_some() && terms.args(term).iter().all(|&arg| is_pure(terms, arg))
}

/// Instantiates a goal whose variables no unification would bind.
fn guess(work: &mut Workspace, id: ClauseId, found: &mut Vec<ClauseId>) {
    let (terms, literals) = (&*work.terms, work.clauses.literals(id));
    let sides = || literals.iter().filter(|&&it| !is_answer(terms, it)).flat_map(|literal| literal.sides());
    let is_few = variable_bound(terms, literals) <= MOST_GUESSED;
    if !work.clauses[id].lineage.goal || !is_few || !sides().all(|side| is_pure(terms, side)) {
        return;
    }
    let mut first = None;
    sides().for_each(|side| terms.walk_variables(side, &mut |variable| first = first.or(Some(variable))));
    let Some(variable) = first.filter(|variable| variable.variable_sort().is_numeric()) else { return };
    for value in GUESSES.map(|halves| &Rational::from(i64::from(halves)) * &Rational::HALF) {
        if value.is_integer() || variable.variable_sort() != Sort::INTEGER {
            found.push(work.instance(id, variable, &Polynomial::number(value)));
        }
    }
}
