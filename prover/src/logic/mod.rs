//! Many-sorted first-order syntax, as every engine shares it.

mod abstraction;
pub(crate) mod arithmetic;
mod formula;
mod literal;
mod matcher;
mod operation;
mod signature;
mod term;
mod unifier;

pub(crate) use abstraction::Abstraction;
pub(crate) use formula::{Formula, Junctor, Quantifier, Shape, VariableSupply};
pub(crate) use literal::{Literal, variable_bound, variables};
pub(crate) use matcher::Matcher;
pub(crate) use signature::{Declaration, Origin, Signature, Sort, Symbol};
pub(crate) use term::{Args, Mark, Term, Terms};
pub(crate) use unifier::{Bank, Unifier};
