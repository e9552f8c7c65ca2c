//! The SAT solver, for the other packages of this project. Literals are numbered as in DIMACS.

use std::time::Instant;

use formats::dimacs::Cnf;
use rustc_hash::FxHashMap;

use crate::budget::{Budget, Limits, Stop};
use crate::sat::{self, Eliminator, Lit, Var};

/// The work for each literal that the search gets before preprocessing, which easy formulae are not worth.
const GLANCE: u64 = 40;
/// The most that preprocessing gets, likewise.
const PREPROCESSING: u64 = 2000;

/// What [`decide`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    /// A true literal for each variable that occurs, in the order of the variables. It has been checked.
    Satisfiable(Vec<i32>),
    /// There is no model.
    Unsatisfiable,
    /// Time or room ran out.
    Unknown,
}

/// Decides one formula, with the preprocessing that an incremental solver cannot have.
///
/// # Panics
/// Rather than give a model that is none.
pub fn decide(cnf: &Cnf, deadline: Option<Instant>) -> Decision {
    let numbering = Numbering::of(cnf);
    match search(cnf, &numbering, &Limits { deadline, ..Limits::default() }) {
        Ok(Some(model)) => {
            let holds = |&literal: &i32| model[numbering.lit(literal).var().index()] == (literal > 0);
            assert!(cnf.clauses().all(|clause| clause.iter().any(holds)), "the model fails a clause");
            let signed = |(&variable, &value): (&i32, &bool)| if value { variable } else { -variable };
            Decision::Satisfiable(numbering.variables.iter().zip(&model).map(signed).collect())
        }
        Ok(None) => Decision::Unsatisfiable,
        Err(_) => Decision::Unknown,
    }
}

fn search(cnf: &Cnf, numbering: &Numbering, limits: &Limits) -> Result<Option<Vec<bool>>, Stop> {
    let (count, size) = (numbering.variables.len(), cnf.clauses().map(<[i32]>::len).sum::<usize>() as u64);
    let budget = |work| Budget::new(limits.clone(), work);
    let each_clause = |add: &mut dyn FnMut(&[Lit])| {
        let mut lits = Vec::new();
        for clause in cnf.clauses() {
            lits.clear();
            lits.extend(clause.iter().map(|&literal| numbering.lit(literal)));
            add(&lits);
        }
    };
    let fresh = || {
        let mut solver = sat::Solver::default();
        (0..count).for_each(|_| _ = solver.new_var());
        solver
    };
    let run = |mut solver: sat::Solver, work| {
        let model = |solver: &sat::Solver| {
            (0..count).map(|at| solver.value(Var::from_index(at).positive())).collect()
        };
        Ok(solver.solve(&[], &mut budget(work))?.then(|| model(&solver)))
    };

    let mut solver = fresh();
    each_clause(&mut |clause| solver.add_clause(clause));
    match run(solver, GLANCE * size) {
        Err(Stop::Work) => {}
        outcome => return outcome,
    }
    let mut eliminator = Eliminator::new(count);
    each_clause(&mut |clause| eliminator.add(clause));
    match eliminator.simplify(&mut budget(PREPROCESSING * size)) {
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
        if self.numbers.is_empty() { lit(literal) } else { self.numbers[&literal.abs()].signed(literal > 0) }
    }
}

/// An incremental SAT solver.
#[derive(Debug, Default)]
pub struct Solver {
    solver: sat::Solver,
    lits: Vec<Lit>,
}

impl Solver {
    /// Adds a clause.
    pub fn add_clause(&mut self, clause: &[i32]) {
        self.read(clause);
        self.solver.add_clause(&self.lits);
    }

    /// Whether the clauses have a model in which the assumptions hold, and the work that it took. There is no
    /// answer if that needs more than `work` units, of which a second has about 10⁸; another call goes on.
    pub fn solve(&mut self, assumptions: &[i32], work: u64) -> (Option<bool>, u64) {
        self.read(assumptions);
        let mut budget = Budget::new(Limits::default(), work);
        (self.solver.solve(&self.lits, &mut budget).ok(), budget.spent())
    }

    /// The value of a literal in the last model. A variable that the solver has not seen is false.
    pub fn value(&self, literal: i32) -> bool {
        let lit = lit(literal);
        if lit.var().index() < self.solver.var_count() { self.solver.value(lit) } else { literal < 0 }
    }

    fn read(&mut self, literals: &[i32]) {
        self.lits.clear();
        self.lits.extend(literals.iter().copied().map(lit));
        while self.lits.iter().any(|lit| lit.var().index() >= self.solver.var_count()) {
            self.solver.new_var();
        }
    }
}

fn lit(literal: i32) -> Lit {
    Var::from_index(literal.unsigned_abs() as usize - 1).signed(literal > 0)
}
