//! An incremental, deterministic SAT solver, by conflict-driven clause learning.

mod analysis;
mod arena;
mod database;
mod dimacs;
mod drat;
mod elimination;
mod literal;
mod order;
mod propagation;
mod resolution;
mod restarts;
mod stepping;
#[cfg(test)]
mod tests;
mod trace;
mod watches;

pub use dimacs::{decide, decide_with_proof};
pub use drat::Sink;
pub use literal::{Lit, Var};
pub use resolution::Step;
pub use stepping::Next;

use crate::budget::{Budget, Stop};
use analysis::Analysis;
use arena::{Arena, Clause};
use order::Order;
use restarts::Restarts;
use trace::{Details, Source, Trace};
use watches::Watches;

/// How a variable got its value.
#[derive(Clone, Copy, Debug, Default)]
struct Assignment {
    level: u32,
    /// The implying [`Clause`] or [`DECISION`]; at level 0, the [`Source`] of the unit.
    reason: u32,
}

const DECISION: u32 = u32::MAX;
const TRUE: i8 = 1;
const FREE: i8 = 0;
const FALSE: i8 = -1;

/// Work is counted in ticks, several to a unit of the budget.
const TICKS_PER_UNIT: u64 = 4;

/// A growing set of clauses. A call of [`solve`](Self::solve) starts from the last model and undoes only as
/// much of it as the new clauses demand.
#[derive(Debug, Default)]
pub struct Solver {
    /// Whether to spare a deep trail: no long jumps back, and fewer restarts. That pays where a model takes
    /// thousands of decisions and of easy conflicts that have little to do with each other.
    pub chronological: bool,
    arena: Arena,
    /// The clauses from here on are not watched yet.
    pending: Clause,
    learnt: Vec<Clause>,
    watches: Watches,
    trace: Trace,
    drat: drat::Drat,
    /// The empty clause, once it is derived.
    refutation: Option<Source>,
    /// The clause that denies the failed assumptions, if the solver is proving.
    failure: Option<Source>,

    /// By literal.
    values: Vec<i8>,
    assignments: Vec<Assignment>,
    trail: Vec<Lit>,
    /// Where each decision level above 0 starts on the trail.
    levels: Vec<u32>,
    propagated: usize,
    /// How much of the trail has stood since a theory last asked.
    unchanged: usize,
    assumptions: Vec<Lit>,
    failed: Vec<Lit>,

    order: Order,
    phases: Vec<bool>,
    /// The values on the longest trail without conflict since the last restart, which the stable mode aims at.
    targets: Vec<i8>,
    target_length: usize,
    restarts: Restarts,
    schedule: database::Schedule,
    analysis: Analysis,
    scratch: Vec<Lit>,
    /// Work that is not charged yet.
    ticks: u64,
}

impl Solver {
    /// A solver that can tell its [`core`](Self::core), at some cost in memory.
    pub fn tracing() -> Solver {
        let mut solver = Solver::default();
        solver.trace.enabled = true;
        solver
    }

    /// A solver that can also tell its [`refutation`](Self::refutation), at more cost.
    pub fn proving() -> Solver {
        let mut solver = Solver::tracing();
        solver.trace.details = Some(Details::default());
        solver
    }

    /// Makes fresh variables until there are so many.
    pub fn grow(&mut self, count: usize) {
        (self.var_count()..count).for_each(|_| _ = self.new_var());
    }

    /// A fresh variable, whose phase is false.
    pub fn new_var(&mut self) -> Var {
        self.values.extend([FREE; 2]);
        self.assignments.push(Assignment::default());
        self.phases.push(false);
        self.targets.push(FREE);
        self.watches.add_var();
        self.order.add_var();
        self.analysis.add_var();
        Var::from_index(self.var_count() - 1)
    }

    /// The number of variables.
    pub fn var_count(&self) -> usize {
        self.assignments.len()
    }

    /// Adds a clause, which may repeat literals or be a tautology. The last model stays readable.
    pub fn add_clause(&mut self, lits: &[Lit]) {
        let source = self.trace.add(lits);
        if lits.iter().any(|&lit| self.is_fixed(lit)) {
            return;
        }
        let mut kept = std::mem::take(&mut self.scratch);
        kept.clear();
        kept.extend(lits.iter().filter(|&&lit| !self.is_fixed(!lit)));
        kept.sort_unstable();
        kept.dedup();
        if kept.windows(2).all(|pair| pair[0] != !pair[1]) {
            let source = if self.trace.enabled { self.without_fixed(lits, source) } else { source };
            match kept[..] {
                [] => self.refutation = self.refutation.or(Some(source)),
                [unit] if self.levels.is_empty() => self.assign(unit, source.0),
                _ => _ = self.arena.push(&kept, 0, source),
            }
        }
        self.scratch = kept;
    }

