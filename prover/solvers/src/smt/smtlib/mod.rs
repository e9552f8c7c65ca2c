//! SMT-LIB terms and scripts on the ground solver.

mod model;
mod realisation;
mod reduction;
mod session;
mod stack;
mod translate;
mod trees;
mod witnesses;
mod writing;

use formats::smtlib::{Term, Terms};

use crate::budget::{Budget, Stop};
use crate::number::Rational;
pub use session::Session;
use stack::{Finding, Stack};

/// What [`satisfy`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The values of the wanted terms, in a model in which the assertions have been evaluated. Truth is 1, and the
    /// elements of a declared sort count from 0.
    Satisfiable(Vec<Rational>),
    /// There is no model.
    Unsatisfiable,
    /// The search is not complete for these assertions.
    Unknown,
}

/// What a prover found out about formulae that are beyond the ground solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// They have a model.
    Satisfiable,
    /// Those at these positions, which ascend, have none. With them comes the reply to `get-proof`, unless that is too large.
    Unsatisfiable(Vec<usize>, Option<String>),
    /// It has nothing left to try.
    Unknown,
    /// It reached a limit.
    Stopped(Stop),
}

/// Whether the assertions can hold together, without a script around them. All terms must be
/// [plain](Terms::is_plain).
pub fn satisfy(
    terms: &Terms,
    assertions: &[Term],
    wanted: &[Term],
    budget: &Budget,
) -> Result<Verdict, Stop> {
    let mut stack = Stack::default();
    assertions.iter().for_each(|&term| stack.assert(terms, term, None));
    Ok(match stack.check(terms, &[], budget)? {
        Finding::Satisfiable(Some(mut model)) => {
            model.evaluate(terms, wanted.iter().copied(), |_| None).map_or(Verdict::Unknown, |()| {
                Verdict::Satisfiable(wanted.iter().map(|&term| model.value(term).clone()).collect())
            })
        }
        Finding::Core { .. } => Verdict::Unsatisfiable,
        _ => Verdict::Unknown,
    })
}
