//! `casc-prover`, and its library as another program uses it.

mod affine;
mod answers;
mod arithmetic;
mod batch;
mod cases;
mod clients;
mod conditionals;
mod coqhammer;
mod desk;
mod fixed_point;
mod higher_order;
mod idioms;
mod induction;
mod infinite;
mod learned;
mod limits;
mod modal;
mod planted;
mod qbf;
mod questions;
mod relay;
mod smt;
mod splitting;
mod stand_ins;
mod stock;
mod traps;
