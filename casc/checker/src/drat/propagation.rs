//! DRAT, forwards, by unit propagation over two watched literals. What the clauses imply by themselves stays true,
//! also when its reason is deleted.

use rustc_hash::FxHashMap;

use super::Outcome;
use super::reading::{Lit, Proof, Step};
use crate::budget::{Budget, Work};

#[derive(Default)]
pub(super) struct Clauses {
    /// A deleted one is empty.
    all: Vec<Vec<Lit>>,
    /// By a sum over the literals.
    by_hash: FxHashMap<u64, Vec<usize>>,
    /// By literal: the clauses that watch it, each with another of its literals.
    watches: Vec<Vec<(u32, Lit)>>,
    /// By literal: the clauses that have it. They are listed when a lemma is first no AT.
    holders: Vec<Vec<usize>>,
    listed: usize,
    is_true: Vec<bool>,
    trail: Vec<Lit>,
    propagated: usize,
    is_refuted: bool,
    has_deleted: bool,
    work: usize,
}

fn hash(literals: &[Lit]) -> u64 {
    literals.iter().fold(0, |sum, &lit| {
        sum.wrapping_add((u64::from(lit) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(lit))
    })
}

impl Clauses {
    pub(super) fn new(proof: &Proof) -> Self {
        let (watches, is_true) = (vec![Vec::new(); proof.width()], vec![false; proof.width()]);
        let mut this = Self { watches, is_true, ..Self::default() };
        proof.given.iter().for_each(|clause| this.add(clause));
        this
    }

    pub(super) fn take(&mut self, step: &Step, clock: &Budget) -> Work<Outcome> {
        clock.spend(10 + std::mem::take(&mut self.work))?;
        if self.is_refuted {
            return Ok(Outcome::Refuted);
        } else if step.is_deletion {
            self.delete(&step.literals);
            return Ok(Outcome::Sound);
        }
        let (mark, pivot) = (self.trail.len(), step.literals.first().copied());
        let is_denied = pivot.is_some_and(|it| self.holds(it ^ 1));
        let is_sound = self.refutes(&step.literals)
            || match pivot.filter(|_| !is_denied) {
                Some(pivot) => self.refutes_resolvents(pivot, clock)?,
                None => false,
            };
        self.undo(mark);
        if !is_sound {
            return Ok(if is_denied && self.has_deleted { Outcome::Doubtful } else { Outcome::Wrong });
        }
        self.add(&step.literals);
        Ok(if self.is_refuted { Outcome::Refuted } else { Outcome::Sound })
    }

    fn refutes_resolvents(&mut self, pivot: Lit, clock: &Budget) -> Work<bool> {
        self.holders.resize(self.watches.len(), Vec::new());
        for index in std::mem::replace(&mut self.listed, self.all.len())..self.all.len() {
            self.all[index].iter().for_each(|&lit| self.holders[lit as usize].push(index));
        }
        let (mark, holders) = (self.trail.len(), &mut self.holders[pivot as usize ^ 1]);
        holders.retain(|&it| !self.all[it].is_empty());
        for index in holders.clone() {
            let rest: Vec<_> = self.all[index].iter().copied().filter(|&it| it != pivot ^ 1).collect();
            if !self.refutes(&rest) {
                return Ok(false);
            }
            self.undo(mark);
            clock.spend(10 + std::mem::take(&mut self.work))?;
        }
        Ok(true)
    }

    fn holds(&self, lit: Lit) -> bool {
        self.is_true[lit as usize]
    }

    fn add(&mut self, literals: &[Lit]) {
        let (index, mut clause) = (self.all.len(), literals.to_vec());
        clause.sort_by_key(|&lit| self.holds(lit ^ 1));
        match clause[..] {
            _ if self.is_refuted => {}
            [first, second, ..] if !self.holds(second ^ 1) => {
                self.watches[first as usize].push((index as u32, second));
                self.watches[second as usize].push((index as u32, first));
            }
            [first, ..] => self.is_refuted = self.refutes(&[first ^ 1]),
            [] => self.is_refuted = true,
        }
        self.by_hash.entry(hash(&clause)).or_default().push(index);
        self.all.push(clause);
    }

    /// A clause that is not there is passed over, as other checkers do.
    fn delete(&mut self, literals: &[Lit]) {
        let sorted = |literals: &[Lit]| {
            let mut sorted = literals.to_vec();
            sorted.sort_unstable();
            sorted
        };
        let Some(alike) = self.by_hash.get_mut(&hash(literals)) else { return };
        if let Some(at) = alike.iter().rposition(|&it| sorted(&self.all[it]) == sorted(literals)) {
            self.all[alike.swap_remove(at)] = Vec::new();
            self.has_deleted = true;
        }
    }

    fn undo(&mut self, mark: usize) {
        self.trail.drain(mark..).for_each(|lit| self.is_true[lit as usize] = false);
        self.propagated = mark;
    }

    /// Fails if the literal is false.
    fn assign(&mut self, lit: Lit) -> bool {
        let is_possible = !self.holds(lit ^ 1);
        if is_possible && !std::mem::replace(&mut self.is_true[lit as usize], true) {
            self.trail.push(lit);
        }
        is_possible
    }

    /// Makes the literals false, and tells whether propagation then meets a conflict.
    fn refutes(&mut self, literals: &[Lit]) -> bool {
        let mut is_consistent = literals.iter().all(|&lit| self.assign(lit ^ 1));
        while is_consistent && let Some(&lit) = self.trail.get(self.propagated) {
            self.propagated += 1;
            let mut watches = std::mem::take(&mut self.watches[lit as usize ^ 1]);
            self.work += 1 + watches.len();
            watches.retain_mut(|(index, other)| {
                if !is_consistent || self.is_true[*other as usize] {
                    return true;
                }
                let [first, second, rest @ ..] = &mut self.all[*index as usize][..] else { return false };
                if *first == lit ^ 1 {
                    std::mem::swap(first, second);
                }
                *other = *first;
                if self.is_true[*first as usize] {
                    return true;
                } else if let Some(free) = rest.iter_mut().find(|it| !self.is_true[**it as usize ^ 1]) {
                    std::mem::swap(second, free);
                    self.watches[*second as usize].push((*index, *first));
                    return false;
                }
                is_consistent = self.assign(*other);
                true
            });
            self.watches[lit as usize ^ 1] = watches;
        }
        !is_consistent
    }
}
