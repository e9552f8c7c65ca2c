//! The record of the higher-order steps that lead from the problem to its first-order translation.

use std::ops::Index;

use super::lambda::{Symbol, Term, Type};
use crate::input::Role;

/// A node of a [`Derivation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Step(usize);

/// How a formula is obtained.
pub(super) enum Origin {
    /// It is the input of this number.
    Input(usize),
    /// It denies that all of its parents hold.
    Negation,
    /// It follows from its parents by this rule; without parents it is valid.
    Inference(&'static str),
    /// Its parent's outer variables are replaced by the images, in which its own outer variables are free.
    Instance {
        variables: Vec<Term>,
        images: Vec<Term>,
    },
    TypeInstance(Vec<Type>),
    Skolemisation(Vec<Symbol>),
    Definition(Symbol),
}

pub(super) struct Node {
    pub(super) formula: Term,
    pub(super) origin: Origin,
    pub(super) parents: Vec<Step>,
}

/// A closed formula that the search may assume.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fact {
    pub(super) formula: Term,
    pub(super) step: Step,
    pub(super) role: Role,
    /// How many facts are more relevant to the goal.
    pub(super) rank: u32,
}

/// An acyclic graph of steps: parents come before their children.
#[derive(Default)]
pub(super) struct Derivation(Vec<Node>);

impl Derivation {
    /// A fact that counts as an axiom of the first rank.
    pub(super) fn add(&mut self, formula: Term, origin: Origin, parents: &[Step]) -> Fact {
        self.0.push(Node { formula, origin, parents: parents.into() });
        Fact { formula, step: Step(self.0.len() - 1), role: Role::Axiom, rank: 0 }
    }

    /// A fact that takes the place of `parent`.
    pub(super) fn derive(&mut self, parent: Fact, formula: Term, origin: Origin) -> Fact {
        Fact { formula, step: self.add(formula, origin, &[parent.step]).step, ..parent }
    }

    /// A consequence of `parent` and of `others`. If nothing has changed, it is the parent itself.
    pub(super) fn infer(&mut self, parent: Fact, formula: Term, rule: &'static str, others: &[Step]) -> Fact {
        if formula == parent.formula {
            return parent;
        }
        let fact = self.derive(parent, formula, Origin::Inference(rule));
        self.0[fact.step.0].parents.extend(others);
        fact
    }

    /// The formulae that define symbols.
    pub(super) fn definitions(&self) -> impl Iterator<Item = Term> {
        self.0.iter().filter(|node| matches!(node.origin, Origin::Definition(_))).map(|node| node.formula)
    }

    /// The steps that `last` rest on, and themselves, parents first.
    pub(super) fn ancestry(&self, last: impl Iterator<Item = Step>) -> Vec<Step> {
        let mut needed = vec![false; self.0.len()];
        last.for_each(|step| needed[step.0] = true);
        for at in (0..needed.len()).rev() {
            if needed[at] {
                self.0[at].parents.iter().for_each(|parent| needed[parent.0] = true);
            }
        }
        (0..needed.len()).filter(|&at| needed[at]).map(Step).collect()
    }
}

impl Index<Step> for Derivation {
    type Output = Node;

    fn index(&self, step: Step) -> &Node {
        &self.0[step.0]
    }
}
