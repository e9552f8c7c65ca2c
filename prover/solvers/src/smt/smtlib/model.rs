//! Models of scripts. Every value is a number: truth is 1, and the elements of a declared sort count from 0.
//! So do the [values of arrays and datatypes](super::trees).

use std::collections::BTreeMap;

use formats::smtlib::{Op, Sort, Structure, Term, Terms};
use rustc_hash::{FxHashMap, FxHashSet};

use super::trees::{Tree, Trees};
use crate::number::{Rational, Rounding};
use crate::smt::syntax::Meaning;

/// Evaluation gives up at a product with more binary digits, which repeated squaring soon brings.
const MOST_BITS: usize = 1 << 22;
/// The value of a datatype nests at most so deep.
pub(super) const DEEPEST: usize = 1000;

pub(super) struct Model {
    /// For each function, and each kind of division by zero, the points where it need not be 0.
    tables: FxHashMap<Op, BTreeMap<Vec<Rational>, Rational>>,
    /// By sort: from the solver's numbers for elements to ours.
    elements: FxHashMap<Sort, FxHashMap<Rational, Rational>>,
    values: FxHashMap<Term, Rational>,
    /// Without them, the functions of arrays and datatypes are free.
    trees: Option<Trees>,
}

impl Model {
    /// Takes from the solver only what the theories leave free, and works out the rest. None unless all claims hold.
    pub(super) fn of(
        terms: &Terms,
        claims: &[Term],
        trees: Option<Trees>,
        free: impl Fn(Term) -> Option<Rational>,
    ) -> Option<Model> {
        let (tables, elements, values) = Default::default();
        let mut model = Model { tables, elements, values, trees };
        model.evaluate(terms, claims.iter().copied(), free)?;
        claims.iter().all(|&claim| !model.value(claim).is_zero()).then_some(model)
    }

    /// Gives the roots their [`value`](Self::value), unless one is too large, has no end, or depends on a quantifier.
    pub(super) fn evaluate(
        &mut self,
        terms: &Terms,
        roots: impl Iterator<Item = Term>,
        free: impl Fn(Term) -> Option<Rational>,
    ) -> Option<()> {
        let mut args = Vec::new();
        for term in terms.reach(roots, |term| !self.values.contains_key(&term)) {
            args.clear();
            args.extend(terms.arguments(term).iter().map(|&arg| self.value(arg).clone()));
            let op = terms.op(term);
            if op == Op::Multiply && args.iter().map(Rational::bits).sum::<usize>() > MOST_BITS {
                return None;
            }
            let known = match (op, &mut self.trees) {
                (Op::Variable(_), _) => return None,
                (Op::Apply(function), Some(trees)) => {
                    (trees.open(terms, terms.sort(term)) && !is_ambiguous(terms, term)).then_some(())?;
                    trees.operate(terms, term, function, &args)
                }
                _ => Self::operate(terms, op, &args),
            };
            let value = known.unwrap_or_else(|| self.look_up(terms, term, &args, free(term)));
            self.values.insert(term, value);
        }
        Some(())
    }

    /// Forgets the terms that only an extension of these has.
    pub(super) fn restrict(mut self, terms: &Terms) -> Model {
        self.values.retain(|term, _| term.index() < terms.count());
        self
    }

    /// Whether the sort has values that can be written.
    pub(super) fn open(&mut self, terms: &Terms, sort: Sort) -> bool {
        self.trees.get_or_insert_default().open(terms, sort)
    }

    pub(super) fn tree(&self, sort: Sort, value: &Rational) -> Option<&Tree> {
        self.trees.as_ref()?.get(sort, value)
    }

    /// The points at which a function has been looked up, with its values.
    pub(super) fn table(&self, op: Op) -> impl Iterator<Item = (&Vec<Rational>, &Rational)> {
        self.tables.get(&op).into_iter().flatten()
    }

    pub(super) fn value(&self, term: Term) -> &Rational {
        &self.values[&term]
    }

    /// The value, if the theories fix it.
    fn operate(terms: &Terms, op: Op, args: &[Rational]) -> Option<Rational> {
        Some(match op {
            Op::Apply(_) | Op::Parameter(_) | Op::Element(_) => return None,
            Op::Variable(_) | Op::Forall | Op::Exists => unreachable!("a variable ends the evaluation"),
            Op::Truth(holds) => holds.into(),
            Op::Number(number) => terms.number(number).clone().into(),
            Op::Not => args[0].is_zero().into(),
            Op::And => (!args.iter().any(Rational::is_zero)).into(),
            Op::Or => (!args.iter().all(Rational::is_zero)).into(),
            Op::Equal => (args[0] == args[1]).into(),
            Op::Distinct => (FxHashSet::from_iter(args).len() == args.len()).into(),
            Op::Ite => args[1 + usize::from(args[0].is_zero())].clone(),
            Op::AtMost => (args[0] <= args[1]).into(),
            Op::Less => (args[0] < args[1]).into(),
            Op::Negate => -&args[0],
            Op::Add => args.iter().fold(Rational::ZERO, |sum, arg| &sum + arg),
            Op::Multiply => Meaning::Product.evaluate(args)?,
            Op::Divide => Meaning::Ratio.evaluate(args)?,
            Op::Div => Meaning::Quotient(Rounding::Euclidean).evaluate(args)?,
            Op::Mod => Meaning::Remainder(Rounding::Euclidean).evaluate(args)?,
            Op::Abs => args[0].abs(),
            Op::ToReal => args[0].clone(),
            Op::ToInt => args[0].floor(),
            Op::IsInt => args[0].is_integer().into(),
        })
    }

    /// The first offer for a point stands, so the tables are functions whatever the solver says.
    fn look_up(&mut self, terms: &Terms, term: Term, args: &[Rational], offer: Option<Rational>) -> Rational {
        let table = self.tables.entry(terms.op(term)).or_default();
        match (table.get(args), offer, terms.sort(term)) {
            (Some(value), ..) => value.clone(),
            (None, None, _) => Rational::ZERO,
            (None, Some(offer), sort) => {
                let value = match sort {
                    Sort::Declared(_) if self.trees.is_some() => offer,
                    Sort::Declared(_) => {
                        let elements = self.elements.entry(sort).or_default();
                        let next = Rational::from(elements.len() as i64);
                        elements.entry(offer).or_insert(next).clone()
                    }
                    Sort::Int => offer.floor(),
                    Sort::Bool | Sort::Real => offer,
                };
                table.entry(args.into()).or_insert(value).clone()
            }
        }
    }
}

/// Whether it is a constant array whose indexes may be so few that stores can turn it into another.
fn is_ambiguous(terms: &Terms, term: Term) -> bool {
    matches!(terms.structure(terms.sort(term)), Structure::Array(array)
        if terms.op(term) == Op::Apply(array.constant) && !matches!(terms.structure(array.index), Structure::Free))
}
