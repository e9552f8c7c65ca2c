//! The network for inferences. It sees the premises and the overlap, for there is no conclusion yet.
//!
//! What a premise adds to the hidden units is worked out once, so an inference costs little more than its overlap.

use prefetch_index::prefetch_index;

use super::features::{OWN, PATTERNS, join};
use super::history::{FATE, Fate, History};
use super::network::{SEARCH, Scorer};
use super::profile::{Profile, SymbolFeatures};
use crate::engines::saturation::clause::{ClauseId, Clauses};
use crate::engines::saturation::generate::{Inference, Merits, Overlap, Sieve};
use crate::learning::measures::log;
use crate::logic::{Literal, Terms};

pub(super) const INFERENCE_UNITS: usize = 32;

const ELIGIBLE: usize = 8;
/// How many numbers describe an active clause, beside its patterns and its fate.
const PREMISE: usize = OWN + ELIGIBLE + size_of::<SymbolFeatures>() / size_of::<f32>();
const OVERLAP: usize = 11;

// Where the features start. Each part has those of the premise with the positive literal, and then those of the other.
const PREMISES_AT: usize = 2 * PATTERNS;
const FATES_AT: usize = PREMISES_AT + 2 * PREMISE;
const OVERLAP_AT: usize = FATES_AT + 2 * FATE;
/// How many numbers describe an inference.
pub const INFERENCE_FEATURES: usize = OVERLAP_AT + OVERLAP + SEARCH;

/// The typical inference is a mean of about so many.
const MEMORY: u32 = 500;

pub(super) type Premise = [f32; PREMISE];

/// A clause that has become active. `own` is what the network for clauses saw of it, and `score` what that thought.
pub(super) fn premise(
    terms: &Terms,
    profile: &Profile,
    (own, score): (&[f32], f32),
    eligible: &[Literal],
    inferences: u32,
) -> Premise {
    let (literal, mut features) = (eligible[0], [0.0; PREMISE]);
    let standing: [f32; ELIGIBLE] = [
        score,
        log(inferences),
        log(terms.size(literal.left)),
        log(terms.size(literal.right)),
        f32::from(literal.positive),
        f32::from(literal.is_equation()),
        log(terms.variable_mask(literal.left).count_ones()),
        log(eligible.len() as u32),
    ];
    let head =
        if literal.left.is_variable() { &[0.0; _] } else { profile.features(terms.head(literal.left)) };
    join([own, &standing, head], &mut features);
    features
}

/// An inference, with what the network knew of the fates of its premises.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub(super) inference: Inference,
    fates: [Fate; 2],
}

impl Offer {
    /// Sets all features but those of the patterns and the search, and gives the premises in their order there.
    pub(super) fn describe(
        &self,
        terms: &Terms,
        history: &History,
        premises: &[Premise],
        out: &mut [f32; INFERENCE_FEATURES],
    ) -> [ClauseId; 2] {
        let (ids, overlap) = overlap(terms, self.inference);
        let [first, second] = ids.map(|id| &premises[history.number(id)]);
        join(
            [first, second, self.fates.map(Fate::features).as_flattened(), &overlap],
            &mut out[PREMISES_AT..],
        );
        ids
    }
}

/// For each of the two roles of a premise, its part of the hidden units.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Halves([[f32; INFERENCE_UNITS]; 2]);

/// The inferences that were lately made, on average.
struct Typical {
    halves: Halves,
    overlap: [f32; OVERLAP],
    count: u32,
}

pub(super) struct Offers {
    pub(super) scorer: Scorer<INFERENCE_FEATURES, INFERENCE_UNITS>,
    /// By active clause.
    halves: Vec<Halves>,
    /// With each, its halves without the fate, and the fate that was last added.
    settled: Vec<(ClauseId, [[f32; INFERENCE_UNITS]; 2], Fate)>,
    typical: Typical,
    /// As it was when all merits were last worked out, with its score.
    standard: (Halves, [f32; OVERLAP], f32),
}

impl Offers {
    pub(super) fn new(scorer: Scorer<INFERENCE_FEATURES, INFERENCE_UNITS>) -> Offers {
        let (halves, overlap) = (Halves([[0.0; _]; 2]), [0.0; _]);
        let (typical, standard) = (Typical { halves, overlap, count: 0 }, (halves, overlap, 0.0));
        Offers { scorer, halves: Vec::new(), settled: Vec::new(), typical, standard }
    }

    /// `recalled` are the features of its patterns.
    pub(super) fn halves(&self, recalled: &[f32], premise: &Premise) -> Halves {
        Halves([(0, self.scorer.bias), (1, [0.0; _])].map(|(role, start)| {
            let sums = self.scorer.add(&start, role * PATTERNS, recalled);
            self.scorer.add(&sums, PREMISES_AT + role * PREMISE, premise)
        }))
    }

