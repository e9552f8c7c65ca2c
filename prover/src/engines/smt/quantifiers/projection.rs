//! From the values of a counterexample to terms. A term that solves an equation or lies at a bound refutes many
//! models where a numeral refutes one: this is quantifier elimination, one case at a time.

use rustc_hash::FxHashMap;
use solvers::number::Rational;
use solvers::smt::{Atom, Expr, Exprs, Function, Meaning, Sort};

use super::evaluation::{Assignment, Evaluator};
use super::{Clause, Otherwise};

/// How a sum compares to zero.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Equal,
    AtMost,
    Less,
}

/// Ground terms for the variables, with which the clause is false in the model if it is with these values.
pub(super) fn project(
    exprs: &mut Exprs,
    evaluator: &mut Evaluator,
    clause: &Clause,
    values: &Assignment,
) -> Option<Vec<Expr>> {
    let bindings = Projection::run(exprs, evaluator, clause, values, false)?;
    let moved: Vec<_> = bindings.iter().map(|&term| evaluator.value(exprs, term, &[])).collect();
    if evaluator.any(exprs, &clause.open, &moved) == Some(false) {
        return Some(bindings);
    }
    Projection::run(exprs, evaluator, clause, values, true)
}

struct Projection<'a, 'm> {
    exprs: &'a mut Exprs,
    evaluator: &'a mut Evaluator<'m>,
    values: Vec<Option<Rational>>,
    /// What the values satisfy, and is enough to make the comparisons of the clause false.
    constraints: Vec<(Expr, Relation)>,
    resolved: FxHashMap<Expr, Expr>,
}

impl<'a, 'm> Projection<'a, 'm> {
    /// With `exact`, each term gets the offset that keeps the variable's value.
    fn run(
        exprs: &'a mut Exprs,
        evaluator: &'a mut Evaluator<'m>,
        clause: &Clause,
        values: &Assignment,
        exact: bool,
    ) -> Option<Vec<Expr>> {
        let (constraints, resolved) = Default::default();
        let mut this = Projection { exprs, evaluator, values: values.to_vec(), constraints, resolved };
        for literal in &clause.open {
            let resolved = literal.map(|side| this.resolve(side));
            let Some(sum) = this.exprs.difference(resolved.atom) else { continue };
            let sign = this.value(sum)?.sign();
            let relation = match resolved.atom {
                Atom::Equal(..) if sign == 0 => Relation::Equal,
                Atom::Nonpositive(_) if sign <= 0 => Relation::AtMost,
                _ => Relation::Less,
            };
            this.constraints.push((if sign > 0 { this.exprs.negate(sum) } else { sum }, relation));
        }
        let mut bindings = clause.variables.clone();
        let mut open: Vec<usize> = (0..bindings.len()).collect();
        // Elements first, since they are in no sum, and integers last, since reals may be solved in terms of them.
        open.sort_by_key(|&index| std::cmp::Reverse(this.exprs.sort(bindings[index])));
        for index in open {
            let (variable, value) = (clause.variables[index], this.values[index].clone()?);
            let sort = this.exprs.sort(variable);
            let mut term = match sort {
                Sort::Other(_) => this.evaluator.candidate.element(sort, &value)?,
                _ => this.choose(variable, &value),
            };
            let error = &value - &this.value(term)?;
            if exact && !error.is_zero() && sort.is_numeric() {
                term = this.exprs.shift(term, error);
            }
            this.values[index] = this.value(term);
            let mut step = clause.variables.clone();
            step[index] = term;
            let sums = this.constraints.iter_mut().map(|constraint| &mut constraint.0);
            sums.chain(&mut bindings).for_each(|expr| *expr = this.exprs.substitute(*expr, &step));
        }
        Some(bindings)
    }

    fn value(&mut self, expr: Expr) -> Option<Rational> {
        self.evaluator.value(self.exprs, expr, &self.values)
    }

