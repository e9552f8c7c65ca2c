//! Formulae as a Boolean circuit over the cells of the constants' tables, for the SAT solver.
//!
//! A cell of type `$o` is one literal, and any other has one for each value. A subterm is built once for the
//! values of the variables in it, so that nested quantifiers cost no more than their widest scope.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use solvers::Stop;
use solvers::sat::{Lit, Solver};

use super::{Domains, Tables};
use crate::engines::higher_order::lambda::{Kind, Node, Symbol, Term, Terms, Type, growth};

/// After so many conflicts the next sizes get their turn.
const PATIENCE: u64 = 30_000;

pub(super) enum Failure {
    Stop(Stop),
    /// A type has too many elements.
    TooLarge,
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Failure {
        Failure::Stop(stop)
    }
}

type Bits = Rc<[Lit]>;
type Built<T = Bits> = Result<T, Failure>;

pub(super) struct Circuit<'a, 'b> {
    terms: &'a mut Terms<'b>,
    domains: &'a Domains,
    solver: Solver,
    truth: Lit,
    /// Whether elements can change places. A choice depends on their order.
    is_symmetric: bool,
    gates: FxHashMap<Box<[Lit]>, Lit>,
    tables: Vec<(Term, Bits)>,
    /// The places of the bound variables' values, the innermost last.
    scope: Vec<u32>,
    loose: FxHashMap<Term, Rc<[u32]>>,
    built: FxHashMap<(Term, SmallVec<[u32; 4]>), Bits>,
    elements: FxHashMap<(Type, usize), Bits>,
}

impl Circuit<'_, '_> {
    /// Tables that satisfy the formulae, if some are found.
    pub(super) fn solve(terms: &mut Terms, domains: &Domains, formulae: &[Term]) -> Built<Option<Tables>> {
        let mut solver = Solver::default();
        let truth = solver.new_var().positive();
        solver.add_clause(&[truth]);
        let (gates, tables, scope, loose, built, elements) = Default::default();
        let constants: Vec<Term> = formulae.iter().flat_map(|&formula| terms.constants(formula)).collect();
        let is_symmetric = constants.iter().all(|&constant| terms.kind(constant) != Some(Kind::Selector));
        let mut circuit = Circuit {
            terms,
            domains,
            solver,
            truth,
            is_symmetric,
            gates,
            tables,
            scope,
            loose,
            built,
            elements,
        };
        for &formula in formulae {
            let holds = circuit.value(formula)?[0];
            if holds == !truth {
                return Ok(None);
            }
            circuit.solver.add_clause(&[holds]);
        }
        let Circuit { terms, mut solver, tables, .. } = circuit;
        terms.check()?;
        if solver.solve_within(PATIENCE, &[], terms.budget)? != Some(true) {
            return Ok(None);
        }
        let read = |(constant, bits): (Term, Bits)| {
            let cell = |cell: &[Lit]| cell.iter().position(|&lit| solver.value(lit)).unwrap_or(0) as u32;
            let cells = match one_hot(terms, domains, terms.ty(constant)) {
                Some(radix) => bits.chunks(radix).map(cell).collect(),
                None => bits.iter().map(|&lit| solver.value(lit).into()).collect(),
            };
            (constant, cells)
        };
        Ok(Some(tables.into_iter().map(read).collect()))
    }

    fn constant(&self, value: bool) -> Lit {
        if value { self.truth } else { !self.truth }
    }

