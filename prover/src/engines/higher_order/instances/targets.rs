//! The terms and formulae of the problem that patterns are matched with.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engines::higher_order::derivation::Fact;
use crate::engines::higher_order::lambda::{Kind, Symbol, Term, Terms, Type};

/// How many are kept for a head or a type.
const KEPT: usize = 80;
const LARGEST: u32 = 150;
/// How many constants terms are enumerated from.
const CONSTANTS: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Target {
    /// Its free variables may stand for anything.
    pub(super) term: Term,
    pub(super) cost: u32,
    /// Whether it is a formula that occurs negated.
    pub(super) is_denied: bool,
}

impl Target {
    pub(super) fn new(terms: &Terms, term: Term, rank: u32) -> Target {
        Target { term, cost: rank.min(120) / 4 + terms.size(term).isqrt(), is_denied: false }
    }
}

#[derive(Default)]
pub(super) struct Targets {
    by_head: FxHashMap<Term, Vec<Target>>,
    by_type: FxHashMap<Type, Vec<Target>>,
    /// The most relevant functions and predicates.
    pub(super) constants: Vec<Term>,
}

impl Targets {
    /// `witnessed` are formulae as they stood after Skolemisation, before they were split.
    pub(super) fn new(terms: &mut Terms, facts: &[Fact], witnessed: &[Fact]) -> Targets {
        let (mut targets, mut seen) = (Targets::default(), FxHashSet::default());
        let mut sources = [facts, witnessed].concat();
        sources.sort_by_key(|fact| fact.rank);
        for fact in sources.into_iter().take(300) {
            let mut denied = None;
            for term in terms.subterms(fact.formula) {
                // What is negated comes right after its negation.
                let is_denied = denied == Some(term);
                denied =
                    (terms.symbol(term) == Some(Symbol::NOT)).then(|| terms.arguments(term).pop()).flatten();
                let head = terms.head(term);
                let is_named = matches!(terms.kind(term), Some(Kind::Declared | Kind::Fresh));
                if is_named && terms.is_function(head) && seen.insert(head) {
                    targets
                        .by_type
                        .entry(terms.ty(head))
                        .or_default()
                        .push(Target::new(terms, head, fact.rank));
                    targets.constants.extend((targets.constants.len() < CONSTANTS).then_some(head));
                }
                let is_dull = terms.is_free(head)
                    || terms.symbol(term) == Some(Symbol::NOT)
                    || terms.size(term) > LARGEST;
                if is_dull || !seen.insert(terms.generalised(term)) {
                    continue;
                }
                let variables = terms.free_variables(term);
                let functions = variables.iter().filter(|&&variable| terms.is_function(variable)).count();
                let mut target = Target { is_denied, ..Target::new(terms, term, fact.rank) };
                target.cost += (variables.len() / 2 + 6 * functions) as u32;
                targets.by_head.entry(head).or_default().push(target);
                targets.by_type.entry(terms.ty(term)).or_default().push(target);
            }
        }
        for list in targets.by_head.values_mut().chain(targets.by_type.values_mut()) {
            list.sort_by_key(|target| target.cost);
            list.truncate(KEPT);
        }
        targets
    }

    pub(super) fn with_head(&self, head: Term) -> impl Iterator<Item = Target> {
        self.by_head.get(&head).into_iter().flatten().copied()
    }

    pub(super) fn of_type(&self, ty: Type) -> impl Iterator<Item = Target> {
        self.by_type.get(&ty).into_iter().flatten().copied()
    }
}
