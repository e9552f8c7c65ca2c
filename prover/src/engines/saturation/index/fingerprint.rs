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

/// The occurrences of a term.
pub(crate) type List<T> = SmallVec<[T; 1]>;

enum Node<T> {
    /// Sorted edges.
    Branch(Vec<(Feature, u32)>),
    /// The codewords lie apart, for a quick scan. The lists lie here, so that a scan reads them in order.
    Leaf(Vec<Codeword>, Vec<(Term, List<T>)>),
}

/// Maps terms to lists of their occurrences. Nothing is removed: users drop stale entries from the lists that they are shown.
pub(crate) struct FingerprintIndex<T> {
    nodes: Vec<Node<T>>,
    /// The deepest level that has a branch.
    depth: usize,
    /// The leaf of each term, and its position there.
    places: FxHashMap<Term, (u32, u32)>,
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
        let (places, stack) = Default::default();
        FingerprintIndex { nodes: vec![Node::Branch(Vec::new())], depth: 0, places, stack, abstracting }
    }

    /// The occurrences of exactly this term.
    pub(crate) fn entry(&mut self, terms: &Terms, term: Term) -> &mut List<T> {
        terms.tick(10);
        let (node, at) = self.places.get(&term).copied().unwrap_or_else(|| {
            self.insert(terms, Codeword::of(terms, term, self.abstracting), (term, List::new()), 0, 0)
        });
        let Node::Leaf(_, entries) = &mut self.nodes[node as usize] else {
            unreachable!("terms get new places when their leaf bursts")
        };
        &mut entries[at as usize].1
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
        let mut features = [ABSENT; POSITIONS.len()];
        for (own, position) in features.iter_mut().zip(&POSITIONS[..=self.depth]) {
            *own = feature(terms, query, position, self.abstracting);
        }
        terms.tick(1 + self.depth as u64);
        let (unifiable, mut codeword) = (relation == Relation::Unifiable, None);
        self.stack.push((0, 0));
        while let Some((node, level)) = self.stack.pop() {
            terms.tick(2);
            let edges = match &mut self.nodes[node as usize] {
                Node::Branch(edges) => edges,
                Node::Leaf(codewords, entries) => {
                    let own = *codeword.get_or_insert_with(|| Codeword::of(terms, query, self.abstracting));
                    terms.tick(entries.len() as u64 / 4);
                    for (&other, (term, list)) in codewords.iter().zip(entries) {
                        if own.admits(other, unifiable) && !list.is_empty() {
                            visit(*term, list);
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
