//! From the solver's expressions to terms.

use rustc_hash::FxHashMap;
use solvers::number::Rational;
use solvers::smt::{Atom, Expr, Exprs, Function, Literal, Meaning, Shape, Sort};

use crate::logic::arithmetic::Operation;
use crate::logic::{self, Origin, Symbol, Term, Terms};

pub(super) fn sort(sort: Sort) -> logic::Sort {
    match sort {
        Sort::Boolean => logic::Sort::BOOLEAN,
        Sort::Integer => logic::Sort::INTEGER,
        Sort::Rational => logic::Sort::RATIONAL,
        Sort::Real => logic::Sort::REAL,
        Sort::Other(number) => logic::Sort(number),
    }
}

pub(super) struct Writer<'a> {
    pub(super) terms: &'a mut Terms,
    pub(super) symbols: FxHashMap<Function, Symbol>,
    done: FxHashMap<(Expr, Sort), Term>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(terms: &'a mut Terms, symbols: FxHashMap<Function, Symbol>) -> Self {
        Writer { terms, symbols, done: FxHashMap::default() }
    }

    pub(super) fn literal(&mut self, exprs: &Exprs, literal: Literal) -> logic::Literal {
        let atom = match literal.atom {
            Atom::Holds(Expr::FALSE) => return logic::Literal::predicate(!literal.positive, Term::TRUE),
            Atom::Holds(expr) => self.term(exprs, expr, Sort::Boolean),
            Atom::Nonpositive(expr) => {
                let sides = [expr, Expr::ZERO].map(|side| self.term(exprs, side, exprs.sort(expr)));
                self.terms.operate(Operation::LessEq, &sides)
            }
            Atom::Equal(left, right) => {
                let sort = exprs.sort(left).max(exprs.sort(right));
                let [left, right] = [left, right].map(|side| self.term(exprs, side, sort));
                return logic::Literal::equation(literal.positive, left, right);
            }
        };
        logic::Literal::predicate(literal.positive, atom)
    }

    pub(super) fn numeral(&mut self, value: &Rational, wanted: Sort) -> Term {
        self.terms.numeral(value, sort(wanted))
    }

    /// A term of the wanted sort, which includes that of the expression.
    pub(super) fn term(&mut self, exprs: &Exprs, expr: Expr, wanted: Sort) -> Term {
        if let Some(&term) = self.done.get(&(expr, wanted)) {
            return term;
        }
        let term = match exprs.shape(expr) {
            _ if expr == Expr::TRUE => Term::TRUE,
            Shape::Variable(index, own) => Term::variable(*index as usize, sort(*own)),
            Shape::Sum(sum) => {
                let mut parts = Vec::new();
                for (leaf, factor) in &sum.terms {
                    let mut factors =
                        Vec::from_iter((*factor != Rational::ONE).then(|| self.numeral(factor, wanted)));
                    factors.push(self.term(exprs, *leaf, wanted));
                    parts.push(self.fold(Operation::Product, &factors));
                }
                parts.extend(
                    (parts.is_empty() || !sum.constant.is_zero())
                        .then(|| self.numeral(&sum.constant, wanted)),
                );
                self.fold(Operation::Sum, &parts)
            }
            Shape::Apply(function, args) => {
                let declaration = exprs.declaration(*function);
                let sort = |at: usize| match declaration.meaning {
                    Meaning::Product => wanted,
                    Meaning::Floor | Meaning::Round => exprs.sort(args[0]),
                    _ => declaration.arguments[at],
                };
                let args: Vec<Term> =
                    (0..args.len()).map(|at| self.term(exprs, args[at], sort(at))).collect();
                self.apply(exprs, *function, &args)
            }
        };
        let term = match wanted {
            _ if self.terms.sort(term) == sort(wanted) => term,
            Sort::Rational => self.terms.operate(Operation::ToRat, &[term]),
            _ => self.terms.operate(Operation::ToReal, &[term]),
        };
        self.done.insert((expr, wanted), term);
        term
    }

    /// Joins at least one term by an associative operation, in a balanced tree.
    fn fold(&mut self, operation: Operation, parts: &[Term]) -> Term {
        if let [only] = parts {
            return *only;
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        let halves = [left, right].map(|half| self.fold(operation, half));
        self.terms.operate(operation, &halves)
    }

    pub(super) fn apply(&mut self, exprs: &Exprs, function: Function, args: &[Term]) -> Term {
        let declaration = exprs.declaration(function);
        let operation = match declaration.meaning {
            Meaning::Free => {
                // A function without a symbol is the witness of a sort that had no term.
                let witness = || self.terms.signature.add(Origin::Skolem, &[], sort(declaration.result));
                let symbol = *self.symbols.entry(function).or_insert_with(witness);
                return self.terms.apply(symbol, args);
            }
            Meaning::Product => return self.fold(Operation::Product, args),
            Meaning::Round => {
                let rounded = self.terms.operate(Operation::Round, args);
                return self.terms.operate(Operation::ToInt, &[rounded]);
            }
            Meaning::Absolute => Operation::Abs,
            Meaning::Floor => Operation::ToInt,
            Meaning::Ratio => Operation::Quotient,
            Meaning::Quotient(way) => Operation::IntegralQuotient(way),
            Meaning::Remainder(way) => Operation::Remainder(way),
            Meaning::IsRational => Operation::IsRat,
            Meaning::ToRational => Operation::ToRat,
        };
        self.terms.operate(operation, args)
    }
}
