//! Subsumption and literal deletion by units.
//!
//! ```text
//! L    ¬Lσ ∨ C      l = r    u[lσ] ≠ u[rσ] ∨ C
//! ────────────      ──────────────────────────
//!      C                        C
//! ```
//!
//! With the other sign, the clause is redundant.

use super::{Redundant, Simplified};
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::index::DiscriminationTree;
use crate::engines::saturation::workspace::Workspace;
use crate::logic::{Literal, Terms};

/// Atoms of units, equations in both directions, each with its clause and sign.
#[derive(Default)]
pub(super) struct Units(DiscriminationTree<(ClauseId, bool)>);

/// An atom as the keys of a tree: one, or two for an equation.
pub(super) fn keys(literal: Literal) -> impl Iterator<Item = [crate::logic::Term; 2]> {
    [[literal.left, literal.right], [literal.right, literal.left]]
        .into_iter()
        .take(1 + usize::from(literal.is_equation()))
}

impl Units {
    pub(super) fn insert(&mut self, work: &Workspace, id: ClauseId) {
        let literal = work.clauses.literals(id)[0];
        keys(literal).for_each(|key| self.0.insert(work.terms, &key, 1, (id, literal.positive)));
    }

    pub(super) fn remove(&mut self, work: &Workspace, id: ClauseId) {
        keys(work.clauses.literals(id)[0])
            .for_each(|key| self.0.remove(work.terms, &key, |unit| unit.0 == id));
    }

    pub(super) fn simplify(
        &mut self,
        work: &mut Workspace,
        id: ClauseId,
        used: &mut Vec<ClauseId>,
    ) -> Simplified {
        delete_literals(work, id, used, Rule("unit_deletion"), |terms, literal| {
            self.decide(terms, literal).map(|(unit, positive)| (unit, positive == literal.positive))
        })
    }

    /// A unit that makes the atom true or false, and which.
    pub(super) fn decide(&mut self, terms: &Terms, literal: Literal) -> Option<(ClauseId, bool)> {
        let (mut s, mut t) = (literal.left, literal.right);
        let mut found = None;
        loop {
            let top = s == literal.left;
            let accept = |&(unit, positive): &(ClauseId, bool), _: &[_]| {
                found = (top || positive).then_some((unit, positive));
                found.is_some()
            };
            if self.0.find(terms, &[s, t], 0, accept) {
                return found;
            }
            if s.is_variable() || t.is_variable() || terms.head(s) != terms.head(t) {
                return None;
            }
            let mut differences = terms.args(s).iter().zip(terms.args(t)).filter(|(a, b)| a != b);
            (s, t) = differences.next().map(|(&a, &b)| (a, b))?;
            if differences.next().is_some() {
                return None;
            }
        }
    }
}

/// Deletes the literals that are false. `decide` gives a unit that makes a literal true or false, and which.
#[inline]
pub(super) fn delete_literals(
    work: &mut Workspace,
    mut id: ClauseId,
    used: &mut Vec<ClauseId>,
    rule: Rule,
    mut decide: impl FnMut(&mut Terms, Literal) -> Option<(ClauseId, bool)>,
) -> Simplified {
    let mut at = 0;
    while let Some(&literal) = work.clauses.literals(id).get(at) {
        let Some((unit, holds)) = decide(work.terms, literal) else {
            at += 1;
            continue;
        };
        used.push(unit);
        if holds {
            return Err(Redundant);
        }
        let mut literals = Literals::from_slice(work.clauses.literals(id));
        literals.remove(at);
        id = work.clauses.simplified(&literals, rule, &[id, unit]);
    }
    Ok(id)
}
