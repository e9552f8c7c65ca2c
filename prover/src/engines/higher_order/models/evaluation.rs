//! Tries a model on the formulae, by substitution and without the circuit.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use solvers::Stop;

use super::{Domains, Tables};
use crate::engines::higher_order::lambda::{Kind, Node, Term, Terms, Type, View};

type Cells = Rc<[u32]>;

struct Evaluator<'a, 'b> {
    terms: &'a mut Terms<'b>,
    domains: &'a Domains,
    values: FxHashMap<Term, Cells>,
    /// A variable for each element of a type, with that element as its value.
    elements: FxHashMap<Type, Rc<[Term]>>,
}

pub(super) fn satisfies(
    terms: &mut Terms,
    domains: &Domains,
    tables: &Tables,
    formulae: &[Term],
) -> Result<bool, Stop> {
    let values = tables.iter().map(|(constant, cells)| (*constant, cells[..].into())).collect();
    let mut evaluator = Evaluator { terms, domains, values, elements: FxHashMap::default() };
    formulae.iter().try_fold(true, |all, &formula| Ok(all && evaluator.holds(formula)?))
}

impl Evaluator<'_, '_> {
    fn holds(&mut self, formula: Term) -> Result<bool, Stop> {
        Ok(self.value(formula)?[0] == 1)
    }

    fn elements(&mut self, function: Term) -> Rc<[Term]> {
        let (ty, _) = self.terms.signature.arrow(self.terms.ty(function)).expect("it is a function");
        let Evaluator { terms, domains, values, elements } = self;
        let count = domains.count(&terms.signature, ty).expect("the circuit has been built");
        let element = |place| {
            let variable = terms.variable(ty);
            values.insert(variable, domains.element(&terms.signature, ty, place).into());
            variable
        };
        elements.entry(ty).or_insert_with(|| (0..count).map(element).collect()).clone()
    }

    /// The first element at which a predicate has this value.
    fn find(&mut self, predicate: Term, value: bool) -> Result<Option<Term>, Stop> {
        for &element in &*self.elements(predicate) {
            let instance = self.terms.apply(predicate, &[element]);
            if self.holds(instance)? == value {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    fn value(&mut self, term: Term) -> Result<Cells, Stop> {
        if let Some(known) = self.values.get(&term) {
            return Ok(known.clone());
        }
        let view = self.terms.view(term);
        self.terms.check()?;
        let truth = |value: bool| Cells::from([value.into()]);
        let value = match view {
            View::Truth(value) => truth(value),
            View::Not(part) => truth(!self.holds(part)?),
            View::Junction(and, left, right) => {
                truth(if self.holds(left)? == and { self.holds(right)? } else { !and })
            }
            View::Implies(left, right) => truth(!self.holds(left)? || self.holds(right)?),
            View::Equal(left, right) => truth(self.value(left)? == self.value(right)?),
            View::Quantified(universal, predicate) => {
                truth(self.find(predicate, !universal)?.is_some() != universal)
            }
            View::If(condition, then, otherwise) => {
                let branch = if self.holds(condition)? { then } else { otherwise };
                self.value(branch)?
            }
            View::Atom => self.application(term)?,
        };
        self.values.insert(term, value.clone());
        Ok(value)
    }

    fn application(&mut self, term: Term) -> Result<Cells, Stop> {
        match (self.terms.node(term), self.terms.kind(term)) {
            (Node::Apply(function, predicate), Some(Kind::Selector)) if function == self.terms.head(term) => {
                let chosen = self.find(predicate, true)?.unwrap_or(self.elements(predicate)[0]);
                self.value(chosen)
            }
            (Node::Apply(function, argument), kind) if kind != Some(Kind::Logical) => {
                let (table, value, ty) =
                    (self.value(function)?, self.value(argument)?, self.terms.ty(argument));
                let radix = self.domains.radix(&self.terms.signature, ty);
                let place = value.iter().rfold(0, |place, &cell| place * radix + cell as usize);
                let width =
                    table.len() / self.domains.count(&self.terms.signature, ty).expect("it has a table");
                Ok(table[place * width..][..width].into())
            }
            _ => {
                let mut cells = Vec::new();
                for &element in &*self.elements(term) {
                    let applied = self.terms.apply(term, &[element]);
                    cells.extend_from_slice(&self.value(applied)?);
                }
                Ok(cells.into())
            }
        }
    }
}
