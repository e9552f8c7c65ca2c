//! Polynomials with rational coefficients, whose *atoms* are variables and terms that are no sums or products.
//!
//! A polynomial has no sort of its own. Integers lie among the rationals and those among the reals, so
//! conversions upwards are dropped when a term is read, and put back when one is written.

use std::cmp::Ordering;

use dashu_int::UBig;
use dashu_int::ops::{Gcd, UnsignedAbs};
use smallvec::{SmallVec, smallvec};

use super::{Operation, Rational, bits};
use crate::logic::{Sort, Term, Terms};

/// A product of atoms, sorted.
pub(crate) type Monomial = SmallVec<[Term; 4]>;

/// A product that would pass one of these limits is not multiplied out.
const MOST_SUMMANDS: usize = 400;
const HIGHEST_DEGREE: usize = 64;
const MOST_BITS: usize = 1 << 17;

/// Monomials with their coefficients, none zero. They are sorted, so a constant comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Polynomial(Vec<(Monomial, Rational)>);

impl FromIterator<(Monomial, Rational)> for Polynomial {
    fn from_iter<I: IntoIterator<Item = (Monomial, Rational)>>(summands: I) -> Polynomial {
        let mut summands = Vec::from_iter(summands);
        summands.iter_mut().for_each(|summand| summand.0.sort_unstable());
        summands.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        summands.dedup_by(|later, kept| {
            later.0 == kept.0 && {
                kept.1 += &later.1;
                true
            }
        });
        summands.retain(|summand| !summand.1.is_zero());
        Polynomial(summands)
    }
}

impl Polynomial {
    pub(crate) fn number(value: impl Into<Rational>) -> Polynomial {
        Polynomial::from_iter([(Monomial::new(), value.into())])
    }

    pub(crate) fn atom(term: Term) -> Polynomial {
        Polynomial(vec![(smallvec![term], Rational::ONE)])
    }

    pub(crate) fn monomial(factors: Monomial) -> Polynomial {
        Polynomial::from_iter([(factors, Rational::ONE)])
    }

    /// A term as it stands: only numerals, `$sum`, `$product` and conversions upwards are looked into.
    pub(crate) fn read(terms: &Terms, term: Term) -> Polynomial {
        let (mut summands, mut open) = (Vec::new(), SmallVec::<[Term; 8]>::from_slice(&[term]));
        while let Some(term) = open.pop() {
            terms.tick(6);
            let argument = |position| Polynomial::read(terms, terms.arg(term, position));
            match (terms.number(term), terms.operation(term)) {
                (Some(value), _) => summands.push((Monomial::new(), value.clone())),
                (_, Some(Operation::Sum | Operation::ToReal)) => open.extend_from_slice(terms.args(term)),
                (_, Some(Operation::ToRat)) if terms.sort(terms.arg(term, 0)) != Sort::REAL => {
                    open.push(terms.arg(term, 0))
                }
                (_, Some(Operation::Product)) => {
                    let product = argument(0).times(terms, &argument(1));
                    summands.extend(product.unwrap_or_else(|| Polynomial::atom(term)).0);
                }
                _ => summands.push((smallvec![term], Rational::ONE)),
            }
        }
        summands.into_iter().collect()
    }

    pub(super) fn into_summands(self) -> Vec<(Monomial, Rational)> {
        self.0
    }

    /// The summands other than the constant.
    pub(crate) fn summands(&self) -> &[(Monomial, Rational)] {
        &self.0[usize::from(self.0.first().is_some_and(|first| first.0.is_empty()))..]
    }

    pub(crate) fn coefficient(&self, monomial: &[Term]) -> Rational {
        let found = self.0.binary_search_by(|summand| summand.0[..].cmp(monomial));
        found.map_or(Rational::ZERO, |at| self.0[at].1.clone())
    }

    pub(crate) fn constant(&self) -> Rational {
        self.coefficient(&[])
    }

    /// Its value, if it has no atoms.
    pub(crate) fn value(&self) -> Option<Rational> {
        self.summands().is_empty().then(|| self.constant())
    }

    /// The atom occurrences.
    pub(crate) fn atoms(&self) -> impl Iterator<Item = Term> {
        self.0.iter().flat_map(|summand| summand.0.iter().copied())
    }

    pub(crate) fn without(&self, monomial: &[Term]) -> Polynomial {
        Polynomial(self.0.iter().filter(|summand| summand.0[..] != *monomial).cloned().collect())
    }

    /// The summands that a monomial divides, divided by it.
    pub(crate) fn cofactor(&self, monomial: &[Term]) -> Polynomial {
        let multiples = self.0.iter().filter(|summand| surplus(monomial, &summand.0).is_empty());
        multiples.map(|(multiple, k)| (surplus(multiple, monomial), k.clone())).collect()
    }

    pub(crate) fn map_atoms(&self, mut image: impl FnMut(Term) -> Term) -> Polynomial {
        self.0
            .iter()
            .map(|(monomial, k)| (monomial.iter().map(|&it| image(it)).collect(), k.clone()))
            .collect()
    }

    pub(crate) fn scaled(&self, factor: &Rational) -> Polynomial {
        let summands = self.0.iter().filter(|_| !factor.is_zero());
        Polynomial(summands.map(|(monomial, k)| (monomial.clone(), k * factor)).collect())
    }

