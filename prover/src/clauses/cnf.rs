//! What every engine takes and gives.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Derivation, Rule, Step};
use crate::logic::{Args, Formula, Literal, Sort, Symbol, Term, Terms};

/// A clause that an engine starts from. Its variables are numbered from 0 without gaps.
#[derive(Clone, Debug)]
pub(crate) struct InputClause {
    pub(crate) literals: Vec<Literal>,
    pub(crate) step: Step,
    /// Whether it stems from the negated conjecture.
    pub(crate) goal: bool,
    /// Whether it stems from a `hypothesis`.
    pub(crate) hypothesis: bool,
    /// The number of SInE steps from the goal, which is at 0; `u8::MAX` if it is not reached.
    pub(crate) distance: u8,
    /// The index of the axiom that it was made from, if any.
    pub(crate) axiom: Option<u32>,
}

/// A clause, and the stages of preprocessing that added and removed it.
#[derive(Debug)]
pub(crate) struct Record {
    pub(crate) literals: Vec<Literal>,
    pub(crate) added: Option<u32>,
    pub(crate) removed: Option<u32>,
}

/// A problem in clause normal form. Each slice of a portfolio works on its own copy.
///
/// That distinct constants differ is not among the clauses: engines see to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cnf {
    pub(crate) terms: Terms,
    pub(crate) derivation: Derivation,
    pub(crate) clauses: Vec<InputClause>,
    /// By axiom, the patterns that a script gives it. Their variables are not named as those of the clauses are.
    pub(crate) patterns: BTreeMap<u32, Vec<Args>>,
    /// Whether the problem has a numeric sort. An engine that takes sorts and symbols as free can then only refute.
    pub(crate) arithmetic: bool,
    /// Whether axioms were left out, so that only a refutation says something of the problem.
    pub(crate) partial: bool,
    /// Whether preprocessing kept only satisfiability, so that a model of the clauses need not be the problem's.
    pub(crate) models_changed: bool,
    /// For each pure predicate that was removed, the most general literal that a model has to make true.
    pub(crate) pure: Vec<Literal>,
    /// Clauses of answer literals that are known, and that a search for further answers passes over.
    pub(crate) answered: Vec<Box<[Literal]>>,
    /// All the clauses that preprocessing has had, if it removed any.
    pub(crate) preprocessing: Option<Arc<[Record]>>,
}

impl Cnf {
    /// For each symbol, by its index, whether a clause has it.
    pub(crate) fn used_symbols(&self) -> Vec<bool> {
        let mut is_used = vec![false; self.terms.signature.len()];
        for side in
            self.clauses.iter().flat_map(|clause| &clause.literals).flat_map(|literal| literal.sides())
        {
            self.terms.walk(side, &mut |term| {
                if !term.is_variable() {
                    is_used[self.terms.head(term).index()] = true;
                }
            });
        }
        is_used
    }

    /// Keeps the signature's distinct constants among the clauses. Even one that nothing is said of needs an
    /// element of its own, which the clauses may deny it.
    pub(crate) fn mention_distinct_constants(&mut self) {
        let signature = &self.terms.signature;
        let distinct: Vec<Symbol> =
            signature.symbols().filter(|&symbol| signature[symbol].distinct).collect();
        if distinct.len() < 2 {
            return;
        }
        let mut mentioned = self.used_symbols();
        for (at, &symbol) in distinct.iter().enumerate() {
            if !mentioned[symbol.index()] {
                let other = distinct[usize::from(at == 0)];
                mentioned[other.index()] = true;
                let [left, right] = [symbol, other].map(|symbol| self.terms.apply(symbol, &[]));
                self.tell_apart(left, right, Rule("distinct_objects"), u8::MAX);
            }
        }
    }

    /// Adds the axiom that two distinct constants differ.
    pub(crate) fn tell_apart(&mut self, left: Term, right: Term, rule: Rule, distance: u8) {
        let literals = vec![Literal::equation(false, left, right)];
        let step = self.derivation.infer(&literals, rule, &[]);
        self.clauses.push(InputClause {
            literals,
            step,
            goal: false,
            hypothesis: false,
            distance,
            axiom: None,
        });
    }
}

/// A finite interpretation. The elements of a sort are numbered from 0.
#[derive(Clone, Debug)]
pub(crate) struct FiniteModel {
    /// The size of each sort, at least 1; 2 for `$o`.
    pub(crate) sizes: Vec<u32>,
    /// The graph of each symbol that the clauses mention.
    pub(crate) tables: Vec<Table>,
}

impl FiniteModel {
    pub(crate) fn size(&self, sort: Sort) -> u32 {
        self.sizes.get(sort.index()).copied().unwrap_or(1)
    }
}

/// The graph of a symbol. Truth values are 0 and 1.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) symbol: Symbol,
    /// Arguments with their value, each tuple at most once.
    pub(crate) entries: Vec<(Box<[u32]>, u32)>,
    /// The value at all other arguments.
    pub(crate) default: u32,
}

/// An interpretation in which the numeric sorts and the operations on them have their standard meaning.
#[derive(Clone, Debug)]
pub(crate) struct Structure {
    /// For each other sort, a new constant for each of its elements; or if the sorts are infinite, just one element.
    pub(crate) elements: BTreeMap<Sort, Vec<Term>>,
    /// If the other sorts are infinite, the formulae which say that each is a copy of the integers.
    pub(crate) bijections: Vec<Formula>,
    /// The symbols that the `mappings` fix. Among them is each of the problem's that the clauses mention.
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) mappings: Vec<Formula>,
}

/// The ordering and the selection under which clauses are saturated.
#[derive(Debug, Default)]
pub(crate) struct Calculus {
    /// The lexicographic path ordering; otherwise Knuth and Bendix's.
    pub(crate) is_path: bool,
    /// Whether atoms are compared by their predicates first.
    pub(crate) is_layered: bool,
    /// Whether selection and factoring took each predicate for its negation.
    pub(crate) is_dual: bool,
    /// The symbols with their weights, the least first.
    pub(crate) precedence: Vec<(Symbol, u32)>,
    /// By clause, the position of its selected literal.
    pub(crate) selected: Vec<Option<usize>>,
}

/// What an engine found out about the clauses that it was given.
#[derive(Debug)]
pub(crate) enum Verdict {
    /// The step is the empty clause, or has answer literals only.
    Refuted(Step),
    /// They have this model.
    Model(FiniteModel),
    /// They have this model, in arithmetic.
    Structure(Structure),
    /// They are satisfiable: a complete calculus saturated them to these clauses.
    Saturated(Vec<Vec<Literal>>, Calculus),
    /// The engine does not apply, or ran dry after losing completeness.
    Unknown,
}
