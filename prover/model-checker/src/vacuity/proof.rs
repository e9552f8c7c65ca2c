//! The refutation of a model and a negated property, as users see it.

use super::resolution::Derivation;

/// A resolution refutation. Variables and literals are numbered as in DIMACS.
///
/// The property's clauses have their own copy of each bit that they read, and two binary clauses tie it to the
/// model's. So a resolution joins an occurrence from the model with one from the property just where a tie is used.
#[derive(Clone, Debug)]
pub struct Proof {
    derivation: Derivation,
    /// Where the model's given clauses end, and the property's. The ties follow.
    ends: [usize; 2],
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
    pub(super) fn new(derivation: Derivation, ends: [usize; 2], copies: Vec<TimedCopy>) -> Proof {
        Proof { derivation, ends, copies }
    }

    fn origin_of_given(&self, clause: usize) -> Origin {
        [Origin::Model, Origin::Property, Origin::Both][self.ends.partition_point(|&end| end <= clause)]
    }

    /// For each variable of the property, the greatest role among its copies.
    pub(super) fn roles(&self, variables: usize) -> Vec<Role> {
        let count = self.derivation.variable_count + 1;
        let (mut in_core, mut is_tied) = (vec![false; count], vec![false; count]);
        for clause in self.derivation.used().into_iter().filter(|&at| self.derivation.chain(at).is_empty()) {
            let marks =
                if self.origin_of_given(clause) == Origin::Both { &mut is_tied } else { &mut in_core };
            self.derivation.literals(clause).iter().for_each(|it| marks[it.unsigned_abs() as usize] = true);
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
        self.derivation.used().len()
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
        let (mut places, mut clauses) = (vec![0; self.derivation.len()], Vec::<Clause>::new());
        for clause in self.derivation.used() {
            let chain = self.derivation.chain(clause);
            let premises: Vec<usize> = chain.iter().map(|link| places[link.premise as usize]).collect();
            let origins = premises.iter().map(|&premise| clauses[premise].origin);
            let given = self.origin_of_given(clause);
            let origin = origins.reduce(|a, b| if a == b { a } else { Origin::Both }).unwrap_or(given);
            let pivots = chain.iter().skip(1).map(|link| link.pivot).collect();
            places[clause] = clauses.len();
            clauses.push(Clause {
                origin,
                literals: self.derivation.literals(clause).into(),
                premises,
                pivots,
            });
        }
        clauses
    }
}
