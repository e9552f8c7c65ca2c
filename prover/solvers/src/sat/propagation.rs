//! The trail, and unit propagation with two watched literals.

use super::arena::Clause;
use super::trace::Source;
use super::watches::Watch;
use super::{Assignment, FALSE, FREE, Lit, Solver, TRUE};

impl Solver {
    #[inline]
    pub(super) fn level(&self, lit: Lit) -> usize {
        self.assignments[lit.var().index()].level as usize
    }

    #[inline]
    pub(super) fn assign(&mut self, lit: Lit, reason: u32) {
        self.values[lit.index()] = TRUE;
        self.values[(!lit).index()] = FALSE;
        self.assignments[lit.var().index()] = Assignment { level: self.levels.len() as u32, reason };
        self.phases[lit.var().index()] = lit.is_positive();
        self.trail.push(lit);
    }

    /// Assigns the one literal of `clause` that is not false.
    #[inline]
    pub(super) fn imply(&mut self, lit: Lit, clause: Clause) {
        let reason = if self.levels.is_empty() { self.strengthened(clause).0 } else { clause.0 };
        self.assign(lit, reason);
    }

    /// The source of `clause` without its literals that are false at level 0.
    pub(super) fn strengthened(&mut self, clause: Clause) -> Source {
        if !self.trace.enabled {
            return Source::default();
        }
        let lits = smallvec::SmallVec::<[Lit; 16]>::from_slice(self.arena.lits(clause));
        self.without_fixed(&lits, self.arena.source(clause))
    }

    pub(super) fn without_fixed(&mut self, lits: &[Lit], source: Source) -> Source {
        for &lit in lits {
            if self.is_fixed(!lit) {
                self.trace.cite(Source(self.assignments[lit.var().index()].reason), lit.var());
            }
        }
        self.trace.conclude(source)
    }

    /// Keeps the levels up to `level`.
    pub(super) fn backtrack(&mut self, level: usize) {
        let Some(&start) = self.levels.get(level) else { return };
        self.ticks += 2 * (self.trail.len() as u64 - u64::from(start));
        for lit in self.trail.drain(start as usize..) {
            self.values[lit.index()] = FREE;
            self.values[(!lit).index()] = FREE;
            self.order.restore(lit.var());
        }
        self.levels.truncate(level);
        self.propagated = self.propagated.min(start as usize);
        self.unchanged = self.unchanged.min(start as usize);
    }

    /// Draws all consequences of the trail, or finds a clause that it makes false.
    pub(super) fn propagate(&mut self) -> Option<Clause> {
        while let Some(&lit) = self.trail.get(self.propagated) {
            self.propagated += 1;
            if let Some(conflict) = self.visit_watches(!lit) {
                return Some(conflict);
            }
        }
        None
    }

    #[inline]
    fn visit_watches(&mut self, falsified: Lit) -> Option<Clause> {
        let range = self.watches.range(falsified);
        let (mut next, mut kept) = (range.start, range.start);
        let mut ticks = 8 + range.len();
        let mut conflict = None;
        while next < range.end {
            let watch = self.watches.pool[next];
            self.watches.pool[kept] = watch;
            next += 1;
            kept += 1;
            let mut other = watch.blocker;
            if self.values[other.index()] == TRUE {
                continue;
            }
            let clause = watch.clause();
            if !watch.is_binary() {
                ticks += 8;
                let lits = self.arena.lits_mut(clause);
                other = Lit(lits[0].0 ^ lits[1].0 ^ falsified.0);
                self.watches.pool[kept - 1].blocker = other;
                if self.values[other.index()] == TRUE {
                    continue;
                }
                let found = lits[2..].iter().position(|lit| self.values[lit.index()] != FALSE);
                ticks += found.unwrap_or(lits.len()) / 2;
                if let Some(offset) = found {
                    let replacement = lits[offset + 2];
                    if self.values[replacement.index()] == TRUE {
                        self.watches.pool[kept - 1].blocker = replacement;
                    } else {
                        (lits[0], lits[1], lits[offset + 2]) = (other, replacement, falsified);
                        self.watches.push(replacement, Watch::new(other, clause, false));
                        kept -= 1;
                        ticks += 4;
                    }
                    continue;
                }
            }
            if self.values[other.index()] == FALSE {
                conflict = Some(clause);
                self.watches.pool.copy_within(next..range.end, kept);
                break;
            }
            self.imply(other, clause);
        }
        self.watches.truncate(falsified, kept - range.start + (range.end - next));
        self.ticks += ticks as u64;
        conflict
    }
}
