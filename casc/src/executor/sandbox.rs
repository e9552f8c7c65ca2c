//! Isolation by bubblewrap: no network, no other process in sight, and nothing to write to but the scratch folder.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

/// The folders of a TPTP library that tell the status of a problem.
const TELLING: [&str; 3] = ["Problems", "Documents", "Solutions"];
/// The same in a run's folder.
const RESULTS: [&str; 3] = ["journal.jsonl", "outputs", "slurm"];
/// Their sockets would start programs outside.
const BUSES: [&str; 2] = ["/run/user", "/run/dbus"];

/// What an isolated entrant sees differently. Paths are absolute.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sandbox {
    /// Files and folders that look empty.
    hidden: Vec<PathBuf>,
    /// The problem as it is handed out, and the file that this was made from. Both lose their comments.
    problem: PathBuf,
    original: PathBuf,
}

impl Sandbox {
    /// Fails unless bubblewrap works on this machine, so that its failure is never held against an entrant.
    pub(super) fn probe() -> Result<()> {
        let output =
            bubblewrap().arg("true").output().context("`isolation` needs bubblewrap's bwrap on PATH")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`isolation` does not work on this machine: {}", complaint.trim());
        Ok(())
    }

    /// For an attempt in the folder `run`, on a problem whose includes start from `library`.
    pub(crate) fn new(run: &Path, library: &Path, problem: &Path, original: &Path) -> Self {
        let hidden = [TELLING.map(|name| library.join(name)), RESULTS.map(|name| run.join(name))]
            .into_iter()
            .flatten();
        Self {
            hidden: hidden.chain(BUSES.map(PathBuf::from)).collect(),
            problem: problem.into(),
            original: original.into(),
        }
    }

    pub(crate) fn hiding(mut self, path: Option<PathBuf>) -> Self {
        self.hidden.extend(path);
        self
    }

    /// The command that an entrant's own is to be added to, and files that must last as long as it runs.
    pub(super) fn command(&self, scratch: &Path) -> Result<(Command, Vec<NamedTempFile>)> {
        // Nothing can be mounted on a link, or on what is not there.
        let real = |path: &PathBuf| path.canonicalize().ok();
        let mut command = bubblewrap();
        let (folders, files): (Vec<_>, Vec<_>) =
            self.hidden.iter().filter_map(real).partition(|path| path.is_dir());
        for file in files {
            command.args(["--ro-bind", "/dev/null"]).arg(file);
        }
        for folder in &folders {
            command.arg("--tmpfs").arg(folder);
        }
        let mut copies = Vec::new();
        let problem = real(&self.problem);
        // To mount one that is hidden would give its name away.
        let is_hidden = |path: &PathBuf| folders.iter().any(|folder| path.starts_with(folder));
        let original = real(&self.original).filter(|it| !is_hidden(it) && Some(it) != problem.as_ref());
        for problem in problem.into_iter().chain(original) {
            let copy =
                without_comments(&problem).with_context(|| format!("cannot copy {}", problem.display()))?;
            command.arg("--ro-bind").args([copy.path(), &problem]);
            copies.push(copy);
        }
        let scratch = scratch.canonicalize()?;
        command.arg("--bind").args([&scratch, &scratch]);
        for folder in &folders {
            command.arg("--remount-ro").arg(folder);
        }
        command.arg("--");
        Ok((command, copies))
    }
}

fn bubblewrap() -> Command {
    // An entrant's `env` may have a PATH of its own.
    let mut command = Command::new(which::which("bwrap").unwrap_or_else(|_| "bwrap".into()));
    command.args(["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
    command.args(["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"]);
    command
}

/// A copy whose `%` lines are blank.
fn without_comments(problem: &Path) -> io::Result<NamedTempFile> {
    let mut copy = BufWriter::new(NamedTempFile::with_prefix("casc-")?);
    for line in BufReader::new(File::open(problem)?).split(b'\n') {
        let line = line?;
        let text = tptp_parser::decode(&line);
        let text = text.as_bytes().trim_ascii();
        // Formulae may follow the end of a block comment, or a line's end that is a bare CR.
        if !text.starts_with(b"%") || text.windows(2).any(|pair| pair == b"*/") || text.contains(&b'\r') {
            copy.write_all(&line)?;
        }
        copy.write_all(b"\n")?;
    }
    Ok(copy.into_inner()?)
}
