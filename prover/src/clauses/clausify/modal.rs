//! The axiomatic translation of transitivity (Schmidt and Hustadt), for formulae of modal or description logics.
//!
//! ```text
//! d(X) <=> ∀Y (r(X, Y) => F(Y))    r is transitive
//! ────────────────────────────────────────────────
//!             d(X) ∧ r(X, Y) => d(Y)
//! ```
//!
//! If `r` only ever guards a quantifier, these say all that a refutation needs. The axiom, whose resolvents grow without end, then goes.

use super::naming::Names;
use crate::clauses::{Cnf, InputClause, Rule, Step};
use crate::logic::{Formula, Junctor, Literal, Quantifier, Shape, Symbol, Term, Terms};

/// Removes the axioms of transitivity that it has conclusions from, and gives those.
pub(super) fn propagate(names: &Names, cnf: &mut Cnf) -> Vec<(Formula, Step)> {
    let Cnf { terms, derivation, clauses, partial, .. } = cnf;
    let axioms = Vec::from_iter(clauses.iter().filter_map(|it| Some((transitive(terms, it)?, it.step))));
    let (mut conclusions, mut used) = (Vec::new(), Vec::new());
    for (name, body, definition) in names.halves(terms) {
        let Some((guard, successor)) = necessity(terms, &body) else { continue };
        let Some(&(_, axiom)) = axioms.iter().find(|it| it.0 == terms.head(guard.left)) else { continue };
        let there = terms.apply(terms.head(name.left), &[successor]);
        let literals = [!name, guard, Literal::predicate(name.positive, there)];
        let parts = literals.map(|literal| Formula::literal(terms, literal));
        let formula = Formula::junction(terms, Junctor::Or, parts.into()).closed(terms);
        let step = derivation.transform(&formula, Rule("box_propagation"), &[definition, axiom]);
        conclusions.push((formula, step));
        used.push(axiom);
    }
    *partial |= !used.is_empty();
    clauses.retain(|clause| !used.contains(&clause.step));
    conclusions
}

/// The predicate and the two variables of a literal `r(X, Y)` with this sign.
fn edge(terms: &Terms, literal: Literal, positive: bool) -> Option<(Symbol, [Term; 2])> {
    let is_apt = literal.positive == positive && !literal.is_equation();
    let ends @ [from, to] = is_apt.then(|| terms.args(literal.left))?.try_into().ok()?;
    (from.is_variable() && to.is_variable() && from != to).then(|| (terms.head(literal.left), ends))
}

/// The predicate that the clause calls transitive.
fn transitive(terms: &Terms, clause: &InputClause) -> Option<Symbol> {
    let edges = |positive| clause.literals.iter().filter_map(move |&it| edge(terms, it, positive));
    let (relation, [from, to]) = edges(true).next().filter(|_| clause.literals.len() == 3)?;
    let (_, [_, middle]) = edges(false).find(|&(own, [start, _])| own == relation && start == from)?;
    edges(false).any(|it| it == (relation, [middle, to])).then_some(relation)
}

/// For `∀Y (¬r(X, Y) ∨ F)` where only `Y` is free in `F`, the guard and `Y`.
fn necessity(terms: &Terms, formula: &Formula) -> Option<(Literal, Term)> {
    let Shape::Quantified(Quantifier::Forall, bound, body) = formula.shape() else { return None };
    let (&[world], &[successor], Shape::Junction(Junctor::Or, parts)) =
        (formula.free(), &bound[..], body.shape())
    else {
        return None;
    };
    let mut local = parts.iter().filter(|part| part.has_free(world));
    let (&Shape::Literal(guard), None) = (local.next()?.shape(), local.next()) else { return None };
    edge(terms, guard, false).filter(|it| it.1 == [world, successor]).map(|_| (guard, successor))
}
