//! A term under a substitution, inspected without being built.

use crate::logic::{Term, Terms};

/// `term` with each variable replaced by the binding at its index; without bindings, `term` itself.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'a> {
    pub(crate) term: Term,
    pub(crate) bindings: &'a [Term],
}

impl From<Term> for Instance<'_> {
    fn from(term: Term) -> Self {
        Instance { term, bindings: &[] }
    }
}

impl<'a> Instance<'a> {
    /// The same instance, such that `term` has its real top.
    #[inline]
    pub(super) fn resolve(self) -> Instance<'a> {
        if self.term.is_variable() && !self.bindings.is_empty() {
            self.bindings[self.term.index()].into()
        } else {
            self
        }
    }

    /// An argument of this instance.
    #[inline]
    pub(super) fn at(self, term: Term) -> Instance<'a> {
        Instance { term, ..self }.resolve()
    }

    #[inline]
    fn is_built(self, terms: &Terms) -> bool {
        self.bindings.is_empty() || terms.is_ground(self.term)
    }

    pub(super) fn weight(self, terms: &Terms) -> u64 {
        if self.is_built(terms) {
            return terms.weight(self.term).into();
        }
        let own = terms.symbol_weight(terms.head(self.term)).into();
        terms.args(self.term).iter().fold(own, |sum: u64, &arg| sum + self.at(arg).weight(terms))
    }

    pub(super) fn equals(self, terms: &Terms, other: Term) -> bool {
        if self.is_built(terms) {
            return self.term == other;
        }
        !other.is_variable()
            && terms.head(other) == terms.head(self.term)
            && terms.args(self.term).iter().zip(terms.args(other)).all(|(&a, &b)| self.at(a).equals(terms, b))
    }

    pub(crate) fn build(self, terms: &mut Terms) -> Term {
        if self.bindings.is_empty() {
            return self.term;
        }
        terms.substitute(self.term, &mut |variable| self.bindings[variable.index()])
    }
}
