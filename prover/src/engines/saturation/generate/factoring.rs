//! Factoring of positive literals, or in a dual search of negative ones.
//!
//! ```text
//! A ∨ B ∨ C
//! ─────────   σ = mgu(A, B); A is eligible
//! (B ∨ C)σ
//! ```

use super::{Inference, Place, side_literals};
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::workspace::Workspace;
use crate::logic::Bank;

pub(super) fn find(
    work: &mut Workspace,
    own: Place,
    eligible: &[usize],
    is_dual: bool,
    found: &mut Vec<Inference>,
) {
    let (a, i) = (own.read(&work.clauses), usize::from(own.literal));
    for (j, b) in work.clauses.literals(own.clause).iter().enumerate() {
        let first_of_pair = j > i || j < i && !eligible.contains(&j);
        if a.positive != is_dual
            && b.positive != is_dual
            && first_of_pair
            && work.unifier.unify(work.terms, (a.left, Bank::First), (b.left, Bank::First))
        {
            found.push(Inference::Factoring(own, Place::new(own.clause, j)));
        }
    }
}

pub(super) fn conclude(work: &mut Workspace, a: Place, b: Place, aftercheck: bool) -> Option<ClauseId> {
    let (first, second) = (a.read(&work.clauses).left, b.read(&work.clauses).left);
    work.unifier.unify(work.terms, (first, Bank::First), (second, Bank::First)).then_some(())?;
    let mut literals = Literals::new();
    side_literals(work, a, Bank::First, aftercheck, &mut literals)?;
    Some(work.clauses.generated(&literals, Rule("factoring"), &[a.clause]))
}
