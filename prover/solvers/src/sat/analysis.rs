//! Learning from conflicts: the first unique implication point, with recursive minimisation.

use super::arena::Clause;
use super::database::{CORE_GLUE, credit};
use super::trace::Source;
use super::{Assignment, DECISION, FALSE, Lit, Solver, TRUE, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the learnt clause, or implied by it.
    Implied,
    /// Known not to be implied by the learnt clause.
    Needed,
}

#[derive(Debug, Default)]
pub(super) struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<Var>,
    /// By level: the `stamp` at which it was last counted.
    stamps: Vec<u64>,
    stamp: u64,
}

impl Analysis {
    pub(super) fn add_var(&mut self) {
        self.marks.push(Mark::Unseen);
    }

    #[inline]
    fn mark(&mut self, var: Var, mark: Mark) {
        self.marks[var.index()] = mark;
        self.marked.push(var);
    }

    fn clear(&mut self) {
        self.marked.drain(..).for_each(|var| self.marks[var.index()] = Mark::Unseen);
    }

    /// Counts the levels of the literals, and stamps them.
    fn glue(&mut self, lits: &[Lit], assignments: &[Assignment]) -> u32 {
        self.stamp += 1;
        let stamps = lits.iter().map(|lit| {
            std::mem::replace(&mut self.stamps[assignments[lit.var().index()].level as usize], self.stamp)
        });
        stamps.filter(|&old| old != self.stamp).count() as u32
    }
}

/// Minimisation gives up on longer chains of reasons, which also bounds the recursion.
const DEPTH_LIMIT: u32 = 200;

/// The most levels that a chronological solver undoes at once.
const LONG_JUMP: usize = 1000;

impl Solver {
    /// Learns a clause from a conflict, jumps back, and asserts it.
    pub(super) fn learn(&mut self, conflict: Clause) {
        if self.levels.is_empty() {
            self.refutation = Some(self.strengthened(conflict));
            return;
        }
        if self.analysis.stamps.len() <= self.levels.len() {
            self.analysis.stamps.resize(self.levels.len() + 1, 0);
        }
        self.update_targets();
        let mut lits = std::mem::take(&mut self.scratch);
        self.resolve(conflict, &mut lits);
        let glue = self.analysis.glue(&lits[1..], &self.assignments).max(1);
        let asserted = lits[0];
        lits.retain(|&lit| lit == asserted || !self.follows(lit.var(), 0));
        self.analysis.clear();
        self.drat.add(&lits);
        self.restarts.conflict(glue);
        self.order.bump();
        self.schedule.conflicts += 1;

        let source = self.trace.conclude(self.arena.source(conflict));
        if let Some(second) = (1..lits.len()).max_by_key(|&at| self.level(lits[at])) {
            lits.swap(1, second);
            // After a short step back the implication may be missed later, but never a conflict.
            let (lowest, previous) = (self.level(lits[1]), self.levels.len() - 1);
            self.backtrack(if self.chronological && previous - lowest > LONG_JUMP {
                previous
            } else {
                lowest
            });
            let clause = self.arena.push(&lits, glue, source);
            self.pending = self.arena.end();
            self.learnt.push(clause);
            self.watch(clause);
            self.imply(asserted, clause);
        } else {
            self.backtrack(0);
            self.assign(asserted, source.0);
        }
        self.scratch = lits;
    }

