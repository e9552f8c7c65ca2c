//! Puts definitions in the place of symbols, and elements in the place of variables of sorts that have domains.

use super::definitions::{Definitions, FALSE, Rule};
use crate::arithmetic;
use crate::budget::{Budget, Spent, Work};
use crate::logic::{Formula, Literal, Signature, Sort, Symbol, Term, Var};

/// The most cases of one term, and the deepest nesting through definitions. Both keep the stack in bounds.
const MAX_CASES: usize = 1000;
const MAX_DEPTH: usize = 5000;

/// The first case whose condition holds gives the value. The last condition is `$true`.
type Cases<T> = Vec<(Formula, T)>;

/// The values of variables, already unfolded. The last entry for a variable counts.
type Scope = Vec<(Var, Term)>;

/// A formula that has the same truth value in the model. Endless recursion cuts the work short.
pub(super) fn unfold(
    formula: &Formula,
    definitions: &Definitions,
    signature: &Signature,
    budget: &Budget,
) -> Work<Formula> {
    Unfolder { definitions, signature, budget, depth: 0 }.formula(formula, &mut Scope::new())
}

#[derive(Clone, Copy)]
struct Unfolder<'a> {
    definitions: &'a Definitions,
    signature: &'a Signature<'a>,
    budget: &'a Budget,
    depth: usize,
}

