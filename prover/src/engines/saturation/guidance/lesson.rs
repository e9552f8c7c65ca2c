//! What a search that found a proof can teach.

use rustc_hash::{FxHashMap, FxHashSet};

use super::features::{CLAUSE_FEATURES, PATTERNS};
use super::history::History;
use super::offer::{INFERENCE_FEATURES, Offer, Premise};
use super::pattern::{Outliner, Pattern};
use crate::clauses::{Cnf, Node, Step};
use crate::engines::saturation::clause::ClauseId;
use crate::engines::saturation::generate::Inference;
use crate::engines::saturation::passive::Pending;
use crate::engines::saturation::workspace::Workspace;

/// A lesson has so many examples of each kind, at most.
const SAMPLE: usize = 120;

/// A sample of what a search had to choose from.
#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// Clauses that were passive.
    pub clauses: Vec<Example<CLAUSE_FEATURES>>,
    /// Inferences that were offered to the backlog.
    pub inferences: Vec<Example<INFERENCE_FEATURES>>,
    /// The patterns of the clauses that became active.
    pub active: Vec<Pattern>,
    /// The patterns of those in the proof.
    pub useful: Vec<Pattern>,
}

/// A clause or an inference.
#[derive(Clone, Debug)]
pub struct Example<const F: usize> {
    /// What the network sees of it, but for what experience has on its patterns.
    pub features: [f32; F],
    /// What its first features were looked up under.
    pub patterns: [Pattern; PATTERNS],
    /// Whether the proof used it.
    pub is_useful: bool,
    /// How many of its kind it stands for.
    pub count: f32,
}

impl Lesson {
    /// Takes the patterns of the proof that ends in `last`.
    pub(crate) fn add_proof(&mut self, Cnf { terms, derivation, .. }: &Cnf, last: Step) {
        let mut outliner = Outliner::default();
        for step in derivation.ancestry(last) {
            if let Node::Clause { literals, .. } = derivation.node(step) {
                let outline = outliner.outline(terms, literals);
                self.useful.extend([outline.whole, outline.lead]);
            }
        }
    }
}

/// What a search notes as it goes.
#[derive(Default)]
pub(super) struct Log {
    pub(super) passive: Vec<(Pending, [f32; CLAUSE_FEATURES], [Pattern; PATTERNS])>,
    pub(super) picked: FxHashSet<Pending>,
    pub(super) kept: Vec<(Pending, ClauseId)>,
    pub(super) active: Vec<Pattern>,
    pub(super) premises: Vec<Premise>,
    pub(super) offers: Vec<Offer>,
    pub(super) made: FxHashSet<Inference>,
    /// An id may since have been released, and given to another clause.
    pub(super) conclusions: FxHashMap<ClauseId, Inference>,
}

impl Log {
    /// `search` has the features of the search in their place.
    pub(super) fn lesson(
        self,
        work: &Workspace,
        history: &History,
        search: [f32; INFERENCE_FEATURES],
        proof: &[ClauseId],
    ) -> Lesson {
        let Log { passive, picked, kept, active, premises, offers, made, conclusions } = self;
        let kept = kept.into_iter().filter(|(_, raw)| proof.binary_search(raw).is_ok());
        let useful: FxHashSet<Pending> = kept.map(|(pending, _)| pending).collect();
        let kind = |(pending, ..): &&(Pending, _, _)| (useful.contains(pending), picked.contains(pending));
        let clauses = sample(passive.iter(), kind, |&(_, features, patterns)| (features, patterns));

        let source = |id: &ClauseId| {
            conclusions
                .get(id)
                .filter(|it| it.premises().iter().all(|premise| work.clauses.parents(*id).contains(premise)))
        };
        let needed: FxHashSet<&Inference> = proof.iter().filter_map(source).collect();
        let describe = |offer: &Offer| {
            let mut features = search;
            let ids = offer.describe(work.terms, history, &premises, &mut features);
            (features, std::array::from_fn(|i| history.active(ids[i / 2]).patterns[i % 2]))
        };
        let kind = |offer: &&Offer| (needed.contains(&offer.inference), made.contains(&offer.inference));
        let inferences = sample(offers.iter(), kind, describe);
        // A clause may have been weighed in another form than the proof has.
        let weighed = passive.iter().filter(|(pending, ..)| useful.contains(pending));
        let useful = weighed.flat_map(|&(_, _, [whole, lead, ..])| [whole, lead]).collect();
        Lesson { clauses, inferences, active, useful }
    }
}

/// Draws from each kind, which is whether an item was useful, and whether it was picked or made.
fn sample<T: Copy, const F: usize>(
    items: impl Iterator<Item = T>,
    kind: impl Fn(&T) -> (bool, bool),
    describe: impl Fn(T) -> ([f32; F], [Pattern; PATTERNS]),
) -> Vec<Example<F>> {
    let (mut kinds, mut examples) = (std::collections::BTreeMap::<_, Vec<T>>::new(), Vec::new());
    items.for_each(|item| kinds.entry(kind(&item)).or_default().push(item));
    for ((is_useful, _), alike) in kinds {
        let count = (alike.len() as f32 / SAMPLE as f32).max(1.0);
        let drawn = fastrand::Rng::with_seed(0).choose_multiple(alike, SAMPLE).into_iter().map(&describe);
        examples.extend(drawn.map(|(features, patterns)| Example { features, patterns, is_useful, count }));
    }
    examples
}
