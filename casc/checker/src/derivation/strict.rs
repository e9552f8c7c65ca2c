//! What ProoVer's rules demand of a step, beyond that it is sound.

use tptp_parser::Role;

use super::graph::Origin;
use super::{Derivation, Fault};
use crate::engine::{self, THOROUGH};
use crate::{is_conjecture, model};

impl Derivation<'_, '_> {
    pub(super) fn keeps_rules(&mut self, index: usize) -> Result<(), Fault> {
        let step = &self.graph.steps[index];
        let bad = |reason: &str| Err(Fault::Bad(reason.into()));
        match step.origin {
            Origin::Leaf(cited) => {
                let formula = self.formulae[index].as_ref();
                return self.premises.has_as_it_is(&mut self.case, step.annotated, formula, cited);
            }
            _ if is_conjecture(step.annotated) || step.annotated.role() == Role::Axiom => {
                return bad("an axiom or a conjecture has to be taken from the problem");
            }
            Origin::Introduced(_) => return Ok(()),
            Origin::Inferred if step.statuses.len() != step.inferences || step.inferences == 0 => {
                return bad("an inference has exactly one status");
            }
            Origin::Inferred => {}
        }
        let parents = &self.graph.parents[index];
        if step.rule == Some("skolemize") || !step.witnesses.is_empty() {
            self.is_skolemisation(index)
        } else if parents.iter().any(|&it| is_conjecture(self.graph.steps[it].annotated)) {
            self.is_negation(index)
        } else if step.statuses.iter().any(|&it| it != "thm") {
            bad("only a Skolemisation and the negation of the conjecture have another status than thm")
        } else {
            Ok(())
        }
    }

    fn is_skolemisation(&self, index: usize) -> Result<(), Fault> {
        let (steps, step) = (&self.graph.steps, &self.graph.steps[index]);
        let bad = |reason: &str| Err(Fault::Bad(format!("a Skolemisation {reason}")));
        if step.rule != Some("skolemize") || step.statuses != ["esa"] {
            return bad("is named skolemize, and has the status esa");
        }
        let &[parent] = &self.graph.parents[index][..] else { return bad("has one parent") };
        let (&[name], true) = (&step.new_symbols[..], step.declares_skolem) else {
            return bad("declares one symbol with new_symbols(skolem, [...])");
        };
        if step.witnesses.len() != 1 {
            bad("names one variable and its term with skolemize(...)")
        } else if is_conjecture(steps[parent].annotated) {
            bad("does not take the conjecture for its parent")
        } else if self.case.signature.mentions(name) {
            Err(Fault::Bad(format!("its new symbol {name} is in the problem")))
        } else if let Some(&other) = self.graph.declarers.get(name).filter(|&&it| it != index) {
            Err(Fault::Bad(format!(
                "its new symbol {name} is already introduced by step {}",
                steps[other].name()
            )))
        } else if self.higher.is_some() {
            Err(Fault::Open("the rules of Skolemisation are checked only in a first-order proof".into()))
        } else {
            Ok(())
        }
    }

    /// That the step follows from the negated conjecture is checked for any proof. The status `cth` says the converse.
    fn is_negation(&self, index: usize) -> Result<(), Fault> {
        let (step, parents) = (&self.graph.steps[index], &self.graph.parents[index]);
        if step.statuses != ["cth"]
            || step.annotated.role() != Role::NegatedConjecture
            || !parents.iter().all(|&it| is_conjecture(self.graph.steps[it].annotated))
        {
            let reason =
                "the conjecture is only negated, with the role negated_conjecture and the status cth";
            return Err(Fault::Bad(reason.into()));
        }
        let read = self.parents(&self.grounds(index)?).zip(self.formulae[index].as_ref());
        let Some((denial, formula)) = read else { return Ok(()) };
        let is_shown = |effort| engine::entails(&[formula], &[], &denial[0], effort, self.case.clock);
        if is_shown(engine::QUICK) {
            Ok(())
        } else if model::find(&[formula, &denial[0].clone().into_owned().negated()], &self.case).is_some() {
            Err(Fault::Bad("it says less than the negation of the conjecture".into()))
        } else {
            is_shown(THOROUGH)
                .then_some(())
                .ok_or(Fault::Open("it was not shown to be the whole negation".into()))
        }
    }
}
