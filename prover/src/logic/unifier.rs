//! Unification over two variable banks, so that premises need no renaming.

use super::{Literal, Term, Terms};

/// Which premise a term belongs to. The same variable in two banks is two variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bank {
    First,
    Second,
}

pub(super) type Banked = (Term, Bank);

/// No variable stands for `$true`, so it marks an empty slot.
const EMPTY: Term = Term::TRUE;

/// The steps that one unification may take. Shared bindings can make it exponential.
const FUEL: u32 = 1 << 20;

#[derive(Clone, Copy)]
struct Slot {
    binding: Banked,
    /// The variable's instance, once it has been built.
    image: Term,
}

const UNBOUND: Slot = Slot { binding: (EMPTY, Bank::First), image: EMPTY };

/// A most general unifier in triangular form.
#[derive(Default)]
pub(crate) struct Unifier {
    slots: Vec<Slot>,
    trail: Vec<usize>,
    /// For each bank, the [mask](Terms::variable_mask) of its bound variables.
    bound: [u32; 2],
    fresh: usize,
    pub(super) fuel: u32,
    gave_up: bool,
    /// Pairs that abstraction took to be equal.
    pub(super) assumptions: Vec<[Banked; 2]>,
}

#[inline]
fn slot((variable, bank): Banked) -> usize {
    2 * variable.index() + bank as usize
}

impl Unifier {
    /// Forgets the last unifier and looks for one of `s` and `t`.
    pub(crate) fn unify(&mut self, terms: &Terms, s: Banked, t: Banked) -> bool {
        self.reset();
        self.extend(terms, s, t)
    }

    #[inline]
    pub(super) fn reset(&mut self) {
        for slot in self.trail.drain(..) {
            self.slots[slot] = UNBOUND;
        }
        self.assumptions.clear();
        (self.fresh, self.fuel, self.bound) = (0, FUEL, [0; 2]);
    }

    /// Makes the unifier, which has not been applied yet, unify `s` and `t` too.
    #[inline]
    pub(crate) fn extend(&mut self, terms: &Terms, s: Banked, t: Banked) -> bool {
        terms.tick(2);
        let sorted = !(s.0.is_variable() || t.0.is_variable()) || terms.sort(s.0) == terms.sort(t.0);
        let unified = sorted && self.solve(terms, s, t);
        self.gave_up |= self.fuel == 0;
        unified
    }

    /// Each bound variable's index and bank, and its value at the top. The unifier must not have been applied yet.
    #[inline]
    pub(crate) fn bindings(&self) -> impl Iterator<Item = (usize, usize, Term)> {
        self.trail.iter().map(|&slot| (slot / 2, slot % 2, self.resolve(self.slots[slot].binding).0))
    }

    /// Whether a unifier may ever have been missed for lack of fuel.
    pub(crate) fn gave_up(&self) -> bool {
        self.gave_up
    }

    #[inline]
    pub(super) fn resolve(&self, mut term: Banked) -> Banked {
        while term.0.is_variable() {
            match self.slots.get(slot(term)) {
                Some(slot) if slot.binding.0 != EMPTY => term = slot.binding,
                _ => break,
            }
        }
        term
    }

    #[inline]
    fn write(&mut self, variable: Banked) -> &mut Slot {
        let slot = slot(variable);
        if slot >= self.slots.len() {
            self.slots.resize(2 * slot + 2, UNBOUND);
        }
        self.trail.push(slot);
        &mut self.slots[slot]
    }

    pub(super) fn solve(&mut self, terms: &Terms, s: Banked, t: Banked) -> bool {
        let (s, t) = (self.resolve(s), self.resolve(t));
        if s == t {
            return true;
        }
        if s.0.is_variable() || t.0.is_variable() {
            let (variable, term) = if s.0.is_variable() { (s, t) } else { (t, s) };
            let acyclic = term.0.is_variable() || !self.may_occur(terms, variable, term);
            if acyclic {
                self.write(variable).binding = term;
                self.bound[variable.1 as usize] |= terms.variable_mask(variable.0);
            }
            return acyclic;
        }
        if terms.is_ground(s.0) && terms.is_ground(t.0) {
            return s.0 == t.0;
        }
        if terms.head(s.0) != terms.head(t.0) || self.fuel == 0 {
            return false;
        }
        self.fuel -= 1;
        terms.args(s.0).iter().zip(terms.args(t.0)).all(|(&a, &b)| self.solve(terms, (a, s.1), (b, t.1)))
    }

    fn may_occur(&mut self, terms: &Terms, variable: Banked, term: Banked) -> bool {
        let (term, bank) = self.resolve(term);
        if term.is_variable() {
            return (term, bank) == variable;
        }
        let own = if bank == variable.1 { terms.variable_mask(variable.0) } else { 0 };
        if terms.variable_mask(term) & (own | self.bound[bank as usize]) == 0 {
            return false;
        }
        self.fuel = self.fuel.saturating_sub(1);
        self.fuel == 0 || terms.args(term).iter().any(|&arg| self.may_occur(terms, variable, (arg, bank)))
    }

    /// The instance of a term. Unbound variables are numbered from 0 as they are met.
    pub(crate) fn apply(&mut self, terms: &mut Terms, term: Term, bank: Bank) -> Term {
        if !term.is_variable() {
            if terms.is_ground(term) {
                return term;
            }
            return terms.map_args(term, |terms, arg| self.apply(terms, arg, bank));
        }
        let Slot { binding, mut image } = self.slots.get(slot((term, bank))).copied().unwrap_or(UNBOUND);
        if image == EMPTY {
            image = if binding.0 == EMPTY {
                self.fresh += 1;
                Term::variable(self.fresh - 1, term.variable_sort())
            } else {
                self.apply(terms, binding.0, binding.1)
            };
            self.write((term, bank)).image = image;
        }
        image
    }

    pub(crate) fn apply_literal(&mut self, terms: &mut Terms, literal: Literal, bank: Bank) -> Literal {
        literal.map(|side| self.apply(terms, side, bank))
    }

    /// The instance of a term, but with `new` as it stands in place of each occurrence of `old`.
    pub(crate) fn apply_replacing(&mut self, terms: &mut Terms, term: Banked, old: Term, new: Term) -> Term {
        if term.0 == old {
            new
        } else if terms.size(term.0) <= terms.size(old) {
            self.apply(terms, term.0, term.1)
        } else {
            terms.map_args(term.0, |terms, arg| self.apply_replacing(terms, (arg, term.1), old, new))
        }
    }
}
