//! Small changes to a problem that may turn its status round. A soundness trial hides such problems among the others.

mod dimacs;
mod smtlib;
mod smv;
mod tptp;

use std::path::Path;

use crate::random::Random;
use crate::{Error, Language, Problem};

/// What a lookalike is to be.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// Satisfiable, or else refutable.
    pub satisfiable: bool,
    /// How much may change, from 0 to 1.
    pub boldness: f64,
    /// Whether the included files must stay as they are.
    pub keeps_includes: bool,
    /// The same seed makes the same changes on every machine.
    pub seed: u64,
}

/// A problem that differs from another in a few places.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lookalike {
    /// In the language of the other. It includes files under the same names, unless it has `axioms`.
    pub text: String,
    /// The name and text of the one file that it includes in place of the other's.
    pub axioms: Option<(String, String)>,
    /// Whether it was built to have the wanted status. Otherwise a prover has to find out.
    pub is_certain: bool,
}

impl Lookalike {
    /// Changes `problem`, whose includes start from `library`. Gives none if no change fits.
    ///
    /// # Errors
    ///
    /// If the problem cannot be read.
    pub fn of(problem: &Problem, library: &Path, aim: Aim) -> Result<Option<Self>, Error> {
        let (path, change) = (&problem.path, Change { aim, random: Random::new(aim.seed, 0) });
        let alone = |is_certain| move |text| Self { text, axioms: None, is_certain };
        Ok(match problem.language {
            Language::Tptp => change.tptp(path, library)?,
            Language::Dimacs | Language::Qdimacs => change.clauses(path, problem.language)?.map(alone(true)),
            Language::SmtLib => change.script(path)?.map(alone(false)),
            Language::Smv => change.model(path)?.map(alone(false)),
        })
    }
}

struct Change {
    aim: Aim,
    random: Random,
}
