//! Semi-naive evaluation: each new fact is joined with the earlier ones.

use smallvec::SmallVec;
use solvers::{Budget, Stop};

use super::facts::{Fact, Facts, Relation};
use super::query::{Operand, Query};
use crate::logic::Term;

/// What to do with a column of a tuple.
#[derive(Clone, Copy)]
enum Action {
    Bind(usize),
    Compare(Operand),
}

/// The search for one pattern.
struct Stage {
    table: u32,
    index: usize,
    key: SmallVec<[Operand; 3]>,
    actions: SmallVec<[Action; 3]>,
}

/// A pattern of a query, as the one to match a new fact.
struct Entry {
    query: usize,
    pattern: usize,
    /// This pattern and then the others; empty until it is first needed.
    plan: Vec<Stage>,
}

pub(super) struct Matcher {
    queries: Vec<Query>,
    /// By table.
    entries: Vec<Vec<Entry>>,
}

impl Matcher {
    pub(super) fn new(queries: Vec<Query>, facts: &mut Facts) -> Matcher {
        let mut entries = Vec::new();
        for (number, query) in queries.iter().enumerate() {
            for (at, pattern) in query.patterns.iter().enumerate() {
                let table = facts.table(pattern.relation, pattern.operands.len()) as usize;
                entries.resize_with(entries.len().max(table + 1), Vec::new);
                entries[table].push(Entry { query: number, pattern: at, plan: Vec::new() });
            }
        }
        Matcher { queries, entries }
    }

    /// Reports each match that involves `fact`, as a query and the values of its slots.
    pub(super) fn join(
        &mut self,
        fact: Fact,
        facts: &mut Facts,
        budget: &mut Budget,
        report: &mut impl FnMut(&Query, &[Term], &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (mut slots, mut cursors) = (SmallVec::<[Term; 16]>::new(), SmallVec::<[u32; 16]>::new());
        for Entry { query, pattern, plan } in &mut self.entries[fact.table as usize] {
            let query = &self.queries[*query];
            if plan.is_empty() {
                budget.spend((30 * query.patterns.len() + query.patterns.len().pow(2)) as u64)?;
                *plan = make_plan(query, *pattern, facts);
            }
            slots.resize(query.slots, Term::TRUE);
            // There is a cursor for each stage after the first that is under way.
            let mut candidate = Some(fact);
            while let Some(fact) = candidate {
                let mut work = 2;
                if plan[cursors.len()].accepts(facts.tuple(fact), &mut slots) {
                    if let Some(next) = plan.get(cursors.len() + 1) {
                        let (cursor, indexed) = facts.lookup(
                            next.table,
                            next.index,
                            next.key.iter().map(|&operand| value(operand, &slots)),
                        );
                        work += 2 + 5 * indexed as u64;
                        cursors.push(cursor);
                    } else {
                        report(query, &slots, budget)?;
                    }
                }
                budget.spend(work)?;
                candidate = None;
                while let (None, stage, Some(cursor)) = (candidate, &plan[cursors.len()], cursors.last_mut())
                {
                    candidate = facts.advance(stage.table, stage.index, cursor);
                    if candidate.is_none() {
                        cursors.pop();
                    }
                }
            }
        }
        Ok(())
    }
}

#[inline]
fn value(operand: Operand, slots: &[Term]) -> Term {
    match operand {
        Operand::Slot(slot) => slots[slot],
        Operand::Constant(term) => term,
    }
}

impl Stage {
    #[inline]
    fn accepts(&self, tuple: &[Term], slots: &mut [Term]) -> bool {
        self.actions.iter().zip(tuple).all(|(&action, &term)| match action {
            Action::Bind(slot) => {
                slots[slot] = term;
                true
            }
            Action::Compare(operand) => value(operand, slots) == term,
        })
    }
}

/// Orders the patterns greedily, the most determined first.
fn make_plan(query: &Query, first: usize, facts: &mut Facts) -> Vec<Stage> {
    let is_known = |operand: Operand, bound: &[bool]| !matches!(operand, Operand::Slot(slot) if !bound[slot]);
    let mut bound = vec![false; query.slots];
    let mut open: Vec<_> = query.patterns.iter().collect();
    let (mut plan, mut next) = (Vec::new(), Some(first));
    while let Some(at) = next {
        let pattern = open.swap_remove(at);
        let operands = &pattern.operands;
        let columns: Vec<usize> =
            (0..operands.len()).filter(|&column| is_known(operands[column], &bound)).collect();
        let key = columns.iter().map(|&column| operands[column]).collect();
        let actions = operands.iter().map(|&operand| match operand {
            Operand::Slot(slot) if !std::mem::replace(&mut bound[slot], true) => Action::Bind(slot),
            _ => Action::Compare(operand),
        });
        let table = facts.table(pattern.relation, operands.len());
        plan.push(Stage { table, index: facts.index(table, columns), key, actions: actions.collect() });
        next = (0..open.len()).min_by_key(|&at| {
            let operands = &open[at].operands;
            let free = operands.iter().filter(|&&operand| !is_known(operand, &bound)).count();
            let only_value = matches!(open[at].relation, Relation::Graph(_))
                && free == 1
                && !is_known(operands[operands.len() - 1], &bound);
            let joined =
                operands.iter().any(|&operand| matches!(operand, Operand::Slot(slot) if bound[slot]));
            (free > 0, !only_value, !joined, matches!(open[at].relation, Relation::Domain(_)), free)
        });
    }
    plan
}
