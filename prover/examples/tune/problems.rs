//! The tuning problems, by section.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use formats::smtlib::Script;
use prover::tuning::{MILLISECOND, Subject};
use prover::{Ending, Intent, SliceReport, Solution, Strategy};
use tptp_parser::{Problem, Reader};

use crate::records::Run;
use crate::{Result, axioms, folds};

const CLASSES: &str = "classes.tsv";
/// The status of a client's goal. Its encoding may have lost what makes it true, so a model is no fault.
const GOAL: &str = "Goal";

pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    pub(crate) rating: f64,
    provable: bool,
    is_goal: bool,
    subject: OnceCell<Subject<'static>>,
}

pub(crate) enum Text {
    Tptp(Problem),
    Smtlib(Script),
}

impl Text {
    /// Includes resolve against `$TPTP`.
    pub(crate) fn read(path: &Path) -> Result<Text> {
        Ok(if path.extension().is_some_and(|extension| extension == "smt2") {
            Text::Smtlib(Script::parse(fs::read(path)?)?)
        } else {
            Text::Tptp(Reader::new().search(std::env::var_os("TPTP")).read_path(path)?)
        })
    }

    /// None if the prover refuses the problem.
    pub(crate) fn subject(&self) -> Option<Subject<'_>> {
        match self {
            Text::Tptp(problem) => Subject::new(problem),
            Text::Smtlib(script) => Subject::of_script(script),
        }
    }
}

/// Reads a table with the columns problem, status and rating, and notes the section of each problem that has a
/// known status and that the prover takes.
pub(crate) fn classify(set: &Path, root: &Path) -> Result<()> {
    let mut table = String::new();
    for row in fs::read_to_string(set)?.lines().skip(1) {
        let [path, status, rating, ..] = row.split('\t').collect::<Vec<_>>()[..] else { continue };
        let intent = match status {
            "Theorem" | "Unsatisfiable" | "ContradictoryAxioms" | GOAL => Intent::Prove,
            "Satisfiable" | "CounterSatisfiable" => Intent::Disprove,
            _ => continue,
        };
        let path = root.join(path);
        if let Some(subject) = Text::read(&path)?.subject() {
            let section = subject.section(intent).replace(' ', "-");
            writeln!(table, "{section}\t{}\t{rating}\t{status}", path.display())?;
        }
    }
    Ok(fs::write(CLASSES, table)?)
}

pub(crate) fn sections() -> Result<BTreeSet<String>> {
    Ok(fs::read_to_string(CLASSES)?
        .lines()
        .filter_map(|row| Some(row.split_once('\t')?.0.to_owned()))
        .collect())
}

pub(crate) fn load_all(section: &str) -> Result<Vec<Entry>> {
    let table = fs::read_to_string(CLASSES)?;
    let entries = table.lines().filter_map(|row| match row.split('\t').collect::<Vec<_>>()[..] {
        [own, path, rating, status] if own == section => Some(Entry {
            path: path.into(),
            rating: rating.parse().unwrap_or(0.5),
            provable: section.ends_with("-prove"),
            is_goal: status == GOAL,
            subject: OnceCell::new(),
        }),
        _ => None,
    });
    Ok(entries.collect())
}

/// Leaves out the problems that no prover solves, and most of those that every prover does.
pub(crate) fn load(section: &str) -> Result<Vec<Entry>> {
    let kept = load_all(section)?
        .into_iter()
        .enumerate()
        .filter(|(i, entry)| entry.rating < 1.0 && (entry.rating > 0.05 || i % 4 == 0));
    Ok(kept.map(|(_, entry)| entry).collect())
}

impl Entry {
    pub(crate) fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn subject(&self) -> &Subject<'static> {
        let text =
            || Box::leak(Box::new(Text::read(&self.path).expect("it was read when it was classified")));
        self.subject.get_or_init(|| text().subject().expect("it was taken then"))
    }

    /// Runs a strategy for `limit` milliseconds of work. A wrong answer or a panic ends the tuning.
    pub(crate) fn run(&self, strategy: &Strategy, limit: f64) -> (Run, SliceReport) {
        folds::forget(&self.name());
        let outcome = self.subject().run(strategy, (limit * MILLISECOND as f64) as u64);
        let proved = outcome.solution.as_ref().map(|solution| matches!(solution, Solution::Proof(_)));
        if let Some(Solution::Proof(proof)) = &outcome.solution {
            axioms::note(&self.name(), proof).expect("the working folder can be written");
        }
        let slice = &outcome.slices[0];
        assert!(slice.ending != Ending::Failed, "{} fails with {strategy}", self.path.display());
        assert!(
            self.is_goal || proved != Some(!self.provable),
            "{} is not {} with {strategy}",
            self.path.display(),
            outcome.status
        );
        (
            Run { solved: proved == Some(self.provable), work: slice.work as f64 / MILLISECOND as f64 },
            slice.clone(),
        )
    }
}
