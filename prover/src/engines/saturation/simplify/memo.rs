//! The normal forms of the reducible terms that were met since the rules last changed.

use rustc_hash::FxHashMap;

use crate::engines::saturation::clause::ClauseId;
use crate::logic::Term;

/// A longer reduction is not noted: every term above would copy its rules.
const LONGEST: usize = 32;

#[derive(Default)]
pub(super) struct Memo {
    on: bool,
    /// Each with its range of `rules`.
    normal_forms: FxHashMap<Term, (Term, u32, u32)>,
    rules: Vec<ClauseId>,
}

impl Memo {
    pub(super) fn reset(&mut self, on: bool) {
        self.on = on;
        self.normal_forms.clear();
        self.rules.clear();
    }

    /// The normal form, and the rules that lead to it.
    #[inline]
    pub(super) fn get(&self, term: Term) -> Option<(Term, &[ClauseId])> {
        let &(normal, start, end) = self.normal_forms.get(&term)?;
        Some((normal, &self.rules[start as usize..end as usize]))
    }

    #[inline]
    pub(super) fn insert(&mut self, term: Term, normal: Term, rules: &[ClauseId]) {
        if self.on && rules.len() <= LONGEST {
            let start = self.rules.len() as u32;
            self.rules.extend_from_slice(rules);
            self.normal_forms.insert(term, (normal, start, self.rules.len() as u32));
        }
    }
}
