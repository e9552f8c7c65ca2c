//! A whole formula in DIMACS.

use std::io;
use std::mem::swap;

use formats::dimacs::Cnf;
use rustc_hash::FxHashMap;

use super::drat::{Drat, Sink};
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
    answer(cnf, &Numbering::of(cnf), budget, &mut Drat::default())
}

/// As [`decide`], and writes the clauses that it derives in DRAT. If there is no model, the last one is empty.
///
/// # Errors
/// If the proof cannot be written.
pub fn decide_with_proof(
    cnf: &Cnf,
    budget: &Budget,
    sink: Sink,
) -> io::Result<Result<Option<Vec<i32>>, Stop>> {
    let numbering = Numbering::of(cnf);
    let mut drat = Drat::new(sink, numbering.variables.clone());
    let answer = answer(cnf, &numbering, budget, &mut drat);
    if let Ok(None) = answer {
        drat.add(&[]);
    }
    drat.finish().map(|()| answer)
}

fn answer(
    cnf: &Cnf,
    numbering: &Numbering,
    budget: &Budget,
    drat: &mut Drat,
) -> Result<Option<Vec<i32>>, Stop> {
    Ok(search(cnf, numbering, budget, drat)?.map(|model| {
        let holds = |&literal: &i32| model[numbering.lit(literal).var().index()] == (literal > 0);
        assert!(cnf.clauses().all(|clause| clause.iter().any(holds)), "the model fails a clause");
        let signed = |(&variable, &value): (&i32, &bool)| if value { variable } else { -variable };
        numbering.variables.iter().zip(&model).map(signed).collect()
    }))
}

fn search(
    cnf: &Cnf,
    numbering: &Numbering,
    budget: &Budget,
    drat: &mut Drat,
) -> Result<Option<Vec<bool>>, Stop> {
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
    let run = |mut solver: Solver, work, drat: &mut Drat| {
        let model =
            |solver: &Solver| (0..count).map(|at| solver.value(Var::from_index(at).positive())).collect();
        swap(&mut solver.drat, drat);
        let outcome = budget.within(work, || solver.solve(&[], budget));
        swap(&mut solver.drat, drat);
        Ok(outcome?.then(|| model(&solver)))
    };

    let mut solver = fresh();
    each_clause(&mut |clause| solver.add_clause(clause));
    match run(solver, GLANCE * size, drat) {
        Err(Stop::Work) => {}
        outcome => return outcome,
    }
    let mut eliminator = Eliminator::new(count);
    each_clause(&mut |clause| eliminator.add(clause));
    swap(&mut eliminator.drat, drat);
    let outcome = budget.within(PREPROCESSING * size, || eliminator.simplify(budget));
    swap(&mut eliminator.drat, drat);
    match outcome {
        Ok(()) | Err(Stop::Work) => {}
        Err(stop) => return Err(stop),
    }
    let mut solver = fresh();
    eliminator.clauses().for_each(|clause| solver.add_clause(clause));
    let mut model: Option<Vec<bool>> = run(solver, u64::MAX, drat)?;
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
