//! The ground instances so far, in a SAT solver.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use solvers::sat::{Lit, Solver, Var};
use solvers::{Budget, Stop};

use super::defaults::Defaults;
use super::premises::{Premise, is_answer};
use crate::clauses::{Derivation, Rule, Step};
use crate::logic::{Literal, Term, Terms};

/// Why a ground clause holds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    /// It is an instance of the premise with this number.
    Premise(u32),
    Reflexivity,
    Transitivity,
    Congruence,
    Distinctness,
    /// It denies an answer literal, which the refutation then keeps.
    Answer,
}

/// A term of the instances.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) term: Term,
    /// How many rounds of instantiation lie between the premises and it.
    pub(super) generation: u32,
}

pub(super) struct Ground<'a> {
    pub(super) terms: &'a mut Terms,
    pub(super) defaults: &'a Defaults,
    pub(super) solver: Solver,
    /// The generation of new terms.
    pub(super) generation: u32,
    /// Arguments come before the terms that they are in.
    pub(super) nodes: Vec<Node>,
    numbers: FxHashMap<Term, u32>,
    /// What each variable stands for: the literal that is false by default.
    pub(super) atoms: Vec<Literal>,
    variables: FxHashMap<(Term, Term), Var>,
    /// The literals of all clauses, each sorted; `starts` cuts them apart.
    lits: Vec<Lit>,
    starts: Vec<usize>,
    reasons: Vec<Reason>,
    table: HashTable<u32>,
}

impl<'a> Ground<'a> {
    pub(super) fn new(terms: &'a mut Terms, defaults: &'a Defaults) -> Self {
        Ground {
            terms,
            defaults,
            solver: Solver::tracing(),
            generation: 0,
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            atoms: Vec::new(),
            variables: FxHashMap::default(),
            lits: Vec::new(),
            starts: vec![0],
            reasons: Vec::new(),
            table: HashTable::new(),
        }
    }

    /// The extra work of a look into a table, once the tables outgrow the processor's caches.
    #[inline]
    pub(super) fn latency(&self) -> u64 {
        (self.atoms.len() >> 15).checked_ilog2().map_or(0, |doublings| u64::from(doublings) + 1)
    }

    #[inline]
    pub(super) fn charge(&self, budget: &mut Budget) -> Result<(), Stop> {
        budget.spend(self.terms.take_work())
    }

    pub(super) fn clause_count(&self) -> usize {
        self.reasons.len()
    }

    pub(super) fn clause(&self, number: usize) -> &[Lit] {
        &self.lits[self.starts[number]..self.starts[number + 1]]
    }

    /// The number of a term's node.
    #[inline]
    pub(super) fn number(&self, term: Term) -> Option<usize> {
        self.numbers.get(&term).map(|&number| number as usize)
    }

    /// Makes nodes for the ground subterms of `term`.
    pub(super) fn register(&mut self, term: Term) {
        self.terms.tick(1);
        if !term.is_variable() && !self.numbers.contains_key(&term) {
            (0..self.terms.arity(term)).for_each(|position| self.register(self.terms.arg(term, position)));
            if self.terms.is_ground(term) && !self.terms.signature[self.terms.head(term)].is_predicate() {
                self.numbers.insert(term, self.nodes.len() as u32);
                self.nodes.push(Node { term, generation: self.generation });
            }
        }
    }

    /// The propositional literal for a ground one, if a clause has its atom.
    #[inline]
    pub(super) fn find(&self, literal: Literal) -> Option<Lit> {
        self.terms.tick(2 + 2 * self.latency());
        let Literal { left, right, positive } = literal.canonical();
        self.variables.get(&(left, right)).map(|var| var.signed(positive == self.atoms[var.index()].positive))
    }

    /// Whether a literal is true in the solver's model.
    pub(super) fn holds(&self, literal: Literal) -> bool {
        self.find(literal)
            .map_or_else(|| self.defaults.is_guard(self.terms, literal), |lit| self.solver.value(lit))
    }