    /// Takes in the next active clause.
    pub(super) fn enter(&mut self, id: ClauseId, halves: Halves) {
        self.halves.push(halves);
        self.settled.push((id, halves.0, Fate::default()));
    }

    /// Notes that an inference is made.
    pub(super) fn made(&mut self, terms: &Terms, history: &History, inference: Inference) {
        let (Typical { halves, overlap: features, count }, (ids, own)) =
            (&mut self.typical, overlap(terms, inference));
        *count += 1;
        let step = 1.0 / (*count).min(MEMORY) as f32;
        let approach = |means: &mut [f32], values: &[f32]| {
            means.iter_mut().zip(values).for_each(|(mean, value)| *mean += step * (value - *mean));
        };
        approach(features, &own);
        (0..2)
            .for_each(|role| approach(&mut halves.0[role], &self.halves[history.number(ids[role])].0[role]));
    }

    /// How a typical inference would score with this premise in each role.
    pub(super) fn merits(&self, own: &Halves) -> Merits {
        let (Halves(other), overlap, score) = &self.standard;
        let merit = |pair| (128.0 + 6.0 * (self.scorer.score_pair(pair, OVERLAP_AT, overlap) - score)) as u8;
        [merit([&own.0[0], &other[1]]), merit([&other[0], &own.0[1]])]
    }

    /// Works out the merits of all premises anew.
    pub(super) fn rate(&mut self, clauses: &Clauses, history: &mut History, sieve: &mut Sieve) {
        let Typical { halves, overlap, .. } = self.typical;
        self.standard = (halves, overlap, self.scorer.score_pair(halves.0.each_ref(), OVERLAP_AT, &overlap));
        for number in 0..self.halves.len() {
            let id = self.settled[number].0;
            if clauses.is_retired(id) {
                sieve.retire(id);
                continue;
            }
            if let Some(fate) = history.news(id) {
                self.update(number, fate);
            }
            sieve.rate(id, self.merits(&self.halves[number]));
        }
    }

    pub(super) fn len(&self) -> usize {
        self.halves.len()
    }

    /// Asks memory for what the score of the inference needs.
    #[inline]
    pub(super) fn prefetch(&self, terms: &Terms, history: &History, inference: Inference) {
        for (role, id) in overlap(terms, inference).0.into_iter().enumerate() {
            let half = &self.halves[history.number(id)].0[role];
            (0..INFERENCE_UNITS).step_by(16).for_each(|unit| prefetch_index(half, unit));
        }
    }

    #[inline]
    pub(super) fn score(&mut self, terms: &Terms, history: &mut History, inference: Inference) -> f32 {
        let (ids, overlap) = overlap(terms, inference);
        for id in ids {
            if let Some(fate) = history.news(id) {
                self.update(history.number(id), fate);
            }
        }
        let halves = [&self.halves[history.number(ids[0])].0[0], &self.halves[history.number(ids[1])].0[1]];
        self.scorer.score_pair(halves, OVERLAP_AT, &overlap)
    }

    #[cold]
    fn update(&mut self, number: usize, fate: Fate) {
        let (_, settled, known) = &mut self.settled[number];
        *known = fate;
        self.halves[number].0 =
            [0, 1].map(|role| self.scorer.add(&settled[role], FATES_AT + role * FATE, &fate.features()));
    }

    /// The inference as it was just scored.
    pub(super) fn offer(&self, terms: &Terms, history: &History, inference: Inference) -> Offer {
        Offer { inference, fates: overlap(terms, inference).0.map(|id| self.settled[history.number(id)].2) }
    }
}

/// The premises, with the one that has the positive literal first, and the features of their overlap.
#[inline(always)]
fn overlap(terms: &Terms, inference: Inference) -> ([ClauseId; 2], [f32; OVERLAP]) {
    let premises @ [first, second] = inference.premises();
    let (premises, Overlap { bulk, term, conclusion }, flags) = match inference {
        Inference::Superposition { from, into, at, overlap } => {
            (premises, overlap, [true, false, from.doubtful, into.doubtful, terms.is_ground(at)])
        }
        Inference::Resolution(_, _, overlap, is_in_order) => (
            if is_in_order { premises } else { [second, first] },
            overlap,
            [false, true, false, false, false],
        ),
        _ => return (premises, [0.0; OVERLAP]),
    };
    let (flag, size) = (|at: usize| f32::from(flags[at]), |size: u8| log(size.into()));
    let features = [
        flag(0),
        flag(1),
        flag(2),
        flag(3),
        flag(4),
        size(bulk[0].saturating_add(bulk[1])),
        size(bulk[0]),
        size(bulk[1]),
        size(term),
        size(conclusion),
        f32::from(conclusion.min(64)) / 16.0,
    ];
    (premises, features)
}
