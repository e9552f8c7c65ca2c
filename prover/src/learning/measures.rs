//! The scales on which features are given.

use crate::logic::{Literal, Terms};

/// The binary logarithm of `count + 1`, linear between powers of two, and the same on every machine.
#[inline]
pub(crate) fn log(count: u32) -> f32 {
    ((count as f32 + 1.0).to_bits() - 1f32.to_bits()) as i32 as f32 / (1 << 23) as f32
}

/// Minus a quarter of that logarithm of a chance, from 0 to 6.
pub(crate) fn depth_of(chance: f32) -> f32 {
    (24.0 - log((chance * (1 << 24) as f32) as u32)).max(0.0) / 4.0
}

#[inline]
pub(crate) fn share(part: u32, whole: u32) -> f32 {
    part as f32 / whole.max(1) as f32
}

pub(crate) fn size(terms: &Terms, literals: &[Literal]) -> u32 {
    literals.iter().fold(0, |sum, literal| sum.saturating_add(literal.size(terms)))
}
