//! Clauses for circuits, by Tseitin's translation.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{Aig, Edge, Gate};
use crate::sat::{Lit, Var};

/// Clauses. A node gets a variable, and a definition, when it is first used.
#[derive(Debug, Default)]
pub struct Cnf {
    literals: Vec<Lit>,
    /// Where each clause ends.
    ends: Vec<usize>,
    /// Sparse, since a QBF has many small solvers on one large graph.
    variables: FxHashMap<Edge, Lit>,
}

impl Cnf {
    /// In the order in which they were made.
    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.literals[start..end])
    }

    /// The variables are numbered densely.
    pub fn var_count(&self) -> usize {
        self.variables.len()
    }

    fn push(&mut self, clauses: &[&[Lit]]) {
        for &clause in clauses {
            self.literals.extend(clause);
            self.ends.push(self.literals.len());
        }
    }

    /// Drops the clauses, and keeps the variables.
    pub(super) fn clear(&mut self) {
        self.literals.clear();
        self.ends.clear();
    }

    /// The literal of an edge, if it has one yet.
    pub fn known(&self, edge: Edge) -> Option<Lit> {
        let variable = *self.variables.get(&edge.positive())?;
        Some(if edge.is_negated() { !variable } else { variable })
    }

    /// Adds clauses that make the edge hold.
    pub fn assert(&mut self, aig: &Aig, root: Edge) {
        for conjunct in aig.conjuncts([root]) {
            if let Some([condition, then, otherwise]) = aig.as_negated_ite(conjunct) {
                let [then, otherwise] = [then, otherwise].map(|edge| edge.negated_if(!conjunct.is_negated()));
                self.clause(aig, &[!condition, then]);
                self.clause(aig, &[condition, otherwise]);
            } else {
                self.clause(aig, &Vec::from_iter(aig.conjuncts([!conjunct]).into_iter().map(|edge| !edge)));
            }
        }
    }

    /// Adds the clause that one of the edges holds.
    pub fn clause(&mut self, aig: &Aig, edges: &[Edge]) {
        let literals = Vec::from_iter(edges.iter().map(|&edge| self.literal(aig, edge)));
        self.push(&[&literals]);
    }

    /// The literal of an edge, which gets its definition if it has none yet.
    pub fn literal(&mut self, aig: &Aig, root: Edge) -> Lit {
        let mut open = Vec::new();
        loop {
            if let Some(literal) = self.known(root) {
                return literal;
            }
            let edge = open.pop().unwrap_or(root);
            let choice = aig.as_negated_ite(edge);
            let operands = match (aig.gate(edge), &choice) {
                (_, Some(choice)) => &choice[..],
                (Gate::And(a, b), _) => &[a, b],
                _ => &[],
            };
            if let Some(&missing) = operands.iter().find(|&&operand| self.known(operand).is_none()) {
                open.extend([edge, missing]);
                continue;
            }
            let x = Var::from_index(self.var_count()).positive();
            self.variables.insert(edge.positive(), x);
            let [a, b, c] =
                [0, 1, 2].map(|at| operands.get(at).and_then(|&operand| self.known(operand)).unwrap_or(x));
            match aig.gate(edge) {
                Gate::False => self.push(&[&[!x]]),
                Gate::Leaf(_) => {}
                _ if choice.is_none() => self.push(&[&[!x, a], &[!x, b], &[x, !a, !b]]),
                _ => self.push(&[&[!a, !b, !x], &[!a, b, x], &[a, !c, !x], &[a, c, x]]),
            }
        }
    }

    /// DIMACS, or QDIMACS if there is a prefix.
    pub fn write(&self, prefix: &str) -> String {
        // QDIMACS has no empty clause and no empty matrix, so one more variable spells them out.
        let truth = self.var_count() + 1;
        let mut text = format!("p cnf {truth} {}\n{prefix}{truth} 0\n", self.clauses().count() + 1);
        for clause in self.clauses() {
            if clause.is_empty() {
                _ = write!(text, "-{truth} ");
            }
            clause.iter().for_each(|literal| _ = write!(text, "{} ", literal.dimacs()));
            text += "0\n";
        }
        text
    }
}
