//! Clause learning that writes down every resolution. The prover's solver keeps neither the pivots nor their
//! order.
//!
//! A clause with the negation of a *switch* counts only while that is on. The switches are set together, at level 1.
//! They occur in one sign and so are never pivots, which lets the proof leave them out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::resolution::{Derivation, Link};
use crate::budget::{Budget, Work};
use crate::logic::Cnf;

const NONE: u32 = u32::MAX;
/// A clause in the arena is its number in the derivation, its length, and its literals.
const HEADER: usize = 2;

/// Twice the variable, plus one if it is negated.
type Lit = u32;

#[derive(Clone, Copy, Default)]
struct Variable {
    level: u32,
    /// The implying clause in the arena; at level 0, the unit clause in the derivation.
    reason: u32,
    /// Its place on the trail.
    place: u32,
    phase: bool,
    is_switch: bool,
    is_seen: bool,
    is_queued: bool,
    activity: f64,
}

#[derive(Default)]
pub(super) struct Refuter {
    derivation: Derivation,
    switches: Vec<Lit>,
    /// The given clauses of less than two literals that are not yet assigned.
    short: Vec<u32>,
    arena: Vec<u32>,
    /// By literal: the clauses that watch it, each with another of its literals.
    watches: Vec<Vec<(u32, Lit)>>,
    /// Each with its number of levels.
    learnt: Vec<(usize, u32)>,
    is_true: Vec<bool>,
    variables: Vec<Variable>,
    trail: Vec<Lit>,
    levels: Vec<usize>,
    propagated: usize,
    /// Variables by activity, and then earliest first. An entry whose activity is out of date is skipped.
    queue: BinaryHeap<(u64, Reverse<u32>)>,
    bump: f64,
    work: u64,
}

fn lit(literal: i32) -> Lit {
    2 * literal.unsigned_abs() + u32::from(literal < 0)
}

impl Refuter {
    pub(super) fn new(cnf: &Cnf, switches: Vec<i32>) -> Refuter {
        let (count, switches) = (cnf.variable_count + 1, switches.into_iter().map(lit).collect());
        let mut this = Refuter { bump: 1.0, switches, ..Refuter::default() };
        (this.watches, this.is_true) = (vec![Vec::new(); 2 * count], vec![false; 2 * count]);
        (this.variables, this.derivation.variable_count) =
            (vec![Variable::default(); count], cnf.variable_count);
        this.switches.iter().for_each(|&switch| this.variables[switch as usize >> 1].is_switch = true);
        this.requeue();
        let mut lits = Vec::new();
        for clause in cnf.clauses() {
            lits.clear();
            lits.extend(clause.iter().copied().map(lit));
            lits.sort_unstable();
            lits.dedup();
            let stored = this.store(&lits, &[]);
            match lits.len() {
                0 | 1 => this.short.push(stored),
                _ if lits.windows(2).any(|pair| pair[0] == pair[1] ^ 1) => {}
                _ => this.watch(stored),
            }
        }
        this
    }

    /// Whether the clauses are satisfiable with the switches in the bit set `on`. If not, its work is done.
    pub(super) fn solve(&mut self, on: u64, budget: &Budget) -> Work<bool> {
        self.backtrack(0);
        for clause in std::mem::take(&mut self.short) {
            match self.lits(clause).first() {
                Some(&lit) if self.is_true[lit as usize] => {}
                Some(&lit) if !self.is_true[lit as usize ^ 1] => self.assign(lit, clause),
                _ => {
                    self.conclude(clause);
                    return Ok(false);
                }
            }
        }
        // Averages of the levels in learnt clauses, which call for a restart when the recent one is high.
        let (mut recent, mut overall, mut since_restart) = (0.0, 0.0, 0);
        let mut most_learnt = self.learnt.len().max(3000);
        for conflicts in 1.. {
            let conflict = loop {
                if let Some(conflict) = self.propagate() {
                    break conflict;
                }
                if self.levels.is_empty() {
                    if !self.set_switches(on) {
                        return Ok(false);
                    }
                    continue;
                }
                if since_restart > 50 && recent > 1.1 * overall {
                    since_restart = 0;
                    self.backtrack(1);
                }
                let Some(lit) = self.decision() else { return Ok(true) };
                self.levels.push(self.trail.len());
                self.assign(lit, NONE);
            };
            if self.levels.len() <= 1 {
                self.conclude(conflict);
                break;
            }
            let glue = self.learn(conflict) as f64;
            recent += (glue - recent) / 32.0;
            overall += (glue - overall) / f64::from(conflicts).min(8192.0);
            since_restart += 1;
            if self.learnt.len() > most_learnt {
                most_learnt += 300;
                self.reduce();
            }
            budget.spend(std::mem::take(&mut self.work))?;
        }
        Ok(false)
    }

