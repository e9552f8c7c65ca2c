//! The input languages of SAT, QBF and SMT solvers: their syntax and sorts, and nothing of their meaning.
//!
//! The readers take a file's bytes, in UTF-8 or UTF-16, and use no recursion as deep as the input nests.
//!
//! ```
//! let cnf = formats::dimacs::Cnf::parse("p cnf 2 2\n1 -2 0\n2 0\n")?;
//! assert!(cnf.clauses().eq([&[1, -2][..], &[2]]));
//!
//! let error = formats::smtlib::Script::parse("(assert\n  (< x 1))").unwrap_err();
//! assert_eq!(error.in_file("a.smt2").to_string(), "a.smt2:2:6: `x` is not declared");
//! # Ok::<(), formats::Error>(())
//! ```

pub mod dimacs;
mod error;
pub mod smtlib;
mod text;

pub use error::{Error, Place};
pub use text::{MOST_BYTES, decode};
