//! `casc import`, `merge`, `compare`, `analyse` and `stats`.

mod analyse;
mod compare;
mod gate;
mod import;
mod merge;
mod published;
mod text;
mod verdicts;

use serde_json::Value;

use crate::arena::{Arena, list};

impl Arena {
    /// Imports a table, with the options that follow the run's name.
    pub(crate) fn import(&self, run_and_options: &str, table: &str) {
        self.write("table.csv", table);
        self.stdout(&format!("import table.csv --out {run_and_options}"));
    }
}

/// An arena with this table as `run`.
fn imported(options: &str, table: &str) -> Arena {
    let arena = Arena::new();
    arena.import(format!("run {options}").trim_end(), table);
    arena
}

/// The first item of a list that has this text under the key.
#[track_caller]
fn item<'a>(value: &'a Value, list_key: &str, key: &str, text: &str) -> &'a Value {
    list(value, list_key).iter().find(|item| item[key] == text).unwrap()
}
