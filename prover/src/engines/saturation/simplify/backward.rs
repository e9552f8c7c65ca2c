//! Finding the older clauses that a new one simplifies.

use prefetch_index::prefetch_index;

use super::features::Features;
use super::rewriting::{directions, is_renaming};
use super::subsumption::{Matches, Reduction, most_specific};
use crate::engines::saturation::clause::{ClauseId, Clauses};
use crate::engines::saturation::index::{FingerprintIndex, List, Relation, ahead};
use crate::engines::saturation::order::Instance;
use crate::engines::saturation::workspace::Workspace;
use crate::logic::{Args, Term};

/// The clauses that may be simplified, by the terms in them.
#[derive(Default)]
pub(in crate::engines::saturation) struct Backward {
    /// Subterms that are neither variables nor atoms.
    subterms: FingerprintIndex<ClauseId>,
    /// Atoms, and sides of equations.
    sides: FingerprintIndex<ClauseId>,
    /// By clause.
    features: Vec<Features>,
    matches: Matches,
}

/// Drops retired clauses from the end of a list, and tells whether any clause is left.
fn remove_retired(clauses: &Clauses, list: &mut List<ClauseId>) -> bool {
    while list.last().is_some_and(|&id| clauses.is_retired(id)) {
        list.pop();
    }
    !list.is_empty()
}

impl Backward {
    pub(in crate::engines::saturation) fn insert(
        &mut self,
        work: &Workspace,
        id: ClauseId,
        rewriting: bool,
        subsumption: bool,
    ) {
        let (terms, literals) = (&*work.terms, work.clauses.literals(id));
        let enter = |index: &mut FingerprintIndex<ClauseId>, term: Term| {
            let list = index.entry(terms, term);
            (list.last() != Some(&id)).then(|| list.push(id)).is_some()
        };
        let mut open = Args::new();
        for (literal, side) in
            literals.iter().flat_map(|literal| literal.sides().map(move |side| (literal, side)))
        {
            if subsumption && !side.is_variable() {
                enter(&mut self.sides, side);
            }
            if rewriting {
                open.extend_from_slice(if literal.is_equation() {
                    std::slice::from_ref(&side)
                } else {
                    terms.args(side)
                });
            }
        }
        while let Some(term) = open.pop() {
            if !term.is_variable() && enter(&mut self.subterms, term) {
                open.extend_from_slice(terms.args(term));
            }
        }
        if subsumption {
            self.features.resize(self.features.len().max(id.index() + 1), Features::default());
            self.features[id.index()] = Features::of(terms, literals);
        }
    }

    /// The clauses that the unit `id` rewrites.
    pub(in crate::engines::saturation) fn rewritable(
        &mut self,
        work: &mut Workspace,
        id: ClauseId,
    ) -> Vec<ClauseId> {
        let mut found = Vec::new();
        if work.clauses.literals(id).len() != 1 {
            return found;
        }
        for (rule, variables, oriented) in directions(work, id) {
            let Workspace { terms, clauses, matcher, order, .. } = work;
            self.subterms.candidates(terms, rule.left, Relation::Instance, |term, list| {
                matcher.undo(0);
                if !matcher.extend(terms, rule.left, term) || !remove_retired(clauses, list) {
                    return;
                }
                let reduct = Instance { term: rule.right, bindings: matcher.bindings() };
                if !oriented && !order.greater(terms, term, reduct) {
                    return;
                }
                let renaming = is_renaming(&matcher.bindings()[..variables]);
                found.extend(list.iter().filter(|&&other| other != id && !clauses.is_retired(other)).filter(
                    |&&other| {
                        let &[unit] = clauses.literals(other) else { return true };
                        let opposite = if unit.left == term { unit.right } else { unit.left };
                        let at_top = unit.positive && (unit.left == term || unit.right == term);
                        !(renaming && at_top) || order.greater(terms, opposite, reduct)
                    },
                ));
            });
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The clauses that `id` subsumes, each with what is left of it if only a literal goes.
    pub(in crate::engines::saturation) fn reducible(
        &mut self,
        work: &mut Workspace,
        id: ClauseId,
    ) -> Vec<(ClauseId, Option<ClauseId>)> {
        let Workspace { terms, clauses, matcher, .. } = work;
        let literals = clauses.literals(id);
        let own = Features::of(terms, literals);
        let key = most_specific(terms, literals);
        let Some(side) = key.sides().filter(|side| !side.is_variable()).max_by_key(|&side| terms.size(side))
        else {
            return Vec::new();
        };
        let mut candidates = Vec::new();
        self.sides.candidates(terms, side, Relation::Instance, |term, list| {
            matcher.undo(0);
            if matcher.extend(terms, side, term) && remove_retired(clauses, list) {
                terms.tick(list.len() as u64);
                let fetch = |other: &ClauseId| prefetch_index(&self.features, other.index());
                candidates
                    .extend(ahead(list, fetch).filter(|other| own.may_reduce(&self.features[other.index()])));
            }
        });
        candidates.sort_unstable();
        candidates.dedup();
        let live = candidates.into_iter().filter(|&other| other != id && !clauses.is_retired(other));
        let found: Vec<(ClauseId, Reduction)> = live
            .filter_map(|other| {
                Some((
                    other,
                    self.matches.subject(clauses.literals(other)).reduction(terms, matcher, literals)?,
                ))
            })
            .collect();
        found.into_iter().map(|(other, how)| (other, how.apply(work, other, id).ok())).collect()
    }
}
