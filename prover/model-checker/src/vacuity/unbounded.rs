//! The naive method for CTL: each variable gets a free twin, and a copy of the property that reads the twin.
//!
//! An existential path quantifier would choose the twin's values to suit itself. So where one reaches the
//! variable, to pass with the twin is not enough; two more checks bound the answer from either side.

use std::rc::Rc;
use std::time::Duration;

use super::{Influence, Method, Vacuity};
use crate::model::{Assignment, FlatModel, Paths, Property, Role, Variable};
use crate::system::System;
use crate::{Model, Options, Verdict, engines, system};

pub(super) fn analyse(model: &Model, index: usize, variables: &[usize], options: &Options) -> Vacuity {
    let (budget, property) = (options.budget(), &model.flat.properties[index]);
    let check = |flat: &FlatModel, system: System, property: usize| {
        engines::check(flat, &Rc::new(system), &[property], options, &budget, &mut |_| {})
    };
    let verdict = |variant: &mut FlatModel, formula| {
        variant.properties = vec![Property { formula, ..property.clone() }];
        let system = if budget.is_late() { None } else { system::compile(variant).ok() };
        system.map_or(Verdict::Unknown, |system| check(variant, system, 0).outcomes[0].verdict)
    };
    let is_vacuous = |variable: usize| {
        let (mut variant, twin) = (model.flat.clone(), model.flat.variables.len());
        let Variable { name, domain, .. } = &model.flat.variables[variable];
        variant.variables.push(Variable::free(name.clone(), Role::State, domain.clone()));
        let with_twin = variant.exprs.replace(property.formula, variable, twin);
        match verdict(&mut variant, with_twin) {
            Verdict::False => return Some(false),
            Verdict::Unknown => return None,
            Verdict::True if !is_under_existential(&model.system, index, variable) => return Some(true),
            Verdict::True => {}
        }
        let despite = variant.exprs.despite(property.formula, variable);
        if verdict(&mut variant, despite) == Verdict::True {
            return Some(true);
        }
        let value = variant.exprs.variable(&variant.variables, twin, false);
        variant.variables[twin].next = Some(Assignment { value, span: property.span });
        (verdict(&mut variant, with_twin) == Verdict::False).then_some(false)
    };
    let mut report = check(&model.flat, model.system.clone(), index);
    let outcome = report.outcomes.remove(0);
    let influence = |&variable: &usize| {
        let (name, is_vacuous) = (model.flat.variables[variable].name.clone(), is_vacuous(variable));
        Influence { name, is_vacuous, method: is_vacuous.map(|_| Method::Naive) }
    };
    let variables = variables.iter().filter(|_| outcome.verdict == Verdict::True).map(influence).collect();
    Vacuity { outcome, variables, proof: None, analysis_time: Duration::ZERO, flaws: report.flaws }
}

fn is_under_existential(system: &System, property: usize, variable: usize) -> bool {
    let formulae = &system.formulae;
    let existential = formulae.below(system.properties[property]).into_iter();
    let existential = existential.filter(|&part| formulae[part].paths() == Some(Paths::Some));
    let mut atoms = Vec::from_iter(existential.flat_map(|part| formulae.atoms(part)));
    atoms.sort_unstable();
    atoms.dedup();
    let mut leaves = atoms.into_iter().flat_map(|atom| system.aig.support(atom));
    leaves.any(|leaf| system.variables[variable].contains(&(leaf / 2)))
}
