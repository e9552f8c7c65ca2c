//! Tells the user why a run stands still, and decides when to stop waiting.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::state::{Obstacle, State};
use crate::messages::{count, warn};

/// How often a cause is named again.
const REMINDER: Duration = Duration::from_secs(10 * 60);
/// Slurm may give a job's reason before it has looked at all its partitions, or heard from its database.
const SECOND_LOOK: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Stalls {
    told: HashMap<String, Instant>,
    /// Since when no job of the run can go on unless somebody acts.
    stuck: Option<Instant>,
}

impl Stalls {
    pub(super) fn tell(&mut self, cause: &str, text: impl FnOnce() -> String) {
        if self.told.get(cause).is_none_or(|told| told.elapsed() > REMINDER) {
            self.told.insert(cause.into(), Instant::now());
            warn(text());
        }
    }

    /// Takes the states of all the run's jobs. Gives the obstacle and its reason once waiting is of no more use.
    pub(super) fn watch<'a>(
        &mut self,
        states: &[Option<&'a State>],
        max_held: Duration,
    ) -> Option<(Obstacle, &'a str)> {
        let blocked = Vec::from_iter(states.iter().filter_map(|state| match (*state)? {
            State::Blocked(obstacle, reason) => Some((*obstacle, reason.as_str())),
            _ => None,
        }));
        for &(obstacle, reason) in &blocked {
            self.tell(reason, || {
                let jobs = count(blocked.iter().filter(|it| it.1 == reason).count(), "job");
                match obstacle {
                    Obstacle::Unfit => format!("Slurm cannot start {jobs} as submitted ({reason})"),
                    Obstacle::Held => format!("Slurm holds {jobs} ({reason}); waiting for their release"),
                    Obstacle::Delayed => format!("Slurm delays {jobs} ({reason}); waiting"),
                }
            });
        }
        let is_stuck = blocked.len() == states.len() && blocked.iter().all(|it| it.0 != Obstacle::Delayed);
        self.stuck = is_stuck.then(|| self.stuck.unwrap_or_else(Instant::now)).filter(|_| !states.is_empty());
        let &(obstacle, reason) = blocked.iter().find(|it| it.0 == Obstacle::Held).or(blocked.first())?;
        let patience = if obstacle == Obstacle::Held { max_held } else { SECOND_LOOK };
        (self.stuck?.elapsed() >= patience).then_some((obstacle, reason))
    }
}
