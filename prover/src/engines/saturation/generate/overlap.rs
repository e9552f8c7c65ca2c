//! What can be told of a conclusion from the unifier alone, before it is made.

use super::Place;
use crate::logic::{Literal, Term, Terms, Unifier};

/// So many variables are told apart. The later ones count as the last.
const VARIABLES: usize = 7;

/// The size of a clause or of a part of it, and how often each variable occurs there.
#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    size: u32,
    occurrences: [u32; VARIABLES],
}

impl Census {
    pub(super) fn of(terms: &Terms, parts: impl Iterator<Item = Term>) -> Census {
        let mut census = Census::default();
        for part in parts {
            census.size += terms.size(part);
            terms.walk_variables(part, &mut |it| census.occurrences[it.index().min(VARIABLES - 1)] += 1);
        }
        census
    }

    pub(super) fn of_clause(terms: &Terms, literals: &[Literal]) -> Census {
        Census::of(terms, literals.iter().flat_map(|literal| literal.sides()))
    }
}

fn byte(count: u32) -> u8 {
    count.min(u8::MAX.into()) as u8
}

/// A term on which a clause meets others, with the census of the rest, which a conclusion takes over.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) place: Place,
    size: u8,
    occurrences: [u8; VARIABLES],
}

impl Site {
    pub(super) fn new(terms: &Terms, place: Place, clause: &Census, term: Term) -> Site {
        let own = Census::of(terms, [term].into_iter());
        let occurrences = std::array::from_fn(|i| byte(clause.occurrences[i] - own.occurrences[i]));
        Site { place, size: byte(clause.size - own.size), occurrences }
    }

    #[inline]
    fn instance_size(&self, growth: &[u8; VARIABLES]) -> u32 {
        let added = self.occurrences.iter().zip(growth).map(|(&count, &by)| u32::from(count) * u32::from(by));
        u32::from(self.size) + added.sum::<u32>()
    }
}

impl AsRef<Place> for Site {
    fn as_ref(&self) -> &Place {
        &self.place
    }
}

/// For each bank, about how many symbols a unifier adds to each variable, and to all.
#[derive(Default)]
pub(super) struct Growth([([u8; VARIABLES], u8); 2]);

impl Growth {
    #[inline]
    pub(super) fn of(terms: &Terms, unifier: &Unifier) -> Growth {
        let mut growth = Growth::default();
        for (index, bank, value) in unifier.bindings() {
            let ((each, all), added) = (&mut growth.0[bank], byte(terms.size(value) - 1));
            (each[index.min(VARIABLES - 1)], *all) = (added, all.saturating_add(added));
        }
        growth
    }
}

/// Sizes, up to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::engines::saturation) struct Overlap {
    /// What the unifier adds to the variables of the premise with the positive literal, and to those of the other.
    pub(in crate::engines::saturation) bulk: [u8; 2],
    /// That of the other's term.
    pub(in crate::engines::saturation) term: u8,
    /// About that of the conclusion.
    pub(in crate::engines::saturation) conclusion: u8,
}

impl Overlap {
    /// The sites are in the order of the banks. `positive` is the bank of the one with the positive literal, and
    /// `size` that of the other's term.
    #[inline]
    pub(super) fn new(sites: [&Site; 2], Growth(growth): &Growth, positive: usize, size: u32) -> Overlap {
        Overlap {
            bulk: [growth[positive].1, growth[1 - positive].1],
            term: byte(size),
            conclusion: byte(sites[0].instance_size(&growth[0].0) + sites[1].instance_size(&growth[1].0)),
        }
    }
}
