//! The engine as the portfolio sees it: clauses in, and a proof or a model out.

mod model;
mod proof;
mod read;
mod write;

use solvers::smt::Solver;
use solvers::{Budget, Stop};

use super::quantifiers::{Ending, Options, Search};
use crate::clauses::{Cnf, Verdict};
use write::Writer;

/// Looks for a refutation or a model.
pub(crate) fn search(
    cnf: &mut Cnf,
    options: &Options,
    seed: u64,
    budget: &mut Budget,
) -> Result<Verdict, Stop> {
    let mut solver = Solver::tracing();
    let (problem, symbols) = read::read(cnf, &mut solver.exprs, budget)?;
    let mut search = Search::new(solver, &problem, options, seed);
    let ending = search.run(budget);
    budget.counts.extend([("rounds", search.rounds), ("instances", search.sources.len() as u64)]);
    let mut writer = Writer::new(&mut cnf.terms, symbols);
    Ok(match ending? {
        Ending::Refuted => Verdict::Refuted(proof::enter(
            &mut search,
            &problem,
            &cnf.clauses,
            &mut writer,
            &mut cnf.derivation,
        )),
        Ending::Model(candidate, defaults) => Verdict::Structure(model::describe(
            &search.solver.exprs,
            &problem,
            &candidate,
            &defaults,
            &mut writer,
        )),
        Ending::Unknown => Verdict::Unknown,
    })
}
