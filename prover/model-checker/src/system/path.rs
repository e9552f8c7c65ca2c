//! Unrolling: a path of the system as a circuit.
//!
//! A bit with a function is that function of the frame before, so only choices are leaves. Constants then
//! propagate, and a quantifier over paths ranges over choices alone.

use solvers::circuit::{Aig, Edge, Substitution};

use super::{Constraint, System, Witness};

pub(crate) struct Path<'a> {
    pub(crate) system: &'a System,
    /// The bits of each state, with the inputs of the step that leaves it.
    pub(crate) frames: Vec<Vec<Edge>>,
    /// By frame: from the system's graph to the path's.
    images: Vec<Substitution>,
    /// By bit: whether it is a leaf in every frame, function or not. May be empty.
    exposed: &'a [bool],
}

impl<'a> Path<'a> {
    /// One state, and the condition that it is initial.
    pub(crate) fn initial(system: &'a System, aig: &mut Aig, exposed: &'a [bool]) -> (Self, Edge) {
        let mut path = Path { system, frames: Vec::new(), images: vec![Substitution::default()], exposed };
        let condition = path.add_frame(aig, true);
        (path, condition)
    }

    /// One state, with these bits and fresh inputs.
    pub(crate) fn starting_at(system: &'a System, aig: &mut Aig, state: &[Edge]) -> Self {
        let frame =
            system.bits.iter().zip(state).map(|(bit, &edge)| if bit.is_input { aig.fresh() } else { edge });
        let mut path = Path { system, frames: Vec::new(), images: Vec::new(), exposed: &[] };
        path.push(frame.collect());
        path
    }

    /// One state, and what is known of every state.
    pub(crate) fn anywhere(system: &'a System, aig: &mut Aig) -> (Self, Edge) {
        let state: Vec<Edge> = system.bits.iter().map(|_| aig.fresh()).collect();
        let mut path = Path::starting_at(system, aig, &state);
        let condition = path.all(aig, &system.invariants);
        (path, condition)
    }

    /// The number of steps.
    pub(crate) fn len(&self) -> usize {
        self.frames.len() - 1
    }

    /// Adds a state, and gives the condition that it follows the last one.
    pub(crate) fn extend(&mut self, aig: &mut Aig) -> Edge {
        self.add_frame(aig, false)
    }

    fn add_frame(&mut self, aig: &mut Aig, is_initial: bool) -> Edge {
        let system = self.system;
        let at = self.images.len() - 1;
        let (mut frame, mut definitions) = (vec![Edge::FALSE; system.bits.len()], Vec::new());
        for &index in if is_initial { &system.init_order } else { &system.step_order } {
            let bit = &system.bits[index];
            let (leaf, function) =
                if is_initial { (system.current(index), bit.init) } else { (system.next(index), bit.step) };
            frame[index] = match function.map(|function| self.at(aig, at, function)) {
                Some(value) if self.exposed.get(index) != Some(&true) => value,
                value => {
                    let fresh = aig.fresh();
                    definitions.extend(value.map(|value| (fresh, value)));
                    fresh
                }
            };
            self.images[at].bind(leaf, frame[index]);
        }
        let allowed = self.all(aig, if is_initial { &system.initial } else { &system.transition });
        if is_initial {
            self.frames.push(frame)
        } else {
            self.push(frame)
        }
        let defined = aig.same(definitions);
        aig.and(allowed, defined)
    }

    fn push(&mut self, frame: Vec<Edge>) {
        let mut image = Substitution::default();
        frame.iter().enumerate().for_each(|(bit, &edge)| image.bind(self.system.current(bit), edge));
        self.images.push(image);
        self.frames.push(frame);
    }

    fn all(&mut self, aig: &mut Aig, constraints: &[Constraint]) -> Edge {
        let last = self.images.len() - 1;
        let edges: Vec<Edge> =
            constraints.iter().map(|constraint| self.at(aig, last, constraint.edge)).collect();
        aig.all(edges)
    }

    /// A circuit of the system at a position. One that reads next values needs a frame after it.
    pub(crate) fn at(&mut self, aig: &mut Aig, position: usize, edge: Edge) -> Edge {
        self.images[position].copy(&self.system.aig, aig, edge)
    }

    /// The same path with other edges for some bits. It need not be a path of the system.
    pub(crate) fn with(&self, mut replace: impl FnMut(usize, Edge) -> Edge) -> Path<'a> {
        let mut path = Path { system: self.system, frames: Vec::new(), images: Vec::new(), exposed: &[] };
        for frame in &self.frames {
            let frame: Vec<Edge> = frame.iter().enumerate().map(|(bit, &edge)| replace(bit, edge)).collect();
            if let Some(before) = path.images.last_mut() {
                frame.iter().enumerate().for_each(|(bit, &edge)| before.bind(self.system.next(bit), edge));
            }
            path.push(frame);
        }
        path
    }

    /// Each bit of a variable in each state, with a name for it: `x@3`, or `x#0@3` for the lowest of several.
    pub(crate) fn timed_bits(&self, variable: usize, name: &str) -> impl Iterator<Item = (String, Edge)> {
        let bits = &self.system.variables[variable];
        self.frames.iter().enumerate().flat_map(move |(time, frame)| {
            frame[bits.clone()].iter().enumerate().map(move |(at, &edge)| match bits.len() {
                1 => (format!("{name}@{time}"), edge),
                _ => (format!("{name}#{at}@{time}"), edge),
            })
        })
    }

    pub(crate) fn same_state(&self, aig: &mut Aig, a: &[Edge], b: &[Edge]) -> Edge {
        aig.same(self.system.state_bits().map(|bit| (a[bit], b[bit])))
    }

    /// About the work of making one step.
    pub(crate) fn step_work(&self) -> u64 {
        10 * (self.system.bits.len() + self.images[self.len().saturating_sub(1)].size()) as u64
    }

    pub(crate) fn witness(&self, value: impl Fn(Edge) -> bool, loop_start: Option<usize>) -> Witness {
        let states =
            self.frames.iter().map(|frame| frame.iter().map(|&edge| value(edge)).collect()).collect();
        Witness { states, loop_start }
    }
}
