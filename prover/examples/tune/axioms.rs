//! Training the graph network, to rank the axioms of a proof above those that no proof of the problem has used.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use fastrand::Rng;
use prover::Proof;
use prover::tuning::{Graph, GraphNetwork, LAYERS, Layer, PLACE, Side, State, UNITS, multiply_add, premises};

use crate::descent::{self, Adam, add};
use crate::problems::{self, Text};
use crate::{Result, folds, lessons};

/// It has a file for each problem, and in that a line for each proof, with the numbers of its formulae.
const FOLDER: &str = "axioms";
const BATCH: usize = 8;
/// The learning rate at first; it falls to nothing.
const RATE: f32 = 0.004;
/// A problem with fewer useless axioms teaches nothing, and one with so many counts in full.
const FEWEST: usize = 10;
const MANY: f32 = 200.0;
/// The chance that a problem is shown with its formulae shuffled, as a competition may give it.
const SHUFFLED: f32 = 0.25;

struct Lesson {
    graph: Graph,
    /// The nodes of each proof's axioms.
    proofs: Vec<Vec<usize>>,
    useless: Vec<usize>,
    /// What the figures are grouped by.
    group: String,
}

pub(crate) fn note(problem: &str, proof: &Proof) -> Result<()> {
    let numbers = Vec::from_iter(premises(proof).iter().map(u32::to_string));
    lessons::append(FOLDER, problem, (numbers.join(" ") + "\n").as_bytes())
}

/// Problems that have one of the `families` in their path are left out, as well as the first fold.
pub(crate) fn train(epochs: usize, families: &[&str]) -> Result<()> {
    let (mut lessons, mut left_out) = (Vec::new(), Vec::new());
    for section in problems::sections()?.iter().filter(|section| section.ends_with("-prove")) {
        for entry in problems::load_all(section)? {
            let Ok(proofs) = fs::read_to_string(Path::new(FOLDER).join(entry.name())) else { continue };
            let text = Text::read(&entry.path)?;
            let graph = text.subject().ok_or("a problem that was classified is refused")?.graph();
            let family = families.iter().find(|&family| entry.path.iter().any(|part| part == *family));
            let lesson = Lesson::new(graph, &proofs, family.unwrap_or(&section.as_str()));
            let is_left_out = family.is_some() || folds::is_left_out(&entry.name());
            if is_left_out { &mut left_out } else { &mut lessons }.extend(lesson);
        }
    }
    let (mut random, mut adam) = (Rng::with_seed(0), Adam::default());
    let mut network = GraphNetwork::zero();
    network.rows().flatten().for_each(|weight| *weight = (random.f32() - 0.5) * 0.2);
    network.embeddings.as_flattened_mut().iter_mut().flatten().for_each(|weight| *weight *= 4.0);
    let gates = network.layers.iter_mut().flat_map(|layer| layer.gates.as_flattened_mut());
    gates.for_each(|gate| *gate = if random.bool() { 1.0 } else { 10.0 * *gate });
    for epoch in 0..epochs {
        random.shuffle(&mut lessons);
        let batches = lessons.len().div_ceil(BATCH);
        for (at, batch) in lessons.chunks(BATCH).enumerate() {
            let mut gradient = GraphNetwork::zero();
            batch.iter().for_each(|lesson| lesson.add_gradient(&network, &mut gradient, &mut random));
            let rate = RATE * (1.0 - (epoch * batches + at) as f32 / (epochs * batches) as f32);
            adam.step(network.rows().flatten(), gradient.rows().flatten(), rate);
        }
    }
    report("in training", &lessons, &network);
    report("left out", &left_out, &network);
    Ok(fs::write("axioms.txt", format!("# Written by `tune train`.\n{network}"))?)
}

/// Prints geometric means: of the number of axioms, of those in a proof, and of how many of the best must be taken to have those.
fn report(heading: &str, lessons: &[Lesson], network: &GraphNetwork) {
    let mut groups = BTreeMap::<&str, Vec<[usize; 3]>>::new();
    for Lesson { graph, proofs, group, .. } in lessons {
        let scores = network.scores(&network.states(graph));
        let axioms = || graph.formulae.iter().zip(&scores).filter(|it| it.0.1).map(|it| *it.1);
        let needed = |proof: &Vec<usize>| {
            let least = proof.iter().map(|&node| scores[node]).fold(f32::MAX, f32::min);
            (axioms().filter(|&score| score >= least).count(), proof.len())
        };
        let (taken, used) = proofs.iter().map(needed).min().expect("a lesson has a proof");
        for group in [group, "all"] {
            groups.entry(group).or_default().push([axioms().count(), used, taken]);
        }
    }
    println!("{heading:24}problems  axioms    used   taken");
    for (group, rows) in groups {
        let mean =
            |at: usize| (rows.iter().map(|it| (it[at] as f32).ln()).sum::<f32>() / rows.len() as f32).exp();
        println!("{group:24}{:8}{:8.0}{:8.1}{:8.1}", rows.len(), mean(0), mean(1), mean(2));
    }
}

