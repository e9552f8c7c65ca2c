//! Predicate elimination (Khasidashvili and Korovin, "Predicate elimination for preprocessing in first-order
//! theorem proving").
//!
//! If no clause has two literals of a predicate, its clauses can give way to all of their
//! [resolvents](super::resolvent) on it. That is done where the clause set does not grow, and so inlines
//! definitions that are short or seldom used.

use std::collections::VecDeque;

use solvers::{Budget, Stop};

use super::resolvent::{LARGEST, Resolvent, resolve};
use super::store::Store;
use crate::clauses::Rule;
use crate::clauses::clausify::normalise;
use crate::logic::{Literal, Symbol, Term};

/// A predicate with more pairs of clauses is not tried.
const MOST_PAIRS: usize = 400;
/// By how many symbols the clauses may grow, if their number and that of their literals do not.
const SLACK: u64 = 8;

pub(super) fn eliminate(store: &mut Store, budget: &mut Budget) -> Result<(), Stop> {
    let pairs =
        |store: &Store, symbol| store.count((symbol, true)).saturating_mul(store.count((symbol, false)));
    let signature = &store.cnf.terms.signature;
    let mut queued = vec![true; signature.len()];
    let mut pending: Vec<Symbol> = signature.symbols().filter(|&symbol| store.is_predicate(symbol)).collect();
    pending.sort_by_key(|&symbol| pairs(store, symbol));
    let mut pending = VecDeque::from(pending);
    while let Some(symbol) = pending.pop_front() {
        store.charge(budget)?;
        queued[symbol.index()] = false;
        if pairs(store, symbol) > MOST_PAIRS {
            continue;
        }
        let mark = store.cnf.terms.mark();
        let Some(resolvents) = resolvents(store, symbol) else {
            store.cnf.terms.release(mark);
            continue;
        };
        store.next_stage();
        for (literals, parents) in resolvents {
            store.infer(literals, Rule("predicate_elimination"), &parents);
        }
        for clause in [true, false].map(|positive| store.holders((symbol, positive))).concat() {
            store.cnf.models_changed = true;
            let neighbours = store.remove(clause).into_iter().map(|(other, _)| other);
            pending.extend(neighbours.filter(|other| !std::mem::replace(&mut queued[other.index()], true)));
        }
    }
    Ok(())
}

/// A clause, split into the atom to resolve on and the other literals.
struct Premise {
    clause: usize,
    atom: Term,
    rest: Vec<Literal>,
}

fn premises(store: &mut Store, symbol: Symbol, positive: bool) -> Option<Vec<Premise>> {
    let holders = store.holders((symbol, positive));
    let split = |clause| {
        let literals = Some(store.literals(clause)).filter(|literals| store.size(literals) <= LARGEST)?;
        let (own, rest): (Vec<Literal>, _) =
            literals.iter().partition(|&&it| store.predicate(it) == Some(symbol));
        store.cnf.terms.tick(10);
        (own.len() == 1).then(|| Premise { clause, atom: own[0].left, rest })
    };
    holders.into_iter().map(split).collect()
}

/// The resolvents with their parents, unless they outweigh those.
fn resolvents(store: &mut Store, symbol: Symbol) -> Option<Vec<(Vec<Literal>, [usize; 2])>> {
    let (positives, negatives) = (premises(store, symbol, true)?, premises(store, symbol, false)?);
    let old = || positives.iter().chain(&negatives).map(|premise| store.literals(premise.clause));
    let mut length: usize = old().map(<[Literal]>::len).sum();
    let mut size: u64 = SLACK + old().map(|literals| store.size(literals)).sum::<u64>();
    let equality = store.has_equality();
    let mut all = Vec::new();
    for a in &positives {
        for b in &negatives {
            let mut literals =
                match resolve(&mut store.cnf.terms, [a.atom, b.atom], [&a.rest, &b.rest], equality) {
                    Resolvent::Clause(literals) => literals,
                    Resolvent::Needless => continue,
                    Resolvent::TooLarge => return None,
                };
            if normalise(&mut store.cnf.terms, &mut literals) {
                length = length.checked_sub(literals.len())?;
                size = size.checked_sub(store.size(&literals))?;
                all.push((literals, [a.clause, b.clause]));
            }
        }
    }
    (all.len() <= positives.len() + negatives.len()).then_some(all)
}
