//! Comparisons and numeric equations, as statements on the sign of a polynomial.

use super::{Operation, Polynomial, Range, Rational, Signs};
use crate::logic::{Literal, Sort, Term, Terms};

/// The polynomial has one of the signs, which are one or two.
#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub(crate) polynomial: Polynomial,
    pub(crate) signs: Signs,
}

impl Constraint {
    pub(crate) fn new(polynomial: &Polynomial, signs: Signs) -> Constraint {
        Constraint { polynomial: polynomial.clone(), signs }
    }

    /// If the literal compares two numbers, those, and the signs of the first less the second.
    pub(crate) fn sides(terms: &Terms, literal: Literal) -> Option<([Term; 2], Signs)> {
        if literal.is_equation() {
            let sides = ([literal.left, literal.right], Signs::ZERO.signed(literal.positive));
            return terms.sort(literal.left).is_numeric().then_some(sides);
        }
        let signs = match terms.operation(literal.left)? {
            Operation::Less => Signs::NEGATIVE,
            Operation::LessEq => Signs::NOT_POSITIVE,
            Operation::Greater => Signs::POSITIVE,
            Operation::GreaterEq => Signs::NOT_NEGATIVE,
            _ => return None,
        };
        Some(([0, 1].map(|position| terms.arg(literal.left, position)), signs.signed(literal.positive)))
    }

    /// A literal as it stands. An inequality comes out as a lower bound, and among integers it is not strict.
    pub(crate) fn read(terms: &Terms, literal: Literal) -> Option<Constraint> {
        let (mut sides, mut signs) = Constraint::sides(terms, literal)?;
        if !signs.includes(Signs::POSITIVE) && signs.is_bound() {
            (sides, signs) = ([sides[1], sides[0]], signs.mirrored());
        }
        let mut polynomial = Polynomial::read(terms, sides[0]).minus(&Polynomial::read(terms, sides[1]));
        if signs == Signs::POSITIVE && polynomial.fits(terms, Sort::INTEGER) {
            (polynomial, signs) = (polynomial.minus(&Polynomial::number(1)), Signs::NOT_NEGATIVE);
        }
        Some(Constraint { polynomial, signs })
    }

    /// Its *form* with the range of that, or else its truth value. The form is the one multiple of the polynomial
    /// less its constant that has coprime integers for coefficients, of which the first is positive.
    pub(crate) fn separate(&self, terms: &Terms) -> Result<(Polynomial, Range), bool> {
        let Constraint { polynomial, signs } = self;
        let summands = polynomial.ordered(terms);
        terms.tick(10 + 15 * summands.len() as u64);
        let Some((_, first)) = summands.first() else {
            return Err(signs.admits(&polynomial.constant()));
        };
        let factor = &polynomial.primitive_factor() * &first.sign().into();
        let (value, is_integral) =
            (-&(&polynomial.constant() * &factor), polynomial.sort(terms) == Sort::INTEGER);
        if is_integral && !value.is_integer() && !signs.is_bound() {
            return Err(*signs == Signs::NOT_ZERO);
        }
        Ok((polynomial.without(&[]).scaled(&factor), Range::new(signs.times(&factor), value, is_integral)))
    }

    /// A literal that compares the polynomial, or a multiple of it, with 0.
    pub(crate) fn write(&self, terms: &mut Terms) -> Literal {
        let (mut polynomial, sort) = (self.polynomial.clone(), self.polynomial.sort(terms));
        if !polynomial.fits(terms, sort) {
            polynomial = polynomial.scaled(&polynomial.primitive_factor());
            polynomial = polynomial.scaled(&polynomial.constant().denominator());
        }
        let form = polynomial.write(terms, sort);
        Range::new(self.signs, Rational::ZERO, false).write(terms, form)
    }

    /// Whether it has variables, and none of them is *shielded*: an argument of an atom.
    pub(crate) fn is_guard(&self, terms: &Terms) -> bool {
        let mut open = self.polynomial.atoms().filter(|&atom| !terms.is_ground(atom)).peekable();
        open.peek().is_some() && open.all(Term::is_variable)
    }
}

impl Range {
    /// If the literal compares a term with a numeral, the term and its range.
    pub(crate) fn read(terms: &Terms, literal: Literal) -> Option<(Term, Range)> {
        let ([left, right], signs) = Constraint::sides(terms, literal)?;
        let (term, signs, value) = match terms.number(right) {
            Some(value) => (left, signs, value),
            None => (right, signs.mirrored(), terms.number(left)?),
        };
        terms.tick(8);
        Some((term, Range::new(signs, value.clone(), terms.sort(term) == Sort::INTEGER)))
    }
}
