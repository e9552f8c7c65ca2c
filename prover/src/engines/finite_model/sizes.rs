//! The order in which domain sizes are tried.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};
use solvers::{Budget, Stop};

use super::Growth;
use super::flat::FlatProblem;
use crate::clauses::interpretation::Subsorts;
use crate::logic::Sort;

/// Sizes for all subsorts, the cheapest first. A sort is rigid if a subsort of it is not monotone: such a
/// subsort is always as large as any of its siblings.
pub(super) struct Sizes<'a> {
    subsorts: &'a Subsorts,
    problem: &'a FlatProblem,
    /// By subsort: a size past which no new models appear.
    limits: Vec<u32>,
    queue: BinaryHeap<Reverse<(u64, Vec<u32>)>>,
    seen: FxHashSet<Vec<u32>>,
}

impl<'a> Sizes<'a> {
    pub(super) fn new(subsorts: &'a Subsorts, problem: &'a FlatProblem, start: u32) -> Sizes<'a> {
        let mut sizes = Sizes {
            subsorts,
            problem,
            limits: Vec::new(),
            queue: BinaryHeap::new(),
            seen: FxHashSet::default(),
        };
        let limits = subsorts
            .iter()
            .map(|sub| if sub.generated { u32::MAX } else { sub.constants.len().max(1) as u32 });
        sizes.limits = sizes.levelled(limits.collect());
        let least = problem.pinned.iter().zip(&sizes.limits);
        sizes.push(least.map(|(pinned, &limit)| start.clamp(1, limit).max(pinned.len() as u32)).collect());
        sizes
    }

    pub(super) fn pop(&mut self) -> Option<Vec<u32>> {
        self.queue.pop().map(|Reverse((_, sizes))| sizes)
    }

    pub(super) fn can_grow(&self, sizes: &[u32]) -> Vec<usize> {
        (0..sizes.len()).filter(|&subsort| sizes[subsort] < self.limits[subsort]).collect()
    }

    /// Takes note that a model needs more than `sizes` in one of the `tight` subsorts.
    pub(super) fn grow(
        &mut self,
        sizes: &[u32],
        tight: &[usize],
        growth: Growth,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        // Growing a monotone subsort loses no model, but growing a rigid sort may: each of those is a branch.
        let rigid = self.rigid_sizes(sizes);
        let (mut branches, mut lagging) = (BTreeMap::<Option<Sort>, Vec<usize>>::new(), Vec::new());
        for &subsort in tight {
            let parent = self.subsorts[subsort].parent;
            match rigid.get(&parent) {
                Some(&size) if sizes[subsort] < size => lagging.push(subsort),
                size => branches.entry(size.map(|_| parent)).or_default().push(subsort),
            }
        }
        let branches = if lagging.is_empty() { branches.into_values().collect() } else { vec![lagging] };
        let grown = |subsorts: &[usize]| {
            let mut sizes = sizes.to_vec();
            subsorts.iter().for_each(|&subsort| sizes[subsort] += 1);
            sizes
        };
        for mut branch in branches {
            if growth == Growth::Cheapest {
                budget.spend((branch.len() * (self.problem.clauses.len() + sizes.len())) as u64)?;
                let cost = self.problem.cost(sizes);
                // A subsort that is always cheap and always blamed must not starve the others.
                branch.sort_by_cached_key(|&subsort| {
                    let added = self.problem.cost(&self.levelled(grown(&[subsort]))) - cost;
                    (u128::from(added) + u128::from(cost) / 16 + 1) * u128::from(sizes[subsort]).pow(2)
                });
                branch.truncate(1);
            }
            self.push(grown(&branch));
        }
        Ok(())
    }

    fn push(&mut self, sizes: Vec<u32>) {
        let sizes = self.levelled(sizes);
        if self.seen.insert(sizes.clone()) {
            self.queue.push(Reverse((self.problem.cost(&sizes), sizes)));
        }
    }

    fn rigid_sizes(&self, sizes: &[u32]) -> FxHashMap<Sort, u32> {
        let mut rigid: FxHashMap<Sort, u32> = self
            .subsorts
            .iter()
            .filter(|subsort| !subsort.monotone)
            .map(|subsort| (subsort.parent, 0))
            .collect();
        for (subsort, &size) in self.subsorts.iter().zip(sizes) {
            rigid.entry(subsort.parent).and_modify(|largest| *largest = size.max(*largest));
        }
        rigid
    }

    fn levelled(&self, mut sizes: Vec<u32>) -> Vec<u32> {
        let rigid = self.rigid_sizes(&sizes);
        for (subsort, size) in self.subsorts.iter().zip(&mut sizes).filter(|(subsort, _)| !subsort.monotone) {
            *size = rigid[&subsort.parent];
        }
        sizes
    }
}
