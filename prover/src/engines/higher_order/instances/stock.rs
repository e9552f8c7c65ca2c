//! Functions and sets that mathematics constructs again and again, and that are too large for enumeration to reach.

use crate::engines::higher_order::lambda::{Symbol, Term, Terms, Type};

/// Those of a function type that the `constants` allow. A free variable stands for any term.
pub(super) fn stock(terms: &mut Terms, ty: Type, constants: &[Term]) -> Vec<Term> {
    let Some((from, to)) = terms.signature.arrow(ty) else { return Vec::new() };
    let argument = terms.variable(from);
    let mut stock = Stock { terms, constants, argument, from, to };
    let mut bodies =
        Vec::from_iter([stock.choice(), stock.cases(), stock.finite_relation()].into_iter().flatten());
    for &constant in constants {
        bodies.extend([stock.inverse(constant), stock.centraliser(constant)].into_iter().flatten());
        bodies.extend([stock.images(constant), stock.diagonals(constant)].concat());
        if stock.terms.ty(constant) == ty {
            bodies.extend(stock.closures(constant));
        } else if stock.terms.signature.arrow(stock.terms.ty(constant)) == Some((ty, ty))
            && to == Type::BOOLEAN
        {
            bodies.push(stock.least_fixed_point(constant, ty));
        }
    }
    bodies.into_iter().map(|body| terms.lambda(&[argument], body)).collect()
}

/// Each method gives the values of some functions at `argument`, which is `X` in the comments.
struct Stock<'a, 'b> {
    terms: &'a mut Terms<'b>,
    constants: &'a [Term],
    argument: Term,
    from: Type,
    to: Type,
}

impl Stock<'_, '_> {
    fn arrow(&self, term: Term) -> Option<(Type, Type)> {
        self.terms.signature.arrow(self.terms.ty(term))
    }

    /// The constants that are sets of such elements.
    fn sets(&self, element: Type) -> Vec<Term> {
        self.constants
            .iter()
            .copied()
            .filter(|&it| self.arrow(it) == Some((element, Type::BOOLEAN)))
            .collect()
    }

    /// Whether it is a relation between two things of the argument's type.
    fn is_relation(&self, term: Term) -> bool {
        self.terms.signature.uncurried(self.terms.ty(term)) == (vec![self.from; 2], Type::BOOLEAN)
    }

    /// Some element of `X`.
    fn choice(&mut self) -> Option<Term> {
        (self.arrow(self.argument) == Some((self.to, Type::BOOLEAN)))
            .then(|| self.terms.call(Symbol::CHOICE, &[self.to], &[self.argument]))
    }

    /// One value at one point, and another elsewhere.
    fn cases(&mut self) -> Option<Term> {
        (self.terms.signature.uncurried(self.to).1 != Type::BOOLEAN).then(|| {
            let [point, there, elsewhere] = [self.from, self.to, self.to].map(|ty| self.terms.variable(ty));
            let is_there = self.terms.equal(self.argument, point);
            self.terms.call(Symbol::IF, &[self.to], &[is_there, there, elsewhere])
        })
    }

    /// The relation that holds of any two pairs, and of no other.
    fn finite_relation(&mut self) -> Option<Term> {
        let (other, _) = self.terms.signature.arrow(self.to).filter(|it| it.1 == Type::BOOLEAN)?;
        let (terms, x) = (&mut *self.terms, self.argument);
        let y = terms.variable(other);
        let pairs = [(); 2].map(|()| {
            let equations = [x, y].map(|parameter| {
                let any = terms.variable(terms.ty(parameter));
                terms.equal(parameter, any)
            });
            terms.junction(true, &equations)
        });
        let either = terms.junction(false, &pairs);
        Some(terms.lambda(&[y], either))
    }

    /// A new variable `Y`, and `f @ Y = X`.
    fn source(&mut self, f: Term) -> Option<(Term, Term)> {
        let (domain, _) = self.arrow(f).filter(|&(_, range)| range == self.from)?;
        let source = self.terms.variable(domain);
        let value = self.terms.apply(f, &[source]);
        Some((source, self.terms.equal(value, self.argument)))
    }

    /// Some `Y` with `f @ Y = X`.
    fn inverse(&mut self, f: Term) -> Option<Term> {
        let (source, is_source) = self.source(f).filter(|&(source, _)| self.terms.ty(source) == self.to)?;
        let sources = self.terms.lambda(&[source], is_source);
        Some(self.terms.call(Symbol::CHOICE, &[self.to], &[sources]))
    }

    /// `X` is in the image of a set under `f`.
    fn images(&mut self, f: Term) -> Vec<Term> {
        let Some((source, is_source)) = self.source(f).filter(|_| self.to == Type::BOOLEAN) else {
            return Vec::new();
        };
        let sets = self.sets(self.terms.ty(source));
        let image = |set| {
            let parts = [self.terms.apply(set, &[source]), is_source];
            let both = self.terms.junction(true, &parts);
            self.terms.quantified(false, &[source], both)
        };
        sets.into_iter().map(image).collect()
    }

    /// `X` commutes with `f`.
    fn centraliser(&mut self, f: Term) -> Option<Term> {
        let (domain, range) = self.arrow(f)?;
        (domain == range && self.terms.ty(f) == self.from && self.to == Type::BOOLEAN).then(|| {
            let point = self.terms.variable(domain);
            let [left, right] = [[f, self.argument], [self.argument, f]].map(|both| {
                both.into_iter().fold(point, |value, function| self.terms.apply(function, &[value]))
            });
            let same = self.terms.equal(left, right);
            self.terms.quantified(true, &[point], same)
        })
    }

    /// Cantor's set within another: `X` is in that, and not in `r @ X`.
    fn diagonals(&mut self, r: Term) -> Vec<Term> {
        let sets =
            if self.to == Type::BOOLEAN && self.is_relation(r) { self.sets(self.from) } else { Vec::new() };
        let diagonal = |set| {
            let [within, own] =
                [self.terms.apply(set, &[self.argument]), self.terms.apply(r, &[self.argument; 2])];
            let parts = [within, self.terms.not(own)];
            self.terms.junction(true, &parts)
        };
        sets.into_iter().map(diagonal).collect()
    }

    /// The reflexive and the symmetric one.
    fn closures(&mut self, r: Term) -> Vec<Term> {
        if !self.is_relation(r) {
            return Vec::new();
        }
        let (x, y) = (self.argument, self.terms.variable(self.from));
        let (own, additions) =
            (self.terms.apply(r, &[x, y]), [self.terms.equal(x, y), self.terms.apply(r, &[y, x])]);
        let closure = |addition| {
            let either = self.terms.junction(false, &[own, addition]);
            self.terms.lambda(&[y], either)
        };
        additions.map(closure).into()
    }

    /// `X` is in every set that `k` adds nothing to (Knaster and Tarski).
    fn least_fixed_point(&mut self, k: Term, sets: Type) -> Term {
        let Stock { terms, argument, from, .. } = self;
        let (set, element) = (terms.variable(sets), terms.variable(*from));
        let member = terms.apply(set, &[element]);
        let parts = [terms.apply(k, &[set, element]), terms.not(member)];
        let is_added = terms.junction(true, &parts);
        let parts = [terms.quantified(false, &[element], is_added), terms.apply(set, &[*argument])];
        let either = terms.junction(false, &parts);
        terms.quantified(true, &[set], either)
    }
}
