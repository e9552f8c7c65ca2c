//! Atoms and literals.

use std::ops::Not;

use super::{Expr, Exprs, Rational};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    /// The application of a predicate.
    Holds(Expr),
    Equal(Expr, Expr),
    Nonpositive(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    pub atom: Atom,
    pub positive: bool,
}

impl Literal {
    pub fn holds(expr: Expr) -> Literal {
        Literal { atom: Atom::Holds(expr), positive: true }
    }

    pub fn equal(left: Expr, right: Expr) -> Literal {
        Literal { atom: Atom::Equal(left.min(right), left.max(right)), positive: true }
    }

    pub fn nonpositive(expr: Expr) -> Literal {
        Literal { atom: Atom::Nonpositive(expr), positive: true }
    }

    /// Itself, or its negation.
    pub fn signed(self, positive: bool) -> Literal {
        if positive { self } else { !self }
    }

    pub fn sides(self) -> impl Iterator<Item = Expr> {
        let (first, second) = match self.atom {
            Atom::Holds(expr) | Atom::Nonpositive(expr) => (expr, None),
            Atom::Equal(left, right) => (left, Some(right)),
        };
        std::iter::once(first).chain(second)
    }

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
    pub fn at_most(&mut self, left: Expr, right: Expr) -> Literal {
        Literal::nonpositive(self.subtract(left, right))
    }

    pub fn less(&mut self, left: Expr, right: Expr) -> Literal {
        !self.at_most(right, left)
    }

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
