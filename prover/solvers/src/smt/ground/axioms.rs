//! The lemmas that define rounding and division, given once for each application.

use super::Solver;
use crate::number::{Rational, Rounding};
use crate::smt::syntax::{Declaration, Expr, Literal, Meaning, Sort};

impl Solver {
    pub(super) fn axiomatise(&mut self, expr: Expr) {
        let Some((function, args)) = self.exprs.application(expr) else { return };
        let (first, last) = (args[0], args[args.len() - 1]);
        let Declaration { meaning, result, .. } = *self.exprs.declaration(function);
        let by_zero = Literal::equal(last, Expr::ZERO);
        match meaning {
            Meaning::Free | Meaning::IsRational => {}
            Meaning::Product => self.add_product(expr),
            Meaning::Absolute => {
                for side in [first, self.exprs.negate(first)] {
                    let clause = [self.exprs.less(side, Expr::ZERO), Literal::equal(expr, side)];
                    self.lemma(&clause);
                }
            }
            Meaning::Floor => {
                let next = self.exprs.shift(expr, Rational::ONE);
                for bound in [self.exprs.at_most(expr, first), self.exprs.less(first, next)] {
                    self.lemma(&[bound]);
                }
            }
            Meaning::Round => {
                let [half, halved] =
                    [self.exprs.number(Rational::HALF), self.exprs.scale(expr, Rational::HALF)];
                let even = self.exprs.is_integer(halved);
                for error in [self.exprs.subtract(expr, first), self.exprs.subtract(first, expr)] {
                    let (near, nearer) = (self.exprs.at_most(error, half), self.exprs.less(error, half));
                    self.lemma(&[near]);
                    self.lemma(&[nearer, even]);
                }
            }
            Meaning::Ratio => {
                let product = self.exprs.multiply(expr, last);
                self.lemma(&[by_zero, Literal::equal(product, first)]);
            }
            Meaning::Quotient(rounding) => self.axiomatise_quotient(expr, first, last, rounding),
            Meaning::Remainder(rounding) => {
                let quotient = self.exprs.operate(Meaning::Quotient(rounding), result, &[first, last]);
                let rest = self.rest(quotient, first, last);
                self.lemma(&[by_zero, Literal::equal(expr, rest)]);
            }
            Meaning::ToRational => {
                let is_rational = self.exprs.operate(Meaning::IsRational, Sort::Real, &[first]);
                self.lemma(&[!Literal::holds(is_rational), Literal::equal(expr, first)]);
            }
        }
    }

    fn rest(&mut self, quotient: Expr, dividend: Expr, divisor: Expr) -> Expr {
        let multiple = self.exprs.multiply(quotient, divisor);
        self.exprs.subtract(dividend, multiple)
    }

    /// The rest is smaller than the divisor, and has the sign that the rounding demands.
    fn axiomatise_quotient(&mut self, quotient: Expr, dividend: Expr, divisor: Expr, rounding: Rounding) {
        let is_integer = self.exprs.is_integer(quotient);
        self.lemma(&[Literal::equal(divisor, Expr::ZERO), is_integer]);
        let rest = self.rest(quotient, dividend, divisor);
        let [dividend, divisor, rest] = [dividend, divisor, rest].map(|expr| self.exprs.linear(expr));
        for lemma in rounding.lemmas(&dividend, &divisor, &rest) {
            let (known, open): (Vec<_>, Vec<_>) =
                lemma.into_iter().partition(|(sum, _)| sum.terms.is_empty());
            if !known.iter().any(|(sum, signs)| signs.admits(&sum.constant)) {
                let clause =
                    Vec::from_iter(open.into_iter().map(|(sum, signs)| self.exprs.has_sign(sum, signs)));
                self.lemma(&clause);
            }
        }
    }
}
