//! Unification with abstraction (Reger, Suda and Voronkov): where numeric arguments differ, the unifier assumes
//! them equal, and the conclusion gets their disequation.

use super::unifier::Banked;
use super::{Literal, Term, Terms, Unifier};
use crate::logic::arithmetic::Operation;

/// Which numeric arguments may be assumed equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Abstraction {
    Off,
    /// One is a numeral, a sum or a product, and one has a variable.
    Open,
    /// One is a numeral, a sum or a product.
    Interpreted,
    All,
}

const MOST_ASSUMPTIONS: usize = 3;

fn is_polynomial(terms: &Terms, term: Term) -> bool {
    use Operation::*;
    terms.number(term).is_some()
        || matches!(terms.operation(term), Some(Sum | Product | ToReal | ToRat | Less))
}

/// Where two sums or two multiples differ, if the rest of them cancels.
fn only_difference(terms: &Terms, s: Term, t: Term) -> Option<usize> {
    let is_same_numeral =
        |at| terms.arg(s, at) == terms.arg(t, at) && terms.number(terms.arg(s, at)).is_some();
    match terms.operation(s).filter(|_| terms.head(s) == terms.head(t))? {
        Operation::Sum if is_same_numeral(1) => Some(0),
        Operation::Product if is_same_numeral(0) => Some(1),
        _ => None,
    }
}

impl Unifier {
    /// Like [`unify`](Self::unify), but it holds only under its [`assumptions`](Self::take_assumptions).
    #[inline]
    pub(crate) fn unify_modulo(&mut self, terms: &Terms, s: Banked, t: Banked, how: Abstraction) -> bool {
        if how == Abstraction::Off || s.0.is_variable() || t.0.is_variable() || is_polynomial(terms, s.0) {
            return self.unify(terms, s, t);
        }
        self.reset();
        self.decompose(terms, s, t, how)
    }

    /// The negations of what the unifier assumes.
    #[inline]
    pub(crate) fn take_assumptions(&mut self, terms: &mut Terms, literals: &mut impl Extend<Literal>) {
        while let Some(sides) = self.assumptions.pop() {
            let [left, right] = sides.map(|(term, bank)| self.apply(terms, term, bank));
            literals.extend([Literal::equation(false, left, right)]);
        }
    }

    fn decompose(&mut self, terms: &Terms, s: Banked, t: Banked, how: Abstraction) -> bool {
        if terms.head(s.0) != terms.head(t.0) || self.fuel == 0 {
            return false;
        }
        self.fuel -= 1;
        terms
            .args(s.0)
            .iter()
            .zip(terms.args(t.0))
            .all(|(&a, &b)| self.argument(terms, (a, s.1), (b, t.1), how))
    }

    fn argument(&mut self, terms: &Terms, s: Banked, t: Banked, how: Abstraction) -> bool {
        terms.tick(2);
        let is_barred = how == Abstraction::Open && terms.is_ground(s.0) && terms.is_ground(t.0);
        let (s, t) = (self.resolve(s), self.resolve(t));
        let is_ground = terms.is_ground(s.0) && terms.is_ground(t.0);
        if s.0.is_variable() || t.0.is_variable() || is_barred || is_ground && s.0 == t.0 {
            return self.solve(terms, s, t);
        }
        if let Some(position) = only_difference(terms, s.0, t.0) {
            let [s, t] = [s, t].map(|(term, bank)| (terms.arg(term, position), bank));
            return self.argument(terms, s, t, how);
        }
        let is_assumed = if is_polynomial(terms, s.0) || is_polynomial(terms, t.0) {
            terms.number(s.0).is_none() || terms.number(t.0).is_none()
        } else {
            how == Abstraction::All
                && terms.sort(s.0).is_numeric()
                && (is_ground || terms.head(s.0) != terms.head(t.0))
        };
        if !is_assumed {
            return self.decompose(terms, s, t, how);
        }
        self.assumptions.push([s, t]);
        self.assumptions.len() <= MOST_ASSUMPTIONS
    }
}
