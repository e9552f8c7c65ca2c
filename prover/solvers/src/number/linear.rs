//! Linear combinations.

use std::borrow::Borrow;
use std::ops::{Add, Mul, Neg, Sub};

use super::Rational;

/// A constant plus multiples of keys, which stand for anything but sums.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Linear<K> {
    /// Ascending, and none with coefficient zero.
    pub terms: Vec<(K, Rational)>,
    /// What is added to them.
    pub constant: Rational,
}

impl<K: Ord> Linear<K> {
    /// The key by itself.
    pub fn of(key: K) -> Self {
        Linear { terms: vec![(key, Rational::ONE)], constant: Rational::ZERO }
    }

    /// Sums up terms that come in any order.
    pub fn collect(mut terms: Vec<(K, Rational)>, constant: Rational) -> Self {
        terms.sort_by(|a, b| a.0.cmp(&b.0));
        terms.dedup_by(|later, first| {
            later.0 == first.0 && {
                first.1 += &later.1;
                true
            }
        });
        terms.retain(|term| !term.1.is_zero());
        Linear { terms, constant }
    }

    /// That of a key, unless it is zero.
    pub fn coefficient<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&Rational>
    where
        K: Borrow<Q>,
    {
        self.terms.binary_search_by(|term| term.0.borrow().cmp(key)).ok().map(|at| &self.terms[at].1)
    }

    /// The greatest number of which all coefficients are integer multiples; zero without any.
    pub fn content(&self) -> Rational {
        self.terms.iter().fold(Rational::ZERO, |content, term| content.gcd(&term.1))
    }

    /// The most [`bits`](Rational::bits) of a coefficient or the constant.
    pub fn bits(&self) -> usize {
        self.terms.iter().map(|term| term.1.bits()).fold(self.constant.bits(), usize::max)
    }
}

impl<K> Default for Linear<K> {
    fn default() -> Self {
        Rational::ZERO.into()
    }
}

impl<K> From<Rational> for Linear<K> {
    fn from(constant: Rational) -> Self {
        Linear { terms: Vec::new(), constant }
    }
}

impl<K: Clone + Ord> Add for &Linear<K> {
    type Output = Linear<K>;

    fn add(self, other: Self) -> Linear<K> {
        Linear::collect([&self.terms[..], &other.terms].concat(), &self.constant + &other.constant)
    }
}

impl<K: Clone + Ord> Sub for &Linear<K> {
    type Output = Linear<K>;

    fn sub(self, other: Self) -> Linear<K> {
        self.add(&other.neg())
    }
}

impl<K: Clone> Mul<&Rational> for &Linear<K> {
    type Output = Linear<K>;

    fn mul(self, factor: &Rational) -> Linear<K> {
        let terms = self.terms.iter().filter(|_| !factor.is_zero()).map(|(key, k)| (key.clone(), k * factor));
        Linear { terms: terms.collect(), constant: &self.constant * factor }
    }
}

impl<K: Clone> Neg for &Linear<K> {
    type Output = Linear<K>;

    fn neg(self) -> Linear<K> {
        self * &Rational::MINUS_ONE
    }
}

/// The sparse vector `base + factor * other`. Keys ascend, and the factor is not zero. `changed` is told of each key
/// that comes (true) or goes (false).
#[inline]
pub(crate) fn merge<K: Copy + Ord>(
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
