//! Which clauses each learnt clause follows from.

use std::ops::Range;

use super::{Lit, Var};

/// An added clause by its number, or a node of the [`Trace`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Source(pub(super) u32);

const DERIVED: u32 = 1 << 31;

/// The resolution graph. It records nothing unless it is enabled.
#[derive(Debug, Default)]
pub(super) struct Trace {
    pub(super) enabled: bool,
    /// The number of added clauses.
    pub(super) added: usize,
    /// The last antecedent of a node is the clause with which the others are resolved.
    pub(super) antecedents: Vec<Source>,
    /// Where the antecedents of each node end.
    ends: Vec<usize>,
    pub(super) details: Option<Details>,
}

/// What a refutation needs, and a core does not.
#[derive(Debug, Default)]
pub(super) struct Details {
    pub(super) given: Vec<Box<[Lit]>>,
    /// For each antecedent but the last of its node.
    pub(super) pivots: Vec<Var>,
}

impl Trace {
    #[inline]
    pub(super) fn add(&mut self, lits: &[Lit]) -> Source {
        if let Some(details) = &mut self.details {
            details.given.push(lits.into());
        }
        self.added += 1;
        Source(self.added as u32 - 1)
    }

    /// Adds to the node under construction the antecedent that removes `pivot`.
    #[inline]
    pub(super) fn cite(&mut self, source: Source, pivot: Var) {
        if self.enabled {
            self.antecedents.push(source);
            if let Some(details) = &mut self.details {
                details.pivots.push(pivot);
            }
        }
    }

    /// Finishes the node under construction, with `last` as one more antecedent.
    #[inline]
    pub(super) fn conclude(&mut self, last: Source) -> Source {
        if self.antecedents.len() == self.ends.last().copied().unwrap_or(0) {
            return last;
        }
        self.antecedents.push(last);
        self.ends.push(self.antecedents.len());
        Source(DERIVED | (self.ends.len() - 1) as u32)
    }

    /// Where the antecedents of a node are.
    pub(super) fn range(&self, node: usize) -> Range<usize> {
        node.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[node]
    }

    /// A dense number: the added clauses come first, and then the nodes.
    pub(super) fn slot(&self, Source(id): Source) -> usize {
        if id & DERIVED == 0 { id as usize } else { self.added + (id ^ DERIVED) as usize }
    }

    /// By slot: whether `root` rests on it.
    pub(super) fn reach(&self, root: Source) -> Vec<bool> {
        let mut reached = vec![false; self.added + self.ends.len()];
        reached[self.slot(root)] = true;
        for node in (0..self.ends.len()).rev() {
            if reached[self.added + node] {
                self.antecedents[self.range(node)]
                    .iter()
                    .for_each(|&source| reached[self.slot(source)] = true);
            }
        }
        reached
    }
}
