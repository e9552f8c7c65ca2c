//! Satisfiability modulo free functions and arithmetic: instantiation on top of the ground solver, and the
//! translation from and to TPTP's terms.

mod quantifiers;
mod tptp;

pub(crate) use quantifiers::{Options, Triggers};
pub(crate) use tptp::search;
