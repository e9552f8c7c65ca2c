//! What the networks have in common. They only add and multiply, in a fixed order, so every machine agrees.

pub(crate) mod measures;
pub(crate) mod rows;
