//! The settings of a translation.

use super::{Lifting, Unfolding};

/// How a problem is made first-order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    /// Whether finite models are sought of the problem itself, or else of its encoding.
    pub(crate) standard: bool,
    pub(crate) unfolding: Unfolding,
    /// How many of the most relevant axioms to take; 0 for all.
    pub(crate) facts: usize,
    /// Whether they are chosen before definitions are unfolded.
    pub(crate) early: bool,
    /// How many instances a polymorphic fact gets in each round.
    pub(crate) types: usize,
    /// Whether every equation between functions is shown pointwise.
    pub(crate) extensional: bool,
    /// How many pairs of arguments get an instance of extensionality.
    pub(crate) pairs: usize,
    /// Whether the axiom of extensionality itself is added.
    pub(crate) axiom: bool,
    /// How many instances are made in each round.
    pub(crate) instances: usize,
    pub(crate) rounds: u32,
    /// Whether first-order quantifiers are Skolemised too, so that instances can mention their witnesses.
    pub(crate) skolemise: bool,
    /// Whether instances are abstracted from the problem's terms and formulae.
    pub(crate) abstraction: bool,
    /// The size up to which terms are enumerated.
    pub(crate) guesses: u32,
    /// How many terms are defined for the first-order search to choose from.
    pub(crate) offers: usize,
    /// Whether facts that apply a function variable stay beside their instances.
    pub(crate) general: bool,
    pub(crate) lifting: Lifting,
    /// Whether a variable can stand for any constant with some of its arguments.
    pub(crate) partial: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            standard: true,
            unfolding: Unfolding::default(),
            facts: 0,
            early: false,
            types: 2,
            extensional: true,
            pairs: 8,
            axiom: false,
            instances: 8,
            rounds: 1,
            skolemise: false,
            abstraction: true,
            guesses: 3,
            offers: 0,
            general: true,
            lifting: Lifting::default(),
            partial: false,
        }
    }
}
