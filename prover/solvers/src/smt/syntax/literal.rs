//! Atoms and literals.

use std::ops::Not;

use super::{Expr, Exprs};
use crate::number::{Linear, Rational, Signs};

/// A statement about expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    /// The application of a predicate.
    Holds(Expr),
    /// That two are equal. The lesser comes first.
    Equal(Expr, Expr),
    /// That a number is at most 0.
    Nonpositive(Expr),
}

/// An atom or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    /// The atom.
    pub atom: Atom,
    /// Whether it is meant to hold.
    pub positive: bool,
}

impl Literal {
    /// That the application of a predicate holds.
    pub fn holds(expr: Expr) -> Literal {
        Literal { atom: Atom::Holds(expr), positive: true }
    }

    /// That `left = right`.
    pub fn equal(left: Expr, right: Expr) -> Literal {
        Literal { atom: Atom::Equal(left.min(right), left.max(right)), positive: true }
    }

    /// That `expr <= 0`.
    pub fn nonpositive(expr: Expr) -> Literal {
        Literal { atom: Atom::Nonpositive(expr), positive: true }
    }

    /// Itself, or its negation.
    pub fn signed(self, positive: bool) -> Literal {
        if positive { self } else { !self }
    }

    /// The one or two expressions of its atom.
    pub fn sides(self) -> impl Iterator<Item = Expr> {
        let (first, second) = match self.atom {
            Atom::Holds(expr) | Atom::Nonpositive(expr) => (expr, None),
            Atom::Equal(left, right) => (left, Some(right)),
        };
        std::iter::once(first).chain(second)
    }

    /// The same statement about the images of its sides.
    pub fn map(self, mut image: impl FnMut(Expr) -> Expr) -> Literal {
        let mapped = match self.atom {
            Atom::Holds(expr) => Literal::holds(image(expr)),
            Atom::Equal(left, right) => Literal::equal(image(left), image(right)),
            Atom::Nonpositive(expr) => Literal::nonpositive(image(expr)),
        };
        mapped.signed(self.positive)
    }

    /// Its truth, if its sides have values.
    pub fn evaluate(self, mut value: impl FnMut(Expr) -> Option<Rational>) -> Option<bool> {
        let holds = match self.atom {
            Atom::Holds(expr) => !value(expr)?.is_zero(),
            Atom::Equal(left, right) => left == right || value(left)? == value(right)?,
            Atom::Nonpositive(expr) => value(expr)?.sign() <= 0,
        };
        Some(holds == self.positive)
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal { positive: !self.positive, ..self }
    }
}

impl Exprs {
    /// That `left <= right`.
    pub fn at_most(&mut self, left: Expr, right: Expr) -> Literal {
        Literal::nonpositive(self.subtract(left, right))
    }

    /// That `left < right`.
    pub fn less(&mut self, left: Expr, right: Expr) -> Literal {
        !self.at_most(right, left)
    }

    /// That a sum has one of one or two signs.
    pub(crate) fn has_sign(&mut self, sum: Linear<Expr>, signs: Signs) -> Literal {
        match signs {
            Signs::ZERO | Signs::NOT_ZERO => {
                Literal::equal(self.sum(sum), Expr::ZERO).signed(signs == Signs::ZERO)
            }
            Signs::NEGATIVE | Signs::NOT_NEGATIVE => self.has_sign(-&sum, signs.mirrored()),
            _ => Literal::nonpositive(self.sum(sum)).signed(signs == Signs::NOT_POSITIVE),
        }
    }

    /// That its value is an integer.
    pub fn is_integer(&mut self, expr: Expr) -> Literal {
        let floor = self.floor(expr);
        self.at_most(expr, floor)
    }

    /// The difference of the sides, if the atom compares numbers.
    pub fn difference(&mut self, atom: Atom) -> Option<Expr> {
        match atom {
            Atom::Equal(left, right) if self.sort(left).is_numeric() => Some(self.subtract(left, right)),
            Atom::Nonpositive(expr) => Some(expr),
            _ => None,
        }
    }
}
