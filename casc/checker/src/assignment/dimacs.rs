//! An assignment to the variables of a CNF.

use formats::dimacs::Cnf;
use rustc_hash::FxHashSet;

use super::{NOTHING_TO_CHECK, lines};
use crate::Report;
use crate::report::count;

/// The most literals of a clause that a report quotes.
const MAX_QUOTED: usize = 10;

/// As in the SAT Competition, an assignment may be partial, if each clause has a literal that it makes true.
pub(crate) fn check(cnf: &Cnf, output: &[u8]) -> Report {
    let text = tptp_parser::decode(output);
    let output = text.as_bytes();
    let literals = match read(output) {
        Ok(literals) => literals,
        Err(report) => return report,
    };
    let holding: FxHashSet<_> = literals.iter().copied().collect();
    if let Some(variable) = literals.iter().find(|&&literal| literal > 0 && holding.contains(&-literal)) {
        return Report::bad(format!("the assignment makes the variable {variable} both true and false"));
    }
    let is_tautology = |clause: &[i32]| {
        let own: FxHashSet<_> = clause.iter().collect();
        clause.iter().any(|literal| own.contains(&-literal))
    };
    let holds =
        |clause: &[i32]| clause.iter().any(|&it| holding.contains(&it.into())) || is_tautology(clause);
    match cnf.clauses().zip(1u64..).find(|(clause, _)| !holds(clause)) {
        None => Report::good(format!(
            "the assignment satisfies {}",
            count(cnf.clauses().len(), "clause", "clauses")
        )),
        Some((clause, number)) => {
            let quoted: String =
                clause.iter().take(MAX_QUOTED).map(|literal| format!("{literal} ")).collect();
            let end = if clause.len() > MAX_QUOTED { "..." } else { "0" };
            Report::bad(format!("the assignment does not satisfy clause {number}: {quoted}{end}"))
        }
    }
}

/// Whether the output says that there is an assignment, or begins one.
pub(crate) fn is_offered(output: &[u8]) -> bool {
    let offers = |line: &[u8]| {
        matches!(line, [b'v' | b'V', b' ' | b'\t', ..])
            || matches!(line.strip_prefix(b"s").unwrap_or(line).trim_ascii(), b"SAT" | b"SATISFIABLE")
    };
    // A proof in binary has any bytes.
    !matches!(output, [b'a' | b'd', .., 0])
        && lines(tptp_parser::decode(output).as_bytes()).any(|(line, _)| offers(line))
}

/// The literals in `v` lines, or after the `SAT` of MiniSat's result file, up to the first 0.
fn read(output: &[u8]) -> Result<Vec<i64>, Report> {
    let denies = |line: &[u8]| {
        matches!(line.strip_prefix(b"s").unwrap_or(line).trim_ascii(), b"UNSAT" | b"UNSATISFIABLE")
    };
    if lines(output).any(|(line, _)| denies(line)) {
        return Err(Report::empty(NOTHING_TO_CHECK));
    }
    let (mut literals, mut takes_bare) = (Vec::new(), false);
    for (line, rest) in lines(output) {
        takes_bare |= line == b"SAT";
        let values = match line {
            [b'v' | b'V', b' ' | b'\t', values @ ..] => values,
            [b'-' | b'0'..=b'9', ..] if takes_bare => line,
            _ => continue,
        };
        // QDIMACS gives each literal a line, with a 0 of its own.
        for word in String::from_utf8_lossy(values).split_ascii_whitespace() {
            match word.parse() {
                Ok(0) if line[0] == b'V' && rest.trim_ascii_start().starts_with(b"V") => {}
                Ok(0) => return Ok(literals),
                Ok(literal) => literals.push(literal),
                Err(_) => {
                    return Err(Report::empty(&format!("`{word:.40}` in the assignment is not a literal")));
                }
            }
        }
    }
    Err(Report::empty(if literals.is_empty() {
        "there is no assignment"
    } else {
        "the assignment lacks its closing 0"
    }))
}
