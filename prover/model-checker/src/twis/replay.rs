//! Judges what a solver found, without the encoding: runs the paths on the system, evaluates the formula on them,
//! and keeps what the formula needs.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::formula::{Formula, Formulae, Id, Relation};
use super::system::{Interval, Local, Move, State, System};

/// A path as a solver gives it.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) start: Vec<usize>,
    pub(super) moves: Vec<Move>,
    /// The position whose state the last one repeats.
    pub(super) loops_to: Option<usize>,
}

/// A plan that the system can follow.
pub(super) struct Run {
    pub(super) plan: Plan,
    pub(super) states: Vec<State>,
    /// From the start to each position.
    pub(super) weights: Vec<u128>,
}

/// A run, and a position on it.
pub(super) type Point = (usize, usize);

/// A coalition cannot tell the two points apart.
pub(super) type Link = (Point, Vec<usize>, Point);

/// The runs that a formula needs, the first being the one that it holds on, and how they hang together.
pub(super) struct Evidence {
    pub(super) runs: Vec<Run>,
    pub(super) links: Vec<Link>,
}

/// Nothing if the plans are no witness. The shortened paths are judged again, since they are what is shown.
pub(super) fn replay(
    system: &System,
    formulae: &Formulae,
    goal: Id,
    plans: Vec<Plan>,
    keeps_loops: bool,
) -> Option<Evidence> {
    let judge = |plans: Vec<Plan>| {
        let runs = plans.into_iter().map(|plan| Run::follow(system, plan)).collect::<Option<Vec<_>>>()?;
        let reasons = Judge::new(formulae, goal, &runs).explain(goal)?;
        Some((runs, reasons))
    };
    let (runs, reasons) = judge(plans)?;
    let shorten = |&run: &usize| {
        let (mut plan, last) = (runs[run].plan.clone(), reasons.last[&run]);
        if last <= plan.moves.len() && !keeps_loops {
            plan.moves.truncate(last);
            plan.loops_to = None;
        }
        plan
    };
    let (runs, reasons) = judge(reasons.order.iter().map(shorten).collect())?;
    (!keeps_loops || runs.iter().all(|run| run.plan.loops_to.is_some()))
        .then_some(Evidence { runs, links: reasons.links })
}

impl Run {
    fn follow(system: &System, plan: Plan) -> Option<Run> {
        let (mut states, mut weights) = (vec![system.start(&plan.start)?], vec![0]);
        for (at, step) in plan.moves.iter().enumerate() {
            states.push(system.after(&states[at], step)?);
            weights.push(weights[at] + system.weight(step));
        }
        let is_closed = |to: usize| to < plan.moves.len() && states[to] == states[plan.moves.len()];
        plan.loops_to.is_none_or(is_closed).then_some(Run { plan, states, weights })
    }

    /// The positions that come from `start` on, each with the weight since then: up to the end, once round the loop,
    /// and then those of the loop that were too light for the interval, when they first are not.
    fn visits(&self, start: usize, interval: Interval) -> Vec<(usize, u128)> {
        let (last, origin) = (self.plan.moves.len(), self.weights[start]);
        let mut visits = Vec::from_iter((start..=last).map(|at| (at, self.weights[at] - origin)));
        if let Some(first) = self.plan.loops_to {
            let (lap, from) = (self.weights[last] - self.weights[first], u128::from(interval.from));
            let again = (first + 1..=last).map(|at| (at, self.weights[at] + lap - origin));
            let too_light = again.clone().filter(|&(_, weight)| lap > 0 && weight < from);
            visits.extend(again);
            visits.extend(too_light.map(|(at, weight)| (at, weight + (from - weight).div_ceil(lap) * lap)));
            visits.sort_by_key(|&(_, weight)| weight);
        }
        visits
    }
}

/// Why a formula holds at a point.
#[derive(Default)]
struct Grounds {
    premises: Vec<(Id, Point)>,
    /// The last position of the point's run that matters; beyond its end if its loop does.
    last: usize,
}

/// What a witness rests on.
#[derive(Default)]
struct Reasons {
    /// The runs, as they are first needed.
    order: Vec<usize>,
    last: FxHashMap<usize, usize>,
    links: Vec<Link>,
}

struct Judge<'a> {
    formulae: &'a Formulae,
    runs: &'a [Run],
    /// By formula, run and position.
    truth: Vec<Vec<Vec<bool>>>,
    /// For a dual of knowledge that holds at a point: a coalition, and a point nearer to one where its operand holds.
    leads: FxHashMap<(Id, Point), (&'a [usize], Point)>,
}

