//! The watch lists of all literals, in a single vector.

use std::ops::Range;

use super::Lit;
use super::arena::Clause;

/// A clause to look at when a literal becomes false, unless the blocker is true.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    pub(super) blocker: Lit,
    tagged: u32,
}

const BINARY: u32 = 1 << 31;
const VACANT: Watch = Watch { blocker: Lit(0), tagged: 0 };

impl Watch {
    #[inline]
    pub(super) fn new(blocker: Lit, clause: Clause, binary: bool) -> Watch {
        Watch { blocker, tagged: clause.0 | if binary { BINARY } else { 0 } }
    }

    /// Whether the blocker is all the rest of the clause.
    #[inline]
    pub(super) fn is_binary(self) -> bool {
        self.tagged & BINARY != 0
    }

    #[inline]
    pub(super) fn clause(self) -> Clause {
        Clause(self.tagged & !BINARY)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct List {
    start: u32,
    length: u32,
    capacity: u32,
}

/// A list that outgrows its place moves to the end of the pool; the others stay where they are.
#[derive(Debug, Default)]
pub(super) struct Watches {
    pub(super) pool: Vec<Watch>,
    lists: Vec<List>,
}

impl Watches {
    pub(super) fn add_var(&mut self) {
        self.lists.extend([List::default(); 2]);
    }

    #[inline]
    pub(super) fn range(&self, lit: Lit) -> Range<usize> {
        let list = self.lists[lit.index()];
        list.start as usize..list.start as usize + list.length as usize
    }

    #[inline]
    pub(super) fn truncate(&mut self, lit: Lit, length: usize) {
        self.lists[lit.index()].length = length as u32;
    }

    #[inline]
    pub(super) fn push(&mut self, lit: Lit, watch: Watch) {
        let list = &mut self.lists[lit.index()];
        if list.length == list.capacity {
            Self::relocate(&mut self.pool, list);
        }
        self.pool[(list.start + list.length) as usize] = watch;
        list.length += 1;
    }

    #[cold]
    fn relocate(pool: &mut Vec<Watch>, list: &mut List) {
        let start = pool.len();
        pool.extend_from_within(list.start as usize..(list.start + list.length) as usize);
        list.capacity = (2 * list.capacity).max(2);
        pool.resize(start + list.capacity as usize, VACANT);
        assert!(u32::try_from(pool.len()).is_ok(), "the pool of watches is full");
        list.start = start as u32;
    }

    pub(super) fn retain(&mut self, lit: Lit, keep: impl Fn(Watch) -> bool) {
        let range = self.range(lit);
        let list = &mut self.pool[range];
        let mut kept = 0;
        for at in 0..list.len() {
            list[kept] = list[at];
            kept += usize::from(keep(list[at]));
        }
        self.truncate(lit, kept);
    }

    /// Empties the lists, and lays them out with room for a watch on each of `expected`.
    pub(super) fn reset(&mut self, expected: impl Iterator<Item = Lit>) {
        self.lists.fill(List::default());
        expected.for_each(|lit| self.lists[lit.index()].capacity += 1);
        let mut end = 0;
        for list in &mut self.lists {
            list.start = end;
            list.capacity += list.capacity / 4;
            end += list.capacity;
        }
        self.pool.resize(end as usize, VACANT);
    }
}
