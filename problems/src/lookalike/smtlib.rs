//! Scripts with assertions negated or left out.

use std::path::Path;

use super::Change;
use crate::{Error, query};

impl Change {
    pub(super) fn script(mut self, path: &Path) -> Result<Option<String>, Error> {
        query::read(path, |mut query| {
            let loose: Vec<_> = (0..query.commands.len()).filter(|&at| query.commands[at].is_loose).collect();
            let first = *self.random.choose(&loose)?;
            for &at in loose.iter().rev() {
                let is_changed = self.random.chance(self.aim.boldness);
                if at == first || is_changed && !self.aim.satisfiable {
                    let text = &mut query.commands[at].text;
                    *text = format!("(assert (not {})", text.split_once("assert")?.1.trim_start()).into();
                } else if is_changed {
                    query.commands.remove(at);
                }
            }
            Some(query.to_string())
        })
    }
}
