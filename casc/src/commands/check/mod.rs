//! `casc check`.

mod outside;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use checker::{Checker, Report, Verdict};
use formats::dimacs::{Cnf, Qbf};
use formats::smtlib::Script;
use problems::{Language, Library};
use tptp_parser::{Language as Dialect, Reader};

use super::Tptp;
use crate::escape;
use crate::executor::check::Finding;
use crate::files;
use crate::judge::Answer;
use crate::messages::warn;
use crate::numbers::Seconds;
use crate::outputs::{Force, Outputs, Syntax};
use outside::Installed;

const MAX_OUTPUT: u64 = 1 << 30;
/// The most open steps that are listed.
const MAX_DETAILS: usize = 50;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  casc check problem.p problem.out
  cadical problem.cnf | casc check problem.cnf -
  casc check problem.cnf proof.drat

Exit status: 0 VerifiedGood, 1 VerifiedBad, 3 NotVerified, 2 bad input.")]
pub(super) struct Args {
    /// The problem, in TPTP, DIMACS, QDIMACS or SMT-LIB. With `-`, the derivation's leaves are the problem
    #[arg(value_name = "PROBLEM")]
    first: PathBuf,
    /// What the prover or solver printed, or a bare derivation, model, or proof in DRAT or LRAT; `-` for standard input. If there is one
    /// file alone, it is this one
    #[arg(value_name = "OUTPUT")]
    second: Option<PathBuf>,
    /// Also demand of a proof what the rules of ProoVer demand
    #[arg(long)]
    strict: bool,
    /// After this much wall time, what remains is left open
    #[arg(long, value_name = "SECONDS", default_value = "60")]
    time_limit: Seconds,
    /// An installed system, such as E or cvc5, to trust with the steps that the checker cannot confirm
    #[arg(long, value_name = "NAME")]
    prover: Option<String>,
    /// Also draw the derivation, for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    tptp: Tptp,
    /// For a competition: the status that it scored. The finding is then also written to standard error
    #[arg(long, hide = true)]
    scored: Option<String>,
    /// For a competition: the output is for a conversion of the problem
    #[arg(long, hide = true)]
    converted: bool,
}

impl Args {
    fn problem(&self) -> Option<&Path> {
        Some(&*self.first).filter(|&path| self.second.is_some() && path != Path::new("-"))
    }

    fn output(&self) -> &Path {
        self.second.as_ref().unwrap_or(&self.first)
    }

    /// With the time that is left since the command started.
    fn checker<'a>(&self, start: Instant) -> Checker<'a> {
        Checker::new()
            .strict(self.strict)
            .time_limit(self.time_limit.duration().saturating_sub(start.elapsed()))
    }
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let start = Instant::now();
    let output = read(args.output()).with_context(|| format!("cannot read {}", args.output().display()))?;
    let path = args.problem();
    let language = path.map(Language::of).unwrap_or_default();
    let (mut report, mut remarks) = match path.filter(|_| language.division().is_some()) {
        Some(path) => (assignment(&args, path, language, &output, start)?, Vec::new()),
        None => solution(&args, path, &output, start)?,
    };
    if let Some(scored) = &args.scored {
        let is_false = report.verdict == Verdict::Bad
            && language != Language::Tptp
            && !args.converted
            && report.is_refutation != Some(true);
        if report
            .is_refutation
            .is_some_and(|refutes| refutes != (Answer::of(scored) == Some(Answer::Refuted)))
        {
            (report.verdict, report.is_empty) = (Verdict::Bad, false);
            report.reason = "it backs the opposite answer".into();
        }
        let flaw = (report.verdict == Verdict::Bad || report.is_empty).then(|| reason(&report, language));
        serde_json::to_writer(io::stderr(), &Finding::new(flaw.as_deref(), is_false))?;
    }

    let name = path.unwrap_or(args.output()).file_stem().unwrap_or_default().to_string_lossy();
    let mut lines =
        vec![format!("SZS status {} for {name}", report.verdict.status()), reason(&report, language)];
    lines.append(&mut remarks);
    lines.extend(report.details.iter().take(MAX_DETAILS).map(|detail| format!("- {detail}")));
    lines.extend(
        report.details.get(MAX_DETAILS).map(|_| format!("- and {} more", report.details.len() - MAX_DETAILS)),
    );
    let text: String = lines.iter().map(|line| format!("% {}\n", escape::line(line))).collect();
    files::print(&text)?;
    Ok(ExitCode::from(match report.verdict {
        Verdict::Good => 0,
        Verdict::Bad => 1,
        Verdict::Open => 3,
    }))
}

