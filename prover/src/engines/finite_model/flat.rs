//! Clauses without nested terms: a function is a relation between its arguments and its value.

use smallvec::SmallVec;

use crate::logic::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Arg {
    Variable(usize),
    Element(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct FlatLiteral {
    pub(super) positive: bool,
    /// `None` stands for equality.
    pub(super) relation: Option<usize>,
    pub(super) args: SmallVec<[Arg; 3]>,
}

impl FlatLiteral {
    pub(super) fn variables(&self) -> impl Iterator<Item = usize> {
        self.args
            .iter()
            .filter_map(|&arg| if let Arg::Variable(variable) = arg { Some(variable) } else { None })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct FlatClause {
    /// The subsort of each variable.
    pub(super) variables: Vec<usize>,
    pub(super) literals: Vec<FlatLiteral>,
}

impl FlatClause {
    /// Numbers the variables by first occurrence, and gives their old numbers.
    pub(super) fn renumber(&mut self) -> Vec<usize> {
        let (mut new, mut old) = (vec![None; self.variables.len()], Vec::new());
        for arg in self.literals.iter_mut().flat_map(|literal| &mut literal.args) {
            if let Arg::Variable(variable) = arg {
                *variable = *new[*variable].get_or_insert_with(|| {
                    old.push(*variable);
                    old.len() - 1
                });
            }
        }
        self.variables = old.iter().map(|&variable| self.variables[variable]).collect();
        old
    }

    /// The literals that each variable occurs in.
    pub(super) fn occurrences(&self) -> Vec<Vec<usize>> {
        let mut occurrences = vec![Vec::new(); self.variables.len()];
        for (at, literal) in self.literals.iter().enumerate() {
            literal.variables().for_each(|variable| occurrences[variable].push(at));
        }
        occurrences.iter_mut().for_each(Vec::dedup);
        occurrences
    }
}

#[derive(Clone, Debug)]
pub(super) struct Relation {
    /// Subsorts.
    pub(super) columns: Vec<usize>,
    /// Whether the last column is a function of the others.
    pub(super) function: bool,
    /// `None` for the names of terms and of parts of clauses.
    pub(super) symbol: Option<Symbol>,
}

#[derive(Debug, Default)]
pub(super) struct FlatProblem {
    pub(super) relations: Vec<Relation>,
    pub(super) clauses: Vec<FlatClause>,
    /// The clauses that are evaluated, not grounded.
    pub(super) equations: Vec<FlatClause>,
    /// By subsort: constants that are known to differ. They stand for its first elements.
    pub(super) pinned: Vec<Vec<Symbol>>,
}

/// The number of tuples over some subsorts.
pub(super) fn volume(subsorts: &[usize], sizes: &[u32]) -> u64 {
    subsorts.iter().fold(1, |product, &subsort| product.saturating_mul(sizes[subsort].into()))
}

impl FlatProblem {
    pub(super) fn add_relation(
        &mut self,
        columns: Vec<usize>,
        function: bool,
        symbol: Option<Symbol>,
    ) -> usize {
        self.relations.push(Relation { columns, function, symbol });
        self.relations.len() - 1
    }

    /// The number of propositional variables.
    pub(super) fn atoms(&self, sizes: &[u32]) -> u64 {
        self.relations.iter().map(|relation| volume(&relation.columns, sizes)).fold(0, u64::saturating_add)
    }

    /// The size of the propositional problem.
    pub(super) fn cost(&self, sizes: &[u32]) -> u64 {
        self.clauses
            .iter()
            .map(|clause| volume(&clause.variables, sizes))
            .fold(self.atoms(sizes), u64::saturating_add)
    }
}
