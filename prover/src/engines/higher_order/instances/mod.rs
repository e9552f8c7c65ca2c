//! Instances of facts that apply a function variable, which first-order unification cannot find.
//!
//! Any instance is sound, so all of this is heuristic. Terms come from matching, from abstracting the problem's
//! formulae, from Leibniz's equality, from bounds on a set, from interpolation, from enumeration and from a stock. Each has a cost, and the cheapest are taken.

mod bounds;
mod constant;
mod enumeration;
mod interpolation;
mod matching;
mod stock;
mod targets;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::derivation::{Fact, Origin};
use super::lambda::{Features, Kind, Node, Symbol, Term, Terms, Type, View};
use super::{Options, Translation};
use matching::{Bindings, matches};
use targets::{Target, Targets};

/// A larger instance is not made, unless its fact is about as large.
const LARGEST: u32 = 4000;

/// What instantiation adds.
#[derive(Default)]
pub(super) struct Instances {
    pub(super) facts: Vec<Fact>,
    /// Terms that the first-order search should be able to choose from.
    pub(super) offered: Vec<Term>,
}

/// A fact with its outer quantifiers opened.
struct Opened {
    fact: Fact,
    variables: Vec<Term>,
    matrix: Term,
}

/// The outer variables of a formula that are applied in it, if only by a choice or a description.
pub(super) fn applied_variables(terms: &mut Terms, variables: &[Term], matrix: Term) -> Vec<Term> {
    if !variables.iter().any(|&variable| terms.is_function(variable)) {
        return Vec::new();
    }
    let parts = terms.parts(matrix, |terms, part| terms.has(part, Features::FREE));
    let head = |part: Term| match terms.node(part) {
        Node::Apply(function, argument) if terms.is_free(argument) && is_selector(terms, function) => {
            argument
        }
        _ => terms.head(part),
    };
    let heads: FxHashSet<Term> = parts.into_iter().filter(|&part| !terms.is_free(part)).map(head).collect();
    variables.iter().copied().filter(|variable| heads.contains(variable)).collect()
}

fn is_selector(terms: &Terms, term: Term) -> bool {
    terms.head(term) == term && terms.kind(term) == Some(Kind::Selector)
}

impl Translation<'_> {
    pub(super) fn instantiate(&mut self, facts: &[Fact]) -> Instances {
        let mut result = Instances::default();
        let mut seen: FxHashSet<Term> = facts.iter().map(|fact| fact.formula).collect();
        let is_wanted = self.options.instances + self.options.offers > 0
            && facts.iter().any(|fact| self.terms.has(fact.formula, Features::HIGHER_QUANTIFIER));
        for _ in (0..self.options.rounds).filter(|_| is_wanted) {
            let known = [facts, &result.facts].concat();
            let targets = Targets::new(&mut self.terms, &known, &self.witnessed);
            let (pools, opened, queue) = Default::default();
            let mut agenda = Agenda { options: self.options, targets, pools, opened, queue };
            known.iter().for_each(|&fact| agenda.add(&mut self.terms, fact, 0));
            let mut made = 0;
            while made < self.options.instances && self.terms.check().is_ok() {
                let Some(Reverse((cost, at, bindings))) = agenda.queue.pop() else { break };
                let Opened { fact, ref variables, matrix } = agenda.opened[at];
                let instance = self.terms.replace(matrix, &bindings);
                let largest = LARGEST.max(self.terms.size(matrix).saturating_mul(2));
                if self.terms.size(instance) > largest || !seen.insert(self.terms.closed(instance)) {
                    continue;
                }
                let instance = self.instance(fact, variables, instance, &bindings);
                for part in self.prenex(Fact { rank: fact.rank + 8, ..instance }) {
                    agenda.add(&mut self.terms, part, cost);
                    result.facts.push(part);
                }
                made += 1;
            }
            let mut offered: Vec<(u32, Term)> = agenda.pools.into_values().flatten().collect();
            offered.sort_unstable();
            result.offered = offered.into_iter().take(self.options.offers).map(|(_, term)| term).collect();
        }
        result
    }

    /// The closure of `matrix`, which the bindings have made of that of `fact`, whose outer variables are given.
    fn instance(&mut self, fact: Fact, variables: &[Term], matrix: Term, bindings: &[(Term, Term)]) -> Fact {
        let images: Vec<Term> =
            variables.iter().map(|&variable| self.terms.replace(variable, bindings)).collect();
        let mut variables: Vec<Term> =
            images.iter().flat_map(|&image| self.terms.free_variables(image)).collect();
        variables.sort_unstable();
        variables.dedup();
        let formula = self.terms.quantified(true, &variables, matrix);
        self.derivation.derive(fact, formula, Origin::Instance { variables, images })
    }
}

/// The instances that could be made next.
struct Agenda<'a> {
    options: &'a Options,
    targets: Targets,
    /// The terms that any variable of a type may stand for, with their costs.
    pools: FxHashMap<Type, Vec<(u32, Term)>>,
    opened: Vec<Opened>,
    queue: BinaryHeap<Reverse<(u32, usize, Bindings)>>,
}

