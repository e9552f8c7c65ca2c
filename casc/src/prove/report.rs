//! An outcome as SZS text.

use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use prover::{Outcome, Solution};
use tptp_parser::szs::{OutputForm, Status};

use super::Session;
use super::compat::{Dialect, StatusLine};

/// The status, the solution, and comments on them.
pub(super) fn write(session: &Session, name: &str, outcome: &Outcome) -> String {
    let Session { args, start, .. } = *session;
    let dialect = args.manner.dialect;
    let mut text = StatusLine(dialect, outcome.status, name).to_string();
    if dialect == Dialect::Smtcomp {
        if let Some(Solution::Proof(proof)) = outcome.solution.as_ref().filter(|_| args.manner.cores) {
            text += &format!("({})\n", proof.axioms().join(" "));
        }
        return text;
    }
    if let Some(Solution::Proof(proof)) = &outcome.solution {
        let answers = [proof.answers()].into_iter().chain(outcome.more_answers.iter().map(Vec::as_slice));
        let suffix = if dialect.is_e() { String::new() } else { format!(" for {name}") };
        for tuples in answers.filter(|tuples| !tuples.is_empty() && args.answers != Some(0)) {
            text += &format!("{} SZS answers Tuple [{}|_]{suffix}\n", dialect.sign(), answer(tuples));
        }
        if args.used_axioms {
            text += &format!("% Axioms used: [{}]\n", proof.axioms().join(", "));
        }
    }
    if let Some(solution) = outcome.solution.as_ref().filter(|_| args.manner.solution != Some(false)) {
        let (form, body) = args.manner.write(solution);
        text += &output(dialect, form, name, &body);
    }
    if let Some(strategy) = &outcome.strategy {
        text += &format!("% Strategy: {strategy}\n");
    }
    if args.statistics {
        text += &statistics(outcome, start);
    }
    text
}

/// What `--clausify` prints.
pub(super) fn clauses(name: &str, clauses: &str) -> String {
    let form = if clauses.starts_with("tff") { OutputForm::ListOfTFF } else { OutputForm::ListOfCNF };
    StatusLine(Dialect::Native, Status::Success, name).to_string()
        + &output(Dialect::Native, form.name(), name, clauses)
}

fn output(dialect: Dialect, form: &str, name: &str, body: &str) -> String {
    let sign = dialect.sign();
    format!("{sign} SZS output start {form} for {name}\n{body}{sign} SZS output end {form} for {name}\n")
}

/// One tuple, or a disjunction of tuples.
fn answer(tuples: &[Vec<String>]) -> String {
    let tuples: Vec<String> = tuples.iter().map(|terms| format!("[{}]", terms.join(","))).collect();
    if tuples.len() == 1 { tuples.concat() } else { format!("({})", tuples.join("|")) }
}

fn statistics(outcome: &Outcome, start: Instant) -> String {
    let mut text = String::new();
    for (number, slice) in (1..).zip(&outcome.slices) {
        let (ending, seconds, work) = (slice.ending, slice.time.as_secs_f64(), slice.work);
        text +=
            &format!("% Slice {number}: {ending:?} after {seconds:.3} s, {work} work: {}\n", slice.strategy);
        if !slice.counts.is_empty() {
            let counts: Vec<String> =
                slice.counts.iter().map(|(name, count)| format!("{count} {name}")).collect();
            text += &format!("% Counts: {}\n", counts.join(", "));
        }
    }
    if let Some(Solution::Proof(proof)) = &outcome.solution {
        text += &format!("% Proof steps: {}\n", proof.steps().len());
    }
    text += &format!("% Wall time: {:.3} s\n", start.elapsed().as_secs_f64());
    text += &format!("% CPU time: {:.3} s\n", cpu_time().as_secs_f64());
    if let Ok(usage) = getrusage(UsageWho::RUSAGE_SELF) {
        let megabytes = usage.max_rss() >> if cfg!(target_os = "macos") { 20 } else { 10 };
        text += &format!("% Peak memory: {megabytes} MB\n");
    }
    text
}

/// That of all threads so far.
pub(super) fn cpu_time() -> Duration {
    let time = getrusage(UsageWho::RUSAGE_SELF).map(|usage| usage.user_time() + usage.system_time());
    Duration::from_micros(time.map_or(0, |time| time.num_microseconds().unsigned_abs()))
}
