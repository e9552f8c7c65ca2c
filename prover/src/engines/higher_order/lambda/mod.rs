//! The simply typed lambda calculus with rank-1 polymorphism, in which the connectives are constants.

mod formula;
mod signature;
mod term;

pub(super) use formula::View;
pub(super) use signature::{Kind, Shape, Signature, Symbol, Type};
pub(super) use term::{Features, Node, Term, Terms, growth};
