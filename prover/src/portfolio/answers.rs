//! The answers to a question that its proof does not give: further ones, and those to a translated problem.
//!
//! Saturation refutes the clauses again and again, each time passing over the answers that are known.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use solvers::{Budget, Limits, Stop};

use super::strategy::Engine;
use super::{Options, Outcome, Strategy, Task};
use crate::clauses::clausify::{self, clausify};
use crate::clauses::{Cnf, Node, Verdict};
use crate::input::Theory;
use crate::logic::{Literal, Origin};
use crate::proof::{Printer, Solution};

/// Tuples of terms, of which at least one is an answer.
type Answer = Vec<Vec<String>>;

struct Search {
    strategy: Strategy,
    budget: Budget,
    found: Vec<Answer>,
    wanted: usize,
}

pub(crate) fn add_answers(task: &Task, options: &Options, mut limits: Limits, outcome: &mut Outcome) {
    let (Some(Solution::Proof(proof)), Some(winner)) = (&mut outcome.solution, &outcome.strategy) else {
        return;
    };
    if !task.is_question(options) || task.theory().is_some() && options.answers <= 1 {
        return;
    }
    // The proof must still be printed in time.
    let now = Instant::now();
    limits.deadline = limits.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(0.8));
    let is_enough = winner.engine == Engine::Saturation && options.answers <= 1;
    let work = if options.answers > 1 { u64::MAX } else { Budget::SECOND };
    let mut search = Search {
        strategy: if is_enough { winner.clone() } else { Strategy::default() },
        budget: Budget::new(limits.clone(), work),
        found: Vec::from_iter(Some(proof.answers.clone()).filter(|answer| !answer.is_empty())),
        wanted: options.answers.max(1),
    };
    // Whatever ends the search, the answers so far stand.
    _ = catch_unwind(AssertUnwindSafe(|| match task {
        Task::FirstOrder(theory) => search.run(theory, &mut |cnf, literals| write(theory, cnf, literals)),
        Task::HigherOrder(source) => {
            let translation = winner.translation.clone().unwrap_or_default();
            source
                .ask(&translation, &mut Budget::new(limits, work), |theory, write| search.run(theory, write))
        }
    }));
    let mut found = search.found.into_iter();
    proof.answers = found.next().unwrap_or_default();
    outcome.more_answers = found.collect();
}

impl Search {
    fn run(
        &mut self,
        theory: &Theory,
        write: &mut dyn FnMut(&Cnf, &[Literal]) -> Option<Answer>,
    ) -> Result<(), Stop> {
        let options = clausify::Options { answers: true, ..self.strategy.clausify.clone() };
        let mut cnf = clausify(theory, &options, &mut self.budget)?;
        while self.found.len() < self.wanted
            && let Verdict::Refuted(step) = self.strategy.search(&mut cnf, &mut self.budget, None)?
            && let Node::Clause { literals, .. } = cnf.derivation.node(step)
            && !literals.is_empty()
            && literals.iter().all(|literal| literal.positive)
        {
            let answer = write(&cnf, literals).filter(|answer| !self.found.contains(answer));
            self.found.extend(answer);
            cnf.answered.push(literals.clone());
        }
        Ok(())
    }
}

/// None if it has a symbol that only its proof would explain.
fn write(theory: &Theory, cnf: &Cnf, literals: &[Literal]) -> Option<Answer> {
    let (terms, mut printer) = (&cnf.terms, Printer::new(theory, &cnf.terms));
    let mut is_plain = true;
    for &term in literals.iter().flat_map(|literal| terms.args(literal.left)) {
        terms.walk(term, &mut |part| {
            is_plain &= part.is_variable()
                || !matches!(terms.signature[terms.head(part)].origin, Origin::Skolem | Origin::Definition);
        });
    }
    let tuple = |literal: &Literal| terms.args(literal.left).iter().map(|&term| printer.term(term)).collect();
    is_plain.then(|| literals.iter().map(tuple).collect())
}
