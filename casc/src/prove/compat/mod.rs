//! Standing in for E or Vampire, for clients that know provers only by name.
//!
//! A flag that changes the result is honoured or refused. One that steers the other prover's search is dropped.

mod e;
mod output;
mod vampire;

use std::ffi::{OsStr, OsString};
use std::path::Path;

pub(super) use e::misreading;
pub(super) use output::StatusLine;

/// Whose words to answer in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Dialect {
    #[default]
    Native,
    /// Its comments start with `#`.
    E2,
    E3,
    Vampire,
    /// Vampire's `--output_mode smtcomp`: one word.
    Smtcomp,
}

impl Dialect {
    pub(super) fn of_program(program: &OsString) -> Option<Dialect> {
        match Path::new(program).file_name()?.to_str()? {
            "eprover" => Some(Dialect::E2),
            "eprover-ho" => Some(Dialect::E3),
            "vampire" => Some(Dialect::Vampire),
            _ => None,
        }
    }

    pub(super) fn is_e(self) -> bool {
        matches!(self, Dialect::E2 | Dialect::E3)
    }

    /// What starts a comment.
    pub(super) fn sign(self) -> char {
        if self == Dialect::E2 { '#' } else { '%' }
    }

    /// Why3 recognises a prover, and chooses its driver, by the release. These are ones that it lists.
    fn version(self) -> String {
        let release = match self {
            Dialect::E2 => "E 2.0",
            Dialect::E3 => "E 3.5.1-ho",
            _ => "Vampire 4.2.2",
        };
        format!("{release} (casc-prover {} stands in for it)", env!("CARGO_PKG_VERSION"))
    }
}

/// What a foreign command line asks for that our own flags cannot say.
#[derive(Clone, Default)]
pub(super) struct Manner {
    pub(super) dialect: Dialect,
    /// Whether to print the proof or model, if a flag says.
    pub(super) solution: Option<bool>,
    /// Whether `unsat` is followed by the names of the formulae that it rests on.
    pub(super) cores: bool,
    pub(super) syntax_only: bool,
    /// Whether the problem is in SMT-LIB or in TPTP, if a flag says.
    pub(super) is_script: Option<bool>,
    /// What to call the problem.
    pub(super) name: Option<String>,
    /// What to print in place of an attempt.
    pub(super) version: Option<String>,
}

/// A foreign command line in our terms.
#[derive(Default)]
pub(super) struct Call {
    pub(super) manner: Manner,
    flags: Vec<OsString>,
    problems: Vec<OsString>,
    /// An ignored flag whose value is the name of a file.
    suspect: Option<String>,
}

/// What a flag would do that the prover cannot.
struct Unsupported;

impl Call {
    /// The command line may start with the program's name.
    pub(super) fn read(arguments: &[OsString]) -> Result<Call, String> {
        let is_vampires = |word: &OsString| {
            let word = word.to_string_lossy();
            let flag = word.split('=').next().unwrap_or_default();
            ["--mode", "--proof", "--include", "-t", "-qa", "-sa"].contains(&flag)
                || flag.starts_with("--") && flag.contains('_')
        };
        let named = arguments.first().and_then(Dialect::of_program);
        let mut words = arguments.iter().skip(named.is_some().into());
        let guessed = if words.clone().any(is_vampires) { Dialect::Vampire } else { Dialect::E2 };
        let mut call = Call::default();
        call.manner.dialect = named.unwrap_or(guessed);
        call.set("intent", "prove");
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            if !text.starts_with('-') || text == "-" {
                call.problems.push(word.clone());
                continue;
            }
            let mut next = || words.next().cloned().unwrap_or_default();
            let is_e = call.manner.dialect.is_e();
            for (flag, value) in match text.split_once('=') {
                Some((flag, value)) if text.starts_with("--") => vec![(flag.into(), value.into())],
                _ if is_e => e::flags(&text, next),
                _ if ["--version", "--help", "-h"].contains(&&*text) => vec![(text.into(), OsString::new())],
                _ => vec![(text.into(), next())],
            } {
                call.flag(&flag, &value).map_err(|Unsupported| {
                    let words = format!("{flag} {}", value.to_string_lossy());
                    format!(
                        "casc-prover stands in for this program, and does not support `{}`",
                        words.trim_end()
                    )
                })?;
            }
        }
        match &call.suspect {
            Some(flag) if call.problems.is_empty() => {
                Err(format!("no problem is named: `{flag}` takes the word after it for its value"))
            }
            _ => Ok(call),
        }
    }

    fn flag(&mut self, flag: &str, value: &OsStr) -> Result<(), Unsupported> {
        match (flag, &*value.to_string_lossy()) {
            ("--version" | "-V", _) => self.manner.version = Some(self.manner.dialect.version()),
            ("--help" | "-h", _) => self.flags.push(flag.into()),
            ("-m" | "--memory-limit" | "--memory_limit" | "--cores", "0" | "Auto") => {}
            ("-m" | "--memory-limit" | "--memory_limit", _) => self.set("memory-limit", value),
            ("--cores" | "--time-limit", _) => self.set(&flag[2..], value),
            (_, value) if self.manner.dialect.is_e() => return e::apply(self, flag, value),
            _ => return vampire::apply(self, flag, value),
        }
        Ok(())
    }

    /// Gives one of our own flags a value.
    fn set(&mut self, flag: &str, value: impl AsRef<OsStr>) {
        let mut word = OsString::from(format!("--{flag}="));
        word.push(value);
        self.flags.push(word);
    }

    /// Our own command line.
    pub(super) fn words(&self) -> impl Iterator<Item = &OsStr> {
        let problems = self.problems.iter().map(AsRef::as_ref);
        let problems = problems.chain(self.problems.is_empty().then_some("-".as_ref()));
        self.flags.iter().map(AsRef::as_ref).chain(["--".as_ref()]).chain(problems)
    }
}
