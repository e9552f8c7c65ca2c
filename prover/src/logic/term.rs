//! Perfectly shared terms.

use std::cell::Cell;

use hashbrown::HashTable;
use prefetch_index::prefetch_index;
use smallvec::SmallVec;

use super::{Signature, Sort, Symbol};

/// A variable, or an application stored in [`Terms`]. Equal terms have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u32);

/// Arguments under construction.
pub(crate) type Args = SmallVec<[Term; 8]>;

const VARIABLE: u32 = 1 << 31;
const INDEX_BITS: u32 = 19;

impl Term {
    /// `$true`.
    pub(crate) const TRUE: Term = Term(0);
    /// Variable indexes lie below this.
    pub(crate) const VARIABLE_LIMIT: usize = 1 << INDEX_BITS;

    /// Within one clause or formula, an index goes with one sort.
    #[inline]
    pub(crate) fn variable(index: usize, sort: Sort) -> Term {
        assert!(index < Self::VARIABLE_LIMIT);
        Term(VARIABLE | sort.0 << INDEX_BITS | index as u32)
    }

    #[inline]
    pub(crate) fn is_variable(self) -> bool {
        self.0 & VARIABLE != 0
    }

    /// Its id, hashed so that the high bits differ.
    #[inline]
    pub(crate) fn scattered(self) -> u32 {
        self.0.wrapping_mul(0x9e37_79b1)
    }

    /// The index of a variable.
    #[inline]
    pub(crate) fn index(self) -> usize {
        debug_assert!(self.is_variable());
        self.0 as usize & (Self::VARIABLE_LIMIT - 1)
    }

    /// The sort of a variable.
    #[inline]
    pub(crate) fn variable_sort(self) -> Sort {
        debug_assert!(self.is_variable());
        Sort((self.0 & !VARIABLE) >> INDEX_BITS)
    }
}

// An application is a header and then its arguments, in consecutive cells.
const HEAD: usize = 0;
const ARITY: usize = 1;
const SIZE: usize = 2;
const WEIGHT: usize = 3;
const VARIABLES: usize = 4;
const DATE: usize = 5;
/// The first term whose youngest argument this is, or `$true`. That one needs no place in the table, so most new terms,
/// which are built on one that was just made, never touch it.
const HEIR: usize = 6;
const HEADER: usize = 7;

/// The arena of terms, with their signature. A term comes after its arguments.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub(crate) signature: Signature,
    cells: Vec<Term>,
    table: HashTable<Term>,
    /// Knuth-Bendix weights by symbol; 1 for the symbols past the end.
    weights: Vec<u32>,
    work: Cell<u64>,
}

/// A state of [`Terms`] to return to.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize);

impl Mark {
    /// Whether the application was there already.
    #[inline]
    pub(crate) fn follows(self, term: Term) -> bool {
        (term.0 as usize) < self.0
    }
}

impl Default for Terms {
    fn default() -> Self {
        let mut terms = Terms {
            signature: Signature::default(),
            cells: Vec::new(),
            table: HashTable::new(),
            weights: Vec::new(),
            work: Cell::new(0),
        };
        terms.apply(Symbol::TRUE, &[]);
        terms
    }
}

#[inline]
fn hash(head: u32, args: &[Term]) -> u64 {
    const MIX: u64 = 0xf135_7aea_2e62_a9c5;
    let seed = u64::from(head).wrapping_mul(MIX);
    let state =
        args.iter().fold(seed, |state, arg| (state.rotate_left(23) ^ u64::from(arg.0)).wrapping_mul(MIX));
    state ^ state >> 32
}

#[inline]
fn node(cells: &[Term], term: Term) -> (u32, &[Term]) {
    let (header, rest) = cells[term.0 as usize..].split_at(HEADER);
    (header[HEAD].0, &rest[..header[ARITY].0 as usize])
}

/// Where the youngest of the arguments keeps its heir, unless all are variables.
#[inline]
fn heir_cell(args: &[Term]) -> Option<usize> {
    let youngest = args.iter().map(|arg| arg.0 as i32).max()?;
    usize::try_from(youngest).ok().map(|at| at + HEIR)
}

