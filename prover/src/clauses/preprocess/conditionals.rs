//! Horn clauses that were encoded as equations (Claessen and Smallbone) are decoded:
//!
//! ```text
//! if(X, X, Y, Z) = Y    if(s, t, u, v) = v
//! ────────────────────────────────────────
//!              s ≠ t ∨ u = v
//! ```
//!
//! The proof does this by one superposition with `X ≠ W ∨ if(X, W, Y, Z) = Y` for each condition, since a checker
//! that is shown only the result has to guess which of several like conditions is which.
//!
//! If `if` has no other use, a model of the conclusions extends to the premises: let it be if-then-else.

use rustc_hash::FxHashMap;
use solvers::{Budget, Stop};

use super::store::Store;
use crate::clauses::{Cnf, Rule, Step};
use crate::logic::{Literal, Symbol, Term, Terms};

/// Each with the clause that defines it.
struct Conditionals(FxHashMap<Symbol, usize>);

/// A condition that is taken out of an equation.
struct Layer {
    conditional: Symbol,
    condition: Literal,
    rest: Literal,
}

/// Decodes every use of every conditional, or none.
pub(super) fn decode(store: &mut Store, budget: &mut Budget) -> Result<(), Stop> {
    let conditionals = Conditionals::of(store);
    let mut users: Vec<usize> = conditionals.0.keys().flat_map(|&it| store.holders((it, true))).collect();
    users.retain(|user| !conditionals.0.values().any(|definition| definition == user));
    users.sort_unstable();
    users.dedup();
    store.charge(budget)?;
    let decoded = users.iter().map(|&user| conditionals.decode(&store.cnf.terms, store.literals(user)));
    let Some(decoded) = decoded.collect::<Option<Vec<_>>>() else { return Ok(()) };
    store.next_stage();
    let mut lemmas = FxHashMap::default();
    for (&user, layers) in users.iter().zip(decoded) {
        let (mut step, mut literals, mut parents) = (store.cnf.clauses[user].step, Vec::new(), vec![user]);
        for Layer { conditional, condition, rest } in layers {
            let definition = conditionals.0[&conditional];
            let lemma = *lemmas.entry(conditional).or_insert_with(|| flatten(store, conditional, definition));
            literals.pop();
            literals.extend([condition, rest]);
            step = store.cnf.derivation.infer(&literals, Rule("superposition"), &[step, lemma]);
            parents.push(definition);
        }
        store.infer_through(literals, Rule("conditional_decoding"), &[step], &parents);
    }
    for clause in users.into_iter().chain(conditionals.0.into_values()) {
        store.cnf.models_changed = true;
        store.remove(clause);
    }
    Ok(())
}

/// Derives `X ≠ W ∨ if(X, W, Y, Z) = Y`.
fn flatten(store: &mut Store, conditional: Symbol, definition: usize) -> Step {
    let Cnf { terms, derivation, clauses, .. } = &mut *store.cnf;
    let variables @ [x, w, y, _] =
        std::array::from_fn(|index| Term::variable(index, terms.signature[conditional].arguments[index]));
    let literals =
        [Literal::equation(false, x, w), Literal::equation(true, terms.apply(conditional, &variables), y)];
    derivation.infer(&literals, Rule("flattening"), &[clauses[definition].step])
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

    /// The conditions of the Horn clause that a unit encodes, from the outside in.
    fn decode(&self, terms: &Terms, unit: &[Literal]) -> Option<Vec<Layer>> {
        let &[mut rest] = unit else { return None };
        if terms.size(rest.left) < terms.size(rest.right) {
            rest = rest.flipped();
        }
        let mut layers = Vec::new();
        while let Some((conditional, [s, t, u, v])) = view(terms, rest)
            && self.0.contains_key(&conditional)
            && v == rest.right
        {
            rest.left = u;
            layers.push(Layer { conditional, condition: Literal::equation(false, s, t), rest });
        }
        let mut is_rid = true;
        for side in layers.iter().map(|it| it.condition).chain([rest]).flat_map(|it| it.sides()) {
            terms.walk(side, &mut |term| {
                is_rid &= term.is_variable() || !self.0.contains_key(&terms.head(term))
            });
        }
        is_rid.then_some(layers)
    }
}

/// The left side of a positive equation, if it has four arguments.
fn view(terms: &Terms, literal: Literal) -> Option<(Symbol, [Term; 4])> {
    let is_apt = literal.positive && literal.is_equation() && !literal.left.is_variable();
    let arguments = is_apt.then(|| terms.args(literal.left))?.try_into().ok()?;
    Some((terms.head(literal.left), arguments))
}
