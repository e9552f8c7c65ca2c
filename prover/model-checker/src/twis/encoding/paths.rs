//! Symbolic paths of at most k steps.
//!
//! A step chooses one rule of each agent, and the next locations follow from those. A clock is the time now less the
//! time of its last reset, so that guards and invariants are bounds on differences. It does not stop at its
//! ceiling: that matters only where two states are compared.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::terms::{Bit, Sum, number};
use super::{Encoder, Ending};
use crate::halt::Work;
use crate::twis::system::{Agent, Guard, Local, State};

/// An agent's local state. At most one of the locations holds.
#[derive(Clone, Debug, Default)]
pub(super) struct View {
    pub(super) locations: Vec<Bit>,
    clocks: Vec<Sum>,
}

#[derive(Debug)]
pub(super) struct Position {
    /// Whether the path gets so far. If not, the rest means nothing.
    pub(super) is_reached: Bit,
    pub(super) time: Sum,
    /// For each agent, which of its rules led here.
    pub(super) rules: Vec<Vec<Bit>>,
    pub(super) views: Vec<View>,
}

impl Position {
    fn first(views: Vec<View>) -> Position {
        Position { is_reached: Bit::TRUE, time: number(0), rules: Vec::new(), views }
    }
}

/// Weights and loops are encoded when a formula first asks for them.
#[derive(Debug)]
pub(super) struct Path {
    pub(super) positions: Rc<[Position]>,
    pub(super) lasso: Option<Rc<Lasso>>,
    weights: Option<Rc<[Sum]>>,
    lap: Option<Sum>,
}

/// For each position but the last.
#[derive(Debug)]
pub(super) struct Lasso {
    /// The path has all k steps, and its last state is this one again.
    pub(super) starts: Vec<Bit>,
    pub(super) contains: Vec<Bit>,
}

