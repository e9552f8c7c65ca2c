//! E-matching, where equal means of equal value in the candidate model. A sum is matched by solving for its one
//! open term.

use rustc_hash::FxHashSet;
use solvers::number::Rational;
use solvers::smt::{Expr, Exprs, Function, Meaning, Shape, Sort};

use super::clause::isolations;
use super::evaluation::Evaluator;
use super::triggers::Trigger;
use super::{Clause, Instance};

#[derive(Clone)]
enum Goal {
    /// A term of a trigger, with the truth that it needs.
    Any(Expr, Option<bool>),
    /// A pattern, a ground term that it has to equal, and the value of that.
    Equal(Expr, Expr, Rational),
}

/// A variable that nothing binds tries so many of the oldest terms.
const GUESSES: usize = 6;

/// The search for the matches of one clause.
pub(super) struct Matcher<'a, 'm> {
    exprs: &'a mut Exprs,
    evaluator: &'a mut Evaluator<'m>,
    generations: &'a [u32],
    number: usize,
    clause: &'a Clause,
    goals: Vec<Goal>,
    /// The terms of sums that are being matched on their own.
    tried: Vec<Expr>,
    bindings: Vec<Expr>,
    assignment: Vec<Option<Rational>>,
    steps: u64,
    seen: FxHashSet<Vec<Option<Rational>>>,
    found: Vec<Instance>,
}

impl<'a, 'm> Matcher<'a, 'm> {
    pub(super) fn new(
        exprs: &'a mut Exprs,
        evaluator: &'a mut Evaluator<'m>,
        generations: &'a [u32],
        (number, clause): (usize, &'a Clause),
    ) -> Self {
        let (bindings, assignment) = (clause.variables.clone(), vec![None; clause.variables.len()]);
        let (goals, tried, seen, found) = Default::default();
        Matcher {
            exprs,
            evaluator,
            generations,
            number,
            clause,
            goals,
            tried,
            bindings,
            assignment,
            steps: 0,
            seen,
            found,
        }
    }

    /// The matches that are not true in the model, as far as so many steps for each trigger find them.
    pub(super) fn run(mut self, triggers: &[Trigger], steps: u64) -> Vec<Instance> {
        for trigger in triggers {
            self.steps = steps;
            self.goals = trigger.iter().rev().map(|&(pattern, truth)| Goal::Any(pattern, truth)).collect();
            self.proceed(0);
            self.exprs.work += 5 + 6 * (steps - self.steps);
        }
        self.found
    }

    fn value(&mut self, pattern: Expr) -> Option<Rational> {
        self.evaluator.value(self.exprs, pattern, &self.assignment)
    }

    fn truth(&mut self) -> Option<bool> {
        self.evaluator.any(self.exprs, &self.clause.open, &self.assignment)
    }

    /// `generation` is the greatest of the terms that are matched so far.
    fn proceed(&mut self, generation: u32) {
        if self.steps == 0 {
            return;
        }
        self.steps -= 1;
        let Some(goal) = self.goals.pop() else { return self.complete(generation) };
        match &goal {
            Goal::Any(..) if self.assignment.iter().any(Option::is_some) && self.truth() == Some(true) => {}
            Goal::Any(pattern, truth) => self.descend(*pattern, truth.map(Rational::from), generation),
            Goal::Equal(pattern, term, value) => self.equate(*pattern, *term, value, generation),
        }
        self.goals.push(goal);
    }

    fn equate(&mut self, pattern: Expr, term: Expr, value: &Rational, generation: u32) {
        match (self.value(pattern), self.exprs.shape(pattern)) {
            (Some(own), _) if own == *value => self.proceed(generation),
            (Some(_), _) => {}
            (None, &Shape::Variable(index, _)) => self.bind(index as usize, term, value.clone(), generation),
            (None, Shape::Sum(_)) => self.solve(pattern, term, value, generation),
            _ if self.exprs.meaning(pattern) == Some(Meaning::Free) => {
                self.descend(pattern, Some(value.clone()), generation)
            }
            // Solving for a variable in there is beyond matching, but a term of the same form may do.
            _ => {
                self.descend(pattern, Some(value.clone()), generation);
                self.proceed(generation);
            }
        }
    }

    fn bind(&mut self, index: usize, mut term: Expr, value: Rational, generation: u32) {
        let sort = self.exprs.sort(self.clause.variables[index]);
        if sort == Sort::Integer && value.is_integer() && self.exprs.sort(term) != sort {
            term = self.exprs.floor(term);
        }
        if sort.includes(self.exprs.sort(term)) {
            self.bindings[index] = self.evaluator.candidate.element(sort, &value).unwrap_or(term);
            self.assignment[index] = Some(value);
            self.proceed(generation);
            self.assignment[index] = None;
        }
    }

    fn descend(&mut self, pattern: Expr, result: Option<Rational>, generation: u32) {
        let Shape::Apply(function, args) = self.exprs.shape(pattern).clone() else { return };
        if let (Some(Meaning::Product), &[left, right]) = (self.exprs.meaning(pattern), &args[..]) {
            self.scan(function, &[right, left], result.clone(), generation);
        }
        self.scan(function, &args, result, generation);
    }

    /// Tries the rows of the function's table, through the most selective column that is known.
    fn scan(&mut self, function: Function, args: &[Expr], result: Option<Rational>, generation: u32) {
        let table = self.evaluator.candidate.table(function);
        if table.is_empty() {
            return;
        }
        let known: Vec<Option<Rational>> = args.iter().map(|&arg| self.value(arg)).chain([result]).collect();
        let rows = self.narrowest(function, &known);
        let depth = self.goals.len();
        for at in 0..rows.map_or(table.len(), <[u32]>::len) {
            if self.steps == 0 {
                return;
            }
            self.steps -= 1;
            let entry = &table[rows.map_or(at, |rows| rows[at] as usize)];
            let mut columns = known.iter().zip(entry.point.iter().chain([&entry.value]));
            if entry.point.len() == args.len()
                && columns.all(|(known, value)| known.as_ref().is_none_or(|known| known == value))
            {
                let terms = self.exprs.parts(entry.expr);
                let open = (0..args.len()).rev().filter(|&column| known[column].is_none());
                let goal =
                    |column: usize| Goal::Equal(args[column], terms[column], entry.point[column].clone());
                // Sums come last, when most variables are bound.
                let is_sum = |column: &usize| matches!(self.exprs.shape(args[*column]), Shape::Sum(_));
                self.goals.extend(open.clone().filter(is_sum).chain(open.filter(|it| !is_sum(it))).map(goal));
                self.proceed(generation.max(self.generations[entry.expr.index()]));
                self.goals.truncate(depth);
            }
        }
    }

    fn narrowest(&mut self, function: Function, known: &[Option<Rational>]) -> Option<&'m [u32]> {
        self.exprs.work += 10 * known.len() as u64;
        let rows = |(column, value): (usize, &Option<Rational>)| {
            Some(self.evaluator.candidate.rows_with(function, column, value.clone()?))
        };
        known.iter().enumerate().filter_map(rows).min_by_key(|rows| rows.len())
    }

