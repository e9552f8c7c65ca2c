//! Terms and formulae. `$let` is expanded, and tuples that are written out are compared by their components.

use tptp_parser::{
    Bindings, Connective, Expr, Exprs, Kind as Syntax, Language, NameKind, Operator, Quantifier,
};

use super::{Meaning, Read, Reader, ill_typed, spelling, spine, unsupported};
use crate::engines::higher_order::lambda::{Kind, Symbol, Term, Terms, Type};
use crate::logic::arithmetic::{Operation, parse_numeral};

const O: Type = Type::BOOLEAN;

impl<'p> Reader<'p, '_, '_> {
    pub(super) fn formula(&mut self, expr: Expr<'p>) -> Read<Term> {
        self.typed(expr, O)
    }

    fn typed(&mut self, expr: Expr<'p>, ty: Type) -> Read<Term> {
        let term = self.term(expr, Some(ty))?;
        if self.terms.ty(term) == ty { Ok(term) } else { Err(self.mismatch(expr)) }
    }

    fn mismatch(&self, expr: Expr) -> super::Refusal {
        match self.language {
            Language::Cnf | Language::Fof => unsupported(expr, "an untyped symbol with two meanings"),
            _ => ill_typed(expr, "this has the wrong type"),
        }
    }

    /// `hint` is the type that the context expects, if it knows.
    fn term(&mut self, expr: Expr<'p>, hint: Option<Type>) -> Read<Term> {
        self.terms.tick(12);
        Ok(match expr.kind() {
            Syntax::Truth(value) => self.terms.truth(value),
            Syntax::Not(part) => self.formula(part).map(|part| self.terms.not(part))?,
            Syntax::And(parts) | Syntax::Or(parts) => {
                let parts = parts.iter().map(|part| self.formula(part)).collect::<Read<Vec<_>>>()?;
                self.terms.junction(matches!(expr.kind(), Syntax::And(_)), &parts)
            }
            Syntax::Binary(connective, left, right) => {
                let (left, right) = (self.formula(left)?, self.formula(right)?);
                self.connective(connective, left, right)
            }
            Syntax::Equal(left, right) => self.equation(left, right)?,
            Syntax::NotEqual(left, right) => {
                self.equation(left, right).map(|equation| self.terms.not(equation))?
            }
            Syntax::Quantified(quantifier, bindings, body) => {
                self.quantified(expr, quantifier, bindings, body, hint)?
            }
            Syntax::Let { types, definitions, body } => {
                self.within(types, definitions, |reader| reader.term(body, hint))?
            }
            Syntax::Tuple(parts) if parts.len() > 1 => {
                let parts = self.components(expr, &[])?;
                self.terms.tuple(&parts)
            }
            Syntax::Tuple(_) => {
                return Err(unsupported(expr, "a tuple of fewer than two parts in this place"));
            }
            Syntax::Modal(..) | Syntax::NonClassical(..) => {
                return Err(unsupported(expr, "non-classical logic"));
            }
            _ => self.application(expr, hint)?,
        })
    }

    fn connective(&mut self, connective: Connective, left: Term, right: Term) -> Term {
        let formula = match connective {
            Connective::Iff | Connective::Xor => self.terms.equal(left, right),
            Connective::Implies => self.terms.implies(left, right),
            Connective::ImpliedBy => self.terms.implies(right, left),
            Connective::Nor | Connective::Nand => {
                self.terms.junction(connective == Connective::Nand, &[left, right])
            }
        };
        self.terms
            .signed(!matches!(connective, Connective::Xor | Connective::Nor | Connective::Nand), formula)
    }

    fn equation(&mut self, left: Expr<'p>, right: Expr<'p>) -> Read<Term> {
        // A bare operator has its type from the other side.
        let is_bare = matches!(left.kind(), Syntax::Operator(_));
        let (first, second) = if is_bare { (right, left) } else { (left, right) };
        let mut firsts = self.components(first, &[])?;
        let seconds = self.like(second, &mut firsts)?;
        let equation = |(a, b)| if is_bare { self.terms.equal(b, a) } else { self.terms.equal(a, b) };
        let equations: Vec<Term> = firsts.into_iter().zip(seconds).map(equation).collect();
        Ok(self.terms.junction(true, &equations))
    }

