//! Instances of facts that apply a function variable, which first-order unification cannot find.
//!
//! Any instance is sound, so all of this is heuristic. Terms come from matching, from abstracting the problem's
//! formulae, from Leibniz's equality, from bounds on a set, from interpolation, from enumeration and from a stock. Each has a cost, and the cheapest are taken.

mod agenda;
mod bounds;
mod constant;
mod enumeration;
mod interpolation;
mod matching;
mod one_point;
mod proposals;
mod stock;
mod targets;

use rustc_hash::FxHashSet;

use super::Translation;
use super::derivation::{Fact, Origin};
use super::lambda::{Features, Kind, Node, Term, Terms};
use agenda::{Agenda, Opened};
pub(super) use one_point::solution;
use targets::Targets;

/// A larger instance is not made, unless its fact is about as large.
const LARGEST: u32 = 4000;

/// What instantiation adds.
#[derive(Default)]
pub(super) struct Instances {
    pub(super) facts: Vec<Fact>,
    /// Terms that the first-order search should be able to choose from.
    pub(super) offered: Vec<Term>,
}

/// The outer variables of a formula that are applied in it, if only by a choice or a description.
pub(super) fn applied_variables(terms: &mut Terms, variables: &[Term], matrix: Term) -> Vec<Term> {
    if !variables.iter().any(|&variable| terms.is_function(variable)) {
        return Vec::new();
    }
    let parts = terms.parts(matrix, |terms, part| terms.has(part, Features::FREE));
    let head = |part: Term| match terms.node(part) {
        Node::Apply(function, argument) if terms.is_free(argument) && is_selector(terms, function) => {
            argument
        }
        _ => terms.head(part),
    };
    let heads: FxHashSet<Term> = parts.into_iter().filter(|&part| !terms.is_free(part)).map(head).collect();
    variables.iter().copied().filter(|variable| heads.contains(variable)).collect()
}

fn is_selector(terms: &Terms, term: Term) -> bool {
    terms.head(term) == term && terms.kind(term) == Some(Kind::Selector)
}

impl Translation<'_> {
    pub(super) fn instantiate(&mut self, facts: &[Fact]) -> Instances {
        let mut result = Instances::default();
        let mut seen: FxHashSet<Term> = facts.iter().map(|fact| fact.formula).collect();
        let is_wanted = self.options.instances + self.options.offers > 0
            && facts.iter().any(|fact| self.terms.has(fact.formula, Features::HIGHER_QUANTIFIER));
        for _ in (0..self.options.rounds).filter(|_| is_wanted) {
            let known = [facts, &result.facts].concat();
            let targets = Targets::new(&mut self.terms, &known, &self.witnessed);
            let mut agenda = Agenda::new(self.options, targets);
            known.iter().for_each(|&fact| agenda.add(&mut self.terms, fact, 0));
            let mut made = 0;
            while made < self.options.instances && self.terms.check().is_ok() {
                let Some((cost, opened, bindings)) = agenda.pop(&mut self.terms) else { break };
                let &Opened { fact, ref variables, matrix, .. } = opened;
                let instance = self.terms.replace(matrix, &bindings);
                let largest = LARGEST.max(self.terms.size(matrix).saturating_mul(2));
                if self.terms.size(instance) > largest || !seen.insert(self.terms.closed(instance)) {
                    continue;
                }
                let instance = self.instance(fact, variables, instance, &bindings);
                for part in self.prenex(Fact { rank: fact.rank + 8, ..instance }) {
                    agenda.add(&mut self.terms, part, cost);
                    result.facts.push(part);
                }
                made += 1;
            }
            result.offered = agenda.offers();
        }
        result
    }

    /// The closure of `matrix`, which the bindings have made of that of `fact`, whose outer variables are given.
    fn instance(&mut self, fact: Fact, variables: &[Term], matrix: Term, bindings: &[(Term, Term)]) -> Fact {
        let images: Vec<Term> =
            variables.iter().map(|&variable| self.terms.replace(variable, bindings)).collect();
        let mut variables: Vec<Term> =
            images.iter().flat_map(|&image| self.terms.free_variables(image)).collect();
        variables.sort_unstable();
        variables.dedup();
        let formula = self.terms.quantified(true, &variables, matrix);
        self.derivation.derive(fact, formula, Origin::Instance { variables, images })
    }
}
