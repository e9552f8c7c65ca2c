//! Higher-order and polymorphic problems, and those with Boolean terms: THF, TF1 and TXF.
//!
//! A strategy translates the problem to a monomorphic first-order one, runs its engine on that, and reads the
//! proof back:
//!
//! ```text
//! read -> relevance -> monomorphisation -> definitions -> normal_form -> splitting -> instances
//!      -> extensionality -> lifting -> encoding -> engine -> decoding
//! ```
//!
//! Each stage adds only consequences and definitions, so a refutation is always one of the problem. A model of the
//! encoding counts only if no stage lost anything. Other models are found by [`models`], without an encoding.

mod decoding;
mod definitions;
mod derivation;
mod encoding;
mod extensionality;
mod graph;
mod idiom;
mod instances;
mod lambda;
mod lifting;
mod models;
mod monomorphisation;
mod normal_form;
mod options;
mod printer;
mod read;
mod refutation;
mod relevance;
mod splitting;
mod translation;
mod tuples;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use solvers::{Budget, Limits, Stop};
use tptp_parser::szs::Status;
use tptp_parser::{Language, Problem};

pub(crate) use definitions::Unfolding;
pub(crate) use options::{Formulae, Lifting, Options};

use crate::clauses::{Cnf, Verdict};
use crate::input::premises::graph::Graph;
use crate::input::{Idiom, Refusal, Role, Theory, check_types};
use crate::logic::Literal;
use crate::proof::{self, Interpretation, Names, Solution, Steps};
use decoding::Decoder;
use derivation::Fact;
use lambda::{Kind, Terms, View};
use printer::Printer;
use read::{Input, Reader};
use refutation::Writer;
use translation::Translation;

/// With fewer, the network has too little to go by.
const MANY_FORMULAE: usize = 20;

type Answer = Result<Option<Solution>, Stop>;

/// A problem that has to be translated. Each strategy reads it anew, since normalising it is work like any other.
pub(crate) struct Source<'a> {
    /// A batch's shared axioms come first.
    pub(crate) problems: Vec<&'a Problem>,
    pub(crate) has_arithmetic: bool,
    pub(crate) idiom: Option<Idiom>,
    any_conjecture: bool,
    /// That of each formula, by the network; 0 unless it is an axiom.
    ranks: OnceLock<Vec<u32>>,
}

impl<'a> Source<'a> {
    /// Whether a problem is in a language that has more than first-order forms.
    pub(crate) fn may_take(problem: &Problem) -> bool {
        problem.formulae().any(|formula| matches!(formula.language(), Language::Thf | Language::Tff))
    }

    pub(crate) fn new(problems: Vec<&'a Problem>, any_conjecture: bool) -> Result<Source<'a>, Refusal> {
        let mut budget = Budget::new(Limits::default(), Budget::SECOND / 4);
        let mut terms = Terms::new(&mut budget);
        let mut reader = Reader::new(&mut terms);
        let inputs = reader.problems(&problems);
        // A form that is not supported is refused as that, however it is typed. The parser's checker explains
        // type errors best, but cannot see the declarations of shared axioms.
        if inputs.as_ref().err().is_none_or(|refusal| refusal.status == Status::TypeError)
            && problems.len() == 1
        {
            check_types(problems[0])?;
        }
        let has_arithmetic = reader.arithmetic;
        let idiom = idiom::of(&mut terms, &inputs?, has_arithmetic);
        Ok(Source { problems, has_arithmetic, idiom, any_conjecture, ranks: OnceLock::new() })
    }

    fn read(&self, terms: &mut Terms) -> Result<Vec<Input<'a>>, Stop> {
        let inputs = Reader::new(terms).problems(&self.problems);
        terms.check()?;
        Ok(inputs.expect("it has been read before"))
    }

    pub(crate) fn graph(&self, budget: &mut Budget) -> Result<Graph, Stop> {
        let mut terms = Terms::new(budget);
        let inputs = self.read(&mut terms)?;
        Ok(graph::of(&terms, &inputs))
    }

    /// They are charged to no budget, since a slice must do the same whichever slice comes first.
    fn ranks(&self, terms: &Terms, inputs: &[Input]) -> &[u32] {
        self.ranks.get_or_init(|| {
            let worst = |input: &Input| if input.role == Role::Axiom { inputs.len() as u32 } else { 0 };
            let mut ranks = Vec::from_iter(inputs.iter().map(worst));
            (1..)
                .zip(graph::of(terms, inputs).ranking())
                .for_each(|(rank, index)| ranks[index as usize] = rank);
            ranks
        })
    }