impl Encoder<'_> {
    /// A new path from an initial state.
    pub(super) fn path(&mut self) -> Work<usize> {
        let views = self.system.agents.iter().map(|agent| self.initial(agent)).collect();
        self.path_with(views)
    }

    /// A new path from a state.
    pub(super) fn path_from(&mut self, state: &State) -> Work<usize> {
        let view = |(agent, local): (&Agent, &Local)| View {
            locations: (0..agent.locations.len()).map(|at| Bit::from(at == local.location)).collect(),
            clocks: local.clocks.iter().map(|&value| number(value)).collect(),
        };
        self.path_with(self.system.agents.iter().zip(state).map(view).collect())
    }

    fn path_with(&mut self, views: Vec<View>) -> Work<usize> {
        let mut positions = vec![Position::first(views)];
        for last in 0..self.bound {
            let size = self.terms.size;
            positions.push(self.step(&positions[last]));
            self.check_room((self.terms.size - size).saturating_mul(self.bound - last - 1))?;
        }
        if self.ending == Ending::Open {
            let next = self.step(&positions[self.bound]);
            self.terms.require([next.is_reached]);
        }
        self.paths.push(Path { positions: positions.into(), lasso: None, weights: None, lap: None });
        let path = self.paths.len() - 1;
        if self.ending == Ending::Loop {
            let lasso = self.lasso(path);
            self.terms.require(lasso.starts.iter().copied());
        }
        self.check().map(|()| path)
    }

    fn initial(&mut self, agent: &Agent) -> View {
        let mut locations = vec![Bit::FALSE; agent.locations.len()];
        for &location in &agent.initial {
            locations[location] = if agent.initial.len() == 1 { Bit::TRUE } else { self.terms.flag("start") };
        }
        self.terms.at_most_one(&locations);
        self.terms.require(locations.iter().copied());
        View { locations, clocks: vec![number(0); agent.clocks.len()] }
    }

    fn step(&mut self, from: &Position) -> Position {
        let agents = &self.system.agents;
        let (is_reached, time) = (self.terms.flag("step"), self.terms.integer("time"));
        let delay = &time - &from.time;
        let passes = self.terms.at_least(&delay, 1);
        self.terms.require([passes]);
        self.terms.require([!is_reached, from.is_reached]);

        let rules = Vec::from_iter(
            agents.iter().zip(&from.views).map(|(it, view)| self.choice(it, view, is_reached)),
        );
        let actions = Vec::from_iter(agents.iter().zip(&rules).map(|(agent, chosen)| {
            self.gather(agent.actions.len(), agent.rules.iter().map(|rule| rule.action).zip(chosen))
        }));
        let mut views = Vec::new();
        for ((agent, before), chosen) in agents.iter().zip(&from.views).zip(&rules) {
            let delayed = Vec::from_iter(before.clocks.iter().map(|clock| clock + &delay));
            self.keep_invariants(agent, &before.locations, &delayed, is_reached);
            for (rule, &is_chosen) in agent.rules.iter().zip(chosen).filter(|(_, it)| **it != Bit::FALSE) {
                let is_enabled = self.guard(&rule.guard, &from.views, &actions, &delayed);
                self.terms.require([!is_chosen, is_enabled]);
            }
            let choices = || agent.rules.iter().zip(chosen);
            let locations = self.gather(agent.locations.len(), choices().map(|(rule, bit)| (rule.to, bit)));
            let resets = choices().flat_map(|(rule, bit)| rule.resets.iter().map(move |&clock| (clock, bit)));
            let resets = self.gather(delayed.len(), resets);
            let clocks = Vec::from_iter(
                delayed.into_iter().zip(resets).map(|(it, reset)| self.clock(it, reset, &time)),
            );
            self.keep_invariants(agent, &locations, &clocks, Bit::TRUE);
            views.push(View { locations, clocks });
        }
        Position { is_reached, time, rules, views }
    }

    /// One rule from the agent's location if the step is taken, and otherwise none.
    fn choice(&mut self, agent: &Agent, view: &View, is_taken: Bit) -> Vec<Bit> {
        let chosen = Vec::from_iter(agent.rules.iter().map(|rule| {
            let is_there = view.locations[rule.from];
            let is_chosen = if is_there == Bit::FALSE { is_there } else { self.terms.flag("rule") };
            self.terms.require([!is_chosen, is_there]);
            self.terms.require([!is_chosen, is_taken]);
            is_chosen
        }));
        let mut rivals = vec![Vec::new(); agent.locations.len()];
        agent.rules.iter().zip(&chosen).for_each(|(rule, &bit)| rivals[rule.from].push(bit));
        for (rivals, &is_there) in rivals.iter().zip(&view.locations) {
            self.terms.at_most_one(rivals);
            self.terms.require([!is_taken, !is_there].into_iter().chain(rivals.iter().copied()));
        }
        self.terms.size += 1 + chosen.len();
        chosen
    }

    /// For each index below `count`, whether one of its bits holds.
    fn gather<'b>(&mut self, count: usize, bits: impl Iterator<Item = (usize, &'b Bit)>) -> Vec<Bit> {
        let mut groups = vec![Vec::new(); count];
        bits.for_each(|(index, &bit)| groups[index].push(bit));
        self.terms.size += count;
        groups.into_iter().map(|group| self.terms.any(group)).collect()
    }

    fn clock(&mut self, delayed: Sum, is_reset: Bit, time: &Sum) -> Sum {
        if is_reset == Bit::FALSE {
            return delayed;
        }
        let clock = time - &self.terms.integer("reset");
        let (is_zero, runs_on) = (self.terms.equal(&clock, &number(0)), self.terms.equal(&clock, &delayed));
        self.terms.require([!is_reset, is_zero]);
        self.terms.require([is_reset, runs_on]);
        clock
    }

    fn keep_invariants(&mut self, agent: &Agent, locations: &[Bit], clocks: &[Sum], condition: Bit) {
        for (location, &is_there) in
            agent.locations.iter().zip(locations).filter(|(_, it)| **it != Bit::FALSE)
        {
            for &(clock, interval) in &location.invariant {
                let holds = self.terms.within(&clocks[clock], interval);
                self.terms.require([!condition, !is_there, holds]);
            }
        }
    }

    fn guard(&mut self, guard: &Guard, views: &[View], actions: &[Vec<Bit>], clocks: &[Sum]) -> Bit {
        match guard {
            Guard::Does { agent, action } => actions[*agent][*action],
            Guard::At { agent, location } => views[*agent].locations[*location],
            Guard::Clock(clock, interval) => self.terms.within(&clocks[*clock], *interval),
            Guard::Not(inner) => !self.guard(inner, views, actions, clocks),
            Guard::All(parts) | Guard::Any(parts) => {
                let parts = Vec::from_iter(parts.iter().map(|part| self.guard(part, views, actions, clocks)));
                if matches!(guard, Guard::All(_)) { self.terms.all(parts) } else { self.terms.any(parts) }
            }
        }
    }

    /// Unknown views of some agents, to be made the same as those of a state.
    pub(super) fn unknown_views(&mut self, agents: &[usize]) -> Vec<View> {
        let mut views = vec![View::default(); self.system.agents.len()];
        for &number in agents {
            let agent = &self.system.agents[number];
            let locations = Vec::from_iter(agent.locations.iter().map(|_| self.terms.flag("seen")));
            self.terms.at_most_one(&locations);
            views[number] = View {
                locations,
                clocks: agent.clocks.iter().map(|_| self.terms.integer("clock")).collect(),
            };
        }
        views
    }

    /// Whether the agents see the same in both. Those of the first must each be at some location.
    pub(super) fn same(&mut self, agents: &[usize], these: &[View], those: &[View]) -> Bit {
        let mut parts = Vec::new();
        for &agent in agents {
            let (this, that) = (&these[agent], &those[agent]);
            parts.extend(this.locations.iter().zip(&that.locations).map(|(&a, &b)| self.terms.any([!a, b])));
            for ((a, b), clock) in this.clocks.iter().zip(&that.clocks).zip(&self.system.agents[agent].clocks)
            {
                let stopped = [a, b].map(|value| self.terms.at_least(value, clock.ceiling));
                let ways = [self.terms.equal(a, b), self.terms.all(stopped)];
                parts.push(self.terms.any(ways));
            }
        }
        self.terms.all(parts)
    }

    pub(super) fn lasso(&mut self, path: usize) -> Rc<Lasso> {
        if let Some(lasso) = &self.paths[path].lasso {
            return lasso.clone();
        }
        let (positions, everyone) =
            (self.paths[path].positions.clone(), Vec::from_iter(0..self.system.agents.len()));
        let last = &positions[self.bound];
        let starts = Vec::from_iter(positions[..self.bound].iter().map(|position| {
            let (starts, is_same) =
                (self.terms.flag("loop"), self.same(&everyone, &last.views, &position.views));
            self.terms.require([!starts, last.is_reached]);
            self.terms.require([!starts, is_same]);
            starts
        }));
        let contains = self.terms.at_most_one(&starts);
        self.paths[path].lasso.insert(Rc::new(Lasso { starts, contains })).clone()
    }

    /// The weight from the start to each position.
    pub(super) fn weights(&mut self, path: usize) -> Rc<[Sum]> {
        if let Some(weights) = &self.paths[path].weights {
            return weights.clone();
        }
        let mut weights = vec![number(0)];
        for (last, position) in self.paths[path].positions.clone()[1..].iter().enumerate() {
            let mut sum = weights[last].clone();
            for (agent, chosen) in self.system.agents.iter().zip(&position.rules) {
                let cost = self.cost(agent, chosen);
                sum.terms.extend(cost.terms);
                sum.constant += &cost.constant;
            }
            let total = self.terms.integer("weight");
            let is_sum = self.terms.equal(&total, &sum);
            self.terms.require([is_sum]);
            weights.push(total);
        }
        self.paths[path].weights.insert(weights.into()).clone()
    }

    /// The weight of the chosen rule. Bounds say it, since they tell something before the choice is whole.
    fn cost(&mut self, agent: &Agent, chosen: &[Bit]) -> Sum {
        let mut by_weight: BTreeMap<u64, Vec<Bit>> = BTreeMap::new();
        for (rule, &bit) in agent.rules.iter().zip(chosen).filter(|(_, it)| **it != Bit::FALSE) {
            by_weight.entry(agent.actions[rule.action].weight).or_default().push(bit);
        }
        if by_weight.len() <= 1 {
            return number(by_weight.into_keys().next().unwrap_or(0));
        }
        let (cost, mut is_heavier) = (self.terms.integer("cost"), Bit::FALSE);
        while let Some((weight, rules)) = by_weight.pop_last() {
            let exceeds = self.terms.at_least(&cost, weight + 1);
            self.terms.require([is_heavier, !exceeds]);
            is_heavier = if by_weight.is_empty() {
                Bit::TRUE
            } else {
                self.terms.any(rules.into_iter().chain([is_heavier]))
            };
            let reaches = self.terms.at_least(&cost, weight);
            self.terms.require([!is_heavier, reaches]);
        }
        cost
    }

    /// The weight of once round the loop, if there is one.
    pub(super) fn lap(&mut self, path: usize) -> Sum {
        if let Some(lap) = &self.paths[path].lap {
            return lap.clone();
        }
        let (lap, lasso, weights) = (self.terms.integer("lap"), self.lasso(path), self.weights(path));
        for (&starts, weight) in lasso.starts.iter().zip(weights.iter()) {
            let is_lap = self.terms.equal(&lap, &(&weights[self.bound] - weight));
            self.terms.require([!starts, is_lap]);
        }
        self.paths[path].lap.insert(lap).clone()
    }
}