impl Terms {
    /// The term `head(args)`.
    pub(crate) fn apply(&mut self, head: Symbol, args: &[Term]) -> Term {
        debug_assert!(
            args.iter().map(|&arg| self.sort(arg)).eq(self.signature[head].arguments.iter().copied())
        );
        self.tick(3);
        let same = |&term: &Term| {
            let (other, other_args) = node(&self.cells, term);
            other == head.0 && other_args.iter().zip(args).all(|(a, b)| a == b)
        };
        let cell = heir_cell(args);
        let vacancy = cell.filter(|&cell| self.cells[cell] == Term::TRUE);
        if vacancy.is_none() {
            let heir = cell.map(|cell| self.cells[cell]).filter(same);
            if let Some(term) = heir.or_else(|| self.table.find(hash(head.0, args), same).copied()) {
                return term;
            }
        }
        self.tick(6);
        let (mut size, mut weight, mut variables) = (1u32, self.symbol_weight(head), 0);
        for &arg in args {
            size = size.saturating_add(self.size(arg));
            weight = weight.saturating_add(self.weight(arg));
            variables |= self.variable_mask(arg);
        }
        assert!(self.cells.len() < VARIABLE as usize, "the term arena is full");
        let term = Term(self.cells.len() as u32);
        self.cells.extend([head.0, args.len() as u32, size, weight, variables, 0, 0].map(Term));
        self.cells.extend(args.iter().copied());
        if let Some(cell) = vacancy {
            self.cells[cell] = term;
        } else {
            self.table.insert_unique(hash(head.0, args), term, |&term| {
                let (head, args) = node(&self.cells, term);
                hash(head, args)
            });
        }
        term
    }

    #[inline]
    fn field(&self, term: Term, field: usize) -> u32 {
        self.cells[term.0 as usize + field].0
    }

    /// Asks memory for a term that will soon be looked at.
    #[inline]
    pub(crate) fn prefetch(&self, term: Term) {
        if !term.is_variable() {
            prefetch_index(&self.cells, term.0 as usize);
            prefetch_index(&self.cells, term.0 as usize + HEADER + 1);
        }
    }

    /// The symbol of an application.
    #[inline]
    pub(crate) fn head(&self, term: Term) -> Symbol {
        Symbol(self.field(term, HEAD))
    }

    /// The arguments of an application. Each call counts as a unit of work.
    #[inline]
    pub(crate) fn args(&self, term: Term) -> &[Term] {
        self.tick(1);
        node(&self.cells, term).1
    }

    #[inline]
    pub(crate) fn arity(&self, term: Term) -> usize {
        self.field(term, ARITY) as usize
    }

    #[inline]
    pub(crate) fn arg(&self, term: Term, position: usize) -> Term {
        Term(self.field(term, HEADER + position))
    }

    #[inline]
    pub(crate) fn sort(&self, term: Term) -> Sort {
        if term.is_variable() { term.variable_sort() } else { self.signature[self.head(term)].result }
    }

    /// The number of symbol and variable occurrences, saturating.
    #[inline]
    pub(crate) fn size(&self, term: Term) -> u32 {
        if term.is_variable() { 1 } else { self.field(term, SIZE) }
    }

    /// The Knuth-Bendix weight, saturating. A variable weighs 1.
    #[inline]
    pub(crate) fn weight(&self, term: Term) -> u32 {
        if term.is_variable() { 1 } else { self.field(term, WEIGHT) }
    }

    #[inline]
    pub(crate) fn symbol_weight(&self, symbol: Symbol) -> u32 {
        self.weights.get(symbol.index()).copied().unwrap_or(1)
    }

    /// Bit `i` tells whether variable `i` occurs; bit 31 stands for all from 31 on.
    #[inline]
    pub(crate) fn variable_mask(&self, term: Term) -> u32 {
        if term.is_variable() { 1 << term.index().min(31) } else { self.field(term, VARIABLES) }
    }

    #[inline]
    pub(crate) fn is_ground(&self, term: Term) -> bool {
        self.variable_mask(term) == 0
    }

    /// When an application was last found irreducible, by the rewriter's clock; 0 if never.
    #[inline]
    pub(crate) fn date(&self, term: Term) -> u32 {
        self.field(term, DATE)
    }

