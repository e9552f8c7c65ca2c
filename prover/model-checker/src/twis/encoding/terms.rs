//! Quantifier-free linear integer arithmetic, as a graph in which equal terms are one.

use std::ops::Not;

use rustc_hash::FxHashMap;
use solvers::number::{Linear, Rational};

use crate::twis::system::Interval;

/// A gate or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bit(u32);

impl Bit {
    pub(super) const TRUE: Bit = Bit(0);
    pub(super) const FALSE: Bit = Bit(1);

    pub(super) fn gate(self) -> usize {
        self.0 as usize / 2
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }
}

impl From<bool> for Bit {
    fn from(value: bool) -> Bit {
        if value { Bit::TRUE } else { Bit::FALSE }
    }
}

impl Not for Bit {
    type Output = Bit;

    fn not(self) -> Bit {
        Bit(self.0 ^ 1)
    }
}

/// Integer multiples of variables, plus a constant.
pub(super) type Sum = Linear<usize>;

/// The text has no number that would not fit.
pub(super) fn number(value: u64) -> Sum {
    Rational::from(value as i64).into()
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    /// A Boolean variable.
    Flag(usize),
    NotPositive(Sum),
    Zero(Sum),
    All(Vec<Bit>),
}

/// A gate's operands come before it.
#[derive(Debug)]
pub(super) struct Terms {
    pub(super) gates: Vec<Gate>,
    /// What each variable is for, and whether it is an integer.
    pub(super) variables: Vec<(&'static str, bool)>,
    pub(super) assertions: Vec<Bit>,
    /// The gates and their operands.
    pub(super) size: usize,
    known: FxHashMap<Gate, Bit>,
}

impl Terms {
    pub(super) fn new() -> Terms {
        let gates = vec![Gate::All(Vec::new())];
        Terms { gates, variables: Vec::new(), assertions: Vec::new(), size: 0, known: FxHashMap::default() }
    }

    pub(super) fn name(&self, variable: usize) -> String {
        format!("{}{variable}", self.variables[variable].0)
    }

    pub(super) fn flag(&mut self, purpose: &'static str) -> Bit {
        self.variables.push((purpose, false));
        self.gate(Gate::Flag(self.variables.len() - 1))
    }

    pub(super) fn integer(&mut self, purpose: &'static str) -> Sum {
        self.variables.push((purpose, true));
        Sum::of(self.variables.len() - 1)
    }

    pub(super) fn all(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        let mut bits = Vec::from_iter(bits.into_iter().filter(|&bit| bit != Bit::TRUE));
        self.size += bits.len();
        bits.sort_unstable();
        bits.dedup();
        match bits[..] {
            [] => Bit::TRUE,
            [only] | [only @ Bit::FALSE, ..] => only,
            _ if bits.windows(2).any(|pair| pair[0] == !pair[1]) => Bit::FALSE,
            _ => self.gate(Gate::All(bits)),
        }
    }

    pub(super) fn any(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        !self.all(bits.into_iter().map(Bit::not))
    }

    /// Whether the two hold together at some index.
    pub(super) fn meet(&mut self, these: &[Bit], those: &[Bit]) -> Bit {
        let both = Vec::from_iter(these.iter().zip(those).map(|(&this, &that)| self.all([this, that])));
        self.any(both)
    }

    pub(super) fn at_least(&mut self, sum: &Sum, least: u64) -> Bit {
        let lack = &number(least) - sum;
        match lack.terms.first() {
            None => Bit::from(lack.constant.sign() <= 0),
            Some((_, factor)) if factor.sign() > 0 => self.gate(Gate::NotPositive(lack)),
            // One atom serves a comparison and its opposite.
            Some(_) => !self.gate(Gate::NotPositive(&number(1) - &lack)),
        }
    }

    pub(super) fn equal(&mut self, left: &Sum, right: &Sum) -> Bit {
        let difference = left - right;
        match difference.terms.first() {
            None => Bit::from(difference.constant.is_zero()),
            Some((_, factor)) => self.gate(Gate::Zero(&difference * &factor.sign().into())),
        }
    }

    /// For a sum that is not negative.
    pub(super) fn within(&mut self, sum: &Sum, interval: Interval) -> Bit {
        let has_begun = if interval.from == 0 { Bit::TRUE } else { self.at_least(sum, interval.from) };
        let has_ended = self.past(sum, interval);
        self.all([has_begun, !has_ended])
    }

    pub(super) fn past(&mut self, sum: &Sum, interval: Interval) -> Bit {
        interval.to.map_or(Bit::FALSE, |to| self.at_least(sum, to))
    }

    /// Asserts a clause.
    pub(super) fn require(&mut self, bits: impl IntoIterator<Item = Bit>) {
        let clause = self.any(bits);
        self.assertions.extend((clause != Bit::TRUE).then_some(clause));
    }

    /// Asserts that no two hold. Returns, for each, whether it or an earlier one does.
    pub(super) fn at_most_one(&mut self, bits: &[Bit]) -> Vec<Bit> {
        let mut so_far = Bit::FALSE;
        let next = |&bit: &Bit| {
            self.require([!so_far, !bit]);
            so_far = self.any([so_far, bit]);
            so_far
        };
        bits.iter().map(next).collect()
    }

    fn gate(&mut self, gate: Gate) -> Bit {
        self.size += 1;
        *self.known.entry(gate).or_insert_with_key(|gate| {
            self.gates.push(gate.clone());
            Bit(2 * (self.gates.len() as u32 - 1))
        })
    }
}
