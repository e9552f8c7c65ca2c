//! Whether a clause holds in a complete model. With each function replaced by its table and default, that is a
//! ground question of arithmetic, for a solver of its own.

use rustc_hash::FxHashMap;
use solvers::number::Rational;
use solvers::smt::{Answer, Atom, Declaration, Expr, Exprs, Function, Literal, Meaning, Shape, Solver, Sort};
use solvers::{Budget, Stop};

use super::evaluation::{DIGITS, Evaluator};
use super::{Clause, Otherwise};

pub(super) enum Finding {
    Holds,
    /// It fails, or may fail, for these values of its variables.
    Fails(Vec<Option<Rational>>),
    Unknown,
}

/// Looks for values that make the literals with variables false.
pub(super) fn find(
    exprs: &Exprs,
    evaluator: &mut Evaluator,
    clause: &Clause,
    patience: u64,
    budget: &mut Budget,
) -> Result<Finding, Stop> {
    budget.spend(500)?;
    let mut query = Query { exprs, evaluator, solver: Solver::default(), applications: FxHashMap::default() };
    query.solver.patience = patience;
    let arguments: Vec<Expr> =
        clause.variables.iter().map(|&variable| query.unknown(exprs.sort(variable))).collect();
    let Some(literals) = query.literals(&clause.open, &arguments) else { return Ok(Finding::Unknown) };
    literals.into_iter().for_each(|literal| query.solver.add(&[!literal], 0));
    Ok(match query.solver.check(&[], budget)? {
        Answer::Unsatisfiable => Finding::Holds,
        _ => {
            let value =
                |&argument: &Expr| match (query.solver.value(argument), query.solver.exprs.sort(argument)) {
                    (value, Sort::Integer) => Some(value.floor()),
                    (value, _) => Some(value),
                };
            Finding::Fails(arguments.iter().map(value).collect())
        }
    })
}

/// Nested defaults may unfold to so many expressions.
const LARGEST: usize = 200_000;

/// In its solver, elements and truth values are integers.
struct Query<'a, 'm> {
    exprs: &'a Exprs,
    evaluator: &'a mut Evaluator<'m>,
    solver: Solver,
    applications: FxHashMap<(Function, Vec<Expr>), Expr>,
}

impl Query<'_, '_> {
    fn unknown(&mut self, sort: Sort) -> Expr {
        let unknown = self.solver.exprs.constant(if sort.is_numeric() { sort } else { Sort::Integer });
        self.solver.register(unknown);
        if !sort.is_numeric() {
            let size =
                if sort == Sort::Boolean { 2 } else { self.evaluator.candidate.elements(sort).len().max(1) };
            let size = self.solver.exprs.number((size as i64).into());
            for bound in
                [self.solver.exprs.at_most(Expr::ZERO, unknown), self.solver.exprs.less(unknown, size)]
            {
                self.solver.add(&[bound], 0);
            }
        }
        unknown
    }

    fn literals(&mut self, literals: &[Literal], arguments: &[Expr]) -> Option<Vec<Literal>> {
        let mut done = FxHashMap::default();
        let translate = |literal: &Literal| {
            let mut side = |side| self.term(side, arguments, &mut done);
            let translated = match literal.atom {
                Atom::Holds(expr) => !Literal::nonpositive(side(expr)?),
                Atom::Equal(left, right) => Literal::equal(side(left)?, side(right)?),
                Atom::Nonpositive(expr) => Literal::nonpositive(side(expr)?),
            };
            Some(translated.signed(literal.positive))
        };
        literals.iter().map(translate).collect()
    }

    fn term(&mut self, expr: Expr, arguments: &[Expr], done: &mut FxHashMap<Expr, Expr>) -> Option<Expr> {
        if let Some(&image) = done.get(&expr) {
            return Some(image);
        }
        let exprs = self.exprs;
        let image = match exprs.shape(expr) {
            _ if exprs.is_ground(expr) => self.solver.exprs.number(self.evaluator.value(exprs, expr, &[])?),
            Shape::Variable(index, _) => arguments[*index as usize],
            Shape::Sum(sum) => {
                let parts = sum
                    .terms
                    .iter()
                    .map(|(leaf, factor)| Some((self.term(*leaf, arguments, done)?, factor.clone())));
                let parts: Vec<_> = parts.collect::<Option<_>>()?;
                self.solver.exprs.combine(&parts, sum.constant.clone())
            }
            Shape::Apply(function, args) => {
                let args = args.iter().map(|&arg| self.term(arg, arguments, done)).collect::<Option<_>>()?;
                let key = (*function, args);
                let image = self.applications.get(&key).copied().or_else(|| self.apply(key.0, &key.1))?;
                self.applications.insert(key, image);
                image
            }
        };
        done.insert(expr, image);
        let sum = self.solver.exprs.linear(image);
        let is_modest =
            sum.terms.iter().map(|term| &term.1).chain([&sum.constant]).all(|it| it.bits() <= DIGITS);
        (is_modest && self.solver.exprs.count() < LARGEST).then_some(image)
    }

