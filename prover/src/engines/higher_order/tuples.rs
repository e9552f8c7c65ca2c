//! What a tuple type means: its elements are the tuples, which differ if a component does.

use std::collections::BTreeSet;

use super::derivation::Fact;
use super::lambda::{Shape, Term, Terms};

/// Two axioms for each tuple type that the facts have.
pub(super) fn axioms(terms: &mut Terms, facts: &[Fact]) -> Vec<Term> {
    if !terms.signature.has_tuples() {
        return Vec::new();
    }
    let constants = Vec::from_iter(facts.iter().flat_map(|fact| terms.constants(fact.formula)));
    let mut pending = Vec::from_iter(constants.into_iter().map(|constant| terms.ty(constant)));
    let (mut seen, mut axioms) = (BTreeSet::new(), Vec::new());
    while let Some(ty) = pending.pop() {
        match terms.signature[ty].clone() {
            _ if !seen.insert(ty) => {}
            Shape::Arrow(from, to) => pending.extend([from, to]),
            Shape::Applied(_, parts) if terms.signature.is_tuple(ty) => {
                pending.extend(&*parts);
                let [xs, ys] =
                    [(); 2].map(|()| Vec::from_iter(parts.iter().map(|&part| terms.variable(part))));
                let (x, y, any) = (terms.tuple(&xs), terms.tuple(&ys), terms.variable(ty));
                let alike = Vec::from_iter(xs.iter().zip(ys).map(|(&a, b)| terms.equal(a, b)));
                let (same, alike, is_tuple) =
                    (terms.equal(x, y), terms.junction(true, &alike), terms.equal(any, x));
                let both = [terms.implies(same, alike), terms.quantified(false, &xs, is_tuple)];
                axioms.extend(both.map(|axiom| terms.closed(axiom)));
            }
            _ => {}
        }
    }
    axioms
}
