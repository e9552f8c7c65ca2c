//! Replaces polymorphic facts by instances at the types with which their symbols are used elsewhere (after
//! Böhme, "Proving theorems of higher-order logic with SMT solvers").

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Options;
use super::derivation::{Derivation, Fact, Origin};
use super::lambda::{Kind, Node, Symbol, Term, Terms, Type};

const ROUNDS: u32 = 3;
/// How many partial substitutions are followed for a fact.
const BEAM: usize = 24;
/// No type variable stands for a larger type.
const LARGEST: u32 = 24;

/// A symbol still counts as the rarest of a fact if it is so many times as common as that.
const TOLERANCE: usize = 3;

/// The instances of symbols that have been met.
#[derive(Default)]
struct Known {
    by_symbol: FxHashMap<Symbol, Vec<Type>>,
    /// The cost of building on each.
    costs: FxHashMap<Type, u32>,
}

impl Known {
    fn learn(&mut self, terms: &mut Terms, formula: Term, cost: u32) {
        for (symbol, instance) in instances(terms, formula) {
            if terms.signature.is_ground(instance) && !self.costs.contains_key(&instance) {
                self.costs.insert(instance, cost);
                self.by_symbol.entry(symbol).or_default().push(instance);
            }
        }
    }

    /// Substitutions for the type variables of a formula, the cheapest first.
    fn substitutions(&self, terms: &mut Terms, formula: Term, parameters: usize) -> Vec<Vec<Type>> {
        let mut patterns = instances(terms, formula);
        patterns.retain(|&(_, instance)| !terms.signature.is_ground(instance));
        let signature = &terms.signature;
        let is_logical = |symbol: Symbol| signature[symbol].kind == Kind::Logical;
        patterns.sort_by_key(|&(symbol, instance)| (is_logical(symbol), !signature.size(instance)));
        let (mut beam, mut work) = (vec![(0, vec![None; parameters])], 0);
        for (symbol, pattern) in patterns {
            let mut next = Vec::new();
            for (cost, images) in beam {
                for &instance in self.by_symbol.get(&symbol).into_iter().flatten().take(2 * BEAM) {
                    let mut extended = images.clone();
                    work += 12;
                    if signature.matches(pattern, instance, &mut extended) {
                        next.push((
                            cost + if is_logical(symbol) { 1 } else { self.costs[&instance] },
                            extended,
                        ));
                    }
                }
                next.push((cost + if is_logical(symbol) { 2 } else { 12 }, images));
            }
            next.sort_by_key(|&(cost, _)| cost);
            let mut seen = FxHashSet::default();
            beam = next.into_iter().filter(|(_, images)| seen.insert(images.clone())).take(BEAM).collect();
        }
        // A variable that nothing determines is tried at `$i`, if there is nothing better.
        let is_open = |images: &[Option<Type>]| images.contains(&None);
        if beam.iter().any(|(_, images)| !is_open(images)) {
            beam.retain(|(_, images)| !is_open(images));
        }
        let complete = |(_, images): (u32, Vec<Option<Type>>)| {
            images.into_iter().map(|ty| ty.unwrap_or(Type::INDIVIDUAL)).collect()
        };
        let mut all: Vec<Vec<Type>> = beam.into_iter().map(complete).collect();
        all.retain(|images| images.iter().all(|&ty| signature.size(ty) <= LARGEST));
        terms.tick(work);
        all
    }
}

fn instances(terms: &mut Terms, formula: Term) -> Vec<(Symbol, Type)> {
    let constants = terms.constants(formula);
    let is_on_formulae =
        |constant| terms.signature.arrow(terms.ty(constant)).is_some_and(|it| it.0 == Type::BOOLEAN);
    let instance = |constant| match terms.node(constant) {
        // An equivalence is no use of `$o` as a type, which a type variable of TF1 does not range over.
        Node::Constant(Symbol::EQUAL, _) if is_on_formulae(constant) => None,
        Node::Constant(symbol, instance) if terms.signature[symbol].parameters > 0 => {
            Some((symbol, instance))
        }
        _ => None,
    };
    constants.into_iter().filter_map(instance).collect()
}

