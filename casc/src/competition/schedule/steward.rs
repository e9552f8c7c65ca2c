//! `casc steward`: stands between the executor and an entrant that is given a batch.
//!
//! The executor sees one job. The steward notes what the entrant says of each problem and when, and reports that,
//! with the solution files, as lines of JSON in one SZS block, which the executor keeps. The signal at a limit ends
//! the steward too, so nothing is reported late.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::reading::{self, MAX_SOLUTION};

const MAX_LINE: u64 = 1 << 16;
/// The folder for solutions, within the scratch folder.
const OUT: &str = "out";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The entrant's program and arguments
    #[arg(required = true, last = true)]
    command: Vec<String>,
}

/// Something that the entrant said about a problem.
#[derive(Serialize, Deserialize)]
pub(super) struct Remark {
    pub problem: String,
    /// Seconds since the start of the batch.
    pub wall: f64,
    pub text: String,
    /// Whether the text is the problem's output file as it stood, and not a line of standard output.
    pub is_file: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let out = std::path::absolute(OUT)?;
    fs::create_dir_all(&out)?;
    let arguments = args.command[1..].iter().map(|word| word.replace("{out}", &out.to_string_lossy()));
    let mut steward = Steward { start: Instant::now(), sizes: HashMap::new() };
    let child = Command::new(&args.command[0]).args(arguments).stdout(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot start {}", args.command[0]))?;
    let mut lines = BufReader::new(child.stdout.take().context("standard output is not piped")?);
    writeln!(io::stdout(), "% SZS output start Batch")?;
    let mut line = Vec::new();
    while (&mut lines).take(MAX_LINE).read_until(b'\n', &mut line)? > 0 {
        let text = tptp_parser::decode(&line);
        match reading::szs_words(text.as_bytes()).zip(subject(&text)) {
            Some((["status", "Started", _], _)) => {}
            Some((["status", "Ended", _], problem)) => steward.collect(problem)?,
            Some((["status", ..], problem)) => {
                steward.report(problem, format!("{}\n", text.trim_end()), false)?;
                steward.collect(problem)?;
            }
            _ => _ = io::stderr().write_all(&line),
        }
        line.clear();
    }
    let status = child.wait()?;
    for entry in fs::read_dir(&out).into_iter().flatten().flatten() {
        steward.collect(&entry.file_name().to_string_lossy())?;
    }
    Ok(ExitCode::from(status.code().map_or(u8::MAX, |code| code as u8)))
}

/// The name of the problem that a line is `for`, which may be given by its path.
fn subject(line: &str) -> Option<&str> {
    let word = line.split_once(" for ")?.1.split_whitespace().next()?;
    Path::new(word.trim_matches(['\'', '"', ':'])).file_stem()?.to_str()
}

struct Steward {
    start: Instant,
    /// How long each output file was when it was last reported.
    sizes: HashMap<String, u64>,
}

impl Steward {
    /// Reports a problem's output file, if there is more in it.
    fn collect(&mut self, problem: &str) -> Result<()> {
        let path = Path::new(OUT).join(problem);
        let Some(size) = path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len()) else {
            return Ok(());
        };
        if self.sizes.insert(problem.into(), size) == Some(size) {
            return Ok(());
        }
        let bytes =
            File::open(path).and_then(|file| files::head(file, MAX_SOLUTION as u64 / 4)).unwrap_or_default();
        self.report(problem, tptp_parser::decode(&bytes).into(), true)
    }

    fn report(&self, problem: &str, text: String, is_file: bool) -> Result<()> {
        let remark =
            Remark { problem: problem.into(), wall: self.start.elapsed().as_secs_f64(), text, is_file };
        Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&remark)?)?)
    }
}
