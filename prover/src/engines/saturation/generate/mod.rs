//! Generating inferences: finding them among the active clauses, and drawing their conclusions.

mod chaining;
mod equality_factoring;
mod equality_resolution;
mod extensionality;
mod factoring;
mod overlap;
mod resolution;
mod sieve;
mod superposition;
mod theory;
mod unit_resulting;

use smallvec::SmallVec;

pub(super) use overlap::Overlap;
use overlap::{Census, Growth, Site};
pub(super) use sieve::{Merits, Sieve};
pub(super) use theory::TheoryRules;
pub(super) use unit_resulting::UnitResulting;

use super::Options;
use super::clause::{ClauseId, Clauses, Literals};
use super::workspace::Properties;

use super::workspace::{Workspace, is_answer};
use crate::engines::saturation::index::{FingerprintIndex, Relation};
use crate::logic::arithmetic::Operation;
use crate::logic::{Bank, Literal, Term, Terms};

/// A literal of a clause, and for an equation the direction in which it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place {
    clause: ClauseId,
    literal: u16,
    flipped: bool,
    /// Whether an instance may have a left side that is not the greater.
    pub(super) doubtful: bool,
}

impl Place {
    pub(super) fn new(clause: ClauseId, literal: usize) -> Place {
        Place { clause, literal: literal as u16, flipped: false, doubtful: false }
    }

    pub(super) fn read(self, clauses: &Clauses) -> Literal {
        let literal = clauses.literals(self.clause)[usize::from(self.literal)];
        if self.flipped { literal.flipped() } else { literal }
    }
}

impl AsRef<Place> for Place {
    fn as_ref(&self) -> &Place {
        self
    }
}

/// An inference whose premises unify, small enough to keep in place of its conclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Inference {
    /// With whether the first literal is the positive one.
    Resolution(Place, Place, Overlap, bool),
    Factoring(Place, Place),
    Superposition {
        from: Place,
        into: Place,
        at: Term,
        overlap: Overlap,
    },
    EqualityResolution(Place),
    EqualityFactoring(Place, Place),
    Extensionality(Place, Place),
    /// With the direction in which an equation is taken as a bound.
    Chaining(Place, Place, [chaining::Position; 2], bool),
}

impl Inference {
    pub(super) fn premises(self) -> [ClauseId; 2] {
        match self {
            Inference::Resolution(a, b, ..)
            | Inference::Factoring(a, b)
            | Inference::Extensionality(a, b)
            | Inference::Chaining(a, b, ..)
            | Inference::Superposition { from: a, into: b, .. }
            | Inference::EqualityFactoring(a, b) => [a.clause, b.clause],
            Inference::EqualityResolution(a) => [a.clause; 2],
        }
    }

    /// The conclusion, unless a side condition fails. With `aftercheck`, a literal that is eligible for being
    /// maximal must still be so under the unifier.
    pub(super) fn conclude(self, work: &mut Workspace, aftercheck: bool) -> Option<ClauseId> {
        match self {
            Inference::Resolution(a, b, ..) => resolution::conclude(work, a, b, aftercheck),
            Inference::Factoring(a, b) => factoring::conclude(work, a, b, aftercheck),
            Inference::Superposition { from, into, at, .. } => {
                superposition::conclude(work, from, into, at, aftercheck)
            }
            Inference::Extensionality(a, b) => extensionality::conclude(work, a, b),
            Inference::Chaining(a, b, positions, negated) => {
                chaining::conclude(work, [a, b], positions, negated, aftercheck)
            }
            Inference::EqualityResolution(a) => equality_resolution::conclude(work, a),
            Inference::EqualityFactoring(a, b) => equality_factoring::conclude(work, a, b),
        }
    }
}

/// The eligible parts of the active clauses.
pub(super) struct Generator {
    /// Atoms of negative and of positive literals.
    atoms: [FingerprintIndex<Site>; 2],
    /// Sides of positive equations.
    sources: FingerprintIndex<Site>,
    /// Subterms that are not variables.
    targets: FingerprintIndex<Site>,
    /// Whether positive equations can arise at all.
    equational: bool,
    is_dual: bool,
    pub(super) sieve: Sieve,
    extensionality: Option<extensionality::Extensionality>,
    chaining: Option<chaining::Chaining>,
}

impl Generator {
    pub(super) fn new(options: &Options, properties: Properties) -> Generator {
        let index = || FingerprintIndex::new(properties.arithmetic);
        Generator {
            atoms: [index(), index()],
            sources: index(),
            targets: index(),
            equational: properties.equational,
            is_dual: options.dual,
            sieve: Sieve::default(),
            extensionality: options
                .extensionality
                .then(|| extensionality::Extensionality::new(options.encoded)),
            chaining: properties.arithmetic.then(|| chaining::Chaining::new(options)),
        }
    }

