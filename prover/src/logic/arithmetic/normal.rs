//! Normal forms of terms: each numeric one is a polynomial, evaluated as far as it goes.
//!
//! Differences, ceilings, and quotients and remainders by numerals are all expressed by sums, products and
//! floors. A floor is `$quotient_e` by a numeral if its atoms are integers, and `$to_int` otherwise.

use super::{Monomial, Operation, Polynomial, Rational, Rounding, Value};
use crate::logic::{Args, Sort, Term, Terms};

/// A term or an atom with its numeric subterms in normal form.
pub(crate) fn normal_form(terms: &mut Terms, term: Term) -> Term {
    if terms.size(term) == 1 {
        return term;
    }
    let sort = terms.sort(term);
    if sort.is_numeric() && terms.operation(term).is_some() {
        normal_polynomial(terms, term).write(terms, sort)
    } else {
        terms.map_args(term, normal_form)
    }
}

/// The value of a numeric term, over atoms in normal form.
pub(crate) fn normal_polynomial(terms: &mut Terms, term: Term) -> Polynomial {
    let (mut summands, mut open) = (Vec::new(), vec![(term, true)]);
    while let Some((term, positive)) = open.pop() {
        terms.tick(10);
        let part = match terms.operation(term) {
            Some(operation @ (Operation::Sum | Operation::Difference)) => {
                open.push((terms.arg(term, 0), positive));
                open.push((terms.arg(term, 1), positive == (operation == Operation::Sum)));
                continue;
            }
            Some(operation) => apply(terms, operation, term),
            None => match terms.number(term) {
                Some(value) => Polynomial::number(value.clone()),
                None => Polynomial::atom(normal_form(terms, term)),
            },
        };
        summands.extend(if positive { part } else { part.negated() }.into_summands());
    }
    summands.into_iter().collect()
}

fn apply(terms: &mut Terms, operation: Operation, term: Term) -> Polynomial {
    let sort = terms.sort(terms.arg(term, 0));
    let arguments = Args::from_slice(terms.args(term));
    let arguments: Vec<Polynomial> = arguments.into_iter().map(|it| normal_polynomial(terms, it)).collect();
    simplify(terms, operation, &arguments, sort).unwrap_or_else(|| atom(terms, operation, &arguments, sort))
}

fn atom(terms: &mut Terms, operation: Operation, arguments: &[Polynomial], sort: Sort) -> Polynomial {
    let arguments: Args = arguments.iter().map(|argument| argument.write(terms, sort)).collect();
    Polynomial::atom(terms.operate(operation, &arguments))
}

/// None if the application is an atom.
fn simplify(
    terms: &mut Terms,
    operation: Operation,
    arguments: &[Polynomial],
    sort: Sort,
) -> Option<Polynomial> {
    use Operation::*;
    let (x, y) = (&arguments[0], &arguments[arguments.len() - 1]);
    let divisor = || y.value().filter(|value| !value.is_zero());
    let exact = |terms: &Terms| x.times(terms, &Polynomial::number(&Rational::ONE / &divisor()?));
    Some(match operation {
        Minus => x.negated(),
        Product => x.times(terms, y)?,
        Quotient => exact(terms)?,
        ToReal => x.clone(),
        ToRat if x.sort(terms) != Sort::REAL => x.clone(),
        Floor | ToInt => floor(terms, x),
        Ceiling => ceiling(terms, x),
        Truncate | Round if x.fits(terms, Sort::INTEGER) => x.clone(),
        IntegralQuotient(rounding) if rounding != Rounding::Truncated => {
            let exact = exact(terms)?;
            let is_upward = rounding == Rounding::Euclidean && divisor()? < Rational::ZERO;
            if is_upward { ceiling(terms, &exact) } else { floor(terms, &exact) }
        }
        Remainder(rounding) => {
            let (divisor, division) = (divisor()?, IntegralQuotient(rounding));
            let quotient = simplify(terms, division, arguments, sort);
            x.minus(&quotient.unwrap_or_else(|| atom(terms, division, arguments, sort)).scaled(&divisor))
        }
        _ => match operation.evaluate(&[&x.value()?, &y.value()?][..operation.arity()])? {
            Value::Number(value) => Polynomial::number(value),
            Value::Truth(_) => unreachable!("a term is no atom"),
        },
    })
}

/// The greatest integer that is at most `value`. Integral summands are taken out of it.
pub(crate) fn floor(terms: &mut Terms, value: &Polynomial) -> Polynomial {
    let is_integral = |monomial: &Monomial| monomial.iter().all(|&atom| terms.sort(atom) == Sort::INTEGER);
    let summands = value.clone().into_summands().filter(|summand| is_integral(&summand.0));
    let whole: Polynomial = summands.map(|(monomial, k)| (monomial, k.floor())).collect();
    let rest = value.minus(&whole);
    whole.plus(&match rest.sort(terms) {
        _ if rest.value().is_some() => Polynomial::default(),
        Sort::INTEGER => {
            let divisor = rest.0.content().denominator();
            let dividend = floor(terms, &rest.scaled(&divisor));
            let division = Operation::IntegralQuotient(Rounding::Euclidean);
            atom(terms, division, &[dividend, Polynomial::number(divisor)], Sort::INTEGER)
        }
        sort => atom(terms, Operation::ToInt, &[rest], sort),
    })
}

pub(crate) fn ceiling(terms: &mut Terms, value: &Polynomial) -> Polynomial {
    floor(terms, &value.negated()).negated()
}
