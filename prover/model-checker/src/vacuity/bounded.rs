//! Vacuity of LTL properties and invariants at a bound.
//!
//! The loop and fairness belong to the model.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::proof::Role;
use super::search::{self, Answer, Question, Tie};
use super::{Influence, Method, Vacuity};
use crate::budget::{Budget, Work};
use crate::engines::{self, Unrolling};
use crate::logic::{Edge, Sat, arithmetic};
use crate::model::{self, FlatModel, Logic};
use crate::system::{Formula, Path, System};
use crate::{Engine, Model, Options, Outcome, Verdict};

struct Problem<'a> {
    model: &'a FlatModel,
    unrolling: Unrolling<'a>,
    is_path: Edge,
    /// Whether the property has `next`, which alone reads the state that closes a loop.
    reads_next: bool,
    budget: &'a Budget,
}

pub(super) fn analyse(
    model: &Model,
    system: &Rc<System>,
    (index, formula): (usize, Formula),
    variables: &[usize],
    method: Method,
    options: &Options,
) -> Vacuity {
    let (bound, budget) = (options.fixed_bound(), options.budget());
    let (glance, model) = (model.glance(options), &model.flat);

    let exposed = bits_of(system, variables);
    let unrolled = match model.properties[index].logic {
        Logic::Invariant => Unrolling::for_invariant(system, formula, &exposed, bound, &budget),
        _ => Unrolling::to_bound(system, formula, glance.allows_prefix, &exposed, bound, &budget),
    };
    let outcome = Outcome {
        verdict: Verdict::True,
        engine: Some(Engine::Sat),
        bound: Some(bound),
        note: None,
        ..Outcome::unknown(index, String::new())
    };
    let mut vacuity = Vacuity {
        outcome,
        variables: Vec::new(),
        proof: None,
        analysis_time: Duration::ZERO,
        flaws: glance.flaws.clone(),
    };
    let passes = unrolled.and_then(|(unrolling, is_path)| {
        let reads_next = model.exprs[model.properties[index].formula].reads.next;
        let mut problem = Problem { model, unrolling, is_path, reads_next, budget: &budget };
        let passes = problem.judge(variables, method, &mut vacuity)?;
        let may_be_empty = passes
            && !glance.allows_prefix
            && vacuity.variables.iter().all(|variable| variable.is_vacuous != Some(false));
        if may_be_empty && problem.has_paths() == Ok(false) {
            vacuity.outcome.note =
                Some("the model has no fair loop within the bound, so every property passes".into());
        }
        Ok(passes)
    });
    match passes {
        Ok(true) => {}
        Ok(false) => {
            let options = Options { engine: Engine::Sat, bound: Some(bound), ..Options::default() };
            vacuity.outcome =
                engines::check(model, system, &[index], &options, &budget, &mut |_| {}).outcomes.remove(0);
        }
        Err(stop) => vacuity.outcome = Outcome::unknown(index, stop.reason()),
    }
    vacuity
}

impl<'a> Problem<'a> {
    /// Whether the property passes. If so, fills in what the method finds.
    fn judge(&mut self, variables: &[usize], method: Method, vacuity: &mut Vacuity) -> Work<bool> {
        // By variable: whether it is vacuous, and the method that tells.
        let mut found = vec![None; variables.len()];
        if method == Method::Naive {
            let violation = self.unrolling.violation(None);
            if self.solver().solve(&self.unrolling.aig, &[violation], self.budget)? {
                return Ok(false);
            }
        } else {
            let Some(Answer { proof, needed }) = self.refute(variables)? else { return Ok(false) };
            let start = Instant::now();
            let roles = proof.roles(variables.len());
            vacuity.analysis_time = start.elapsed();
            let shown = |role: Role| Some((true, role.shown_by().filter(|&weakest| weakest <= method)?));
            found = roles.into_iter().map(shown).collect();
            if method == Method::Combined {
                needed.into_iter().for_each(|at| found[at] = Some((false, Method::Naive)));
            }
            vacuity.proof = Some(proof);
        }
        let mut shared = None;
        for (&variable, mut found) in variables.iter().zip(found) {
            if found.is_none() && method >= Method::Naive {
                let mut sat = shared.take().unwrap_or_else(|| self.solver());
                let (violation, _) = self.violation_without(&[variable]);
                let fails = sat.solve(&self.unrolling.aig, &[violation], self.budget).ok();
                shared = (method == Method::Combined).then_some(sat);
                found = fails.map(|fails| (!fails, Method::Naive));
            }
            let (is_vacuous, method) = found.unzip();
            vacuity.variables.push(Influence {
                name: self.model.variables[variable].name.clone(),
                is_vacuous,
                method,
            });
        }
        Ok(true)
    }

    /// Whether the model alone has a path of the kind that a counterexample must be.
    fn has_paths(&self) -> Work<bool> {
        self.solver().solve(&self.unrolling.aig, &[], self.budget)
    }

    fn solver(&self) -> Sat {
        let mut sat = Sat::default();
        sat.assert(&self.unrolling.aig, self.is_path);
        sat
    }

    /// That the property fails when it reads free inputs for the variables, and the path that it then reads.
    fn violation_without(&mut self, variables: &[usize]) -> (Edge, Path<'a>) {
        let Unrolling { aig, path, .. } = &mut self.unrolling;
        let is_free = bits_of(path.system, variables);
        let mut stand_in = path.with(|bit, edge| if is_free[bit] { aig.fresh() } else { edge });
        let mut conditions = Vec::new();
        for &variable in variables {
            let size = arithmetic::constant(self.model.variables[variable].domain.size());
            for frame in &stand_in.frames {
                let code = arithmetic::unsigned(&frame[path.system.variables[variable].clone()]);
                conditions.push(arithmetic::less(aig, &code, &size));
            }
        }
        for &variable in variables {
            if self.reads_next && self.model.variables[variable].role != model::Role::Input {
                conditions
                    .push(self.unrolling.closes(&stand_in, stand_in.system.variables[variable].clone()));
            }
        }
        conditions.push(self.unrolling.violation(Some(&mut stand_in)));
        (self.unrolling.aig.all(conditions), stand_in)
    }

    fn refute(&mut self, variables: &[usize]) -> Work<Option<Answer>> {
        let (violation, stand_in) = self.violation_without(variables);
        let mut ties = Vec::new();
        for (variable, &index) in variables.iter().enumerate() {
            let name = &self.model.variables[index].name;
            let ends = self.unrolling.path.timed_bits(index, name).zip(stand_in.timed_bits(index, name));
            ties.extend(ends.map(|((name, in_model), (_, in_property))| Tie {
                variable,
                name,
                in_model,
                in_property,
            }));
        }
        let (is_path, shared) = (self.is_path, self.unrolling.shape());
        let question = Question { is_path, violation, shared, ties, variables: variables.len() };
        search::refute(&mut self.unrolling.aig, question, self.budget)
    }
}

/// By bit: whether it belongs to one of the variables.
fn bits_of(system: &System, variables: &[usize]) -> Vec<bool> {
    let mut bits = vec![false; system.bits.len()];
    variables.iter().for_each(|&variable| bits[system.variables[variable].clone()].fill(true));
    bits
}

impl Role {
    fn shown_by(self) -> Option<Method> {
        match self {
            Role::Irrelevant => Some(Method::Irrelevance),
            Role::Local => Some(Method::LocalIrrelevance),
            Role::Peripheral => Some(Method::Peripherality),
            Role::Central => None,
        }
    }
}
