//! Ground joinability (Martin and Nipkow).
//!
//! ```text
//! s = t   is redundant if s and t join however their variables are ordered or identified
//! ```

use rustc_hash::FxHashSet;

use super::rewriting::Rewriter;
use super::units::Units;
use crate::engines::saturation::clause::ClauseId;
use crate::engines::saturation::workspace::{Workspace, rename};
use crate::logic::{Literal, Term};

/// The ordered steps that one side may take.
const STEPS: usize = 100;

pub(super) struct Test<'a> {
    pub(super) rewriter: &'a mut Rewriter,
    pub(super) units: &'a mut Units,
    pub(super) used: &'a mut Vec<ClauseId>,
}

impl Test<'_> {
    /// Whether the clause is a ground joinable equation in at most `limit` variables.
    pub(super) fn holds(&mut self, work: &mut Workspace, clause: &mut [Literal], limit: usize) -> bool {
        let [equation] = *clause else { return false };
        limit > 0
            && equation.positive
            && equation.is_equation()
            && self.rewriter.has_equations()
            && (2..=limit).contains(&rename(work.terms, clause))
            && self.in_every_case(work, clause[0], &mut FxHashSet::default())
    }

    fn in_every_case(
        &mut self,
        work: &mut Workspace,
        equation: Literal,
        done: &mut FxHashSet<Literal>,
    ) -> bool {
        let mut renamed = [equation.map(|side| self.rewriter.normal_form(work, side, self.used))];
        if renamed[0].size(work.terms) > work.size_limit {
            return false;
        }
        rename(work.terms, &mut renamed);
        let [equation] = renamed;
        if self.is_known(work, equation) || !done.insert(equation) {
            return true;
        }
        let mut variables = Vec::new();
        for side in equation.sides() {
            work.terms.walk_variables(side, &mut |variable| variables.push(variable));
        }
        variables.sort_unstable_by_key(|variable| variable.index());
        variables.dedup();
        let mut ranks: Vec<usize> = (0..variables.len()).collect();
        self.in_every_order(work, equation, &mut ranks, 0)
            && (0..variables.len()).all(|i| {
                variables[..i]
                    .iter()
                    .filter(|other| other.variable_sort() == variables[i].variable_sort())
                    .all(|&other| {
                        let merged = equation.map(|side| work.terms.replace(side, variables[i], other));
                        self.in_every_case(work, merged, done)
                    })
            })
    }

    /// Tries every permutation of `ranks[fixed..]`.
    fn in_every_order(
        &mut self,
        work: &mut Workspace,
        equation: Literal,
        ranks: &mut [usize],
        fixed: usize,
    ) -> bool {
        if fixed + 1 >= ranks.len() {
            let mut image =
                |variable: Term| Term::variable(ranks[variable.index()], variable.variable_sort());
            let ranked = equation.map(|side| work.terms.substitute(side, &mut image));
            let reduced = ranked.map(|side| self.reduce(work, side));
            return reduced.size(work.terms) <= work.size_limit && self.is_known(work, reduced);
        }
        (fixed..ranks.len()).all(|i| {
            ranks.swap(fixed, i);
            let joined = self.in_every_order(work, equation, ranks, fixed + 1);
            ranks.swap(fixed, i);
            joined
        })
    }

    fn reduce(&mut self, work: &mut Workspace, mut term: Term) -> Term {
        for _ in 0..STEPS {
            if work.terms.size(term) > work.size_limit {
                break;
            }
            work.order.ordered_variables = true;
            let reduct = self.rewriter.ordered_step(work, term, self.used);
            work.order.ordered_variables = false;
            let Some(reduct) = reduct else { break };
            term = self.rewriter.normal_form(work, reduct, self.used);
        }
        term
    }

    fn is_known(&mut self, work: &Workspace, equation: Literal) -> bool {
        equation.left == equation.right
            || self.units.decide(work.terms, equation).is_some_and(|(unit, positive)| {
                self.used.push(unit);
                positive
            })
    }
}
