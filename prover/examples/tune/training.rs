//! Training the networks for clauses and for inferences, to rank what a proof used above all that waited beside it.

use fastrand::Rng;
use prover::tuning::{Network, PATTERNS, SEARCH};

use crate::Result;
use crate::descent::{self, Adam, add};
use crate::experience::Tallies;
use crate::folds::is_left_out;
use crate::lessons::{self, Lesson};

const BATCH: usize = 16;
/// The learning rate at first; it falls to nothing.
const RATE: f32 = 0.006;
/// This part of the lessons is shown without experience, so that the network also serves in unfamiliar theories.
const FORGOTTEN: f32 = 0.1;

/// Trains a network on the lessons in a folder, and writes it to a file of that name. Without a `start`, its weights are random.
pub(crate) fn run<const F: usize, const H: usize>(
    folder: &str,
    start: Option<&Network<F, H>>,
    epochs: usize,
) -> Result<()> {
    let tallies = Tallies::of(|name| !is_left_out(name))?;
    let (mut lessons, mut left_out) =
        (lessons::read(folder, false, &tallies)?, lessons::read(folder, true, &tallies)?);
    let mut random = Rng::with_seed(0);
    for lesson in lessons.iter_mut().filter(|_| random.f32() < FORGOTTEN) {
        lesson.examples().for_each(|features| features[..2 * PATTERNS].fill(0.0));
    }
    let scale = Scale::of(&lessons);
    lessons.iter_mut().chain(&mut left_out).for_each(|lesson| scale.apply(lesson));
    let anew = || Network { gates: [[0.0; H]; SEARCH], ..filled(|| (random.f32() - 0.5) * 0.3) };
    let mut network = start.map_or_else(anew, |start| scale.unfold(start.clone()));
    let mut adam = Adam::default();
    for epoch in 0..epochs {
        random.shuffle(&mut lessons);
        let rate = RATE * (1.0 - epoch as f32 / epochs as f32);
        for batch in lessons.chunks(BATCH) {
            let mut gradient = filled(|| 0.0);
            batch.iter().for_each(|lesson| add_gradient(&network, lesson, &mut gradient));
            adam.step(weights(&mut network), weights(&mut gradient), rate);
        }
    }
    let [own, other] = [&lessons, &left_out].map(|lessons| {
        let total: f32 = lessons.iter().map(|lesson| lesson.weight * mean_rank(&network, lesson).ln()).sum();
        (total / lessons.iter().map(|lesson| lesson.weight).sum::<f32>()).exp()
    });
    eprintln!(
        "mean rank {own:.0} on {} lessons, and {other:.0} on {} left out",
        lessons.len(),
        left_out.len()
    );
    Ok(std::fs::write(
        format!("{folder}.txt"),
        format!("# Written by `tune train`.\n{}", scale.fold_into(network)),
    )?)
}

fn filled<const F: usize, const H: usize>(mut value: impl FnMut() -> f32) -> Network<F, H> {
    let zero = [0.0; H];
    let mut network = Network { input: [zero; F], gates: [zero; SEARCH], bias: zero, output: zero };
    weights(&mut network).for_each(|weight| *weight = value());
    network
}

fn weights<const F: usize, const H: usize>(network: &mut Network<F, H>) -> impl Iterator<Item = &mut f32> {
    let Network { input, gates, bias, output } = network;
    input.iter_mut().chain(gates).chain([bias, output]).flatten()
}

/// That of the useful examples among the useless ones.
fn mean_rank<const F: usize, const H: usize>(network: &Network<F, H>, lesson: &Lesson<F>) -> f32 {
    let outputs = network.outputs(&lesson.useful[0]);
    let score = |features| Network::<F, H>::score(&network.hidden(features), &outputs);
    let useless = Vec::from_iter(lesson.useless.iter().map(|(features, count)| (score(features), count)));
    let rank = |own| 1.0 + useless.iter().filter(|it| it.0 > own).map(|it| it.1).sum::<f32>();
    lesson.useful.iter().map(score).map(rank).sum::<f32>() / lesson.useful.len() as f32
}

/// Adds the gradient of the lesson's loss, times its weight.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_gradient<const F: usize, const H: usize>(
    network: &Network<F, H>,
    lesson: &Lesson<F>,
    gradient: &mut Network<F, H>,
) {
    let examples = || lesson.useful.iter().chain(lesson.useless.iter().map(|(features, _)| features));
    let hidden: Vec<_> = examples().map(|features| network.hidden(features)).collect();
    let outputs = network.outputs(&lesson.useful[0]);
    let scores: Vec<f32> = hidden.iter().map(|hidden| Network::<F, H>::score(hidden, &outputs)).collect();
    let (useful, useless) = scores.split_at(lesson.useful.len());
    let useless = Vec::from_iter(useless.iter().zip(&lesson.useless).map(|(&score, it)| (score, it.1)));
    let slopes = descent::slopes(useful, &useless, lesson.weight);
    let pull: f32 = slopes[useful.len()..].iter().sum();
    let mut by_output = [0.0; H];
    for ((features, hidden), slope) in examples().zip(&hidden).zip(slopes) {
        if slope.abs() > 1e-4 * pull {
            add(&mut by_output, slope, &hidden.map(|unit| unit.max(0.0)));
            let by_unit = std::array::from_fn(|unit| if hidden[unit] > 0.0 { outputs[unit] } else { 0.0 });
            let rows = gradient.input.iter_mut().zip(features).chain([(&mut gradient.bias, &1.0)]);
            rows.for_each(|(row, feature)| add(row, slope * feature, &by_unit));
        }
    }
    let rows = gradient.gates.iter_mut().zip(&lesson.useful[0][F - SEARCH..]);
    rows.chain([(&mut gradient.output, &1.0)]).for_each(|(row, &feature)| add(row, feature, &by_output));
}

/// The mean and the deviation of each feature. Training sees standard scores; the prover does not need to.
struct Scale<const F: usize>([(f32, f32); F]);

impl<const F: usize> Scale<F> {
    fn of(lessons: &[Lesson<F>]) -> Self {
        let sample = || lessons.iter().flat_map(|lesson| [&lesson.useful[0], &lesson.useless[0].0]);
        let mean =
            |value: &dyn Fn(&[f32; F]) -> f32| sample().map(value).sum::<f32>() / sample().count() as f32;
        Scale(std::array::from_fn(|i| {
            let centre = mean(&|features| features[i]);
            (centre, mean(&|features| (features[i] - centre).powi(2)).sqrt().max(0.2))
        }))
    }

    fn apply(&self, lesson: &mut Lesson<F>) {
        for features in lesson.examples() {
            for (feature, (mean, deviation)) in features.iter_mut().zip(self.0) {
                *feature = (*feature - mean) / deviation;
            }
        }
    }

    /// The network that does with standard scores what this one does with features.
    fn unfold<const H: usize>(&self, network: Network<F, H>) -> Network<F, H> {
        Scale(self.0.map(|(mean, deviation)| (-mean / deviation, 1.0 / deviation))).fold_into(network)
    }

    fn fold_into<const H: usize>(&self, mut network: Network<F, H>) -> Network<F, H> {
        let Network { input, gates, bias, output } = &mut network;
        for (rows, constant) in [(&mut input[..], bias), (&mut gates[..], output)] {
            for (row, (mean, deviation)) in rows.iter_mut().rev().zip(self.0.into_iter().rev()) {
                *row = row.map(|weight| weight / deviation);
                add(constant, -mean, row);
            }
        }
        network
    }
}
