//! Asks an SMT solver: ours in its own terms, and another in SMT-LIB text.

use formats::smtlib::{Answer, Response, Value};
use rustc_hash::FxHashMap;
use solvers::number::Rational;
use solvers::smt::smtlib::{Verdict, satisfy};
use solvers::{Budget, Stop};

use super::Language;
use super::encoding::{Encoder, Values};
use crate::halt::{Halt, Work};
use crate::outside;

/// The values of the unknowns if the encoding is satisfiable. With no `command`, the solver is our own.
pub(super) fn solve(encoder: &Encoder, command: Option<&[String]>, budget: &Budget) -> Work<Option<Values>> {
    if let Some(command) = command {
        return solve_outside(encoder, command, budget);
    }
    let (terms, assertions, variables) = encoder.lower();
    let (unknowns, wanted): (Vec<_>, Vec<_>) = encoder.unknowns().map(|(at, _)| (at, variables[at])).unzip();
    match satisfy(&terms, &assertions, &wanted, budget)? {
        Verdict::Satisfiable(values) => {
            let integer =
                |(at, value): (usize, Rational)| Some((at, value.to_big().numerator().try_into().ok()?));
            Ok(Some(unknowns.into_iter().zip(values).filter_map(integer).collect()))
        }
        Verdict::Unsatisfiable => Ok(None),
        Verdict::Unknown => Err(Halt::gave_up("the solver gave no answer")),
    }
}

fn solve_outside(encoder: &Encoder, command: &[String], budget: &Budget) -> Work<Option<Values>> {
    let (unknowns, names): (Vec<_>, Vec<_>) = encoder.unknowns().unzip();
    let question =
        if names.is_empty() { String::new() } else { format!("(get-value ({}))\n", names.join(" ")) };
    let assertions = encoder.text(Language::SmtLib);
    let script =
        format!("(set-option :produce-models true)\n(set-logic QF_LIA)\n{assertions}(check-sat)\n{question}");
    let reply = outside::ask(command, &script, ".smt2", budget)?;
    let output = if reply.output.is_empty() { reply.errors } else { reply.output };
    let said =
        || format!("{:.200}", String::from_utf8_lossy(&output).trim().lines().next().unwrap_or("nothing"));
    // A solver that complains and goes on may have answered another question.
    let is_prompt =
        output.trim_ascii_start().starts_with(b"sat") || output.trim_ascii_start().starts_with(b"unsat");
    let response = Response::parse(&output).ok().filter(|_| is_prompt);
    match response.as_ref().map(|it| (&it.answers[..], &it.values)) {
        Some(([Answer::Unsat], _)) => Ok(None),
        Some(([Answer::Sat], values)) if values.len() >= names.len() || !budget.is_late() => {
            let unknowns = FxHashMap::from_iter(names.iter().zip(unknowns));
            Ok(Some(
                values
                    .iter()
                    .filter_map(|(name, value)| Some((*unknowns.get(name)?, integer(value)?)))
                    .collect(),
            ))
        }
        _ if budget.is_late() => Err(Stop::Time.into()),
        _ => Err(Halt::gave_up(format!("the solver gave no answer; it said: {}", said()))),
    }
}

fn integer(value: &Value) -> Option<i128> {
    match value {
        Value::Truth(truth) => Some(i128::from(*truth)),
        Value::Number(number) => number.to_string().parse().ok(),
        _ => None,
    }
}
