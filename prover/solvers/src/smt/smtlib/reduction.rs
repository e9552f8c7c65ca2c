//! Arrays and datatypes without quantifiers, reduced to free functions by instances of their axioms (Kapur and
//! Zarba, "A reduction approach to decision procedures").
//!
//! Each store is read at every index of its sort, and two arrays that may have to differ get an index at which they
//! do. Each term of a datatype is built with some constructor, which a number tells from the others and which is
//! higher than its fields. The fields that this brings are taken apart too, unless their sort is recursive: it then
//! has enough values for them all to differ.

use formats::smtlib::{Array, Declaration, Function, Op, Sort, Structure, Term, Terms};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::{Budget, Stop};

const MOST_LEMMAS: usize = 2_000_000;

/// Formulae that any model of the claims can be extended to.
pub(super) struct Lemmas {
    pub(super) formulae: Vec<Term>,
    /// Whether a model of them and the claims, with all functions free, gives one of the theories.
    pub(super) is_exact: bool,
}

/// What has been met of one sort.
#[derive(Default)]
struct Met {
    indexes: Vec<Term>,
    /// The stores and the constant arrays.
    writes: Vec<Term>,
    /// The arrays that are arguments, other than to be read or written.
    shared: Vec<Term>,
    /// An index that differs from all others.
    remote: Option<Term>,
}

struct Reduction<'a> {
    terms: &'a mut Terms,
    lemmas: Lemmas,
    met: FxHashMap<Sort, Met>,
    /// Functions to the integers, by their name and the sort of their argument.
    measures: FxHashMap<(&'static str, Sort), Function>,
    recursive: FxHashMap<Sort, bool>,
    separated: FxHashSet<[Term; 2]>,
}

pub(super) fn reduce(terms: &mut Terms, claims: &[Term], budget: &Budget) -> Result<Lemmas, Stop> {
    let (met, measures, recursive, separated) = Default::default();
    let lemmas = Lemmas { formulae: Vec::new(), is_exact: true };
    let mut reduction = Reduction { terms, lemmas, met, measures, recursive, separated };
    let (mut seen, mut roots) = (FxHashSet::default(), claims.to_vec());
    while !roots.is_empty() {
        let (known, is_given) = (reduction.lemmas.formulae.len(), seen.is_empty());
        for term in reduction.terms.reach(roots, |term| !seen.contains(&term)) {
            seen.insert(term);
            reduction.arrays(term);
            reduction.datatypes(term, is_given);
            budget.spend(100)?;
            if reduction.lemmas.formulae.len() > MOST_LEMMAS {
                return Err(Stop::Memory);
            }
        }
        roots = reduction.lemmas.formulae[known..].to_vec();
    }
    Ok(reduction.lemmas)
}

