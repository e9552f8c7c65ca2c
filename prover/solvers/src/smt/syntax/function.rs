//! Sorts and functions.

use std::sync::Arc;

use super::Rational;

/// Each numeric sort is part of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sort {
    Integer,
    Rational,
    Real,
    /// Of predicates. No argument has it.
    Boolean,
    Other(u32),
}

impl Sort {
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
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub meaning: Meaning,
    pub arguments: Arc<[Sort]>,
    pub result: Sort,
}

/// How a quotient becomes an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// So that the remainder is not negative.
    Euclidean,
    Floor,
    Truncate,
}

/// What a function computes. A division by zero is a free function of the dividend, one for each meaning and sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Free,
    /// Of any number of factors.
    Product,
    Absolute,
    Floor,
    /// To the nearest integer; of two, to the even one.
    Round,
    /// Exact division.
    Ratio,
    Quotient(Rounding),
    Remainder(Rounding),
    IsRational,
    /// The identity on rationals, and free elsewhere.
    ToRational,
}

impl Meaning {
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
            Meaning::Quotient(rounding) => {
                let ratio = &args[0] / &args[1];
                let is_up = match rounding {
                    Rounding::Euclidean => args[1].sign() < 0,
                    Rounding::Floor => false,
                    Rounding::Truncate => ratio.sign() < 0,
                };
                if is_up { ratio.ceiling() } else { ratio.floor() }
            }
            Meaning::Remainder(rounding) => {
                &args[0] - &(&args[1] * &Meaning::Quotient(rounding).evaluate(args)?)
            }
            Meaning::IsRational => Rational::ONE,
            Meaning::ToRational => args[0].clone(),
        })
    }
}
