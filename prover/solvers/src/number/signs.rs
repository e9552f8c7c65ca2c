//! The signs that a number may have.

use std::cmp::Ordering;
use std::ops::{BitOr, Not};

use super::Rational;

/// A set of the three signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signs(u8);

#[allow(missing_docs)]
impl Signs {
    pub const NEGATIVE: Signs = Signs(1);
    pub const ZERO: Signs = Signs(2);
    pub const POSITIVE: Signs = Signs(4);
    pub const NOT_POSITIVE: Signs = Signs(3);
    pub const NOT_ZERO: Signs = Signs(5);
    pub const NOT_NEGATIVE: Signs = Signs(6);

    /// The sign of the difference of two numbers that compare so.
    #[inline]
    pub fn of(order: Ordering) -> Signs {
        Signs(1 << (order as i8 + 1))
    }

    /// Whether the others are among them.
    #[inline]
    pub fn includes(self, other: Signs) -> bool {
        other.0 & !self.0 == 0
    }

    /// Whether a number has one of them.
    #[inline]
    pub fn admits(self, number: &Rational) -> bool {
        self.includes(Signs::of(number.sign().cmp(&0)))
    }

    /// Whether they bound a value from one side.
    #[inline]
    pub fn is_bound(self) -> bool {
        self != self.mirrored()
    }

    /// Those of the negated values.
    #[inline]
    pub fn mirrored(self) -> Signs {
        Signs(self.0 & 2 | (self.0 & 1) << 2 | self.0 >> 2)
    }

    /// Those of the multiples by a factor that is not zero.
    #[inline]
    pub fn times(self, factor: &Rational) -> Signs {
        if factor.sign() < 0 { self.mirrored() } else { self }
    }

    /// These, or if the literal is negative the others.
    #[inline]
    pub fn signed(self, positive: bool) -> Signs {
        if positive { self } else { !self }
    }
}

impl Not for Signs {
    type Output = Signs;

    #[inline]
    fn not(self) -> Signs {
        Signs(self.0 ^ 7)
    }
}

impl BitOr for Signs {
    type Output = Signs;

    #[inline]
    fn bitor(self, other: Signs) -> Signs {
        Signs(self.0 | other.0)
    }
}
