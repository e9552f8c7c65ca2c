//! How near each symbol and input clause is to the goal, by a random walk that keeps returning there
//! (personalised PageRank).
//!
//! The walk goes from a clause to one of its symbols, and on to a clause that has the symbol too; a predicate must
//! have the other sign there. So it is finer than SInE's levels, and follows the way that resolution can take.

use crate::clauses::InputClause;
use crate::learning::measures::depth_of;
use crate::logic::Terms;

const STEPS: usize = 6;
/// The chance of going on at each step.
const DAMPING: f32 = 0.6;

/// Each is minus the logarithm of a chance.
pub(super) struct Relevance {
    pub(super) clauses: Vec<f32>,
    /// That the walk is at the symbol, and that for each of its clauses.
    pub(super) symbols: Vec<[f32; 2]>,
}

/// A symbol with a sign: where the walk enters a clause, and where it goes on leaving.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Incidence {
    entry: u32,
    exit: u32,
}

fn incidences(terms: &Terms, clause: &InputClause) -> Vec<Incidence> {
    let mut incidences = Vec::new();
    for literal in &clause.literals {
        for side in literal.sides() {
            terms.walk(side, &mut |term| {
                if !term.is_variable() {
                    let signed = u32::from(term == side && !literal.is_equation());
                    let entry = 2 * terms.head(term).0 + signed * u32::from(literal.positive);
                    incidences.push(Incidence { entry, exit: entry ^ signed });
                }
            });
        }
    }
    incidences.sort_unstable();
    incidences.dedup();
    terms.tick((STEPS * incidences.len()) as u64 / 2);
    incidences
}

impl Relevance {
    pub(super) fn new(terms: &Terms, input: &[InputClause]) -> Relevance {
        let incidences: Vec<Vec<Incidence>> = input.iter().map(|clause| incidences(terms, clause)).collect();
        let mut degrees = vec![0.0f32; 2 * terms.signature.len()];
        incidences.iter().flatten().for_each(|incidence| degrees[incidence.entry as usize] += 1.0);

        let aimless = !input.iter().any(|clause| clause.goal);
        let start =
            |clause: &InputClause| f32::from(clause.goal || aimless) + 0.25 * f32::from(clause.hypothesis);
        let total: f32 = input.iter().map(start).sum();
        let mut now: Vec<f32> = input.iter().map(|clause| start(clause) / total).collect();
        let (mut at_clause, mut at_symbol) = (now.clone(), vec![0.0; terms.signature.len()]);
        for _ in 0..STEPS {
            let mut flow = vec![0.0; degrees.len()];
            for (incidences, chance) in incidences.iter().zip(&now) {
                let part = DAMPING * chance / incidences.len().max(1) as f32;
                incidences.iter().for_each(|incidence| flow[incidence.exit as usize] += part);
            }
            for (node, (flow, degree)) in flow.iter_mut().zip(&degrees).enumerate() {
                at_symbol[node / 2] += *flow;
                *flow /= degree.max(1.0);
            }
            for ((incidences, chance), sum) in incidences.iter().zip(&mut now).zip(&mut at_clause) {
                *chance = incidences.iter().map(|incidence| flow[incidence.entry as usize]).sum();
                *sum += *chance;
            }
        }
        let symbol = |(&chance, signs): (&f32, &[f32; 2])| {
            [depth_of(chance), depth_of(chance / (signs[0] + signs[1]).max(1.0))]
        };
        Relevance {
            clauses: at_clause.into_iter().map(depth_of).collect(),
            symbols: at_symbol.iter().zip(degrees.as_chunks().0).map(symbol).collect(),
        }
    }
}
