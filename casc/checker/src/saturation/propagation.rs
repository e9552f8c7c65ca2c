//! Unit propagation modulo equality, with the variables of a counterexample for constants.
//!
//! The clauses that made a conclusion redundant may since have been simplified themselves. What became of them then
//! matches the conclusion only modulo the equations, and perhaps only in several steps.

use std::collections::BTreeSet;

use super::redundancy::{Counterexample, Set};
use crate::budget::{Budget, Search, Work};
use crate::engine::{Bindings, Class, EGraph};
use crate::logic::{Clause, Literal, Term};

const MAX_ROUNDS: usize = 30;

/// Whether the case is contradictory. The `normal` literals are false in it too.
pub(super) fn refutes(set: &Set, case: &Counterexample, normal: &[Literal], budget: &Budget) -> Work<bool> {
    let mut facts =
        Facts { set, case, budget, graph: EGraph::new(budget), apart: Vec::new(), terms: Vec::new() };
    let falsities = normal.iter().chain(&case.conclusion).chain(&case.premise);
    let mut new: Vec<_> = falsities.map(Literal::negated).chain(case.truth.clone()).collect();
    for _ in 0..MAX_ROUNDS {
        if !facts.assume(&new)? {
            return Ok(false);
        } else if facts.apart.iter().any(|[a, b]| a == b) {
            return Ok(true);
        }
        new.clear();
        let symbols: BTreeSet<_> = facts.graph.symbols().map(Some).chain([None]).collect();
        let holders = symbols.iter().filter_map(|it| set.holders.get(it)).flatten();
        for &index in holders.collect::<BTreeSet<_>>() {
            let clause = &set.clauses[index];
            if facts.falsify(clause, &clause.literals, None, &mut Vec::new(), &mut new)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

struct Facts<'f> {
    set: &'f Set<'f>,
    case: &'f Counterexample,
    budget: &'f Budget,
    graph: EGraph<'f>,
    /// Classes that differ.
    apart: Vec<[Class; 2]>,
    /// For each class, a term of it that is as small as the ordering can tell.
    terms: Vec<Option<Term>>,
}

impl Facts<'_> {
    /// Tells whether anything is new.
    fn assume(&mut self, literals: &[Literal]) -> Work<bool> {
        let mut is_new = false;
        for literal in literals {
            self.budget.spend(literal.size() + self.apart.len() / 8)?;
            let [a, b] = literal.sides().map(|side| self.graph.add(side, &[]));
            if literal.positive {
                is_new |= self.graph.merge(a, b);
            } else if !self.apart.contains(&[a, b]) {
                self.apart.extend([[a, b], [b, a]]);
                is_new = true;
            }
        }
        self.graph.rebuild()?;
        self.apart.iter_mut().flatten().for_each(|class| *class = self.graph.find(*class));
        self.apart.sort_unstable();
        self.apart.dedup();
        self.terms = self.graph.least_terms(|s, t| self.set.order.greater(s, t))?;
        Ok(is_new)
    }

    /// Looks for instances of the clause in which the `rest` is false, but for one `open` literal that is then among
    /// the `new` facts. Tells whether one is false altogether.
    fn falsify(
        &self,
        clause: &Clause,
        rest: &[Literal],
        open: Option<&Literal>,
        bindings: &mut Bindings,
        new: &mut Vec<Literal>,
    ) -> Work<bool> {
        let Some((literal, rest)) = rest.split_first() else {
            return match open {
                Some(open) => self.propagate(clause, open, bindings, new).map(|()| false),
                None => Ok(self.instance(clause, bindings)?.is_some()),
            };
        };
        let pairs = match literal.positive {
            true => self.apart.clone(),
            false => self.graph.classes().map(|class| [class; 2]).collect(),
        };
        let is_refuted = pairs.into_iter().try_any(|[a, b]| {
            let goals = &mut vec![(&literal.left, a), (&literal.right, b)];
            self.graph.search(goals, bindings, false, &mut |bindings| {
                self.falsify(clause, rest, open, bindings, new)
            })
        })?;
        Ok(is_refuted || open.is_none() && self.falsify(clause, rest, Some(literal), bindings, new)?)
    }

    /// A side that has a match gives values to the other variables, and keeps a unit to what is at hand.
    fn propagate(
        &self,
        clause: &Clause,
        open: &Literal,
        bindings: &mut Bindings,
        new: &mut Vec<Literal>,
    ) -> Work<()> {
        let at = clause.literals.iter().position(|it| it == open).unwrap_or_default();
        let mut conclude = |bindings: &mut Bindings| {
            new.extend(self.instance(clause, bindings)?.map(|mut it| it.swap_remove(at)));
            Ok(false)
        };
        if clause.literals.len() > 1 && bindings.len() == clause.variables as usize {
            return conclude(bindings).map(drop);
        }
        for [side, _] in open.turns().filter(|[side, other]| !self.set.order.greater(other, side)) {
            for class in self.graph.classes() {
                self.graph.search(&mut vec![(side, class)], bindings, false, &mut conclude)?;
            }
        }
        Ok(())
    }

    /// The instance, if every variable has a value and the instance is known to be true.
    fn instance(&self, clause: &Clause, bindings: &Bindings) -> Work<Option<Vec<Literal>>> {
        let value = |&(var, class): &(_, Class)| Some((var, self.terms[class].as_ref()?));
        let values: Vec<_> = bindings.iter().filter_map(value).collect();
        if values.len() < clause.variables as usize {
            return Ok(None);
        }
        let mut image =
            |term: &Term| values.iter().find(|it| Some(it.0) == term.var()).map(|it| it.1.clone());
        let instance: Vec<_> = clause.literals.iter().map(|it| it.replace(&mut image)).collect();
        self.budget.spend(10 * instance.iter().map(Literal::size).sum::<usize>())?;
        Ok(self.case.admits(&instance, self.set.order).then_some(instance))
    }
}
