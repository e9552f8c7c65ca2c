//! Checks a model with numbers, whose tables are infinite. Its definitions by cases are unfolded in each formula,
//! and what remains is a statement of arithmetic.
//!
//! Reading is not trusted: any list of cases, of which the first that fits counts, describes a structure. The model's
//! own formulae are held against that structure too. Where no case fits, a formula has to hold whatever the value.

mod definitions;
mod unfolding;

use definitions::Definitions;

use super::{Named, formulae};
use crate::engine::THOROUGH;
use crate::logic::{Formula, Meaning, Sort, Symbol};
use crate::report::count;
use crate::{Case, Report, arithmetic};

pub(super) fn check(case: &Case, stated: &Named, required: &Named) -> Report {
    let definitions = Definitions::read(&formulae(stated), &case.signature);
    if let Some(individuals) = definitions.domains.get(&Sort::INDIVIDUAL) {
        if case.signature.has_untyped_arithmetic() {
            return Report::open(
                "the problem calculates with numbers, and the model's domain has no room for all",
            );
        }
        let mut symbols = stated.iter().chain(required).flat_map(|it| it.1.symbols());
        let is_stray = symbols.any(|it| {
            (it.sort, it.meaning) == (Sort::INDIVIDUAL, Meaning::Distinct)
                && !definitions.elements.contains(&it)
        });
        if is_stray || individuals.len() < case.signature.object_count() {
            return Report::open("the distinct objects are not all elements of the model's domain");
        }
    }
    let is_object = |it: Symbol| it.meaning != Meaning::Free && definitions.numberings.contains_key(&it.sort);
    let has_objects = stated.iter().chain(required).flat_map(|it| it.1.symbols()).any(is_object);
    if has_objects
        || definitions.numberings.contains_key(&Sort::INDIVIDUAL) && case.signature.object_count() > 0
    {
        return Report::open("the model does not number the distinct objects");
    }
    let mut details = Vec::new();
    let mut is_understood = true;
    for (index, (name, formula)) in stated.iter().chain(required).enumerate() {
        let value = value(formula, &definitions, case);
        if case.clock.is_late() && value.is_none() {
            return Report::open(format!("time ran out while {name} was evaluated"));
        } else if value == Some(false) && is_understood && index >= stated.len() {
            return Report::bad(format!("{name} is false in the model"));
        } else if value != Some(true) {
            is_understood &= index >= stated.len();
            details.push(format!("{name}: arithmetic does not confirm it from the model's definitions"));
        }
    }
    if !details.is_empty() {
        return Report { details, ..Report::open("the model does not settle every formula") };
    }
    let hold = count(required.len(), "formula holds", "formulae hold");
    Report::good(format!("the problem's {hold} in the model, by arithmetic"))
}

/// Its truth value, if that is found and is the same however the gaps of the model are filled.
fn value(formula: &Formula, definitions: &Definitions, case: &Case) -> Option<bool> {
    let effort = || case.clock.allow(THOROUGH / 4);
    let is_valid = |formula: &Formula| {
        formula
            .value()
            .unwrap_or_else(|| arithmetic::entails(&[], formula, &case.signature, &effort()).unwrap_or(false))
    };
    for conjunct in formula.operands(true) {
        let unfolded = unfolding::unfold(conjunct, definitions, &case.signature, &effort()).ok()?;
        for part in unfolded.operands(true) {
            match arithmetic::decide(part, &case.signature, &case.clock.allow(THOROUGH)) {
                Ok(true) => {}
                Ok(false) => return Some(false),
                Err(_) if is_valid(part) => {}
                Err(_) => return is_valid(&part.clone().negated()).then_some(false),
            }
        }
    }
    Some(true)
}
