//! Regions: the finitely many classes of tuples of integers on which a model's symbols are uniform.
//!
//! The *landmarks* are the numbers from 0 up to some bound. A region tells of each number which landmark it is, or
//! else whether it is below or above them all. Of any two it tells whether they are equal, next to each other, or
//! further apart, and which is the greater.

use smallvec::SmallVec;

pub(super) type Point = SmallVec<[i32; MOST_ARGUMENTS]>;

/// So that a region fits its bits.
pub(super) const MOST_ARGUMENTS: usize = 6;
pub(super) const MOST_LANDMARKS: i32 = 30;
/// The least difference that counts as far.
pub(super) const FAR: i32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Region(u128);

impl Region {
    pub(super) fn of(point: &[i32], landmarks: i32) -> Region {
        let mut bits = 0;
        for (at, &number) in point.iter().enumerate() {
            bits = bits << 5 | (number.clamp(-1, landmarks) + 1) as u128;
            for &other in &point[..at] {
                bits = bits << 3 | ((number - other).clamp(-FAR, FAR) + FAR) as u128;
            }
        }
        Region(bits)
    }
}

/// A number, or one of the arguments with a number added.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Value {
    pub(super) argument: Option<usize>,
    pub(super) offset: i32,
}

impl Value {
    pub(super) fn number(offset: i32) -> Value {
        Value { argument: None, offset }
    }

    /// What a function may be in the region of a point: a landmark, an argument, or a neighbour of either.
    pub(super) fn choices(point: &[i32], landmarks: i32) -> Vec<Value> {
        let loose = (0..point.len()).filter(|&at| !(0..landmarks).contains(&point[at]));
        let near = loose.flat_map(|at| [0, 1, -1].map(|offset| Value { argument: Some(at), offset }));
        (0..=landmarks).chain([-1]).map(Value::number).chain(near).collect()
    }

    pub(super) fn at(self, point: &[i32]) -> i32 {
        self.argument.map_or(0, |at| point[at]) + self.offset
    }
}
