//! Incremental linearisation. A product is an unknown of its own, and every lemma on it is the rule of signs for two
//! sums whose product, multiplied out, is linear in such unknowns.

use rustc_hash::FxHashSet;

use super::{Answer, Solver};
use crate::number::Rational;
use crate::smt::syntax::{Expr, Literal, Meaning, Shape};

/// Tangents touch at points of at most so many binary digits.
const DIGITS: usize = 200;
/// Equations are multiplied into new products only while there are fewer than this.
const CROWD: usize = 150;
/// The most lemmas in a round that relate several products.
const RELATIONS: usize = 12;

#[derive(Debug, Default)]
pub(super) struct Products {
    /// Each product with two factors of it.
    all: Vec<[Expr; 3]>,
    degree: usize,
    /// The pairs of an equation and a factor that have been multiplied.
    multiplied: FxHashSet<(Expr, Expr)>,
}

pub(super) enum Refinement {
    Made,
    Over(Answer),
}

impl Solver {
    pub(super) fn add_product(&mut self, product: Expr) {
        let factors = self.exprs.factors(product);
        let is_square = factors.chunks(2).all(|pair| pair.len() == 2 && pair[0] == pair[1]);
        let [left, right] = if is_square {
            [self.exprs.monomial(&Vec::from_iter(factors.iter().copied().step_by(2))); 2]
        } else {
            // The rest is the likelier to be a square without a factor of odd power.
            let powers = factors.chunk_by(|a, b| a == b);
            let mut rest = factors.clone();
            let odd = rest.remove(powers.take_while(|power| power.len() % 2 == 0).map(<[_]>::len).sum());
            [odd, self.exprs.monomial(&rest)]
        };
        self.register(left);
        self.register(right);
        self.products.degree = self.products.degree.max(factors.len());
        self.products.all.push([product, left, right]);
    }

    /// The product of the factors that the divisor lacks, if it has no others and lacks some.
    fn divide(&mut self, product: Expr, divisor: Expr) -> Option<Expr> {
        self.exprs.work += 5;
        let mut factors = self.exprs.factors(product);
        for factor in self.exprs.factors(divisor) {
            factors.remove(factors.iter().position(|&other| other == factor)?);
        }
        (!factors.is_empty()).then(|| self.exprs.monomial(&factors))
    }

