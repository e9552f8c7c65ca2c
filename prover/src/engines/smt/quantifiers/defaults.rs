//! What functions are outside their tables. The clauses suggest definitions, which are tried in turn.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use solvers::number::{Rational, Rounding};
use solvers::smt::{Atom, Declaration, Expr, Exprs, Function, Literal, Meaning, Shape, Sort};

use super::clause::isolations;
use super::{Candidate, Clause};

/// A function's value outside its table. Variables stand for its arguments.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::engines::smt) enum Otherwise {
    Value(Rational),
    Term(Expr),
    /// A disjunction, or with false its negation.
    Clause(Vec<Literal>, bool),
    /// The first where the disjunction holds, and the second elsewhere.
    Cases(Vec<Literal>, Box<[Otherwise; 2]>),
}

impl Otherwise {
    /// The functions that it rests on.
    pub(in crate::engines::smt) fn functions(&self, exprs: &Exprs) -> Vec<Function> {
        let within = match self {
            Otherwise::Value(_) => Vec::new(),
            Otherwise::Term(body) => exprs.within([*body]),
            Otherwise::Clause(literals, _) => {
                exprs.within(literals.iter().flat_map(|literal| literal.sides()))
            }
            Otherwise::Cases(literals, branches) => {
                let parts = [&Otherwise::Clause(literals.clone(), true), &branches[0], &branches[1]];
                return parts.iter().flat_map(|part| part.functions(exprs)).collect();
            }
        };
        within.into_iter().filter_map(|expr| Some(exprs.application(expr)?.0)).collect()
    }
}

/// The default of each function. None rests on itself.
pub(in crate::engines::smt) struct Defaults(FxHashMap<Function, Otherwise>);

impl Defaults {
    pub(in crate::engines::smt) fn of(&self, function: Function) -> &Otherwise {
        static ZERO: Otherwise = Otherwise::Value(Rational::ZERO);
        self.0.get(&function).unwrap_or(&ZERO)
    }

    fn reaches(&self, exprs: &Exprs, start: &Otherwise, goal: Function) -> bool {
        let (mut seen, mut open) = (FxHashSet::default(), start.functions(exprs));
        while let Some(function) = open.pop() {
            if seen.insert(function) {
                open.extend(self.of(function).functions(exprs));
            }
        }
        seen.contains(&goal)
    }
}

/// A longer clause suggests nothing.
const LONGEST: usize = 12;
/// The most suggestions for a function, besides those of unit equations.
const HINTS: usize = 8;

/// The suggestions for one function.
#[derive(Default)]
struct Choice {
    /// Those of unit equations come first.
    hints: Vec<Otherwise>,
    /// Whether a unit equation defines it.
    is_defined: bool,
    /// The hint in use; past the end, a value of the table.
    turn: usize,
}

pub(super) struct Suggestions {
    choices: Vec<Choice>,
    random: fastrand::Rng,
}

impl Suggestions {
    pub(super) fn new(exprs: &mut Exprs, clauses: &[Clause], seed: u64) -> Suggestions {
        let mut choices: Vec<Choice> = exprs.functions().map(|_| Choice::default()).collect();
        // Of the clauses that an equivalence gives, the longest says all.
        let mut clauses: Vec<&Clause> = clauses.iter().collect();
        clauses.sort_by_key(|clause| std::cmp::Reverse(clause.literals.len()));
        let mut guarded = BTreeMap::<Function, Vec<_>>::new();
        for clause in clauses.into_iter().filter(|clause| clause.literals.len() <= LONGEST) {
            for &literal in &clause.open {
                let is_unit = clause.open.len() + clause.closed.len() == 1;
                let defines = is_unit && literal.positive && matches!(literal.atom, Atom::Equal(..));
                if let Some((function, case)) = case(exprs, clause, literal) {
                    guarded.entry(function).or_default().push(case);
                }
                for (function, hint) in hints(exprs, clause, literal) {
                    let choice = &mut choices[function.index()];
                    let has_room = defines || choice.hints.len() < HINTS;
                    if has_room && !hint.functions(exprs).contains(&function) && !choice.hints.contains(&hint)
                    {
                        choice.hints.insert(if defines { 0 } else { choice.hints.len() }, hint);
                        choice.is_defined |= defines;
                    }
                }
            }
        }
        for (function, cases) in guarded.into_iter().filter(|(_, cases)| (2..=HINTS).contains(&cases.len())) {
            let join =
                |(_, rest), (unless, value)| (Vec::new(), Otherwise::Cases(unless, Box::new([rest, value])));
            let hint = cases.into_iter().reduce(join).map(|(_, hint)| hint);
            choices[function.index()]
                .hints
                .splice(..0, hint.filter(|it| !it.functions(exprs).contains(&function)));
        }
        for (function, choice) in exprs.functions().zip(&mut choices).filter(|(_, choice)| !choice.is_defined)
        {
            choice.hints.extend(stock(exprs, function));

            choice.turn = choice.hints.len();
        }
        Suggestions { choices, random: fastrand::Rng::with_seed(seed) }
    }

