//! Propositional logic: circuits, their clauses, and solvers. Nothing here knows of models.

mod aig;
pub(crate) mod arithmetic;
mod cnf;
mod qbf;
mod sat;

pub(crate) use aig::{Aig, Edge, Gate, Substitution};
pub(crate) use cnf::Cnf;
pub(crate) use qbf::Qbf;
pub(crate) use sat::Sat;
