//! The names of sorts and functions that are in force.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::sexpr::Sexpr;
use super::sorts::{Family, Kind};
use super::{Function, Sort, Term, Terms};
use crate::Error;
use crate::error::cite;

/// The names that every logic has. A script may give any other a meaning of its own.
const CORE: [&str; 10] = ["true", "false", "not", "and", "or", "=>", "xor", "=", "distinct", "ite"];

#[derive(Clone)]
pub(super) enum Meaning {
    Declared(Function),
    /// The sorts of the parameters, and the body.
    Defined(Rc<[Sort]>, Term),
    /// The numbers of the family and of the constructor in it.
    Constructor(usize, usize),
    /// Those, and that of the field.
    Selector(usize, usize, usize),
}

enum Name {
    Sort(Rc<str>),
    Function(Rc<str>),
}

#[derive(Default)]
pub(super) struct Scope {
    pub(super) terms: Terms,
    /// Whether the text is a solver's model, where elements go undeclared and numbers may have signs.
    pub(super) is_model: bool,
    pub(super) functions: FxHashMap<Rc<str>, Meaning>,
    /// The numbers of their families.
    pub(super) sorts: FxHashMap<Rc<str>, usize>,
    names: Vec<Name>,
    pub(super) families: Vec<Family>,
    /// The sort for a family and its arguments, and the way back.
    pub(super) instances: FxHashMap<(usize, Vec<Sort>), Sort>,
    pub(super) origins: FxHashMap<Sort, (usize, Vec<Sort>)>,
    /// The instances that lack their structure.
    pub(super) incomplete: Vec<Sort>,
    /// The bindings of `let`, `match` and quantifiers, and the parameters of the definition at hand.
    pub(super) locals: FxHashMap<Box<str>, Term>,
    pub(super) elements: FxHashMap<(Box<str>, Sort), Term>,
    /// By body and arguments.
    pub(super) expansions: FxHashMap<(Term, Box<[Term]>), Term>,
    /// How many more terms and arguments the expansion of definitions may visit.
    pub(super) allowance: usize,
}

impl Scope {
    pub(super) fn new(terms: Terms) -> Scope {
        Scope { terms, families: Family::built_in(), allowance: 1 << 23, ..Scope::default() }
    }

    /// Lets definitions expand in proportion to a text that is about to be read.
    pub(super) fn allow(&mut self, text: &str) {
        self.allowance = (self.allowance + 16 * text.len()).min(1 << 29);
    }

    /// How many names have been given.
    pub(super) fn mark(&self) -> usize {
        self.names.len()
    }

    pub(super) fn forget_since(&mut self, mark: usize) {
        for name in self.names.drain(mark..) {
            match name {
                Name::Sort(name) => _ = self.sorts.remove(&name),
                Name::Function(name) => _ = self.functions.remove(&name),
            }
        }
    }

    pub(super) fn name_function(&mut self, symbol: Sexpr, meaning: Meaning) -> Result<(), Error> {
        let name: Rc<str> = symbol.name()?.into();
        if CORE.contains(&&*name) {
            return Err(symbol.error(format!("{} is built in", cite(&name))));
        }
        if self.functions.insert(name.clone(), meaning).is_some() {
            return Err(symbol.error(format!("{} is declared already", cite(&name))));
        }
        self.names.push(Name::Function(name));
        Ok(())
    }

    pub(super) fn name_sort(&mut self, symbol: Sexpr, arity: usize, kind: Kind) -> Result<(), Error> {
        let name = symbol.name()?;
        if name == "Bool" || !self.add_family(name, arity, kind) {
            return Err(symbol.error(format!("the sort {} is declared already", cite(name))));
        }
        self.names.push(Name::Sort(name.into()));
        Ok(())
    }

    /// Tells whether the name is new.
    pub(super) fn add_family(&mut self, name: &str, arity: usize, kind: Kind) -> bool {
        self.families.push(Family { name: name.into(), arity, kind });
        self.sorts.insert(name.into(), self.families.len() - 1).is_none()
    }
}

pub(super) fn wrong_count(name: &str, expected: usize, found: usize) -> String {
    format!("{} takes {expected} argument{}, not {found}", cite(name), if expected == 1 { "" } else { "s" })
}