    fn apply(&mut self, function: Function, args: &[Expr]) -> Option<Expr> {
        let Declaration { meaning, ref arguments, result } = *self.exprs.declaration(function);
        if let Some(point) = args.iter().map(|&arg| self.solver.exprs.numeral(arg).cloned()).collect() {
            return Some(self.solver.exprs.number(self.evaluator.apply(self.exprs, function, point)?));
        }
        if meaning == Meaning::Free {
            return self.look_up(function, args);
        }
        let computed = self.solver.exprs.operate(meaning, arguments[0], args);
        if result == Sort::Boolean {
            return Some(self.indicator(&[Literal::holds(computed)], true));
        }
        if meaning.is_division() && self.solver.exprs.numeral(args[1]).is_none_or(Rational::is_zero) {
            let by_zero = self.look_up(function, &[args[0], Expr::ZERO])?;
            self.solver.add(&[!Literal::equal(args[1], Expr::ZERO), Literal::equal(computed, by_zero)], 0);
        }
        Some(computed)
    }

    /// An integer that is 1 if the disjunction has this truth, and 0 if not.
    fn indicator(&mut self, literals: &[Literal], truth: bool) -> Expr {
        let indicator = self.unknown(Sort::Boolean);
        let holds = Literal::nonpositive(indicator).signed(!truth);
        literals.iter().for_each(|&literal| self.solver.add(&[!literal, holds], 0));
        self.solver.add(&[literals, &[!holds]].concat(), 0);
        indicator
    }

    fn default(&mut self, otherwise: &Otherwise, args: &[Expr], sort: Sort) -> Option<Expr> {
        Some(match otherwise {
            Otherwise::Value(value) => self.solver.exprs.number(value.clone()),
            Otherwise::Term(body) => self.term(*body, args, &mut FxHashMap::default())?,
            Otherwise::Clause(literals, sign) => {
                let literals = self.literals(literals, args)?;
                self.indicator(&literals, *sign)
            }
            Otherwise::Cases(literals, branches) => {
                let (literals, result) = (self.literals(literals, args)?, self.unknown(sort));
                let first = Literal::equal(result, self.default(&branches[0], args, sort)?);
                let second = Literal::equal(result, self.default(&branches[1], args, sort)?);
                literals.iter().for_each(|&literal| self.solver.add(&[!literal, first], 0));
                self.solver.add(&[&literals[..], &[second]].concat(), 0);
                result
            }
        })
    }

    fn look_up(&mut self, function: Function, args: &[Expr]) -> Option<Expr> {
        let otherwise = self.evaluator.defaults?.of(function);
        let default = self.default(otherwise, args, self.exprs.declaration(function).result)?;
        let table = self.evaluator.candidate.table(function);
        self.solver.exprs.work += 5 * table.len() as u64;
        let fits = |arg: &Expr, value| self.solver.exprs.numeral(*arg).is_none_or(|own| own == value);
        let exceptions: Vec<_> = (table.iter())
            .filter(|entry| args.iter().zip(&entry.point).all(|(arg, value)| fits(arg, value)))
            .filter(|entry| self.solver.exprs.numeral(default) != Some(&entry.value))
            .collect();
        if exceptions.is_empty() {
            return Some(default);
        }
        let result = self.unknown(self.exprs.declaration(function).result);
        let mut cases = vec![Literal::equal(result, default)];
        for entry in exceptions {
            let mut equal =
                |expr, value: &Rational| Literal::equal(expr, self.solver.exprs.number(value.clone()));
            let mut row: Vec<Literal> =
                args.iter().zip(&entry.point).map(|(&arg, value)| !equal(arg, value)).collect();
            let value = equal(result, &entry.value);
            if let [miss] = row[..] {
                cases.push(!miss);
            } else {
                let hit = Literal::holds(self.solver.exprs.constant(Sort::Boolean));
                row.iter().for_each(|&miss| self.solver.add(&[!hit, !miss], 0));
                cases.push(hit);
            }
            row.push(value);
            self.solver.add(&row, 0);
        }
        self.solver.add(&cases, 0);
        Some(result)
    }
}
