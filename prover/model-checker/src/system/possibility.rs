//! Whether a condition can hold for some values of the variables, reachable or not.

use rustc_hash::FxHashSet;
use solvers::circuit::{Edge, Gate, Sat};
use solvers::{Budget, Stop};

use super::System;

/// The work that one question gets. To rule out a zero divisor can be as hard as to factor a number.
const WORK: u64 = if cfg!(fuzzing) { Budget::SECOND / 100 } else { 5 * Budget::SECOND };
/// So many gates of earlier questions are always kept.
const KEPT: usize = 1000;

#[derive(Default)]
pub(super) struct Possibility {
    /// By bit: that its variable has a value of its domain, now and next.
    pub(super) domains: Vec<[Edge; 2]>,
    /// Has the last answer's values. A variable that it has not met has the first of its domain.
    pub(super) sat: Sat,
    /// The gates that the solver has met, and how many of them came with its first question.
    met: FxHashSet<Edge>,
    first: usize,
}

impl Possibility {
    pub(super) fn of(&mut self, System { aig, .. }: &System, edge: Edge, known: Edge) -> Result<bool, Stop> {
        if edge == Edge::FALSE {
            return Ok(false);
        }
        // Each question costs time for all that the solver holds, so one solver for all would be quadratic.
        if self.met.len() > 2 * self.first + KEPT {
            (self.sat, self.met) = Default::default();
        }
        let is_first = self.met.is_empty();
        for node in aig.cone([edge, known], |node| self.met.insert(node)) {
            if let Gate::Leaf(leaf) = aig.gate(node) {
                self.sat.assert(aig, self.domains[leaf / 2][leaf % 2]);
            }
        }
        if is_first {
            self.first = self.met.len();
        }
        let budget = Budget::until(None);
        // The solver's clauses are paid for on top.
        budget.grant(WORK + 100 * self.met.len() as u64);
        self.sat.solve(aig, &[edge, known], &budget)
    }
}
