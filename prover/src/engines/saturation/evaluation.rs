//! Clause evaluation: the weight of a clause in each queue.

use smallvec::SmallVec;

use super::clause::ClauseId;
use super::options::{Options, Preference, Queue};
use super::workspace::Workspace;
use crate::clauses::InputClause;
use crate::logic::{Term, Terms};

pub(super) const QUEUES: usize = 4;

/// One number for each queue, so that a single pass over a clause serves them all.
type Costs = [u32; QUEUES];

/// The weight of a clause in each queue, and last in the learned one.
pub(super) type Weights = [u32; QUEUES + 1];

/// SInE distances beyond this all count the same.
const FARTHEST: u8 = 8;
/// The low bits of a weight; the preference stands above them.
const WEIGHT_BITS: u32 = 26;

/// A numeral that the problem does not have costs the more the longer it is, so that counting up is not free.
#[cold]
fn novel_cost(terms: &Terms, term: Term) -> u32 {
    10 + terms.number(term).map_or(0, |value| 2 * value.bits().clamp(3, 1000) as u32 - 6)
}

pub(super) struct Evaluator {
    queues: [Queue; QUEUES],
    shared: bool,
    variable: Costs,
    symbols: Vec<Costs>,
}

impl Evaluator {
    pub(super) fn new(terms: &Terms, clauses: &[InputClause], options: &Options) -> Evaluator {
        let mut distances = vec![FARTHEST; terms.signature.len()];
        for clause in clauses {
            let distance = if clause.goal { 0 } else { clause.distance.max(1) };
            for side in clause.literals.iter().flat_map(|literal| literal.sides()) {
                terms.walk(side, &mut |term| {
                    if !term.is_variable() {
                        let least = &mut distances[terms.head(term).index()];
                        *least = distance.min(*least);
                    }
                });
            }
        }
        if !clauses.iter().any(|clause| clause.goal) {
            distances.fill(1);
        }
        let cost = |distance: u8, queue: Queue| match distance {
            0 => queue.goal.into(),
            _ => 10 + u32::from(distance - 1) * u32::from(queue.distance),
        };
        let Options { queues, shared, .. } = *options;
        let symbols = distances.iter().map(|&distance| queues.map(|queue| cost(distance, queue))).collect();
        Evaluator { queues, shared, variable: queues.map(|queue| queue.variable.into()), symbols }
    }

    /// Leaves the learned weight at 0.
    pub(super) fn evaluate(&self, work: &Workspace, id: ClauseId) -> Weights {
        if self.queues.iter().all(|queue| queue.share == 0) {
            return Weights::default();
        }
        let (terms, literals) = (&*work.terms, work.clauses.literals(id));
        let mut seen = SmallVec::new();
        let mut totals = [0u64; QUEUES];
        for literal in literals {
            let mut sides = [[0; QUEUES]; 2];
            literal.sides().zip(&mut sides).for_each(|(side, sum)| self.add(terms, side, &mut seen, sum));
            for (i, queue) in self.queues.iter().enumerate() {
                let (left, right) = (u64::from(sides[0][i]), u64::from(sides[1][i]));
                let atom = left.max(right) * u64::from(queue.heavy)
                    + 10 * (left.min(right) + u64::from(queue.literal));
                totals[i] += atom * if literal.positive { queue.positive.into() } else { 10 };
            }
        }
        let lineage = work.clauses[id].lineage;
        let positives = literals.iter().filter(|literal| literal.positive).count();
        std::array::from_fn(|i| {
            let Some(queue) = self.queues.get(i) else { return 0 };
            let class = match queue.preference {
                Preference::None => 0,
                Preference::Goal => usize::from(!lineage.goal),
                Preference::Negative => positives.min(1),
                Preference::Positive => usize::from(positives == 0),
                Preference::Horn => positives.saturating_sub(1),
                Preference::Short => literals.len(),
                Preference::Firm => work.clauses.assertions(id).len(),
                Preference::Near => lineage.distance.into(),
            };
            let factor = if lineage.goal { 10 } else { queue.remote.into() };
            let weight = totals[i] * factor / 1000 + u64::from(lineage.depth) * u64::from(queue.depth);

            (class.min(31) as u32) << WEIGHT_BITS | weight.min((1 << WEIGHT_BITS) - 1) as u32
        })
    }

    fn add(&self, terms: &Terms, term: Term, seen: &mut SmallVec<[Term; 32]>, sum: &mut Costs) {
        let known = if term.is_variable() {
            Some(&self.variable)
        } else {
            self.symbols.get(terms.head(term).index())
        };
        let cost = known.copied().unwrap_or_else(|| [novel_cost(terms, term); QUEUES]);
        sum.iter_mut().zip(cost).for_each(|(sum, cost)| *sum += cost);
        if terms.size(term) == 1 {
            return;
        }
        if self.shared {
            if seen.contains(&term) {
                return;
            } else if seen.len() < seen.inline_size() {
                seen.push(term);
            }
        }
        terms.args(term).iter().for_each(|&arg| self.add(terms, arg, seen, sum));
    }
}
