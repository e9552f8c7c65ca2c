//! The normal form of one clause.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::logic::{Literal, Term, Terms};

/// Up to this length, comparing all pairs of literals is faster than hashing them.
const SHORT: usize = 16;

/// Whether the clause has a literal `t = t`, or an atom with both signs.
pub(crate) fn is_tautology(literals: &[Literal]) -> bool {
    if literals.iter().any(|literal| literal.positive && literal.left == literal.right) {
        return true;
    }
    if literals.len() <= SHORT {
        let opposite = |a: Literal, b: &Literal| a.positive != b.positive && a.same_atom(*b);
        return literals.iter().enumerate().any(|(at, &a)| literals[..at].iter().any(|b| opposite(a, b)));
    }
    let all: FxHashSet<Literal> = literals.iter().map(|literal| literal.canonical()).collect();
    literals.iter().any(|literal| all.contains(&!literal.canonical()))
}

/// Removes repeated literals and those of the form `t != t`, and numbers the variables in order of occurrence.
/// Returns false for a tautology.
pub(crate) fn normalise(terms: &mut Terms, literals: &mut Vec<Literal>) -> bool {
    terms.tick(4 * literals.len() as u64);
    if is_tautology(literals) {
        return false;
    }
    literals.retain(|literal| literal.left != literal.right);
    if literals.len() <= SHORT {
        for at in (1..literals.len()).rev() {
            if literals[..at].iter().any(|other| other.same_atom(literals[at])) {
                literals.remove(at);
            }
        }
    } else {
        let mut seen = FxHashSet::default();
        literals.retain(|literal| seen.insert(literal.canonical()));
    }
    if !is_numbered(terms, literals) {
        let mut images = FxHashMap::default();
        let mut rename = |old: Term| {
            let next = images.len();
            *images.entry(old).or_insert_with(|| Term::variable(next, old.variable_sort()))
        };
        for literal in literals {
            *literal = literal.map(|side| terms.substitute(side, &mut rename));
        }
    }
    true
}

/// Variables that share an index share a sort, as they come from one formula or clause.
fn is_numbered(terms: &Terms, literals: &[Literal]) -> bool {
    let (mut next, mut ordered) = (0, true);
    for side in literals.iter().flat_map(|literal| literal.sides()) {
        terms.walk_variables(side, &mut |variable| {
            ordered &= variable.index() <= next;
            next += usize::from(variable.index() == next);
        });
    }
    ordered
}
