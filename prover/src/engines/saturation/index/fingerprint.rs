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

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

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

struct Key {
    codeword: Codeword,
    term: Term,
    /// Where its occurrences are.
    list: u32,
}

enum Node {
    /// Sorted edges.
    Branch(Vec<(Feature, u32)>),
    Leaf(Vec<Key>),
}

/// Maps terms to lists of their occurrences. Nothing is removed: users drop stale entries from the lists that they are shown.
pub(crate) struct FingerprintIndex<T> {
    nodes: Vec<Node>,
    /// The deepest level that has a branch.
    depth: usize,
    lists: Vec<SmallVec<[T; 1]>>,
    places: FxHashMap<Term, u32>,
    stack: Vec<(u32, u32)>,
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
        let (lists, places, stack) = Default::default();
        FingerprintIndex {
            nodes: vec![Node::Branch(Vec::new())],
            depth: 0,
            lists,
            places,
            stack,
            abstracting,
        }
    }

    /// The occurrences of exactly this term.
    pub(crate) fn entry(&mut self, terms: &Terms, term: Term) -> &mut SmallVec<[T; 1]> {
        terms.tick(10);
        let fresh = self.lists.len() as u32;
        let list = *self.places.entry(term).or_insert(fresh);
        if list == fresh {
            self.lists.push(SmallVec::new());
            self.insert(
                terms,
                Key { codeword: Codeword::of(terms, term, self.abstracting), term, list },
                0,
                0,
            );
        }
        &mut self.lists[list as usize]
    }

    fn insert(&mut self, terms: &Terms, key: Key, node: usize, level: usize) {
        terms.tick(3);
        let fresh = self.nodes.len() as u32;
        match &mut self.nodes[node] {
            Node::Branch(edges) => {
                let feature = feature(terms, key.term, POSITIONS[level], self.abstracting);
                let found = edges.binary_search_by_key(&feature, |edge| edge.0);
                let child = found.map_or(fresh, |at| edges[at].1);
                if let Err(at) = found {
                    edges.insert(at, (feature, child));
                    self.nodes.push(Node::Leaf(Vec::new()));
                }
                self.insert(terms, key, child as usize, level + 1);
            }
            Node::Leaf(keys) if keys.len() < LEAF || level == POSITIONS.len() => keys.push(key),
            Node::Leaf(keys) => {
                let keys = std::mem::take(keys);
                (self.nodes[node], self.depth) = (Node::Branch(Vec::new()), self.depth.max(level));
                keys.into_iter().chain([key]).for_each(|key| self.insert(terms, key, node, level));
            }
        }
    }

    /// Shows `visit` the terms that may stand in `relation` to `query`, unless they have no occurrence.
    pub(crate) fn candidates(
        &mut self,
        terms: &Terms,
        query: Term,
        relation: Relation,
        mut visit: impl FnMut(Term, &mut SmallVec<[T; 1]>),
    ) {
        let mut features = [ABSENT; POSITIONS.len()];
        for (own, position) in features.iter_mut().zip(&POSITIONS[..=self.depth]) {
            *own = feature(terms, query, position, self.abstracting);
        }
        terms.tick(1 + self.depth as u64);
        let (unifiable, mut codeword) = (relation == Relation::Unifiable, None);
        self.stack.push((0, 0));
        while let Some((node, level)) = self.stack.pop() {
            terms.tick(2);
            let edges = match &self.nodes[node as usize] {
                Node::Branch(edges) => edges,
                Node::Leaf(keys) => {
                    let own = *codeword.get_or_insert_with(|| Codeword::of(terms, query, self.abstracting));
                    terms.tick(keys.len() as u64 / 4);
                    for key in keys.iter().filter(|key| own.admits(key.codeword, unifiable)) {
                        let list = &mut self.lists[key.list as usize];
                        if !list.is_empty() {
                            visit(key.term, list);
                        }
                    }
                    continue;
                }
            };
            let wanted = features[level as usize];
            let (special, symbols) = edges.split_at(edges.iter().take_while(|edge| edge.0 < SYMBOL).count());
            let fits = |feature| match (wanted, feature) {
                (BELOW_VARIABLE, _) | (ABSENT, ABSENT) | (VARIABLE, VARIABLE) => true,
                (_, ABSENT) | (ABSENT, VARIABLE) => false,
                _ => unifiable,
            };
            let symbols = match wanted {
                BELOW_VARIABLE | VARIABLE => symbols,
                _ => symbols
                    .binary_search_by_key(&wanted, |edge| edge.0)
                    .map_or(&[][..], |at| &symbols[at..=at]),
            };
            let followed = special.iter().filter(|edge| fits(edge.0)).chain(symbols);
            self.stack.extend(followed.map(|edge| (edge.1, level + 1)));
        }
    }
}
