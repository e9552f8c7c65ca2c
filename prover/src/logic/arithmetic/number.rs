//! The spelling of numbers. Every numeral, also one of `$real`, is a rational number.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Rational;
use crate::logic::Sort;

/// The most digits of a numeral, and the greatest exponent.
const MOST_DIGITS: usize = 10_000;

/// The value of a TPTP numeral, unless it is too long to write out.
pub(crate) fn parse_numeral(spelling: &str) -> Option<Rational> {
    let integer = |digits: &str| (digits.len() <= MOST_DIGITS).then(|| digits.parse::<IBig>().ok()).flatten();
    if let Some((above, below)) = spelling.split_once('/') {
        let below = integer(below).filter(|below| !below.is_zero())?;
        return Some(RBig::from_parts_signed(integer(above)?, below).into());
    }
    let (mantissa, exponent) = spelling.split_once(['e', 'E']).unwrap_or((spelling, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent = exponent.parse::<isize>().ok().filter(|it| it.unsigned_abs() <= MOST_DIGITS)?;
    let digits = integer(&format!("{whole}{fraction}"))?;
    let shift = exponent - fraction.len() as isize;
    let power = UBig::from(10u8).pow(shift.unsigned_abs());
    Some(if shift < 0 { RBig::from_parts(digits, power) } else { (digits * power).into() }.into())
}

/// A TPTP term of this value and sort: a numeral, or for a real like a third the quotient of two.
pub(crate) fn write_numeral(value: &Rational, sort: Sort) -> String {
    let value = &value.to_big();
    let (above, below) = (value.numerator(), value.denominator());
    match sort {
        Sort::INTEGER => above.to_string(),
        Sort::RATIONAL => format!("{above}/{below}"),
        _ => decimal(value).unwrap_or_else(|| format!("$quotient({above}.0,{below}.0)")),
    }
}

fn decimal(value: &RBig) -> Option<String> {
    // A denominator has fewer factors 2 and 5 than it has bits.
    let places = value.denominator().bit_len();
    let scaled = Some(value * UBig::from(10u8).pow(places)).filter(RBig::is_int)?;
    let digits = scaled.numerator().unsigned_abs().to_string();
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let sign = if *value < RBig::ZERO { "-" } else { "" };
    Some(format!("{sign}{whole}.{:0<1}", fraction.trim_end_matches('0')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numerals_are_read_exactly_and_written_in_their_sort() {
        for (text, sort, written) in [
            ("+18446744073709551616", Sort::INTEGER, "18446744073709551616"),
            ("-0", Sort::INTEGER, "0"),
            ("-6/4", Sort::RATIONAL, "-3/2"),
            ("0/7", Sort::RATIONAL, "0/1"),
            ("-0.0250", Sort::REAL, "-0.025"),
            ("1.5E+3", Sort::REAL, "1500.0"),
            ("12e-3", Sort::REAL, "0.012"),
            ("0.0", Sort::REAL, "0.0"),
            ("-1/3", Sort::REAL, "$quotient(-1.0,3.0)"),
        ] {
            assert_eq!(write_numeral(&parse_numeral(text).unwrap(), sort), written);
        }
        assert_eq!(["1e10001", "1e-99999999999999999999"].map(parse_numeral), [None, None]);
    }
}
