//! A dry run: the plan, and how long it can take at most.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use serde::Serialize;

use super::{Schedule, Task};
use crate::journal::{Plan, Slot};

#[derive(Serialize)]
pub(crate) struct Forecast<'a> {
    #[serde(flatten)]
    pub plan: &'a Plan,
    /// Those that are still to be made.
    pub attempts: usize,
    pub jobs: usize,
    /// If every attempt runs to its wall limit.
    pub worst_case_seconds: f64,
    /// The same, if each then has a solution whose check runs to its own.
    pub with_checks_seconds: f64,
    /// By division and system.
    #[serde(skip)]
    pub pending: HashMap<(usize, usize), usize>,
}

impl Schedule {
    pub(crate) fn forecast<'a>(&self, plan: &'a Plan, pending: &[Slot], jobs: usize) -> Forecast<'a> {
        let mut tasks = self.attempts(pending);
        // Overtime takes as long as a whole batch at most.
        let mut seen = HashSet::new();
        let firsts = pending.iter().filter(|&&it| self.has_overtime(it)).map(|&it| self.first(it));
        tasks.extend(firsts.filter(|&first| seen.insert(first)).map(Task::Batch));
        let makespan = |has_checks: bool| {
            // When each worker is free, in milliseconds.
            let mut ends: BinaryHeap<_> = vec![Reverse(0u64); jobs.min(tasks.len())].into();
            for task in &tasks {
                let heat = &self.heats[task.slot().division];
                let each = heat.setting.limits.wall + if has_checks { heat.check_limit } else { 0.0 };
                let problems = if let Task::Batch(_) = task { self.in_order(task.slot()).len() } else { 1 };
                if let Some(mut first) = ends.peek_mut() {
                    first.0 = first.0.saturating_add((each * problems as f64 * 1e3) as u64);
                }
            }
            ends.iter().map(|end| end.0).max().unwrap_or(0) as f64 / 1e3
        };
        let mut counts = HashMap::new();
        pending.iter().for_each(|slot| *counts.entry((slot.division, slot.system)).or_default() += 1);
        let (worst_case_seconds, with_checks_seconds) = (makespan(false), makespan(true));
        Forecast {
            plan,
            attempts: pending.len(),
            jobs,
            worst_case_seconds,
            with_checks_seconds,
            pending: counts,
        }
    }
}
