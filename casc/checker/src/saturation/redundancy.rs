//! Shows that a clause follows from a set, by instances that are small enough.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::index::Index;
use super::order::Order;
use super::propagation;
use crate::budget::{Budget, Search, Work};
use crate::logic::{Clause, Literal, Substitution, Symbol, Term};

/// The operations that propagation may use on one clause.
const EFFORT: usize = 3_000_000;

/// What would hold, under some values for the variables, if the least false instance of a clause gave rise to an
/// inference. Without a premise it only says that the conclusion is false, and that all the set's clauses are true.
#[derive(Default)]
pub(super) struct Counterexample {
    /// It is false, and every smaller instance of a clause is true.
    pub premise: Vec<Literal>,
    /// It is false, and smaller than the premise.
    pub conclusion: Vec<Literal>,
    /// The literal that the side premise makes true.
    pub truth: Option<Literal>,
    /// Each is smaller than a literal of the premise.
    pub lesser_literals: Vec<Literal>,
    /// Each is smaller than a term of the premise.
    pub lesser_terms: Vec<Term>,
}

impl Counterexample {
    /// Whether an instance of one of the set's clauses is known to be true.
    pub(super) fn admits(&self, instance: &[Literal], order: &Order) -> bool {
        let is_lesser_term = |term| {
            self.lesser_terms.iter().any(|it| order.at_least(it, term))
                || self.premise.iter().flat_map(Literal::sides).any(|it| order.greater(it, term))
        };
        let is_lesser = |at: usize| {
            instance[at].sides().into_iter().all(is_lesser_term)
                || self.lesser_literals.iter().any(|it| order.at_least_literal(it, &instance[at]))
                || self.premise.iter().any(|it| order.greater_literal(it, &instance[at]))
        };
        self.premise.is_empty()
            || (0..instance.len()).all(is_lesser)
            || order.compare_clauses(&self.conclusion, instance).is_some()
            || order.compare_clauses(&self.premise, instance) == Some(Ordering::Greater)
    }
}

