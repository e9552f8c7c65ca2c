//! Equality factoring.
//!
//! ```text
//!  s = t ∨ u = v ∨ C
//! ────────────────────   σ = mgu(s, u); s = t is eligible; sσ ⋠ tσ; sσ ⋠ vσ
//! (t ≠ v ∨ u = v ∨ C)σ
//! ```

use super::{Inference, Place, at_most, side_literals};
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::workspace::Workspace;
use crate::logic::{Bank, Literal};

fn unify(work: &mut Workspace, a: Place, b: Place) -> bool {
    let (s, u) = (a.read(&work.clauses).left, b.read(&work.clauses).left);
    work.unifier.unify(work.terms, (s, Bank::First), (u, Bank::First))
}

pub(super) fn find(work: &mut Workspace, own: Place, found: &mut Vec<Inference>) {
    let applies = |literal: Literal| literal.positive && literal.is_equation();
    if !applies(own.read(&work.clauses)) {
        return;
    }
    for j in (0..work.clauses.literals(own.clause).len()).filter(|&j| j != usize::from(own.literal)) {
        for flipped in [false, true] {
            let other = Place { flipped, ..Place::new(own.clause, j) };
            if applies(work.clauses.literals(own.clause)[j]) && unify(work, own, other) {
                found.push(Inference::EqualityFactoring(own, other));
            }
        }
    }
}

pub(super) fn conclude(work: &mut Workspace, a: Place, b: Place) -> Option<ClauseId> {
    unify(work, a, b).then_some(())?;
    let first = work.unifier.apply_literal(work.terms, a.read(&work.clauses), Bank::First);
    let v = work.unifier.apply(work.terms, b.read(&work.clauses).right, Bank::First);
    if at_most(work, first.left, first.right) || at_most(work, first.left, v) {
        return None;
    }
    let mut literals = Literals::from_slice(&[Literal::equation(false, first.right, v)]);
    side_literals(work, a, Bank::First, false, &mut literals)?;
    Some(work.clauses.generated(&literals, Rule("equality_factoring"), &[a.clause]))
}
