//! The lexicographic path ordering, in Löchner's quadratic formulation.

use super::{Instance, Order};
use crate::logic::{Term, Terms};

impl Order {
    pub(super) fn lpo(&self, terms: &Terms, s: Term, t: Instance) -> bool {
        let t = t.resolve();
        if t.term.is_variable() {
            return self.dominates(terms, s, t.term);
        }
        if s.is_variable() {
            return false;
        }
        let (ss, ts) = (terms.args(s), terms.args(t.term));
        let above_all = |args: &[Term]| args.iter().all(|&arg| self.lpo(terms, s, t.at(arg)));
        let by_subterm =
            |args: &[Term]| args.iter().any(|&arg| t.equals(terms, arg) || self.lpo(terms, arg, t));
        let (f, g) = (terms.head(s), terms.head(t.term));
        if f != g {
            return if self.rank(f) > self.rank(g) { above_all(ts) } else { by_subterm(ss) };
        }
        match ss.iter().zip(ts).position(|(&a, &b)| !t.at(b).equals(terms, a)) {
            Some(i) if self.lpo(terms, ss[i], t.at(ts[i])) => above_all(&ts[i + 1..]),
            Some(i) => by_subterm(&ss[i + 1..]),
            None => false,
        }
    }
}
