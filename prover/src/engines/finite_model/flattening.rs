//! From clauses to flat clauses.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;
use solvers::{Budget, Stop};

use super::flat::{Arg, FlatClause, FlatLiteral, FlatProblem};
use crate::clauses::Cnf;
use crate::clauses::interpretation::Subsorts;
use crate::logic::{Literal, Origin, Symbol, Term, Terms};

pub(super) fn flatten(
    cnf: &Cnf,
    subsorts: &Subsorts,
    herbrand: bool,
    budget: &mut Budget,
) -> Result<FlatProblem, Stop> {
    let terms = &cnf.terms;
    let problem = FlatProblem { pinned: cliques(cnf, subsorts, herbrand), ..FlatProblem::default() };
    let elements = problem.pinned.iter().flat_map(|clique| clique.iter().copied().zip(0..)).collect();
    let mut relations = vec![usize::MAX; terms.signature.len()];
    let mut flattener =
        Flattener { terms, subsorts, elements, names: FxHashMap::default(), relations: &[], problem };
    for &symbol in subsorts.symbols.iter().filter(|symbol| !flattener.elements.contains_key(symbol)) {
        let (columns, function) =
            (subsorts.columns(symbol).to_vec(), !terms.signature[symbol].is_predicate());
        relations[symbol.index()] = flattener.problem.add_relation(columns, function, Some(symbol));
    }
    flattener.relations = &relations;
    for (number, clause) in cnf.clauses.iter().enumerate() {
        flattener.add_clause(&clause.literals, subsorts.variables(number));
        budget.spend(30 + 10 * terms.take_work())?;
    }
    Ok(flattener.problem)
}

/// For each subsort, constants that differ pairwise: the distinct ones, and a greedy choice by unit clauses.
/// With `herbrand`, all where nothing can make them equal and there are no other terms.
fn cliques(cnf: &Cnf, subsorts: &Subsorts, herbrand: bool) -> Vec<Vec<Symbol>> {
    let terms = &cnf.terms;
    let mut apart: FxHashMap<Symbol, FxHashSet<Symbol>> = FxHashMap::default();
    for clause in &cnf.clauses {
        if let [literal] = clause.literals[..]
            && !literal.positive
            && literal.is_equation()
            && literal.sides().all(|side| !side.is_variable() && terms.arity(side) == 0)
        {
            let (left, right) = (terms.head(literal.left), terms.head(literal.right));
            apart.entry(left).or_default().insert(right);
            apart.entry(right).or_default().insert(left);
        }
    }
    // A sort that is not monotone may have no room for them.
    let rigid: FxHashSet<_> = subsorts.iter().filter(|sub| !sub.monotone).map(|sub| sub.parent).collect();
    let cliques = subsorts.iter().map(|subsort| {
        if herbrand && !subsort.equational && !subsort.generated && !rigid.contains(&subsort.parent) {
            return subsort.constants.clone();
        }
        let (mut clique, mut others): (Vec<Symbol>, Vec<Symbol>) =
            subsort.constants.iter().partition(|&&constant| terms.signature[constant].distinct);
        others.sort_by_key(|constant| Reverse(apart.get(constant).map_or(0, FxHashSet::len)));
        for constant in others {
            if clique.iter().all(|member| apart.get(&constant).is_some_and(|set| set.contains(member))) {
                clique.push(constant);
            }
        }
        clique
    });
    cliques.collect()
}

struct Flattener<'a> {
    terms: &'a Terms,
    subsorts: &'a Subsorts,
    /// By symbol.
    relations: &'a [usize],
    /// What the pinned constants stand for.
    elements: FxHashMap<Symbol, u32>,
    /// The constants that name nested ground terms.
    names: FxHashMap<Term, usize>,
    problem: FlatProblem,
}

/// A clause under construction.
#[derive(Default)]
struct Draft {
    clause: FlatClause,
    values: FxHashMap<Term, Arg>,
    /// The variables that disequations have resolved away.
    bindings: FxHashMap<usize, Arg>,
}

impl Draft {
    fn resolve(&self, mut arg: Arg) -> Arg {
        while let Arg::Variable(variable) = arg
            && let Some(&next) = self.bindings.get(&variable)
        {
            arg = next;
        }
        arg
    }
}

