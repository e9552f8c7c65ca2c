//! Guesses values for the variables, the likeliest first: those that make applications of one symbol agree, that
//! make the sides of a literal meet, the constants, and small numbers.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use dashu_ratio::RBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::ground::is_contradictory;
use super::polynomial::Polynomial;
use super::values::{Head, Instance, Values};
use crate::budget::Work;
use crate::logic::{Formula, Literal, Sort, Symbol, Term, Var};

/// The most values that are tried for one variable.
const MAX_VALUES: usize = 8;

/// Whether some instance of a formula in Skolem normal form is contradictory.
pub(super) fn refute(formula: &Formula, values: Values) -> Work<bool> {
    let mut search = Search { values, variables: Vec::new(), literals: Vec::new(), nodes: Vec::new() };
    let mut terms = FxHashSet::default();
    formula.literals(&mut |literal| search.add(literal, &mut terms));
    let (mut agenda, mut seen) = (BinaryHeap::from([(Reverse(0), 0, Instance::new())]), FxHashSet::default());
    while let Some((Reverse(cost), bound, instance)) = agenda.pop() {
        if bound == search.variables.len() && is_contradictory(formula, &instance, &mut search.values)? {
            return Ok(true);
        }
        for (rank, (var, value)) in search.moves(&instance)?.into_iter().enumerate() {
            let mut next = instance.clone();
            next.insert(var, value);
            search.values.budget.spend(next.len())?;
            if seen.insert(next.clone()) {
                agenda.push((Reverse(cost + rank), bound + 1, next));
            }
        }
    }
    Ok(false)
}

/// An application, or with no head an equation, and its arguments.
type Node<'f> = (Option<Symbol>, Vec<&'f Term>);

struct Search<'a, 'f> {
    values: Values<'a>,
    variables: Vec<Var>,
    /// The sides of equations and comparisons.
    literals: Vec<(&'f Literal, [&'f Term; 2])>,
    nodes: Vec<Node<'f>>,
}

/// How much speaks for a variable's having a value.
#[derive(Default)]
struct Votes {
    /// In the order of the first vote, which breaks ties.
    all: Vec<(Var, Polynomial, usize)>,
    places: FxHashMap<(Var, Polynomial), usize>,
}

impl Votes {
    fn add(&mut self, var: Var, value: Polynomial, weight: usize) {
        let place = *self.places.entry((var, value)).or_insert_with_key(|(_, value)| {
            self.all.push((var, value.clone(), 0));
            self.all.len() - 1
        });
        self.all[place].2 += weight;
    }
}

