//! A strategy: how to make clauses, and how to search them.

use smart_default::SmartDefault;
use solvers::{Budget, Stop};

use super::class::Class;
use crate::clauses::{Cnf, Verdict, clausify, preprocess};
use crate::engines::{finite_model, higher_order, infinite_model, instantiation, saturation, smt};

/// One way to attack a problem: how to make clauses, which engine to run on them, and with which settings.
///
/// It parses from a name (`fixed-point`, `goal-directed`, `breadth-first`, `finite-models`) or from a line as
/// it displays. A line replays a search exactly, but only in the release that printed it: its keys, values and
/// defaults change between releases.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strategy {
    /// For a problem that has to be translated; None for the defaults.
    pub(super) translation: Option<higher_order::Options>,
    pub(super) clausify: clausify::Options,
    pub(super) preprocess: preprocess::Options,
    pub(super) engine: Engine,
    pub(super) saturation: saturation::Options,
    pub(super) models: finite_model::Options,
    pub(super) instantiation: instantiation::Options,
    pub(super) smt: smt::Options,
    /// In place of one saturation.
    pub(super) relay: Option<RelayOptions>,
    /// Other than 0, it shuffles the clauses and breaks ties.
    pub(super) seed: u64,
}

#[derive(Clone, Debug, PartialEq, SmartDefault)]
pub(super) struct RelayOptions {
    /// Whose schedule has the legs. Of their ways to clausify, only the selection of axioms is used.
    #[default(Class::Unit)]
    pub(super) legs: Class,
    /// The milliseconds of work for a leg; twice that the second time that it comes up, and so on.
    #[default(400)]
    pub(super) leg: u32,
    /// How many legs may be under way at once.
    #[default(1)]
    pub(super) runners: u8,
    /// How many lemmas are handed on.
    #[default(200)]
    pub(super) lemmas: u16,
    /// How many cases.
    pub(super) cases: u16,
    /// The most literals of a lemma.
    #[default(1)]
    pub(super) width: u8,
    /// How much it counts for a lemma that it was used, in tenths.
    #[default(5)]
    pub(super) merit: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Engine {
    #[default]
    Saturation,
    Models,
    Infinite,
    Instantiation,
    Smt,
    Qbf,
}

impl Engine {
    /// Whether it finds proofs, and not only models.
    pub(super) fn refutes(self) -> bool {
        matches!(self, Engine::Saturation | Engine::Instantiation | Engine::Smt)
    }
}

impl Strategy {
    /// Shuffles and preprocesses the clauses.
    pub(super) fn prepare(&self, cnf: &mut Cnf, budget: &mut Budget) -> Result<(), Stop> {
        if self.seed != 0 {
            let mut random = fastrand::Rng::with_seed(self.seed);
            random.shuffle(&mut cnf.clauses);
            cnf.clauses.iter_mut().for_each(|clause| random.shuffle(&mut clause.literals));
        }
        preprocess::preprocess(cnf, &self.preprocess, budget)
    }

    pub(super) fn search(
        &self,
        cnf: &mut Cnf,
        budget: &mut Budget,
        lesson: Option<&mut saturation::Lesson>,
    ) -> Result<Verdict, Stop> {
        self.prepare(cnf, budget)?;
        match self.engine {
            Engine::Saturation => {
                saturation::search(cnf, &self.saturation, self.seed, budget, &mut Default::default(), lesson)
            }
            Engine::Models if cnf.arithmetic => Ok(Verdict::Unknown),
            Engine::Models => finite_model::search(cnf, &self.models, budget),
            Engine::Infinite => infinite_model::search(cnf, budget),
            Engine::Instantiation => instantiation::search(cnf, &self.instantiation, budget),
            // It takes formulae, and not clauses.
            Engine::Qbf => Ok(Verdict::Unknown),
            Engine::Smt => smt::search(cnf, &self.smt, self.seed, budget),
        }
    }
}
