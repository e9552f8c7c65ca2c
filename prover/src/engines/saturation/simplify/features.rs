//! Hashed features of a clause that its instances keep, and that more literals only add to. They rule out most
//! attempts at subsumption in a few instructions.

use smallvec::SmallVec;

use crate::logic::{Literal, Term, Terms};

/// How deep they look. An atom, or a side of an equation, has depth 1.
const DEPTH: u32 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Features {
    /// Symbols, by the path to them.
    paths: [u64; 2],
    /// Those near the top, as a multiset.
    counts: u64,
    /// Pairs of paths that lead to the same term, which tell apart clauses that have few symbols.
    links: u64,
    /// Predicates by sign, as a multiset.
    signs: u32,
    length: u32,
}

/// The terms of a clause, each with a bit for each path to it.
type Places = SmallVec<[(Term, u64); 32]>;

fn scatter(key: u32) -> u32 {
    key.wrapping_mul(0x9e37_79b1)
}

/// Sets the first clear bit from `bit` on. As in linear probing, the result does not depend on the order of
/// insertion, so a part of a multiset has a part of its bits.
fn count(word: u64, bit: u32) -> u64 {
    word | word.wrapping_add(1 << bit)
}

impl Features {
    pub(super) fn of(terms: &Terms, literals: &[Literal]) -> Features {
        let mut features = Features { length: literals.len() as u32, ..Features::default() };
        let mut places = Places::new();
        for &literal in literals {
            let predicate = if literal.is_equation() { 0 } else { terms.head(literal.left).0 };
            let sign = scatter(2 * predicate + u32::from(literal.positive)) >> 27;
            features.signs = count(features.signs.into(), sign) as u32;
            literal.sides().for_each(|side| features.add(terms, side, 0, 1, &mut places));
        }
        features
    }

    fn add(&mut self, terms: &Terms, term: Term, path: u32, depth: u32, places: &mut Places) {
        if depth < DEPTH {
            self.link(term, scatter(path) >> 26, places);
        }
        if term.is_variable() {
            return;
        }
        let path = scatter(path.rotate_left(9) ^ terms.head(term).0);
        self.paths[(path >> 31) as usize] |= 1 << (path >> 25 & 63);
        if depth <= 2 {
            self.counts = count(self.counts, path >> 19 & 63);
        }
        if depth < DEPTH {
            for (position, &arg) in (1..).zip(terms.args(term)) {
                self.add(terms, arg, path.wrapping_add(position), depth + 1, places);
            }
        }
    }

    /// Two paths get the sum of their bits. A clause with very many terms has all links, which bounds the time.
    fn link(&mut self, term: Term, bit: u32, places: &mut Places) {
        if places.len() == 128 {
            self.links = u64::MAX;
        } else if let Some((_, others)) = places.iter_mut().find(|place| place.0 == term) {
            self.links |= others.rotate_left(bit);
            *others |= 1 << bit;
        } else {
            places.push((term, 1 << bit));
        }
    }

    /// Whether a clause with these features may subsume or shorten one with the `other`.
    #[inline]
    pub(super) fn may_reduce(&self, other: &Features) -> bool {
        let words = |it: &Features| [it.paths[0], it.paths[1], it.counts, it.links];
        let missing = self.signs & !other.signs;
        words(self).into_iter().zip(words(other)).fold(0, |beyond, (own, other)| beyond | own & !other) == 0
            && missing & missing.wrapping_sub(1) == 0
            && self.length <= other.length
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::RandomTerms;

    #[test]
    fn an_instance_with_more_literals_and_one_other_sign_is_never_ruled_out() {
        let (mut random, mut ruled_out) = (RandomTerms::new(1), 0);
        for round in 0..2000 {
            let count = 1 + round % 40;
            let literals = Vec::from_iter(
                (0..count + 2).map(|at| Literal::equation(at % 3 == 0, random.term(3), random.term(2))),
            );
            let images = [(); 3].map(|()| random.term(1));
            let terms = &mut random.cnf.terms;
            let instance =
                |literal: &Literal| literal.map(|side| terms.substitute(side, &mut |it| images[it.index()]));
            let mut subject = Vec::from_iter(literals.iter().rev().map(instance));
            subject[round % count].positive ^= true;
            let [own, wider, other] =
                [&literals[..count], &subject, &subject[..count]].map(|it| Features::of(terms, it));
            assert!(own.may_reduce(&wider));
            ruled_out += usize::from(!own.may_reduce(&other));
        }
        assert!(ruled_out > 500, "{ruled_out}");
    }
}
