//! Clauses, one after the other in a single vector.

use super::Lit;
use super::trace::Source;

/// Where a clause starts. The top bit stays clear, for watches to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub(super) struct Clause(pub(super) u32);

const LENGTH: usize = 0;
const STATE: usize = 1;
const SOURCE: usize = 2;
const HEADER: usize = 3;

// The state holds the credit in its two low bits, and the glue above.
const CREDIT: u32 = 3;
const DELETED: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Arena {
    cells: Vec<Lit>,
    garbage: usize,
}

impl Arena {
    /// The cells that clauses can address.
    pub(super) const LIMIT: usize = 1 << 31;

    /// Stores a clause. An original one has glue 0.
    #[inline]
    pub(super) fn push(&mut self, lits: &[Lit], glue: u32, source: Source) -> Clause {
        let clause = self.end();
        self.cells.extend([lits.len() as u32, glue << 2 | u32::from(glue > 0), source.0].map(Lit));
        self.cells.extend_from_slice(lits);
        clause
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn garbage(&self) -> usize {
        self.garbage
    }

    pub(super) fn end(&self) -> Clause {
        Clause(self.cells.len() as u32)
    }

    pub(super) fn next(&self, clause: Clause) -> Clause {
        Clause(clause.0 + HEADER as u32 + self.field(clause, LENGTH))
    }

    #[inline]
    fn field(&self, clause: Clause, field: usize) -> u32 {
        self.cells[clause.0 as usize + field].0
    }

    #[inline]
    pub(super) fn lits(&self, clause: Clause) -> &[Lit] {
        &self.cells[clause.0 as usize + HEADER..][..self.field(clause, LENGTH) as usize]
    }

    #[inline]
    pub(super) fn lits_mut(&mut self, clause: Clause) -> &mut [Lit] {
        let length = self.field(clause, LENGTH) as usize;
        &mut self.cells[clause.0 as usize + HEADER..][..length]
    }

    #[inline]
    pub(super) fn source(&self, clause: Clause) -> Source {
        Source(self.field(clause, SOURCE))
    }

    /// The fewest decision levels that a learnt clause has spanned.
    #[inline]
    pub(super) fn glue(&self, clause: Clause) -> u32 {
        self.field(clause, STATE) >> 2
    }

    /// How many reductions a learnt clause will survive unused.
    pub(super) fn credit(&self, clause: Clause) -> u32 {
        self.field(clause, STATE) & CREDIT
    }

    #[inline]
    pub(super) fn rate(&mut self, clause: Clause, glue: u32, credit: u32) {
        self.cells[clause.0 as usize + STATE] = Lit(glue << 2 | credit);
    }

    pub(super) fn delete(&mut self, clause: Clause) {
        self.garbage += HEADER + self.lits(clause).len();
        self.cells[clause.0 as usize + STATE] = Lit(DELETED);
    }

    #[inline]
    pub(super) fn is_deleted(&self, clause: Clause) -> bool {
        self.field(clause, STATE) == DELETED
    }

    /// Closes the gaps. `strip` moves the literals to keep to the front and gives their number with the new
    /// source, or drops the clause.
    pub(super) fn compact(&mut self, mut strip: impl FnMut(&mut [Lit], Source) -> Option<(usize, Source)>) {
        let (mut clause, mut kept) = (Clause(0), 0);
        while clause != self.end() {
            let (next, source) = (self.next(clause), self.source(clause));
            if !self.is_deleted(clause)
                && let Some((length, source)) = strip(self.lits_mut(clause), source)
            {
                let start = clause.0 as usize;
                self.cells.copy_within(start..start + HEADER + length, kept);
                self.cells[kept + LENGTH] = Lit(length as u32);
                self.cells[kept + SOURCE] = Lit(source.0);
                kept += HEADER + length;
            }
            clause = next;
        }
        self.cells.truncate(kept);
        self.garbage = 0;
    }
}
