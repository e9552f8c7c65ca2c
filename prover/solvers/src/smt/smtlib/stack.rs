//! The assertion stack. What may be popped, or named in a core, holds only under a guard that each check assumes.

use formats::smtlib::{Function, Term, Terms};
use rustc_hash::FxHashSet;

use super::model::Model;
use super::translate::Translation;
use crate::budget::{Budget, Stop};
use crate::sat::Lit;
use crate::smt::ground::Answer;

/// What a check found.
pub(super) enum Finding<'a> {
    Model(Model<'a>),
    Core { names: Vec<&'a str>, assumptions: Vec<&'a str> },
    Unknown(&'static str),
}

struct Assertion<'a> {
    term: Term,
    name: Option<&'a str>,
    level: usize,
}

/// Neighbouring assertions that have been translated under one guard.
struct Batch {
    end: usize,
    guard: Option<Lit>,
    size: usize,
}

pub(super) struct Stack<'a> {
    terms: &'a Terms,
    uses: &'a [u8],
    pub(super) functions: Vec<Function>,
    assertions: Vec<Assertion<'a>>,
    /// The numbers of assertions and of functions at each `push`.
    levels: Vec<(usize, usize)>,
    translation: Option<Translation<'a>>,
    batches: Vec<Batch>,
}

impl<'a> Stack<'a> {
    pub(super) fn new(terms: &'a Terms, uses: &'a [u8]) -> Stack<'a> {
        let (functions, assertions, levels, batches) = Default::default();
        Stack { terms, uses, functions, assertions, levels, translation: None, batches }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.assertions.is_empty()
    }

    pub(super) fn depth(&self) -> usize {
        self.levels.len()
    }

    pub(super) fn assert(&mut self, term: Term, name: Option<&'a str>) {
        self.assertions.push(Assertion { term, name, level: self.depth() });
    }

    pub(super) fn push(&mut self, count: usize) {
        self.levels.resize(self.depth() + count, (self.assertions.len(), self.functions.len()));
    }

    pub(super) fn pop(&mut self, count: usize) {
        let Some((assertions, functions)) = self.levels.drain(self.depth() - count..).next() else { return };
        self.assertions.truncate(assertions);
        self.functions.truncate(functions);
        let Some(translation) = &mut self.translation else { return };
        while let Some(batch) = self.batches.pop_if(|batch| batch.end > assertions) {
            translation.retire(batch.guard.expect("what was pushed has a guard"));
        }
        // The solver goes on deciding the atoms of popped assertions, so it starts afresh when they are most.
        if translation.size() > 2 * self.batches.iter().map(|batch| batch.size).sum::<usize>() {
            self.translation = None;
        }
    }

    pub(super) fn clear(&mut self) {
        *self = Stack::new(self.terms, self.uses);
    }

    pub(super) fn check(
        &mut self,
        assumptions: &'a [(Term, String)],
        budget: &Budget,
    ) -> Result<Finding<'a>, Stop> {
        budget.poll()?;
        let mut translation = self.translation.take().unwrap_or_else(|| {
            self.batches.clear();
            Translation::new(self.terms, self.uses)
        });
        self.catch_up(&mut translation, budget)?;
        let mut lits = Vec::from_iter(self.batches.iter().filter_map(|batch| batch.guard));
        let guards = lits.len();
        for &(term, _) in assumptions {
            lits.push(translation.assumption(term, budget)?);
        }
        let finding = match translation.solver.check(&lits, budget)? {
            Answer::Satisfiable => {
                let claims =
                    self.assertions.iter().map(|it| it.term).chain(assumptions.iter().map(|it| it.0));
                let model = Model::of(self.terms, &Vec::from_iter(claims), |term| translation.value(term));
                model.map_or(Finding::Unknown("incomplete"), Finding::Model)
            }
            Answer::Unsatisfiable => {
                let failed = FxHashSet::from_iter(translation.solver.failed_assumptions());
                let batches =
                    self.batches.iter().filter(|it| it.guard.is_some_and(|it| failed.contains(&it)));
                let assumed = assumptions.iter().zip(&lits[guards..]).filter(|(_, lit)| failed.contains(lit));
                Finding::Core {
                    names: batches.filter_map(|batch| self.assertions[batch.end - 1].name).collect(),
                    assumptions: assumed.map(|((_, text), _)| text.as_str()).collect(),
                }
            }
            Answer::Unknown => Finding::Unknown("incomplete"),
        };
        self.translation = Some(translation);
        Ok(finding)
    }

    /// Translates the assertions that have come since the last check.
    fn catch_up(&mut self, translation: &mut Translation, budget: &Budget) -> Result<(), Stop> {
        let mut end = self.batches.last().map_or(0, |batch| batch.end);
        let together = |a: &Assertion, b: &Assertion| a.level == b.level && a.name.or(b.name).is_none();
        for batch in self.assertions[end..].chunk_by(together) {
            let before = translation.size();
            let guard =
                (batch[0].level > 0 || batch[0].name.is_some()).then(|| translation.solver.proposition());
            translation.require(&Vec::from_iter(batch.iter().map(|it| it.term)), guard, budget)?;
            end += batch.len();
            self.batches.push(Batch { end, guard, size: translation.size() - before });
        }
        Ok(())
    }
}
