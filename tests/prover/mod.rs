//! `casc-prover`, and its library as another program uses it.

mod answers;
mod arithmetic;
mod batch;
mod clients;
mod desk;
mod fixed_point;
mod higher_order;
mod learned;
mod limits;
mod planted;
mod smt;
mod splitting;
mod traps;
