//! Union-find.

use crate::logic::{Literal, Terms, variable_bound};

/// A partition of the numbers below a bound.
#[derive(Clone, Debug, Default)]
pub(crate) struct Partition {
    parents: Vec<usize>,
}

impl Partition {
    /// Adds the numbers below `bound`, each on its own.
    pub(crate) fn grow(&mut self, bound: usize) {
        self.parents.extend(self.parents.len()..bound);
    }

    /// The least member of a class.
    pub(crate) fn least(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.least(a), self.least(b));
        self.parents[a.max(b)] = a.min(b);
    }
}

/// The smallest parts of a clause that share no variables.
pub(crate) fn components(terms: &Terms, clause: &[Literal]) -> Vec<Vec<Literal>> {
    let mut partition = Partition::default();
    partition.grow(clause.len() + variable_bound(terms, clause));
    for (at, literal) in clause.iter().enumerate() {
        for side in literal.sides() {
            terms.walk_variables(side, &mut |variable| partition.join(at, clause.len() + variable.index()));
        }
    }
    let mut parts = vec![Vec::new(); clause.len()];
    clause.iter().enumerate().for_each(|(at, &literal)| parts[partition.least(at)].push(literal));
    parts.retain(|part| !part.is_empty());
    parts
}
