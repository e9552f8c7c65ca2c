//! Bounded model checking of LTL with past operators, in the linear encoding of Latvala, Biere, Heljanko and
//! Junttila.
//!
//! A counterexample at bound k has k steps. Either its last state equals an earlier one, or it is a prefix that
//! violates the property however it goes on. Path quantifiers are ignored, which is sound for a formula that has
//! only existential ones.

use std::ops::Range;

use rustc_hash::FxHashMap;
use solvers::Budget;
use solvers::circuit::{Aig, Edge, Sat};

use super::{Bounded, Finding};
use crate::halt::Work;
use crate::system::{Formula, Node, Path, System};

/// The model's side of the encoding.
pub(crate) struct Unrolling<'a> {
    pub(crate) aig: Aig,
    pub(crate) path: Path<'a>,
    /// What the counterexample must satisfy.
    goal: Formula,
    /// Whether a prefix counts, since each goes on to a fair path.
    allows_prefix: bool,
    /// The state at which the loop starts, unless no loop is needed.
    loop_state: Option<Vec<Edge>>,
    /// By step: whether the loop starts there, and whether it is part of the loop.
    starts: Vec<Edge>,
    in_loop: Vec<Edge>,
    /// For an invariant, by state: whether the path goes so far.
    exists: Option<Vec<Edge>>,
}

impl<'a> Unrolling<'a> {
    /// The unrolling to bound 0, and its constraint. See [`Path::initial`] for `exposed`.
    pub(crate) fn new(
        system: &'a System,
        property: Formula,
        allows_prefix: bool,
        exposed: &'a [bool],
    ) -> (Self, Edge) {
        let mut aig = Aig::default();
        let (path, initial) = Path::initial(system, &mut aig, exposed);
        let needs_loops = !allows_prefix || system.formulae.as_invariant(property).is_none();
        let loop_state = needs_loops.then(|| system.bits.iter().map(|_| aig.fresh()).collect());
        let (starts, in_loop) = Default::default();
        (
            Unrolling {
                aig,
                path,
                goal: !property,
                allows_prefix,
                loop_state,
                starts,
                in_loop,
                exists: None,
            },
            initial,
        )
    }

    /// The unrolling to one bound, and all its constraints. A shorter counterexample grows to that length.
    pub(crate) fn to_bound(
        system: &'a System,
        property: Formula,
        allows_prefix: bool,
        exposed: &'a [bool],
        bound: usize,
        budget: &Budget,
    ) -> Work<(Self, Edge)> {
        let (mut this, initial) = Unrolling::new(system, property, allows_prefix, exposed);
        let mut constraints = vec![initial];
        for _ in 0..bound {
            constraints.push(this.extend());
            this.aig.charge(this.path.step_work(), budget)?;
        }
        constraints.push(this.ending());
        let all = this.aig.all(constraints);
        Ok((this, all))
    }

    /// The same for `G p` as an invariant, which a path violates also if it ends soon after.
    pub(crate) fn for_invariant(
        system: &'a System,
        property: Formula,
        exposed: &'a [bool],
        bound: usize,
        budget: &Budget,
    ) -> Work<(Self, Edge)> {
        let (mut this, initial) = Unrolling::new(system, property, true, exposed);
        let (mut constraints, mut exists) = (vec![initial], vec![Edge::TRUE]);
        for at in 0..bound {
            let goes_on = if system.is_plainly_total() { Edge::TRUE } else { this.aig.fresh() };
            let step = this.extend();
            exists.push(this.aig.and(exists[at], goes_on));
            constraints.push(this.aig.implies(exists[at + 1], step));
            this.aig.charge(this.path.step_work(), budget)?;
        }
        this.exists = Some(exists);
        let all = this.aig.all(constraints);
        Ok((this, all))
    }

    fn loops(&self) -> Edge {
        self.in_loop.last().copied().unwrap_or(Edge::FALSE)
    }

    /// Adds a step, and gives constraints that hold at all later bounds too.
    fn extend(&mut self) -> Edge {
        let (earlier, aig) = (self.loops(), &mut self.aig);
        let (mut start, mut is_start) = (Edge::FALSE, Edge::TRUE);
        if let Some(state) = &self.loop_state {
            let chosen = aig.fresh();
            start = aig.and(chosen, !earlier);
            let same = self.path.same_state(aig, state, &self.path.frames[self.path.len()]);
            is_start = aig.implies(start, same);
        }
        self.starts.push(start);
        self.in_loop.push(aig.or(earlier, start));
        let step = self.path.extend(aig);
        aig.and(step, is_start)
    }