impl Flattener<'_> {
    fn add_clause(&mut self, literals: &[Literal], variables: &[usize]) {
        let terms = self.terms;
        let mut draft = Draft::default();
        draft.clause.variables = variables.to_vec();
        for literal in literals.iter().filter(|literal| !literal.is_equation()) {
            if terms.signature[terms.head(literal.left)].origin != Origin::Answer {
                self.add_literal(&mut draft, literal.positive, literal.left, None);
            }
        }
        for literal in literals.iter().filter(|literal| literal.is_equation() && !literal.positive) {
            let (left, right) = (self.value(&mut draft, literal.left), self.value(&mut draft, literal.right));
            match (draft.resolve(left), draft.resolve(right)) {
                (left, right) if left == right => {}
                (Arg::Variable(variable), other) | (other, Arg::Variable(variable)) => {
                    draft.bindings.insert(variable, other);
                }
                _ => return,
            }
        }
        // Last, since a side that has no value yet can do without one.
        for literal in literals.iter().filter(|literal| literal.is_equation() && literal.positive) {
            let saving = |side: Term| self.known_value(&draft, side).is_none().then(|| terms.size(side));
            let Literal { left, right, .. } =
                if saving(literal.left) < saving(literal.right) { literal.flipped() } else { *literal };
            let value = self.value(&mut draft, right);
            match self.known_value(&draft, left) {
                None => self.add_literal(&mut draft, true, left, Some(value)),
                Some(other) => {
                    let args = smallvec![other, value];
                    draft.clause.literals.push(FlatLiteral { positive: true, relation: None, args });
                }
            }
        }
        self.finish(draft);
    }

    fn finish(&mut self, mut draft: Draft) {
        let mut clause = std::mem::take(&mut draft.clause);
        clause
            .literals
            .iter_mut()
            .flat_map(|literal| &mut literal.args)
            .for_each(|arg| *arg = draft.resolve(*arg));
        clause.renumber();
        self.problem.clauses.push(clause);
    }

    /// Adds an atom, or says of an application that it has `value`.
    fn add_literal(&mut self, draft: &mut Draft, positive: bool, term: Term, value: Option<Arg>) {
        let args = self.terms.args(term).iter().map(|&arg| self.value(draft, arg)).chain(value).collect();
        let relation = Some(self.relations[self.terms.head(term).index()]);
        draft.clause.literals.push(FlatLiteral { positive, relation, args });
    }

    fn element(&self, term: Term) -> Option<Arg> {
        self.elements.get(&self.terms.head(term)).map(|&element| Arg::Element(element))
    }

    fn known_value(&self, draft: &Draft, term: Term) -> Option<Arg> {
        if term.is_variable() {
            return Some(Arg::Variable(term.index()));
        }
        self.element(term).or_else(|| draft.values.get(&term).copied())
    }

    /// What stands for the value of `term` in the clause.
    fn value(&mut self, draft: &mut Draft, term: Term) -> Arg {
        if let Some(value) = self.known_value(draft, term) {
            return value;
        }
        let value = Arg::Variable(draft.clause.variables.len());
        draft.clause.variables.push(self.subsorts.result(self.terms.head(term)));
        draft.values.insert(term, value);
        if self.terms.is_ground(term) && self.terms.args(term).iter().any(|&arg| self.element(arg).is_none())
        {
            let relation = Some(self.name(term));
            draft.clause.literals.push(FlatLiteral { positive: false, relation, args: smallvec![value] });
        } else {
            self.add_literal(draft, false, term, Some(value));
        }
        value
    }

    /// A constant that equals a ground term, which then costs one variable wherever it occurs.
    fn name(&mut self, term: Term) -> usize {
        if let Some(&name) = self.names.get(&term) {
            return name;
        }
        let (subsort, value) = (self.subsorts.result(self.terms.head(term)), Arg::Variable(0));
        let mut draft = Draft::default();
        draft.clause.variables.push(subsort);
        self.add_literal(&mut draft, true, term, Some(value));
        let name = self.problem.add_relation(vec![subsort], true, None);
        draft.clause.literals.push(FlatLiteral {
            positive: false,
            relation: Some(name),
            args: smallvec![value],
        });
        self.finish(draft);
        self.names.insert(term, name);
        name
    }
}
