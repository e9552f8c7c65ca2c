//! What the active clauses have to offer a literal, as far as the tops of its arguments tell.

use crate::learning::measures::log;
use crate::logic::{Literal, Terms};

/// How many numbers describe the partners of a clause.
pub(super) const PARTNERS: usize = 4;

const IN_CLAUSE: u8 = 1;
const IN_UNIT: u8 = 2;

/// By a hash of a sign, a predicate, a position and a symbol there: where that occurs among the active clauses.
pub(super) struct Partners(Box<[u8; 1 << u16::BITS]>);

/// A slot for the predicate, and one for each argument that is no variable.
#[inline]
fn slots(terms: &Terms, literal: Literal) -> impl Iterator<Item = usize> {
    let top = (2 * terms.head(literal.left).0 + u32::from(literal.positive)).wrapping_mul(0x9e37_79b1);
    let args = (1u32..).zip(terms.args(literal.left)).filter(|(_, arg)| !arg.is_variable());
    let below = args.map(move |(at, &arg)| (top ^ terms.head(arg).0 << 4 ^ at).wrapping_mul(0x85eb_ca6b));
    below.chain([top]).map(|hash| (hash >> 16) as usize)
}

impl Partners {
    pub(super) fn new() -> Partners {
        Partners(Box::new([0; _]))
    }

    pub(super) fn activated(&mut self, terms: &Terms, literals: &[Literal]) {
        let place = if literals.len() == 1 { IN_CLAUSE | IN_UNIT } else { IN_CLAUSE };
        for &literal in literals.iter().filter(|literal| !literal.is_equation()) {
            slots(terms, literal).for_each(|slot| self.0[slot] |= place);
        }
    }

    /// The slots that no clause and no unit has with the other sign, and the literals that have such a slot.
    pub(super) fn lacking(&self, terms: &Terms, literals: &[Literal]) -> [f32; PARTNERS] {
        let mut counts = [0; PARTNERS];
        for &literal in literals.iter().filter(|literal| !literal.is_equation()) {
            let [clause, unit] = slots(terms, !literal).fold([0, 0], |[clause, unit], slot| {
                [clause + u32::from(self.0[slot] == 0), unit + u32::from(self.0[slot] & IN_UNIT == 0)]
            });
            let own = [clause, unit, clause.min(1), unit.min(1)];
            counts.iter_mut().zip(own).for_each(|(count, own)| *count += own);
        }
        counts.map(log)
    }
}
