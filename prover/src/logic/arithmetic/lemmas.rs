//! Valid clauses about the applications that polynomials treat as atoms or monomials.

use super::{Constraint, Operation, Polynomial, Rational, Rounding, Signs, ceiling, floor};
use crate::logic::{Literal, Term, Terms};

type Lemmas = Vec<Vec<Constraint>>;

fn clause<const N: usize>(literals: [(&Polynomial, Signs); N]) -> Vec<Constraint> {
    literals.into_iter().map(|(polynomial, signs)| Constraint::new(polynomial, signs)).collect()
}

/// What the operation at the top of a normal atom means. Of a division by zero it says nothing.
pub(crate) fn definition(terms: &mut Terms, term: Term) -> Option<Lemmas> {
    let operation = terms.operation(term)?;
    let arguments = [0, operation.arity() - 1].map(|position| terms.arg(term, position));
    let ([x, y], it) = (arguments.map(|argument| Polynomial::read(terms, argument)), Polynomial::atom(term));
    let by_sign = |above: &Polynomial, below: &Polynomial| {
        vec![
            clause([(&x, Signs::NEGATIVE), (&it.minus(above), Signs::ZERO)]),
            clause([(&x, Signs::NOT_NEGATIVE), (&it.minus(below), Signs::ZERO)]),
        ]
    };
    Some(match operation {
        Operation::ToInt => division(Rounding::Floored, &x, &Polynomial::number(1), &x.minus(&it)),
        Operation::Abs => by_sign(&x, &x.negated()),
        Operation::Truncate => by_sign(&floor(terms, &x), &ceiling(terms, &x)),
        Operation::Round => {
            let shifted = x.plus(&Polynomial::number(Rational::HALF));
            let nearest = floor(terms, &shifted);
            let even =
                floor(terms, &x.plus(&Polynomial::number(1)).scaled(&Rational::HALF)).scaled(&2.into());
            let tie = shifted.minus(&nearest);
            vec![
                clause([(&tie, Signs::ZERO), (&it.minus(&nearest), Signs::ZERO)]),
                clause([(&tie, Signs::NOT_ZERO), (&it.minus(&even), Signs::ZERO)]),
            ]
        }
        Operation::Quotient => {
            vec![clause([(&y, Signs::ZERO), (&it.times(terms, &y)?.minus(&x), Signs::ZERO)])]
        }
        Operation::IntegralQuotient(rounding) => division(rounding, &x, &y, &x.minus(&it.times(terms, &y)?)),
        Operation::Remainder(rounding) => {
            let quotient = Polynomial::atom(terms.operate(Operation::IntegralQuotient(rounding), &arguments));
            let gap = x.minus(&quotient.times(terms, &y)?).minus(&it);
            let mut lemmas = division(rounding, &x, &y, &it);
            lemmas.push(clause([(&y, Signs::ZERO), (&gap, Signs::ZERO)]));
            lemmas
        }
        _ => return None,
    })
}

/// For `$is_rat(x)`, that it makes `x` the value of `$to_rat(x)`.
pub(crate) fn rational_value(terms: &mut Terms, test: Term) -> [Literal; 2] {
    let real = terms.arg(test, 0);
    let rational = terms.operate(Operation::ToRat, &[real]);
    let back = if terms.sort(real) == terms.sort(rational) {
        rational
    } else {
        terms.operate(Operation::ToReal, &[rational])
    };
    let real =
        if terms.sort(real) == terms.sort(back) { real } else { terms.operate(Operation::ToReal, &[real]) };
    [Literal::predicate(false, test), Literal::equation(true, back, real)]
}

fn division(
    rounding: Rounding,
    dividend: &Polynomial,
    divisor: &Polynomial,
    remainder: &Polynomial,
) -> Lemmas {
    let constraint = |(sum, signs)| Constraint { polynomial: Polynomial(sum), signs };
    rounding
        .lemmas(&dividend.0, &divisor.0, &remainder.0)
        .into_iter()
        .map(|it| it.map(constraint).into())
        .collect()
}

/// How the sign of a product of atoms follows from those of its two arguments.
pub(crate) fn sign_rules(terms: &Terms, product: Term) -> Option<Lemmas> {
    let [it, x, y] =
        [product, terms.arg(product, 0), terms.arg(product, 1)].map(|it| Polynomial::read(terms, it));
    let [(factors, _)] = it.summands() else { return None };
    let mut lemmas = Lemmas::new();
    if factors.chunks(2).all(|pair| matches!(pair, [a, b] if a == b)) {
        lemmas.push(clause([(&Polynomial::monomial(factors.clone()), Signs::NOT_NEGATIVE)]));
    }
    if terms.is_ground(product) {
        lemmas.extend([&x, &y].map(|factor| clause([(factor, Signs::NOT_ZERO), (&it, Signs::ZERO)])));
        for (a, b) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let sign = |signs: Signs, factor: i64| signs.times(&factor.into());
            let (first, second) = (sign(Signs::NOT_POSITIVE, a), sign(Signs::NOT_POSITIVE, b));
            lemmas.push(clause([(&x, first), (&y, second), (&it, sign(Signs::POSITIVE, a * b))]));
        }
    }
    Some(lemmas)
}
