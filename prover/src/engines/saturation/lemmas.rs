//! What one search hands on to the next: short clauses, and the cases that it has closed.

use rustc_hash::FxHashSet;
use solvers::sat::Lit;

use super::clause::{ClauseId, Clauses, Lineage, Source, State};
use super::export::Export;
use super::splitting::{Case, Splitter};
use crate::clauses::Step;
use crate::logic::{Literal, Terms};

/// How deep the nesting of splits may be among the cases.
const DEEPEST_CASE: usize = 12;

/// A consequence of the input that rests on no assertion.
#[derive(Clone)]
pub(crate) struct Lemma {
    pub(crate) literals: Box<[Literal]>,
    pub(crate) step: Step,
    /// The less, the more it is worth keeping.
    pub(crate) cost: u32,
    pub(super) lineage: Lineage,
}

/// The lemmas that a search starts with, and those that it leaves if it runs out of work.
#[derive(Default)]
pub(crate) struct Baton {
    pub(crate) given: Vec<Lemma>,
    pub(crate) found: Vec<Lemma>,
    /// Those that it starts with, and then those that it leaves, of which there are at most `most_cases`.
    pub(crate) cases: Vec<Case>,
    pub(crate) most_cases: usize,
    /// How many lemmas to leave, and with at most how many literals.
    pub(crate) count: usize,
    pub(crate) width: usize,
    /// How much a lemma's cost falls with the use that was made of it, in tenths.
    pub(crate) merit: u8,
    /// Later symbols are the search's own, and mean nothing to the next.
    pub(crate) symbols: usize,
}

impl Baton {
    /// The cheapest of the clauses that are still in the search, each with its cost. `given` are those of the lemmas.
    pub(super) fn choose(
        &self,
        terms: &Terms,
        clauses: &Clauses,
        given: &[ClauseId],
    ) -> Vec<(u32, ClauseId)> {
        let mut uses = vec![0u32; clauses.ids().count()];
        clauses.ids().flat_map(|id| clauses.parents(id)).for_each(|parent| uses[parent.index()] += 1);
        let is_lemma = |&id: &ClauseId| {
            let (clause, literals) = (clauses[id], clauses.literals(id));
            let is_given = given.binary_search(&id).is_ok();
            let is_kept = match clause.source {
                Source::Input(_) => is_given && !clauses.is_retired(id),
                _ => matches!(clauses.state(id), State::Active | State::Indexed),
            };
            is_kept
                && literals.len() <= self.width
                && clauses.assertions(id).is_empty()
                && has_only(terms, literals, |symbol| symbol < self.symbols)
        };
        let cost = |id: ClauseId| {
            let size: u32 = clauses.literals(id).iter().map(|literal| literal.size(terms) + 1).sum();
            let merit = u32::from(self.merit) * (1 + uses[id.index()]).ilog2();
            (size.saturating_mul(1000) / (10 + merit), id)
        };
        let mut chosen: Vec<_> = clauses.ids().filter(is_lemma).map(cost).collect();
        chosen.sort_unstable();
        chosen.truncate(self.count);
        chosen
    }

    /// Enters the chosen clauses into the derivation.
    pub(super) fn leave(&mut self, chosen: Vec<(u32, ClauseId)>, clauses: &Clauses, export: &mut Export) {
        let lemma = |(cost, id): (u32, ClauseId)| {
            // The next search starts from it, and is not to hold its long derivation against it.
            let lineage = Lineage { depth: 1, length: 1, ..clauses[id].lineage };
            Lemma { literals: clauses.literals(id).into(), step: export.clause(id), cost, lineage }
        };
        self.found = chosen.into_iter().map(lemma).collect();
    }

    /// Enters the solver's shortest clauses that can help to refute a branch. That leaves out a split with a
    /// component of which no such clause tells anything.
    pub(super) fn leave_cases(&mut self, splitter: &Splitter, clauses: &Clauses, export: &mut Export) {
        let mut open = Vec::from_iter(splitter.premises(clauses));
        open.sort_by_key(|(lits, ..)| lits.len());
        let (mut denied, mut seen) = (FxHashSet::<Lit>::default(), FxHashSet::default());
        self.cases.clear();
        for _ in 0..DEEPEST_CASE {
            let is_closed = |(lits, branches, _): &mut (Box<[Lit]>, usize, _)| {
                lits.iter().rev().take(*branches).all(|lit| denied.contains(lit))
            };
            let closed = Vec::from_iter(open.extract_if(.., is_closed));
            for (lits, branches, premise) in closed {
                if self.cases.len() < self.most_cases && seen.insert(lits.clone()) {
                    denied.extend(lits.iter().map(|&lit| !lit));
                    let names = lits.iter().map(|&lit| (export.name(lit).1, lit.is_positive())).collect();
                    self.cases.push(Case { names, branches, step: export.premise(premise) });
                }
            }
        }
    }
}

impl Lemma {
    /// Whether each of its symbols passes a test, by its index.
    pub(crate) fn has_only(&self, terms: &Terms, test: impl Fn(usize) -> bool) -> bool {
        has_only(terms, &self.literals, test)
    }
}

fn has_only(terms: &Terms, literals: &[Literal], test: impl Fn(usize) -> bool) -> bool {
    let mut passes = true;
    for side in literals.iter().flat_map(|literal| literal.sides()) {
        terms.walk(side, &mut |term| passes &= term.is_variable() || test(terms.head(term).index()));
    }
    passes
}
