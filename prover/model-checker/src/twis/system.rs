//! A timed weighted interpreted system, and what one step of it is.

/// The natural numbers from `from`, up to but without `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Interval {
    pub(super) from: u64,
    pub(super) to: Option<u64>,
}

impl Interval {
    pub(super) const ALL: Interval = Interval { from: 0, to: None };

    pub(super) fn contains(self, number: u128) -> bool {
        number >= self.from.into() && !self.ends_by(number)
    }

    pub(super) fn ends_by(self, number: u128) -> bool {
        self.to.is_some_and(|to| number >= to.into())
    }
}

/// The environment is one of the agents.
#[derive(Debug, Default)]
pub(super) struct System {
    pub(super) agents: Vec<Agent>,
}

#[derive(Debug, Default)]
pub(super) struct Agent {
    pub(super) name: String,
    pub(super) locations: Vec<Location>,
    pub(super) initial: Vec<usize>,
    pub(super) clocks: Vec<Clock>,
    /// The first is [`IDLE`].
    pub(super) actions: Vec<Action>,
    /// The evolution, as far as the protocol allows it, with a rule for each location where the agent may idle.
    pub(super) rules: Vec<Rule>,
}

/// The null action, which changes nothing and weighs nothing.
pub(super) const IDLE: usize = 0;

/// A local state, without the clocks.
#[derive(Debug)]
pub(super) struct Location {
    pub(super) name: String,
    pub(super) invariant: Vec<(usize, Interval)>,
}

#[derive(Debug)]
pub(super) struct Clock {
    pub(super) name: String,
    /// Where it stops: one past the largest constant that it is compared with.
    pub(super) ceiling: u64,
}

#[derive(Debug)]
pub(super) struct Action {
    pub(super) name: String,
    pub(super) weight: u64,
}

#[derive(Debug)]
pub(super) struct Rule {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) action: usize,
    pub(super) guard: Guard,
    pub(super) resets: Vec<usize>,
}

/// Judged after the delay, before anyone has moved.
#[derive(Debug)]
pub(super) enum Guard {
    Does {
        agent: usize,
        action: usize,
    },
    At {
        agent: usize,
        location: usize,
    },
    /// One of the agent's own.
    Clock(usize, Interval),
    Not(Box<Guard>),
    All(Vec<Guard>),
    Any(Vec<Guard>),
}

/// All that an agent knows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Local {
    pub(super) location: usize,
    pub(super) clocks: Vec<u64>,
}

pub(super) type State = Vec<Local>;

/// A delay, and then a rule of each agent.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub(super) delay: u64,
    pub(super) rules: Vec<usize>,
}

impl System {
    /// The state with these locations, if it is initial.
    pub(super) fn start(&self, locations: &[usize]) -> Option<State> {
        let local = |(agent, &location): (&Agent, &usize)| {
            agent.initial.contains(&location).then(|| Local { location, clocks: vec![0; agent.clocks.len()] })
        };
        self.agents.iter().zip(locations).map(local).collect()
    }

    /// The state after a move, if the move is possible.
    pub(super) fn after(&self, state: &State, step: &Move) -> Option<State> {
        let actions = Vec::from_iter(self.rules(step).map(|(_, rule)| rule.action));
        let local = |((agent, rule), now): ((&Agent, &Rule), &Local)| {
            let later = |(value, clock): (&u64, &Clock)| value.saturating_add(step.delay).min(clock.ceiling);
            let mut clocks = Vec::from_iter(now.clocks.iter().zip(&agent.clocks).map(later));
            let is_enabled = step.delay > 0
                && rule.from == now.location
                && agent.locations[rule.from].admits(&clocks)
                && rule.guard.holds(state, &actions, &clocks);
            rule.resets.iter().for_each(|&clock| clocks[clock] = 0);
            (is_enabled && agent.locations[rule.to].admits(&clocks))
                .then_some(Local { location: rule.to, clocks })
        };
        self.rules(step).zip(state).map(local).collect()
    }

    pub(super) fn rules(&self, step: &Move) -> impl Iterator<Item = (&Agent, &Rule)> {
        self.agents.iter().zip(&step.rules).map(|(agent, &rule)| (agent, &agent.rules[rule]))
    }

    pub(super) fn weight(&self, step: &Move) -> u128 {
        self.rules(step).map(|(agent, rule)| u128::from(agent.actions[rule.action].weight)).sum()
    }

    /// No longer delay has another effect.
    pub(super) fn longest_delay(&self) -> u64 {
        self.agents.iter().flat_map(|agent| &agent.clocks).map(|clock| clock.ceiling).fold(1, u64::max)
    }
}

impl Location {
    pub(super) fn admits(&self, clocks: &[u64]) -> bool {
        self.invariant.iter().all(|&(clock, interval)| interval.contains(clocks[clock].into()))
    }
}

impl Guard {
    fn holds(&self, state: &State, actions: &[usize], clocks: &[u64]) -> bool {
        let holds = |guard: &Guard| guard.holds(state, actions, clocks);
        match self {
            Guard::Does { agent, action } => actions[*agent] == *action,
            Guard::At { agent, location } => state[*agent].location == *location,
            Guard::Clock(clock, interval) => interval.contains(clocks[*clock].into()),
            Guard::Not(guard) => !holds(guard),
            Guard::All(guards) => guards.iter().all(holds),
            Guard::Any(guards) => guards.iter().any(holds),
        }
    }
}