    /// Resolves until one literal of the last level is left, which comes first in `lits`.
    fn resolve(&mut self, conflict: Clause, lits: &mut Vec<Lit>) {
        lits.clear();
        lits.push(Lit(0));
        let (mut clause, mut open, mut at) = (conflict, 0, self.trail.len());
        loop {
            self.note_use(clause);
            self.ticks += 16 + 3 * self.arena.lits(clause).len() as u64;
            for &lit in self.arena.lits(clause) {
                if self.analysis.marks[lit.var().index()] != Mark::Unseen {
                    continue;
                }
                self.analysis.mark(lit.var(), Mark::Implied);
                let Assignment { level, reason } = self.assignments[lit.var().index()];
                if level == 0 {
                    self.trace.cite(Source(reason), lit.var());
                    continue;
                }
                self.order.involved.push(lit.var());
                if level as usize == self.levels.len() { open += 1 } else { lits.push(lit) }
            }
            at -= 1;
            while self.analysis.marks[self.trail[at].var().index()] == Mark::Unseen {
                at -= 1;
            }
            open -= 1;
            if open == 0 {
                lits[0] = !self.trail[at];
                return;
            }
            clause = Clause(self.assignments[self.trail[at].var().index()].reason);
            self.trace.cite(self.arena.source(clause), self.trail[at].var());
        }
    }

    fn note_use(&mut self, clause: Clause) {
        let old = self.arena.glue(clause);
        if old > CORE_GLUE {
            let glue = (self.analysis.glue(self.arena.lits(clause), &self.assignments) - 1).clamp(1, old);
            self.arena.rate(clause, glue, credit(glue));
        }
    }

    /// Whether the value of `var` follows from the other literals of the learnt clause, whose levels are stamped.
    fn follows(&mut self, var: Var, depth: u32) -> bool {
        let Assignment { level, reason } = self.assignments[var.index()];
        if level == 0 {
            self.trace.cite(Source(reason), var);
            return true;
        }
        if reason == DECISION
            || depth > DEPTH_LIMIT
            || self.analysis.stamps[level as usize] != self.analysis.stamp
        {
            return false;
        }
        let clause = Clause(reason);
        self.ticks += 8;
        for at in 0..self.arena.lits(clause).len() {
            self.ticks += 2;
            let other = self.arena.lits(clause)[at].var();
            if other != var && self.analysis.marks[other.index()] == Mark::Unseen {
                let mark = if self.follows(other, depth + 1) { Mark::Implied } else { Mark::Needed };
                self.analysis.mark(other, mark);
            }
            if self.analysis.marks[other.index()] == Mark::Needed {
                return false;
            }
        }
        self.trace.cite(self.arena.source(clause), var);
        true
    }

    fn update_targets(&mut self) {
        let consistent = self.levels[self.levels.len() - 1] as usize;
        if self.restarts.stable && consistent > self.target_length {
            self.target_length = consistent;
            let decided = &self.trail[self.levels[0] as usize..consistent];
            self.ticks += decided.len() as u64 / 2;
            for lit in decided {
                self.targets[lit.var().index()] = if lit.is_positive() { TRUE } else { FALSE };
            }
        }
    }

    /// Collects the assumptions that make `assumption` false, and itself.
    pub(super) fn explain_failure(&mut self, assumption: Lit) {
        self.failed.push(assumption);
        self.analysis.mark(assumption.var(), Mark::Implied);
        let start = self.levels.first().map_or(self.trail.len(), |&start| start as usize);
        for &lit in self.trail[start..].iter().rev() {
            if self.analysis.marks[lit.var().index()] == Mark::Unseen {
                continue;
            }
            match self.assignments[lit.var().index()].reason {
                DECISION => self.failed.push(lit),
                reason => {
                    for other in self.arena.lits(Clause(reason)) {
                        self.analysis.mark(other.var(), Mark::Implied);
                    }
                }
            }
        }
        if self.trace.details.is_some() {
            let source = |var: Var| match self.assignments[var.index()] {
                Assignment { level: 0, reason } => Some(Source(reason)),
                Assignment { reason, .. } => (reason != DECISION).then(|| self.arena.source(Clause(reason))),
            };
            self.failure = source(assumption.var()).map(|last| {
                for &var in self.analysis.marked.iter().filter(|&&var| var != assumption.var()) {
                    source(var).into_iter().for_each(|source| self.trace.cite(source, var));
                }
                self.trace.conclude(last)
            });
        }
        self.analysis.clear();
    }
}
