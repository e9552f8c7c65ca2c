//! Many problems under one time limit, as in CASC's LTB division.
//!
//! The problem that has had the least work goes next, and takes up its schedule where it left off. So the easy
//! ones fall first, and their proofs are there to learn from when the hard ones get their turns. Between its
//! turns a problem is not kept in memory.

mod neighbours;
mod progress;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use solvers::{Budget, Limits};
use tptp_parser::Problem;
use tptp_parser::szs::Status;

use crate::portfolio::{Options, Outcome, Pool, Task, lock, on_deep_stack};
use crate::proof::Solution;
use neighbours::NearestNeighbours;
use progress::Progress;

/// What the problems of a batch have in common.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// Formulae that every problem assumes besides its own. They are checked and indexed once.
    pub axioms: Option<&'a Problem>,
    /// The most wall time that one problem gets.
    pub problem_time_limit: Option<Duration>,
    /// Whether each problem has only one turn, in order, with an equal share of the time that is left.
    pub ordered: bool,
}

impl Batch<'_> {
    /// Attempts the problems numbered `0..count`, as many at once as there are cores, within the options' limits.
    ///
    /// `read` gives a problem each time that its turn comes. `report` gets each problem's outcome once, as soon as
    /// it is known, unless `read` has withdrawn the problem by giving `None`.
    pub fn prove(
        &self,
        count: usize,
        options: &Options,
        read: impl Fn(usize) -> Option<Problem> + Sync,
        report: impl Fn(usize, Outcome) + Sync,
    ) {
        let limits = options.limits();
        let base =
            match on_deep_stack(|| self.axioms.map(|axioms| Task::new(None, axioms, options)).transpose()) {
                Some(Ok(base)) => base,
                Some(Err(refusal)) => {
                    return (0..count).for_each(|number| report(number, refusal.clone().into()));
                }
                None => return (0..count).for_each(|number| report(number, Outcome::new(Status::MemoryOut))),
            };
        let run = Run {
            batch: self,
            options,
            limits,
            pool: Pool::new(options.heap),
            base: base.as_ref(),
            queue: Mutex::new((0..count).map(|number| Reverse((0, number))).collect()),
            progress: (0..count).map(|_| Mutex::default()).collect(),
            neighbours: Mutex::default(),
        };
        thread::scope(|scope| {
            let worker = || on_deep_stack(|| run.work(&read, &report));
            for _ in 1..options.cores.min(count) {
                // With no room for another thread, the others do its share.
                _ = thread::Builder::new().spawn_scoped(scope, worker);
            }
            worker();
        });
        // Problems are left only if there was no room for any.
        lock(&run.queue)
            .drain()
            .for_each(|Reverse((_, number))| report(number, Outcome::new(Status::MemoryOut)));
    }
}

struct Run<'a> {
    batch: &'a Batch<'a>,
    options: &'a Options,
    limits: Limits,
    pool: Arc<Pool>,
    base: Option<&'a Task<'a>>,
    /// The waiting problems, by the work that they have had.
    queue: Mutex<BinaryHeap<Reverse<(u64, usize)>>>,
    progress: Vec<Mutex<Progress>>,
    neighbours: Mutex<NearestNeighbours>,
}

impl Run<'_> {
    fn work(&self, read: impl Fn(usize) -> Option<Problem>, report: impl Fn(usize, Outcome)) {
        while let Some(Reverse((_, number))) = { lock(&self.queue).pop() } {
            let mut progress = lock(&self.progress[number]);
            let start = Instant::now();
            let limits = self.limits(start, progress.time);
            let outcome = match Budget::new(Limits { memory: None, ..limits.clone() }, 1).spend(0) {
                Err(stop) => Some(stop.into()),
                Ok(()) => {
                    let Some(problem) = read(number) else { continue };
                    self.turn(&problem, &mut progress, &limits)
                }
            };
            progress.time += start.elapsed();
            match outcome {
                Some(outcome) => {
                    report(number, Outcome { slices: std::mem::take(&mut *progress).slices, ..outcome })
                }
                None => lock(&self.queue).push(Reverse((progress.work(), number))),
            }
        }
    }

    /// For a turn that starts `now`, of a problem that has had some time already.
    fn limits(&self, now: Instant, had: Duration) -> Limits {
        let own = self.batch.problem_time_limit.and_then(|limit| now.checked_add(limit.saturating_sub(had)));
        let share = self.limits.deadline.filter(|_| self.batch.ordered).map(|end| {
            let turns = 1 + lock(&self.queue).len() / self.options.cores.max(1);
            now + end.saturating_duration_since(now).div_f64(turns as f64)
        });
        Limits {
            deadline: [self.limits.deadline, own, share].into_iter().flatten().min(),
            ..self.limits.clone()
        }
    }

    /// None if the problem is to have another turn.
    fn turn(&self, problem: &Problem, progress: &mut Progress, limits: &Limits) -> Option<Outcome> {
        let mut task = match Task::new(self.base, problem, self.options) {
            Ok(task) => task,
            Err(refusal) => return Some(refusal.into()),
        };
        let shared = self.base.and_then(Task::theory).map_or(0, |base| base.len() as u32);
        let advice = task.theory().map_or(Vec::new(), |theory| lock(&self.neighbours).advice(theory, shared));
        let outcome =
            progress.resume(&mut task, &advice, self.batch.ordered, self.options, limits, &self.pool)?;
        if let (Some(Solution::Proof(proof)), Some(theory)) = (&outcome.solution, task.theory()) {
            lock(&self.neighbours).learn(theory, shared, &proof.inputs);
        }
        Some(outcome)
    }
}
