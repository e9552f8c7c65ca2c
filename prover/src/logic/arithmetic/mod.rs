//! TPTP's arithmetic: numerals, the interpreted symbols, and polynomials over all other terms.

mod constraint;
mod lemmas;
mod normal;
mod number;
mod polynomial;
mod range;
mod term;

pub(crate) use constraint::Constraint;
pub(crate) use lemmas::{definition, rational_value, sign_rules};
pub(crate) use normal::{ceiling, floor, normal_form, normal_polynomial};
pub(crate) use number::{parse_numeral, write_numeral};
pub(crate) use polynomial::{Monomial, Polynomial, surplus};
pub(crate) use range::Range;
pub(crate) use solvers::number::{Rational, Rounding, Signs};

pub(crate) use super::operation::{Operation, Value};
