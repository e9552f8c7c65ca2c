//! How clauses of each [pattern](super::pattern) fared in earlier searches. The network is told, so that lemmas
//! which served one problem act as hints for the next, and those that never serve are put off.

use super::pattern::Pattern;
use crate::learning::measures::log;

/// An entry is three bytes of a pattern and one for its tally. A bucket fills half a cache line.
type Bucket = [[u8; 4]; 8];

/// On how many problems a pattern was met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// In a proof.
    pub useful: u16,
    /// Among the active clauses, but in no proof.
    pub idle: u16,
}

impl Tally {
    /// What the network sees of it.
    pub fn features(self) -> [f32; 2] {
        unpack(self.pack())
    }

    /// Both logarithms, in halves.
    fn pack(self) -> u8 {
        let [useful, idle] = [self.useful, self.idle].map(|count| (2.0 * log(count.into())).min(15.0) as u8);
        useful << 4 | idle
    }
}

#[inline]
fn unpack(byte: u8) -> [f32; 2] {
    [byte >> 4, byte & 15].map(|halves| f32::from(halves) / 2.0)
}

/// A hash table of tallies, which is read where it lies.
#[derive(Clone, Copy, Debug)]
pub struct Experience(&'static [Bucket]);

/// The bucket of a pattern, and the bytes that it is known by there.
#[inline]
fn place(pattern: Pattern, buckets: usize) -> (usize, u32) {
    ((((pattern >> 32) * buckets as u64) >> 32) as usize, pattern as u32 >> 8)
}

impl Experience {
    /// Takes the bytes that [`write`](Self::write) gave.
    pub fn read(bytes: &'static [u8]) -> Experience {
        Experience(bytes.as_chunks().0.as_chunks().0)
    }

    /// A table of these tallies. Where a bucket is full, the later ones are left out.
    pub fn write(tallies: &[(Pattern, Tally)]) -> Vec<u8> {
        let mut buckets = vec![Bucket::default(); tallies.len() / 6 + 1];
        for &(pattern, tally) in tallies {
            let (at, tag) = place(pattern, buckets.len());
            if let Some(entry) = buckets[at].iter_mut().find(|entry| **entry == [0; 4]) {
                *entry = (tag << 8 | u32::from(tally.pack())).to_le_bytes();
            }
        }
        buckets.as_flattened().as_flattened().to_vec()
    }

    /// The features of the pattern's tally.
    #[inline]
    pub(super) fn recall(self, pattern: Pattern) -> [f32; 2] {
        let (at, tag) = place(pattern, self.0.len());
        let entries = self.0[at].map(u32::from_le_bytes);
        unpack(entries.into_iter().fold(0, |found, entry| found | if entry >> 8 == tag { entry } else { 0 })
            as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_recalls_nearly_all_that_was_written_and_nothing_else() {
        let mut random = fastrand::Rng::with_seed(0);
        let tallies = Vec::from_iter(
            (0..5000).map(|_| (random.u64(..), Tally { useful: random.u16(1..9), idle: random.u16(..) })),
        );
        let experience = Experience::read(Experience::write(&tallies).leak());
        let lost = Vec::from_iter(
            tallies.iter().filter(|(pattern, tally)| experience.recall(*pattern) != tally.features()),
        );
        assert!(lost.len() < 350 && lost.iter().all(|(pattern, _)| experience.recall(*pattern) == [0.0; 2]));
        assert!((0..5000).all(|_| experience.recall(random.u64(..)) == [0.0; 2]));
    }
}
