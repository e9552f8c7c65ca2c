//! Subsumption and subsumption resolution.
//!
//! ```text
//! L ∨ C    ¬Lσ ∨ Cσ ∨ D
//! ─────────────────────
//!        Cσ ∨ D
//! ```
//!
//! A clause that contains `Cσ` as a multiset is redundant beside `C`.

use smallvec::SmallVec;

use super::features::Features;
use super::units::keys;
use super::{Redundant, Simplified};
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::index::DiscriminationTree;
use crate::engines::saturation::workspace::Workspace;
use crate::logic::{Literal, Matcher, Term, Terms};

/// The choices that one test may try: subsumption is NP-complete, and never needed.
const FUEL: u32 = 2000;

/// The literal that the fewest others are likely to be instances of.
pub(super) fn most_specific(terms: &Terms, literals: &[Literal]) -> Literal {
    let specificity = |literal: &&Literal| {
        let distinct_variables = literal.variable_mask(terms).count_ones();
        (literal.size(terms) - distinct_variables, !literal.is_equation())
    };
    *literals.iter().max_by_key(specificity).expect("the empty clause is never indexed")
}

/// Clauses of several literals, each under one of its atoms.
#[derive(Default)]
pub(super) struct Subsumers {
    tree: DiscriminationTree<(Features, ClauseId)>,
    /// By clause, the low bits of the number of the last subject that it was tried on.
    tried: Vec<u32>,
    matches: Matches,
}

impl Subsumers {
    pub(super) fn insert(&mut self, work: &Workspace, id: ClauseId) {
        let literals = work.clauses.literals(id);
        let value = (Features::of(work.terms, literals), id);
        keys(most_specific(work.terms, literals))
            .for_each(|key| self.tree.insert(work.terms, &key, 1, value));
        self.tried.resize(self.tried.len().max(id.index() + 1), 0);
    }

    pub(super) fn remove(&mut self, work: &Workspace, id: ClauseId) {
        let literal = most_specific(work.terms, work.clauses.literals(id));
        keys(literal).for_each(|key| self.tree.remove(work.terms, &key, |value| value.1 == id));
    }

    /// At most one step.
    pub(super) fn simplify(
        &mut self,
        work: &mut Workspace,
        id: ClauseId,
        used: &mut Vec<ClauseId>,
    ) -> Simplified {
        let Workspace { terms, clauses, matcher, .. } = work;
        let literals = clauses.literals(id);
        let own = Features::of(terms, literals);
        let mut subject = self.matches.subject(literals);
        let number = subject.matches.subject as u32;
        let mut found = None;
        let mut reduces = |&(ref features, other): &(Features, ClauseId), _: &[Term]| {
            if features.may_reduce(&own)
                && std::mem::replace(&mut self.tried[other.index()], number) != number
            {
                found = subject.reduction(terms, matcher, clauses.literals(other)).map(|how| (other, how));
            }
            found.is_some()
        };
        literals.iter().any(|literal| self.tree.find(terms, &[literal.left, literal.right], 0, &mut reduces));
        let Some((other, how)) = found else { return Ok(id) };
        used.push(other);
        how.apply(work, id, other)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Reduction {
    Subsumed,
    /// The literal at this position can go.
    Resolved(usize),
}

impl Reduction {
    pub(super) fn apply(self, work: &mut Workspace, id: ClauseId, by: ClauseId) -> Simplified {
        let Reduction::Resolved(at) = self else { return Err(Redundant) };
        let mut literals = Literals::from_slice(work.clauses.literals(id));
        literals.remove(at);
        Ok(work.clauses.simplified(&literals, Rule("subsumption_resolution"), &[id, by]))
    }
}

/// A literal of the subject, in some direction, that one pattern matches.
#[derive(Clone, Copy)]
struct Choice {
    at: u16,
    flipped: bool,
    positive: bool,
}

/// The choices of one atom.
#[derive(Clone, Copy)]
struct Row {
    atom: [Term; 2],
    /// The number of the subject that they are for.
    subject: u64,
    start: u32,
    end: u32,
    /// Whether one of them is negative, and whether one is positive.
    signs: [bool; 2],
}

/// What the atoms that were lately tried match in the subject. The clauses that are tried on it have many in common.
pub(super) struct Matches {
    /// By a hash of the atom.
    rows: Box<[Row; 1 << Matches::BITS]>,
    choices: Vec<Choice>,
    subject: u64,
}

impl Default for Matches {
    fn default() -> Matches {
        let stale = Row { atom: [Term::TRUE; 2], subject: 0, start: 0, end: 0, signs: [false; 2] };
        Matches { rows: Box::new([stale; _]), choices: Vec::new(), subject: 0 }
    }
}

impl Matches {
    const BITS: u32 = 10;

    pub(super) fn subject<'a>(&'a mut self, literals: &'a [Literal]) -> Subject<'a> {
        self.subject += 1;
        self.choices.clear();
        Subject { literals, matches: self }
    }

    #[inline]
    fn row(&mut self, terms: &Terms, matcher: &mut Matcher, pattern: Literal, subject: &[Literal]) -> Row {
        let hash = pattern.left.scattered().wrapping_add(pattern.right.scattered().wrapping_mul(31));
        let (row, atom) =
            (&mut self.rows[(hash >> (32 - Self::BITS)) as usize], [pattern.left, pattern.right]);
        if (row.atom, row.subject) == (atom, self.subject) {
            terms.tick(1);
            return *row;
        }
        terms.tick(subject.len() as u64);
        let (start, mut signs) = (self.choices.len() as u32, [false; 2]);
        for (at, &literal) in
            subject.iter().enumerate().filter(|(_, l)| l.is_equation() == pattern.is_equation())
        {
            for flipped in [false, true].into_iter().take(1 + usize::from(pattern.is_equation())) {
                matcher.undo(0);
                if matcher.extend_atom(terms, pattern, if flipped { literal.flipped() } else { literal }) {
                    self.choices.push(Choice { at: at as u16, flipped, positive: literal.positive });
                    signs[usize::from(literal.positive)] = true;
                }
            }
        }
        *row = Row { atom, subject: self.subject, start, end: self.choices.len() as u32, signs };
        *row
    }
}

/// A clause on which others are tried.
pub(super) struct Subject<'a> {
    literals: &'a [Literal],
    matches: &'a mut Matches,
}

impl Subject<'_> {
    /// How the clause `patterns` reduces it, if it does.
    pub(super) fn reduction(
        &mut self,
        terms: &Terms,
        matcher: &mut Matcher,
        patterns: &[Literal],
    ) -> Option<Reduction> {
        let (subject, matches) = (self.literals, &mut *self.matches);
        let mut goals = SmallVec::<[Goal; 16]>::new();
        let (mut opposed, mut possible) = (0, false);
        terms.tick(8);
        for &pattern in patterns {
            let Row { start, end, signs, .. } = matches.row(terms, matcher, pattern, subject);
            let is_opposed = !signs[usize::from(pattern.positive)];
            opposed += usize::from(is_opposed);
            possible |= signs[usize::from(!pattern.positive)];
            if start == end || opposed > 1 {
                return None;
            }
            let breadth = if is_opposed { 0 } else { end - start };
            goals.push(Goal { pattern, variables: pattern.variable_mask(terms), start, end, breadth });
        }
        arrange(&mut goals);
        let mut search = |may_resolve| {
            matcher.undo(0);
            let (choices, taken) = (&matches.choices[..], SmallVec::from_elem(false, subject.len()));
            let mut search = Search { terms, matcher, subject, choices, taken, resolved: None, fuel: FUEL };
            search
                .assign(&goals, may_resolve)
                .then(|| search.resolved.map_or(Reduction::Subsumed, Reduction::Resolved))
        };
        // Most attempts fail, and the wider search tells that at once.
        match search(possible)? {
            resolved @ Reduction::Resolved(_) if opposed == 0 => search(false).or(Some(resolved)),
            reduction => Some(reduction),
        }
    }
}

