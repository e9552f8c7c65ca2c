//! Saturation by superposition. On unit equations it is unfailing completion.

mod backlog;
mod clause;
mod counts;
mod evaluation;
mod export;
mod generate;
mod given_clause;
mod goal;
mod guidance;
mod index;
mod lemmas;
mod options;
pub(crate) mod order;
mod passive;
mod selection;
mod simplify;
mod splitting;
#[cfg(test)]
mod tests;
mod workspace;

use solvers::{Budget, Stop};

pub use guidance::{
    CLAUSE_FEATURES, Example, Experience, INFERENCE_FEATURES, Knowledge, Lesson, Network, PATTERNS, Pattern,
    SEARCH, Tally,
};
pub(crate) use lemmas::{Baton, Lemma};
pub(crate) use options::{Loop, Options, Pivots, Preference, Quality, Queue, Selection, Split};
pub(crate) use splitting::Case;

use crate::clauses::{Cnf, Rule, Verdict};
use crate::logic::{Origin, Symbol};

/// Up to this many distinct constants are told apart by axioms, which is complete.
const FEW_DISTINCT: usize = 40;

/// Saturates the clauses. The `seed` breaks ties in the precedence. The trainer may ask for the `lesson` of
/// a proof.
pub(crate) fn search(
    cnf: &mut Cnf,
    options: &Options,
    seed: u64,
    budget: &mut Budget,
    baton: &mut Baton,
    lesson: Option<&mut Lesson>,
) -> Result<Verdict, Stop> {
    let signature = &cnf.terms.signature;
    let question = signature.symbols().any(|symbol| signature[symbol].origin == Origin::Answer);
    // An answer has to be in the problem's own symbols.
    if options.name_goal && !question {
        goal::name_subterms(cnf);
    }
    let mut literals = cnf.clauses.iter().flat_map(|clause| &clause.literals);
    let arithmetic = cnf.arithmetic;
    let equational = arithmetic || literals.any(|literal| literal.positive && literal.is_equation());
    // Without a positive equation, nothing can make two constants equal.
    let many_distinct = equational && !add_distinctness(cnf);
    let properties = workspace::Properties { equational, many_distinct, question, arithmetic };
    given_clause::saturate(cnf, options, properties, seed, budget, baton, lesson)
}

/// Adds the axioms that tell the distinct constants apart, unless there are too many.
fn add_distinctness(cnf: &mut Cnf) -> bool {
    let signature = &cnf.terms.signature;
    let distinct: Vec<Symbol> = signature.symbols().filter(|&symbol| signature[symbol].distinct).collect();
    if distinct.len() > FEW_DISTINCT {
        return false;
    }
    let constants: Vec<_> = distinct.into_iter().map(|symbol| cnf.terms.apply(symbol, &[])).collect();
    for (i, &a) in constants.iter().enumerate() {
        for &b in &constants[..i] {
            if cnf.terms.sort(b) == cnf.terms.sort(a) {
                cnf.tell_apart(a, b, Rule("distinctness"), 1);
            }
        }
    }
    true
}
