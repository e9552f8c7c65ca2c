//! How theorem provers answer: `SZS status`, and a solution between `SZS output start` and `SZS output end`.

use tptp_parser::szs::{OutputForm, without_time_stamp};

use super::{Clock, Convention, End, Line, MAX_SOLUTION};
use crate::judge::Answer;
use crate::limits::Usage;

pub(super) const NO_BLOCK: &str = "there is no SZS output block";

const MAX_BLOCKS: usize = 1000;
/// The longest word that is taken from an SZS line.
const MAX_WORD: usize = 64;

#[derive(Default)]
pub(super) struct Blocks {
    blocks: Vec<Block>,
    size: usize,
}

struct Block {
    form: String,
    text: Vec<u8>,
    end: End,
}

impl Convention for Blocks {
    fn line<'l>(&mut self, line: &'l [u8], starts: bool, clock: &mut Clock) -> Line<'l> {
        let has_room = self.size <= MAX_SOLUTION && self.blocks.len() < MAX_BLOCKS;
        let open = self.blocks.last_mut().filter(|block| matches!(block.end, End::Missing));
        match (starts.then(|| words(line)).flatten(), open) {
            (Some(["status", status, _]), _) if !status.is_empty() => return Line::Status(status),
            (Some(["output", "start", form]), _) if has_room => {
                self.blocks.push(Block { form: form.into(), text: Vec::new(), end: End::Missing });
            }
            (Some(["output", "end", _]), Some(block)) if has_room => block.end = End::now(clock),
            (_, Some(block)) if has_room => {
                block.text.extend_from_slice(if starts { without_time_stamp(line) } else { line });
                self.size += line.len();
            }
            _ => return Line::Other,
        }
        Line::Kept
    }

    fn may_matter(&self, start: &[u8]) -> bool {
        words(start).is_some()
    }

    fn solution(self: Box<Self>, answer: Answer) -> Option<Result<Usage, String>> {
        let none = Err(NO_BLOCK.into());
        Some(self.blocks.into_iter().fold(none, |found, block| found.or_else(|_| block.solves(answer))))
    }
}

impl Block {
    /// When it ended, if it is a solution for the answer.
    fn solves(self, answer: Answer) -> Result<Usage, String> {
        let Self { form, text, end } = self;
        let end = end.of("the output block")?;
        let opposite = match answer {
            Answer::Refuted => OutputForm::Interpretation,
            Answer::Satisfied => OutputForm::Proof,
        };
        let unfit = [opposite, OutputForm::NotASolution, OutputForm::None];
        if form.parse().is_ok_and(|form: OutputForm| unfit.iter().any(|&unfit| form.is_a(unfit))) {
            return Err(format!("output of the form {form} does not back this answer"));
        }
        let reader = tptp_parser::Reader::new().follow_includes(false).hash_comments(true);
        match reader.read_bytes("block", text) {
            Ok(formulae) if formulae.formulae().len() == 0 => Err("the output block is empty".into()),
            Ok(_) => Ok(end),
            Err(error) => {
                let line = error.location().map_or(1, |location| location.line);
                Err(format!("line {line} of the output block is not TPTP: {}", error.message()))
            }
        }
    }
}

/// The three words after `SZS`, if the line has nothing but a time stamp and comment marks before it. A missing word is empty.
pub(crate) fn words(line: &[u8]) -> Option<[&str; 3]> {
    let line = without_time_stamp(line);
    let start = line.iter().position(|byte| !b"%# \t".contains(byte))?;
    let rest = line[start..]
        .strip_prefix(b"SZS")
        .filter(|rest| rest.first().is_some_and(u8::is_ascii_whitespace))?;
    let mut words = rest.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    Some([(); 3].map(|()| {
        let word = words.next().unwrap_or_default();
        str::from_utf8(&word[..word.len().min(MAX_WORD)]).unwrap_or_default()
    }))
}