impl Agenda<'_> {
    fn add(&mut self, terms: &mut Terms, fact: Fact, cost: u32) {
        if !terms.has(fact.formula, Features::HIGHER_QUANTIFIER) {
            return;
        }
        let (variables, matrix) = terms.prefix(true, fact.formula);
        if let Some(&first) = variables.iter().find(|&&variable| terms.is_function(variable))
            && let Some(value) = interpolation::interpolate(terms, first, matrix)
        {
            self.queue.push(Reverse((cost, self.opened.len(), vec![(first, value)])));
            self.opened.push(Opened { fact, variables: variables.clone(), matrix });
        }
        if terms.size(fact.formula) > LARGEST {
            return;
        }
        let applied = applied_variables(terms, &variables, matrix);
        let diagonal = diagonal(terms, matrix);
        let Some(first) = applied.first().copied().or(diagonal.map(|(variable, _)| variable)) else { return };
        let subterms = terms.subterms(matrix);
        let mut proposals = Vec::from_iter(diagonal.map(|binding| (0, vec![binding])));
        for &pattern in &subterms {
            if terms.is_free(pattern)
                || !terms.free_variables(pattern).iter().any(|variable| applied.contains(variable))
            {
                continue;
            }
            if !terms.is_free(terms.head(pattern)) {
                self.propose_rigid(terms, pattern, &applied, &mut proposals);
            } else if terms.head(pattern) == first {
                self.propose_flexible(terms, pattern, &subterms, &mut proposals);
            }
        }
        if self.options.stock {
            proposals
                .extend(bounds::bounds(terms, first, matrix).into_iter().map(|set| (1, vec![(first, set)])));
        }
        // Variables are guessed in order, so that each combination comes once.
        proposals.extend(
            self.pool(terms, terms.ty(first)).iter().map(|&(cost, term)| (cost, vec![(first, term)])),
        );
        proposals.sort_unstable();
        let (base, mut seen) = (cost + 1 + fact.rank.min(200) / 8, FxHashSet::default());
        proposals.retain(|(_, bindings)| seen.insert(bindings.clone()));
        terms.tick(20 * proposals.len() as u64);
        for ((cost, bindings), place) in proposals.into_iter().zip(0u32..).take(2 * self.options.instances) {
            // The later proposals for one fact give way to the first for others.
            self.queue.push(Reverse((base + cost + 2 * place.isqrt(), self.opened.len(), bindings)));
        }
        self.opened.push(Opened { fact, variables, matrix });
    }

    /// Matches a term with others that have its head.
    fn propose_rigid(
        &self,
        terms: &mut Terms,
        pattern: Term,
        applied: &[Term],
        proposals: &mut Vec<(u32, Bindings)>,
    ) {
        let mut patterns = vec![pattern];
        match (terms.kind(pattern), &terms.arguments(pattern)[..]) {
            (Some(Kind::Logical), &[left, right]) if terms.symbol(pattern) == Some(Symbol::EQUAL) => {
                patterns.push(terms.equal(right, left));
            }
            (Some(Kind::Logical) | None, _) => return,
            _ => {}
        }
        for target in self.targets.with_head(terms.head(pattern)) {
            for &pattern in &patterns {
                let found = matches(terms, pattern, target.term, applied);
                proposals.extend(found.into_iter().map(|(cost, bindings)| (cost + target.cost, bindings)));
            }
        }
    }

    /// Makes the application of a variable an equation with its arguments, or a term of this or a relevant fact.
    fn propose_flexible(
        &self,
        terms: &mut Terms,
        pattern: Term,
        own: &[Term],
        proposals: &mut Vec<(u32, Bindings)>,
    ) {
        let (variable, ty) = (terms.head(pattern), terms.ty(pattern));
        if ty == Type::BOOLEAN {
            let (parameters, arguments) = (terms.parameters(terms.ty(variable)), terms.arguments(pattern));
            let equations: Vec<Term> =
                parameters.iter().zip(arguments).map(|(&x, argument)| terms.equal(x, argument)).collect();
            let (same, denial) = (terms.junction(true, &equations), terms.not(pattern));
            let body = terms.signed(own.contains(&denial), same);
            if !terms.free_variables(body).contains(&variable) {
                proposals.push((5, vec![(variable, terms.lambda(&parameters, body))]));
            }
        }
        if ty != Type::BOOLEAN && terms.signature.arrow(ty).is_none() {
            proposals
                .extend(choices(terms, pattern, own).into_iter().map(|term| (6, vec![(variable, term)])));
        }
        if self.options.abstraction {
            let is_denied = ty == Type::BOOLEAN && own.contains(&terms.not(pattern));
            let own =
                own.iter().filter(|&&term| terms.ty(term) == ty).map(|&term| Target::new(terms, term, 0));
            let targets: Vec<Target> = own.take(30).chain(self.targets.of_type(ty).take(30)).collect();
            let found = abstractions(terms, pattern, is_denied, &targets);
            proposals.extend(found.into_iter().map(|(cost, term)| (cost + 3, vec![(variable, term)])));
        }
    }

    fn pool(&mut self, terms: &mut Terms, ty: Type) -> &[(u32, Term)] {
        self.pools.entry(ty).or_insert_with(|| {
            let mut pool: Vec<(u32, Term)> =
                self.targets.of_type(ty).map(|target| (target.cost + 2, target.term)).collect();
            if self.options.abstraction {
                let (variable, parameters) = (terms.variable(ty), terms.parameters(ty));
                let pattern = terms.apply(variable, &parameters);
                let targets: Vec<Target> = self.targets.of_type(terms.ty(pattern)).collect();
                pool.extend(
                    abstractions(terms, pattern, false, &targets)
                        .into_iter()
                        .map(|(cost, term)| (cost + 6, term)),
                );
            }
            let guesses = enumeration::enumerate(terms, ty, &self.targets.constants, self.options.guesses);
            pool.extend(guesses.into_iter().map(|(cost, term)| (2 + cost, term)));
            if self.options.stock {
                pool.extend(
                    stock::stock(terms, ty, &self.targets.constants).into_iter().map(|term| (2, term)),
                );
            }
            pool.sort_unstable();
            let mut seen = FxHashSet::default();
            pool.retain(|&(_, term)| seen.insert(terms.generalised(term)));
            pool.truncate(2 * self.options.instances + self.options.offers);
            pool
        })
    }
}