fn reason(report: &Report, language: Language) -> String {
    let is_empty = report.is_empty && language == Language::Tptp;
    format!("{}{}", if is_empty { "the solution is empty: " } else { "" }, report.reason)
}

/// Checks the output of a SAT, QBF or SMT solver.
fn assignment(args: &Args, path: &Path, language: Language, output: &[u8], start: Instant) -> Result<Report> {
    ensure!(
        args.prover.is_none() && args.dot.is_none(),
        "--prover and --dot are for TPTP, not for {language}"
    );
    let text = read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let report = match language {
        Language::Dimacs => Cnf::parse(text).map(|cnf| args.checker(start).check_dimacs(&cnf, output)),
        Language::Qdimacs => Qbf::parse(text).map(|qbf| args.checker(start).check_qdimacs(&qbf, output)),
        _ => Script::parse(text).map(|script| args.checker(start).check_smtlib(&script, output)),
    };
    Ok(report.map_err(|error| error.in_file(path))?)
}

/// Checks a prover's proof or model. Also gives lines on how that was done.
fn solution(
    args: &Args,
    path: Option<&Path>,
    output: &[u8],
    start: Instant,
) -> Result<(Report, Vec<String>)> {
    if let Some(path) = path.filter(|path| path.is_file() && !has_block(output)) {
        let is_output = read(path).is_ok_and(|text| has_block(&text));
        ensure!(!is_output, "{} is a prover's output: the problem comes first", path.display());
    }
    let reader = Reader::new().search(args.tptp.library()?.as_ref().map(Library::root));
    // A derivation that is given as its own problem would otherwise have all its steps for axioms.
    let is_same = |path: &Path| path.is_file() && fs::read(path).is_ok_and(|text| text == output);
    let problem = path.filter(|path| !is_same(path)).map(|path| reader.read_path(path)).transpose()?;
    if let Some(problem) = &problem
        && let Err(error) = problem.check_types()
    {
        // Provers take such a problem without types, and read a free variable as universal.
        let is_untyped = problem.formulae().all(|it| matches!(it.language(), Dialect::Cnf | Dialect::Fof));
        ensure!(is_untyped, error);
        let place = error.location().map(|it| format!("{it}: ")).unwrap_or_default();
        warn(escape::line(&format!("{place}{}", error.message())));
    }
    let inputs = path.into_iter().chain([args.output()]).chain(problem.iter().flat_map(|it| it.files()));
    let mut outputs = Outputs::of("check", args.force).reading(inputs);
    if let Some(file) = &args.dot {
        outputs.claim(file)?;
        ensure!(file != Path::new("-"), "--dot needs a file: standard output has the verdict");
    }

    let outside = args.prover.clone().map(Installed::find).transpose()?;
    let checker = args.checker(start);
    let checker = outside.as_ref().map_or(checker, |prover| checker.outside_prover(prover));
    let report = match &problem {
        Some(problem) => checker.check(problem, output),
        None => checker.check_alone(output),
    };
    if let Some(file) = &args.dot {
        match checker::draw(output, &report) {
            Ok(dot) => outputs.add(file, Syntax::Comments("//", ""), &dot).and_then(|()| outputs.finish())?,
            Err(report) => warn(format!("nothing is drawn: {}", escape::line(&report.reason))),
        }
    }

    let form = report.is_refutation.map(|refutes| if refutes { "refutation" } else { "model" });
    let mut remarks = Vec::from_iter(form.map(|form| format!("the output was read as a {form}")));
    let lack = if path.is_some() { "the two files are the same" } else { "no problem was given" };
    remarks.extend(problem.is_none().then(|| format!("{lack}, so the leaves were taken on trust")));
    Ok((report, remarks))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = files::head(files::open(path)?, MAX_OUTPUT + 1)?;
    ensure!(bytes.len() as u64 <= MAX_OUTPUT, "it passes the limit of 1 GiB");
    Ok(bytes)
}

fn has_block(text: &[u8]) -> bool {
    tptp_parser::decode(text).contains("SZS output start")
}
