//! Limits on work and time.

use std::cell::Cell;
use std::time::Instant;

/// With their clauses, about 2 GB.
pub(crate) const MAX_GATES: usize = 8_000_000;

/// Why an engine stopped short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// Its turn is over; it may get another.
    Work,
    Time,
    /// More work would not help, for this reason.
    GaveUp(String),
}

pub(crate) type Work<T> = Result<T, Stop>;

impl Stop {
    pub(crate) fn gave_up(reason: impl Into<String>) -> Stop {
        Stop::GaveUp(reason.into())
    }

    pub(crate) fn reason(self) -> String {
        match self {
            Stop::Work => "it takes too much work".into(),
            Stop::Time => "the time limit was reached".into(),
            Stop::GaveUp(reason) => reason,
        }
    }
}

/// What the engine whose turn it is may still spend. Work is counted, so that the turns fall alike on every
/// machine; the clock only ends the run.
#[derive(Debug)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    spent: Cell<u64>,
    allowed: Cell<u64>,
    next_poll: Cell<u64>,
    /// The size that one encoding may have.
    pub(crate) gates: Cell<usize>,
}

impl Budget {
    /// The units of work that take about a second, as the SAT solver counts them.
    pub(crate) const SECOND: u64 = 100_000_000;

    pub(crate) fn until(deadline: Option<Instant>) -> Budget {
        Budget {
            deadline,
            spent: Cell::new(0),
            allowed: Cell::new(u64::MAX),
            next_poll: Cell::new(0),
            gates: Cell::new(MAX_GATES),
        }
    }

    /// Divides the room for encodings among so many properties.
    pub(crate) fn share_memory(&self, properties: usize) {
        self.gates.set((2 * MAX_GATES / properties).clamp(MAX_GATES / 32, MAX_GATES));
    }

    /// Starts a turn.
    pub(crate) fn grant(&self, units: u64) {
        self.allowed.set(self.spent.get().saturating_add(units));
        self.next_poll.set(0);
    }

    #[inline]
    pub(crate) fn spend(&self, units: u64) -> Work<()> {
        self.spent.set(self.spent.get() + units);
        if self.spent.get() < self.next_poll.get() { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&self) -> Work<()> {
        if self.is_late() {
            return Err(Stop::Time);
        }
        if self.left() == 0 {
            return Err(Stop::Work);
        }
        self.next_poll.set(self.spent.get() + self.left().min(Self::SECOND / 1000));
        Ok(())
    }

    pub(crate) fn left(&self) -> u64 {
        self.allowed.get().saturating_sub(self.spent.get())
    }

    pub(crate) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
