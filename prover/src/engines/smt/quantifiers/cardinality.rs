//! Bounds on the sizes of sorts. They are assumptions, so a refutation never rests on one.

use std::collections::BTreeMap;

use solvers::sat::Lit;
use solvers::smt::{Literal, Solver, Sort};

use super::Candidate;

/// For each sort that has been too large: its size, and the proposition that it has no more elements.
#[derive(Default)]
pub(super) struct Cardinalities(BTreeMap<Sort, (usize, Literal)>);

fn bound(solver: &mut Solver, size: usize) -> (usize, Literal) {
    (size, Literal::holds(solver.exprs.constant(Sort::Boolean)))
}

impl Cardinalities {
    pub(super) fn assumptions(&self, solver: &mut Solver) -> Vec<Lit> {
        self.0.values().map(|&(_, bound)| solver.lit(bound)).collect()
    }

    /// Lets the smallest sort grow whose bound has failed. False if none has.
    pub(super) fn grow(&mut self, solver: &mut Solver) -> bool {
        let failed: Vec<Literal> =
            solver.failed_assumptions().iter().map(|&lit| solver.meaning(lit)).collect();
        let blamed = self.0.values_mut().filter(|(_, bound)| failed.contains(bound));
        let Some(smallest) = blamed.min_by_key(|(size, _)| *size) else { return false };
        solver.add(&[!smallest.1], usize::MAX);
        *smallest = bound(solver, smallest.0 + 1);
        true
    }

    /// Demands of each surplus element that it is one of the first, unless two of those are equal. True if there
    /// is any.
    pub(super) fn enforce(&mut self, solver: &mut Solver, candidate: &Candidate) -> bool {
        let mut any = false;
        for (&sort, elements) in candidate.elements.iter().filter(|(sort, _)| !sort.is_numeric()) {
            let (size, bound) = *self.0.entry(sort).or_insert_with(|| bound(solver, 1));
            let Some((kept, surplus @ [_, ..])) = elements.split_at_checked(size) else { continue };
            let pairs =
                (0..size).flat_map(|at| kept[..at].iter().map(move |&other| Literal::equal(kept[at], other)));
            let escapes: Vec<Literal> = pairs.chain([!bound]).collect();
            for &element in surplus {
                let cases = kept.iter().map(|&other| Literal::equal(element, other));
                solver.add(&Vec::from_iter(cases.chain(escapes.iter().copied())), usize::MAX);
            }
            any = true;
        }
        any
    }
}
