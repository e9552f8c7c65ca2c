//! Blocked clause elimination (Kiesl, Suda, Seidl, Tompits and Biere, "Blocked clauses in first-order logic").
//!
//! A literal blocks its clause if all of its [resolvents](super::resolvent) with other clauses are tautologies.
//! Where a model falsifies the clause, making that literal true then harms no other clause. The partner's
//! further literals of the same predicate and sign may turn false with it, so they do not count.

use std::collections::VecDeque;

use solvers::{Budget, Stop};

use super::resolvent::{LARGEST, Resolvent, resolve};
use super::store::Store;
use crate::clauses::clausify::is_tautology;
use crate::logic::Literal;

/// A literal with more partners is not tried.
const MOST_PARTNERS: usize = 64;

pub(super) fn remove(store: &mut Store, budget: &mut Budget) -> Result<(), Stop> {
    let mut pending: VecDeque<usize> = (0..store.len()).collect();
    let mut queued = vec![true; store.len()];
    while let Some(clause) = pending.pop_front() {
        queued[clause] = false;
        if !store.is_alive(clause) || !is_blocked(store, clause, budget)? {
            continue;
        }
        store.cnf.models_changed = true;
        store.next_stage();
        for (symbol, positive) in store.remove(clause) {
            if store.is_predicate(symbol) && store.count((symbol, positive)) <= MOST_PARTNERS {
                let partners = store.holders((symbol, !positive)).into_iter();
                pending.extend(partners.filter(|&partner| !std::mem::replace(&mut queued[partner], true)));
            }
        }
    }
    Ok(())
}

fn is_blocked(store: &mut Store, clause: usize, budget: &mut Budget) -> Result<bool, Stop> {
    if store.size(store.literals(clause)) <= LARGEST {
        for position in 0..store.literals(clause).len() {
            store.charge(budget)?;
            let mark = store.cnf.terms.mark();
            let blocked = blocks(store, clause, position);
            store.cnf.terms.release(mark);
            if blocked {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn blocks(store: &mut Store, clause: usize, position: usize) -> bool {
    let literal = store.literals(clause)[position];
    let Some(symbol) = store.predicate(literal) else { return false };
    let opposite = (symbol, !literal.positive);
    if store.count(opposite) > MOST_PARTNERS {
        return false;
    }
    let mut rest = store.literals(clause).to_vec();
    rest.remove(position);
    let equality = store.has_equality();
    store.holders(opposite).into_iter().filter(|&partner| partner != clause).all(|partner| {
        if store.size(store.literals(partner)) > LARGEST {
            return false;
        }
        let is_mate =
            |other: &Literal| other.positive != literal.positive && store.predicate(*other) == Some(symbol);
        let (mates, others): (Vec<_>, Vec<_>) = store.literals(partner).iter().copied().partition(is_mate);
        mates.iter().all(|mate| {
            match resolve(&mut store.cnf.terms, [literal.left, mate.left], [&rest, &others], equality) {
                Resolvent::Clause(literals) => is_tautology(&literals),
                Resolvent::Needless => true,
                Resolvent::TooLarge => false,
            }
        })
    })
}
