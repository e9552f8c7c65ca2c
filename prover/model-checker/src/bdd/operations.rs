//! The recursive operations. One gives `None` when it runs out of nodes or of work.

use solvers::{Budget, Stop};

use super::table::{FALSE, TRUE, Table};

/// The work of one step, in units of the budget.
const STEP: u64 = 8;
const STEPS_PER_CHARGE: u64 = 1024;

/// In the place of a third operand. No cube is a constant there.
const AND: u32 = TRUE;
const RENAME: u32 = FALSE;

/// Results by their three operands; a later one drives out an earlier. No first operand is a constant.
#[derive(Debug, Default)]
pub(super) struct Cache(Vec<[u32; 4]>);

impl Cache {
    pub(super) fn fit(&mut self, nodes: usize) {
        let wanted = nodes.next_power_of_two().clamp(1 << 10, 1 << 24);
        if wanted > self.0.len() {
            for [f, g, h, result] in std::mem::replace(&mut self.0, vec![[TRUE; 4]; wanted]) {
                self.put(f, g, h, result);
            }
        }
    }

    pub(super) fn retain(&mut self, is_alive: impl Fn(u32) -> bool) {
        self.0
            .iter_mut()
            .filter(|entry| !entry.iter().all(|&edge| is_alive(edge)))
            .for_each(|entry| *entry = [TRUE; 4]);
    }

    #[inline(always)]
    fn slot(&self, f: u32, g: u32, h: u32) -> usize {
        let key = (u64::from(f) << 32 | u64::from(g)) ^ u64::from(h).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
        (((key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn get(&self, f: u32, g: u32, h: u32) -> Option<u32> {
        let entry = &self.0[self.slot(f, g, h)];
        if entry[0] == f && entry[1] == g && entry[2] == h { Some(entry[3]) } else { None }
    }

    #[inline(always)]
    fn put(&mut self, f: u32, g: u32, h: u32, result: u32) -> u32 {
        let slot = self.slot(f, g, h);
        self.0[slot] = [f, g, h, result];
        result
    }
}

pub(super) struct Apply<'a> {
    table: &'a mut Table,
    cache: &'a mut Cache,
    budget: &'a Budget,
    limit: usize,
    steps: u64,
    stop: Option<Stop>,
}

impl<'a> Apply<'a> {
    pub(super) fn new(table: &'a mut Table, cache: &'a mut Cache, budget: &'a Budget, limit: usize) -> Self {
        let stop = budget.spend(STEP).err();
        Apply { table, cache, budget, limit, steps: 0, stop }
    }

    /// The work that it took, and what stopped it.
    pub(super) fn finish(self) -> (u64, Option<Stop>) {
        // The next operation sees an overdraft.
        _ = self.budget.spend(STEP * (self.steps % STEPS_PER_CHARGE));
        (STEP * self.steps, self.stop)
    }

    #[inline(always)]
    fn step(&mut self) -> Option<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_CHARGE) {
            self.stop = self.budget.spend(STEP * STEPS_PER_CHARGE).err();
            self.cache.fit(self.table.len.max(self.steps as usize / 8));
        }
        if self.stop.is_none() && self.table.len < self.limit { Some(()) } else { None }
    }

    #[inline(always)]
    fn top(&self, f: u32, g: u32) -> u32 {
        self.table.variable(if self.table.level(f) < self.table.level(g) { f } else { g })
    }

    /// The part of the cube from the level of `variable` down.
    #[inline(always)]
    fn skip_to(&self, mut cube: u32, variable: u32) -> u32 {
        while self.table.level(cube) < self.table.levels[variable as usize] {
            cube = self.table.nodes[cube as usize >> 1].high;
        }
        cube
    }

    pub(super) fn and(&mut self, f: u32, g: u32) -> Option<u32> {
        let (f, g) = if f > g { (f, g) } else { (g, f) };
        if g == TRUE || f == g {
            return Some(f);
        }
        if g == FALSE || f == g ^ 1 {
            return Some(FALSE);
        }
        if let Some(known) = self.cache.get(f, g, AND) {
            return Some(known);
        }
        self.step()?;
        let top = self.top(f, g);
        let ((f0, f1), (g0, g1)) = (self.table.cofactors(f, top), self.table.cofactors(g, top));
        let (low, high) = (self.and(f0, g0)?, self.and(f1, g1)?);
        Some(self.cache.put(f, g, AND, self.table.make(top, low, high)))
    }

    pub(super) fn and_exists(&mut self, f: u32, g: u32, cube: u32) -> Option<u32> {
        let (f, g) = if f > g { (f, g) } else { (g, f) };
        if g == FALSE || f == g ^ 1 {
            return Some(FALSE);
        }
        if f == TRUE {
            return Some(TRUE);
        }
        let top = self.top(f, g);
        let cube = self.skip_to(cube, top);
        if cube == TRUE {
            return self.and(f, g);
        }
        if let Some(known) = self.cache.get(f, g, cube) {
            return Some(known);
        }
        self.step()?;
        let ((f0, f1), (g0, g1)) = (self.table.cofactors(f, top), self.table.cofactors(g, top));
        let is_quantified = self.table.variable(cube) == top;
        let low = self.and_exists(f0, g0, cube)?;
        let result = if is_quantified && low == TRUE {
            TRUE
        } else {
            let high = self.and_exists(f1, g1, cube)?;
            if is_quantified { self.and(low ^ 1, high ^ 1)? ^ 1 } else { self.table.make(top, low, high) }
        };
        Some(self.cache.put(f, g, cube, result))
    }

    pub(super) fn rename(&mut self, f: u32, cube: u32) -> Option<u32> {
        let top = self.table.variable(f);
        let cube = if f <= FALSE { TRUE } else { self.skip_to(cube, top) };
        if cube == TRUE {
            return Some(f);
        }
        if let Some(known) = self.cache.get(f, cube, RENAME) {
            return Some(known);
        }
        self.step()?;
        let (low, high) = self.table.cofactors(f, top);
        let (low, high) = (self.rename(low, cube)?, self.rename(high, cube)?);
        let variable = top ^ u32::from(self.table.variable(cube) == top);
        Some(self.cache.put(f, cube, RENAME, self.table.make(variable, low, high)))
    }
}
