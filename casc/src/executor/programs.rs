//! The programs and scripts that an attempt is seen to run.

use std::collections::{BTreeSet, HashSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// What one process runs.
pub(super) struct Invocation {
    pub program: PathBuf,
    pub folder: PathBuf,
    pub words: Vec<String>,
}

#[derive(Default)]
pub(super) struct Sightings {
    commands: HashSet<Vec<String>>,
    files: BTreeSet<PathBuf>,
}

impl Sightings {
    /// A script that an interpreter is given is as much a program as the interpreter. A link counts beside its
    /// target, as it may be turned to another.
    pub(super) fn add(&mut self, Invocation { program, folder, words }: Invocation) {
        // A batch's steward is this program, and no part of the entrant.
        if words.get(1).is_some_and(|word| word == "steward") || self.commands.contains(&words) {
            return;
        }
        self.files.extend(words.iter().map(|word| folder.join(word)).filter(|path| is_program(path)));
        self.files.insert(program);
        self.commands.insert(words);
    }

    /// Without those that the attempt made itself. `start` is the time at which its scratch folder was made.
    pub(super) fn finish(self, scratch: &Path, start: (i64, i64)) -> Vec<PathBuf> {
        let is_older = |path: &PathBuf| stamp(path).is_some_and(|stamp| stamp < start);
        self.files.into_iter().filter(|path| !path.starts_with(scratch) && is_older(path)).collect()
    }
}

/// When a file last changed in any way, by the clock of the file system.
pub(super) fn stamp(path: &Path) -> Option<(i64, i64)> {
    path.symlink_metadata().ok().map(|it| (it.ctime(), it.ctime_nsec()))
}

/// Whether a file that a command names looks like code, and not like a log that the command writes.
pub(crate) fn is_program(path: &Path) -> bool {
    const ENDINGS: [&str; 8] = ["sh", "bash", "py", "pl", "rb", "js", "jar", "lisp"];
    path.is_file()
        && (path.extension().is_some_and(|it| ENDINGS.iter().any(|end| it == *end))
            || which::which(path).is_ok())
}
