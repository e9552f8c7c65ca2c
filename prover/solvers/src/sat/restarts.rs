//! When to restart.

/// Alternates between a focused mode, which restarts as soon as learnt clauses get worse and suits
/// refutations, and a stable mode, which seldom restarts and suits models. Each call of the solver starts focused.
#[derive(Debug, Default)]
pub(super) struct Restarts {
    pub(super) stable: bool,
    /// Moving averages of the glue.
    fast: f32,
    slow: f32,
    pub(super) conflicts: u64,
    since_restart: u64,
    since_switch: u64,
    switches: u64,
    /// Knuth's reluctant doubling, which yields the Luby sequence.
    luby: (u64, u64),
}

impl Restarts {
    const FIRST_MODE: u64 = 1000;
    const LUBY_UNIT: u64 = 512;

    pub(super) fn conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        self.since_restart += 1;
        self.since_switch += 1;
        self.fast += (glue as f32 - self.fast) / self.conflicts.min(32) as f32;
        self.slow += (glue as f32 - self.slow) / self.conflicts.min(8192) as f32;
    }

    /// Whether to restart now, if that is to wait for `delay` more conflicts than usual.
    #[inline]
    pub(super) fn due(&mut self, delay: u64) -> bool {
        if self.since_restart < 4 + delay {
            return false;
        }
        if self.since_switch >= Self::FIRST_MODE * (self.switches / 2 + 1).pow(2) {
            self.stable = !self.stable;
            self.switches += 1;
            self.since_switch = 0;
            self.luby = (1, 1);
        } else if self.stable {
            let (u, v) = self.luby;
            if self.since_restart < v * Self::LUBY_UNIT {
                return false;
            }
            self.luby = if u & u.wrapping_neg() == v { (u + 1, 1) } else { (u, 2 * v) };
        } else if self.fast <= 1.1 * self.slow {
            return false;
        }
        self.since_restart = 0;
        true
    }
}
