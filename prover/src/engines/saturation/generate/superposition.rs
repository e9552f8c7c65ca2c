//! Simultaneous superposition.
//!
//! ```text
//! l = r ∨ C    (s[u] ⋈ t ∨ D[u])
//! ──────────────────────────────   σ = mgu(l, u); u is no variable; both literals are eligible;
//!    (s[r] ⋈ t ∨ D[r] ∨ C)σ        lσ ⋠ rσ; sσ ⊀ tσ
//! ```

use smallvec::SmallVec;

use super::{Census, Inference, Overlap, Place, Sieve, Site, at_most, side_literals, unifiable};
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::index::FingerprintIndex;
use crate::engines::saturation::order::is_recursion;
use crate::engines::saturation::workspace::Workspace;
use crate::logic::arithmetic::Operation;
use crate::logic::{Bank, Term, Terms};

/// Visits the subterms that may be replaced, with or without the `top` one.
pub(super) fn walk_targets(terms: &Terms, side: Term, top: bool, visit: &mut impl FnMut(Term)) {
    terms.walk(side, &mut |term| {
        if !term.is_variable() && (top || term != side) {
            visit(term);
        }
    });
}

/// A numeric variable, a numeral or a sum would be replaced all over the place.
fn is_left_to_chaining(terms: &Terms, side: Term) -> bool {
    terms.sort(side).is_numeric()
        && (side.is_variable()
            || terms.number(side).is_some()
            || terms.operation(side) == Some(Operation::Sum))
}

/// `sides` are the eligible sides of one clause.
pub(super) fn activate(
    sources: &mut FingerprintIndex<Site>,
    targets: &mut FingerprintIndex<Site>,
    work: &mut Workspace,
    sides: &[Place],
    census: &Census,
    sieve: &mut Sieve,
    found: &mut Vec<Inference>,
) {
    let mut own = SmallVec::<[(Term, Place); 32]>::new();
    for &side in sides {
        let literal = side.read(&work.clauses);
        walk_targets(work.terms, literal.left, literal.is_equation(), &mut |term| own.push((term, side)));
    }
    own.sort_unstable();
    // All occurrences are replaced at once, so one inference stands for them all, free of their conditions.
    own.dedup_by(|later, kept| {
        kept.1.doubtful &=
            later.0 != kept.0 || (later.1.literal, later.1.flipped) == (kept.1.literal, kept.1.flipped);
        later.0 == kept.0
    });
    for (at, into) in own {
        let (target, size) = (Site::new(work.terms, into, census, at), work.terms.size(at));
        unifiable(sources, work, at, sieve.partners(into.clause, 1), |_, source, growth| {
            let overlap = Overlap::new([&target, source], growth, 1, size);
            found.push(Inference::Superposition { from: source.place, into, at, overlap })
        });
        targets.entry(work.terms, at).push(target);
    }
    for &from in sides {
        let literal = from.read(&work.clauses);
        if literal.positive && literal.is_equation() && !is_left_to_chaining(work.terms, literal.left) {
            let source = Site::new(work.terms, from, census, literal.left);
            unifiable(
                targets,
                work,
                literal.left,
                sieve.partners(from.clause, 0),
                |(at, size), target, growth| {
                    let overlap = Overlap::new([&source, target], growth, 0, size);
                    found.push(Inference::Superposition { from, into: target.place, at, overlap })
                },
            );
            sources.entry(work.terms, literal.left).push(source);
        }
    }
}

pub(super) fn conclude(
    work: &mut Workspace,
    from: Place,
    into: Place,
    at: Term,
    aftercheck: bool,
) -> Option<ClauseId> {
    let equation = from.read(&work.clauses);
    work.unify((equation.left, Bank::First), (at, Bank::Second)).then_some(())?;
    let new = work.unifier.apply(work.terms, equation.right, Bank::First);
    if from.doubtful && !(work.order.arithmetic && is_recursion(work.terms, equation.right, equation.left)) {
        let old = work.unifier.apply(work.terms, at, Bank::Second);
        (!at_most(work, old, new)).then_some(())?;
    }
    if into.doubtful {
        let target = work.unifier.apply_literal(work.terms, into.read(&work.clauses), Bank::Second);
        (!at_most(work, target.left, target.right)).then_some(())?;
    }
    let mut literals = Literals::new();
    side_literals(work, from, Bank::First, aftercheck, &mut literals)?;
    let Workspace { terms, unifier, clauses, .. } = work;
    let mut replace = |side| unifier.apply_replacing(terms, (side, Bank::Second), at, new);
    literals.insert_many(0, clauses.literals(into.clause).iter().map(|literal| literal.map(&mut replace)));
    Some(clauses.generated(&literals, Rule("superposition"), &[into.clause, from.clause]))
}
