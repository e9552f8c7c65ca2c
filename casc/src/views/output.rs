//! Reads what an attempt left in a run's folder, in order to show it.

use std::fs::File;
use std::path::Path;

use crate::files;

/// The start of a file.
pub(super) struct Excerpt {
    pub text: String,
    pub is_whole: bool,
}

/// What an attempt printed, and what the checker said of that.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Output,
    Errors,
    Check,
}

impl Stream {
    /// At most so many bytes. A journal may be another's and a report is published, so only plain files within
    /// the folder are read.
    pub(super) fn read(self, folder: &Path, output: &str, most: usize) -> Option<Excerpt> {
        let output = folder.join(output);
        let path = match self {
            Self::Output => output,
            Self::Errors => crate::executor::errors_file(&output),
            Self::Check => output.with_extension("check.out"),
        };
        let (path, folder) = (path.canonicalize().ok()?, folder.canonicalize().ok()?);
        let file = (path.starts_with(folder) && path.is_file()).then(|| File::open(path))?.ok()?;
        let mut bytes = files::head(file, most as u64 + 1).ok()?;
        let is_whole = bytes.len() <= most;
        bytes.truncate(most);
        Some(Excerpt { text: tptp_parser::decode(&bytes).into(), is_whole })
    }
}
