//! `casc parse`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use divisions::Class;
use problems::Library;
use tptp_parser::szs::Status;
use tptp_parser::{Problem, Reader};

use super::{BAD_INPUT, Tptp};
use crate::escape;
use crate::files;
use crate::messages::note;

/// Enough bytes for the reader to refuse an endless input as too large.
const MAX_INPUT: u64 = (2 << 30) + 1;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  casc parse problem.p
  casc parse --print problem.p")]
pub(super) struct Args {
    /// Write the formulae back, with those of included files, instead of the class
    #[arg(long)]
    print: bool,
    #[command(flatten)]
    tptp: Tptp,
    /// Problems, axiom files or derivations; - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let reader = Reader::new().search(args.tptp.library()?.as_ref().map(Library::root));
    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut status = ExitCode::SUCCESS;
    for path in &args.files {
        match read(&reader, path) {
            Ok(problem) if args.print => write!(out, "{problem}")?,
            Ok(problem) => {
                writeln!(out, "{}\t{}", escape::line(&path.to_string_lossy()), Class::of(&problem))?
            }
            Err(error) => {
                note(format!("{error:#}"));
                status = ExitCode::from(BAD_INPUT);
            }
        }
        out.flush()?;
    }
    Ok(status)
}

fn read(reader: &Reader, path: &Path) -> Result<Problem> {
    // E 2 starts its comments with `#`, which no problem may.
    let lenient = |name: &Path, text: Vec<u8>| {
        let is_output = tptp_parser::decode(&text).lines().any(|line| line.starts_with("# SZS "));
        reader.clone().hash_comments(is_output).read_bytes(name, text)
    };
    let problem = if path == Path::new("-") {
        let text = files::head(io::stdin(), MAX_INPUT).context("cannot read standard input")?;
        lenient("stdin".as_ref(), text)?
    } else {
        match reader.read_path(path) {
            Err(error) if error.kind().status() == Status::SyntaxError && path.is_file() => {
                lenient(path, fs::read(path).map_err(|_| error)?)?
            }
            read => read?,
        }
    };
    problem.check_types()?;
    Ok(problem)
}
