//! Sorts and functions.

use std::sync::Arc;

use crate::number::{Rational, Rounding};

/// Each numeric sort is part of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sort {
    /// The integers.
    Integer,
    /// The rational numbers.
    Rational,
    /// The real numbers.
    Real,
    /// Of predicates. No argument has it.
    Boolean,
    /// A sort that no theory knows of, by its number.
    Other(u32),
}

impl Sort {
    /// Whether its elements are numbers.
    pub fn is_numeric(self) -> bool {
        self <= Sort::Real
    }

    /// Whether a term of the other sort may stand for one of this.
    pub fn includes(self, other: Sort) -> bool {
        self == other || self.is_numeric() && other < self
    }
}

/// A function, predicate or constant, numbered densely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Function(pub(super) u32);

impl Function {
    /// Its number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What is known of a [`Function`].
#[derive(Clone, Debug)]
pub struct Declaration {
    /// What it computes.
    pub meaning: Meaning,
    /// The sorts of its arguments.
    pub arguments: Arc<[Sort]>,
    /// The sort of its applications.
    pub result: Sort,
}

/// What a function computes. A division by zero is a free function of the dividend, one for each meaning and sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// Anything.
    Free,
    /// Of any number of factors.
    Product,
    /// The absolute value.
    Absolute,
    /// The greatest integer that is not above the argument.
    Floor,
    /// To the nearest integer; of two, to the even one.
    Round,
    /// Exact division.
    Ratio,
    /// Division with an integral result.
    Quotient(Rounding),
    /// What that leaves of the dividend.
    Remainder(Rounding),
    /// Whether a real number is rational.
    IsRational,
    /// The identity on rationals, and free elsewhere.
    ToRational,
}

impl Meaning {
    /// Whether it has a divisor, which may be zero.
    pub fn is_division(self) -> bool {
        matches!(self, Meaning::Ratio | Meaning::Quotient(_) | Meaning::Remainder(_))
    }

    /// The value at these arguments, unless it is free there. Truth is 1.
    pub fn evaluate(self, args: &[Rational]) -> Option<Rational> {
        Some(match self {
            Meaning::Free => return None,
            _ if self.is_division() && args[1].is_zero() => return None,
            Meaning::Product => args.iter().fold(Rational::ONE, |product, factor| &product * factor),
            Meaning::Absolute => args[0].abs(),
            Meaning::Floor => args[0].floor(),
            Meaning::Round => args[0].round(),
            Meaning::Ratio => &args[0] / &args[1],
            Meaning::Quotient(rounding) => rounding.quotient(&args[0], &args[1]),
            Meaning::Remainder(rounding) => rounding.remainder(&args[0], &args[1]),
            Meaning::IsRational => Rational::ONE,
            Meaning::ToRational => args[0].clone(),
        })
    }
}
