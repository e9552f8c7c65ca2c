//! SMT-LIB problems. A script may be in any logic, so it is read only as far as its commands.

use std::borrow::Cow;
use std::path::Path;
use std::{fmt, fs};

use formats::smtlib::{Reader, Sexpr};
use tptp_parser::szs::Status;

use crate::Error;

/// What a script's last `check-sat` asks. It prints as a script that asks only that, and then for the model.
#[derive(Default)]
pub(crate) struct Query<'t> {
    pub logic: Option<&'t str>,
    pub status: Option<Status>,
    /// The declarations, definitions and assertions in force.
    pub commands: Vec<Command<'t>>,
    /// For each `push` in force, the number of commands before it, and its levels.
    pushes: Vec<(usize, u32)>,
    check: Option<&'t str>,
}

pub(crate) struct Command<'t> {
    pub text: Cow<'t, str>,
    /// Whether it is an assertion that names nothing, so that no other command depends on it.
    pub is_loose: bool,
}

/// Hands the query in a file to `take`.
pub(crate) fn read<T>(path: &Path, take: impl FnOnce(Query) -> T) -> Result<T, Error> {
    let bytes = fs::read(path).map_err(Error::io(path))?;
    let text = formats::decode(&bytes).map_err(Error::syntax(path))?;
    let query = Query::last(&text).map_err(Error::syntax(path))?;
    query.map(take).ok_or_else(|| Error::NoQuestion { path: path.to_owned() })
}

impl<'t> Query<'t> {
    fn last(text: &'t str) -> Result<Option<Self>, formats::Error> {
        let (mut reader, mut count, mut needed) = (Reader::new(text), 0, 0);
        while let Some(command) = reader.read()?.filter(|it| it.head() != Some("exit")) {
            count += 1;
            if let Some("check-sat" | "check-sat-assuming") = command.head() {
                needed = count;
            }
        }
        // A script without a question may well have a worse fault.
        let (mut reader, mut query) = (Reader::new(text), Self::default());
        for _ in 0..if needed > 0 { needed } else { count } {
            reader.read()?.map(|command| query.take(command).map_err(|it| command.error(it))).transpose()?;
        }
        Ok(query.check.is_some().then_some(query))
    }

    fn take(&mut self, command: Sexpr<'t, '_>) -> Result<(), &'static str> {
        let text = command.source();
        let words: Vec<_> =
            command.items().skip(1).map(|word| word.source().trim_matches(['|', '"'])).collect();
        let levels =
            || words.first().map_or(Ok(1), |it| it.parse::<u32>()).map_err(|_| "expected a number of levels");
        // A status is that of the next `check-sat` only.
        if self.check.take().is_some() {
            self.status = None;
        }
        match (command.head().unwrap_or_default(), &words[..]) {
            ("set-logic", &[logic]) if logic.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_') => {
                self.logic = Some(logic);
            }
            ("set-logic", _) => return Err("expected the name of a logic"),
            ("set-info", &[":status", word]) => {
                self.status = match &*word.to_lowercase() {
                    "sat" => Some(Status::Satisfiable),
                    "unsat" => Some(Status::Unsatisfiable),
                    "unknown" => None,
                    _ => return Err("a status is `sat`, `unsat` or `unknown`"),
                }
            }
            ("set-option", [":global-declarations", "true"]) => {
                return Err("global declarations are not supported");
            }
            ("check-sat" | "check-sat-assuming", _) => self.check = Some(text),
            ("push", _) => self.pushes.push((self.commands.len(), levels()?)),
            ("pop", _) => self.pop(levels()?).ok_or("this pops more levels than were pushed")?,
            ("reset", _) => *self = Self::default(),
            ("reset-assertions", _) => *self = Self { logic: self.logic, ..Self::default() },
            ("set-info" | "set-option" | "echo", _) => {}
            ("assert", _) => {
                self.commands.push(Command { text: bare(text), is_loose: !text.contains(":named") })
            }
            (name, _) if name.starts_with("declare-") || name.starts_with("define-") => {
                self.commands.push(Command { text: bare(text), is_loose: false });
            }
            (name, _) if name.starts_with("get-") => {}
            _ => return Err("expected a command of SMT-LIB 2.6"),
        }
        Ok(())
    }

    fn pop(&mut self, mut left: u32) -> Option<()> {
        while left > 0 {
            let (length, levels) = self.pushes.pop()?;
            self.commands.truncate(length);
            self.pushes.extend((levels > left).then(|| (length, levels - left)));
            left = left.saturating_sub(levels);
        }
        Some(())
    }

    /// Moves to the end, and gives, the commands that may stand in any order there.
    pub(crate) fn loosen(&mut self) -> &mut [Command<'t>] {
        self.commands.sort_by_key(|command| command.is_loose);
        let first = self.commands.partition_point(|command| !command.is_loose);
        &mut self.commands[first..]
    }
}

/// A command without the comments inside it.
fn bare(command: &str) -> Cow<'_, str> {
    if !command.contains(';') {
        return command.into();
    }
    // What ends the comment, string or quoted symbol that is open.
    let mut closer = None;
    let is_kept = |&c: &char| {
        closer = match (closer, c) {
            (None, ';') => Some('\n'),
            (None, '"' | '|') => Some(c),
            (Some('\n'), '\r') => None,
            _ => closer.filter(|&it| it != c),
        };
        closer != Some('\n')
    };
    command.chars().filter(is_kept).collect()
}

impl fmt::Display for Query<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "(set-option :produce-models true)\n(set-logic {})", self.logic.unwrap_or("ALL"))?;
        self.commands
            .iter()
            .map(|it| &*it.text)
            .chain(self.check)
            .try_for_each(|text| writeln!(f, "{text}"))?;
        writeln!(f, "(get-model)\n(exit)")
    }
}