    /// The atoms that differ from their default in the solver's model.
    pub(super) fn raised(&self) -> impl Iterator<Item = Var> {
        (0..self.atoms.len()).map(Var::from_index).filter(|var| self.solver.value(var.positive()))
    }

    fn introduce(&mut self, literal: Literal) -> Lit {
        let literal = literal.canonical();
        let lit = self.solver.new_var().signed(!self.defaults.is_guard(self.terms, literal));
        self.terms.tick(15 + 4 * self.latency());
        self.variables.insert((literal.left, literal.right), lit.var());
        self.atoms.push(if lit.is_positive() { literal } else { !literal });
        literal.sides().for_each(|side| self.register(side));

        let is_distinct = |side| self.terms.signature[self.terms.head(side)].distinct;
        if literal.left == literal.right {
            self.store(&[lit.var().positive()], Reason::Reflexivity);
        } else if literal.sides().all(is_distinct) {
            self.store(&[!lit.var().positive()], Reason::Distinctness);
        } else if is_answer(self.terms, literal) {
            self.store(&[!lit], Reason::Answer);
        }
        lit
    }

    /// Adds a ground clause, unless it is there already or known to be true.
    pub(super) fn add(&mut self, clause: &[Literal], reason: Reason) {
        let mut found = SmallVec::<[Option<Lit>; 16]>::new();
        for &literal in clause {
            let lit = self.find(literal);
            if lit.is_some_and(|lit| self.solver.is_fixed(lit))
                || literal.positive && literal.left == literal.right
            {
                return;
            }
            found.push(lit);
        }
        let lits = clause.iter().zip(found).map(|(&literal, lit)| {
            lit.or_else(|| self.find(literal)).unwrap_or_else(|| self.introduce(literal))
        });
        let mut lits: SmallVec<[Lit; 16]> = lits.collect();
        lits.sort_unstable();
        lits.dedup();
        if lits.windows(2).all(|pair| pair[0] != !pair[1]) {
            self.store(&lits, reason);
        }
    }

    fn store(&mut self, lits: &[Lit], reason: Reason) {
        self.terms.tick(8 + 2 * lits.len() as u64 + 2 * self.latency());
        let stored =
            |&number: &u32| &self.lits[self.starts[number as usize]..self.starts[number as usize + 1]];
        let hash = |lits: &[Lit]| FxBuildHasher.hash_one(lits);
        let entry =
            self.table.entry(hash(lits), |number| stored(number) == lits, |number| hash(stored(number)));
        if let Entry::Vacant(entry) = entry {
            entry.insert(self.reasons.len() as u32);
            self.lits.extend(lits);
            self.starts.push(self.lits.len());
            self.reasons.push(reason);
            self.solver.add_clause(lits);
        }
    }

    /// Enters the proof, once the solver has refuted the clauses.
    pub(super) fn refutation(&self, premises: &[Premise], derivation: &mut Derivation) -> Step {
        let (mut parents, mut answers) = (Vec::new(), Vec::new());
        for number in self.solver.core() {
            let literal = |lit: &Lit| {
                let atom = self.atoms[lit.var().index()];
                if lit.is_positive() { atom } else { !atom }
            };
            let literals: Vec<Literal> = self.clause(number).iter().map(literal).collect();
            let mut axiom = |name| derivation.infer(&literals, Rule(name), &[]);
            parents.push(match self.reasons[number] {
                Reason::Premise(premise) => match &premises[premise as usize] {
                    Premise { literals, step }
                        if literals.iter().all(|literal| literal.is_ground(self.terms)) =>
                    {
                        *step
                    }
                    Premise { step, .. } => derivation.infer(&literals, Rule("instantiation"), &[*step]),
                },
                Reason::Reflexivity => axiom("reflexivity"),
                Reason::Transitivity => axiom("transitivity"),
                Reason::Congruence => axiom("congruence"),
                Reason::Distinctness => axiom("distinctness"),
                Reason::Answer => {
                    answers.push(!literals[0]);
                    continue;
                }
            });
        }
        derivation.infer(&answers, Rule("sat_refutation"), &parents)
    }
}
