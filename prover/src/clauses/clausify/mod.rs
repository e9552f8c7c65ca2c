//! From formulae to clauses, with a derivation of each.
//!
//! The steps follow Nonnengart and Weidenbach's "Computing small clause normal forms": simplification and
//! negation normal form, naming, expansion of equivalences, miniscoping, Skolemisation, distribution.

mod clause;
mod distribute;
mod induction;
mod lower;
mod miniscope;
mod modal;
mod naming;
mod skolem;
#[cfg(test)]
mod tests;

use smart_default::SmartDefault;
use solvers::{Budget, Stop};

pub(crate) use clause::{is_tautology, normalise};

use crate::clauses::{Cnf, InputClause, Node, Rule, Step};
use crate::input::{Role, Selected, Sine, Theory};
use crate::logic::{Formula, Junctor, Literal, Quantifier, Shape};
use lower::Lowering;
use naming::Names;

/// How clauses are made.
#[derive(Clone, Debug, PartialEq, Eq, Hash, SmartDefault)]
pub(crate) struct Options {
    /// Other than 0, so many axioms are selected by the network, and the next two do not matter.
    pub(crate) premises: u32,
    /// Which axioms to take; without it, all.
    pub(crate) sine: Option<Sine>,
    /// Other than 0, the axioms are taken to be ranked, and so many of the best are selected beside those of `sine`.
    pub(crate) ranked: u32,
    /// Subformulae are named where a formula would multiply out to more clauses than this; 0 for never.
    #[default(8)]
    pub(crate) naming: u32,
    /// Whether each quantified subformula is named, and transitivity gives way to what it says of those names.
    pub(crate) modal: bool,
    /// Whether quantifiers move inwards where that makes Skolem terms smaller.
    #[default(true)]
    pub(crate) miniscope: bool,
    /// Other than 0, which integer variable of the goal gets axioms of induction.
    pub(crate) induction: u8,
    /// Whether a `question` gets an answer literal, and `$answer` is one and not just false. Clauses that have one never yield a model.
    pub(crate) answers: bool,
}

impl Options {
    fn select(&self, theory: &Theory, budget: &mut Budget) -> Result<Vec<Selected>, Stop> {
        match (self.premises, self.ranked) {
            (0, 0) => theory.select(self.sine.as_ref(), budget),
            (0, count) => theory.select_by_rank(count as usize, self.sine.as_ref(), budget),
            (count, _) => theory.select_premises(count as usize, budget),
        }
    }
}

/// Leaves only those of the theory's clauses that come from the axioms which the options select.
pub(crate) fn narrow(
    cnf: &mut Cnf,
    theory: &Theory,
    options: &Options,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let selection = options.select(theory, budget)?;
    cnf.clauses.retain_mut(|clause| {
        let Some(axiom) = clause.axiom else { return true };
        let at = selection.binary_search_by_key(&axiom, |selected| selected.index);
        at.map(|at| clause.distance = selection[at].distance).is_ok()
    });
    Ok(())
}

