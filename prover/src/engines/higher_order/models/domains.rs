//! The elements of types. An element is a row of cells, one for each tuple of arguments with the first argument
//! changing slowest. Read as the digits of a number, the lowest first, the cells give its place in its type.

use rustc_hash::FxHashMap;

use crate::engines::higher_order::lambda::{Signature, Type};

/// The most elements that a quantifier ranges over, and the most cells in a table.
const LARGEST: usize = 1 << 16;

/// The size of each base type. One that is missing has a single element.
pub(super) struct Domains(pub(super) FxHashMap<Type, usize>);

impl Domains {
    /// How many values a cell can have.
    pub(super) fn radix(&self, signature: &Signature, mut ty: Type) -> usize {
        while let Some((_, to)) = signature.arrow(ty) {
            ty = to;
        }
        if ty == Type::BOOLEAN { 2 } else { self.0.get(&ty).copied().unwrap_or(1) }
    }

    /// None if there are too many.
    pub(super) fn cells(&self, signature: &Signature, ty: Type) -> Option<usize> {
        let Some((from, to)) = signature.arrow(ty) else { return Some(1) };
        Some(self.count(signature, from)? * self.cells(signature, to)?).filter(|&cells| cells <= LARGEST)
    }

    /// The number of elements. None if there are too many.
    pub(super) fn count(&self, signature: &Signature, ty: Type) -> Option<usize> {
        self.radix(signature, ty)
            .checked_pow(self.cells(signature, ty)? as u32)
            .filter(|&count| count <= LARGEST)
    }

    /// The cells of the element at this place.
    pub(super) fn element(&self, signature: &Signature, ty: Type, mut place: usize) -> Vec<u32> {
        let radix = self.radix(signature, ty);
        let digit = |_| {
            let digit = place % radix;
            place /= radix;
            digit as u32
        };
        (0..self.cells(signature, ty).unwrap_or(0)).map(digit).collect()
    }
}
