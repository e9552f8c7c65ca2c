//! Skolemisation, from the outside in.
//!
//! ```text
//! ? [Y] : A   ~>   A[Y := sk(X1, ..., Xn)]
//! ```
//!
//! where `X1, ..., Xn` are just the variables free in `? [Y] : A` once the outer quantifiers are done.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use solvers::{Budget, Stop};

use crate::logic::{Formula, Origin, Quantifier, Shape, Sort, Term, Terms};

/// The arguments of each existential variable's Skolem term, in the order of the quantifiers.
#[derive(Default)]
pub(super) struct Plan {
    arguments: Vec<Rc<[Term]>>,
    /// The existential variables in scope, with their arguments.
    scope: FxHashMap<Term, Rc<[Term]>>,
}

impl Plan {
    /// The formula is closed and has no equivalences.
    pub(super) fn new(formula: &Formula, budget: &mut Budget) -> Result<Plan, Stop> {
        let mut plan = Plan::default();
        plan.visit(formula, budget)?;
        Ok(plan)
    }

    fn visit(&mut self, formula: &Formula, budget: &mut Budget) -> Result<(), Stop> {
        budget.spend(1)?;
        let Shape::Quantified(Quantifier::Exists, variables, body) = formula.shape() else {
            return formula.parts().iter().try_for_each(|part| self.visit(part, budget));
        };
        let mut arguments = Vec::new();
        for free in formula.free() {
            let universal = self.scope.get(free).map_or(std::slice::from_ref(free), |outer| outer);
            budget.spend(2 + universal.len() as u64)?;
            arguments.extend_from_slice(universal);
        }
        arguments.sort_unstable_by_key(|variable| variable.index());
        arguments.dedup();
        let arguments: Rc<[Term]> = arguments.into();
        for &variable in variables {
            self.scope.insert(variable, arguments.clone());
            self.arguments.push(arguments.clone());
        }
        self.visit(body, budget)?;
        for variable in variables {
            self.scope.remove(variable);
        }
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.arguments.is_empty()
    }

    /// The sum of the Skolem symbols' arities.
    pub(super) fn arity(&self) -> usize {
        self.arguments.iter().map(|arguments| arguments.len()).sum()
    }

    /// The universal formula, and each existential variable with the term that replaced it.
    pub(super) fn skolemise(
        &self,
        formula: &Formula,
        terms: &mut Terms,
        budget: &mut Budget,
    ) -> Result<(Formula, Vec<(Term, Term)>), Stop> {
        let mut witnesses = Vec::new();
        let result = formula.rebind(
            terms,
            budget,
            &mut FxHashMap::default(),
            &mut |terms, quantifier, variable| {
                if quantifier == Quantifier::Forall {
                    return Ok(variable);
                }
                let arguments = &self.arguments[witnesses.len()];
                let sorts: Vec<Sort> = arguments.iter().map(|argument| argument.variable_sort()).collect();
                let symbol = terms.signature.add(Origin::Skolem, &sorts, variable.variable_sort());
                let witness = terms.apply(symbol, arguments);
                terms.tick(arguments.len() as u64);
                witnesses.push((variable, witness));
                Ok(witness)
            },
        )?;
        Ok((result, witnesses))
    }
}
