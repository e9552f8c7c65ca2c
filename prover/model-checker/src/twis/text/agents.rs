//! Agents as written to a system.

use std::rc::Rc;

use super::names::Names;
use super::syntax::{self, Expr, Kind, Name};
use crate::source::Fault;
use crate::twis::system::{Action, Agent, Clock, Guard, IDLE, Interval, Location, Rule, System};

/// In one invariant, which is copied to each of its states.
const MAX_BOUNDS: usize = 100;

/// The names of the agents, and those that each declares.
pub(super) struct Cast<'a> {
    pub(super) agents: Names<'a>,
    scopes: Vec<Scope<'a>>,
    environment: Option<usize>,
}

struct Scope<'a> {
    states: Names<'a>,
    clocks: Names<'a>,
    actions: Names<'a>,
}

impl<'a> Cast<'a> {
    pub(super) fn resolve(agents: &[syntax::Agent<'a>]) -> Result<(Self, System), Fault> {
        let mut cast = Cast { agents: Names::new("agent"), scopes: Vec::new(), environment: None };
        for (number, syntax::Agent { name, is_environment, body }) in agents.iter().enumerate() {
            cast.agents.declare(*name)?;
            if *is_environment && cast.environment.replace(number).is_some() {
                return name.span.fault("a model has only one environment");
            }
            if body.states.is_empty() {
                return name.span.fault(format!("`{}` needs a line of `states`", name.text));
            }
            let (idle, actions) =
                (Name { text: "idle", ..*name }, body.actions.iter().map(|(name, _)| *name));
            if let Some(own) = actions.clone().find(|action| action.text == idle.text) {
                return own.span.fault("`idle` is every agent's null action, and is not declared");
            }
            let kind = |kind| format!("{kind} of `{}`", name.text);
            cast.scopes.push(Scope {
                states: Names::of(kind("state"), body.states.iter().copied())?,
                clocks: Names::of(kind("clock"), body.clocks.iter().copied())?,
                actions: Names::of(kind("action"), [idle].into_iter().chain(actions))?,
            });
        }
        let agents = agents.iter().enumerate().map(|(number, agent)| cast.agent(number, agent));
        let system = System { agents: agents.collect::<Result<_, _>>()? };
        Ok((cast, system))
    }

    /// An agent and one of its locations.
    pub(super) fn location(&self, agent: Name, state: Name) -> Result<(usize, usize), Fault> {
        let agent = self.agents.find(agent)?;
        Ok((agent, self.scopes[agent].states.find(state)?))
    }

    fn agent(&self, number: usize, syntax::Agent { name, body, .. }: &syntax::Agent) -> Result<Agent, Fault> {
        let scope = &self.scopes[number];
        let location = |state: &Name| Location { name: state.text.into(), invariant: Vec::new() };
        let actions = body.actions.iter().map(|&(name, weight)| (name.text, weight));
        let mut agent = Agent {
            name: name.text.into(),
            locations: body.states.iter().map(location).collect(),
            initial: if body.initial.is_empty() { vec![0] } else { scope.states.find_all(&body.initial)? },
            clocks: body.clocks.iter().map(|clock| Clock { name: clock.text.into(), ceiling: 0 }).collect(),
            actions: Vec::from_iter(
                [("idle", 0)]
                    .into_iter()
                    .chain(actions)
                    .map(|(name, weight)| Action { name: name.into(), weight }),
            ),
            rules: Vec::new(),
        };
        for (states, invariant) in &body.invariants {
            let bounds = self.invariant(number, invariant, &mut agent.clocks)?;
            if bounds.len() > MAX_BOUNDS {
                return invariant.span.fault(format!("an invariant may have at most {MAX_BOUNDS} bounds"));
            }
            for state in scope.states.find_all(states)? {
                if agent.initial.binary_search(&state).is_ok() && !bounds.iter().all(|(_, it)| it.contains(0))
                {
                    return invariant
                        .span
                        .fault("the invariant of an initial state must hold when the clocks are 0");
                }
                agent.locations[state].invariant.extend(&bounds);
            }
        }

        // For each state, the sorted actions of each line that names it.
        let mut protocol = vec![Vec::new(); agent.locations.len()];
        for (states, actions) in &body.protocol {
            let actions = Rc::new(scope.actions.find_all(actions)?);
            for state in scope.states.find_all(states)? {
                protocol[state].push(actions.clone());
            }
        }
        let idling =
            |at| Rule { from: at, to: at, action: IDLE, guard: Guard::All(Vec::new()), resets: Vec::new() };
        agent.rules.extend((0..agent.locations.len()).map(idling));
        for rule in &body.rules {
            let (from, to) = (scope.states.find(rule.from)?, scope.states.find(rule.to)?);
            let action = scope.actions.find(rule.action)?;
            if action == IDLE {
                return rule
                    .action
                    .span
                    .fault("`idle` changes nothing, so it has no rules; declare an action");
            }
            let guard = match &rule.guard {
                Some(guard) => self.guard(number, guard, &mut agent.clocks)?,
                None => Guard::All(Vec::new()),
            };
            agent.rules.push(Rule { from, to, action, guard, resets: scope.clocks.find_all(&rule.resets)? });
        }
        agent.rules.retain(|rule| {
            let lines = &protocol[rule.from];
            lines.is_empty() || lines.iter().any(|actions| actions.binary_search(&rule.action).is_ok())
        });
        Ok(agent)
    }

    /// A conjunction, so that what holds before and after a delay holds throughout.
    fn invariant(
        &self,
        owner: usize,
        expr: &Expr,
        clocks: &mut [Clock],
    ) -> Result<Vec<(usize, Interval)>, Fault> {
        match &expr.kind {
            &Kind::Clock(name, interval, constant) => {
                Ok(vec![(self.clock(owner, name, constant, clocks)?, interval)])
            }
            Kind::All(parts) => {
                let parts = parts.iter().map(|part| self.invariant(owner, part, clocks));
                Ok(parts.collect::<Result<Vec<_>, _>>()?.concat())
            }
            _ => expr.span.fault("an invariant is bounds on clocks joined by `&`, as in `x <= 3 & y < 5`"),
        }
    }

    fn guard(&self, owner: usize, expr: &Expr, clocks: &mut [Clock]) -> Result<Guard, Fault> {
        let mut each = |parts: &[Expr]| {
            parts.iter().map(|it| self.guard(owner, it, clocks)).collect::<Result<Vec<_>, _>>()
        };
        Ok(match &expr.kind {
            Kind::All(parts) => Guard::All(each(parts)?),
            Kind::Any(parts) => Guard::Any(each(parts)?),
            Kind::Not(inner) => Guard::Not(Box::new(self.guard(owner, inner, clocks)?)),
            &Kind::Clock(name, interval, constant) => {
                Guard::Clock(self.clock(owner, name, constant, clocks)?, interval)
            }
            &Kind::Does(agent, action) => {
                let agent = self.agents.find(agent)?;
                Guard::Does { agent, action: self.scopes[agent].actions.find(action)? }
            }
            &Kind::At(name, state) => {
                let agent = self.agents.find(name)?;
                if self.scopes[agent].states.get(state.text).is_none()
                    && self.scopes[agent].actions.get(state.text).is_some()
                {
                    return expr
                        .span
                        .fault(format!("for an action, write `{} does {}`", name.text, state.text));
                }
                if agent != owner && Some(agent) != self.environment {
                    return expr
                        .span
                        .fault("a guard sees the environment's state, but only the actions of other agents");
                }
                Guard::At { agent, location: self.scopes[agent].states.find(state)? }
            }
            _ => {
                return expr.span.fault(
                    "a guard is made of `Agent does action`, `Environment.state` and `clock <= 3`, with `!`, `&` and `|`",
                );
            }
        })
    }

    fn clock(&self, owner: usize, name: Name, constant: u64, clocks: &mut [Clock]) -> Result<usize, Fault> {
        let clock = self.scopes[owner].clocks.find(name)?;
        clocks[clock].ceiling = clocks[clock].ceiling.max(constant + 1);
        Ok(clock)
    }
}