    /// Whether the clauses have a model in which the assumptions hold. After a [`Stop`], another call goes on.
    pub fn solve(&mut self, assumptions: &[Lit], budget: &Budget) -> Result<bool, Stop> {
        self.solve_within(u64::MAX, assumptions, budget)?.ok_or(Stop::Work)
    }

    /// As [`solve`](Self::solve), but gives up after so many conflicts.
    pub fn solve_within(
        &mut self,
        conflicts: u64,
        assumptions: &[Lit],
        budget: &Budget,
    ) -> Result<Option<bool>, Stop> {
        self.begin(assumptions);
        self.watch_pending(budget)?;
        while self.refutation.is_none() {
            if let Some(conflict) = self.propagate() {
                self.learn(conflict);
            } else if self.restarts.conflicts > conflicts {
                return Ok(None);
            } else if self.restarts.due(if self.chronological { self.levels.len() as u64 / 16 } else { 0 }) {
                self.restart();
            } else if self.reduction_due() {
                self.reduce(budget)?;
            } else if let Some(&assumption) = assumptions.get(self.levels.len()) {
                if self.values[assumption.index()] == FALSE {
                    self.explain_failure(assumption);
                    break;
                }
                self.decide(assumption);
            } else if let Some(var) = self.best_var() {
                self.decide(self.preferred(var));
            } else {
                return Ok(Some(true));
            }
            self.charge(budget)?;
        }
        Ok(Some(false))
    }

    /// Makes `lit` the first guess for its variable.
    pub fn guess(&mut self, lit: Lit) {
        self.phases[lit.var().index()] = lit.is_positive();
    }

    /// The value of `lit` in the model that the last call of `solve` found; its phase if it is newer.
    #[inline]
    pub fn value(&self, lit: Lit) -> bool {
        match self.values[lit.index()] {
            FREE => self.phases[lit.var().index()] == lit.is_positive(),
            value => value == TRUE,
        }
    }

    /// Whether `lit` is known to hold in every model. Clauses added since the last `solve` may not count yet.
    #[inline]
    pub fn is_fixed(&self, lit: Lit) -> bool {
        self.values[lit.index()] == TRUE && self.assignments[lit.var().index()].level == 0
    }

    /// After `solve` gave false: assumptions that cannot hold together. None if the clauses have no model at all.
    pub fn failed_assumptions(&self) -> &[Lit] {
        &self.failed
    }

    /// Added clauses that have no model together, ascending, numbered from 0 by the calls of `add_clause`.
    ///
    /// # Panics
    /// Unless the solver is [`tracing`](Self::tracing), and `solve` gave false with no failed assumption.
    pub fn core(&self) -> Vec<usize> {
        assert!(self.trace.enabled, "only a tracing solver has a core");
        let reached = self.trace.reach(self.refutation.expect("the clauses are refuted"));
        (0..self.trace.added).filter(|&number| reached[number]).collect()
    }

    #[inline]
    fn charge(&mut self, budget: &Budget) -> Result<(), Stop> {
        let ticks = self.ticks + 2 * self.order.take_steps();
        self.ticks = ticks % TICKS_PER_UNIT;
        self.schedule.work += ticks;
        budget.spend(ticks / TICKS_PER_UNIT)
    }

    fn best_var(&mut self) -> Option<Var> {
        self.order.best(|var| self.values[var.positive().index()] == FREE)
    }

    #[inline]
    fn preferred(&self, var: Var) -> Lit {
        let target = if self.restarts.stable { self.targets[var.index()] } else { FREE };
        var.signed(if target == FREE { self.phases[var.index()] } else { target == TRUE })
    }

    /// Opens a level, which stays empty for an assumption that holds already.
    pub fn decide(&mut self, lit: Lit) {
        self.levels.push(self.trail.len() as u32);
        if self.values[lit.index()] == FREE {
            self.assign(lit, DECISION);
        }
    }

    /// Undoes the decisions that would not be made again at once.
    fn restart(&mut self) {
        self.target_length = 0;
        self.order.set_mode(self.restarts.stable);
        let Some(next) = self.best_var() else { return };
        let decision = |level: usize| self.trail[self.levels[level] as usize].var();
        let mut open = self.assumptions.len()..self.levels.len();
        if let Some(level) = open.find(|&level| !self.order.precedes(decision(level), next)) {
            self.backtrack(level);
        }
    }
}
