//! What distinguishes one saturation from another.

use smart_default::SmartDefault;

use crate::engines::saturation::order;
use crate::logic::Abstraction;

/// When one literal is selected. Otherwise the maximal ones are eligible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    /// The best negative literal that is maximal, if any is.
    Maximal,
    /// The best negative literal.
    Negative,
    /// The best negative literal, unless the only maximal literal is the only positive one.
    Horn,
    /// The best negative literal, unless just one literal is maximal.
    Unique,
    /// The best literal if it is negative; else as `Maximal`.
    Best,
    /// The best literal, whatever its sign. Incomplete.
    Any,
    /// The best positive literal, which makes the search go backwards from the goal. Incomplete.
    Positive,
}

impl Selection {
    pub(super) fn is_complete(self) -> bool {
        !matches!(self, Selection::Any | Selection::Positive)
    }
}

/// What makes a literal the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quality {
    Large,
    /// A disequation, then a large literal.
    Disequation,
    /// A ground literal, then one whose sides differ most in size.
    Ground,
    /// As `Ground`, but first a predicate that is not also positive in the clause.
    Acyclic,
    /// The most symbols and the fewest variables.
    Specific,
    /// The fewest variable occurrences.
    Closed,
    /// The predicate that is rarest with the other sign in the input.
    Rare,
    /// The fewest partners among the active clauses.
    Lookahead,
}

/// Clauses that come before all others in a queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Preference {
    None,
    /// Descendants of the goal.
    Goal,
    /// Those with no positive literal.
    Negative,
    /// Those with a positive literal.
    Positive,
    /// Those with fewer positive literals, down to one.
    Horn,
    /// Those with fewer literals.
    Short,
    /// Those with fewer assertions.
    Firm,
    /// Those whose ancestors are closer to the goal.
    Near,
}

/// A priority queue of clauses. A symbol costs 10, and factors are in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SmartDefault)]
pub(crate) struct Queue {
    /// How many clauses of a round it picks.
    pub(crate) share: u8,
    #[default(Preference::None)]
    pub(crate) preference: Preference,
    /// The cost of a variable.
    #[default(10)]
    pub(crate) variable: u8,
    /// The cost of a symbol of the goal.
    #[default(10)]
    pub(crate) goal: u8,
    /// The further cost of a symbol for each SInE step from the goal.
    pub(crate) distance: u8,
    /// The cost of a literal.
    pub(crate) literal: u8,
    /// The cost of each generation of ancestors.
    pub(crate) depth: u16,
    /// The factor for positive literals.
    #[default(10)]
    pub(crate) positive: u8,
    /// The factor for atoms, and for the heavier side of an equation.
    #[default(10)]
    pub(crate) heavy: u8,
    /// The factor for clauses that do not descend from the goal.
    #[default(10)]
    pub(crate) remote: u8,
}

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
    /// Select and factor as if each predicate stood for its negation.
    pub(crate) dual: bool,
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
    /// Make only so many hundredths of the inferences, those that a network likes best; 0 makes all.
    pub(crate) backlog: u8,
    /// And so many more for each active clause.
    #[default(4)]
    pub(crate) least: u8,
    /// Once the backlog is full, look at only this many times as many inferences as are made; 0 looks at all.
    #[default(6)]
    pub(crate) sieve: u8,
    /// Check that literals are still maximal after unification.
    pub(crate) aftercheck: bool,
    /// Skip superpositions whose overlap is reducible below its top.
    pub(crate) prime: bool,
    pub(crate) unit_resulting: bool,
    pub(crate) extensionality: bool,
    /// Also take for its axiom that for functions whose types are encoded.
    pub(crate) encoded: bool,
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
