//! Values and definitions as SMT-LIB writes them.

use formats::smtlib::{Function, Op, Sort, Structure, Terms, symbol};

use super::model::{DEEPEST, Model};
use super::trees::Tree;
use crate::number::Rational;

/// Shared parts can make a value's text exponentially long.
const LONGEST: usize = 1 << 24;

impl Model {
    /// None if it is too large.
    pub(super) fn write(&self, terms: &Terms, value: &Rational, sort: Sort) -> Option<String> {
        self.write_within(terms, value, sort, DEEPEST)
    }

    fn write_within(&self, terms: &Terms, value: &Rational, sort: Sort, depth: usize) -> Option<String> {
        let part = |value, sort| self.write_within(terms, value, sort, depth.checked_sub(1)?);
        let name = terms.sort_name(sort);
        let text = match (self.tree(sort, value), terms.structure(sort)) {
            (Some(Tree::Array(usual, others)), Structure::Array(array)) => {
                let mut text = "(store ".repeat(others.len());
                text += &format!("((as const {name}) {})", part(usual, array.element)?);
                for (index, element) in others {
                    text += &format!(" {} {})", part(index, array.index)?, part(element, array.element)?);
                }
                text
            }
            (Some(Tree::Built(constructor, fields)), _) => {
                let declaration = terms.declaration(*constructor);
                let head = symbol(&declaration.name);
                let head = if name.starts_with('(') { format!("(as {head} {name})") } else { head.into() };
                let fields =
                    fields.iter().zip(&declaration.arguments).map(|(field, &sort)| part(field, sort));
                let fields = fields.collect::<Option<Vec<_>>>()?;
                if fields.is_empty() { head } else { format!("({head} {})", fields.join(" ")) }
            }
            _ => scalar(terms, value, sort),
        };
        (text.len() < LONGEST).then_some(text)
    }

    /// A function's `define-fun`. None if a value is too large, or has no end.
    pub(super) fn definition(&mut self, terms: &Terms, function: Function) -> Option<String> {
        let declaration = terms.declaration(function);
        let (sorts, result) = (&declaration.arguments, declaration.result);
        self.open(terms, result).then_some(())?;
        let name = |sort| terms.sort_name(sort);
        let x = parameter_prefix(terms, sorts.iter().copied().chain([result]));
        let parameters =
            Vec::from_iter(sorts.iter().enumerate().map(|(at, &it)| format!("({x}{at} {})", name(it))));
        let mut text =
            format!("(define-fun {} ({}) {} ", symbol(&declaration.name), parameters.join(" "), name(result));
        let (mut otherwise, mut depth) = (Rational::ZERO, 1);
        for (point, value) in self.table(Op::Apply(function)) {
            let test = |at: usize| Some(format!("(= {x}{at} {})", self.write(terms, &point[at], sorts[at])?));
            let condition = match point.len() {
                0 => {
                    otherwise = value.clone();
                    continue;
                }
                _ if value.is_zero() => continue,
                1 => test(0)?,
                arity => format!("(and {})", (0..arity).map(test).collect::<Option<Vec<_>>>()?.join(" ")),
            };
            text += &format!("(ite {condition} {} ", self.write(terms, value, result)?);
            depth += 1;
        }
        Some(text + &self.write(terms, &otherwise, result)? + &")".repeat(depth))
    }
}

/// A parameter must not hide a constructor that values of these sorts have.
fn parameter_prefix(terms: &Terms, sorts: impl Iterator<Item = Sort>) -> String {
    let constructors = terms.sorts_within(sorts).into_iter().flat_map(|sort| terms.constructors(sort));
    let marks = constructors.filter_map(|it| terms.declaration(it.function).name.strip_prefix('x'));
    let most = marks.map(|rest| rest.chars().take_while(|&it| it == '!').count()).max();
    format!("x{}", "!".repeat(most.unwrap_or(0) + 1))
}

fn scalar(terms: &Terms, value: &Rational, sort: Sort) -> String {
    let (above, below) = value.abs().to_big().into_parts();
    let size = match sort {
        Sort::Bool => (!value.is_zero()).to_string(),
        Sort::Int => above.to_string(),
        Sort::Real if below.is_one() => format!("{above}.0"),
        Sort::Real => format!("(/ {above}.0 {below}.0)"),
        Sort::Declared(_) => {
            let name = terms.sort_name(sort);
            format!("(as {} {name})", symbol(&format!("@{}_{above}", name.replace('|', ""))))
        }
    };
    if value.sign() < 0 { format!("(- {size})") } else { size }
}
