//! Formulae with negation pushed down to the literals.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use solvers::{Budget, Stop};

use super::{Literal, Term, Terms};

/// A connective with any number of parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Junctor {
    And,
    Or,
}

impl Junctor {
    /// Itself, or under a negation its dual.
    pub(crate) fn signed(self, positive: bool) -> Junctor {
        if (self == Junctor::And) == positive { Junctor::And } else { Junctor::Or }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantifier {
    Forall,
    Exists,
}

impl Quantifier {
    /// Itself, or under a negation its dual.
    pub(crate) fn signed(self, positive: bool) -> Quantifier {
        if (self == Quantifier::Forall) == positive { Quantifier::Forall } else { Quantifier::Exists }
    }
}

/// The outermost connective of a formula, with its parts.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Literal(Literal),
    /// Without parts, `$true` or `$false`.
    Junction(Junctor, Box<[Formula]>),
    /// `<=>` if the flag is set, else `<~>`.
    Equivalence(bool, [Formula; 2]),
    Quantified(Quantifier, Box<[Term]>, Formula),
}

type Variables = SmallVec<[Term; 4]>;

#[derive(Debug, PartialEq, Eq, Hash)]
struct Node {
    shape: Shape,
    free: Variables,
}

/// An immutable formula, cheap to clone.
///
/// The constructors keep it simplified: a truth constant is never a part, junctions and quantifiers are flat,
/// and every bound variable occurs. No quantifier lies in the scope of another that binds the same variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Formula(Arc<Node>);

impl Formula {
    fn new(terms: &Terms, shape: Shape, mut free: Variables) -> Formula {
        terms.tick(12 + free.len() as u64);
        free.sort_unstable();
        free.dedup();
        Formula(Arc::new(Node { shape, free }))
    }

    pub(crate) fn constant(terms: &Terms, value: bool) -> Formula {
        Formula::new(terms, Shape::Junction(Junctor::And.signed(value), Box::default()), Variables::new())
    }

    pub(crate) fn literal(terms: &Terms, literal: Literal) -> Formula {
        if literal.left == literal.right {
            return Formula::constant(terms, literal.positive);
        }
        let mut free = Variables::new();
        literal.sides().for_each(|side| terms.walk_variables(side, &mut |variable| free.push(variable)));
        Formula::new(terms, Shape::Literal(literal), free)
    }

    pub(crate) fn junction(terms: &Terms, junctor: Junctor, parts: Vec<Formula>) -> Formula {
        let mut flat = Vec::with_capacity(parts.len());
        let mut free = Variables::new();
        for part in parts {
            free.extend_from_slice(part.free());
            match part.shape() {
                Shape::Junction(inner, nested) if *inner == junctor => flat.extend_from_slice(nested),
                Shape::Junction(_, nested) if nested.is_empty() => return part,
                _ => flat.push(part),
            }
        }
        terms.tick(flat.len() as u64);
        match <[Formula; 1]>::try_from(flat) {
            Ok([only]) => only,
            Err(flat) => Formula::new(terms, Shape::Junction(junctor, flat.into()), free),
        }
    }

    pub(crate) fn equivalence(terms: &Terms, positive: bool, [left, right]: [Formula; 2]) -> Formula {
        match (left.value(), right.value()) {
            (Some(value), _) => right.signed(terms, value == positive),
            (_, Some(value)) => left.signed(terms, value == positive),
            _ => {
                let free = left.free().iter().chain(right.free()).copied().collect();
                Formula::new(terms, Shape::Equivalence(positive, [left, right]), free)
            }
        }
    }

    pub(crate) fn quantified(
        terms: &Terms,
        quantifier: Quantifier,
        variables: &[Term],
        body: Formula,
    ) -> Formula {
        let mut bound: Vec<Term> =
            variables.iter().copied().filter(|&variable| body.has_free(variable)).collect();
        if bound.is_empty() {
            return body;
        }
        let mut sorted = Variables::from_slice(&bound);
        sorted.sort_unstable();
        let free = body.free().iter().copied().filter(|free| sorted.binary_search(free).is_err()).collect();
        let body = match body.shape() {
            Shape::Quantified(inner, more, matrix) if *inner == quantifier => {
                bound.extend_from_slice(more);
                matrix.clone()
            }
            _ => body,
        };
        terms.tick(bound.len() as u64);
        Formula::new(terms, Shape::Quantified(quantifier, bound.into(), body), free)
    }

    /// The universal closure.
    pub(crate) fn closed(self, terms: &Terms) -> Formula {
        Formula::quantified(terms, Quantifier::Forall, self.free(), self.clone())
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.0.shape
    }

    /// The free variables, sorted.
    pub(crate) fn free(&self) -> &[Term] {
        &self.0.free
    }

