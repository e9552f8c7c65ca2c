//! The interpreted functions and predicates, and what they mean.

use solvers::number::{Rational, Rounding};

/// A function or predicate of arithmetic. Each exists for every numeric sort, which all its arguments have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Less,
    LessEq,
    Greater,
    GreaterEq,
    IsInt,
    IsRat,
    Minus,
    Sum,
    Difference,
    Product,
    /// Exact; that of two integers is a rational.
    Quotient,
    IntegralQuotient(Rounding),
    Remainder(Rounding),
    Abs,
    Floor,
    Ceiling,
    Truncate,
    /// To the nearest integral value, and from halfway to the even one.
    Round,
    /// The floor, as an integer.
    ToInt,
    /// Unspecified on an irrational number.
    ToRat,
    ToReal,
}

/// What an operation gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(Rational),
    Truth(bool),
}

use Operation::*;
use Rounding::*;

const NAMES: [(&str, Operation); 25] = [
    ("$less", Less),
    ("$lesseq", LessEq),
    ("$greater", Greater),
    ("$greatereq", GreaterEq),
    ("$is_int", IsInt),
    ("$is_rat", IsRat),
    ("$uminus", Minus),
    ("$sum", Sum),
    ("$difference", Difference),
    ("$product", Product),
    ("$quotient", Quotient),
    ("$quotient_e", IntegralQuotient(Euclidean)),
    ("$quotient_t", IntegralQuotient(Truncated)),
    ("$quotient_f", IntegralQuotient(Floored)),
    ("$remainder_e", Remainder(Euclidean)),
    ("$remainder_t", Remainder(Truncated)),
    ("$remainder_f", Remainder(Floored)),
    ("$abs", Abs),
    ("$floor", Floor),
    ("$ceiling", Ceiling),
    ("$truncate", Truncate),
    ("$round", Round),
    ("$to_int", ToInt),
    ("$to_rat", ToRat),
    ("$to_real", ToReal),
];

impl Operation {
    pub(crate) fn named(spelling: &str) -> Option<Operation> {
        NAMES.iter().find(|(name, _)| *name == spelling).map(|&(_, operation)| operation)
    }

    pub(crate) fn name(self) -> &'static str {
        NAMES.iter().find(|(_, operation)| *operation == self).expect("every operation has a name").0
    }

    pub(crate) fn arity(self) -> usize {
        match self {
            IsInt | IsRat | Minus | Abs | Floor | Ceiling | Truncate | Round | ToInt | ToRat | ToReal => 1,
            _ => 2,
        }
    }

    /// None for a division by zero. There each quotient and remainder is a function of the dividend, of which
    /// nothing is known.
    pub(crate) fn evaluate(self, arguments: &[&Rational]) -> Option<Value> {
        let (x, y) = (arguments[0], arguments[self.arity() - 1]);
        let truth = |holds| Some(Value::Truth(holds));
        Some(Value::Number(match self {
            Less => return truth(x < y),
            LessEq => return truth(x <= y),
            Greater => return truth(x > y),
            GreaterEq => return truth(x >= y),
            IsInt => return truth(x.is_integer()),
            IsRat => return truth(true),
            Quotient | IntegralQuotient(_) | Remainder(_) if y.is_zero() => return None,
            Minus => -x,
            Sum => x + y,
            Difference => x - y,
            Product => x * y,
            Quotient => x / y,
            IntegralQuotient(rounding) => rounding.quotient(x, y),
            Remainder(rounding) => rounding.remainder(x, y),
            Abs => x.abs(),
            Floor | ToInt => x.floor(),
            Ceiling => x.ceiling(),
            Truncate => x.truncate(),
            Round => x.round(),
            ToRat | ToReal => x.clone(),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::arithmetic::parse_numeral;

    #[test]
    fn rounding_follows_the_standard() {
        for case in [
            "$quotient_e -7 2 -4",
            "$quotient_e -7 -2 4",
            "$remainder_e -7 -2 1",
            "$quotient_t -7 2 -3",
            "$remainder_t -7 2 -1",
            "$quotient_f 7 -2 -4",
            "$remainder_f 7 -2 -1",
            "$remainder_e 7/2 1 1/2",
            "$to_int -0.5 -1",
            "$ceiling -1.5 -1",
            "$truncate -1.5 -1",
            "$round 2.5 2",
            "$round 3.5 4",
            "$round -0.5 0",
            "$round -1.5 -2",
            "$round 2.51 3",
        ] {
            let (name, numbers) = case.split_once(' ').unwrap();
            let mut numbers: Vec<Rational> = numbers.split(' ').filter_map(parse_numeral).collect();
            let expected = numbers.pop().map(Value::Number);
            let arguments: Vec<&Rational> = numbers.iter().collect();
            assert_eq!(Operation::named(name).unwrap().evaluate(&arguments), expected, "{case}");
        }
        assert_eq!(Remainder(Floored).evaluate(&[&Rational::ONE, &Rational::ZERO]), None);
    }
}
