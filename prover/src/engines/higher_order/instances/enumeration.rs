//! All small terms of a function type. The smallest are the primitive substitutions: projections, constant
//! functions and equations.

use rustc_hash::FxHashMap;

use crate::engines::higher_order::lambda::{Symbol, Term, Terms, Type};

/// How many terms are kept of one type and size.
const KEPT: usize = 120;

struct Enumerator<'t, 'b> {
    terms: &'t mut Terms<'b>,
    heads: Vec<Term>,
    known: FxHashMap<(Type, u32), Vec<Term>>,
}

/// Terms whose bodies have up to `largest` symbols besides an outer negation, with their costs.
/// A free variable stands for any term.
pub(super) fn enumerate(terms: &mut Terms, ty: Type, constants: &[Term], largest: u32) -> Vec<(u32, Term)> {
    let (parameters, (mut types, result)) = (terms.parameters(ty), terms.signature.uncurried(ty));
    let mut heads = [&parameters, constants].concat();
    types.sort_unstable();
    types.dedup();
    if result == Type::BOOLEAN {
        heads.extend(
            types.iter().filter(|&&ty| ty != Type::BOOLEAN).map(|&ty| terms.constant(Symbol::EQUAL, &[ty])),
        );
        heads.extend([Symbol::NOT, Symbol::AND, Symbol::OR].map(|symbol| terms.constant(symbol, &[])));
    }
    let mut enumerator = Enumerator { terms, heads, known: FxHashMap::default() };
    let mut found = Vec::new();
    for size in 1..=largest {
        let mut bodies = enumerator.sized(result, size);
        if size == 1 && result == Type::BOOLEAN {
            bodies.extend([Term::TRUE, Term::FALSE]);
        }
        bodies.retain(|&body| enumerator.terms.symbol(body) != Some(Symbol::NOT));
        for body in bodies {
            // Beyond the simplest, a constant function is an instance of the free variable.
            let used = enumerator.terms.free_variables(body);
            let unused = parameters.iter().filter(|parameter| !used.contains(parameter)).count();
            if size == 1 || unused < parameters.len() {
                let penalty = if size == 1 { 0 } else { unused as u32 };
                found.push((2 * (size + penalty), enumerator.terms.lambda(&parameters, body)));
                if result == Type::BOOLEAN && body > Term::FALSE {
                    let denial = enumerator.terms.not(body);
                    found.push((2 * (size + penalty) + 1, enumerator.terms.lambda(&parameters, denial)));
                }
            }
        }
    }
    found
}

impl Enumerator<'_, '_> {
    fn sized(&mut self, ty: Type, size: u32) -> Vec<Term> {
        if let Some(known) = self.known.get(&(ty, size)) {
            return known.clone();
        }
        let mut found = Vec::new();
        for head in self.heads.clone() {
            self.complete(head, ty, size - 1, &mut found);
        }
        if size == 1 && ty != Type::BOOLEAN && self.terms.signature.arrow(ty).is_none() {
            found.push(self.terms.variable(ty));
        }
        self.known.insert((ty, size), found.clone());
        found
    }

    /// Gives `function` arguments of so many symbols in all, until it has the type `ty`.
    fn complete(&mut self, function: Term, ty: Type, size: u32, found: &mut Vec<Term>) {
        self.terms.tick(5);
        if self.terms.ty(function) == ty {
            return found.extend((size == 0).then_some(function));
        }
        let Some((from, _)) = self.terms.signature.arrow(self.terms.ty(function)) else { return };
        let symbol = self.terms.symbol(function);
        let is_symmetric = matches!(symbol, Some(Symbol::EQUAL | Symbol::AND | Symbol::OR));
        let first = self.terms.arguments(function).first().copied().filter(|_| is_symmetric);
        for own in 1..=size {
            for argument in self.sized(from, own) {
                let is_double = symbol == Some(Symbol::NOT) && self.terms.symbol(argument) == symbol;
                if found.len() < KEPT
                    && !is_double
                    && first.is_none_or(|first| first < argument)
                    && self.terms.check().is_ok()
                {
                    let applied = self.terms.apply(function, &[argument]);
                    self.complete(applied, ty, size - own, found);
                }
            }
        }
    }
}