    pub(super) fn defaults(&self, exprs: &mut Exprs, candidate: &Candidate) -> Defaults {
        let mut defaults = Defaults(FxHashMap::default());
        let mut order: Vec<_> = exprs.functions().zip(&self.choices).collect();
        order.sort_by_key(|(_, choice)| !choice.is_defined);
        for (function, choice) in order {
            let table = candidate.table(function);
            exprs.work += 30 + 10 * table.len() as u64;
            let hint = choice.hints.get(choice.turn).filter(|hint| !defaults.reaches(exprs, hint, function));
            let default = hint.cloned().unwrap_or_else(|| {
                let mut counts: FxHashMap<&Rational, usize> = FxHashMap::default();
                table.iter().for_each(|entry| *counts.entry(&entry.value).or_default() += 1);
                let values = table.iter().map(|entry| &entry.value);
                let common =
                    values.clone().rev().max_by_key(|value| counts[value]).unwrap_or(&Rational::ZERO);
                Otherwise::Value(
                    match (exprs.declaration(function).result, choice.turn.saturating_sub(choice.hints.len()))
                    {
                        (_, 0) => common.clone(),
                        (Sort::Boolean, turn) => (turn == 1).into(),
                        (_, 1) => values.max().unwrap_or(common).clone(),
                        _ => values.min().unwrap_or(common).clone(),
                    },
                )
            });
            defaults.0.insert(function, default);
        }
        defaults
    }

    /// Changes the default of one of the functions in a clause that has failed.
    pub(super) fn revise(&mut self, exprs: &Exprs, clause: &Clause) {
        let patterns = clause.patterns(exprs).into_iter().filter(|&pattern| !exprs.is_ground(pattern));
        let functions = patterns.filter_map(|pattern| Some(exprs.application(pattern)?.0.index()));
        let is_open =
            |&index: &usize| self.choices.get(index).is_some_and(|it| !it.is_defined || it.hints.len() > 1);
        let open: Vec<usize> = functions.filter(is_open).collect();
        if let Some(index) = self.random.choice(open) {
            let choice = &mut self.choices[index];
            choice.turn = self.random.usize(..choice.hints.len() + if choice.is_defined { 0 } else { 3 });
        }
    }
}

/// What is worth trying for any function of one number: the argument, its successor, or a period.
fn stock(exprs: &mut Exprs, function: Function) -> Vec<Otherwise> {
    let Declaration { meaning: Meaning::Free, ref arguments, result } = *exprs.declaration(function) else {
        return Vec::new();
    };
    let &[sort] = &arguments[..] else { return Vec::new() };
    let argument = exprs.variable(0, sort);
    if result.is_numeric() && result.includes(sort) {
        return vec![Otherwise::Term(argument), Otherwise::Term(exprs.shift(argument, Rational::ONE))];
    }
    let periodic = |(period, phase): (i64, i64)| {
        let [period, phase] = [period, phase].map(|number| exprs.number(number.into()));
        let rest = exprs.operate(Meaning::Remainder(Rounding::Euclidean), sort, &[argument, period]);
        Otherwise::Clause(vec![Literal::equal(rest, phase)], true)
    };
    if (sort, result) == (Sort::Integer, Sort::Boolean) {
        [(2, 0), (2, 1)].map(periodic).into()
    } else {
        Vec::new()
    }
}

