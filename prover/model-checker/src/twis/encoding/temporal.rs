//! Next, until and release, with their weights.
//!
//! An operator is followed to the path's end, then once round its loop. Later laps differ only in their weight,
//! which matters only to an interval that starts above 0.

use super::terms::{Bit, Sum, number};
use super::{Encoder, Need, Row};
use crate::halt::Work;
use crate::twis::system::Interval;

/// An until, or a release as the negation of the until of its negated operands.
pub(super) struct Until {
    pub(super) path: usize,
    pub(super) left: Row,
    pub(super) interval: Interval,
    pub(super) right: Row,
    /// What a path does not show must count against the witness: as false for an until, and as true under negation.
    pub(super) is_negated: bool,
}

impl Encoder<'_> {
    pub(super) fn next(&mut self, path: usize, interval: Interval, operand: &[Bit], need: Need) -> Row {
        let positions = self.paths[path].positions.clone();
        let weights = self.weights_for(path, interval);
        let mut row = Vec::from_iter((1..=self.bound).map(|to| {
            let fits = self.terms.within(&(&weights[to] - &weights[to - 1]), interval);
            self.terms.all([positions[to].is_reached, fits, operand[to]])
        }));
        row.push(if need == Need::Start { Bit::FALSE } else { self.at_loop(path, &row) });
        row
    }

    pub(super) fn until(&mut self, until: &Until, need: Need) -> Work<Row> {
        let weights = self.weights_for(until.path, until.interval);
        if need == Need::Start || until.interval == Interval::ALL {
            return Ok(self.since(until, &weights, &weights[0], need));
        }
        if need == Need::Once {
            let origin = self.terms.integer("origin");
            let row = self.since(until, &weights, &origin, need);
            let holds = |(holds, weight)| {
                let is_origin = self.terms.equal(&origin, weight);
                self.terms.all([is_origin, holds])
            };
            return Ok(row.into_iter().zip(&weights).map(holds).collect());
        }
        (0..=self.bound)
            .map(|at| self.check().map(|()| self.since(until, &weights, &weights[at], need)[at]))
            .collect()
    }

    /// No weights are needed where all are allowed.
    fn weights_for(&mut self, path: usize, interval: Interval) -> Vec<Sum> {
        if interval == Interval::ALL { vec![number(0); self.bound + 1] } else { self.weights(path).to_vec() }
    }

    fn at_loop(&mut self, path: usize, row: &[Bit]) -> Bit {
        let lasso = self.lasso(path);
        self.terms.meet(&lasso.starts, row)
    }

    /// Whether the operator holds at each position, with weights counted from `origin`.
    fn since(&mut self, until: &Until, weights: &[Sum], origin: &Sum, need: Need) -> Row {
        let weights = Vec::from_iter(weights.iter().map(|weight| weight - origin));
        let positions = self.paths[until.path].positions.clone();
        let sees_all = need == Need::Start && until.interval.from == 0 && !until.is_negated;
        let mut goes_on = if sees_all { Bit::FALSE } else { self.round_the_loop(until, &weights) };
        let mut row = vec![Bit::FALSE; self.bound + 1];
        for at in (0..=self.bound).rev() {
            if until.is_negated {
                let is_over = self.terms.past(&weights[at], until.interval);
                goes_on = self.terms.any([is_over, goes_on]);
            }
            row[at] = self.unfold(until, at, &weights[at], goes_on);
            goes_on = self.terms.all([positions[at].is_reached, row[at]]);
        }
        row
    }

    /// Whether the path loops, and the operator holds from its last position on.
    fn round_the_loop(&mut self, until: &Until, weights: &[Sum]) -> Bit {
        let lap = if until.interval == Interval::ALL { number(0) } else { self.lap(until.path) };
        let mut goes_on = self.later_laps(until, weights, &lap);
        let mut row = vec![Bit::FALSE; self.bound];
        for at in (0..self.bound).rev() {
            row[at] = self.unfold(until, at, &(&weights[at] + &lap), goes_on);
            goes_on = row[at];
        }
        self.at_loop(until.path, &row)
    }

    /// The operator at a position of this weight, given whether it holds at the next.
    fn unfold(&mut self, until: &Until, at: usize, weight: &Sum, goes_on: Bit) -> Bit {
        let signed = |bit: Bit| if until.is_negated { !bit } else { bit };
        let fits = self.terms.within(weight, until.interval);
        let ways =
            [self.terms.all([fits, until.right[at]]), self.terms.all([until.left[at], signed(goes_on)])];
        signed(self.terms.any(ways))
    }

    /// The operator after a whole lap, in which the left operand has had its say.
    fn later_laps(&mut self, until: &Until, weights: &[Sum], lap: &Sum) -> Bit {
        let Interval { from, to } = until.interval;
        if from == 0 {
            return Bit::from(until.is_negated);
        }
        let lasso = self.lasso(until.path);
        let goals =
            Vec::from_iter(lasso.contains.iter().zip(&until.right).map(|(&a, &b)| self.terms.all([a, b])));
        let grows = self.terms.at_least(lap, 1);
        if to.is_none() {
            let has_goal = self.terms.any(goals);
            let is_met = self.terms.all([grows, has_goal]);
            return if until.is_negated { !is_met } else { is_met };
        }
        let laps = self.multiple(lap, from);
        let mut is_met_after = |laps: &Sum| {
            let fits = Vec::from_iter(
                weights.iter().map(|weight| self.terms.within(&(weight + laps), until.interval)),
            );
            self.terms.meet(&goals, &fits)
        };
        let is_met = is_met_after(&laps);
        if !until.is_negated {
            return is_met;
        }
        // Each position first comes into the interval in the lap in which that begins, or in the next.
        let is_met_next = is_met_after(&(&laps + lap));
        let at_end = &weights[self.bound] + &laps;
        let not_too_late = [self.terms.equal(&laps, lap), !self.terms.at_least(&(&at_end - lap), from)];
        let parts = [self.terms.at_least(&at_end, from), self.terms.any(not_too_late), !is_met, !is_met_next];
        let is_avoided = self.terms.all(parts);
        self.terms.any([!grows, is_avoided])
    }

    /// The weight of any number of laps, from one to enough for `reach`. A product of unknowns is not linear, so the
    /// number is in binary. Its digits depend on the ratio of the weights, not on their size.
    fn multiple(&mut self, lap: &Sum, reach: u64) -> Sum {
        let most = reach.div_ceil(self.lightest);
        (0..=most.ilog2()).fold(lap.clone(), |sum, digit| {
            let part = self.terms.integer("laps");
            let values = [number(0), lap * &(1 << digit).into()].map(|value| self.terms.equal(&part, &value));
            self.terms.require(values);
            &sum + &part
        })
    }
}
