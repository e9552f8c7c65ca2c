//! Fingerprint indexing (Schulz), for finding candidates for unification and instances.
//!
//! A term's *fingerprint* is what it has at each of a few fixed positions: a symbol, a variable, nothing because a
//! variable stands above the position, or nothing at all. Two terms can unify only if their features are compatible
//! at every position. `f(a, X)` and `f(b, c)` differ in a symbol, and `g(a)` lacks a position that `f(b, c)` has.
//! The index is a trie of fingerprints, and a search follows just the compatible edges.
//!
//! A query with variables follows many edges, and a scan is then faster. So a leaf becomes a branch only when it is
//! full (a burst trie), and its terms are sifted by their [codewords](Codeword). The search misses nothing, but what it finds are
//! only *candidates*: the caller still has to unify or match them.

use prefetch_index::prefetch_index;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ahead;
use super::codeword::Codeword;
use crate::logic::{Term, Terms};

/// What a term has at a position: one of the three below, or `SYMBOL + f`.
type Feature = u32;

const BELOW_VARIABLE: Feature = 0;
const VARIABLE: Feature = 1;
const ABSENT: Feature = 2;
const SYMBOL: Feature = 3;

/// One for each level of the trie.
const POSITIONS: [&[usize]; 12] =
    [&[], &[0], &[1], &[2], &[0, 0], &[0, 1], &[1, 0], &[1, 1], &[3], &[0, 0, 0], &[0, 1, 0], &[1, 1, 0]];

/// A leaf bursts when it has more terms.
const LEAF: usize = 48;
/// A term and its list are fetched so many steps before their turn.
const AHEAD: usize = 3;

fn feature(terms: &Terms, mut term: Term, position: &[usize], abstracting: bool) -> Feature {
    let mut is_variable = term.is_variable();
    for &step in position {
        if is_variable {
            return BELOW_VARIABLE;
        } else if step >= terms.arity(term) {
            return ABSENT;
        }
        term = terms.arg(term, step);
        is_variable = term.is_variable() || abstracting && terms.sort(term).is_numeric();
    }
    if is_variable { VARIABLE } else { SYMBOL + terms.head(term).0 }
}

/// How the terms that are wanted relate to the query.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    Unifiable,
    Instance,
}

/// The occurrences of a term.
pub(crate) type List<T> = SmallVec<[T; 1]>;

enum Node<T> {
    /// Sorted edges.
    Branch(Vec<(Feature, u32)>),
    /// The codewords lie apart, for a quick scan. The lists lie here, so that a scan reads them in order.
    Leaf(Vec<Codeword>, Vec<(Term, List<T>)>),
}

impl<T> Node<T> {
    #[inline]
    fn prefetch_edges(&self) {
        if let Node::Branch(edges) = self {
            prefetch_index(edges, 0);
        }
    }

    #[inline]
    fn prefetch_codewords(&self) {
        if let Node::Leaf(codewords, _) = self {
            (0..codewords.len().min(LEAF)).step_by(4).for_each(|at| prefetch_index(codewords, at));
        }
    }
}

/// Maps terms to lists of their occurrences. Nothing is removed: users drop stale entries from the lists that they are shown.
pub(crate) struct FingerprintIndex<T> {
    nodes: Vec<Node<T>>,
    /// The deepest level that has a branch.
    depth: usize,
    /// The leaf of each term, and its position there.
    places: FxHashMap<Term, (u32, u32)>,
    /// The nodes that a search has reached, and those that it reaches next.
    frontiers: [Vec<u32>; 2],
    /// The places of the terms that it has found.
    found: Vec<(u32, u32)>,
    abstracting: bool,
}

impl<T> Default for FingerprintIndex<T> {
    fn default() -> Self {
        FingerprintIndex::new(false)
    }
}

impl<T> FingerprintIndex<T> {
    /// An `abstracting` index takes numeric arguments for variables, as unification with abstraction needs.
    pub(crate) fn new(abstracting: bool) -> Self {
        let (places, frontiers, found) = Default::default();
        FingerprintIndex {
            nodes: vec![Node::Branch(Vec::new())],
            depth: 0,
            places,
            frontiers,
            found,
            abstracting,
        }
    }

    /// The occurrences of exactly this term.
    pub(crate) fn entry(&mut self, terms: &Terms, term: Term) -> &mut List<T> {
        terms.tick(10);
        let place = self.places.get(&term).copied().unwrap_or_else(|| {
            self.insert(terms, Codeword::of(terms, term, self.abstracting), (term, List::new()), 0, 0)
        });
        &mut self.at(place).1
    }

    #[inline]
    fn at(&mut self, (node, at): (u32, u32)) -> &mut (Term, List<T>) {
        let Node::Leaf(_, entries) = &mut self.nodes[node as usize] else {
            unreachable!("terms get new places when their leaf bursts")
        };
        &mut entries[at as usize]
    }

