//! Simplification orderings on terms, and their extension to literals.

mod instance;
mod kbo;
mod lpo;
mod polynomial;
mod precedence;
#[cfg(test)]
mod tests;

pub(crate) use instance::Instance;
pub(crate) use polynomial::is_recursion;
pub(crate) use precedence::{Boost, Precedence, Weights};

use crate::clauses::{Calculus, InputClause};
use crate::logic::{Literal, Symbol, Term, Terms};

/// The family of the ordering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Kbo,
    Lpo,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub(crate) kind: Kind,
    pub(crate) precedence: Precedence,
    pub(crate) boost: Boost,
    pub(crate) weights: Weights,
    /// Compare atoms by their predicates first.
    pub(crate) layered: bool,
}

/// An ordering that is stable under substitution and total on ground terms.
pub(crate) struct Order {
    kind: Kind,
    layered: bool,
    ranks: Vec<u32>,
    balance: kbo::Balance,
    /// Assume that a variable with a higher index stands for a greater term.
    pub(crate) ordered_variables: bool,
    /// Compare sums and products by their atoms.
    pub(crate) arithmetic: bool,
}

impl Order {
    /// Chooses a precedence to suit the clauses, and gives the terms their weights.
    pub(crate) fn new(terms: &mut Terms, clauses: &[InputClause], options: &Options, seed: u64) -> Order {
        let (ranks, weights) = precedence::choose(terms, clauses, options, seed);
        terms.reweigh(weights);
        let balance = kbo::Balance::default();
        Order {
            kind: options.kind,
            layered: options.layered,
            ranks,
            balance,
            ordered_variables: false,
            arithmetic: false,
        }
    }

    /// The ordering with a selection, as a saturation states them.
    pub(crate) fn calculus(&self, terms: &Terms, selected: Vec<Option<usize>>) -> Calculus {
        let mut precedence: Vec<_> =
            terms.signature.symbols().map(|it| (it, terms.symbol_weight(it))).collect();
        precedence.sort_by_key(|&(symbol, _)| self.rank(symbol));
        Calculus {
            is_path: self.kind == Kind::Lpo,
            is_layered: self.layered,
            is_dual: false,
            precedence,
            selected,
        }
    }

    /// Numerals and operations that arise during the search are least.
    #[inline]
    fn rank(&self, symbol: Symbol) -> u32 {
        self.ranks.get(symbol.index()).map_or(symbol.0, |rank| rank | 1 << 31)
    }

    /// Whether `s` is greater than an instance that need not have been built.
    #[inline]
    pub(crate) fn greater(&mut self, terms: &Terms, s: Term, t: Instance) -> bool {
        if self.arithmetic { self.greater_polynomial(terms, s, t) } else { self.greater_plain(terms, s, t) }
    }

    #[inline]
    fn greater_plain(&mut self, terms: &Terms, s: Term, t: Instance) -> bool {
        match self.kind {
            Kind::Kbo => self.kbo(terms, s, t),
            Kind::Lpo => self.lpo(terms, s, t),
        }
    }

    /// Whether `s` is greater than `variable`.
    fn dominates(&self, terms: &Terms, s: Term, variable: Term) -> bool {
        if s == variable {
            false
        } else if variable.index() >= 31 {
            terms.contains(s, variable)
        } else if self.ordered_variables {
            terms.variable_mask(s) >> variable.index() != 0
        } else {
            terms.variable_mask(s) >> variable.index() & 1 != 0
        }
    }

    /// Whether literal `a` is greater than `b`. Predicates are greater than equations, which compare as
    /// the multisets `{s, t}` if positive and `{s, s, t, t}` if negative.
    pub(crate) fn greater_literal(&mut self, terms: &Terms, a: Literal, b: Literal) -> bool {
        terms.tick(1);
        if a.same_atom(b) {
            return !a.positive && b.positive;
        }
        if self.arithmetic
            && let Some(greater) = self.greater_comparison(terms, a, b)
        {
            return greater;
        }
        match (a.is_equation(), b.is_equation()) {
            (false, false) if self.layered && terms.head(a.left) != terms.head(b.left) => {
                self.rank(terms.head(a.left)) > self.rank(terms.head(b.left))
            }
            (false, false) => self.greater(terms, a.left, b.left.into()),
            (true, true) => self.greater_equation(terms, a, b),
            (_, equation) => equation,
        }
    }

    fn greater_equation(&mut self, terms: &Terms, a: Literal, b: Literal) -> bool {
        let multiset = |literal: Literal| {
            [literal.left, literal.right].map(|side| (side, 2 - u8::from(literal.positive)))
        };
        let (mut larger, mut smaller) = (multiset(a), multiset(b));
        for (s, s_count) in &mut larger {
            for (_, t_count) in smaller.iter_mut().filter(|(t, _)| t == s) {
                let common = (*s_count).min(*t_count);
                *s_count -= common;
                *t_count -= common;
            }
        }
        larger.iter().any(|&(_, count)| count > 0)
            && smaller.iter().all(|&(t, count)| {
                count == 0 || larger.iter().any(|&(s, count)| count > 0 && self.greater(terms, s, t.into()))
            })
    }
}
