//! Decides closed formulae about integers whose atoms compare a variable with a number, or with another variable
//! plus a number. The truth of such a formula changes only at finitely many *edges*, so a quantifier need only try
//! the values on and beside those.

use std::collections::BTreeSet;

use dashu_ratio::RBig;

use super::polynomial::Polynomial;
use super::values::{Head, Instance, Values};
use crate::budget::{Budget, Search, Spent, Work};
use crate::logic::{Formula, Literal, Sort};

/// Where the variable of one level is that of a lower level plus a number. The level 0 has the value 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    level: usize,
    base: usize,
    offset: i64,
}

enum Node {
    /// Its truth below an edge, on it and above it.
    Atom(Edge, [bool; 3]),
    /// One of another kind, on which the result must not depend.
    Other,
    Not(Box<Node>),
    Junction(bool, Vec<Node>),
    Iff(Box<[Node; 2]>),
    /// With the edges of its variable.
    Quantified(bool, Vec<Edge>, Box<Node>),
}

struct Reader<'a> {
    values: Values<'a>,
    instance: Instance,
    /// The unknown that stands for the variable of each level from 1 on.
    bound: Vec<usize>,
    edges: BTreeSet<Edge>,
}

/// Fails if it takes an atom or a quantifier of another kind to tell.
pub(super) fn decide(formula: &Formula, values: Values) -> Work<bool> {
    let mut reader = Reader { values, instance: Instance::new(), bound: Vec::new(), edges: BTreeSet::new() };
    reader.formula(formula)?.holds(&mut vec![0], reader.values.budget)
}

impl Reader<'_> {
    fn formula(&mut self, formula: &Formula) -> Work<Node> {
        Ok(match formula {
            Formula::Literal(literal) => self.literal(literal).unwrap_or(Node::Other),
            Formula::Not(body) => Node::Not(self.formula(body)?.into()),
            Formula::Junction { all, parts } => {
                Node::Junction(*all, parts.iter().map(|it| self.formula(it)).collect::<Work<_>>()?)
            }
            Formula::Iff(sides) => Node::Iff([self.formula(&sides[0])?, self.formula(&sides[1])?].into()),
            Formula::Quantified { all, var, body } => {
                if var.sort != Sort::INTEGER || self.instance.contains_key(var) {
                    return Err(Spent);
                }
                let unknown = self.values.apply(Head::Any(*var), Vec::new(), var.sort);
                self.bound.extend(unknown.unknowns());
                self.instance.insert(*var, unknown);
                let body = self.formula(body)?;
                let edges = self.eliminate()?;
                self.instance.remove(var);
                Node::Quantified(*all, edges, body.into())
            }
        })
    }

    /// Takes out the edges of the innermost variable. It then matters in what order they lie, and whether there is room between them.
    fn eliminate(&mut self) -> Work<Vec<Edge>> {
        let first = Edge { level: self.bound.len(), base: 0, offset: i64::MIN };
        let own = Vec::from_iter(self.edges.split_off(&first));
        self.bound.pop();
        self.values.budget.spend(own.len().pow(2))?;
        for (upper, lower) in own.iter().flat_map(|upper| own.iter().map(move |lower| (upper, lower))) {
            if upper.base > lower.base {
                let gap = i64::from(i32::try_from(lower.offset - upper.offset).map_err(|_| Spent)?);
                let edge = |offset| Edge { level: upper.base, base: lower.base, offset };
                self.edges.extend([gap - 1, gap, gap + 1].map(edge));
            }
        }
        Ok(own)
    }

    fn literal(&mut self, literal: &Literal) -> Work<Node> {
        let mut value = |term| self.values.of(term, &self.instance)?.ok_or(Spent);
        let (difference, mut truths) = match literal.is_equation() {
            true => (value(&literal.left)?.minus(&value(&literal.right)?), [false, true, false]),
            false => (value(&literal.left)?, [false, false, true]),
        };
        let level_of =
            |unknown| self.bound.iter().position(|&it| it == unknown).map(|at| at + 1).ok_or(Spent);
        let mut levels = difference.unknowns().map(level_of).collect::<Work<Vec<_>>>()?;
        levels.sort_unstable();
        let [level, base] = [0, 1].map(|_| levels.pop().unwrap_or(0));
        let variable = |level: usize| {
            level.checked_sub(1).map_or_else(Polynomial::default, |at| Polynomial::unknown(self.bound[at]))
        };
        let distance = variable(level).minus(&variable(base));
        let offset = distance.minus(&difference).value().or_else(|| {
            truths.reverse();
            distance.plus(&difference).value()
        });
        let offset =
            offset.filter(RBig::is_int).and_then(|it| i32::try_from(it.numerator()).ok()).ok_or(Spent)?;
        let edge = Edge { level, base, offset: offset.into() };
        self.edges.insert(edge);
        Ok(Node::Atom(edge, truths.map(|truth| truth == literal.positive)))
    }
}

impl Node {
    /// `values` are those of the levels.
    fn holds(&self, values: &mut Vec<i64>, budget: &Budget) -> Work<bool> {
        let for_each = |all: bool, some: Work<bool>| some.map(|found| found != all);
        match self {
            Node::Atom(Edge { level, base, offset }, truths) => {
                Ok(truths[((values[*level] - values[*base] - offset).signum() + 1) as usize])
            }
            Node::Other => Err(Spent),
            Node::Not(body) => Ok(!body.holds(values, budget)?),
            Node::Iff(sides) => Ok(sides[0].holds(values, budget)? == sides[1].holds(values, budget)?),
            Node::Junction(all, parts) => {
                for_each(*all, parts.iter().try_any(|part| Ok(part.holds(values, budget)? != *all)))
            }
            Node::Quantified(all, edges, body) => {
                let near =
                    edges.iter().flat_map(|it| [-1, 0, 1].map(|step| values[it.base] + it.offset + step));
                let points = BTreeSet::from_iter(near.chain([0]));
                budget.spend(points.len())?;
                let is_exception = |point| {
                    values.push(point);
                    let holds = body.holds(values, budget);
                    values.pop();
                    Ok(holds? != *all)
                };
                for_each(*all, points.into_iter().try_any(is_exception))
            }
        }
    }
}
