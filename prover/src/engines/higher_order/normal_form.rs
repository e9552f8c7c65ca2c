//! Negation normal form, in which equations between functions hold pointwise, and quantifiers over truth values
//! and conditionals are spelt out. Arguments are left as they are.

use super::instances::solution;
use super::lambda::{Features, Kind, Node, Symbol, Term, Terms, Type, View};

/// How often a formula may be doubled on the way to one of its parts.
const DOUBLINGS: u32 = 5;

struct NormalForm<'t, 'b> {
    terms: &'t mut Terms<'b>,
    extensional: bool,
    opaque: bool,
    tabulates: bool,
    doublings: u32,
    /// The universal variables with only disjunctions and universal quantifiers between their binders and here.
    solvable: Vec<Term>,
}

/// With `extensional`, every equation between functions that has to be shown is shown pointwise; without, only a
/// closed one or one with an abstraction. With `opaque`, quantifiers over truth values stay.
pub(super) fn normalise(terms: &mut Terms, formula: Term, extensional: bool, opaque: bool) -> Term {
    NormalForm { terms, extensional, opaque, tabulates: false, doublings: 0, solvable: Vec::new() }
        .signed(formula, true)
}

/// The position of an atom's first argument that is a formula, and no truth value.
pub(super) fn formula_argument(terms: &Terms, atom: Term) -> Option<usize> {
    let is_atom = terms.ty(atom) == Type::BOOLEAN && terms.kind(atom) != Some(Kind::Logical);
    terms.arguments(atom).iter().position(|&it| is_atom && terms.ty(it) == Type::BOOLEAN && it > Term::FALSE)
}

/// Splits each atom into cases by the values of the formulae among its arguments, which must be atoms.
pub(super) fn tabulate(terms: &mut Terms, formula: Term) -> Term {
    if !has_formula_argument(terms, formula) {
        return formula;
    }
    NormalForm {
        terms,
        extensional: false,
        opaque: false,
        tabulates: true,
        doublings: 0,
        solvable: Vec::new(),
    }
    .signed(formula, true)
}

fn has_formula_argument(terms: &mut Terms, formula: Term) -> bool {
    terms.parts(formula, |_, _| true).into_iter().any(|part| formula_argument(terms, part).is_some())
}

impl NormalForm<'_, '_> {
    fn signed(&mut self, formula: Term, positive: bool) -> Term {
        match self.terms.view(formula) {
            View::Truth(value) => self.terms.truth(value == positive),
            View::Not(part) => self.signed(part, !positive),
            View::Junction(and, left, right) => {
                self.junction(and == positive, [(left, positive), (right, positive)])
            }
            View::Implies(left, right) => self.junction(!positive, [(left, !positive), (right, positive)]),
            View::If(condition, then, otherwise) => {
                self.apart(|this| this.cases(condition, [(then, positive), (otherwise, positive)]))
            }
            View::Equal(left, right) if left == right => self.terms.truth(positive),
            View::Equal(left, right) if self.terms.ty(left) == Type::BOOLEAN => {
                self.apart(|this| this.equivalence(left, right, positive))
            }
            View::Equal(left, right) => self.equation(formula, left, right, positive),
            View::Quantified(universal, predicate) => {
                let (variable, body) = self.terms.open(predicate);
                if self.terms.ty(variable) == Type::BOOLEAN && !self.opaque && self.doublings < DOUBLINGS {
                    let cases = [Term::TRUE, Term::FALSE]
                        .map(|value| (self.terms.apply(predicate, &[value]), positive));
                    return self.doubled(|this| this.junction(universal == positive, cases));
                }
                let body = if universal == positive {
                    self.solvable.push(variable);
                    let body = self.signed(body, positive);
                    self.solvable.pop();
                    body
                } else {
                    self.apart(|this| this.signed(body, positive))
                };
                if let Some(equation) = self.leibniz(variable, body, universal == positive) {
                    return self.signed(equation, universal == positive);
                }
                let formula = self.terms.quantified(universal == positive, &[variable], body);
                // The quantifier goes if its variable has gone.
                if self.terms.free_variables(body).contains(&variable) { formula } else { body }
            }
            View::Atom => self.atom(formula, positive),
        }
    }

    /// `a = b` for the body `~ (P @ a) | (P @ b)` of a universal quantifier over `P`, or for its dual.
    fn leibniz(&mut self, variable: Term, body: Term, universal: bool) -> Option<Term> {
        let View::Junction(and, left, right) = self.terms.view(body) else { return None };
        let atoms = [[left, right], [right, left]].into_iter().find_map(|[denial, atom]| {
            if let View::Not(denied) = self.terms.view(denial) { Some([denied, atom]) } else { None }
        })?;
        let [a, b] = atoms.map(|atom| match self.terms.node(atom) {
            Node::Apply(head, argument) if head == variable && and != universal => Some(argument),
            _ => None,
        });
        let equation = self.terms.equal(a?, b?);
        (!self.terms.free_variables(equation).contains(&variable)).then_some(equation)
    }

