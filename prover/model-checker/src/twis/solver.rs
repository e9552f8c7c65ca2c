//! Asks an SMT solver, in SMT-LIB text.

use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use formats::smtlib::{Answer, Response, Script, Value};
use rustc_hash::FxHashMap;
use solvers::smt::smtlib::{Limits, execute};

use crate::budget::{Stop, Work};

/// By name. True is 1, and false 0.
pub(super) type Values = FxHashMap<String, i128>;

/// The values of the unknowns if the assertions are satisfiable. With no `command`, the solver is our own.
pub(super) fn solve(
    assertions: &str,
    unknowns: &[String],
    command: Option<&[String]>,
    deadline: Option<Instant>,
) -> Work<Option<Values>> {
    let question =
        if unknowns.is_empty() { String::new() } else { format!("(get-value ({}))\n", unknowns.join(" ")) };
    let script =
        format!("(set-option :produce-models true)\n(set-logic QF_LIA)\n{assertions}(check-sat)\n{question}");
    let output = match command {
        None => own(&script, deadline)?,
        Some(command) => outside(&script, command, deadline)
            .map_err(|error| Stop::gave_up(format!("cannot run the solver: {error}")))?,
    };
    let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
    let said =
        || format!("{:.200}", String::from_utf8_lossy(&output).trim().lines().next().unwrap_or("nothing"));
    // A solver that complains and goes on may have answered another question.
    let is_prompt =
        output.trim_ascii_start().starts_with(b"sat") || output.trim_ascii_start().starts_with(b"unsat");
    let response = Response::parse(&output).ok().filter(|_| is_prompt);
    match response.as_ref().map(|it| (&it.answers[..], &it.values)) {
        Some(([Answer::Unsat], _)) => Ok(None),
        Some(([Answer::Sat], values)) if values.len() >= unknowns.len() || !is_late => Ok(Some(
            values.iter().filter_map(|(name, value)| Some((name.clone(), integer(value)?))).collect(),
        )),
        _ if is_late => Err(Stop::Time),
        _ => Err(Stop::gave_up(format!("the solver gave no answer; it said: {}", said()))),
    }
}

fn integer(value: &Value) -> Option<i128> {
    match value {
        Value::Truth(truth) => Some(i128::from(*truth)),
        Value::Number(number) => number.to_string().parse().ok(),
        _ => None,
    }
}

fn own(script: &str, deadline: Option<Instant>) -> Work<Vec<u8>> {
    let script = Script::parse(script).map_err(|error| Stop::gave_up(error.to_string()))?;
    let mut output = Vec::new();
    execute(&script, &Limits { deadline }, |reply| _ = writeln!(output, "{reply}"));
    Ok(output)
}

/// What the program has printed when it ends or the time is up; its errors, if that is nothing.
fn outside(script: &str, command: &[String], deadline: Option<Instant>) -> io::Result<Vec<u8>> {
    let (program, arguments) = command.split_first().ok_or(io::ErrorKind::NotFound)?;
    let mut file = tempfile::Builder::new().suffix(".smt2").tempfile()?;
    file.write_all(script.as_bytes())?;
    let streams = [tempfile::tempfile()?, tempfile::tempfile()?];
    let mut child = Command::new(program)
        .args(arguments)
        .arg(file.path())
        .stdin(Stdio::null())
        .stdout(streams[0].try_clone()?)
        .stderr(streams[1].try_clone()?)
        .spawn()?;
    while child.try_wait()?.is_none() {
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            child.kill()?;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    let mut output = Vec::new();
    for mut stream in streams {
        if output.is_empty() {
            stream.rewind()?;
            stream.take(script.len() as u64 * 10).read_to_end(&mut output)?;
        }
    }
    Ok(output)
}
