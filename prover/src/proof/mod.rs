//! From a verdict on clauses to a status, with its proof or model in TSTP.

mod lemmas;
mod model;
mod names;
mod printer;
mod refutation;
mod saturation;
mod skolem;
mod solution;
mod statement;
mod steps;
mod structure;
#[cfg(test)]
mod tests;

use tptp_parser::Language;

pub(crate) use lemmas::{Lemma, Lemmas, Rule};
pub(crate) use model::{Graph, graphs};
pub(crate) use names::Names;
pub(crate) use printer::Printer;
pub use solution::{Interpretation, Proof, ProofStep, Solution};
pub(crate) use steps::Steps;

use crate::clauses::{Cnf, Step, Verdict};
use crate::input::Theory;
use crate::logic::{Literal, Origin, Term};

/// The most symbols in the clauses of a proof. Shared terms can make a short search print without end.
const LONGEST_PROOF: u64 = 20_000_000;

/// Whether the proof that ends in `last` is short enough.
pub(crate) fn is_printable(cnf: &Cnf, last: Step) -> bool {
    cnf.derivation.size(&cnf.terms, last) <= LONGEST_PROOF
}

/// An engine's verdict on `cnf` if it also holds of the problem, and otherwise [`Verdict::Unknown`].
pub(crate) fn vet(cnf: &Cnf, verdict: Verdict) -> Verdict {
    let signature = &cnf.terms.signature;
    // Making an answer literal true satisfies the negated question for nothing.
    let is_whole =
        || !cnf.partial && signature.symbols().all(|symbol| signature[symbol].origin != Origin::Answer);
    match verdict {
        Verdict::Refuted(step) if is_printable(cnf, step) => verdict,
        Verdict::Model(_) if is_whole() && !cnf.models_changed && !cnf.arithmetic => verdict,
        Verdict::Structure(ref model)
            if is_whole() && !cnf.models_changed && cnf.arithmetic == model.bijections.is_empty() =>
        {
            verdict
        }
        // With arithmetic the calculus is incomplete, and knows of a model only if nothing is left to satisfy.
        Verdict::Saturated(mut clauses, calculus)
            if is_whole() && (!cnf.arithmetic || clauses.is_empty()) =>
        {
            // A unit for each pure predicate takes the place of the clauses that it satisfies.
            clauses.extend(cnf.pure.iter().map(|&unit| vec![unit]));
            clauses.extend(clauses.is_empty().then(|| vec![Literal::predicate(true, Term::TRUE)]));
            Verdict::Saturated(clauses, calculus)
        }
        _ => Verdict::Unknown,
    }
}

/// What an engine's verdict on `cnf` shows of the problem, if anything.
pub(crate) fn conclude(theory: &Theory, cnf: &Cnf, verdict: Verdict) -> Option<Solution> {
    Some(match vet(cnf, verdict) {
        Verdict::Refuted(step) => Solution::Proof(refutation::write(theory, cnf, step)),
        Verdict::Unknown => return None,
        // No model of a script is printed.
        _ if theory.words.is_some() => Solution::Model(Interpretation(String::new())),
        Verdict::Model(model) => Solution::FiniteModel(Interpretation(model::write(theory, cnf, &model)?)),
        Verdict::Structure(model) => Solution::Model(Interpretation(structure::write(theory, cnf, &model)?)),
        Verdict::Saturated(clauses, calculus) => {
            Solution::Saturation(Interpretation(saturation::write(theory, cnf, &clauses, &calculus)))
        }
    })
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
    Printer::new(theory, &cnf.terms).clause_set(clauses)
}

/// The statements of a model, from the conjuncts on its domains and on its mappings.
pub(crate) fn interpretation(language: Language, names: &mut Names, parts: [Vec<String>; 2]) -> String {
    let parts = ["domains", "mappings"].into_iter().zip(parts).filter(|(_, conjuncts)| !conjuncts.is_empty());
    let statement = |(part, conjuncts): (&str, Vec<String>)| {
        let (name, body) = (names.fresh(part), conjuncts.join("\n    & "));
        format!("{language}({name}, interpretation-{part},\n    ( {body} ) ).\n")
    };
    parts.map(statement).collect()
}
