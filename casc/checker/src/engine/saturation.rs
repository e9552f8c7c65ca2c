//! The last resort: a small superposition prover, run on the premises and the negated conclusion.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::calculus::Calculus;
use crate::budget::{Budget, Search, Work};
use crate::logic::{Clause, Formula, Literal, Substitution, Term};

/// Larger clauses are dropped, unless the input has some as large.
const MAX_SIZE: usize = 400;

pub(super) fn entails(premises: &[&Formula], conclusion: &Formula, budget: &Budget) -> Work<bool> {
    let mut new = conclusion.clone().negated().nnf(budget)?.clauses(budget)?;
    for premise in premises {
        new.append(&mut premise.nnf(budget)?.clauses(budget)?);
    }
    if is_falsified(&new, &budget.allow(budget.left())).unwrap_or(false) {
        return Ok(true);
    }
    let max_size = new.iter().map(|clause| 2 * clause.size()).fold(MAX_SIZE, usize::max);
    let (mut all, mut seen, mut active) = (Vec::new(), FxHashSet::default(), Vec::<Clause>::new());
    let mut passive = BinaryHeap::new();
    loop {
        let is_input = all.is_empty();
        for clause in new {
            budget.spend(clause.size())?;
            if clause.size() <= max_size && seen.insert(clause.clone()) {
                let delay = if is_input && !clause.literals.is_empty() { 1 } else { 20 * clause.size() };
                passive.push(Reverse((delay, clause.literals.len(), all.len())));
                all.push(clause);
            }
        }
        new = Vec::new();
        let Some(Reverse((_, _, index))) = passive.pop() else { return Ok(false) };
        let Some(given) = simplify(&all[index], &active, budget)? else { continue };
        if given.literals.is_empty() {
            return Ok(true);
        }
        if active.iter().try_any(|clause| {
            Ok(clause.literals.len() <= given.literals.len() && clause.subsumes(&given, budget)?)
        })? {
            continue;
        }
        let mut calculus = Calculus { budget, filter: is_eligible, conclusions: Vec::new() };
        if given.unit().is_some() {
            for clause in std::mem::take(&mut active) {
                match simplify(&clause, std::slice::from_ref(&given), budget)? {
                    Some(same) if same == clause => active.push(clause),
                    simpler => calculus.conclusions.extend(simpler.inspect(|it| _ = seen.remove(it))),
                }
            }
        }
        calculus.unary(&given)?;
        for clause in active.iter().chain([&given]) {
            budget.spend(clause.size() + given.size())?;
            calculus.resolve(&given, clause)?;
            calculus.paramodulate(&given, clause, false, false)?;
            calculus.paramodulate(clause, &given, false, false)?;
        }
        active.push(given);
        new = calculus.conclusions;
    }
}

/// Whether the ground units make an instance of a clause false. Resolving a long clause a literal at a time gets lost.
fn is_falsified(clauses: &[Clause], budget: &Budget) -> Work<bool> {
    let facts = clauses.iter().filter(|it| it.variables == 0).filter_map(Clause::unit);
    let denials = Clause::new(facts.map(|it| Literal { positive: !it.positive, ..it.clone() }).collect());
    denials.map_or(Ok(false), |denials| clauses.iter().try_any(|it| it.subsumes(&denials, budget)))
}

/// The largest negative literal is selected; without one, the maximal literals are used.
fn is_eligible(literals: &[Literal], index: usize, [side, other]: [&Term; 2]) -> bool {
    let negative = (0..literals.len()).filter(|&index| !literals[index].positive);
    match negative.max_by_key(|&index| literals[index].size()) {
        Some(selected) => selected == index && !is_greater(other, side),
        None => !literals.iter().flat_map(Literal::sides).any(|term| is_greater(term, side)),
    }
}

/// The Knuth-Bendix ordering with unit weights.
fn is_greater(s: &Term, t: &Term) -> bool {
    let Term::App(f, s_args) = s else { return false };
    let is_larger = match (s.size().cmp(&t.size()), t) {
        (std::cmp::Ordering::Equal, Term::App(g, t_args)) if f == g => {
            s_args.iter().zip(&**t_args).find(|(s, t)| s != t).is_some_and(|(s, t)| is_greater(s, t))
        }
        (std::cmp::Ordering::Equal, Term::App(g, _)) => f > g,
        (order, _) => order.is_gt(),
    };
    is_larger && {
        let mut available = s.variables();
        t.variables().iter().all(|var| {
            available.iter().position(|it| it == var).map(|at| available.swap_remove(at)).is_some()
        })
    }
}

/// Rewrites with the units among `active`, and deletes the literals that they refute.
fn simplify(clause: &Clause, active: &[Clause], budget: &Budget) -> Work<Option<Clause>> {
    let units: Vec<_> = active.iter().filter_map(Clause::unit).collect();
    let mut literals = Vec::new();
    for &Literal { positive, ref left, ref right } in &clause.literals {
        let literal = Literal {
            positive,
            left: normalise(left, &units, budget)?,
            right: normalise(right, &units, budget)?,
        };
        let mut opposed = units.iter().filter(|unit| unit.positive != positive).flat_map(|unit| unit.turns());
        if !opposed.any(|sides| Substitution::default().match_all(sides, literal.sides())) {
            literals.push(literal);
        }
    }
    Ok(Clause::new(literals))
}

fn normalise(term: &Term, units: &[&Literal], budget: &Budget) -> Work<Term> {
    let Term::App(symbol, args) = term else { return Ok(term.clone()) };
    let mut term =
        Term::App(*symbol, args.iter().map(|arg| normalise(arg, units, budget)).collect::<Work<_>>()?);
    budget.spend(1 + units.len() / 2)?;
    let mut matcher = Substitution::default();
    for [l, r] in
        units.iter().filter(|unit| unit.positive && unit.is_equation()).flat_map(|unit| unit.turns())
    {
        matcher.undo(0);
        if matcher.match_all([l], [&term]) && r.variables().iter().all(|&var| l.has(var)) {
            let reduct = r.replace(&mut |it| matcher.get(it.var()?).cloned());
            budget.spend(term.size())?;
            if is_greater(&term, &reduct) {
                term = normalise(&reduct, units, budget)?;
                break;
            }
        }
    }
    Ok(term)
}
