//! Terms of type `$o`, made and taken apart by their connectives.

use super::{Kind, Symbol, Term, Terms, Type};

/// The outermost connective of a formula.
#[derive(Clone, Copy, Debug)]
pub(crate) enum View {
    Truth(bool),
    Not(Term),
    /// A conjunction if the flag is set, else a disjunction.
    Junction(bool, Term, Term),
    Implies(Term, Term),
    /// Between formulae, an equivalence.
    Equal(Term, Term),
    /// Universal if the flag is set, else existential; with the predicate that it is said of.
    Quantified(bool, Term),
    /// A conditional, of any type.
    If(Term, Term, Term),
    Atom,
}

impl Terms<'_> {
    pub(crate) fn view(&mut self, formula: Term) -> View {
        self.tick(3);
        let is_logical = self.kind(formula) == Some(Kind::Logical) && self.check().is_ok();
        let Some(symbol) = self.symbol(formula).filter(|_| is_logical) else { return View::Atom };
        match (symbol, &self.arguments(formula)[..]) {
            (Symbol::TRUE | Symbol::FALSE, _) => View::Truth(symbol == Symbol::TRUE),
            (Symbol::NOT, &[part]) => View::Not(part),
            (Symbol::AND | Symbol::OR, &[left, right]) => View::Junction(symbol == Symbol::AND, left, right),
            (Symbol::IMPLIES, &[left, right]) => View::Implies(left, right),
            (Symbol::EQUAL, &[left, right]) => View::Equal(left, right),
            (Symbol::FORALL | Symbol::EXISTS, &[predicate]) => {
                View::Quantified(symbol == Symbol::FORALL, predicate)
            }
            (Symbol::IF, &[condition, then, otherwise, ref rest @ ..]) => {
                View::If(condition, self.apply(then, rest), self.apply(otherwise, rest))
            }
            _ => View::Atom,
        }
    }

    pub(crate) fn call(&mut self, symbol: Symbol, types: &[Type], arguments: &[Term]) -> Term {
        let constant = self.constant(symbol, types);
        self.apply(constant, arguments)
    }

    pub(crate) fn tuple(&mut self, parts: &[Term]) -> Term {
        let types = Vec::from_iter(parts.iter().map(|&part| self.ty(part)));
        let [_, constructor] = self.signature.tuple(parts.len());
        self.call(constructor, &types, parts)
    }

    /// The problem's, even those that no fact speaks of any more.
    pub(crate) fn distinct_objects(&mut self) -> Vec<Term> {
        let symbols =
            Vec::from_iter(self.signature.symbols().filter(|&it| self.signature[it].kind == Kind::Distinct));
        symbols.into_iter().map(|symbol| self.constant(symbol, &[])).collect()
    }

    pub(crate) fn truth(&self, value: bool) -> Term {
        if value { Term::TRUE } else { Term::FALSE }
    }

    pub(crate) fn not(&mut self, formula: Term) -> Term {
        self.call(Symbol::NOT, &[], &[formula])
    }

    /// The formula itself, or its negation.
    pub(crate) fn signed(&mut self, positive: bool, formula: Term) -> Term {
        if positive { formula } else { self.not(formula) }
    }

    pub(crate) fn implies(&mut self, premise: Term, conclusion: Term) -> Term {
        self.call(Symbol::IMPLIES, &[], &[premise, conclusion])
    }

    pub(crate) fn equal(&mut self, left: Term, right: Term) -> Term {
        self.call(Symbol::EQUAL, &[self.ty(left)], &[left, right])
    }

    /// That two functions agree on all arguments.
    pub(crate) fn pointwise(&mut self, left: Term, right: Term) -> Term {
        let parameters = self.parameters(self.ty(left));
        let [left, right] = [left, right].map(|side| self.apply(side, &parameters));
        let equation = self.equal(left, right);
        self.quantified(true, &parameters, equation)
    }

    /// A conjunction or a disjunction of any number of parts.
    pub(crate) fn junction(&mut self, and: bool, parts: &[Term]) -> Term {
        let symbol = if and { Symbol::AND } else { Symbol::OR };
        let joined = parts.iter().copied().reduce(|left, right| self.call(symbol, &[], &[left, right]));
        joined.unwrap_or(self.truth(and))
    }

    /// The parts of nested conjunctions, or disjunctions.
    pub(crate) fn flattened(&mut self, and: bool, formula: Term) -> Vec<Term> {
        let (mut parts, mut pending) = (Vec::new(), vec![formula]);
        while let Some(formula) = pending.pop() {
            match self.view(formula) {
                View::Junction(inner, left, right) if inner == and => pending.extend([right, left]),
                _ => parts.push(formula),
            }
        }
        parts
    }

    pub(crate) fn quantified(&mut self, universal: bool, variables: &[Term], body: Term) -> Term {
        let symbol = if universal { Symbol::FORALL } else { Symbol::EXISTS };
        self.bind(variables, body, |terms, ty, predicate| terms.call(symbol, &[ty], &[predicate]))
    }

    /// The universal closure.
    pub(crate) fn closed(&mut self, formula: Term) -> Term {
        let variables = self.free_variables(formula);
        self.quantified(true, &variables, formula)
    }

    /// Opens the outer quantifiers of one kind.
    pub(crate) fn prefix(&mut self, universal: bool, mut formula: Term) -> (Vec<Term>, Term) {
        let mut variables = Vec::new();
        while let View::Quantified(kind, predicate) = self.view(formula)
            && kind == universal
        {
            let variable;
            (variable, formula) = self.open(predicate);
            variables.push(variable);
        }
        (variables, formula)
    }
}
