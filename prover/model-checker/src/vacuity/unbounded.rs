//! The naive method on all runs: the variable gets a free twin, and a copy of the property reads the twin.
//!
//! An existential path quantifier would choose the twin's values to suit itself. So where one reaches the
//! variable, to pass with the twin is not enough; two more checks bound the answer from either side.

use std::rc::Rc;

use solvers::Budget;

use crate::model::{Assignment, FlatModel, Paths, Property, Role, Variable};
use crate::system::System;
use crate::{Model, Options, Verdict, engines, system};

/// Of a true property, given by its index. `None` if the checks do not tell.
pub(super) fn is_vacuous(
    model: &Model,
    index: usize,
    variable: usize,
    options: &Options,
    budget: &Budget,
) -> Option<bool> {
    let property = &model.flat.properties[index];
    let options = Options { bound: None, skips_traces: true, ..options.clone() };
    let verdict = |variant: &mut FlatModel, formula| {
        variant.properties = vec![Property { formula, ..property.clone() }];
        let system = if budget.is_late() { None } else { system::compile(variant).ok() };
        let check = |system| engines::check(variant, &Rc::new(system), &[0], &options, budget, &mut |_| {});
        system.map_or(Verdict::Unknown, |system| check(system).outcomes[0].verdict)
    };
    let (mut variant, twin) = (model.flat.clone(), model.flat.variables.len());
    let Variable { name, role, domain, .. } = &model.flat.variables[variable];
    let role = if *role == Role::Input { Role::Input } else { Role::State };
    variant.variables.push(Variable::free(name.clone(), role, domain.clone()));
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