    /// Enters a clause, and lists its inferences with itself and with the clauses entered before.
    pub(super) fn activate(
        &mut self,
        work: &mut Workspace,
        id: ClauseId,
        eligible: &[usize],
        found: &mut Vec<Inference>,
    ) {
        let mut sides = SmallVec::<[Place; 8]>::new();
        let census = Census::of_clause(work.terms, work.clauses.literals(id));
        for &i in eligible {
            let (place, literal) = (Place::new(id, i), work.clauses.literals(id)[i]);
            let doubtful = !work.is_oriented(literal);
            sides.push(Place { doubtful, ..place });
            if doubtful {
                sides.push(Place { flipped: true, doubtful, ..place });
            }
            if let Some(chaining) = &mut self.chaining {
                chaining.activate(work, place, found);
                if work.terms.operation(literal.left) == Some(Operation::Less) {
                    continue;
                }
            }
            if !literal.is_equation() {
                resolution::activate(&mut self.atoms, work, place, &census, &mut self.sieve, found);
                factoring::find(work, place, eligible, self.is_dual, found);
            } else if !literal.positive {
                equality_resolution::find(work, place, found);
            }
        }
        sides.iter().for_each(|&side| equality_factoring::find(work, side, found));
        if let Some(extensionality) = &mut self.extensionality {
            extensionality.activate(work, id, eligible, found);
        }
        if self.equational {
            superposition::activate(
                &mut self.sources,
                &mut self.targets,
                work,
                &sides,
                &census,
                &mut self.sieve,
                found,
            );
        }
    }

    /// About how many inferences the literal would take part in at once.
    pub(super) fn partners(&mut self, terms: &Terms, literal: Literal) -> usize {
        let mut count = 0;
        let mut add = |index: &mut FingerprintIndex<Site>, term| {
            index.candidates(terms, term, Relation::Unifiable, |_, places| count += places.len());
        };
        for side in literal.sides() {
            if !literal.is_equation() {
                add(&mut self.atoms[usize::from(!literal.positive)], side);
            } else if literal.positive {
                add(&mut self.targets, side);
            }
            if self.equational {
                superposition::walk_targets(terms, side, literal.is_equation(), &mut |at| {
                    add(&mut self.sources, at)
                });
            }
        }
        count
    }
}

/// Visits the places of the live and `wanted` clauses in `index` whose term unifies with `query`, each with the size of the term and the growth under the unifier.
fn unifiable<T: AsRef<Place>>(
    index: &mut FingerprintIndex<T>,
    work: &mut Workspace,
    query: Term,
    mut wanted: impl FnMut(ClauseId) -> bool,
    mut visit: impl FnMut((Term, u32), &T, &Growth),
) {
    let Workspace { terms, unifier, clauses, abstraction, .. } = work;
    index.candidates(terms, query, Relation::Unifiable, |term, places| {
        let is_retired = |place: &T| clauses.is_retired(place.as_ref().clause);
        let mut has_retired = false;
        terms.tick(1 + places.len() as u64);
        let mut live = places.iter().filter(|place| wanted(place.as_ref().clause)).filter(|place| {
            has_retired |= is_retired(place);
            !is_retired(place)
        });
        if let Some(first) = live.next()
            && unifier.unify_modulo(terms, (query, Bank::First), (term, Bank::Second), *abstraction)
        {
            terms.tick(2);
            let (found, growth) = ((term, terms.size(term)), Growth::of(terms, unifier));
            visit(found, first, &growth);
            live.for_each(|place| visit(found, place, &growth));
        }
        if has_retired {
            places.retain(|place| !is_retired(place));
        }
    });
}

/// Appends the instances of the other literals of a clause, and what the unifier assumes. Fails if the one at
/// `place` had to stay maximal, and did not.
fn side_literals(
    work: &mut Workspace,
    place: Place,
    bank: Bank,
    aftercheck: bool,
    out: &mut Literals,
) -> Option<()> {
    let Workspace { terms, unifier, clauses, order, .. } = work;
    let start = out.len();
    let others =
        clauses.literals(place.clause).iter().enumerate().filter(|&(i, _)| i != usize::from(place.literal));
    out.extend(others.map(|(_, &literal)| unifier.apply_literal(terms, literal, bank)));
    if aftercheck && clauses[place.clause].by_order {
        let own = unifier.apply_literal(terms, place.read(clauses), bank);
        let small = |literal: Literal| literal.size(terms) <= work.size_limit;
        let mut rivals = out[start..].iter().filter(|&&other| small(other) && !is_answer(terms, other));
        if small(own) && rivals.any(|&other| order.greater_literal(terms, other, own)) {
            return None;
        }
    }
    unifier.take_assumptions(terms, out);
    Some(())
}

/// Whether `s` is known to be at most `t`. Huge instances are not compared: their clause will be dropped.
fn at_most(work: &mut Workspace, s: Term, t: Term) -> bool {
    let small = work.terms.size(s).max(work.terms.size(t)) <= work.size_limit;
    s == t
        || small
            && work.terms.variable_mask(s) & !work.terms.variable_mask(t) == 0
            && work.order.greater(work.terms, t, s.into())
}
