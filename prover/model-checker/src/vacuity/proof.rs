//! The refutation of a model and a negated property, as users see it.

use solvers::sat::{Lit, Step};

/// A resolution refutation. Variables and literals are numbered as in DIMACS.
///
/// The property's clauses have their own copy of each bit that they read, and two binary clauses tie it to the
/// model's. So a resolution joins an occurrence from the model with one from the property just where a tie is used.
#[derive(Clone, Debug)]
pub struct Proof {
    clauses: Vec<Clause>,
    copies: Vec<TimedCopy>,
}

/// One bit of a variable of the property at one time, in the model and then in the property.
#[derive(Clone, Debug)]
pub(super) struct TimedCopy {
    pub(super) variable: usize,
    pub(super) numbers: [usize; 2],
    pub(super) names: [String; 2],
}

/// The part that a variable plays in a proof, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// In no clause of the core.
    Irrelevant,
    /// In clauses of one side only.
    Local,
    /// Never resolved across the sides.
    Peripheral,
    Central,
}

/// Where a clause comes from: the model alone, the property alone, or both. A tie is of both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Origin {
    Model,
    Property,
    Both,
}

/// A clause of a [`Proof`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clause {
    /// Which clauses it descends from.
    pub origin: Origin,
    /// Its literals.
    pub literals: Vec<i32>,
    /// Indices of earlier clauses, which are resolved from left to right. A given clause has none.
    pub premises: Vec<usize>,
    /// The variable of each of those resolutions.
    pub pivots: Vec<u32>,
}

impl Proof {
    /// `ends` is where the model's given clauses end, and the property's; the ties follow. The switches of those occur
    /// in one sign and so are never pivots, which lets the proof leave them out.
    pub(super) fn new(steps: Vec<Step>, switches: &[Lit], ends: [usize; 2], copies: Vec<TimedCopy>) -> Proof {
        let mut clauses = Vec::<Clause>::with_capacity(steps.len());
        for Step { mut literals, given, premises, pivots } in steps {
            let side = |given| {
                [Origin::Model, Origin::Property, Origin::Both][ends.partition_point(|&end| end <= given)]
            };
            let origins = premises.iter().map(|&premise| clauses[premise].origin).chain(given.map(side));
            let origin =
                origins.reduce(|a, b| if a == b { a } else { Origin::Both }).expect("it has a source");
            literals.retain(|&lit| origin != Origin::Both || !switches.contains(&!lit));
            let literals = literals.into_iter().map(Lit::dimacs).collect();
            let pivots = pivots.into_iter().map(|var| var.positive().dimacs() as u32).collect();
            clauses.push(Clause { origin, literals, premises, pivots });
        }
        Proof { clauses, copies }
    }

    /// For each variable of the property, the greatest role among its copies.
    pub(super) fn roles(&self, variables: usize) -> Vec<Role> {
        let count = self.copies.iter().flat_map(|copy| copy.numbers).max().unwrap_or(0) + 1;
        let (mut in_core, mut is_tied) = (vec![false; count], vec![false; count]);
        for clause in self.clauses.iter().filter(|clause| clause.premises.is_empty()) {
            let marks = if clause.origin == Origin::Both { &mut is_tied } else { &mut in_core };
            let numbers = clause.literals.iter().map(|literal| literal.unsigned_abs() as usize);
            numbers.filter(|&number| number < count).for_each(|number| marks[number] = true);
        }
        let mut roles = vec![Role::Irrelevant; variables];
        for &TimedCopy { variable, numbers, .. } in &self.copies {
            roles[variable] = roles[variable].max(match numbers.map(|number| in_core[number]) {
                _ if is_tied[numbers[1]] => Role::Central,
                [true, true] => Role::Peripheral,
                [false, false] => Role::Irrelevant,
                _ => Role::Local,
            });
        }
        roles
    }

    /// The number of its clauses.
    pub fn size(&self) -> usize {
        self.clauses.len()
    }

    /// The numbers and names of the timed copies of the property's variables: `x@3`, or `x#0@3` for the lowest
    /// of several bits, with a prime after the property's own. The other variables are gates, and bits that the
    /// property does not read.
    pub fn names(&self) -> impl Iterator<Item = (usize, &str)> {
        self.copies
            .iter()
            .flat_map(|copy| copy.numbers.into_iter().zip(copy.names.iter().map(String::as_str)))
    }

    /// The clauses, each after its premises. The last is empty.
    pub fn clauses(&self) -> Vec<Clause> {
        self.clauses.clone()
    }
}
