//! Model-driven instantiation.
//!
//! Each predicate has a default truth value, and the literals that are true by default are a clause's guards.
//! A SAT solver finds a model of the instances so far. The atoms that it raises from their default become
//! facts, and a clause gets an instance wherever facts falsify all its guards. That ends on effectively
//! propositional clauses, with a refutation or a model. With functions it is still complete for refutation,
//! and ends if finitely many terms suffice.

mod defaults;
mod equality;
mod facts;
mod ground;
mod join;
mod model;
mod premises;
mod query;
mod search;
#[cfg(test)]
mod tests;

use solvers::{Budget, Stop};

use crate::clauses::interpretation::Subsorts;
use crate::clauses::{Cnf, Verdict};
use defaults::Defaults;
use ground::{Ground, Reason};
use search::Search;

/// How to search. Every value is worth trying. `triggers` matters only where there are functions: there `Flat`
/// finds models, and `Atoms` finds the most proofs.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub(crate) polarity: Polarity,
    pub(crate) activation: Activation,
    pub(crate) triggers: Triggers,
}

/// The default truth values of predicates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Polarity {
    /// On Horn clauses, this chains forward from the facts.
    #[default]
    False,
    /// False, unless the other leaves fewer variables without a guard.
    MostlyFalse,
    /// True, unless the other leaves fewer variables without a guard. On Horn clauses, true chains backward.
    MostlyTrue,
}

/// When an atom becomes a fact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Activation {
    /// When a model raises it.
    Model,
    /// Also when it is the only literal of an instance that is not a guard.
    #[default]
    Definite,
    /// Whenever an instance could raise it.
    Eager,
}

/// What binds variables. Those that stay free range over all terms of their inferred sort. Only `Flat` is complete.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Triggers {
    /// Guards whose arguments are variables or ground.
    #[default]
    Flat,
    /// All guards, and the atoms and terms of the other literals, as in E-matching.
    Atoms,
}

/// Looks for a refutation or a finite model.
pub(crate) fn search(cnf: &mut Cnf, options: &Options, budget: &mut Budget) -> Result<Verdict, Stop> {
    let own_symbols = cnf.terms.signature.len();
    let premises = premises::split(cnf, budget)?;
    let terms = &mut cnf.terms;
    let subsorts =
        Subsorts::infer(terms, premises.iter().map(|premise| &premise.literals[..]), true, budget)?;
    let subsorts = subsorts.inhabited(&mut terms.signature);
    let defaults = Defaults::choose(terms, &premises, &subsorts, options.polarity, budget)?;

    let mut ground = Ground::new(terms, &defaults);
    for &constant in subsorts.iter().flat_map(|subsort| &subsort.constants) {
        let term = ground.terms.apply(constant, &[]);
        ground.register(term);
    }
    let mut queries = Vec::new();
    for (number, premise) in premises.iter().enumerate() {
        premise.literals.iter().flat_map(|literal| literal.sides()).for_each(|side| ground.register(side));
        if subsorts.variables(number).is_empty() {
            ground.add(&premise.literals, Reason::Premise(number as u32));
        } else {
            let builder = query::Builder::new(ground.terms, &subsorts, number);
            queries.extend(builder.queries(&premise.literals, &defaults, options.triggers));
        }
        budget.spend(30 + 2 * ground.terms.take_work())?;
    }

    let mut search = Search::new(ground, &subsorts, &premises, queries, options.activation);
    if !search.run(budget)? {
        return Ok(Verdict::Refuted(search.ground.refutation(&premises, &mut cnf.derivation)));
    }
    let symbols =
        &subsorts.symbols[..subsorts.symbols.partition_point(|symbol| symbol.index() < own_symbols)];
    let interpretation = model::interpret(&search.ground, &search.classes, &subsorts, symbols);
    interpretation.verdict(cnf, &subsorts, options.triggers == Triggers::Flat, budget)
}
