//! Conjectures by testing, after QuickSpec (Smallbone and others, "Quick specifications for the busy programmer").
//!
//! Terms over the goal's functions are built in order of size and evaluated on random values. One with new values
//! represents them, and is used in larger terms. Any other gives an equation with its representative, unless an
//! earlier equation rewrites it to a smaller term.

use std::cmp::{Ordering, Reverse};

use formats::smtlib::{Op, Sort, Term, Terms};
use rustc_hash::FxHashMap;

use super::evaluation::{Evaluator, Rule, Value, Values, rules};
use super::schemes::Statement;

const TESTS: usize = 40;
const VARIABLES: usize = 3;
const LARGEST: usize = 7;
/// The most terms of one size, and the most conjectures.
const MOST_TERMS: usize = 12_000;
const MOST_CONJECTURES: usize = 300;

/// What terms are built with: an operator, the sorts of its arguments and its own.
type Head = (Op, Vec<Sort>, Sort);

/// Equations that may follow from the premises by induction, the smallest first.
pub(super) fn conjecture(terms: &mut Terms, premises: &[Term], goal: Term) -> Vec<Statement> {
    let rules = rules(terms, premises);
    let heads = heads(terms, &rules, goal);
    let mut sorts = Vec::new();
    for sort in heads.iter().flat_map(|head| &head.1) {
        sorts.extend((!sorts.contains(sort)).then_some(*sort));
    }
    if !sorts.iter().any(|&sort| terms.is_inductive(sort)) {
        return Vec::new();
    }
    let plain = rules.iter().filter(|rule| rule.exceptions.is_empty());
    let equations = plain.filter(|rule| is_small(terms, rule.left) && is_small(terms, rule.right));
    let equations = equations.map(|rule| [rule.left, rule.right]).collect();
    let (values, representatives, levels) = Default::default();
    let evaluator = Evaluator::new(terms, &rules);
    let mut exploration = Exploration { terms, evaluator, values, representatives, levels, equations };
    let given = exploration.equations.len();
    exploration.start(&sorts);
    (1..=LARGEST).for_each(|size| exploration.grow(&heads, size));
    let Exploration { terms, equations, .. } = exploration;
    let statement = |sides: &[Term; 2]| {
        let equation = terms.formula(Op::Equal, sides);
        Statement::closure(terms, equation)
    };
    equations[given..].iter().take(MOST_CONJECTURES).map(statement).collect()
}

/// The goal's functions, those that their rules use, and the constructors of their sorts.
fn heads(terms: &Terms, rules: &[Rule], goal: Term) -> Vec<Head> {
    let (mut heads, mut open) = (Vec::<Head>::new(), vec![goal]);
    while let Some(root) = open.pop() {
        for term in terms.within([root]) {
            let (op, sort, parts) = (terms.op(term), terms.sort(term), terms.arguments(term));
            let own = || rules.iter().filter(|rule| terms.op(rule.left) == op);
            let is_wanted = match op {
                Op::Apply(function) => {
                    own().next().is_some()
                        || terms.constructors(sort).iter().any(|it| it.function == function)
                }
                Op::Add => sort == Sort::Int && parts.len() == 2,
                _ => false,
            };
            if is_wanted && parts.len() <= VARIABLES && heads.iter().all(|head| head.0 != op) {
                heads.push((op, parts.iter().map(|&it| terms.sort(it)).collect(), sort));
                open.extend(own().flat_map(|rule| [rule.left, rule.right]));
            }
        }
    }
    if heads.iter().any(|head| head.2 == Sort::Bool) {
        heads.extend([true, false].map(|holds| (Op::Truth(holds), Vec::new(), Sort::Bool)));
    }
    heads
}

struct Exploration<'a> {
    terms: &'a mut Terms,
    evaluator: Evaluator<'a>,
    /// Of each representative, in each test.
    values: FxHashMap<Term, Vec<Value>>,
    representatives: FxHashMap<(Sort, Vec<Value>), Term>,
    /// The representatives by sort and size.
    levels: FxHashMap<(Sort, usize), Vec<Term>>,
    equations: Vec<[Term; 2]>,
}

