//! The clauses of a search, each with how it was derived.

use std::ops::{Index, IndexMut, Range};

use smallvec::SmallVec;
use solvers::sat::Lit;

use crate::clauses::{InputClause, Rule, Step};
use crate::logic::Literal;

/// A clause in [`Clauses`]. Parents have smaller ids than their children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ClauseId(u32);

impl ClauseId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Literals under construction.
pub(super) type Literals = SmallVec<[Literal; 8]>;

/// A clause only ever moves down this list. One that is needed again comes back as a copy, so that indexes
/// may hold on to retired clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// In no index.
    Loose,
    /// Simplifies others.
    Indexed,
    /// Also takes part in generating inferences.
    Active,
    Retired,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    Input(Step),
    Inferred(Rule),
    /// Valid in arithmetic.
    Tautology,
    /// The same as its one parent.
    Copy,
    /// What its one assertion names.
    Component,
}

/// What a clause inherits for the sake of heuristics.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lineage {
    /// The longest chain of generating inferences behind it.
    pub(super) depth: u16,
    /// The greatest SInE distance of an ancestor.
    pub(super) distance: u8,
    /// Whether the goal is among its ancestors.
    pub(super) goal: bool,
    /// How much of its descent is from the goal, of 255.
    pub(super) goal_ratio: u8,
    /// The generating inferences in its derivation, as a tree.
    pub(super) length: u16,
    /// How unlikely a random walk from the goal is to reach the least likely ancestor. Only the guide sets it.
    pub(super) walk_distance: u8,
}

impl Lineage {
    pub(super) fn of(clause: &InputClause) -> Lineage {
        let InputClause { goal, distance, .. } = *clause;
        Lineage { distance, goal, goal_ratio: if goal { u8::MAX } else { 0 }, ..Lineage::default() }
    }
}

#[derive(Clone, Copy, Debug)]
struct Span(u32, u32);

