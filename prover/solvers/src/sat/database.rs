//! Bringing clauses under watch, and forgetting learnt ones.

use std::cmp::Reverse;

use super::arena::{Arena, Clause};
use super::trace::Source;
use super::watches::Watch;
use super::{FALSE, FREE, Lit, Solver, TRUE};
use crate::budget::{Budget, Stop};

/// Learnt clauses up to this glue stay for good.
pub(super) const CORE_GLUE: u32 = 2;

/// The reductions that a learnt clause survives after a use.
pub(super) fn credit(glue: u32) -> u32 {
    if glue <= 6 { 2 } else { 1 }
}

/// What has happened since the last reduction and the last collection.
#[derive(Debug, Default)]
pub(super) struct Schedule {
    pub(super) conflicts: u64,
    reductions: u64,
    pub(super) work: u64,
    fixed: usize,
}

impl Solver {
    #[inline]
    pub(super) fn watch(&mut self, clause: Clause) {
        let lits = self.arena.lits(clause);
        self.watches.push(lits[0], Watch::new(lits[1], clause, lits.len() == 2));
        self.watches.push(lits[1], Watch::new(lits[0], clause, lits.len() == 2));
    }

    /// Watches the clauses that were added since the last call.
    pub(super) fn watch_pending(&mut self, budget: &Budget) -> Result<(), Stop> {
        if self.arena.len() > Arena::LIMIT / 4 * 3 {
            return Err(Stop::Memory);
        }
        if self.arena.len() > (2 * self.pending.0 as usize).max(1 << 14) {
            budget.reserve(4 * self.arena.len())?;
            self.unwatch_all();
        }
        self.attach_pending(budget)
    }

    fn attach_pending(&mut self, budget: &Budget) -> Result<(), Stop> {
        while self.pending != self.arena.end() && self.refutation.is_none() {
            let clause = self.pending;
            self.pending = self.arena.next(clause);
            if !self.arena.is_deleted(clause) {
                self.attach(clause);
            }
            self.charge(budget)?;
        }
        Ok(())
    }

    fn unwatch_all(&mut self) {
        self.backtrack(0);
        let arena = &self.arena;
        let within = |clause: Clause| (clause != arena.end()).then_some(clause);
        let clauses = std::iter::successors(within(Clause(0)), |&clause| within(arena.next(clause)));
        self.watches.reset(clauses.flat_map(|clause| arena.lits(clause).iter().copied().take(2)));
        self.pending = Clause(0);
        self.ticks += (self.arena.len() + self.values.len()) as u64;
    }

    /// Watches a clause, going back as far as needed if the trail makes it unit or false.
    pub(super) fn attach(&mut self, clause: Clause) {
        let lits = self.arena.lits_mut(clause);
        self.ticks += 12 + lits.len() as u64;
        // The level at which a literal became false, if it has.
        let height = |lit: Lit| match self.values[lit.index()] {
            FALSE => self.assignments[lit.var().index()].level as usize,
            _ => usize::MAX,
        };
        for front in 0..lits.len().min(2) {
            if height(lits[front]) != usize::MAX {
                let best = (front..lits.len()).max_by_key(|&at| height(lits[at])).unwrap_or(front);
                lits.swap(front, best);
            }
        }
        let (first, top, second) = (lits[0], height(lits[0]), lits.get(1).map_or(0, |&lit| height(lit)));
        if top == 0 {
            self.refutation = Some(self.strengthened(clause));
        } else if second == 0 {
            if !self.is_fixed(first) {
                self.backtrack(0);
                self.imply(first, clause);
            }
        } else {
            self.watch(clause);
            if top == second && top != usize::MAX {
                self.backtrack(top - 1);
            } else if top > second && self.values[first.index()] != TRUE {
                // Were `first` true, the implication could be missed later, but never a conflict.
                self.backtrack(second);
                self.imply(first, clause);
            }
        }
    }

    #[inline]
    pub(super) fn reduction_due(&self) -> bool {
        self.schedule.conflicts >= 1000
            && self.schedule.conflicts.pow(2) >= 360_000 * self.schedule.reductions
    }

    /// Forgets most of the learnt clauses that have not been used lately, those of most glue first.
    pub(super) fn reduce(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.schedule.conflicts = 0;
        self.schedule.reductions += 1;
        self.backtrack(0);
        self.ticks += 30 * self.learnt.len() as u64;
        let arena = &mut self.arena;
        self.learnt.retain(|&clause| arena.glue(clause) > CORE_GLUE);
        let mut idle = Vec::new();
        for &clause in &self.learnt {
            match arena.credit(clause) {
                0 => idle.push(clause),
                credit => arena.rate(clause, arena.glue(clause), credit - 1),
            }
        }
        idle.sort_by_cached_key(|&clause| Reverse((arena.glue(clause), arena.lits(clause).len())));
        idle.truncate(idle.len() * 3 / 4);
        // A checker may need a satisfied clause as the reason for a unit.
        let is_open = |lits: &&[Lit]| lits[..2].iter().all(|lit| self.values[lit.index()] != TRUE);
        idle.iter().map(|&clause| arena.lits(clause)).filter(is_open).for_each(|lits| self.drat.delete(lits));
        idle.iter().for_each(|&clause| arena.delete(clause));

        let simplifiable =
            self.trail.len() > self.schedule.fixed && self.schedule.work > 100 * arena.len() as u64;
        if simplifiable || arena.garbage() > arena.len() / 3 {
            self.collect();
            return self.attach_pending(budget);
        }
        self.learnt.retain(|&clause| !arena.is_deleted(clause));
        let mut watched: Vec<Lit> =
            idle.iter().flat_map(|&clause| &arena.lits(clause)[..2]).copied().collect();
        watched.sort_unstable();
        watched.dedup();
        for lit in watched {
            self.ticks += 2 * self.watches.range(lit).len() as u64;
            self.watches.retain(lit, |watch| !arena.is_deleted(watch.clause()));
        }
        Ok(())
    }

    /// Frees the space of deleted and satisfied clauses and of false literals. Level 0 is fully propagated, so
    /// each clause that stays has two free literals.
    fn collect(&mut self) {
        self.ticks += 2 * self.arena.len() as u64;
        self.arena.compact(|lits, source| {
            if lits.iter().any(|lit| self.values[lit.index()] == TRUE) {
                return None;
            }
            let mut kept = 0;
            for at in 0..lits.len() {
                if self.values[lits[at].index()] == FREE {
                    lits[kept] = lits[at];
                    kept += 1;
                } else {
                    self.trace.cite(Source(self.assignments[lits[at].var().index()].reason), lits[at].var());
                }
            }
            Some((kept, self.trace.conclude(source)))
        });
        self.learnt.clear();
        let mut clause = Clause(0);
        while clause != self.arena.end() {
            if self.arena.glue(clause) > CORE_GLUE {
                self.learnt.push(clause);
            }
            clause = self.arena.next(clause);
        }
        self.unwatch_all();
        self.schedule.fixed = self.trail.len();
        self.schedule.work = 0;
    }
}
