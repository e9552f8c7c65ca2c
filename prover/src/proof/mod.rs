//! From a verdict on clauses to a status, with its proof or model in TSTP.

mod model;
mod printer;
mod refutation;
mod solution;
mod structure;
#[cfg(test)]
mod tests;

use tptp_parser::szs::Status;

pub(crate) use printer::Printer;
pub use solution::{Interpretation, Proof, ProofStep, Solution};

use crate::clauses::{Cnf, Verdict};
use crate::input::Theory;
use crate::logic::{Literal, Origin, Term};

/// The most symbols in the clauses of a proof. Shared terms can make a short search print without end.
const LONGEST_PROOF: u64 = 20_000_000;

/// What an engine's verdict on `cnf` says of the problem, if anything.
pub(crate) fn conclude(theory: &Theory, cnf: &Cnf, verdict: Verdict) -> Option<(Status, Solution)> {
    let signature = &cnf.terms.signature;
    // Making an answer literal true satisfies the negated question for nothing.
    let is_whole =
        || !cnf.partial && signature.symbols().all(|symbol| signature[symbol].origin != Origin::Answer);
    let solution = match verdict {
        Verdict::Refuted(step) if cnf.derivation.size(&cnf.terms, step) <= LONGEST_PROOF => {
            let proof = refutation::write(theory, cnf, step);
            let status = if proof.inputs().iter().any(|&index| theory.input(index).role.is_conjecture()) {
                Status::Theorem
            } else if theory.has_conjecture() {
                Status::ContradictoryAxioms
            } else {
                Status::Unsatisfiable
            };
            return Some((status, Solution::Proof(proof)));
        }
        Verdict::Model(model) if is_whole() && !cnf.models_changed && !cnf.arithmetic => {
            Solution::FiniteModel(Interpretation(model::write(theory, cnf, &model)?))
        }
        Verdict::Structure(model) if is_whole() && !cnf.models_changed && cnf.arithmetic => {
            Solution::Model(Interpretation(structure::write(theory, cnf, &model)?))
        }
        // With arithmetic the calculus is incomplete, and knows of a model only if nothing is left to satisfy.
        Verdict::Saturated(clauses) if is_whole() && (!cnf.arithmetic || clauses.is_empty()) => {
            Solution::Saturation(Interpretation(saturation(theory, cnf, &clauses)))
        }
        _ => return None,
    };
    Some((if theory.has_conjecture() { Status::CounterSatisfiable } else { Status::Satisfiable }, solution))
}

/// The clauses as a TPTP problem.
pub(crate) fn write_clauses(theory: &Theory, cnf: &Cnf) -> String {
    let clauses = cnf.clauses.iter().map(|clause| {
        let role = match (clause.goal, clause.hypothesis) {
            (true, _) => "negated_conjecture",
            (_, true) => "hypothesis",
            _ => "axiom",
        };
        (role, clause.literals.as_slice())
    });
    Printer::new(Some(theory), &cnf.terms).clause_set(clauses)
}

/// A saturated set, with a unit for each pure predicate in place of the clauses that it satisfies.
fn saturation(theory: &Theory, cnf: &Cnf, clauses: &[Vec<Literal>]) -> String {
    let units = cnf.pure.iter().map(std::slice::from_ref);
    let mut all: Vec<&[Literal]> = clauses.iter().map(Vec::as_slice).chain(units).collect();
    let truth = [Literal::predicate(true, Term::TRUE)];
    if all.is_empty() {
        all.push(&truth);
    }
    let role = if cnf.models_changed { "plain" } else { "interpretation-herbrand" };
    Printer::new(Some(theory), &cnf.terms).clause_set(all.into_iter().map(|clause| (role, clause)))
}