    /// In the assignment that was last found.
    pub(super) fn value(&self, literal: i32) -> bool {
        self.is_true[lit(literal) as usize]
    }

    /// It starts with the given clauses, and ends in the empty one.
    pub(super) fn into_refutation(self) -> Derivation {
        self.derivation
    }

    /// Fails if one that should be on is known to be off. That unit, less the switch, is the empty clause.
    fn set_switches(&mut self, on: u64) -> bool {
        self.levels.push(self.trail.len());
        for at in 0..self.switches.len() {
            let lit = self.switches[at] ^ u32::from(on >> at & 1 == 0);
            if self.is_true[lit as usize ^ 1] {
                self.derivation.end_at(self.variables[lit as usize >> 1].reason);
                return false;
            }
            if !self.is_true[lit as usize] {
                self.assign(lit, NONE);
            }
        }
        true
    }

    /// Derives the empty clause from a conflict that rests on no decision but the switches.
    fn conclude(&mut self, conflict: u32) {
        let mut chain = vec![Link { premise: self.arena[conflict as usize], pivot: 0 }];
        let mut is_open = vec![false; self.variables.len()];
        self.lits(conflict).iter().for_each(|&lit| is_open[lit as usize >> 1] = true);
        for &lit in self.trail.iter().rev() {
            let Variable { level, reason, is_switch, .. } = self.variables[lit as usize >> 1];
            if is_open[lit as usize >> 1] && !is_switch {
                chain.push(self.link(lit));
                if level > 0 {
                    self.lits(reason).iter().for_each(|&lit| is_open[lit as usize >> 1] = true);
                }
            }
        }
        self.record(&[], &chain);
    }

    /// The resolution that removes an implied literal.
    fn link(&self, lit: Lit) -> Link {
        let Variable { level, reason, .. } = self.variables[lit as usize >> 1];
        Link { premise: if level == 0 { reason } else { self.arena[reason as usize] }, pivot: lit >> 1 }
    }

    fn lits(&self, clause: u32) -> &[Lit] {
        &self.arena[clause as usize + HEADER..][..self.arena[clause as usize + 1] as usize]
    }

    fn variable(&mut self, lit: Lit) -> &mut Variable {
        &mut self.variables[lit as usize >> 1]
    }

    fn record(&mut self, lits: &[Lit], chain: &[Link]) -> u32 {
        let kept = lits.iter().filter(|&&lit| !self.variables[lit as usize >> 1].is_switch);
        let literals: Vec<i32> =
            kept.map(|&lit| (lit >> 1) as i32 * if lit & 1 == 1 { -1 } else { 1 }).collect();
        self.derivation.add(&literals, chain)
    }

    fn store(&mut self, lits: &[Lit], chain: &[Link]) -> u32 {
        let (clause, number) = (self.arena.len() as u32, self.record(lits, chain));
        self.arena.extend([number, lits.len() as u32].iter().chain(lits));
        clause
    }

    fn watch(&mut self, clause: u32) {
        let (first, second) = (self.lits(clause)[0], self.lits(clause)[1]);
        self.watches[first as usize].push((clause, second));
        self.watches[second as usize].push((clause, first));
    }

