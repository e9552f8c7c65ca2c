//! Preprocessing by subsumption and bounded variable elimination, after Eén and Biere.

use super::drat::Drat;
use super::{FALSE, FREE, Lit, TRUE, Var};
use crate::budget::{Budget, Stop};

/// A literal with more occurrences is left alone.
const MOST_OCCURRENCES: usize = 200;
/// No elimination may bring a longer clause.
const LONGEST: usize = 40;
/// In each round, how many more clauses an elimination may bring than it takes.
const GROWTH: [usize; 5] = [0, 0, 0, 4, 4];

type Id = u32;

#[derive(Clone, Copy, Debug)]
struct Entry {
    start: usize,
    /// 0 once it is removed.
    length: u32,
    /// A bit for each variable.
    signature: u32,
}

/// Clauses that have a model exactly if those that were added have one.
#[derive(Debug)]
pub(super) struct Eliminator {
    lits: Vec<Lit>,
    entries: Vec<Entry>,
    /// By literal, as are the next two. The lists may name removed clauses.
    occurrences: Vec<Vec<Id>>,
    values: Vec<i8>,
    marks: Vec<bool>,
    /// By variable: whether its clauses have changed since it was last tried.
    touched: Vec<bool>,
    units: Vec<Lit>,
    /// The clauses that may subsume others.
    fresh: Vec<Id>,
    /// Clauses that were taken out, each with a literal that can be made true to satisfy it.
    removed: Vec<(Lit, Entry)>,
    is_refuted: bool,
    pub(super) drat: Drat,
    work: u64,
}

impl Eliminator {
    pub(super) fn new(variables: usize) -> Eliminator {
        Eliminator {
            lits: Vec::new(),
            entries: Vec::new(),
            occurrences: vec![Vec::new(); 2 * variables],
            values: vec![FREE; 2 * variables],
            marks: vec![false; 2 * variables],
            touched: vec![true; variables],
            units: Vec::new(),
            fresh: Vec::new(),
            removed: Vec::new(),
            is_refuted: false,
            drat: Drat::default(),
            work: 0,
        }
    }

    /// Adds a clause, which may repeat literals or be a tautology.
    pub(super) fn add(&mut self, clause: &[Lit]) {
        let (start, mut holds) = (self.lits.len(), false);
        for &lit in clause {
            holds |= self.values[lit.index()] == TRUE || self.marks[(!lit).index()];
            if self.values[lit.index()] == FREE && !std::mem::replace(&mut self.marks[lit.index()], true) {
                self.lits.push(lit);
            }
        }
        clause.iter().for_each(|lit| self.marks[lit.index()] = false);
        if holds {
            return self.lits.truncate(start);
        }
        let id = self.entries.len() as Id;
        self.lits[start..].iter().for_each(|lit| self.occurrences[lit.index()].push(id));
        self.entries.push(Entry { start, length: (self.lits.len() - start) as u32, signature: 0 });
        self.review(id);
    }

