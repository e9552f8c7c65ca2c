//! DIMACS and QDIMACS problems.

use std::fs;
use std::path::Path;

use formats::dimacs::{Cnf, Qbf};
use tptp_parser::szs::Status;

use crate::{Error, Language};

/// The formula, which for DIMACS has no prefix, and the file's bytes.
pub(crate) fn read(path: &Path, language: Language) -> Result<(Qbf, Vec<u8>), Error> {
    let bytes = fs::read(path).map_err(Error::io(path))?;
    let formula = match language {
        Language::Qdimacs => Qbf::parse(&bytes),
        _ => Cnf::parse(&bytes).map(|matrix| Qbf { prefix: Vec::new(), matrix }),
    };
    Ok((formula.map_err(Error::syntax(path))?, bytes))
}

/// What a comment such as `c status: unsat` before the `p` line says. The format has no field for it.
pub(crate) fn status(bytes: &[u8]) -> Option<Status> {
    let text = tptp_parser::decode(bytes);
    let lines = text.split(['\n', '\r']).map(str::to_lowercase);
    lines.take_while(|line| !line.trim_start().starts_with('p')).find_map(|line| {
        match Vec::from_iter(line.split([' ', '\t', ':']).filter(|word| !word.is_empty()))[..] {
            ["c", "status", "sat" | "satisfiable" | "true"] => Some(Status::Satisfiable),
            ["c", "status", "unsat" | "unsatisfiable" | "false"] => Some(Status::Unsatisfiable),
            _ => None,
        }
    })
}
