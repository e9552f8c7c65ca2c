//! What a saturation has done, for the statistics.

use std::time::Instant;

/// The clock is read once in so many conclusions.
const STRIDE: u64 = 64;

pub(super) struct Counts {
    /// Those whose premises unify.
    pub(super) inferences: u64,
    pub(super) activations: u64,
    /// New clauses that were looked at, which leaves out the inferences that the order forbids.
    pub(super) conclusions: u64,
    /// How many there were at the end of each second.
    history: Vec<u64>,
    start: Instant,
}

impl Counts {
    pub(super) fn new() -> Counts {
        Counts { inferences: 0, activations: 0, conclusions: 0, history: Vec::new(), start: Instant::now() }
    }

    #[inline]
    pub(super) fn conclude(&mut self) {
        self.conclusions += 1;
        if self.conclusions.is_multiple_of(STRIDE) {
            self.history.resize(self.start.elapsed().as_secs() as usize, self.conclusions);
        }
    }

    /// The conclusions of the first and of the last whole second, once those are two.
    pub(super) fn pace(&self) -> Vec<(&'static str, u64)> {
        let [.., before, last] = self.history[..] else { return Vec::new() };
        vec![("in the first second", self.history[0]), ("in the last second", last - before)]
    }
}
