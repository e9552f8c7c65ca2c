//! The ordering that a saturation declares: stable under substitution, and total and well founded on ground terms.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::logic::{Literal, Sort, Symbol, Term};

/// Atoms are greater than all terms, and `$true` is least.
#[derive(Default)]
pub(super) struct Order {
    /// The lexicographic path ordering; otherwise Knuth and Bendix's, in which a variable weighs 1.
    pub is_path: bool,
    /// Whether atoms are compared by their predicates first.
    pub is_layered: bool,
    /// Ranks from 1, and weights. Any other symbol has the rank 0 and the weight 1.
    pub symbols: FxHashMap<Symbol, (usize, u32)>,
}

impl Order {
    /// Only the greatest function may weigh nothing, and only if it is unary.
    pub(super) fn is_admissible(&self, arity: impl Fn(Symbol) -> usize) -> bool {
        let functions = self.symbols.keys().filter(|it| it.sort != Sort::BOOLEAN);
        let free = functions.max_by_key(|&&it| self.rank(it)).filter(|&&it| arity(it) == 1);
        self.is_path || self.symbols.iter().all(|(symbol, &(_, weight))| weight > 0 || Some(symbol) == free)
    }

    fn rank(&self, symbol: Symbol) -> (usize, u32) {
        (self.symbols.get(&symbol).map_or(0, |it| it.0), symbol.id)
    }

    fn weight(&self, term: &Term) -> u64 {
        let own = term.head().and_then(|head| self.symbols.get(&head)).map_or(1, |it| it.1);
        term.args().iter().map(|arg| self.weight(arg)).sum::<u64>() + u64::from(own)
    }

    pub(super) fn greater(&self, s: &Term, t: &Term) -> bool {
        let level = |it: &Term| match it.head() {
            Some(Symbol::TRUE) => (0, None),
            Some(head) if head.sort == Sort::BOOLEAN => (2, self.is_layered.then(|| self.rank(head))),
            _ => (1, None),
        };
        match level(s).cmp(&level(t)) {
            Ordering::Equal if self.is_path => self.lpo(s, t),
            Ordering::Equal => self.kbo(s, t),
            other => other.is_gt(),
        }
    }

    pub(super) fn at_least(&self, s: &Term, t: &Term) -> bool {
        s == t || self.greater(s, t)
    }

    fn kbo(&self, s: &Term, t: &Term) -> bool {
        let (Term::App(f, ss), Term::App(g, ts)) = (s, t) else {
            return s != t && t.var().is_some_and(|var| s.has(var));
        };
        let is_greater = match self.weight(s).cmp(&self.weight(t)).then(self.rank(*f).cmp(&self.rank(*g))) {
            Ordering::Equal => {
                ss.iter().zip(&**ts).find(|(s, t)| s != t).is_some_and(|(s, t)| self.kbo(s, t))
            }
            other => other.is_gt(),
        };
        is_greater && {
            let [mut own, mut wanted] = [s, t].map(Term::variables);
            own.sort_unstable();
            wanted.sort_unstable();
            let mut own = own.into_iter();
            wanted.into_iter().all(|var| own.any(|it| it == var))
        }
    }

    fn lpo(&self, s: &Term, t: &Term) -> bool {
        let (Term::App(f, ss), Term::App(g, ts)) = (s, t) else {
            return s != t && t.var().is_some_and(|var| s.has(var));
        };
        let dominates = |args: &[Term]| args.iter().all(|arg| self.lpo(s, arg));
        let reaches = |args: &[Term]| args.iter().any(|arg| arg == t || self.lpo(arg, t));
        match self.rank(*f).cmp(&self.rank(*g)) {
            Ordering::Greater => dominates(ts),
            Ordering::Less => reaches(ss),
            Ordering::Equal => ss.iter().zip(&**ts).position(|(s, t)| s != t).is_some_and(|at| {
                if self.lpo(&ss[at], &ts[at]) { dominates(&ts[at + 1..]) } else { reaches(&ss[at + 1..]) }
            }),
        }
    }

    /// An equation is the multiset of its sides, and a disequation has each twice.
    pub(super) fn greater_literal(&self, a: &Literal, b: &Literal) -> bool {
        fn sides(literal: &Literal) -> Vec<&Term> {
            literal.sides().repeat(2 - usize::from(literal.positive))
        }
        multiset(sides(a), sides(b), Term::eq, |s, t| self.greater(s, t)) == Some(Ordering::Greater)
    }

    pub(super) fn at_least_literal(&self, a: &Literal, b: &Literal) -> bool {
        is_same(a, b) || self.greater_literal(a, b)
    }

    /// How the first clause compares, if it is known to be no smaller.
    pub(super) fn compare_clauses(&self, a: &[Literal], b: &[Literal]) -> Option<Ordering> {
        multiset(a.iter().collect(), b.iter().collect(), is_same, |a, b| self.greater_literal(a, b))
    }
}

fn is_same(a: &Literal, b: &Literal) -> bool {
    a.positive == b.positive && a.turns().any(|sides| sides == b.sides())
}

fn multiset<T>(
    mut large: Vec<&T>,
    mut small: Vec<&T>,
    same: impl Fn(&T, &T) -> bool,
    greater: impl Fn(&T, &T) -> bool,
) -> Option<Ordering> {
    small.retain(|b| large.iter().position(|a| same(a, b)).map(|at| large.swap_remove(at)).is_none());
    small.iter().all(|b| large.iter().any(|a| greater(a, b))).then(|| large.len().cmp(&0))
}