    /// What holds at this bound alone: the loop closes and is fair, or else a prefix is allowed.
    fn ending(&mut self) -> Edge {
        let (loops, system, aig) = (self.loops(), self.path.system, &mut self.aig);
        let Some(state) = &self.loop_state else { return Edge::TRUE };
        let mut conditions = vec![self.path.same_state(aig, state, &self.path.frames[self.path.len()])];
        let mut recurs = |aig: &mut Aig, edge| {
            let values: Vec<Edge> = (0..self.path.len()).map(|at| self.path.at(aig, at, edge)).collect();
            aig.select(self.in_loop.iter().copied().zip(values))
        };
        conditions.extend(system.justice.iter().map(|&edge| recurs(aig, edge)));
        for &(request, response) in &system.compassion {
            let (request, response) = (recurs(aig, request), recurs(aig, response));
            conditions.push(aig.implies(request, response));
        }
        let closes = aig.all(conditions);
        aig.ite(loops, closes, Edge::constant(self.allows_prefix))
    }

    /// That the last state of a stand-in has the bits that it has where the loop starts, if there is one.
    pub(crate) fn closes(&mut self, stand_in: &Path, bits: Range<usize>) -> Edge {
        let (last, mut conditions) = (&stand_in.frames[stand_in.len()], Vec::new());
        for (&start, frame) in self.starts.iter().zip(&stand_in.frames) {
            let same = self.aig.same(bits.clone().map(|bit| (frame[bit], last[bit])));
            conditions.push(self.aig.implies(start, same));
        }
        self.aig.all(conditions)
    }

    /// All that [`violation`](Self::violation) reads besides the states and inputs.
    pub(crate) fn shape(&self) -> Vec<Edge> {
        self.starts.iter().chain(self.exists.iter().flatten()).copied().chain([self.loops()]).collect()
    }

    /// The property's side: that the path, or one that stands in for it, violates the property.
    pub(crate) fn violation(&mut self, stand_in: Option<&mut Path<'a>>) -> Edge {
        let loops = self.loops();
        let (path, aig) = (stand_in.unwrap_or(&mut self.path), &mut self.aig);
        if let (Some(exists), &[.., bad]) = (&self.exists, &path.system.formulae[self.goal].operands()[..])
            && let Node::Atom { edge, reads_step } = path.system.formulae[bad]
        {
            let exists = &exists[usize::from(reads_step)..];
            let bad: Vec<Edge> = (0..exists.len()).map(|at| path.at(aig, at, edge)).collect();
            return aig.select(exists.iter().copied().zip(bad));
        }
        let on_prefix = if self.allows_prefix { holds(path, aig, self.goal, None) } else { Edge::FALSE };
        let on_lasso =
            if loops == Edge::FALSE { loops } else { holds(path, aig, self.goal, Some(&self.starts)) };
        aig.ite(loops, on_lasso, on_prefix)
    }
}

