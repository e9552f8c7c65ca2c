//! The ground solvers, on which the prover and the model checker stand.
#![allow(missing_docs)]

mod budget;
pub mod propositional;
mod rational;
pub mod sat;
pub mod smt;

pub use budget::{Budget, Limits, Stop};
pub use rational::Rational;
