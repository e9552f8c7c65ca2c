//! The ground solver's model, as finite tables over the terms that matter.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry as Slot;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use solvers::number::Rational;
use solvers::smt::{Expr, Function, Solver, Sort};

pub(super) type Point = SmallVec<[Rational; 3]>;

/// A row of a function's table, with the oldest application that has these arguments.
pub(in crate::engines::smt) struct Entry {
    pub(in crate::engines::smt) expr: Expr,
    pub(in crate::engines::smt) point: Point,
    pub(in crate::engines::smt) value: Rational,
}

/// Every value is a number: truth is 1, and the elements of a sort that is not numeric count from 0.
#[derive(Default)]
pub(in crate::engines::smt) struct Candidate {
    /// By expression.
    pub(super) values: Vec<Option<Rational>>,
    /// By function, old ones first.
    tables: Vec<Vec<Entry>>,
    rows: FxHashMap<(Function, Point), u32>,
    /// The rows with a value in a column. The result is the last column.
    columns: FxHashMap<(Function, u32, Rational), SmallVec<[u32; 4]>>,
    /// By sort: the oldest term of each value, old ones first.
    pub(in crate::engines::smt) elements: BTreeMap<Sort, Vec<Expr>>,
}

impl Candidate {
    /// The `relevant` terms come old ones first, and include their parts.
    pub(super) fn new(solver: &mut Solver, relevant: &[Expr]) -> Candidate {
        let exprs = &solver.exprs;
        let mut candidate = Candidate { values: vec![None; exprs.count()], ..Candidate::default() };
        candidate.tables.extend(exprs.functions().map(|_| Vec::new()));
        let mut numbering = FxHashMap::default();
        for &expr in relevant {
            let (sort, mut value) = (exprs.sort(expr), solver.value(expr));
            // The solver may have given up on integrality, but a model has to be well sorted.
            if sort == Sort::Integer {
                value = value.floor();
            }
            if sort != Sort::Boolean {
                let elements = candidate.elements.entry(sort).or_default();
                let number = *numbering.entry((sort, value.clone())).or_insert_with(|| {
                    elements.push(expr);
                    elements.len() as i64 - 1
                });
                value = if sort.is_numeric() { value } else { number.into() };
            }
            candidate.values[expr.index()] = Some(value);
        }
        for &expr in relevant {
            let Some((function, args)) = exprs.application(expr) else { continue };
            let point: Point = args.iter().map(|&arg| candidate.value(arg).clone()).collect();
            let value = candidate.value(expr).clone();
            let Slot::Vacant(slot) = candidate.rows.entry((function, point.clone())) else { continue };
            let table = &mut candidate.tables[function.index()];
            let row = *slot.insert(table.len() as u32);
            for (column, value) in point.iter().chain([&value]).enumerate().filter(|_| !args.is_empty()) {
                candidate.columns.entry((function, column as u32, value.clone())).or_default().push(row);
            }
            table.push(Entry { expr, point, value });
        }
        solver.exprs.work += 60 * relevant.len() as u64 + candidate.values.len() as u64;
        candidate
    }

    /// The value of a relevant term.
    pub(in crate::engines::smt) fn value(&self, expr: Expr) -> &Rational {
        self.values[expr.index()].as_ref().expect("the term is relevant")
    }

    pub(in crate::engines::smt) fn table(&self, function: Function) -> &[Entry] {
        self.tables.get(function.index()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn entry(&self, function: Function, point: Point) -> Option<&Entry> {
        self.rows.get(&(function, point)).map(|&row| &self.table(function)[row as usize])
    }

    pub(super) fn rows_with(&self, function: Function, column: usize, value: Rational) -> &[u32] {
        self.columns.get(&(function, column as u32, value)).map_or(&[], |rows| rows)
    }

    pub(super) fn elements(&self, sort: Sort) -> &[Expr] {
        self.elements.get(&sort).map_or(&[], Vec::as_slice)
    }

    /// The oldest term of this value, if the sort is not numeric.
    pub(super) fn element(&self, sort: Sort, value: &Rational) -> Option<Expr> {
        self.elements(sort).get(value.to_i64().filter(|_| !sort.is_numeric())? as usize).copied()
    }
}
