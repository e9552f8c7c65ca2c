//! Arithmetic normalisation: terms are evaluated to polynomials, and comparisons are cancelled down.
//!
//! An inequality becomes `$less` between a [form](Constraint::separate) and a numeral. An equation is solved for
//! a maximal monomial. Of two literals on one form, one that implies the other goes.

use super::{Redundant, Simplified};
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::workspace::Workspace;
use crate::logic::arithmetic::{
    Constraint, Monomial, Operation, Polynomial, Range, Rational, Signs, floor, normal_form,
    normal_polynomial,
};
use crate::logic::{Literal, Sort, Term};

pub(super) fn simplify(work: &mut Workspace, id: ClauseId) -> Simplified {
    let old = Literals::from_slice(work.clauses.literals(id));
    let mut kept: Vec<(Literal, Option<(Term, Range)>)> = Vec::with_capacity(old.len());
    for &literal in &old {
        let literal = match normal_literal(work, literal) {
            Ok(literal) => literal,
            Err(true) => return Err(Redundant),
            Err(false) => continue,
        };
        let own = Range::read(work.terms, literal);
        if let Some((form, range)) = &own {
            let ranges = || kept.iter().flat_map(|it| &it.1).filter(|it| it.0 == *form).map(|it| &it.1);
            if ranges().any(|other| range.complement().implies(other)) {
                return Err(Redundant);
            } else if ranges().any(|other| range.implies(other)) {
                continue;
            }
            kept.retain(|(_, other)| !other.as_ref().is_some_and(|it| it.0 == *form && it.1.implies(range)));
        }
        kept.push((literal, own));
    }
    let new: Literals = kept.into_iter().map(|it| it.0).collect();
    if new.iter().map(|it| it.canonical()).eq(old.iter().map(|it| it.canonical())) {
        return Ok(id);
    }
    Ok(work.clauses.simplified(&new, Rule("normalisation"), &[id]))
}

/// The literal's normal form, or else its truth value.
fn normal_literal(work: &mut Workspace, literal: Literal) -> Result<Literal, bool> {
    let terms = &mut *work.terms;
    let constraint = if let Some((sides, signs)) = Constraint::sides(terms, literal) {
        let [left, right] = sides.map(|side| normal_polynomial(terms, side));
        Constraint { polynomial: left.minus(&right), signs }
    } else {
        let literal = literal.map(|side| normal_form(terms, side));
        let Some(test) = terms.operation(literal.left) else { return Ok(literal) };
        let argument = terms.arg(literal.left, 0);
        let value = Polynomial::read(terms, argument);
        match test {
            Operation::IsRat if value.sort(terms) != Sort::REAL => return Err(literal.positive),
            Operation::IsRat => {
                let argument = value.irrational_part(terms).write(terms, Sort::REAL);
                return Ok(Literal::predicate(literal.positive, terms.operate(test, &[argument])));
            }
            // Variable elimination does better with this one.
            _ if !literal.positive && argument.is_variable() && argument.variable_sort() != Sort::INTEGER => {
                return Ok(literal);
            }
            _ => {
                let signs = if literal.positive { Signs::ZERO } else { Signs::NOT_ZERO };
                Constraint { polynomial: value.minus(&floor(terms, &value)), signs }
            }
        }
    };
    let (form, range) = constraint.separate(terms)?;
    if range.signs.is_bound() {
        let sort = form.sort(terms);
        let form = form.write(terms, sort);
        return Ok(range.write(terms, form));
    }
    let [left, right] = solve(work, &form, range.value.clone());
    Ok(Literal::equation(range.signs == Signs::ZERO, left, right))
}

/// The sides of `form = value`. The left one is a maximal monomial, if possible an application by itself.
fn solve(work: &mut Workspace, form: &Polynomial, value: Rational) -> [Term; 2] {
    let Workspace { terms, order, .. } = work;
    let (sort, whole) = (form.sort(terms), form.minus(&Polynomial::number(value)));
    let summands = form.ordered(terms);
    let rank = |(monomial, k): &&(Monomial, &Rational)| {
        let is_maximal = summands.len() == 1 || order.is_maximal(terms, monomial, form);
        let is_bare = sort != Sort::INTEGER || k.abs() == Rational::ONE;
        (!is_maximal, monomial.iter().all(|atom| atom.is_variable()), monomial.len() > 1, !is_bare)
    };
    let (monomial, k) = summands.iter().min_by_key(rank).expect("a form has a summand");
    let mut left = Polynomial::monomial(monomial.clone());
    let mut right = left.minus(&whole.scaled(&(&Rational::ONE / k)));
    if !right.fits(terms, sort) {
        let size = k.abs();
        (left, right) = (left.scaled(&size), right.scaled(&size));
    }
    [left, right].map(|side| side.write(terms, sort))
}
