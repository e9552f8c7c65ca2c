//! Models in whose one property a word stands for another.

use std::fs;
use std::path::Path;

use super::Change;
use crate::Error;

const SPECIFICATIONS: [&str; 4] = ["SPEC", "CTLSPEC", "LTLSPEC", "INVARSPEC"];
/// Each of a group may take the place of another.
const ALIKE: [&[&str]; 4] =
    [&["AG", "AF", "AX", "EG", "EF", "EX"], &["G", "F", "X"], &["A", "E"], &["&", "|", "->"]];

impl Change {
    pub(super) fn model(mut self, path: &Path) -> Result<Option<String>, Error> {
        let bytes = fs::read(path).map_err(Error::io(path))?;
        let text = tptp_parser::decode(&bytes);
        let is_property =
            |line: &str| line.split_whitespace().next().is_some_and(|it| SPECIFICATIONS.contains(&it));
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        let [at] = Vec::from_iter((0..lines.len()).filter(|&at| is_property(&lines[at])))[..] else {
            return Ok(None);
        };
        let is_in_word = |c: &u8| c.is_ascii_alphanumeric() || b"_.->".contains(c);
        let words = lines[at].as_bytes().chunk_by(|a, b| is_in_word(a) && is_in_word(b) || !b.is_ascii());
        let mut words: Vec<_> = words.map(String::from_utf8_lossy).collect();
        for word in &mut words {
            if let Some(group) = ALIKE.iter().find(|group| group.contains(&&**word))
                && self.random.chance(0.4 + self.aim.boldness)
            {
                *word = self.random.choose(group).copied().unwrap_or_default().into();
            }
        }
        let changed = words.concat();
        Ok((std::mem::replace(&mut lines[at], changed) != lines[at]).then(|| lines.join("\n") + "\n"))
    }
}
