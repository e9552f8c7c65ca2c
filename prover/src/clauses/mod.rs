//! Clauses: how they are made from a problem and simplified, how each was derived, and what an engine may find out
//! about them.

mod adoption;
pub(crate) mod clausify;
mod cnf;
mod derivation;
pub(crate) mod interpretation;
pub(crate) mod preprocess;

pub(crate) use adoption::{Adoption, Fork};
pub(crate) use cnf::{Calculus, Cnf, FiniteModel, InputClause, Record, Structure, Table, Verdict};
pub(crate) use derivation::{Derivation, Node, Rule, Step};
