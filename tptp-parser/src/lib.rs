//! Reads, type-checks and prints the TPTP languages (CNF, FOF, TCF, TFF and THF, with their polymorphic,
//! extended and non-classical forms) and TSTP derivations.
//!
//! A [`Reader`] turns text into a [`Problem`], which owns a list of [`Annotated`] formulae. Formulae, terms,
//! types and annotations are all an [`Expr`], a cheap handle whose [`Kind`] is there to match on. Everything
//! prints as TPTP through `Display`. The module [`szs`] has the words in which provers answer.
//!
//! ```
//! use tptp_parser::{Kind, Problem, Role};
//!
//! let problem: Problem = "
//!     fof(mortality, axiom, ![X]: (human(X) => mortal(X))).
//!     fof(goal, conjecture, 'mortal'(socrates)).
//! ".parse()?;
//! problem.check_types()?;
//!
//! let goal = problem.formulae().find(|f| f.role() == Role::Conjecture).unwrap();
//! let Kind::Symbol(predicate, arguments) = goal.formula().kind() else { unreachable!() };
//! assert_eq!((problem.spelling(predicate), arguments.len()), ("mortal", 1));
//! assert_eq!(goal.to_string(), "fof(goal, conjecture, mortal(socrates)).");
//! # Ok::<(), tptp_parser::Error>(())
//! ```

mod error;
mod print;
mod reader;
mod source;
mod syntax;
pub mod szs;
mod text;
mod tree;
mod types;

pub use error::{Error, ErrorKind};
pub use reader::Reader;
pub use source::Location;
pub use text::decode;
pub use tree::annotated::{Annotated, Include, Language, Role};
pub use tree::expr::{Binding, Bindings, Expr, ExprId, ExprIter, Exprs, Kind};
pub use tree::name::{Name, NameKind, quote};
pub use tree::operator::{Connective, Modality, Operator, Quantifier};
pub use tree::problem::Problem;

/// The deepest nesting, of expressions or of brackets, that is read. Deeper input is a syntax error.
///
/// Width is not depth: `a & b & c`, `a | b | c`, `f @ a @ b` and lists are one level however long they are.
/// Nothing in this crate overflows the stack within the limit. Code that recurses over an [`Expr`] needs room
/// for this many frames.
pub const MAX_NESTING: usize = 16_384;

/// Runs one level of a recursion that goes as deep as the input, on more stack if need be.
fn descend<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(64 << 10, 2 << 20, level)
}
