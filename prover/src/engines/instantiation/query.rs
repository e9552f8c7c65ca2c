//! What must be matched for an instance of a premise to be made.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Triggers;
use super::defaults::Defaults;
use super::facts::Relation;
use super::premises::is_answer;
use crate::clauses::interpretation::{Partition, Subsorts};
use crate::logic::{Literal, Origin, Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Slot(usize),
    Constant(Term),
}

/// A tuple to be found in a relation.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub(super) relation: Relation,
    pub(super) operands: SmallVec<[Operand; 4]>,
}

/// Patterns whose common matches give values to the variables of a premise.
#[derive(Debug)]
pub(super) struct Query {
    pub(super) premise: usize,
    pub(super) patterns: Vec<Pattern>,
    /// The slot of each variable.
    pub(super) variables: Vec<usize>,
    pub(super) slots: usize,
}

#[derive(Clone)]
pub(super) struct Builder<'a> {
    terms: &'a Terms,
    subsorts: &'a Subsorts,
    premise: usize,
    patterns: Vec<Pattern>,
    /// The variables have the first slots, and these terms the others.
    slots: FxHashMap<Term, usize>,
    /// Slots that must have the same value.
    same: Partition,
}

impl<'a> Builder<'a> {
    /// The most alternative triggers for a premise.
    const ALTERNATIVES: usize = 4;

    pub(super) fn new(terms: &'a Terms, subsorts: &'a Subsorts, premise: usize) -> Self {
        let mut same = Partition::default();
        same.grow(subsorts.variables(premise).len());
        Builder { terms, subsorts, premise, patterns: Vec::new(), slots: FxHashMap::default(), same }
    }

    /// The queries for a clause: its guards and, for the variables that they leave free, triggers or the domain.
    pub(super) fn queries(
        mut self,
        clause: &[Literal],
        defaults: &Defaults,
        triggers: Triggers,
    ) -> Vec<Query> {
        let terms = self.terms;
        let is_flat = |&term: &Term| term.is_variable() || terms.is_ground(term);
        let nested = triggers != Triggers::Flat;
        let mut others = Vec::new();
        for &literal in clause.iter().filter(|&&literal| !is_answer(terms, literal)) {
            if !defaults.is_guard(terms, literal) {
                others.push(literal);
            } else if !literal.is_equation() {
                if nested || terms.args(literal.left).iter().all(is_flat) {
                    self.add_pattern(Relation::Raised(terms.head(literal.left)), literal.left, None);
                }
            } else if !literal.is_ground(terms) && (nested || literal.sides().all(|side| is_flat(&side))) {
                let (left, right) = (self.slot(literal.left), self.slot(literal.right));
                self.same.join(left, right);
            }
        }
        if !nested {
            return vec![self.finish()];
        }
        let mut candidates = Vec::new();
        for side in others.iter().flat_map(|literal| literal.sides()) {
            self.collect_candidates(side, &mut candidates);
        }
        candidates.sort_by_key(|&term| (terms.size(term), term));
        candidates.dedup();
        loop {
            let free = self.free_variables();
            let covered = |&term: &Term| {
                let mut seen = vec![false; self.subsorts.variables(self.premise).len()];
                terms.walk_variables(term, &mut |variable| seen[variable.index()] = true);
                free.iter().filter(|&&variable| seen[variable]).count()
            };
            let most = candidates.iter().map(covered).max().unwrap_or(0);
            if most == 0 {
                return vec![self.finish()];
            }
            let mut best: Vec<Term> = Vec::new();
            for &term in candidates.iter().filter(|term| covered(term) == most) {
                if best.len() < Self::ALTERNATIVES && !best.iter().any(|&part| terms.contains(term, part)) {
                    best.push(term);
                }
            }
            if most == free.len() {
                return best.into_iter().map(|term| self.clone().with_trigger(term).finish()).collect();
            }
            self = self.with_trigger(best[0]);
        }
    }

    /// Collects the subterms that can serve as triggers, and tells if `term` may be part of one. A Skolem term
    /// cannot: it seldom exists before the instance does.
    fn collect_candidates(&self, term: Term, candidates: &mut Vec<Term>) -> bool {
        if term.is_variable() || self.terms.is_ground(term) {
            return true;
        }
        let mut usable = self.terms.signature[self.terms.head(term)].origin != Origin::Skolem;
        for &arg in self.terms.args(term) {
            usable &= self.collect_candidates(arg, candidates);
        }
        if usable {
            candidates.push(term);
        }
        usable
    }

    fn with_trigger(mut self, term: Term) -> Self {
        let head = self.terms.head(term);
        if self.terms.signature[head].is_predicate() {
            self.add_pattern(Relation::Mentioned(head), term, None);
        } else {
            self.slot(term);
        }
        self
    }

    fn add_pattern(&mut self, relation: Relation, term: Term, value: Option<usize>) {
        let args = self.terms.args(term).iter().map(|&arg| self.operand(arg));
        let operands = args.chain(value.map(Operand::Slot)).collect();
        self.patterns.push(Pattern { relation, operands });
    }

    fn operand(&mut self, term: Term) -> Operand {
        if self.terms.is_ground(term)
            && !self.subsorts[self.subsorts.result(self.terms.head(term))].equational
        {
            Operand::Constant(term)
        } else {
            Operand::Slot(self.slot(term))
        }
    }

    /// The slot for the value of a term. Matching its graph, not its text, makes up for equality.
    fn slot(&mut self, term: Term) -> usize {
        if term.is_variable() {
            return term.index();
        }
        self.slots.get(&term).copied().unwrap_or_else(|| {
            let slot = self.slot_count();
            self.slots.insert(term, slot);
            self.same.grow(slot + 1);
            self.add_pattern(Relation::Graph(self.terms.head(term)), term, Some(slot));
            slot
        })
    }

    fn slot_count(&self) -> usize {
        self.subsorts.variables(self.premise).len() + self.slots.len()
    }

    /// Gives equal slots one number, and lists those of variables that no pattern binds.
    fn free_variables(&mut self) -> Vec<usize> {
        let mut bound = vec![false; self.slot_count()];
        for operand in self.patterns.iter_mut().flat_map(|pattern| &mut pattern.operands) {
            if let Operand::Slot(slot) = operand {
                *slot = self.same.least(*slot);
                bound[*slot] = true;
            }
        }
        (0..self.subsorts.variables(self.premise).len())
            .filter(|&x| self.same.least(x) == x && !bound[x])
            .collect()
    }

    fn finish(mut self) -> Query {
        let subsorts = self.subsorts.variables(self.premise);
        for variable in self.free_variables() {
            let relation = Relation::Domain(subsorts[variable]);
            self.patterns.push(Pattern { relation, operands: smallvec![Operand::Slot(variable)] });
        }
        let variables = (0..subsorts.len()).map(|variable| self.same.least(variable)).collect();
        Query { premise: self.premise, slots: self.slot_count(), patterns: self.patterns, variables }
    }
}
