//! A perceptron with one hidden layer, whose output weights depend on the kind of search.

use std::fmt;
use std::str::FromStr;

use crate::learning::rows::{self, accumulate, multiply_add};

/// The last so many features are the same throughout a search.
pub const SEARCH: usize = 19;

/// It has `F` features and `H` hidden units. As text it is a row of numbers for each feature, then the gates, the
/// biases and the output weights.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Network<const F: usize, const H: usize> {
    /// The weight of each feature for each hidden unit.
    pub input: [[f32; H]; F],
    /// What each feature of the search adds to the output weights.
    pub gates: [[f32; H]; SEARCH],
    /// The bias of each hidden unit.
    pub bias: [f32; H],
    /// The weight of each hidden unit in the score.
    pub output: [f32; H],
}

impl<const F: usize, const H: usize> Network<F, H> {
    /// The hidden units, before they are rectified.
    pub fn hidden(&self, features: &[f32; F]) -> [f32; H] {
        accumulate(&self.bias, &self.input, features)
    }

    /// The output weights in the search that the features come from.
    pub fn outputs(&self, features: &[f32; F]) -> [f32; H] {
        accumulate(&self.output, &self.gates, &features[F - SEARCH..])
    }

    /// The higher it is, the likelier a proof is to use what is described.
    #[inline]
    pub fn score(hidden: &[f32; H], outputs: &[f32; H]) -> f32 {
        total(&rectified_sums(hidden, outputs))
    }
}

/// So many sums side by side fill the widest vector register.
type Lanes = [f32; 16];

#[inline(always)]
fn rectified_sums<const H: usize>(hidden: &[f32; H], outputs: &[f32; H]) -> Lanes {
    let mut sums = Lanes::default();
    for (hidden, outputs) in hidden.as_chunks::<16>().0.iter().zip(outputs.as_chunks::<16>().0) {
        for i in 0..sums.len() {
            sums[i] += if hidden[i] > 0.0 { hidden[i] } else { 0.0 } * outputs[i];
        }
    }
    sums
}

/// Inlined, it would be taken apart into single additions.
#[inline(never)]
fn total(sums: &Lanes) -> f32 {
    let sums: [f32; 4] = std::array::from_fn(|i| (sums[i] + sums[i + 4]) + (sums[i + 8] + sums[i + 12]));
    sums.iter().sum()
}

#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn pair_sums<const H: usize, const N: usize>(
    halves: [&[f32; H]; 2],
    weights: &[[f32; H]; N],
    features: &[f32; N],
    outputs: &[f32; H],
) -> Lanes {
    let mut sums = *halves[0];
    sums.iter_mut().zip(halves[1]).for_each(|(sum, other)| *sum += other);
    rectified_sums(&multiply_add(sums, weights, features), outputs)
}

/// A network within one search, whose own features are added up once.
pub(super) struct Scorer<const F: usize, const H: usize> {
    network: &'static Network<F, H>,
    /// With the features of the search added.
    pub(super) bias: [f32; H],
    outputs: [f32; H],
    /// What is to be scored. Those of the search stay.
    pub(super) features: [f32; F],
}

impl<const F: usize, const H: usize> Scorer<F, H> {
    /// Each output weight grows by a part of itself that `drift` draws, which makes another network of like skill.
    pub(super) fn new(
        network: &'static Network<F, H>,
        search: &[f32; SEARCH],
        mut drift: impl FnMut() -> f32,
    ) -> Self {
        let mut features = [0.0; F];
        features[F - SEARCH..].copy_from_slice(search);
        let outputs = network.outputs(&features).map(|weight| weight * (1.0 + drift()));
        Scorer { network, bias: network.hidden(&features), outputs, features }
    }

    #[inline]
    pub(super) fn score(&self) -> f32 {
        Network::<F, H>::score(&self.add(&self.bias, 0, &self.features[..F - SEARCH]), &self.outputs)
    }

    /// The sums, and what the features from `start` on add to the hidden units.
    #[inline]
    pub(super) fn add(&self, sums: &[f32; H], start: usize, features: &[f32]) -> [f32; H] {
        accumulate(sums, &self.network.input[start..], features)
    }

    /// The score, if the two `halves` have all but the features from `start` on.
    #[inline]
    pub(super) fn score_pair<const N: usize>(
        &self,
        halves: [&[f32; H]; 2],
        start: usize,
        features: &[f32; N],
    ) -> f32 {
        let weights = self.network.input[start..].first_chunk().expect("each feature has weights");
        total(&pair_sums(halves, weights, features, &self.outputs))
    }
}

impl<const F: usize, const H: usize> FromStr for Network<F, H> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rows = rows::read(text, F + SEARCH + 2)?;
        Ok(Network {
            input: std::array::from_fn(|feature| rows[feature]),
            gates: std::array::from_fn(|feature| rows[F + feature]),
            bias: rows[F + SEARCH],
            output: rows[F + SEARCH + 1],
        })
    }
}

impl<const F: usize, const H: usize> fmt::Display for Network<F, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        rows::write(f, self.input.iter().chain(&self.gates).chain([&self.bias, &self.output]))
    }
}
