//! From literals to propositional variables, and from expressions to the theories.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use super::simplex::{Bound, Delta, Unknown};
use super::{Form, Origin, Solver};
use crate::number::{Linear, Rational};
use crate::sat::Lit;
use crate::smt::syntax::{Atom, Expr, Literal, Shape, Sort};

impl Solver {
    /// The propositional literal for a literal, which from now on has a value in each model.
    pub fn lit(&mut self, literal: Literal) -> Lit {
        self.exprs.work += 4;
        if !self.lits.contains_key(&literal.atom) {
            literal.sides().for_each(|side| self.register(side));
        }
        // The axioms of a side may have brought the atom.
        let lit = self.lits.get(&literal.atom).copied().unwrap_or_else(|| {
            let lit = match literal.atom {
                Atom::Holds(expr) => self.predicate(expr),
                Atom::Equal(left, right) => self.equation(left, right),
                Atom::Nonpositive(expr) => self.comparison(expr),
            };
            self.lits.insert(literal.atom, lit);
            lit
        });
        if literal.positive { lit } else { !lit }
    }

    /// A new literal that no theory knows of. It has no [`meaning`](Self::meaning) to speak of.
    pub fn proposition(&mut self) -> Lit {
        self.new_lit(Literal::holds(Expr::TRUE))
    }

    pub(super) fn is_known(&self, expr: Expr) -> bool {
        self.known.get(expr.index()) == Some(&true)
    }

    /// Gives an expression a value in each model from now on.
    pub fn register(&mut self, expr: Expr) {
        if self.is_known(expr) {
            return;
        }
        self.exprs.parts(expr).into_iter().for_each(|part| self.register(part));
        self.known.resize(self.exprs.count(), false);
        if std::mem::replace(&mut self.known[expr.index()], true)
            || matches!(self.exprs.shape(expr), Shape::Sum(_))
        {
            return;
        }
        self.exprs.work += 30;
        if self.exprs.sort(expr).is_numeric() {
            let start = if self.spread { 7 * self.forms.len() as i64 } else { 0 };
            let unknown = self.simplex.add_unknown(start.into());
            self.add_form(expr, unknown);
        }
        if let Some((function, args @ [_, ..])) = self.exprs.application(expr) {
            self.congruence.add(expr, function, args);
            self.has_classes = true;
            self.applications.push(expr);
            self.axiomatise(expr);
        }
    }

    fn add_form(&mut self, expr: Expr, unknown: Unknown) {
        self.unknowns.insert(expr, unknown);
        self.forms.push(Form { expr, atoms: BTreeMap::new() });
    }

    fn new_lit(&mut self, meaning: Literal) -> Lit {
        self.exprs.work += 40;
        self.meanings.push(meaning);
        self.bounds.push(None);
        self.relevant.extend([!self.simplex.is_sparing; 2]);
        self.sat.new_var().positive()
    }

    fn constant(&self, holds: bool) -> Lit {
        if holds { self.truth } else { !self.truth }
    }

    fn predicate(&mut self, expr: Expr) -> Lit {
        let lit = self.new_lit(Literal::holds(expr));
        if !self.exprs.parts(expr).is_empty() {
            self.congruence.watch(lit, expr, Expr::TRUE);
            self.congruence.watch(!lit, expr, Expr::FALSE);
        }
        lit
    }

    fn equation(&mut self, left: Expr, right: Expr) -> Lit {
        if left == right {
            return self.truth;
        }
        let difference = self.exprs.difference(Atom::Equal(left, right));
        if difference.is_some_and(|difference| self.exprs.numeral(difference).is_some()) {
            return !self.truth;
        }
        self.has_classes |= difference.is_none();
        let lit = self.new_lit(Literal::equal(left, right));
        self.congruence.watch(lit, left, right);
        if let Some(difference) = difference {
            let [below, above] =
                [difference, self.exprs.negate(difference)].map(|side| self.comparison(side));
            for clause in [&[!lit, below][..], &[!lit, above], &[lit, !below, !above]] {
                self.add_lits(clause, Origin::Lemma);
            }
        }
        lit
    }

    /// Turns `expr <= 0` into a bound on a sum whose coefficients are coprime integers, the first positive.
    fn comparison(&mut self, expr: Expr) -> Lit {
        let sum = self.exprs.linear(expr);
        let Some((_, first)) = sum.terms.first() else { return self.constant(sum.constant.sign() <= 0) };
        let is_upper = first.sign() > 0;
        let content = sum.content();
        let divisor = if is_upper { content } else { -&content };
        let terms = sum.terms.iter().map(|(leaf, factor)| (*leaf, factor / &divisor)).collect();
        let form = self.exprs.sum(Linear { terms, constant: Rational::ZERO });
        let limit = -&(&sum.constant / &divisor);
        // A lower bound is the negation of a strict upper one.
        let (upper, lower) = if self.exprs.sort(form) == Sort::Integer {
            let upper = if is_upper { limit.floor() } else { &limit.ceiling() - &Rational::ONE };
            (Delta(upper.clone(), Rational::ZERO), Delta(&upper + &Rational::ONE, Rational::ZERO))
        } else {
            let offset = i64::from(is_upper);
            (Delta(limit.clone(), (offset - 1).into()), Delta(limit, offset.into()))
        };
        let unknown = self.unknown(form);
        let lit = self.forms[unknown].atoms.get(&upper).copied().unwrap_or_else(|| {
            let lit = self.new_lit(Literal::nonpositive(expr).signed(is_upper));
            self.order(unknown, &upper, lit);
            let bounds = [Bound { value: lower, reason: !lit }, Bound { value: upper, reason: lit }];
            self.bounds[lit.var().index()] = Some((unknown, bounds));
            lit
        });
        if is_upper { lit } else { !lit }
    }

    fn unknown(&mut self, form: Expr) -> Unknown {
        self.unknowns.get(&form).copied().unwrap_or_else(|| {
            let sum = self.exprs.linear(form);
            let terms: Vec<_> =
                sum.terms.iter().map(|(leaf, factor)| (self.unknowns[leaf], factor.clone())).collect();
            let unknown = self.simplex.add_sum(&terms);
            self.add_form(form, unknown);
            unknown
        })
    }

    /// Puts a new upper bound between its neighbours, so that unit propagation compares bounds.
    fn order(&mut self, unknown: Unknown, upper: &Delta, lit: Lit) {
        let atoms = &mut self.forms[unknown].atoms;
        let stronger = atoms.range(..upper).next_back().map(|(_, &stronger)| [!stronger, lit]);
        let weaker = atoms.range((Excluded(upper), Unbounded)).next().map(|(_, &weaker)| [!lit, weaker]);
        atoms.insert(upper.clone(), lit);
        stronger.into_iter().chain(weaker).for_each(|clause| self.add_idle(&clause, Origin::Lemma));
    }
}
