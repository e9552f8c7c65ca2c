//! Checks a saturation: that its clauses have a model, and that the problem then has one too.
//!
//! ```text
//! problem  <-  clausification  <-  preprocessing  <-  redundancy  <-  saturated clauses
//! ```

mod certificate;
mod clausification;
mod index;
mod inferences;
mod order;
mod preprocessing;
mod propagation;
mod redundancy;

use std::collections::BTreeSet;

use certificate::Certificate;
use clausification::Consequences;
use inferences::Inferences;
use order::Order;
use redundancy::Set;

use crate::budget::{Budget, Search, Work};
use crate::engine::{self, QUICK, THOROUGH};
use crate::lambda::Types;
use crate::logic::{Clause, Formula, Literal, Meaning, Sort, Term};
use crate::report::count;
use crate::{Case, Report, arithmetic, model};

pub(crate) fn check(mut case: Case) -> Report {
    let report = saturation(&mut case).unwrap_or_else(|report| report);
    model::unless_empty(report, &case)
}

fn saturation(case: &mut Case) -> Result<Report, Report> {
    let (certificate, required, clock) =
        (Certificate::read(case)?, case.requirements(Types::Kept)?, case.clock);
    let Certificate { formulae, clauses, records, .. } = &certificate;
    let is_interpreted =
        |clause: &Clause| clause.literals.iter().any(|it| Formula::Literal(it.clone()).is_interpreted());
    let has_arithmetic = formulae.iter().chain(required.iter().map(|it| &it.1)).any(Formula::is_interpreted)
        || records.iter().any(|it| is_interpreted(&it.clause));
    // A predicate that is always true, or always false, is so over the numbers too.
    let is_constant = |it: &Literal| {
        !it.is_equation()
            && it.left.head().is_some_and(|it| it.meaning == Meaning::Free)
            && it.left.args().iter().all(|it| it.var().is_some())
    };
    if has_arithmetic && !clauses.iter().all(|it| it.unit().is_some_and(is_constant)) {
        return Err(Report::open("a saturation with arithmetic is not checked"));
    }
    let late = |_| Report::open("time ran out while the saturation was checked");
    let plain = Order::default();
    let (order, signed) = (certificate.order.as_ref().unwrap_or(&plain), certificate.signed_clauses());
    let why = satisfiability(&certificate, &Set::new(&signed, order), case)?;
    let set = Set::new(clauses, order);

    let mut details = Vec::new();
    let input: Vec<_> = records.iter().filter(|it| it.added.is_none()).map(|it| it.clause.clone()).collect();
    let input = Set::new(&input, &plain);
    let kept = records.iter().filter(|it| it.removed.is_none());
    if !kept.try_all(|it| set.implies(&it.clause.literals, clock)).map_err(late)? {
        details.push("a clause that preprocessing leaves was not shown to follow from the saturation".into());
    }
    let stage = preprocessing::undo(records, has_arithmetic, clock).map_err(late)?;
    details
        .extend(stage.map(|it| format!("stage {it} of preprocessing was not shown to keep satisfiability")));

    let mut consequences = Consequences::of(if records.is_empty() { &set } else { &input }, clock);
    consequences.trace(case);
    // Without a derivation, the search has to find the Skolem terms.
    let all = (certificate.order.is_none() && records.is_empty())
        .then(|| Formula::junction(true, formulae.clone()));
    for (name, formula) in &required {
        let is_found = || all.as_ref().is_some_and(|all| engine::entails(&[all], &[], formula, QUICK, clock));
        let is_valid = || {
            let effort = clock.allow(THOROUGH / 4);
            formula.is_interpreted()
                && arithmetic::entails(&[], formula, &case.signature, &effort).unwrap_or(false)
        };
        if clock.is_late() {
            return Err(late(crate::budget::Spent));
        } else if !consequences.include(formula) && !is_found() && !is_valid() {
            details.push(format!("{name}: it was not shown to follow from the clauses"));
        }
    }
    let (clauses, formulae) =
        (count(formulae.len(), "clause", "clauses"), count(required.len(), "formula", "formulae"));
    Ok(match details.is_empty() {
        true => Report::good(format!("the set of {clauses} {why}, and covers the problem's {formulae}")),
        false => Report {
            details,
            ..Report::open(format!("the set of {clauses} {why}, but was not shown to cover the problem"))
        },
    })
}

/// Why the clauses have a model. Those that come with an ordering have to be saturated under it.
fn satisfiability(certificate: &Certificate, set: &Set, case: &Case) -> Result<String, Report> {
    let (is_declared, formulae) = (certificate.order.is_some(), Vec::from_iter(&certificate.formulae));
    let contradiction = || Report::bad("the clauses of the saturation contradict each other");
    if set.clauses.iter().any(|it| it.literals.is_empty()) {
        return Err(contradiction());
    }
    let budget = case.clock.allow(if is_declared { usize::MAX } else { THOROUGH });
    let missing = Inferences { set, selected: &certificate.selected, budget: &budget }.missing();
    let reason = match missing {
        Ok(None) if separates(set, case, &budget).unwrap_or(false) => return Ok("is saturated".into()),
        _ if case.clock.is_late() => "time ran out while the saturation was checked".into(),
        _ if !is_declared => match model::find(&formulae, case) {
            Some(size) => return Ok(format!("has a model of size {size}")),
            None => {
                "the clauses come without an ordering, and were not shown to be saturated or to have a model"
                    .into()
            }
        },
        Ok(Some(premises)) => {
            let [main, side] = premises.map(|it| certificate.names[it]);
            let premises = if main == side { main.into() } else { format!("{main} and {side}") };
            format!("an inference from {premises} was not shown to be redundant")
        }
        _ => "the clauses were not shown to keep the distinct objects apart".into(),
    };
    let is_false = engine::entails(&formulae, &[], &Formula::truth(false), QUICK, case.clock);
    Err(if is_false { contradiction() } else { Report::open(reason) })
}

/// Whether the problem's distinct objects differ in the model of a saturated set, which takes them for any constants.
fn separates(set: &Set, case: &Case, budget: &Budget) -> Work<bool> {
    if case.signature.object_count() < 2 || !set.clauses.iter().any(preprocessing::has_equation) {
        return Ok(true);
    }
    let mut objects = BTreeSet::new();
    let mut note = |it: &Term| {
        objects.extend(it.head().filter(|it| (it.sort, it.meaning) == (Sort::INDIVIDUAL, Meaning::Distinct)));
    };
    set.clauses
        .iter()
        .flat_map(|it| &it.literals)
        .flat_map(Literal::sides)
        .for_each(|side| side.walk(&mut note));
    let differ = |a, b| {
        set.implies(
            &[Literal { positive: false, left: Term::over(a, &[]), right: Term::over(b, &[]) }],
            budget,
        )
    };
    Ok(objects.len() == case.signature.object_count()
        && objects.iter().try_all(|&a| objects.range(..a).try_all(|&b| differ(a, b)))?)
}
