//! Fourier-Motzkin elimination of monomials. Each new inequality is a positive combination or a product of
//! others, or a sum of multiples of equations, perhaps rounded if its monomials are integers.

use std::collections::{BTreeMap, BTreeSet};

use dashu_ratio::RBig;

use super::polynomial::{Monomial, Polynomial};
use super::values::Values;
use crate::budget::Work;
use crate::logic::Sort;

/// The polynomial is above 0, or if not strict, at least 0.
#[derive(Clone)]
pub(super) struct Inequality {
    pub polynomial: Polynomial,
    pub is_strict: bool,
    /// The given inequalities that it follows from.
    pub grounds: BTreeSet<usize>,
}

/// The grounds of a contradiction, if one is found.
pub(super) fn conflict(given: Vec<Inequality>, values: &Values) -> Work<Option<BTreeSet<usize>>> {
    let given: Vec<_> = given.into_iter().map(|it| it.tightened(values)).collect();
    let monomials = given.iter().flat_map(|it| it.polynomial.summands()).map(|it| it.0);
    let products: BTreeSet<_> = monomials.filter(|it| it.len() > 1).collect();
    let linear = eliminate(given.clone(), values)?;
    if linear.is_some() || products.is_empty() {
        return Ok(linear);
    }
    let is_known =
        |polynomial: &Polynomial| polynomial.summands().all(|(it, _)| it.len() < 2 || products.contains(it));
    let mut all = given.clone();
    for (index, a) in given.iter().enumerate() {
        for b in &given[..=index] {
            values.budget.spend(a.polynomial.size() * b.polynomial.size() / 4)?;
            let polynomial = a.polynomial.times(&b.polynomial);
            if is_known(&polynomial) {
                let (is_strict, grounds) = (a.is_strict && b.is_strict, &a.grounds | &b.grounds);
                all.push(Inequality { polynomial, is_strict, grounds });
            }
        }
    }
    all.extend(combinations(&given, &products, values)?.into_iter().filter(|it| is_known(&it.polynomial)));
    eliminate(all, values)
}

/// Equations that follow from the given ones, each as two inequalities: the multiples that have one of the `products`,
/// and Buchberger's S-polynomials, which are sums of multiples in which a product cancels.
fn combinations(
    given: &[Inequality],
    products: &BTreeSet<&Monomial>,
    values: &Values,
) -> Work<Vec<Inequality>> {
    let grounds: BTreeMap<_, _> = given.iter().map(|it| (&it.polynomial, &it.grounds)).collect();
    let mut summands = Vec::new();
    for (&polynomial, &own) in &grounds {
        let negated = polynomial.negated();
        if let Some(&other) = grounds.get(&negated).filter(|_| *polynomial < negated) {
            summands.extend(polynomial.summands().map(|summand| (polynomial, summand, own | other)));
        }
    }
    let mut all = Vec::new();
    let mut add = |zero: Polynomial, grounds: BTreeSet<usize>| {
        let bound = |polynomial| Inequality { polynomial, is_strict: false, grounds: grounds.clone() };
        all.extend([zero.negated(), zero].map(bound));
    };
    let factor = |of, beside, by: &RBig| Polynomial::from_iter([(surplus(of, beside), by.clone())]);
    for (index, (a, (left, j), own)) in summands.iter().enumerate() {
        values.budget.spend(products.len())?;
        for &product in products.iter().filter(|it| it.len() > left.len() && surplus(left, it).is_empty()) {
            values.budget.spend(a.size())?;
            add(a.times(&factor(product, left, &RBig::ONE)), own.clone());
        }
        for (b, (right, k), other) in &summands[..index] {
            values.budget.spend(1)?;
            if a != b && left != right && left.iter().any(|it| right.contains(it)) {
                values.budget.spend(a.size() + b.size())?;
                add(a.times(&factor(right, left, k)).minus(&b.times(&factor(left, right, j))), own | other);
            }
        }
    }
    Ok(all)
}

