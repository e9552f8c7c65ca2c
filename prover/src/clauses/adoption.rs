//! Taking derived clauses from a copy of a [`Cnf`] back into the original, with their derivations.

use rustc_hash::FxHashMap;

use super::{Cnf, Node, Step};
use crate::logic::{Args, Literal, Mark, Symbol, Term};

/// The terms, symbols and steps that a [`Cnf`] had when it was copied. Since then, both have only added to them.
#[derive(Clone, Copy)]
pub(crate) struct Fork {
    terms: Mark,
    symbols: usize,
    steps: usize,
}

impl Fork {
    pub(crate) fn of(cnf: &Cnf) -> Fork {
        Fork { terms: cnf.terms.mark(), symbols: cnf.terms.signature.len(), steps: cnf.derivation.len() }
    }
}

pub(crate) struct Adoption<'a> {
    original: &'a mut Cnf,
    copy: &'a Cnf,
    fork: Fork,
    /// The original's for each symbol that the copy has added.
    symbols: Vec<Symbol>,
    terms: FxHashMap<Term, Term>,
    steps: FxHashMap<Step, Step>,
}

impl<'a> Adoption<'a> {
    /// The original gets the copy's new symbols, as a derivation may define them.
    pub(crate) fn new(original: &'a mut Cnf, copy: &'a Cnf, fork: Fork) -> Self {
        let (own, other) = (&mut original.terms.signature, &copy.terms.signature);
        let symbols = other.symbols().skip(fork.symbols).map(|symbol| own.adopt(&other[symbol])).collect();
        Self { original, copy, fork, symbols, terms: FxHashMap::default(), steps: FxHashMap::default() }
    }

    fn symbol(&self, symbol: Symbol) -> Symbol {
        symbol.index().checked_sub(self.fork.symbols).map_or(symbol, |at| self.symbols[at])
    }

    pub(crate) fn literals(&mut self, literals: &[Literal]) -> Box<[Literal]> {
        literals.iter().map(|literal| literal.map(|side| self.term(side))).collect()
    }

    fn term(&mut self, term: Term) -> Term {
        if term.is_variable() || self.fork.terms.follows(term) {
            return term;
        }
        if let Some(&known) = self.terms.get(&term) {
            return known;
        }
        let args: Args = self.copy.terms.args(term).iter().map(|&arg| self.term(arg)).collect();
        let own = self.original.terms.apply(self.symbol(self.copy.terms.head(term)), &args);
        *self.terms.entry(term).or_insert(own)
    }

    /// The original's step for one of the copy, which brings its ancestors along.
    pub(crate) fn step(&mut self, root: Step) -> Step {
        let mut open = vec![root];
        while let Some(&step) = open.last() {
            let waiting = open.len();
            if self.known(step).is_none() {
                let node = self.copy.derivation.node(step);
                open.extend(node.parents().iter().filter(|&&parent| self.known(parent).is_none()));
                if open.len() > waiting {
                    continue;
                }
                let node = self.node(node);
                self.steps.insert(step, self.original.derivation.push(node));
            }
            open.pop();
        }
        self.known(root).expect("it was the last to be entered")
    }

    fn known(&self, step: Step) -> Option<Step> {
        if step.index() < self.fork.steps { Some(step) } else { self.steps.get(&step).copied() }
    }

    fn node(&mut self, node: &Node) -> Node {
        match *node {
            Node::Clause { ref literals, rule, ref parents } => {
                let parents = parents.iter().map(|&it| self.known(it).expect("parents come first")).collect();
                Node::Clause { literals: self.literals(literals), rule, parents }
            }
            Node::Tautology(ref literals) => Node::Tautology(self.literals(literals)),
            Node::Component { name, ref literals } => {
                Node::Component { name: self.symbol(name), literals: self.literals(literals) }
            }
            Node::Constant { name, term } => Node::Constant { name: self.term(name), term: self.term(term) },
            _ => unreachable!("formulae come only before clausification"),
        }
    }
}
