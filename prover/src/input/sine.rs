//! SInE axiom selection (Hoder and Voronkov, "Sine qua non for large theory reasoning").
//!
//! A symbol triggers the formulae in which it is among the rarest. Selection starts from the goal and follows
//! triggers breadth first.

use std::cmp::Reverse;

use smart_default::SmartDefault;
use solvers::{Budget, Stop};

use super::Theory;

/// The parameters of a selection.
#[derive(Clone, Debug, PartialEq, Eq, Hash, SmartDefault)]
pub(crate) struct Sine {
    /// A trigger may be this many tenths as common as the formula's rarest symbol; at least 10.
    #[default(15)]
    pub(crate) tolerance: u32,
    /// The most steps from the goal; 0 for any number.
    pub(crate) depth: u32,
    /// A symbol that occurs in at most this many formulae triggers them all.
    pub(crate) generality: u32,
    /// The most formulae to take by triggers; 0 for any number.
    pub(crate) max_axioms: u32,
}

/// A formula of the theory, with its number of steps from the goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selected {
    pub(crate) index: u32,
    pub(crate) distance: u8,
}

/// That of a formula which has so many better ones before it.
pub(super) fn distance_at_rank(rank: u32) -> u8 {
    1 + (rank / 4 + 1).ilog2() as u8
}

const UNREACHED: u8 = u8::MAX;
/// A symbol in so few formulae may well be defined by one of them.
const RARE: u32 = 4;

/// The index of a theory's own formulae. Those of its base are judged by the base's counts.
pub(super) struct Triggers {
    /// In how many formulae each symbol occurs, the base's included.
    counts: Vec<u32>,
    /// Symbol `s` has `holders[starts[s]..starts[s + 1]]`.
    starts: Vec<usize>,
    /// A formula with the count of its rarest symbol, by falling count: those triggered come first.
    holders: Vec<(u32, u32)>,
    /// The formulae without symbols, such as `X = Y`, which nothing triggers.
    bare: Vec<u32>,
}

impl Triggers {
    fn new(theory: &Theory) -> Triggers {
        let own = theory.first_input..theory.len() as u32;
        let mut counts = theory.base.map(|base| base.triggers().counts.clone()).unwrap_or_default();
        counts.resize(theory.symbol_count(), 0);
        let mut starts = vec![0; counts.len() + 1];
        let mut last = vec![u32::MAX; counts.len()];
        for index in own.clone() {
            for symbol in theory.symbols_of(index).map(|symbol| symbol as usize) {
                if std::mem::replace(&mut last[symbol], index) != index {
                    counts[symbol] += 1;
                    starts[symbol + 1] += 1;
                }
            }
        }
        for symbol in 0..counts.len() {
            starts[symbol + 1] += starts[symbol];
        }
        let (mut bare, mut ranked) = (Vec::new(), Vec::with_capacity(own.len()));
        for index in own {
            match theory.symbols_of(index).map(|symbol| counts[symbol as usize]).min() {
                Some(rarest) => ranked.push((index, rarest)),
                None => bare.push(index),
            }
        }
        ranked.sort_by_key(|&(_, rarest)| Reverse(rarest));
        let mut holders = vec![(0, 0); starts[counts.len()]];
        let mut ends = starts.clone();
        last.fill(u32::MAX);
        for (index, rarest) in ranked {
            for symbol in theory.symbols_of(index).map(|symbol| symbol as usize) {
                if std::mem::replace(&mut last[symbol], index) != index {
                    holders[ends[symbol]] = (index, rarest);
                    ends[symbol] += 1;
                }
            }
        }
        Triggers { counts, starts, holders, bare }
    }

    fn triggered(&self, symbol: usize, sine: &Sine) -> impl Iterator<Item = u32> {
        let count = self.counts.get(symbol).copied().unwrap_or(0);
        let holders =
            if count == 0 { &[] } else { &self.holders[self.starts[symbol]..self.starts[symbol + 1]] };
        let is_trigger = move |rarest: u32| {
            count <= sine.generality || 10 * u64::from(count) <= u64::from(sine.tolerance) * u64::from(rarest)
        };
        holders.iter().take_while(move |(_, rarest)| is_trigger(*rarest)).map(|&(index, _)| index)
    }
}

