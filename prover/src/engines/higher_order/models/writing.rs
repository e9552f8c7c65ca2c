//! Models in TPTP's interpretation format. A defined constant is given by its definition.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use tptp_parser::Language;

use super::{Domains, Tables};
use crate::engines::higher_order::definitions::Definitions;
use crate::engines::higher_order::lambda::{Kind, Symbol, Term, Terms, Type};
use crate::engines::higher_order::printer::Printer;
use crate::proof::interpretation;

/// Names elements as it meets their types.
struct Elements<'a, 'b> {
    terms: &'a mut Terms<'b>,
    domains: &'a Domains,
    names: BTreeMap<Type, Vec<Term>>,
}

/// What is said of the domains, and of the problem's constants.
pub(super) fn formulae(terms: &mut Terms, domains: &Domains, tables: &Tables) -> (Vec<Term>, Vec<Term>) {
    let mut elements = Elements { terms, domains, names: BTreeMap::new() };
    let mut types: Vec<Type> = domains.0.keys().copied().collect();
    types.sort_unstable();
    types.into_iter().for_each(|ty| _ = elements.term(ty, &[0]));
    let mut mappings = Vec::new();
    for (constant, cells) in tables {
        if elements.terms.kind(*constant) != Some(Kind::Fresh) {
            elements.rows(*constant, cells, &mut mappings);
        }
    }
    let Elements { terms, names, .. } = elements;
    (names.values().flat_map(|names| domain(terms, names)).collect(), mappings)
}

/// That these are all the elements of their type, and that they differ.
pub(in crate::engines::higher_order) fn domain(terms: &mut Terms, elements: &[Term]) -> Vec<Term> {
    let variable = terms.variable(terms.ty(elements[0]));
    let cases: Vec<Term> = elements.iter().map(|&element| terms.equal(variable, element)).collect();
    let cases = terms.junction(false, &cases);
    [vec![terms.closed(cases)], super::pairwise_different(terms, elements)].concat()
}

impl Elements<'_, '_> {
    /// The elements of a function's domain, each with its part of the function's cells.
    fn arguments<'c>(&mut self, from: Type, cells: &'c [u32]) -> Vec<(Term, &'c [u32])> {
        let count = self.domains.count(&self.terms.signature, from).expect("it has a table");
        let argument =
            |(place, row)| (self.term(from, &self.domains.element(&self.terms.signature, from, place)), row);
        cells.chunks(cells.len() / count).enumerate().map(argument).collect()
    }

    /// A formula for each cell.
    fn rows(&mut self, function: Term, cells: &[u32], rows: &mut Vec<Term>) {
        let ty = self.terms.ty(function);
        if let Some((from, _)) = self.terms.signature.arrow(ty) {
            for (argument, row) in self.arguments(from, cells) {
                let applied = self.terms.apply(function, &[argument]);
                self.rows(applied, row, rows);
            }
        } else if ty == Type::BOOLEAN {
            rows.push(self.terms.signed(cells[0] == 1, function));
        } else {
            let value = self.term(ty, cells);
            rows.push(self.terms.equal(function, value));
        }
    }

    /// A term for an element. That for a function is a chain of conditionals.
    fn term(&mut self, ty: Type, cells: &[u32]) -> Term {
        let Some((from, to)) = self.terms.signature.arrow(ty) else {
            if ty == Type::BOOLEAN {
                return self.terms.truth(cells[0] == 1);
            }
            let size = self.domains.radix(&self.terms.signature, ty);
            let names = self
                .names
                .entry(ty)
                .or_insert_with(|| (0..size).map(|_| self.terms.fresh_constant("d", ty)).collect());
            return names[cells[0] as usize];
        };
        let (variable, mut cases) = (self.terms.variable(from), self.arguments(from, cells));
        let (_, default) = cases.pop().expect("a type has an element");
        let mut body = self.term(to, default);
        for (argument, row) in cases.into_iter().rev().filter(|(_, row)| *row != default) {
            let parts = [self.terms.equal(variable, argument), self.term(to, row), body];
            body = self.terms.call(Symbol::IF, &[to], &parts);
        }
        self.terms.lambda(&[variable], body)
    }
}

/// Any value will do for a constant that is neither mapped nor defined, and one element for a type without a domain.
pub(in crate::engines::higher_order) fn write_finite(
    mut printer: Printer,
    mut domains: Vec<Term>,
    mut mappings: Vec<Term>,
    definitions: &Definitions,
) -> String {
    let terms = &mut *printer.terms;
    let mut firsts = BTreeMap::from([(Type::BOOLEAN, Term::FALSE)]);
    for (ty, zero) in [(Type::INTEGER, "0"), (Type::RATIONAL, "0/1"), (Type::REAL, "0.0")] {
        let zero = terms.signature.declare(zero, Kind::Interpreted, 0, Some(ty));
        firsts.insert(ty, terms.constant(zero, &[]));
    }
    for &formula in &domains {
        for constant in terms.constants(formula).into_iter().filter(|&constant| !terms.is_function(constant))
        {
            firsts.entry(terms.ty(constant)).or_insert(constant);
        }
    }
    let mapped: FxHashSet<Term> = mappings.iter().flat_map(|&formula| terms.constants(formula)).collect();
    mappings.extend(definitions.equations());
    let mut first = |terms: &mut Terms, ty: Type| {
        *firsts.entry(ty).or_insert_with(|| {
            let element = terms.fresh_constant("d", ty);
            domains.extend(domain(terms, &[element]));
            element
        })
    };
    for symbol in terms.signature.symbols() {
        let declaration = &terms.signature[symbol];
        match (declaration.kind, declaration.ty) {
            // It matters only at the instances that are mapped.
            _ if declaration.parameters > 0 => {}
            (Kind::Declared, None) => {
                let ty = terms.signature.applied(symbol, &[]);
                first(terms, ty);
            }
            (Kind::Declared, Some(ty)) => {
                let constant = terms.constant(symbol, &[]);
                if !mapped.contains(&constant) && !definitions.defines(constant) {
                    let (parameters, result) = (terms.parameters(ty), terms.signature.uncurried(ty).1);
                    let value = first(terms, result);
                    let value = terms.lambda(&parameters, value);
                    mappings.push(terms.equal(constant, value));
                }
            }
            _ => {}
        }
    }
    first(terms, Type::INDIVIDUAL);
    let parts = [domains, mappings].map(|formulae| {
        let conjuncts: Vec<Term> =
            formulae.into_iter().flat_map(|it| printer.terms.flattened(true, it)).collect();
        conjuncts.into_iter().map(|conjunct| printer.term(conjunct)).collect()
    });
    printer.declarations() + &interpretation(Language::Thf, &mut printer.names, parts)
}

/// Saturated clauses, and the definitions that were unfolded in them.
pub(in crate::engines::higher_order) fn write_saturation(
    mut printer: Printer,
    clauses: Vec<Term>,
    definitions: &Definitions,
) -> String {
    let all = clauses
        .into_iter()
        .map(|clause| ("plain", clause))
        .chain(definitions.equations().map(|equation| ("definition", equation)));
    let body: String = all
        .map(|(role, formula)| {
            format!("thf({}, {role}, {}).\n", printer.names.fresh("c"), printer.term(formula))
        })
        .collect();
    printer.declarations() + &body
}
