//! Satisfiability of ground clauses modulo free functions and arithmetic.

mod ground;
pub mod smtlib;
mod syntax;

pub use ground::*;
pub use syntax::*;
