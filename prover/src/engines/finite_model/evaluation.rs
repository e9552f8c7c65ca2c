//! Evaluation of equations in the solver's partial tables, as in SEM and Mace4, but with learning.
//!
//! Flattening gives each subterm a variable, so a deep equation has too many instances to ground. Here only its own
//! variables are enumerated. An instance computes its subterms until it meets an empty cell, and waits there. At
//! the top, it hands the solver the one flat instance that the tables make unit or false.

use solvers::sat::{Lit, Next, Solver};
use solvers::{Budget, Stop};

use super::encoding::{Encoding, atom};
use super::equation::{Element, Equation};
use super::flat::{Arg, FlatClause, volume};

const EMPTY: Element = Element::MAX;

/// The most subterms and variables that all instances may have together.
const MAX_VALUES: u64 = 1 << 26;

/// An instance that goes on when a cell is filled.
#[derive(Clone, Copy)]
struct Waiter {
    equation: u32,
    /// Where its values start.
    values: u32,
    /// How many of its subterms are known.
    step: u32,
}

/// How to undo the filling of a cell.
struct Filling {
    /// On the trail.
    place: usize,
    cell: usize,
    /// The length of `waited` before.
    waited: usize,
}

/// A cell goes by its first propositional variable.
#[derive(Default)]
pub(super) struct Evaluator {
    equations: Vec<Equation>,
    /// Of each instance in turn. A waiter's are intact up to its step, since later waiters go first.
    values: Vec<Element>,
    /// By propositional variable: the cell that it fills.
    cells: Vec<Option<u32>>,
    /// By cell.
    table: Vec<Element>,
    waiters: Vec<Vec<Waiter>>,
    /// The cells that have got a waiter, oldest first.
    waited: Vec<u32>,
    fillings: Vec<Filling>,
    /// How much of the trail is in the table.
    seen: usize,
    lemma: Vec<Lit>,
    /// Half units of work that are not charged yet.
    ticks: u64,
}

impl Evaluator {
    pub(super) fn new(encoding: &Encoding, budget: &mut Budget) -> Result<Evaluator, Stop> {
        let Encoding { problem, sizes, bases, solver } = encoding;
        if sizes.iter().any(|&size| size > EMPTY.into()) {
            return Err(Stop::Memory);
        }
        let count = solver.var_count();
        budget.reserve(33 * count)?;
        budget.spend(count as u64)?;
        let mut cells = vec![None; count];
        for (relation, &base) in problem.relations.iter().zip(bases) {
            let Some(&result) = relation.columns.last().filter(|_| relation.function) else { continue };
            for at in 0..volume(&relation.columns, sizes) as usize {
                cells[base + at] = Some((base + at - at % sizes[result] as usize) as u32);
            }
        }
        let (table, waiters) = (vec![EMPTY; count], vec![Vec::new(); count]);
        let mut evaluator = Evaluator { cells, table, waiters, ..Evaluator::default() };
        problem.equations.iter().try_for_each(|clause| evaluator.add(clause, encoding, budget))?;
        Ok(evaluator)
    }

    /// Lets every instance wait at its first cell.
    fn add(&mut self, clause: &FlatClause, encoding: &Encoding, budget: &mut Budget) -> Result<(), Stop> {
        let equation = Equation::new(clause, encoding);
        let subsorts = Vec::from_iter(equation.variables.iter().map(|&x| clause.variables[x]));
        let instances = volume(&subsorts, encoding.sizes);
        let values = instances.saturating_mul(equation.width as u64).saturating_add(self.values.len() as u64);
        if values > MAX_VALUES {
            return Err(Stop::Memory);
        }
        // An instance may come to wait at each of its subterms, so most of the memory is taken only in the search.
        budget.reserve(values as usize * (5 + size_of::<Waiter>()))?;
        for instance in 0..instances as usize {
            let start = self.values.len();
            self.values.resize(start + equation.width, 0);
            for (&x, value) in equation.variables.iter().zip(encoding.arguments(&subsorts, instance)) {
                self.values[start + x] = value as Element;
            }
            let cell = equation.inner.first().unwrap_or(&equation.left).cell(&self.values[start..]);
            self.waiters[cell].push(Waiter {
                equation: self.equations.len() as u32,
                values: start as u32,
                step: 0,
            });
            budget.spend(5)?;
        }
        self.equations.push(equation);
        Ok(())
    }

