//! Reading and writing files, and the standard streams that stand in for them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

/// The file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// No more than the first `most` bytes, so that an endless source ends too.
pub(crate) fn head(source: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

/// The text of a file that a user wrote, or of standard input for `-`, with `\n` for the end of every line.
pub(crate) fn text(path: &Path, most_mb: u64) -> Result<String> {
    let bytes = open(path).and_then(|source| head(source, (most_mb << 20) + 1));
    let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= most_mb << 20, "{} passes the limit of {most_mb} MB", path.display());
    Ok(tptp_parser::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

/// For a run's own files and scratch files. What a user names goes through [`Outputs`](crate::outputs::Outputs).
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, contents).with_context(|| cannot_write(path))
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes to standard output, for a command whose exit status is its verdict. That stands also if the reader has
/// seen enough.
pub(crate) fn print(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes()).or_else(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    })
}

/// Whether both exist, and are one file or folder.
pub(crate) fn are_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// A temporary folder.
pub(crate) fn scratch() -> io::Result<TempDir> {
    TempDir::with_prefix("casc-")
}