    fn solve(&mut self, pattern: Expr, term: Expr, value: &Rational, generation: u32) {
        let sum = self.exprs.linear(pattern);
        let (mut open, mut parts, mut rest) =
            (Vec::new(), vec![(term, Rational::ONE)], value - &sum.constant);
        for (leaf, factor) in &sum.terms {
            let Some(own) = self.value(*leaf) else {
                open.push((*leaf, factor));
                continue;
            };
            rest = &rest - &(factor * &own);
            parts.push((self.exprs.substitute(*leaf, &self.bindings), -factor));
        }
        let [(leaf, factor)] = open[..] else {
            // With one term fewer open, it may be solved later.
            let is_untried =
                |leaf: &Expr| self.exprs.meaning(*leaf) == Some(Meaning::Free) && !self.tried.contains(leaf);
            if let Some(leaf) = open.iter().map(|term| term.0).find(is_untried) {
                self.tried.push(leaf);
                self.goals.extend([Goal::Equal(pattern, term, value.clone()), Goal::Any(leaf, None)]);
                self.proceed(generation);
                self.tried.pop();
                return self.goals.truncate(self.goals.len() - 2);
            }
            return self.proceed(generation);
        };
        let multiple = self.exprs.combine(&parts, -&sum.constant);
        let solution = self.exprs.scale(multiple, &Rational::ONE / factor);
        if self.exprs.is_ground(solution) {
            self.equate(leaf, solution, &(&rest / factor), generation);
        }
    }

    /// Binds the variables that the trigger has left, and proposes the instance.
    fn complete(&mut self, generation: u32) {
        let truth = self.truth();
        if truth == Some(true) {
            return;
        }
        if let Some(index) = self.assignment.iter().position(Option::is_none) {
            for term in self.guesses(index) {
                if let Some(value) = self.value(term) {
                    let age = self.generations.get(term.index()).copied().filter(|&age| age != u32::MAX);
                    self.bind(index, term, value, generation.max(age.unwrap_or(0)));
                }
            }
        } else if self.seen.insert(self.assignment.clone()) {
            self.exprs.work += 30;
            let (clause, bindings) = (self.number, self.bindings.clone());
            self.found.push(Instance {
                clause,
                bindings,
                generation: generation + 1,
                is_false: truth.is_some(),
            });
        }
    }

    /// For a number, the points at which a literal changes its truth; otherwise, or if there are none, old terms.
    fn guesses(&mut self, index: usize) -> Vec<Expr> {
        let (variable, mut guesses) = (self.clause.variables[index], Vec::new());
        let sort = self.exprs.sort(variable);
        for literal in self.clause.open.iter().filter(|_| sort.is_numeric()) {
            for (_, edge) in
                isolations(self.exprs, literal.atom).into_iter().filter(|(leaf, _)| *leaf == variable)
            {
                if self.value(edge).is_some() {
                    let edge = self.exprs.substitute(edge, &self.bindings);
                    let edge = if sort == Sort::Integer { self.exprs.floor(edge) } else { edge };
                    guesses.extend([0, 1, -1].map(|offset: i64| self.exprs.shift(edge, offset.into())));
                }
            }
        }
        guesses.retain(|&guess| self.exprs.is_ground(guess));
        if guesses.is_empty() {
            guesses.extend(self.evaluator.candidate.elements(sort).iter().take(GUESSES));
        }
        guesses
    }
}