impl Lesson {
    fn new(graph: Graph, proofs: &str, group: &str) -> Option<Lesson> {
        let axioms = || graph.formulae.iter().enumerate().filter(|(_, (_, is_axiom))| *is_axiom);
        let nodes = |line: &str| {
            let used = BTreeSet::from_iter(line.split(' ').filter_map(|number| number.parse::<u32>().ok()));
            Vec::from_iter(axioms().filter(|(_, (index, _))| used.contains(index)).map(|(node, _)| node))
        };
        let proofs = BTreeSet::from_iter(proofs.lines().map(nodes).filter(|nodes| !nodes.is_empty()));
        let used = BTreeSet::from_iter(proofs.iter().flatten());
        let useless = Vec::from_iter(axioms().map(|(node, _)| node).filter(|node| !used.contains(node)));
        (!proofs.is_empty() && useless.len() >= FEWEST).then(|| Lesson {
            graph,
            proofs: Vec::from_iter(proofs),
            useless,
            group: group.into(),
        })
    }

    fn add_gradient(&self, network: &GraphNetwork, gradient: &mut GraphNetwork, random: &mut Rng) {
        let shuffled = (random.f32() < SHUFFLED).then(|| shuffle(self.graph.clone(), random));
        let graph = shuffled.as_ref().unwrap_or(&self.graph);
        let states = network.states(graph);
        let (scores, useful) = (network.scores(&states), &self.proofs[random.usize(..self.proofs.len())]);
        let slopes = descent::slopes(
            &Vec::from_iter(useful.iter().map(|&node| scores[node])),
            &Vec::from_iter(self.useless.iter().map(|&node| (scores[node], 1.0))),
            (self.useless.len() as f32 / MANY).sqrt().min(1.0),
        );
        // The slopes for the states of the traits, and for those of the formulae.
        let mut by_state = [0, 1].map(|at| vec![[0.0; UNITS]; states[at].len()]);
        for (&node, slope) in useful.iter().chain(&self.useless).zip(slopes) {
            add(&mut gradient.output, slope, &states[LAYERS + 1][node]);
            add(&mut by_state[1][node], slope, &network.output);
        }
        for (at, layer) in network.layers.iter().enumerate().rev() {
            by_state.swap(0, 1);
            propagate(
                layer,
                &graph.sides[1 - at % 2],
                &states[at..],
                &mut by_state,
                &mut gradient.layers[at],
            );
        }
        for (side, slopes) in [1, 0].into_iter().zip(&by_state) {
            for (features, slope) in graph.sides[side].features.iter().zip(slopes) {
                let rows = gradient.embeddings[side].iter_mut().zip(features);
                rows.for_each(|(row, &feature)| add(row, feature, slope));
            }
        }
    }
}

fn shuffle(mut graph: Graph, random: &mut Rng) -> Graph {
    let features = graph.sides[0].features.iter_mut();
    let mut places = Vec::from_iter(features.filter_map(|it| it.last_chunk_mut::<PLACE>()));
    let mut drawn = Vec::from_iter(places.iter().map(|place| **place));
    random.shuffle(&mut drawn);
    places.iter_mut().zip(drawn).for_each(|(place, drawn)| **place = drawn);
    graph
}

/// Takes the slopes back through a layer. `states` starts with those of its side before it, those of the other side, and its results.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn propagate(
    layer: &Layer,
    side: &Side,
    states: &[Vec<State>],
    slopes: &mut [Vec<State>; 2],
    gradient: &mut Layer,
) {
    let [own_slopes, other_slopes] = slopes;
    let transposed: [[State; UNITS]; 3] =
        layer.weights.map(|rows| std::array::from_fn(|unit| rows.map(|row| row[unit])));
    for (node, slope) in own_slopes.iter_mut().enumerate() {
        let (before, after, edges) = (&states[0][node], &states[2][node], side.edges(node));
        let mut by_unit = *slope;
        for unit in 0..UNITS {
            // Tiny slopes would become subnormal numbers, which are slow.
            let counts = (after[unit] > before[unit]) & (by_unit[unit].abs() > 1e-12);
            by_unit[unit] = if counts { by_unit[unit] } else { 0.0 };
        }
        let inputs = layer.inputs(before, edges, &states[1]);
        for (row, &input) in gradient.weights.as_flattened_mut().iter_mut().zip(inputs.as_flattened()) {
            add(row, input, &by_unit);
        }
        add(&mut gradient.bias, 1.0, &by_unit);
        *slope = multiply_add(*slope, &transposed[0], &by_unit);
        let by_mean = multiply_add([0.0; UNITS], &transposed[1], &by_unit);
        let mut by_most = multiply_add([0.0; UNITS], &transposed[2], &by_unit);
        let share = 1.0 / edges.len() as f32;
        for edge in edges {
            let (kind, other) = (usize::from(edge.kind), edge.other as usize);
            let (gate, state) = (layer.gates[kind], states[1][other]);
            let (mut by_gate, mut by_other) = (gradient.gates[kind], other_slopes[other]);
            for unit in 0..UNITS {
                // Of equal messages, only the first counts as the maximum.
                let won = if gate[unit] * state[unit] == inputs[2][unit] { by_most[unit] } else { 0.0 };
                by_most[unit] -= won;
                by_gate[unit] += (share * by_mean[unit] + won) * state[unit];
                by_other[unit] += (share * by_mean[unit] + won) * gate[unit];
            }
            (gradient.gates[kind], other_slopes[other]) = (by_gate, by_other);
        }
    }
}
