//! Deterministic solvers for ground problems: [`sat`] with cores and resolution proofs, Boolean [`circuit`]s, [`qbf`],
//! and [`smt`] with free functions and exact arithmetic. Each counts its work against a [`Budget`], and so does the
//! same on every machine. None prints or starts a process.
//!
//! ```
//! use solvers::circuit::{Aig, Sat};
//! use solvers::number::Rational;
//! use solvers::smt::{Answer, Solver, Sort};
//! use solvers::{Budget, Limits};
//!
//! let budget = Budget::new(Limits::default(), Budget::SECOND);
//!
//! let (mut aig, mut sat) = (Aig::default(), Sat::default());
//! let (a, b) = (aig.fresh(), aig.fresh());
//! let differ = aig.xor(a, b);
//! sat.assert(&aig, differ);
//! assert!(sat.solve(&aig, &[a], &budget)? && !sat.value(b));
//!
//! // No integer lies strictly between 0 and 1.
//! let mut smt = Solver::default();
//! let x = smt.exprs.constant(Sort::Integer);
//! let [zero, one] = [Rational::ZERO, Rational::ONE].map(|number| smt.exprs.number(number));
//! let bounds = [smt.exprs.less(zero, x), smt.exprs.less(x, one)].map(|bound| smt.lit(bound));
//! assert_eq!(smt.check(&bounds, &budget)?, Answer::Unsatisfiable);
//! # Ok::<(), solvers::Stop>(())
//! ```

mod budget;
pub mod circuit;
pub mod number;
pub mod qbf;
pub mod sat;
pub mod smt;

pub use budget::{Arbiter, Budget, Limits, Stop, on_deep_stack};
