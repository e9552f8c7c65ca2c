//! What the stages of a translation share, and the first of them: from a problem's formulae to monomorphic facts.

use rustc_hash::{FxHashMap, FxHashSet};
use solvers::Budget;
use tptp_parser::{Language, Role as Written};

use super::definitions::Definitions;
use super::derivation::{Derivation, Fact, Origin, Step};
use super::lambda::{Kind, Term, Terms, Type, View};
use super::read::Input;
use super::{Formulae, Options, monomorphisation, relevance, tuples};
use crate::input::Role;

/// A conjecture with more premises than this carries its theory along, and they count as axioms.
const PREMISES: usize = 6;
/// An axiom that unfolds to more symbols than this is left out.
const LARGEST: u32 = 200_000;

pub(super) struct Translation<'a> {
    pub(super) terms: Terms<'a>,
    pub(super) derivation: Derivation,
    pub(super) definitions: Definitions,
    pub(super) options: &'a Options,
    /// That of each formula of the problem, if the network ranks them.
    pub(super) ranks: Option<&'a [u32]>,
    /// Whether each conjecture is negated by itself.
    any_conjecture: bool,
    /// Whether the conjecture gets an answer literal, and then its predicate.
    pub(super) asks: bool,
    pub(super) answer: Option<Term>,
    /// What existential quantifiers said of their witnesses.
    pub(super) witnessed: Vec<Fact>,
    /// Whether the facts and the definitions still say all that the problem does.
    pub(super) is_whole: bool,
    /// Whether the options ask for opaque formulae, and a symbol of the problem takes one.
    pub(super) is_opaque: bool,
}

impl<'a> Translation<'a> {
    pub(super) fn new(options: &'a Options, any_conjecture: bool, budget: &'a mut Budget) -> Self {
        let (derivation, definitions, witnessed) = Default::default();
        Translation {
            terms: Terms::new(budget),
            derivation,
            definitions,
            options,
            ranks: None,
            any_conjecture,
            asks: false,
            answer: None,
            witnessed,
            is_whole: true,
            is_opaque: false,
        }
    }

    /// The relevant axioms and the negated conjecture, monomorphic and with definitions unfolded.
    pub(super) fn assume(&mut self, inputs: &[Input]) -> Vec<Fact> {
        self.is_opaque = self.options.formulae == Formulae::Opaque && self.has_formulae_as_arguments();
        let select = if self.ranks.is_some() { relevance::by_rank } else { relevance::by_symbols };
        let (mut facts, announced) = self.monomorphic(inputs, select);
        let Translation { terms, derivation, definitions, options, .. } = self;
        // What the problem calls a definition has the first claim to a constant.
        facts.retain(|&fact| {
            !(announced.contains(&fact.formula) && definitions.adopt(terms, derivation, fact, true))
        });
        facts.retain(|&fact| !definitions.adopt(terms, derivation, fact, false));
        let limit = if inputs.iter().all(|input| input.parameters.is_empty()) { options.facts } else { 0 };
        if options.early && limit > 0 {
            let count = facts.len();
            select(terms, &mut facts, limit);
            self.is_whole &= facts.len() == count;
        }
        facts
            .iter_mut()
            .for_each(|fact| *fact = definitions.unfold(terms, derivation, *fact, options.unfolding));
        let whole = facts.len();
        let mut facts: Vec<Fact> = facts.into_iter().flat_map(|fact| self.premises(fact)).collect();
        // The network has not ranked the premises of a conjecture.
        let select = if facts.len() > whole { relevance::by_symbols } else { select };
        let count = facts.len();
        facts.retain(|fact| fact.role != Role::Axiom || self.terms.size(fact.formula) <= LARGEST);
        select(&mut self.terms, &mut facts, limit);
        self.is_whole &= facts.len() == count;
        self.definitions.supply(&mut self.terms, &mut self.derivation, &mut facts, self.options.unfolding);
        facts
    }

    fn has_formulae_as_arguments(&self) -> bool {
        let signature = &self.terms.signature;
        let declared = signature.symbols().filter(|&symbol| signature[symbol].kind == Kind::Declared);
        declared
            .filter_map(|symbol| signature[symbol].ty)
            .any(|ty| signature.uncurried(ty).0.contains(&Type::BOOLEAN))
    }