/// The factors that one monomial has beyond those of another.
fn surplus(of: &Monomial, beside: &Monomial) -> Monomial {
    let mut rest = of.clone();
    for factor in beside {
        rest.iter().position(|it| it == factor).map(|at| rest.remove(at));
    }
    rest
}

fn is_integer(monomial: &Monomial, values: &Values) -> bool {
    monomial.iter().all(|&it| values.unknowns[it].sort == Sort::INTEGER)
}

impl Inequality {
    fn tightened(self, values: &Values) -> Self {
        let polynomial = self.polynomial.primitive();
        if polynomial.value().is_some() || !polynomial.summands().all(|it| is_integer(it.0, values)) {
            return Self { polynomial, ..self };
        }
        let constant = polynomial.coefficient(&[]);
        let rounded = RBig::from(if self.is_strict { constant.ceil() - 1 } else { constant.floor() });
        Self {
            polynomial: polynomial.plus(&Polynomial::number(rounded - constant)),
            is_strict: false,
            ..self
        }
    }
}

fn eliminate(mut all: Vec<Inequality>, values: &Values) -> Work<Option<BTreeSet<usize>>> {
    loop {
        // Of those that differ only in the constant, the strongest is enough.
        let mut strongest = BTreeMap::new();
        for next in all {
            values.budget.spend(next.polynomial.size())?;
            let next = next.tightened(values);
            let constant = next.polynomial.coefficient(&[]);
            if next.polynomial.value().is_none() {
                let direction = next.polynomial.minus(&Polynomial::number(constant.clone()));
                let slack = (constant, !next.is_strict, next.grounds.len());
                if strongest.get(&direction).is_none_or(|(other, _)| slack < *other) {
                    strongest.insert(direction, (slack, next));
                }
            } else if constant < RBig::ZERO || constant.is_zero() && next.is_strict {
                return Ok(Some(next.grounds));
            }
        }
        let current: Vec<_> = strongest.into_values().map(|(_, it)| it).collect();
        let Some(monomial) = cheapest(&current, values) else { return Ok(None) };
        let coefficient = |it: &Inequality| it.polynomial.coefficient(&monomial);
        let bounds;
        (all, bounds) = current.into_iter().partition(|it| coefficient(it).is_zero());
        let (lower, upper): (Vec<_>, Vec<_>) = bounds.iter().partition(|it| coefficient(it) > RBig::ZERO);
        for (a, b) in lower.iter().flat_map(|a| upper.iter().map(move |b| (a, b))) {
            values.budget.spend(a.polynomial.size() + b.polynomial.size())?;
            let polynomial =
                a.polynomial.scaled(&-coefficient(b)).plus(&b.polynomial.scaled(&coefficient(a)));
            let (is_strict, grounds) = (a.is_strict || b.is_strict, &a.grounds | &b.grounds);
            all.push(Inequality { polynomial, is_strict, grounds });
        }
    }
}

/// Eliminating an integer loses nothing only if the rest are integers, and its coefficients on one side are 1.
fn cheapest(all: &[Inequality], values: &Values) -> Option<Monomial> {
    let mut sides = BTreeMap::<_, [(usize, bool); 2]>::new();
    for (monomial, coefficient) in all.iter().flat_map(|it| it.polynomial.summands()) {
        let (count, is_steep) =
            &mut sides.entry(monomial).or_default()[usize::from(*coefficient > RBig::ZERO)];
        *count += 1;
        *is_steep |= *coefficient != RBig::ONE && *coefficient != RBig::NEG_ONE;
    }
    let cost = |&(monomial, [upper, lower]): &(&Monomial, [(usize, bool); 2])| {
        let pairs = upper.0 * lower.0;
        let is_integer = pairs > 0 && is_integer(monomial, values);
        (is_integer, is_integer && upper.1 && lower.1, pairs)
    };
    sides.into_iter().min_by_key(cost).map(|(monomial, _)| monomial.clone())
}
