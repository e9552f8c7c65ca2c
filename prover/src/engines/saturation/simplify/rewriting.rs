//! Rewriting (demodulation) with unit equations.
//!
//! ```text
//! l = r    C[lσ]
//! ──────────────   lσ ≻ rσ
//!     C[rσ]
//! ```
//!
//! If `C` is the unit `lσ = t` and σ only renames, then `t ≻ rσ` is needed too (encompassment demodulation,
//! Duarte and Korovin).

use super::memo::Memo;
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::index::DiscriminationTree;
use crate::engines::saturation::order::{Instance, Order};
use crate::engines::saturation::workspace::{Workspace, rename};
use crate::logic::{Literal, Term, Terms};

/// The steps that one clause may take, which also bounds the recursion.
const FUEL: u32 = 20_000;

#[derive(Clone, Copy)]
struct RewriteRule {
    clause: ClauseId,
    left: Term,
    right: Term,
    variables: u32,
    tie: u8,
}

impl RewriteRule {
    /// Whether the instance of an equation makes the term smaller.
    #[inline]
    fn decreases(&self, order: &mut Order, terms: &Terms, term: Term, bindings: &[Term]) -> bool {
        order.greater_tied(terms, term, self.left, Instance { term: self.right, bindings }, self.tie)
    }
}

#[derive(Default)]
pub(super) struct Rewriter {
    rules: DiscriminationTree<RewriteRule>,
    /// Those whose instances must be compared.
    equations: DiscriminationTree<RewriteRule>,
    /// Counts insertions. A term whose date is this is irreducible.
    clock: u32,
    fuel: u32,
    pub(super) memo: Memo,
}

/// The directions in which a unit may rewrite, each with its variables numbered from the left.
pub(super) fn directions(
    work: &mut Workspace,
    id: ClauseId,
) -> impl Iterator<Item = (Literal, usize, bool)> + use<> {
    let literal = work.clauses.literals(id)[0];
    let usable = literal.positive && literal.is_equation();
    let oriented = usable && work.is_oriented(literal);
    let mut direction = |literal: Literal| {
        let mut renamed = [literal];
        let variables = rename(work.terms, &mut renamed);
        let mut on_left = 0;
        work.terms
            .walk_variables(renamed[0].left, &mut |variable| on_left = on_left.max(variable.index() + 1));
        (on_left == variables && !literal.left.is_variable()).then_some((renamed[0], variables, oriented))
    };
    let forward = usable.then(|| direction(literal)).flatten();
    let backward = (usable && !oriented).then(|| direction(literal.flipped())).flatten();
    forward.into_iter().chain(backward.filter(|&backward| Some(backward) != forward))
}

impl Rewriter {
    pub(super) fn insert(&mut self, work: &mut Workspace, clause: ClauseId) {
        for (Literal { left, right, .. }, variables, oriented) in directions(work, clause) {
            self.clock += 1;
            let tie = if oriented { 0 } else { work.order.tie(work.terms, left, right) };
            let rule = RewriteRule { clause, left, right, variables: variables as u32, tie };
            let tree = if oriented { &mut self.rules } else { &mut self.equations };
            tree.insert(work.terms, &[left], self.clock, rule);
        }
    }

    pub(super) fn remove(&mut self, work: &Workspace, clause: ClauseId) {
        let literal = work.clauses.literals(clause)[0];
        if literal.positive && literal.is_equation() {
            self.rules.remove(work.terms, &[literal.left], |rule| rule.clause == clause);
            literal
                .sides()
                .for_each(|side| self.equations.remove(work.terms, &[side], |rule| rule.clause == clause));
        }
    }

    pub(super) fn has_equations(&self) -> bool {
        !self.equations.is_empty()
    }

    /// Brings the clause into normal form.
    pub(super) fn simplify(
        &mut self,
        work: &mut Workspace,
        id: ClauseId,
        used: &mut Vec<ClauseId>,
    ) -> ClauseId {
        if self.clock == 0 {
            return id;
        }
        self.fuel = FUEL;
        let start = used.len();
        let mut literals = Literals::from_slice(work.clauses.literals(id));
        match &mut literals[..] {
            [unit] if unit.positive && unit.is_equation() => *unit = self.equation(work, *unit, used),
            all => {
                all.iter_mut().for_each(|literal| *literal = literal.map(|side| self.term(work, side, used)))
            }
        }
        if used.len() == start {
            return id;
        }
        used.insert(start, id);
        let rewritten = work.clauses.simplified(&literals, Rule("rewriting"), &used[start..]);
        used.remove(start);
        rewritten
    }

    fn equation(&mut self, work: &mut Workspace, mut unit: Literal, used: &mut Vec<ClauseId>) -> Literal {
        let mut settled = 0;
        while settled < 2 && unit.left != unit.right {
            let date = if unit.left.is_variable() { self.clock } else { work.terms.date(unit.left) };
            if date != self.clock {
                unit.left = self.arguments(work, unit.left, used);
                if let Some(reduct) = self.step(work, unit.left, Some(unit.right), used) {
                    (unit.left, settled) = (reduct, 0);
                    continue;
                }
            }
            (unit, settled) = (unit.flipped(), settled + 1);
        }
        unit
    }

