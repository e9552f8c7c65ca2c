//! Division with a remainder.

use super::{Linear, Rational, Signs};

/// How a quotient is made integral.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// So that the remainder is not negative.
    Euclidean,
    /// Towards zero.
    Truncated,
    /// Downwards.
    Floored,
}

impl Rounding {
    /// The integral quotient, by a divisor that is not zero.
    pub fn quotient(self, dividend: &Rational, divisor: &Rational) -> Rational {
        let exact = dividend / divisor;
        match self {
            Rounding::Truncated => exact.truncate(),
            Rounding::Euclidean if divisor.sign() < 0 => exact.ceiling(),
            Rounding::Euclidean | Rounding::Floored => exact.floor(),
        }
    }

    /// What that leaves of the dividend.
    pub fn remainder(self, dividend: &Rational, divisor: &Rational) -> Rational {
        dividend - &(divisor * &self.quotient(dividend, divisor))
    }

    /// Clauses which say that the remainder is smaller than the divisor, and has the sign of 1, of the dividend or of
    /// the divisor. Each literal says that a sum has one of some signs. They all hold if the divisor is zero.
    pub fn lemmas<K: Clone + Ord>(
        self,
        dividend: &Linear<K>,
        divisor: &Linear<K>,
        remainder: &Linear<K>,
    ) -> Vec<[(Linear<K>, Signs); 3]> {
        let model = match self {
            Rounding::Euclidean => &Rational::ONE.into(),
            Rounding::Truncated => dividend,
            Rounding::Floored => divisor,
        };
        let mut lemmas = Vec::new();
        for sign in [Rational::ONE, Rational::MINUS_ONE] {
            let (other_sign, remainder) =
                (|| (model.clone(), Signs::NEGATIVE.times(&sign)), remainder * &sign);
            lemmas.push([
                other_sign(),
                (divisor.clone(), Signs::ZERO),
                (remainder.clone(), Signs::NOT_NEGATIVE),
            ]);
            for size in [divisor.clone(), -divisor] {
                let room = &size - &remainder;
                lemmas.push([other_sign(), (size, Signs::NOT_POSITIVE), (room, Signs::POSITIVE)]);
            }
        }
        lemmas
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lemmas_admit_the_remainder_and_no_other() {
        for rounding in [Rounding::Euclidean, Rounding::Truncated, Rounding::Floored] {
            let triples =
                (-7..=7).flat_map(|x| (-4..=4).flat_map(move |y| (-8..=8).map(move |q| [x, y, x - q * y])));
            for [x, y, rest] in triples.map(|numbers| numbers.map(Rational::from)) {
                let [dividend, divisor, remainder] = [&x, &y, &rest].map(|it| Linear::<()>::from(it.clone()));
                let holds = |(sum, signs): &(Linear<()>, Signs)| signs.admits(&sum.constant);
                let lemmas = rounding.lemmas(&dividend, &divisor, &remainder);
                let is_right = y.is_zero() || rest == rounding.remainder(&x, &y);
                assert_eq!(
                    lemmas.iter().all(|lemma| lemma.iter().any(holds)),
                    is_right,
                    "{rounding:?} {x} {y} {rest}"
                );
            }
        }
    }
}
