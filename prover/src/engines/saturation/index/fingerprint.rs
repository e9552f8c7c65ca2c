//! Fingerprint indexing (Schulz), for finding candidates for unification and instances.
//!
//! A term's *fingerprint* is what it has at each of a few fixed positions: a symbol, a variable, nothing because a
//! variable stands above the position, or nothing at all. Two terms can unify only if their features are compatible
//! at every position. `f(a, X)` and `f(b, c)` differ in a symbol, and `g(a)` lacks a position that `f(b, c)` has.
//! The index is a trie of fingerprints, with a level for each position and a bucket of terms at each leaf. A search
//! follows just the compatible edges. So it misses nothing, but what it finds are only *candidates*: the caller still
//! has to unify or match them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::logic::{Sort, Term, Terms};

/// What a term has at a position: one of the three below, or `SYMBOL + f`.
type Feature = u32;

const BELOW_VARIABLE: Feature = 0;
const VARIABLE: Feature = 1;
const ABSENT: Feature = 2;
const SYMBOL: Feature = 3;

pub(super) const POSITIONS: [&[usize]; 12] =
    [&[], &[0], &[1], &[2], &[0, 0], &[0, 1], &[1, 0], &[1, 1], &[3], &[0, 0, 0], &[0, 1, 0], &[1, 1, 0]];

fn fingerprint(terms: &Terms, term: Term, abstracting: bool) -> [Feature; POSITIONS.len()] {
    terms.tick(POSITIONS.len() as u64);
    POSITIONS.map(|position| {
        let mut term = term;
        for &step in position {
            if term.is_variable() {
                return BELOW_VARIABLE;
            } else if step >= terms.arity(term) {
                return ABSENT;
            }
            term = terms.arg(term, step);
            if abstracting && terms.sort(term).is_numeric() {
                term = Term::variable(0, Sort::INTEGER);
            }
        }
        if term.is_variable() { VARIABLE } else { SYMBOL + terms.head(term).0 }
    })
}

/// How the terms that are wanted relate to the query.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    Unifiable,
    Instance,
}

/// Maps terms to lists of their occurrences. Nothing is removed: users drop stale entries from the lists that they are shown.
pub(crate) struct FingerprintIndex<T> {
    /// Sorted edges. Those of the last level lead to buckets, the others to nodes.
    nodes: Vec<SmallVec<[(Feature, u32); 2]>>,
    buckets: Vec<Vec<(Term, SmallVec<[T; 2]>)>>,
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
        let (buckets, places, stack) = Default::default();
        FingerprintIndex { nodes: vec![SmallVec::new()], buckets, places, stack, abstracting }
    }

    /// The occurrences of exactly this term.
    pub(crate) fn entry(&mut self, terms: &Terms, term: Term) -> &mut SmallVec<[T; 2]> {
        terms.tick(10);
        let &mut (bucket, at) = self.places.entry(term).or_insert_with(|| {
            terms.tick(30);
            let mut node = 0;
            for (level, feature) in fingerprint(terms, term, self.abstracting).into_iter().enumerate() {
                node = match self.nodes[node].binary_search_by_key(&feature, |edge| edge.0) {
                    Ok(at) => self.nodes[node][at].1 as usize,
                    Err(at) => {
                        let child = if level + 1 < POSITIONS.len() {
                            self.nodes.push(SmallVec::new());
                            self.nodes.len() - 1
                        } else {
                            self.buckets.push(Vec::with_capacity(1));
                            self.buckets.len() - 1
                        };
                        self.nodes[node].insert(at, (feature, child as u32));
                        child
                    }
                };
            }
            self.buckets[node].push((term, SmallVec::new()));
            (node as u32, self.buckets[node].len() as u32 - 1)
        });
        let (own, occurrences) = &mut self.buckets[bucket as usize][at as usize];
        debug_assert!(*own == term, "a term keeps its place");
        occurrences
    }

    /// Shows `visit` the terms that may stand in `relation` to `query`, unless they have no occurrence.
    pub(crate) fn candidates(
        &mut self,
        terms: &Terms,
        query: Term,
        relation: Relation,
        mut visit: impl FnMut(Term, &mut SmallVec<[T; 2]>),
    ) {
        if self.buckets.is_empty() {
            return;
        }
        let features = fingerprint(terms, query, self.abstracting);
        let unifiable = relation == Relation::Unifiable;
        self.stack.push((0, 0));
        while let Some((node, level)) = self.stack.pop() {
            terms.tick(2);
            let Some(&wanted) = features.get(level as usize) else {
                let bucket = &mut self.buckets[node as usize];
                terms.tick(bucket.len() as u64);
                bucket
                    .iter_mut()
                    .filter(|entry| !entry.1.is_empty())
                    .for_each(|(term, list)| visit(*term, list));
                continue;
            };
            let edges = &self.nodes[node as usize][..];
            debug_assert!(!edges.is_empty() && edges.iter().take(8).is_sorted_by(|a, b| a.0 < b.0));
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
