//! The ordering with arithmetic: a sum is as great as its greatest summand, a product is the multiset of its
//! factors, and numerals count for nothing. Atoms compare as they do without arithmetic.
//!
//! It guides the search but is not monotone, so rewriting relies on its fuel to end.

use smallvec::SmallVec;

use super::{Instance, Order};
use crate::logic::arithmetic::{Constraint, Monomial, Operation, Polynomial};
use crate::logic::{Literal, Term, Terms};

type Factors<'a> = SmallVec<[Instance<'a>; 4]>;

fn add_factors<'a>(terms: &Terms, term: Instance<'a>, factors: &mut Factors<'a>) {
    match terms.operation(term.term) {
        Some(Operation::Product | Operation::ToReal | Operation::ToRat) => {
            terms.args(term.term).iter().for_each(|&arg| add_factors(terms, term.at(arg), factors))
        }
        _ => factors.extend(terms.number(term.term).is_none().then_some(term)),
    }
}

/// Whether `body` has the function of `call` with a sum where `call` has a variable, as a definition by recursion
/// on a number does. Their instances may compare either way once they are evaluated.
pub(crate) fn is_recursion(terms: &Terms, body: Term, call: Term) -> bool {
    if call.is_variable() || terms.is_ground(call) {
        return false;
    }
    let is_step =
        |(&new, old): (&Term, &Term)| old.is_variable() && terms.operation(new) == Some(Operation::Sum);
    let mut found = false;
    terms.walk(body, &mut |term| {
        found |= !term.is_variable()
            && terms.head(term) == terms.head(call)
            && terms.args(term).iter().zip(terms.args(call)).any(is_step);
    });
    found
}

impl Order {
    pub(super) fn greater_polynomial(&mut self, terms: &Terms, s: Term, t: Instance) -> bool {
        let t = t.resolve();
        terms.tick(3);
        if terms.operation(t.term) == Some(Operation::Sum) {
            return terms.args(t.term).iter().all(|&arg| self.greater_polynomial(terms, s, t.at(arg)));
        }
        if terms.operation(s) == Some(Operation::Sum) {
            return terms.args(s).iter().any(|&arg| self.greater_polynomial(terms, arg, t));
        }
        let (mut left, mut right) = (Factors::new(), Factors::new());
        add_factors(terms, s.into(), &mut left);
        add_factors(terms, t, &mut right);
        self.greater_product(terms, left.iter().map(|factor| factor.term).collect(), right)
    }

    fn greater_product(&mut self, terms: &Terms, mut left: Monomial, mut right: Factors) -> bool {
        right.retain(|t| left.iter().position(|&s| t.equals(terms, s)).map(|at| left.remove(at)).is_none());
        let mut greater = |s: Term, t: Instance| {
            if [s, t.term].into_iter().any(|it| terms.operation(it) == Some(Operation::Sum)) {
                self.greater_polynomial(terms, s, t)
            } else {
                self.greater_plain(terms, s, t) && !is_recursion(terms, s, t.term)
            }
        };
        !left.is_empty() && right.iter().all(|&t| left.iter().any(|&s| greater(s, t)))
    }

    /// Whether no monomial of the polynomial is greater than this one.
    pub(crate) fn is_maximal(&mut self, terms: &Terms, monomial: &[Term], polynomial: &Polynomial) -> bool {
        let own = || monomial.iter().map(|&atom| atom.into()).collect();
        !polynomial.summands().iter().any(|(other, _)| self.greater_product(terms, other.clone(), own()))
    }

    /// Comparisons rank with equations, below other predicates. None if neither literal is one.
    pub(super) fn greater_comparison(&mut self, terms: &Terms, a: Literal, b: Literal) -> Option<bool> {
        let compared =
            |it: Literal| Constraint::sides(terms, it).filter(|_| !it.is_equation()).map(|it| it.0);
        compared(a).or(compared(b))?;
        let sides = |it: Literal| if it.is_equation() { Some([it.left, it.right]) } else { compared(it) };
        let (Some(left), Some(right)) = (sides(a), sides(b)) else { return Some(sides(a).is_none()) };
        Some(left.into_iter().any(|s| right.iter().all(|&t| self.greater_polynomial(terms, s, t.into()))))
    }
}
