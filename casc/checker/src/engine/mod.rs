//! Confirms that a formula follows from others. Each method is sound whatever it is told of the step, and none
//! is complete.

mod calculus;
mod congruence;
mod egraph;
mod propositional;
mod replay;
mod saturation;
mod shifting;
mod tableau;

pub(crate) use egraph::{Bindings, Class, EGraph};
pub(crate) use propositional::Circuit;
pub(crate) use replay::Link;

use crate::budget::{Budget, Work};
use crate::logic::{Clause, Formula};

/// The operations that each method may use on a first try, and on the last.
pub(crate) const QUICK: usize = 300_000;
pub(crate) const THOROUGH: usize = 20_000_000;

/// Whether the closed `premises` entail the closed `conclusion`. `links` say in which order to try them.
pub(crate) fn entails(
    premises: &[&Formula],
    links: &[Link],
    conclusion: &Formula,
    effort: usize,
    clock: &Budget,
) -> bool {
    let size = premises.iter().map(|premise| premise.size()).sum::<usize>() + conclusion.size();
    let attempt =
        |method: &dyn Fn(&Budget) -> Work<bool>| method(&clock.allow(effort + 50 * size)).unwrap_or(false);
    attempt(&|budget| replays(premises, links, conclusion, budget))
        || (premises.len() < 4 && attempt(&|budget| restates(premises, conclusion, budget)))
        || attempt(&|budget| propositional::entails(premises, conclusion, budget))
        || attempt(&|budget| saturation::entails(premises, conclusion, budget))
}

/// Whether all are clauses, and the inferences of the `links` lead to the conclusion.
pub(crate) fn replays(
    premises: &[&Formula],
    links: &[Link],
    conclusion: &Formula,
    budget: &Budget,
) -> Work<bool> {
    let clause = |formula: &Formula| Ok(formula.nnf(budget)?.clause());
    let Some(goal) = clause(conclusion)? else { return Ok(false) };
    let clauses: Option<Vec<Clause>> = premises.iter().map(|it| clause(it)).collect::<Work<_>>()?;
    // A long list of ground clauses is for the SAT solver.
    let is_short = |all: &Vec<Clause>| {
        all.len() < 4
            || all.iter().filter(|it| it.unit().is_none()).count() < 4
            || all.iter().any(|it| it.variables > 0)
    };
    clauses.filter(is_short).map_or(Ok(false), |clauses| replay::derives(&clauses, links, &goal, budget))
}

/// Whether the conclusion is a weaker or equal form of the premises: rearranged, instantiated or in part.
pub(crate) fn restates(premises: &[&Formula], conclusion: &Formula, budget: &Budget) -> Work<bool> {
    if premises.iter().any(|premise| premise.canonical() == conclusion.canonical()) {
        return Ok(true);
    }
    if let [premise] = premises
        && shifting::entails(premise, conclusion, &budget.allow(QUICK + 50 * conclusion.size()))
            .unwrap_or(false)
    {
        return Ok(true);
    }
    tableau::entails(premises, conclusion, budget)
}
