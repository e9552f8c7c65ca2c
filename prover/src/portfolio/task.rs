//! A problem as the portfolio holds it.

use solvers::{Budget, Stop};
use tptp_parser::szs::Status;
use tptp_parser::{Problem, Role};

use super::Options;
use crate::engines::higher_order::Source;
use crate::input::premises::graph::Graph;
use crate::input::{Idiom, Refusal, Theory};

pub(crate) enum Task<'a> {
    FirstOrder(Box<Theory<'a>>),
    /// Each strategy translates it in its own way.
    HigherOrder(Source<'a>),
}

impl<'a> Task<'a> {
    /// The formulae of `problem`, and those of a `base` that a batch shares.
    pub(crate) fn new(
        base: Option<&'a Task<'a>>,
        problem: &'a Problem,
        options: &Options,
    ) -> Result<Task<'a>, Refusal> {
        if !matches!(base, Some(Task::HigherOrder(_))) {
            match base
                .and_then(Task::theory)
                .map_or_else(|| Theory::new(problem), |base| base.extend(problem))
            {
                Err(refusal) if refusal.status == Status::Inappropriate && Source::may_take(problem) => {}
                result => {
                    let mut theory = Box::new(result?);
                    theory.any_conjecture = options.any_conjecture;
                    theory.conjecture_is_question = options.conjecture_is_question;
                    return Ok(Task::FirstOrder(theory));
                }
            }
        }
        let problems = base.into_iter().flat_map(Task::problems).chain([problem]).collect();
        Source::new(problems, options.any_conjecture).map(Task::HigherOrder)
    }

    pub(crate) fn theory(&self) -> Option<&Theory<'a>> {
        if let Task::FirstOrder(theory) = self { Some(theory) } else { None }
    }

    pub(super) fn idiom(&self) -> Option<Idiom> {
        match self {
            Task::FirstOrder(theory) => Idiom::of(theory),
            Task::HigherOrder(source) => source.idiom,
        }
    }

    pub(super) fn graph(&self, budget: &mut Budget) -> Result<Graph, Stop> {
        match self {
            Task::FirstOrder(theory) => Ok(theory.graph()),
            Task::HigherOrder(source) => source.graph(budget),
        }
    }

    fn problems(&self) -> Vec<&'a Problem> {
        match self {
            Task::FirstOrder(theory) => theory.problems().collect(),
            Task::HigherOrder(source) => source.problems.clone(),
        }
    }

    pub(super) fn is_question(&self, options: &Options) -> bool {
        let Task::HigherOrder(source) = self else { return self.theory().is_some_and(Theory::is_question) };
        let roles =
            source.problems.iter().flat_map(|problem| problem.formulae()).map(|formula| formula.role());
        let goals = Vec::from_iter(roles.filter(|role| matches!(role, Role::Conjecture | Role::Question)));
        goals == [Role::Question] || options.conjecture_is_question && goals.len() == 1
    }

    pub(super) fn has_conjecture(&self) -> bool {
        let mut formulae = self.problems().into_iter().flat_map(Problem::formulae);
        formulae.any(|formula| matches!(formula.role(), Role::Conjecture | Role::Question))
    }
}
