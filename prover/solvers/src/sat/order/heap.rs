//! Variables by their activity in recent conflicts (VSIDS).

use smart_default::SmartDefault;

use crate::sat::Var;

const ABSENT: u32 = u32::MAX;

/// The variables that no conflict has touched, often nearly all, bypass the heap: they
/// follow in the order of their creation.
#[derive(Debug, SmartDefault)]
pub(super) struct Heap {
    activity: Vec<f32>,
    heap: Vec<Var>,
    position: Vec<u32>,
    #[default(1.0)]
    increment: f32,
    /// The untouched variables below this are assigned.
    cursor: u32,
    /// Steps through the heap and the variables, to be charged as work.
    pub(super) steps: u64,
}

impl Heap {
    pub(super) fn add_var(&mut self) {
        self.activity.push(0.0);
        self.position.push(ABSENT);
    }

    #[inline]
    pub(super) fn activity(&self, var: Var) -> f32 {
        self.activity[var.index()]
    }

    /// Raises the activities of assigned variables, and lets all others decay.
    pub(super) fn bump(&mut self, vars: &[Var]) {
        const CEILING: f32 = 1e30;
        for &var in vars {
            self.activity[var.index()] += self.increment;
            if self.position[var.index()] != ABSENT {
                self.rise(var, self.position[var.index()] as usize);
            }
        }
        self.increment /= 0.95;
        if self.increment > CEILING {
            self.steps += self.activity.len() as u64 / 8;
            self.increment /= CEILING;
            self.activity.iter_mut().for_each(|activity| *activity /= CEILING);
        }
    }

    pub(super) fn restore_all(&mut self) {
        self.steps += self.activity.len() as u64 / 2;
        (0..self.activity.len() as u32).for_each(|index| self.restore(Var(index)));
    }

    #[inline]
    pub(super) fn restore(&mut self, var: Var) {
        if self.activity(var) == 0.0 {
            self.cursor = self.cursor.min(var.0);
        } else if self.position[var.index()] == ABSENT {
            self.heap.push(var);
            self.rise(var, self.heap.len() - 1);
        }
    }

    /// The most active variable that is free.
    #[inline]
    pub(super) fn best(&mut self, is_free: impl Fn(Var) -> bool) -> Option<Var> {
        while let Some(&top) = self.heap.first() {
            if is_free(top) {
                return Some(top);
            }
            self.position[top.index()] = ABSENT;
            self.heap.swap_remove(0);
            if let Some(&last) = self.heap.first() {
                self.sink(last);
            }
        }
        let (start, end) = (self.cursor, self.activity.len() as u32);
        self.cursor = (start..end).find(|&index| is_free(Var(index))).unwrap_or(end);
        self.steps += u64::from(self.cursor - start) / 4;
        (self.cursor < end).then_some(Var(self.cursor))
    }

    #[inline]
    fn place(&mut self, var: Var, at: usize) {
        self.steps += 1;
        self.heap[at] = var;
        self.position[var.index()] = at as u32;
    }

    fn rise(&mut self, var: Var, mut at: usize) {
        while at > 0 && self.activity(self.heap[(at - 1) / 2]) < self.activity(var) {
            self.place(self.heap[(at - 1) / 2], at);
            at = (at - 1) / 2;
        }
        self.place(var, at);
    }

    fn sink(&mut self, var: Var) {
        let mut at = 0;
        while let Some(&left) = self.heap.get(2 * at + 1) {
            let right =
                self.heap.get(2 * at + 2).is_some_and(|&right| self.activity(right) > self.activity(left));
            let child = 2 * at + 1 + usize::from(right);
            if self.activity(self.heap[child]) <= self.activity(var) {
                break;
            }
            self.place(self.heap[child], at);
            at = child;
        }
        self.place(var, at);
    }
}
