//! Learned clause selection: a small network weighs each clause for a queue of its own (after ENIGMA, and Suda).
//!
//! No feature depends on a name, so what was learned on one problem applies to any other.

mod features;
mod history;
mod measures;
mod network;
mod occurrences;
mod profile;
mod relevance;

use rustc_hash::FxHashSet;

pub use features::{FEATURES, Features, SEARCH};
pub use network::{HIDDEN, Network};

use super::Options;
use super::clause::{ClauseId, Clauses};
use super::passive::Pending;
use super::workspace::Workspace;
use crate::clauses::InputClause;
use features::NewClause;
use history::History;
use network::Scorer;
use profile::Profile;
use relevance::Relevance;

/// What features and network cost for a clause, besides the walk over its terms.
const WORK: u64 = 50;

/// A clause that was passive in a search that found a proof.
#[derive(Clone, Debug)]
pub struct Example {
    /// What the network sees of it.
    pub features: Features,
    /// Whether the search picked it.
    pub picked: bool,
    /// Whether the proof then used it.
    pub useful: bool,
}

/// What a search notes for the trainer.
#[derive(Default)]
struct Log {
    passive: Vec<(Pending, Features)>,
    picked: FxHashSet<Pending>,
    kept: Vec<(Pending, ClauseId)>,
}

pub(super) struct Guide {
    profile: Profile,
    history: History,
    scorer: Scorer,
    /// Those of the clause that was last weighed.
    features: Features,
    noise: f32,
    random: fastrand::Rng,
    log: Option<Log>,
}

impl Guide {
    pub(super) fn new(
        work: &mut Workspace,
        input: &[InputClause],
        options: &Options,
        seed: u64,
        logging: bool,
    ) -> Guide {
        let relevance = Relevance::new(work.terms, input);
        for (id, depth) in work.clauses.ids().zip(&relevance.clauses) {
            work.clauses[id].lineage.walk_distance = (32.0 * depth) as u8;
        }
        let profile = Profile::new(work.terms, input, &relevance);
        let mut random = fastrand::Rng::with_seed(seed);
        let drift = || f32::from(options.drift) / 10.0 * (2.0 * random.f32() - 1.0);
        let features = features::of_search(work, input, options);
        Guide {
            profile,
            history: History::new(work.terms.mark()),
            scorer: Scorer::new(Network::current(), &features, drift),
            features,
            noise: f32::from(options.noise) / 10.0,
            random,
            log: logging.then(Log::default),
        }
    }

    /// The weight of `id`, which is what the clauses `used` left of `raw`, for which `pending` stands.
    pub(super) fn weigh(
        &mut self,
        work: &Workspace,
        pending: Pending,
        [raw, id]: [ClauseId; 2],
        used: &[ClauseId],
    ) -> u32 {
        work.terms.tick(WORK);
        let clause = NewClause { pending, raw, id, used };
        clause.describe(work, &self.profile, &self.history, &mut self.features);
        let score = self.scorer.score(&self.features) + self.noise * self.random.f32();
        ((1000.0 - score) * 1024.0) as u32
    }

    /// Notes that the clause that was last weighed has become passive.
    pub(super) fn admitted(&mut self, clauses: &Clauses, pending: Pending, raw: ClauseId, used: &[ClauseId]) {
        self.history.admitted(clauses.parents(raw), used);
        if let Some(log) = &mut self.log {
            log.passive.push((pending, self.features));
        }
    }

    pub(super) fn picked(&mut self, pending: Pending) {
        self.history.picks += 1;
        if let Some(log) = &mut self.log {
            log.picked.insert(pending);
        }
    }

    /// Notes that `pending`, which is the clause `raw`, was not redundant when it was picked.
    pub(super) fn kept(&mut self, clauses: &Clauses, pending: Pending, raw: ClauseId) {
        self.history.kept(clauses.parents(raw));
        if let Some(log) = &mut self.log {
            log.kept.push((pending, raw));
        }
    }

    pub(super) fn activated(&mut self, work: &Workspace, id: ClauseId, inferences: usize) {
        self.profile.count_edges(work.terms, work.clauses.literals(id), work.clauses[id].lineage.goal);
        self.history.activated(id, inferences, work.terms.mark());
    }

    /// The passive clauses of the search, if they were logged.
    pub(super) fn examples(self, in_proof: impl Fn(ClauseId) -> bool) -> Option<Vec<Example>> {
        let Log { passive, picked, kept } = self.log?;
        let useful: FxHashSet<Pending> =
            kept.into_iter().filter(|&(_, raw)| in_proof(raw)).map(|(pending, _)| pending).collect();
        let example = |(pending, features)| Example {
            features,
            picked: picked.contains(&pending),
            useful: useful.contains(&pending),
        };
        Some(passive.into_iter().map(example).collect())
    }
}
