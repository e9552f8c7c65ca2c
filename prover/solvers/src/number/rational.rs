//! Exact numbers that stay in machine words while they fit.

use std::cmp::Ordering;
use std::fmt;
use std::num::NonZeroI64;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_ratio::RBig;

/// A rational number. Each has one representation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rational(Repr);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    /// In lowest terms, with a positive denominator and a numerator above `i64::MIN`.
    Small(i64, NonZeroI64),
    Big(Box<RBig>),
}

use Repr::{Big, Small};

const UNIT: NonZeroI64 = NonZeroI64::new(1).unwrap();

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl Rational {
    /// 0.
    pub const ZERO: Rational = Rational(Small(0, UNIT));
    /// 1.
    pub const ONE: Rational = Rational(Small(1, UNIT));
    /// −1.
    pub const MINUS_ONE: Rational = Rational(Small(-1, UNIT));
    /// ½.
    pub const HALF: Rational = Rational(Small(1, NonZeroI64::new(2).unwrap()));

    /// The denominator is positive.
    fn reduced(numerator: i128, denominator: i128) -> Rational {
        if let (Ok(numerator), Ok(denominator)) = (i64::try_from(numerator), i64::try_from(denominator))
            && numerator != i64::MIN
        {
            let common = gcd(numerator.unsigned_abs(), denominator as u64) as i64;
            return Rational(Small(
                numerator / common,
                NonZeroI64::new(denominator / common).unwrap_or(UNIT),
            ));
        }
        RBig::from_parts(numerator.into(), denominator.unsigned_abs().into()).into()
    }

    #[inline]
    fn parts(&self) -> Option<(i128, i128)> {
        match self.0 {
            Small(numerator, denominator) => Some((numerator.into(), denominator.get().into())),
            Big(_) => None,
        }
    }

    /// Its value, if it is an integer that fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        if let Small(value, UNIT) = self.0 { Some(value) } else { None }
    }

    /// The same number, as `dashu` has it.
    pub fn to_big(&self) -> RBig {
        match &self.0 {
            Small(numerator, denominator) => {
                RBig::from_parts((*numerator).into(), denominator.get().unsigned_abs().into())
            }
            Big(big) => (**big).clone(),
        }
    }

    /// Whether it is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Small(0, _))
    }

    /// −1, 0 or 1.
    #[inline]
    pub fn sign(&self) -> i64 {
        match &self.0 {
            Small(numerator, _) => numerator.signum(),
            Big(big) => 1 - 2 * i64::from(*big.numerator() < IBig::ZERO),
        }
    }

    /// Whether its denominator is 1.
    #[inline]
    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Small(_, denominator) => *denominator == UNIT,
            Big(big) => big.denominator().is_one(),
        }
    }

    /// The binary digits of numerator and denominator together.
    pub fn bits(&self) -> usize {
        match &self.0 {
            Small(numerator, denominator) => {
                (128 - numerator.unsigned_abs().leading_zeros() - denominator.leading_zeros()) as usize
            }
            Big(big) => big.numerator().unsigned_abs().bit_len() + big.denominator().bit_len(),
        }
    }

    /// The units of work that an operation on it takes.
    #[inline]
    pub fn cost(&self) -> u64 {
        match self.0 {
            Small(_, UNIT) => 1,
            Small(..) => 5,
            Big(_) => 60 + (self.bits() as u64 / 32).pow(2),
        }
    }

    /// Its absolute value.
    pub fn abs(&self) -> Rational {
        if self.sign() < 0 { -self } else { self.clone() }
    }

    /// The greatest integer that is not above it.
    pub fn floor(&self) -> Rational {
        match &self.0 {
            Small(numerator, denominator) => numerator.div_euclid(denominator.get()).into(),
            Big(big) => RBig::from(big.floor()).into(),
        }
    }

    /// The least integer that is not below it.
    pub fn ceiling(&self) -> Rational {
        -&(-self).floor()
    }

    /// Its integral part.
    pub fn truncate(&self) -> Rational {
        if self.sign() < 0 { self.ceiling() } else { self.floor() }
    }

    /// In lowest terms, and positive.
    pub fn denominator(&self) -> Rational {
        match &self.0 {
            Small(_, denominator) => denominator.get().into(),
            Big(big) => RBig::from(big.denominator().clone()).into(),
        }
    }

    /// The nearest integer; of two, the even one.
    pub fn round(&self) -> Rational {
        let raised = self + &Rational::HALF;
        let is_odd_tie = raised.is_integer() && !(&raised * &Rational::HALF).is_integer();
        if is_odd_tie { self.floor() } else { raised.floor() }
    }

    /// The greatest number of which both are integer multiples.
    pub fn gcd(&self, other: &Rational) -> Rational {
        match (self.to_i64(), other.to_i64()) {
            (Some(a), Some(b)) => (gcd(a.unsigned_abs(), b.unsigned_abs()) as i64).into(),
            _ if self.is_zero() => other.abs(),
            // In lowest terms, the ratio's denominator is how often the divisor goes into this number.
            _ => &self.abs() / &(other / self).denominator(),
        }
    }

    #[inline(never)]
    fn slow_sum(&self, other: &Rational) -> Rational {
        match (self.parts(), other.parts()) {
            (Some((a, b)), Some((c, d))) => Rational::reduced(a * d + c * b, b * d),
            _ => (self.to_big() + other.to_big()).into(),
        }
    }

    #[inline(never)]
    fn slow_product(&self, other: &Rational) -> Rational {
        match (self.parts(), other.parts()) {
            (Some((a, b)), Some((c, d))) => Rational::reduced(a * c, b * d),
            _ => (self.to_big() * other.to_big()).into(),
        }
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_big().fmt(formatter)
    }
}

