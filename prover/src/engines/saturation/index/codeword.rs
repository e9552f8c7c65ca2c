//! Field-encoded codewords (Wise and Powers): the top of a term in one word, so that one step compares many positions.
//!
//! A term has a field of bits. Its symbol takes a few, and its arguments share the rest. The field of a variable is unknown.

use crate::logic::{Term, Terms};

/// The bits for a symbol that has arguments. A constant takes its whole field.
const SYMBOL: u32 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Codeword {
    symbols: u64,
    known: u64,
}

impl Codeword {
    /// That of the arguments; the index tells the tops apart. With `abstracting`, numeric ones are unknown too.
    pub(super) fn of(terms: &Terms, term: Term, abstracting: bool) -> Codeword {
        let mut codeword = Codeword::default();
        if !term.is_variable() {
            codeword.add_arguments(terms, term, 0, u64::BITS, abstracting);
        }
        codeword
    }

    fn add_arguments(&mut self, terms: &Terms, term: Term, start: u32, width: u32, abstracting: bool) {
        let args = terms.args(term);
        let Some(each) = width.checked_div(args.len() as u32).filter(|&each| each > 0) else { return };
        for (start, &arg) in (start..).step_by(each as usize).zip(args) {
            if arg.is_variable() || abstracting && terms.sort(arg).is_numeric() {
                continue;
            }
            let own = if terms.arity(arg) == 0 { each } else { each.min(SYMBOL) };
            let field = u64::MAX >> (u64::BITS - own);
            self.symbols |= (u64::from(terms.head(arg).0) & field) << start;
            self.known |= field << start;
            if each > own {
                self.add_arguments(terms, arg, start + own, each - own, abstracting);
            }
        }
    }

    /// Whether the other term may unify with this one, or else be an instance of it.
    #[inline]
    pub(super) fn admits(self, other: Codeword, unifying: bool) -> bool {
        let clashes = (self.symbols ^ other.symbols) & other.known;
        (if unifying { clashes } else { clashes | !other.known }) & self.known == 0
    }
}
