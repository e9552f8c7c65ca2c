//! The one-point rule for functions: `∀X (X ≠ t ∨ F)` says just `F[t/X]`.

use super::LARGEST;
use crate::engines::higher_order::Translation;
use crate::engines::higher_order::derivation::Fact;
use crate::engines::higher_order::lambda::{Features, Term, Terms, View};

/// The side of an equation between functions that is one of the `variables` and not in the other side, and that other.
pub(in crate::engines::higher_order) fn solution(
    terms: &mut Terms,
    variables: &[Term],
    [left, right]: [Term; 2],
) -> Option<(Term, Term)> {
    [(left, right), (right, left)].into_iter().find(|&(variable, value)| {
        terms.is_function(variable)
            && variables.contains(&variable)
            && !terms.free_variables(value).contains(&variable)
    })
}

impl Translation<'_> {
    /// An equivalent instance of a fact in normal form, with one variable less.
    pub(in crate::engines::higher_order) fn one_point(&mut self, fact: Fact) -> Option<Fact> {
        let terms = &mut self.terms;
        if !terms.has(fact.formula, Features::HIGHER_EQUATION) {
            return None;
        }
        let (mut variables, mut disjuncts, mut pending) = (Vec::new(), Vec::new(), vec![fact.formula]);
        while let Some(formula) = pending.pop() {
            match terms.view(formula) {
                View::Junction(false, left, right) => pending.extend([right, left]),
                View::Quantified(true, predicate) => {
                    let (variable, body) = terms.open(predicate);
                    variables.push(variable);
                    pending.push(body);
                }
                _ => disjuncts.push(formula),
            }
        }
        let binding = disjuncts.iter().find_map(|&disjunct| {
            let View::Not(atom) = terms.view(disjunct) else { return None };
            let View::Equal(left, right) = terms.view(atom) else { return None };
            solution(terms, &variables, [left, right])
        })?;
        let matrix = terms.junction(false, &disjuncts);
        let (prenex, instance) =
            (terms.quantified(true, &variables, matrix), terms.replace(matrix, &[binding]));
        if terms.size(instance) > LARGEST {
            return None;
        }
        let fact = self.derivation.infer(fact, prenex, "prenexing", &[]);
        Some(self.instance(fact, &variables, instance, &[binding]))
    }
}
