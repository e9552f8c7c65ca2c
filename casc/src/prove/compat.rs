//! Standing in for E or Vampire, for clients that know provers only by name.
//!
//! The flags and words are those of Sledgehammer (`sledgehammer_atp_systems.ML`, `atp_proof.ML`), Naproche
//! (`Naproche/Prover.hs`) and Why3's driver for E.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fmt;
use std::path::Path;

use prover::Solution;
use tptp_parser::szs::Status;
use tptp_parser::{Kind, Problem};

/// Whose manner of output to follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Native,
    E,
    Vampire,
}

impl Dialect {
    pub(super) fn of_program(program: &OsString) -> Option<Dialect> {
        match Path::new(program).file_name()?.to_str()? {
            "eprover" | "eprover-ho" => Some(Dialect::E),
            "vampire" => Some(Dialect::Vampire),
            _ => None,
        }
    }

    /// What starts a comment.
    pub(super) fn sign(self) -> char {
        if self == Dialect::E { '#' } else { '%' }
    }

    pub(super) fn form(self, solution: &Solution) -> &'static str {
        match (self, solution) {
            (Dialect::E, Solution::Proof(_)) => "CNFRefutation",
            _ => solution.form().name(),
        }
    }

    pub(super) fn solution(self, solution: &Solution) -> String {
        let text = solution.to_string();
        // Sledgehammer stops reading, silently, at an `introduced` that has today's third argument.
        let shorten = |line: &str| match line.strip_suffix(",[])).\n") {
            Some(start) if self != Dialect::Native && line.contains("introduced(") => format!("{start})).\n"),
            _ => line.into(),
        };
        text.split_inclusive('\n').map(shorten).collect()
    }
}

/// A problem's status line, with the remark that clients look for before it. Showing it does not allocate.
pub(super) struct StatusLine<'a>(pub(super) Dialect, pub(super) Status, pub(super) &'a str);

impl fmt::Display for StatusLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Status::*;
        let &StatusLine(dialect, status, name) = self;
        let (remark, status) = match (dialect, status) {
            (Dialect::E, Theorem | Unsatisfiable | ContradictoryAxioms) => ("# Proof found!\n", status),
            (Dialect::E, CounterSatisfiable | Satisfiable | GaveUp) => ("# No proof found!\n", status),
            (Dialect::E, Timeout) => {
                ("# Failure: Resource limit exceeded (time)\n# CPU time limit exceeded\n", ResourceOut)
            }
            (Dialect::E, MemoryOut) => ("# Out of Memory\n", ResourceOut),
            // Naproche knows no other way for Vampire to fail.
            (Dialect::Vampire, GaveUp) => ("% Gave up\n", Timeout),
            (Dialect::Vampire, MemoryOut) => ("% Memory limit exceeded\n", Timeout),
            _ => ("", status),
        };
        writeln!(f, "{remark}{} SZS status {status} for {name}", dialect.sign())
    }
}

/// Our arguments for a foreign command line, which may start with the program's name. Flags that steer the other
/// prover's search are dropped.
pub(super) fn translate(arguments: &[OsString]) -> (Dialect, Vec<OsString>) {
    let is_vampires = |word: Cow<str>| {
        let flag = word.split('=').next().unwrap_or_default();
        ["--mode", "--proof", "-t"].contains(&flag) || flag.starts_with("--") && flag.contains('_')
    };
    let named = arguments.first().and_then(Dialect::of_program);
    let mut words = arguments.iter().skip(named.is_some().into());
    let is_vampire = words.clone().any(|word| is_vampires(word.to_string_lossy()));
    let dialect = named.unwrap_or(if is_vampire { Dialect::Vampire } else { Dialect::E });
    let (mut ours, mut problems) = (vec![OsString::from("--intent=prove")], Vec::new());
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        if !text.starts_with('-') || text == "-" {
            problems.push(word.clone());
            continue;
        }
        let (flag, value) = match text.split_once('=') {
            Some((flag, value)) if text.starts_with("--") => (flag, value.into()),
            _ if takes_value(dialect, &text) => (&*text, words.next().cloned().unwrap_or_default()),
            _ if dialect == Dialect::E && text.starts_with("-m") => ("-m", text[2..].into()),
            _ => (&*text, OsString::new()),
        };
        let setting = value.to_string_lossy();
        let argument = match (flag, &*setting) {
            ("--input_file", _) => {
                problems.push(value);
                continue;
            }
            ("-t", _) if dialect == Dialect::E => continue,
            ("-t" | "--time_limit", time) => format!("--time-limit={}", vampire_seconds(time)),
            ("--cpu-limit" | "--soft-cpu-limit" | "--time-limit", "") => continue,
            ("--cpu-limit" | "--soft-cpu-limit" | "--time-limit", time) => format!("--time-limit={time}"),
            ("-m" | "--memory-limit" | "--memory_limit" | "--cores", "0" | "Auto") => continue,
            ("-m" | "--memory-limit" | "--memory_limit", megabytes) => format!("--memory-limit={megabytes}"),
            ("--cores", cores) => format!("--cores={cores}"),
            ("--random_seed", seed) => format!("--seed={seed}"),
            ("--intent", "sat") | ("--mode", "casc_sat") => "--intent=disprove".into(),
            ("--cnf", _) | ("--mode", "clausify" | "tclausify") => "--clausify".into(),
            ("--version" | "--help" | "-h" | "-V", _) => flag.into(),
            _ => continue,
        };
        ours.push(argument.into());
    }
    ours.push("--".into());
    ours.extend(if problems.is_empty() { vec!["-".into()] } else { problems });
    (dialect, ours)
}

/// Why the answer could differ from E's: two of its flags take away the meaning of constants that the problem has.
pub(super) fn misreading(arguments: &[OsString], problem: &Problem) -> Option<String> {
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

/// Whether the next word belongs to this flag.
fn takes_value(dialect: Dialect, flag: &str) -> bool {
    match dialect {
        Dialect::E if flag.len() == 2 => flag.ends_with(|letter| "clmotwxCDFGHPTUW".contains(letter)),
        Dialect::E => ["--time-limit", "--memory-limit", "--cores"].contains(&flag),
        _ => !["--version", "--help", "-h"].contains(&flag),
    }
}

/// Vampire's times may have a unit. What is no time is left for the usual complaint.
fn vampire_seconds(time: &str) -> String {
    let units = [('d', 0.1), ('s', 1.0), ('m', 60.0), ('h', 3600.0), ('D', 86400.0)];
    let seconds = |(unit, length): (char, f64)| Some(time.strip_suffix(unit)?.parse::<f64>().ok()? * length);
    units.into_iter().find_map(seconds).map_or(time.into(), |seconds| seconds.to_string())
}
