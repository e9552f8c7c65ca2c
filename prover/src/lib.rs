//! An automated theorem prover for TPTP problems in first- and higher-order logic, with arithmetic.
//!
//! [`prove`] runs a portfolio of superposition, instantiation and finite model finding, and gives an SZS status
//! with a proof or a model. It can be called from many threads at once, and cancelled. It never prints, exits or
//! forks, and installs no signal handler or allocator.
//!
//! ```
//! use prover::{Options, Solution, prove};
//! use tptp_parser::szs::Status;
//!
//! let problem = "
//!     fof(mortality, axiom, ![X]: (human(X) => mortal(X))).
//!     fof(athenian, axiom, human(socrates)).
//!     fof(aside, axiom, human(plato)).
//!     fof(goal, conjecture, mortal(socrates)).
//! ".parse()?;
//! let mut options = Options::default();
//! options.time_limit = Some(std::time::Duration::from_secs(60));
//!
//! let outcome = prove(&problem, &options);
//! assert_eq!(outcome.status, Status::Theorem);
//! let Some(Solution::Proof(proof)) = outcome.solution else { unreachable!() };
//! assert_eq!(proof.axioms(), ["mortality", "athenian"]);
//! # Ok::<(), tptp_parser::Error>(())
//! ```

mod clauses;
mod engines;
mod input;
mod learning;
mod logic;
mod portfolio;
mod proof;
#[cfg(test)]
mod testing;

use formats::smtlib::{Term, Terms};
use solvers::smt::smtlib::Ruling;
use solvers::{Budget, Stop};
use tptp_parser::Problem;
use tptp_parser::szs::Status;

pub use portfolio::tuning;
pub use portfolio::{Batch, Ending, Heap, Intent, Options, Outcome, SliceReport, Strategy, StrategyError};
pub use proof::{Interpretation, Proof, ProofStep, Solution};

use clauses::clausify;
use input::Refusal;
use portfolio::{Attempt, Pool, Task, on_deep_stack};

/// Tries to prove or disprove a problem. Without a time limit it may never return.
pub fn prove(problem: &Problem, options: &Options) -> Outcome {
    let limits = options.limits();
    let attempt = || match Task::new(None, problem, options) {
        Ok(task) => {
            let mut outcome = Attempt::new(&task, limits.clone(), Pool::new(options.heap)).run(options);
            portfolio::add_answers(&task, options, limits, &mut outcome);
            outcome
        }
        Err(refusal) => refusal.into(),
    };
    on_deep_stack(attempt).unwrap_or_else(|| Outcome::new(Status::MemoryOut))
}

/// Whether closed SMT-LIB formulae can hold together, in the standard models of their sorts. It may use induction,
/// and finds no model with arrays or recursive datatypes. Without a time limit it may never return.
pub fn decide(terms: &Terms, formulae: &[Term], options: &Options) -> Ruling {
    let limits = options.limits();
    on_deep_stack(|| portfolio::smtlib::decide(terms, formulae, options, limits))
        .unwrap_or(Ruling::Stopped(Stop::Memory))
}

/// The clauses of the axioms and the negated conjecture, as a TPTP problem: CNF, or TFF for a typed one. They are
/// satisfiable exactly if those formulae are. Of the options, only the limits and `any_conjecture` matter.
///
/// # Errors
///
/// The outcome says why there are none: the problem is refused, or a limit is reached.
pub fn clausify(problem: &Problem, options: &Options) -> Result<String, Box<Outcome>> {
    let mut budget = Budget::new(options.limits(), u64::MAX);
    let job = || {
        let Task::FirstOrder(theory) =
            Task::new(None, problem, options).map_err(|refusal| Box::new(refusal.into()))?
        else {
            let reason = "only a monomorphic first-order problem has clauses of its own".into();
            return Err(Box::new(Refusal { status: Status::Inappropriate, reason }.into()));
        };
        let cnf = clausify::clausify(&theory, &clausify::Options::default(), &mut budget);
        cnf.map(|cnf| proof::write_clauses(&theory, &cnf)).map_err(|stop| Box::new(stop.into()))
    };
    on_deep_stack(job).unwrap_or_else(|| Err(Box::new(Stop::Memory.into())))
}