/// Up to so many instances that the monomorphic facts call for, however long the chain, the goal's first. An instance of
/// a symbol calls for the facts in which that is the rarest symbol to have all the type variables.
fn on_demand(terms: &mut Terms, facts: &[(Fact, usize)], limit: usize) -> Vec<(Fact, Vec<Type>, Term)> {
    if limit == 0 {
        return Vec::new();
    }
    let uses = Vec::from_iter(facts.iter().map(|(fact, _)| instances(terms, fact.formula)));
    let mut counts = FxHashMap::<Symbol, usize>::default();
    uses.iter().flatten().for_each(|&(symbol, _)| *counts.entry(symbol).or_default() += 1);
    let (mut triggers, mut wanted) = (FxHashMap::<Symbol, Vec<_>>::default(), BTreeSet::new());
    for (&(fact, parameters), mut uses) in facts.iter().zip(uses) {
        uses.retain(|&(symbol, instance)| {
            let mut images = vec![None; parameters];
            terms.signature[symbol].kind != Kind::Logical
                && terms.signature.matches(instance, instance, &mut images)
                && !images.contains(&None)
        });
        let least = uses.iter().map(|(symbol, _)| counts[symbol]).min().unwrap_or(0);
        for (symbol, instance) in uses {
            if parameters == 0 {
                wanted.insert((if fact.rank == 0 { 0 } else { 3 }, symbol, instance));
            } else if counts[&symbol] <= TOLERANCE * least {
                triggers.entry(symbol).or_default().push((fact, parameters, instance));
            }
        }
    }
    let (mut made, mut met, mut seen) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
    while let Some((distance, symbol, instance)) = wanted.pop_first().filter(|_| made.len() < limit) {
        for &(fact, parameters, pattern) in
            triggers.get(&symbol).filter(|_| met.insert(instance)).into_iter().flatten()
        {
            terms.tick(12);
            let mut images = vec![None; parameters];
            let fits = terms.signature.matches(pattern, instance, &mut images);
            let images = Vec::from_iter(images.into_iter().flatten());
            if fits
                && images.iter().all(|&ty| terms.signature.size(ty) <= LARGEST)
                && seen.insert((fact.step, images.clone()))
            {
                let formula = terms.specialise(fact.formula, &images);
                // A common symbol says little of what the goal needs.
                let further = distance + 1 + counts[&symbol].ilog2() / 2;
                wanted.extend(
                    instances(terms, formula)
                        .into_iter()
                        .map(|(symbol, instance)| (further, symbol, instance)),
                );
                made.push((fact, images, formula));
            }
        }
    }
    made
}

/// `facts` come by relevance, each with its number of type variables. One gets up to `options.types` instances a round.
/// In higher-order logic, one that speaks of nothing but the types also gets an instance at `$o`, which is finite.
pub(super) fn monomorphise(
    terms: &mut Terms,
    derivation: &mut Derivation,
    facts: &[(Fact, usize)],
    options: &Options,
    is_higher_order: bool,
) -> Vec<Fact> {
    let (mut known, mut result, mut seen) = (Known::default(), Vec::new(), FxHashSet::default());
    for &(fact, parameters) in facts {
        known.learn(terms, fact.formula, if fact.rank == 0 { 0 } else { 3 });
        result.extend((parameters == 0).then_some(fact));
    }
    for (fact, images, formula) in on_demand(terms, facts, options.demand) {
        known.learn(terms, formula, 4);
        seen.insert((fact.step, images.clone()));
        result.push(derivation.derive(fact, formula, Origin::TypeInstance(images)));
    }
    for round in 1..=ROUNDS {
        let old = result.len();
        for &(fact, parameters) in facts.iter().filter(|(_, parameters)| *parameters > 0) {
            if terms.check().is_err() {
                break;
            }
            let mut all = known.substitutions(terms, fact.formula, parameters);
            all.truncate(options.types);
            if is_higher_order && round == 1 {
                let constants = terms.constants(fact.formula);
                let is_bare =
                    constants.into_iter().all(|constant| terms.kind(constant) != Some(Kind::Declared));
                all.extend(is_bare.then(|| vec![Type::BOOLEAN; parameters]));
            }
            for images in all {
                if seen.insert((fact.step, images.clone())) {
                    let formula = terms.specialise(fact.formula, &images);
                    result.push(derivation.derive(fact, formula, Origin::TypeInstance(images)));
                }
            }
        }
        for fact in &result[old..] {
            known.learn(terms, fact.formula, 3 + 2 * round);
        }
    }
    result
}