impl Unfolder<'_> {
    fn descend(&mut self) -> Work<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(Spent) } else { self.budget.spend(1) }
    }

    fn formula(mut self, formula: &Formula, scope: &mut Scope) -> Work<Formula> {
        self.descend()?;
        Ok(match formula {
            Formula::Literal(literal) => {
                let equal = self.equation([&literal.left, &literal.right], scope)?;
                if literal.positive { equal } else { equal.negated() }
            }
            Formula::Not(body) => self.formula(body, scope)?.negated(),
            Formula::Junction { all, parts } => {
                junction(*all, parts.iter().map(|it| self.formula(it, scope)))?
            }
            Formula::Iff(sides) => {
                let (a, b) = (self.formula(&sides[0], scope)?, self.formula(&sides[1], scope)?);
                match (a.value(), b.value(), a, b) {
                    (Some(true), _, _, other) | (_, Some(true), other, _) => other,
                    (Some(false), _, _, other) | (_, Some(false), other, _) => other.negated(),
                    (.., a, b) => Formula::Iff([a, b].into()),
                }
            }
            Formula::Quantified { all, var, body } => {
                let mut instance = |value: Term| {
                    scope.push((*var, value));
                    let instance = self.formula(body, scope);
                    scope.pop();
                    instance
                };
                match self.definitions.domains.get(&var.sort) {
                    Some(elements) => junction(*all, elements.iter().cloned().map(instance))?,
                    None => {
                        let numbering = self.definitions.numberings.get(&var.sort);
                        let new = Var::fresh(numbering.map_or(var.sort, |_| Sort::INTEGER));
                        let value = numbering.map_or(Term::Var(new), |&it| Term::over(it, &[new]));
                        Formula::quantified(*all, &[new], instance(value)?)
                    }
                }
            }
        })
    }

    fn equation(self, sides: [&Term; 2], scope: &Scope) -> Work<Formula> {
        let mut rest = Formula::truth(false);
        for (condition, sides) in self.terms(sides, scope)?.into_iter().rev() {
            self.budget.spend(condition.size())?;
            let equal = self.compare(&sides[0], &sides[1])?;
            rest = match (equal.value(), rest.value()) {
                (Some(a), Some(b)) if a == b => rest,
                (Some(true), _) => Formula::junction(false, vec![condition, rest]),
                (Some(false), _) => Formula::junction(true, vec![condition.negated(), rest]),
                (None, _) => {
                    let otherwise = Formula::junction(true, vec![condition.clone().negated(), rest]);
                    Formula::junction(false, vec![Formula::junction(true, vec![condition, equal]), otherwise])
                }
            };
        }
        Ok(rest)
    }

    /// Of terms that are unfolded.
    fn compare(self, left: &Term, right: &Term) -> Work<Formula> {
        if let [Some(left), Some(right)] = [left, right].map(|it| self.definitions.number(it)) {
            return self.compare(left, right);
        }
        let is_element = |it: &Term| it.head().is_some_and(|it| self.definitions.elements.contains(&it));
        if left.head() == Some(FALSE) || is_element(left) && is_element(right) {
            return Ok(Formula::truth(left == right));
        }
        let literal = Literal { positive: true, left: left.clone(), right: right.clone() };
        let value = match literal.value() {
            None => arithmetic::evaluate(&literal, self.signature, self.budget)?,
            known => known,
        };
        Ok(value.map_or(Formula::Literal(literal), Formula::truth))
    }

    fn terms<'t>(self, terms: impl IntoIterator<Item = &'t Term>, scope: &Scope) -> Work<Cases<Vec<Term>>> {
        terms.into_iter().try_fold(certain(Vec::new()), |so_far, term| {
            let cases = self.term(term, scope)?;
            self.refine(so_far, |earlier| {
                let extend = |(condition, last): &(Formula, Term)| {
                    (condition.clone(), earlier.iter().chain([last]).cloned().collect())
                };
                self.budget.spend(cases.len() * earlier.len())?;
                Ok(cases.iter().map(extend).collect())
            })
        })
    }

    fn term(mut self, term: &Term, scope: &Scope) -> Work<Cases<Term>> {
        self.descend()?;
        match term {
            Term::Var(var) => {
                let (_, value) = scope.iter().rfind(|it| it.0 == *var).ok_or(Spent)?;
                // Copies share their memory, but whatever follows walks each.
                self.budget.spend(value.size())?;
                Ok(certain(value.clone()))
            }
            Term::App(symbol, args) => {
                self.refine(self.terms(&args[..], scope)?, |args| self.apply(*symbol, args))
            }
        }
    }

    fn apply(self, symbol: Symbol, args: Vec<Term>) -> Work<Cases<Term>> {
        let mut cases = Vec::new();
        // No rule tells anything of an element whose number is not known.
        let is_known = |it: &Term| {
            !self.definitions.numberings.contains_key(&it.sort()) || self.definitions.number(it).is_some()
        };
        for rule in
            self.definitions.rules.get(&symbol).filter(|_| args.iter().all(is_known)).into_iter().flatten()
        {
            let (condition, scope) = self.fit(rule, &args)?;
            let value = condition.value();
            if value != Some(false) {
                cases.extend(self.refine(vec![(condition, ())], |()| self.term(&rule.value, &scope))?);
            }
            if value == Some(true) {
                return Ok(cases);
            }
        }
        let term = Term::App(symbol, args.into());
        self.budget.spend(term.size())?;
        cases.extend(certain(term));
        Ok(cases)
    }

    /// When the rule applies to the arguments, and what its variables then stand for.
    fn fit(self, rule: &Rule, args: &[Term]) -> Work<(Formula, Scope)> {
        self.budget.spend(1 + args.len())?;
        // A variable of its own stands for each argument, since a pattern may be any term, and may be repeated.
        let names: Vec<_> = args.iter().map(|arg| Var::fresh(arg.sort())).collect();
        let mut scope = Scope::from_iter(names.iter().copied().zip(args.iter().cloned()));
        for (pattern, arg) in rule.patterns.iter().zip(args) {
            let numbers = self.definitions.number(pattern).zip(self.definitions.number(arg));
            let (pattern, arg) = numbers.unwrap_or((pattern, arg));
            scope.extend(pattern.var().map(|var| (var, arg.clone())));
        }
        let pairs = rule.patterns.iter().zip(names);
        let matches = junction(true, pairs.map(|(it, name)| self.equation([&Term::Var(name), it], &scope)))?;
        let guard =
            if matches.value() == Some(false) { None } else { Some(self.formula(&rule.guard, &mut scope)?) };
        Ok((Formula::junction(true, [matches].into_iter().chain(guard).collect()), scope))
    }

    /// Splits each case further.
    fn refine<T, U>(self, cases: Cases<T>, mut split: impl FnMut(T) -> Work<Cases<U>>) -> Work<Cases<U>> {
        let mut all = Vec::new();
        for (outer, value) in cases {
            for (inner, value) in split(value)? {
                self.budget.spend(outer.size() + inner.size())?;
                all.push((Formula::junction(true, vec![outer.clone(), inner]), value));
            }
            if all.len() > MAX_CASES {
                return Err(Spent);
            }
        }
        Ok(all)
    }
}

fn certain<T>(value: T) -> Cases<T> {
    vec![(Formula::truth(true), value)]
}

/// Stops at a part that settles it.
fn junction(all: bool, parts: impl Iterator<Item = Work<Formula>>) -> Work<Formula> {
    let mut kept = Vec::new();
    for part in parts {
        let part = part?;
        if part.value() == Some(!all) {
            return Ok(part);
        }
        kept.push(part);
    }
    Ok(Formula::junction(all, kept))
}