    /// Resolves all literals but `kept` with their units, and gives the number of the result.
    fn unit(&mut self, clause: u32, kept: Lit) -> u32 {
        let first = Link { premise: self.arena[clause as usize], pivot: 0 };
        let others = self.lits(clause).iter().filter(|&&lit| lit != kept).map(|&lit| self.link(lit));
        let chain = Vec::from_iter([first].into_iter().chain(others));
        if chain.len() == 1 { first.premise } else { self.record(&[kept], &chain) }
    }

    fn assign(&mut self, lit: Lit, reason: u32) {
        let (level, place) = (self.levels.len() as u32, self.trail.len() as u32);
        let reason = if level == 0 { self.unit(reason, lit) } else { reason };
        let variable = self.variable(lit);
        (variable.level, variable.reason, variable.place, variable.phase) =
            (level, reason, place, lit & 1 == 0);
        self.is_true[lit as usize] = true;
        self.trail.push(lit);
    }

    fn propagate(&mut self) -> Option<u32> {
        let mut conflict = None;
        while conflict.is_none() && self.propagated < self.trail.len() {
            let falsified = self.trail[self.propagated] ^ 1;
            self.propagated += 1;
            let mut watches = std::mem::take(&mut self.watches[falsified as usize]);
            self.work += 4 + watches.len() as u64;
            watches.retain_mut(|(clause, other)| {
                if self.is_true[*other as usize] || conflict.is_some() {
                    return true;
                }
                let length = self.arena[*clause as usize + 1] as usize;
                let lits = &mut self.arena[*clause as usize + HEADER..][..length];
                *other = lits[0] ^ lits[1] ^ falsified;
                if self.is_true[*other as usize] {
                    return true;
                }
                if let Some(at) = (2..length).find(|&at| !self.is_true[lits[at] as usize ^ 1]) {
                    (lits[0], lits[1], lits[at]) = (*other, lits[at], falsified);
                    self.watches[lits[1] as usize].push((*clause, *other));
                    return false;
                }
                if self.is_true[*other as usize ^ 1] {
                    conflict = Some(*clause)
                } else {
                    self.assign(*other, *clause)
                }
                true
            });
            self.watches[falsified as usize] = watches;
        }
        conflict
    }

    /// Learns the clause of the first unique implication point, asserts it, and gives its number of levels.
    fn learn(&mut self, conflict: u32) -> usize {
        let level = self.levels.len() as u32;
        // The false literals that the conflict rests on, and those among them that are resolved away.
        let (mut seen, mut resolved) = (Vec::new(), Vec::new());
        let (mut clause, mut open, mut at) = (conflict, 0, self.trail.len());
        let asserted = loop {
            for index in 0..self.lits(clause).len() {
                let lit = self.lits(clause)[index];
                if !std::mem::replace(&mut self.variable(lit).is_seen, true) {
                    seen.push(lit);
                    open += usize::from(self.variable(lit).level == level);
                }
            }
            at = (0..at)
                .rfind(|&at| self.variables[self.trail[at] as usize >> 1].is_seen)
                .expect("a literal is open");
            open -= 1;
            if open == 0 {
                break self.trail[at] ^ 1;
            }
            resolved.push(self.trail[at] ^ 1);
            clause = self.variable(self.trail[at]).reason;
        };
        self.bump_all(&seen);
        let mut lits = vec![asserted];
        for index in 0..seen.len() {
            let lit = seen[index];
            if self.variable(lit).level < level {
                if self.is_implied(lit, 0, &mut seen, &mut resolved) {
                    resolved.push(lit)
                } else {
                    lits.push(lit)
                }
            }
        }
        seen.iter().for_each(|&lit| self.variable(lit).is_seen = false);
        self.work += 20 * seen.len() as u64;

        // Against the trail, each literal is resolved after all clauses that bring it in.
        resolved.sort_unstable_by_key(|&lit| Reverse(self.variables[lit as usize >> 1].place));
        let first = Link { premise: self.arena[conflict as usize], pivot: 0 };
        let chain = Vec::from_iter([first].into_iter().chain(resolved.iter().map(|&lit| self.link(lit))));
        let level_of = |lit: Lit| self.variables[lit as usize >> 1].level;
        lits.sort_by_key(|&lit| Reverse(level_of(lit)));
        let glue = lits.chunk_by(|&a, &b| level_of(a) == level_of(b)).count();
        self.backtrack(lits.get(1).map_or(0, |&lit| level_of(lit) as usize));
        let clause = self.store(&lits, &chain);
        if lits.len() > 1 {
            self.watch(clause);
            self.learnt.extend((glue > 2).then_some((glue, clause)));
        }
        self.assign(asserted, clause);
        glue
    }

