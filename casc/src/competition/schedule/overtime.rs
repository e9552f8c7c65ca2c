//! A batch for an entrant that has no batch mode.
//!
//! It gets the problems one at a time, each with an equal part of the time. What it saves is then shared among
//! those on which it timed out. A process cannot be taken up again, so they start over with the longer limit, and
//! only that attempt is charged.

use super::{Schedule, Task};
use crate::journal::{Attempt, Run, Slot};
use crate::judge::{self, Outcome};
use crate::limits::{Limit, Limits};

impl Schedule {
    /// Whether the slot's entrant takes a batch one problem at a time.
    pub(super) fn has_overtime(&self, slot: Slot) -> bool {
        self.heats[slot.division].plan.batch && !self.is_batched(slot)
    }

    /// The slots that have had overtime, or may get it.
    pub(super) fn cut_short(&self, run: &Run) -> impl Iterator<Item = Slot> {
        run.slots().filter(|&slot| self.has_overtime(slot) && run.attempt(slot).is_some_and(is_cut_short))
    }

    /// The attempts that are due, in the batches whose problems have all had their part.
    pub(super) fn overtime(&self, run: &Run) -> Vec<Task> {
        let mut tasks = Vec::new();
        for first in run.slots().filter(|&slot| self.has_overtime(slot) && slot == self.first(slot)) {
            let attempts = self.in_order(first).into_iter().map(|slot| Some((slot, run.attempt(slot)?)));
            let Some(attempts) = attempts.collect::<Option<Vec<_>>>() else { continue };
            let (short, done): (Vec<_>, Vec<_>) = attempts.into_iter().partition(|(_, it)| is_cut_short(it));
            let limits = self.heats[first.division].setting.limits;
            let saved: f64 = done.iter().map(|(_, attempt)| saving(attempt, limits)).sum();
            // In whole tenths: less is not worth a new start.
            let parts = (10.0 + 10.0 * saved / short.len() as f64).floor() / 10.0;
            // It also differs from that of an earlier overtime if the batch's problems have changed.
            let due = short.into_iter().filter(|(_, attempt)| attempt.parts.unwrap_or(1.0) != parts);
            tasks.extend(due.map(|(slot, _)| Task::Overtime(slot, parts)));
        }
        tasks
    }

    pub(super) fn overtime_output(&self, slot: Slot, parts: f64) -> String {
        format!("{}.x{parts}.out", self.output(slot).trim_end_matches(".out"))
    }
}

fn is_cut_short(attempt: &Attempt) -> bool {
    attempt.parts.is_some() || judge::outcome(None, attempt) == Outcome::Timeout
}

/// The fraction of its part that an attempt has left, on both clocks. One that hung after its answer left none.
fn saving(attempt: &Attempt, limits: Limits) -> f64 {
    let used = (attempt.cpu.unwrap_or(0.0) / limits.cpu).max(attempt.wall / limits.wall);
    if matches!(attempt.limit, Some(Limit::Cpu | Limit::Wall)) { 0.0 } else { (1.0 - used).max(0.0) }
}
