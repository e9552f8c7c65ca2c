//! Finite model finding in the manner of MACE and Paradox: for growing domains, a SAT solver looks for tables
//! that satisfy all instances of the flattened clauses.

mod affine;
mod encoding;
mod equation;
mod evaluation;
mod flat;
mod flattening;
mod grounding;
mod sizes;
mod splitting;
mod symmetry;
#[cfg(test)]
mod tests;

use solvers::{Budget, Stop};

use crate::clauses::interpretation::Subsorts;
use crate::clauses::{Cnf, Verdict};
use encoding::Encoding;
use evaluation::Evaluator;
use flat::volume;
use grounding::Grounder;
use sizes::Sizes;

/// How to search. Every value of the enums is worth trying.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    /// Whether only affine models are sought, and the other settings do not matter.
    pub(crate) affine: bool,
    pub(crate) growth: Growth,
    pub(crate) grounding: Grounding,
    pub(crate) symmetry: Symmetry,
    /// Whether deep equations are evaluated in the tables as these fill, and not grounded.
    pub(crate) evaluate: bool,
    /// Whether an inferred sort without functions and equations starts with an element for each constant.
    pub(crate) herbrand: bool,
    /// Whether the SAT solver backtracks chronologically. Try it with `herbrand`, for many Skolem functions.
    pub(crate) chronological: bool,
    /// The first size to try. Mostly 0; from 4 to 12, it skips sizes that are hard to rule out.
    pub(crate) start: u8,
    /// The thousands of conflicts after which a size is given up for the next; 0 for never. Try 0, 1, 3, 10 and 30.
    pub(crate) patience: u8,
}

/// Which inferred sorts grow when there is no model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Growth {
    /// Those whose size the refutation depends on.
    #[default]
    Blamed,
    /// One of those: a small one that adds few instances.
    Cheapest,
    All,
}

/// Which clauses are grounded at once. The others give only the instances that a candidate model violates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Grounding {
    /// Those with up to ten million instances.
    #[default]
    Eager,
    /// Those with up to 50,000 instances.
    Mixed,
    /// Those with up to 200 instances.
    Lazy,
}

/// Whose values are put in order, to rule out isomorphic models.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Symmetry {
    Constants,
    /// Constants, then functions at small arguments.
    #[default]
    Cells,
    /// Constants, the ground terms of the clauses, then functions at small arguments.
    Terms,
}

/// Looks for a finite model. It never refutes: if there is provably no model, the verdict is `Unknown`.
pub(crate) fn search(cnf: &mut Cnf, options: &Options, budget: &mut Budget) -> Result<Verdict, Stop> {
    if options.affine {
        return affine::search(cnf, budget);
    }
    let clauses = cnf.clauses.iter().map(|clause| &clause.literals[..]);
    let subsorts = Subsorts::infer(&cnf.terms, clauses, false, budget)?;
    let mut problem = flattening::flatten(cnf, &subsorts, options.herbrand, budget)?;
    if options.evaluate {
        equation::set_aside(&mut problem);
    }
    splitting::split(&mut problem, budget)?;
    // Units come first, to spare the instances that they satisfy.
    problem.clauses.sort_by_key(|clause| clause.literals.len());

    let mut candidates = Sizes::new(&subsorts, &problem, options.start.into());
    while let Some(sizes) = candidates.pop() {
        let mut encoding = Encoding::new(&problem, &sizes, budget)?;
        let open = candidates.can_grow(&sizes);
        let blaming = options.growth != Growth::All && open.len() > 1;
        let tight = match solve(&mut encoding, if blaming { &open } else { &[] }, options, budget)? {
            None => return encoding.decode(&cnf.terms.signature).verdict(cnf, &subsorts, true, budget),
            Some(tight) if blaming => tight,
            Some(_) => open,
        };
        candidates.grow(&sizes, &tight, options.growth, budget)?;
    }
    Ok(Verdict::Unknown)
}

/// Leaves a model in the solver, or gives the subsorts of `suspects` whose sizes are to blame that there is none.
fn solve(
    encoding: &mut Encoding,
    suspects: &[usize],
    options: &Options,
    budget: &mut Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    let ordered = encoding.break_symmetry(options.symmetry, budget)?;
    let assumptions = encoding.add_functions(suspects, &ordered, budget)?;
    let limit = match options.grounding {
        Grounding::Eager => 10_000_000,
        Grounding::Mixed => 50_000,
        Grounding::Lazy => 200,
    };
    let mut deferred = Vec::new();
    for clause in &encoding.problem.clauses {
        budget.spend((20 + 8 * clause.literals.len() + clause.variables.len().pow(2)) as u64)?;
        let mut grounder = Grounder::new(clause, encoding);
        if volume(&clause.variables, encoding.sizes) <= limit {
            grounder.add_all(&mut encoding.solver, budget)?;
        } else {
            deferred.push((grounder, 16));
        }
    }
    let has_equations = !encoding.problem.equations.is_empty();
    let mut evaluator = has_equations.then(|| Evaluator::new(encoding, budget)).transpose()?;
    let solver = &mut encoding.solver;
    solver.chronological = options.chronological;
    let patience = if options.patience == 0 { u64::MAX } else { 1000 * u64::from(options.patience) };
    loop {
        let answer = match &mut evaluator {
            Some(evaluator) => evaluator.solve_within(solver, patience, &assumptions, budget)?,
            None => solver.solve_within(patience, &assumptions, budget)?,
        };
        match answer {
            None => return Ok(Some(suspects.to_vec())),
            Some(false) => break,
            Some(true) => {}
        }
        let mut violated = false;
        for (grounder, quota) in &mut deferred {
            if grounder.add_false(*quota, solver, budget)? {
                violated = true;
                *quota = quota.saturating_add(*quota / 8);
            }
        }
        if !violated {
            return Ok(None);
        }
    }
    let blamed = solver.failed_assumptions().iter().filter_map(|lit| assumptions.binary_search(lit).ok());
    Ok(Some(blamed.map(|at| suspects[at]).collect()))
}
