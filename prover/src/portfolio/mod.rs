//! The portfolio: many short, unlike strategies, one after another or side by side.

mod answers;
mod batch;
mod class;
mod cover;
mod memory;
mod options;
mod outcome;
mod precedents;
mod relay;
mod schedule;
mod settings;
pub(crate) mod smtlib;
mod spelling;
mod strategy;
mod task;
pub mod tuning;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Instant;

use solvers::{Budget, Limits, Stop};
use tptp_parser::szs::Status;

pub(crate) use answers::add_answers;
pub use batch::Batch;
use class::Class;
pub use memory::Heap;
pub(crate) use memory::Pool;
pub use options::{Intent, Options};
pub use outcome::{Ending, Outcome, SliceReport};
use relay::Relays;
use schedule::{Agenda, MILLISECOND, Slice};
pub use spelling::StrategyError;
pub use strategy::Strategy;
pub(crate) use task::Task;

use crate::clauses::clausify::{self, clausify};
use crate::clauses::{Cnf, Verdict};
use crate::engines::qbf;
use crate::engines::saturation::Lesson;
use crate::input::Theory;
use crate::proof::{self, Solution};
use strategy::Engine;

/// Room for recursion over the deepest formula and the largest term. Only what is used becomes resident.
const STACK: usize = 192 << 20;
/// A theory of more formulae is not clausified whole just to find its class.
const HUGE: usize = 60_000;
/// How many clausifications are kept for later slices.
const CACHED: usize = 4;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The lines of a data file that follow the heading `[name]`.
fn lines_after(text: &'static str, name: &str) -> impl Iterator<Item = &'static str> + Clone + use<> {
    let heading = format!("[{name}]");
    text.lines().skip_while(move |line| *line != heading).skip(1)
}

/// Runs `job` on a stack that is deep enough. None if there is no room for one.
pub(crate) fn on_deep_stack<T: Send>(job: impl FnOnce() -> T + Send) -> Option<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, job).ok()?;
        Some(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Runs `job` on so many threads, of which this is one.
fn side_by_side(threads: usize, job: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 1..threads {
            // With no room for another thread, the others do its share.
            _ = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, &job);
        }
        job();
    });
}

/// One attempt at a problem.
pub(crate) struct Attempt<'a> {
    task: &'a Task<'a>,
    limits: Limits,
    pool: Arc<Pool>,
    /// Raised by the first slice that has an answer.
    done: Arc<AtomicBool>,
    clauses: Mutex<Vec<(clausify::Options, Cnf)>>,
    relays: Relays,
    outcome: Mutex<Outcome>,
}

