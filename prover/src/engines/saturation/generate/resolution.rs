//! Ordered resolution.
//!
//! ```text
//! A ∨ C    ¬B ∨ D
//! ───────────────   σ = mgu(A, B); both literals are eligible
//!    (C ∨ D)σ
//! ```

use super::{Census, Inference, Overlap, Place, Sieve, Site, side_literals, unifiable};
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::index::FingerprintIndex;
use crate::engines::saturation::workspace::Workspace;
use crate::logic::Bank;

pub(super) fn activate(
    atoms: &mut [FingerprintIndex<Site>; 2],
    work: &mut Workspace,
    place: Place,
    census: &Census,
    sieve: &mut Sieve,
    found: &mut Vec<Inference>,
) {
    let literal = place.read(&work.clauses);
    let (own, own_size) = (Site::new(work.terms, place, census, literal.left), work.terms.size(literal.left));
    let partners = &mut atoms[usize::from(!literal.positive)];
    let wanted = sieve.partners(place.clause, usize::from(!literal.positive));
    unifiable(partners, work, literal.left, wanted, |(_, size), other, growth| {
        let (positive, size) = if literal.positive { (0, size) } else { (1, own_size) };
        let overlap = Overlap::new([&own, other], growth, positive, size);
        found.push(Inference::Resolution(place, other.place, overlap, literal.positive))
    });
    atoms[usize::from(literal.positive)].entry(work.terms, literal.left).push(own);
}

pub(super) fn conclude(work: &mut Workspace, a: Place, b: Place, aftercheck: bool) -> Option<ClauseId> {
    let (first, second) = (a.read(&work.clauses).left, b.read(&work.clauses).left);
    work.unify((first, Bank::First), (second, Bank::Second)).then_some(())?;
    let mut literals = Literals::new();
    side_literals(work, a, Bank::First, aftercheck, &mut literals)?;
    side_literals(work, b, Bank::Second, aftercheck, &mut literals)?;
    Some(work.clauses.generated(&literals, Rule("resolution"), &[a.clause, b.clause]))
}
