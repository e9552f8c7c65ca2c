//! The assertion stack. What may be popped, or named in a core, holds only under a guard that each check assumes.

use formats::smtlib::{Function, Term, Terms};
use rustc_hash::FxHashSet;

use super::Ruling;
use super::model::Model;
use super::realisation::realise;
use super::reduction::reduce;
use super::translate::{Encoding, Translation, Uses};
use super::witnesses::Quantified;
use crate::budget::{Budget, Stop};
use crate::sat::Lit;
use crate::smt::ground::Answer;

/// What a check found.
pub(super) enum Finding {
    /// Only the ground solver gives the model.
    Satisfiable(Option<Model>),
    Core {
        names: Vec<String>,
        assumptions: Vec<String>,
        /// Only the prover gives one.
        proof: Option<String>,
    },
    Unknown(&'static str),
}

impl Finding {
    pub(super) const INCOMPLETE: Finding = Finding::Unknown("incomplete");
}

impl From<Stop> for Finding {
    fn from(stop: Stop) -> Finding {
        Finding::Unknown(if stop == Stop::Memory { "memout" } else { "timeout" })
    }
}

struct Assertion {
    term: Term,
    name: Option<String>,
    level: usize,
}

/// Neighbouring assertions that have been translated under one guard.
struct Batch {
    end: usize,
    guard: Option<Lit>,
    size: usize,
}

#[derive(Default)]
pub(super) struct Stack {
    /// Whether the ground solver finds out which named assertions it needs, which costs time.
    pub(super) keeps_cores: bool,
    uses: Uses,
    pub(super) functions: Vec<Function>,
    assertions: Vec<Assertion>,
    /// The numbers of assertions and of functions at each `push`.
    levels: Vec<(usize, usize)>,
    encoding: Option<Encoding>,
    batches: Vec<Batch>,
}

impl Stack {
    pub(super) fn is_empty(&self) -> bool {
        self.assertions.is_empty()
    }

    pub(super) fn depth(&self) -> usize {
        self.levels.len()
    }

    pub(super) fn assert(&mut self, terms: &Terms, term: Term, name: Option<String>) {
        self.uses.count(terms, Some(term));
        self.assertions.push(Assertion { term, name, level: self.depth() });
    }

    pub(super) fn push(&mut self, count: usize) {
        self.levels.resize(self.depth() + count, (self.assertions.len(), self.functions.len()));
    }

    pub(super) fn pop(&mut self, count: usize) {
        let Some((assertions, functions)) = self.levels.drain(self.depth() - count..).next() else { return };
        self.assertions.truncate(assertions);
        self.functions.truncate(functions);
        let Some(encoding) = &mut self.encoding else { return };
        while let Some(batch) = self.batches.pop_if(|batch| batch.end > assertions) {
            encoding.retire(batch.guard.expect("what was pushed has a guard"));
        }
        // The solver goes on deciding the atoms of popped assertions, so it starts afresh when they are most.
        if encoding.size() > 2 * self.batches.iter().map(|batch| batch.size).sum::<usize>() {
            self.encoding = None;
        }
    }

    pub(super) fn clear(&mut self) {
        *self =
            Stack { keeps_cores: self.keeps_cores, uses: std::mem::take(&mut self.uses), ..Stack::default() };
    }

    /// The assertions, and then the assumptions.
    pub(super) fn claims(&self, assumptions: &[(Term, String)]) -> Vec<Term> {
        self.assertions.iter().map(|it| it.term).chain(assumptions.iter().map(|it| it.0)).collect()
    }

    /// What a ruling on the [`claims`](Self::claims) says of the stack.
    pub(super) fn interpret(&self, ruling: Ruling, assumptions: &[(Term, String)]) -> Finding {
        match ruling {
            Ruling::Satisfiable => Finding::Satisfiable(None),
            Ruling::Unsatisfiable(core, proof) => {
                let assumed = core.iter().filter_map(|at| at.checked_sub(self.assertions.len()));
                Finding::Core {
                    names: core.iter().filter_map(|&at| self.assertions.get(at)?.name.clone()).collect(),
                    assumptions: assumed.map(|at| assumptions[at].1.clone()).collect(),
                    proof,
                }
            }
            Ruling::Unknown => Finding::INCOMPLETE,
            Ruling::Stopped(stop) => stop.into(),
        }
    }