impl Theory<'_> {
    /// Building it is charged to no budget, since a slice must do the same whichever slice comes first.
    fn triggers(&self) -> &Triggers {
        self.triggers.get_or_init(|| Triggers::new(self))
    }

    /// That of a formula which a selection starts from: 0 for the goal, and otherwise 1.
    pub(super) fn starting_distance(&self, index: u32) -> u8 {
        u8::from(!self.input(index).role.is_goal())
    }

    /// The formulae that `sine` selects, in order. Without it, or without a goal or a hypothesis, all of them.
    pub(crate) fn select(&self, sine: Option<&Sine>, budget: &mut Budget) -> Result<Vec<Selected>, Stop> {
        let mut distances = vec![UNREACHED; self.len()];
        budget.spend((self.len() + self.symbol_count()) as u64 / 64)?;
        let mut reached = Vec::new();
        if !self.particular.is_empty() {
            reached = self.reach(sine.unwrap_or(&Sine::default()), &mut distances, budget)?;
        }
        if sine.is_none() || reached.is_empty() {
            reached = (0..self.len() as u32).collect();
        }
        reached.sort_unstable();
        Ok(reached.into_iter().map(|index| Selected { index, distance: distances[index as usize] }).collect())
    }

    /// Hammers list their facts by falling relevance, after the goal or from the start. Selects so many of the first,
    /// what defines their symbols, and whatever `sine` selects. A formula is the farther the worse its rank.
    pub(crate) fn select_by_rank(
        &self,
        count: usize,
        sine: Option<&Sine>,
        budget: &mut Budget,
    ) -> Result<Vec<Selected>, Stop> {
        let (mut distances, all) = (vec![UNREACHED; self.len()], self.len() as u32);
        let after = self.particular.first().map_or(0, |goal| goal + 1);
        let distance = |index: u32| distance_at_rank((index + all - after) % all);
        for Selected { index, .. } in sine.map_or(Ok(Vec::new()), |_| self.select(sine, budget))? {
            distances[index as usize] = distance(index);
        }
        let ranked = (after..all).chain(0..after).take(count).map(|index| (index, distance(index)));
        let particular = self.particular.iter().map(|&index| (index, self.starting_distance(index)));
        let definition = Sine { tolerance: 10, ..Sine::default() };
        for (index, distance) in ranked.chain(particular) {
            budget.spend(4 + self.tokens(index).len() as u64)?;
            let layers = || self.layers().map(Theory::triggers);
            let rare =
                self.symbols_of(index).filter(|&symbol| self.triggers().counts[symbol as usize] <= RARE);
            let definition = &definition;
            let defining = rare.flat_map(|symbol| {
                layers().flat_map(move |layer| layer.triggered(symbol as usize, definition))
            });
            for index in defining.chain([index]) {
                distances[index as usize] = distance.min(distances[index as usize]);
            }
        }
        let selected = (0..all).zip(distances).filter(|&(_, distance)| distance != UNREACHED);
        Ok(selected.map(|(index, distance)| Selected { index, distance }).collect())
    }

    fn reach(&self, sine: &Sine, distances: &mut [u8], budget: &mut Budget) -> Result<Vec<u32>, Stop> {
        let layers: Vec<&Triggers> = self.layers().map(Theory::triggers).collect();
        let mut reached = Vec::new();
        let mut take = |reached: &mut Vec<u32>, index: u32, distance: u32| {
            if distances[index as usize] == UNREACHED {
                distances[index as usize] = distance.min(u32::from(UNREACHED) - 1) as u8;
                reached.push(index);
            }
        };
        // Hypotheses and favoured axioms are one step away, yet their symbols count from the start.
        let start = |index: u32| u32::from(self.starting_distance(index));
        let bare = layers.iter().flat_map(|layer| &layer.bare);
        for &index in self.particular.iter().chain(&self.favoured).chain(bare) {
            take(&mut reached, index, start(index));
        }
        reached.sort_by_key(|&index| start(index));
        let most = if sine.max_axioms == 0 { usize::MAX } else { reached.len() + sine.max_axioms as usize };
        let mut seen = vec![false; self.symbol_count()];
        let (mut done, mut depth) = (0, 0);
        while done < reached.len() && (sine.depth == 0 || depth < sine.depth) {
            let level = done..reached.len();
            (done, depth) = (level.end, depth + 1);
            for at in level {
                budget.spend(4 + self.tokens(reached[at]).len() as u64 / 2)?;
                for symbol in self.symbols_of(reached[at]).map(|symbol| symbol as usize) {
                    if std::mem::replace(&mut seen[symbol], true) {
                        continue;
                    }
                    for index in layers.iter().flat_map(|layer| layer.triggered(symbol, sine)) {
                        if reached.len() >= most {
                            return Ok(reached);
                        }
                        budget.spend(1)?;
                        take(&mut reached, index, depth);
                    }
                }
            }
        }
        Ok(reached)
    }
}
