//! Clauses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Literal, Substitution, Term, Var};
use crate::budget::{Budget, Search, Work};

/// The universal closure of a disjunction. Its variables are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clause {
    pub literals: Vec<Literal>,
    pub variables: u32,
}

impl Clause {
    /// The clause without false and repeated literals, or `None` for a tautology.
    pub(crate) fn new(all: Vec<Literal>) -> Option<Self> {
        let (mut numbers, mut seen, mut literals) = (FxHashMap::default(), FxHashSet::default(), Vec::new());
        for literal in &all {
            let atom = (Ord::min(&literal.left, &literal.right), Ord::max(&literal.left, &literal.right));
            // A disequation of distinct objects stays: it is how a proof cites their distinctness.
            if literal.positive && literal.left == literal.right || seen.contains(&(!literal.positive, atom))
            {
                return None;
            }
            if literal.value() != Some(false) && seen.insert((literal.positive, atom)) {
                literals.push(literal.replace(&mut |term| {
                    let (var, next) = (term.var()?, numbers.len() as u32);
                    Some(Term::Var(Var { id: *numbers.entry(var).or_insert(next), ..var }))
                }));
            }
        }
        Some(Self { literals, variables: numbers.len() as u32 })
    }

    pub(crate) fn unit(&self) -> Option<&Literal> {
        if let [literal] = &self.literals[..] { Some(literal) } else { None }
    }

    pub(crate) fn size(&self) -> usize {
        self.literals.iter().map(Literal::size).sum()
    }

    /// Its literals, with no variable in common with `other`.
    pub(crate) fn apart_from(&self, other: &Self) -> Vec<Literal> {
        let mut shift =
            |term: &Term| term.var().map(|var| Term::Var(Var { id: var.id + other.variables, ..var }));
        self.literals.iter().map(|literal| literal.replace(&mut shift)).collect()
    }

    /// Whether the literals of some instance are all among those of `other`.
    pub(crate) fn subsumes(&self, other: &Self, budget: &Budget) -> Work<bool> {
        let mut matcher = Substitution::default();
        let mut choices = Vec::new();
        for literal in &self.literals {
            budget.spend(other.literals.len())?;
            let alike = other.literals.iter().filter(|target| target.positive == literal.positive);
            let mut targets: Vec<_> = alike.flat_map(Literal::turns).collect();
            targets.retain(|&target| {
                matcher.undo(0);
                matcher.match_all(literal.sides(), target)
            });
            if targets.is_empty() {
                return Ok(false);
            }
            choices.push((literal, targets));
        }
        choices.sort_by_key(|(_, targets)| targets.len());
        matcher.undo(0);
        embed(&mut choices, &mut matcher, budget)
    }
}

/// A literal with a bound variable comes first, so that a long chain of literals is followed and not guessed.
fn embed(
    choices: &mut [(&Literal, Vec<[&Term; 2]>)],
    matcher: &mut Substitution,
    budget: &Budget,
) -> Work<bool> {
    let is_tied = |(literal, targets): &(&Literal, Vec<_>)| {
        let mut is_tied = targets.len() == 1;
        let mut note = |term: &Term| is_tied |= term.var().is_some_and(|it| matcher.get(it).is_some());
        literal.sides().into_iter().for_each(|side| side.walk(&mut note));
        is_tied
    };
    if let Some(next) = choices.iter().position(is_tied) {
        budget.spend(next)?;
        choices[..=next].rotate_right(1);
    }
    let Some(((literal, targets), rest)) = choices.split_first_mut() else { return Ok(true) };
    let mark = matcher.mark();
    targets.iter().try_any(|&target| {
        budget.spend(1)?;
        matcher.undo(mark);
        Ok(matcher.match_all(literal.sides(), target) && embed(rest, matcher, budget)?)
    })
}
