//! Vacuity: a property that passes is vacuous in a variable if it still passes when that variable, in the property
//! alone, is replaced by a free input.

mod bounded;
mod proof;
mod search;
mod unbounded;

use std::time::Duration;

pub use proof::{Clause, Origin, Proof};

use crate::model::Logic;
use crate::{Flaw, Model, Options, Outcome, Verdict};
use bounded::Finding;

/// A way to find vacuous variables. Each of the first three finds all that the one before it finds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Method {
    /// No copy of the variable is in the unsatisfiable core.
    Irrelevance,
    /// No copy is in both the model's and the property's part of the core.
    #[cfg_attr(feature = "clap", value(alias = "local"))]
    LocalIrrelevance,
    /// No resolution on a copy joins an occurrence from the model with one from the property.
    Peripherality,
    /// One more check for each variable. It finds all.
    Naive,
    /// Peripherality, and then one more check for each variable that is left.
    #[default]
    #[cfg_attr(feature = "clap", value(alias = "auto"))]
    Combined,
}

/// The result of [`Model::vacuity`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Vacuity {
    /// As from [`Model::check`], except that a property is not `True` unless the model has a run.
    pub outcome: Outcome,
    /// The variables that the property reads. There are none if it fails, or if nothing is known of them.
    pub variables: Vec<Influence>,
    /// If they were judged only on paths of so many steps. A variable that is needed there is needed for good.
    pub bound: Option<usize>,
    /// The refutation, if the method uses one.
    pub proof: Option<Proof>,
    /// The time that reading the refutation took.
    pub analysis_time: Duration,
    /// What is wrong with the model itself.
    pub flaws: Vec<Flaw>,
}

/// Whether a passing property needs a variable.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Influence {
    /// Its full name.
    pub name: String,
    /// `None` if the method cannot tell, or ran out of time.
    pub is_vacuous: Option<bool>,
    /// The weakest method that told.
    pub method: Option<Method>,
}

/// Judges the variables of a property, after a check of it that had this outcome and found these flaws.
pub(crate) fn analyse(
    model: &Model,
    outcome: Outcome,
    flaws: &[Flaw],
    method: Method,
    options: &Options,
) -> Vacuity {
    let (index, property) = (outcome.property, &model.flat.properties[outcome.property]);
    let ending = |outcome| Vacuity {
        outcome,
        variables: Vec::new(),
        bound: None,
        proof: None,
        analysis_time: Duration::ZERO,
        flaws: flaws.into(),
    };
    let no_run = |why: &str| ending(Outcome::unknown(index, format!("no run was examined: {why}")));
    if outcome.verdict == Verdict::False {
        return ending(outcome);
    }
    if flaws.iter().any(|flaw| flaw.leaves_no_run(property.logic)) {
        return no_run("the model has none");
    }

    let (variables, budget) = (model.flat.exprs.variables(property.formula), options.budget());
    let open = |&at: &usize| Influence {
        name: model.flat.variables[at].name.clone(),
        is_vacuous: None,
        method: None,
    };
    let mut vacuity = Vacuity { variables: variables.iter().map(open).collect(), ..ending(outcome) };
    let mut is_telling = false;
    if property.logic != Logic::Ctl {
        match bounded::analyse(model, &variables, method, options, &budget, &mut vacuity) {
            Ok(Finding::Counterexample(outcome)) => return ending(outcome),
            Ok(finding) => is_telling = matches!(finding, Finding::Telling),
            Err(stop) => _ = vacuity.outcome.note.get_or_insert(stop.reason()),
        }
    }
    let is_true = vacuity.outcome.verdict == Verdict::True;
    if is_telling && (options.bound.is_some() || !is_true) {
        return Vacuity { bound: Some(options.fixed_bound()), ..vacuity };
    }
    if !is_true {
        return ending(vacuity.outcome);
    }
    for (influence, &variable) in vacuity.variables.iter_mut().zip(&variables) {
        if property.logic == Logic::Ctl || influence.is_vacuous == Some(true) {
            influence.is_vacuous = unbounded::is_vacuous(model, index, variable, options, &budget);
            let shown_by = influence.method.filter(|_| influence.is_vacuous == Some(true));
            influence.method = influence.is_vacuous.map(|_| shown_by.unwrap_or(Method::Naive));
        }
    }
    // A variable is needed only if there is a run that shows it.
    let saw_run = is_telling || vacuity.variables.iter().any(|it| it.is_vacuous == Some(false));
    let may_have_none = flaws.iter().any(|flaw| matches!(flaw, Flaw::Unchecked(_)));
    if may_have_none && !saw_run && property.logic != Logic::Invariant {
        no_run("none was found")
    } else {
        vacuity
    }
}
