//! A few numbers that tell what a problem is like.

use std::ops::Range;

use super::graph::{FEATURES, Graph, PLACE, WALKS};

/// Like problems have like numbers.
pub(crate) type Summary = Vec<u8>;

/// The features of a node that depend neither on its place nor on the way from the goal.
const OWN: Range<usize> = WALKS + 1..FEATURES - PLACE;

impl Graph {
    /// The mean features of the goal and its hypotheses, of the axioms, and of the traits.
    pub fn summary(&self) -> Summary {
        let [formulae, traits] = &self.sides;
        let (goals, axioms): (Vec<_>, Vec<_>) =
            formulae.features.iter().zip(&self.formulae).partition(|(_, (_, is_axiom))| !is_axiom);
        let [goals, axioms] = [goals, axioms].map(|group| Vec::from_iter(group.into_iter().map(|it| it.0)));
        let means = |nodes: Vec<&[f32; FEATURES]>| {
            let mean = |at: usize| nodes.iter().map(|node| node[at]).sum::<f32>() / nodes.len().max(1) as f32;
            Vec::from_iter(OWN.map(|at| (32.0 * mean(at)) as u8))
        };
        [goals, axioms, traits.features.iter().collect()].into_iter().flat_map(means).collect()
    }
}
