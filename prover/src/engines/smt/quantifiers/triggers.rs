//! The choice of the terms by which a clause is matched.

use rustc_hash::{FxHashMap, FxHashSet};
use solvers::smt::{Atom, Expr, Exprs, Function, Meaning, Shape};

use super::{Clause, Options, Triggers};

/// Terms to match together. An atom of the clause comes with the truth that makes its literal false.
pub(super) type Trigger = Vec<(Expr, Option<bool>)>;

/// The most triggers of several terms for one clause.
const MULTIPLE: usize = 4;

#[derive(Clone, Copy)]
struct Pattern {
    expr: Expr,
    falsifying: Option<bool>,
    variables: u64,
    /// Whether it has an auxiliary function over a variable.
    auxiliary: bool,
}

/// Applications of free functions if there are any over variables, and otherwise products.
pub(super) fn choose(
    exprs: &Exprs,
    clause: &Clause,
    auxiliary: &FxHashSet<Function>,
    options: &Options,
) -> Vec<Trigger> {
    let patterns = patterns(exprs, clause, auxiliary);
    let all = patterns.iter().fold(0, |all, pattern| all | pattern.variables);
    let (covering, partial): (Vec<Pattern>, Vec<Pattern>) =
        patterns.iter().partition(|pattern| pattern.variables == all);
    let alone = |pattern: &Pattern| vec![(pattern.expr, pattern.falsifying)];

    if options.triggers == Triggers::Given && !clause.suggested.is_empty() {
        let trigger = |terms: &Vec<Expr>| {
            patterns.iter().filter(|pattern| terms.contains(&pattern.expr)).flat_map(alone).collect()
        };
        return clause.suggested.iter().map(trigger).collect();
    }
    // The definition of a name matters only where the name is true.
    let is_name = |expr| exprs.application(expr).is_some_and(|(function, _)| auxiliary.contains(&function));
    if let Some(name) =
        covering.iter().find(|pattern| pattern.falsifying == Some(true) && is_name(pattern.expr))
    {
        return vec![alone(name)];
    }
    let (late, own): (Vec<Pattern>, Vec<Pattern>) = covering.iter().partition(|pattern| pattern.auxiliary);
    let mut triggers = Vec::new();
    for group in [&own, &late] {
        let inner: FxHashSet<Expr> =
            exprs.within(group.iter().flat_map(|pattern| exprs.parts(pattern.expr))).into_iter().collect();
        let is_chosen = |pattern: &&Pattern| match options.triggers {
            Triggers::Maximal => !inner.contains(&pattern.expr),
            _ => {
                let below = exprs.within(exprs.parts(pattern.expr));
                group.iter().all(|other| below.binary_search(&other.expr).is_err())
            }
        };
        triggers.extend(group.iter().filter(is_chosen).map(alone));
    }
    if own.is_empty() || options.multiple {
        let own: Vec<Pattern> = partial.iter().copied().filter(|pattern| !pattern.auxiliary).collect();
        let reach = own.iter().fold(0, |all, pattern| all | pattern.variables);
        if reach == all || triggers.is_empty() {
            triggers.extend(covers(if reach == all { own } else { partial }, all, options.triggers));
        }
    }
    triggers
}

fn patterns(exprs: &Exprs, clause: &Clause, auxiliary: &FxHashSet<Function>) -> Vec<Pattern> {
    let mut seen: FxHashMap<Expr, Pattern> = FxHashMap::default();
    let (mut patterns, wanted) =
        (Vec::new(), if clause.is_pure(exprs) { Meaning::Product } else { Meaning::Free });
    for expr in clause.patterns(exprs).into_iter().filter(|&expr| !exprs.is_ground(expr)) {
        let literal = clause.open.iter().find(|literal| literal.atom == Atom::Holds(expr));
        let mut pattern =
            Pattern { expr, falsifying: literal.map(|it| !it.positive), variables: 0, auxiliary: false };
        match exprs.shape(expr) {
            Shape::Variable(index, _) => pattern.variables = 1 << index.min(&63),
            Shape::Apply(function, _) => pattern.auxiliary = auxiliary.contains(function),
            Shape::Sum(_) => {}
        }
        for part in exprs.parts(expr).iter().filter_map(|part| seen.get(part)) {
            pattern.variables |= part.variables;
            pattern.auxiliary |= part.auxiliary;
        }
        seen.insert(expr, pattern);
        patterns.extend((exprs.meaning(expr) == Some(wanted)).then_some(pattern));
    }
    patterns
}

/// Greedy covers of the variables, each from another first term.
fn covers(mut patterns: Vec<Pattern>, all: u64, triggers: Triggers) -> Vec<Trigger> {
    if triggers == Triggers::Maximal {
        patterns.reverse();
    }
    // Few atoms are true, so those that have to be narrow the search most.
    patterns.sort_by_key(|pattern| (pattern.falsifying != Some(true), pattern.variables.count_zeros()));
    let mut covers: Vec<Trigger> = Vec::new();
    for first in &patterns {
        let (mut cover, mut bound) = (vec![(first.expr, first.falsifying)], first.variables);
        while bound != all {
            let rank = |pattern: &&Pattern| {
                ((pattern.variables & !bound).count_zeros(), pattern.variables & bound == 0)
            };
            let Some(next) = patterns.iter().min_by_key(rank) else { break };
            cover.push((next.expr, next.falsifying));
            bound |= next.variables;
        }
        if covers.len() < MULTIPLE
            && !covers.iter().any(|other| other.iter().all(|term| cover.contains(term)))
        {
            covers.push(cover);
        }
    }
    covers
}
