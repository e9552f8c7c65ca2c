//! Counts over the symbols of a clause.

use super::profile::{Edge, Frequency, Profile, SymbolFeatures};
use crate::learning::measures::{log, share};
use crate::logic::{Literal, Mark, Term, Terms};

const COUNTS: usize = 14;
/// How many numbers describe the symbol occurrences of a clause.
pub(super) const SYMBOLS: usize = COUNTS + 2 * size_of::<SymbolFeatures>() / size_of::<f32>();

pub(super) struct Occurrences<'a> {
    terms: &'a Terms,
    profile: &'a Profile,
    known: Mark,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    symbols: u32,
    variables: u32,
    depth: u32,
    /// One bit for each symbol, and for each compound term, by a hash.
    distinct: [u64; 2],
    /// Compound terms that the input does not have, that no active clause has either, and that the goal has.
    new_terms: u32,
    unknown_terms: u32,
    goal_terms: u32,
    new_edges: u32,
    goal_edges: u32,
    subgoal_edges: u32,
    /// Of the edges among the active clauses: the sum, and the most that one falls short of [`Frequency::MOST`].
    frequency: u32,
    rarest: u8,
    sum: SymbolFeatures,
    greatest: SymbolFeatures,
}

impl Occurrences<'_> {
    /// The terms of the active clauses come before `known`.
    pub(super) fn of(terms: &Terms, profile: &Profile, known: Mark, literals: &[Literal]) -> [f32; SYMBOLS] {
        let mut occurrences = Occurrences { terms, profile, known, counts: Counts::default() };
        for literal in literals {
            literal.sides().for_each(|side| occurrences.add(side, Edge::root(literal.positive), 0));
        }
        let counts = occurrences.counts;
        let symbols = counts.symbols;
        terms.tick(symbols.into());
        let own: [f32; COUNTS] = [
            log(counts.depth),
            log(counts.variables),
            log(symbols),
            log(counts.distinct[0].count_ones()),
            log(counts.distinct[1].count_ones()),
            log(counts.new_terms),
            log(counts.goal_terms),
            log(counts.new_edges),
            share(counts.goal_edges, symbols),
            log(symbols - counts.goal_edges),
            log(counts.unknown_terms),
            log(symbols - counts.subgoal_edges),
            share(counts.frequency, symbols * u32::from(Frequency::MOST)),
            log((Frequency::MOST - counts.rarest).into()),
        ];
        let mut all = [0.0; SYMBOLS];
        let (start, features) = all.split_at_mut(COUNTS);
        let (mean, greatest) = features.split_at_mut(counts.sum.len());
        start.copy_from_slice(&own);
        mean.copy_from_slice(&counts.sum.map(|sum| sum / symbols.max(1) as f32));
        greatest.copy_from_slice(&counts.greatest);
        all
    }

    #[inline(always)]
    fn add(&mut self, term: Term, edge: Edge, depth: u32) {
        let Occurrences { terms, profile, counts, .. } = self;
        counts.depth = counts.depth.max(depth);
        if term.is_variable() {
            counts.variables += 1;
            return;
        }
        let head = terms.head(term);
        let frequency = profile.frequency(edge, head);
        counts.symbols += 1;
        counts.distinct[0] |= 1 << (head.0 % 64);
        counts.new_edges += u32::from(!frequency.has(Frequency::INPUT));
        counts.goal_edges += u32::from(frequency.has(Frequency::GOAL));
        counts.subgoal_edges += u32::from(frequency.has(Frequency::SUBGOAL));
        counts.frequency += u32::from(frequency.count());
        counts.rarest = counts.rarest.max(Frequency::MOST - frequency.count());
        let features = *profile.features(head);
        counts.sum = std::array::from_fn(|i| counts.sum[i] + features[i]);
        counts.greatest = std::array::from_fn(|i| {
            if features[i] > counts.greatest[i] { features[i] } else { counts.greatest[i] }
        });
        if terms.size(term) > 1 {
            self.add_compound(term, depth);
        }
    }

    fn add_compound(&mut self, term: Term, depth: u32) {
        self.counts.distinct[1] |= 1 << (term.scattered() >> 26);
        if self.profile.input.follows(term) {
            self.counts.goal_terms += u32::from(self.profile.is_goal_term(term));
        } else {
            self.counts.new_terms += 1;
            self.counts.unknown_terms += u32::from(!self.known.follows(term));
        }
        let head = self.terms.head(term);
        for (position, &arg) in self.terms.args(term).iter().enumerate() {
            self.add(arg, Edge::below(head, position), depth + 1);
        }
    }
}
