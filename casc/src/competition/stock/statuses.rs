//! A table of statuses, for problems that have no header.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use problems::Problem;
use tptp_parser::szs::Status;

use super::Placed;
use crate::files;
use crate::judge::Answer;
use crate::messages::unknown;

/// By the problem's name.
#[derive(Default)]
pub(crate) struct Statuses(HashMap<String, Status>);

impl Statuses {
    /// Each row has a problem and then its status, or a status and then a file. Rows before the first such one are
    /// titles and headings.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = files::text(path, 16)?;
        let mut statuses = HashMap::new();
        for (line, number) in text.lines().zip(1..) {
            let marks: &[char] =
                if line.contains(['\t', ',', ';', '|']) { &['\t', ',', ';', '|'] } else { &[' '] };
            let cells = line.split(marks).map(|cell| cell.trim().trim_matches('"').trim());
            let mut cells = cells.filter(|cell| !cell.is_empty());
            let Some(first) = cells.next().filter(|cell| !cell.starts_with(['#', '%'])) else { continue };
            let (second, place) = (cells.next().unwrap_or_default(), format!("{}:{number}", path.display()));
            let is_turned = status(second).is_none() && status(first).is_some() && name(second) != second;
            let (problem, word) = if is_turned { (second, first) } else { (first, second) };
            match status(word) {
                Some(status) => {
                    let earlier = statuses.insert(name(problem), status);
                    ensure!(earlier.is_none_or(|it| it == status), "{place}: {problem} has two statuses");
                }
                None if statuses.is_empty() && name(problem) == problem => {}
                None if word.is_empty() => bail!("{place}: `{problem}` has no status"),
                None => {
                    let usual = ["Theorem", "CounterSatisfiable", "Unsatisfiable", "Satisfiable", "Unknown"];
                    bail!("{place}: {}", unknown("status", word, usual.into_iter()))
                }
            }
        }
        ensure!(!statuses.is_empty(), "{} has no row with a problem and then its status", path.display());
        Ok(Self(statuses))
    }

    pub(crate) fn has(&self, problem: &str) -> bool {
        self.0.contains_key(problem)
    }

    pub(crate) fn apply(&self, problems: &mut [Placed]) {
        for Placed { problem, .. } in problems {
            if let Some(&status) = self.0.get(&problem.name) {
                problem.set_status(status);
            }
        }
    }
}

fn status(cell: &str) -> Option<Status> {
    let is_of_problem =
        |it: &Status| matches!(it, Status::Unknown | Status::Open) || Answer::of(it.name()).is_some();
    cell.replace([' ', '-'], "").parse().ok().filter(is_of_problem)
}

/// A problem's name, given that or its path.
fn name(cell: &str) -> String {
    let file = cell.rsplit(['/', '\\']).next().unwrap_or(cell);
    Problem::name_of(Path::new(file))
}
