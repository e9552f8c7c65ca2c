//! Reads an entrant's output as it comes, a line at a time and in bounded memory. Each language has its own
//! conventions for answers, and all come down to SZS statuses.

mod dimacs;
mod smtlib;
mod szs;

use std::collections::BTreeMap;

use problems::Language;
use tptp_parser::szs::Status;

use crate::judge::Answer;
use crate::limits::Usage;

pub(crate) use szs::words as szs_words;

/// The most bytes of solutions that are read from one attempt.
pub(crate) const MAX_SOLUTION: usize = 64 << 20;

/// Tells the attempt's usage now, unless it is past its limits.
pub(crate) type Clock<'a> = dyn FnMut() -> Option<Usage> + 'a;

/// What the output says.
pub(crate) struct Reading {
    /// The first answer within the limits, or else the last status.
    pub status: Option<String>,
    pub contradiction: Option<String>,
    /// When the answer and its solution, if any, were there.
    pub answered_at: Option<Usage>,
    pub has_solution: bool,
    /// Why the answer has no solution, where it could have one.
    pub flaw: Option<String>,
}

/// Whether a flaw only says that no solution was offered.
pub(crate) fn is_absence(flaw: &str) -> bool {
    [szs::NO_BLOCK, dimacs::NO_ASSIGNMENT, smtlib::NO_MODEL].contains(&flaw)
}

/// Whether a flaw says that a whole solution was offered, and is none.
pub(crate) fn is_malformation(flaw: &str) -> bool {
    ["is not TPTP", "block is empty", "does not back"].iter().any(|words| flaw.contains(words))
}

/// Whether the reading may rest on a line.
pub(crate) enum Kind {
    Essential,
    Chatter,
}

/// How the systems of one field answer.
trait Convention {
    /// Takes a line with its newline, or a piece of a long one.
    fn line<'l>(&mut self, line: &'l [u8], starts: bool, clock: &mut Clock) -> Line<'l>;

    /// Whether a line that starts like this might be a status or end a solution.
    fn may_matter(&self, start: &[u8]) -> bool;

    /// The status that an exit code stands for.
    fn exit(&self, _code: i32) -> Option<Status> {
        None
    }

    /// When the solution for this answer ended, or why there is none. Nothing if such answers never have one.
    fn solution(self: Box<Self>, answer: Answer) -> Option<Result<Usage, String>>;
}

/// What a convention takes a line for.
enum Line<'l> {
    Status(&'l str),
    /// A part of a solution, or another line that the checker has to see.
    Kept,
    Other,
}

/// When a solution ended.
#[derive(Clone, Copy, Default)]
enum End {
    #[default]
    Missing,
    Late,
    At(Usage),
}

impl End {
    fn now(clock: &mut Clock) -> Self {
        clock().map_or(Self::Late, Self::At)
    }

    fn of(self, what: &str) -> Result<Usage, String> {
        match self {
            Self::Missing => Err(format!("{what} has no end")),
            Self::Late => Err(format!("{what} ended after the limit")),
            Self::At(end) => Ok(end),
        }
    }
}

pub(crate) struct Reader<'a> {
    convention: Box<dyn Convention>,
    /// The entrant's own phrases, and the statuses that they stand for.
    phrases: &'a BTreeMap<String, String>,
    answer: Option<(Answer, Usage)>,
    status: Option<String>,
    contradiction: Option<String>,
    /// The bytes of solutions so far.
    size: usize,
    /// Whether the next piece goes on with a line that was too long.
    mid_line: bool,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(language: Language, phrases: &'a BTreeMap<String, String>) -> Self {
        let convention: Box<dyn Convention> = match language {
            Language::Dimacs => Box::new(dimacs::Lines::new(true)),
            Language::Qdimacs => Box::new(dimacs::Lines::new(false)),
            Language::SmtLib => Box::<smtlib::Responses>::default(),
            _ => Box::<szs::Blocks>::default(),
        };
        let (answer, status, contradiction) = Default::default();
        Self { convention, phrases, answer, status, contradiction, size: 0, mid_line: false }
    }

    /// Takes a line with its newline, or the next piece of a long one.
    pub(crate) fn line(&mut self, line: &[u8], clock: &mut Clock) -> Kind {
        let starts = !std::mem::replace(&mut self.mid_line, !line.ends_with(b"\n"));
        // Past the limit no solution ends in time, and none grows.
        let has_room = self.size <= MAX_SOLUTION;
        // A piece may end within a character, so what is not sound text stays as it is.
        let line = match tptp_parser::decode(line) {
            std::borrow::Cow::Borrowed(text) if starts => text.as_bytes(),
            _ => line,
        };
        match self.convention.line(line, starts, &mut || has_room.then(&mut *clock).flatten()) {
            Line::Status(word) => self.status(word, clock),
            Line::Kept if has_room => {
                self.size += line.len();
                self.phrase(line, clock);
                Kind::Essential
            }
            Line::Kept | Line::Other => self.phrase(line, clock),
        }
    }

    /// Whether a line that starts like this might change the reading.
    pub(crate) fn may_matter(&self, start: &[u8]) -> bool {
        !start.is_empty() && (self.convention.may_matter(start) || !self.phrases.is_empty())
    }

    /// Takes the entrant's exit code. Gives whether that is an answer, and so no failure.
    pub(crate) fn exit(&mut self, code: i32, clock: &mut Clock) -> bool {
        self.convention.exit(code).map(|status| self.status(status.name(), clock)).is_some()
    }

    fn phrase(&mut self, line: &[u8], clock: &mut Clock) -> Kind {
        let is_said = |phrase: &&String| String::from_utf8_lossy(line).contains(phrase.as_str());
        // The longest, so that "No proof found" can stand beside "proof found".
        match self.phrases.keys().filter(is_said).max_by_key(|phrase| phrase.len()) {
            Some(phrase) => self.status(&self.phrases[phrase], clock),
            None => Kind::Chatter,
        }
    }

    fn status(&mut self, word: &str, clock: &mut Clock) -> Kind {
        let name = word.parse().map_or(word, |status: Status| status.name());
        let answer = Answer::of(name);
        let is_news = match self.answer {
            None => self.status.as_deref() != Some(name),
            Some((first, _)) => self.contradiction.is_none() && answer.is_some_and(|answer| answer != first),
        };
        let Some(now) = is_news.then(clock).flatten() else { return Kind::Chatter };
        if self.answer.is_some() {
            self.contradiction = Some(name.into());
        } else {
            self.status = Some(name.into());
            self.answer = answer.map(|answer| (answer, now));
        }
        if answer.is_some() { Kind::Essential } else { Kind::Chatter }
    }

    pub(crate) fn finish(self) -> Reading {
        let solution = self.answer.and_then(|(answer, _)| self.convention.solution(answer));
        let end = solution.as_ref().and_then(|it| it.as_ref().ok()).copied();
        let flaw = solution.and_then(Result::err).map(|flaw| match self.size > MAX_SOLUTION {
            true => format!("the solution passes the limit of {} MB", MAX_SOLUTION >> 20),
            false => flaw,
        });
        Reading {
            status: self.status,
            contradiction: self.contradiction,
            answered_at: self.answer.map(|(_, at)| end.filter(|end| end.wall > at.wall).unwrap_or(at)),
            has_solution: end.is_some(),
            flaw,
        }
    }
}
