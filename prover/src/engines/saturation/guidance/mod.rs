//! Learned guidance: one small network weighs each new clause for a queue of its own (after ENIGMA, and Suda), and another
//! each inference for the backlog (after Goertzel and others' parental guidance).
//!
//! No feature depends on a name, so what was learned on one problem applies to any other.

mod experience;
mod features;
mod history;
mod knowledge;
mod lesson;
mod network;
mod occurrences;
mod offer;
mod partners;
mod pattern;
mod profile;
mod relevance;

pub use experience::{Experience, Tally};
pub use features::{CLAUSE_FEATURES, PATTERNS};
pub use knowledge::Knowledge;
pub use lesson::{Example, Lesson};
pub use network::{Network, SEARCH};
pub use offer::INFERENCE_FEATURES;
pub use pattern::Pattern;

use super::Options;
use super::backlog::COSTS;
use super::clause::{ClauseId, Clauses};
use super::generate::{Inference, Sieve};
use super::passive::Pending;
use super::workspace::Workspace;
use crate::clauses::InputClause;
use crate::logic::Literal;
use features::{NewClause, OWN, Senses};
use history::History;
use knowledge::CLAUSE_UNITS;
use lesson::Log;
use network::Scorer;
use offer::{Offers, Premise};
use partners::Partners;
use pattern::{Outline, Outliner};
use profile::Profile;
use relevance::Relevance;

/// What features and network cost for a clause, besides the walks over its terms, and for an inference.
const CLAUSE_WORK: u64 = 60;
const INFERENCE_WORK: u64 = 7;