impl<'a> Judge<'a> {
    fn new(formulae: &'a Formulae, goal: Id, runs: &'a [Run]) -> Self {
        let mut judge =
            Judge { formulae, runs, truth: vec![Vec::new(); goal + 1], leads: FxHashMap::default() };
        for (id, _) in formulae.uses(goal).into_iter().enumerate().filter(|&(_, uses)| uses > 0) {
            if let Formula::Possible(relation, operand) = &formulae[id] {
                judge.find_leads(id, relation, *operand);
            }
            let row = |(run, it): (usize, &Run)| {
                (0..it.states.len()).map(|at| judge.grounds(id, (run, at)).is_some()).collect()
            };
            judge.truth[id] = runs.iter().enumerate().map(row).collect();
        }
        judge
    }

    fn holds(&self, id: Id, (run, at): Point) -> bool {
        self.truth[id][run][at]
    }

    /// Breadth first from the points where the operand holds.
    fn find_leads(&mut self, id: Id, relation: &'a Relation, operand: Id) {
        let runs = self.runs;
        let points =
            || runs.iter().enumerate().flat_map(|(run, it)| (0..it.states.len()).map(move |at| (run, at)));
        let sights = |(run, at): Point| {
            let sight = move |agents: &[usize]| {
                Vec::from_iter(agents.iter().map(|&agent| &runs[run].states[at][agent]))
            };
            relation.coalitions.iter().map(move |agents| (&agents[..], sight(agents)))
        };
        let mut alike: FxHashMap<(&[usize], Vec<&Local>), Vec<Point>> = FxHashMap::default();
        points()
            .for_each(|point| sights(point).for_each(|sight| alike.entry(sight).or_default().push(point)));
        let mut queue = VecDeque::from_iter(points().filter(|&point| self.holds(operand, point)));
        self.leads.extend(queue.iter().map(|&point| ((id, point), (&[][..], point))));
        while let Some(there) = queue.pop_front() {
            for sight in sights(there) {
                for here in alike.remove(&sight).into_iter().flatten() {
                    self.leads.entry((id, here)).or_insert_with(|| {
                        queue.extend(relation.is_transitive.then_some(here));
                        (sight.0, there)
                    });
                }
            }
        }
    }

    fn grounds(&self, id: Id, point @ (number, at): Point) -> Option<Grounds> {
        let run = &self.runs[number];
        let mut grounds = Grounds { premises: Vec::new(), last: at };
        let mut rely = |id: Id, at: usize| {
            let holds = self.holds(id, (number, at));
            grounds.premises.extend(holds.then_some((id, (number, at))));
            holds
        };
        let steps = match self.formulae[id] {
            Formula::At { agent, location, is_there } => {
                ((run.states[at][agent].location == location) == is_there).then_some(0)
            }
            Formula::All(ref parts) => parts.iter().all(|&part| rely(part, at)).then_some(0),
            Formula::Any(ref parts) => parts.iter().any(|&part| rely(part, at)).then_some(0),
            Formula::Next(interval, operand) => {
                let &(next, weight) = run.visits(at, interval).get(1)?;
                (interval.contains(weight) && rely(operand, next)).then_some(1)
            }
            Formula::Until(left, interval, right) => {
                let mut is_met = false;
                let steps = run.visits(at, interval).into_iter().position(|(at, weight)| {
                    is_met = interval.contains(weight) && rely(right, at);
                    is_met || !rely(left, at)
                });
                steps.filter(|_| is_met)
            }
            Formula::Release(left, interval, right) => {
                let mut is_broken = false;
                let end = run.visits(at, interval).into_iter().position(|(at, weight)| {
                    is_broken = interval.contains(weight) && !rely(right, at);
                    is_broken || interval.ends_by(weight) || rely(left, at)
                });
                end.or(run.plan.loops_to.map(|_| run.states.len())).filter(|_| !is_broken)
            }
            Formula::Possible(_, operand) => {
                let &(_, there) = self.leads.get(&(id, point))?;
                grounds.premises.push((if there == point { operand } else { id }, there));
                Some(0)
            }
        };
        grounds.last += steps?;
        Some(grounds)
    }

    fn explain(&self, goal: Id) -> Option<Reasons> {
        let (mut reasons, mut seen) = (Reasons::default(), FxHashSet::default());
        let mut queue = VecDeque::from([(goal, (0, 0))]);
        while let Some((id, point @ (run, _))) = queue.pop_front() {
            let Grounds { premises, last } = self.grounds(id, point)?;
            let known = reasons.last.entry(run).or_insert_with(|| {
                reasons.order.push(run);
                0
            });
            *known = last.max(*known);
            if let Some(&(agents, there)) = self.leads.get(&(id, point)).filter(|lead| lead.1 != point) {
                reasons.links.push((point, agents.to_vec(), there));
            }
            queue.extend(premises.into_iter().filter(|&premise| seen.insert(premise)));
        }
        Some(reasons)
    }
}