/// The defaults that would make the clause true through this literal.
fn hints(exprs: &mut Exprs, clause: &Clause, literal: Literal) -> Vec<(Function, Otherwise)> {
    if let Atom::Holds(atom) = literal.atom {
        let others: Vec<Literal> =
            clause.closed.iter().chain(&clause.open).copied().filter(|&it| it != literal).collect();
        let sides: Vec<Expr> = others.iter().flat_map(|other| other.sides()).collect();
        let Some((function, renaming)) = parameters(exprs, clause, atom, &sides) else { return Vec::new() };
        let body = others.iter().map(|other| other.map(|side| exprs.substitute(side, &renaming))).collect();
        return vec![(function, Otherwise::Clause(body, !literal.positive))];
    }
    let mut hints = Vec::new();
    for (leaf, mut body) in isolations(exprs, literal.atom) {
        let Some((function, renaming)) = parameters(exprs, clause, leaf, &[body]) else { continue };
        let sort = exprs.sort(leaf);
        if let Some(difference) = exprs.difference(literal.atom) {
            let is_rising =
                exprs.linear(difference).coefficient(&leaf).is_some_and(|factor| factor.sign() > 0);
            let is_above = is_rising != literal.positive;
            if sort == Sort::Integer {
                body = if is_above { exprs.ceiling(body) } else { exprs.floor(body) };
            }
            if !literal.positive {
                body = exprs.shift(body, if is_above { Rational::ONE } else { Rational::MINUS_ONE });
            }
        }
        if sort.includes(exprs.sort(body)) && (literal.positive || sort.is_numeric()) {
            hints.push((function, Otherwise::Term(exprs.substitute(body, &renaming))));
        }
    }
    hints
}

/// If the literal is an equation that gives a function its value unless the others hold: those, and the value.
fn case(
    exprs: &mut Exprs,
    clause: &Clause,
    literal: Literal,
) -> Option<(Function, (Vec<Literal>, Otherwise))> {
    let others =
        Vec::from_iter(clause.closed.iter().chain(&clause.open).copied().filter(|&it| it != literal));
    if others.is_empty() || !literal.positive || !matches!(literal.atom, Atom::Equal(..)) {
        return None;
    }
    isolations(exprs, literal.atom).into_iter().find_map(|(leaf, body)| {
        let sides = Vec::from_iter(others.iter().flat_map(|other| other.sides()).chain([body]));
        let (function, renaming) = parameters(exprs, clause, leaf, &sides)?;
        exprs.sort(leaf).includes(exprs.sort(body)).then_some(())?;
        let unless = others.iter().map(|other| other.map(|side| exprs.substitute(side, &renaming))).collect();
        Some((function, (unless, Otherwise::Term(exprs.substitute(body, &renaming)))))
    })
}

/// The free function that `head` applies, and a renaming of the clause's variables to its parameters, if its
/// arguments include each variable of the body.
fn parameters(
    exprs: &mut Exprs,
    clause: &Clause,
    head: Expr,
    body: &[Expr],
) -> Option<(Function, Vec<Expr>)> {
    let (function, _) = exprs.application(head).filter(|_| exprs.meaning(head) == Some(Meaning::Free))?;
    let (args, mut renaming) = (exprs.parts(head), clause.variables.clone());
    for expr in exprs.within(body.iter().copied()) {
        if let Shape::Variable(index, sort) = *exprs.shape(expr) {
            let is_own = |at: &usize| args[*at] == expr && exprs.declaration(function).arguments[*at] == sort;
            renaming[index as usize] = exprs.variable((0..args.len()).find(is_own)?, sort);
        }
    }
    Some((function, renaming))
}
