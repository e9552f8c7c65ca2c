//! WELTLK in negation normal form, with equal subformulae shared.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::system::Interval;

/// A formula's operands have smaller ids.
pub(super) type Id = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Formula {
    At {
        agent: usize,
        location: usize,
        is_there: bool,
    },
    All(Vec<Id>),
    Any(Vec<Id>),
    Next(Interval, Id),
    Until(Id, Interval, Id),
    /// The dual of until: the second holds wherever the weight is in the interval, unless the first held earlier.
    Release(Id, Interval, Id),
    /// The dual of knowledge: it holds in some reachable state that the relation joins to this one.
    Possible(Relation, Id),
}

/// Joins two states if one of the coalitions, pooling what its members see, cannot tell them apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Relation {
    pub(super) coalitions: Vec<Vec<usize>>,
    pub(super) is_transitive: bool,
}

impl Formula {
    pub(super) fn operands(&self) -> Vec<Id> {
        match *self {
            Formula::At { .. } => Vec::new(),
            Formula::All(ref operands) | Formula::Any(ref operands) => operands.clone(),
            Formula::Next(_, operand) | Formula::Possible(_, operand) => vec![operand],
            Formula::Until(left, _, right) | Formula::Release(left, _, right) => vec![left, right],
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Formulae {
    entries: Vec<Entry>,
    ids: FxHashMap<Formula, Id>,
}

#[derive(Debug)]
struct Entry {
    formula: Formula,
    depth: usize,
    is_epistemic: bool,
}

impl Formulae {
    pub(super) fn add(&mut self, formula: Formula) -> Id {
        *self.ids.entry(formula).or_insert_with_key(|formula| {
            let operands = Vec::from_iter(formula.operands().into_iter().map(|id| &self.entries[id]));
            let depth = 1 + operands.iter().map(|it| it.depth).max().unwrap_or(0);
            let is_epistemic =
                matches!(formula, Formula::Possible(..)) || operands.iter().any(|it| it.is_epistemic);
            self.entries.push(Entry { formula: formula.clone(), depth, is_epistemic });
            self.entries.len() - 1
        })
    }

    pub(super) fn depth(&self, id: Id) -> usize {
        self.entries[id].depth
    }

    pub(super) fn is_epistemic(&self, id: Id) -> bool {
        self.entries[id].is_epistemic
    }

    /// For each id up to `root`, how often it is an operand within `root`, which itself counts once.
    pub(super) fn uses(&self, root: Id) -> Vec<usize> {
        let mut uses = vec![0; root + 1];
        uses[root] = 1;
        for id in (0..=root).rev() {
            if uses[id] > 0 {
                self[id].operands().into_iter().for_each(|operand| uses[operand] += 1);
            }
        }
        uses
    }
}

impl Index<Id> for Formulae {
    type Output = Formula;

    fn index(&self, id: Id) -> &Formula {
        &self.entries[id].formula
    }
}
