//! `casc report`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::names::find;
use crate::escape;
use crate::journal::Run;
use crate::messages::{count, note};
use crate::outputs::{Force, Outputs, Syntax};
use crate::standings::{Leaderboard, Rules, Standings};
use crate::views::Report;

#[derive(clap::Args)]
#[command(after_help = "Example:
  casc report runs/cup --out cup.html")]
pub(crate) struct Args {
    /// The folder of a run, finished or not
    dir: PathBuf,
    /// The page to write, or - for standard output [default: DIR/report.html]
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,
    /// The page's heading [default: the name of the run]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Also write each division's plots into this folder, as SVG
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// The systems across and up the scatter plots [default: each division's best two]
    #[arg(long, num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set)]
    scatter: Vec<String>,
    /// The most megabytes of solutions and other outputs in the page; 0 leaves them all out
    #[arg(long, value_name = "MB", default_value_t = 10)]
    outputs: u16,
    /// How times and the measures beside the ranking are reckoned [default: the run's own rules]
    #[arg(long, value_enum, ignore_case = true)]
    rules: Option<Rules>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let mut run = Run::read(&args.dir)?;
    run.plan.name = args.title.unwrap_or(run.plan.name);
    let standings = Standings::of(&run, args.rules.unwrap_or(run.plan.rules));
    let names = || standings.divisions.iter().flat_map(|it| &it.systems).map(|row| row.name);
    let pair = args
        .scatter
        .first_chunk()
        .map(|pair: &[_; 2]| pair.each_ref().map(|it| find("system", it, names()).unwrap_or(it)));
    pair.iter().try_for_each(|pair| check_pair(&standings, pair))?;
    let out = args.out.unwrap_or_else(|| args.dir.join("report.html"));
    let mut files = Outputs::of("report", args.force).reading(Run::files_in(&args.dir));

    let report = Report::of(&run, &standings, pair);
    let page = report.page(&args.dir, usize::from(args.outputs).saturating_mul(1_000_000));
    let (is_file, mut written) = (out != Path::new("-"), Vec::new());
    if is_file {
        files.add(&out, Syntax::MARKUP, &page.html)?;
        written.push(format!("Wrote {} ({:.1} MB).", out.display(), page.html.len() as f64 / 1e6));
    }
    if let Some(folder) = &args.plots {
        let plots = report.plots();
        plots.iter().try_for_each(|(name, svg)| files.add(&folder.join(name), Syntax::MARKUP, svg))?;
        written.push(format!("Wrote {} into {}.", count(plots.len(), "plot"), folder.display()));
    }
    let printed = if is_file { String::new() } else { files.sealed(Syntax::MARKUP, &page.html) };
    files.finish()?;
    io::stdout().write_all(printed.as_bytes())?;
    written.iter().chain(&page.omissions).for_each(note);
    Ok(ExitCode::SUCCESS)
}

fn check_pair(standings: &Standings, pair: &[&str; 2]) -> Result<()> {
    let has_both =
        |board: &Leaderboard| pair.iter().all(|name| board.systems.iter().any(|row| row.name == *name));
    let names = standings.system_names();
    let [a, b, names] = [pair[0], pair[1], &names.join(", ")].map(escape::line);
    ensure!(
        standings.divisions.iter().any(has_both),
        "--scatter: no division has both `{a}` and `{b}`; the systems are {names}"
    );
    Ok(())
}
