//! A relay: the saturations of a schedule in turn, each starting from the lemmas of those before.
//!
//! A lemma that lies deep in one strategy's search may be the first step of a short proof for another. Several threads
//! can run the legs of one relay. With `k` *runners*, a leg starts from what all but the last `k - 1` legs before it have
//! left, however fast those are. So timing does not matter, and the relay's line replays it on one thread.

mod course;

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use solvers::{Budget, Stop};

use super::lock;
use super::strategy::{RelayOptions, Strategy};
use crate::clauses::{Cnf, Verdict};
use crate::input::Theory;
use course::{Course, Leg};

/// A runner that waits looks at its limits this often. The one that it waits for may be waiting for its memory.
const PATIENCE: Duration = Duration::from_millis(2);

/// The relays on one problem that still expect runners, with how many. Runners with one strategy come with the same clauses.
#[derive(Default)]
pub(super) struct Relays(Mutex<Vec<(Strategy, u8, Arc<Relay>)>>);

impl Relays {
    /// The relay of a strategy, which starts from the clauses of its first runner.
    pub(super) fn join(&self, strategy: &Strategy, options: &RelayOptions, cnf: Cnf) -> Arc<Relay> {
        let (mut open, runners) = (lock(&self.0), options.runners.max(1));
        let at = open.iter().position(|it| it.0 == *strategy).unwrap_or_else(|| {
            let state = State { course: Course::new(cnf, options, strategy.seed), legs: VecDeque::new() };
            let relay = Relay { runners: runners.into(), state: state.into(), changed: Condvar::new() };
            open.push((strategy.clone(), runners, relay.into()));
            open.len() - 1
        });
        open[at].1 -= 1;
        if open[at].1 == 0 { open.swap_remove(at).2 } else { open[at].2.clone() }
    }
}

pub(super) struct Relay {
    runners: usize,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    course: Course,
    /// Those that have started and are not yet taken in, in that order.
    legs: VecDeque<Stage>,
}

enum Stage {
    Running,
    Ended(Box<Leg>),
    Won,
    /// It was cut short, so no later leg could be replayed.
    Abandoned,
}

/// The running of a leg. It tells the others how that ended when it is dropped, and so also after a panic.
struct Turn<'a> {
    relay: &'a Relay,
    number: u64,
    ending: Stage,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let State { course, legs } = &mut *lock(&self.relay.state);
        legs[(self.number - course.ended) as usize] = std::mem::replace(&mut self.ending, Stage::Running);
        self.relay.changed.notify_all();
    }
}

impl Relay {
    /// Runs legs until the budget is spent. With a refutation, `cnf` becomes what that refers to.
    pub(super) fn search(
        &self,
        theory: &Theory,
        cnf: &mut Cnf,
        budget: &mut Budget,
    ) -> Result<Verdict, Stop> {
        while let Some((mut leg, mut turn)) = self.next(budget)? {
            let Some(last) = leg.run(theory, budget)? else {
                turn.ending = Stage::Ended(leg.into());
                continue;
            };
            let number = turn.number;
            turn.ending = Stage::Won;
            drop(turn);
            if self.is_beaten(number, budget) {
                return Err(Stop::Work);
            }
            *cnf = leg.cnf;
            return Ok(Verdict::Refuted(last));
        }
        Ok(Verdict::Unknown)
    }

    /// A leg is taken in only when no other can start, which makes their order the same on any number of threads.
    fn next(&self, budget: &mut Budget) -> Result<Option<(Leg, Turn<'_>)>, Stop> {
        loop {
            budget.poll()?;
            let mut state = lock(&self.state);
            let State { course, legs } = &mut *state;
            budget.counts = course.counts();
            if legs.iter().any(|stage| matches!(stage, Stage::Won | Stage::Abandoned)) {
                return Err(Stop::Work);
            }
            if legs.len() < self.runners
                && let Some(leg) = course.start()
            {
                let number = course.ended + legs.len() as u64;
                legs.push_back(Stage::Running);
                return Ok(Some((leg, Turn { relay: self, number, ending: Stage::Abandoned })));
            }
            match legs.pop_front() {
                None => return Ok(None),
                Some(Stage::Ended(leg)) => course.take_in(*leg),
                Some(running) => {
                    legs.push_front(running);
                    self.wait(state);
                }
            }
        }
    }

    /// Whether an earlier leg than this one has a proof too, which a replay would come upon first.
    fn is_beaten(&self, number: u64, budget: &Budget) -> bool {
        budget.assure(1);
        while budget.poll().is_ok() {
            let state = lock(&self.state);
            let mut earlier = state.legs.iter().take((number - state.course.ended) as usize);
            match earlier.find(|stage| matches!(stage, Stage::Running | Stage::Won)) {
                Some(Stage::Running) => self.wait(state),
                won => return won.is_some(),
            }
        }
        false
    }

    fn wait(&self, state: MutexGuard<State>) {
        drop(self.changed.wait_timeout(state, PATIENCE).unwrap_or_else(PoisonError::into_inner));
    }
}
