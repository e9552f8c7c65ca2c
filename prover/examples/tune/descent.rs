//! Gradient descent, by Adam, on a loss for rankings.
//!
//! With scores `s`, the loss of a useful example `u` is `ln(1 + Σ exp(sᵥ − sᵤ))` over the useless `v`: a smooth
//! logarithm of its rank. A search needs all of them, so those that rank worst count most.

const WEIGHT_DECAY: f32 = 0.04;
/// A useful example counts with its rank to this power.
const FOCUS: f32 = 0.7;

/// The slope of the loss, times its weight, for the score of each useful example and then of each useless one.
/// The latter come with how many they stand for.
pub(crate) fn slopes(useful: &[f32], useless: &[(f32, f32)], weight: f32) -> Vec<f32> {
    let top = useless.iter().map(|it| it.0).fold(f32::MIN, f32::max);
    let masses = Vec::from_iter(useless.iter().map(|(score, count)| count * (score - top).exp()));
    let mass: f32 = masses.iter().sum();
    let deficits = || useful.iter().map(|score| top + mass.ln() - score);
    let softplus = |deficit: f32| deficit.max(0.0) + (-deficit.abs()).exp().ln_1p();
    let worst = deficits().map(softplus).fold(0.0, f32::max);
    let stress = |deficit: f32| (FOCUS * (softplus(deficit) - worst)).exp();
    let total: f32 = deficits().map(stress).sum();
    let pulls = deficits().map(|deficit| weight * stress(deficit) / total / (1.0 + (-deficit).exp()));
    let pull: f32 = pulls.clone().sum();
    pulls.map(|pull| -pull).chain(masses.iter().map(|own| pull * own / mass)).collect()
}

#[inline(always)]
pub(crate) fn add<const H: usize>(sums: &mut [f32; H], factor: f32, values: &[f32; H]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

#[derive(Default)]
pub(crate) struct Adam {
    /// For each weight, the running mean of its slopes and that of their squares.
    moments: Vec<[f32; 2]>,
    steps: i32,
}

impl Adam {
    pub(crate) fn step<'a>(
        &mut self,
        weights: impl Iterator<Item = &'a mut f32>,
        gradient: impl Iterator<Item = &'a mut f32>,
        rate: f32,
    ) {
        let gradient = Vec::from_iter(gradient.map(|slope| *slope));
        self.moments.resize(gradient.len(), [0.0; 2]);
        self.steps += 1;
        let correction = (1.0 - 0.99f32.powi(self.steps)).sqrt() / (1.0 - 0.9f32.powi(self.steps));
        for ((weight, slope), [mean, square]) in weights.zip(gradient).zip(&mut self.moments) {
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weight -= rate * (correction * *mean / (square.sqrt() + 1e-6) + WEIGHT_DECAY * *weight);
        }
    }
}
