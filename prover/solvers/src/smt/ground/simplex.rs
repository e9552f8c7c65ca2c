//! The simplex method for bounds that come and go, after Dutertre and de Moura.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::budget::{Budget, Stop};
use crate::number::{Rational, merge};
use crate::sat::Lit;

/// A number plus a multiple of an infinitesimal, by which strict bounds become weak ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Delta(pub(super) Rational, pub(super) Rational);

impl Delta {
    #[inline]
    fn add_multiple(&mut self, factor: &Rational, other: &Delta) {
        self.0 += &(factor * &other.0);
        if !other.1.is_zero() {
            self.1 += &(factor * &other.1);
        }
    }

    fn minus(&self, other: &Delta) -> Delta {
        Delta(&self.0 - &other.0, &self.1 - &other.1)
    }
}

/// A variable of the tableau.
pub(super) type Unknown = usize;

pub(super) const LOWER: usize = 0;
pub(super) const UPPER: usize = 1;

#[derive(Clone, Debug)]
pub(super) struct Bound {
    pub(super) value: Delta,
    pub(super) reason: Lit,
}

#[derive(Debug, Default)]
struct State {
    value: Delta,
    bounds: [Option<Bound>; 2],
    /// The row that defines it, if it is basic. Otherwise its value is within its bounds.
    row: Option<usize>,
    /// The rows that mention it.
    column: Vec<u32>,
    suspect: bool,
    /// What it is the sum of, if its row may be dropped.
    sum: Box<[(Unknown, Rational)]>,
    /// Whether its row has been dropped. It then has no bounds, and its value is stale.
    is_dormant: bool,
}

impl State {
    fn violated_side(&self) -> Option<usize> {
        let [lower, upper] = &self.bounds;
        if lower.as_ref().is_some_and(|bound| self.value < bound.value) {
            return Some(LOWER);
        }
        upper.as_ref().is_some_and(|bound| self.value > bound.value).then_some(UPPER)
    }

    fn is_at(&self, side: usize) -> bool {
        self.bounds[side].as_ref().is_some_and(|bound| bound.value == self.value)
    }
}

/// A basic unknown as a sum of others, which ascend.
#[derive(Debug)]
struct Row {
    basic: Unknown,
    terms: Vec<(Unknown, Rational)>,
}

impl Row {
    fn position(&self, unknown: Unknown) -> usize {
        self.terms.partition_point(|term| term.0 < unknown)
    }
}

/// After so many pivots in one check, Bland's rule takes over, which cannot cycle.
const FREE_PIVOTS: usize = 200;

#[derive(Debug, Default)]
pub(super) struct Simplex {
    states: Vec<State>,
    rows: Vec<Row>,
    /// The basic unknowns that may be out of bounds.
    suspects: BinaryHeap<Reverse<Unknown>>,
    /// The bounds that were replaced, each with the position on the trail that did it.
    replaced: Vec<(usize, Unknown, usize, Option<Bound>)>,
    /// Whether a sum has a row only from its first bound until a pivot finds it without any.
    pub(super) is_sparing: bool,
    /// The rows that were dropped.
    vacant: Vec<usize>,
    pub(super) work: u64,
}

impl Simplex {
    /// A tableau for very many sums, of which few have bounds at a time.
    pub(super) fn sparing() -> Simplex {
        Simplex { is_sparing: true, ..Simplex::default() }
    }

    pub(super) fn add_unknown(&mut self, value: Rational) -> Unknown {
        self.states.push(State { value: Delta(value, Rational::ZERO), ..State::default() });
        self.states.len() - 1
    }

    /// A new unknown that equals a sum of others.
    pub(super) fn add_sum(&mut self, sum: &[(Unknown, Rational)]) -> Unknown {
        let basic = self.add_unknown(Rational::ZERO);
        if self.is_sparing {
            (self.states[basic].sum, self.states[basic].is_dormant) = (sum.into(), true);
        } else {
            self.add_row(basic, sum);
        }
        basic
    }

