//! Subsumption and literal deletion by unit inequalities on the same form.
//!
//! ```text
//! s < 3    sσ > 7 ∨ C
//! ───────────────────   and sσ < 5 ∨ C is redundant
//!          C
//! ```

use super::Simplified;
use super::units::delete_literals;
use crate::clauses::Rule;
use crate::engines::saturation::clause::ClauseId;
use crate::engines::saturation::index::DiscriminationTree;
use crate::engines::saturation::workspace::Workspace;
use crate::logic::arithmetic::{Constraint, Range};
use crate::logic::{Literal, Term, Terms};

/// The forms of the units, with their ranges.
#[derive(Default)]
pub(super) struct Bounds(DiscriminationTree<(ClauseId, Range)>);

fn bound(work: &Workspace, unit: ClauseId) -> Option<(Term, Range)> {
    Range::read(work.terms, work.clauses.literals(unit)[0]).filter(|(_, range)| range.signs.is_bound())
}

impl Bounds {
    pub(super) fn insert(&mut self, work: &Workspace, id: ClauseId) {
        if let Some((form, range)) = bound(work, id) {
            self.0.insert(work.terms, &[form], 1, (id, range));
        }
    }

    pub(super) fn remove(&mut self, work: &Workspace, id: ClauseId) {
        if let Some((form, _)) = bound(work, id) {
            self.0.remove(work.terms, &[form], |unit| unit.0 == id);
        }
    }

    pub(super) fn simplify(
        &mut self,
        work: &mut Workspace,
        id: ClauseId,
        used: &mut Vec<ClauseId>,
    ) -> Simplified {
        delete_literals(work, id, used, Rule("bound_deletion"), |terms, literal| self.decide(terms, literal))
    }

    /// A unit that makes the literal true or false, and which.
    fn decide(&mut self, terms: &mut Terms, literal: Literal) -> Option<(ClauseId, bool)> {
        let (form, range) = Range::read(terms, literal).or_else(|| {
            let (form, range) = Constraint::read(terms, literal)?.separate(terms).ok()?;
            let sort = form.sort(terms);
            Some((form.write(terms, sort), range))
        })?;
        let (complement, mut found) = (range.complement(), None);
        self.0.find(terms, &[form], 0, |(unit, known), _| {
            terms.tick(4);
            let holds = known.implies(&range);
            found = (holds || known.implies(&complement)).then_some((*unit, holds));
            found.is_some()
        });
        found
    }
}
