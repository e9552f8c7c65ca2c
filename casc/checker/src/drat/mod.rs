//! Checks a SAT solver's proof of unsatisfiability, in DRAT or LRAT.
//!
//! A lemma is an *asymmetric tautology* (AT) if unit propagation refutes its negation. It is a *resolution asymmetric
//! tautology* (RAT) if all its resolvents on its first literal are. Adding either keeps satisfiability.

mod hints;
mod propagation;
mod reading;

use formats::dimacs::Cnf;

use crate::Report;
use crate::budget::{Budget, Work};
use crate::report::count;
use reading::{Proof, Step};

/// What a step leaves.
enum Outcome {
    Sound,
    Refuted,
    Wrong,
    /// The step may rest on the deletion of a clause that the checker has kept.
    Doubtful,
}

/// The report on the proof in a solver's output, if it has one.
pub(crate) fn check(cnf: &Cnf, output: &[u8], clock: &Budget) -> Option<Report> {
    let report = match Proof::read(output, cnf) {
        Ok(proof) if proof.steps.is_empty() => return None,
        Ok(proof) if proof.has_hints => {
            let mut clauses = hints::Clauses::new(&proof);
            follow(&proof, |step| clauses.take(step, clock))
        }
        Ok(proof) => {
            let mut clauses = propagation::Clauses::new(&proof);
            follow(&proof, |step| clauses.take(step, clock))
        }
        Err(reason) => Report::open(reason),
    };
    Some(Report { is_refutation: Some(true), ..report })
}

fn follow(proof: &Proof, mut take: impl FnMut(&Step) -> Work<Outcome>) -> Report {
    let format = if proof.has_hints { "LRAT" } else { "DRAT" };
    for (index, step) in proof.steps.iter().enumerate() {
        let place = || format!("step {} of the {format} proof", index + 1);
        return match take(step) {
            Ok(Outcome::Sound) => continue,
            Ok(Outcome::Refuted) => Report::good(format!(
                "the {format} proof refutes the clauses in {}",
                count(index + 1, "step", "steps")
            )),
            Ok(Outcome::Wrong) => Report::bad(format!("{} does not follow", place())),
            Ok(Outcome::Doubtful) => {
                Report::open(format!("{} follows only if unit clauses are deleted, if at all", place()))
            }
            Err(_) => Report::open(format!("time ran out at {}", place())),
        };
    }
    Report::empty(&format!("the {format} proof ends before the empty clause"))
}
