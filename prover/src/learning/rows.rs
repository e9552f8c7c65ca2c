//! Weights, as a row for each input with a number for each of `H` units.

use std::fmt;

/// Adds each row, times its input. Wider registers change only the speed, since each sum keeps its order.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(crate) fn accumulate<const H: usize>(start: &[f32; H], rows: &[[f32; H]], inputs: &[f32]) -> [f32; H] {
    multiply_add(*start, rows, inputs)
}

/// The same, with the registers that the caller has.
#[inline(always)]
pub fn multiply_add<const H: usize>(mut sums: [f32; H], rows: &[[f32; H]], inputs: &[f32]) -> [f32; H] {
    for (row, &input) in rows.iter().zip(inputs) {
        for unit in 0..H {
            sums[unit] += row[unit] * input;
        }
    }
    sums
}

/// Reads so many rows. A line that starts with `#` is a comment.
pub(crate) fn read<const H: usize>(text: &str, count: usize) -> Result<Vec<[f32; H]>, String> {
    let words = text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    let numbers: Vec<f32> = words
        .map(|word| word.parse().map_err(|_| format!("`{word}` is no number")))
        .collect::<Result<_, _>>()?;
    match numbers.as_chunks() {
        (rows, []) if rows.len() == count => Ok(rows.into()),
        _ => Err(format!("the network has {count} rows of {H} numbers")),
    }
}

pub(crate) fn write<'a, const H: usize>(
    f: &mut fmt::Formatter<'_>,
    mut rows: impl Iterator<Item = &'a [f32; H]>,
) -> fmt::Result {
    rows.try_for_each(|row| writeln!(f, "{}", row.map(|weight| format!("{weight:.4}")).join(" ")))
}
