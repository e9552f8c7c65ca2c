//! A model as it is written.

pub(super) use crate::source::Name;
use crate::source::Span;
use crate::twis::system::Interval;

#[derive(Default)]
pub(super) struct File<'a> {
    pub(super) agents: Vec<Agent<'a>>,
    pub(super) groups: Vec<(Name<'a>, Vec<Name<'a>>)>,
    pub(super) propositions: Vec<(Name<'a>, Expr<'a>)>,
    pub(super) formulae: Vec<(Name<'a>, Claim<'a>)>,
}

pub(super) struct Agent<'a> {
    pub(super) name: Name<'a>,
    pub(super) is_environment: bool,
    pub(super) body: Body<'a>,
}

#[derive(Default)]
pub(super) struct Body<'a> {
    pub(super) states: Vec<Name<'a>>,
    pub(super) initial: Vec<Name<'a>>,
    pub(super) clocks: Vec<Name<'a>>,
    pub(super) actions: Vec<(Name<'a>, u64)>,
    /// States, and the actions that they allow.
    pub(super) protocol: Vec<(Vec<Name<'a>>, Vec<Name<'a>>)>,
    pub(super) invariants: Vec<(Vec<Name<'a>>, Expr<'a>)>,
    pub(super) rules: Vec<Rule<'a>>,
}

pub(super) struct Rule<'a> {
    pub(super) from: Name<'a>,
    pub(super) to: Name<'a>,
    pub(super) action: Name<'a>,
    pub(super) guard: Option<Expr<'a>>,
    pub(super) resets: Vec<Name<'a>>,
}

/// A formula, perhaps after `exists` or `forall`.
pub(super) struct Claim<'a> {
    pub(super) is_universal: Option<bool>,
    pub(super) body: Expr<'a>,
    /// On one line, without comments.
    pub(super) text: String,
}

/// A guard, an invariant, a proposition or a formula. The span is its operator's, or the whole of an atom.
pub(super) struct Expr<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) span: Span,
}

pub(super) enum Kind<'a> {
    Word(Name<'a>),
    /// `Agent.state`
    At(Name<'a>, Name<'a>),
    /// `Agent does action`
    Does(Name<'a>, Name<'a>),
    /// A clock, the values that it may have, and the constant that it is compared with.
    Clock(Name<'a>, Interval, u64),
    Not(Box<Expr<'a>>),
    All(Vec<Expr<'a>>),
    Any(Vec<Expr<'a>>),
    Implies(Box<[Expr<'a>; 2]>),
    Iff(Box<[Expr<'a>; 2]>),
    Next(Interval, Box<Expr<'a>>),
    Until(Interval, Box<[Expr<'a>; 2]>),
    Release(Interval, Box<[Expr<'a>; 2]>),
    Always(Interval, Box<Expr<'a>>),
    Knowledge {
        of: Knowers,
        is_dual: bool,
        group: Vec<Name<'a>>,
        body: Box<Expr<'a>>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Knowers {
    One,
    Everyone,
    Distributed,
    Common,
}
