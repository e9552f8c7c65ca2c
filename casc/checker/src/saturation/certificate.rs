//! The clauses of a saturation, and what their annotations say.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use tptp_parser::{Annotated, Expr, Role};

use super::order::Order;
use super::preprocessing::Record;
use crate::derivation::{word, words};
use crate::engine::THOROUGH;
use crate::lambda::Types;
use crate::logic::{Clause, Formula, Literal};
use crate::{Case, Report, is_conjecture, name};

#[derive(Default)]
pub(super) struct Certificate<'a> {
    /// What is said to be saturated, as it is stated.
    pub formulae: Vec<Formula>,
    /// The same as clauses, each with its name and the position of its selected literal.
    pub clauses: Vec<Clause>,
    pub names: Vec<&'a str>,
    pub selected: Vec<Option<usize>>,
    pub order: Option<Order>,
    /// Whether the clauses are saturated once each predicate is taken for its negation, which keeps them satisfiable.
    pub is_dual: bool,
    /// The clauses of preprocessing.
    pub records: Vec<Record>,
}

/// The arguments of a word among a formula's useful information.
fn note<'a>(annotated: Annotated<'a>, wanted: &str) -> Option<Vec<Expr<'a>>> {
    words(annotated.useful_info()?).find(|it| it.0 == wanted).map(|it| it.1)
}

fn number(expr: Expr) -> Option<usize> {
    word(expr)?.0.parse().ok()
}

impl<'a> Certificate<'a> {
    pub(super) fn read(case: &mut Case<'a>) -> Result<Self, Report> {
        let is_dual = case.output.iter().any(|&it| note(it, "dual").is_some());
        let mut this = Self { is_dual, ..Self::default() };
        // Where the derivation is printed too, the saturated clauses are marked.
        let has_final = case.output.iter().any(|&it| note(it, "final").is_some());
        for &annotated in case.output.iter().filter(|it| it.role() != Role::Type) {
            let [added, removed, selected] =
                ["added", "removed", "selected"].map(|it| number(*note(annotated, it)?.first()?));
            let is_final =
                if has_final { note(annotated, "final").is_some() } else { !is_conjecture(annotated) };
            if !is_final && added.is_none() && note(annotated, "input").is_none() {
                continue;
            }
            let open = |what| Report::open(format!("the clause {} {what}", name(annotated)));
            let formula = case.lowered(annotated, Types::Kept);
            let formula =
                formula.ok_or_else(|| open("could not be read as a well-typed first-order formula"))?;
            let budget = case.clock.allow(THOROUGH);
            for clause in formula
                .nnf(&budget)
                .and_then(|it| it.clauses(&budget))
                .map_err(|_| open("could not be multiplied out"))?
            {
                if !is_final {
                    this.records.push(Record { clause, added, removed });
                    continue;
                }
                let is_negative =
                    |&at: &usize| clause.literals.get(at).is_some_and(|it| !this.is_positive(it));
                let fault = || open("has no negative literal where one is selected");
                this.selected.push(
                    selected.map(|it| it.checked_sub(1).filter(is_negative).ok_or_else(fault)).transpose()?,
                );
                this.names.push(name(annotated));
                this.clauses.push(clause);
            }
            this.formulae.extend(is_final.then_some(formula));
        }
        if let Some(args) = case.output.iter().find_map(|&it| note(it, "ordering")) {
            let order = this
                .order(&args, case)
                .filter(|it| it.is_admissible(|it| case.signature.argument_sorts(it).len()));
            this.order =
                Some(order.ok_or(Report::open(
                    "the saturation's ordering cannot be read, or is not well founded",
                ))?);
        }
        Ok(this)
    }

    fn is_positive(&self, literal: &Literal) -> bool {
        literal.positive != (self.is_dual && !literal.is_equation())
    }

    /// The clauses with the signs under which they are saturated.
    pub(super) fn signed_clauses(&self) -> Vec<Clause> {
        let mut clauses = self.clauses.clone();
        clauses.iter_mut().flat_map(|it| &mut it.literals).for_each(|it| it.positive = self.is_positive(it));
        clauses
    }

    /// `ordering(kbo, layered, [symbol(NAME, ARITY, WEIGHT), ...])`, with the least symbol first.
    fn order(&self, args: &[Expr], case: &Case) -> Option<Order> {
        let &[kind, atoms, list] = args else { return None };
        let choice = |expr, words: [&str; 2]| {
            Some(words.iter().position(|&it| Some(it) == word(expr).map(|it| it.0))? == 1)
        };
        let mut listed = FxHashMap::default();
        for (rank, (_, args)) in words(list).enumerate() {
            let &[name, arity, weight] = &args[..] else { return None };
            listed.insert((word(name)?.0, number(arity)?), (rank + 1, number(weight)?.try_into().ok()?));
        }
        let key = |symbol| (case.signature.name(symbol), case.signature.argument_sorts(symbol).len());
        let symbols: BTreeSet<_> = self.formulae.iter().flat_map(Formula::symbols).collect();
        let symbols = symbols.into_iter().filter_map(|it| Some((it, *listed.get(&key(it))?))).collect();
        Some(Order {
            is_path: choice(kind, ["kbo", "lpo"])?,
            is_layered: choice(atoms, ["plain", "layered"])?,
            symbols,
        })
    }
}
