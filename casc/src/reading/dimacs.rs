//! How SAT and QBF solvers answer: an `s` line, an assignment in `v` lines or a proof in DRAT or LRAT, and the exit code 10 or 20.

use tptp_parser::szs::Status;

use super::{Clock, Convention, End, Line, MAX_SOLUTION};
use crate::judge::Answer;
use crate::limits::Usage;

pub(super) const NO_ASSIGNMENT: &str = "there is no assignment";

/// A solver writes lemmas before it knows its answer, so they have to leave room for an assignment.
const MAX_PROOF: usize = MAX_SOLUTION / 2;

pub(super) struct Lines {
    /// Whether an assignment can back an answer, which it cannot for a quantified formula.
    is_propositional: bool,
    /// Whether a line of bare literals counts, as it does after `SAT` in MiniSat's result file.
    takes_bare: bool,
    in_values: bool,
    /// The last byte of the assignment so far.
    last: u8,
    end: Option<End>,
    in_step: bool,
    /// The bytes of the proof so far, and when it reached the empty clause.
    proof_size: usize,
    proof_end: End,
}

impl Lines {
    pub(super) fn new(is_propositional: bool) -> Self {
        let (takes_bare, in_values, end, in_step, proof_size, proof_end) = Default::default();
        Self { is_propositional, takes_bare, in_values, last: b' ', end, in_step, proof_size, proof_end }
    }

    fn starts_values(&self, line: &[u8]) -> bool {
        self.is_propositional
            && matches!(self.end, None | Some(End::Missing))
            && match line.trim_ascii_start() {
                [b'v', b' ' | b'\t', ..] => true,
                [b'-' | b'0'..=b'9', ..] => self.takes_bare,
                _ => false,
            }
    }
}

impl Convention for Lines {
    fn line<'l>(&mut self, line: &'l [u8], starts: bool, clock: &mut Clock) -> Line<'l> {
        if starts {
            (self.in_values, self.last) = (self.starts_values(line), b' ');
            self.in_step =
                self.is_propositional && matches!(line, [b'-' | b'0'..=b'9', ..] | [b'd', b' ', ..]);
        }
        if self.in_values {
            let is_closed = line.iter().any(|&byte| {
                let before = std::mem::replace(&mut self.last, byte);
                byte == b'0' && before.is_ascii_whitespace()
            });
            self.end = Some(if is_closed { End::now(clock) } else { End::Missing });
            self.in_values = !is_closed;
            return Line::Kept;
        }
        if self.in_step && matches!(self.proof_end, End::Missing) && self.proof_size <= MAX_PROOF {
            self.proof_size += line.len();
            if starts && is_empty_clause(line) {
                self.proof_end = End::now(clock);
            }
            return Line::Kept;
        }
        let Some(status) = starts.then(|| status(line)).flatten() else { return Line::Other };
        self.takes_bare |= line.trim_ascii() == b"SAT";
        Line::Status(status.name())
    }

    fn may_matter(&self, start: &[u8]) -> bool {
        self.in_values || self.starts_values(start) || status(start).is_some()
    }

    fn exit(&self, code: i32) -> Option<Status> {
        match code {
            10 => Some(Status::Satisfiable),
            20 => Some(Status::Unsatisfiable),
            _ => None,
        }
    }

    fn solution(self: Box<Self>, answer: Answer) -> Option<Result<Usage, String>> {
        if let (Answer::Refuted, End::At(end)) = (answer, self.proof_end) {
            return Some(Ok(end));
        }
        (self.is_propositional && answer == Answer::Satisfied)
            .then(|| self.end.map_or(Err(NO_ASSIGNMENT.into()), |end| end.of("the assignment")))
    }
}

/// `0` in DRAT, and `ID 0 HINTS 0` in LRAT.
fn is_empty_clause(line: &[u8]) -> bool {
    let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    matches!(
        [words.next(), words.next(), words.next()],
        [Some(b"0"), None, _] | [Some([b'1'..=b'9', ..]), Some(b"0"), Some(_)]
    )
}

fn status(line: &[u8]) -> Option<Status> {
    let words: Vec<_> = str::from_utf8(line).ok()?.split_ascii_whitespace().take(4).collect();
    match words[..] {
        ["s", "SATISFIABLE", ..] | ["s", "cnf", "1", ..] | ["SATISFIABLE" | "SAT"] => {
            Some(Status::Satisfiable)
        }
        ["s", "UNSATISFIABLE", ..] | ["s", "cnf", "0", ..] | ["UNSATISFIABLE" | "UNSAT"] => {
            Some(Status::Unsatisfiable)
        }
        ["s", "UNKNOWN" | "INDETERMINATE", ..] | ["s", "cnf", "-1", ..] => Some(Status::GaveUp),
        ["UNKNOWN" | "INDETERMINATE" | "INDET"] => Some(Status::GaveUp),
        _ => None,
    }
}
