//! Equational definitions: unit clauses
//!
//! ```text
//! f(X1, ..., Xn) = t
//! ```
//!
//! where the variables are distinct and include those of `t`, and `f` does not occur in `t`. Once `f` occurs
//! nowhere else, any model of the other clauses extends to the definition.

use rustc_hash::FxHashMap;
use solvers::{Budget, Stop};

use super::store::Store;
use crate::clauses::Rule;
use crate::logic::{Literal, Symbol, Term, Terms};

/// A definition stays folded if it would make a clause grow past this size.
const LARGEST_CLAUSE: u64 = 200;

struct Definition {
    symbol: Symbol,
    /// Each parameter's position.
    parameters: FxHashMap<Term, usize>,
    body: Term,
}

impl Definition {
    fn new(terms: &Terms, head: Term, body: Term) -> Option<Definition> {
        if head.is_variable() || !terms.args(head).iter().all(|argument| argument.is_variable()) {
            return None;
        }
        let symbol = terms.head(head);
        let parameters: FxHashMap<Term, usize> = terms.args(head).iter().copied().zip(0..).collect();
        let free = !terms.signature[symbol].distinct && !terms.signature[symbol].is_interpreted();
        let mut proper = free && parameters.len() == terms.arity(head);
        terms.walk(body, &mut |term| {
            proper &=
                if term.is_variable() { parameters.contains_key(&term) } else { terms.head(term) != symbol };
        });
        proper.then_some(Definition { symbol, parameters, body })
    }

    /// The ways in which a clause is a definition.
    fn all(store: &Store, clause: usize) -> Vec<Definition> {
        match *store.literals(clause) {
            [unit] if unit.positive && unit.is_equation() && store.is_alive(clause) => [unit, unit.flipped()]
                .into_iter()
                .filter_map(|unit| Definition::new(&store.cnf.terms, unit.left, unit.right))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn unfold(&self, terms: &mut Terms, term: Term) -> Term {
        if term.is_variable() {
            return term;
        }
        let term = terms.map_args(term, |terms, argument| self.unfold(terms, argument));
        if terms.head(term) != self.symbol {
            return term;
        }
        let arguments = terms.args(term).to_vec();
        terms.substitute(self.body, &mut |parameter| arguments[self.parameters[&parameter]])
    }
}

/// Removes the definitions of functions that occur nowhere else.
pub(super) fn remove_unused(store: &mut Store, budget: &mut Budget) -> Result<(), Stop> {
    let mut pending: Vec<usize> = (0..store.len()).collect();
    while let Some(clause) = pending.pop() {
        store.charge(budget)?;
        if Definition::all(store, clause).iter().any(|definition| store.count((definition.symbol, true)) == 1)
        {
            store.cnf.models_changed = true;
            store.next_stage();
            for used in store.remove(clause) {
                if store.count(used) == 1 {
                    pending.extend(store.holders(used));
                }
            }
        }
    }
    Ok(())
}

/// Rewrites with each definition in turn, and removes it.
pub(super) fn unfold(store: &mut Store, budget: &mut Budget) -> Result<(), Stop> {
    // A rewritten definition goes to the end of the list, and has its turn there.
    let mut clause = 0;
    while clause < store.len() {
        store.charge(budget)?;
        let rarest =
            Definition::all(store, clause).into_iter().min_by_key(|it| store.count((it.symbol, true)));
        if let Some(definition) = rarest {
            unfold_one(store, clause, &definition, budget)?;
        }
        clause += 1;
    }
    Ok(())
}

fn unfold_one(
    store: &mut Store,
    source: usize,
    definition: &Definition,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let mut rewritten = Vec::new();
    for user in store.holders((definition.symbol, true)).into_iter().filter(|&user| user != source) {
        let old = store.literals(user).to_vec();
        let terms = &mut store.cnf.terms;
        let new: Vec<Literal> =
            old.iter().map(|literal| literal.map(|side| definition.unfold(terms, side))).collect();
        store.charge(budget)?;
        if store.size(&new) > store.size(&old).max(LARGEST_CLAUSE) {
            return Ok(());
        }
        rewritten.push((user, new));
    }
    store.cnf.models_changed = true;
    store.next_stage();
    for (user, literals) in rewritten {
        store.infer(literals, Rule("definition_unfolding"), &[user, source]);
        store.remove(user);
    }
    store.remove(source);
    Ok(())
}
