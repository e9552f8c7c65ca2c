//! Finding the problem's definitions, and unfolding them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::derivation::{Derivation, Fact, Step};
use super::lambda::{Kind, Term, Terms, Type, View};
use crate::input::Role;

/// Which definitions are unfolded. The others stay as axioms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Unfolding {
    None,
    /// Those of propositions, and of predicates that take functions or formulae.
    Connectives,
    Predicates,
    #[default]
    All,
}

struct Definition {
    /// `constant = body`
    fact: Fact,
    body: Term,
    /// The constants of the body.
    uses: Vec<Term>,
    unfolded: Option<Term>,
}

/// Equations that give constants their meanings: one for each at most, and without a cycle. Any model of the other
/// facts can therefore be extended to them.
#[derive(Default)]
pub(super) struct Definitions {
    all: Vec<Definition>,
    by_constant: FxHashMap<Term, usize>,
}

fn takes_more_than_individuals(terms: &Terms, constant: Term) -> bool {
    let arguments = terms.signature.uncurried(terms.ty(constant)).0;
    arguments.into_iter().any(|ty| ty == Type::BOOLEAN || terms.signature.arrow(ty).is_some())
}

impl Definitions {
    /// Takes a fact as a definition if it has the form of one. Unless it is `announced` by its role, it must
    /// also be of a higher-order kind.
    pub(super) fn adopt(
        &mut self,
        terms: &mut Terms,
        derivation: &mut Derivation,
        fact: Fact,
        announced: bool,
    ) -> bool {
        if fact.role != Role::Axiom {
            return false;
        }
        let (variables, matrix) = terms.prefix(true, fact.formula);
        let View::Equal(left, right) = terms.view(matrix) else { return false };
        let (constant, parameters) = (terms.head(left), terms.arguments(left));
        let is_pattern = parameters.len() == variables.len()
            && variables.iter().all(|variable| parameters.contains(variable));
        let is_wanted = announced || terms.is_lambda(right) || takes_more_than_individuals(terms, constant);
        if !is_pattern || !is_wanted || terms.kind(left) != Some(Kind::Declared) || self.defines(constant) {
            return false;
        }
        let body = terms.lambda(&parameters, right);
        let uses = terms.constants(body);
        if uses.contains(&constant)
            || self.reach(terms, &uses, |_| true).iter().any(|&at| self.all[at].uses.contains(&constant))
        {
            return false;
        }
        let equation = terms.equal(constant, body);
        let fact = derivation.infer(fact, equation, "extensionality", &[]);
        self.by_constant.insert(constant, self.all.len());
        self.all.push(Definition { fact, body, uses, unfolded: None });
        true
    }

    pub(super) fn defines(&self, constant: Term) -> bool {
        self.by_constant.contains_key(&constant)
    }

    /// The defining equations.
    pub(super) fn equations(&self) -> impl Iterator<Item = Term> {
        self.all.iter().map(|definition| definition.fact.formula)
    }

    /// The definitions that these constants rest on, through those that are `open`.
    fn reach(&self, terms: &mut Terms, constants: &[Term], open: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut reached, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), constants.to_vec());
        while let Some(constant) = pending.pop().filter(|_| terms.check().is_ok()) {
            terms.tick(2);
            if let Some(&at) = self.by_constant.get(&constant).filter(|&&at| open(at) && seen.insert(at)) {
                reached.push(at);
                pending.extend(&self.all[at].uses);
            }
        }
        reached
    }

    pub(super) fn unfold(
        &mut self,
        terms: &mut Terms,
        derivation: &mut Derivation,
        fact: Fact,
        which: Unfolding,
    ) -> Fact {
        let formula = self.unfolded(terms, fact.formula, which);
        if formula == fact.formula {
            return fact;
        }
        let constants = terms.constants(fact.formula);
        let used = self.reach(terms, &constants, |at| self.all[at].unfolded.is_some());
        let steps: Vec<Step> = used.into_iter().map(|at| self.all[at].fact.step).collect();
        derivation.infer(fact, formula, "definition_unfolding", &steps)
    }

    fn unfolded(&mut self, terms: &mut Terms, term: Term, which: Unfolding) -> Term {
        terms.map(term, |terms, part, _| {
            let at = *self.by_constant.get(&part)?;
            if self.all[at].unfolded.is_none() && is_chosen(terms, part, which) {
                self.all[at].unfolded = Some(self.unfolded(terms, self.all[at].body, which));
            }
            self.all[at].unfolded
        })
    }

    /// Adds the definitions that stay and that the facts rest on.
    pub(super) fn supply(
        &mut self,
        terms: &mut Terms,
        derivation: &mut Derivation,
        facts: &mut Vec<Fact>,
        which: Unfolding,
    ) {
        let (mut seen, mut done) = (FxHashSet::default(), 0);
        while let Some(&user) = facts.get(done).filter(|_| !self.all.is_empty()) {
            done += 1;
            for constant in terms.constants(user.formula) {
                if let Some(&at) = self.by_constant.get(&constant).filter(|&&at| seen.insert(at)) {
                    let fact = Fact { rank: user.rank + 1, ..self.all[at].fact };
                    facts.push(self.unfold(terms, derivation, fact, which));
                }
            }
        }
    }
}

fn is_chosen(terms: &Terms, constant: Term, which: Unfolding) -> bool {
    let is_predicate = terms.signature.uncurried(terms.ty(constant)).1 == Type::BOOLEAN;
    match which {
        Unfolding::None => false,
        Unfolding::Connectives => {
            is_predicate && (!terms.is_function(constant) || takes_more_than_individuals(terms, constant))
        }
        Unfolding::Predicates => is_predicate,
        Unfolding::All => true,
    }
}