/// For a clause with `f @ P != f @ Q`, where `f` takes sets to their elements' type, `P` and Cantor's set: the values
/// of `f` that are not in a set which they come from.
fn diagonal(terms: &mut Terms, matrix: Term) -> Option<(Term, Term)> {
    terms.flattened(false, matrix).into_iter().find_map(|literal| {
        let View::Not(atom) = terms.view(literal) else { return None };
        let View::Equal(left, right) = terms.view(atom) else { return None };
        let (Node::Apply(f, set), Node::Apply(g, other)) = (terms.node(left), terms.node(right)) else {
            return None;
        };
        let is_set = terms.signature.arrow(terms.ty(set)) == Some((terms.ty(left), Type::BOOLEAN));
        (f == g && is_set && terms.is_free(set) && terms.is_free(other) && !terms.is_free(f)).then(|| {
            let (element, source) = (terms.variable(terms.ty(left)), terms.variable(terms.ty(set)));
            let (image, member) = (terms.apply(f, &[source]), terms.apply(source, &[element]));
            let parts = [terms.equal(image, element), terms.not(member)];
            let body = terms.junction(true, &parts);
            let body = terms.quantified(false, &[source], body);
            (set, terms.lambda(&[element], body))
        })
    })
}

/// For `F @ X`, the functions that choose for each `X` a value which falsifies a formula around it.
fn choices(terms: &mut Terms, pattern: Term, subterms: &[Term]) -> Vec<Term> {
    let (parameters, value) = (terms.arguments(pattern), terms.variable(terms.ty(pattern)));
    let mut found = Vec::new();
    for &formula in subterms.iter().take(40) {
        if terms.ty(formula) != Type::BOOLEAN || !parameters.iter().all(|&parameter| terms.is_free(parameter))
        {
            continue;
        }
        let property = terms.replace(formula, &[(pattern, value)]);
        if found.len() < 2
            && property != formula
            && !terms.free_variables(property).contains(&terms.head(pattern))
        {
            let denial = terms.not(property);
            let predicate = terms.lambda(&[value], denial);
            let choice = terms.call(Symbol::CHOICE, &[terms.ty(value)], &[predicate]);
            found.push(terms.lambda(&parameters, choice));
        }
    }
    found
}

/// The values of its head that make `pattern` one of the targets, or its negation. That which makes the two
/// literals clash is the cheaper.
fn abstractions(terms: &mut Terms, pattern: Term, is_denied: bool, targets: &[Target]) -> Vec<(u32, Term)> {
    let (variable, mut found) = (terms.head(pattern), Vec::new());
    for target in targets.iter().filter(|target| target.term != pattern) {
        for (cost, bindings) in matches(terms, pattern, target.term, &[variable]) {
            let value = bindings[0].1;
            let is_alike = terms.ty(pattern) == Type::BOOLEAN && is_denied == target.is_denied;
            found.push((cost + target.cost + if is_alike { 3 } else { 0 }, value));
            if terms.ty(pattern) == Type::BOOLEAN {
                let parameters = terms.parameters(terms.ty(value));
                let body = terms.apply(value, &parameters);
                let denial = if terms.symbol(body) == Some(Symbol::NOT) {
                    terms.arguments(body)[0]
                } else {
                    terms.not(body)
                };
                found.push((
                    cost + target.cost + if is_alike { 0 } else { 3 },
                    terms.lambda(&parameters, denial),
                ));
            }
        }
    }
    found
}
