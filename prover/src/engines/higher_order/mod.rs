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
mod relevance;
mod splitting;
mod translation;

use solvers::{Budget, Limits, Stop};
use tptp_parser::szs::Status;
use tptp_parser::{Language, Problem};

pub(crate) use definitions::Unfolding;
pub(crate) use lifting::Lifting;
pub(crate) use options::Options;

use crate::input::{Refusal, Theory};
use crate::proof::{Interpretation, Solution};
use decoding::Writer;
use lambda::Terms;
use printer::Printer;
use read::{Input, Reader};
use translation::Translation;

type Answer = Result<Option<(Status, Solution)>, Stop>;

/// A problem that has to be translated. Each strategy reads it anew, since normalising it is work like any other.
pub(crate) struct Source<'a> {
    /// A batch's shared axioms come first.
    problems: Vec<&'a Problem>,
    pub(crate) has_arithmetic: bool,
}

impl<'a> Source<'a> {
    /// Whether a problem is in a language that has more than first-order forms.
    pub(crate) fn may_take(problem: &Problem) -> bool {
        problem.formulae().any(|formula| matches!(formula.language(), Language::Thf | Language::Tff))
    }

    pub(crate) fn new(problems: Vec<&'a Problem>) -> Result<Source<'a>, Refusal> {
        let mut budget = Budget::new(Limits::default(), Budget::SECOND / 4);
        let mut terms = Terms::new(&mut budget);
        let mut reader = Reader::new(&mut terms);
        let refusal = reader.problems(&problems).err();
        // A form that is not supported is refused as that, however it is typed. The parser's checker explains
        // type errors best, but cannot see the declarations of shared axioms.
        if refusal.as_ref().is_none_or(|refusal| refusal.status == Status::TypeError) && problems.len() == 1 {
            problems[0]
                .check_types()
                .map_err(|error| Refusal { status: Status::TypeError, reason: error.to_string() })?;
        }
        let has_arithmetic = reader.arithmetic;
        refusal.map_or(Ok(Source { problems, has_arithmetic }), Err)
    }

    pub(crate) fn problems(&self) -> &[&'a Problem] {
        &self.problems
    }

    fn read(&self, terms: &mut Terms) -> Result<Vec<Input<'a>>, Stop> {
        let inputs = Reader::new(terms).problems(&self.problems);
        terms.check()?;
        Ok(inputs.expect("it has been read before"))
    }

    /// Translates the problem, and has `engine` answer for the translation.
    pub(crate) fn answer(
        &self,
        options: &Options,
        seeks_model: bool,
        budget: &mut Budget,
        engine: impl FnOnce(&Theory, &mut Budget) -> Answer,
    ) -> Answer {
        if seeks_model && options.standard {
            return self.find_model(budget);
        }
        let mut translation = Translation::new(options, budget);
        let inputs = self.read(&mut translation.terms)?;
        let facts = translation.run(&inputs);
        let Translation { mut terms, derivation, definitions, is_whole, .. } = translation;
        let encoding = encoding::encode(&mut terms, &facts, options.partial || options.offers > 0);
        terms.check()?;
        // A number or a distinct object says something of its type, even if no fact has it any more.
        let has_objects = !models::distinct_objects(&mut terms).is_empty();
        let is_exact = is_whole && encoding.is_exact && !has_objects && !self.has_arithmetic;
        if seeks_model && !is_exact {
            return Ok(None);
        }
        // The parser and the first-order side have their limits, as on nesting and on the number of sorts.
        let Ok(problem) = encoding.text.parse::<Problem>() else { return Ok(None) };
        let Ok(theory) = Theory::first_order(&problem) else { return Ok(None) };
        let Some((_, solution)) = engine(&theory, terms.budget)? else { return Ok(None) };
        if !matches!(solution, Solution::Proof(_)) && !is_exact {
            return Ok(None);
        }
        terms.metered = false;
        let Ok(written) = solution.to_string().parse::<Problem>() else { return Ok(None) };
        let Some(decoded) = decoding::decode(&mut terms, &encoding, &written) else { return Ok(None) };
        let printer = Printer::new(&mut terms, &self.problems);
        let answer = match solution {
            Solution::Proof(proof) => {
                let written = Writer { printer, derivation: &derivation, inputs: &inputs }
                    .proof(&facts, &proof, &decoded);
                written.map(|(proof, uses_conjecture)| {
                    let status = match (uses_conjecture, has_conjecture(&inputs)) {
                        (true, _) => Status::Theorem,
                        (false, true) => Status::ContradictoryAxioms,
                        (false, false) => Status::Unsatisfiable,
                    };
                    (status, Solution::Proof(proof))
                })
            }
            Solution::Saturation(_) => {
                let clauses = decoded.formulae.iter().map(|&(_, clause)| clause);
                let text = models::write_saturation(printer, clauses, &definitions);
                Some((satisfied(&inputs), Solution::Saturation(Interpretation(text))))
            }
            // Only problems with arithmetic have these.
            Solution::Model(_) => None,
            Solution::FiniteModel(_) => {
                let (mut domains, mut mappings) = (decoded.part("domains"), decoded.part("mappings"));
                models::name_objects(printer.terms, &mut domains, &mut mappings);
                let text = models::write_finite(printer, domains, mappings, &definitions);
                Some((satisfied(&inputs), Solution::FiniteModel(Interpretation(text))))
            }
        };
        terms.check().map(|()| answer)
    }

    /// Looks for a finite standard model.
    fn find_model(&self, budget: &mut Budget) -> Answer {
        let options = Options { rounds: 0, extensional: false, ..Options::default() };
        let mut translation = Translation::new(&options, budget);
        let inputs = self.read(&mut translation.terms)?;
        if self.has_arithmetic {
            return Ok(None);
        }
        let model = models::find(translation, &inputs, &self.problems)?;
        Ok(model.map(|model| (satisfied(&inputs), Solution::FiniteModel(Interpretation(model)))))
    }
}

fn has_conjecture(inputs: &[Input]) -> bool {
    inputs.iter().any(|input| input.role.is_conjecture())
}

fn satisfied(inputs: &[Input]) -> Status {
    if has_conjecture(inputs) { Status::CounterSatisfiable } else { Status::Satisfiable }
}