    pub(crate) fn has_free(&self, variable: Term) -> bool {
        self.free().binary_search(&variable).is_ok()
    }

    /// The value of a truth constant.
    pub(crate) fn value(&self) -> Option<bool> {
        match self.shape() {
            Shape::Junction(junctor, parts) if parts.is_empty() => Some(*junctor == Junctor::And),
            _ => None,
        }
    }

    /// The immediate subformulae.
    pub(crate) fn parts(&self) -> &[Formula] {
        match self.shape() {
            Shape::Literal(_) => &[],
            Shape::Junction(_, parts) => parts,
            Shape::Equivalence(_, sides) => sides,
            Shape::Quantified(_, _, body) => std::slice::from_ref(body),
        }
    }

    /// The same connective over other parts.
    pub(crate) fn with_parts(&self, terms: &Terms, parts: Vec<Formula>) -> Formula {
        if parts.iter().zip(self.parts()).all(|(new, old)| Arc::ptr_eq(&new.0, &old.0)) {
            return self.clone();
        }
        match self.shape() {
            Shape::Literal(_) => self.clone(),
            Shape::Junction(junctor, _) => Formula::junction(terms, *junctor, parts),
            Shape::Equivalence(positive, _) => {
                Formula::equivalence(terms, *positive, [parts[0].clone(), parts[1].clone()])
            }
            Shape::Quantified(quantifier, variables, _) => {
                Formula::quantified(terms, *quantifier, variables, parts[0].clone())
            }
        }
    }

    /// The formula itself, or its negation.
    pub(crate) fn signed(&self, terms: &Terms, positive: bool) -> Formula {
        if positive {
            return self.clone();
        }
        let shape = match self.shape() {
            Shape::Literal(literal) => Shape::Literal(!*literal),
            Shape::Junction(junctor, parts) => Shape::Junction(
                junctor.signed(false),
                parts.iter().map(|part| part.signed(terms, false)).collect(),
            ),
            Shape::Equivalence(positive, sides) => Shape::Equivalence(!positive, sides.clone()),
            Shape::Quantified(quantifier, variables, body) => {
                Shape::Quantified(quantifier.signed(false), variables.clone(), body.signed(terms, false))
            }
        };
        Formula::new(terms, shape, self.0.free.clone())
    }

    /// Replaces the free variables by their `images`, and each bound one, outside in, by what `bind` gives for
    /// it. A variable that becomes an application is no longer bound.
    pub(crate) fn rebind(
        &self,
        terms: &mut Terms,
        budget: &mut Budget,
        images: &mut FxHashMap<Term, Term>,
        bind: &mut impl FnMut(&mut Terms, Quantifier, Term) -> Result<Term, Stop>,
    ) -> Result<Formula, Stop> {
        budget.spend(2 + terms.take_work())?;
        match self.shape() {
            Shape::Literal(literal) => {
                let image = literal.map(|side| terms.substitute(side, &mut |variable| images[&variable]));
                Ok(if image == *literal { self.clone() } else { Formula::literal(terms, image) })
            }
            Shape::Quantified(quantifier, variables, body) => {
                let mut bound = Variables::new();
                for &variable in variables {
                    let image = bind(terms, *quantifier, variable)?;
                    budget.spend(2 + terms.take_work())?;
                    images.insert(variable, image);
                    bound.extend(image.is_variable().then_some(image));
                }
                let body = body.rebind(terms, budget, images, bind)?;
                Ok(Formula::quantified(terms, *quantifier, &bound, body))
            }
            _ => {
                let parts = self.parts().iter().map(|part| part.rebind(terms, budget, images, bind));
                let parts = parts.collect::<Result<_, _>>()?;
                Ok(self.with_parts(terms, parts))
            }
        }
    }

    /// Numbers the free variables from 0, then each bound one afresh.
    pub(crate) fn rectified(&self, terms: &mut Terms, budget: &mut Budget) -> Result<Formula, Stop> {
        let mut supply = VariableSupply::default();
        let images = self.free().iter().map(|&old| Ok((old, supply.fresh(old.variable_sort())?)));
        let mut images = images.collect::<Result<_, Stop>>()?;
        self.rebind(terms, budget, &mut images, &mut |_, _, old| supply.fresh(old.variable_sort()))
    }
}

/// Hands out variables, numbered from 0.
#[derive(Default)]
pub(crate) struct VariableSupply(usize);

impl VariableSupply {
    /// Half of the indexes stay unused, so that two clauses can always be renamed apart.
    pub(crate) fn fresh(&mut self, sort: super::Sort) -> Result<Term, Stop> {
        if self.0 >= Term::VARIABLE_LIMIT / 2 {
            return Err(Stop::Memory);
        }
        self.0 += 1;
        Ok(Term::variable(self.0 - 1, sort))
    }
}