/// The clauses of the selected axioms, in the problem's order, and then those of the negated conjecture.
pub(crate) fn clausify(theory: &Theory, options: &Options, budget: &mut Budget) -> Result<Cnf, Stop> {
    let selection = options.select(theory, budget)?;
    let mut cnf = Cnf {
        partial: selection.len() < theory.len() || !theory.is_faithful(),
        arithmetic: theory.has_arithmetic(),
        ..Cnf::default()
    };
    let mut lowering = Lowering::new(theory, options.answers, &mut cnf.terms);
    let mut clausifier = Clausifier {
        cnf,
        options,
        budget,
        names: Names::default(),
        role: Role::Axiom,
        distance: 0,
        axiom: None,
    };
    let mut conjectures = Vec::new();
    for Selected { index, distance } in selection {
        let role = theory.input(index).role;
        if role.is_conjecture() {
            conjectures.push(index);
        } else {
            (clausifier.role, clausifier.distance, clausifier.axiom) = (role, distance, Some(index));
            clausifier.assume(theory, &mut lowering, index)?;
            let patterns = lowering.patterns(index, &mut clausifier.cnf.terms, clausifier.budget)?;
            clausifier.cnf.patterns.extend((!patterns.is_empty()).then_some((index, patterns)));
        }
    }
    for conjectures in goals(theory, &conjectures) {
        (clausifier.role, clausifier.distance, clausifier.axiom) = (Role::NegatedConjecture, 0, None);
        let Clausifier { cnf, budget, .. } = &mut clausifier;
        let answers = options.answers && theory.conjecture_asks();
        let formula = lowering.negation(conjectures, answers, &mut cnf.terms, budget)?;
        let leaves = conjectures.iter().map(|&index| cnf.derivation.push(Node::Input(index))).collect();
        let step = cnf.derivation.push(Node::Negation(leaves));
        clausifier.add_lowered(&formula, step)?;
        if let Some(number) = options.induction.checked_sub(1).filter(|_| !answers) {
            let axioms = induction::axioms(&formula, number.into(), &mut clausifier.cnf, clausifier.budget)?;
            // Models are left to the strategies that add no symbols of this kind.
            clausifier.cnf.partial |= !axioms.is_empty();
            axioms.iter().try_for_each(|(axiom, step)| clausifier.add_formula(axiom, *step))?;
        }
    }
    if options.modal {
        for (formula, step) in modal::propagate(&clausifier.names, &mut clausifier.cnf) {
            clausifier.add_clauses(&formula, step)?;
        }
    }
    let mut cnf = clausifier.cnf;
    cnf.mention_distinct_constants();
    budget.spend(cnf.terms.take_work())?;
    Ok(cnf)
}

/// All axioms and the negated conjecture as they stand, and an empty clause set that has their terms.
pub(crate) fn formulae(theory: &Theory, budget: &mut Budget) -> Result<(Cnf, Vec<Formula>), Stop> {
    let mut cnf =
        Cnf { partial: !theory.is_faithful(), arithmetic: theory.has_arithmetic(), ..Cnf::default() };
    let mut lowering = Lowering::new(theory, false, &mut cnf.terms);
    let (conjectures, axioms): (Vec<u32>, Vec<u32>) =
        (0..theory.len() as u32).partition(|&index| theory.input(index).role.is_conjecture());
    let axioms = axioms.into_iter().map(|index| lowering.formula(index, &mut cnf.terms, budget));
    let mut formulae: Vec<Formula> = axioms.collect::<Result<_, _>>()?;
    for conjectures in goals(theory, &conjectures) {
        formulae.push(lowering.negation(conjectures, false, &mut cnf.terms, budget)?);
    }
    Ok((cnf, formulae))
}

/// The conjectures that are negated together.
fn goals<'a>(theory: &Theory, conjectures: &'a [u32]) -> impl Iterator<Item = &'a [u32]> + use<'a> {
    conjectures.chunks(if theory.any_conjecture { 1 } else { usize::MAX })
}

struct Clausifier<'a> {
    cnf: Cnf,
    options: &'a Options,
    budget: &'a mut Budget,
    names: Names,
    /// The role, the distance and the index of the formula at hand, which its clauses inherit.
    role: Role,
    distance: u8,
    axiom: Option<u32>,
}

