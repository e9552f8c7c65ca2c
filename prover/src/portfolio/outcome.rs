//! What comes of an attempt.

use std::time::Duration;

use solvers::Stop;
use tptp_parser::szs::Status;

use super::Strategy;
use crate::input::Refusal;
use crate::proof::Solution;

/// The result of [`prove`](crate::prove).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The answer, or why there is none.
    pub status: Status,
    /// The proof or model, if there is an answer.
    pub solution: Option<Solution>,
    /// Answers to a question besides [that of the proof](crate::Proof::answers). Their proofs are not kept.
    pub more_answers: Vec<Vec<Vec<String>>>,
    /// The strategy that found it, and will find it again.
    pub strategy: Option<Strategy>,
    /// In words, why the problem is `Inappropriate` or has a `TypeError` or an `InputError`.
    pub reason: Option<String>,
    /// The strategies that ran, in the order in which they ended.
    pub slices: Vec<SliceReport>,
}

impl Outcome {
    pub(crate) fn new(status: Status) -> Outcome {
        Outcome {
            status,
            solution: None,
            more_answers: Vec::new(),
            strategy: None,
            reason: None,
            slices: Vec::new(),
        }
    }
}

impl From<Refusal> for Outcome {
    fn from(refusal: Refusal) -> Outcome {
        Outcome { reason: Some(refusal.reason), ..Outcome::new(refusal.status) }
    }
}

impl From<Stop> for Outcome {
    fn from(stop: Stop) -> Outcome {
        Outcome::new(match stop {
            Stop::Work => Status::GaveUp,
            Stop::Time => Status::Timeout,
            Stop::Memory => Status::MemoryOut,
            Stop::Cancelled => Status::User,
        })
    }
}

/// How one strategy fared.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SliceReport {
    /// What ran.
    pub strategy: Strategy,
    /// How it ended.
    pub ending: Ending,
    /// What it cost, in units that are the same on every machine and change between releases.
    pub work: u64,
    /// The wall time that it took.
    pub time: Duration,
    /// What its engine counted, under names that may change between releases.
    pub counts: Vec<(&'static str, u64)>,
}

/// Why a strategy ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It found a proof or a model.
    Answered,
    /// It had nothing left to try.
    GaveUp,
    /// It used up its share of the schedule.
    OutOfWork,
    /// The time limit was reached.
    OutOfTime,
    /// It was the largest when memory was short.
    OutOfMemory,
    /// It had no room to start, or outgrew a limit of the prover's own, as on the size of a table.
    TooLarge,
    /// The caller cancelled, or another strategy answered.
    Cancelled,
    /// It met a defect in the prover, and panicked.
    Failed,
}