impl<'a> Attempt<'a> {
    /// Its methods must be called [`on_deep_stack`].
    pub(crate) fn new(task: &'a Task<'a>, mut limits: Limits, pool: Arc<Pool>) -> Attempt<'a> {
        let done = Arc::new(AtomicBool::new(false));
        limits.flags.push(done.clone());
        let outcome = Mutex::new(Outcome::new(Status::GaveUp));
        Attempt { task, limits, pool, done, clauses: Mutex::default(), relays: Relays::default(), outcome }
    }

    pub(crate) fn class(&self) -> Class {
        let theory = match self.task {
            Task::FirstOrder(theory) => theory,
            Task::HigherOrder(source) if source.has_arithmetic => return Class::Arithmetic,
            Task::HigherOrder(_) => return Class::HigherOrder,
        };
        let options = clausify::Options { answers: theory.is_question(), ..clausify::Options::default() };
        let mut budget = Budget::new(self.limits.clone(), Budget::SECOND / 2);
        let cnf = (theory.len() < HUGE).then(|| self.clausify(theory, &options, &mut budget).ok()).flatten();
        Class::of(theory, cnf.as_ref())
    }

    /// Runs the schedule, or the one strategy that the options name.
    pub(crate) fn run(self, options: &Options) -> Outcome {
        self.run_with(options, |_| false)
    }

    /// Tells `interlude` the work of each slice that has no answer. The attempt ends if it returns true.
    fn run_with(self, options: &Options, interlude: impl Fn(u64) -> bool + Sync) -> Outcome {
        if let Some(strategy) = &options.strategy {
            let seed = if strategy.seed == 0 { options.seed } else { strategy.seed };
            let runners = strategy.relay.as_ref().map_or(1, |relay| relay.runners.into());
            side_by_side(options.cores.min(runners), || {
                self.slice(Strategy { seed, ..strategy.clone() }, u64::MAX);
            });
            return self.finish();
        }
        let agenda = Agenda::new(self.class(), self.task.idiom(), options.intent, options.seed);
        let agenda = Mutex::new(agenda.among(options.cores));
        let adaptation = Once::new();
        side_by_side(options.cores, || {
            while let Some(slice) = { lock(&agenda).next() } {
                let (ending, spent) = self.slice(slice.strategy.clone(), slice.work);
                lock(&agenda).report(&slice, ending, spent);
                match ending {
                    Ending::Answered | Ending::OutOfTime | Ending::Cancelled => break,
                    Ending::OutOfMemory => self.pool.back_off(),
                    _ if interlude(spent) => return self.done.store(true, Ordering::Relaxed),
                    _ => adaptation.call_once(|| self.adapt(&agenda)),
                }
            }
        });
        self.finish()
    }

    /// Most problems yield to the first slice, so only the others are looked at more closely.
    fn adapt(&self, agenda: &Mutex<Agenda>) {
        let mut budget = Budget::new(self.limits.clone(), Budget::SECOND / 4);
        if { lock(agenda).has_precedents() }
            && let Ok(graph) = self.task.graph(&mut budget)
        {
            lock(agenda).adapt(&graph.summary());
        }
    }

    pub(crate) fn run_one(self, strategy: Strategy, work: u64) -> Outcome {
        self.slice(strategy, work);
        self.finish()
    }

    /// What a strategy teaches, if it finds a proof, and the work that it took.
    pub(crate) fn lesson(self, strategy: &Strategy, work: u64) -> (Option<Lesson>, u64) {
        let (mut lesson, mut budget) = (Lesson::default(), Budget::new(self.limits.clone(), work));
        let answer = self.answer(strategy, &mut budget, Some(&mut lesson));
        (matches!(answer, Ok(Some(Solution::Proof(_)))).then_some(lesson), budget.spent())
    }

    fn finish(self) -> Outcome {
        let mut outcome = self.outcome.into_inner().unwrap_or_else(PoisonError::into_inner);
        let any = |ending| outcome.slices.iter().any(|slice| slice.ending == ending);
        if outcome.solution.is_none() {
            let causes = [
                (Ending::Cancelled, Status::User),
                (Ending::OutOfTime, Status::Timeout),
                (Ending::OutOfMemory, Status::MemoryOut),
                (Ending::TooLarge, Status::MemoryOut),
            ];
            outcome.status =
                causes.into_iter().find(|&(ending, _)| any(ending)).map_or(Status::GaveUp, |cause| cause.1);
        }
        outcome
    }

    /// Tells how it ended, and after how much work.
    fn slice(&self, strategy: Strategy, work: u64) -> (Ending, u64) {
        let (start, account) = (Instant::now(), self.pool.open());
        let limits = Limits { arbiter: Some(account.clone()), ..self.limits.clone() };
        let mut budget = Budget::new(limits, work);
        let result = catch_unwind(AssertUnwindSafe(|| self.answer(&strategy, &mut budget, None)));
        let mut outcome = lock(&self.outcome);
        let ending = match result {
            Ok(Ok(Some(solution))) => {
                if !self.done.swap(true, Ordering::Relaxed) {
                    outcome.status = solution.status(self.task.has_conjecture());
                    (outcome.solution, outcome.strategy) = (Some(solution), Some(strategy.clone()));
                }
                Ending::Answered
            }
            Ok(Ok(None)) => Ending::GaveUp,
            Ok(Err(Stop::Work)) => Ending::OutOfWork,
            Ok(Err(Stop::Time)) => Ending::OutOfTime,
            // Less work cannot help one that had all the memory, and had hardly begun.
            Ok(Err(Stop::Memory)) if account.is_alone() && budget.spent() < MILLISECOND => Ending::TooLarge,
            Ok(Err(Stop::Memory)) if account.is_evicted() => {
                lock(&self.clauses).truncate(1);
                Ending::OutOfMemory
            }
            Ok(Err(Stop::Memory)) => Ending::TooLarge,
            Ok(Err(Stop::Cancelled)) => Ending::Cancelled,
            Err(_) => Ending::Failed,
        };
        let (work, time) = (budget.spent(), start.elapsed());
        outcome.slices.push(SliceReport { strategy, ending, work, time, counts: budget.counts });
        (ending, work)
    }

    fn answer(
        &self,
        strategy: &Strategy,
        budget: &mut Budget,
        lesson: Option<&mut Lesson>,
    ) -> Result<Option<Solution>, Stop> {
        budget.spend(0)?;
        let theory = match self.task {
            Task::FirstOrder(theory) => theory,
            Task::HigherOrder(source) => {
                let options = strategy.translation.clone().unwrap_or_default();
                let seeks_model = strategy.engine == Engine::Models;
                let found = source.answer(&options, seeks_model, budget, |theory, budget| {
                    let mut cnf = clausify(theory, &strategy.clausify, budget)?;
                    self.search(strategy, theory, &mut cnf, budget, lesson).map(|verdict| (cnf, verdict))
                })?;
                // A saturation of the translation says little to a reader or a checker, so a model is sought briefly.
                if !seeks_model && matches!(found, Some(Solution::Saturation(_))) {
                    let again = Strategy { engine: Engine::Models, ..Strategy::default() };
                    budget.grant(Budget::SECOND / 20);
                    let model = budget.lend(Budget::SECOND / 20, |budget| self.answer(&again, budget, None));
                    return Ok(model.ok().flatten().or(found));
                }
                return Ok(found);
            }
        };
        if strategy.engine == Engine::Qbf {
            let (cnf, formulae) = clausify::formulae(theory, budget)?;
            return Ok(proof::conclude(theory, &cnf, qbf::search(&cnf, &formulae, budget)?));
        }
        let answers = theory.is_question() && strategy.engine == Engine::Saturation;
        let mut cnf =
            self.clausify(theory, &clausify::Options { answers, ..strategy.clausify.clone() }, budget)?;
        let verdict = self.search(strategy, theory, &mut cnf, budget, lesson)?;
        let found = proof::conclude(theory, &cnf, verdict);
        // Only saturation keeps track of what answers a question, so it gets a second to prove it again.
        let is_theorem = matches!(&found, Some(Solution::Proof(proof)) if proof.uses_conjecture || !self.task.has_conjecture());
        if theory.is_question() && !answers && is_theorem {
            let again = Strategy { clausify: strategy.clausify.clone(), ..Strategy::default() };
            budget.grant(Budget::SECOND);
            return Ok(self.answer(&again, budget, None).ok().flatten().or(found));
        }
        Ok(found)
    }

    fn search(
        &self,
        strategy: &Strategy,
        theory: &Theory,
        cnf: &mut Cnf,
        budget: &mut Budget,
        mut lesson: Option<&mut Lesson>,
    ) -> Result<Verdict, Stop> {
        let verdict = match &strategy.relay {
            Some(options) => {
                strategy.prepare(cnf, budget)?;
                self.relays.join(strategy, options, cnf.clone()).search(theory, cnf, budget)?
            }
            None => strategy.search(cnf, budget, lesson.as_deref_mut())?,
        };
        if let (Some(lesson), &Verdict::Refuted(last)) = (lesson, &verdict)
            && proof::is_printable(cnf, last)
        {
            lesson.add_proof(cnf, last);
        }
        Ok(verdict)
    }

    fn clausify(
        &self,
        theory: &Theory,
        options: &clausify::Options,
        budget: &mut Budget,
    ) -> Result<Cnf, Stop> {
        if let Some((_, cnf)) = lock(&self.clauses).iter().find(|(known, _)| known == options) {
            return Ok(cnf.clone());
        }
        let cnf = clausify(theory, options, budget)?;
        let mut cache = lock(&self.clauses);
        if cache.len() == CACHED {
            // The first is the one that most slices use.
            cache.remove(1);
        }
        cache.push((options.clone(), cnf.clone()));
        Ok(cnf)
    }
}
