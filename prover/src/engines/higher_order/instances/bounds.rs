//! The least set that a goal asks to contain certain terms, and the greatest that it asks to lack them (Bledsoe).
//!
//! The negated goal has a disjunct `∃X (A ∧ ¬U t)`, say. The least `U` that falsifies it is `λZ. ∃X (A ∧ Z = t)`.

use crate::engines::higher_order::lambda::{Term, Terms, Type, View};

/// The steps through one formula. Each equivalence doubles them.
const STEPS: u32 = 200;

/// Values for the variable `set`, from a formula that is to be falsified.
pub(super) fn bounds(terms: &mut Terms, set: Term, matrix: Term) -> Vec<Term> {
    if terms.signature.uncurried(terms.ty(set)).1 != Type::BOOLEAN {
        return Vec::new();
    }
    let parameters = terms.parameters(terms.ty(set));
    let mut walk = Walk { terms, set, parameters, cases: Default::default(), steps: 0 };
    walk.formula(matrix, true, &[], &[]);
    let Walk { parameters, cases, .. } = walk;
    let bounds = cases.into_iter().zip([true, false]).filter(|(cases, _)| !cases.is_empty());
    let bound = |(cases, is_least): (Vec<Term>, bool)| {
        let some = terms.junction(false, &cases);
        let body = terms.signed(is_least, some);
        terms.lambda(&parameters, body)
    };
    bounds.map(bound).collect()
}

struct Walk<'a, 'b> {
    terms: &'a mut Terms<'b>,
    set: Term,
    parameters: Vec<Term>,
    /// Formulae about the parameters: when they have to be in the set, and when outside it.
    cases: [Vec<Term>; 2],
    steps: u32,
}

impl Walk<'_, '_> {
    fn has_set(&mut self, term: Term) -> bool {
        self.terms.free_variables(term).contains(&self.set)
    }

    /// The formula has this sign, and stands below the `bound` variables and beside the `conditions`.
    fn formula(&mut self, formula: Term, positive: bool, bound: &[Term], conditions: &[Term]) {
        self.steps += 1;
        if self.steps > STEPS || !self.has_set(formula) {
            return;
        }
        match self.terms.view(formula) {
            View::Not(inner) => self.formula(inner, !positive, bound, conditions),
            View::Junction(and, left, right) if and == positive => {
                self.both([(left, positive), (right, positive)], bound, conditions);
            }
            View::Junction(_, left, right) => {
                [left, right].into_iter().for_each(|part| self.formula(part, positive, bound, conditions));
            }
            View::Equal(left, right) if self.terms.ty(left) == Type::BOOLEAN => {
                for sign in [true, false] {
                    self.both([(left, sign), (right, sign == positive)], bound, conditions);
                }
            }
            View::Quantified(universal, predicate) if universal != positive => {
                let (variable, body) = self.terms.open(predicate);
                self.formula(body, positive, &[bound, &[variable]].concat(), conditions);
            }
            _ if self.terms.head(formula) == self.set => {
                let case = self.case(formula, bound, conditions);
                self.cases[usize::from(positive)].extend(case);
            }
            _ => {}
        }
    }

    /// A conjunction counts only if one part does without the set.
    fn both(&mut self, parts: [(Term, bool); 2], bound: &[Term], conditions: &[Term]) {
        let Some(at) = parts.iter().position(|&(part, _)| !self.has_set(part)) else { return };
        let (condition, (other, positive)) = (self.terms.signed(parts[at].1, parts[at].0), parts[1 - at]);
        self.formula(other, positive, bound, &[conditions, &[condition]].concat());
    }

    /// That the parameters are the atom's arguments under the conditions. A bound variable among those becomes its parameter.
    fn case(&mut self, atom: Term, bound: &[Term], conditions: &[Term]) -> Option<Term> {
        let (mut bound, mut parts, mut images) = (bound.to_vec(), conditions.to_vec(), Vec::new());
        for (&parameter, argument) in self.parameters.iter().zip(self.terms.arguments(atom)) {
            match bound.iter().position(|&variable| variable == argument) {
                Some(at) => images.push((bound.remove(at), parameter)),
                None => parts.push(self.terms.equal(parameter, argument)),
            }
        }
        let all = self.terms.junction(true, &parts);
        let all = self.terms.replace(all, &images);
        (!self.has_set(all)).then(|| self.terms.quantified(false, &bound, all))
    }
}
