//! Adding to a theory, for the reader and for translations into first-order logic.

use tptp_parser::Language;

use super::{Entry, Input, Role, Theory, Token};
use crate::logic::arithmetic::Rational;
use crate::logic::{Declaration, Sort};

impl Theory<'_> {
    /// None if there are [`Sort::LIMIT`] already.
    pub(crate) fn add_sort(&mut self, name: &str) -> Option<Sort> {
        let number = Some(Sort::BUILT_IN.len() + self.sorts.len()).filter(|&it| it < Sort::LIMIT)?;
        self.sorts.push(name.into());
        Some(Sort(number as u32))
    }

    pub(crate) fn add_symbol(&mut self, declaration: Declaration) -> Token {
        self.arithmetic |=
            declaration.arguments.iter().chain([&declaration.result]).any(|it| it.is_numeric());
        self.symbols.push(Entry { declaration, declared: true, namesake: None });
        Token::Symbol(self.symbol_count() as u32 - 1)
    }

    pub(crate) fn add_number(&mut self, value: Rational, sort: Sort) -> Token {
        self.arithmetic = true;
        self.numbers.push((value, sort));
        Token::Numeral(self.numbers.len() as u32 - 1)
    }

    /// Adds a closed, well-sorted formula.
    pub(crate) fn add_formula(&mut self, role: Role, tokens: &[Token]) {
        self.arithmetic |=
            tokens.iter().any(|it| matches!(it, Token::Quantifier(_, sort) if sort.is_numeric()));
        let start = self.tokens.len();
        self.tokens.extend(tokens);
        self.push(Input {
            role,
            free: 0,
            language: Language::Tff,
            position: 0,
            tokens: start..self.tokens.len(),
        });
    }

    pub(super) fn push(&mut self, input: Input) {
        self.particular.extend((input.role != Role::Axiom).then_some(self.len() as u32));
        self.inputs.push(input);
    }
}
