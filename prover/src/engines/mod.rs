//! The engines, side by side. None knows another: the portfolio combines them.

pub(crate) mod finite_model;
pub(crate) mod higher_order;
pub(crate) mod induction;
pub(crate) mod infinite_model;
pub(crate) mod instantiation;
pub(crate) mod qbf;
pub(crate) mod saturation;
pub(crate) mod smt;
