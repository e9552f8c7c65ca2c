//! Simplifications that need no other clause.
//!
//! ```text
//! L ∨ L ∨ C    s ≠ s ∨ C    X ≠ t ∨ C             "a" = "b" ∨ C
//! ─────────    ─────────    ─────────  X not in t  ─────────────
//!   L ∨ C          C        C{X ↦ t}                     C
//! ```
//!
//! Tautologies are redundant. The third rule can cost completeness (Waldmann), unless `t` is a variable.

use super::{Redundant, Simplified};
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals, Source};
use crate::engines::saturation::workspace::Workspace;
use crate::logic::{Literal, Term, Terms};

#[derive(Default)]
pub(super) struct Trivial {
    pub(super) destructive: bool,
    pub(super) distinct: bool,
    pub(super) lossy: bool,
}

impl Trivial {
    pub(super) fn simplify(&mut self, work: &mut Workspace, mut id: ClauseId) -> Simplified {
        // Before a clause has been used, any equivalent one will do.
        let input = matches!(work.clauses[id].source, Source::Input(_));
        while let Some((at, solved)) = self.solved(work, id, input) {
            let mut literals = Literals::from_slice(work.clauses.literals(id));
            literals.remove(at);
            let mut image = |variable| if variable == solved.left { solved.right } else { variable };
            literals.iter_mut().for_each(|l| *l = l.map(|side| work.terms.substitute(side, &mut image)));
            id = work.clauses.simplified(&literals, Rule("equality_resolution"), &[id]);
            if work.is_oversized(id) {
                return Ok(id);
            }
        }
        let literals = work.clauses.literals(id);
        let mut kept = Literals::new();
        work.terms.tick((literals.len() * literals.len() / 4) as u64);
        for &literal in literals {
            let twin = || {
                kept.iter()
                    .find(|other| other.same_atom(literal))
                    .map(|other| other.positive != literal.positive)
            };
            match self.evaluate(work.terms, literal).or_else(twin) {
                Some(true) => return Err(Redundant),
                Some(false) => {}
                None => kept.push(literal),
            }
        }
        if kept.len() == literals.len() {
            return Ok(id);
        }
        Ok(work.clauses.simplified(&kept, Rule("trivial_literal_removal"), &[id]))
    }

    /// A literal `X != t` to resolve away.
    fn solved(&mut self, work: &Workspace, id: ClauseId, input: bool) -> Option<(usize, Literal)> {
        let literals = work.clauses.literals(id).iter().enumerate();
        let (at, literal) = literals
            .filter(|(_, literal)| {
                !literal.positive && (literal.left.is_variable() || literal.right.is_variable())
            })
            .map(|(at, &literal)| (at, if literal.left.is_variable() { literal } else { literal.flipped() }))
            .filter(|(_, literal)| self.destructive || input || literal.right.is_variable())
            .find(|(_, literal)| !work.terms.contains(literal.right, literal.left))?;
        self.lossy |= !input && !literal.right.is_variable();
        Some((at, literal))
    }

    fn evaluate(&self, terms: &Terms, literal: Literal) -> Option<bool> {
        let distinct = |term: Term| !term.is_variable() && terms.signature[terms.head(term)].distinct;
        if literal.left == literal.right {
            Some(literal.positive)
        } else {
            (self.distinct && distinct(literal.left) && distinct(literal.right)).then_some(!literal.positive)
        }
    }
}
