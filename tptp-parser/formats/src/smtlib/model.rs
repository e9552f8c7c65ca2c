//! A solver's model, read as terms over the script's sorts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::response::{assignment, entries};
use super::scope::{Meaning, Scope};
use super::sexpr::{Reader, Sexpr};
use super::sorts::Kind;
use super::{Function, Query, Script, Sort, Term, Terms};
use crate::Error;
use crate::error::cite;
use crate::text::decode;

/// Z3 may use a definition before it gives it. Each round reads those that have become readable.
const ROUNDS: usize = 8;

/// Definitions for the functions of a query.
#[derive(Clone, Debug)]
pub struct Model {
    terms: Terms,
    bodies: FxHashMap<Function, Term>,
}

impl Model {
    /// Reads the replies to `get-model` and `get-value` in a solver's output, and passes over all others.
    ///
    /// # Errors
    /// If the output is not a sequence of S-expressions, or a function of the query has a definition that is ill
    /// sorted or not supported, or has two.
    pub fn parse(output: impl AsRef<[u8]>, script: &Script, query: &Query) -> Result<Model, Error> {
        let (text, terms) = (decode(output.as_ref())?, script.terms());
        let mut reading = Reading {
            scope: Scope::new(terms.clone()),
            wanted: query.functions.iter().map(|&it| (terms.declaration(it).name.as_str(), it)).collect(),
            bodies: FxHashMap::default(),
            elements: FxHashSet::default(),
        };
        reading.scope.is_model = true;
        reading.scope.allow(&text);
        for declaration in query.functions.iter().map(|&function| terms.declaration(function)) {
            for &sort in declaration.arguments.iter().chain([&declaration.result]) {
                if let Sort::Declared(_) = sort {
                    reading.scope.add_family(terms.sort_name(sort).trim_matches('|'), 0, Kind::Fixed(sort));
                }
            }
        }
        let mut reader = Reader::new(&text);
        while let Some(reply) = reader.read()? {
            reading.reply(reply)?;
        }
        Ok(Model { terms: reading.scope.terms, bodies: reading.bodies })
    }

    /// The terms of the script, under the same numbers, and those of the model.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The body of a function, of its result's sort. It has no [`Op::Apply`](super::Op::Apply). Solvers may leave
    /// out a function whose value does not matter.
    pub fn body(&self, function: Function) -> Option<Term> {
        self.bodies.get(&function).copied()
    }
}

struct Reading<'t> {
    scope: Scope,
    wanted: FxHashMap<&'t str, Function>,
    bodies: FxHashMap<Function, Term>,
    /// The names that the model declares.
    elements: FxHashSet<&'t str>,
}

impl<'t> Reading<'t> {
    fn reply(&mut self, reply: Sexpr<'t, '_>) -> Result<(), Error> {
        let mut open = Vec::from_iter(entries(reply));
        for round in 1..=ROUNDS {
            let mut failed = Vec::new();
            // An error costs a pass over the text for its place, so a round ends after a few.
            let mut rest = open.into_iter();
            for entry in rest.by_ref() {
                if let Err(error) = self.entry(entry) {
                    failed.push((entry, error));
                    if failed.len() == 32 {
                        break;
                    }
                }
            }
            open = rest.chain(failed.iter().map(|failure| failure.0).rev()).collect();
            if round == ROUNDS
                && let Some((_, error)) = failed.into_iter().find(|failure| self.is_wanted(failure.0))
            {
                return Err(error);
            }
        }
        match open.into_iter().find(|&entry| self.is_wanted(entry)) {
            Some(entry) => Err(entry.error("too many definitions before this one cannot be read")),
            None => Ok(()),
        }
    }

    fn is_wanted(&self, entry: Sexpr) -> bool {
        let name = assignment(entry).map(|(name, _)| name).or(entry.items().nth(1));
        name.and_then(Sexpr::symbol).is_some_and(|name| self.wanted.contains_key(name))
    }

    fn entry(&mut self, entry: Sexpr<'t, '_>) -> Result<(), Error> {
        self.scope.locals = FxHashMap::default();
        let (symbol, (sorts, body)) = match (entry.head(), entry.tuple(), entry.tuple::<5>()) {
            (Some("declare-sort"), ..) => return Ok(()),
            (Some("declare-fun"), Some([_, name, _, sort]), _) => {
                self.elements.insert(name.name()?);
                if let (sort @ Sort::Declared(_), false) = (self.scope.sort(sort)?, self.is_wanted(entry)) {
                    let element = self.scope.element(name.name()?, sort);
                    self.scope.functions.insert(name.name()?.into(), Meaning::Defined([].into(), element));
                }
                return Ok(());
            }
            (Some("define-fun"), _, Some([_, name, rest @ ..])) => (name, self.scope.definition(rest)?),
            _ => match assignment(entry) {
                Some((name, value)) if self.is_wanted(entry) => (name, ([].into(), self.scope.term(value)?)),
                _ => return Ok(()),
            },
        };
        let name = symbol.name()?;
        if let Some(&function) = self.wanted.get(name) {
            if self.elements.contains(name) {
                return Err(symbol.error(format!("{} names both a symbol and an element", cite(name))));
            }
            let declaration = self.scope.terms.declaration(function);
            if declaration.arguments != *sorts {
                return Err(symbol.error(format!("{} is declared with other arguments", cite(name))));
            }
            let body = self.scope.coerce(body, declaration.result, || symbol)?;
            if *self.bodies.entry(function).or_insert(body) != body {
                return Err(symbol.error(format!("{} has two definitions", cite(name))));
            }
        }
        self.scope.functions.insert(name.into(), Meaning::Defined(sorts, body));
        Ok(())
    }
}