    /// The facts, and the formulae of those that have the role `definition`.
    fn monomorphic(
        &mut self,
        inputs: &[Input],
        select: relevance::Selection,
    ) -> (Vec<Fact>, FxHashSet<Term>) {
        let Translation { terms, derivation, .. } = self;
        let (mut facts, mut conjectures, mut parameters) = (Vec::new(), Vec::new(), FxHashMap::default());
        let goal = inputs.iter().position(|input| input.role.is_conjecture()).unwrap_or(0);
        for (index, input) in inputs.iter().enumerate() {
            let is_near = (goal.saturating_sub(self.options.hypotheses)..goal).contains(&index);
            let is_hypothesis = is_near && input.role == Role::Axiom && input.parameters.is_empty();
            let role = if is_hypothesis { Role::Hypothesis } else { input.role };
            let rank = self.ranks.map_or(0, |ranks| ranks[index]);
            let leaf = Fact { role, rank, ..derivation.add(input.formula, Origin::Input(index), &[]) };
            if input.role.is_conjecture() {
                conjectures.push((leaf, &input.witnesses));
            } else if input.parameters.is_empty() {
                facts.push(derivation.derive(
                    leaf,
                    leaf.formula,
                    Origin::Inference("beta_eta_normalization"),
                ));
            } else {
                parameters.insert(leaf.step, input.parameters.len());
                facts.push(leaf);
            }
        }
        for conjectures in conjectures.chunks(if self.any_conjecture { 1 } else { usize::MAX }) {
            let (formulae, steps): (Vec<Term>, Vec<Step>) =
                conjectures.iter().map(|(leaf, _)| (leaf.formula, leaf.step)).unzip();
            let mut all = terms.junction(true, &formulae);
            if self.asks {
                let (variables, body) = terms.prefix(false, all);
                let types = Vec::from_iter(variables.iter().map(|&variable| terms.ty(variable)));
                let ty = terms.signature.function(&types, Type::BOOLEAN);
                let answer = *self.answer.insert(terms.fresh_constant("answer", ty));
                let atom = terms.apply(answer, &variables);
                let parts = [body, terms.not(atom)];
                let body = terms.junction(true, &parts);
                all = if variables.is_empty() { all } else { terms.quantified(false, &variables, body) };
            }
            let mut goal = derivation.add(terms.not(all), Origin::Negation, &steps);
            let witnesses: Vec<_> = conjectures.iter().flat_map(|it| it.1).copied().collect();
            if !witnesses.is_empty() {
                goal = derivation.derive(goal, goal.formula, Origin::Skolemisation(witnesses));
            }
            facts.push(Fact { role: Role::NegatedConjecture, ..goal });
        }
        // A model of the instances extends to all types only if nothing is said of those.
        self.is_whole = parameters.is_empty();
        if !parameters.is_empty() {
            select(terms, &mut facts, self.options.facts);
            let schemes: Vec<_> =
                facts.iter().map(|fact| (*fact, parameters.get(&fact.step).copied().unwrap_or(0))).collect();
            let is_higher_order = inputs.iter().any(|input| input.annotated.language() == Language::Thf);
            facts =
                monomorphisation::monomorphise(terms, derivation, &schemes, self.options, is_higher_order);
        }
        let axioms = tuples::axioms(terms, &facts);
        self.is_whole &= axioms.is_empty();
        facts.extend(axioms.into_iter().map(|axiom| derivation.add(axiom, Origin::Inference("tuple"), &[])));
        let announced = inputs.iter().filter(|input| input.annotated.role() == Written::Definition);
        (facts, announced.map(|input| input.formula).collect())
    }

    /// Parts the negation of `A => B => C` into `A`, `B` and `~ C`, if there are many premises.
    fn premises(&mut self, fact: Fact) -> Vec<Fact> {
        let (View::Not(mut conclusion), Role::NegatedConjecture) = (self.terms.view(fact.formula), fact.role)
        else {
            return vec![fact];
        };
        let mut premises = Vec::new();
        while let View::Implies(premise, rest) = self.terms.view(conclusion) {
            premises.extend(self.terms.flattened(true, premise));
            conclusion = rest;
        }
        if premises.len() <= PREMISES {
            return vec![fact];
        }
        let parts = premises
            .into_iter()
            .map(|premise| (premise, Role::Axiom))
            .chain([(self.terms.not(conclusion), fact.role)]);
        parts
            .map(|(part, role)| Fact { role, ..self.derivation.infer(fact, part, "split_conjunct", &[]) })
            .collect()
    }
}
