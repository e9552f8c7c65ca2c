//! From formulae and models of the encoding to those of the problem. Each first-order symbol is read as the term
//! that it means, so that beta reduction removes the encoding.

use rustc_hash::FxHashMap;

use super::encoding::Encoding;
use super::lambda::{Kind, Symbol, Term, Terms, Type};
use super::models::domain;
use crate::clauses::{Cnf, FiniteModel, Structure};
use crate::logic::arithmetic::{Rational, write_numeral};
use crate::logic::{self, Formula, Junctor, Literal, Origin, Quantifier, Shape, Sort};
use crate::proof::{Graph, graphs};

pub(super) struct Decoder<'a> {
    pub(super) encoding: &'a Encoding,
    pub(super) cnf: &'a Cnf,
    symbols: FxHashMap<logic::Symbol, Term>,
    variables: FxHashMap<logic::Term, Term>,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(encoding: &'a Encoding, cnf: &'a Cnf) -> Self {
        let symbols = [(logic::Symbol::TRUE, Term::TRUE)].into_iter().collect();
        Decoder { encoding, cnf, symbols, variables: FxHashMap::default() }
    }

    /// A symbol that the first-order side introduced becomes a new constant.
    pub(super) fn symbol(&mut self, terms: &mut Terms, symbol: logic::Symbol) -> Term {
        *self.symbols.entry(symbol).or_insert_with(|| {
            let declaration = &self.cnf.terms.signature[symbol];
            let (name, kind) = match &declaration.origin {
                Origin::Input(name) => return self.encoding.meanings[name],
                Origin::Numeral(value) => (numeral(value, declaration.result), Kind::Interpreted),
                Origin::Operation(operation) => (operation.name().into(), Kind::Interpreted),
                Origin::Skolem => ("sk".into(), Kind::Fresh),
                Origin::Element => ("d".into(), Kind::Fresh),
                Origin::Definition | Origin::Answer => ("def".into(), Kind::Fresh),
            };
            let ty = |sort: &Sort| self.encoding.types[sort.index()];
            let arguments: Vec<Type> = declaration.arguments.iter().map(ty).collect();
            let ty = terms.signature.function(&arguments, ty(&declaration.result));
            let symbol = terms.signature.declare(&name, kind, 0, Some(ty));
            terms.constant(symbol, &[])
        })
    }

    /// The constant that a Skolem symbol or a defined one has become.
    pub(super) fn name(&mut self, terms: &mut Terms, symbol: logic::Symbol) -> Symbol {
        let constant = self.symbol(terms, symbol);
        terms.symbol(constant).expect("a new symbol is a constant")
    }

    pub(super) fn term(&mut self, terms: &mut Terms, term: logic::Term) -> Term {
        if term.is_variable() {
            let ty = self.encoding.types[term.variable_sort().index()];
            return *self.variables.entry(term).or_insert_with(|| terms.variable(ty));
        }
        let (head, cnf) = (self.symbol(terms, self.cnf.terms.head(term)), self.cnf);
        let arguments: Vec<Term> = cnf.terms.args(term).iter().map(|&it| self.term(terms, it)).collect();
        terms.apply(head, &arguments)
    }

    fn literal(&mut self, terms: &mut Terms, literal: Literal) -> Term {
        let [left, right] = [literal.left, literal.right].map(|side| self.term(terms, side));
        let atom = if literal.is_equation() { terms.equal(left, right) } else { left };
        terms.signed(literal.positive, atom)
    }

    /// The universal closure.
    pub(super) fn clause(&mut self, terms: &mut Terms, literals: &[Literal]) -> Term {
        let parts: Vec<Term> = literals.iter().map(|&literal| self.literal(terms, literal)).collect();
        let body = terms.junction(false, &parts);
        let variables = logic::variables(&self.cnf.terms, literals.iter().copied());
        self.quantified(terms, true, &variables, body)
    }

    fn quantified(&mut self, terms: &mut Terms, universal: bool, bound: &[logic::Term], body: Term) -> Term {
        let variables: Vec<Term> = bound.iter().map(|&variable| self.term(terms, variable)).collect();
        terms.quantified(universal, &variables, body)
    }

    pub(super) fn formula(&mut self, terms: &mut Terms, formula: &Formula) -> Term {
        let parts: Vec<Term> = formula.parts().iter().map(|part| self.formula(terms, part)).collect();
        match formula.shape() {
            Shape::Literal(literal) => self.literal(terms, *literal),
            Shape::Junction(junctor, _) => terms.junction(*junctor == Junctor::And, &parts),
            Shape::Equivalence(positive, _) => {
                let equivalence = terms.equal(parts[0], parts[1]);
                terms.signed(*positive, equivalence)
            }
            Shape::Quantified(quantifier, bound, _) => {
                self.quantified(terms, *quantifier == Quantifier::Forall, bound, parts[0])
            }
        }
    }

    /// As [`model`](Self::model), for one with numbers.
    pub(super) fn structure(&mut self, terms: &mut Terms, structure: &Structure) -> (Vec<Term>, Vec<Term>) {
        let (cnf, mut domains) = (self.cnf, Vec::new());
        for elements in structure.elements.values() {
            let elements = Vec::from_iter(elements.iter().map(|&element| self.term(terms, element)));
            domains.extend(domain(terms, &elements));
        }
        let mut mappings = Vec::from_iter(structure.mappings.iter().map(|it| self.formula(terms, it)));
        let pure = cnf.pure.iter().filter(|unit| !structure.symbols.contains(&cnf.terms.head(unit.left)));
        mappings.extend(pure.map(|&unit| self.clause(terms, &[unit])));
        (domains, mappings)
    }

    /// What is said of the domains of a model of an exact encoding, and of the problem's constants.
    pub(super) fn model(&self, terms: &mut Terms, model: &FiniteModel) -> (Vec<Term>, Vec<Term>) {
        let (mut domains, mut mappings, mut elements) = (Vec::new(), Vec::new(), Vec::new());
        for (sort, &ty) in (0..).map(Sort).zip(&self.encoding.types) {
            let size = if sort == Sort::BOOLEAN || sort.is_numeric() { 0 } else { model.size(sort) };
            elements.push(Vec::from_iter((0..size).map(|_| terms.fresh_constant("d", ty))));
            domains.extend(if size > 0 { domain(terms, &elements[sort.index()]) } else { Vec::new() });
        }
        for (name, symbol, Graph { rows, default }) in graphs(&self.encoding.theory, self.cnf, model) {
            let constant = self.encoding.meanings[name];
            let fact = |terms: &mut Terms, arguments: &[Term], value: u32| {
                let term = terms.apply(constant, arguments);
                match elements[symbol.result.index()].get(value as usize) {
                    Some(&element) => terms.equal(term, element),
                    None => terms.signed(value == 1, term),
                }
            };
            let (variables, mut cases) = (terms.parameters(terms.ty(constant)), Vec::new());
            for (tuple, value) in rows {
                let element = |(&at, sort): (&u32, &Sort)| elements[sort.index()][at as usize];
                let arguments: Vec<Term> = tuple.iter().zip(&*symbol.arguments).map(element).collect();
                let is_listed = default.is_none() || !symbol.is_predicate();
                mappings.extend(is_listed.then(|| fact(terms, &arguments, value)));
                let equations: Vec<Term> =
                    variables.iter().zip(arguments).map(|(&it, to)| terms.equal(it, to)).collect();
                cases.push(terms.junction(true, &equations));
            }
            if let Some(default) = default {
                let body = if symbol.is_predicate() && !cases.is_empty() {
                    let (atom, cases) = (fact(terms, &variables, 1 - default), terms.junction(false, &cases));
                    terms.equal(atom, cases)
                } else {
                    cases.push(fact(terms, &variables, default));
                    terms.junction(false, &cases)
                };
                mappings.push(terms.quantified(true, &variables, body));
            }
        }
        (domains, mappings)
    }
}

/// In THF, a real that has no decimal numeral is `$quotient` applied with `@`.
fn numeral(value: &Rational, sort: Sort) -> String {
    let (text, value) = (write_numeral(value, sort), value.to_big());
    let quotient = || format!("($quotient @ {}.0 @ {}.0)", value.numerator(), value.denominator());
    if text.starts_with('$') { quotient() } else { text }
}
