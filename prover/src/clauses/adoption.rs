//! Taking derived clauses from a copy of a [`Cnf`] back into the original, with their derivations.

use rustc_hash::FxHashMap;

use super::{Cnf, Node, Step};
use crate::logic::{Args, Literal, Mark, Term};

/// The copy has only added to the terms, symbols and steps that the original still has.
pub(crate) struct Adoption<'a> {
    original: &'a mut Cnf,
    copy: &'a Cnf,
    /// The terms and steps that they share.
    shared: (Mark, usize),
    terms: FxHashMap<Term, Term>,
    steps: FxHashMap<Step, Step>,
}

impl<'a> Adoption<'a> {
    /// The original gets the copy's new symbols, as a derivation may define them.
    pub(crate) fn new(original: &'a mut Cnf, copy: &'a Cnf) -> Self {
        original.terms.signature.clone_from(&copy.terms.signature);
        let shared = (original.terms.mark(), original.derivation.len());
        Self { original, copy, shared, terms: FxHashMap::default(), steps: FxHashMap::default() }
    }

    pub(crate) fn literals(&mut self, literals: &[Literal]) -> Box<[Literal]> {
        literals.iter().map(|literal| literal.map(|side| self.term(side))).collect()
    }

    fn term(&mut self, term: Term) -> Term {
        if term.is_variable() || self.shared.0.follows(term) {
            return term;
        }
        if let Some(&known) = self.terms.get(&term) {
            return known;
        }
        let args: Args = self.copy.terms.args(term).iter().map(|&arg| self.term(arg)).collect();
        let own = self.original.terms.apply(self.copy.terms.head(term), &args);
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
        if step.index() < self.shared.1 { Some(step) } else { self.steps.get(&step).copied() }
    }

    fn node(&mut self, node: &Node) -> Node {
        match *node {
            Node::Clause { ref literals, rule, ref parents } => {
                let parents = parents.iter().map(|&it| self.known(it).expect("parents come first")).collect();
                Node::Clause { literals: self.literals(literals), rule, parents }
            }
            Node::Tautology(ref literals) => Node::Tautology(self.literals(literals)),
            Node::Component { name, ref literals } => {
                Node::Component { name, literals: self.literals(literals) }
            }
            Node::Constant { name, term } => Node::Constant { name: self.term(name), term: self.term(term) },
            _ => unreachable!("formulae come only before clausification"),
        }
    }
}
