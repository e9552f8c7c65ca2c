//! `--prover`: an installed system for the steps that the checker cannot confirm.

use std::fs;
use std::time::Instant;

use anyhow::{Result, ensure};
use checker::OutsideProver;

use crate::competition::{Competition, Schedule, Stock};
use crate::executor::{self, Interrupted};
use crate::files;
use crate::journal::{Attempt, Slot};
use crate::judge::Answer;

/// The outside prover's CPU seconds for one step.
const STEP_LIMIT: f64 = 5.0;

/// A known system, run as in a competition.
pub(super) struct Installed(String);

impl Installed {
    pub(super) fn find(name: String) -> Result<Self> {
        let prover = Self(name);
        let attempt = prover.attempt("fof(step, conjecture, p => p).", STEP_LIMIT)?;
        let why = attempt.fault.as_deref().unwrap_or("it does not prove a tautology");
        ensure!(is_proof(&attempt), "cannot use {} as a prover: {why}", prover.0);
        Ok(prover)
    }

    fn attempt(&self, problem: &str, seconds: f64) -> Result<Attempt> {
        let folder = files::scratch()?;
        let file = folder.path().join("step.p");
        fs::write(&file, problem)?;
        let mut competition = Competition::default();
        competition.limit_time(Some(seconds.try_into()?));
        let problem = Stock::new(None, folder.path()).one(&file.to_string_lossy())?;
        let schedule = Schedule::single(&competition, &self.0, problem, None)?;
        let mut job = schedule.job(Slot::default(), folder.path().join("step.out"));
        job.check = None;
        executor::execute_one(job)
    }
}

fn is_proof(attempt: &Attempt) -> bool {
    attempt.status.as_deref().and_then(Answer::of) == Some(Answer::Refuted) && attempt.contradiction.is_none()
}

impl OutsideProver for Installed {
    fn name(&self) -> &str {
        &self.0
    }

    fn proves(&self, problem: &str, deadline: Option<Instant>) -> bool {
        let left =
            deadline.map_or(STEP_LIMIT, |it| it.saturating_duration_since(Instant::now()).as_secs_f64());
        match self.attempt(problem, left.min(STEP_LIMIT)) {
            Ok(attempt) => is_proof(&attempt),
            Err(error) => match error.downcast_ref() {
                Some(Interrupted(signal)) => std::process::exit(128 + i32::from(*signal)),
                None => false,
            },
        }
    }
}
