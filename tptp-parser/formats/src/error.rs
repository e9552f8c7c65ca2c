//! Faults, and where they are.

use std::fmt;
use std::path::{Path, PathBuf};

/// A position in a text. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The character within it.
    pub column: usize,
}

impl Default for Place {
    fn default() -> Place {
        Place::START
    }
}

impl Place {
    pub(crate) const START: Place = Place { line: 1, column: 1 };

    /// The place after `text`, which starts here and does not end between CR and LF.
    pub(crate) fn after(mut self, text: &str) -> Place {
        let mut previous = 0;
        for byte in text.bytes() {
            match byte {
                b'\n' if previous == b'\r' => {}
                b'\n' | b'\r' => self = Place { line: self.line + 1, column: 1 },
                0x80..0xC0 => {}
                _ => self.column += 1,
            }
            previous = byte;
        }
        self
    }
}

/// Input that is malformed or not supported. It prints as `file:line:column: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    place: Place,
    message: String,
}

impl Error {
    /// A fault at this place.
    pub fn new(place: Place, message: impl Into<String>) -> Error {
        Error { file: None, place, message: message.into() }
    }

    pub(crate) fn at(text: &str, offset: usize, message: impl Into<String>) -> Error {
        Error::new(Place::START.after(&text[..offset]), message)
    }

    /// The same fault, in a text that is the part of a longer one from `start` on.
    pub(crate) fn behind(self, start: Place) -> Error {
        let Place { line, column } = self.place;
        let column = if line == 1 { start.column + column - 1 } else { column };
        Error { place: Place { line: start.line + line - 1, column }, ..self }
    }

    /// Names the file that was read.
    #[must_use]
    pub fn in_file(self, file: impl AsRef<Path>) -> Error {
        Error { file: Some(file.as_ref().into()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(out, "{}:", file.display())?;
        }
        write!(out, "{}:{}: {}", self.place.line, self.place.column, self.message)
    }
}

impl std::error::Error for Error {}

/// A piece of the input for a message: in backquotes, short, and harmless to a terminal.
pub(crate) fn cite(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut cited = String::from('`');
    for character in text.chars().take(LONGEST) {
        match character {
            '"' | '\'' | '\\' => cited.push(character),
            _ => cited.extend(character.escape_debug()),
        }
    }
    cited + if text.chars().nth(LONGEST).is_some() { "...`" } else { "`" }
}
