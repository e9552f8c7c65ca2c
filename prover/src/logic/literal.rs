//! Literals. A clause is a slice of them, its variables universally quantified.

use std::ops::Not;

use super::{Term, Terms};

/// An equation or a disequation, up to symmetry. The atom `p(t)` is written `p(t) = $true`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Literal {
    pub(crate) left: Term,
    pub(crate) right: Term,
    pub(crate) positive: bool,
}

impl Literal {
    pub(crate) fn predicate(positive: bool, atom: Term) -> Literal {
        Literal { left: atom, right: Term::TRUE, positive }
    }

    pub(crate) fn equation(positive: bool, left: Term, right: Term) -> Literal {
        Literal { left, right, positive }
    }

    #[inline]
    pub(crate) fn is_equation(self) -> bool {
        self.right != Term::TRUE
    }

    #[inline]
    pub(crate) fn flipped(self) -> Literal {
        Literal { left: self.right, right: self.left, positive: self.positive }
    }

    /// One spelling for both directions of an equation, for use as a key.
    #[inline]
    pub(crate) fn canonical(self) -> Literal {
        if self.left < self.right { self.flipped() } else { self }
    }

    /// Whether the atoms are the same, whatever the signs and the directions.
    #[inline]
    pub(crate) fn same_atom(self, other: Literal) -> bool {
        (self.left, self.right) == (other.left, other.right)
            || (self.left, self.right) == (other.right, other.left)
    }

    /// The atom of a predicate literal, or both sides of an equation.
    #[inline]
    pub(crate) fn sides(self) -> impl Iterator<Item = Term> {
        [self.left, self.right].into_iter().take(1 + usize::from(self.is_equation()))
    }

    /// Applies `image` to the [`sides`](Self::sides).
    #[inline]
    pub(crate) fn map(self, mut image: impl FnMut(Term) -> Term) -> Literal {
        let left = image(self.left);
        let right = if self.is_equation() { image(self.right) } else { self.right };
        Literal { left, right, positive: self.positive }
    }

    #[inline]
    pub(crate) fn size(self, terms: &Terms) -> u32 {
        terms.size(self.left).saturating_add(if self.is_equation() { terms.size(self.right) } else { 0 })
    }

    #[inline]
    pub(crate) fn variable_mask(self, terms: &Terms) -> u32 {
        terms.variable_mask(self.left) | terms.variable_mask(self.right)
    }

    #[inline]
    pub(crate) fn is_ground(self, terms: &Terms) -> bool {
        self.variable_mask(terms) == 0
    }
}

impl Not for Literal {
    type Output = Literal;

    #[inline]
    fn not(self) -> Literal {
        Literal { positive: !self.positive, ..self }
    }
}

/// One more than the greatest variable index in the clause.
pub(crate) fn variable_bound(terms: &Terms, clause: &[Literal]) -> usize {
    let mask = clause.iter().fold(0, |mask, literal| mask | literal.variable_mask(terms));
    let mut bound = (u32::BITS - mask.leading_zeros()) as usize;
    if bound == 32 {
        for side in clause.iter().flat_map(|literal| literal.sides()) {
            terms.walk_variables(side, &mut |variable| bound = bound.max(variable.index() + 1));
        }
    }
    bound
}

/// The variables of the literals, by their indexes.
pub(crate) fn variables(terms: &Terms, literals: impl Iterator<Item = Literal>) -> Vec<Term> {
    let mut variables = Vec::new();
    literals
        .flat_map(Literal::sides)
        .for_each(|side| terms.walk_variables(side, &mut |it| variables.push(it)));
    variables.sort_unstable_by_key(|variable| variable.index());
    variables.dedup();
    variables
}