/// A pattern, with the range of its choices.
#[derive(Clone, Copy)]
struct Goal {
    pattern: Literal,
    variables: u32,
    start: u32,
    end: u32,
    /// How many choices it has, or 0 if it must be the one that is resolved.
    breadth: u32,
}

/// Failure should come first: by goals with few choices, and with variables that those before them bind.
fn arrange(goals: &mut [Goal]) {
    let mut bound = 0;
    for at in 0..goals.len() {
        let rank = |goal: &Goal| (goal.breadth > 1 && goal.variables & bound == 0, goal.breadth);
        let next = (at..goals.len().min(at + 32)).min_by_key(|&other| rank(&goals[other]));
        goals.swap(at, next.unwrap_or(at));
        bound |= goals[at].variables;
    }
}

struct Search<'a> {
    terms: &'a Terms,
    matcher: &'a mut Matcher,
    subject: &'a [Literal],
    choices: &'a [Choice],
    taken: SmallVec<[bool; 32]>,
    resolved: Option<usize>,
    fuel: u32,
}

impl Search<'_> {
    /// Gives each pattern a literal of its own; if `may_resolve`, one of them with the other sign.
    fn assign(&mut self, goals: &[Goal], may_resolve: bool) -> bool {
        let Some((&Goal { pattern, start, end, .. }, rest)) = goals.split_first() else { return true };
        let bound = self.matcher.bound().len();
        for &Choice { at, flipped, positive } in &self.choices[start as usize..end as usize] {
            let (at, same_sign) = (usize::from(at), positive == pattern.positive);
            if self.taken[at] || !(same_sign || may_resolve) || self.fuel == 0 {
                continue;
            }
            self.fuel -= 1;
            self.terms.tick(1);
            let literal = if flipped { self.subject[at].flipped() } else { self.subject[at] };
            self.taken[at] = true;
            if self.matcher.extend_atom(self.terms, pattern, literal)
                && self.assign(rest, may_resolve && same_sign)
            {
                self.resolved = self.resolved.or((!same_sign).then_some(at));
                return true;
            }
            self.taken[at] = false;
            self.matcher.undo(bound);
        }
        false
    }
}
