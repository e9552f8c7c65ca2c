//! The sieve: two clauses of little merit do not meet at all, which saves unifying them and scoring the inference.

use crate::engines::saturation::clause::ClauseId;

/// A clause's merit as the premise with the positive literal, and as the other.
pub(in crate::engines::saturation) type Merits = [u8; 2];

/// The merits of a retired clause. It passes uncounted, so that the indexes notice it and drop it.
const RETIRED: Merits = [u8::MAX; 2];

pub(in crate::engines::saturation) struct Sieve {
    /// By clause.
    merits: Vec<Merits>,
    /// Two clauses meet if their merits add up to this. At 0 all do.
    bar: usize,
    /// How many recent pairs had each sum.
    sums: [u32; 2 << u8::BITS],
    /// The pairs that have not met since this was last cleared.
    pub(in crate::engines::saturation) spared: usize,
}

impl Default for Sieve {
    fn default() -> Sieve {
        Sieve { merits: Vec::new(), bar: 0, sums: [0; _], spared: 0 }
    }
}

impl Sieve {
    pub(in crate::engines::saturation) fn rate(&mut self, id: ClauseId, merits: Merits) {
        self.merits.resize(self.merits.len().max(id.index() + 1), Merits::default());
        self.merits[id.index()] = merits;
    }

    pub(in crate::engines::saturation) fn retire(&mut self, id: ClauseId) {
        self.rate(id, RETIRED);
    }

    /// Sets the bar so that about this part of the pairs meet.
    pub(in crate::engines::saturation) fn adjust(&mut self, part: f32) {
        let mut spare = ((1.0 - part) * self.sums.iter().map(|&it| u64::from(it)).sum::<u64>() as f32) as i64;
        self.bar = self
            .sums
            .iter()
            .take_while(|&&count| {
                spare -= i64::from(count);
                spare > 0
            })
            .count();
        self.sums.iter_mut().for_each(|count| *count -= count.div_ceil(4));
    }

    /// Tells which partners the clause meets in a role.
    #[inline]
    pub(super) fn partners(&mut self, id: ClauseId, role: usize) -> impl FnMut(ClauseId) -> bool {
        let own = self.merits.get(id.index()).map(|it| usize::from(it[role]));
        move |other| {
            let Some(own) = own.filter(|_| self.merits[other.index()] != RETIRED) else { return true };
            let sum = own + usize::from(self.merits[other.index()][1 - role]);
            self.sums[sum] = self.sums[sum].saturating_add(1);
            self.spared += usize::from(sum < self.bar);
            sum >= self.bar
        }
    }
}
