//! Shorthands for well-sorted terms.

use rustc_hash::FxHashMap;

use super::{Constructor, Function, Op, Sort, Term, Terms};

impl Terms {
    /// `true` or `false`.
    pub fn truth(&mut self, holds: bool) -> Term {
        self.formula(Op::Truth(holds), &[])
    }

    /// A term of sort `Bool`.
    pub fn formula(&mut self, op: Op, arguments: &[Term]) -> Term {
        self.make(op, arguments, Sort::Bool)
    }

    /// The function on arguments of its sorts.
    pub fn apply(&mut self, function: Function, arguments: &[Term]) -> Term {
        self.make(Op::Apply(function), arguments, self.declaration(function).result)
    }

    /// A variable that no term has yet.
    pub fn variable(&mut self, sort: Sort) -> Term {
        self.make(Op::Variable(self.count() as u32), &[], sort)
    }

    /// A new variable for each argument of the function.
    pub fn variables(&mut self, function: Function) -> Vec<Term> {
        self.declaration(function).arguments.clone().into_iter().map(|sort| self.variable(sort)).collect()
    }

    /// The body for all values of the variables, of which there may be none.
    pub fn forall(&mut self, variables: &[Term], body: Term) -> Term {
        if variables.is_empty() { body } else { self.formula(Op::Forall, &[variables, &[body]].concat()) }
    }

    /// The conclusion follows from the premises, of which there may be none.
    pub fn implies(&mut self, premises: &[Term], conclusion: Term) -> Term {
        let mut parts = Vec::from_iter(premises.iter().map(|&premise| self.formula(Op::Not, &[premise])));
        parts.push(conclusion);
        if premises.is_empty() { conclusion } else { self.formula(Op::Or, &parts) }
    }

    /// The tester of a constructor: the subject is what the constructor makes of its fields.
    pub fn is_built_with(&mut self, constructor: &Constructor, subject: Term) -> Term {
        let fields = Vec::from_iter(constructor.selectors.iter().map(|&it| self.apply(it, &[subject])));
        let built = self.apply(constructor.function, &fields);
        self.formula(Op::Equal, &[subject, built])
    }

    /// Replaces terms by others of their sorts, all at once. No quantifier within `root` may bind a variable of
    /// either side.
    pub fn replace(&mut self, root: Term, pairs: &[(Term, Term)]) -> Term {
        let mut images = FxHashMap::from_iter(pairs.iter().copied());
        for term in self.reach([root], |term| !images.contains_key(&term)) {
            let parts = Vec::from_iter(self.arguments(term).iter().map(|part| images[part]));
            images.insert(term, self.make(self.op(term), &parts, self.sort(term)));
        }
        images[&root]
    }
}
