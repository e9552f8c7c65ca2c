//! Propositional variables and literals.

use std::ops::Not;

/// A propositional variable. A solver numbers its own from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub(super) u32);

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(pub(super) u32);

impl Var {
    /// The variable with this number.
    #[inline]
    pub fn from_index(index: usize) -> Var {
        Var(index as u32)
    }

    /// Its number.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that says that it is true.
    #[inline]
    pub fn positive(self) -> Lit {
        self.signed(true)
    }

    /// The literal that says that it has this value.
    #[inline]
    pub fn signed(self, positive: bool) -> Lit {
        Lit(self.0 << 1 | u32::from(!positive))
    }
}

impl Lit {
    /// Its variable.
    #[inline]
    pub fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    /// Whether it says that its variable is true.
    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// As in DIMACS, which counts variables from 1.
    #[inline]
    pub fn dimacs(self) -> i32 {
        (self.var().0 as i32 + 1) * if self.is_positive() { 1 } else { -1 }
    }

    /// A dense number for tables by literal.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Lit;

    #[inline]
    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}
