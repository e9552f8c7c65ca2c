//! Confirms a step modulo arithmetic: one instance of each premise, with the negated conclusion, has no solution.
//!
//! The search for the instance is not trusted. What is: that a variable's value has its sort, the lemmas on each
//! function in [`ground`], and [`elimination`].

mod differences;
mod elimination;
mod ground;
mod instances;
mod polynomial;
#[cfg(test)]
mod tests;
mod values;

use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use crate::budget::{Budget, Work};
use crate::logic::{Formula, Literal, Meaning, Signature, Term};

/// Whether the closed `premises` entail the closed `conclusion` over the integers, rationals and reals.
pub(crate) fn entails(
    premises: &[&Formula],
    conclusion: &Formula,
    signature: &Signature,
    budget: &Budget,
) -> Work<bool> {
    let parts = [conclusion.clone().negated()].into_iter().chain(premises.iter().map(|&it| it.clone()));
    let universal =
        Formula::junction(true, parts.collect()).nnf(budget)?.skolemised(&mut |_, _, _| None, budget)?;
    // Each quantifier gets a variable of its own.
    let universal = universal.substitute(&mut FxHashMap::default());
    instances::refute(&universal, values::Values::new(signature, budget))
}

/// The truth value of a closed formula of integer difference logic. Any other formula cuts the work short.
pub(crate) fn decide(formula: &Formula, signature: &Signature, budget: &Budget) -> Work<bool> {
    differences::decide(formula, values::Values::new(signature, budget))
}

/// The truth value of a literal, if it takes no more than calculating with the numerals.
pub(crate) fn evaluate(literal: &Literal, signature: &Signature, budget: &Budget) -> Work<Option<bool>> {
    let (mut values, instance) = (values::Values::new(signature, budget), values::Instance::new());
    let Some(left) = values.of(&literal.left, &instance)? else { return Ok(None) };
    let holds = match values.of(&literal.right, &instance)? {
        Some(right) if literal.is_equation() => left.minus(&right).value().map(|gap| gap.is_zero()),
        _ if literal.is_equation() => None,
        _ => left.value().map(|it| it > RBig::ZERO),
    };
    Ok(holds.map(|it| it == literal.positive))
}

/// Whether it is a quotient or a remainder by the numeral 0, whose value TPTP leaves open.
pub(crate) fn divides_by_zero(term: &Term, signature: &Signature) -> bool {
    let (Some(head), [_, divisor]) = (term.head(), term.args()) else { return false };
    let word = signature.name(head);
    head.meaning == Meaning::Interpreted
        && (word == "$quotient" || ground::DIVISIONS.iter().any(|it| word == it.0 || word == it.1))
        && divisor.head().and_then(|it| signature.number(it)).is_some_and(RBig::is_zero)
}
