//! The passive set: clauses that wait to be picked, in several priority queues that take turns.
//!
//! Each clause has one *entry*, numbered by age. Each queue is a heap of keys, a weight above an entry's number, so
//! ties go to the oldest and the queue by age needs no weight. Picking a clause empties its entry; its keys in the
//! other queues are skipped when they come up. The queues take turns by their pick ratio, in a smooth weighted round
//! robin.
//!
//! Most clauses are never picked, so the limited resource strategy (Riazanov and Voronkov) drops those out of reach.
//! A queue that outgrows its *quota*, the picks that it can still expect, is pruned to its lightest keys, and refuses
//! heavier ones until it runs low. That costs completeness, which `lossy` records.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::Options;
use super::clause::ClauseId;
use super::evaluation::Weights;
use super::generate::Inference;

/// A clause that is yet to be looked at. Most are never picked, so they are kept as the inference that makes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pending {
    Stored(ClauseId),
    Deferred(Inference),
}

/// No search picks this many clauses from one queue.
const CAPACITY: usize = 1 << 20;
/// The picks that the limited-resource search counts on from the start.
const HEAD_START: usize = 2000;

struct PriorityQueue {
    share: usize,
    /// Its place in [`Weights`]; none for the queue by age.
    weight: Option<usize>,
    /// A weight above the number of an entry.
    heap: BinaryHeap<Reverse<u64>>,
    /// Clauses this heavy would not be reached. No key in the heap is heavier.
    limit: u32,
    /// Grows by its share with each pick; the queue with the most is next. The credits sum to zero.
    credit: isize,
}

impl PriorityQueue {
    fn weight(&self, weights: &Weights) -> u32 {
        self.weight.map_or(0, |i| weights[i])
    }
}

#[derive(Default)]
pub(super) struct Passive {
    entries: Vec<Option<Pending>>,
    queues: Vec<PriorityQueue>,
    /// Clauses that are picked before all others.
    first: VecDeque<Pending>,
    inputs: usize,
    reach: usize,
    pub(super) picked: usize,
    /// Whether a clause was dropped for being out of reach.
    pub(super) lossy: bool,
}

impl Passive {
    pub(super) fn new(options: &Options, inputs: usize) -> Passive {
        let shares = options.queues.iter().map(|queue| queue.share).chain([options.learned]);
        let by_weight = shares.enumerate().map(|(i, share)| (share, Some(i)));
        // Without any share at all, age alone decides.
        let age = options.age.max(by_weight.clone().all(|(share, _)| share == 0).into());
        let queues = by_weight.chain([(age, None)]).filter(|&(share, _)| share > 0).map(|(share, weight)| {
            PriorityQueue { share: share.into(), weight, heap: BinaryHeap::new(), limit: u32::MAX, credit: 0 }
        });
        Passive { queues: queues.collect(), inputs, reach: options.reach.into(), ..Passive::default() }
    }

    /// How many clauses were pushed with weights and never popped.
    pub(super) fn len(&self) -> usize {
        self.entries.iter().flatten().count()
    }

    /// Whether a clause of these weights may ever be picked. The caller drops it otherwise.
    pub(super) fn admits(&mut self, weights: &Weights) -> bool {
        let admitted = self.queues.iter().any(|queue| queue.weight(weights) < queue.limit);
        self.lossy |= !admitted;
        admitted
    }

    /// Without weights, the clause is picked first.
    pub(super) fn push(&mut self, pending: Pending, weights: Option<&Weights>) {
        let Some(weights) = weights else { return self.first.push_back(pending) };
        let number = self.entries.len() as u64;
        self.entries.push(Some(pending));
        for i in 0..self.queues.len() {
            let quota = self.quota(i);
            let queue = &mut self.queues[i];
            let weight = queue.weight(weights);
            if weight < queue.limit {
                queue.heap.push(Reverse(u64::from(weight) << 32 | number));
                if queue.heap.len() > quota + quota / 2 {
                    self.prune(i, quota);
                }
            }
        }
    }

    /// How many more picks a queue can expect.
    fn quota(&self, queue: usize) -> usize {
        if self.reach == 0 {
            return CAPACITY;
        }
        let round: usize = self.queues.iter().map(|queue| queue.share).sum();
        (self.reach * (self.picked + self.inputs + HEAD_START) * self.queues[queue].share / round)
            .clamp(100, CAPACITY)
    }

    fn prune(&mut self, queue: usize, quota: usize) {
        let queue = &mut self.queues[queue];
        let mut keys = std::mem::take(&mut queue.heap).into_vec();
        keys.retain(|key| self.entries[key.0 as u32 as usize].is_some());
        if keys.len() > quota {
            queue.limit = (keys.select_nth_unstable_by_key(quota, |key| key.0).1.0 >> 32) as u32;
            keys.truncate(quota);
            self.lossy = true;
        }
        debug_assert!(keys.iter().all(|key| key.0 >> 32 <= queue.limit.into()));
        queue.heap = keys.into();
    }

    /// The next clause that is still `wanted`.
    pub(super) fn pop(&mut self, wanted: impl Fn(Pending) -> bool) -> Option<Pending> {
        self.picked += 1;
        if let Some(pending) = std::iter::from_fn(|| self.first.pop_front()).find(|&pending| wanted(pending))
        {
            return Some(pending);
        }
        let round: usize = self.queues.iter().map(|queue| queue.share).sum();
        self.queues.iter_mut().for_each(|queue| queue.credit += queue.share as isize);
        let turn = (0..self.queues.len()).max_by_key(|&i| (self.queues[i].credit, Reverse(i)))?;
        self.queues[turn].credit -= round as isize;
        debug_assert_eq!(self.queues.iter().map(|queue| queue.credit).sum::<isize>(), 0);
        for i in (turn..self.queues.len()).chain(0..turn) {
            let quota = self.quota(i);
            let queue = &mut self.queues[i];
            if queue.heap.len() < quota / 2 {
                queue.limit = u32::MAX;
            }
            while let Some(Reverse(key)) = queue.heap.pop() {
                if let Some(pending) =
                    self.entries[key as u32 as usize].take().filter(|&pending| wanted(pending))
                {
                    return Some(pending);
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::super::clause::{Clauses, Lineage};
    use super::*;

    #[test]
    fn pruning_keeps_the_lightest_clauses_and_refuses_heavier_ones_until_the_queue_runs_low() {
        let mut passive = Passive::new(&Options { age: 0, reach: 1, ..Options::default() }, 0);
        let (quota, mut clauses) = (passive.quota(0), Clauses::default());
        let mut weights: Vec<u32> = (0..=(quota + quota / 2) as u32).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut weights);
        let mut pushed = Vec::new();
        for weight in weights {
            assert!(!passive.lossy);
            let pending = Pending::Stored(clauses.tautology(&[], Lineage::default()));
            passive.push(pending, Some(&[weight; _]));
            pushed.push((weight, pending));
        }
        let too_heavy = [quota as u32; _];
        assert!(passive.lossy && !passive.admits(&too_heavy) && passive.admits(&[quota as u32 - 1; _]));
        pushed.sort_by_key(|&(weight, _)| weight);
        let picked: Vec<Pending> = std::iter::from_fn(|| passive.pop(|_| true)).collect();
        assert!(picked.iter().eq(pushed[..quota].iter().map(|(_, pending)| pending)));
        assert!(passive.admits(&too_heavy));
    }
}