    /// The components of a tuple, or else the one term.
    fn components(&mut self, expr: Expr<'p>, hints: &[Type]) -> Read<Vec<Term>> {
        let (head, arguments) = spine(expr);
        match (expr.kind(), &arguments[..]) {
            (Syntax::Tuple(parts), _) => {
                parts.iter().enumerate().map(|(at, part)| self.term(part, hints.get(at).copied())).collect()
            }
            (Syntax::Let { types, definitions, body }, _) => {
                self.within(types, definitions, |reader| reader.components(body, hints))
            }
            (_, &[condition, then, otherwise]) if spelling(head) == Some("$ite") => {
                let (condition, mut thens) = (self.formula(condition)?, self.components(then, hints)?);
                let otherwises = self.like(otherwise, &mut thens)?;
                let choice = |(a, b)| {
                    if a == b {
                        a
                    } else {
                        self.terms.call(Symbol::IF, &[self.terms.ty(a)], &[condition, a, b])
                    }
                };
                Ok(thens.into_iter().zip(otherwises).map(choice).collect())
            }
            _ => Ok(vec![self.term(expr, hints.first().copied())?]),
        }
    }

    /// Components of the same types as `others`. If one side is a single term, the other becomes a tuple.
    fn like(&mut self, expr: Expr<'p>, others: &mut Vec<Term>) -> Read<Vec<Term>> {
        let types = |terms: &Terms, parts: &[Term]| Vec::from_iter(parts.iter().map(|&part| terms.ty(part)));
        let mut components = self.components(expr, &types(self.terms, others))?;
        match (components.len(), others.len()) {
            (2.., 1) => components = vec![self.terms.tuple(&components)],
            (1, 2..) => *others = vec![self.terms.tuple(others)],
            _ => {}
        }
        let agree = types(self.terms, &components) == types(self.terms, others);
        if agree { Ok(components) } else { Err(self.mismatch(expr)) }
    }

    fn quantified(
        &mut self,
        expr: Expr<'p>,
        quantifier: Quantifier,
        bindings: Bindings<'p>,
        body: Expr<'p>,
        mut hint: Option<Type>,
    ) -> Read<Term> {
        let (mark, mut variables) = (self.shadowed.len(), Vec::new());
        for binding in bindings {
            variables.push(self.variable(expr.problem().spelling(binding.name), binding.ty)?);
            hint = hint.and_then(|ty| Some(self.terms.signature.arrow(ty)?.1));
        }
        let body =
            if quantifier == Quantifier::Lambda { self.term(body, hint)? } else { self.formula(body)? };
        self.unbind(mark);
        let symbol = match (quantifier, variables.len()) {
            (Quantifier::Lambda, _) => return Ok(self.terms.lambda(&variables, body)),
            (Quantifier::Forall | Quantifier::Exists, _) => {
                return Ok(self.terms.quantified(quantifier == Quantifier::Forall, &variables, body));
            }
            (Quantifier::Choice | Quantifier::Epsilon, 1) => Symbol::CHOICE,
            (Quantifier::Description, 1) => Symbol::DESCRIPTION,
            _ => return Err(unsupported(expr, "this binder")),
        };
        let predicate = self.terms.lambda(&variables, body);
        Ok(self.terms.call(symbol, &[self.terms.ty(variables[0])], &[predicate]))
    }

    /// Reads the body of a `$let`. Its definitions do not see one another.
    fn within<T>(
        &mut self,
        typings: Exprs<'p>,
        definitions: Exprs<'p>,
        body: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        let (mark, mut declared, mut defined) = (self.shadowed.len(), Vec::new(), Vec::new());
        for [symbol, ty] in typings.iter().filter_map(|typing| typing.children().array()) {
            declared.push((spelling(symbol), self.ty(ty)?));
        }
        for [left, right] in definitions.iter().filter_map(|definition| definition.children().array()) {
            let (head, parameters) = spine(left);
            let heads =
                if let Syntax::Tuple(parts) = head.kind() { parts.iter().collect() } else { vec![head] };
            let (mut names, mut applied, mut variables) = (Vec::new(), Vec::new(), Vec::new());
            for head in heads {
                let Some(&(Some(name), mut ty)) = declared.iter().find(|(name, _)| *name == spelling(head))
                else {
                    return Err(unsupported(left, "this definition"));
                };
                for &parameter in &parameters {
                    let (Some(name), Some((from, to))) =
                        (spelling(parameter), self.terms.signature.arrow(ty))
                    else {
                        return Err(self.mismatch(parameter));
                    };
                    let variable = self.terms.variable(from);
                    self.bind(name, Meaning::Term(variable));
                    variables.push(variable);
                    ty = to;
                }
                names.push(name);
                applied.push(self.terms.variable(ty));
            }
            let values = self.like(right, &mut applied)?;
            if values.len() != names.len() {
                return Err(unsupported(right, "taking apart a tuple that is not written out"));
            }
            for (name, value) in names.into_iter().zip(values) {
                defined.push((name, self.terms.lambda(&variables, value)));
            }
            self.unbind(mark);
        }
        if defined.len() != declared.len() {
            return Err(unsupported(
                typings.get(0).expect("a `$let` declares something"),
                "a `$let` without one definition for each symbol",
            ));
        }
        defined.into_iter().for_each(|(name, value)| self.bind(name, Meaning::Term(value)));
        let result = body(self);
        self.unbind(mark);
        result
    }

