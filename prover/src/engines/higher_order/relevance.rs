//! Which facts are relevant to the goal.

use rustc_hash::FxHashMap;

use super::derivation::Fact;
use super::lambda::{Kind, Symbol, Terms};
use crate::input::Role;

/// The symbols that a round brings in count this much less than those of the round before.
const DECAY: f64 = 0.85;

/// Sorts the facts by relevance, and keeps at most so many axioms; 0 for all.
pub(super) type Selection = fn(&mut Terms, &mut Vec<Fact>, usize);

/// Goes by the ranks that they have. Those of rank 0 are no axioms of the problem, and stay.
pub(super) fn by_rank(terms: &mut Terms, facts: &mut Vec<Fact>, limit: usize) {
    terms.tick(8 * facts.len() as u64);
    facts.iter_mut().for_each(|fact| fact.rank *= u32::from(fact.role == Role::Axiom));
    facts.sort_by_key(|fact| (fact.role == Role::Axiom, fact.rank));
    if limit > 0 {
        facts.truncate(facts.partition_point(|fact| fact.rank == 0) + limit);
    }
}

/// Goes by the share of their symbols that the goal has made relevant, rare symbols counting most (after Meng and
/// Paulson, "Lightweight relevance filtering for machine-generated resolution problems").
pub(super) fn by_symbols(terms: &mut Terms, facts: &mut Vec<Fact>, limit: usize) {
    let mut counts = FxHashMap::<Symbol, u32>::default();
    let mut waiting = Vec::new();
    for &fact in facts.iter() {
        let mut constants = terms.constants(fact.formula);
        constants.retain(|&constant| terms.kind(constant) == Some(Kind::Declared));
        let mut symbols: Vec<Symbol> =
            constants.into_iter().filter_map(|constant| terms.symbol(constant)).collect();
        symbols.sort_unstable();
        symbols.dedup();
        symbols.iter().for_each(|&symbol| *counts.entry(symbol).or_default() += 1);
        waiting.push((0.0, fact, symbols));
    }
    let mut taken: Vec<_> = waiting.extract_if(.., |(_, fact, _)| fact.role != Role::Axiom).collect();
    if taken.is_empty() {
        return;
    }
    let limit = if limit == 0 { usize::MAX } else { taken.len() + limit };
    let (mut relevance, mut level) = (FxHashMap::<Symbol, f64>::default(), 1.0);
    facts.clear();
    while !taken.is_empty() {
        for (_, fact, symbols) in taken {
            symbols.into_iter().for_each(|symbol| _ = relevance.entry(symbol).or_insert(level));
            facts.push(Fact { rank: if fact.role == Role::Axiom { facts.len() as u32 } else { 0 }, ..fact });
        }
        level *= DECAY;
        for (score, fact, symbols) in &mut waiting {
            terms.tick(4 + 3 * symbols.len() as u64);
            let (mut relevant, mut all) = (0.0, 0.3 + f64::from(terms.size(fact.formula)) / 200.0);
            for symbol in &*symbols {
                let weight = 0.3 + 2.0 / f64::from(counts[symbol]).sqrt();
                relevant += relevance.get(symbol).map_or(0.0, |level| level * weight);
                all += if relevance.contains_key(symbol) { weight } else { 1.0 };
            }
            *score = if symbols.is_empty() { 0.3 } else { relevant / all };
        }
        waiting.sort_by(|a, b| b.0.total_cmp(&a.0));
        let count = (4 + facts.len() / 2).min(limit - facts.len()).min(waiting.len());
        taken = waiting.drain(..count).collect();
    }
}
