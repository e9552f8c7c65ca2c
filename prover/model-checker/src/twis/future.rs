//! Whether a path can go on for ever, as it must to be the start of a run.
//!
//! To ask the solver for a loop is hard where loops are long. So it is asked for a few steps at a time, and the walk
//! that they make goes on until it comes to a state for the second time.

use rustc_hash::FxHashSet;
use solvers::Budget;

use super::encoding::{Encoder, Ending};
use super::system::{Move, State};
use super::{Model, solver};
use crate::halt::Work;

/// The most steps of a walk.
const PATIENCE: usize = 20_000;
/// A walk that leads into a deadlock starts again, and looks further ahead.
const FORESIGHTS: [usize; 4] = [1, 3, 8, 20];
/// The steps of the loops that the solver is asked for now and then, since the walk may pass them by.
const SHORT_LOOP: usize = 6;

/// What is known to follow a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Future {
    /// No step.
    Stuck,
    /// Some step, but no way into a loop was found.
    Doubtful,
    Endless,
}

/// It asks our own solver, whichever found the path. `endless` has the states that are known to be so, and gets more.
pub(super) fn future(
    model: &Model,
    start: &State,
    endless: &mut FxHashSet<State>,
    budget: &Budget,
) -> Work<Future> {
    let system = &model.system;
    let moves = |state: &State, steps, ending| -> Work<_> {
        let encoder = Encoder::leaving(model, state, steps, ending, budget)?;
        Ok(solver::solve(&encoder, None, budget)?
            .and_then(|values| Some(encoder.plans(&values)?.pop()?.moves)))
    };
    if moves(start, 0, Ending::Open)?.is_none() {
        return Ok(Future::Stuck);
    }
    for foresight in FORESIGHTS {
        let (mut state, mut seen, mut planned) = (start.clone(), FxHashSet::default(), Vec::<Move>::new());
        loop {
            if endless.contains(&state) || !seen.insert(state.clone()) {
                endless.extend(seen);
                return Ok(Future::Endless);
            }
            if seen.len() > PATIENCE {
                return Ok(Future::Doubtful);
            }
            if planned.is_empty() && seen.len().is_power_of_two() {
                planned.extend(moves(&state, SHORT_LOOP, Ending::Loop)?.into_iter().flatten().rev());
            }
            let next = match planned.pop() {
                Some(step) => system.after(&state, &step),
                // Clocks that have stopped tell fewer states apart.
                None => {
                    moves(&state, foresight, Ending::Open)?.into_iter().flatten().next().and_then(|step| {
                        let slow = Move { delay: system.longest_delay(), ..step.clone() };
                        system
                            .after(&state, &slow)
                            .filter(|_| foresight == 1)
                            .or_else(|| system.after(&state, &step))
                    })
                }
            };
            let Some(next) = next else { break };
            state = next;
        }
    }
    Ok(Future::Doubtful)
}
