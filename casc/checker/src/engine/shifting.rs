//! Confirms in linear time a step that keeps the shape of its parent, and only moves or instantiates quantifiers.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Work};
use crate::logic::{Formula, Term, Var};

/// Whether the conclusion, with terms for its existential variables, is an instance of the premise's Skolem form.
pub(super) fn entails(premise: &Formula, conclusion: &Formula, budget: &Budget) -> Work<bool> {
    let rectified = |it: &Formula| Ok(it.nnf(budget)?.substitute(&mut FxHashMap::default()));
    let given = rectified(premise)?.skolemised(&mut |_, _, _| None, budget)?;
    let mut matcher = Matcher::default();
    let [given, wanted] = [given, rectified(conclusion)?].map(|it| matcher.matrix(&it, &mut Vec::new()));
    Ok(matcher.formulae(&given.flattened(), &wanted.flattened()) && matcher.is_in_scope())
}

#[derive(Default)]
struct Matcher {
    /// The universal variables in whose scope each existential one is.
    scopes: FxHashMap<Var, Vec<Var>>,
    /// For the premise's variables, terms of the conclusion.
    values: FxHashMap<Var, Term>,
    /// For the conclusion's existential variables, terms of the premise.
    witnesses: FxHashMap<Var, Term>,
}

impl Matcher {
    fn matrix(&mut self, formula: &Formula, scope: &mut Vec<Var>) -> Formula {
        let Formula::Quantified { all, var, body } = formula else {
            return formula.map(|part| self.matrix(part, scope));
        };
        let outer = scope.len();
        match all {
            true => scope.push(*var),
            false => _ = self.scopes.insert(*var, scope.clone()),
        }
        let matrix = self.matrix(body, scope);
        scope.truncate(outer);
        matrix
    }

    fn formulae(&mut self, given: &Formula, wanted: &Formula) -> bool {
        match (given, wanted) {
            (Formula::Literal(a), Formula::Literal(b)) => {
                a.positive == b.positive && self.terms(&a.left, &b.left) && self.terms(&a.right, &b.right)
            }
            (Formula::Junction { all, parts }, Formula::Junction { all: kind, parts: others }) => {
                all == kind
                    && parts.len() == others.len()
                    && parts.iter().zip(others).all(|(a, b)| self.formulae(a, b))
            }
            _ => false,
        }
    }

    fn terms(&mut self, given: &Term, wanted: &Term) -> bool {
        match (given, wanted) {
            _ if given.sort() != wanted.sort() => false,
            (_, Term::Var(var)) if self.scopes.contains_key(var) => {
                self.witnesses.entry(*var).or_insert_with(|| given.clone()) == given
            }
            (Term::Var(var), _) => {
                wanted.variables().iter().all(|it| !self.scopes.contains_key(it))
                    && self.values.entry(*var).or_insert_with(|| wanted.clone()) == wanted
            }
            (Term::App(f, a), Term::App(g, b)) => f == g && a.iter().zip(&**b).all(|(a, b)| self.terms(a, b)),
            _ => false,
        }
    }

    fn is_in_scope(&self) -> bool {
        self.witnesses.iter().all(|(var, witness)| {
            let values = witness.variables().into_iter().filter_map(|it| self.values.get(&it));
            values.flat_map(Term::variables).all(|it| self.scopes[var].contains(&it))
        })
    }
}