    /// Whether the seen literals make `lit` false. If so, those between are added to `seen` and `resolved`.
    fn is_implied(&mut self, lit: Lit, depth: usize, seen: &mut Vec<Lit>, resolved: &mut Vec<Lit>) -> bool {
        const MAX_DEPTH: usize = 4;
        let Variable { level, reason, .. } = *self.variable(lit);
        if level == 0 || reason == NONE || depth == MAX_DEPTH {
            return level == 0;
        }
        let marks = (seen.len(), resolved.len());
        for index in 0..self.lits(reason).len() {
            let other = self.lits(reason)[index];
            if other == lit ^ 1 || self.variable(other).is_seen {
                continue;
            }
            if !self.is_implied(other, depth + 1, seen, resolved) {
                seen.drain(marks.0..).for_each(|lit| self.variable(lit).is_seen = false);
                resolved.truncate(marks.1);
                return false;
            }
            self.variable(other).is_seen = true;
            seen.push(other);
            resolved.push(other);
        }
        true
    }

    fn bump_all(&mut self, lits: &[Lit]) {
        for &lit in lits {
            let bump = self.bump;
            let variable = self.variable(lit);
            (variable.activity, variable.is_queued) = (variable.activity + bump, false);
        }
        self.bump /= 0.95;
        if self.bump > 1e100 || self.queue.len() > 4 * self.variables.len() {
            self.variables.iter_mut().for_each(|variable| variable.activity /= self.bump);
            self.bump = 1.0;
            self.requeue();
        }
    }

    fn requeue(&mut self) {
        self.variables.iter_mut().for_each(|variable| variable.is_queued = true);
        self.queue = (0..)
            .zip(&self.variables)
            .skip(1)
            .map(|(number, variable)| (variable.activity.to_bits(), Reverse(number)))
            .collect();
    }

    fn decision(&mut self) -> Option<Lit> {
        loop {
            let (activity, Reverse(number)) = self.queue.pop()?;
            let variable = &mut self.variables[number as usize];
            if activity == variable.activity.to_bits() {
                variable.is_queued = false;
                if !self.is_true[2 * number as usize] && !self.is_true[2 * number as usize + 1] {
                    return Some(2 * number + u32::from(!variable.phase));
                }
            }
        }
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&start) = self.levels.get(level) else { return };
        for lit in self.trail.drain(start..) {
            self.is_true[lit as usize] = false;
            let variable = &mut self.variables[lit as usize >> 1];
            if !std::mem::replace(&mut variable.is_queued, true) {
                self.queue.push((variable.activity.to_bits(), Reverse(lit >> 1)));
            }
        }
        self.levels.truncate(level);
        self.propagated = start;
    }

    /// Stops watching the half of the learnt clauses with most levels. They stay in the arena, as reasons may.
    fn reduce(&mut self) {
        self.learnt.sort_unstable_by_key(|&(glue, clause)| (glue, Reverse(clause)));
        let mut dropped: Vec<u32> =
            self.learnt.drain(self.learnt.len() / 2..).map(|(_, clause)| clause).collect();
        dropped.sort_unstable();
        self.watches
            .iter_mut()
            .for_each(|watches| watches.retain(|(clause, _)| dropped.binary_search(clause).is_err()));
    }
}
