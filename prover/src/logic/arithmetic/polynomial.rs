//! Polynomials with rational coefficients, whose *atoms* are variables and terms that are no sums or products.
//!
//! A polynomial has no sort of its own. Integers lie among the rationals and those among the reals, so
//! conversions upwards are dropped when a term is read, and put back when one is written.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};
use solvers::number::Linear;

use super::{Operation, Rational};
use crate::logic::{Sort, Term, Terms};

/// A product of atoms, sorted.
pub(crate) type Monomial = SmallVec<[Term; 4]>;

/// A product that would pass one of these limits is not multiplied out.
const MOST_SUMMANDS: usize = 400;
const HIGHEST_DEGREE: usize = 64;
const MOST_BITS: usize = 1 << 17;

/// A linear combination of monomials.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Polynomial(pub(super) Linear<Monomial>);

/// The empty monomial stands for 1.
impl FromIterator<(Monomial, Rational)> for Polynomial {
    fn from_iter<I: IntoIterator<Item = (Monomial, Rational)>>(summands: I) -> Polynomial {
        let (mut terms, mut constant) = (Vec::new(), Rational::ZERO);
        for (mut monomial, k) in summands {
            monomial.sort_unstable();
            if monomial.is_empty() { constant += &k } else { terms.push((monomial, k)) }
        }
        Polynomial(Linear::collect(terms, constant))
    }
}

impl Polynomial {
    pub(crate) fn number(value: impl Into<Rational>) -> Polynomial {
        Polynomial(value.into().into())
    }

    pub(crate) fn atom(term: Term) -> Polynomial {
        Polynomial(Linear::of(smallvec![term]))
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
                    summands.extend(product.unwrap_or_else(|| Polynomial::atom(term)).into_summands());
                }
                _ => summands.push((smallvec![term], Rational::ONE)),
            }
        }
        summands.into_iter().collect()
    }

    pub(super) fn into_summands(self) -> impl Iterator<Item = (Monomial, Rational)> {
        let Linear { terms, constant } = self.0;
        terms.into_iter().chain([(Monomial::new(), constant)])
    }

    /// The summands other than the constant.
    pub(crate) fn summands(&self) -> &[(Monomial, Rational)] {
        &self.0.terms
    }

    /// The summands, with the constant unless that is zero.
    fn all(&self) -> impl Iterator<Item = (&[Term], &Rational)> {
        let constant = (!self.0.constant.is_zero()).then_some((&[][..], &self.0.constant));
        constant.into_iter().chain(self.0.terms.iter().map(|(monomial, k)| (&monomial[..], k)))
    }

    pub(crate) fn coefficient(&self, monomial: &[Term]) -> Rational {
        self.0.coefficient(monomial).cloned().unwrap_or_default()
    }

    pub(crate) fn constant(&self) -> Rational {
        self.0.constant.clone()
    }

    /// Its value, if it has no atoms.
    pub(crate) fn value(&self) -> Option<Rational> {
        self.summands().is_empty().then(|| self.constant())
    }

    /// The atom occurrences.
    pub(crate) fn atoms(&self) -> impl Iterator<Item = Term> {
        self.summands().iter().flat_map(|summand| summand.0.iter().copied())
    }

    pub(crate) fn without(&self, monomial: &[Term]) -> Polynomial {
        let terms = self.summands().iter().filter(|summand| summand.0[..] != *monomial).cloned().collect();
        Polynomial(Linear {
            terms,
            constant: if monomial.is_empty() { Rational::ZERO } else { self.constant() },
        })
    }

    /// The summands that a monomial divides, divided by it.
    pub(crate) fn cofactor(&self, monomial: &[Term]) -> Polynomial {
        let multiples = self.all().filter(|summand| surplus(monomial, summand.0).is_empty());
        multiples.map(|(multiple, k)| (surplus(multiple, monomial), k.clone())).collect()
    }

    pub(crate) fn map_atoms(&self, mut image: impl FnMut(Term) -> Term) -> Polynomial {
        self.all().map(|(monomial, k)| (monomial.iter().map(|&it| image(it)).collect(), k.clone())).collect()
    }

    pub(crate) fn scaled(&self, factor: &Rational) -> Polynomial {
        Polynomial(&self.0 * factor)
    }

    /// What is rational exactly if this is: the summands with a real atom, scaled so that the first has the factor 1.
    pub(crate) fn irrational_part(&self, terms: &Terms) -> Polynomial {
        let is_real = |(monomial, _): &(Monomial, Rational)| {
            monomial.iter().any(|&atom| terms.sort(atom) == Sort::REAL)
        };
        let part: Polynomial = self.clone().into_summands().filter(is_real).collect();
        part.ordered(terms)
            .first()
            .map_or_else(Polynomial::default, |(_, k)| part.scaled(&(&Rational::ONE / k)))
    }

    pub(crate) fn negated(&self) -> Polynomial {
        Polynomial(-&self.0)
    }

    pub(crate) fn plus(&self, other: &Polynomial) -> Polynomial {
        Polynomial(&self.0 + &other.0)
    }

    pub(crate) fn minus(&self, other: &Polynomial) -> Polynomial {
        Polynomial(&self.0 - &other.0)
    }

    /// None if the product is too large.
    pub(crate) fn times(&self, terms: &Terms, other: &Polynomial) -> Option<Polynomial> {
        let degree = |it: &Polynomial| it.all().map(|summand| summand.0.len()).max().unwrap_or(0);
        let (m, n, bits) = (self.all().count(), other.all().count(), self.0.bits() + other.0.bits());
        if m * n > MOST_SUMMANDS.max(m).max(n)
            || degree(self) + degree(other) > HIGHEST_DEGREE
            || bits > MOST_BITS
        {
            return None;
        }
        terms.tick((m * n * (8 + bits / 8)) as u64);
        let pairs = self.all().flat_map(|a| other.all().map(move |b| (a, b)));
        Some(pairs.map(|(a, b)| (a.0.iter().chain(b.0).copied().collect(), a.1 * b.1)).collect())
    }

    /// The positive number whose multiple has coprime integers for coefficients, the constant aside.
    pub(super) fn primitive_factor(&self) -> Rational {
        if self.summands().is_empty() { Rational::ONE } else { &Rational::ONE / &self.0.content() }
    }

    /// The widest sort of an atom; `$int` without any.
    pub(crate) fn sort(&self, terms: &Terms) -> Sort {
        self.atoms().map(|atom| terms.sort(atom)).max().unwrap_or(Sort::INTEGER)
    }

    /// Whether it can be written as a term of this sort.
    pub(crate) fn fits(&self, terms: &Terms, sort: Sort) -> bool {
        self.sort(terms) <= sort
            && (sort != Sort::INTEGER || self.all().all(|summand| summand.1.is_integer()))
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
        terms.tick((self.all().count() * (20 + self.0.bits() / 4)) as u64);
        let mut sum = None;
        let mut add = |terms: &mut Terms, term| {
            sum = Some(sum.map_or(term, |sum| terms.operate(Operation::Sum, &[sum, term])));
        };
        for (monomial, k) in self.ordered(terms) {
            let mut factors = Monomial::from_iter((*k != Rational::ONE).then(|| terms.numeral(k, sort)));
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
