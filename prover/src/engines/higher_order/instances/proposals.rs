//! The sources of values for the function variables of a fact, and what each value costs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::matching::{Bindings, matches};
use super::targets::{Target, Targets};
use super::{bounds, enumeration, stock};
use crate::engines::higher_order::Options;
use crate::engines::higher_order::lambda::{Kind, Node, Symbol, Term, Terms, Type, View};

/// What a term of the pool costs at least, and what abstraction adds to the cost of its target.
const POOL: u32 = 2;
const ABSTRACTION: u32 = 3;

/// Bindings, or a way to look for some. What it leads to costs no less than it does.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lead {
    /// Look at the subterms of the fact.
    Survey,
    /// Match a subterm with a target that has its head.
    Rigid(Term, Target),
    /// Make an applied variable, which may occur negated, a target.
    Flexible(Term, bool, Target),
    /// Guess from the pool of the variable's type.
    Pool,
    Found(Bindings),
}

/// The matrix of a fact, the variable to guess, and all that are applied.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) matrix: Term,
    pub(super) first: Term,
    pub(super) applied: &'a [Term],
}

pub(super) struct Proposer<'a> {
    options: &'a Options,
    targets: Targets,
    /// The terms that any variable of a type may stand for, with their costs.
    pub(super) pools: FxHashMap<Type, Vec<(u32, Term)>>,
}

fn found(cost: u32, variable: Term, value: Term) -> (u32, Lead) {
    (cost, Lead::Found(vec![(variable, value)]))
}

impl<'a> Proposer<'a> {
    pub(super) fn new(options: &'a Options, targets: Targets) -> Proposer<'a> {
        Proposer { options, targets, pools: FxHashMap::default() }
    }

    /// What a lead leads to, with the costs.
    pub(super) fn follow(&mut self, terms: &mut Terms, lead: &Lead, subject: Subject) -> Vec<(u32, Lead)> {
        // Variables are guessed in order, so that each combination comes once.
        let first = subject.first;
        match *lead {
            Lead::Survey => self.survey(terms, subject),
            Lead::Rigid(pattern, target) => {
                let all = matches(terms, pattern, target.term, subject.applied).into_iter();
                all.map(|(cost, bindings)| (cost + target.cost, Lead::Found(bindings))).collect()
            }
            Lead::Flexible(pattern, is_denied, target) => {
                let all = abstractions(terms, pattern, is_denied, &[target]).into_iter();
                all.map(|(cost, term)| found(cost + ABSTRACTION, first, term)).collect()
            }
            Lead::Pool => self
                .pool(terms, terms.ty(first))
                .iter()
                .map(|&(cost, term)| found(cost, first, term))
                .collect(),
            Lead::Found(_) => Vec::new(),
        }
    }

    fn survey(&self, terms: &mut Terms, Subject { matrix, first, applied }: Subject) -> Vec<(u32, Lead)> {
        let (subterms, mut leads) = (terms.subterms(matrix), vec![(POOL, Lead::Pool)]);
        for &pattern in &subterms {
            if terms.is_free(pattern)
                || !terms.free_variables(pattern).iter().any(|variable| applied.contains(variable))
            {
                continue;
            }
            if !terms.is_free(terms.head(pattern)) {
                self.propose_rigid(terms, pattern, &mut leads);
            } else if terms.head(pattern) == first {
                self.propose_flexible(terms, pattern, &subterms, &mut leads);
            }
        }
        if self.options.stock {
            leads.extend(bounds::bounds(terms, first, matrix).into_iter().map(|set| found(1, first, set)));
        }
        leads
    }

    /// Matches a term with others that have its head.
    fn propose_rigid(&self, terms: &mut Terms, pattern: Term, leads: &mut Vec<(u32, Lead)>) {
        let mut patterns = vec![pattern];
        match (terms.kind(pattern), &terms.arguments(pattern)[..]) {
            (Some(Kind::Logical), &[left, right]) if terms.symbol(pattern) == Some(Symbol::EQUAL) => {
                patterns.push(terms.equal(right, left));
            }
            (Some(Kind::Logical) | None, _) => return,
            _ => {}
        }
        for target in self.targets.with_head(terms.head(pattern)) {
            leads.extend(patterns.iter().map(|&pattern| (target.cost, Lead::Rigid(pattern, target))));
        }
    }

    /// Makes the application of a variable an equation with its arguments, or a term of this or a relevant fact.
    fn propose_flexible(&self, terms: &mut Terms, pattern: Term, own: &[Term], leads: &mut Vec<(u32, Lead)>) {
        let (variable, ty) = (terms.head(pattern), terms.ty(pattern));
        let is_denied = ty == Type::BOOLEAN && own.contains(&terms.not(pattern));
        if ty == Type::BOOLEAN {
            let (parameters, arguments) = (terms.parameters(terms.ty(variable)), terms.arguments(pattern));
            let equations: Vec<Term> =
                parameters.iter().zip(arguments).map(|(&x, argument)| terms.equal(x, argument)).collect();
            let same = terms.junction(true, &equations);
            let body = terms.signed(is_denied, same);
            if !terms.free_variables(body).contains(&variable) {
                leads.push(found(5, variable, terms.lambda(&parameters, body)));
            }
        } else {
            leads.extend(choices(terms, pattern, own).into_iter().map(|term| found(6, variable, term)));
        }
        if self.options.abstraction {
            let own =
                own.iter().filter(|&&term| terms.ty(term) == ty).map(|&term| Target::new(terms, term, 0));
            let targets = own.take(30).chain(self.targets.of_type(ty).take(30));
            leads.extend(targets.map(|it| (it.cost + ABSTRACTION, Lead::Flexible(pattern, is_denied, it))));
        }
    }

    pub(super) fn pool(&mut self, terms: &mut Terms, ty: Type) -> &[(u32, Term)] {
        self.pools.entry(ty).or_insert_with(|| {
            let mut pool: Vec<(u32, Term)> =
                self.targets.of_type(ty).map(|target| (target.cost + POOL, target.term)).collect();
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
            pool.extend(guesses.into_iter().map(|(cost, term)| (POOL + cost, term)));
            if self.options.stock {
                pool.extend(
                    stock::stock(terms, ty, &self.targets.constants).into_iter().map(|term| (POOL, term)),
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
pub(super) fn diagonal(terms: &mut Terms, matrix: Term) -> Option<(Term, Term)> {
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
