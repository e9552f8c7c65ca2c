//! Refutations by resolution, worked out from the trace.

use super::trace::Source;
use super::{Lit, Solver, Var};

/// A clause of a [refutation](Solver::refutation).
#[derive(Clone, Debug, Default)]
pub struct Step {
    /// Its literals, each once.
    pub literals: Vec<Lit>,
    /// If it was added, its number, from 0 by the calls of [`add_clause`](Solver::add_clause).
    pub given: Option<usize>,
    /// Otherwise the indices of earlier steps, which are resolved from left to right.
    pub premises: Vec<usize>,
    /// The variable of each of those resolutions.
    pub pivots: Vec<Var>,
}

impl Solver {
    /// A derivation of the clause that denies the [failed assumptions](Self::failed_assumptions), which is empty if
    /// there are none. That clause comes last, and rests on all the others.
    ///
    /// # Panics
    /// Unless the solver is [`proving`](Self::proving) and `solve` gave false, on assumptions that do not deny each other.
    pub fn refutation(&self) -> Vec<Step> {
        let (trace, root) = (&self.trace, self.refutation.or(self.failure).expect("the clauses are refuted"));
        let details = trace.details.as_ref().expect("only a proving solver has a refutation");
        let reached = trace.reach(root);
        let mut chain =
            Chain { premises: vec![None; self.var_count()], is_met: vec![false; self.var_count()] };
        let (mut steps, mut places) = (Vec::new(), vec![0; reached.len()]);
        for slot in (0..reached.len()).filter(|&slot| reached[slot]) {
            places[slot] = steps.len();
            let place = |&source: &Source| places[trace.slot(source)];
            steps.push(match slot.checked_sub(trace.added) {
                None => {
                    let mut literals = details.given[slot].to_vec();
                    literals.sort_unstable();
                    literals.dedup();
                    Step { literals, given: Some(slot), ..Step::default() }
                }
                Some(node) => {
                    let (first, others) =
                        trace.antecedents[trace.range(node)].split_last().expect("a node has antecedents");
                    let pivots = &details.pivots[trace.range(node).start - node..][..others.len()];
                    chain.resolve(place(first), pivots, others.iter().map(place), &steps)
                }
            });
        }
        without_unused(steps)
    }
}

/// Room for putting one node's resolutions in order. Both tables are by variable.
struct Chain {
    premises: Vec<Option<usize>>,
    is_met: Vec<bool>,
}

impl Chain {
    /// The trace cites a premise for each pivot in any order, and some that minimisation tried in vain. A pivot must
    /// be resolved after all premises that bring it in: in the reverse of the order in which a depth-first search
    /// from the first clause leaves them.
    fn resolve(
        &mut self,
        first: usize,
        pivots: &[Var],
        premises: impl Iterator<Item = usize>,
        steps: &[Step],
    ) -> Step {
        pivots.iter().zip(premises).for_each(|(pivot, premise)| self.premises[pivot.index()] = Some(premise));
        let mut step = Step::default();
        let mut open = Vec::from_iter(steps[first].literals.iter().map(|&lit| (lit, None)));
        while let Some((lit, left)) = open.pop() {
            if let Some(premise) = left {
                step.premises.push(premise);
                step.pivots.push(lit.var());
            } else if !std::mem::replace(&mut self.is_met[lit.var().index()], true) {
                match self.premises[lit.var().index()] {
                    None => step.literals.push(lit),
                    Some(premise) => {
                        open.push((lit, Some(premise)));
                        open.extend(steps[premise].literals.iter().map(|&lit| (lit, None)));
                    }
                }
            }
        }
        for var in pivots.iter().copied().chain(step.literals.iter().map(|lit| lit.var())) {
            (self.premises[var.index()], self.is_met[var.index()]) = (None, false);
        }
        step.premises.push(first);
        step.premises.reverse();
        step.pivots.reverse();
        step
    }
}

fn without_unused(steps: Vec<Step>) -> Vec<Step> {
    let mut is_used = vec![false; steps.len()];
    is_used[steps.len() - 1] = true;
    for (at, step) in steps.iter().enumerate().rev() {
        if is_used[at] {
            step.premises.iter().for_each(|&premise| is_used[premise] = true);
        }
    }
    let (mut places, mut kept) = (vec![0; steps.len()], Vec::new());
    for (at, mut step) in steps.into_iter().enumerate().filter(|&(at, _)| is_used[at]) {
        step.premises.iter_mut().for_each(|premise| *premise = places[*premise]);
        places[at] = kept.len();
        kept.push(step);
    }
    kept
}
