//! Instantiation. In each round the ground solver finds a model of the instances so far, and the clauses get
//! instances that are not true in it: by matching, from counterexamples to a completion of it, or by enumeration.

mod candidate;
mod cardinality;
mod clause;
mod counterexample;
mod defaults;
mod enumeration;
mod evaluation;
mod matching;
mod projection;
mod search;
mod triggers;

use rustc_hash::FxHashSet;
use smart_default::SmartDefault;
use solvers::smt::{Expr, Function};

pub(super) use candidate::Candidate;
pub(super) use clause::Clause;
pub(super) use defaults::{Defaults, Otherwise};
pub(super) use search::{Ending, Search, Source};

/// How to search.
#[derive(Clone, Debug, PartialEq, SmartDefault)]
pub(crate) struct Options {
    #[default(Triggers::Minimal)]
    pub(crate) triggers: Triggers,
    /// Whether a clause gets triggers of several terms even if single ones bind all its variables.
    pub(crate) multiple: bool,
    /// Whether only the terms of one true literal of each clause count.
    #[default(true)]
    pub(crate) relevancy: bool,
    /// Whether numeric terms start with different values.
    #[default(true)]
    pub(crate) spread: bool,
    /// The most matches or counterexamples of a clause in a round.
    #[default(30)]
    pub(crate) quota: usize,
    /// The most enumerated instances of a clause in a round.
    #[default(1)]
    pub(crate) batch: usize,
    /// By how much a match may cost more than the cheapest of its round. It costs its generation.
    #[default(1)]
    pub(crate) window: u32,
    /// What a match costs besides, unless it is false in the model.
    #[default(1)]
    pub(crate) novelty: u32,
    /// The generation of the ground terms that are not the goal's.
    pub(crate) remote: u32,
    /// Whether a round without matches gets enumerated instances, besides counterexamples.
    #[default(true)]
    pub(crate) enumerate: bool,
    /// Each round of this many is treated like one without matches; 0 for none.
    pub(crate) period: u64,
    /// Whether to keep the sorts that are not numeric as small as can be.
    pub(crate) finite: bool,
}

/// Which of the terms that hold all variables of a clause are matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Triggers {
    Minimal,
    Maximal,
    /// Those of a script's patterns, or else the minimal ones.
    Given,
    /// No matching.
    None,
}

/// What is to be satisfied.
pub(super) struct Problem {
    pub(super) clauses: Vec<Clause>,
    /// Constants that differ from each other.
    pub(super) distinct: Vec<Expr>,
    /// Skolem functions and names of formulae, whose applications only instances bring.
    pub(super) auxiliary: FxHashSet<Function>,
}

/// A proposed instance of a clause.
struct Instance {
    clause: usize,
    bindings: Vec<Expr>,
    /// One more than that of the terms that it was made from. Its new terms inherit it.
    generation: u32,
    /// Whether the model makes it false.
    is_false: bool,
}
