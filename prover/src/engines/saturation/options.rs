//! What distinguishes one saturation from another.

use smart_default::SmartDefault;

pub(crate) use super::evaluation::{Preference, Queue};
pub(crate) use super::selection::{Quality, Selection};
use crate::engines::saturation::order;
use crate::logic::Abstraction;

/// When a clause is split into its components.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Split {
    Never,
    Selected,
    Generated,
}

/// Which clauses simplify, and which are simplified.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loop {
    /// Active clauses simplify; only units simplify a clause that is not yet selected.
    Lazy,
    /// Active clauses simplify.
    Discount,
    /// Passive clauses simplify too, and are simplified.
    Otter,
}

/// The atoms of a comparison on which it chains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pivots {
    Maximal,
    /// Also other ground applications, but only with atoms that have variables.
    Triggers,
    All,
}

#[derive(Clone, Debug, PartialEq, SmartDefault)]
pub(crate) struct Options {
    pub(crate) order: order::Options,
    #[default(Selection::Negative)]
    pub(crate) selection: Selection,
    #[default(Quality::Large)]
    pub(crate) quality: Quality,
    #[default(Loop::Discount)]
    pub(crate) main_loop: Loop,
    #[default(Split::Never)]
    pub(crate) split: Split,
    /// Hand the SAT solver a clause that cannot be split, if it is a known component.
    pub(crate) split_known: bool,
    /// Pick first the clauses that a new model brings.
    pub(crate) split_first: bool,
    /// Guess first that two constants are equal.
    pub(crate) split_equate: bool,
    /// The set of support: axioms are active from the start, and never meet each other.
    pub(crate) support: bool,
    /// How many clauses of a round are picked for being the oldest.
    #[default(1)]
    pub(crate) age: u8,
    #[default([4, 0, 0, 0].map(|share| Queue { share, ..Queue::default() }))]
    pub(crate) queues: [Queue; 4],
    /// How many are picked by the network.
    pub(crate) learned: u8,
    /// The most that chance adds to the network's score, in tenths.
    pub(crate) noise: u8,
    /// The most by which chance changes each of its output weights, in tenths of the weight.
    pub(crate) drift: u8,
    /// Count a subterm that occurs again as one symbol.
    pub(crate) shared: bool,
    /// Pick the input clauses first.
    pub(crate) input_first: bool,
    /// Pick first what is left of an active clause that was simplified.
    pub(crate) simplified_first: bool,
    /// Keep passive only this many times the clauses picked so far; 0 keeps all that fit.
    pub(crate) reach: u8,
    /// Check that literals are still maximal after unification.
    pub(crate) aftercheck: bool,
    /// Skip superpositions whose overlap is reducible below its top.
    pub(crate) prime: bool,
    pub(crate) unit_resulting: bool,
    pub(crate) extensionality: bool,
    pub(crate) inner_rewriting: bool,
    #[default(true)]
    pub(crate) backward_subsumption: bool,
    pub(crate) condensation: bool,
    /// Resolve `X != t` away in derived clauses too.
    pub(crate) destructive: bool,
    /// Drop what is trivial modulo associativity and commutativity.
    pub(crate) ac: bool,
    /// Test equations with at most this many variables for ground joinability.
    pub(crate) joinability: u8,
    /// Name the ground subterms of the goal.
    pub(crate) name_goal: bool,
    /// This and the next two matter only with arithmetic.
    #[default(Abstraction::Open)]
    pub(crate) abstraction: Abstraction,
    #[default(Pivots::Maximal)]
    pub(crate) pivots: Pivots,
    /// Multiply inequalities, and state the rules of signs for products.
    #[default(true)]
    pub(crate) nonlinear: bool,
    /// Give up after this many thousand generating inferences; 0 for never.
    pub(crate) inferences: u32,
}