impl Exploration<'_> {
    fn start(&mut self, sorts: &[Sort]) {
        let mut random = fastrand::Rng::with_seed(1);
        for sort in sorts.iter().flat_map(|&sort| [sort; VARIABLES]) {
            let values =
                (0..TESTS).map(|_| self.evaluator.random(self.terms, sort, random.i32(0..5), &mut random));
            if let Some(values) = values.collect() {
                let variable = self.terms.variable(sort);
                self.classify(variable, values, 1);
            }
        }
    }

    /// Gives the representative of the term's values, unless it becomes that.
    fn classify(&mut self, term: Term, values: Vec<Value>, size: usize) -> Option<Term> {
        let sort = self.terms.sort(term);
        let representative = *self.representatives.entry((sort, values.clone())).or_insert(term);
        if representative == term {
            self.values.insert(term, values);
            self.levels.entry((sort, size)).or_default().push(term);
        }
        (representative != term).then_some(representative)
    }

    /// Adds the tuples of representatives of these sorts and this size in all, each after the prefix.
    fn tuples(&self, sorts: &[Sort], size: usize, prefix: &mut Vec<Term>, all: &mut Vec<Vec<Term>>) {
        let Some((&sort, rest)) = sorts.split_first() else {
            return all.extend((size == 0).then(|| prefix.clone()));
        };
        for own in if rest.is_empty() { size } else { 1 }..=size {
            for &term in self.levels.get(&(sort, own)).into_iter().flatten() {
                if all.len() <= MOST_TERMS {
                    prefix.push(term);
                    self.tuples(rest, size - own, prefix, all);
                    prefix.pop();
                }
            }
        }
    }

    fn grow(&mut self, heads: &[Head], size: usize) {
        let (mut level, mut found) = (Vec::new(), Vec::new());
        for (op, sorts, result) in heads {
            let mut tuples = Vec::new();
            self.tuples(sorts, size - 1, &mut Vec::new(), &mut tuples);
            level.extend(tuples.iter().map(|tuple| self.terms.make(*op, tuple, *result)));
            if level.len() > MOST_TERMS {
                return;
            }
        }
        level.sort_by(|&a, &b| compare(self.terms, a, b));
        for term in level {
            if self.evaluator.is_spent() || self.is_reducible(term) {
                continue;
            }
            let (op, parts) = (self.terms.op(term), self.terms.arguments(term));
            let value = |test: usize| {
                let arguments = Values::from_iter(parts.iter().map(|part| self.values[part][test]));
                self.evaluator.operate(self.terms, op, &arguments)
            };
            if let Some(values) = (0..TESTS).map(value).collect() {
                found.extend(self.classify(term, values, size).map(|representative| [term, representative]));
            }
        }
        // The general equations come first, and make their instances redundant.
        let variables = |it: &[Term; 2]| {
            self.terms.within(*it).into_iter().filter(|&it| is_variable(self.terms, it)).count()
        };
        found.sort_by_cached_key(|equation| Reverse(variables(equation)));
        for equation in found {
            if self.equations.len() < 4 * MOST_CONJECTURES && !self.is_reducible(equation[0]) {
                self.equations.push(equation);
            }
        }
    }

    /// Whether an equation, read in either direction, rewrites the term at its top to a smaller one.
    fn is_reducible(&mut self, term: Term) -> bool {
        let mut pairs = Vec::new();
        self.equations.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).any(|[from, to]| {
            pairs.clear();
            self.terms.op(from) == self.terms.op(term) && matches(self.terms, from, term, &mut pairs) && {
                let image = self.terms.replace(to, &pairs);
                compare(self.terms, image, term) == Ordering::Less
            }
        })
    }
}

fn is_variable(terms: &Terms, term: Term) -> bool {
    matches!(terms.op(term), Op::Variable(_))
}

/// Whether it has no quantifier, and few enough parts to be walked as a tree.
fn is_small(terms: &Terms, term: Term) -> bool {
    let parts = terms.within([term]);
    parts.len() <= 2 * LARGEST
        && parts.iter().all(|&it| terms.arguments(it).len() <= VARIABLES)
        && !parts.iter().any(|&it| matches!(terms.op(it), Op::Forall | Op::Exists))
}

fn matches(terms: &Terms, pattern: Term, term: Term, pairs: &mut Vec<(Term, Term)>) -> bool {
    if !is_variable(terms, pattern) {
        let (patterns, parts) = (terms.arguments(pattern), terms.arguments(term));
        let has_head = terms.op(pattern) == terms.op(term) && patterns.len() == parts.len();
        return has_head
            && patterns.iter().zip(parts).all(|(&pattern, &part)| matches(terms, pattern, part, pairs));
    }
    pairs.iter().find(|pair| pair.0 == pattern).map(|pair| pair.1 == term).unwrap_or_else(|| {
        pairs.push((pattern, term));
        terms.sort(pattern) == terms.sort(term)
    })
}

/// By size, then by head, then by the arguments in turn.
fn compare(terms: &Terms, a: Term, b: Term) -> Ordering {
    fn size(terms: &Terms, term: Term) -> usize {
        1 + terms.arguments(term).iter().map(|&it| size(terms, it)).sum::<usize>()
    }
    let key = |term: Term| match terms.op(term) {
        Op::Apply(function) => (size(terms, term), Some(function), None),
        _ => (size(terms, term), None, terms.arguments(term).is_empty().then_some(term)),
    };
    let mut parts = terms.arguments(a).iter().zip(terms.arguments(b)).filter(|(a, b)| a != b);
    key(a).cmp(&key(b)).then_with(|| parts.next().map_or(Ordering::Equal, |(&a, &b)| compare(terms, a, b)))
}
