//! LRAT, in which a lemma cites the clauses that propagate, in their order.

use rustc_hash::FxHashMap;

use super::Outcome;
use super::reading::{Lit, Proof, Step};
use crate::budget::{Budget, Work};

pub(super) struct Clauses {
    all: FxHashMap<i64, Vec<Lit>>,
    /// By literal.
    is_false: Vec<bool>,
    trail: Vec<Lit>,
}

impl Clauses {
    pub(super) fn new(proof: &Proof) -> Self {
        let all = (1..).zip(proof.given.iter().cloned()).collect();
        Self { all, is_false: vec![false; proof.width()], trail: Vec::new() }
    }

    pub(super) fn take(&mut self, step: &Step, clock: &Budget) -> Work<Outcome> {
        clock.spend(10 + 10 * step.hints.len())?;
        if step.is_deletion {
            step.hints.iter().for_each(|id| _ = self.all.remove(id));
            return Ok(Outcome::Sound);
        }
        // A negative hint names a clause to resolve with, and opens the hints for that resolvent.
        let mut groups = step.hints.chunk_by(|_, &next| next > 0).peekable();
        let own = groups.next_if(|group| group[0] > 0).unwrap_or_default();
        let mut is_sound = self.refutes(&step.literals, own);
        if let (false, Some(&pivot)) = (is_sound, step.literals.first()) {
            clock.spend(self.all.len())?;
            let groups: FxHashMap<_, _> =
                groups.map(|group| (group[0].wrapping_neg(), &group[1..])).collect();
            let partners = self.all.iter().filter(|it| it.1.contains(&(pivot ^ 1)));
            let (mark, partners) =
                (self.trail.len(), Vec::from_iter(partners.map(|(&id, it)| (id, it.clone()))));
            is_sound = partners.into_iter().all(|(id, mut rest)| {
                self.undo(mark);
                rest.retain(|&it| it != pivot ^ 1);
                self.refutes(&rest, groups.get(&id).copied().unwrap_or_default())
            });
        }
        self.undo(0);
        self.all.insert(step.id, step.literals.clone());
        Ok(match is_sound {
            true if step.literals.is_empty() => Outcome::Refuted,
            true => Outcome::Sound,
            false => Outcome::Wrong,
        })
    }

    fn undo(&mut self, mark: usize) {
        self.trail.drain(mark..).for_each(|lit| self.is_false[lit as usize] = false);
    }

    /// Fails if the literal is true.
    fn deny(&mut self, lit: Lit) -> bool {
        self.trail.extend((!std::mem::replace(&mut self.is_false[lit as usize], true)).then_some(lit));
        !self.is_false[lit as usize ^ 1]
    }

    /// Makes the literals false, and tells whether the hints then lead to a conflict.
    fn refutes(&mut self, literals: &[Lit], hints: &[i64]) -> bool {
        if !literals.iter().all(|&lit| self.deny(lit)) {
            return true;
        }
        for id in hints {
            let Some(clause) = self.all.get(id) else { return false };
            let mut open = clause.iter().copied().filter(|&lit| !self.is_false[lit as usize]);
            match (open.next(), open.next()) {
                (None, _) => return true,
                (Some(unit), None) => _ = self.deny(unit ^ 1),
                _ => {}
            }
        }
        false
    }
}
