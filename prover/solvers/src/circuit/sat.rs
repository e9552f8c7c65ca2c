//! Incremental satisfiability of circuits.

use super::{Aig, Cnf, Edge};
use crate::budget::{Budget, Stop};
use crate::sat::Solver;

/// An incremental solver for the edges of a graph. It must be used with one graph, which may grow.
#[derive(Debug, Default)]
pub struct Sat {
    solver: Solver,
    cnf: Cnf,
}

impl Sat {
    /// Makes an edge hold from now on.
    pub fn assert(&mut self, aig: &Aig, edge: Edge) {
        self.cnf.assert(aig, edge);
    }

    /// Whether the assumptions can hold with all that is asserted. After a [`Stop`], another call goes on.
    pub fn solve(&mut self, aig: &Aig, assumptions: &[Edge], budget: &Budget) -> Result<bool, Stop> {
        let assumptions = Vec::from_iter(assumptions.iter().map(|&edge| self.cnf.literal(aig, edge)));
        self.solver.grow(self.cnf.var_count());
        let added = self.cnf.clauses().map(|clause| self.solver.add_clause(clause)).count();
        self.cnf.clear();
        budget.spend(100 + 20 * added as u64)?;
        self.solver.solve(&assumptions, budget)
    }

    /// The value of a leaf in the last model.
    pub fn value(&self, leaf: Edge) -> bool {
        let known = self.cnf.known(leaf).filter(|lit| lit.var().index() < self.solver.var_count());
        known.map_or(leaf.is_negated(), |lit| self.solver.value(lit))
    }

    /// The value of every edge in the last model.
    pub fn model(&self, aig: &Aig) -> impl Fn(Edge) -> bool + use<> {
        aig.evaluate(&|leaf| self.value(leaf))
    }
}
