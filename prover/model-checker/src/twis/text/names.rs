//! Declared names, and what a mistyped one may mean.

use rustc_hash::FxHashMap;

use super::syntax::Name;
use crate::source::Fault;

/// The names of one kind, numbered in the order of their declarations.
pub(super) struct Names<'a> {
    kind: String,
    numbers: FxHashMap<&'a str, usize>,
}

impl<'a> Names<'a> {
    pub(super) fn new(kind: impl Into<String>) -> Self {
        Names { kind: kind.into(), numbers: FxHashMap::default() }
    }

    pub(super) fn of(kind: String, names: impl IntoIterator<Item = Name<'a>>) -> Result<Self, Fault> {
        let mut all = Names::new(kind);
        names.into_iter().try_for_each(|name| all.declare(name))?;
        Ok(all)
    }

    pub(super) fn declare(&mut self, name: Name<'a>) -> Result<(), Fault> {
        match self.numbers.insert(name.text, self.numbers.len()) {
            Some(_) => name.span.fault(format!("there is already one {} called `{}`", self.kind, name.text)),
            None => Ok(()),
        }
    }

    pub(super) fn get(&self, text: &str) -> Option<usize> {
        self.numbers.get(text).copied()
    }

    pub(super) fn find(&self, name: Name) -> Result<usize, Fault> {
        if let Some(number) = self.get(name.text) {
            return Ok(number);
        }
        let hint = hint(name.text, self.numbers.keys().copied());
        name.span.fault(format!("there is no {} called `{}`{hint}", self.kind, name.text))
    }

    pub(super) fn find_all(&self, names: &[Name]) -> Result<Vec<usize>, Fault> {
        let mut numbers = names.iter().map(|&name| self.find(name)).collect::<Result<Vec<_>, _>>()?;
        numbers.sort_unstable();
        numbers.dedup();
        Ok(numbers)
    }
}

/// The end of a message: the nearest of the known words, if one is near.
pub(super) fn hint<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST: usize = 100;
    let lower = word.to_lowercase();
    let nearest = known
        .into_iter()
        .filter(|other| word.len().max(other.len()) <= LONGEST)
        .map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other))
        .filter(|&(distance, _)| distance <= word.len().div_ceil(3))
        .min();
    nearest.map_or(String::new(), |(_, other)| format!("; did you mean `{other}`?"))
}
