//! Simplifying inferences: each replaces a clause by a smaller one, or shows it redundant.

mod ac;
mod backward;
mod bounds;
mod condensation;
mod features;
mod inner_rewriting;
mod joinability;
mod memo;
mod normalisation;
mod rewriting;
mod subsumption;
mod trivial;
mod units;
mod variable_elimination;

pub(super) use backward::Backward;

use super::Options;
use super::clause::{ClauseId, Literals};
use super::workspace::Properties;
use super::workspace::Workspace;
use crate::logic::Term;

/// With arithmetic, rules may undo each other's work, so a clause gets only so many rounds of them.
const ROUNDS: usize = 64;

/// The clause is a tautology, or follows from smaller ones.
pub(super) struct Redundant;

/// What is left of a clause: itself, if the rule does not apply.
pub(super) type Simplified = Result<ClauseId, Redundant>;

/// The clauses that simplify others.
#[derive(Default)]
pub(super) struct Simplifier {
    trivial: trivial::Trivial,
    rewriter: rewriting::Rewriter,
    units: units::Units,
    subsumers: subsumption::Subsumers,
    ac: Option<ac::Ac>,
    /// Only with arithmetic.
    bounds: Option<bounds::Bounds>,
    condensation: bool,
    inner_rewriting: bool,
    joinability: usize,
    /// The side premises used since this was last cleared. Their assertions are conditions of the result.
    pub(super) used: Vec<ClauseId>,
    lossy: bool,
}

impl Simplifier {
    pub(super) fn new(options: &Options, properties: Properties) -> Simplifier {
        Simplifier {
            trivial: trivial::Trivial {
                destructive: options.destructive,
                distinct: properties.many_distinct,
                lossy: false,
            },
            ac: options.ac.then(ac::Ac::default),
            bounds: properties.arithmetic.then(bounds::Bounds::default),
            condensation: options.condensation,
            inner_rewriting: options.inner_rewriting,
            joinability: options.joinability.into(),
            ..Simplifier::default()
        }
    }

    /// The clause must be normalised.
    pub(super) fn insert(&mut self, work: &mut Workspace, id: ClauseId) {
        if work.clauses.literals(id).len() == 1 {
            self.rewriter.insert(work, id);
            self.units.insert(work, id);
            if let Some(ac) = &mut self.ac {
                ac.detect_axiom(work, id);
            }
            if let Some(bounds) = &mut self.bounds {
                bounds.insert(work, id);
            }
        } else {
            self.subsumers.insert(work, id);
        }
    }

    pub(super) fn remove(&mut self, work: &Workspace, id: ClauseId) {
        if work.clauses.literals(id).len() == 1 {
            self.rewriter.remove(work, id);
            self.units.remove(work, id);
            if let Some(bounds) = &mut self.bounds {
                bounds.remove(work, id);
            }
        } else {
            self.subsumers.remove(work, id);
        }
    }

    /// While normal forms are memoised, no clause may be inserted or removed, and no term released.
    pub(super) fn memoise(&mut self, on: bool) {
        self.rewriter.memo.reset(on);
    }

    /// Applies the rules that need no side premise or only units.
    pub(super) fn by_units(&mut self, work: &mut Workspace, mut id: ClauseId) -> Simplified {
        id = self.simplify_trivially(work, id)?;
        for _ in 0..if self.bounds.is_some() { ROUNDS } else { usize::MAX } {
            let before = id;
            id = self.rewriter.simplify(work, id, &mut self.used);
            let normal = id;
            if normal != before {
                id = self.simplify_trivially(work, normal)?;
            }
            if id == normal && self.inner_rewriting {
                id = inner_rewriting::simplify(work, normal);
                id = if id == normal { id } else { self.simplify_trivially(work, id)? };
            }
            if id == normal {
                break;
            }
        }
        id = self.units.simplify(work, id, &mut self.used)?;
        if let Some(bounds) = &mut self.bounds {
            id = bounds.simplify(work, id, &mut self.used)?;
        }
        match &self.ac {
            Some(ac) => ac.simplify(work, id).inspect_err(|_| self.lossy = true),
            None => Ok(id),
        }
    }

    /// Drops a clause that is too large, and removes what is trivial from the others.
    fn simplify_trivially(&mut self, work: &mut Workspace, id: ClauseId) -> Simplified {
        let simplified = match self.bounds {
            _ if work.is_oversized(id) => id,
            Some(_) => self.calculate(work, id)?,
            None => self.trivial.simplify(work, id)?,
        };
        if work.is_oversized(simplified) {
            self.lossy = true;
            return Err(Redundant);
        }
        Ok(simplified)
    }

    /// Normalises arithmetic and eliminates variables, until that is done or the clause is too large.
    fn calculate(&mut self, work: &mut Workspace, mut id: ClauseId) -> Simplified {
        for _ in 0..ROUNDS {
            let normal = normalisation::simplify(work, id)?;
            if work.is_oversized(normal) {
                return Ok(normal);
            }
            id = self.trivial.simplify(work, normal)?;
            if id == normal {
                id = variable_elimination::simplify(work, normal);
            }
            if id == normal || work.is_oversized(id) {
                break;
            }
        }
        Ok(id)
    }

    /// Whether something was dropped that a proof of completeness would need.
    pub(super) fn is_lossy(&self) -> bool {
        self.lossy || self.trivial.lossy
    }

    /// Applies the costly rules, which only remove literals.
    pub(super) fn by_clauses(&mut self, work: &mut Workspace, mut id: ClauseId) -> Simplified {
        while work.clauses.literals(id).len() > 1 {
            let before = id;
            id = self.subsumers.simplify(work, id, &mut self.used)?;
            if id == before && self.condensation {
                id = condensation::simplify(work, id);
            }
            if id == before {
                break;
            }
        }
        Ok(id)
    }

    /// Whether the clause is a ground joinable equation. If so, it is kept to subsume its instances.
    pub(super) fn retain_if_joinable(&mut self, work: &mut Workspace, id: ClauseId) -> bool {
        let mut literals = Literals::from_slice(work.clauses.literals(id));
        let (mark, known) = (work.mark(), self.used.len());
        let mut test =
            joinability::Test { rewriter: &mut self.rewriter, units: &mut self.units, used: &mut self.used };
        let joinable =
            work.clauses.assertions(id).is_empty() && test.holds(work, &mut literals, self.joinability);
        work.release(mark);
        if joinable {
            self.units.insert(work, id);
            self.lossy = true;
        } else {
            self.used.truncate(known);
        }
        joinable
    }

    /// Whether an argument of `term` can be rewritten.
    pub(super) fn is_reducible_below(&mut self, work: &mut Workspace, term: Term) -> bool {
        let reducible =
            work.terms.size(term) <= work.size_limit && self.rewriter.is_reducible_below(work, term);
        self.lossy |= reducible;
        reducible
    }
}
