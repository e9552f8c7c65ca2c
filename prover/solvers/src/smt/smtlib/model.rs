//! Models of scripts. Every value is a number: truth is 1, and the elements of a declared sort count from 0.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;

use formats::smtlib::{Function, Op, Sort, Structure, Term, Terms, symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::number::{Rational, Rounding};
use crate::smt::syntax::Meaning;

/// Evaluation gives up at a product with more binary digits, which repeated squaring soon brings.
const MOST_BITS: usize = 1 << 22;

pub(super) struct Model {
    /// For each function, and each kind of division by zero, the points where it need not be 0.
    tables: FxHashMap<Op, BTreeMap<Vec<Rational>, Rational>>,
    /// By sort: from the solver's numbers for elements to ours.
    elements: FxHashMap<Sort, FxHashMap<Rational, Rational>>,
    values: FxHashMap<Term, Rational>,
}

impl Model {
    /// Takes from the solver only what the theories leave free, and works out the rest. None unless all claims hold.
    pub(super) fn of(
        terms: &Terms,
        claims: &[Term],
        free: impl Fn(Term) -> Option<Rational>,
    ) -> Option<Model> {
        let (tables, elements, values) = Default::default();
        let mut model = Model { tables, elements, values };
        model.evaluate(terms, claims.iter().copied(), free)?;
        claims.iter().all(|&claim| !model.value(claim).is_zero()).then_some(model)
    }

    /// Gives the roots their [`value`](Self::value), unless one is too large.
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
            let value = Self::operate(terms, op, &args)
                .unwrap_or_else(|| self.look_up(terms, term, &args, free(term)));
            self.values.insert(term, value);
        }
        Some(())
    }

    /// Forgets the terms that only an extension of these has.
    pub(super) fn restrict(&mut self, terms: &Terms) {
        self.values.retain(|term, _| term.index() < terms.count());
    }

    /// Whether the term has a value that can be written. Of arrays and datatypes, only what the claims read is known.
    pub(super) fn determines(&self, terms: &Terms, root: Term) -> bool {
        let is_simple = |term: &Term| {
            matches!(terms.structure(terms.sort(*term)), Structure::Free)
                && !matches!(terms.op(*term), Op::Variable(_))
        };
        let new = terms.reach([root], |term| !self.values.contains_key(&term));
        is_simple(&root) && new.iter().all(|&term| terms.arguments(term).iter().all(is_simple))
    }

    pub(super) fn value(&self, term: Term) -> &Rational {
        &self.values[&term]
    }

    /// The value, if the theories fix it.
    fn operate(terms: &Terms, op: Op, args: &[Rational]) -> Option<Rational> {
        Some(match op {
            Op::Apply(_) | Op::Parameter(_) | Op::Element(_) => return None,
            Op::Variable(_) | Op::Forall | Op::Exists => unreachable!("only plain terms are evaluated"),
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

    /// A value as SMT-LIB writes it.
    pub(super) fn write(terms: &Terms, value: &Rational, sort: Sort) -> String {
        let (above, below) = value.abs().to_big().into_parts();
        let size = match sort {
            Sort::Bool => (!value.is_zero()).to_string(),
            Sort::Int => above.to_string(),
            Sort::Real if below.is_one() => format!("{above}.0"),
            Sort::Real => format!("(/ {above}.0 {below}.0)"),
            Sort::Declared(_) => {
                let name = terms.sort_name(sort);
                format!("(as {} {})", symbol(&format!("@{name}_{above}")), sort_text(terms, sort))
            }
        };
        if value.sign() < 0 { format!("(- {size})") } else { size }
    }

    /// A function's `define-fun`.
    pub(super) fn definition(&self, terms: &Terms, function: Function) -> String {
        let declaration = terms.declaration(function);
        let (sorts, result) = (&declaration.arguments, declaration.result);
        let name = |sort| sort_text(terms, sort);
        let parameters =
            Vec::from_iter(sorts.iter().enumerate().map(|(at, &it)| format!("(x!{at} {})", name(it))));
        let mut text =
            format!("(define-fun {} ({}) {} ", symbol(&declaration.name), parameters.join(" "), name(result));
        let (mut otherwise, mut depth) = (Rational::ZERO, 1);
        for (point, value) in self.tables.get(&Op::Apply(function)).into_iter().flatten() {
            let test = |at: usize| format!("(= x!{at} {})", Self::write(terms, &point[at], sorts[at]));
            let condition = match point.len() {
                0 => {
                    otherwise = value.clone();
                    continue;
                }
                _ if value.is_zero() => continue,
                1 => test(0),
                arity => format!("(and {})", Vec::from_iter((0..arity).map(test)).join(" ")),
            };
            _ = write!(text, "(ite {condition} {} ", Self::write(terms, value, result));
            depth += 1;
        }
        text + &Self::write(terms, &otherwise, result) + &")".repeat(depth)
    }
}

/// The name of a sort with arguments is already as a script writes it.
fn sort_text(terms: &Terms, sort: Sort) -> Cow<'_, str> {
    let name = terms.sort_name(sort);
    if name.starts_with('(') && name.ends_with(')') { name.into() } else { symbol(name) }
}
