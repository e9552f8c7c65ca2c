//! The search step by step, for a caller that holds the trail against a theory in between.

use super::database::CORE_GLUE;
use super::restarts::Restarts;
use super::{FALSE, FREE, Lit, Solver, TRUE};
use crate::budget::{Budget, Stop};

/// What is left to do when nothing more follows from the trail.
pub enum Next {
    /// To decide this assumption.
    Assume(Lit),
    /// To decide this literal, or else its negation.
    Choose(Lit),
    /// Nothing: an assumption is false.
    Failed,
    /// Nothing: every variable has a value.
    Complete,
}

impl Solver {
    /// Starts a search.
    pub fn begin(&mut self, assumptions: &[Lit]) {
        self.failed.clear();
        if self.assumptions != assumptions {
            self.backtrack(
                self.assumptions.iter().zip(assumptions).take_while(|(old, new)| old == new).count(),
            );
            assumptions.clone_into(&mut self.assumptions);
        }
        self.restarts = Restarts::default();
        self.order.set_mode(false);
    }

    /// Takes in new clauses, and learns until propagation meets no conflict. False if the clauses are refuted.
    pub fn settle(&mut self, budget: &Budget) -> Result<bool, Stop> {
        self.watch_pending(budget)?;
        while self.refutation.is_none() {
            self.charge(budget)?;
            if let Some(conflict) = self.propagate() {
                self.learn(conflict);
            } else if self.restarts.due(0) {
                self.restart();
            } else if self.reduction_due() {
                self.reduce(budget)?;
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What to do once [`settle`](Self::settle) has given true.
    pub fn next_step(&mut self) -> Next {
        match self.assumptions.get(self.levels.len()) {
            Some(&assumption) if self.values[assumption.index()] == FALSE => {
                self.explain_failure(assumption);
                Next::Failed
            }
            Some(&assumption) => Next::Assume(assumption),
            None => self.best_var().map_or(Next::Complete, |var| Next::Choose(self.preferred(var))),
        }
    }

    /// The conflicts of this search.
    pub fn conflicts(&self) -> u64 {
        self.restarts.conflicts
    }

    /// The true literals, oldest first.
    pub fn trail(&self) -> &[Lit] {
        &self.trail
    }

    /// How much of the trail has stood since the last call.
    pub fn take_unchanged(&mut self) -> usize {
        std::mem::replace(&mut self.unchanged, self.trail.len())
    }

    /// The value of a literal, if the trail gives it one.
    #[inline]
    pub fn assigned(&self, lit: Lit) -> Option<bool> {
        let value = self.values[lit.index()];
        (value != FREE).then_some(value == TRUE)
    }

    /// Adds a clause that may be forgotten again. Its literals differ, and all but the first are false. If that is
    /// false too, the solver learns from the conflict. It counts as a call of `add_clause`, none of which may have
    /// come since `settle`.
    pub fn add_lemma(&mut self, lits: &[Lit]) {
        debug_assert!(self.pending == self.arena.end());
        let clause = self.arena.push(lits, CORE_GLUE.max(lits.len() as u32 - 1), self.trace.add(lits));
        self.pending = self.arena.end();
        if self.values[lits[0].index()] == FALSE {
            self.backtrack(lits.iter().map(|&lit| self.level(lit)).max().unwrap_or(0));
            self.learn(clause);
            self.arena.delete(clause);
        } else {
            self.learnt.push(clause);
            self.attach(clause);
        }
    }
}
