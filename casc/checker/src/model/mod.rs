//! Checks a model.

mod finder;
mod higher;
mod numeric;
mod reading;
mod structure;

use tptp_parser::{Annotated, Expr, Kind, Role};

pub(crate) use finder::find;

use crate::budget::{Budget, Work};
use crate::engine::THOROUGH;
use crate::lambda::Types;
use crate::logic::{Formula, Sort};
use crate::report::count;
use crate::{Case, Report, Verdict, is_conjecture, name};

/// Closed formulae, each with what a report calls it.
type Named = Vec<(String, Formula)>;

impl<'a> Case<'a> {
    fn read(
        &mut self,
        all: impl Iterator<Item = Annotated<'a>>,
        what: &str,
        types: Types,
    ) -> Result<Named, Report> {
        let read = |annotated| {
            let name = format!("{what} {}", name(annotated));
            match self.lowered(annotated, types) {
                Some(formula) => Ok((name, formula)),
                None => {
                    Err(Report::open(format!("{name} could not be read as a well-typed first-order formula")))
                }
            }
        };
        all.filter(|it| it.role() != Role::Type).map(read).collect()
    }

    /// What a model has to satisfy.
    pub(crate) fn requirements(&mut self, types: Types) -> Result<Named, Report> {
        let problem = self.problem.iter().copied();
        let mut all = self.read(problem.clone().filter(|&it| !is_conjecture(it)), "the axiom", types)?;
        let conjectures = self.read(problem.filter(|&it| is_conjecture(it)), "the conjecture", types)?;
        if !conjectures.is_empty() {
            let conjunction = Formula::junction(true, conjectures.into_iter().map(|it| it.1).collect());
            all.push(("the negated conjecture".into(), conjunction.negated()));
        }
        Ok(all)
    }
}

fn formulae(named: &Named) -> Vec<&Formula> {
    named.iter().map(|it| &it.1).collect()
}

pub(crate) fn check(mut case: Case) -> Report {
    let mut formulae = case.problem.iter().chain(case.output).filter(|it| it.role() != Role::Type);
    let is_higher = case.signature.is_classical() && formulae.any(|&it| case.signature.read(it).is_none());
    let report = is_higher.then(|| higher::check(&case)).flatten();
    let mut report = report.unwrap_or_else(|| first_order(&mut case).unwrap_or_else(|report| report));
    for check in [first_order, polymorphic].into_iter().filter(|_| is_higher) {
        if report.verdict == Verdict::Open {
            report = check(&mut case).ok().filter(|it| it.verdict == Verdict::Good).unwrap_or(report);
        }
    }
    unless_empty(report, &case)
}

/// A model has to speak of the problem's own symbols, if it has any.
pub(crate) fn unless_empty(report: Report, case: &Case) -> Report {
    let speaks = |expr: Expr| matches!(expr.kind(), Kind::Symbol(name, _) if case.signature.mentions(expr.problem().spelling(name)));
    let mut stated = case.output.iter().filter(|it| it.role() != Role::Type);
    if report.verdict == Verdict::Open
        && case.signature.has_symbols()
        && !stated.any(|it| it.formula().descendants().any(speaks))
    {
        return Report::empty("it says nothing of the problem's symbols");
    }
    report
}

fn first_order(case: &mut Case) -> Result<Report, Report> {
    let (stated, required) = (
        case.read(case.output.iter().copied(), "the model's formula", Types::Kept)?,
        case.requirements(Types::Kept)?,
    );
    if stated.iter().chain(&required).any(|it| it.1.is_interpreted()) {
        return Ok(numeric::check(case, &stated, &required));
    }
    finite_model(case, &stated, &required)
}

