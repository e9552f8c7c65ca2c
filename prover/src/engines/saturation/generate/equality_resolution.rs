//! Equality resolution.
//!
//! ```text
//! s ≠ t ∨ C
//! ─────────   σ = mgu(s, t); s ≠ t is eligible
//!    Cσ
//! ```

use super::{Inference, Place, side_literals};
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::workspace::Workspace;
use crate::logic::{Abstraction, Bank};

fn unify(work: &mut Workspace, place: Place) -> bool {
    let literal = place.read(&work.clauses);
    // Cancellation sees to the arguments of numeric terms.
    let is_abstract = work.order.arithmetic && !work.terms.sort(literal.left).is_numeric();
    let how = if is_abstract { Abstraction::All } else { Abstraction::Off };
    work.unifier.unify_modulo(work.terms, (literal.left, Bank::First), (literal.right, Bank::First), how)
}

pub(super) fn find(work: &mut Workspace, place: Place, found: &mut Vec<Inference>) {
    if unify(work, place) {
        found.push(Inference::EqualityResolution(place));
    }
}

pub(super) fn conclude(work: &mut Workspace, place: Place) -> Option<ClauseId> {
    unify(work, place).then_some(())?;
    let mut literals = Literals::new();
    side_literals(work, place, Bank::First, false, &mut literals)?;
    Some(work.clauses.generated(&literals, Rule("equality_resolution"), &[place.clause]))
}
