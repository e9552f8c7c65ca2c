//! A saturation, with all that a checker needs: the ordering, the selection, and the way from the problem to the
//! clauses that the search began with.

use std::fmt::Write;

use super::{Printer, refutation};
use crate::clauses::{Calculus, Cnf};
use crate::input::Theory;
use crate::logic::Literal;

pub(super) fn write(theory: &Theory, cnf: &Cnf, clauses: &[Vec<Literal>], calculus: &Calculus) -> String {
    let mut printer = Printer::new(theory, &cnf.terms);
    let role = if cnf.models_changed { "plain" } else { "interpretation-herbrand" };
    let mut statements = Vec::new();
    for (at, clause) in clauses.iter().enumerate() {
        let selected =
            calculus.selected.get(at).copied().flatten().map(|it| format!(",selected({})", it + 1));
        statements.push((
            role,
            printer.stated_clause(clause),
            format!("final{}", selected.unwrap_or_default()),
        ));
    }
    let symbols = calculus.precedence.iter().filter_map(|&(symbol, weight)| {
        Some(format!("symbol({},{},{weight})", printer.written(symbol)?, cnf.terms.signature[symbol].arity()))
    });
    let (kind, atoms) =
        (if calculus.is_path { "lpo" } else { "kbo" }, if calculus.is_layered { "layered" } else { "plain" });
    statements[0].2 += &format!(",ordering({kind},{atoms},[{}])", Vec::from_iter(symbols).join(","));
    statements[0].2 += if calculus.is_dual { ",dual" } else { "" };
    for record in cnf.preprocessing.iter().flat_map(|it| it.iter()) {
        let added = record.added.map_or("input".into(), |stage| format!("added({stage})"));
        let removed = record.removed.map(|stage| format!(",removed({stage})")).unwrap_or_default();
        statements.push(("plain", printer.stated_clause(&record.literals), added + &removed));
    }
    let (language, mut text) = (printer.clause_language(), String::new());
    for (role, clause, info) in statements {
        _ = writeln!(text, "{language}({}, {role}, {clause}, unknown, [{info}]).", printer.names.fresh("c"));
    }
    text += &refutation::transcribe(theory, cnf, &mut printer, cnf.derivation.clausification(), false)
        .to_string();
    printer.declarations() + &text
}
