//! Miniscoping: quantifiers move as far inwards as they can.
//!
//! ```text
//! ! [X] : (A & B)   ~>   ! [X] : A  &  ! [X] : B
//! ! [X] : (A | B)   ~>   A  |  ! [X] : B            if X is not free in A
//! ```
//!
//! and dually for `?`.

use solvers::{Budget, Stop};

use crate::logic::{Formula, Junctor, Quantifier, Shape, Term, Terms};

/// Each variable costs a pass over its scope, so a longer list stays where it is.
const MOST_VARIABLES: usize = 64;

/// The formula has no equivalences.
pub(super) fn miniscope(formula: &Formula, terms: &Terms, budget: &mut Budget) -> Result<Formula, Stop> {
    budget.spend(2 + terms.take_work())?;
    match formula.shape() {
        Shape::Quantified(quantifier, variables, body) if variables.len() <= MOST_VARIABLES => {
            let body = miniscope(body, terms, budget)?;
            variables
                .iter()
                .try_rfold(body, |body, &variable| push(*quantifier, variable, &body, terms, budget))
        }
        _ => {
            let parts = formula.parts().iter().map(|part| miniscope(part, terms, budget));
            Ok(formula.with_parts(terms, parts.collect::<Result<_, _>>()?))
        }
    }
}

fn push(
    quantifier: Quantifier,
    variable: Term,
    scope: &Formula,
    terms: &Terms,
    budget: &mut Budget,
) -> Result<Formula, Stop> {
    budget.spend(2 + terms.take_work())?;
    if !scope.has_free(variable) {
        return Ok(scope.clone());
    }
    let passes = match scope.shape() {
        Shape::Junction(junctor, parts) => {
            (*junctor == Junctor::And) == (quantifier == Quantifier::Forall)
                || parts.iter().filter(|part| part.has_free(variable)).count() == 1
        }
        Shape::Quantified(inner, ..) => *inner == quantifier,
        _ => false,
    };
    if passes {
        let parts = scope.parts().iter().map(|part| push(quantifier, variable, part, terms, budget));
        return Ok(scope.with_parts(terms, parts.collect::<Result<_, _>>()?));
    }
    let Shape::Junction(junctor, parts) = scope.shape() else {
        return Ok(Formula::quantified(terms, quantifier, &[variable], scope.clone()));
    };
    let (inside, mut outside): (Vec<_>, Vec<_>) =
        parts.iter().cloned().partition(|part| part.has_free(variable));
    let first = parts.iter().take_while(|part| !part.has_free(variable)).count();
    let inside = Formula::junction(terms, *junctor, inside);
    outside.insert(first, Formula::quantified(terms, quantifier, &[variable], inside));
    Ok(Formula::junction(terms, *junctor, outside))
}