/// Whether the formula holds on the lasso with these loop selectors, or without them on the prefix.
///
/// A subformula has a value at each position of each round of the loop, up to the round from which its past
/// operators can no longer tell rounds apart.
fn holds(path: &mut Path, aig: &mut Aig, formula: Formula, starts: Option<&[Edge]>) -> Edge {
    let formulae = &path.system.formulae;
    let length = starts.map_or(path.len() + 1, <[Edge]>::len);
    let at_start = |aig: &mut Aig, row: &[Edge]| {
        aig.select(starts.unwrap_or_default().iter().copied().zip(row.iter().copied()))
    };
    let mut values: FxHashMap<Formula, Vec<Vec<Edge>>> = FxHashMap::default();
    for part in formulae.below(formula) {
        let node = formulae[part];
        let operands: Vec<&Vec<Vec<Edge>>> = node.operands().iter().map(|operand| &values[operand]).collect();
        let is_past = matches!(node, Node::Yesterday(..) | Node::Since(..) | Node::Trigger(..));
        let rounds = operands.iter().map(|rows| rows.len()).max().unwrap_or(1)
            + usize::from(is_past && starts.is_some());
        let operand = |which: usize, round: usize| &operands[which][round.min(operands[which].len() - 1)];
        let is_weak = matches!(node, Node::Release(..) | Node::Trigger(..));
        let expand = |aig: &mut Aig, round: usize, at: usize, rest: Edge| {
            let [f, g, rest] =
                [operand(0, round)[at], operand(1, round)[at], rest].map(|edge| edge.negated_if(is_weak));
            let goes_on = aig.and(f, rest);
            aig.or(g, goes_on).negated_if(is_weak)
        };
        let mut rows = vec![vec![Edge::FALSE; length]; rounds];
        match node {
            Node::Atom { edge, reads_step } => {
                let known = if reads_step { path.len() } else { length };
                (0..known).for_each(|at| rows[0][at] = path.at(aig, at, edge));
            }
            Node::And(..) | Node::Or(..) => {
                let gate = if matches!(node, Node::And(..)) { Aig::and } else { Aig::or };
                for (round, row) in rows.iter_mut().enumerate() {
                    *row = operand(0, round)
                        .iter()
                        .zip(operand(1, round))
                        .map(|(&f, &g)| gate(aig, f, g))
                        .collect();
                }
            }
            Node::Next(..) => {
                for (round, row) in rows.iter_mut().enumerate() {
                    *row = [&operand(0, round)[1..], &[at_start(aig, operand(0, round + 1))]].concat();
                }
            }
            Node::Until(..) | Node::Release(..) => {
                // A first pass over the last round finds the value at the start of the loop.
                let passes = starts.map(|_| rounds - 1).into_iter().chain((0..rounds).rev());
                let mut rest = Edge::constant(is_weak && starts.is_some());
                for round in passes {
                    for at in (0..length).rev() {
                        rest = expand(aig, round, at, rest);
                        rows[round][at] = rest;
                    }
                    rest = at_start(aig, &rows[round]);
                }
            }
            Node::Yesterday(..) | Node::Since(..) | Node::Trigger(..) => {
                let mut before = Edge::constant(is_weak || matches!(node, Node::Yesterday(true, _)));
                for (round, row) in rows.iter_mut().enumerate() {
                    let end_of_last_round = before;
                    for (at, value) in row.iter_mut().enumerate() {
                        if let Some(starts) = starts.filter(|_| round > 0) {
                            before = aig.ite(starts[at], end_of_last_round, before);
                        }
                        (*value, before) = match node {
                            Node::Yesterday(..) => (before, operand(0, round)[at]),
                            _ => [expand(aig, round, at, before); 2].into(),
                        };
                    }
                }
            }
        }
        values.insert(part, rows);
    }
    values[&formula][0][0]
}

/// Looks for a shortest counterexample, with one solver for all bounds.
pub(super) struct BoundedLtl<'a> {
    unrolling: Unrolling<'a>,
    sat: Sat,
    bound: usize,
}

impl<'a> BoundedLtl<'a> {
    pub(super) fn new(system: &'a System, property: Formula, allows_prefix: bool) -> Self {
        let (unrolling, initial) = Unrolling::new(system, property, allows_prefix, &[]);
        let mut sat = Sat::default();
        sat.assert(&unrolling.aig, initial);
        BoundedLtl { unrolling, sat, bound: 0 }
    }
}

impl Bounded for BoundedLtl<'_> {
    fn bound(&self) -> usize {
        self.bound
    }

    fn attempt(&mut self, budget: &Budget) -> Work<Option<Finding>> {
        let unrolling = &mut self.unrolling;
        if unrolling.path.len() < self.bound {
            let step = unrolling.extend();
            self.sat.assert(&unrolling.aig, step);
            unrolling.aig.charge(unrolling.path.step_work() + 100 * self.bound as u64, budget)?;
        }
        let assumptions = [unrolling.ending(), unrolling.violation(None)];
        if !self.sat.solve(&unrolling.aig, &assumptions, budget)? {
            self.bound += 1;
            return Ok(None);
        }
        let value = self.sat.model(&unrolling.aig);
        let loop_start = unrolling.starts.iter().position(|&start| value(start));
        Ok(Some(Finding::fails(Some(self.bound), Some(Ok(unrolling.path.witness(value, loop_start))))))
    }
}
