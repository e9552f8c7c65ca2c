//! Limits on work, time and memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// Why a search stopped short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Work,
    Time,
    Memory,
    Cancelled,
}

/// The limits that hold for a whole attempt.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub deadline: Option<Instant>,
    /// Resident bytes of the whole process.
    pub memory: Option<usize>,
    /// Raising any of these stops the search.
    pub flags: Vec<Arc<AtomicBool>>,
}

/// What one slice may still spend.
///
/// Work is counted, not timed, so that a slice does the same on every machine. A unit is about as costly as
/// looking at one term node.
#[derive(Debug)]
pub struct Budget {
    limits: Limits,
    allowed: u64,
    spent: u64,
    next_poll: u64,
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
    const POLL: u64 = Self::SECOND / 400;

    pub fn new(limits: Limits, allowed: u64) -> Budget {
        let resident_at_start = if limits.memory.is_some() { resident() } else { 0 };
        Budget { limits, allowed, spent: 0, next_poll: 0, resident_at_start, counts: Vec::new() }
    }

    /// Charges work, and looks at the other limits every few milliseconds.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), Stop> {
        self.spent += units;
        if self.spent < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        if self.limits.flags.iter().any(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Stop::Cancelled);
        }
        if self.limits.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Time);
        }
        if self.spent >= self.allowed {
            return Err(Stop::Work);
        }
        self.reserve(0)?;
        self.next_poll = (self.spent + Self::POLL).min(self.allowed);
        Ok(())
    }

    /// Asks before a large allocation. A quarter of the limit is left for tables that double between polls.
    pub fn reserve(&self, bytes: usize) -> Result<(), Stop> {
        let Some(limit) = self.limits.memory else { return Ok(()) };
        let ceiling = (limit / 4 * 3).max(self.resident_at_start + limit / 64).min(limit / 16 * 15);
        if resident().saturating_add(bytes) > ceiling { Err(Stop::Memory) } else { Ok(()) }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }
}
