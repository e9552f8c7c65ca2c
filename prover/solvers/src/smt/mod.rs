//! Satisfiability of ground clauses modulo free functions and arithmetic.
//!
//! A [`Solver`] takes clauses of [`Literal`]s over its [`Exprs`]. The module [`smtlib`] gives it formulae of any shape.

mod ground;
pub mod smtlib;
mod syntax;

pub use ground::{Answer, Origin, Solver};
pub use syntax::{Atom, Declaration, Expr, Exprs, Function, Literal, Meaning, Shape, Sort};