    /// The clauses that are left.
    pub(super) fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        let clauses =
            (0..self.entries.len() as Id).map(|id| self.clause(id)).filter(|clause| !clause.is_empty());
        clauses.chain(self.is_refuted.then_some(&[][..]))
    }

    /// Turns a model of the clauses that are left, by variable, into one of those that were added.
    pub(super) fn extend(&self, model: &mut [bool]) {
        for (var, value) in model.iter_mut().enumerate() {
            let fixed = self.values[Var::from_index(var).positive().index()];
            *value = if fixed == FREE { *value } else { fixed == TRUE };
        }
        for &(witness, entry) in self.removed.iter().rev() {
            if self.slice(entry).iter().all(|lit| model[lit.var().index()] != lit.is_positive()) {
                model[witness.var().index()] = witness.is_positive();
            }
        }
    }

    /// It may be stopped at any point.
    pub(super) fn simplify(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.settle(budget)?;
        let mut previous = 0;
        for growth in GROWTH {
            if std::mem::replace(&mut previous, growth) != growth {
                self.touched.fill(true);
            }
            let mut candidates =
                Vec::from_iter((0..self.touched.len()).filter(|&var| self.touched[var]).map(Var::from_index));
            candidates.sort_by_cached_key(|var| self.live(var.positive()) * self.live(!var.positive()));
            for var in candidates {
                if self.is_refuted {
                    return Ok(());
                }
                self.eliminate(var, growth);
                self.touched[var.index()] = false;
                self.settle(budget)?;
            }
        }
        Ok(())
    }

    fn slice(&self, entry: Entry) -> &[Lit] {
        &self.lits[entry.start..][..entry.length as usize]
    }

    fn clause(&self, id: Id) -> &[Lit] {
        self.slice(self.entries[id as usize])
    }

    /// Counts the clauses with a literal, and clears its list of others.
    fn live(&mut self, lit: Lit) -> usize {
        let list = &mut self.occurrences[lit.index()];
        self.work += list.len() as u64;
        list.retain(|&id| self.entries[id as usize].length > 0);
        list.len()
    }

    /// Takes note of a clause that is new or has become shorter.
    fn review(&mut self, id: Id) {
        self.work += 10 + self.clause(id).len() as u64;
        let Entry { start, length, .. } = self.entries[id as usize];
        self.drat.add(&self.lits[start..][..length as usize]);
        match *self.clause(id) {
            [] => self.is_refuted = true,
            [unit] if self.values[unit.index()] == FREE => {
                (self.values[unit.index()], self.values[(!unit).index()]) = (TRUE, FALSE);
                self.units.push(unit);
            }
            ref lits => {
                let signature = lits.iter().fold(0, |bits, lit| bits | 1 << (lit.var().index() % 32));
                self.entries[id as usize].signature = signature;
                self.fresh.push(id);
            }
        }
    }

    fn remove(&mut self, id: Id) {
        let Entry { start, length, .. } = self.entries[id as usize];
        self.lits[start..][..length as usize].iter().for_each(|lit| self.touched[lit.var().index()] = true);
        self.entries[id as usize].length = 0;
    }

    /// Takes a literal out of a clause. The caller minds the literal's list.
    fn strengthen(&mut self, id: Id, lit: Lit) {
        let Some(at) = self.clause(id).iter().position(|&other| other == lit) else { return };
        let entry = &mut self.entries[id as usize];
        entry.length -= 1;
        self.lits.swap(entry.start + at, entry.start + entry.length as usize);
        self.touched[lit.var().index()] = true;
        self.review(id);
    }

    /// Propagates the units, and lets the fresh clauses subsume.
    fn settle(&mut self, budget: &Budget) -> Result<(), Stop> {
        while !self.is_refuted {
            budget.spend(std::mem::take(&mut self.work))?;
            if let Some(unit) = self.units.pop() {
                std::mem::take(&mut self.occurrences[unit.index()])
                    .into_iter()
                    .for_each(|id| self.remove(id));
                for id in std::mem::take(&mut self.occurrences[(!unit).index()]) {
                    self.strengthen(id, !unit);
                }
                continue;
            }
            let Some(id) = self.fresh.pop() else { break };
            self.subsume(id);
        }
        Ok(())
    }

    fn set_marks(&mut self, entry: Entry, mark: bool) {
        self.lits[entry.start..][..entry.length as usize]
            .iter()
            .for_each(|lit| self.marks[lit.index()] = mark);
    }

    /// Removes the clauses that this one subsumes, and strengthens those that it would but for one sign.
    fn subsume(&mut self, id: Id) {
        let entry = self.entries[id as usize];
        let count = |lit: Lit| self.occurrences[lit.index()].len() + self.occurrences[(!lit).index()].len();
        let rarest = self.slice(entry).iter().copied().min_by_key(|&lit| count(lit));
        let Some(rarest) = rarest.filter(|&lit| count(lit) <= 4 * MOST_OCCURRENCES) else { return };
        self.work += 10 + 2 * count(rarest) as u64;
        self.set_marks(entry, true);
        let mut found = Vec::new();
        for &other in [rarest, !rarest].iter().flat_map(|lit| &self.occurrences[lit.index()]) {
            let rival = self.entries[other as usize];
            if other == id || rival.length < entry.length || entry.signature & !rival.signature != 0 {
                continue;
            }
            self.work += u64::from(rival.length);
            let lits = self.slice(rival).iter().copied();
            match entry.length as usize - lits.clone().filter(|lit| self.marks[lit.index()]).count() {
                0 => found.push((other, None)),
                1 => {
                    found.extend(lits.filter(|&lit| self.marks[(!lit).index()]).map(|lit| (other, Some(lit))))
                }
                _ => {}
            }
        }
        self.set_marks(entry, false);
        for (other, surplus) in found {
            let Some(lit) = surplus else {
                self.remove(other);
                continue;
            };
            self.work += self.occurrences[lit.index()].len() as u64 / 4;
            self.occurrences[lit.index()].retain(|&id| id != other);
            self.strengthen(other, lit);
        }
    }

    /// Replaces the clauses of a variable by their resolvents, if those are few and short.
    fn eliminate(&mut self, var: Var, growth: usize) {
        let pivot = var.positive();
        let counts = [pivot, !pivot].map(|lit| self.live(lit));
        if counts == [0, 0] || counts[0].max(counts[1]) > MOST_OCCURRENCES && counts[0].min(counts[1]) > 0 {
            return;
        }
        let gate =
            self.conjunction(pivot).or_else(|| self.conjunction(!pivot)).or_else(|| self.choice(pivot));
        let sides = [pivot, !pivot].map(|lit| self.occurrences[lit.index()].clone());
        let Some((lits, ends)) =
            self.resolvents(pivot, &sides, gate.as_deref(), counts[0] + counts[1] + growth)
        else {
            return;
        };
        for (side, witness) in sides.into_iter().zip([pivot, !pivot]) {
            self.occurrences[witness.index()] = Vec::new();
            for id in side {
                self.removed.push((witness, self.entries[id as usize]));
                self.remove(id);
            }
        }
        ends.windows(2).for_each(|ends| self.add(&lits[ends[0]..ends[1]]));
    }

    /// Their literals, and where each starts and the last ends. If some clauses define the pivot, it is enough to
    /// resolve those with the others.
    fn resolvents(
        &mut self,
        pivot: Lit,
        [positive, negative]: &[Vec<Id>; 2],
        gate: Option<&[Id]>,
        most: usize,
    ) -> Option<(Vec<Lit>, Vec<usize>)> {
        let (mut lits, mut ends) = (Vec::new(), vec![0]);
        for left in positive {
            let (entry, mut is_within) = (self.entries[*left as usize], true);
            self.set_marks(entry, true);
            for right in
                negative.iter().filter(|it| gate.is_none_or(|gate| gate.contains(left) != gate.contains(it)))
            {
                self.work += 4 + self.clause(*right).len() as u64;
                let rest = self.clause(*right).iter().copied().filter(|&lit| lit != !pivot);
                if rest.clone().any(|lit| self.marks[(!lit).index()]) {
                    continue;
                }
                lits.extend(rest.filter(|lit| !self.marks[lit.index()]));
                lits.extend(self.slice(entry).iter().filter(|&&lit| lit != pivot));
                is_within = ends.len() <= most && lits.len() - ends[ends.len() - 1] <= LONGEST;
                if !is_within {
                    break;
                }
                ends.push(lits.len());
            }
            self.set_marks(entry, false);
            if !is_within {
                return None;
            }
        }
        Some((lits, ends))
    }

    /// The clauses that make a literal equivalent to a conjunction.
    fn conjunction(&mut self, output: Lit) -> Option<Vec<Id>> {
        let input = |&id: &Id| match *self.clause(id) {
            [a, b] => Some((if a == !output { b } else { a }, id)),
            _ => None,
        };
        let inputs = Vec::from_iter(self.occurrences[(!output).index()].iter().filter_map(input));
        inputs.iter().for_each(|(input, _)| self.marks[input.index()] = true);
        let is_base =
            |&id: &Id| self.clause(id).iter().all(|&lit| lit == output || self.marks[(!lit).index()]);
        let base = self.occurrences[output.index()].iter().copied().find(is_base);
        inputs.iter().for_each(|(input, _)| self.marks[input.index()] = false);
        let (base, lits) = (base?, self.clause(base?));
        Some(
            inputs.iter().filter(|(input, _)| lits.contains(&!*input)).map(|it| it.1).chain([base]).collect(),
        )
    }

    /// The four clauses that make a literal equivalent to an if-then-else, or an exclusive or.
    fn choice(&mut self, output: Lit) -> Option<Vec<Id>> {
        let pairs = |lit: Lit| {
            let others = |&id: &Id| match *self.clause(id) {
                [first, a, b] | [a, first, b] | [a, b, first] if first == lit => {
                    Some([(a, b, id), (b, a, id)])
                }
                _ => None,
            };
            Vec::from_iter(self.occurrences[lit.index()].iter().filter_map(others).flatten())
        };
        let (positive, mut negative) = (pairs(output), pairs(!output));
        negative.sort_unstable();
        // Unless the first literal holds, the two clauses tie the output to the second.
        let half = |&(unless, value, id): &(Lit, Lit, Id)| {
            let at = negative.binary_search_by_key(&(unless, !value), |it| (it.0, it.1)).ok()?;
            Some((unless, [id, negative[at].2]))
        };
        let mut halves = Vec::from_iter(positive.iter().filter_map(half));
        self.work += 4 * (positive.len() + negative.len()) as u64;
        halves.sort_unstable();
        halves.windows(2).find(|pair| pair[0].0 == !pair[1].0).map(|pair| [pair[0].1, pair[1].1].concat())
    }
}
