//! The truth value that the atoms of a predicate have until an instance says otherwise.

use solvers::{Budget, Stop};

use super::Polarity;
use super::premises::{Premise, is_answer};
use crate::clauses::interpretation::Subsorts;
use crate::logic::{Literal, Symbol, Terms};

/// By symbol. Equations are false by default.
pub(super) struct Defaults(Vec<bool>);

impl Defaults {
    pub(super) fn choose(
        terms: &Terms,
        premises: &[Premise],
        subsorts: &Subsorts,
        polarity: Polarity,
        budget: &mut Budget,
    ) -> Result<Defaults, Stop> {
        let mut defaults = Defaults(vec![false; terms.signature.len()]);
        let mut occurrences = vec![Vec::new(); terms.signature.len()];
        for (number, premise) in premises.iter().enumerate() {
            for &literal in &premise.literals {
                if !literal.is_equation() && terms.arity(literal.left) > 0 && !is_answer(terms, literal) {
                    let predicate = terms.head(literal.left).index();
                    defaults.0[predicate] = polarity == Polarity::MostlyTrue;
                    occurrences[predicate].push(number);
                }
            }
        }
        occurrences.iter_mut().for_each(Vec::dedup);
        let mut improving = polarity != Polarity::False;
        while std::mem::take(&mut improving) {
            for (predicate, occurrences) in occurrences.iter().enumerate() {
                let cost = |defaults: &Defaults| {
                    let costs =
                        occurrences.iter().map(|&n| defaults.guesses(terms, &premises[n], subsorts, n));
                    costs.map(u128::from).sum::<u128>()
                };
                let before = cost(&defaults);
                defaults.0[predicate] ^= true;
                if cost(&defaults) < before {
                    improving = true
                } else {
                    defaults.0[predicate] ^= true
                }
                budget.spend(1 + 3 * terms.take_work())?;
            }
        }
        Ok(defaults)
    }

    #[inline]
    pub(super) fn of(&self, symbol: Symbol) -> bool {
        self.0[symbol.index()]
    }

    /// Whether a literal is true by default. Only instances in which all such guards fail are ever needed.
    #[inline]
    pub(super) fn is_guard(&self, terms: &Terms, literal: Literal) -> bool {
        literal.positive == (!literal.is_equation() && self.of(terms.head(literal.left)))
    }

    /// The number of values for the variables that no guard binds.
    fn guesses(&self, terms: &Terms, premise: &Premise, subsorts: &Subsorts, number: usize) -> u64 {
        let size = |&subsort: &usize| match &subsorts[subsort] {
            subsort if subsort.generated => subsort.constants.len() as u64 + 100,
            subsort => subsort.constants.len().max(1) as u64,
        };
        let mut sizes: Vec<u64> = subsorts.variables(number).iter().map(size).collect();
        terms.tick(premise.literals.len() as u64);
        for literal in &premise.literals {
            if !literal.is_equation() && self.is_guard(terms, *literal) {
                terms
                    .args(literal.left)
                    .iter()
                    .filter(|arg| arg.is_variable())
                    .for_each(|arg| sizes[arg.index()] = 1);
            }
        }
        sizes.into_iter().fold(1, u64::saturating_mul)
    }
}