    /// Adds lemmas against the products whose values are wrong, if it may.
    pub(super) fn refine_products(&mut self, may: bool) -> Refinement {
        self.exprs.work += 15 * self.products.all.len() as u64;
        let is_wrong = |&[product, x, y]: &[Expr; 3]| self.value(product) != &self.value(x) * &self.value(y);
        let wrong: Vec<_> = self.products.all.iter().copied().filter(is_wrong).collect();
        if wrong.is_empty() {
            let is_irrational = |&expr: &Expr| {
                self.exprs.meaning(expr) == Some(Meaning::IsRational) && self.value(expr).is_zero()
            };
            let unknown = self.applications.iter().any(is_irrational);
            return Refinement::Over(if unknown { Answer::Unknown } else { Answer::Satisfiable });
        }
        if !may {
            return Refinement::Over(Answer::Unknown);
        }
        // All are chosen before any is added, which ends the model.
        let axes = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)].map(|(a, b): (i64, i64)| (a.into(), b.into()));
        let mut lemmas: Vec<_> = wrong.iter().filter_map(|&product| self.tangent(product, &axes)).collect();
        if lemmas.is_empty() {
            lemmas = self.relations(&wrong);
            for &product in &wrong {
                for points in [self.corners(product), self.near(product)] {
                    lemmas.extend(self.tangent(product, &points));
                }
            }
        }
        lemmas.iter().for_each(|&lemma| self.rule_of_signs(lemma));
        if lemmas.is_empty() { Refinement::Over(Answer::Unknown) } else { Refinement::Made }
    }

    /// The product of `x - a` and `y - b`, for the first point `(a, b)` at which it has the wrong sign.
    fn tangent(&mut self, [product, x, y]: [Expr; 3], points: &[(Rational, Rational)]) -> Option<[Expr; 3]> {
        let [of_product, of_x, of_y] = [product, x, y].map(|expr| self.value(expr));
        let error = &of_product - &(&of_x * &of_y);
        self.exprs.work += points.len() as u64 * 8 * error.cost();
        let (a, b) = points.iter().filter(|(a, b)| a.bits().max(b.bits()) <= DIGITS).find(|(a, b)| {
            let exact = &(&of_x - a) * &(&of_y - b);
            exact.sign() != (&exact + &error).sign()
        })?;
        let plane = self.exprs.combine(&[(product, Rational::ONE), (x, -b), (y, -a)], a * b);
        Some([plane, self.exprs.shift(x, -a), self.exprs.shift(y, -b)])
    }

    /// The corners of the box that bounds the factors.
    fn corners(&self, [_, x, y]: [Expr; 3]) -> Vec<(Rational, Rational)> {
        let ends = |expr| {
            let bounds = self.unknowns.get(&expr).map(|&unknown| self.simplex.bounds(unknown));
            bounds.into_iter().flatten().flatten().map(|bound| bound.value.0.clone())
        };
        ends(x).flat_map(|a| ends(y).map(move |b| (a.clone(), b))).collect()
    }

    /// The present values of the factors if they are simple, and points ever nearer to them.
    fn near(&self, [_, x, y]: [Expr; 3]) -> Vec<(Rational, Rational)> {
        let (a, b) = (self.value(x), self.value(y));
        let is_simple = |value: &Rational| value.is_integer() || value.bits() <= 12;
        let mut points = Vec::from_iter((is_simple(&a) && is_simple(&b)).then(|| (a.clone(), b.clone())));
        for scale in [0, 1, 2, 4, 8, 14].map(|digits| Rational::from(1i64 << digits)) {
            let ends = |value: &Rational| {
                [(value * &scale).floor(), (value * &scale).ceiling()].map(|end| &end / &scale)
            };
            points.extend(ends(&a).into_iter().flat_map(|a| ends(&b).map(|b| (a.clone(), b))));
        }
        points
    }

    /// Products of sums that tie a wrong product to others: a constraint times a factor, the difference of two
    /// products with a common factor, and the square of a sum.
    fn relations(&mut self, wrong: &[[Expr; 3]]) -> Vec<[Expr; 3]> {
        let mut lemmas = Vec::new();
        for &[product, x, y] in wrong {
            let mut pairs = Vec::new();
            for unknown in 0..self.forms.len() {
                self.exprs.work += 2;
                let Shape::Sum(sum) = self.exprs.shape(self.forms[unknown].expr).clone() else { continue };
                let is_equation = self.simplex.tightness(unknown) == 2;
                for (leaf, _) in &sum.terms {
                    let Some(factor) = self.divide(product, *leaf) else { continue };
                    for bound in self.simplex.bounds(unknown).iter().flatten() {
                        let slack = self.exprs.shift(self.forms[unknown].expr, -&bound.value.0);
                        pairs.push((slack, factor, is_equation));
                    }
                }
            }
            for common in self.exprs.factors(product) {
                let Some(own) = self.divide(product, common) else { continue };
                for at in 0..self.products.all.len() {
                    if let Some(other) =
                        self.divide(self.products.all[at][0], common).filter(|&other| other != own)
                    {
                        pairs.push((self.exprs.subtract(own, other), common, false));
                    }
                }
            }
            pairs.extend([self.exprs.add(x, y), self.exprs.subtract(x, y)].map(|sum| (sum, sum, false)));
            pairs.dedup();
            for (left, right, is_equation) in pairs {
                if lemmas.len() == RELATIONS {
                    return lemmas;
                }
                let lemma = [self.exprs.multiply(left, right), left, right];
                let is_useful = match lemma.map(|sum| self.sign(sum)) {
                    [Some(product), Some(left), Some(right)] => product != left * right,
                    _ => {
                        is_equation
                            && self.may_grow(lemma[0])
                            && self.products.multiplied.insert((left, right))
                    }
                };
                lemmas.extend(is_useful.then_some(lemma));
            }
        }
        lemmas
    }

    fn sign(&self, sum: Expr) -> Option<i64> {
        self.exprs.linear(sum).terms.iter().all(|term| self.is_known(term.0)).then(|| self.value(sum).sign())
    }

    fn may_grow(&self, sum: Expr) -> bool {
        let degree = |term: &(Expr, Rational)| self.exprs.factors(term.0).len();
        self.products.all.len() < CROWD
            && self.exprs.linear(sum).terms.iter().all(|term| degree(term) <= self.products.degree)
    }

    fn rule_of_signs(&mut self, sums: [Expr; 3]) {
        // For each sum, that it is at most zero and that it is at least zero.
        let [product, left, right] = sums.map(|sum| [sum, self.exprs.negate(sum)].map(Literal::nonpositive));
        for (a, b) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            self.lemma(&[!left[a], !right[b], product[1 - (a ^ b)]]);
            self.lemma(&[left[a], right[b], !product[a ^ b]]);
        }
    }
}
