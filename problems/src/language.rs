//! The languages in which problems are written.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use divisions::{Class, Division};
use serde::{Deserialize, Serialize};

/// The endings of problem files. A language's usual one comes first.
const ENDINGS: [(&str, Language); 7] = [
    ("p", Language::Tptp),
    ("tptp", Language::Tptp),
    ("cnf", Language::Dimacs),
    ("dimacs", Language::Dimacs),
    ("qdimacs", Language::Qdimacs),
    ("smt2", Language::SmtLib),
    ("smv", Language::Smv),
];

/// The endings that compressing adds.
const PACKED: [&str; 5] = ["gz", "xz", "bz2", "zst", "zip"];

/// How much of a file may come before the line that tells its language.
const MAX_PREAMBLE: u64 = 16 << 20;

/// What a problem is written in. That decides how it is read and copied, and how systems answer it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Language {
    /// For theorem provers.
    #[default]
    Tptp,
    /// For SAT solvers.
    Dimacs,
    /// For QBF solvers.
    Qdimacs,
    /// For SMT solvers: SMT-LIB 2, in any logic.
    SmtLib,
    /// For model checkers. Such a problem is not parsed.
    Smv,
}

impl Language {
    /// The language of a file: by its ending, and TPTP if that is none of ours. Clauses in TPTP and in QDIMACS
    /// are also saved as `.cnf`, so there the first lines decide.
    ///
    /// `a.cnf.gz` counts as DIMACS, whose reader says that it must be unpacked.
    pub fn of(path: &Path) -> Language {
        if path.extension().is_some_and(|own| PACKED.iter().any(|it| own.eq_ignore_ascii_case(it))) {
            return Language::by_ending(&path.with_extension("")).unwrap_or_default();
        }
        match Language::by_ending(path).unwrap_or_default() {
            Language::Dimacs if path.is_file() => Language::of_clauses(path).unwrap_or(Language::Dimacs),
            language => language,
        }
    }

    /// The language that a file's ending stands for, in any letter case.
    pub fn by_ending(path: &Path) -> Option<Language> {
        let own = path.extension()?;
        ENDINGS.iter().find(|(ending, _)| own.eq_ignore_ascii_case(ending)).map(|&(_, language)| language)
    }

    /// The language of a division's problems, as far as its classes tell.
    pub fn of_division(division: &Division) -> Language {
        let is_meant =
            |it: &Language| it.class().is_some_and(|own| division.classes.iter().any(|c| c.has(own)));
        [Language::Dimacs, Language::Qdimacs, Language::SmtLib].into_iter().find(is_meant).unwrap_or_default()
    }

    /// The usual ending of its files, without the dot.
    pub fn ending(self) -> &'static str {
        ENDINGS.iter().find(|(_, language)| *language == self).map_or("", |(ending, _)| ending)
    }

    /// The standard division for all its problems, if there is one. It is named after the language.
    pub fn division(self) -> Option<&'static Division> {
        Division::of(self.class()?)
    }

    /// The class that all its problems have.
    pub(crate) fn class(self) -> Option<Class> {
        let part = match self {
            Language::Dimacs => "DIMACS",
            Language::Qdimacs => "QDIMACS",
            Language::SmtLib => "SMTLIB",
            Language::Tptp | Language::Smv => return None,
        };
        part.parse().ok()
    }

    fn of_clauses(path: &Path) -> Option<Language> {
        let (mut has_counts, mut start) = (false, Vec::new());
        File::open(path).ok()?.take(MAX_PREAMBLE).read_to_end(&mut start).ok()?;
        for line in tptp_parser::decode(&start).split(['\n', '\r']) {
            match line.as_bytes().trim_ascii() {
                [b'%' | b'/', ..] | [b'c', b'n', b'f', b'(', ..] if !has_counts => {
                    return Some(Language::Tptp);
                }
                [b'i' | b'f' | b't', ..] if !has_counts => return Some(Language::Tptp),
                [] | [b'c' | b'C', ..] => {}
                [b'p' | b'P', ..] => has_counts = true,
                [b'a' | b'e' | b'A' | b'E', ..] => return Some(Language::Qdimacs),
                _ => break,
            }
        }
        None
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Language::Tptp => "TPTP",
            Language::Dimacs => "DIMACS",
            Language::Qdimacs => "QDIMACS",
            Language::SmtLib => "SMT-LIB",
            Language::Smv => "SMV",
        })
    }
}
