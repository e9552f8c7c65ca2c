//! `casc try`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use crate::commands::Tptp;
use crate::competition::{Competition, Schedule, Stock};
use crate::escape;
use crate::executor::{self, errors_file};
use crate::files;
use crate::journal::{Attempt, Slot};
use crate::judge::{self, Outcome};
use crate::messages::word;
use crate::numbers::Seconds;

#[derive(clap::Args)]
#[command(after_help = "Example:
  casc try E problem.p --time-limit 5")]
pub(crate) struct Args {
    /// A known system, such as casc-prover or E, an entrant of the competition file, or a program's path
    entrant: String,
    /// A problem file, or the name of a problem in the library or the bundle
    problem: String,
    /// The competition file that gives the entrant and the limits
    #[arg(long, value_name = "COMPETITION.toml")]
    competition: Option<PathBuf>,
    /// The division to attempt it in [default: the problem's own]
    #[arg(long, value_name = "D")]
    division: Option<String>,
    /// The CPU limit; the wall limit is twice that [default: 10]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    #[command(flatten)]
    tptp: Tptp,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let library = args.tptp.library()?;
    let mut competition = match &args.competition {
        Some(path) => Competition::read(path, library.is_some())?,
        None => Competition::default(),
    };
    competition.limit_time(args.time_limit);
    let folder = files::scratch()?;
    let stock = Stock::new(library, folder.path());
    let problem = stock.one(&args.problem)?;
    let (original, library) = (problem.problem.path.clone(), problem.root.clone());
    let schedule = Schedule::single(&competition, &args.entrant, problem, args.division.as_deref())?;
    let known = schedule.status(Slot::default());
    let output = folder.path().join("attempt.out");
    let job = schedule.job(Slot::default(), output.clone());

    let mut out = io::stdout().lock();
    // The entrant's copy is gone afterwards, so the command is shown for the problem itself.
    let copy = schedule.copy(Slot::default());
    let [copy, copies, original, library] =
        [&copy, copy.parent().unwrap_or(&copy), &original, &library].map(Path::to_string_lossy);
    let shown = |word: &String| {
        escape::shell(&if *word == copies { library.to_string() } else { word.replace(&*copy, &original) })
    };
    let env = job.env.iter().map(|(name, value)| format!("{}={}", escape::shell(name), shown(value)));
    let words: Vec<_> = env.chain(job.command.iter().map(shown)).collect();
    writeln!(out, "Command:  {}\nLimits:   {}", words.join(" "), job.limits)?;

    let is_szs = job.language.division().is_none();
    let attempt = executor::execute_one(job)?;
    show(&mut out, "Output", &output)?;
    show(&mut out, "Standard error", &errors_file(&output))?;
    let outcome = judge::alone(known, &attempt);
    writeln!(out, "\n{}", escape::lines(&explanation(&attempt, known, outcome, is_szs)))?;
    if let Some(hint) = hint(&attempt, &output).filter(|_| is_szs) {
        writeln!(out, "Hint:     {hint}")?;
    }
    if outcome == Outcome::Error {
        schedule.warn_if_faulty(Slot::default());
    }
    Ok(if outcome == Outcome::Solved { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Why a status that the entrant seems to have given was not read.
fn hint(attempt: &Attempt, output: &Path) -> Option<&'static str> {
    let mentions = |path: &Path| {
        fs::read(path).is_ok_and(|text| String::from_utf8_lossy(&text).to_lowercase().contains("szs status"))
    };
    if attempt.status.is_some() || attempt.limit.is_some() {
        None
    } else if mentions(output) {
        Some("a status line starts with exactly `% SZS status`, with no colour or other text before it")
    } else if mentions(&errors_file(output)) {
        Some("the status went to standard error, and only standard output is read")
    } else {
        attempt
            .fault
            .is_none()
            .then_some("for a system that prints no SZS status, give `answers` in its [[entrant]]")
    }
}

fn show(out: &mut impl Write, title: &str, path: &Path) -> io::Result<()> {
    match fs::read(path) {
        Ok(text) if !text.is_empty() => {
            writeln!(out, "\n{title}:\n{}", escape::lines(String::from_utf8_lossy(&text).trim_end()))
        }
        _ => Ok(()),
    }
}

fn explanation(attempt: &Attempt, known: Option<&str>, outcome: Outcome, is_szs: bool) -> String {
    let none = format!(
        "none: no {} came{}",
        if is_szs { "line `SZS status ...`" } else { "answer" },
        if attempt.limit.is_some() { " within the limits" } else { "" }
    );
    let status = attempt.status.as_deref().unwrap_or(&none);
    let contradiction = attempt.contradiction.as_ref().map(|other| format!(", and then {other}"));
    let solution = match &attempt.flaw {
        Some(flaw) => format!("no: {flaw}"),
        None if attempt.check_limit.is_some() => "yes, NotVerified: the check ran out of time".into(),
        None => attempt.verdict.map_or("no".into(), |verdict| format!("yes, {}", word(verdict))),
    };
    let is_overruled = outcome == Outcome::Solved && judge::outcome(known, attempt) == Outcome::Wrong;
    let overruled = if is_overruled { ", which the verified solution overrules" } else { "" };
    let ending = match (attempt.limit, &attempt.fault) {
        (Some(limit), _) => format!("at the {limit} limit"),
        (None, Some(fault)) => fault.clone(),
        (None, None) if is_szs => "exit status 0".into(),
        (None, None) => "by itself".into(),
    };
    let (cpu, memory) = (attempt.cpu.unwrap_or(0.0), attempt.memory_mb.unwrap_or(0.0));
    [
        format!("Status:   {status}{}", contradiction.unwrap_or_default()),
        format!("Expected: {}{overruled}", known.unwrap_or("not known")),
        format!("Solution: {solution}"),
        format!("Ended:    {ending}"),
        format!("Used:     {cpu:.2} s CPU, {:.2} s wall, {memory:.1} MB", attempt.wall),
        format!("Outcome:  {}", word(outcome)),
    ]
    .join("\n")
}
