//! Boolean circuits as and-inverter graphs, their clauses, and their satisfiability.

mod aig;
pub mod arithmetic;
mod cnf;
mod sat;

pub use aig::{Aig, Edge, Gate, Substitution};
pub use cnf::Cnf;
pub use sat::Sat;