    fn add_row(&mut self, basic: Unknown, sum: &[(Unknown, Rational)]) {
        let (mut terms, mut value) = (Vec::new(), Delta::default());
        for (unknown, factor) in sum {
            let state = &self.states[*unknown];
            value.add_multiple(factor, &state.value);
            // A merge for each part of a long sum would take quadratic time.
            if state.row.is_none() && terms.last().is_none_or(|last: &(Unknown, _)| last.0 < *unknown) {
                terms.push((*unknown, factor.clone()));
            } else {
                let itself = [(*unknown, Rational::ONE)];
                let addend = state.row.map_or(&itself[..], |row| &self.rows[row].terms);
                terms = merge(terms, factor, addend, |_, _| ());
            }
            self.work += 10 + 2 * terms.len() as u64;
        }
        let row = self.vacant.pop().unwrap_or(self.rows.len());
        terms.iter().for_each(|term| self.states[term.0].column.push(row as u32));
        (self.states[basic].value, self.states[basic].row) = (value, Some(row));
        match self.rows.get_mut(row) {
            Some(vacant) => *vacant = Row { basic, terms },
            None => self.rows.push(Row { basic, terms }),
        }
    }

    /// Drops a row if nothing needs it, and tells whether it did.
    fn drop_row(&mut self, row: u32) -> bool {
        let state = &mut self.states[self.rows[row as usize].basic];
        if state.sum.is_empty() || state.bounds.iter().any(Option::is_some) {
            return false;
        }
        (state.row, state.is_dormant) = (None, true);
        for (unknown, _) in std::mem::take(&mut self.rows[row as usize].terms) {
            let column = &mut self.states[unknown].column;
            if let Some(at) = column.iter().position(|&other| other == row) {
                column.swap_remove(at);
            }
        }
        self.vacant.push(row as usize);
        true
    }

    /// Brings the value of a sum up to date, if it has no row.
    pub(super) fn refresh(&mut self, unknown: Unknown) {
        if self.states[unknown].is_dormant {
            let mut value = Delta::default();
            for (part, factor) in &self.states[unknown].sum {
                value.add_multiple(factor, &self.states[*part].value);
            }
            self.states[unknown].value = value;
        }
    }

    pub(super) fn value(&self, unknown: Unknown) -> &Delta {
        &self.states[unknown].value
    }

    pub(super) fn bounds(&self, unknown: Unknown) -> &[Option<Bound>; 2] {
        &self.states[unknown].bounds
    }

    /// How many of its two bounds an unknown is at.
    pub(super) fn tightness(&self, unknown: Unknown) -> usize {
        [LOWER, UPPER].into_iter().filter(|&side| self.states[unknown].is_at(side)).count()
    }

    /// Takes in the bound at a position of the trail. If the opposite one contradicts it, gives that clause instead.
    pub(super) fn assert(
        &mut self,
        position: usize,
        unknown: Unknown,
        side: usize,
        bound: &Bound,
    ) -> Option<Vec<Lit>> {
        self.work += 2;
        if std::mem::take(&mut self.states[unknown].is_dormant) {
            let sum = std::mem::take(&mut self.states[unknown].sum);
            self.add_row(unknown, &sum);
            self.states[unknown].sum = sum;
        }
        let state = &mut self.states[unknown];
        let excludes =
            |value: &Delta| if side == UPPER { *value > bound.value } else { *value < bound.value };
        if state.bounds[side].as_ref().is_some_and(|old| !excludes(&old.value)) {
            return None;
        }
        if let Some(opposite) = state.bounds[1 - side].as_ref().filter(|opposite| excludes(&opposite.value)) {
            return Some(vec![!bound.reason, !opposite.reason]);
        }
        self.work += 4;
        self.replaced.push((position, unknown, side, state.bounds[side].replace(bound.clone())));
        if excludes(&state.value) {
            if state.row.is_some() {
                self.suspect(unknown);
            } else {
                let step = bound.value.minus(&state.value);
                self.shift(unknown, &step);
            }
        }
        None
    }

    /// Keeps the bounds of the first `length` literals of the trail.
    pub(super) fn backtrack(&mut self, length: usize) {
        while let Some((_, unknown, side, old)) = self.replaced.pop_if(|change| change.0 >= length) {
            self.states[unknown].bounds[side] = old;
        }
    }

    #[inline]
    fn suspect(&mut self, unknown: Unknown) {
        let state = &mut self.states[unknown];
        if !state.suspect && state.violated_side().is_some() {
            state.suspect = true;
            self.suspects.push(Reverse(unknown));
        }
    }

    /// Moves an unknown that is not basic.
    fn shift(&mut self, unknown: Unknown, step: &Delta) {
        self.states[unknown].value.add_multiple(&Rational::ONE, step);
        for at in 0..self.states[unknown].column.len() {
            let row = &self.rows[self.states[unknown].column[at] as usize];
            let (basic, factor) = (row.basic, &row.terms[row.position(unknown)].1);
            self.states[basic].value.add_multiple(factor, step);
            self.work += 2 + factor.cost() + self.states[basic].value.0.cost();
            self.suspect(basic);
        }
    }

