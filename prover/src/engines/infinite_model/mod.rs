//! Infinite model finding. Each sort is a copy of the integers, and each symbol is uniform on each [`Region`], so
//! finite tables describe it. A SAT solver proposes the tables, and learns from the instances that they make false.

mod description;
mod region;

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};
use solvers::sat::{Lit, Solver};
use solvers::{Budget, Stop};

use crate::clauses::{Cnf, InputClause, Verdict};
use crate::logic::{Literal, Symbol, Term, Terms, variable_bound};
use region::{FAR, MOST_ARGUMENTS, MOST_LANDMARKS, Point, Region, Value};

/// The conflicts after which a number of landmarks is given up for the next.
const PATIENCE: u64 = 300;
/// The most false instances of a clause in a round.
const QUOTA: usize = 100;
/// The most symbols of a clause, which keeps the numbers small.
const LARGEST: u64 = 1000;

/// A symbol in a region.
struct Cell {
    symbol: Symbol,
    /// One of the region's.
    point: Point,
    /// Each with the literal that says so. A predicate is 0 or 1.
    choices: Vec<(Value, Lit)>,
    chosen: usize,
}

struct Search<'a> {
    terms: &'a Terms,
    landmarks: i32,
    solver: Solver,
    cells: Vec<Cell>,
    places: FxHashMap<(Symbol, Region), usize>,
    /// The values of the variables so far, and the negations of the choices that made the literals false so far.
    values: Vec<i32>,
    reasons: Vec<Lit>,
    lessons: FxHashSet<Vec<Lit>>,
}

/// Looks for a model with ever more landmarks. It never refutes.
pub(crate) fn search(cnf: &mut Cnf, budget: &mut Budget) -> Result<Verdict, Stop> {
    let (terms, signature) = (&cnf.terms, &cnf.terms.signature);
    let is_plain = |it: Symbol| !signature[it].distinct && signature[it].arity() <= MOST_ARGUMENTS;
    let is_small = |clause: &InputClause| {
        clause.literals.iter().map(|it| u64::from(it.size(terms))).sum::<u64>() <= LARGEST
    };
    if cnf.arithmetic || !signature.symbols().all(is_plain) || !cnf.clauses.iter().all(is_small) {
        return Ok(Verdict::Unknown);
    }
    let clauses = Vec::from_iter(cnf.clauses.iter().map(|clause| {
        let mut literals = clause.literals.clone();
        literals.sort_by_key(|&literal| variable_bound(terms, &[literal]));
        (literals, horizon(terms, &clause.literals))
    }));
    for landmarks in (0..=MOST_LANDMARKS).filter(|count| *count < 5 || count % 2 == 0) {
        let (solver, cells, places, values, reasons, lessons) = Default::default();
        let mut search = Search { terms, landmarks, solver, cells, places, values, reasons, lessons };
        budget.counts = vec![("landmarks", landmarks as u64)];
        if search.solve(&clauses, budget)? {
            let cells = search.cells;
            return Ok(Verdict::Structure(description::describe(cnf, &cells, landmarks)));
        }
    }
    Ok(Verdict::Unknown)
}

fn depth(terms: &Terms, term: Term) -> i32 {
    if term.is_variable() {
        0
    } else {
        1 + terms.args(term).iter().map(|&it| depth(terms, it)).max().unwrap_or(0)
    }
}

/// How far beyond the landmarks the variables of a clause have to range. Terms stray from their variables and from
/// the landmarks by at most their depth. So a wider gap between two values can be narrowed, and no literal changes.
fn horizon(terms: &Terms, clause: &[Literal]) -> i32 {
    let depths =
        clause.iter().flat_map(|it| it.sides().map(|side| depth(terms, side) - i32::from(!it.is_equation())));
    1 + variable_bound(terms, clause) as i32 * (FAR + 2 * depths.max().unwrap_or(0))
}

impl Search<'_> {
    /// Each clause comes with its horizon.
    fn solve(&mut self, clauses: &[(Vec<Literal>, i32)], budget: &mut Budget) -> Result<bool, Stop> {
        while self.solver.solve_within(PATIENCE, &[], budget)? == Some(true) {
            for cell in &mut self.cells {
                cell.chosen = cell.choices.iter().position(|it| self.solver.value(it.1)).unwrap_or(0);
            }
            budget.spend(4 * self.cells.len() as u64)?;
            // Most faults show near the landmarks, where they are cheap to find.
            for reach in [1, 3, i32::MAX] {
                for (clause, horizon) in clauses {
                    let reach = reach.min(*horizon);
                    let enough = self.lessons.len() + QUOTA;
                    self.falsify(clause, &(-reach..=self.landmarks + reach - 1), enough, budget)?;
                }
                if !self.lessons.is_empty() {
                    break;
                }
            }
            if self.lessons.is_empty() {
                return Ok(true);
            }
            self.lessons.drain().for_each(|lesson| self.solver.add_clause(&lesson));
        }
        Ok(false)
    }

    /// Extends the values within a range so that all these literals are false, until there are enough lessons.
    fn falsify(
        &mut self,
        literals: &[Literal],
        range: &RangeInclusive<i32>,
        enough: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.spend(2 + 2 * self.terms.take_work())?;
        let Some((literal, rest)) = literals.split_first() else {
            let mut lesson = self.reasons.clone();
            lesson.sort_unstable();
            lesson.dedup();
            self.terms.tick(10);
            self.lessons.insert(lesson);
            return Ok(());
        };
        if self.values.len() < variable_bound(self.terms, &[*literal]) {
            for value in range.clone() {
                if self.lessons.len() < enough {
                    self.values.push(value);
                    self.falsify(literals, range, enough, budget)?;
                    self.values.pop();
                }
            }
            return Ok(());
        }
        let known = self.reasons.len();
        let right = if literal.is_equation() { self.value(literal.right) } else { 1 };
        if (self.value(literal.left) == right) != literal.positive {
            self.falsify(rest, range, enough, budget)?;
        }
        self.reasons.truncate(known);
        Ok(())
    }

    fn value(&mut self, term: Term) -> i32 {
        if term.is_variable() {
            return self.values[term.index()];
        }
        let (terms, symbol) = (self.terms, self.terms.head(term));
        let point = Point::from_iter(terms.args(term).iter().map(|&argument| self.value(argument)));
        let key = (symbol, Region::of(&point, self.landmarks));
        let place = *self.places.entry(key).or_insert(self.cells.len());
        if place == self.cells.len() {
            self.add_cell(symbol, &point);
        }
        let (value, lit) = self.cells[place].choices[self.cells[place].chosen];
        self.reasons.push(!lit);
        value.at(&point)
    }

    fn add_cell(&mut self, symbol: Symbol, point: &[i32]) {
        let choices = if self.terms.signature[symbol].is_predicate() {
            let var = self.solver.new_var();
            [false, true].map(|holds| (Value::number(holds.into()), var.signed(holds))).into()
        } else {
            let values = Value::choices(point, self.landmarks);
            let lits = Vec::from_iter(values.iter().map(|_| self.solver.new_var().positive()));
            self.solver.add_clause(&lits);
            values.into_iter().zip(lits).collect()
        };
        self.terms.tick(30);
        self.cells.push(Cell { symbol, point: point.into(), choices, chosen: 0 });
    }
}