    /// The normal form of a term.
    pub(super) fn normal_form(&mut self, work: &mut Workspace, term: Term, used: &mut Vec<ClauseId>) -> Term {
        self.fuel = FUEL;
        self.term(work, term, used)
    }

    #[inline]
    fn term(&mut self, work: &mut Workspace, term: Term, used: &mut Vec<ClauseId>) -> Term {
        if self.is_open(work.terms, term) { self.open_term(work, term, used) } else { term }
    }

    /// Whether the term may be reducible.
    #[inline]
    fn is_open(&self, terms: &Terms, term: Term) -> bool {
        !term.is_variable() && terms.date(term) != self.clock && self.fuel > 0
    }

    fn open_term(&mut self, work: &mut Workspace, original: Term, used: &mut Vec<ClauseId>) -> Term {
        if let Some((normal, rules)) = self.memo.get(original) {
            work.terms.tick(3);
            used.extend_from_slice(rules);
            return normal;
        }
        let (mut term, start) = (original, used.len());
        while self.is_open(work.terms, term) {
            term = self.arguments(work, term, used);
            match self.step(work, term, None, used) {
                Some(reduct) => term = reduct,
                None => break,
            }
        }
        if term != original && self.fuel > 0 {
            self.memo.insert(original, term, &used[start..]);
        }
        term
    }

    fn arguments(&mut self, work: &mut Workspace, term: Term, used: &mut Vec<ClauseId>) -> Term {
        let mut args = crate::logic::Args::new();
        args.extend(work.terms.args(term).iter().copied());
        let mut changed = false;
        for arg in &mut args {
            let old = std::mem::replace(arg, self.term(work, *arg, used));
            changed |= old != *arg;
        }
        if changed { work.terms.apply(work.terms.head(term), &args) } else { term }
    }

    /// One step at the top of a term whose arguments are in normal form, and which may be a side of a unit
    /// equation, `opposite` the other.
    fn step(
        &mut self,
        work: &mut Workspace,
        term: Term,
        opposite: Option<Term>,
        used: &mut Vec<ClauseId>,
    ) -> Option<Term> {
        let Workspace { terms, order, size_limit, .. } = work;
        let (since, size) = (terms.date(term), terms.size(term));
        if size > *size_limit {
            self.fuel = 0;
        }
        if since == self.clock || self.fuel == 0 {
            return None;
        }
        let mut blocked = false;
        for (tree, oriented) in [(&mut self.rules, true), (&mut self.equations, false)] {
            let mut right = Term::TRUE;
            let applies = |rule: &RewriteRule, bindings: &[Term]| {
                let reduct = Instance { term: rule.right, bindings };
                if !oriented && !rule.decreases(order, terms, term, bindings) {
                    return false;
                }
                if let Some(opposite) = opposite
                    && size == terms.size(rule.left)
                    && is_renaming(&bindings[..rule.variables as usize])
                    && !order.greater(terms, opposite, reduct)
                {
                    blocked = true;
                    return false;
                }
                right = rule.right;
                used.push(rule.clause);
                true
            };
            if tree.find(terms, &[term], since, applies) {
                self.fuel -= 1;
                return Some(Instance { term: right, bindings: tree.bindings() }.build(terms));
            }
        }
        if !blocked {
            terms.set_date(term, self.clock);
        }
        None
    }

    /// One step with an equation, anywhere in the term, heedless of dates: they know nothing of assumptions
    /// about the order of variables.
    pub(super) fn ordered_step(
        &mut self,
        work: &mut Workspace,
        term: Term,
        used: &mut Vec<ClauseId>,
    ) -> Option<Term> {
        if work.terms.is_ground(term) || term.is_variable() {
            return None;
        }
        for position in 0..work.terms.arity(term) {
            if let Some(reduct) = self.ordered_step(work, work.terms.arg(term, position), used) {
                let mut args = crate::logic::Args::from_slice(work.terms.args(term));
                args[position] = reduct;
                return Some(work.terms.apply(work.terms.head(term), &args));
            }
        }
        let mut found = None;
        self.equations.find(work.terms, &[term], 0, |rule, bindings| {
            found = rule.decreases(&mut work.order, work.terms, term, bindings).then_some(*rule);
            found.is_some()
        });
        used.push(found?.clause);
        Some(Instance { term: found?.right, bindings: self.equations.bindings() }.build(work.terms))
    }

    pub(super) fn is_reducible_below(&mut self, work: &mut Workspace, term: Term) -> bool {
        (0..work.terms.arity(term)).any(|position| {
            let arg = work.terms.arg(term, position);
            !arg.is_variable()
                && work.terms.date(arg) != self.clock
                && (self.is_reducible_below(work, arg) || self.is_redex(work.terms, arg))
        })
    }

    fn is_redex(&mut self, terms: &Terms, term: Term) -> bool {
        self.rules.find(terms, &[term], terms.date(term), |_, _| true)
    }
}

/// Whether the terms are distinct variables.
pub(super) fn is_renaming(images: &[Term]) -> bool {
    images.iter().enumerate().all(|(i, image)| image.is_variable() && !images[..i].contains(image))
}
