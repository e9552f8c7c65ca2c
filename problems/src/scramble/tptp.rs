//! Copies of TPTP problems, and of the files that they include.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use siphasher::sip::SipHasher13;
use tptp_parser::{Annotated, Include, Problem, Reader, Role};

use super::Scrambler;
use crate::Error;
use crate::random::Random;

impl Scrambler {
    /// Adds to `needed` the copies that the text includes.
    pub(super) fn tptp(
        &mut self,
        path: &Path,
        library: &Path,
        needed: &mut BTreeSet<String>,
    ) -> Result<String, Error> {
        let mut problem = Reader::new().follow_includes(false).read_path(path).map_err(Error::Formulae)?;
        let mut order: Vec<_> = (0..problem.formulae().len()).collect();
        order.retain(|&index| problem.formula(index).is_some_and(|it| !keeps_its_place(it)));
        if let Some(seed) = self.seed {
            let mut random = Random::new(seed, problem.expr_count());
            let formulae = order.iter().flat_map(|&index| problem.formula(index));
            let parts = formulae.flat_map(|it| it.formula().descendants());
            for id in parts.filter(|it| it.children().len() > 1).map(|it| it.id()).collect::<Vec<_>>() {
                problem.commute(id, |operands| random.shuffle(operands));
            }
            random.shuffle(&mut order);
        }

        // What declares or defines stays ahead of its uses, in the order that it had.
        let mut head = Vec::new();
        for include in problem.includes() {
            let (file, deeper) = self.included(path, &include.file(), library)?;
            let place = include.location();
            head.push(((place.line, place.column), directive(&problem, include, &file)));
            needed.extend(deeper.into_iter().chain([file]));
        }
        let has_includes = !head.is_empty();
        for formula in problem.formulae().filter(|&it| keeps_its_place(it)) {
            let place = has_includes.then(|| formula.location()).map(|it| (it.line, it.column));
            head.push((place.unwrap_or_default(), bare(formula)));
        }
        head.sort_by_key(|&(place, _)| place);
        let rest = order.into_iter().flat_map(|index| problem.formula(index)).map(bare);
        Ok(head.into_iter().map(|(_, line)| line).chain(rest).fold(String::new(), |mut text, line| {
            _ = writeln!(text, "{line}");
            text
        }))
    }

    /// The name of the copy of the file that `from` includes as `name`, and those that it needs.
    fn included(
        &mut self,
        from: &Path,
        name: &str,
        library: &Path,
    ) -> Result<(String, BTreeSet<String>), Error> {
        let beside = from.with_file_name("").join(name);
        let found = if beside.is_file() { beside } else { library.join(name) };
        let path = found.canonicalize().map_err(Error::io(&found))?;
        if let Some(copy) = self.copies.get(&path) {
            let cycle = || Error::io(&path)(std::io::Error::other("it includes itself"));
            return copy.clone().ok_or_else(cycle);
        }
        self.copies.insert(path.clone(), None);
        let mut needed = BTreeSet::new();
        let text = self.tptp(&found, library, &mut needed).inspect_err(|_| _ = self.copies.remove(&path))?;
        let copy = format!("a{:016x}.ax", SipHasher13::new().hash(text.as_bytes()));
        self.write(&copy, &text)?;
        self.copies.insert(path, Some((copy.clone(), needed.clone())));
        Ok((copy, needed))
    }
}

/// Higher-order provers know a definition by the symbol on its left, so it is not turned round either.
pub(crate) fn keeps_its_place(formula: Annotated) -> bool {
    matches!(formula.role(), Role::Type | Role::Logic | Role::Definition)
}

/// The directive with another file.
pub(crate) fn directive(problem: &Problem, include: Include, file: &str) -> String {
    let names = include.selection().map(|names| names.iter().map(|&it| problem.spelling(it)));
    let selection = names.map(|names| format!(", [{}]", names.collect::<Vec<_>>().join(",")));
    format!("include('{}'{}).", file.replace('\\', r"\\").replace('\'', r"\'"), selection.unwrap_or_default())
}

/// The formula without its source and other annotations.
fn bare(formula: Annotated) -> String {
    framed(formula, formula.formula())
}

/// `body` in the language and under the name and role of the formula.
pub(crate) fn framed(formula: Annotated, body: impl std::fmt::Display) -> String {
    let name = formula.problem().spelling(formula.name());
    let subrole = formula.subrole().map(|it| format!("-{it}")).unwrap_or_default();
    format!("{}({name}, {}{subrole}, {body}).", formula.language(), formula.role_word())
}
