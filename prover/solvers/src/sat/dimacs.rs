//! A whole formula in DIMACS.

use formats::dimacs::Cnf;
use rustc_hash::FxHashMap;

use super::elimination::Eliminator;
use super::{Lit, Solver, Var};
use crate::budget::{Budget, Stop};

/// The work for each literal that the search gets before preprocessing, which easy formulae are not worth.
const GLANCE: u64 = 40;
/// The most that preprocessing gets, likewise.
const PREPROCESSING: u64 = 2000;

/// Decides one formula, with the preprocessing that an incremental solver cannot have. A model has a true
/// literal for each variable that occurs, in the order of the variables.
///
/// # Panics
/// Rather than give a model that is none.
pub fn decide(cnf: &Cnf, budget: &Budget) -> Result<Option<Vec<i32>>, Stop> {
    let numbering = Numbering::of(cnf);
    Ok(search(cnf, &numbering, budget)?.map(|model| {
        let holds = |&literal: &i32| model[numbering.lit(literal).var().index()] == (literal > 0);
        assert!(cnf.clauses().all(|clause| clause.iter().any(holds)), "the model fails a clause");
        let signed = |(&variable, &value): (&i32, &bool)| if value { variable } else { -variable };
        numbering.variables.iter().zip(&model).map(signed).collect()
    }))
}

fn search(cnf: &Cnf, numbering: &Numbering, budget: &Budget) -> Result<Option<Vec<bool>>, Stop> {
    let (count, size) = (numbering.variables.len(), cnf.clauses().map(<[i32]>::len).sum::<usize>() as u64);
    let each_clause = |add: &mut dyn FnMut(&[Lit])| {
        let mut lits = Vec::new();
        for clause in cnf.clauses() {
            lits.clear();
            lits.extend(clause.iter().map(|&literal| numbering.lit(literal)));
            add(&lits);
        }
    };
    let fresh = || {
        let mut solver = Solver::default();
        solver.grow(count);
        solver
    };
    let run = |mut solver: Solver, work| {
        let model =
            |solver: &Solver| (0..count).map(|at| solver.value(Var::from_index(at).positive())).collect();
        Ok(budget.within(work, || solver.solve(&[], budget))?.then(|| model(&solver)))
    };

    let mut solver = fresh();
    each_clause(&mut |clause| solver.add_clause(clause));
    match run(solver, GLANCE * size) {
        Err(Stop::Work) => {}
        outcome => return outcome,
    }
    let mut eliminator = Eliminator::new(count);
    each_clause(&mut |clause| eliminator.add(clause));
    match budget.within(PREPROCESSING * size, || eliminator.simplify(budget)) {
        Ok(()) | Err(Stop::Work) => {}
        Err(stop) => return Err(stop),
    }
    let mut solver = fresh();
    eliminator.clauses().for_each(|clause| solver.add_clause(clause));
    let mut model: Option<Vec<bool>> = run(solver, u64::MAX)?;
    model.iter_mut().for_each(|model| eliminator.extend(model));
    Ok(model)
}

/// Dense numbers for the variables that occur, so that a few great ones cost nothing.
struct Numbering {
    /// Ascending.
    variables: Vec<i32>,
    /// Empty if they are dense as they are.
    numbers: FxHashMap<i32, Var>,
}

impl Numbering {
    fn of(cnf: &Cnf) -> Numbering {
        let occurrences = || cnf.clauses().flatten().map(|literal| literal.abs());
        let greatest = occurrences().max().unwrap_or(0);
        if greatest as usize <= occurrences().count() {
            return Numbering { variables: (1..=greatest).collect(), numbers: FxHashMap::default() };
        }
        let mut variables = Vec::from_iter(occurrences());
        variables.sort_unstable();
        variables.dedup();
        Numbering { numbers: variables.iter().copied().zip((0..).map(Var::from_index)).collect(), variables }
    }

    fn lit(&self, literal: i32) -> Lit {
        let dense = Var::from_index(literal.unsigned_abs() as usize - 1);
        (if self.numbers.is_empty() { dense } else { self.numbers[&literal.abs()] }).signed(literal > 0)
    }
}
