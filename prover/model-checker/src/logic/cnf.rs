//! Clauses for circuits, by Tseitin's translation.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{Aig, Edge, Gate};

/// Clauses as in DIMACS. A node gets a variable, and a definition, when it is first used.
#[derive(Debug, Default)]
pub(crate) struct Cnf {
    /// Each clause ends in 0.
    literals: Vec<i32>,
    /// Sparse, since a QBF has many small solvers on one large graph.
    variables: FxHashMap<Edge, i32>,
    pub(crate) variable_count: usize,
}

impl Cnf {
    pub(crate) fn clauses(&self) -> impl Iterator<Item = &[i32]> {
        self.literals.split_inclusive(|&literal| literal == 0).map(|clause| &clause[..clause.len() - 1])
    }

    /// Drops the clauses, and keeps the variables.
    pub(crate) fn clear(&mut self) {
        self.literals.clear();
    }

    pub(crate) fn known(&self, edge: Edge) -> Option<i32> {
        let variable = *self.variables.get(&edge.positive())?;
        Some(if edge.is_negated() { -variable } else { variable })
    }

    pub(crate) fn assert(&mut self, aig: &Aig, root: Edge) {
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

    pub(crate) fn clause(&mut self, aig: &Aig, edges: &[Edge]) {
        let literals: Vec<i32> = edges.iter().map(|&edge| self.literal(aig, edge)).collect();
        self.literals.extend(literals.into_iter().chain([0]));
    }

    pub(crate) fn literal(&mut self, aig: &Aig, root: Edge) -> i32 {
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
            self.variable_count += 1;
            let x = self.variable_count as i32;
            self.variables.insert(edge.positive(), x);
            let [a, b, c] =
                [0, 1, 2].map(|at| operands.get(at).and_then(|&operand| self.known(operand)).unwrap_or(0));
            match aig.gate(edge) {
                Gate::False => self.literals.extend([-x, 0]),
                Gate::Leaf(_) => {}
                _ if choice.is_none() => self.literals.extend([-x, a, 0, -x, b, 0, x, -a, -b, 0]),
                _ => self.literals.extend([-a, -b, -x, 0, -a, b, x, 0, a, -c, -x, 0, a, c, x, 0]),
            }
        }
    }

    /// DIMACS, or QDIMACS if there is a prefix.
    pub(crate) fn write(&self, prefix: &str) -> String {
        // QDIMACS has no empty clause and no empty matrix, so one more variable spells them out.
        let truth = self.variable_count + 1;
        let mut text = format!("p cnf {truth} {}\n{prefix}{truth} 0\n", self.clauses().count() + 1);
        for clause in self.clauses() {
            if clause.is_empty() {
                _ = write!(text, "-{truth} ");
            }
            clause.iter().for_each(|literal| _ = write!(text, "{literal} "));
            text += "0\n";
        }
        text
    }
}