impl<'f> Search<'_, 'f> {
    fn add(&mut self, literal: &'f Literal, seen: &mut FxHashSet<&'f Term>) {
        if literal.is_equation() {
            self.literals.push((literal, literal.sides()));
            self.nodes.extend(literal.turns().map(|sides| (None, sides.into())));
        } else if let (Some("$less"), [a, b]) = (self.values.operator(&literal.left), literal.left.args()) {
            self.literals.push((literal, [a, b]));
        }
        for side in literal.sides() {
            side.walk(&mut |term| match term.var() {
                _ if !seen.insert(term) => {}
                Some(var) => self.variables.push(var),
                None => self.nodes.push((term.head(), term.args().iter().collect())),
            });
        }
    }

    /// The values for the variable that is best known, and then the best value for each other one.
    fn moves(&mut self, instance: &Instance) -> Work<Vec<(Var, Polynomial)>> {
        let open: Vec<_> = self.variables.iter().copied().filter(|it| !instance.contains_key(it)).collect();
        if open.is_empty() {
            return Ok(Vec::new());
        }
        let mut votes = Votes::default();
        self.constants(instance, &open, &mut votes)?;
        self.matches(instance, &mut votes)?;
        self.bounds(instance, &mut votes)?;
        for &var in open.iter().filter(|it| it.sort.is_numeric()) {
            [0, 1, 2, -1].into_iter().for_each(|small| votes.add(var, Polynomial::number(small.into()), 0));
        }
        let mut votes = votes.all;
        votes.retain(|(var, value, _)| self.values.has_sort(value, var.sort));
        votes.sort_by_key(|it| Reverse(it.2));
        let first = votes.first().map(|it| it.0);
        let (mut moves, others): (Vec<_>, Vec<_>) = votes.into_iter().partition(|it| Some(it.0) == first);
        moves.truncate(MAX_VALUES);
        let mut moved = BTreeSet::new();
        moves.extend(others.into_iter().filter(|it| moved.insert(it.0)).take(2));
        Ok(moves.into_iter().map(|(var, value, _)| (var, value)).collect())
    }

    /// The conclusion's variables are nameless constants here, and each is likely to be some variable's value.
    fn constants(&mut self, instance: &Instance, open: &[Var], votes: &mut Votes) -> Work<()> {
        for &var in open {
            self.values.budget.spend(self.nodes.len() / 16)?;
            for symbol in self.nodes.iter().filter_map(|(head, args)| head.filter(|_| args.is_empty())) {
                let Some(value) = self.values.of(&Term::over(symbol, &[]), instance)? else { continue };
                let is_unused =
                    !self.values.signature.has(symbol) && instance.values().all(|it| *it != value);
                if symbol.sort == var.sort {
                    votes.add(var, value, if is_unused { 6 } else { 0 });
                }
            }
            votes.add(var, self.values.apply(Head::Any(var), Vec::new(), var.sort), 0);
        }
        Ok(())
    }

    fn matches(&mut self, instance: &Instance, votes: &mut Votes) -> Work<()> {
        let mut known = Vec::new();
        for (_, args) in &self.nodes {
            known.push(args.iter().map(|arg| self.values.of(arg, instance)).collect::<Work<Vec<_>>>()?);
        }
        for own in (0..known.len()).filter(|&it| known[it].contains(&None)) {
            self.values.budget.spend(known.len())?;
            let (head, args) = self.nodes[own].clone();
            let is_free = head.is_some_and(|it| !self.values.signature.name(it).starts_with('$'));
            for other in (0..known.len()).filter(|&it| it != own) {
                let (other_head, other_args) = self.nodes[other].clone();
                if other_head != head || args[0].sort() != other_args[0].sort() {
                    continue;
                }
                let pairs = || known[own].iter().zip(&known[other]);
                let agreeing = pairs().filter(|(a, b)| a.is_some() && a == b).count();
                let differs = pairs().any(|(a, b)| a.is_some() && b.is_some() && a != b);
                let weight = if differs { 1 } else { 2 + 4 * agreeing + 8 * usize::from(is_free) };
                for (arg, pair) in args.iter().zip(pairs()) {
                    if let (None, Some(target)) = pair
                        && let Some((var, value)) = self.solve(arg, target, instance)?
                    {
                        votes.add(var, value, weight);
                    }
                }
            }
        }
        Ok(())
    }

    /// A literal of a premise is false where its sides meet, or next to that.
    fn bounds(&mut self, instance: &Instance, votes: &mut Votes) -> Work<()> {
        for (literal, [a, b]) in self.literals.clone() {
            for [pattern, target] in [[a, b], [b, a]] {
                let Some(target) = self.values.of(target, instance)? else { continue };
                let Some((var, value)) = self.solve(pattern, &target, instance)? else { continue };
                let meets = literal.positive != literal.is_equation();
                for step in [RBig::ONE, RBig::NEG_ONE].into_iter().filter(|_| !meets && var.sort.is_numeric())
                {
                    votes.add(var, value.plus(&Polynomial::number(step)), 2);
                }
                votes.add(var, value, if meets { 5 } else { 1 });
            }
        }
        Ok(())
    }

    /// The value of the pattern's one open variable that makes it the target, if it is linear in that.
    fn solve(
        &mut self,
        pattern: &Term,
        target: &Polynomial,
        instance: &Instance,
    ) -> Work<Option<(Var, Polynomial)>> {
        if let Some(var) = pattern.var() {
            return Ok((!instance.contains_key(&var)).then(|| (var, target.clone())));
        }
        let open = pattern.variables().into_iter().find(|it| !instance.contains_key(it));
        let Some(var) = open.filter(|it| it.sort.is_numeric() && pattern.sort() != Sort::BOOLEAN) else {
            return Ok(None);
        };
        let (mut trial, any) = (instance.clone(), self.values.apply(Head::Any(var), Vec::new(), var.sort));
        trial.insert(var, any.clone());
        let Some(value) = self.values.of(pattern, &trial)? else { return Ok(None) };
        let slope = value.coefficient(&Vec::from_iter(any.unknowns()));
        let gap = target.minus(&value);
        Ok((!slope.is_zero()).then(|| (var, any.plus(&gap.scaled(&(RBig::ONE / slope))))))
    }
}