    /// Brings all unknowns within their bounds, or gives a clause that denies some of those.
    pub(super) fn check(&mut self, budget: &Budget) -> Result<Option<Vec<Lit>>, Stop> {
        let mut pivots = 0;
        while let Some(&Reverse(basic)) = self.suspects.peek() {
            budget.spend(2 + std::mem::take(&mut self.work))?;
            let state = &self.states[basic];
            let (Some(row), Some(side)) = (state.row, state.violated_side()) else {
                self.states[basic].suspect = false;
                self.suspects.pop();
                continue;
            };
            // The bound that stops a term from moving the sum back.
            let stop = |factor: &Rational| if factor.sign() > 0 { 1 - side } else { side };
            let terms = &self.rows[row].terms;
            self.work += 2 * terms.len() as u64;
            let mut movable =
                terms.iter().filter(|(unknown, factor)| !self.states[*unknown].is_at(stop(factor)));
            let entering = if pivots < FREE_PIVOTS {
                movable.min_by_key(|(unknown, factor)| {
                    let state = &self.states[*unknown];
                    (state.bounds[stop(factor)].is_some(), state.column.len())
                })
            } else {
                movable.next()
            };
            let Some((entering, factor)) = entering.cloned() else {
                let stops = terms.iter().map(|(unknown, factor)| &self.states[*unknown].bounds[stop(factor)]);
                return Ok(Some(
                    stops.chain([&state.bounds[side]]).flatten().map(|bound| !bound.reason).collect(),
                ));
            };
            let gap =
                state.bounds[side].as_ref().map(|bound| bound.value.minus(&state.value)).unwrap_or_default();
            self.shift(entering, &Delta(&gap.0 / &factor, &gap.1 / &factor));
            self.pivot(row, entering);
            self.suspect(entering);
            pivots += 1;
        }
        Ok(None)
    }

    fn pivot(&mut self, row: usize, entering: Unknown) {
        let (leaving, at) = (self.rows[row].basic, self.rows[row].position(entering));
        let mut terms = std::mem::take(&mut self.rows[row].terms);
        let scale = &Rational::MINUS_ONE / &terms.remove(at).1;
        terms.iter_mut().for_each(|term| term.1 = &term.1 * &scale);
        terms.insert(terms.partition_point(|term| term.0 < leaving), (leaving, -&scale));
        let cost: u64 = terms.iter().map(|term| 1 + term.1.cost()).sum();
        self.states[leaving].row = None;
        self.states[leaving].column.push(row as u32);
        self.states[entering].row = Some(row);
        for other in std::mem::take(&mut self.states[entering].column) {
            if other as usize == row || self.drop_row(other) {
                continue;
            }
            let target = &mut self.rows[other as usize];
            let (_, factor) = target.terms.remove(target.position(entering));
            self.work += 8 + target.terms.len() as u64 / 2 + cost + terms.len() as u64 * (factor.cost() - 1);
            target.terms = merge(std::mem::take(&mut target.terms), &factor, &terms, |unknown, comes| {
                let column = &mut self.states[unknown].column;
                if comes {
                    column.push(other);
                } else if let Some(at) = column.iter().position(|&row| row == other) {
                    self.work += at as u64 / 16;
                    column.swap_remove(at);
                }
            });
        }
        self.rows[row] = Row { basic: entering, terms };
    }

    /// After a check without conflict: the values, with a number for the infinitesimal that keeps every bound.
    pub(super) fn solution(&mut self) -> Vec<Rational> {
        self.work += 4 * self.states.len() as u64;
        (0..self.states.len()).for_each(|unknown| self.refresh(unknown));
        let mut delta = Rational::ONE;
        for state in &self.states {
            for bound in state.bounds.iter().flatten().filter(|bound| bound.value.1 != state.value.1) {
                let gap = state.value.minus(&bound.value);
                if gap.0.sign() * gap.1.sign() < 0 {
                    let limit = (&gap.0 / &gap.1).abs();
                    while delta > limit {
                        delta = &delta * &Rational::HALF;
                    }
                }
            }
        }
        self.states.iter().map(|state| &state.value.0 + &(&state.value.1 * &delta)).collect()
    }
}
