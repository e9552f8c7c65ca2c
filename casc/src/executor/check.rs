//! Checks an attempt's solution by running `casc check` as a job of its own, so that the entrant's clock is not
//! touched and no output can take the run down.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Job, errors_file};
use crate::journal::{Attempt, Verdict};
use crate::limits::Limits;

/// Wall seconds for one check, unless the competition file says otherwise.
pub(crate) const DEFAULT_LIMIT: f64 = 30.0;
const MEMORY_MB: u64 = 4096;
/// The time that `casc check` has past its limit to say how far it came.
const GRACE: f64 = 2.0;
/// The most characters of a reason that the journal keeps.
const MAX_REASON: usize = 300;

const CONVERTED: &str = "--converted";

/// What `casc check` tells a competition beside its verdict, as JSON on standard error.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Finding {
    /// Why the output is no solution.
    pub flaw: Option<String>,
    /// Whether the solution is an assignment that falsifies the problem, which makes the answer wrong.
    pub is_false: bool,
}

/// The job that checks `output`. Its own output is kept beside that. An entrant that solved a conversion of the
/// problem is not to blame if its assignment does not fit the original.
pub(crate) fn job(
    problem: &Path,
    library: &Path,
    output: &Path,
    seconds: f64,
    is_converted: bool,
) -> Option<Job> {
    let text = |path: &Path| path.to_string_lossy().into_owned();
    let program = text(&std::env::current_exe().ok()?);
    let mut command =
        vec![program, "check".into(), format!("--time-limit={seconds}"), text(problem), text(output)];
    command.extend(is_converted.then(|| CONVERTED.into()));
    let limits = Limits { cpu: seconds + GRACE, wall: seconds + GRACE, memory_mb: MEMORY_MB, cores: 1 };
    let env = BTreeMap::from([("TPTP".into(), text(library))]);
    Some(Job { env, ..Job::new(command, limits, output.with_extension("check.out")) })
}

/// The check of this attempt. An output with two statuses may show the checker another than was scored.
pub(crate) fn of(attempt: &Attempt, mut check: Job) -> Job {
    check.command.push(format!("--scored={}", attempt.status.as_deref().unwrap_or_default()));
    check
}

/// Adds to an attempt what its check found, which was this job. A check that failed takes nothing away.
pub(crate) fn conclude(attempt: Attempt, check: &Attempt, job: &Job) -> Attempt {
    let verdict = match check.status.as_deref() {
        Some("VerifiedGood") => Verdict::VerifiedGood,
        Some("VerifiedBad") => Verdict::VerifiedBad,
        _ => Verdict::NotVerified,
    };
    let finding = std::fs::read(errors_file(&job.output)).unwrap_or_default();
    let Finding { flaw, is_false } = serde_json::from_slice(&finding).unwrap_or_default();
    let seconds = job.limits.wall - GRACE;
    Attempt {
        solution: verdict != Verdict::VerifiedBad && flaw.is_none(),
        flaw,
        verdict: Some(verdict),
        converted: job.command.iter().any(|word| word == CONVERTED),
        check_limit: (verdict == Verdict::NotVerified && check.wall >= seconds).then_some(seconds),
        contradiction: attempt.contradiction.or(is_false.then(|| "a false assignment".into())),
        ..attempt
    }
}

/// Whether an attempt's check ran out of time, and would now have more.
pub(crate) fn is_due_again(attempt: &Attempt, seconds: f64) -> bool {
    // Rounded as the limit was on its way through the job.
    attempt.check_limit.is_some_and(|had| had < seconds + GRACE - GRACE)
}

impl Finding {
    pub(crate) fn new(flaw: Option<&str>, is_false: bool) -> Self {
        Self { flaw: flaw.map(|flaw| flaw.chars().take(MAX_REASON).collect()), is_false }
    }
}
