//! SMT-LIB formulae as a first-order theory.

mod axioms;
mod lower;

use formats::smtlib::{Term, Terms};

use super::{Role, Theory};

/// A closed formula that is assumed, and what it is to the search.
pub(crate) type Claim = (Term, Role);

pub(crate) struct Translation {
    /// The claims in their order, then the axioms of their sorts, then the definitions of new symbols.
    pub(crate) theory: Theory<'static>,
    /// Whether a model of the theory gives one of the claims. The axioms of arrays and of recursive datatypes have
    /// other models too.
    pub(crate) is_exact: bool,
}

/// None if it has too many sorts, or grows too large.
pub(crate) fn translate(terms: &mut Terms, claims: &[Claim]) -> Option<Translation> {
    let (axioms, is_exact) = axioms::of(terms, claims.iter().map(|claim| claim.0));
    let all = Vec::from_iter(claims.iter().copied().chain(axioms.into_iter().map(|it| (it, Role::Axiom))));
    Some(Translation { theory: lower::lower(terms, &all)?, is_exact })
}

/// SMT-LIB marks no goal. Verifiers assert its negation last, and Sledgehammer asserts it before the facts,
/// of which the goal's own assumptions come first.
pub(crate) fn with_roles(terms: &Terms, formulae: &[Term]) -> Vec<Claim> {
    let is_negation = |&formula: &Term| terms.op(formula) == formats::smtlib::Op::Not;
    let (first, last) = (formulae.iter().position(is_negation), formulae.len().saturating_sub(1));
    let is_general = |&formula: &Term| terms.op(formula) == formats::smtlib::Op::Forall;
    let after = first.map_or(formulae.len(), |goal| goal + 1);
    let assumptions = after..after + formulae[after..].iter().position(is_general).unwrap_or(0);
    let claim = |(at, formula): (usize, &Term)| {
        let is_denial = is_negation(formula) || terms.op(*formula) == formats::smtlib::Op::Exists;
        let is_goal = first == Some(at) || at == last && (first.is_none() || is_denial);
        let role = if assumptions.contains(&at) { Role::Hypothesis } else { Role::Axiom };
        (*formula, if is_goal { Role::NegatedConjecture } else { role })
    };
    formulae.iter().enumerate().map(claim).collect()
}
