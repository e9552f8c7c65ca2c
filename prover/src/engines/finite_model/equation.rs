//! A deep equation, as a program that looks up its subterms in the tables.

use smallvec::SmallVec;

use super::encoding::Encoding;
use super::flat::{Arg, FlatClause, FlatLiteral, FlatProblem, volume};

/// An equation with fewer flat variables is cheap to ground, and then also rules values out.
const DEEP: usize = 6;

/// An equation with more variables of its own has too many instances even so, and splitting may do better.
const WIDE: usize = 6;

/// Moves the deep equations out of the clauses.
pub(super) fn set_aside(problem: &mut FlatProblem) {
    let is_cell = |literal: &FlatLiteral| literal.relation.is_some_and(|at| problem.relations[at].function);
    let is_deep = |clause: &mut FlatClause| {
        let Some((top, subterms)) = clause.literals.split_last() else { return false };
        let occurrences = clause.occurrences();
        let names_value = |(at, literal): (usize, &FlatLiteral)| match literal.args.split_last() {
            Some((value @ Arg::Variable(x), args)) => occurrences[*x][0] == at && !args.contains(value),
            _ => false,
        };
        clause.variables.len() >= DEEP
            && clause.variables.len() <= WIDE + subterms.len()
            && top.positive
            && clause.literals.iter().all(is_cell)
            && subterms.iter().all(|literal| !literal.positive)
            && subterms.iter().enumerate().all(names_value)
    };
    problem.equations = problem.clauses.extract_if(.., is_deep).collect();
}

/// The value of a subterm. An instance has one for each flat variable.
pub(super) type Element = u8;

/// A function at some arguments, and its value.
pub(super) struct Lookup {
    offset: usize,
    strides: SmallVec<[(u32, u32); 2]>,
    pub(super) result: Arg,
}

impl Lookup {
    fn new(literal: &FlatLiteral, encoding: &Encoding) -> Lookup {
        let relation = literal.relation.expect("an equation has only functions");
        let (&result, args) = literal.args.split_last().expect("a function has a value");
        let mut lookup = Lookup { offset: encoding.bases[relation], strides: SmallVec::new(), result };
        for (at, &arg) in args.iter().enumerate() {
            let stride =
                volume(&encoding.problem.relations[relation].columns[at + 1..], encoding.sizes) as u32;
            match arg {
                Arg::Variable(x) => lookup.strides.push((x as u32, stride)),
                Arg::Element(element) => lookup.offset += (element * stride) as usize,
            }
        }
        lookup
    }

    /// The first propositional variable of the cell.
    #[inline]
    pub(super) fn cell(&self, values: &[Element]) -> usize {
        let steps = self.strides.iter().map(|&(x, stride)| u32::from(values[x as usize]) * stride);
        self.offset + steps.sum::<u32>() as usize
    }

    /// The propositional variable that gives the cell its result.
    #[inline]
    pub(super) fn entry(&self, values: &[Element]) -> usize {
        self.cell(values)
            + match self.result {
                Arg::Variable(x) => usize::from(values[x]),
                Arg::Element(element) => element as usize,
            }
    }
}

pub(super) struct Equation {
    /// The proper subterms, innermost first.
    pub(super) inner: Vec<Lookup>,
    pub(super) left: Lookup,
    /// The other side, unless its value is known without it.
    pub(super) right: Option<Lookup>,
    /// The flat variables that stand for no subterm.
    pub(super) variables: Vec<usize>,
    /// The number of all flat variables.
    pub(super) width: usize,
}

impl Equation {
    pub(super) fn new(clause: &FlatClause, encoding: &Encoding) -> Equation {
        let mut inner = Vec::from_iter(clause.literals.iter().map(|literal| Lookup::new(literal, encoding)));
        let left = inner.pop().expect("an equation has a literal");
        let occurrences = clause.occurrences();
        let is_own = |&x: &usize| inner.get(occurrences[x][0]).is_none_or(|it| it.result != Arg::Variable(x));
        let variables = (0..occurrences.len()).filter(is_own).collect();
        let is_argument = |arg: Arg| {
            let strides = inner.iter().chain([&left]).flat_map(|lookup| &lookup.strides);
            strides.map(|&(x, _)| Arg::Variable(x as usize)).any(|other| other == arg)
        };
        let right =
            inner.iter().position(|it| it.result == left.result).filter(|_| !is_argument(left.result));
        let right = right.map(|at| inner.remove(at));
        Equation { inner, left, right, variables, width: occurrences.len() }
    }
}