    /// Replaces each application that falls on a row of its table by that row's term, and any other by its default.
    fn resolve(&mut self, expr: Expr) -> Expr {
        if self.exprs.is_ground(expr) {
            return expr;
        }
        if let Some(&image) = self.resolved.get(&expr) {
            return image;
        }
        let parts: Vec<Expr> = self.exprs.parts(expr).into_iter().map(|part| self.resolve(part)).collect();
        let function =
            self.exprs.application(expr).filter(|_| self.exprs.meaning(expr) == Some(Meaning::Free));
        let function = function.map(|(function, _)| function);
        let entry = function.and_then(|function| {
            let point = parts.iter().map(|&part| self.value(part)).collect::<Option<_>>()?;
            self.evaluator.candidate.entry(function, point)
        });
        let image = if let Some(entry) = entry {
            for (part, own) in parts.into_iter().zip(self.exprs.parts(entry.expr)) {
                self.constraints
                    .extend(self.exprs.difference(Atom::Equal(part, own)).map(|sum| (sum, Relation::Equal)));
            }
            entry.expr
        } else if let Some(default) = function.and_then(|function| self.default(function, &parts)) {
            default
        } else {
            let mut parts = parts.into_iter();
            self.exprs.map(expr, |_, part| parts.next().unwrap_or(part))
        };
        self.resolved.insert(expr, image);
        image
    }

    fn default(&mut self, function: Function, args: &[Expr]) -> Option<Expr> {
        match self.evaluator.defaults?.of(function) {
            Otherwise::Value(value) => self
                .evaluator
                .candidate
                .table(function)
                .iter()
                .find(|entry| entry.value == *value)
                .map(|entry| entry.expr),
            Otherwise::Term(body)
                if self.exprs.parts(*body).iter().all(|&part| self.exprs.parts(part).is_empty()) =>
            {
                Some(self.exprs.substitute(*body, args))
            }
            _ => None,
        }
    }

    /// A term without the variable that satisfies the constraints in which it is linear.
    fn choose(&mut self, variable: Expr, value: &Rational) -> Expr {
        let sort = self.exprs.sort(variable);
        // The nearest bound below and above: its distance, whether it is weak, and its term.
        let mut nearest: [Option<(Rational, bool, Expr)>; 2] = [None, None];
        for (sum, relation) in self.constraints.clone() {
            let Some(mut bound) = self.exprs.solve(sum, variable) else { continue };
            let is_upper =
                self.exprs.linear(sum).coefficient(&variable).is_some_and(|factor| factor.sign() > 0);
            if sort == Sort::Integer {
                let is_strict = relation == Relation::Less;
                bound =
                    if is_upper == is_strict { self.exprs.ceiling(bound) } else { self.exprs.floor(bound) };
                bound =
                    self.exprs.shift(bound, (i64::from(is_strict) * if is_upper { -1 } else { 1 }).into());
            }
            let is_usable =
                sort.includes(self.exprs.sort(bound)) && !self.exprs.within([bound]).contains(&variable);
            let Some(at) = self.value(bound).filter(|_| is_usable) else { continue };
            if relation == Relation::Equal {
                return bound;
            }
            let rank = ((&at - value).abs(), sort == Sort::Integer || relation == Relation::AtMost, bound);
            let best = &mut nearest[usize::from(is_upper)];
            *best = Some(best.take().map_or(rank.clone(), |best| best.min(rank)));
        }
        match nearest {
            [Some((_, true, bound)), _] | [_, Some((_, true, bound))] => bound,
            [Some((.., lower)), Some((.., upper))] => {
                self.exprs.combine(&[(lower, Rational::HALF), (upper, Rational::HALF)], Rational::ZERO)
            }
            [Some((.., lower)), None] => self.exprs.shift(lower, Rational::ONE),
            [None, Some((.., upper))] => self.exprs.shift(upper, Rational::MINUS_ONE),
            [None, None] => {
                let candidate = self.evaluator.candidate;
                let mut terms = candidate.elements.range(..=sort).flat_map(|(_, terms)| terms);
                let namesake = terms.find(|&&term| candidate.value(term) == value);
                namesake.copied().unwrap_or_else(|| self.exprs.number(value.clone()))
            }
        }
    }
}
