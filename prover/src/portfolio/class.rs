//! The coarse classes of problem, each of which has its schedules.

use crate::clauses::{Cnf, InputClause};
use crate::input::Theory;

/// From this many formulae on, leaving axioms out tends to pay.
const MANY_FORMULAE: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Unit equations only.
    Unit,
    /// Effectively propositional: no function has arguments.
    Epr,
    Large,
    /// With equality, and half of the axioms are laws: units with variables.
    Algebraic,
    /// With equality.
    Equational,
    Plain,
    /// With a numeric sort, whatever else it is.
    Arithmetic,
    /// One that has to be translated: higher-order, polymorphic, or with Boolean terms.
    HigherOrder,
}

impl Class {
    /// `cnf` is missing if the theory is too large to clausify whole.
    pub(super) fn of(theory: &Theory, cnf: Option<&Cnf>) -> Class {
        if theory.has_arithmetic() {
            return Class::Arithmetic;
        }
        let Some(Cnf { terms, clauses, .. }) = cnf else { return Class::Large };
        let literals = || clauses.iter().flat_map(|clause| &clause.literals);
        let axioms = || clauses.iter().filter(|clause| !clause.goal);
        let is_law = |clause: &&InputClause| matches!(clause.literals[..], [unit] if !unit.is_ground(terms));
        let mut declarations = terms.signature.symbols().map(|symbol| &terms.signature[symbol]);
        if declarations.all(|declaration| declaration.is_predicate() || declaration.arity() == 0) {
            Class::Epr
        } else if clauses.iter().all(|clause| matches!(clause.literals[..], [unit] if unit.is_equation())) {
            Class::Unit
        } else if theory.len() >= MANY_FORMULAE && clauses.iter().any(|clause| clause.goal) {
            Class::Large
        } else if !literals().any(|literal| literal.is_equation()) {
            Class::Plain
        } else if 2 * axioms().filter(is_law).count() >= axioms().count().max(1) {
            Class::Algebraic
        } else {
            Class::Equational
        }
    }
}
