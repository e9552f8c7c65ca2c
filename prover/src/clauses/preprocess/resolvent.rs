//! The resolvent that covers every way in which two atoms can have the same arguments.
//!
//! ```text
//! p(s1, ..., sn) | C     ~p(t1, ..., tn) | D
//! ------------------------------------------
//!     s1 != t1 | ... | sn != tn | C | D
//! ```
//!
//! A disequation with a variable on one side is solved. Without equality the others are solved too, by
//! unification.

use rustc_hash::FxHashMap;

use crate::logic::{Literal, Term, Terms, variable_bound};

/// Larger clauses are not resolved, and no variable is bound to a larger term.
pub(super) const LARGEST: u64 = 300;

pub(super) enum Resolvent {
    Clause(Vec<Literal>),
    /// The atoms do not unify.
    Needless,
    TooLarge,
}

/// Resolves on the two atoms; `rests` are the other literals of their clauses.
pub(super) fn resolve(
    terms: &mut Terms,
    atoms: [Term; 2],
    rests: [&[Literal]; 2],
    equality: bool,
) -> Resolvent {
    let clash =
        |(&a, &b): (&Term, &Term)| !a.is_variable() && !b.is_variable() && terms.head(a) != terms.head(b);
    if !equality && terms.args(atoms[0]).iter().zip(terms.args(atoms[1])).any(clash) {
        return Resolvent::Needless;
    }
    let offset =
        variable_bound(terms, rests[0]).max(variable_bound(terms, &[Literal::predicate(true, atoms[0])]));
    let mut shift = |variable: Term| Term::variable(variable.index() + offset, variable.variable_sort());
    let other = terms.substitute(atoms[1], &mut shift);
    let arguments = |terms: &Terms, a, b| -> Vec<(Term, Term)> {
        terms.args(a).iter().copied().zip(terms.args(b).iter().copied()).collect()
    };

    let mut pending = arguments(terms, atoms[0], other);
    let mut literals = rests[0].to_vec();
    // No variable that has an image occurs in an image.
    let mut images: FxHashMap<Term, Term> = FxHashMap::default();
    while let Some((a, b)) = pending.pop() {
        let [a, b] = [a, b].map(|term| instance(terms, &images, term));
        let (a, b) = if b.is_variable() { (b, a) } else { (a, b) };
        if a == b {
            continue;
        } else if u64::from(terms.size(a).max(terms.size(b))) > LARGEST {
            return Resolvent::TooLarge;
        } else if a.is_variable() && !terms.contains(b, a) {
            for image in images.values_mut() {
                *image = terms.replace(*image, a, b);
            }
            images.insert(a, b);
            terms.tick(images.len() as u64);
            if images.values().any(|&image| u64::from(terms.size(image)) > LARGEST) {
                return Resolvent::TooLarge;
            }
        } else if equality {
            literals.push(Literal::equation(false, a, b));
        } else if !a.is_variable() && terms.head(a) == terms.head(b) {
            pending.extend(arguments(terms, a, b));
        } else {
            return Resolvent::Needless;
        }
    }
    literals.extend(rests[1].iter().map(|literal| literal.map(|side| terms.substitute(side, &mut shift))));
    terms.tick(20 + 2 * literals.len() as u64);
    Resolvent::Clause(
        literals.iter().map(|literal| literal.map(|side| instance(terms, &images, side))).collect(),
    )
}

fn instance(terms: &mut Terms, images: &FxHashMap<Term, Term>, term: Term) -> Term {
    terms.substitute(term, &mut |variable| images.get(&variable).copied().unwrap_or(variable))
}