impl Default for Rational {
    fn default() -> Self {
        Rational::ZERO
    }
}

impl From<i64> for Rational {
    #[inline]
    fn from(value: i64) -> Rational {
        if value == i64::MIN { RBig::from(value).into() } else { Rational(Small(value, UNIT)) }
    }
}

impl From<bool> for Rational {
    fn from(truth: bool) -> Rational {
        i64::from(truth).into()
    }
}

impl From<RBig> for Rational {
    fn from(big: RBig) -> Rational {
        let denominator = i64::try_from(big.denominator()).ok().and_then(NonZeroI64::new);
        Rational(match (i64::try_from(big.numerator()), denominator) {
            (Ok(numerator), Some(denominator)) if numerator != i64::MIN => Small(numerator, denominator),
            _ => Big(Box::new(big)),
        })
    }
}

impl Add for &Rational {
    type Output = Rational;

    #[inline]
    fn add(self, other: &Rational) -> Rational {
        let sum = self.to_i64().zip(other.to_i64()).and_then(|(a, b)| a.checked_add(b));
        sum.map_or_else(|| self.slow_sum(other), Rational::from)
    }
}

impl AddAssign<&Rational> for Rational {
    #[inline]
    fn add_assign(&mut self, other: &Rational) {
        *self = &*self + other;
    }
}

impl Sub for &Rational {
    type Output = Rational;

    #[inline]
    fn sub(self, other: &Rational) -> Rational {
        self.add(&other.neg())
    }
}

impl Mul for &Rational {
    type Output = Rational;

    #[inline]
    fn mul(self, other: &Rational) -> Rational {
        let product = self.to_i64().zip(other.to_i64()).and_then(|(a, b)| a.checked_mul(b));
        product.map_or_else(|| self.slow_product(other), Rational::from)
    }
}

impl Div for &Rational {
    type Output = Rational;

    fn div(self, other: &Rational) -> Rational {
        assert!(!other.is_zero(), "division by zero");
        match (self.parts(), other.parts()) {
            (Some((a, b)), Some((c, d))) => Rational::reduced(a * d * c.signum(), b * c.abs()),
            _ => (self.to_big() / other.to_big()).into(),
        }
    }
}

impl Neg for &Rational {
    type Output = Rational;

    #[inline]
    fn neg(self) -> Rational {
        match &self.0 {
            Small(numerator, denominator) => Rational(Small(-numerator, *denominator)),
            Big(big) => Rational(Big(Box::new(-&**big))),
        }
    }
}

impl Ord for Rational {
    #[inline]
    fn cmp(&self, other: &Rational) -> Ordering {
        match (self.parts(), other.parts()) {
            (Some((a, b)), Some((c, d))) if b == d => a.cmp(&c),
            (Some((a, b)), Some((c, d))) => (a * d).cmp(&(c * b)),
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Rational {
    #[inline]
    fn partial_cmp(&self, other: &Rational) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
