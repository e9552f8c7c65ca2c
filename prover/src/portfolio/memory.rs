//! The memory that slices share.
//!
//! The limit is on the whole process, but each running slice has an account of what it holds. Whichever slice finds
//! memory short evicts the largest, and waits until that has gone. The [agenda](super::schedule::Agenda) brings an
//! evicted strategy back with less work.

use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use solvers::Arbiter;

use super::lock;

/// What a program's allocator can do for the prover.
#[derive(Clone, Copy, Debug)]
pub struct Heap {
    /// The bytes that the calling thread has allocated, less those that it has freed.
    pub allocated: fn() -> isize,
    /// Gives freed memory back to the system.
    pub release: fn(),
}

/// Without a [`Heap`], a slice is taken to hold a byte for so many units of its work.
const WORK_PER_BYTE: u64 = 8;

#[derive(Debug, Default)]
pub(crate) struct Pool {
    heap: Option<Heap>,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct State {
    /// The bytes that each running slice holds or asks for, by the number of its account.
    sizes: BTreeMap<u64, usize>,
    /// The slice that has to go.
    victim: Option<u64>,
    opened: u64,
    /// How many slices have ended without being evicted.
    completed: u64,
    /// How many had when memory was last released.
    released: u64,
}

impl Pool {
    pub(crate) fn new(heap: Option<Heap>) -> Arc<Pool> {
        Arc::new(Pool { heap, ..Pool::default() })
    }

    /// For a slice that starts now, on this thread.
    pub(super) fn open(self: &Arc<Pool>) -> Arc<Account> {
        let mut state = lock(&self.state);
        let number = state.opened;
        state.opened += 1;
        state.sizes.insert(number, 0);
        Arc::new(Account {
            pool: self.clone(),
            number,
            start: self.heap.map_or(0, |heap| (heap.allocated)()),
        })
    }

    /// Idles the core of an evicted slice until another completes, or none runs. If it started anew at once, the
    /// slice that had come furthest would always be the next to go, and none could use more than a core's share.
    pub(super) fn back_off(&self) {
        let state = lock(&self.state);
        let completed = state.completed;
        drop(self.changed.wait_while(state, |it| it.completed == completed && !it.sizes.is_empty()));
    }

    fn release(&self, state: &mut State) {
        state.released = state.completed;
        self.heap.inspect(|heap| (heap.release)());
    }
}

/// A slice's place in the pool. It is dropped after all that the slice held.
#[derive(Debug)]
pub(super) struct Account {
    pool: Arc<Pool>,
    number: u64,
    /// What the thread had allocated before.
    start: isize,
}

impl Account {
    pub(super) fn is_evicted(&self) -> bool {
        lock(&self.pool.state).victim == Some(self.number)
    }

    pub(super) fn is_alone(&self) -> bool {
        lock(&self.pool.state).sizes.len() == 1
    }
}

impl Arbiter for Account {
    fn grants(&self, bytes: usize, work: u64, is_short: &dyn Fn() -> bool) -> bool {
        let pool = &*self.pool;
        let counted = pool.heap.map(|heap| ((heap.allocated)() - self.start).max(0) as usize);
        let (was_short, mut state) = (is_short(), lock(&pool.state));
        state
            .sizes
            .insert(self.number, counted.unwrap_or((work / WORK_PER_BYTE) as usize).saturating_add(bytes));
        while state.victim != Some(self.number) {
            if !was_short || !is_short() {
                return true;
            } else if state.victim.is_some() {
                state = pool.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            } else if state.released < state.completed {
                pool.release(&mut state);
            } else {
                state.victim = state.sizes.iter().max_by_key(|&(_, size)| size).map(|(&number, _)| number);
                pool.changed.notify_all();
            }
        }
        false
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        let mut state = lock(&self.pool.state);
        state.sizes.remove(&self.number);
        if state.victim.take_if(|victim| *victim == self.number).is_some() {
            self.pool.release(&mut state);
        } else {
            state.completed += 1;
        }
        self.pool.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::thread;

    use super::*;

    #[test]
    fn the_largest_slice_gives_way_whichever_finds_memory_short() {
        let (pool, is_short) = (Pool::new(None), AtomicBool::new(true));
        let [large, small] = [(); 2].map(|()| pool.open());
        assert!(large.grants(1 << 20, 0, &|| false));
        thread::scope(|scope| {
            let waiting = scope.spawn(|| small.grants(1, 0, &|| is_short.load(Ordering::Relaxed)));
            while large.grants(1 << 20, 0, &|| false) {
                assert!(!waiting.is_finished());
                thread::yield_now();
            }
            is_short.store(false, Ordering::Relaxed);
            drop(large);
            assert!(waiting.join().unwrap());
        });
        assert!(!small.grants(1, 0, &|| true) && small.is_evicted());
    }
}
