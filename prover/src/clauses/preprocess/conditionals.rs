//! Horn clauses that were encoded as equations (Claessen and Smallbone) are decoded:
//!
//! ```text
//! if(X, X, Y, Z) = Y    if(s, t, u, v) = v
//! ────────────────────────────────────────
//!              s ≠ t ∨ u = v
//! ```
//!
//! If `if` has no other use, a model of the conclusions extends to the premises: let it be if-then-else.

use rustc_hash::FxHashMap;
use solvers::{Budget, Stop};

use super::store::Store;
use crate::clauses::Rule;
use crate::logic::{Literal, Symbol, Term, Terms};

/// Each with the clause that defines it.
struct Conditionals(FxHashMap<Symbol, usize>);

/// Decodes every use of every conditional, or none.
pub(super) fn decode(store: &mut Store, budget: &mut Budget) -> Result<(), Stop> {
    let conditionals = Conditionals::of(store);
    let mut users: Vec<usize> = conditionals.0.keys().flat_map(|&it| store.holders((it, true))).collect();
    users.retain(|user| !conditionals.0.values().any(|definition| definition == user));
    users.sort_unstable();
    users.dedup();
    store.charge(budget)?;
    let decoded = users.iter().map(|&user| conditionals.decode(&store.cnf.terms, user, store.literals(user)));
    let Some(decoded) = decoded.collect::<Option<Vec<_>>>() else { return Ok(()) };
    store.next_stage();
    for (literals, parents) in decoded {
        store.infer(literals, Rule("conditional_decoding"), &parents);
    }
    for clause in users.into_iter().chain(conditionals.0.into_values()) {
        store.cnf.models_changed = true;
        store.remove(clause);
    }
    Ok(())
}

impl Conditionals {
    /// More than so many are no encoding.
    const MOST: usize = 64;

    fn of(store: &Store) -> Conditionals {
        let terms = &store.cnf.terms;
        let defined = |clause| {
            let &[unit] = store.literals(clause) else { return None };
            let symbol = [unit, unit.flipped()].into_iter().find_map(|unit| match view(terms, unit)? {
                (symbol, [x, other, y, z]) if x == other && y == unit.right => {
                    let are_variables = [x, y, z].iter().all(|term| term.is_variable());
                    (are_variables && x != y && x != z && y != z).then_some(symbol)
                }
                _ => None,
            })?;
            (store.is_alive(clause) && !terms.signature[symbol].is_interpreted()).then_some((symbol, clause))
        };
        Conditionals((0..store.len()).filter_map(defined).take(Self::MOST).collect())
    }

    /// The Horn clause that a unit encodes, and the clauses that it follows from.
    fn decode(&self, terms: &Terms, clause: usize, unit: &[Literal]) -> Option<(Vec<Literal>, Vec<usize>)> {
        let &[mut head] = unit else { return None };
        let (mut literals, mut parents) = (Vec::new(), vec![clause]);
        if terms.size(head.left) < terms.size(head.right) {
            head = head.flipped();
        }
        while let Some((symbol, [s, t, u, v])) = view(terms, head)
            && let Some(definition) = self.0.get(&symbol).filter(|_| v == head.right)
        {
            literals.push(Literal::equation(false, s, t));
            parents.extend(Some(definition).filter(|definition| !parents.contains(definition)));
            head.left = u;
        }
        literals.push(head);
        let mut is_rid = true;
        for side in literals.iter().flat_map(|literal| literal.sides()) {
            terms.walk(side, &mut |term| {
                is_rid &= term.is_variable() || !self.0.contains_key(&terms.head(term))
            });
        }
        is_rid.then_some((literals, parents))
    }
}

/// The left side of a positive equation, if it has four arguments.
fn view(terms: &Terms, literal: Literal) -> Option<(Symbol, [Term; 4])> {
    let is_apt = literal.positive && literal.is_equation() && !literal.left.is_variable();
    let arguments = is_apt.then(|| terms.args(literal.left))?.try_into().ok()?;
    Some((terms.head(literal.left), arguments))
}
