//! All that has held in any model so far, as relations over ground terms. They only grow.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use crate::logic::{Symbol, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Relation {
    /// The arguments at which a predicate differs from its default.
    Raised(Symbol),
    /// The arguments with which a predicate occurs in an instance.
    Mentioned(Symbol),
    /// The arguments and the value of a function's terms.
    Graph(Symbol),
    /// The terms of a subsort.
    Domain(usize),
}

/// A tuple, by its table and its row.
#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub(super) table: u32,
    pub(super) row: u32,
}

const END: u32 = u32::MAX;

/// Chains of the rows whose values in some columns have the same hash.
struct Index {
    columns: Vec<usize>,
    heads: FxHashMap<u64, u32>,
    /// In the order of `Table::visible`.
    links: Vec<(u32, u32)>,
}

#[derive(Default)]
struct Table {
    width: usize,
    cells: Vec<Term>,
    rows: HashTable<u32>,
    /// The rows that have left the queue.
    visible: Vec<u32>,
    indexes: Vec<Index>,
}

fn key(values: impl Iterator<Item = Term>) -> u64 {
    let mut hasher = FxHasher::default();
    values.for_each(|value| value.hash(&mut hasher));
    hasher.finish()
}

/// A table for each relation that a query reads. A new fact waits in a queue, by generation.
#[derive(Default)]
pub(super) struct Facts {
    numbers: FxHashMap<Relation, u32>,
    tables: Vec<Table>,
    queues: Vec<VecDeque<Fact>>,
}

impl Facts {
    /// The number of a relation's table, which is made if need be.
    pub(super) fn table(&mut self, relation: Relation, width: usize) -> u32 {
        *self.numbers.entry(relation).or_insert_with(|| {
            self.tables.push(Table { width, ..Table::default() });
            self.tables.len() as u32 - 1
        })
    }

    pub(super) fn is_read(&self, relation: Relation) -> bool {
        self.numbers.contains_key(&relation)
    }

    /// Queues a tuple, if it is new and a query reads its relation.
    pub(super) fn offer(&mut self, relation: Relation, tuple: &[Term], generation: u32) {
        let Some(&table) = self.numbers.get(&relation) else { return };
        let Table { width, cells, rows, .. } = &mut self.tables[table as usize];
        let stored = |&row: &u32| &cells[row as usize * *width..][..*width];
        let (row, hash) = (rows.len() as u32, |tuple: &[Term]| FxBuildHasher.hash_one(tuple));
        if let Entry::Vacant(entry) =
            rows.entry(hash(tuple), |row| stored(row) == tuple, |row| hash(stored(row)))
        {
            entry.insert(row);
            cells.extend(tuple);
            self.queues.resize_with(self.queues.len().max(generation as usize + 1), VecDeque::new);
            self.queues[generation as usize].push_back(Fact { table, row });
        }
    }

    /// The earliest generation that has a fact waiting.
    pub(super) fn earliest(&self) -> Option<u32> {
        self.queues.iter().position(|queue| !queue.is_empty()).map(|generation| generation as u32)
    }

    /// Takes a fact of a generation up to `horizon` from the queue, and shows it to lookups.
    pub(super) fn release(&mut self, horizon: u32) -> Option<Fact> {
        let fact = self.queues.iter_mut().take(horizon as usize + 1).find_map(VecDeque::pop_front)?;
        self.tables[fact.table as usize].visible.push(fact.row);
        Some(fact)
    }

    #[inline]
    pub(super) fn tuple(&self, fact: Fact) -> &[Term] {
        let table = &self.tables[fact.table as usize];
        &table.cells[fact.row as usize * table.width..][..table.width]
    }

    /// The number of a table's index on `columns`, which is made if need be.
    pub(super) fn index(&mut self, table: u32, columns: Vec<usize>) -> usize {
        let indexes = &mut self.tables[table as usize].indexes;
        indexes.iter().position(|index| index.columns == columns).unwrap_or_else(|| {
            indexes.push(Index { columns, heads: FxHashMap::default(), links: Vec::new() });
            indexes.len() - 1
        })
    }

    /// A cursor over the visible rows that may have `values` in the columns of an index, which is first brought
    /// up to date. Also gives the number of rows that this took.
    #[inline]
    pub(super) fn lookup(
        &mut self,
        table: u32,
        index: usize,
        values: impl Iterator<Item = Term>,
    ) -> (u32, usize) {
        let Table { width, cells, visible, indexes, .. } = &mut self.tables[table as usize];
        let Index { columns, heads, links } = &mut indexes[index];
        let new = &visible[links.len()..];
        for &row in new {
            let key = key(columns.iter().map(|&column| cells[row as usize * *width + column]));
            links.push((row, heads.insert(key, links.len() as u32).unwrap_or(END)));
        }
        (heads.get(&key(values)).copied().unwrap_or(END), new.len())
    }

    #[inline]
    pub(super) fn advance(&self, table: u32, index: usize, cursor: &mut u32) -> Option<Fact> {
        let &(row, next) = self.tables[table as usize].indexes[index].links.get(*cursor as usize)?;
        *cursor = next;
        Some(Fact { table, row })
    }
}