    /// Asks the ground solver. It takes all functions as free, and no claim may have a quantifier.
    pub(super) fn check(
        &mut self,
        terms: &Terms,
        assumptions: &[(Term, String)],
        budget: &Budget,
    ) -> Result<Finding, Stop> {
        budget.poll()?;
        self.uses.count(terms, None);
        let made = self.encoding.take().unwrap_or_else(|| {
            self.batches.clear();
            Encoding::new()
        });
        let mut translation = Translation { terms, uses: &self.uses, made };
        let new = self.catch_up(&mut translation, budget)?;
        self.batches.extend(new);
        let mut lits = Vec::from_iter(self.batches.iter().filter_map(|batch| batch.guard));
        let guards = lits.len();
        for &(term, _) in assumptions {
            lits.push(translation.assumption(term, budget)?);
        }
        let finding = match translation.made.solver.check(&lits, budget)? {
            Answer::Satisfiable => {
                let model = Model::of(terms, &self.claims(assumptions), None, |term| translation.value(term));
                model.map_or(Finding::INCOMPLETE, |model| Finding::Satisfiable(Some(model)))
            }
            Answer::Unsatisfiable => {
                let failed = FxHashSet::from_iter(translation.made.solver.failed_assumptions());
                let batches =
                    self.batches.iter().filter(|it| it.guard.is_some_and(|it| failed.contains(&it)));
                let assumed = assumptions.iter().zip(&lits[guards..]).filter(|(_, lit)| failed.contains(lit));
                let named = batches.filter_map(|batch| self.assertions[batch.end - 1].name.clone());
                // Without guards, any of the named assertions may have been needed.
                let all = self.assertions.iter().filter_map(|it| it.name.clone());
                Finding::Core {
                    names: if self.keeps_cores { named.collect() } else { all.collect() },
                    assumptions: assumed.map(|((_, text), _)| text.clone()).collect(),
                    proof: None,
                }
            }
            Answer::Unknown => Finding::INCOMPLETE,
        };
        self.encoding = Some(translation.made);
        Ok(finding)
    }

    /// Asks a new ground solver, which is told what it needs of arrays and datatypes. It gives up at a universal quantifier.
    pub(super) fn check_reduced(
        &self,
        given: &Terms,
        assumptions: &[(Term, String)],
        budget: &Budget,
    ) -> Result<Finding, Stop> {
        let (mut terms, claims) = (given.clone(), self.claims(assumptions));
        let Some(claims) = Quantified::of(given, &claims).skolemise(&mut terms, &claims) else {
            return Ok(Finding::INCOMPLETE);
        };
        let lemmas = reduce(&mut terms, &claims, budget)?;
        let mut stack = Stack { keeps_cores: self.keeps_cores, ..Stack::default() };
        self.assertions
            .iter()
            .zip(&claims)
            .for_each(|(it, &claim)| stack.assert(&terms, claim, it.name.clone()));
        lemmas.formulae.iter().for_each(|&lemma| stack.assert(&terms, lemma, None));
        let assumed = claims[self.assertions.len()..].iter().zip(assumptions);
        let assumed = Vec::from_iter(assumed.map(|(&claim, (_, text))| (claim, text.clone())));
        Ok(match stack.check(&terms, &assumed, budget)? {
            Finding::Satisfiable(Some(free)) if lemmas.is_exact => {
                Finding::Satisfiable(realise(&terms, &claims, &free).map(|model| model.restrict(given)))
            }
            Finding::Satisfiable(_) => Finding::INCOMPLETE,
            finding => finding,
        })
    }

    /// Translates the assertions that have come since the last check.
    fn catch_up(&self, translation: &mut Translation, budget: &Budget) -> Result<Vec<Batch>, Stop> {
        let (mut end, mut batches) = (self.batches.last().map_or(0, |batch| batch.end), Vec::new());
        let is_named = |it: &Assertion| self.keeps_cores && it.name.is_some();
        let together = |a: &Assertion, b: &Assertion| a.level == b.level && !is_named(a) && !is_named(b);
        for batch in self.assertions[end..].chunk_by(together) {
            let before = translation.made.size();
            let guard =
                (batch[0].level > 0 || is_named(&batch[0])).then(|| translation.made.solver.proposition());
            translation.require(&Vec::from_iter(batch.iter().map(|it| it.term)), guard, budget)?;
            end += batch.len();
            batches.push(Batch { end, guard, size: translation.made.size() - before });
        }
        Ok(batches)
    }
}
