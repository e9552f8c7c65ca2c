//! The inferences of superposition, after Bachmair and Ganzinger.
//!
//! Their construction turns any set of clauses into an interpretation. If some ground instance is false in it, the
//! least such one is the main premise of one of these inferences, and the conclusion is smaller and false too. So the
//! interpretation is a model if no inference can be of that kind.

use rustc_hash::FxHashSet;

use super::index::Index;
use super::redundancy::{Counterexample, Set};
use crate::budget::{Budget, Work};
use crate::logic::{Literal, Substitution, Term};

/// A literal that inferences may use, read in one direction.
#[derive(Clone, Copy)]
struct Place<'s> {
    clause: usize,
    literal: usize,
    is_flipped: bool,
    whole: &'s Literal,
}

impl Place<'_> {
    fn sides(self, literals: &[Literal]) -> [&Term; 2] {
        let Literal { left, right, .. } = &literals[self.literal];
        if self.is_flipped { [right, left] } else { [left, right] }
    }
}

pub(super) struct Inferences<'s> {
    pub set: &'s Set<'s>,
    /// For each clause, the position of a negative literal or none.
    pub selected: &'s [Option<usize>],
    pub budget: &'s Budget,
}

fn without(literals: &[Literal], index: usize) -> Vec<Literal> {
    [&literals[..index], &literals[index + 1..]].concat()
}

impl<'s> Inferences<'s> {
    /// The premises of an inference that was not shown to be redundant, if there is one.
    pub(super) fn missing(&self) -> Work<Option<[usize; 2]>> {
        let places: Vec<_> = (0..self.set.clauses.len()).flat_map(|clause| self.places(clause)).collect();
        let mut sources = Index::default();
        for &place in places.iter().filter(|it| it.whole.positive) {
            sources.insert(&place.sides(self.literals(place))[..1], place);
        }
        for &main in &places {
            if !self.is_closed_alone(main)? {
                return Ok(Some([main.clause; 2]));
            }
            let [side, _] = main.sides(self.literals(main));
            let (mut targets, mut seen) = (Vec::new(), FxHashSet::default());
            side.walk(&mut |term| {
                targets.extend((term.head().is_some() && seen.insert(term)).then_some(term))
            });
            // Only a negative atom is resolved.
            for &target in &targets[usize::from(main.whole.positive && !main.whole.is_equation())..] {
                for &source in sources.find(&[target], true, self.budget)? {
                    if !self.is_closed_under(source, main, target)? {
                        return Ok(Some([main.clause, source.clause]));
                    }
                }
            }
        }
        Ok(None)
    }

    fn literals(&self, place: Place) -> &'s [Literal] {
        &self.set.clauses[place.clause].literals
    }

    fn places(&self, clause: usize) -> Vec<Place<'s>> {
        let literals = &self.set.clauses[clause].literals;
        let turns = |(literal, whole): (usize, &'s Literal)| {
            (0..whole.turns().count()).map(move |turn| Place {
                clause,
                literal,
                is_flipped: turn == 1,
                whole,
            })
        };
        let is_eligible = |&place: &Place| {
            self.is_eligible(place, literals, false) && self.is_greater_side(place, literals)
        };
        literals.iter().enumerate().flat_map(turns).filter(is_eligible).collect()
    }

    /// Whether the literal may be the selected one, or else maximal, in an instance of these literals.
    fn is_eligible(&self, place: Place, literals: &[Literal], strictly: bool) -> bool {
        let (order, own) = (self.set.order, &literals[place.literal]);
        let beats = |other| {
            if strictly { order.at_least_literal(other, own) } else { order.greater_literal(other, own) }
        };
        match self.selected[place.clause] {
            Some(selected) => selected == place.literal,
            None => !literals.iter().enumerate().any(|(at, other)| at != place.literal && beats(other)),
        }
    }

    fn is_greater_side(&self, place: Place, literals: &[Literal]) -> bool {
        let [own, other] = place.sides(literals);
        !self.set.order.at_least(other, own)
    }

    /// Equality resolution, factoring and equality factoring.
    fn is_closed_alone(&self, place: Place) -> Work<bool> {
        let literals = self.literals(place);
        let [s, t] = place.sides(literals);
        let others = literals.iter().enumerate().filter(|&(at, it)| at != place.literal && it.positive);
        let partners: Vec<_> = match place.whole.positive {
            true => others.flat_map(|(_, it)| it.turns()).collect(),
            false => vec![[t, t]],
        };
        for [u, v] in partners {
            let mut unifier = Substitution::default();
            if !unifier.unify(s, u, self.budget)? {
                continue;
            }
            let premise = unifier.apply_all(literals, self.budget)?;
            let mut conclusion = without(&premise, place.literal);
            let mut is_needed = self.is_eligible(place, &premise, false);
            if place.whole.positive && place.whole.is_equation() {
                let ([s, t], v) = (place.sides(&premise), unifier.apply(v, self.budget)?);
                is_needed &= self.is_greater_side(place, &premise) && !self.set.order.at_least(&v, s);
                conclusion.push(Literal { positive: false, left: t.clone(), right: v });
            }
            let case = Counterexample { premise, conclusion, ..Counterexample::default() };
            if is_needed && !self.set.excludes(&case, self.budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Superposition and resolution. All occurrences of the target are replaced at once.
    fn is_closed_under(&self, source: Place, main: Place, target: &Term) -> Work<bool> {
        let side = self.set.clauses[source.clause].apart_from(&self.set.clauses[main.clause]);
        let mut unifier = Substitution::default();
        let [l, r] = source.sides(&side);
        if !unifier.unify(l, target, self.budget)? {
            return Ok(true);
        }
        let (from, premise) =
            (unifier.apply_all(&side, self.budget)?, unifier.apply_all(self.literals(main), self.budget)?);
        let is_apt = |place: Place, literals| {
            self.is_greater_side(place, literals) && self.is_eligible(place, literals, place.whole.positive)
        };
        if !is_apt(source, &from) || !is_apt(main, &premise) {
            return Ok(true);
        }
        let rewritten = |it: &Literal| it.replace(&mut |term| (term == target).then(|| r.clone()));
        let mut conclusion = match source.whole.is_equation() {
            true => {
                unifier.apply_all(&Vec::from_iter(self.literals(main).iter().map(rewritten)), self.budget)?
            }
            false => premise.clone(),
        };
        let mut case = Counterexample {
            premise,
            truth: Some(from[source.literal].clone()),
            ..Counterexample::default()
        };
        if source.whole.is_equation() {
            case.lesser_terms.extend(conclusion[main.literal].sides().map(Term::clone));
        } else {
            conclusion.remove(main.literal);
        }
        conclusion.extend(without(&from, source.literal));
        self.set.excludes(&Counterexample { conclusion, lesser_literals: from, ..case }, self.budget)
    }
}
