//! Follows a clausification backwards: each formula has to follow from what was made of it. In that direction a
//! Skolem symbol or a name need not be new, so the derivation only says where to look.

use rustc_hash::{FxHashMap, FxHashSet};
use tptp_parser::Role;

use super::redundancy::Set;
use crate::Case;
use crate::budget::{Budget, Search, Work};
use crate::derivation::{Graph, Origin, Step};
use crate::engine::{self, QUICK, THOROUGH};
use crate::logic::{Formula, Symbol, Term, Var};

/// What is known to follow from a set of clauses.
pub(super) struct Consequences<'c> {
    set: &'c Set<'c>,
    clock: &'c Budget,
    /// In canonical form.
    formulae: FxHashSet<Formula>,
    /// Those that are called negated conjectures.
    denials: Vec<Formula>,
}

/// A predicate with a sign.
type Name = (Symbol, bool);
/// The parameters of a name, and what it implies.
type Meaning = (Vec<Var>, Formula);
type Meanings = FxHashMap<Name, Meaning>;

impl<'c> Consequences<'c> {
    pub(super) fn of(set: &'c Set<'c>, clock: &'c Budget) -> Self {
        Self { set, clock, formulae: FxHashSet::default(), denials: Vec::new() }
    }

    /// Takes in the steps of the output that follow.
    pub(super) fn trace(&mut self, case: &mut Case) {
        let Ok(Graph { steps, parents, order, .. }) = Graph::new(Step::all(case.output)) else { return };
        let (mut is_rooted, mut is_cited) = (vec![false; steps.len()], vec![false; steps.len()]);
        for &index in &order {
            is_rooted[index] = matches!(steps[index].origin, Origin::Leaf(_))
                || parents[index].iter().any(|&it| is_rooted[it]);
            parents[index].iter().for_each(|&it| is_cited[it] = true);
        }
        // What the names imply is needed first.
        let mut order: Vec<_> =
            order.into_iter().rev().filter(|&it| is_cited[it] || !parents[it].is_empty()).collect();
        order.sort_by_key(|&it| is_rooted[it]);
        let mut results = vec![Vec::<Formula>::new(); steps.len()];
        for index in order {
            let step = &steps[index];
            let is_statement =
                !crate::is_conjecture(step.annotated) && !matches!(step.origin, Origin::Introduced(_));
            let Some(formula) = case.signature.read(step.annotated).filter(|_| is_statement) else {
                continue;
            };
            let from_results = || {
                results[index].iter().any(|it| engine::entails(&[it], &[], &formula, 10 * QUICK, self.clock))
            };
            let follows = match results[index].len() == 1 && formula.operands(true).len() == 1 {
                true => from_results() || self.has(&formula),
                false => self.has(&formula) || from_results(),
            };
            if !follows {
                continue;
            }
            let (names, sources): (Vec<usize>, _) =
                parents[index].iter().partition(|&&it| is_rooted[it] != is_rooted[index]);
            let meanings = names.iter().flat_map(|&it| &results[it]).filter_map(meaning).collect();
            if let Ok(result) = unfold(&formula, &meanings, &self.clock.allow(THOROUGH)) {
                sources.into_iter().for_each(|it| results[it].push(result.clone()));
            }
            self.formulae.insert(formula.canonical());
            self.denials.extend((step.annotated.role() == Role::NegatedConjecture).then_some(formula));
        }
    }

    /// Whether each conjunct is known, or multiplies out to clauses that follow.
    fn has(&self, formula: &Formula) -> bool {
        let budget = self.clock.allow(10 * THOROUGH);
        let follows = |it: &Formula| {
            let clauses = it.nnf(&budget.allow(THOROUGH))?.clauses(&budget.allow(THOROUGH))?;
            clauses.iter().try_all(|clause| self.set.implies(&clause.literals, &budget))
        };
        let is_known = |it: &Formula| self.formulae.contains(&it.canonical());
        is_known(formula)
            || formula.operands(true).into_iter().all(|it| is_known(it) || follows(it).unwrap_or(false))
    }

    pub(super) fn include(&self, formula: &Formula) -> bool {
        self.has(formula)
            || !self.denials.is_empty()
                && engine::entails(&Vec::from_iter(&self.denials), &[], formula, QUICK, self.clock)
    }
}

/// Reads `! [X] : (~ p(X) | F)`, with either sign.
fn meaning(formula: &Formula) -> Option<(Name, Meaning)> {
    let (variables, matrix) = formula.prefix(true);
    let parts = matrix.operands(false);
    let (Formula::Literal(name), rest) = parts.split_first()? else { return None };
    let parameters: Vec<_> = name.left.args().iter().map(Term::var).collect::<Option<_>>()?;
    let is_linear = parameters.len() == variables.len() && variables.iter().all(|it| parameters.contains(it));
    let body = Formula::junction(false, rest.iter().map(|&it| it.clone()).collect());
    (is_linear && !name.is_equation()).then_some(((name.left.head()?, !name.positive), (parameters, body)))
}

/// A consequence of the formula and the meanings, in which names have given way to what they imply.
fn unfold(formula: &Formula, meanings: &Meanings, budget: &Budget) -> Work<Formula> {
    fn visit(formula: &Formula, meanings: &Meanings, depth: usize, budget: &Budget) -> Work<Formula> {
        let Formula::Literal(literal) = formula else {
            let parts = formula.parts().iter().map(|part| visit(part, meanings, depth, budget));
            let mut parts = parts.collect::<Work<Vec<_>>>()?.into_iter();
            return Ok(formula.map(|_| parts.next().expect("one for each part")));
        };
        let found = literal.left.head().and_then(|head| meanings.get(&(head, literal.positive)));
        let Some((parameters, body)) = found.filter(|_| depth < meanings.len()) else {
            return Ok(formula.clone());
        };
        let mut values = parameters.iter().copied().zip(literal.left.args().iter().cloned()).collect();
        visit(&body.substitute(&mut values).nnf(budget)?, meanings, depth + 1, budget)
    }
    if meanings.is_empty() { Ok(formula.clone()) } else { visit(&formula.nnf(budget)?, meanings, 0, budget) }
}
