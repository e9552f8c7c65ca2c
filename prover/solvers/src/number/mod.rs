//! Exact numbers, linear combinations with them, and what it means to divide them.

mod linear;
mod rational;
mod rounding;
mod signs;

pub use linear::Linear;
pub(crate) use linear::merge;
pub use rational::Rational;
pub use rounding::Rounding;
pub use signs::Signs;
