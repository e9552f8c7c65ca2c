//! The text that was read, kept so that later stages can point into it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::error::harmless;
use crate::{Error, ErrorKind};

/// A byte's position in all the files of a problem, laid end to end.
pub(crate) type Offset = u32;

/// The most text in one problem. It keeps offsets and the ids of nodes and names within 32 bits.
pub(crate) const MAX_BYTES: usize = 2 << 30;

/// How many characters of a long line are shown on each side of an error.
const CONTEXT: usize = 60;

/// A place in a file. It displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The path at which the file was found.
    pub file: PathBuf,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", harmless(&self.file.to_string_lossy()), self.line, self.column)
    }
}

#[derive(Clone)]
struct File {
    path: PathBuf,
    text: Vec<u8>,
    start: Offset,
    line_starts: OnceLock<Vec<u32>>,
}

impl File {
    /// The number of the line that has `offset`, and that line before and after `offset`.
    fn line(&self, offset: Offset) -> (usize, &[u8], &[u8]) {
        let text = &self.text;
        let starts = self.line_starts.get_or_init(|| {
            let ends_line =
                |&i: &usize| text[i] == b'\n' || text[i] == b'\r' && text.get(i + 1) != Some(&b'\n');
            [0].into_iter().chain((0..text.len()).filter(ends_line).map(|i| i as u32 + 1)).collect()
        });
        let at = offset - self.start;
        let line = starts.partition_point(|&start| start <= at);
        let end = starts.get(line).map_or(text.len(), |&next| next as usize);
        let before = &text[starts[line - 1] as usize..at as usize];
        (line, before, text[at as usize..end].trim_ascii_end())
    }
}

#[derive(Clone, Default)]
pub(crate) struct Sources(Vec<File>);

impl Sources {
    /// The offset of the next file. The gap of one gives each end of file an offset of its own.
    pub(crate) fn end(&self) -> Offset {
        self.0.last().map_or(0, |file| file.start + file.text.len() as Offset + 1)
    }

    pub(crate) fn add(&mut self, path: &Path, text: Vec<u8>) {
        self.0.push(File { path: path.into(), text, start: self.end(), line_starts: OnceLock::new() });
    }

    fn file(&self, offset: Offset) -> &File {
        &self.0[self.0.partition_point(|file| file.start <= offset) - 1]
    }

    pub(crate) fn path(&self, offset: Offset) -> &Path {
        &self.file(offset).path
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|file| &*file.path)
    }

    pub(crate) fn locate(&self, offset: Offset) -> Location {
        let file = self.file(offset);
        let (line, before, _) = file.line(offset);
        Location {
            file: file.path.clone(),
            line,
            column: String::from_utf8_lossy(before).chars().count() + 1,
        }
    }

    /// An error that shows the line around `offset`.
    pub(crate) fn error(&self, kind: ErrorKind, offset: Offset, message: &str) -> Error {
        let (_, before, after) = self.file(offset).line(offset);
        let mut before = String::from_utf8_lossy(before).into_owned();
        if let Some((cut, _)) = before.char_indices().nth_back(CONTEXT + 20) {
            before.replace_range(..cut, "...");
        }
        let (before, after) = (harmless(&before), harmless(&shorten(&String::from_utf8_lossy(after))));
        Error::new(kind, message).at(self.locate(offset), before.chars().count(), before + &after)
    }
}

/// As much of `text` as a message has room for.
pub(crate) fn shorten(text: &str) -> String {
    text.char_indices().nth(CONTEXT).map_or_else(|| text.into(), |(cut, _)| format!("{}...", &text[..cut]))
}