    /// Gives the place that the entry gets.
    fn insert(
        &mut self,
        terms: &Terms,
        codeword: Codeword,
        entry: (Term, List<T>),
        node: usize,
        level: usize,
    ) -> (u32, u32) {
        terms.tick(3);
        let fresh = self.nodes.len() as u32;
        match &mut self.nodes[node] {
            Node::Branch(edges) => {
                let feature = feature(terms, entry.0, POSITIONS[level], self.abstracting);
                let found = edges.binary_search_by_key(&feature, |edge| edge.0);
                let child = found.map_or(fresh, |at| edges[at].1);
                if let Err(at) = found {
                    edges.insert(at, (feature, child));
                    self.nodes.push(Node::Leaf(Vec::new(), Vec::new()));
                }
                self.insert(terms, codeword, entry, child as usize, level + 1)
            }
            Node::Leaf(codewords, entries) if entries.len() < LEAF || level == POSITIONS.len() => {
                let place = (node as u32, entries.len() as u32);
                self.places.insert(entry.0, place);
                codewords.push(codeword);
                entries.push(entry);
                place
            }
            Node::Leaf(codewords, entries) => {
                let old = std::mem::take(codewords).into_iter().zip(std::mem::take(entries));
                (self.nodes[node], self.depth) = (Node::Branch(Vec::new()), self.depth.max(level));
                for (codeword, entry) in old {
                    self.insert(terms, codeword, entry, node, level);
                }
                self.insert(terms, codeword, entry, node, level)
            }
        }
    }

    /// Shows `visit` the terms that may stand in `relation` to `query`, unless they have no occurrence.
    pub(crate) fn candidates(
        &mut self,
        terms: &Terms,
        query: Term,
        relation: Relation,
        mut visit: impl FnMut(Term, &mut List<T>),
    ) {
        self.search(terms, query, relation);
        for next in 0..self.found.len() + AHEAD {
            if let Some(&place) = self.found.get(next) {
                let (term, list) = self.at(place);
                terms.prefetch(*term);
                prefetch_index(list, 0);
            }
            if let Some(due) = next.checked_sub(AHEAD)
                && let (term, list) = self.at(self.found[due])
                && !list.is_empty()
            {
                visit(*term, list);
            }
        }
    }

    /// Fills `found`. It goes a level at a time, so that the nodes to come can be fetched from memory meanwhile.
    fn search(&mut self, terms: &Terms, query: Term, relation: Relation) {
        let FingerprintIndex {
            ref nodes, frontiers: [ref mut frontier, ref mut next], ref mut found, ..
        } = *self;
        let unifiable = relation == Relation::Unifiable;
        terms.tick(3 + self.depth as u64);
        frontier.clear();
        frontier.push(0);
        for position in &POSITIONS[..=self.depth] {
            let (wanted, mut leaves) = (feature(terms, query, position, self.abstracting), 0);
            next.clear();
            for &node in ahead(frontier, |&node| nodes[node as usize].prefetch_edges()) {
                let Node::Branch(edges) = &nodes[node as usize] else {
                    leaves += 1;
                    next.push(node);
                    continue;
                };
                for child in compatible(edges, wanted, unifiable).rev() {
                    terms.tick(2);
                    prefetch_index(nodes, child as usize);
                    next.push(child);
                }
            }
            std::mem::swap(frontier, next);
            if leaves == frontier.len() {
                break;
            }
        }
        found.clear();
        let mut codeword = None;
        for &node in ahead(frontier, |&node| nodes[node as usize].prefetch_codewords()) {
            let Node::Leaf(codewords, entries) = &nodes[node as usize] else { continue };
            let own = *codeword.get_or_insert_with(|| Codeword::of(terms, query, self.abstracting));
            terms.tick(entries.len() as u64 / 4);
            for at in (0..codewords.len()).filter(|&at| own.admits(codewords[at], unifiable)) {
                prefetch_index(entries, at);
                found.push((node, at as u32));
            }
        }
    }
}

/// The children whose feature goes with the one that the query has.
#[inline]
fn compatible(
    edges: &[(Feature, u32)],
    wanted: Feature,
    unifiable: bool,
) -> impl DoubleEndedIterator<Item = u32> {
    let (special, symbols) = edges.split_at(edges.iter().take_while(|edge| edge.0 < SYMBOL).count());
    let fits = move |feature| match (wanted, feature) {
        (BELOW_VARIABLE, _) | (ABSENT, ABSENT) | (VARIABLE, VARIABLE) => true,
        (_, ABSENT) | (ABSENT, VARIABLE) => false,
        _ => unifiable,
    };
    let symbols = match wanted {
        BELOW_VARIABLE | VARIABLE => symbols,
        _ => symbols.binary_search_by_key(&wanted, |edge| edge.0).map_or(&[][..], |at| &symbols[at..=at]),
    };
    special.iter().filter(move |edge| fits(edge.0)).chain(symbols).map(|edge| edge.1)
}
