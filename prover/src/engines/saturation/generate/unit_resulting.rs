//! Unit-resulting resolution, made of binary steps that ignore the ordering and the selection.
//!
//! ```text
//! L₁ ∨ … ∨ Lₙ ∨ L    ¬K₁  …  ¬Kₙ
//! ──────────────────────────────   σ = mgu of each Lᵢ with Kᵢ; L may be missing
//!               Lσ
//! ```

use super::{Place, resolution, unifiable};
use crate::engines::saturation::clause::ClauseId;
use crate::engines::saturation::index::FingerprintIndex;
use crate::engines::saturation::workspace::Workspace;

/// The binary steps that one activation may try. The rule is not needed for completeness.
const FUEL: u32 = 2000;
const LONGEST_NUCLEUS: usize = 8;

/// Atoms of the active clauses, by sign.
#[derive(Default)]
pub(in crate::engines::saturation) struct UnitResulting {
    units: [FingerprintIndex<Place>; 2],
    nuclei: [FingerprintIndex<Place>; 2],
    fuel: u32,
}

impl UnitResulting {
    /// Enters a clause, and lists the conclusions that it allows.
    pub(in crate::engines::saturation) fn activate(
        &mut self,
        work: &mut Workspace,
        id: ClauseId,
        found: &mut Vec<ClauseId>,
    ) {
        self.fuel = FUEL;
        let length = work.clauses.literals(id).len();
        if length > LONGEST_NUCLEUS {
            return;
        }
        for (i, literal) in work.clauses.literals(id).iter().enumerate().filter(|(_, l)| !l.is_equation()) {
            let index = if length == 1 { &mut self.units } else { &mut self.nuclei };
            index[usize::from(literal.positive)].entry(work.terms, literal.left).push(Place::new(id, i));
        }
        if length == 1 {
            self.resolve(work, Place::new(id, 0), None, found);
        } else {
            self.finish(work, id, 0, found);
        }
    }

    /// Resolves away all literals from `next` on, which is 1 once a literal has been kept.
    fn finish(&mut self, work: &mut Workspace, nucleus: ClauseId, next: usize, found: &mut Vec<ClauseId>) {
        if work.clauses.literals(nucleus).len() <= 1 {
            return found.push(nucleus);
        }
        self.resolve(work, Place::new(nucleus, next), Some(next), found);
        if next == 0 {
            self.finish(work, nucleus, 1, found);
        }
    }

    /// Resolves a literal of a nucleus with the units, or without `next` a unit with the nuclei.
    fn resolve(&mut self, work: &mut Workspace, own: Place, next: Option<usize>, found: &mut Vec<ClauseId>) {
        let literal = own.read(&work.clauses);
        if literal.is_equation() || self.fuel == 0 {
            return;
        }
        let index = if next.is_some() { &mut self.units } else { &mut self.nuclei };
        let mut partners = Vec::new();
        unifiable(
            &mut index[usize::from(!literal.positive)],
            work,
            literal.left,
            |_| true,
            |_, &place, _| partners.push(place),
        );
        for partner in partners {
            let Some(fuel) = self.fuel.checked_sub(1) else { return };
            self.fuel = fuel;
            let (mark, known) = (work.mark(), found.len());
            if let Some(rest) =
                resolution::conclude(work, own, partner, false).filter(|&id| !work.is_oversized(id))
            {
                self.finish(work, rest, next.unwrap_or(0), found);
            }
            if found.len() == known {
                work.release(mark);
            }
        }
    }
}
