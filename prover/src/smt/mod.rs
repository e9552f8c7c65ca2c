//! Satisfiability modulo free functions and arithmetic: a ground solver, instantiation on top of it, and the
//! translation from and to TPTP's terms.

mod ground;
mod quantifiers;
pub mod smtlib;
mod syntax;
mod tptp;

pub(crate) use quantifiers::{Options, Triggers};
pub(crate) use tptp::search;
