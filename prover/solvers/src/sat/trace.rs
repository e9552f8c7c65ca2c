//! Which clauses each learnt clause follows from.

/// An added clause by its number, or a node of the [`Trace`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Source(pub(super) u32);

const DERIVED: u32 = 1 << 31;

/// The resolution graph. It records nothing unless it is enabled.
#[derive(Debug, Default)]
pub(super) struct Trace {
    pub(super) enabled: bool,
    antecedents: Vec<Source>,
    /// Where the antecedents of each node end.
    ends: Vec<usize>,
}

impl Trace {
    /// Adds an antecedent to the node under construction.
    #[inline]
    pub(super) fn cite(&mut self, source: Source) {
        if self.enabled {
            self.antecedents.push(source);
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

    /// The numbers of the added clauses that `root` rests on, ascending.
    pub(super) fn leaves(&self, root: Source, added: usize) -> Vec<usize> {
        let mut reached = vec![false; added + self.ends.len()];
        let slot = |Source(id)| if id & DERIVED == 0 { id as usize } else { added + (id ^ DERIVED) as usize };
        reached[slot(root)] = true;
        for node in (0..self.ends.len()).rev() {
            if reached[added + node] {
                let start = node.checked_sub(1).map_or(0, |before| self.ends[before]);
                self.antecedents[start..self.ends[node]]
                    .iter()
                    .for_each(|&source| reached[slot(source)] = true);
            }
        }
        (0..added).filter(|&number| reached[number]).collect()
    }
}
