//! Limits on work, time and memory.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// Why a search stopped short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The work that it was allowed is spent.
    #[error("it takes too much work")]
    Work,
    /// The deadline has passed.
    #[error("the time limit was reached")]
    Time,
    /// It would outgrow the memory limit, or a limit on the size of a circuit or a table.
    #[error("the encoding grew too large")]
    Memory,
    /// A flag was raised.
    #[error("it was cancelled")]
    Cancelled,
}

/// The limits that hold for a whole attempt.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// When to give up.
    pub deadline: Option<Instant>,
    /// Resident bytes of the whole process.
    pub memory: Option<usize>,
    /// Raising any of these stops the search.
    pub flags: Vec<Arc<AtomicBool>>,
    /// For a search that shares the memory with others. Without one, it stops as soon as memory is short.
    pub arbiter: Option<Arc<dyn Arbiter>>,
}

/// Decides which of several searches gives way when memory is short.
pub trait Arbiter: std::fmt::Debug + Send + Sync {
    /// Whether a search that has done so much `work` may go on, and take so many more `bytes`. It may wait for another
    /// to make room.
    fn grants(&self, bytes: usize, work: u64, is_short: &dyn Fn() -> bool) -> bool;
}

/// What a search may still spend.
///
/// Work is counted, not timed, so that a search does the same on every machine. A unit is about as costly as
/// looking at one term node. Engines that take turns on one thread share a budget, and are each granted their work.
#[derive(Debug)]
pub struct Budget {
    limits: Limits,
    allowed: Cell<u64>,
    spent: Cell<u64>,
    next_poll: Cell<u64>,
    /// The most gates that a circuit may have.
    pub gates: Cell<usize>,
    /// Memory that an earlier slice freed may still be resident; using it again is no growth.
    resident_at_start: usize,
    /// What the work went into, by the engine's account.
    pub counts: Vec<(&'static str, u64)>,
}

fn resident() -> usize {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem)
}

impl Budget {
    /// The units of work that take about a second.
    pub const SECOND: u64 = 100_000_000;
    /// The most gates of a circuit, unless a budget has fewer. With their clauses they take about 2 GB.
    pub const GATES: usize = 8_000_000;
    const POLL: u64 = Self::SECOND / 400;

    /// One that allows so many units of work.
    pub fn new(limits: Limits, allowed: u64) -> Budget {
        let resident_at_start = if limits.memory.is_some() { resident() } else { 0 };
        let (allowed, gates, (spent, next_poll, counts)) =
            (allowed.into(), Self::GATES.into(), Default::default());
        Budget { limits, allowed, spent, next_poll, gates, resident_at_start, counts }
    }

    /// One with no other limit than a deadline.
    pub fn until(deadline: Option<Instant>) -> Budget {
        Budget::new(Limits { deadline, ..Limits::default() }, u64::MAX)
    }

    /// Starts a turn: from now on, so many units may be spent.
    pub fn grant(&self, units: u64) {
        self.allowed.set(self.spent().saturating_add(units));
        self.next_poll.set(0);
    }

    /// Allows more work, if less than so many units are left.
    pub fn assure(&self, units: u64) {
        self.grant(units.max(self.allowed.get().saturating_sub(self.spent())));
    }

    /// Runs a job that may spend no more than so many of the units that are left.
    pub(crate) fn within<T>(&self, units: u64, job: impl FnOnce() -> T) -> T {
        let allowed = self.allowed.get();
        self.grant(units.min(allowed.saturating_sub(self.spent())));
        let result = job();
        self.allowed.set(allowed);
        result
    }

    /// The same for a job that takes the budget.
    pub fn lend<T>(&mut self, units: u64, job: impl FnOnce(&mut Budget) -> T) -> T {
        let allowed = self.allowed.get();
        self.grant(units.min(allowed.saturating_sub(self.spent())));
        let result = job(self);
        self.allowed.set(allowed);
        result
    }

    /// Charges work, and looks at the other limits every few milliseconds.
    #[inline]
    pub fn spend(&self, units: u64) -> Result<(), Stop> {
        self.spent.set(self.spent() + units);
        if self.spent() < self.next_poll.get() { Ok(()) } else { self.poll() }
    }

    /// Looks at all limits now.
    #[cold]
    pub fn poll(&self) -> Result<(), Stop> {
        if self.limits.flags.iter().any(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Stop::Cancelled);
        }
        if self.is_late() {
            return Err(Stop::Time);
        }
        if self.spent() >= self.allowed.get() {
            return Err(Stop::Work);
        }
        self.reserve(0)?;
        self.next_poll.set((self.spent() + Self::POLL).min(self.allowed.get()));
        Ok(())
    }

    /// Asks before a large allocation. A quarter of the limit is left for tables that double between polls.
    pub fn reserve(&self, bytes: usize) -> Result<(), Stop> {
        let Some(limit) = self.limits.memory else { return Ok(()) };
        let ceiling = (limit / 4 * 3).max(self.resident_at_start + limit / 64).min(limit / 16 * 15);
        let is_short = || resident().saturating_add(bytes) > ceiling;
        let arbiter = self.limits.arbiter.as_ref();
        let fits = arbiter.map_or_else(|| !is_short(), |it| it.grants(bytes, self.spent(), &is_short));
        if fits { Ok(()) } else { Err(Stop::Memory) }
    }

    /// The units of work so far.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Whether the deadline has passed.
    pub fn is_late(&self) -> bool {
        self.limits.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// Runs a job whose recursion is limited, but goes deep.
pub fn on_deep_stack<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, job);
        thread
            .expect("a thread can be started")
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
