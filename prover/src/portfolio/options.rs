//! What the caller decides about an attempt.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use solvers::Limits;

use super::{Heap, Strategy};

/// Which answer to spend the time on. The other one is still given if it turns up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Intent {
    /// A proof.
    Prove,
    /// A model.
    Disprove,
}

/// How to run the prover. By default it has one core and no limit, and tries both to prove and to disprove.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Wall time from the call on.
    pub time_limit: Option<Duration>,
    /// Resident bytes of the whole process. Near it, the largest strategy gives way, and comes back with less work.
    pub memory_limit: Option<usize>,
    /// Lets the prover count each strategy's memory. Without it, that is estimated from the strategy's work.
    pub heap: Option<Heap>,
    /// How many strategies run side by side; 0 counts as 1.
    pub cores: usize,
    /// Other than 0, it shuffles the problem.
    pub seed: u64,
    /// None for both.
    pub intent: Option<Intent>,
    /// Negates each of several conjectures by itself, as E and Vampire do, so that their disjunction is to be
    /// proved. Otherwise all must follow, as TPTP has it.
    pub any_conjecture: bool,
    /// Takes a lone conjecture as if it had the role `question`.
    pub conjecture_is_question: bool,
    /// How many answers to a question are sought, within the limits; 0 counts as 1. A batch seeks only one.
    pub answers: usize,
    /// One strategy in place of the schedule.
    pub strategy: Option<Strategy>,
    /// Setting this flag, from any thread, ends the attempt within milliseconds with the status `User`.
    pub cancel: Option<Arc<AtomicBool>>,
}

impl Options {
    /// The limits of an attempt that starts now.
    pub(crate) fn limits(&self) -> Limits {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Limits {
            deadline,
            memory: self.memory_limit,
            flags: self.cancel.iter().cloned().collect(),
            arbiter: None,
        }
    }
}
