//! A script that is read as it comes, for a client that waits for each reply.

use super::commands::State;
use super::sexpr::Reader;
use super::{Command, Terms};
use crate::text::{MOST_BYTES, decode};
use crate::{Error, Place};

/// Takes a script in UTF-8, in pieces of any size, and gives each command as soon as its last bracket has come.
///
/// ```
/// let mut dialogue = formats::smtlib::Dialogue::default();
/// dialogue.feed(b"(check-");
/// assert!(dialogue.command()?.is_none());
/// dialogue.feed(b"sat)");
/// assert!(dialogue.command()?.is_some());
/// # Ok::<(), formats::Error>(())
/// ```
#[derive(Default)]
pub struct Dialogue {
    state: State,
    bytes: Vec<u8>,
    /// Where the next command starts among the bytes, and in the whole script.
    start: usize,
    place: Place,
    /// How many bytes have been looked at, and how many brackets are open there.
    scanned: usize,
    depth: usize,
    /// The byte that ends the string, quoted symbol or comment that is open there.
    closer: Option<u8>,
}

impl Dialogue {
    /// Adds to the text.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.bytes.drain(..self.start);
        self.scanned -= std::mem::take(&mut self.start);
        self.bytes.extend(bytes);
    }

    /// The terms of the commands so far.
    pub fn terms(&self) -> &Terms {
        self.state.terms()
    }

    /// The next command with its place, if the text has all of it.
    ///
    /// # Errors
    /// As [`Script::parse`](super::Script::parse). The dialogue cannot go on after one.
    pub fn command(&mut self) -> Result<Option<(Place, Command)>, Error> {
        while let Some(&byte) = self.bytes.get(self.scanned) {
            self.scanned += 1;
            match (self.closer, byte) {
                (Some(b'\n'), b'\r') => self.closer = None,
                (Some(closer), _) => self.closer = self.closer.filter(|_| byte != closer),
                (None, b'"' | b'|') => self.closer = Some(byte),
                (None, b';') => self.closer = Some(b'\n'),
                (None, b'(') => self.depth += 1,
                (None, b')') if self.depth > 1 => self.depth -= 1,
                (None, b')') => return self.take(),
                _ => {}
            }
        }
        // An endless command gets the error of a text that is too long.
        if self.scanned >= MOST_BYTES { self.take() } else { Ok(None) }
    }

    /// Ends the text, once its commands have been taken.
    ///
    /// # Errors
    /// If anything but blanks and comments is left.
    pub fn finish(mut self) -> Result<(), Error> {
        self.take().map(drop)
    }

    fn take(&mut self) -> Result<Option<(Place, Command)>, Error> {
        let (start, bytes) = (self.place, &self.bytes[self.start..self.scanned]);
        let located = |error: Error| error.behind(start);
        let text = decode(bytes).map_err(located)?;
        (self.start, self.depth, self.place) = (self.scanned, 0, start.after(&text));
        self.state.allow(&text);
        let mut reader = Reader::new(&text);
        let Some(source) = reader.read().map_err(located)? else { return Ok(None) };
        Ok(Some((start.after(&text[..source.offset()]), self.state.command(source).map_err(located)?)))
    }
}
