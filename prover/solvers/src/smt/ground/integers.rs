//! Branch and cut. A cut is a branch on a sum of integers that the tight constraints fix at a fraction, so that both
//! sides fail at once (Dillig, Dillig and Aiken: cuts from proofs). It needs no lemma of its own.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Solver;
use super::simplex::Unknown;
use crate::number::{Rational, merge};
use crate::smt::syntax::{Expr, Literal, Shape, Sort};

/// The most constraints that a cut is drawn from.
const CONSTRAINTS: usize = 120;
/// The most binary digits in the coefficient of a cut.
const DIGITS: usize = 80;

type Terms = Vec<(Expr, Rational)>;

impl Solver {
    /// The integer terms whose values are not.
    pub(super) fn fractional(&self) -> Vec<Expr> {
        let fractions = self.forms.iter().zip(&self.solution).filter(|(_, value)| !value.is_integer());
        let is_leaf = |&expr: &Expr| !matches!(self.exprs.shape(expr), Shape::Sum(_));
        fractions
            .map(|(form, _)| form.expr)
            .filter(|&expr| self.exprs.sort(expr) == Sort::Integer)
            .filter(is_leaf)
            .collect()
    }

    /// Makes an atom that the present values satisfy in neither way.
    pub(super) fn branch(&mut self, fractional: &[Expr]) {
        self.branches += 1;
        let leaf = fractional[fastrand::Rng::with_seed(self.branches).usize(..fractional.len())];
        let cut = match self.branches % 4 {
            0 | 2 => self.cut(leaf, 1),
            1 => self.cut(leaf, 2),
            _ => None,
        };
        let sum = cut.unwrap_or(leaf);
        let excess = self.exprs.shift(sum, -&self.value(sum).floor());
        let lit = self.lit(Literal::nonpositive(excess));
        self.heed(lit);
        self.heed(!lit);
    }

    /// The sums that are at so many of their bounds, as far as they are connected to `leaf`. The most confined come
    /// last, and of those the oldest: a cut from the problem's own constraints is worth more than one from branches.
    fn tight_around(&mut self, leaf: Expr, tightness: usize) -> Vec<Terms> {
        let mut occurrences: FxHashMap<Expr, Vec<Unknown>> = FxHashMap::default();
        for (unknown, form) in self.forms.iter().enumerate() {
            self.exprs.work += 3;
            if self.simplex.tightness(unknown) >= tightness {
                for term in &self.exprs.linear(form.expr).terms {
                    self.exprs.work += 10;
                    occurrences.entry(term.0).or_default().push(unknown);
                }
            }
        }
        let (mut tight, mut seen, mut open) = (Vec::new(), FxHashSet::default(), vec![leaf]);
        while let Some(leaf) = open.pop().filter(|_| tight.len() < CONSTRAINTS) {
            for unknown in occurrences.remove(&leaf).into_iter().flatten().filter(|&it| seen.insert(it)) {
                open.extend(self.exprs.linear(self.forms[unknown].expr).terms.iter().map(|term| term.0));
                tight.push(unknown);
            }
        }
        tight.sort_by_key(|&unknown| {
            let newest = self.simplex.bounds(unknown).iter().flatten().map(|bound| bound.reason).max();
            (self.simplex.tightness(unknown), std::cmp::Reverse(newest))
        });
        tight.into_iter().map(|unknown| self.exprs.linear(self.forms[unknown].expr).terms.clone()).collect()
    }

    /// Changes the basis of the integer lattice until each tight constraint fixes one coordinate, as for the Hermite
    /// normal form. Gives a coordinate with a fractional value: a fixed one, if there is one.
    fn cut(&mut self, leaf: Expr, tightness: usize) -> Option<Expr> {
        let mut equations = self.tight_around(leaf, tightness);
        self.eliminate_reals(&mut equations);

        // A coordinate goes by the name of the leaf that it started as.
        let mut basis: FxHashMap<Expr, Expr> =
            equations.iter().flatten().map(|term| (term.0, term.0)).collect();
        while let Some(mut equation) = equations.pop() {
            while equation.len() > 1 {
                let least = (0..equation.len()).min_by_key(|&at| equation[at].1.abs())?;
                let (pivot, unit) = equation[least].clone();
                let others = equation.iter().filter(|term| term.0 != pivot);
                let steps: Terms = others.map(|(name, factor)| (*name, (factor / &unit).round())).collect();
                if steps.iter().any(|step| step.1.bits() > DIGITS) {
                    return None;
                }
                let mut parts: Terms = steps.iter().map(|(name, step)| (basis[name], step.clone())).collect();
                parts.push((basis[&pivot], Rational::ONE));
                basis.insert(pivot, self.exprs.combine(&parts, Rational::ZERO));
                for terms in equations.iter_mut().chain([&mut equation]) {
                    self.exprs.work += 2;
                    if let Some(factor) = coefficient(terms, pivot) {
                        self.exprs.work += (terms.len() + steps.len()) as u64 * 2 * factor.cost();
                        *terms = merge(std::mem::take(terms), &-&factor, &steps, |_, _| ());
                    }
                }
            }
            let Some(&(fixed, _)) = equation.first() else { continue };
            let coordinate = basis.remove(&fixed)?;
            if !self.value(coordinate).is_integer() {
                return self.modest(coordinate);
            }
            equations.iter_mut().for_each(|terms| terms.retain(|term| term.0 != fixed));
        }
        self.modest(basis.into_values().filter(|&free| !self.value(free).is_integer()).min()?)
    }

    fn modest(&self, sum: Expr) -> Option<Expr> {
        self.exprs.linear(sum).terms.iter().all(|term| term.1.bits() <= DIGITS).then_some(sum)
    }

    /// Leaves the equations that follow among the integers.
    fn eliminate_reals(&mut self, equations: &mut Vec<Terms>) {
        let mut integral = Vec::new();
        while let Some(equation) = equations.pop() {
            let Some((real, unit)) = equation.iter().find(|term| self.exprs.sort(term.0) != Sort::Integer)
            else {
                integral.push(equation);
                continue;
            };
            for terms in equations.iter_mut() {
                self.exprs.work += 2;
                if let Some(factor) = coefficient(terms, *real) {
                    self.exprs.work += (terms.len() + equation.len()) as u64 * 2 * factor.cost();
                    *terms = merge(std::mem::take(terms), &-&(&factor / unit), &equation, |_, _| ());
                }
            }
        }
        equations.extend(integral.into_iter().rev());
    }
}

fn coefficient(terms: &Terms, leaf: Expr) -> Option<Rational> {
    terms.binary_search_by_key(&leaf, |term| term.0).ok().map(|at| terms[at].1.clone())
}