    fn atom(&mut self, atom: Term, positive: bool) -> Term {
        let is_due = self.tabulates && self.doublings < 2 * DOUBLINGS && self.terms.check().is_ok();
        let Some(at) = is_due.then(|| formula_argument(self.terms, atom)).flatten() else {
            return self.terms.signed(positive, atom);
        };
        let (head, mut arguments) = (self.terms.head(atom), self.terms.arguments(atom));
        let condition = arguments[at];
        let cases = [Term::TRUE, Term::FALSE].map(|value| {
            arguments[at] = value;
            (self.terms.apply(head, &arguments), positive)
        });
        self.doubled(|this| this.cases(condition, cases))
    }

    /// Makes something that is no disjunct of what is around it.
    fn apart<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.solvable);
        let made = make(self);
        self.solvable = outer;
        made
    }

    fn doubled(&mut self, make: impl FnOnce(&mut Self) -> Term) -> Term {
        self.doublings += 1;
        let formula = make(self);
        self.doublings -= 1;
        formula
    }

    fn junction(&mut self, and: bool, parts: [(Term, bool); 2]) -> Term {
        let both = |this: &mut Self| parts.map(|(part, positive)| this.signed(part, positive));
        let parts = if and { self.apart(both) } else { both(self) };
        self.join(and, parts)
    }

    fn join(&mut self, and: bool, [left, right]: [Term; 2]) -> Term {
        let (neutral, absorbing) = (self.terms.truth(and), self.terms.truth(!and));
        if left == absorbing || right == neutral || left == right {
            left
        } else if right == absorbing || left == neutral {
            right
        } else {
            self.terms.junction(and, &[left, right])
        }
    }

    fn cases(&mut self, condition: Term, [then, otherwise]: [(Term, bool); 2]) -> Term {
        let parts = [
            self.junction(false, [(condition, false), then]),
            self.junction(false, [(condition, true), otherwise]),
        ];
        self.join(true, parts)
    }

    /// An equivalence stays one, unless something in it needs a polarity.
    fn equivalence(&mut self, left: Term, right: Term, positive: bool) -> Term {
        let mut needs_polarity = |side| {
            side <= Term::FALSE
                || self.tabulates && has_formula_argument(self.terms, side)
                || self.terms.has(side, Features::HIGHER_QUANTIFIER)
                || self.extensional && self.terms.has(side, Features::HIGHER_EQUATION)
        };
        if (needs_polarity(left) || needs_polarity(right)) && self.doublings < DOUBLINGS {
            return self.doubled(|this| this.cases(left, [(right, positive), (right, !positive)]));
        }
        match [self.signed(left, true), self.signed(right, positive)] {
            [value, other] | [other, value] if value <= Term::FALSE => {
                self.signed(other, value == Term::TRUE)
            }
            [left, right] => self.terms.equal(left, right),
        }
    }

    fn equation(&mut self, formula: Term, left: Term, right: Term, positive: bool) -> Term {
        if self.extensional && !positive && solution(self.terms, &self.solvable, [left, right]).is_some() {
            // It is left to the one-point rule.
        } else if self.terms.is_function(left) {
            let is_spelt = |side| self.terms.is_lambda(side) || self.terms.kind(side) == Some(Kind::Logical);
            let is_shown = !positive && (self.extensional || !self.terms.has(formula, Features::FREE));
            // A variable is instantiated only where it is applied.
            let is_solved = self.extensional && self.terms.is_free(left) != self.terms.is_free(right);
            if is_spelt(left) || is_spelt(right) || is_shown || is_solved {
                let pointwise = self.terms.pointwise(left, right);
                let pointwise = self.signed(pointwise, positive);
                // As it stands, it can still rewrite an argument.
                return if positive && self.extensional {
                    self.join(true, [pointwise, formula])
                } else {
                    pointwise
                };
            }
        } else if self.terms.kind(left) == Some(Kind::Fresh)
            && self.terms.symbol(right) == Some(Symbol::IF)
            && let View::If(condition, then, otherwise) = self.terms.view(right)
        {
            let cases = [then, otherwise]
                .map(|value| self.terms.equal(left, value))
                .map(|case| self.terms.signed(positive, case));
            let parts = [(false, cases[0]), (true, cases[1])].map(|(sign, case)| {
                let condition = self.signed(condition, sign);
                self.join(false, [condition, case])
            });
            return self.join(true, parts);
        }
        self.terms.signed(positive, formula)
    }
}
