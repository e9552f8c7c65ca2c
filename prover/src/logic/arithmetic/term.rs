//! Arithmetic terms: making them, and telling them from others.

use super::{Operation, Rational};
use crate::logic::{Origin, Sort, Term, Terms};

impl Terms {
    pub(crate) fn numeral(&mut self, value: &Rational, sort: Sort) -> Term {
        let symbol = self.signature.numeral(value, sort);
        self.apply(symbol, &[])
    }

    /// Applies an operation to arguments of one numeric sort.
    pub(crate) fn operate(&mut self, operation: Operation, arguments: &[Term]) -> Term {
        let sort = self.sort(arguments[0]);
        let symbol = self.signature.operation(operation, sort);
        self.apply(symbol, arguments)
    }

    /// The value of a numeral.
    #[inline]
    pub(crate) fn number(&self, term: Term) -> Option<&Rational> {
        match self.origin(term)? {
            Origin::Numeral(value) => Some(value),
            _ => None,
        }
    }

    /// The operation at the top of a term or an atom.
    #[inline]
    pub(crate) fn operation(&self, term: Term) -> Option<Operation> {
        match self.origin(term)? {
            Origin::Operation(operation) => Some(*operation),
            _ => None,
        }
    }

    #[inline]
    fn origin(&self, term: Term) -> Option<&Origin> {
        (!term.is_variable()).then(|| &self.signature[self.head(term)].origin)
    }
}
