//! The settings of a translation.

use smart_default::SmartDefault;

use super::Unfolding;

/// What the name of an abstraction takes as arguments. The more it takes, the more abstractions share a name, and
/// first-order unification can then make them equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lifting {
    /// The free variables.
    Variables,
    /// The greatest arguments that do not depend on the binder.
    #[default]
    Arguments,
    /// Also such heads.
    Heads,
    /// The abstractions of the body's arguments: `λx. f s t` is a name for `f`, applied to `λx. s` and `λx. t`.
    /// First-order unification then works beneath binders.
    Pointwise,
}

/// How formulae are treated that are arguments of the problem's symbols.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Formulae {
    /// As terms that equal one of the two truth values.
    #[default]
    Valued,
    /// As terms like any other, with no word of there being two truth values.
    Opaque,
    /// An atom splits into a case for each row of its truth table.
    Cases,
}

/// How a problem is made first-order.
#[derive(Clone, Debug, PartialEq, Eq, SmartDefault)]
pub(crate) struct Options {
    /// Whether finite models are sought of the problem itself, or else of its encoding.
    #[default(true)]
    pub(crate) standard: bool,
    pub(crate) unfolding: Unfolding,
    /// How many of the most relevant axioms to take; 0 for all.
    pub(crate) facts: usize,
    /// Whether it is the network that says how relevant they are.
    pub(crate) premises: bool,
    /// Whether they are chosen before definitions are unfolded.
    pub(crate) early: bool,
    /// How many instances a polymorphic fact gets in each round.
    #[default(2)]
    pub(crate) types: usize,
    /// How many instances are made before the rounds, each because its fact's rarest symbol is used at that type.
    pub(crate) demand: usize,
    /// Whether every equation between functions is shown pointwise.
    #[default(true)]
    pub(crate) extensional: bool,
    /// How many pairs of arguments get an instance of extensionality.
    #[default(8)]
    pub(crate) pairs: usize,
    /// Whether the axiom of extensionality itself is added.
    pub(crate) axiom: bool,
    /// How many instances are made in each round.
    #[default(8)]
    pub(crate) instances: usize,
    #[default(1)]
    pub(crate) rounds: u32,
    /// Whether first-order quantifiers are Skolemised too, so that instances can mention their witnesses.
    pub(crate) skolemise: bool,
    /// Whether instances are abstracted from the problem's terms and formulae.
    #[default(true)]
    pub(crate) abstraction: bool,
    /// The size up to which terms are enumerated.
    #[default(3)]
    pub(crate) guesses: u32,
    /// Also guess inverses, images, choice functions, functions by cases and the like.
    pub(crate) stock: bool,
    /// How many terms are defined for the first-order search to choose from.
    pub(crate) offers: usize,
    /// Whether facts that apply a function variable stay beside their instances.
    #[default(true)]
    pub(crate) general: bool,
    pub(crate) lifting: Lifting,
    /// Whether a variable can stand for any constant with some of its arguments.
    pub(crate) partial: bool,
    /// Whether a name for an abstraction is defined at just the arguments that the abstraction binds.
    pub(crate) short: bool,
    /// Whether function variables also stand for constant functions.
    pub(crate) constant: bool,
    pub(crate) formulae: Formulae,
    /// How many of the axioms just before the conjecture count as hypotheses.
    pub(crate) hypotheses: usize,
}
