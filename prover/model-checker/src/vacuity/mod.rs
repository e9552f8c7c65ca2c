//! Vacuity: a property that passes is vacuous in a variable if it still passes when that variable, in the property
//! alone, is replaced by a free input.

mod bounded;
mod proof;
mod refuter;
mod resolution;
mod search;
mod unbounded;

use std::rc::Rc;
use std::time::Duration;

pub use proof::{Clause, Origin, Proof};

use crate::model::Logic;
use crate::{Flaw, Model, Options, Outcome};

/// A way to find vacuous variables. Each of the first three finds all that the one before it finds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    /// No copy of the variable is in the unsatisfiable core.
    Irrelevance,
    /// No copy is in both the model's and the property's part of the core.
    LocalIrrelevance,
    /// No resolution on a copy joins an occurrence from the model with one from the property.
    Peripherality,
    /// One more check for each variable. It finds all.
    Naive,
    /// Peripherality, and then one more check for each variable that is left.
    #[default]
    Combined,
}

/// The result of [`Model::vacuity`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Vacuity {
    /// For LTL and invariants, `True` means only that there is no counterexample within the outcome's bound.
    pub outcome: Outcome,
    /// The variables that the property reads, if it passes.
    pub variables: Vec<Influence>,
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

pub(crate) fn analyse(model: &Model, index: usize, method: Method, options: &Options) -> Vacuity {
    let property = &model.flat.properties[index];
    let variables = model.flat.exprs.variables(property.formula);
    if property.logic == Logic::Ctl {
        return unbounded::analyse(model, index, &variables, options);
    }
    let mut system = model.system.clone();
    let formula = system.temporal_form(index, property.logic);
    bounded::analyse(model, &Rc::new(system), (index, formula), &variables, method, options)
}
