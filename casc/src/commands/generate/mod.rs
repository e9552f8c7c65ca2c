//! `casc generate`: the arguments, and what all families share.

mod agents;
mod programs;
mod unrolled;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Result, ensure};
use bmc::twis;

use crate::escape;
use crate::messages::note;
use crate::numbers::Seconds;
use crate::outputs::{Force, Outputs, Syntax};

const EXAMPLES: &str = "\
Examples:
  casc generate concurrent --size 12,24 --count 5 --out zhang --run
  casc generate pipeline --size 1,2,3 --out pipeline
  casc generate smt-study --out smt --run
  casc generate unrolled --model mine.smv --size 10,20,30 --out sat --run";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[arg(value_enum, ignore_case = true)]
    family: Family,
    /// The number of variables, nodes, trains or steps; several may be given, with commas [default: 12 variables; up to 5 nodes or trains; 5 to 25 steps]
    #[arg(long = "size", value_name = "N", value_delimiter = ',')]
    sizes: Vec<usize>,
    /// An SMV model to unroll; several may be given [default: four of ours]
    #[arg(long = "model", value_name = "MODEL.smv", num_args = 1..)]
    models: Vec<PathBuf>,
    /// How many random programs of each size
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1000))]
    count: u64,
    /// The seed of the first random program; the others count up from it
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The folder to write into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// CPU time for each attempt of the competition
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    time_limit: Seconds,
    /// Also run the competition, into DIR/run-FAMILY, and print its tables
    #[arg(long)]
    run: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Family {
    /// Zhang's random SMV programs of three concurrent processes, with 24 CTL properties
    Concurrent,
    /// The same of two sequential processes
    Sequential,
    /// Zbrzezny's timed agents: a pipeline with five specifications, as models and in SMT-LIB
    Pipeline,
    /// The same of trains at a tunnel, with two specifications
    Trains,
    /// Pipeline and trains together, for her comparison of SMT solvers
    SmtStudy,
    /// SMV models at growing bounds in DIMACS, for Zarpas's comparison of SAT solvers
    Unrolled,
}

/// A competition on the problems that were written.
struct Study {
    /// Its file is `NAME.toml`, and its run `run-NAME`.
    name: &'static str,
    competition: String,
    /// What was written, as in "3 programs".
    written: String,
    /// The commands that show the results, each without the run's folder, which comes second. `{out}` is
    /// the folder of the problems.
    views: &'static [&'static [&'static str]],
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        args.models.is_empty() || matches!(args.family, Family::Unrolled),
        "--model is for the family unrolled"
    );
    let mut outputs = Outputs::of("generate", args.force).reading(&args.models);
    let study = match args.family {
        Family::Concurrent => programs::generate(bmc::Family::Concurrent, "concurrent", &args, &mut outputs),
        Family::Sequential => programs::generate(bmc::Family::Sequential, "sequential", &args, &mut outputs),
        Family::Pipeline => agents::generate(&[twis::Family::Pipeline], "pipeline", &args, &mut outputs),
        Family::Trains => agents::generate(&[twis::Family::Trains], "trains", &args, &mut outputs),
        Family::SmtStudy => agents::generate(
            &[twis::Family::Pipeline, twis::Family::Trains],
            "smt-study",
            &args,
            &mut outputs,
        ),
        Family::Unrolled => unrolled::generate(&args, &mut outputs),
    }?;
    let file = args.out.join(format!("{}.toml", study.name));
    outputs.add(&file, Syntax::HASH, &study.competition)?;
    outputs.finish()?;
    note(format!(
        "Wrote {}; for the competition: casc run {}",
        study.written,
        escape::shell(&file.to_string_lossy())
    ));
    if !args.run {
        return Ok(ExitCode::SUCCESS);
    }
    let (casc, folder) = (std::env::current_exe()?, args.out.join(format!("run-{}", study.name)));
    let run = [OsStr::new("run"), file.as_ref(), "--out".as_ref(), folder.as_ref()];
    let mut status = Command::new(&casc).args(run).stdout(Stdio::null()).status()?;
    for view in study.views {
        if status.success() {
            let words =
                view[1..].iter().map(|&word| if word == "{out}" { &args.out } else { Path::new(word) });
            status = Command::new(&casc).arg(view[0]).arg(&folder).args(words).status()?;
        }
    }
    Ok(ExitCode::from(status.code().map_or(1, |code| code as u8)))
}
