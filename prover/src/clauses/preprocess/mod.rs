//! Simplifications of a whole clause set before the search. Each keeps satisfiability, and records every new
//! clause as a consequence of old ones.

mod blocked;
mod conditionals;
mod definitions;
mod elimination;
mod pure;
mod resolvent;
mod store;
#[cfg(test)]
mod tests;

use solvers::{Budget, Stop};

use crate::clauses::Cnf;
use store::Store;

/// Which techniques to use.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Options {
    /// Turn equations between conditionals back into Horn clauses.
    pub(crate) conditionals: bool,
    /// Remove the clauses of predicates that occur with one sign only.
    pub(crate) pure: bool,
    /// Remove the definitions of functions that occur nowhere else.
    pub(crate) unused_definitions: bool,
    /// Replace functions by their definitions, which also removes the unused ones.
    pub(crate) unfold: bool,
    /// Remove blocked clauses.
    pub(crate) blocked: bool,
    /// Resolve predicates away where the clause set does not grow.
    pub(crate) eliminate: bool,
}

impl Options {
    /// Whether a finite model of the result is sure to yield one of the problem.
    pub(crate) fn keeps_models(&self) -> bool {
        !(self.conditionals || self.unused_definitions || self.unfold || self.blocked || self.eliminate)
    }
}

/// Applies the techniques. When it stops short, the clauses are still as good as before.
pub(crate) fn preprocess(cnf: &mut Cnf, options: &Options, budget: &mut Budget) -> Result<(), Stop> {
    if *options == Options::default() {
        return Ok(());
    }
    let mut store = Store::new(cnf, budget)?;
    let result = run(&mut store, options, budget);
    store.close();
    cnf.mention_distinct_constants();
    result
}

fn run(store: &mut Store, options: &Options, budget: &mut Budget) -> Result<(), Stop> {
    type Technique = fn(&mut Store, &mut Budget) -> Result<(), Stop>;
    let techniques: [(bool, Technique); 9] = [
        (options.conditionals, conditionals::decode),
        (options.pure, pure::remove),
        (options.unused_definitions || options.unfold, definitions::remove_unused),
        (options.unfold, definitions::unfold),
        (options.eliminate, elimination::eliminate),
        // A definition may have been conditional on a predicate.
        (options.unfold && options.eliminate, definitions::unfold),
        (options.blocked, blocked::remove),
        (options.pure && !options.keeps_models(), pure::remove),
        (options.unused_definitions && (options.eliminate || options.blocked), definitions::remove_unused),
    ];
    techniques
        .into_iter()
        .filter(|(chosen, _)| *chosen)
        .try_for_each(|(_, technique)| technique(store, budget))
}
