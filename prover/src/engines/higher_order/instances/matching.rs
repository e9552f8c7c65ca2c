//! Bounded higher-order matching. An applied variable becomes the target with all occurrences of its arguments
//! abstracted, which is the one solution for a pattern in Miller's sense, and a good guess otherwise.
//!
//! Only the values of some function variables are wanted. Where the rest differs, first-order reasoning may still
//! close the gap, so that only adds to the cost.

use crate::engines::higher_order::lambda::{Term, Terms};

pub(super) type Bindings = Vec<(Term, Term)>;

/// The pairs that are left to match, the bindings so far, and their cost.
type State<'a> = (&'a [(Term, Term)], &'a [(Term, Term)], u32);

/// How many steps a match may take.
const STEPS: u32 = 120;
/// How many subterms an argument is tried as.
const CHOICES: usize = 5;

struct Matcher<'a, 't, 'b> {
    terms: &'t mut Terms<'b>,
    wanted: &'a [Term],
    flexible: Vec<Term>,
    /// Variables that stand for bound ones, and must not escape.
    locals: Vec<Term>,
    steps: u32,
    found: Vec<(u32, Bindings)>,
}

/// Values for at least one of the `wanted` variables that bring `pattern` near `target`, with their costs.
pub(super) fn matches(
    terms: &mut Terms,
    pattern: Term,
    target: Term,
    wanted: &[Term],
) -> Vec<(u32, Bindings)> {
    if terms.ty(pattern) != terms.ty(target) || terms.check().is_err() {
        return Vec::new();
    }
    let flexible = terms.free_variables(pattern);
    let mut matcher = Matcher { terms, wanted, flexible, locals: Vec::new(), steps: 0, found: Vec::new() };
    matcher.solve(vec![(pattern, target)], Vec::new(), 0);
    matcher.found
}

impl Matcher<'_, '_, '_> {
    fn is_flexible(&self, term: Term) -> bool {
        self.flexible.contains(&self.terms.head(term))
    }

    fn solve(&mut self, mut pairs: Vec<(Term, Term)>, mut bindings: Bindings, mut cost: u32) {
        loop {
            self.steps += 1;
            self.terms.tick(15);
            if self.steps > STEPS || self.terms.check().is_err() {
                return;
            }
            // Applied variables wait until the rest has bound their arguments.
            let is_ready =
                |&(pattern, _): &(Term, Term)| !self.is_flexible(pattern) || self.terms.is_free(pattern);
            let Some(at) = pairs.iter().position(is_ready).or(pairs.len().checked_sub(1)) else {
                bindings.retain(|(variable, _)| self.wanted.contains(variable));
                return self.found.extend((!bindings.is_empty()).then_some((cost, bindings)));
            };
            let (pattern, target) = pairs.swap_remove(at);
            let pattern = self.terms.replace(pattern, &bindings);
            let (head, arguments) = (self.terms.head(pattern), self.terms.arguments(pattern));
            if pattern == target {
                continue;
            } else if self.is_flexible(pattern) {
                return self.solve_flexible(head, &arguments, &[], target, (&pairs, &bindings, cost));
            } else if self.terms.is_lambda(pattern) || self.terms.is_lambda(target) {
                let (local, body) = self.terms.open(pattern);
                self.locals.push(local);
                pairs.push((body, self.terms.apply(target, &[local])));
            } else if head == self.terms.head(target) {
                pairs.extend(arguments.into_iter().zip(self.terms.arguments(target)));
            } else if self.terms.is_free(target) && !self.locals.contains(&target) {
                cost += 1;
            } else if self.terms.free_variables(pattern).iter().any(|variable| self.wanted.contains(variable))
            {
                return;
            } else {
                cost += 6;
            }
        }
    }

    /// Abstracts the `arguments` of `head` from `body` one by one; `parameters` stand for those that are done.
    fn solve_flexible(
        &mut self,
        head: Term,
        arguments: &[Term],
        parameters: &[Term],
        body: Term,
        (pairs, bindings, cost): State,
    ) {
        self.steps += 1;
        if self.steps > STEPS {
            return;
        }
        let Some((&argument, rest)) = arguments.split_first() else {
            let value = self.terms.lambda(parameters, body);
            let free = self.terms.free_variables(value);
            if !free.iter().any(|variable| *variable == head || self.locals.contains(variable)) {
                self.solve(pairs.to_vec(), [bindings, &[(head, value)]].concat(), cost);
            }
            return;
        };
        let parameter = self.terms.variable(self.terms.ty(argument));
        let parameters = [parameters, &[parameter]].concat();
        let mut choices = self.terms.parts(body, |_, _| true);
        let is_open = self.is_flexible(argument);
        choices.retain(|&part| {
            self.terms.ty(part) == self.terms.ty(argument)
                && !self.terms.is_loose(part)
                && !parameters.contains(&part)
                && (is_open || self.terms.head(part) == self.terms.head(argument))
        });
        choices.sort_by_key(|&part| (part != argument, self.terms.size(part), !self.terms.is_free(part)));
        for &part in choices.iter().take(CHOICES) {
            let abstracted = self.terms.replace(body, &[(part, parameter)]);
            let pairs = [pairs, &[(argument, part)]].concat();
            let pairs = if self.terms.head(argument) == head { &pairs[..pairs.len() - 1] } else { &pairs };
            let cost = cost + if part == argument { 0 } else { self.terms.size(part).min(3) };
            self.solve_flexible(head, rest, &parameters, abstracted, (pairs, bindings, cost));
        }
        let cost = cost + if self.locals.contains(&argument) { 0 } else { 5 };
        self.solve_flexible(head, rest, &parameters, body, (pairs, bindings, cost));
    }
}
