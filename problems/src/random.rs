//! Numbers that are the same on every machine.

use siphasher::sip::SipHasher13;

pub(crate) struct Random {
    hasher: SipHasher13,
    count: u64,
}

impl Random {
    /// With the problem's size, one seed does not give all problems the same order.
    pub(crate) fn new(seed: u64, size: usize) -> Random {
        Random { hasher: SipHasher13::new_with_keys(seed, size as u64), count: 0 }
    }

    pub(crate) fn next(&mut self) -> u64 {
        self.count += 1;
        self.hasher.hash(&self.count.to_le_bytes())
    }

    /// True with this probability.
    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        (self.next() as f64) < probability * u64::MAX as f64
    }

    pub(crate) fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.next().checked_rem(items.len() as u64)? as usize)
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        items.sort_by_cached_key(|_| self.next());
    }
}