pub(super) struct Guide {
    senses: Senses,
    clauses: Scorer<CLAUSE_FEATURES, CLAUSE_UNITS>,
    offers: Offers,
    /// That of the clause that was last described, and the patterns of its parents.
    outline: (Outline, [Pattern; 2]),
    /// How many clauses were active when the sieve was last told their merits; 0 if never.
    rated: usize,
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
        let Knowledge { clauses, inferences, experience } = Knowledge::current();
        let mut random = fastrand::Rng::with_seed(seed);
        let mut drift = || f32::from(options.drift) / 10.0 * (2.0 * random.f32() - 1.0);
        let search = features::of_search(work, input, options);
        Guide {
            senses: Senses {
                profile: Profile::new(work.terms, input, &relevance),
                history: History::new(work.terms.mark()),
                partners: Partners::new(),
                outliner: Outliner::default(),
                experience: *experience,
            },
            clauses: Scorer::new(clauses, &search, &mut drift),
            offers: Offers::new(Scorer::new(inferences, &search, drift)),
            outline: Default::default(),
            rated: 0,
            noise: f32::from(options.noise) / 10.0,
            random,
            log: logging.then(Log::default),
        }
    }

    fn describe(
        &mut self,
        work: &mut Workspace,
        pending: Pending,
        [raw, id]: [ClauseId; 2],
        used: &[ClauseId],
    ) {
        work.terms.tick(CLAUSE_WORK);
        let clause = NewClause { pending, raw, id, used, is_rule: work.is_rule(id) };
        self.outline = clause.describe(work, &mut self.senses, &mut self.clauses.features);
    }

    /// The weight of `id`, which is what the clauses `used` left of `raw`, for which `pending` stands.
    pub(super) fn weigh(
        &mut self,
        work: &mut Workspace,
        pending: Pending,
        ids: [ClauseId; 2],
        used: &[ClauseId],
    ) -> u32 {
        self.describe(work, pending, ids, used);
        let score = self.clauses.score() + self.noise * self.random.f32();
        ((1000.0 - score) * 1024.0) as u32
    }

    /// The costs of inferences among active clauses. In loops of their own, the processor works on several at once.
    pub(super) fn costs(&mut self, work: &Workspace, inferences: &[Inference]) -> Vec<u16> {
        let mut costs = Vec::with_capacity(inferences.len());
        for batch in inferences.chunks(64) {
            batch.iter().for_each(|&it| self.offers.prefetch(work.terms, &self.senses.history, it));
            costs.extend(batch.iter().map(|&it| self.cost(work, it)));
        }
        costs
    }

    #[inline]
    fn cost(&mut self, work: &Workspace, inference: Inference) -> u16 {
        work.terms.tick(INFERENCE_WORK);
        let score = self.offers.score(work.terms, &mut self.senses.history, inference);
        if let Some(log) = &mut self.log {
            log.offers.push(self.offers.offer(work.terms, &self.senses.history, inference));
        }
        ((COSTS as f32 / 2.0 - 8.0 * score) as u16).min(COSTS as u16 - 1)
    }

    /// Notes that an inference has left the backlog.
    pub(super) fn made(&mut self, work: &Workspace, inference: Inference) {
        self.offers.made(work.terms, &self.senses.history, inference);
        self.senses.history.made(inference.premises());
        if let Some(log) = &mut self.log {
            log.made.insert(inference);
        }
    }

    /// Notes that `raw` is the conclusion of an inference.
    #[inline]
    pub(super) fn concluded(&mut self, inference: Inference, raw: ClauseId) {
        if let Some(log) = &mut self.log {
            log.conclusions.insert(raw, inference);
        }
    }

    /// Notes that the clause that was last weighed has become passive.
    pub(super) fn admitted(&mut self, clauses: &Clauses, pending: Pending, raw: ClauseId, used: &[ClauseId]) {
        self.senses.history.admitted(clauses.parents(raw), used);
        if let Some(log) = &mut self.log {
            let (Outline { whole, lead, .. }, [older, newer]) = self.outline;
            log.passive.push((pending, self.clauses.features, [whole, lead, older, newer]));
        }
    }

    pub(super) fn picked(&mut self, pending: Pending) {
        self.senses.history.picks += 1;
        if let Some(log) = &mut self.log {
            log.picked.insert(pending);
        }
    }

    /// Notes that `pending` was not redundant when it was picked. The rest is as for [`weigh`](Self::weigh).
    pub(super) fn kept(
        &mut self,
        work: &mut Workspace,
        pending: Pending,
        ids @ [raw, _]: [ClauseId; 2],
        used: &[ClauseId],
    ) {
        self.describe(work, pending, ids, used);
        self.senses.history.kept(work.clauses.parents(raw));
        if let Some(log) = &mut self.log {
            log.kept.push((pending, raw));
        }
    }

    /// The clause that was last kept, with these eligible literals and so many inferences.
    fn premise(&self, work: &Workspace, eligible: &[Literal], inferences: u32) -> Premise {
        work.terms.tick(2 * CLAUSE_WORK);
        let own = (&self.clauses.features[2 * PATTERNS..][..OWN], self.clauses.score());
        offer::premise(work.terms, &self.senses.profile, own, eligible, inferences)
    }

    /// Readies the sieve for the clause that was last kept, which is about to become active. So many of all pairs are to meet.
    pub(super) fn sift(
        &mut self,
        work: &Workspace,
        id: ClauseId,
        eligible: &[Literal],
        sieve: &mut Sieve,
        part: f32,
    ) {
        if self.rated == 0 || self.offers.len() > self.rated + self.rated / 32 {
            self.rated = self.offers.len();
            work.terms.tick(8 * self.rated as u64);
            self.offers.rate(&work.clauses, &mut self.senses.history, sieve);
            sieve.adjust(part);
        }
        let premise = self.premise(work, eligible, self.senses.history.usual_burst);
        sieve.rate(id, self.offers.merits(&self.offers.halves(&self.clauses.features[..PATTERNS], &premise)));
    }

    /// Notes that the clause that was last kept has become active, with these literals and so many inferences.
    pub(super) fn activated(
        &mut self,
        work: &Workspace,
        id: ClauseId,
        eligible: &[Literal],
        inferences: usize,
    ) {
        let (premise, recalled) =
            (self.premise(work, eligible, inferences as u32), &self.clauses.features[..PATTERNS]);
        self.offers.enter(id, self.offers.halves(recalled, &premise));
        let Senses { profile, history, partners, .. } = &mut self.senses;
        let (literals, outline) = (work.clauses.literals(id), self.outline.0);
        profile.count_edges(work.terms, literals, work.clauses[id].lineage.goal);
        partners.activated(work.terms, literals);
        (history.burst, history.known) = (inferences as u32, work.terms.mark());
        history.usual_burst = history.usual_burst - history.usual_burst / 16 + history.burst / 16;
        history.activated(id, outline, std::array::from_fn(|i| recalled.as_chunks().0[i]));
        if let Some(log) = &mut self.log {
            log.active.extend([outline.whole, outline.lead]);
            log.premises.push(premise);
        }
    }

    /// What the search teaches, if it was logged.
    pub(super) fn lesson(self, work: &Workspace, proof: &[ClauseId]) -> Lesson {
        self.log.unwrap_or_default().lesson(work, &self.senses.history, self.offers.scorer.features, proof)
    }
}
