//! The values of patterns in a candidate model.

use solvers::number::Rational;
use solvers::smt::{Expr, Exprs, Function, Literal, Shape};

use super::candidate::Point;
use super::{Candidate, Defaults, Otherwise};

/// Numbers of more binary digits count as unknown, since repeated squaring would not end.
pub(super) const DIGITS: usize = 100_000;

/// With defaults every function is total. Without them, a term outside the tables has no value.
pub(super) struct Evaluator<'a> {
    pub(super) candidate: &'a Candidate,
    pub(super) defaults: Option<&'a Defaults>,
    /// By expression: its value, and the `epoch` of the assignment that it is for.
    memo: Vec<(u64, Option<Rational>)>,
    epoch: u64,
    pub(super) work: u64,
}

const FOR_GOOD: u64 = u64::MAX;

/// The values of variables, by index.
pub(super) type Assignment = [Option<Rational>];

impl<'a> Evaluator<'a> {
    pub(super) fn partial(candidate: &'a Candidate) -> Self {
        let known = |value: &Option<Rational>| (if value.is_some() { FOR_GOOD } else { 0 }, value.clone());
        Evaluator {
            candidate,
            defaults: None,
            memo: candidate.values.iter().map(known).collect(),
            epoch: 0,
            work: 0,
        }
    }

    /// It trusts the ground solver for nothing but the tables of free functions.
    pub(super) fn total(candidate: &'a Candidate, defaults: &'a Defaults) -> Self {
        Evaluator { candidate, defaults: Some(defaults), memo: Vec::new(), epoch: 0, work: 0 }
    }

    pub(super) fn value(&mut self, exprs: &Exprs, expr: Expr, assignment: &Assignment) -> Option<Rational> {
        self.epoch += 1;
        self.recall(exprs, expr, assignment, self.epoch)
    }

    /// The truth of a disjunction.
    pub(super) fn any(
        &mut self,
        exprs: &Exprs,
        literals: &[Literal],
        assignment: &Assignment,
    ) -> Option<bool> {
        self.epoch += 1;
        let (epoch, mut truth) = (self.epoch, Some(false));
        for literal in literals {
            match literal.evaluate(|side| self.recall(exprs, side, assignment, epoch)) {
                Some(true) => return Some(true),
                Some(false) => {}
                None => truth = None,
            }
        }
        truth
    }

    fn recall(&mut self, exprs: &Exprs, expr: Expr, assignment: &Assignment, epoch: u64) -> Option<Rational> {
        self.work += 2;
        if let Shape::Variable(index, _) = exprs.shape(expr) {
            return assignment[*index as usize].clone();
        }
        if self.memo.len() <= expr.index() {
            self.memo.resize(exprs.count(), (0, None));
        }
        let date = if exprs.is_ground(expr) { FOR_GOOD } else { epoch };
        if self.memo[expr.index()].0 != date {
            let value = self.compute(exprs, expr, assignment, epoch).filter(|value| value.bits() <= DIGITS);
            self.memo[expr.index()] = (date, value);
        }
        self.memo[expr.index()].1.clone()
    }

    fn compute(
        &mut self,
        exprs: &Exprs,
        expr: Expr,
        assignment: &Assignment,
        epoch: u64,
    ) -> Option<Rational> {
        match exprs.shape(expr) {
            _ if expr <= Expr::TRUE => Some((expr == Expr::TRUE).into()),
            Shape::Variable(..) => None,
            Shape::Sum(sum) => sum.terms.iter().try_fold(sum.constant.clone(), |total, (leaf, factor)| {
                self.work += total.cost() + factor.cost();
                Some(&total + &(factor * &self.recall(exprs, *leaf, assignment, epoch)?))
            }),
            Shape::Apply(function, args) => {
                let point = args
                    .iter()
                    .map(|&arg| self.recall(exprs, arg, assignment, epoch))
                    .collect::<Option<_>>()?;
                self.apply(exprs, *function, point)
            }
        }
    }

    pub(super) fn apply(&mut self, exprs: &Exprs, function: Function, point: Point) -> Option<Rational> {
        self.work += 8 + point.iter().map(Rational::cost).sum::<u64>();
        if let Some(value) = exprs.declaration(function).meaning.evaluate(&point) {
            return Some(value);
        }
        let Some(defaults) = self.defaults else {
            return self.candidate.entry(function, point).map(|entry| entry.value.clone());
        };
        match self.candidate.entry(function, point.clone()) {
            Some(entry) => Some(entry.value.clone()),
            None => {
                self.default(exprs, defaults.of(function), &Vec::from_iter(point.iter().cloned().map(Some)))
            }
        }
    }

    fn default(
        &mut self,
        exprs: &Exprs,
        otherwise: &Otherwise,
        arguments: &[Option<Rational>],
    ) -> Option<Rational> {
        match otherwise {
            Otherwise::Value(value) => Some(value.clone()),
            Otherwise::Term(body) => self.value(exprs, *body, arguments),
            Otherwise::Clause(literals, sign) => {
                Some((self.any(exprs, literals, arguments)? == *sign).into())
            }
            Otherwise::Cases(literals, branches) => {
                let holds = self.any(exprs, literals, arguments)?;
                self.default(exprs, &branches[usize::from(!holds)], arguments)
            }
        }
    }
}
