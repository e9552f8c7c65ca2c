//! `casc starexec`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::competition::entrants::starexec;
use crate::files;
use crate::messages::note;
use crate::outputs::{Force, Outputs};

#[derive(clap::Args)]
#[command(after_help = "Example:
  casc starexec --out casc-prover.tgz")]
pub(crate) struct Args {
    /// The archive to write: .tgz, .tar.gz or .tar
    #[arg(long, value_name = "FILE", default_value = "casc-prover.tgz")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (mut outputs, scratch) = (Outputs::of("starexec", args.force), files::scratch()?);
    outputs.claim(&args.out)?;
    let draft = scratch.path().join(args.out.file_name().unwrap_or_default());
    starexec::write(&draft)?;
    outputs.give(&args.out, &std::fs::read(draft)?)?;
    outputs.finish()?;
    note(format!("Wrote {}, with the configurations default, prove and disprove.", args.out.display()));
    Ok(ExitCode::SUCCESS)
}
