//! Interpretations of given sizes, as propositional variables.

use rustc_hash::FxHashSet;
use solvers::sat::{Lit, Solver, Var};
use solvers::{Budget, Stop};

use super::flat::{FlatProblem, volume};
use crate::clauses::Table;
use crate::clauses::interpretation::Interpretation;
use crate::logic::Signature;

/// A variable for each tuple of each relation, in lexicographic order. A cell is a function at some arguments:
/// the variables for its values are consecutive.
pub(super) struct Encoding<'a> {
    pub(super) problem: &'a FlatProblem,
    pub(super) sizes: &'a [u32],
    pub(super) solver: Solver,
    /// The first variable of each relation.
    pub(super) bases: Vec<usize>,
}

pub(super) fn atom(index: usize) -> Lit {
    Var::from_index(index).positive()
}

impl<'a> Encoding<'a> {
    pub(super) fn new(problem: &'a FlatProblem, sizes: &'a [u32], budget: &mut Budget) -> Result<Self, Stop> {
        const BYTES_PER_VARIABLE: usize = 64;
        let atoms = problem.atoms(sizes);
        if atoms > 1 << 25 {
            return Err(Stop::Memory);
        }
        budget.reserve(atoms as usize * BYTES_PER_VARIABLE)?;
        let (mut solver, mut bases) = (Solver::default(), Vec::new());
        for relation in &problem.relations {
            bases.push(solver.var_count());
            for _ in 0..volume(&relation.columns, sizes) {
                solver.new_var();
                budget.spend(3)?;
            }
        }
        Ok(Encoding { problem, sizes, solver, bases })
    }

    /// Gives each cell a value. That it has one within the size of a subsort of `open` is left to an assumption;
    /// these are returned in the same order. A second value is ruled out only where it could help to satisfy a
    /// clause: for functions with positive literals, and for the `ordered` cells. Evaluation needs it everywhere.
    pub(super) fn add_functions(
        &mut self,
        open: &[usize],
        ordered: &FxHashSet<usize>,
        budget: &mut Budget,
    ) -> Result<Vec<Lit>, Stop> {
        let mut guards = vec![None; self.sizes.len()];
        let assumptions =
            open.iter().map(|&subsort| *guards[subsort].insert(self.solver.new_var().positive()));
        let assumptions = assumptions.collect();
        let mut asserted = vec![!self.problem.equations.is_empty(); self.bases.len()];
        let literals = self.problem.clauses.iter().flat_map(|clause| &clause.literals);
        literals
            .filter(|literal| literal.positive)
            .filter_map(|literal| literal.relation)
            .for_each(|at| asserted[at] = true);
        let mut clause = Vec::new();
        for ((relation, &base), asserted) in self.problem.relations.iter().zip(&self.bases).zip(asserted) {
            let Some(&result) = relation.columns.last().filter(|_| relation.function) else { continue };
            let size = self.sizes[result] as usize;
            for cell in (base..base + volume(&relation.columns, self.sizes) as usize).step_by(size) {
                clause.clear();
                clause.extend((cell..cell + size).map(atom));
                if asserted || ordered.contains(&cell) {
                    for (at, &value) in clause.iter().enumerate() {
                        budget.spend(3 * at as u64)?;
                        clause[..at].iter().for_each(|&other| self.solver.add_clause(&[!other, !value]));
                    }
                }
                clause.extend(guards[result].map(|guard| !guard));
                self.solver.add_clause(&clause);
                budget.spend(4 + size as u64)?;
            }
        }
        Ok(assumptions)
    }

    /// The arguments of a relation's cell, by its number.
    pub(super) fn arguments(&self, columns: &[usize], mut number: usize) -> Box<[u32]> {
        let mut args: Box<[u32]> = vec![0; columns.len()].into();
        for (arg, &subsort) in args.iter_mut().zip(columns).rev() {
            *arg = (number % self.sizes[subsort] as usize) as u32;
            number /= self.sizes[subsort] as usize;
        }
        args
    }

    /// The solver's model.
    pub(super) fn decode(&self, signature: &Signature) -> Interpretation {
        let pinned = self.problem.pinned.iter().flat_map(|constants| constants.iter().zip(0..));
        let mut tables: Vec<Table> =
            pinned.map(|(&symbol, default)| Table { symbol, entries: Vec::new(), default }).collect();
        for (relation, &base) in self.problem.relations.iter().zip(&self.bases) {
            let Some(symbol) = relation.symbol else { continue };
            let (columns, result) = relation.columns.split_at(signature[symbol].arity());
            let holds = |at: usize| self.solver.value(atom(base + at));
            let cells = 0..volume(columns, self.sizes) as usize;
            let range = result.first().map_or(2, |&subsort| self.sizes[subsort] as usize);
            let values: Vec<usize> = if relation.function {
                cells
                    .map(|cell| {
                        (0..range).position(|value| holds(cell * range + value)).expect("cells have values")
                    })
                    .collect()
            } else {
                cells.map(|cell| holds(cell).into()).collect()
            };
            let mut counts = vec![0usize; range];
            values.iter().for_each(|&value| counts[value] += 1);
            let default = (0..range).rev().max_by_key(|&value| counts[value]).unwrap_or(0);
            let others = values.iter().enumerate().filter(|&(_, &value)| value != default);
            let entries =
                others.map(|(cell, &value)| (self.arguments(columns, cell), value as u32)).collect();
            tables.push(Table { symbol, entries, default: default as u32 });
        }
        tables.sort_by_key(|table| table.symbol);
        Interpretation { sizes: self.sizes.to_vec(), tables }
    }
}
