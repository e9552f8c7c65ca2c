//! The clause set while it is preprocessed.

use smallvec::SmallVec;
use solvers::{Budget, Stop};

use crate::clauses::clausify::normalise;
use crate::clauses::{Cnf, InputClause, Record, Rule, Step};
use crate::logic::{Literal, Origin, Symbol};

/// A symbol, and for a predicate the sign of its literal. Functions count as positive.
pub(super) type Use = (Symbol, bool);

/// The clauses that make some use of a symbol.
#[derive(Clone, Default)]
struct Holders {
    /// Some may have been removed since.
    clauses: Vec<usize>,
    alive: usize,
}

/// Clauses by the symbols in them. A clause keeps its number and its literals, also once it is removed.
pub(super) struct Store<'a> {
    pub(super) cnf: &'a mut Cnf,
    /// By clause, the stages that added and removed it.
    stages: Vec<[Option<u32>; 2]>,
    stage: Option<u32>,
    holders: Vec<[Holders; 2]>,
    positive_equations: usize,
}

impl<'a> Store<'a> {
    pub(super) fn new(cnf: &'a mut Cnf, budget: &mut Budget) -> Result<Self, Stop> {
        let holders = vec![Default::default(); cnf.terms.signature.len()];
        let mut store = Store { cnf, stages: Vec::new(), stage: None, holders, positive_equations: 0 };
        for clause in 0..store.len() {
            store.enter(clause);
            store.charge(budget)?;
        }
        Ok(store)
    }

    /// Drops the removed clauses for good.
    pub(super) fn close(self) {
        let record = |(clause, &[added, removed]): (&InputClause, &[_; 2])| Record {
            literals: clause.literals.clone(),
            added,
            removed,
        };
        if self.stages.iter().any(|[_, removed]| removed.is_some()) {
            self.cnf.preprocessing = Some(self.cnf.clauses.iter().zip(&self.stages).map(record).collect());
        }
        let mut stages = self.stages.into_iter();
        self.cnf.clauses.retain(|_| matches!(stages.next(), Some([_, None])));
    }

    /// Starts changes that keep satisfiability for one reason, which is how a checker undoes them.
    pub(super) fn next_stage(&mut self) {
        self.stage = Some(self.stage.unwrap_or(0) + 1);
    }

    pub(super) fn charge(&self, budget: &mut Budget) -> Result<(), Stop> {
        budget.spend(2 + self.cnf.terms.take_work())
    }

    pub(super) fn len(&self) -> usize {
        self.cnf.clauses.len()
    }

    pub(super) fn is_alive(&self, clause: usize) -> bool {
        self.stages[clause][1].is_none()
    }

    pub(super) fn literals(&self, clause: usize) -> &[Literal] {
        &self.cnf.clauses[clause].literals
    }

    pub(super) fn size(&self, literals: &[Literal]) -> u64 {
        self.cnf.terms.tick(4 + 2 * literals.len() as u64);
        literals.iter().map(|literal| u64::from(literal.size(&self.cnf.terms))).sum()
    }

    /// Without a positive equation, clauses that have a model have one in which different terms differ.
    /// Arithmetic has equations of its own.
    pub(super) fn has_equality(&self) -> bool {
        self.positive_equations > 0 || self.cnf.arithmetic
    }

    /// Whether it is a predicate that a model is free to interpret, unlike a comparison or that of the answer.
    pub(super) fn is_predicate(&self, symbol: Symbol) -> bool {
        let declaration = &self.cnf.terms.signature[symbol];
        declaration.is_predicate() && !declaration.is_interpreted() && declaration.origin != Origin::Answer
    }

    /// The literal's predicate, if [`is_predicate`](Self::is_predicate) holds of it.
    pub(super) fn predicate(&self, literal: Literal) -> Option<Symbol> {
        (!literal.is_equation())
            .then(|| self.cnf.terms.head(literal.left))
            .filter(|&head| self.is_predicate(head))
    }

    /// Each use that the clause makes of a symbol, once.
    fn uses(&self, clause: usize) -> SmallVec<[Use; 16]> {
        let terms = &self.cnf.terms;
        let mut uses = SmallVec::new();
        for &literal in self.literals(clause) {
            for side in literal.sides() {
                terms.walk(side, &mut |term| {
                    if !term.is_variable() {
                        uses.push((
                            terms.head(term),
                            literal.positive || literal.is_equation() || term != side,
                        ));
                    }
                });
            }
        }
        terms.tick(4 + 3 * uses.len() as u64);
        uses.sort_unstable();
        uses.dedup();
        uses
    }

    pub(super) fn count(&self, (symbol, positive): Use) -> usize {
        self.holders[symbol.index()][usize::from(positive)].alive
    }

    pub(super) fn holders(&mut self, (symbol, positive): Use) -> Vec<usize> {
        let clauses = &mut self.holders[symbol.index()][usize::from(positive)].clauses;
        self.cnf.terms.tick(4 + clauses.len() as u64);
        clauses.retain(|&clause| self.stages[clause][1].is_none());
        clauses.clone()
    }

    fn equations(&self, clause: usize) -> usize {
        self.literals(clause).iter().filter(|literal| literal.positive && literal.is_equation()).count()
    }

    fn enter(&mut self, clause: usize) {
        self.stages.push([self.stage, None]);
        self.positive_equations += self.equations(clause);
        for (symbol, positive) in self.uses(clause) {
            let holders = &mut self.holders[symbol.index()][usize::from(positive)];
            holders.clauses.push(clause);
            holders.alive += 1;
        }
    }

    /// Adds a consequence of some clauses, unless it is a tautology. It is as close to the goal as they are.
    pub(super) fn infer(&mut self, literals: Vec<Literal>, rule: Rule, parents: &[usize]) {
        let steps: SmallVec<[_; 2]> = parents.iter().map(|&parent| self.cnf.clauses[parent].step).collect();
        self.infer_through(literals, rule, &steps, parents);
    }

    /// Likewise, where the proof leads from the clauses through some `steps`.
    pub(super) fn infer_through(
        &mut self,
        mut literals: Vec<Literal>,
        rule: Rule,
        steps: &[Step],
        parents: &[usize],
    ) {
        if normalise(&mut self.cnf.terms, &mut literals) {
            let parents = || parents.iter().map(|&parent| &self.cnf.clauses[parent]);
            let (goal, hypothesis) = (parents().any(|it| it.goal), parents().any(|it| it.hypothesis));
            let distance = parents().map(|parent| parent.distance).min().unwrap_or(0);
            let step = self.cnf.derivation.infer(&literals, rule, steps);
            self.cnf.clauses.push(InputClause { literals, step, goal, hypothesis, distance, axiom: None });
            self.enter(self.len() - 1);
        }
    }

    /// Removes a clause, and returns the uses that it made of symbols.
    pub(super) fn remove(&mut self, clause: usize) -> SmallVec<[Use; 16]> {
        debug_assert!(self.is_alive(clause));
        self.stages[clause][1] = Some(self.stage.unwrap_or(0));
        self.positive_equations -= self.equations(clause);
        let uses = self.uses(clause);
        for &(symbol, positive) in &uses {
            self.holders[symbol.index()][usize::from(positive)].alive -= 1;
        }
        uses
    }
}
