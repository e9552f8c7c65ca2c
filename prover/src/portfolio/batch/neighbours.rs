//! Premise selection by nearest neighbours: a goal is likely to need what the proofs of similar goals needed.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use crate::input::{Role, Theory, Token};

/// How many proofs are consulted, and how many of their axioms are taken.
const NEIGHBOURS: usize = 8;
const ADVICE: usize = 24;

/// What tells a formula in any problem that has it. A collision only makes the advice worse.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    /// Its number among the shared axioms.
    Shared(u32),
    /// A hash of what it says, whatever its name and role.
    Content(u64),
}

struct Neighbour {
    features: FxHashSet<u64>,
    /// With the conjecture, which a later problem may have as a lemma.
    used: Vec<Key>,
}

/// The proofs so far. Its methods take the number of formulae that all theories share.
#[derive(Default)]
pub(super) struct NearestNeighbours {
    proofs: Vec<Neighbour>,
    /// In how many proofs each feature occurs.
    counts: FxHashMap<u64, u32>,
}

impl NearestNeighbours {
    pub(super) fn learn(&mut self, theory: &Theory, shared: u32, used: &[u32]) {
        let features = features(theory, shared);
        features.iter().for_each(|&feature| *self.counts.entry(feature).or_default() += 1);
        let key = |&index: &u32| if index < shared { Key::Shared(index) } else { content(theory, index) };
        self.proofs.push(Neighbour { features, used: used.iter().map(key).collect() });
    }

    /// The formulae of `theory` to favour.
    pub(super) fn advice(&self, theory: &Theory, shared: u32) -> Vec<u32> {
        let features = features(theory, shared);
        let rarity = |feature: &u64| ((self.proofs.len() + 1) as f64 / f64::from(self.counts[feature])).ln();
        let similarity = |proof: &Neighbour| {
            let common: f64 = proof.features.intersection(&features).map(|it| rarity(it).powi(2)).sum();
            common / (1.0 + proof.features.len() as f64).sqrt()
        };
        let neighbours = best(self.proofs.iter().map(|proof| (similarity(proof), proof)), NEIGHBOURS);
        let mut votes: FxHashMap<Key, f64> = FxHashMap::default();
        for (similarity, proof) in neighbours {
            proof.used.iter().for_each(|&key| *votes.entry(key).or_default() += similarity);
        }
        if votes.is_empty() {
            return Vec::new();
        }
        let own = (shared..theory.len() as u32)
            .filter_map(|index| Some((*votes.get(&content(theory, index))?, index)));
        let common = votes.iter().filter_map(|(key, &vote)| match *key {
            Key::Shared(index) => Some((vote, index)),
            Key::Content(_) => None,
        });
        let axioms = own.chain(common).filter(|&(_, index)| theory.input(index).role == Role::Axiom);
        best(axioms, ADVICE).into_iter().map(|(_, index)| index).collect()
    }
}

/// Those with the highest scores above zero.
fn best<T>(scored: impl Iterator<Item = (f64, T)>, count: usize) -> Vec<(f64, T)> {
    let mut scored: Vec<_> = scored.filter(|(score, _)| *score > 0.0).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.truncate(count);
    scored
}

/// The symbols of the goal and the hypotheses.
fn features(theory: &Theory, shared: u32) -> FxHashSet<u64> {
    let particular = (shared..theory.len() as u32).filter(|&index| theory.input(index).role != Role::Axiom);
    particular
        .flat_map(|index| theory.symbols_of(index))
        .map(|symbol| hash(theory, &[Token::Symbol(symbol)]))
        .collect()
}

fn content(theory: &Theory, index: u32) -> Key {
    Key::Content(hash(theory, theory.tokens(index)))
}

fn hash(theory: &Theory, tokens: &[Token]) -> u64 {
    let mut hasher = FxHasher::default();
    for token in tokens {
        match *token {
            // Its number differs from problem to problem.
            Token::Numeral(index) => theory.number(index).hash(&mut hasher),
            Token::Symbol(number) => theory.symbol(number).origin.hash(&mut hasher),
            _ => token.hash(&mut hasher),
        }
    }
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use tptp_parser::Problem;

    use super::*;

    #[test]
    fn an_axiom_is_known_again_by_its_content_and_advised_for_similar_goals() {
        let problems = [
            "fof(a, axiom, ![X]: (p(X) => q(X))). fof(g, conjecture, q(c)).",
            "fof(a, axiom, r(d)). fof(b, axiom, ![Y]: (p(Y) => q(Y))). fof(g, conjecture, q(d)).",
            "fof(a, axiom, r(d)). fof(b, axiom, ![Y]: (p(Y) => q(Y))). fof(g, conjecture, r(e)).",
        ]
        .map(|text| text.parse::<Problem>().unwrap());
        let [proved, similar, unlike] = problems.each_ref().map(|problem| Theory::new(problem).unwrap());
        let mut neighbours = NearestNeighbours::default();
        neighbours.learn(&proved, 0, &[0, 1]);
        assert_eq!(neighbours.advice(&similar, 0), [1]);
        assert!(neighbours.advice(&unlike, 0).is_empty());
    }
}
