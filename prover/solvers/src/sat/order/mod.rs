//! The order of decisions: a queue in the focused mode, a heap in the stable one.

mod heap;
mod queue;

use super::Var;
use heap::Heap;
use queue::Queue;

#[derive(Debug, Default)]
pub(super) struct Order {
    stable: bool,
    queue: Queue,
    heap: Heap,
    /// The variables of the conflict at hand.
    pub(super) involved: Vec<Var>,
}

impl Order {
    pub(super) fn add_var(&mut self) {
        self.queue.add_var();
        self.heap.add_var();
    }

    pub(super) fn set_mode(&mut self, stable: bool) {
        if std::mem::replace(&mut self.stable, stable) != stable {
            if stable { self.heap.restore_all() } else { self.queue.restore_all() }
        }
    }

    /// Favours the variables that are `involved`, which are assigned.
    pub(super) fn bump(&mut self) {
        if self.stable {
            self.heap.bump(&self.involved)
        } else {
            self.queue.bump(&mut self.involved)
        }
        self.involved.clear();
    }

    /// Takes back a variable that has lost its value.
    #[inline]
    pub(super) fn restore(&mut self, var: Var) {
        if self.stable { self.heap.restore(var) } else { self.queue.restore(var) }
    }

    /// The first variable that is free.
    #[inline]
    pub(super) fn best(&mut self, is_free: impl Fn(Var) -> bool) -> Option<Var> {
        if self.stable { self.heap.best(is_free) } else { self.queue.best(is_free) }
    }

    pub(super) fn precedes(&self, a: Var, b: Var) -> bool {
        if self.stable {
            self.heap.activity(a) > self.heap.activity(b)
        } else {
            self.queue.stamp(a) > self.queue.stamp(b)
        }
    }

    /// The steps through the variables since the last call.
    #[inline]
    pub(super) fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.queue.steps) + std::mem::take(&mut self.heap.steps)
    }
}
