//! What the solver speaks of: numbers, expressions in normal form, and literals.

mod expr;
mod function;
mod linear;
mod literal;

pub use crate::Rational;
pub use expr::{Expr, Exprs, Shape};
pub use function::{Declaration, Function, Meaning, Rounding, Sort};
pub use linear::{Linear, merge};
pub use literal::{Atom, Literal};
