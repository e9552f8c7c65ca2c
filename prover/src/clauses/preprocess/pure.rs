//! Pure predicate removal: a predicate that occurs with one sign only can make all of its clauses true.

use solvers::{Budget, Stop};

use super::store::Store;
use crate::logic::{Args, Literal, Symbol, Term};

pub(super) fn remove(store: &mut Store, budget: &mut Budget) -> Result<(), Stop> {
    let mut pending: Vec<Symbol> = store.cnf.terms.signature.symbols().collect();
    while let Some(symbol) = pending.pop() {
        store.charge(budget)?;
        let positive = store.count((symbol, true)) > 0;
        if !store.is_predicate(symbol) || positive == (store.count((symbol, false)) > 0) {
            continue;
        }
        let terms = &mut store.cnf.terms;
        let sorts = terms.signature[symbol].arguments.iter();
        let variables: Args = sorts.enumerate().map(|(index, &sort)| Term::variable(index, sort)).collect();
        store.cnf.pure.push(Literal::predicate(positive, terms.apply(symbol, &variables)));
        store.next_stage();
        for clause in store.holders((symbol, positive)) {
            pending.extend(
                store.remove(clause).into_iter().filter(|&used| store.count(used) == 0).map(|used| used.0),
            );
        }
    }
    Ok(())
}
