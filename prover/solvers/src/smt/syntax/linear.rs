//! Linear combinations.

use super::{Expr, Rational};

/// A constant plus multiples of expressions that are not sums.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Linear {
    /// Ascending, and none with coefficient zero.
    pub terms: Vec<(Expr, Rational)>,
    pub constant: Rational,
}

impl Linear {
    /// Sums up terms that come in any order.
    pub fn collect(mut terms: Vec<(Expr, Rational)>, constant: Rational) -> Linear {
        terms.sort_by_key(|term| term.0);
        terms.dedup_by(|later, first| {
            later.0 == first.0 && {
                first.1 += &later.1;
                true
            }
        });
        terms.retain(|term| !term.1.is_zero());
        Linear { terms, constant }
    }

    pub fn coefficient(&self, leaf: Expr) -> Option<&Rational> {
        self.terms.binary_search_by_key(&leaf, |term| term.0).ok().map(|at| &self.terms[at].1)
    }
}

/// The sparse vector `base + factor * other`. Keys ascend, and the factor is not zero. `changed` is told of each key
/// that comes (true) or goes (false).
#[inline]
pub fn merge<K: Copy + Ord>(
    base: Vec<(K, Rational)>,
    factor: &Rational,
    other: &[(K, Rational)],
    mut changed: impl FnMut(K, bool),
) -> Vec<(K, Rational)> {
    let mut merged = Vec::with_capacity(base.len() + other.len());
    let mut base = base.into_iter().peekable();
    for (key, coefficient) in other {
        while let Some(term) = base.next_if(|term| term.0 < *key) {
            merged.push(term);
        }
        let mut sum = factor * coefficient;
        match base.next_if(|term| term.0 == *key) {
            Some(term) => sum += &term.1,
            None => changed(*key, true),
        }
        if sum.is_zero() { changed(*key, false) } else { merged.push((*key, sum)) }
    }
    merged.extend(base);
    merged
}
