//! `--batch`: runs the batches of a file, and writes each solution as it comes.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use prover::{Batch, Intent, Outcome, Solution};
use tptp_parser::szs::Status;

use super::batch_file::{self, Specification};
use super::compat::{Dialect, StatusLine};
use super::{Args, DEFAULT_TIME_LIMIT, Session, console, report};
use crate::messages::note;

pub(super) fn run(args: &Args, file: &Path, out: &Path, start: Instant) -> Result<()> {
    let batches = batch_file::read(file, args.libraries())?;
    fs::create_dir_all(out).with_context(|| format!("cannot make the folder {}", out.display()))?;
    let entries = || batches.iter().flat_map(|batch| &batch.entries);
    let inputs = entries().flat_map(|entry| &entry.forms).map(AsRef::as_ref).chain([file]);
    let inputs: HashSet<_> = inputs.filter_map(|path| path.canonicalize().ok()).collect();
    for output in entries().map(|entry| out.join(&entry.output)) {
        let is_input = output.canonicalize().is_ok_and(|path| inputs.contains(&path));
        ensure!(!is_input, "a solution would overwrite {}; choose another --out", output.display());
        ensure!(
            is_replaceable(&output),
            "{} is there already, and is not a solution of this prover; move it, or choose another --out",
            output.display()
        );
    }
    let total = batches.iter().map(allowance).fold(Duration::ZERO, Duration::saturating_add);
    let names =
        batches.iter().flat_map(|batch| batch.entries.iter().map(|it| (it.name.clone(), batch.is_bracketed)));
    console::expect(Dialect::Native, names);
    let session = Session::start(args, start, args.time_limit.unwrap_or(total));
    let mut first = 0;
    for batch in &batches {
        // A limit on the command line is divided as the file divides its own.
        let share = allowance(batch).div_duration_f64(total);
        let limit = session.deadline.map(|end| (end - start).mul_f64(share.min(1.0)));
        run_one(&session, batch, first, limit, file, out);
        first += batch.entries.len();
    }
    Ok(())
}

/// Whether nothing is lost by writing here: a file must be empty, or begin and end as our reports do.
fn is_replaceable(path: &Path) -> bool {
    let is_report = |text: String| {
        let last = text.lines().next_back().unwrap_or_default();
        text.is_empty()
            || text.starts_with("% SZS status ")
                && ["% Strategy: engine=", "% Peak memory: "].iter().any(|it| last.starts_with(it))
    };
    !path.is_file() || fs::read_to_string(path).is_ok_and(is_report)
}

/// The wall time that the file gives to a batch.
fn allowance(batch: &Specification) -> Duration {
    let each = batch.problem_limit.unwrap_or(DEFAULT_TIME_LIMIT);
    batch.overall_limit.unwrap_or(each.saturating_mul(batch.entries.len().max(1) as u32))
}

/// `first` is the number of problems in the batches before.
fn run_one(
    session: &Session,
    batch: &Specification,
    first: usize,
    limit: Option<Duration>,
    file: &Path,
    out: &Path,
) {
    let start = Instant::now();
    let refuse = |number: usize, status: Status| {
        let line = StatusLine(Dialect::Native, status, &batch.entries[number].name);
        console::settle(first + number, status, &line.to_string(), None);
    };
    let axioms = match session.args.reader().read_bytes(file, batch.includes.clone()) {
        Ok(axioms) => axioms,
        Err(error) => {
            note(&error);
            return (0..batch.entries.len()).for_each(|number| refuse(number, error.kind().status()));
        }
    };
    let reader = session.args.reader().beyond(&axioms);
    let entries = batch.entries.iter().enumerate();
    let forms = Vec::from_iter(
        entries.flat_map(|(number, entry)| entry.forms.iter().map(move |path| (number, path))),
    );
    // For each problem, how many of its forms are still tried.
    let open = Mutex::new(Vec::from_iter(batch.entries.iter().map(|entry| entry.forms.len())));
    let open = || open.lock().expect("nothing panics under this lock");
    // Ends a form, and tells whether that settles its problem. Forms may be weaker than the problem, as when
    // an encoding drops types, so only a proof speaks for the others.
    let settles = |number: usize, is_proved: bool| {
        let left = &mut open()[number];
        let before = std::mem::replace(left, if is_proved { 0 } else { left.saturating_sub(1) });
        before > 0 && *left == 0
    };
    let read = |form: usize| {
        let (number, path) = Some(forms[form]).filter(|&(number, _)| open()[number] > 0)?;
        console::begin(first + number);
        let problem = reader.read_path(path).inspect_err(|error| note(error));
        problem.map_err(|error| settles(number, false).then(|| refuse(number, error.kind().status()))).ok()
    };
    let report = |form: usize, outcome: Outcome| {
        let (number, entry) = (forms[form].0, &batch.entries[forms[form].0]);
        outcome.reason.iter().for_each(note);
        if settles(number, matches!(outcome.solution, Some(Solution::Proof(_)))) {
            let has_forms = entry.forms.len() > 1 && outcome.solution.is_some();
            let name = if has_forms { super::name(forms[form].1) } else { entry.name.clone() };
            let path = outcome.solution.is_some().then(|| out.join(&entry.output));
            console::settle(
                first + number,
                outcome.status,
                &report::write(session, &name, &outcome),
                path.as_deref(),
            );
        }
    };
    let mut options = session.options();
    options.time_limit = options.time_limit.min(limit.map(|limit| limit.saturating_sub(start.elapsed())));
    options.intent = options.intent.or(Some(Intent::Prove));
    let mut common = Batch::default();
    common.axioms = (axioms.formulae().len() > 0).then_some(&axioms);
    (common.problem_time_limit, common.ordered) = (batch.problem_limit, batch.ordered);
    common.prove(forms.len(), &options, read, report);
}
