//! The Knuth-Bendix ordering in one pass (after Löchner), over cached weights.

use super::{Instance, Kind, Order};
use crate::logic::{Term, Terms};

/// How much more often each variable occurs on the left than on the right.
#[derive(Default)]
pub(super) struct Balance {
    counts: Vec<i32>,
    /// The number of negative counts.
    deficits: u32,
}

impl Balance {
    fn add(&mut self, terms: &Terms, term: Instance, delta: i32) {
        if term.term.is_variable() {
            if term.term.index() >= self.counts.len() {
                self.counts.resize(term.term.index() + 1, 0);
            }
            let count = &mut self.counts[term.term.index()];
            self.deficits -= u32::from(*count < 0);
            *count += delta;
            self.deficits += u32::from(*count < 0);
        } else if !terms.is_ground(term.term) {
            terms.args(term.term).iter().for_each(|&arg| self.add(terms, term.at(arg), delta));
        }
    }

    /// With ordered variables, a surplus of greater ones makes up for a deficit.
    fn holds(&self, ordered_variables: bool) -> bool {
        let covered = |surplus: i32, count: &i32| Some(surplus + count).filter(|&surplus| surplus >= 0);
        self.deficits == 0 || ordered_variables && self.counts.iter().rev().try_fold(0, covered).is_some()
    }
}

/// The position of the first arguments that differ, in two applications of one symbol that do.
#[inline]
fn first_difference(terms: &Terms, left: Term, right: Term) -> usize {
    terms.args(left).iter().zip(terms.args(right)).take_while(|(a, b)| a == b).count()
}

impl Order {
    pub(super) fn kbo(&mut self, terms: &Terms, s: Term, t: Instance) -> bool {
        self.balance.counts.clear();
        self.balance.deficits = 0;
        let t = t.resolve();
        self.kbo_counting(terms, s, t, !terms.is_ground(t.term))
    }

    /// For how many levels the sides of an equation have the same symbol, weight and variables, on the way to their
    /// first difference. Every instance is then decided below these, if it differs there.
    pub(crate) fn tie(&self, terms: &Terms, mut left: Term, mut right: Term) -> u8 {
        let is_level = |left: Term, right: Term| {
            let mut balance = Balance::default();
            balance.add(terms, left.into(), 1);
            balance.add(terms, right.into(), -1);
            !(left == right || left.is_variable() || right.is_variable())
                && (terms.head(left), terms.weight(left)) == (terms.head(right), terms.weight(right))
                && balance.counts.iter().all(|&count| count == 0)
        };
        let mut levels = 0;
        while self.kind == Kind::Kbo && !self.arithmetic && levels < u8::MAX && is_level(left, right) {
            let at = first_difference(terms, left, right);
            (left, right, levels) = (terms.arg(left, at), terms.arg(right, at), levels + 1);
        }
        levels
    }

    /// Whether `s`, an instance of `left`, is greater than the like instance `t` of the other side, given their [`tie`](Self::tie).
    #[inline]
    pub(crate) fn greater_tied(
        &mut self,
        terms: &Terms,
        s: Term,
        mut left: Term,
        t: Instance,
        tie: u8,
    ) -> bool {
        let (mut part, mut right) = (s, t.term);
        for _ in 0..tie {
            let at = first_difference(terms, left, right);
            [part, left, right] = [part, left, right].map(|term| terms.arg(term, at));
        }
        if tie == 0 || t.at(right).equals(terms, part) {
            self.greater(terms, s, t)
        } else {
            self.kbo(terms, part, t.at(right))
        }
    }

    /// If the answer is yes and `count` is set, the balance has taken in both terms.
    fn kbo_counting(&mut self, terms: &Terms, s: Term, t: Instance, count: bool) -> bool {
        terms.tick(1);
        if t.term.is_variable() {
            if !self.dominates(terms, s, t.term) {
                return false;
            }
        } else if s.is_variable() {
            return false;
        } else {
            let (f, g) = (terms.head(s), terms.head(t.term));
            let order = u64::from(terms.weight(s))
                .cmp(&t.weight(terms))
                .then_with(|| self.rank(f).cmp(&self.rank(g)));
            if order.is_lt() {
                return false;
            }
            if order.is_eq() {
                let pairs = terms.args(s).iter().zip(terms.args(t.term)).map(|(&a, &b)| (a, t.at(b)));
                let mut rest = pairs.skip_while(|&(a, b)| b.equals(terms, a));
                return rest.next().is_some_and(|(a, b)| self.kbo_counting(terms, a, b, count))
                    && (!count || self.balanced(terms, rest));
            }
        }
        !count || self.balanced(terms, [(s, t)].into_iter())
    }

    fn balanced<'a>(&mut self, terms: &Terms, pairs: impl Iterator<Item = (Term, Instance<'a>)>) -> bool {
        for (s, t) in pairs {
            self.balance.add(terms, s.into(), 1);
            self.balance.add(terms, t, -1);
        }
        self.balance.holds(self.ordered_variables)
    }
}
