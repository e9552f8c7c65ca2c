//! A witness, in the model's own names.

use super::future::Future;
use super::replay::{Evidence, Run};
use super::system::{Agent, IDLE, Local, System};

/// Paths of the model on which a formula was found to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Witness {
    /// The bound at which it was found.
    pub bound: usize,
    /// The formula holds at the start of the first. The others lead to states that agents think possible.
    pub paths: Vec<Path>,
    /// How the paths hang together.
    pub links: Vec<Link>,
}

/// A path from an initial state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Path {
    /// From step 0.
    pub steps: Vec<Step>,
    /// The step whose state the last one repeats, if it has a loop.
    pub loops_to: Option<usize>,
    /// Whether it was found that no step can follow the last.
    pub is_stuck: bool,
    /// Whether it has a loop, or was found to go on into one. Only then is it known to be the start of a run.
    pub is_endless: bool,
}

/// A delay and a joint action. Step 0 has neither, and gives the initial state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// In ticks.
    pub delay: u64,
    /// The weight of the path so far.
    pub weight: u128,
    /// In the order of [`Model::agents`](super::Model::agents).
    pub agents: Vec<Part>,
}

/// An agent's part in a step, and its local state afterwards.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// Nothing if it idles.
    pub action: Option<String>,
    /// Its state.
    pub state: String,
    /// Each clock's name and value, and whether it has stopped there, above all that it is compared with.
    pub clocks: Vec<(String, u64, bool)>,
}

/// Two states that some agents cannot tell apart, even together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// Their names.
    pub agents: Vec<String>,
    /// Where they are: the index of a path, and a step.
    pub here: (usize, usize),
    /// Where they think that they may be.
    pub there: (usize, usize),
}

impl Witness {
    /// Whether each of its paths is known to be the start of a run.
    pub fn is_sure(&self) -> bool {
        self.paths.iter().all(|path| path.is_endless)
    }

    pub(super) fn new(
        system: &System,
        bound: usize,
        Evidence { runs, mut links }: Evidence,
        futures: &[Future],
    ) -> Witness {
        links.sort();
        links.dedup();
        let link = |(here, agents, there): (_, Vec<usize>, _)| Link {
            agents: agents.iter().map(|&agent| system.agents[agent].name.clone()).collect(),
            here,
            there,
        };
        let path = |(run, &future): (&Run, &Future)| Path {
            steps: (0..run.states.len()).map(|at| step(system, run, at)).collect(),
            loops_to: run.plan.loops_to,
            is_stuck: future == Future::Stuck,
            is_endless: future == Future::Endless,
        };
        Witness {
            bound,
            paths: runs.iter().zip(futures).map(path).collect(),
            links: links.into_iter().map(link).collect(),
        }
    }
}

fn step(system: &System, run: &Run, at: usize) -> Step {
    let last_move = at.checked_sub(1).map(|before| &run.plan.moves[before]);
    let part = |(number, (agent, local)): (usize, (&Agent, &Local))| {
        let action = last_move.map_or(IDLE, |it| agent.rules[it.rules[number]].action);
        let clocks = agent.clocks.iter().zip(&local.clocks);
        Part {
            action: (action != IDLE).then(|| agent.actions[action].name.clone()),
            state: agent.locations[local.location].name.clone(),
            clocks: clocks
                .map(|(clock, &value)| (clock.name.clone(), value, value == clock.ceiling))
                .collect(),
        }
    };
    Step {
        delay: last_move.map_or(0, |it| it.delay),
        weight: run.weights[at],
        agents: system.agents.iter().zip(&run.states[at]).enumerate().map(part).collect(),
    }
}
