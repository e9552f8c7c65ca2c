//! Variables by their latest conflict (variable move to front).

use smart_default::SmartDefault;

use crate::sat::Var;

#[derive(Clone, Copy, Debug)]
struct Link {
    earlier: u32,
    later: u32,
    /// Rises towards the front.
    stamp: i64,
}

const NONE: u32 = u32::MAX;

/// A doubly linked list. New variables join at the back.
#[derive(Debug, SmartDefault)]
pub(super) struct Queue {
    links: Vec<Link>,
    front: u32,
    #[default(NONE)]
    back: u32,
    /// The variables in front of this are assigned.
    cursor: u32,
    pub(super) steps: u64,
}

impl Queue {
    pub(super) fn add_var(&mut self) {
        let var = self.links.len() as u32;
        self.links.push(Link { earlier: NONE, later: self.back, stamp: -i64::from(var) });
        if let Some(back) = self.links.get_mut(self.back as usize) {
            back.earlier = var;
        }
        self.back = var;
    }

    #[inline]
    pub(super) fn stamp(&self, var: Var) -> i64 {
        self.links[var.index()].stamp
    }

    /// Moves assigned variables to the front, in the order that they had.
    pub(super) fn bump(&mut self, vars: &mut [Var]) {
        self.steps += 4 * vars.len() as u64;
        vars.sort_unstable_by_key(|&var| self.stamp(var));
        for &mut var in vars {
            let Link { earlier, later, .. } = self.links[var.index()];
            if later == NONE {
                continue;
            }
            if self.cursor == var.0 {
                self.cursor = if earlier == NONE { later } else { earlier };
            }
            self.links[later as usize].earlier = earlier;
            match self.links.get_mut(earlier as usize) {
                Some(link) => link.later = later,
                None => self.back = later,
            }
            let front = &mut self.links[self.front as usize];
            front.later = var.0;
            self.links[var.index()] = Link { earlier: self.front, later: NONE, stamp: front.stamp + 1 };
            self.front = var.0;
        }
    }

    #[inline]
    pub(super) fn restore(&mut self, var: Var) {
        if self.stamp(var) > self.stamp(Var(self.cursor)) {
            self.cursor = var.0;
        }
    }

    pub(super) fn restore_all(&mut self) {
        self.cursor = self.front;
    }

    #[inline]
    pub(super) fn best(&mut self, is_free: impl Fn(Var) -> bool) -> Option<Var> {
        loop {
            let earlier = self.links.get(self.cursor as usize)?.earlier;
            if is_free(Var(self.cursor)) {
                return Some(Var(self.cursor));
            } else if earlier == NONE {
                return None;
            }
            self.cursor = earlier;
            self.steps += 1;
        }
    }
}