/// Clauses with their indexes.
pub(super) struct Set<'s> {
    pub clauses: &'s [Clause],
    pub order: &'s Order,
    /// The unit equations that may rewrite, each with whether all its instances do.
    rules: Index<([&'s Term; 2], bool)>,
    /// Each clause under one of its literals, by the sign of that.
    subsumers: [Index<&'s Clause>; 2],
    /// Each clause under the rarest symbol of each side of its literals; under none, if it has a literal without any.
    pub holders: FxHashMap<Option<Symbol>, Vec<usize>>,
}

impl<'s> Set<'s> {
    pub(super) fn new(clauses: &'s [Clause], order: &'s Order) -> Self {
        let (rules, subsumers, holders) = Default::default();
        let (mut this, mut counts) =
            (Self { clauses, order, rules, subsumers, holders }, FxHashMap::default());
        for side in clauses.iter().flat_map(|it| &it.literals).flat_map(Literal::sides) {
            side.walk(&mut |term| *counts.entry(term.head()).or_insert(0usize) += 1);
        }
        let rarest = |term: &Term| {
            let mut heads = Vec::new();
            term.walk(&mut |it| heads.extend(it.head().filter(|&it| it != Symbol::TRUE)));
            heads.into_iter().map(|head| (counts[&Some(head)], head)).min()
        };
        for (index, clause) in clauses.iter().enumerate() {
            let rarity =
                |it: &&Literal| it.sides().into_iter().filter_map(rarest).min().map_or(usize::MAX, |it| it.0);
            if let Some(key) = clause.literals.iter().min_by_key(rarity) {
                this.subsumers[usize::from(key.positive)].insert(&key.sides(), clause);
            }
            let symbols =
                clause.literals.iter().flat_map(Literal::sides).filter_map(rarest).map(|it| Some(it.1));
            let is_bare = clause.literals.iter().any(|it| rarity(&it) == usize::MAX);
            symbols
                .chain(is_bare.then_some(None))
                .for_each(|it| this.holders.entry(it).or_default().push(index));
            for [l, r] in clause
                .unit()
                .filter(|it| it.positive && it.is_equation())
                .into_iter()
                .flat_map(Literal::turns)
            {
                if !order.greater(r, l) && r.variables().iter().all(|&var| l.has(var)) {
                    this.rules.insert(&[l], ([l, r], order.greater(l, r)));
                }
            }
        }
        this
    }

    /// Whether the universal closure of the literals follows.
    pub(super) fn implies(&self, literals: &[Literal], budget: &Budget) -> Work<bool> {
        self.excludes(&Counterexample { conclusion: literals.into(), ..Counterexample::default() }, budget)
    }

    /// Whether the case cannot arise.
    pub(super) fn excludes(&self, case: &Counterexample, budget: &Budget) -> Work<bool> {
        if self.is_trivial(&case.conclusion, budget)? {
            return Ok(true);
        }
        let normal = case
            .conclusion
            .iter()
            .map(|it| self.normal_literal(it, case, budget))
            .collect::<Work<Vec<_>>>()?;
        if normal != case.conclusion && self.is_trivial(&normal, budget)? {
            return Ok(true);
        }
        budget.spend(1000)?;
        Ok(propagation::refutes(self, case, &normal, &budget.allow(EFFORT)).unwrap_or(false))
    }

    /// Whether it is a tautology, or has an instance of a clause among its literals.
    fn is_trivial(&self, literals: &[Literal], budget: &Budget) -> Work<bool> {
        let is_true = |it: &Literal| {
            let opposes = |other: &Literal| !other.positive && other.turns().any(|sides| sides == it.sides());
            it.positive && (it.left == it.right || literals.iter().any(opposes))
        };
        let is_subsumed = |literal: &Literal| {
            literal.turns().try_any(|sides| {
                let found = self.subsumers[usize::from(literal.positive)].find(&sides, false, budget)?;
                found.into_iter().try_any(|clause| {
                    let mut free: Vec<_> = literals.iter().map(Some).collect();
                    embed(&clause.literals, &mut free, &mut Substitution::default(), budget)
                })
            })
        };
        Ok(literals.iter().any(is_true) || literals.iter().try_any(is_subsumed)?)
    }

    fn normal_literal(&self, literal: &Literal, case: &Counterexample, budget: &Budget) -> Work<Literal> {
        // Only at the top of a positive equation may a rule be greater than the literal that it rewrites.
        let side = |own: &Term, other: &Term| {
            self.normal(own, budget, &|l, r| {
                !literal.positive
                    || self.order.at_least(other, r)
                    || self.order.greater(own, l)
                    || case
                        .admits(&[Literal { positive: true, left: l.clone(), right: r.clone() }], self.order)
            })
        };
        let Literal { positive, left, right } = literal;
        Ok(Literal { positive: *positive, left: side(left, right)?, right: side(right, left)? })
    }

    fn normal(&self, term: &Term, budget: &Budget, admits: &dyn Fn(&Term, &Term) -> bool) -> Work<Term> {
        let mut term = term.clone();
        while let Term::App(symbol, args) = &term {
            let args = args.iter().map(|arg| self.normal(arg, budget, &|_, _| true));
            term = Term::App(*symbol, args.collect::<Work<_>>()?);
            let reduct =
                self.rules.find(&[&term], false, budget)?.into_iter().find_map(|&([l, r], is_oriented)| {
                    let mut matcher = Substitution::default();
                    let reduct = matcher
                        .match_all([l], [&term])
                        .then(|| r.replace(&mut |it| matcher.get(it.var()?).cloned()))?;
                    ((is_oriented || self.order.greater(&term, &reduct)) && admits(&term, &reduct))
                        .then_some(reduct)
                });
            let Some(reduct) = reduct else { break };
            term = reduct;
        }
        Ok(term)
    }
}

/// Whether each pattern matches a literal of its own, so that the instance is no greater than those.
fn embed(
    patterns: &[Literal],
    free: &mut [Option<&Literal>],
    matcher: &mut Substitution,
    budget: &Budget,
) -> Work<bool> {
    let Some((first, rest)) = patterns.split_first() else { return Ok(true) };
    let mark = matcher.mark();
    budget.spend(free.len())?;
    (0..free.len()).try_any(|at| {
        let Some(target) = free[at].take_if(|it| it.positive == first.positive) else { return Ok(false) };
        let is_found = target.turns().try_any(|sides| {
            matcher.undo(mark);
            Ok(matcher.match_all(first.sides(), sides) && embed(rest, free, matcher, budget)?)
        });
        free[at] = Some(target);
        is_found
    })
}
