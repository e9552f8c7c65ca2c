//! Paths through sets of states.

use solvers::circuit::Edge;

use super::Machine;
use crate::bdd::Bdd;
use crate::halt::{Halt, Work};
use crate::model::Paths;
use crate::system::{Formula, Node, Sketch, Witness};

/// A path under construction. Until it has a step, its only entry may be a set of states to start from.
struct Trail {
    /// Each with what the step into it must satisfy.
    states: Vec<(Bdd, Edge)>,
    loop_start: Option<usize>,
}

impl Trail {
    fn from(starts: Bdd) -> Trail {
        Trail { states: vec![(starts, Edge::TRUE)], loop_start: None }
    }

    fn end(&mut self) -> &mut Bdd {
        &mut self.states.last_mut().expect("a trail is not empty").0
    }
}

fn lost() -> Halt {
    Halt::gave_up("internal error: a fixpoint has no path")
}

impl Machine<'_> {
    /// The values of the state bits in one of the states.
    fn values(&self, states: &Bdd) -> Vec<(usize, bool)> {
        let chosen = self.bdds.pick(states);
        self.system
            .state_bits()
            .filter(|&bit| self.cone[bit])
            .map(|bit| (bit, chosen.contains(&(2 * bit))))
            .collect()
    }

    fn one_of(&mut self, states: &Bdd) -> Work<Bdd> {
        if states.is_false() {
            return Err(lost());
        }
        let values = self.values(states);
        Ok(self.bdds.cube(values.into_iter().map(|(bit, value)| (2 * bit, value))))
    }

    pub(super) fn sketch(&self, states: &[Bdd]) -> Sketch {
        Sketch {
            states: states.iter().map(|state| (self.values(state), Edge::TRUE)).collect(),
            loop_start: None,
        }
    }

    fn finish(&self, Trail { states, loop_start }: Trail) -> Work<Witness> {
        let states = states.iter().map(|(state, condition)| (self.values(state), *condition)).collect();
        self.system.complete(&Sketch { states, loop_start }, self.budget)
    }

    /// One state of each ring and then one of `last`, each a successor of the one before.
    pub(super) fn back_through(&mut self, rings: &[Bdd], last: &Bdd) -> Work<Vec<Bdd>> {
        let mut states = vec![self.one_of(last)?];
        for ring in rings.iter().rev() {
            let before = self.preimage(&states[states.len() - 1], Edge::TRUE, ring)?;
            states.push(self.one_of(&before)?);
        }
        states.reverse();
        Ok(states)
    }

    /// Goes to `target` through `within` by a shortest way, if there is any.
    fn walk(&mut self, trail: &mut Trail, within: &Bdd, target: &Bdd) -> Work<bool> {
        let (mut rings, mut frontier, mut seen) = (Vec::new(), trail.end().clone(), trail.end().clone());
        while !frontier.is_false() {
            let found = self.bdds.and(&frontier, target)?;
            if !found.is_false() {
                let mut states = self.back_through(&rings, &found)?.into_iter();
                *trail.end() = states.next().ok_or_else(lost)?;
                trail.states.extend(states.map(|state| (state, Edge::TRUE)));
                return Ok(true);
            }
            let ring = self.bdds.and(&frontier, within)?;
            frontier = self.image(&ring).and_then(|image| self.bdds.and(&image, &!&seen))?;
            seen = self.bdds.or(&seen, &frontier)?;
            rings.push(ring);
        }
        Ok(false)
    }

    /// Takes a step that satisfies `condition` into `target`.
    fn step(&mut self, trail: &mut Trail, condition: Edge, target: &Bdd) -> Work<()> {
        *trail.end() = self.one_of(trail.end())?;
        let next = self.image_by(trail.end(), condition).and_then(|image| self.bdds.and(&image, target))?;
        trail.states.push((self.one_of(&next)?, condition));
        Ok(())
    }

    /// Goes through `within` into the core of a fixpoint, and round a fair loop there. A round that cannot
    /// return to its start has moved to a later component, where it is tried again.
    fn lasso(&mut self, trail: &mut Trail, within: &Bdd, key: Option<Formula>) -> Work<()> {
        let core = self.iterates.get(&key).unwrap_or(within).clone();
        let system = self.system.clone();
        self.walk(trail, within, &core)?.then_some(()).ok_or_else(lost)?;
        while trail.loop_start.is_none() {
            let (at, start) = (trail.states.len() - 1, trail.end().clone());
            for &condition in &system.justice {
                let ready = self.preimage(&core, condition, &core)?;
                self.walk(trail, &core, &ready)?.then_some(()).ok_or_else(lost)?;
                self.step(trail, condition, &core)?;
            }
            for &(_, response) in &system.compassion {
                let answer = self.bdd(response).and_then(|response| self.bdds.and(&response, &core))?;
                self.walk(trail, &core, &answer)?;
            }
            if trail.states.len() == at + 1 {
                self.step(trail, Edge::TRUE, &core)?;
            }
            trail.loop_start = self.walk(trail, &core, &start)?.then_some(at);
        }
        Ok(())
    }

    pub(super) fn fair_path(&mut self, starts: Bdd) -> Work<Witness> {
        let (mut trail, fair) = (Trail::from(starts), self.fair_states()?);
        self.lasso(&mut trail, &fair, None)?;
        self.finish(trail)
    }

    /// A path from one of `starts`, where the formula holds, that shows as much of the reason as one path can.
    pub(super) fn explain(&mut self, mut formula: Formula, starts: Bdd) -> Work<Witness> {
        let (mut trail, system) = (Trail::from(starts), self.system.clone());
        loop {
            formula = match system.formulae[formula] {
                Node::And(f, g) => {
                    if system.formulae.mentions(f, Paths::Some) {
                        f
                    } else {
                        g
                    }
                }
                Node::Or(f, g) => {
                    let first = self.satisfying(f).and_then(|f| self.bdds.and(trail.end(), &f))?;
                    if first.is_false() {
                        g
                    } else {
                        *trail.end() = first;
                        f
                    }
                }
                Node::Next(Paths::Some, f) => {
                    let target = self.satisfying(f)?;
                    self.step(&mut trail, Edge::TRUE, &target)?;
                    f
                }
                Node::Until(Paths::Some, f, g) => {
                    let (within, target) = (self.satisfying(f)?, self.satisfying(g)?);
                    self.walk(&mut trail, &within, &target)?.then_some(g).ok_or_else(lost)?
                }
                Node::Release(Paths::Some, f, g) => {
                    let within = self.satisfying(g)?;
                    let released = self.satisfying(f).and_then(|f| self.bdds.and(&f, &within))?;
                    if released.is_false() || !self.walk(&mut trail, &within, &released)? {
                        self.lasso(&mut trail, &within, Some(formula))?;
                        return self.finish(trail);
                    }
                    f
                }
                _ => return self.finish(trail),
            }
        }
    }
}