    fn and(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        let mut inputs: SmallVec<[Lit; 8]> = inputs.into_iter().filter(|&lit| lit != self.truth).collect();
        self.terms.tick(3 + inputs.len() as u64);
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => return self.truth,
            [only] => return only,
            _ if inputs[0] == !self.truth || inputs.windows(2).any(|pair| pair[0] == !pair[1]) => {
                return !self.truth;
            }
            _ => {}
        }
        if let Some(&gate) = self.gates.get(&*inputs) {
            return gate;
        }
        self.terms.tick(40 + 15 * inputs.len() as u64);
        let gate = self.solver.new_var().positive();
        inputs.iter().for_each(|&input| self.solver.add_clause(&[!gate, input]));
        self.solver.add_clause(&inputs.iter().map(|&input| !input).chain([gate]).collect::<Vec<_>>());
        self.terms.reserve(growth(&self.gates));
        self.gates.insert(inputs[..].into(), gate);
        gate
    }

    fn or(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        !self.and(inputs.into_iter().map(|input| !input))
    }

    fn equal(&mut self, ty: Type, left: &[Lit], right: &[Lit]) -> Lit {
        let radix = one_hot(self.terms, self.domains, ty);
        let mut parts = Vec::new();
        for (&a, &b) in left.iter().zip(right) {
            parts.push(self.or([!a, b]));
            // Where just one literal of a cell is true, one direction is enough.
            parts.extend(radix.is_none().then(|| self.or([a, !b])));
        }
        self.and(parts)
    }

    /// The row whose condition holds. Just one does.
    fn select(&mut self, rows: &[(Lit, &[Lit])]) -> Built {
        let bit = |at: usize| {
            self.terms.check()?;
            let cases: Vec<Lit> =
                rows.iter().map(|(condition, row)| self.and([*condition, row[at]])).collect();
            Ok(self.or(cases))
        };
        (0..rows[0].1.len()).map(bit).collect()
    }

    fn count(&self, ty: Type) -> Built<usize> {
        self.domains.count(&self.terms.signature, ty).ok_or(Failure::TooLarge)
    }

    fn element(&mut self, ty: Type, place: usize) -> Bits {
        if let Some(bits) = self.elements.get(&(ty, place)) {
            return bits.clone();
        }
        let cells = self.domains.element(&self.terms.signature, ty, place).into_iter();
        let bits: Bits = match one_hot(self.terms, self.domains, ty) {
            Some(radix) => cells
                .flat_map(|cell| (0..radix as u32).map(move |value| value == cell))
                .map(|bit| self.constant(bit))
                .collect(),
            None => cells.map(|cell| self.constant(cell == 1)).collect(),
        };
        self.terms.tick(20 + bits.len() as u64);
        self.elements.insert((ty, place), bits.clone());
        bits
    }

    /// The place of a value that is the same in every model.
    fn place(&self, ty: Type, bits: &[Lit]) -> Option<usize> {
        if bits.iter().any(|lit| lit.var() != self.truth.var()) {
            return None;
        }
        Some(match one_hot(self.terms, self.domains, ty) {
            Some(radix) => {
                let digit = |cell: &[Lit]| cell.iter().position(|&lit| lit == self.truth).unwrap_or(0);
                bits.chunks(radix).rfold(0, |place, cell| place * radix + digit(cell))
            }
            None => bits.iter().rfold(0, |place, &lit| 2 * place + usize::from(lit == self.truth)),
        })
    }

    fn table(&mut self, constant: Term) -> Built {
        let ty = self.terms.ty(constant);
        let cells = self.domains.cells(&self.terms.signature, ty).ok_or(Failure::TooLarge)?;
        let radix = one_hot(self.terms, self.domains, ty);
        // By symmetry, each constant is one of the elements so far or the next.
        let earlier = || self.tables.iter().filter(|(other, _)| self.terms.ty(*other) == ty).count();
        let possible =
            if self.is_symmetric && !self.terms.is_function(constant) { earlier() + 1 } else { usize::MAX };
        let mut bits = Vec::new();
        for _ in 0..cells {
            let start = bits.len();
            for value in 0..radix.unwrap_or(1) {
                bits.push(match radix {
                    Some(radix) if radix.min(possible) == 1 || value >= possible => self.constant(value == 0),
                    _ => self.solver.new_var().positive(),
                });
                (start..bits.len() - 1)
                    .for_each(|other| self.solver.add_clause(&[!bits[other], !bits[bits.len() - 1]]));
                self.terms.tick(30 + 10 * value as u64);
            }
            if radix.is_some() {
                self.solver.add_clause(&bits[start..]);
            }
            self.terms.check()?;
        }
        let bits = Bits::from(bits);
        self.tables.push((constant, bits.clone()));
        Ok(bits)
    }

    /// The loose indexes of a term, ascending.
    fn loose(&mut self, term: Term) -> Rc<[u32]> {
        if let Some(known) = self.loose.get(&term) {
            return known.clone();
        }
        let mut indexes = match self.terms.node(term) {
            Node::Bound(index, _) => vec![index],
            Node::Apply(function, argument) => [self.loose(function), self.loose(argument)].concat(),
            Node::Lambda(_, body) => {
                self.loose(body).iter().filter_map(|index| index.checked_sub(1)).collect()
            }
            _ => Vec::new(),
        };
        indexes.sort_unstable();
        indexes.dedup();
        self.loose.entry(term).or_insert(indexes.into()).clone()
    }

    fn value(&mut self, term: Term) -> Built {
        self.terms.tick(12);
        self.terms.check()?;
        let places =
            self.loose(term).iter().map(|&index| self.scope[self.scope.len() - 1 - index as usize]).collect();
        let key = (term, places);
        if let Some(bits) = self.built.get(&key) {
            return Ok(bits.clone());
        }
        let bits = match self.terms.node(term) {
            Node::Bound(_, ty) => return Ok(self.element(ty, key.1[0] as usize)),
            Node::Lambda(ty, body) => {
                let mut bits = Vec::new();
                for place in 0..self.count(ty)? {
                    self.scope.push(place as u32);
                    bits.extend_from_slice(&self.value(body)?);
                    self.scope.pop();
                }
                bits.into()
            }
            _ if matches!(self.terms.kind(term), Some(Kind::Logical | Kind::Selector))
                && self.is_primitive(term) =>
            {
                let arguments = self.terms.arguments(term).into_iter().map(|argument| self.value(argument));
                let mut arguments = arguments.collect::<Built<Vec<_>>>()?;
                self.primitive(self.terms.head(term), &mut arguments)?
            }
            Node::Apply(function, argument) => {
                let (ty, table, value) =
                    (self.terms.ty(argument), self.value(function)?, self.value(argument)?);
                self.apply(&table, ty, &value)?
            }
            _ => self.table(term)?,
        };
        self.terms.tick(25 + bits.len() as u64 / 2);
        self.terms.reserve(growth(&self.built));
        self.built.insert(key, bits.clone());
        Ok(bits)
    }

    fn apply(&mut self, table: &[Lit], ty: Type, argument: &[Lit]) -> Built {
        let width = table.len() / self.count(ty)?;
        if let Some(place) = self.place(ty, argument) {
            return Ok(table[place * width..][..width].into());
        }
        let mut rows = Vec::new();
        for (place, row) in table.chunks(width).enumerate() {
            let element = self.element(ty, place);
            let condition = self.equal(ty, &element, argument);
            rows.extend((condition != !self.truth).then_some((condition, row)));
            self.terms.check()?;
        }
        self.select(&rows)
    }

    /// Whether a built-in head has no more arguments than its own.
    fn is_primitive(&self, term: Term) -> bool {
        self.terms.symbol(term).is_some_and(|symbol| self.terms.arguments(term).len() <= self.arity(symbol))
    }

    fn arity(&self, symbol: Symbol) -> usize {
        self.terms.signature[symbol].ty.map_or(0, |ty| self.terms.signature.uncurried(ty).0.len())
    }

    /// A built-in constant with some of its arguments. A choice is the first element that has the property, or else
    /// the first of all.
    fn primitive(&mut self, head: Term, arguments: &mut Vec<Bits>) -> Built {
        let symbol = self.terms.symbol(head).expect("it is a constant");
        let types = self.terms.signature.uncurried(self.terms.ty(head)).0;
        if arguments.len() < self.arity(symbol) {
            let (ty, mut bits) = (types[arguments.len()], Vec::new());
            for place in 0..self.count(ty)? {
                self.terms.check()?;
                arguments.push(self.element(ty, place));
                bits.extend_from_slice(&self.primitive(head, arguments)?);
                arguments.pop();
            }
            return Ok(bits.into());
        }
        let bit = |at: usize| arguments[at][0];
        let value = match symbol {
            Symbol::TRUE | Symbol::FALSE => self.constant(symbol == Symbol::TRUE),
            Symbol::NOT => !bit(0),
            Symbol::AND => self.and([bit(0), bit(1)]),
            Symbol::OR => self.or([bit(0), bit(1)]),
            Symbol::IMPLIES => self.or([!bit(0), bit(1)]),
            Symbol::EQUAL => self.equal(types[0], &arguments[0], &arguments[1]),
            Symbol::FORALL => self.and(arguments[0].iter().copied()),
            Symbol::EXISTS => self.or(arguments[0].iter().copied()),
            Symbol::IF => return self.select(&[(bit(0), &arguments[1]), (!bit(0), &arguments[2])]),
            _ => {
                let (ty, _) = self.terms.signature.arrow(types[0]).expect("a selector takes a predicate");
                let mut chosen = self.element(ty, 0);
                for (place, &holds) in arguments[0].iter().enumerate().rev() {
                    let element = self.element(ty, place);
                    chosen = self.select(&[(holds, &element), (!holds, &chosen)])?;
                }
                return Ok(chosen);
            }
        };
        Ok([value].into())
    }
}

/// The number of literals in a cell of this type, unless its cells are truth values.
fn one_hot(terms: &Terms, domains: &Domains, mut ty: Type) -> Option<usize> {
    while let Some((_, to)) = terms.signature.arrow(ty) {
        ty = to;
    }
    (ty != Type::BOOLEAN).then(|| domains.radix(&terms.signature, ty))
}