    /// As [`Solver::solve_within`], for the clauses and the equations together.
    pub(super) fn solve_within(
        &mut self,
        solver: &mut Solver,
        conflicts: u64,
        assumptions: &[Lit],
        budget: &mut Budget,
    ) -> Result<Option<bool>, Stop> {
        solver.begin(assumptions);
        while solver.settle(budget)? {
            if self.follow_trail(solver, budget)? {
                continue;
            }
            match solver.next_step() {
                Next::Failed => break,
                Next::Complete => return Ok(Some(true)),
                _ if solver.conflicts() > conflicts => return Ok(None),
                Next::Assume(lit) | Next::Choose(lit) => solver.decide(lit),
            }
        }
        Ok(Some(false))
    }

    /// Fills cells from the trail until one gives lemmas, and tells if one did.
    ///
    /// No decision comes before the whole trail is seen. So the cell is of the last level, and whatever undoes a
    /// conclusion, or interrupts its waiters, empties it again.
    fn follow_trail(&mut self, solver: &mut Solver, budget: &mut Budget) -> Result<bool, Stop> {
        self.rewind(solver.take_unchanged());
        let mut has_lemmas = false;
        while !has_lemmas && let Some(&lit) = solver.trail().get(self.seen) {
            self.seen += 1;
            let Some(cell) = self.cells[lit.var().index()].filter(|_| lit.is_positive()) else { continue };
            let cell = cell as usize;
            self.table[cell] = (lit.var().index() - cell) as Element;
            self.fillings.push(Filling { place: self.seen - 1, cell, waited: self.waited.len() });
            for at in 0..self.waiters[cell].len() {
                if self.resume(self.waiters[cell][at], solver) {
                    has_lemmas = true;
                    solver.add_lemma(&self.lemma);
                    self.rewind(solver.take_unchanged());
                    if self.table[cell] == EMPTY || solver.assigned(self.lemma[0]) != Some(true) {
                        break;
                    }
                }
            }
            budget.spend(std::mem::take(&mut self.ticks) / 2)?;
        }
        Ok(has_lemmas)
    }

    /// Forgets all but so much of the trail.
    fn rewind(&mut self, length: usize) {
        self.seen = self.seen.min(length);
        while let Some(Filling { cell, waited, .. }) = self.fillings.pop_if(|filling| filling.place >= length)
        {
            self.table[cell] = EMPTY;
            self.ticks += (self.waited.len() - waited) as u64;
            self.waited.drain(waited..).for_each(|cell| _ = self.waiters[cell as usize].pop());
        }
    }

    /// Evaluates an instance as far as the table goes, and tells if that gave a `lemma`.
    #[inline]
    fn resume(&mut self, mut waiter: Waiter, solver: &Solver) -> bool {
        let Equation { inner, left, right, width, .. } = &self.equations[waiter.equation as usize];
        let values = &mut self.values[waiter.values as usize..][..*width];
        let mut wait = |cell: usize, waiter| {
            self.waiters[cell].push(waiter);
            self.waited.push(cell as u32);
        };
        self.ticks += 2;
        for lookup in &inner[waiter.step as usize..] {
            self.ticks += 1;
            let cell = lookup.cell(values);
            if self.table[cell] == EMPTY {
                wait(cell, waiter);
                return false;
            }
            if let Arg::Variable(x) = lookup.result {
                values[x] = self.table[cell];
            }
            waiter.step += 1;
        }
        let (implied, premise) = match right {
            None => (left.entry(values), None),
            Some(right) => {
                // Either side gives its value to the other.
                let (left, right) = (left.cell(values), right.cell(values));
                let (from, to) = if self.table[right] == EMPTY { (left, right) } else { (right, left) };
                if self.table[from] == EMPTY {
                    wait(from, waiter);
                    wait(to, waiter);
                    return false;
                }
                let value = usize::from(self.table[from]);
                (to + value, Some(from + value))
            }
        };
        if solver.assigned(atom(implied)) == Some(true) {
            return false;
        }
        self.ticks += 8 * (inner.len() as u64 + 2);
        self.lemma.clear();
        self.lemma.extend(inner.iter().map(|it| it.entry(values)).chain(premise).map(|entry| !atom(entry)));
        self.lemma.sort_unstable();
        self.lemma.dedup();
        self.lemma.insert(0, atom(implied));
        true
    }
}
