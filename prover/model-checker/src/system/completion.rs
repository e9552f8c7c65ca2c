//! Fills in what a path on a cone of influence leaves open: the other bits, and the inputs.

use rustc_hash::FxHashMap;
use solvers::Budget;
use solvers::circuit::{Edge, Sat};

use super::{System, Witness};
use crate::halt::{Halt, Work};

/// The bits outside the cone may need many rounds of a loop before they repeat too.
const MAX_STEPS: usize = 100_000;

/// A path on some of the bits.
#[derive(Debug, Default)]
pub(crate) struct Sketch {
    /// Each state as values of bits, and what the step into it must satisfy.
    pub(crate) states: Vec<(Vec<(usize, bool)>, Edge)>,
    pub(crate) loop_start: Option<usize>,
}

impl System {
    pub(crate) fn complete(&self, sketch: &Sketch, budget: &Budget) -> Work<Witness> {
        let mut aig = self.aig.clone();
        let everything = vec![true; self.bits.len()];
        let [mut start, mut step] = [true, false].map(|is_initial| {
            let mut sat = Sat::default();
            self.relation(&mut aig, &everything, is_initial)
                .into_iter()
                .for_each(|edge| sat.assert(&aig, edge));
            sat
        });
        let solve = |sat: &mut Sat, assumptions: Vec<Edge>| match sat.solve(&aig, &assumptions, budget)? {
            true => Ok(()),
            false => Err(Halt::gave_up("internal error: a path on the cone of influence does not extend")),
        };
        let bits = 0..self.bits.len();
        solve(
            &mut start,
            sketch.states[0].0.iter().map(|&(bit, value)| self.current(bit).negated_if(!value)).collect(),
        )?;
        let mut state: Vec<bool> = bits.clone().map(|bit| start.value(self.current(bit))).collect();
        let (mut states, mut rounds, mut at) = (Vec::new(), FxHashMap::default(), 0);
        let loop_start = loop {
            let is_last = at + 1 == sketch.states.len();
            match sketch.loop_start {
                None if is_last => break None,
                Some(start) if is_last || at == start => {
                    at = start;
                    let key: Vec<bool> = self.state_bits().map(|bit| state[bit]).collect();
                    if let Some(earlier) = rounds.insert(key, states.len()) {
                        break Some(earlier);
                    }
                    if states.len() > sketch.states.len() + MAX_STEPS {
                        return Err(Halt::GaveUp(format!("its loop has more than {MAX_STEPS} steps")));
                    }
                }
                _ => {}
            }
            at += 1;
            let (values, condition) = &sketch.states[at];
            let from = self.state_bits().map(|bit| self.current(bit).negated_if(!state[bit]));
            let to = values.iter().map(|&(bit, value)| self.next(bit).negated_if(!value));
            solve(&mut step, from.chain(to).chain([*condition]).collect())?;
            states.push(bits.clone().map(|bit| step.value(self.current(bit))).collect());
            state = bits.clone().map(|bit| step.value(self.next(bit))).collect();
        };
        states.push(state);
        Ok(Witness { states, loop_start })
    }
}
