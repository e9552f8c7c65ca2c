//! The instances that could be made next, cheapest first. Few are wanted, so the work of finding one is put off
//! until the least that it can cost comes up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::matching::Bindings;
use super::proposals::{Lead, Proposer, Subject, diagonal};
use super::targets::Targets;
use super::{LARGEST, applied_variables, interpolation};
use crate::engines::higher_order::Options;
use crate::engines::higher_order::derivation::Fact;
use crate::engines::higher_order::lambda::{Features, Term, Terms};

/// A fact with its outer quantifiers opened.
pub(super) struct Opened {
    pub(super) fact: Fact,
    pub(super) variables: Vec<Term>,
    pub(super) matrix: Term,
    /// The variable to guess, and all that are applied.
    first: Term,
    applied: Vec<Term>,
    /// What all its instances cost besides their own.
    base: u32,
    leads: BinaryHeap<Reverse<(u32, Lead)>>,
    taken: FxHashSet<Bindings>,
}

pub(super) struct Agenda<'a> {
    options: &'a Options,
    proposer: Proposer<'a>,
    opened: Vec<Opened>,
    /// The facts that have leads, by the cost of their cheapest.
    queue: BinaryHeap<Reverse<(u32, usize)>>,
}

impl<'a> Agenda<'a> {
    pub(super) fn new(options: &'a Options, targets: Targets) -> Agenda<'a> {
        Agenda {
            options,
            proposer: Proposer::new(options, targets),
            opened: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// Takes in a fact, which has cost so much.
    pub(super) fn add(&mut self, terms: &mut Terms, fact: Fact, cost: u32) {
        if !terms.has(fact.formula, Features::HIGHER_QUANTIFIER) {
            return;
        }
        let (variables, matrix) = terms.prefix(true, fact.formula);
        let open = |first, applied, base, leads: Vec<_>| {
            let (variables, leads) =
                (variables.clone(), leads.into_iter().map(|it| Reverse((0, it))).collect());
            Opened { fact, variables, matrix, first, applied, base, leads, taken: FxHashSet::default() }
        };
        if let Some(&first) = variables.iter().find(|&&variable| terms.is_function(variable))
            && let Some(value) = interpolation::interpolate(terms, first, matrix)
        {
            self.push(open(first, Vec::new(), cost, vec![Lead::Found(vec![(first, value)])]));
        }
        if terms.size(fact.formula) > LARGEST {
            return;
        }
        let (applied, diagonal) = (applied_variables(terms, &variables, matrix), diagonal(terms, matrix));
        let Some(first) = applied.first().copied().or(diagonal.map(|(variable, _)| variable)) else { return };
        if self.options.offers > 0 {
            self.proposer.pool(terms, terms.ty(first));
        }
        let leads = diagonal.map(|binding| Lead::Found(vec![binding])).into_iter().chain([Lead::Survey]);
        self.push(open(first, applied, cost + 1 + fact.rank.min(200) / 8, leads.collect()));
    }

    fn push(&mut self, opened: Opened) {
        self.queue.push(Reverse((opened.base, self.opened.len())));
        self.opened.push(opened);
    }

    /// The cheapest bindings, after their cost and their fact.
    pub(super) fn pop(&mut self, terms: &mut Terms) -> Option<(u32, &Opened, Bindings)> {
        while terms.check().is_ok() {
            let Reverse((cost, at)) = self.queue.pop()?;
            let Opened { matrix, first, ref applied, base, ref mut leads, ref mut taken, .. } =
                self.opened[at];
            let bindings = match leads.pop()?.0.1 {
                Lead::Found(bindings) => taken.insert(bindings.clone()).then_some(bindings),
                lead => {
                    let more = self.proposer.follow(terms, &lead, Subject { matrix, first, applied });
                    terms.tick(10 * more.len() as u64);
                    leads.extend(more.into_iter().map(Reverse));
                    None
                }
            };
            if let Some(Reverse((next, _))) =
                leads.peek().filter(|_| taken.len() < 2 * self.options.instances)
            {
                // The later proposals for one fact give way to the first for others.
                self.queue.push(Reverse((base + next + 2 * taken.len().isqrt() as u32, at)));
            }
            if let Some(bindings) = bindings {
                return Some((cost, &self.opened[at], bindings));
            }
        }
        None
    }

    /// The terms that the first-order search should be able to choose from.
    pub(super) fn offers(self) -> Vec<Term> {
        let mut offered = Vec::from_iter(self.proposer.pools.into_values().flatten());
        offered.sort_unstable();
        offered.into_iter().take(self.options.offers).map(|(_, term)| term).collect()
    }
}