impl Span {
    fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }

    fn push<T: Copy>(arena: &mut Vec<T>, items: &[T]) -> Span {
        arena.extend_from_slice(items);
        Span((arena.len() - items.len()) as u32, arena.len() as u32)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Clause {
    literals: Span,
    parents: Span,
    assertions: Span,
    pub(super) source: Source,
    pub(super) lineage: Lineage,
    /// Whether its eligible literals were chosen for being maximal.
    pub(super) by_order: bool,
    /// Once it is active, the position of its one eligible literal if that is negative.
    pub(super) selected: Option<u8>,
}

/// The arena of clauses. A clause holds on the condition that its assertions do.
#[derive(Default)]
pub(super) struct Clauses {
    clauses: Vec<Clause>,
    /// Apart, since indexes ask for many.
    states: Vec<State>,
    literals: Vec<Literal>,
    parents: Vec<ClauseId>,
    assertions: Vec<Lit>,
}

/// A state of [`Clauses`] to return to.
#[derive(Clone, Copy)]
pub(super) struct Mark([usize; 4]);

impl Clauses {
    fn push(
        &mut self,
        literals: Span,
        source: Source,
        parents: &[ClauseId],
        assertions: Span,
        lineage: Lineage,
    ) -> ClauseId {
        let parents = Span::push(&mut self.parents, parents);
        self.states.push(State::Loose);
        self.clauses.push(Clause {
            literals,
            parents,
            assertions,
            source,
            lineage,
            by_order: false,
            selected: None,
        });
        ClauseId(self.clauses.len() as u32 - 1)
    }

    pub(super) fn input(&mut self, literals: &[Literal], step: Step, lineage: Lineage) -> ClauseId {
        let literals = Span::push(&mut self.literals, literals);
        self.push(literals, Source::Input(step), &[], Span(0, 0), lineage)
    }

    pub(super) fn tautology(&mut self, literals: &[Literal], lineage: Lineage) -> ClauseId {
        let literals = Span::push(&mut self.literals, literals);
        self.push(literals, Source::Tautology, &[], Span(0, 0), lineage)
    }

    pub(super) fn component(&mut self, literals: &[Literal], name: Lit, lineage: Lineage) -> ClauseId {
        let (literals, name) =
            (Span::push(&mut self.literals, literals), Span::push(&mut self.assertions, &[name]));
        self.push(literals, Source::Component, &[], name, lineage)
    }

    pub(super) fn copy(&mut self, id: ClauseId) -> ClauseId {
        let Clause { literals, assertions, lineage, .. } = self[id];
        let start = self.literals.len() as u32;
        self.literals.extend_from_within(literals.range());
        self.push(Span(start, self.literals.len() as u32), Source::Copy, &[id], assertions, lineage)
    }

    /// The conclusion of a generating inference.
    pub(super) fn generated(&mut self, literals: &[Literal], rule: Rule, parents: &[ClauseId]) -> ClauseId {
        let id = self.simplified(literals, rule, parents);
        let lineages = || parents.iter().map(|&parent| self[parent].lineage);
        let depth = lineages().map(|lineage| lineage.depth.saturating_add(1)).max().unwrap_or(0);
        let distance = lineages().map(|lineage| lineage.distance).max().unwrap_or(0);
        let goal_ratio =
            (lineages().map(|lineage| usize::from(lineage.goal_ratio)).sum::<usize>() / parents.len()) as u8;
        let length = lineages().fold(1, |sum, lineage| lineage.length.saturating_add(sum));
        let walk_distance = lineages().map(|lineage| lineage.walk_distance).max().unwrap_or(0);
        self[id].lineage = Lineage { depth, distance, goal_ratio, length, walk_distance, ..self[id].lineage };
        id
    }

    /// What replaces `parents[0]`, with the help of the other parents.
    pub(super) fn simplified(&mut self, literals: &[Literal], rule: Rule, parents: &[ClauseId]) -> ClauseId {
        let Clause { mut assertions, mut lineage, .. } = self[parents[0]];
        for &parent in &parents[1..] {
            lineage.goal |= self[parent].lineage.goal;
            assertions = self.union(assertions, self[parent].assertions);
        }
        let literals = Span::push(&mut self.literals, literals);
        self.push(literals, Source::Inferred(rule), parents, assertions, lineage)
    }

    #[inline]
    fn union(&mut self, a: Span, b: Span) -> Span {
        if a.0 == a.1 || b.0 == b.1 {
            return if b.0 == b.1 { a } else { b };
        }
        let mut union = SmallVec::<[Lit; 32]>::from_slice(&self.assertions[a.range()]);
        union.extend_from_slice(&self.assertions[b.range()]);
        union.sort_unstable();
        union.dedup();
        let same = [a, b].into_iter().find(|span| span.range().len() == union.len());
        same.unwrap_or_else(|| Span::push(&mut self.assertions, &union))
    }

    #[inline]
    pub(super) fn literals(&self, id: ClauseId) -> &[Literal] {
        &self.literals[self[id].literals.range()]
    }

    /// For renaming variables and turning equations around, before the clause is indexed.
    pub(super) fn literals_mut(&mut self, id: ClauseId) -> &mut [Literal] {
        let range = self[id].literals.range();
        &mut self.literals[range]
    }

    pub(super) fn parents(&self, id: ClauseId) -> &[ClauseId] {
        &self.parents[self[id].parents.range()]
    }

    /// Sorted.
    #[inline]
    pub(super) fn assertions(&self, id: ClauseId) -> &[Lit] {
        &self.assertions[self[id].assertions.range()]
    }

    #[inline]
    pub(super) fn is_retired(&self, id: ClauseId) -> bool {
        self.state(id) == State::Retired
    }

    #[inline]
    pub(super) fn state(&self, id: ClauseId) -> State {
        self.states[id.index()]
    }

    /// Gives the state that it had.
    pub(super) fn set_state(&mut self, id: ClauseId, state: State) -> State {
        std::mem::replace(&mut self.states[id.index()], state)
    }

    pub(super) fn ids(&self) -> impl DoubleEndedIterator<Item = ClauseId> + use<> {
        (0..self.clauses.len() as u32).map(ClauseId)
    }

    pub(super) fn mark(&self) -> Mark {
        Mark([self.clauses.len(), self.literals.len(), self.parents.len(), self.assertions.len()])
    }

    /// Forgets the clauses made since `mark`.
    pub(super) fn release(&mut self, Mark([clauses, literals, parents, assertions]): Mark) {
        self.clauses.truncate(clauses);
        self.states.truncate(clauses);
        self.literals.truncate(literals);
        self.parents.truncate(parents);
        self.assertions.truncate(assertions);
    }
}

impl Index<ClauseId> for Clauses {
    type Output = Clause;

    #[inline]
    fn index(&self, id: ClauseId) -> &Clause {
        &self.clauses[id.index()]
    }
}

impl IndexMut<ClauseId> for Clauses {
    #[inline]
    fn index_mut(&mut self, id: ClauseId) -> &mut Clause {
        &mut self.clauses[id.index()]
    }
}