    pub(crate) fn negated(&self) -> Polynomial {
        Polynomial(self.0.iter().map(|(monomial, k)| (monomial.clone(), -k)).collect())
    }

    pub(crate) fn plus(&self, other: &Polynomial) -> Polynomial {
        self.0.iter().chain(&other.0).cloned().collect()
    }

    pub(crate) fn minus(&self, other: &Polynomial) -> Polynomial {
        self.0.iter().cloned().chain(other.negated().0).collect()
    }

    /// None if the product is too large.
    pub(crate) fn times(&self, terms: &Terms, other: &Polynomial) -> Option<Polynomial> {
        let degree = |it: &Polynomial| it.0.iter().map(|summand| summand.0.len()).max().unwrap_or(0);
        let (count, bits) = (self.0.len() * other.0.len(), self.bits() + other.bits());
        let is_small = count <= MOST_SUMMANDS.max(self.0.len()).max(other.0.len());
        if !is_small || degree(self) + degree(other) > HIGHEST_DEGREE || bits > MOST_BITS {
            return None;
        }
        terms.tick((count * (8 + bits / 8)) as u64);
        let pairs = self.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b)));
        Some(pairs.map(|(a, b)| (a.0.iter().chain(&b.0).copied().collect(), &a.1 * &b.1)).collect())
    }

    fn bits(&self) -> usize {
        self.0.iter().map(|summand| bits(&summand.1)).max().unwrap_or(0)
    }

    /// The positive number whose multiple has coprime integers for coefficients, the constant aside.
    pub(super) fn primitive_factor(&self) -> Rational {
        let (mut above, mut below) = (UBig::ONE, UBig::ZERO);
        for (_, k) in self.summands() {
            above = &above / (&above).gcd(k.denominator()) * k.denominator();
            below = below.gcd(k.numerator().unsigned_abs());
        }
        Rational::from_parts(above.into(), below.max(UBig::ONE))
    }

    /// The widest sort of an atom; `$int` without any.
    pub(crate) fn sort(&self, terms: &Terms) -> Sort {
        self.atoms().map(|atom| terms.sort(atom)).max().unwrap_or(Sort::INTEGER)
    }

    /// Whether it can be written as a term of this sort.
    pub(crate) fn fits(&self, terms: &Terms, sort: Sort) -> bool {
        self.sort(terms) <= sort && (sort != Sort::INTEGER || self.0.iter().all(|summand| summand.1.is_int()))
    }

    /// The summands in the order in which they are written, the constant aside.
    pub(crate) fn ordered(&self, terms: &Terms) -> SmallVec<[(Monomial, &Rational); 4]> {
        let sorted = |monomial: &Monomial| {
            let mut factors = monomial.clone();
            factors.sort_by(|&a, &b| compare(terms, a, b));
            factors
        };
        let mut summands: SmallVec<[_; 4]> = self.summands().iter().map(|(it, k)| (sorted(it), k)).collect();
        summands.sort_by(|(a, _), (b, _)| b.len().cmp(&a.len()).then_with(|| compare_all(terms, a, b)));
        summands
    }

    /// The one term for it in a sort that it [`fits`](Self::fits).
    pub(crate) fn write(&self, terms: &mut Terms, sort: Sort) -> Term {
        debug_assert!(self.fits(terms, sort));
        terms.tick((self.0.len() * (20 + self.bits() / 4)) as u64);
        let mut sum = None;
        let mut add = |terms: &mut Terms, term| {
            sum = Some(sum.map_or(term, |sum| terms.operate(Operation::Sum, &[sum, term])));
        };
        for (monomial, k) in self.ordered(terms) {
            let mut factors = Monomial::from_iter((!k.is_one()).then(|| terms.numeral(k, sort)));
            factors.extend(monomial.into_iter().map(|atom| match sort {
                _ if terms.sort(atom) == sort => atom,
                Sort::REAL => terms.operate(Operation::ToReal, &[atom]),
                _ => terms.operate(Operation::ToRat, &[atom]),
            }));
            let multiply = |product, factor| terms.operate(Operation::Product, &[factor, product]);
            let product = factors.into_iter().rev().reduce(multiply).expect("a summand has an atom");
            add(terms, product);
        }
        let constant = self.constant();
        if !constant.is_zero() {
            let numeral = terms.numeral(&constant, sort);
            add(terms, numeral);
        }
        sum.unwrap_or_else(|| terms.numeral(&Rational::ZERO, sort))
    }
}

/// The factors of `a` that `b` lacks.
pub(crate) fn surplus(a: &[Term], b: &[Term]) -> Monomial {
    let mut rest = Monomial::from_slice(b);
    let mut is_extra =
        |atom: Term| rest.iter().position(|&it| it == atom).map(|at| rest.remove(at)).is_none();
    a.iter().copied().filter(|&atom| is_extra(atom)).collect()
}

/// A total order that goes by heads first, so that instances mostly keep it. Variables come last.
fn compare(terms: &Terms, a: Term, b: Term) -> Ordering {
    if a == b || a.is_variable() || b.is_variable() {
        return a.cmp(&b);
    }
    terms.head(a).cmp(&terms.head(b)).then_with(|| compare_all(terms, terms.args(a), terms.args(b)))
}

fn compare_all(terms: &Terms, a: &[Term], b: &[Term]) -> Ordering {
    a.iter().zip(b).find(|(a, b)| a != b).map_or(Ordering::Equal, |(&a, &b)| compare(terms, a, b))
}
