//! The order of attempts, in which a trial's problems stand anywhere among those of its division.

use super::Schedule;
use crate::competition::versions::digest;
use crate::journal::Slot;

impl Schedule {
    /// The division of a heat: itself, or the one whose trial it is.
    pub(super) fn host(&self, heat: usize) -> usize {
        let name = self.heats[heat].plan.trial_of.as_ref();
        name.and_then(|name| self.heats.iter().position(|it| it.plan.name == *name)).unwrap_or(heat)
    }

    /// Attempts are made problem by problem, so that a run cut short still compares like with like.
    pub(super) fn turn(&self, slot: Slot) -> impl Ord + use<> {
        let host = self.host(slot.division);
        let place = if host == slot.division {
            (slot.problem, None)
        } else {
            let lot = u64::from_str_radix(&digest(self.neutral_name(slot)), 16).unwrap_or_default();
            ((lot % (self.heats[host].problems.len() as u64 + 1)) as usize, Some(lot))
        };
        (slot.repeat, host, place.0, std::cmp::Reverse(place.1), slot.system)
    }

    /// The slots of this one's system and seed in its division and in the trial, each in its turn.
    pub(super) fn in_order(&self, slot: Slot) -> Vec<Slot> {
        let heats = (0..self.heats.len()).filter(|&heat| self.host(heat) == self.host(slot.division));
        let all = |division: usize| {
            (0..self.heats[division].problems.len()).map(move |problem| Slot { division, problem, ..slot })
        };
        let mut slots: Vec<_> = heats.flat_map(all).collect();
        slots.sort_by_cached_key(|&slot| self.turn(slot));
        slots
    }

    /// The slot that stands for all those of [`Self::in_order`].
    pub(super) fn first(&self, slot: Slot) -> Slot {
        Slot { division: self.host(slot.division), problem: 0, ..slot }
    }
}
