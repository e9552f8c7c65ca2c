//! What the search has done so far, as far as the networks are told.

use super::pattern::{Outline, Pattern};
use crate::engines::saturation::clause::ClauseId;
use crate::engines::saturation::workspace::Workspace;
use crate::learning::measures::{log, size};
use crate::logic::Mark;

/// How many numbers describe a parent.
pub(super) const PARENT: usize = 11;
/// And a fate.
pub(super) const FATE: usize = 4;

/// What has come of a clause so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Fate {
    /// Its inferences that have left the backlog.
    made: u32,
    /// The conclusions that became passive.
    children: u32,
    /// Those that were picked, and not redundant then.
    heirs: u32,
    simplifications: u32,
}

impl Fate {
    #[inline]
    pub(super) fn features(self) -> [f32; FATE] {
        [self.made, self.children, self.heirs, self.simplifications].map(log)
    }
}

#[derive(Clone, Copy, Default)]
struct Record {
    fate: Fate,
    /// Whether a count of its fate has doubled since that was last asked for.
    has_news: bool,
    /// Once it is active, its place among the active clauses, from 1.
    number: u32,
}

/// What is settled about a clause once it is active.
#[derive(Clone, Copy, Default)]
pub(super) struct Active {
    /// Of the whole and of its lead.
    pub(super) patterns: [Pattern; 2],
    /// What experience has on those.
    pub(super) recalled: [[f32; 2]; 2],
    /// How many clauses had been picked.
    picks: u32,
}

pub(super) struct History {
    records: Vec<Record>,
    /// The first stands for any clause that has not been active.
    active: Vec<Active>,
    /// How many active clauses have each bag of symbols.
    bags: Vec<u8>,
    pub(super) picks: u32,
    /// The inferences of the latest active clause.
    pub(super) burst: u32,
    /// Their mean for the latest few.
    pub(super) usual_burst: u32,
    /// The terms of the active clauses come before it.
    pub(super) known: Mark,
}

impl History {
    pub(super) fn new(known: Mark) -> History {
        let (records, active) = (Vec::new(), vec![Active::default()]);
        History { records, active, bags: vec![0; 1 << u16::BITS], picks: 0, burst: 0, usual_burst: 0, known }
    }

    fn record(&mut self, id: ClauseId) -> &mut Record {
        if self.records.len() <= id.index() {
            self.records.resize(id.index() + 1, Record::default());
        }
        &mut self.records[id.index()]
    }

    #[inline]
    fn count(&mut self, ids: &[ClauseId], counter: impl Fn(&mut Fate) -> &mut u32) {
        for &id in ids {
            let Record { fate, has_news, .. } = self.record(id);
            *counter(fate) += 1;
            *has_news |= counter(fate).is_power_of_two();
        }
    }

    pub(super) fn made(&mut self, premises: [ClauseId; 2]) {
        self.count(&premises, |fate| &mut fate.made);
    }

    pub(super) fn admitted(&mut self, parents: &[ClauseId], used: &[ClauseId]) {
        self.count(parents, |fate| &mut fate.children);
        self.count(used, |fate| &mut fate.simplifications);
    }

    pub(super) fn kept(&mut self, parents: &[ClauseId]) {
        self.count(parents, |fate| &mut fate.heirs);
    }

    pub(super) fn activated(&mut self, id: ClauseId, outline: Outline, recalled: [[f32; 2]; 2]) {
        self.record(id).number = self.active.len() as u32;
        self.active.push(Active { patterns: [outline.whole, outline.lead], recalled, picks: self.picks });
        self.bags[usize::from(outline.bag)] = self.bags[usize::from(outline.bag)].saturating_add(1);
    }

    /// How many clauses became active before this one.
    #[inline]
    pub(super) fn number(&self, id: ClauseId) -> usize {
        self.records[id.index()].number as usize - 1
    }

    /// The fate of an active clause, if it has changed much since it was last given.
    #[inline]
    pub(super) fn news(&mut self, id: ClauseId) -> Option<Fate> {
        let record = &mut self.records[id.index()];
        record.has_news.then(|| {
            record.has_news = false;
            record.fate
        })
    }

    /// All is 0 unless the clause has been active.
    #[inline]
    pub(super) fn active(&self, id: ClauseId) -> &Active {
        &self.active[self.records.get(id.index()).map_or(0, |record| record.number as usize)]
    }

    /// How many active clauses have the same symbols.
    pub(super) fn alike(&self, outline: Outline) -> u32 {
        self.bags[usize::from(outline.bag)].into()
    }

    pub(super) fn parent(&self, work: &Workspace, id: ClauseId) -> [f32; PARENT] {
        let Record { fate, .. } = self.records.get(id.index()).copied().unwrap_or_default();
        let (literals, lineage) = (work.clauses.literals(id), work.clauses[id].lineage);
        [
            log(size(work.terms, literals)),
            log(literals.len() as u32),
            log(lineage.depth.into()),
            f32::from(lineage.goal_ratio) / 255.0,
            log(fate.children),
            log(fate.heirs),
            log(fate.simplifications),
            log(self.active(id).picks),
            log(literals.iter().filter(|literal| literal.positive).count() as u32),
            log(literals.iter().fold(0, |all, literal| all | literal.variable_mask(work.terms)).count_ones()),
            f32::from(lineage.walk_distance) / 32.0,
        ]
    }
}
