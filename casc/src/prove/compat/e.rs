//! E's flags, as `PROVER/e_options.h` of E 3.5 lists them.

use std::ffi::OsString;

use tptp_parser::{Kind, Problem};

use super::{Call, Unsupported};

/// The short flags that must have a value, and those that have one only if it is joined to them.
const REQUIRING: &str = "clmotwxCDFGHPTUW";
const ALLOWING: &str = "pvS";

/// They ask for another language, or for another output than a status and its solution.
const REFUSED: &str = "-o --output-file -S --print-saturated --print-formulas --prune --app-encode --proof-graph \
    --training-examples --print-strategy --error-on-empty --lop-in --pcl-out --tptp-in --tptp-out --tptp-format \
    --tptp2-in --tptp2-out --tptp2-format";

/// The flags in a word such as `-sp`, with their values. `next` takes the following word.
pub(super) fn flags(word: &str, mut next: impl FnMut() -> OsString) -> Vec<(String, OsString)> {
    if word.starts_with("--") {
        let is_ours = ["--time-limit", "--memory-limit", "--cores"].contains(&word);
        return vec![(word.into(), if is_ours { next() } else { OsString::new() })];
    }
    let (mut flags, mut letters) = (Vec::new(), word[1..].chars());
    while let Some(letter) = letters.next() {
        let value = match letters.as_str() {
            "" if REQUIRING.contains(letter) => next(),
            _ if REQUIRING.contains(letter) || ALLOWING.contains(letter) => {
                String::from_iter(&mut letters).into()
            }
            _ => OsString::new(),
        };
        flags.push((format!("-{letter}"), value));
    }
    flags
}

pub(super) fn apply(call: &mut Call, flag: &str, value: &str) -> Result<(), Unsupported> {
    let or = |default| if value.is_empty() { default } else { value };
    match flag {
        "--cpu-limit" => call.set("time-limit", or("300")),
        "--soft-cpu-limit" => call.set("time-limit", or("290")),
        "--answers" => call.set("answers", or("2147483647")),
        "--conjectures-are-questions" => call.flags.push("--question".into()),
        "--cnf" => call.flags.push("--clausify".into()),
        "--syntax-only" => call.manner.syntax_only = true,
        "-p" | "--proof-object" => call.manner.solution = Some(value != "0"),
        "--satauto" | "--satauto-schedule" => call.flags.retain(|flag| flag != "--intent=prove"),
        _ if REFUSED.split_whitespace().any(|refused| refused == flag) => return Err(Unsupported),
        _ => {}
    }
    Ok(())
}

/// Why the answer could differ from E's: two of its flags take away the meaning of constants that the problem has.
pub(in crate::prove) fn misreading(arguments: &[OsString], problem: &Problem) -> Option<String> {
    let mut flags = arguments.iter().filter_map(|word| word.to_str()).filter(|it| it.starts_with("--free-"));
    flags.find_map(|flag| {
        let place = problem.formulae().flat_map(|it| it.formula().descendants()).find(|part| {
            matches!(
                (flag, part.kind()),
                ("--free-numbers", Kind::Number(_)) | ("--free-objects", Kind::Distinct(_))
            )
        })?;
        Some(format!("{}: {flag} changes the meaning of {place}, which is not supported", place.location()))
    })
}