/// A model in which all types are one finite set. Type variables also range over the numbers, so the problem has to
/// have an infinite model of that kind too. It cannot serve where they range over `$o`, which has just two elements.
fn polymorphic(case: &mut Case) -> Result<Report, Report> {
    if !case.has_first_order_types() {
        return Err(Report::open("a type variable may stand for a type of truth values or functions"));
    }
    let mut stated = case.read(case.output.iter().copied(), "the model's formula", Types::Erased)?;
    let (required, budget) = (case.requirements(Types::Erased)?, case.clock.allow(THOROUGH));
    for (_, formula) in &mut stated {
        *formula = formula.nnf(&budget).map_or_else(|_| formula.clone(), |it| it.miniscoped());
    }
    let size = reading::read(&formulae(&stated), case.clock)
        .ok()
        .and_then(|it| it.sizes.get(&Sort::INDIVIDUAL).copied());
    match can_grow(&formulae(&required), size.is_some_and(|it| it > 1), &budget) {
        Ok(true) => finite_model(case, &stated, &required),
        _ => Err(Report::open("the problem was not shown to have an infinite model too")),
    }
}

/// Elements can be copied if no variable is a side of a positive equation, and Horn clauses hold in each power of a model.
fn can_grow(formulae: &[&Formula], has_two_elements: bool, budget: &Budget) -> Work<bool> {
    let whole = Formula::junction(true, formulae.iter().map(|&it| it.clone()).collect());
    let (universal, mut is_monotone) = (whole.nnf(budget)?.skolemised(&mut |_, _, _| None, budget)?, true);
    universal.literals(&mut |it| {
        is_monotone &= !it.positive || it.sides().iter().all(|side| side.var().is_none())
    });
    Ok(is_monotone
        || has_two_elements
            && universal
                .clauses(budget)?
                .iter()
                .all(|it| it.literals.iter().filter(|it| it.positive).count() < 2))
}

fn finite_model(case: &Case, stated: &Named, required: &Named) -> Result<Report, Report> {
    let stated = &Named::from_iter(stated.iter().map(|(name, it)| (name.clone(), reading::factored(it))));
    let structure = reading::read(&formulae(stated), case.clock).map_err(|_| {
        Report::open(if case.clock.is_late() {
            "time ran out while the model was read"
        } else {
            "the model's tables pass the limit of 10 million entries"
        })
    })?;
    if structure.sizes.values().any(|&size| size == 0) {
        return Err(Report::open("a domain of the model could not be read"));
    }
    let mut details = Vec::new();
    for (name, formula) in stated.iter().chain(required) {
        let open = formula.operands(true).into_iter().filter(|it| !reading::lists_domain(&structure, it));
        match structure.satisfies(&Formula::junction(true, open.cloned().collect()), case.clock) {
            Ok(Some(true)) => {}
            Ok(Some(false)) => return Err(Report::bad(format!("{name} is false in the model"))),
            Ok(None) => {
                details.push(format!("{name}: the model lacks a finite domain or an entry that it needs"))
            }
            Err(_) => return Err(Report::open(format!("time ran out while {name} was evaluated"))),
        }
    }
    // A gap is filled with any element, which is wrong for a distinct object.
    let has_room =
        structure.sizes.get(&Sort::INDIVIDUAL).is_none_or(|&it| it as usize >= case.signature.object_count());
    if !has_room || !structure.separates(stated.iter().chain(required).flat_map(|it| it.1.symbols())) {
        details.push("the distinct objects do not all have elements of their own".into());
    }
    if !details.is_empty() {
        return Err(Report { details, ..Report::open("the model does not settle every formula") });
    }
    let size = |(&sort, size): (_, &_)| match structure.sizes.len() {
        1 => format!("{size}"),
        _ => format!("{size} for {}", case.signature.sort_name(sort)),
    };
    let sizes: Vec<_> = structure.sizes.iter().map(size).collect();
    let sizes = if sizes.is_empty() { "1".into() } else { sizes.join(", ") };
    let hold = count(required.len(), "formula holds", "formulae hold");
    Ok(Report::good(format!("the problem's {hold} in the model, of size {sizes}")))
}
