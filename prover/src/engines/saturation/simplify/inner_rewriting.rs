//! Rewriting a clause with one of its own disequations.
//!
//! ```text
//! s ≠ t ∨ C[s]
//! ────────────   s ≻ t
//! s ≠ t ∨ C[t]
//! ```

use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::workspace::Workspace;

/// At most one disequation is used.
pub(super) fn simplify(work: &mut Workspace, id: ClauseId) -> ClauseId {
    let Workspace { terms, clauses, order, .. } = work;
    let literals = clauses.literals(id);
    for (at, &literal) in literals.iter().enumerate().filter(|(_, l)| !l.positive && l.is_equation()) {
        for rule in [literal, literal.flipped()] {
            let others = literals.iter().enumerate().filter(|&(i, _)| i != at);
            if others.flat_map(|(_, other)| other.sides()).any(|side| terms.contains(side, rule.left))
                && order.greater(terms, rule.left, rule.right.into())
            {
                let mut rewrite = |side| terms.replace(side, rule.left, rule.right);
                let mut rewritten: Literals = literals.iter().map(|other| other.map(&mut rewrite)).collect();
                rewritten[at] = literal;
                return clauses.simplified(&rewritten, Rule("inner_rewriting"), &[id]);
            }
        }
    }
    id
}
