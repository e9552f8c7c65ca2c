//! Incremental satisfiability of circuits.

use solvers::propositional::Solver;

use super::{Aig, Cnf, Edge};
use crate::budget::{Budget, Work};

/// It must be used with one graph, which may grow.
#[derive(Debug, Default)]
pub(crate) struct Sat {
    solver: Solver,
    cnf: Cnf,
}

impl Sat {
    pub(crate) fn assert(&mut self, aig: &Aig, edge: Edge) {
        self.cnf.assert(aig, edge);
    }

    pub(crate) fn solve(&mut self, aig: &Aig, assumptions: &[Edge], budget: &Budget) -> Work<bool> {
        let assumptions: Vec<i32> = assumptions.iter().map(|&edge| self.cnf.literal(aig, edge)).collect();
        let added = self.cnf.clauses().map(|clause| self.solver.add_clause(clause)).count();
        self.cnf.clear();
        budget.spend(100 + 20 * added as u64)?;
        loop {
            // In pieces, so that the clock is looked at.
            let (answer, work) = self.solver.solve(&assumptions, budget.left().min(Budget::SECOND / 4));
            let outcome = budget.spend(work);
            if let Some(answer) = answer {
                return Ok(answer);
            }
            outcome?;
        }
    }

    /// The value of a leaf in the last model.
    pub(crate) fn value(&self, leaf: Edge) -> bool {
        self.cnf.known(leaf).map_or(leaf.is_negated(), |literal| self.solver.value(literal))
    }

    /// The value of every edge in the last model.
    pub(crate) fn model(&self, aig: &Aig) -> impl Fn(Edge) -> bool + use<> {
        aig.evaluate(&|leaf| self.value(leaf))
    }
}
