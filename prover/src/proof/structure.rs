//! Models with arithmetic in TPTP's interpretation format. The numeric sorts are their own domains.

use rustc_hash::FxHashSet;

use super::model::application;
use super::{Printer, interpretation};
use crate::clauses::{Cnf, Structure};
use crate::input::Theory;
use crate::logic::arithmetic::{Rational, write_numeral};
use crate::logic::{Declaration, Origin};

/// The model of the problem's own symbols; `None` if it leaves out a distinct constant that it could confuse.
pub(super) fn write(theory: &Theory, cnf: &Cnf, structure: &Structure) -> Option<String> {
    let mut printer = Printer::new(theory, &cnf.terms);
    printer.cite(0..theory.symbol_count() as u32);
    printer.is_typed = true;
    let mut domains = Vec::from_iter(structure.bijections.iter().map(|it| printer.formula(it)));
    for (&sort, elements) in structure.elements.iter().filter(|_| structure.bijections.is_empty()) {
        let names: Vec<String> = elements.iter().map(|&element| printer.term(element)).collect();
        domains.extend(printer.domain(sort, &names, false));
    }
    let mut mappings: Vec<String> =
        structure.mappings.iter().map(|mapping| printer.formula(mapping)).collect();

    // Any value will do for a symbol that the clauses do not mention, unless it was removed as pure.
    let signature = &cnf.terms.signature;
    let described: FxHashSet<&Declaration> =
        structure.symbols.iter().map(|&symbol| &signature[symbol]).collect();
    let symbols = (0..theory.symbol_count() as u32).map(|number| theory.symbol(number));
    let distinct = symbols.clone().filter(|symbol| symbol.distinct).count();
    for symbol in symbols.filter(|symbol| !described.contains(symbol)) {
        let Origin::Input(name) = &symbol.origin else { continue };
        if symbol.distinct && distinct > 1 {
            return None;
        }
        let term = application(name, &Vec::from_iter((0..symbol.arity()).map(|at| format!("X{at}"))));
        let is_true =
            || cnf.pure.iter().any(|unit| unit.positive && signature[cnf.terms.head(unit.left)] == *symbol);
        let fact = match structure.elements.get(&symbol.result) {
            _ if symbol.is_predicate() => format!("{}{term}", if is_true() { "" } else { "~" }),
            Some(elements) => format!("({term} = {})", printer.term(elements[0])),
            None => format!("({term} = {})", write_numeral(&Rational::ZERO, symbol.result)),
        };
        mappings.push(printer.forall(&symbol.arguments) + &fact);
    }
    let body = interpretation(printer.formula_language(), &mut printer.names, [domains, mappings]);
    Some(printer.declarations() + &body)
}
