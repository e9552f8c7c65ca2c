//! Extensionality resolution (Gupta, Kovács, Kragl and Voronkov).
//!
//! ```text
//! X = Y ∨ C    s ≠ t ∨ D
//! ──────────────────────   X = Y is the only equation of its sort in a short clause; s ≠ t is eligible
//!  C{X ↦ s, Y ↦ t} ∨ D
//! ```
//!
//! `X = Y` is never maximal, so superposition would reach this only by a long way round.

use super::{Inference, Place, side_literals};
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::workspace::Workspace;
use crate::logic::{Bank, Literal};

const LONGEST: usize = 6;

#[derive(Default)]
pub(super) struct Extensionality {
    axioms: Vec<Place>,
    disequations: Vec<Place>,
}

impl Extensionality {
    pub(super) fn activate(
        &mut self,
        work: &Workspace,
        id: ClauseId,
        eligible: &[usize],
        found: &mut Vec<Inference>,
    ) {
        let literals = work.clauses.literals(id);
        let sort = |literal: Literal| work.terms.sort(literal.left);
        let mut pair = |axiom: Place, other: Place| {
            if sort(axiom.read(&work.clauses)) == sort(other.read(&work.clauses)) {
                found.push(Inference::Extensionality(axiom, other));
            }
        };
        if let Some(at) =
            literals.iter().position(|l| l.positive && l.left.is_variable() && l.right.is_variable())
            && (2..=LONGEST).contains(&literals.len())
            && literals.iter().filter(|&&other| sort(other) == sort(literals[at])).count() == 1
            && work.clauses[id].lineage.depth == 0
        {
            self.disequations.retain(|place| !work.clauses.is_retired(place.clause));
            self.disequations.iter().for_each(|&other| pair(Place::new(id, at), other));
            self.axioms.push(Place::new(id, at));
        }
        for &at in eligible.iter().filter(|&&at| !literals[at].positive && literals[at].is_equation()) {
            self.axioms.retain(|place| !work.clauses.is_retired(place.clause));
            self.axioms.iter().for_each(|&axiom| pair(axiom, Place::new(id, at)));
            self.disequations.push(Place::new(id, at));
        }
    }
}

pub(super) fn conclude(work: &mut Workspace, axiom: Place, other: Place) -> Option<ClauseId> {
    let (a, b) = (axiom.read(&work.clauses), other.read(&work.clauses));
    let unified = work.unifier.unify(work.terms, (a.left, Bank::First), (b.left, Bank::Second))
        && work.unifier.extend(work.terms, (a.right, Bank::First), (b.right, Bank::Second));
    unified.then_some(())?;
    let mut literals = Literals::new();
    side_literals(work, axiom, Bank::First, false, &mut literals)?;
    side_literals(work, other, Bank::Second, false, &mut literals)?;
    Some(work.clauses.generated(&literals, Rule("extensionality_resolution"), &[axiom.clause, other.clause]))
}
