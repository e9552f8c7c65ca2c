//! Claims whose quantifiers only say that something exists, as a verifier's negated goal does. With a new constant for
//! each variable, the ground solver can take them.

use formats::smtlib::{Declaration, Op, Term, Terms};
use rustc_hash::FxHashSet;

/// Shared formulae are copied, since each occurrence needs witnesses of its own. So the steps are limited, and with them the depth.
const MOST_STEPS: usize = 2000;

pub(super) struct Quantified(FxHashSet<Term>);

impl Quantified {
    /// The terms of the claims that have a quantifier in them.
    pub(super) fn of(terms: &Terms, claims: &[Term]) -> Quantified {
        let mut found = FxHashSet::default();
        for term in terms.reach(claims.iter().copied(), |term| !terms.is_plain(term)) {
            let is_quantifier = matches!(terms.op(term), Op::Forall | Op::Exists);
            if is_quantifier || terms.arguments(term).iter().any(|part| found.contains(part)) {
                found.insert(term);
            }
        }
        Quantified(found)
    }

    /// Claims without quantifiers that have a model just if these do. None if one is universal.
    pub(super) fn skolemise(&self, terms: &mut Terms, claims: &[Term]) -> Option<Vec<Term>> {
        let mut steps = MOST_STEPS;
        claims.iter().map(|&claim| self.formula(terms, claim, true, &mut steps)).collect()
    }

    fn formula(&self, terms: &mut Terms, formula: Term, positive: bool, steps: &mut usize) -> Option<Term> {
        if !self.0.contains(&formula) {
            return Some(formula);
        }
        *steps = steps.checked_sub(1)?;
        let (op, mut parts) = (terms.op(formula), terms.arguments(formula).to_vec());
        match (op, positive) {
            (Op::Not | Op::And | Op::Or, _) => {
                for part in &mut parts {
                    *part = self.formula(terms, *part, positive != (op == Op::Not), steps)?;
                }
                Some(terms.formula(op, &parts))
            }
            (Op::Exists, true) | (Op::Forall, false) => {
                let body = self.formula(terms, parts.pop()?, positive, steps)?;
                let witnesses = Vec::from_iter(parts.into_iter().map(|variable| {
                    let result = terms.sort(variable);
                    let witness =
                        terms.declare(Declaration { name: "witness".into(), arguments: Vec::new(), result });
                    (variable, terms.apply(witness, &[]))
                }));
                Some(terms.replace(body, &witnesses))
            }
            _ => None,
        }
    }
}
