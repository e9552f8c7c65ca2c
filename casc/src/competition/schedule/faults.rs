//! Tells a faulty problem from faulty entrants.
//!
//! Copying reads only a TPTP problem's syntax and an SMT-LIB script's commands, so another fault first shows as the
//! entrants' errors, which cite their copy of the problem.

use problems::Language;
use tptp_parser::Reader;

use super::Schedule;
use crate::competition::stock::Placed;
use crate::features::Features;
use crate::journal::{Run, Slot};
use crate::judge::{self, Outcome};
use crate::messages::warn;

impl Schedule {
    /// Names the fault in each problem on which some attempt ended in an error, and none with an answer.
    pub(crate) fn warn_of_faulty_problems(&self, run: &Run) {
        for first in run.slots().filter(|slot| slot.system == 0 && slot.repeat == 0) {
            let slots = (0..self.heats[first.division].entrants.len()).map(|system| Slot { system, ..first });
            let outcomes: Vec<_> =
                slots.flat_map(|slot| run.attempt(slot)).map(|it| judge::outcome(None, it)).collect();
            if outcomes.contains(&Outcome::Error) && !outcomes.contains(&Outcome::Solved) {
                self.warn_if_faulty(first);
            }
        }
    }

    /// Reads the whole of a slot's problem, as the organiser gave it.
    pub(crate) fn warn_if_faulty(&self, slot: Slot) {
        let Placed { problem, root } = &self.heats[slot.division].problems[slot.problem];
        if problem.language != Language::Smv
            && let Err(error) = Features::read(&problem.path, &Reader::new().search([root]))
        {
            warn(format!("the errors on {} may be the problem's fault: {error:#}", problem.name));
        }
    }
}
