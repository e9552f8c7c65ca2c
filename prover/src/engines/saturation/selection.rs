//! Literal selection: which literals of a clause take part in generating inferences.

use std::cmp::Reverse;

use smallvec::{SmallVec, smallvec};

use super::clause::ClauseId;
use super::generate::Generator;
use super::options::{Options, Quality, Selection};
use super::workspace::{Workspace, is_answer};
use crate::logic::arithmetic::Constraint;
use crate::logic::{Literal, Terms};

/// Positions in a clause.
pub(super) type Eligible = SmallVec<[usize; 4]>;

pub(super) struct Selector {
    selection: Selection,
    quality: Quality,
    is_dual: bool,
    /// How often each predicate occurs in the input, by sign.
    occurrences: Vec<[i64; 2]>,
}

impl Selector {
    pub(super) fn new(options: &Options, work: &Workspace) -> Selector {
        let mut occurrences = vec![[0; 2]; work.terms.signature.len()];
        for &literal in work.clauses.ids().flat_map(|id| work.clauses.literals(id)) {
            occurrences[predicate(work.terms, literal)][usize::from(literal.positive)] += 1;
        }
        Selector {
            selection: options.selection,
            quality: options.quality,
            is_dual: options.dual,
            occurrences,
        }
    }

    /// Whether selection takes the literal for a positive one.
    pub(super) fn is_positive(&self, literal: Literal) -> bool {
        literal.positive != (self.is_dual && !literal.is_equation())
    }

    /// The eligible literals. Notes in the clause whether they owe that to the ordering.
    pub(super) fn select(&self, work: &mut Workspace, generator: &mut Generator, id: ClauseId) -> Eligible {
        let Workspace { terms, order, clauses, .. } = work;
        let (mut literals, unsigned) =
            (clauses.literals(id), order.arithmetic.then(|| unsigned(terms, clauses.literals(id))));
        let mut all: Eligible = (0..literals.len()).filter(|&i| !is_answer(terms, literals[i])).collect();
        if let Some(unsigned) = &unsigned {
            literals = unsigned;
            // A guard waits until another literal has bound its variables.
            let is_guard =
                |i: &usize| Constraint::read(terms, literals[*i]).is_some_and(|it| it.is_guard(terms));
            let others: Eligible = all.iter().copied().filter(|i| !is_guard(i)).collect();
            all = if others.is_empty() { all } else { others };
        }
        if all.len() == 1 {
            return all;
        }
        let mut ranked = all.clone();
        ranked.sort_by_cached_key(|&i| Reverse(self.rate(terms, generator, literals, literals[i])));
        let is_positive = |i: usize| self.is_positive(literals[i]);
        let best = |positive: bool| ranked.iter().copied().find(|&i| is_positive(i) == positive);
        match self.selection {
            Selection::Any => return smallvec![ranked[0]],
            Selection::Positive => return smallvec![best(true).unwrap_or(ranked[0])],
            Selection::Best if !is_positive(ranked[0]) => return smallvec![ranked[0]],
            Selection::Negative if best(false).is_some() => return best(false).into_iter().collect(),
            _ => {}
        }
        let mut maximal = ranked.clone();
        maximal.retain(|i| !all.iter().any(|&j| order.greater_literal(terms, literals[j], literals[*i])));
        let horn = all.iter().filter(|&&i| is_positive(i)).count() == 1;
        let selected = match (self.selection, &maximal[..]) {
            (Selection::Horn, &[only]) if horn && is_positive(only) => None,
            (Selection::Unique, &[only]) => Some(only).filter(|&i| !is_positive(i)),
            (Selection::Horn | Selection::Unique, _) => best(false),
            _ => maximal.iter().copied().find(|&i| !is_positive(i)),
        };
        clauses[id].by_order = selected.is_none();
        selected.map_or(maximal, |i| smallvec![i])
    }

    /// Greater is better.
    fn rate(
        &self,
        terms: &Terms,
        generator: &mut Generator,
        clause: &[Literal],
        literal: Literal,
    ) -> [i64; 4] {
        let size = i64::from(literal.size(terms));
        let mut variables = 0;
        literal.sides().for_each(|side| terms.walk_variables(side, &mut |_| variables += 1));
        let weight = 2 * size - variables;
        let difference = i64::from(terms.size(literal.left).abs_diff(terms.size(literal.right)));
        let (ground, negative) = (i64::from(variables == 0), i64::from(!literal.positive));
        // Resolving on a positive equation means superposition everywhere.
        let tame = i64::from(!(literal.positive && literal.is_equation()));
        match self.quality {
            Quality::Large => [size, negative, -variables, 0],
            Quality::Disequation => [i64::from(literal.is_equation()) * negative, size, negative, -variables],
            Quality::Ground => [ground, difference, weight, negative],
            Quality::Acyclic => {
                let own = predicate(terms, literal);
                let cyclic =
                    clause.iter().any(|&l| l.positive != literal.positive && predicate(terms, l) == own);
                [-i64::from(cyclic), ground, difference, weight]
            }
            Quality::Specific => [tame, size - variables, -variables, negative],
            Quality::Closed => [tame, -variables, size, negative],
            Quality::Rare => {
                let partners = self
                    .occurrences
                    .get(predicate(terms, literal))
                    .map_or(0, |it| it[usize::from(!literal.positive)]);
                [i64::from(!literal.is_equation()), -partners, weight, negative]
            }
            Quality::Lookahead => [-(generator.partners(terms, literal) as i64), tame, weight, negative],
        }
    }
}

/// The sign of a comparison is an accident of its normal form, so each counts as positive.
fn unsigned(terms: &Terms, literals: &[Literal]) -> Vec<Literal> {
    let is_comparison = |it: Literal| !it.is_equation() && terms.operation(it.left).is_some();
    literals.iter().map(|&it| Literal { positive: it.positive || is_comparison(it), ..it }).collect()
}

/// The index of the predicate symbol; that of `$true` for an equation.
fn predicate(terms: &Terms, literal: Literal) -> usize {
    if literal.is_equation() { 0 } else { terms.head(literal.left).index() }
}