    #[inline]
    pub(crate) fn set_date(&mut self, term: Term, date: u32) {
        self.cells[term.0 as usize + DATE] = Term(date);
    }

    /// Gives the symbols new Knuth-Bendix weights.
    pub(crate) fn reweigh(&mut self, weights: Vec<u32>) {
        self.weights = weights;
        let mut at = 0;
        while at < self.cells.len() {
            let (head, args) = node(&self.cells, Term(at as u32));
            let own = self.symbol_weight(Symbol(head));
            let weight = args.iter().fold(own, |sum, &arg| sum.saturating_add(self.weight(arg)));
            let next = at + HEADER + args.len();
            self.cells[at + WEIGHT] = Term(weight);
            at = next;
        }
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.cells.len())
    }

    pub(crate) fn cells_since(&self, Mark(start): Mark) -> usize {
        self.cells.len() - start
    }

    /// Forgets the terms made since `mark`, to which nothing may refer any more.
    pub(crate) fn release(&mut self, Mark(start): Mark) {
        let mut at = start;
        while at < self.cells.len() {
            let term = Term(at as u32);
            let (head, args) = node(&self.cells, term);
            at += HEADER + args.len();
            if let Some(cell) = heir_cell(args).filter(|&cell| self.cells[cell] == term) {
                self.cells[cell] = Term::TRUE;
            } else if let Ok(entry) = self.table.find_entry(hash(head, args), |&other| other == term) {
                entry.remove();
            }
        }
        self.cells.truncate(start);
    }

    /// Visits every subterm occurrence, outside in.
    pub(crate) fn walk(&self, term: Term, visit: &mut impl FnMut(Term)) {
        visit(term);
        if !term.is_variable() {
            self.args(term).iter().for_each(|&arg| self.walk(arg, visit));
        }
    }

    /// Visits every variable occurrence, left to right.
    pub(crate) fn walk_variables(&self, term: Term, visit: &mut impl FnMut(Term)) {
        if term.is_variable() {
            visit(term);
        } else if !self.is_ground(term) {
            self.args(term).iter().for_each(|&arg| self.walk_variables(arg, visit));
        }
    }

    /// Whether `part` is a subterm of `term`, or the term itself.
    pub(crate) fn contains(&self, term: Term, part: Term) -> bool {
        term == part
            || self.size(term) >= self.size(part)
                && !term.is_variable()
                && self.variable_mask(part) & !self.variable_mask(term) == 0
                && self.args(term).iter().any(|&arg| self.contains(arg, part))
    }

    /// Rebuilds an application from the images of its arguments.
    #[inline]
    pub(crate) fn map_args(&mut self, term: Term, mut image: impl FnMut(&mut Terms, Term) -> Term) -> Term {
        let mut args = Args::new();
        let mut changed = false;
        for position in 0..self.arity(term) {
            let old = self.arg(term, position);
            let new = image(self, old);
            changed |= new != old;
            args.push(new);
        }
        self.tick(1);
        if changed { self.apply(self.head(term), &args) } else { term }
    }

    /// Replaces each variable by its image, all at once.
    pub(crate) fn substitute(&mut self, term: Term, image: &mut impl FnMut(Term) -> Term) -> Term {
        if term.is_variable() {
            image(term)
        } else if self.is_ground(term) {
            term
        } else {
            self.map_args(term, |terms, arg| terms.substitute(arg, image))
        }
    }

    /// Replaces every occurrence of `old` by `new`.
    pub(crate) fn replace(&mut self, term: Term, old: Term, new: Term) -> Term {
        if term == old {
            new
        } else if term.is_variable() || self.size(term) <= self.size(old) {
            term
        } else {
            self.map_args(term, |terms, arg| terms.replace(arg, old, new))
        }
    }

    /// Counts work that is about as costly as looking at `units` term nodes.
    #[inline]
    pub(crate) fn tick(&self, units: u64) {
        self.work.set(self.work.get() + units);
    }

    /// The work done since the last call, to be charged to a budget.
    #[inline]
    pub(crate) fn take_work(&self) -> u64 {
        self.work.take()
    }
}
