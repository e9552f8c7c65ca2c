//! The backlog: inferences that are found, but not yet made.
//!
//! `n` active clauses allow about `n²` inferences, and a proof needs few of those between two unpromising ones. So only
//! a share of them is made, the cheapest of all that were ever found. With the same work, far more clauses become active.
//! The longer a search, the smaller the share that pays.

use std::collections::VecDeque;

use super::Options;
use super::generate::Inference;

/// Costs lie below this.
pub(super) const COSTS: usize = 1024;
/// So many inferences are made whatever the share.
const HEAD_START: u64 = 2000;
/// It holds so many inferences, and as many more as were made. Dearer ones would not be reached.
const ROOM: u64 = 50_000;
/// The share starts to fall at so many possible inferences.
const EARLY: u64 = 1_000_000;

pub(super) struct Backlog {
    /// By cost, the oldest first. Those below `cheapest` and from `limit` on are empty.
    buckets: Vec<VecDeque<Inference>>,
    cheapest: usize,
    limit: usize,
    share: f64,
    /// How many each active clause earns besides.
    least: f64,
    /// How many times as many pairs pass the sieve as inferences are made; 0 for all.
    sieve: f64,
    possible: u64,
    /// How many may be made.
    earned: f64,
    made: u64,
    len: u64,
    /// Whether an inference was dropped for being out of reach.
    pub(super) lossy: bool,
}

impl Backlog {
    pub(super) fn new(options: &Options) -> Backlog {
        Backlog {
            buckets: vec![VecDeque::new(); COSTS],
            cheapest: COSTS,
            limit: COSTS,
            share: f64::from(options.backlog) / 100.0,
            least: options.least.into(),
            sieve: options.sieve.into(),
            possible: 0,
            earned: HEAD_START as f64,
            made: 0,
            len: 0,
            lossy: false,
        }
    }

    /// Notes that a clause has become active with so many inferences.
    pub(super) fn credit(&mut self, possible: usize) {
        self.possible += possible as u64;
        // The power 3/8, by roots, on which all machines agree.
        let root = (EARLY as f64 / self.possible.max(EARLY) as f64).sqrt().sqrt();
        self.earned += possible as f64 * self.share * root * root.sqrt() + self.least;
    }

    /// The part of the pairs that are to meet, once there are more inferences than it holds.
    pub(super) fn sifts(&self) -> Option<f32> {
        (self.lossy && self.sieve > 0.0).then(|| (self.sieve * self.earned / self.possible as f64) as f32)
    }

    #[inline]
    pub(super) fn push(&mut self, inference: Inference, cost: u16) {
        let cost = usize::from(cost);
        if cost >= self.limit {
            self.lossy = true;
            return;
        }
        self.buckets[cost].push_back(inference);
        (self.cheapest, self.len) = (self.cheapest.min(cost), self.len + 1);
        while self.len > ROOM + self.made && self.limit > self.cheapest + 1 {
            self.limit -= 1;
            self.len -= std::mem::take(&mut self.buckets[self.limit]).len() as u64;
            self.lossy = true;
        }
    }

    /// Whether less than the share has been made.
    pub(super) fn is_due(&self) -> bool {
        self.made < self.earned.round() as u64
    }

    /// The cheapest inference that is still `wanted`.
    pub(super) fn pop(&mut self, wanted: impl Fn(Inference) -> bool) -> Option<Inference> {
        if 2 * self.len < ROOM + self.made {
            self.limit = COSTS;
        }
        while self.len > 0 {
            let Some(inference) = self.buckets[self.cheapest].pop_front() else {
                self.cheapest += 1;
                continue;
            };
            self.len -= 1;
            if wanted(inference) {
                self.made += 1;
                return Some(inference);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::super::clause::{Clauses, Lineage};
    use super::super::generate::Place;
    use super::*;

    #[test]
    fn a_share_is_due_and_comes_cheapest_first_and_the_dearest_are_dropped() {
        let (mut backlog, mut clauses) =
            (Backlog::new(&Options { backlog: 10, least: 0, ..Options::default() }), Clauses::default());
        let cost = |inference: Inference| inference.premises()[0].index() * 7 % COSTS;
        for number in 0..2 * ROOM {
            assert_eq!(backlog.lossy, number > ROOM);
            let inference =
                Inference::EqualityResolution(Place::new(clauses.tautology(&[], Lineage::default()), 0));
            backlog.credit(1);
            backlog.push(inference, cost(inference) as u16);
        }
        let due =
            Vec::from_iter(std::iter::from_fn(|| backlog.is_due().then(|| backlog.pop(|_| true))?).map(cost));
        assert!(due.is_sorted() && due.len() as u64 == HEAD_START + ROOM / 5);
        let rest = Vec::from_iter(std::iter::from_fn(|| backlog.pop(|_| true)).map(cost));
        assert!(rest.is_sorted() && due.last() <= rest.first() && rest.last() <= Some(&(COSTS / 2)));
    }
}
