//! A perceptron with one hidden layer, whose output weights depend on the kind of search. It only adds and
//! multiplies, in a fixed order, so every machine agrees.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use super::features::{FEATURES, Features, SEARCH, VARYING};

/// The width of the hidden layer.
pub const HIDDEN: usize = 32;

type Layer = [f32; HIDDEN];

static CURRENT: OnceLock<Network> = OnceLock::new();

/// As text it is a row of numbers for each feature, then the gates, the biases and the output weights.
#[derive(Clone, Debug)]
pub struct Network {
    /// The weight of each feature for each hidden unit.
    pub input: [Layer; FEATURES],
    /// What each feature of the search adds to the output weights.
    pub gates: [Layer; SEARCH],
    /// The bias of each hidden unit.
    pub bias: Layer,
    /// The weight of each hidden unit in the score.
    pub output: Layer,
}

impl Network {
    pub(super) fn current() -> &'static Network {
        CURRENT.get_or_init(|| {
            include_str!("../../../../data/network.txt").parse().expect("the trainer wrote the network")
        })
    }

    /// Takes the place of the built-in network, unless a search has used one already.
    pub fn adopt(self) -> bool {
        CURRENT.set(self).is_ok()
    }

    /// The hidden units, before they are rectified.
    pub fn hidden(&self, features: &Features) -> Layer {
        accumulate(self.bias, &self.input, features)
    }

    /// The output weights in the search that the features come from.
    pub fn outputs(&self, features: &Features) -> Layer {
        accumulate(self.output, &self.gates, &features[VARYING..])
    }

    /// The higher it is, the likelier a proof is to use the clause.
    #[inline]
    pub fn score(hidden: &Layer, outputs: &Layer) -> f32 {
        // Four sums side by side fill a vector register.
        let mut sums = [0.0; 4];
        for (hidden, outputs) in hidden.as_chunks::<4>().0.iter().zip(outputs.as_chunks::<4>().0) {
            sums =
                std::array::from_fn(|i| sums[i] + if hidden[i] > 0.0 { hidden[i] } else { 0.0 } * outputs[i]);
        }
        sums.iter().sum()
    }
}

#[inline]
fn accumulate(mut sums: Layer, weights: &[Layer], features: &[f32]) -> Layer {
    for (weights, &feature) in weights.iter().zip(features) {
        for unit in 0..HIDDEN {
            sums[unit] += weights[unit] * feature;
        }
    }
    sums
}

/// A network within one search, whose own features are added up once.
pub(super) struct Scorer {
    network: &'static Network,
    bias: Layer,
    outputs: Layer,
}

impl Scorer {
    /// Each output weight grows by a part of itself that `drift` draws, which makes another network of like skill.
    pub(super) fn new(
        network: &'static Network,
        features: &Features,
        mut drift: impl FnMut() -> f32,
    ) -> Scorer {
        Scorer {
            network,
            bias: accumulate(network.bias, &network.input[VARYING..], &features[VARYING..]),
            outputs: network.outputs(features).map(|weight| weight * (1.0 + drift())),
        }
    }

    pub(super) fn score(&self, features: &Features) -> f32 {
        Network::score(&accumulate(self.bias, &self.network.input[..VARYING], features), &self.outputs)
    }
}

impl FromStr for Network {
    type Err = String;

    fn from_str(text: &str) -> Result<Network, String> {
        let words = text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        let numbers: Vec<f32> = words
            .map(|word| word.parse().map_err(|_| format!("`{word}` is no number")))
            .collect::<Result<_, _>>()?;
        match numbers.as_chunks() {
            (&[ref rows @ .., bias, output], []) if rows.len() == FEATURES + SEARCH => Ok(Network {
                input: std::array::from_fn(|feature| rows[feature]),
                gates: std::array::from_fn(|feature| rows[FEATURES + feature]),
                bias,
                output,
            }),
            _ => Err(format!("a network has {} rows of {HIDDEN} numbers", FEATURES + SEARCH + 2)),
        }
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.input.iter().chain(&self.gates).chain([&self.bias, &self.output]);
        rows.try_for_each(|row| writeln!(f, "{}", row.map(|weight| format!("{weight:.4}")).join(" ")))
    }
}
