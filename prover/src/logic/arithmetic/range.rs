//! The values that a comparison with a numeral allows.

use std::cmp::Ordering;

use super::{Operation, Rational, Signs};
use crate::logic::{Literal, Term, Terms};

/// The numbers whose difference from `value` has one of the `signs`. Among integers a bound is never strict.
#[derive(Clone, Debug)]
pub(crate) struct Range {
    pub(crate) signs: Signs,
    pub(crate) value: Rational,
    is_integral: bool,
}

impl Range {
    pub(super) fn new(signs: Signs, value: Rational, is_integral: bool) -> Range {
        let (signs, value) = match signs {
            _ if !is_integral => (signs, value),
            Signs::NEGATIVE => (Signs::NOT_POSITIVE, &value.ceiling() - &Rational::ONE),
            Signs::POSITIVE => (Signs::NOT_NEGATIVE, &value.floor() + &Rational::ONE),
            Signs::NOT_POSITIVE => (signs, value.floor()),
            Signs::NOT_NEGATIVE => (signs, value.ceiling()),
            _ => (signs, value),
        };
        Range { signs, value, is_integral }
    }

    /// Says that a term lies in the range. Complementary ranges get one atom, with `$less` or `=`.
    pub(crate) fn write(&self, terms: &mut Terms, term: Term) -> Literal {
        let (signs, value) = match self.signs {
            Signs::NOT_POSITIVE if self.is_integral => (Signs::NEGATIVE, &self.value + &Rational::ONE),
            signs => (signs, self.value.clone()),
        };
        let sort = terms.sort(term);
        let numeral = terms.numeral(&value, sort);
        let (positive, sides) = match signs {
            Signs::NEGATIVE | Signs::NOT_NEGATIVE => (signs == Signs::NEGATIVE, [term, numeral]),
            Signs::POSITIVE | Signs::NOT_POSITIVE => (signs == Signs::POSITIVE, [numeral, term]),
            _ => return Literal::equation(signs == Signs::ZERO, term, numeral),
        };
        Literal::predicate(positive, terms.operate(Operation::Less, &sides))
    }

    pub(crate) fn complement(&self) -> Range {
        Range::new(!self.signs, self.value.clone(), self.is_integral)
    }

    /// Whether it is a part of the other one.
    pub(crate) fn implies(&self, other: &Range) -> bool {
        match self.value.cmp(&other.value) {
            Ordering::Equal => other.signs.includes(self.signs),
            side => other.signs.includes(Signs::of(side)) && !self.signs.includes(Signs::of(side.reverse())),
        }
    }
}
