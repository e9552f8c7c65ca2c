//! Normal forms. All but `nnf` take a formula in negation normal form, in which no quantifier binds a variable
//! that is already in scope.

use rustc_hash::FxHashMap;

use super::{Clause, Formula, Literal, Meaning, Symbol, Term, Var};
use crate::budget::{Budget, Spent, Work};

/// Chooses the Skolem term for the existential quantifier of this number, counted in the order of the text.
/// It is given the universal variables in scope, and those of them on which the witness depends.
pub(crate) type Witnesses<'a> = dyn FnMut(usize, &[Var], &[Var]) -> Option<(Symbol, Vec<Var>)> + 'a;

impl Formula {
    /// Negation normal form. An equivalence of either sign becomes a conjunction of two disjunctions.
    pub(crate) fn nnf(&self, budget: &Budget) -> Work<Self> {
        self.signed(true, budget)
    }

    fn signed(&self, sign: bool, budget: &Budget) -> Work<Self> {
        // Equivalences multiply literals, and whatever follows walks or copies the terms of each.
        budget.spend(if let Self::Literal(literal) = self { literal.size() } else { 2 })?;
        Ok(match self {
            Self::Literal(literal) if literal.left == literal.right => Self::truth(literal.positive == sign),
            Self::Literal(literal) => Self::Literal(if sign { literal.clone() } else { literal.negated() }),
            Self::Not(body) => body.signed(!sign, budget)?,
            Self::Junction { all, parts } => {
                let parts = parts.iter().map(|part| part.signed(sign, budget));
                Self::junction(*all == sign, parts.collect::<Work<_>>()?)
            }
            Self::Iff(sides) => {
                let [a, b] = &**sides;
                let either = |a: &Self, first, b: &Self, second| {
                    Ok(Self::junction(false, vec![a.signed(first, budget)?, b.signed(second, budget)?]))
                };
                let second = if sign { either(b, false, a, true)? } else { either(a, true, b, true)? };
                Self::junction(true, vec![either(a, false, b, sign)?, second])
            }
            Self::Quantified { all, var, body } => {
                Self::quantified(*all == sign, &[*var], body.signed(sign, budget)?)
            }
        })
    }

    /// Moves quantifiers inwards, past junctions as they are bracketed.
    pub(crate) fn miniscoped(&self) -> Self {
        match self {
            Self::Quantified { all, var, body } => body.miniscoped().bind(*all, *var),
            _ => self.map(Self::miniscoped),
        }
    }

    /// Quantifies `var` over as little as possible.
    pub(crate) fn bind(self, all: bool, var: Var) -> Self {
        match self {
            _ if !self.has_free(var) => self,
            Self::Junction { all: kind, parts } if kind == all => {
                Self::junction(kind, parts.into_iter().map(|part| part.bind(all, var)).collect())
            }
            Self::Junction { all: kind, parts } => {
                let first = parts.iter().position(|part| part.has_free(var)).unwrap_or_default();
                let (mut inside, mut outside): (Vec<_>, _) =
                    parts.into_iter().partition(|it| it.has_free(var));
                let bound = match inside.len() {
                    1 => inside.remove(0).bind(all, var),
                    _ => Self::quantified(all, &[var], Self::junction(kind, inside)),
                };
                outside.insert(first, bound);
                Self::junction(kind, outside)
            }
            _ => Self::quantified(all, &[var], self),
        }
    }

    /// Removes the existential quantifiers of a closed formula. Where `witnesses` offers no term, or one that
    /// lacks a variable on which the witness depends, a fresh symbol serves.
    ///
    /// Each model of the formula becomes one of the result by a choice of the Skolem functions, provided that
    /// those offered are different from each other and from the formula's symbols.
    pub(crate) fn skolemised(&self, witnesses: &mut Witnesses, budget: &Budget) -> Work<Self> {
        let (values, scope) = Default::default();
        Skolemiser { witnesses, budget, values, scope, count: 0 }.visit(self)
    }

    /// Clauses that are satisfiable if the closed formula is. Without existential quantifiers, they are
    /// equivalent to it.
    pub(crate) fn clauses(&self, budget: &Budget) -> Work<Vec<Clause>> {
        let universal = self.skolemised(&mut |_, _, _| None, budget)?.substitute(&mut FxHashMap::default());
        let all = universal.distributed(budget)?;
        // So far the copies of a literal share its terms. Each clause gets its own.
        all.iter().flatten().try_for_each(|literal| budget.spend(literal.size()))?;
        Ok(all.into_iter().filter_map(Clause::new).collect())
    }