    /// Translates the problem, and has `engine` judge the clauses of the translation.
    pub(crate) fn answer(
        &self,
        options: &Options,
        seeks_model: bool,
        budget: &mut Budget,
        engine: impl FnOnce(&Theory, &mut Budget) -> Result<(Cnf, Verdict), Stop>,
    ) -> Answer {
        if seeks_model && options.standard {
            return self.find_model(budget);
        }
        let mut translation = Translation::new(options, self.any_conjecture, budget);
        let inputs = self.read(&mut translation.terms)?;
        let is_ranked = options.premises && inputs.len() >= MANY_FORMULAE;
        translation.ranks = is_ranked.then(|| self.ranks(&translation.terms, &inputs));
        let facts = translation.run(&inputs);
        let Translation { mut terms, derivation, definitions, is_whole, is_opaque, .. } = translation;
        let encoding = encoding::encode(&mut terms, &facts, options, is_opaque, None)?;
        let is_exact = is_whole && encoding.is_exact && terms.distinct_objects().is_empty();
        if seeks_model && !is_exact {
            return Ok(None);
        }
        let (cnf, verdict) = engine(&encoding.theory, terms.budget)?;
        terms.metered = false;
        let (mut decoder, names) = (Decoder::new(&encoding, &cnf), Names::new(self.problems.clone()));
        let printer = Printer::new(&mut terms, names.clone());
        let answer = match proof::vet(&cnf, verdict) {
            Verdict::Refuted(last) => {
                let (steps, derivation, inputs) = (Steps::new(names), &derivation, &inputs);
                let writer = Writer { printer, steps, decoder, derivation, inputs };
                writer.proof(&facts, last).map(Solution::Proof)
            }
            Verdict::Saturated(clauses, _) if is_exact => {
                let clauses = clauses.iter().map(|clause| decoder.clause(printer.terms, clause)).collect();
                let text = models::write_saturation(printer, clauses, &definitions);
                Some(Solution::Saturation(Interpretation(text)))
            }
            Verdict::Model(model) if is_exact => {
                let (domains, mappings) = decoder.model(printer.terms, &model);
                let text = models::write_finite(printer, domains, mappings, &definitions);
                let form = if self.has_arithmetic { Solution::Model } else { Solution::FiniteModel };
                Some(form(Interpretation(text)))
            }
            Verdict::Structure(model) if is_exact && model.bijections.is_empty() => {
                let (domains, mappings) = decoder.structure(printer.terms, &model);
                Some(Solution::Model(Interpretation(models::write_finite(
                    printer,
                    domains,
                    mappings,
                    &definitions,
                ))))
            }
            _ => None,
        };
        terms.check().map(|()| answer)
    }

    /// Translates the problem with an answer literal for its conjecture. `search` gets the translation, and a way to
    /// write a clause of such literals as tuples of terms, which fails if they have symbols that are not the problem's.
    pub(crate) fn ask(
        &self,
        options: &Options,
        budget: &mut Budget,
        search: impl FnOnce(
            &Theory,
            &mut dyn FnMut(&Cnf, &[Literal]) -> Option<Vec<Vec<String>>>,
        ) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut translation = Translation::new(options, false, budget);
        translation.asks = true;
        let inputs = self.read(&mut translation.terms)?;
        let facts = translation.run(&inputs);
        let Translation { mut terms, derivation, answer, is_opaque, .. } = translation;
        let encoding = encoding::encode(&mut terms, &facts, options, is_opaque, answer)?;
        terms.metered = false;
        let lifted = |formula| match terms.view(formula) {
            View::Equal(name, abstraction) => Some((name, abstraction)),
            _ => None,
        };
        let lifted = Vec::from_iter(derivation.definitions().filter_map(lifted));
        search(&encoding.theory, &mut |cnf, literals| {
            let mut decoder = Decoder::new(&encoding, cnf);
            let mut printer = Printer::new(&mut terms, Names::new(self.problems.clone()));
            let mut write = |&argument| {
                let terms = &mut *printer.terms;
                let term = decoder.term(terms, argument);
                let term = terms.replace(term, &lifted);
                let is_plain =
                    terms.constants(term).into_iter().all(|it| terms.kind(it) != Some(Kind::Fresh));
                printer.scope.extend(terms.free_variables(term));
                printer.scope = printer.scope.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
                is_plain.then(|| printer.term(term))
            };
            literals
                .iter()
                .map(|literal| cnf.terms.args(literal.left).iter().map(&mut write).collect())
                .collect()
        })
    }

    /// Looks for a finite standard model.
    fn find_model(&self, budget: &mut Budget) -> Answer {
        let options = Options { rounds: 0, extensional: false, ..Options::default() };
        let mut translation = Translation::new(&options, self.any_conjecture, budget);
        let inputs = self.read(&mut translation.terms)?;
        if self.has_arithmetic {
            return Ok(None);
        }
        let model = if inputs.iter().all(|input| input.parameters.is_empty()) {
            models::find(translation, &inputs, Names::new(self.problems.clone()))?
        } else {
            let terms = &mut translation.terms;
            models::find_erased(&self.problems, &terms.signature, self.any_conjecture, terms.budget)?
        };
        Ok(model.map(|model| Solution::FiniteModel(Interpretation(model))))
    }
}

impl Translation<'_> {
    /// The stages from a problem's formulae to facts that can be encoded.
    fn run(&mut self, inputs: &[Input]) -> Vec<Fact> {
        let facts = self.assume(inputs);
        let mut facts: Vec<Fact> = facts.into_iter().flat_map(|fact| self.prenex(fact)).collect();
        if self.options.constant {
            facts = self.with_constant_instances(facts);
        }
        let instances = self.instantiate(&facts);
        facts.extend(instances.facts);
        if !self.options.general {
            let count = facts.len();
            facts.retain(|fact| {
                let (variables, matrix) = self.terms.prefix(true, fact.formula);
                instances::applied_variables(&mut self.terms, &variables, matrix).is_empty()
            });
            self.is_whole &= facts.len() == count;
        }
        facts.extend(self.extensionality(&facts));
        let mut facts = lifting::lift(self, facts, &instances.offered);
        for fact in facts.iter_mut().filter(|_| self.options.formulae == Formulae::Cases) {
            let formula = normal_form::tabulate(&mut self.terms, fact.formula);
            *fact = self.derivation.infer(*fact, formula, "boolean_cases", &[]);
        }
        facts
    }
}
