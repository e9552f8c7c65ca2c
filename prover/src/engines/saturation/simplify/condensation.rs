//! Condensation, in the quick form that removes one literal.
//!
//! ```text
//! L ∨ Lσ ∨ C
//! ──────────   σ changes nothing in Lσ ∨ C
//!   Lσ ∨ C
//! ```

use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::workspace::Workspace;

pub(super) fn simplify(work: &mut Workspace, id: ClauseId) -> ClauseId {
    let Workspace { terms, clauses, matcher, .. } = work;
    let literals = clauses.literals(id);
    let superfluous = (0..literals.len()).find(|&i| {
        let others =
            || literals.iter().enumerate().filter(move |&(j, _)| j != i).map(|(_, &literal)| literal);
        let shared = others().fold(0, |mask, literal| mask | literal.variable_mask(terms));
        terms.tick(literals.len() as u64);
        literals[i].variable_mask(terms) & !shared != 0
            && others()
                .filter(|l| {
                    (l.positive, l.is_equation()) == (literals[i].positive, literals[i].is_equation())
                })
                .any(|other| {
                    matcher.undo(0);
                    matcher.extend_atom(terms, literals[i], other)
                        && matcher.bound().iter().all(|&variable| {
                            matcher.bindings()[variable.index()] == variable
                                || terms.variable_mask(variable) & shared == 0
                        })
                })
    });
    let Some(at) = superfluous else { return id };
    let mut literals = Literals::from_slice(literals);
    literals.remove(at);
    clauses.simplified(&literals, Rule("condensation"), &[id])
}
