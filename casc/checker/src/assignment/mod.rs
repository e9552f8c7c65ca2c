//! Checks the satisfying assignments of SAT and SMT solvers, by evaluating the problem under them.

mod dimacs;
mod evaluation;
mod smtlib;

pub(crate) use dimacs::{check as check_dimacs, is_offered};
pub(crate) use smtlib::check as check_smtlib;

const NOTHING_TO_CHECK: &str = "the answer is unsatisfiable, and comes with nothing that can be checked";

/// Each line without the blanks around it, and all that follows it.
fn lines(output: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut rest = output;
    rest.split_inclusive(|byte| b"\n\r".contains(byte)).map(move |line| {
        rest = &rest[line.len()..];
        (line.trim_ascii(), rest)
    })
}
