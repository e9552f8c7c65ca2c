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

use solvers::{Budget, Limits, Stop};
use tptp_parser::szs::Status;
use tptp_parser::{Language, Problem};

pub(crate) use definitions::Unfolding;
pub(crate) use options::{Lifting, Options};

use crate::clauses::{Cnf, Verdict};
use crate::input::{Refusal, Theory, check_types};
use crate::proof::{self, Interpretation, Names, Solution, Steps};
use decoding::Decoder;
use derivation::Fact;
use lambda::Terms;
use printer::Printer;
use read::{Input, Reader};
use refutation::Writer;
use translation::Translation;

type Answer = Result<Option<Solution>, Stop>;

/// A problem that has to be translated. Each strategy reads it anew, since normalising it is work like any other.
pub(crate) struct Source<'a> {
    /// A batch's shared axioms come first.
    pub(crate) problems: Vec<&'a Problem>,
    pub(crate) has_arithmetic: bool,
    any_conjecture: bool,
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
        let refusal = reader.problems(&problems).err();
        // A form that is not supported is refused as that, however it is typed. The parser's checker explains
        // type errors best, but cannot see the declarations of shared axioms.
        if refusal.as_ref().is_none_or(|refusal| refusal.status == Status::TypeError) && problems.len() == 1 {
            check_types(problems[0])?;
        }
        let has_arithmetic = reader.arithmetic;
        refusal.map_or(Ok(Source { problems, has_arithmetic, any_conjecture }), Err)
    }

    fn read(&self, terms: &mut Terms) -> Result<Vec<Input<'a>>, Stop> {
        let inputs = Reader::new(terms).problems(&self.problems);
        terms.check()?;
        Ok(inputs.expect("it has been read before"))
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
        let facts = translation.run(&inputs);
        let Translation { mut terms, derivation, definitions, is_whole, .. } = translation;
        let encoding = encoding::encode(&mut terms, &facts, options.partial || options.offers > 0)?;
        // A number or a distinct object says something of its type, even if no fact has it any more.
        let has_objects = !models::distinct_objects(&mut terms).is_empty();
        let is_exact = is_whole && encoding.is_exact && !has_objects && !self.has_arithmetic;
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
            Verdict::Saturated(clauses) if is_exact => {
                let clauses = clauses.iter().map(|clause| decoder.clause(printer.terms, clause)).collect();
                let text = models::write_saturation(printer, clauses, &definitions);
                Some(Solution::Saturation(Interpretation(text)))
            }
            Verdict::Model(model) if is_exact => {
                let (domains, mappings) = decoder.model(printer.terms, &model);
                let text = models::write_finite(printer, domains, mappings, &definitions);
                Some(Solution::FiniteModel(Interpretation(text)))
            }
            _ => None,
        };
        terms.check().map(|()| answer)
    }

    /// Looks for a finite standard model.
    fn find_model(&self, budget: &mut Budget) -> Answer {
        let options = Options { rounds: 0, extensional: false, ..Options::default() };
        let mut translation = Translation::new(&options, self.any_conjecture, budget);
        let inputs = self.read(&mut translation.terms)?;
        if self.has_arithmetic {
            return Ok(None);
        }
        let model = models::find(translation, &inputs, Names::new(self.problems.clone()))?;
        Ok(model.map(|model| Solution::FiniteModel(Interpretation(model))))
    }
}

impl Translation<'_> {
    /// The stages from a problem's formulae to facts that can be encoded.
    fn run(&mut self, inputs: &[Input]) -> Vec<Fact> {
        let facts = self.assume(inputs);
        let mut facts: Vec<Fact> = facts.into_iter().flat_map(|fact| self.prenex(fact)).collect();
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
        lifting::lift(self, facts, &instances.offered)
    }
}
