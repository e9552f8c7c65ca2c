//! A network that passes messages between formulae and their traits, and then scores each formula.

use std::fmt;
use std::str::FromStr;

use super::graph::{Edge, FEATURES, Graph, KINDS, Side};
use crate::learning::rows::{self, accumulate, multiply_add};

/// How many numbers a node has for its state.
pub const UNITS: usize = 32;
/// The traits and the formulae take turns, so the goal is heard of half as many formulae away.
pub const LAYERS: usize = 6;

/// That of a node, or the weights of one input.
pub type State = [f32; UNITS];

/// Adds to each node of one side what it makes of its neighbours.
#[derive(Clone, Debug)]
pub struct Layer {
    /// By which each kind of edge multiplies the neighbour's state, to make a message.
    pub gates: [State; KINDS],
    /// For the three parts of [`Layer::inputs`].
    pub weights: [[State; UNITS]; 3],
    /// That of each unit.
    pub bias: State,
}

/// As text it is a line for each of its [rows](GraphNetwork::rows).
#[derive(Clone, Debug)]
pub struct GraphNetwork {
    /// For each side, from the features to the first state.
    pub embeddings: [[State; FEATURES]; 2],
    /// The first is for the traits, and the last for the formulae.
    pub layers: [Layer; LAYERS],
    /// From a formula's last state to its score.
    pub output: State,
}

impl Layer {
    /// A node's state, the mean of its messages, and their maximum unless that is negative.
    #[inline(always)]
    pub fn inputs(&self, own: &State, edges: &[Edge], others: &[State]) -> [State; 3] {
        let (mut sum, mut most) = ([0.0; UNITS], [0.0; UNITS]);
        for edge in edges {
            let (gate, other) = (&self.gates[usize::from(edge.kind)], &others[edge.other as usize]);
            for unit in 0..UNITS {
                let message = gate[unit] * other[unit];
                sum[unit] += message;
                most[unit] = if message > most[unit] { message } else { most[unit] };
            }
        }
        let share = 1.0 / edges.len().max(1) as f32;
        sum.iter_mut().for_each(|sum| *sum *= share);
        [*own, sum, most]
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn pass(layer: &Layer, side: &Side, own: &[State], others: &[State]) -> Vec<State> {
    let mut states = own.to_vec();
    for (node, state) in states.iter_mut().enumerate() {
        let inputs = layer.inputs(state, side.edges(node), others);
        let sums = multiply_add(layer.bias, layer.weights.as_flattened(), inputs.as_flattened());
        for unit in 0..UNITS {
            state[unit] += if sums[unit] > 0.0 { sums[unit] } else { 0.0 };
        }
    }
    states
}

impl GraphNetwork {
    /// One whose weights are all 0.
    pub fn zero() -> GraphNetwork {
        let zero = [0.0; UNITS];
        let layer = |_| Layer { gates: [zero; KINDS], weights: [[zero; UNITS]; 3], bias: zero };
        GraphNetwork { embeddings: [[zero; FEATURES]; 2], layers: std::array::from_fn(layer), output: zero }
    }

    /// All its weights.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut State> {
        let layers = self.layers.iter_mut().flat_map(|Layer { gates, weights, bias }| {
            gates.iter_mut().chain(weights.as_flattened_mut()).chain([bias])
        });
        self.embeddings.as_flattened_mut().iter_mut().chain(layers).chain([&mut self.output])
    }

    /// The states of the traits and of the formulae by turns: first from their features, then after each layer.
    /// So layer `n` makes those at `n + 2` from those at `n` and `n + 1`.
    pub fn states(&self, graph: &Graph) -> Vec<Vec<State>> {
        let embed = |side: usize| {
            let state =
                |features: &[f32; FEATURES]| accumulate(&[0.0; UNITS], &self.embeddings[side], features);
            Vec::from_iter(graph.sides[side].features.iter().map(state))
        };
        let mut states = vec![embed(1), embed(0)];
        for (at, layer) in self.layers.iter().enumerate() {
            states.push(pass(layer, &graph.sides[1 - at % 2], &states[at], &states[at + 1]));
        }
        states
    }

    /// For each formula: the higher it is, the likelier a proof is to use it.
    pub fn scores(&self, states: &[Vec<State>]) -> Vec<f32> {
        let score = |state: &State| state.iter().zip(self.output).map(|(unit, weight)| unit * weight).sum();
        states[LAYERS + 1].iter().map(score).collect()
    }
}

impl FromStr for GraphNetwork {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut network = GraphNetwork::zero();
        let read = rows::read(text, network.rows().count())?;
        network.rows().zip(read).for_each(|(row, read)| *row = read);
        Ok(network)
    }
}

impl fmt::Display for GraphNetwork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        rows::write(f, self.clone().rows().map(|row| &*row))
    }
}