impl Reduction<'_> {
    fn equal(&mut self, left: Term, right: Term) -> Term {
        self.terms.formula(Op::Equal, &[left, right])
    }

    fn state(&mut self, op: Op, parts: &[Term]) {
        self.lemmas.formulae.push(self.terms.formula(op, parts));
    }

    fn constant(&mut self, result: Sort) -> Term {
        let function =
            self.terms.declare(Declaration { name: "index".into(), arguments: Vec::new(), result });
        self.terms.apply(function, &[])
    }

    fn array(&self, term: Term) -> Option<Array> {
        if let Structure::Array(array) = self.terms.structure(self.terms.sort(term)) {
            Some(*array)
        } else {
            None
        }
    }

    fn met(&mut self, array: Term) -> &mut Met {
        self.met.entry(self.terms.sort(array)).or_default()
    }

    fn arrays(&mut self, term: Term) {
        let (op, arguments) = (self.terms.op(term), self.terms.arguments(term).to_vec());
        let first = arguments.first().and_then(|&first| self.array(first));
        let is_access = first.is_some_and(|it| [it.select, it.store].map(Op::Apply).contains(&op));
        if is_access {
            self.index(arguments[0], arguments[1]);
        }
        match op {
            Op::Equal if first.is_some() => self.separate(arguments[0], arguments[1]),
            Op::Apply(_) | Op::Distinct => {
                arguments[usize::from(is_access)..].iter().for_each(|&argument| self.share(argument));
            }
            _ => {}
        }
        let Some(array) = self.array(term).filter(|it| [it.store, it.constant].map(Op::Apply).contains(&op))
        else {
            return;
        };
        self.met(term).writes.push(term);
        self.met(term).indexes.clone().into_iter().for_each(|index| self.read(term, index));
        // Two constant arrays differ wherever nothing is stored, if there is such a place.
        match array.index {
            _ if op != Op::Apply(array.constant) || self.met(term).remote.is_some() => {}
            Sort::Bool => {
                [true, false].map(|it| self.terms.truth(it)).into_iter().for_each(|it| self.index(term, it))
            }
            Sort::Int | Sort::Real => {
                let remote = self.constant(array.index);
                self.met(term).indexes.clone().into_iter().for_each(|index| self.differ(index, remote));
                self.index(term, remote);
                self.met(term).remote = Some(remote);
            }
            Sort::Declared(_) => self.lemmas.is_exact = false,
        }
    }

    fn differ(&mut self, left: Term, right: Term) {
        let equation = self.equal(left, right);
        self.state(Op::Not, &[equation]);
    }

    fn index(&mut self, array: Term, index: Term) {
        let met = self.met(array);
        if !met.indexes.contains(&index) {
            met.indexes.push(index);
            let (writes, remote) = (met.writes.clone(), met.remote);
            writes.into_iter().for_each(|write| self.read(write, index));
            remote.into_iter().for_each(|remote| self.differ(index, remote));
        }
    }

    fn read(&mut self, write: Term, index: Term) {
        let select = self.array(write).expect("it is an array").select;
        let value = self.terms.apply(select, &[write, index]);
        match *self.terms.arguments(write) {
            [_, at, element] if at == index => self.state(Op::Equal, &[value, element]),
            [old, at, _] => {
                let before = self.terms.apply(select, &[old, index]);
                let cases = [self.equal(at, index), self.equal(value, before)];
                self.state(Op::Or, &cases);
            }
            _ => self.state(Op::Equal, &[value, self.terms.arguments(write)[0]]),
        }
    }

    fn share(&mut self, term: Term) {
        if self.array(term).is_some() && !self.met(term).shared.contains(&term) {
            self.met(term).shared.clone().into_iter().for_each(|other| self.separate(other, term));
            self.met(term).shared.push(term);
        }
    }

    /// Extensionality.
    fn separate(&mut self, left: Term, right: Term) {
        let array = self.array(left).expect("it is an array");
        if left != right && self.separated.insert([left.min(right), left.max(right)]) {
            let index = self.constant(array.index);
            let [a, b] = [left, right].map(|it| self.terms.apply(array.select, &[it, index]));
            let (agree, same) = (self.equal(a, b), self.equal(left, right));
            self.lemmas.formulae.push(self.terms.implies(&[agree], same));
        }
    }

    fn measure(&mut self, name: &'static str, term: Term) -> Term {
        let sort = self.terms.sort(term);
        let declaration = || Declaration { name: name.into(), arguments: vec![sort], result: Sort::Int };
        let function =
            *self.measures.entry((name, sort)).or_insert_with(|| self.terms.declare(declaration()));
        self.terms.apply(function, &[term])
    }

    fn is_recursive(&mut self, sort: Sort) -> bool {
        *self.recursive.entry(sort).or_insert_with(|| {
            let cycle = self.terms.cycle(sort);
            self.lemmas.is_exact &= cycle.iter().all(|&it| self.terms.is_inductive(it));
            !cycle.is_empty()
        })
    }

    fn datatypes(&mut self, term: Term, is_given: bool) {
        let sort = self.terms.sort(term);
        let constructors = self.terms.constructors(sort).to_vec();
        let is_recursive = self.is_recursive(sort);
        let Some(number) = constructors.iter().position(|it| self.terms.op(term) == Op::Apply(it.function))
        else {
            if !constructors.is_empty() && (is_given || !is_recursive) {
                let cases = Vec::from_iter(constructors.iter().map(|it| self.terms.is_built_with(it, term)));
                self.state(Op::Or, &cases);
            }
            return;
        };
        let sides = [self.measure("constructor", term), self.terms.numeral(number.into(), Sort::Int)];
        self.state(Op::Equal, &sides);
        for (&selector, field) in
            constructors[number].selectors.iter().zip(self.terms.arguments(term).to_vec())
        {
            let selected = self.terms.apply(selector, &[term]);
            self.state(Op::Equal, &[selected, field]);
            if is_recursive && [sort, self.terms.sort(field)].iter().all(|&it| self.terms.is_inductive(it)) {
                let heights = [field, term].map(|it| self.measure("height", it));
                self.state(Op::Less, &heights);
            }
        }
    }
}