    /// The clause that a closed formula is, if it is one.
    pub(crate) fn clause(&self) -> Option<Clause> {
        fn collect(formula: &Formula, literals: &mut Vec<Literal>) -> Option<()> {
            match formula {
                Formula::Literal(literal) => literals.push(literal.clone()),
                Formula::Junction { all: false, .. } | Formula::Quantified { all: true, .. } => {
                    formula.parts().iter().try_for_each(|part| collect(part, literals))?;
                }
                _ => return None,
            }
            Some(())
        }
        collect(self, &mut Vec::new())?;
        // Two disjuncts may bind the same variable.
        let mut literals = Vec::new();
        collect(&self.substitute(&mut FxHashMap::default()), &mut literals)?;
        Clause::new(literals)
    }

    fn distributed(&self, budget: &Budget) -> Work<Vec<Vec<Literal>>> {
        match self {
            Self::Literal(literal) => Ok(vec![vec![literal.clone()]]),
            Self::Quantified { all: true, body, .. } => body.distributed(budget),
            Self::Junction { all: true, parts } => {
                let parts = parts.iter().map(|part| part.distributed(budget)).collect::<Work<Vec<_>>>()?;
                Ok(parts.into_iter().flatten().collect())
            }
            Self::Junction { all: false, parts } => {
                parts.iter().try_fold(vec![Vec::new()], |so_far, part| {
                    let mut product = Vec::new();
                    for second in part.distributed(budget)? {
                        for first in &so_far {
                            budget.spend(4 * (first.len() + second.len()))?;
                            product.push([&first[..], &second].concat());
                        }
                    }
                    Ok(product)
                })
            }
            _ => Err(Spent),
        }
    }
}

struct Skolemiser<'a, 'b> {
    witnesses: &'a mut Witnesses<'b>,
    budget: &'a Budget,
    /// The Skolem terms of the existential variables in scope.
    values: FxHashMap<Var, Term>,
    scope: Vec<Var>,
    count: usize,
}

impl Skolemiser<'_, '_> {
    fn visit(&mut self, formula: &Formula) -> Work<Formula> {
        self.budget.spend(2)?;
        Ok(match formula {
            Formula::Literal(literal) => {
                Formula::Literal(literal.replace(&mut |term| self.values.get(&term.var()?).cloned()))
            }
            Formula::Junction { all, parts } => {
                Formula::junction(*all, parts.iter().map(|part| self.visit(part)).collect::<Work<_>>()?)
            }
            Formula::Quantified { all: true, var, body } => {
                self.scope.push(*var);
                let body = self.visit(body)?;
                self.scope.pop();
                Formula::quantified(true, &[*var], body)
            }
            Formula::Quantified { all: false, var, body } => {
                let needed = self.dependencies(body)?;
                let offer = (self.witnesses)(self.count, &self.scope, &needed).filter(|(symbol, args)| {
                    symbol.sort == var.sort
                        && needed.iter().all(|var| args.contains(var))
                        && args.iter().all(|var| self.scope.contains(var))
                });
                let (symbol, args) =
                    offer.unwrap_or_else(|| (Symbol::fresh(var.sort, Meaning::Free), needed));
                self.count += 1;
                self.values.insert(*var, Term::over(symbol, &args));
                let body = self.visit(body)?;
                self.values.remove(var);
                body
            }
            Formula::Not(_) | Formula::Iff(_) => return Err(Spent),
        })
    }

    /// The universal variables in scope that `body` has, once its Skolem terms are in place.
    fn dependencies(&self, body: &Formula) -> Work<Vec<Var>> {
        let mut found = Vec::new();
        if !self.scope.is_empty() {
            body.terms(&mut |term| match term.var().and_then(|var| self.values.get(&var)) {
                Some(witness) => found.extend(witness.variables()),
                None => found.extend(term.var()),
            });
        }
        self.budget.spend(found.len() / 4)?;
        found.sort_unstable();
        Ok(self.scope.iter().copied().filter(|var| found.binary_search(var).is_ok()).collect())
    }
}