impl Clausifier<'_> {
    fn assume(&mut self, theory: &Theory, lowering: &mut Lowering, index: u32) -> Result<(), Stop> {
        let leaf = self.cnf.derivation.push(Node::Input(index));
        if let Some(literals) = lowering.clause(index, &mut self.cnf.terms, self.budget)? {
            return self.add_clause(literals, leaf, theory.input(index).is_cnf());
        }
        let formula = lowering.formula(index, &mut self.cnf.terms, self.budget)?;
        self.add_lowered(&formula, leaf)
    }

    /// Adds the normal form of what `source` says. Conjuncts go their own ways, which keeps steps small.
    fn add_lowered(&mut self, formula: &Formula, source: Step) -> Result<(), Stop> {
        let step = self.cnf.derivation.transform(formula, Rule("ennf_transformation"), &[source]);
        let Shape::Junction(Junctor::And, parts) = formula.shape() else {
            return self.add_formula(formula, step);
        };
        parts.iter().try_for_each(|part| {
            if is_clause(part) {
                return self.add_clauses(part, step);
            }
            let step = self.cnf.derivation.transform(part, Rule("split_conjunct"), &[step]);
            self.add_formula(part, step)
        })
    }

    fn add_formula(&mut self, formula: &Formula, mut step: Step) -> Result<(), Stop> {
        let mut named = self.names.shorten(formula, self.options, &mut self.cnf, self.budget)?;
        if !named.definitions.is_empty() {
            named.definitions.insert(0, step);
            step =
                self.cnf.derivation.transform(&named.formula, Rule("definition_folding"), &named.definitions);
        }
        self.add_short(&named.formula, step)?;
        named.obligations.iter().try_for_each(|(formula, step)| self.add_short(formula, *step))
    }

    /// Adds a formula that needs no more names.
    fn add_short(&mut self, formula: &Formula, mut step: Step) -> Result<(), Stop> {
        let Clausifier { cnf: Cnf { terms, derivation, .. }, budget, .. } = self;
        let mut expanded = distribute::expand_equivalences(formula, terms, budget)?;
        let mut plan = skolem::Plan::new(&expanded, budget)?;
        if !plan.is_empty() {
            // The record of a Skolemisation names the variables, so each is bound only once.
            expanded = expanded.rectified(terms, budget)?;
            plan = skolem::Plan::new(&expanded, budget)?;
        }
        if expanded != *formula {
            step = derivation.transform(&expanded, Rule("nnf_transformation"), &[step]);
        }
        if self.options.miniscope && plan.arity() > 0 {
            let narrow = miniscope::miniscope(&expanded, terms, budget)?;
            if skolem::Plan::new(&narrow, budget)?.arity() < plan.arity() {
                expanded = narrow.rectified(terms, budget)?;
                plan = skolem::Plan::new(&expanded, budget)?;
                step = derivation.transform(&expanded, Rule("miniscoping"), &[step]);
            }
        }
        if !plan.is_empty() {
            let witnesses;
            (expanded, witnesses) = plan.skolemise(&expanded, terms, budget)?;
            step =
                derivation.push(Node::Skolemisation { formula: expanded.clone(), witnesses, parent: step });
        }
        self.add_clauses(&expanded, step)
    }

    fn add_clauses(&mut self, formula: &Formula, step: Step) -> Result<(), Stop> {
        let clauses = distribute::clauses(formula, self.budget)?;
        clauses.into_iter().try_for_each(|literals| self.add_clause(literals, step, false))
    }

    /// Adds a consequence of `step`; `verbatim` if it is the very clause of that step.
    fn add_clause(&mut self, mut literals: Vec<Literal>, mut step: Step, verbatim: bool) -> Result<(), Stop> {
        let length = literals.len();
        let needed = normalise(&mut self.cnf.terms, &mut literals);
        self.budget.spend(20 + self.cnf.terms.take_work())?;
        if needed {
            if !verbatim || literals.len() < length {
                step = self.cnf.derivation.infer(&literals, Rule("cnf_transformation"), &[step]);
            }
            let (goal, hypothesis) = (self.role == Role::NegatedConjecture, self.role == Role::Hypothesis);
            self.cnf.clauses.push(InputClause {
                literals,
                step,
                goal,
                hypothesis,
                distance: self.distance,
                axiom: self.axiom,
            });
        }
        Ok(())
    }
}

fn is_clause(formula: &Formula) -> bool {
    match formula.shape() {
        Shape::Literal(_) => true,
        Shape::Junction(Junctor::Or, _) | Shape::Quantified(Quantifier::Forall, ..) => {
            formula.parts().iter().all(is_clause)
        }
        _ => false,
    }
}
