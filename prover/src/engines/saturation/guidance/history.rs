//! What the search has done so far, as far as the network is told.

use super::measures::{log, size};
use crate::engines::saturation::clause::ClauseId;
use crate::engines::saturation::workspace::Workspace;
use crate::logic::Mark;

/// How many numbers describe a parent.
pub(super) const PARENT: usize = 11;

/// What has come of a clause so far.
#[derive(Clone, Copy, Default)]
struct Record {
    children: u32,
    /// Those that were picked, and not redundant then.
    heirs: u32,
    simplifications: u32,
    /// How many clauses had been picked when it became active.
    activation: u32,
}

pub(super) struct History {
    records: Vec<Record>,
    pub(super) picks: u32,
    /// The inferences of the latest active clause.
    pub(super) burst: u32,
    /// The terms of the active clauses come before it.
    pub(super) known: Mark,
}

impl History {
    pub(super) fn new(known: Mark) -> History {
        History { records: Vec::new(), picks: 0, burst: 0, known }
    }

    fn record(&mut self, id: ClauseId) -> &mut Record {
        if self.records.len() <= id.index() {
            self.records.resize(id.index() + 1, Record::default());
        }
        &mut self.records[id.index()]
    }

    pub(super) fn admitted(&mut self, parents: &[ClauseId], used: &[ClauseId]) {
        parents.iter().for_each(|&parent| self.record(parent).children += 1);
        used.iter().for_each(|&helper| self.record(helper).simplifications += 1);
    }

    pub(super) fn kept(&mut self, parents: &[ClauseId]) {
        parents.iter().for_each(|&parent| self.record(parent).heirs += 1);
    }

    pub(super) fn activated(&mut self, id: ClauseId, inferences: usize, known: Mark) {
        self.record(id).activation = self.picks;
        (self.burst, self.known) = (inferences as u32, known);
    }

    pub(super) fn parent(&self, work: &Workspace, id: ClauseId) -> [f32; PARENT] {
        let record = self.records.get(id.index()).copied().unwrap_or_default();
        let (literals, lineage) = (work.clauses.literals(id), work.clauses[id].lineage);
        [
            log(size(work.terms, literals)),
            log(literals.len() as u32),
            log(lineage.depth.into()),
            f32::from(lineage.goal_ratio) / 255.0,
            log(record.children),
            log(record.heirs),
            log(record.simplifications),
            log(record.activation),
            log(literals.iter().filter(|literal| literal.positive).count() as u32),
            log(literals.iter().fold(0, |all, literal| all | literal.variable_mask(work.terms)).count_ones()),
            f32::from(lineage.walk_distance) / 32.0,
        ]
    }
}