    fn application(&mut self, expr: Expr<'p>, hint: Option<Type>) -> Read<Term> {
        let (head, arguments) = spine(expr);
        let mut rest = &arguments[..];
        let mut term = match (head.kind(), spelling(head)) {
            (Syntax::Operator(operator), _) => self.operator(head, operator, &mut rest, hint)?,
            (_, Some(name)) => self.named(head, name, &mut rest, hint)?,
            _ if arguments.is_empty() => return Err(unsupported(expr, "this kind of term")),
            _ => self.term(head, None)?,
        };
        for &argument in rest {
            let (from, _) =
                self.terms.signature.arrow(self.terms.ty(term)).ok_or_else(|| self.mismatch(expr))?;
            let argument = self.typed(argument, from)?;
            term = self.terms.apply(term, &[argument]);
        }
        Ok(term)
    }

    /// The head `name`, applied to those `arguments` that it takes from the slice to settle its type.
    fn named(
        &mut self,
        head: Expr<'p>,
        name: &'p str,
        arguments: &mut &[Expr<'p>],
        hint: Option<Type>,
    ) -> Read<Term> {
        let by_use = |terms: &mut Terms, arity| {
            let result = if hint == Some(O) { O } else { Type::INDIVIDUAL };
            terms.signature.function(&vec![Type::INDIVIDUAL; arity], result)
        };
        if let Some(&Meaning::Symbol(symbol)) = self.meanings.get(name)
            && self.undeclared.contains(name)
            && Some(by_use(self.terms, arguments.len())) != self.terms.signature[symbol].ty
        {
            return Err(unsupported(head, "an undeclared symbol with two meanings"));
        }
        let (kind, ty) = match (self.meanings.get(name).copied(), head.kind()) {
            (_, Syntax::Number(_)) if matches!(self.language, Language::Cnf | Language::Fof) => {
                return Err(unsupported(head, "an untyped numeral beside typed formulae"));
            }
            (Some(Meaning::Term(term)), _) => return Ok(term),
            (Some(Meaning::Symbol(symbol)), _) if self.terms.signature[symbol].ty.is_some() => {
                let types = arguments.split_off(..self.terms.signature[symbol].parameters);
                let types =
                    types.ok_or_else(|| unsupported(head, "a polymorphic symbol without its types"))?;
                let types = self.types(types)?;
                return Ok(self.terms.constant(symbol, &types));
            }
            (Some(_), _) => return Err(unsupported(head, "a type in the place of a term")),
            (None, Syntax::Variable(_)) => {
                if !self.free.iter().any(|&(other, _)| other == name) {
                    self.free.push((name, self.terms.variable(Type::INDIVIDUAL)));
                }
                return Ok(self.free.iter().find(|&&(other, _)| other == name).expect("it is there").1);
            }
            (None, Syntax::Distinct(_)) => (Kind::Distinct, Type::INDIVIDUAL),
            (None, Syntax::Number(_)) if parse_numeral(name).is_none() => {
                return Err(unsupported(head, "a numeral of over 10,000 digits"));
            }
            (None, Syntax::Number(number)) => match head.problem().name_kind(number) {
                NameKind::Integer => (Kind::Interpreted, Type::INTEGER),
                NameKind::Rational => (Kind::Interpreted, Type::RATIONAL),
                _ => (Kind::Interpreted, Type::REAL),
            },
            (None, _) if name.starts_with('$') => return self.defined(head, name, arguments, hint),
            (None, _) if self.language == Language::Thf => {
                return Err(ill_typed(head, "this symbol is not declared"));
            }
            (None, _) => {
                self.undeclared.insert(name);
                (Kind::Declared, by_use(self.terms, arguments.len()))
            }
        };
        self.arithmetic |= ty.is_number();
        let symbol = self.terms.signature.declare(name, kind, 0, Some(ty));
        self.meanings.insert(name, Meaning::Symbol(symbol));
        Ok(self.terms.constant(symbol, &[]))
    }

    /// The first argument of an overloaded word, if there is one, and the type that it has or would have.
    fn instance(
        &mut self,
        head: Expr<'p>,
        arguments: &mut &[Expr<'p>],
        hint: Option<Type>,
    ) -> Read<(Option<Term>, Type)> {
        if let Some(&first) = arguments.split_off_first() {
            return self.term(first, None).map(|first| (Some(first), self.terms.ty(first)));
        }
        let arrow = hint.and_then(|ty| self.terms.signature.arrow(ty));
        Ok((None, arrow.ok_or_else(|| unsupported(head, "an operator whose type is open"))?.0))
    }

    fn defined(
        &mut self,
        head: Expr<'p>,
        word: &'p str,
        arguments: &mut &[Expr<'p>],
        hint: Option<Type>,
    ) -> Read<Term> {
        if word == "$distinct" {
            return self.distinct(head, arguments);
        } else if word == "$ite" {
            let Some(&[condition, then]) = arguments.split_off(..2) else {
                return Err(unsupported(head, "`$ite` without its arguments"));
            };
            let parts = [self.formula(condition)?, self.term(then, hint.filter(|_| arguments.len() == 1))?];
            return Ok(self.terms.call(Symbol::IF, &[self.terms.ty(parts[1])], &parts));
        }
        let operation = Operation::named(word).ok_or_else(|| unsupported(head, word))?;
        let (first, number) = self.instance(head, arguments, hint)?;
        let sort = number.sort().filter(|sort| sort.is_numeric()).ok_or_else(|| self.mismatch(head))?;
        let (arity, result) = (operation.arity(), Type::BUILT_IN[operation.result(sort).index()]);
        let constant = *self.words.entry((word, number)).or_insert_with(|| {
            let ty = self.terms.signature.function(&[number; 2][..arity], result);
            let symbol = self.terms.signature.declare(word, Kind::Interpreted, 0, Some(ty));
            self.terms.constant(symbol, &[])
        });
        Ok(self.terms.apply(constant, first.as_slice()))
    }

    fn distinct(&mut self, head: Expr<'p>, arguments: &mut &[Expr<'p>]) -> Read<Term> {
        let (first, ty) = self.instance(head, arguments, None)?;
        let (mut earlier, mut parts) = (Vec::from_iter(first), Vec::new());
        for &argument in std::mem::take(arguments) {
            let term = self.typed(argument, ty)?;
            for &other in &earlier {
                if self.terms.check().is_err() {
                    break;
                }
                let equation = self.terms.equal(other, term);
                parts.push(self.terms.not(equation));
            }
            earlier.push(term);
        }
        Ok(self.terms.junction(true, &parts))
    }

    fn operator(
        &mut self,
        head: Expr<'p>,
        operator: Operator,
        arguments: &mut &[Expr<'p>],
        hint: Option<Type>,
    ) -> Read<Term> {
        let symbol = match operator {
            Operator::Not => return Ok(self.terms.constant(Symbol::NOT, &[])),
            Operator::And => return Ok(self.terms.constant(Symbol::AND, &[])),
            Operator::Or => return Ok(self.terms.constant(Symbol::OR, &[])),
            Operator::Binary(connective) => {
                let sides = [(); 2].map(|()| self.terms.variable(O));
                let body = self.connective(connective, sides[0], sides[1]);
                return Ok(self.terms.lambda(&sides, body));
            }
            Operator::Equal | Operator::NotEqual | Operator::TypedEqual => Symbol::EQUAL,
            Operator::Forall => Symbol::FORALL,
            Operator::Exists => Symbol::EXISTS,
            Operator::Choice => Symbol::CHOICE,
            Operator::Description => Symbol::DESCRIPTION,
            _ => return Err(unsupported(head, "non-classical logic")),
        };
        let (first, ty) = if let Some(&ty) = arguments.first().filter(|&&first| self.is_type(first)) {
            arguments.split_off_first();
            (None, self.ty(ty)?)
        } else {
            let (first, ty) = self.instance(head, arguments, hint)?;
            match self.terms.signature.arrow(ty) {
                _ if symbol == Symbol::EQUAL => (first, ty),
                Some((element, O)) => (first, element),
                _ => return Err(self.mismatch(head)),
            }
        };
        let mut function = self.terms.constant(symbol, &[ty]);
        if operator == Operator::NotEqual {
            let sides = [(); 2].map(|()| self.terms.variable(ty));
            let body = self.connective(Connective::Xor, sides[0], sides[1]);
            function = self.terms.lambda(&sides, body);
        }
        Ok(self.terms.apply(function, first.as_slice()))
    }
}
