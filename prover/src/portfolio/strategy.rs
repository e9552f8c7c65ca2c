//! A strategy: how to make clauses, and how to search them.

use solvers::{Budget, Stop};

use crate::clauses::{Cnf, Verdict, clausify, preprocess};
use crate::engines::{finite_model, higher_order, instantiation, saturation, smt};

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
    /// Other than 0, it shuffles the clauses and breaks ties.
    pub(super) seed: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Engine {
    #[default]
    Saturation,
    Models,
    Instantiation,
    Smt,
}

impl Strategy {
    pub(super) fn search(
        &self,
        cnf: &mut Cnf,
        budget: &mut Budget,
        examples: Option<&mut Vec<saturation::Example>>,
    ) -> Result<Verdict, Stop> {
        if self.seed != 0 {
            let mut random = fastrand::Rng::with_seed(self.seed);
            random.shuffle(&mut cnf.clauses);
            cnf.clauses.iter_mut().for_each(|clause| random.shuffle(&mut clause.literals));
        }
        preprocess::preprocess(cnf, &self.preprocess, budget)?;
        match self.engine {
            Engine::Saturation => saturation::search(cnf, &self.saturation, self.seed, budget, examples),
            Engine::Models if cnf.arithmetic => Ok(Verdict::Unknown),
            Engine::Models => finite_model::search(cnf, &self.models, budget),
            Engine::Instantiation => instantiation::search(cnf, &self.instantiation, budget),
            Engine::Smt => smt::search(cnf, &self.smt, self.seed, budget),
        }
    }
}
