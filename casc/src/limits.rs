//! What an attempt may use, and what it used.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Bounds on an attempt's whole process tree. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub cpu: f64,
    pub wall: f64,
    pub memory_mb: u64,
    /// How many cores the entrant is told to use.
    pub cores: u32,
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Limit {
    Cpu,
    Wall,
    Memory,
}

/// What a process tree has used so far; the memory is its peak.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub cpu: f64,
    pub wall: f64,
    pub memory_mb: f64,
}

impl Limits {
    /// The seconds that a program on one core has.
    pub(crate) fn serial(self) -> f64 {
        self.cpu.min(self.wall)
    }

    pub(crate) fn exceeded_by(&self, usage: Usage) -> Option<Limit> {
        if usage.memory_mb > self.memory_mb as f64 {
            Some(Limit::Memory)
        } else if usage.cpu > self.cpu {
            Some(Limit::Cpu)
        } else {
            (usage.wall > self.wall).then_some(Limit::Wall)
        }
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // An imported table has a time limit and no other.
        if self.memory_mb == 0 {
            return write!(f, "{} s", self.wall.min(self.cpu));
        }
        write!(f, "{} s CPU, {} s wall, {} MB", self.cpu, self.wall, self.memory_mb)?;
        if self.cores > 1 { write!(f, ", {} cores", self.cores) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Cpu => "CPU",
            Self::Wall => "wall",
            Self::Memory => "memory",
        })
    }
}
