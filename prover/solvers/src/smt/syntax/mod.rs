//! What the solver speaks of: expressions in normal form, and literals.

mod expr;
mod function;
mod literal;

pub use expr::{Expr, Exprs, Shape};
pub use function::{Declaration, Function, Meaning, Sort};
pub use literal::{Atom, Literal};
