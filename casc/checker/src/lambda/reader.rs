//! From TPTP syntax, in any of its classical languages, to well-typed terms. What is not well typed is not read.

use rustc_hash::FxHashMap;
use tptp_parser::{
    Annotated, Bindings, Connective, Expr, Kind, Language, NameKind, Operator, Quantifier, Role,
};

use super::{ARRAY, TUPLE, Term, Type, theories};
use crate::budget::Budget;

pub(super) const CHOICE: &str = "@+";
pub(super) const DESCRIPTION: &str = "@-";

/// A closed formula.
#[derive(Clone)]
pub(crate) struct Statement<'a> {
    pub formula: Term<'a>,
    /// Whether it holds for all types. Its type variables are then base types, named as they are.
    pub is_scheme: bool,
}

/// The declared type of each word.
#[derive(Clone, Default)]
pub(crate) struct Declarations<'a>(FxHashMap<&'a str, Expr<'a>>);

fn word(expr: Expr<'_>) -> Option<&str> {
    let (Kind::Symbol(name, _) | Kind::Variable(name)) = expr.kind() else { return None };
    Some(expr.problem().spelling(name))
}

/// The head of an application in either notation, and its arguments.
fn spine(expr: Expr<'_>) -> (Expr<'_>, Vec<Expr<'_>>) {
    let (head, rest) = match expr.kind() {
        Kind::Apply(head, args) => (head, Some(args)),
        _ => (expr, None),
    };
    let own = matches!(head.kind(), Kind::Symbol(..)).then(|| head.children());
    (head, own.into_iter().chain(rest).flatten().collect())
}

fn is_kind(expr: Option<Expr>) -> bool {
    expr.and_then(word) == Some("$tType")
}

impl<'a> Declarations<'a> {
    /// These, and those among the formulae of words that have none yet.
    pub(crate) fn with(mut self, formulae: &[Annotated<'a>]) -> Self {
        for annotated in formulae.iter().filter(|it| it.role() == Role::Type) {
            if let Kind::Colon(symbol, ty) = annotated.formula().kind()
                && let Some(name) = word(symbol).filter(|name| !name.starts_with('$'))
            {
                self.0.entry(name).or_insert(ty);
            }
        }
        self
    }

    pub(crate) fn read(&self, annotated: Annotated<'a>, budget: &Budget) -> Option<Statement<'a>> {
        Reader::new(self, annotated, budget).statement(annotated.formula(), &mut |_, _, _| None)
    }

    /// The instance of a formula in which its leading variables have these values, in which those of `scope` occur.
    /// In first-order logic a type variable stands neither for `$o` nor for a type of functions.
    pub(crate) fn instance(
        &self,
        annotated: Annotated<'a>,
        values: &[(&str, Expr<'a>)],
        scope: Annotated<'a>,
        is_first_order: bool,
        budget: &Budget,
    ) -> Option<Term<'a>> {
        let mut outer = Reader::new(self, scope, budget);
        outer.prefix(scope.formula(), &mut |_, _, _| None)?;
        let mut value = |name: &str, _, ty: Option<&Type<'a>>| {
            let &(_, value) = values.iter().find(|it| it.0 == name)?;
            match ty {
                Some(ty) => outer.term(value, ty.is_boolean()).filter(|it| it.ty() == ty).map(Meaning::Term),
                None => {
                    outer.ty(value).filter(|it| !is_first_order || it.is_first_order()).map(Meaning::Type)
                }
            }
        };
        let instance = Reader::new(self, annotated, budget).statement(annotated.formula(), &mut value)?;
        instance.formula.all(&outer.universal, budget).ok()
    }

    /// The instance of a scheme at these base types, if there is one for each of its type variables.
    pub(crate) fn at_types(
        &self,
        annotated: Annotated<'a>,
        types: &[&'a str],
        budget: &Budget,
    ) -> Option<Term<'a>> {
        let mut value = |_: &str, index: usize, ty: Option<&Type>| {
            types.get(index).filter(|_| ty.is_none()).map(|name| Meaning::Type(Type::base(name)))
        };
        let instance = Reader::new(self, annotated, budget).statement(annotated.formula(), &mut value)?;
        (!instance.is_scheme).then_some(instance.formula)
    }
}

#[derive(Clone)]
enum Meaning<'a> {
    Term(Term<'a>),
    Type(Type<'a>),
}

/// The value, if any, for the leading variable of this name and position, and of this type unless it is a type.
type Values<'v, 'a> = dyn FnMut(&str, usize, Option<&Type<'a>>) -> Option<Meaning<'a>> + 'v;

struct Reader<'r, 'a> {
    declarations: &'r Declarations<'a>,
    budget: &'r Budget,
    language: Language,
    /// Variables and the words of `$let`, innermost last.
    scope: Vec<(&'a str, Meaning<'a>)>,
    /// The leading variables, and those of a clause.
    universal: Vec<Term<'a>>,
    implicit: FxHashMap<&'a str, Term<'a>>,
    is_scheme: bool,
}

impl<'r, 'a> Reader<'r, 'a> {
    fn new(declarations: &'r Declarations<'a>, annotated: Annotated, budget: &'r Budget) -> Self {
        let (scope, universal, implicit) = Default::default();
        Self {
            declarations,
            budget,
            language: annotated.language(),
            scope,
            universal,
            implicit,
            is_scheme: false,
        }
    }

    /// Without types, a numeral is an individual.
    fn is_typed(&self) -> bool {
        !matches!(self.language, Language::Cnf | Language::Fof)
    }

    fn statement(&mut self, expr: Expr<'a>, values: &mut Values<'_, 'a>) -> Option<Statement<'a>> {
        let matrix = self.prefix(expr, values)?;
        let formula = self.formula(matrix)?.all(&self.universal, self.budget).ok()?;
        Some(Statement { formula, is_scheme: self.is_scheme })
    }

    /// Enters the leading universal quantifiers.
    fn prefix(&mut self, mut expr: Expr<'a>, values: &mut Values<'_, 'a>) -> Option<Expr<'a>> {
        while let Kind::Quantified(Quantifier::Forall | Quantifier::Pi, bindings, body) = expr.kind() {
            for binding in bindings {
                let name = expr.problem().spelling(binding.name);
                let ty = if is_kind(binding.ty) { None } else { Some(self.variable_type(binding.ty)?) };
                let meaning = match (values(name, self.scope.len(), ty.as_ref()), ty) {
                    (Some(value), _) => value,
                    (None, Some(ty)) => {
                        self.universal.push(Term::fresh(&ty));
                        Meaning::Term(self.universal.last()?.clone())
                    }
                    // Two type variables of one name would become one type.
                    (None, None) if self.meaning(name).is_some() => return None,
                    (None, None) => {
                        self.is_scheme = true;
                        Meaning::Type(Type::base(name))
                    }
                };
                self.scope.push((name, meaning));
            }
            expr = body;
        }
        Some(expr)
    }

    fn meaning(&self, name: &str) -> Option<&Meaning<'a>> {
        self.scope.iter().rfind(|it| it.0 == name).map(|it| &it.1)
    }

    fn variable_type(&self, ty: Option<Expr<'a>>) -> Option<Type<'a>> {
        ty.map_or(Some(Type::base("$i")), |ty| self.ty(ty))
    }

    fn ty(&self, expr: Expr<'a>) -> Option<Type<'a>> {
        self.type_in(expr, &self.scope)
    }

    fn type_in(&self, expr: Expr<'a>, scope: &[(&'a str, Meaning<'a>)]) -> Option<Type<'a>> {
        self.budget.spend(1).ok()?;
        let types = |all: Vec<Expr<'a>>| {
            all.into_iter().map(|it| self.type_in(it, scope)).collect::<Option<Vec<_>>>()
        };
        if let Kind::Arrow(from, to) = expr.kind() {
            let from = if let Kind::Product(all) = from.kind() { all.iter().collect() } else { vec![from] };
            return Some(Type::function(types(from)?.into_iter(), self.type_in(to, scope)?));
        }
        if let Kind::Tuple(parts) = expr.kind() {
            // The type `[]` would let a proof put a set of one element for a type variable.
            let parts = types(parts.iter().collect()).filter(|it| !it.is_empty())?;
            return Some(Type::Base(TUPLE, parts.into()));
        }
        let (head, args) = spine(expr);
        match (word(head)?, head.kind()) {
            (name, Kind::Variable(_)) => match &scope.iter().rfind(|it| it.0 == name && args.is_empty())?.1 {
                Meaning::Type(ty) => Some(ty.clone()),
                Meaning::Term(_) => None,
            },
            (name @ ("$o" | "$i" | "$int" | "$rat" | "$real"), _) if args.is_empty() => {
                Some(Type::base(name))
            }
            (ARRAY, _) if args.len() == 2 => Some(Type::Base(ARRAY, types(args)?.into())),
            // A type that depends on a term is not read.
            (name, _) => {
                let mut words = self.declarations.0.get(name)?.descendants().filter_map(word);
                words.all(|it| it == "$tType").then_some(Type::Base(name, types(args)?.into()))
            }
        }
    }

    fn formula(&mut self, expr: Expr<'a>) -> Option<Term<'a>> {
        self.term(expr, true).filter(|it| it.ty().is_boolean())
    }

    /// Where a formula `is_expected`, a word without a declaration is a predicate.
    fn term(&mut self, expr: Expr<'a>, is_expected: bool) -> Option<Term<'a>> {
        let (problem, budget) = (expr.problem(), self.budget);
        budget.spend(1).ok()?;
        let term = match expr.kind() {
            Kind::Truth(value) => Term::truth(value),
            Kind::Not(body) => self.formula(body)?.signed(false),
            kind @ (Kind::And(parts) | Kind::Or(parts)) => {
                let parts: Vec<_> = parts.iter().map(|part| self.formula(part)).collect::<Option<_>>()?;
                Term::junction(matches!(kind, Kind::And(_)), parts)
            }
            Kind::Binary(connective, a, b) => {
                let (a, b) = (self.formula(a)?, self.formula(b)?);
                self.operation(Operator::Binary(connective), a, b)?
            }
            kind @ (Kind::Equal(a, b) | Kind::NotEqual(a, b)) => {
                let (a, b) = (self.term(a, false)?, self.term(b, false)?);
                self.operation(Operator::Equal, a, b)?.signed(matches!(kind, Kind::Equal(..)))
            }
            Kind::Quantified(quantifier, bindings, body) => self.binder(quantifier, bindings, body)?,
            Kind::Number(name) | Kind::Distinct(name) => {
                let ty = match problem.name_kind(name) {
                    NameKind::Integer if self.is_typed() => "$int",
                    NameKind::Rational if self.is_typed() => "$rat",
                    NameKind::Real if self.is_typed() => "$real",
                    _ => "$i",
                };
                Term::constant(problem.spelling(name), Vec::new(), Type::base(ty))
            }
            Kind::Tuple(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.term(part, false)).collect::<Option<_>>()?;
                theories::tuple(&parts, budget).ok()?
            }
            Kind::Let { .. } => self.within_let(expr, None, is_expected)?,
            _ => self.application(expr, is_expected)?,
        };
        term.within_limit().ok()
    }

    fn binder(&mut self, quantifier: Quantifier, bindings: Bindings<'a>, body: Expr<'a>) -> Option<Term<'a>> {
        let (outer, budget, mut variables) = (self.scope.len(), self.budget, Vec::new());
        for binding in bindings {
            variables.push(Term::fresh(&self.variable_type(binding.ty)?));
            self.scope
                .push((body.problem().spelling(binding.name), Meaning::Term(variables.last()?.clone())));
        }
        let body =
            if quantifier == Quantifier::Lambda { self.term(body, false) } else { self.formula(body) }?;
        self.scope.truncate(outer);
        match (quantifier, &variables[..]) {
            (Quantifier::Forall, _) => body.all(&variables, budget).ok(),
            (Quantifier::Exists, _) => Some(body.signed(false).all(&variables, budget).ok()?.signed(false)),
            (Quantifier::Lambda, _) => body.lambda(&variables, budget).ok(),
            (Quantifier::Choice, [_]) => {
                self.on_predicate(Operator::Choice, body.lambda(&variables, budget).ok()?)
            }
            (Quantifier::Description, [_]) => {
                self.on_predicate(Operator::Description, body.lambda(&variables, budget).ok()?)
            }
            _ => None,
        }
    }

    /// The term itself or, at a position, that part of a tuple.
    fn component(&mut self, expr: Expr<'a>, at: Option<usize>, is_expected: bool) -> Option<Term<'a>> {
        let (head, args) = spine(expr);
        match (at, expr.kind(), &args[..]) {
            (None, ..) => self.term(expr, is_expected),
            (Some(at), Kind::Tuple(all), _) => self.term(all.get(at)?, is_expected),
            (_, Kind::Let { .. }, _) => self.within_let(expr, at, is_expected),
            (_, _, &[condition, then, otherwise]) if word(head) == Some("$ite") => {
                let parts = [
                    self.formula(condition)?,
                    self.component(then, at, is_expected)?,
                    self.component(otherwise, at, is_expected)?,
                ];
                (parts[1].ty() == parts[2].ty()).then(|| Term::conditional(parts))?.within_limit().ok()
            }
            _ => None,
        }
    }

    /// The body of a `$let`, or a [component](Self::component) of it.
    fn within_let(&mut self, expr: Expr<'a>, at: Option<usize>, is_expected: bool) -> Option<Term<'a>> {
        let Kind::Let { types, definitions, body } = expr.kind() else { return None };
        let (typings, mut local) = (Vec::from_iter(types.iter()), Vec::new());
        for definition in definitions {
            let Kind::Assign(left, right) = definition.kind() else { return None };
            match left.kind() {
                Kind::Tuple(all) => {
                    for (at, left) in all.iter().enumerate() {
                        local.push(self.local(left, (right, Some(at)), &typings)?);
                    }
                }
                _ => local.push(self.local(left, (right, None), &typings)?),
            }
        }
        let outer = self.scope.len();
        self.scope.extend(local);
        let body = self.component(body, at, is_expected)?;
        self.scope.truncate(outer);
        Some(body)
    }

    /// `f(X) := t`, or one part of `[a, b] := t`.
    fn local(
        &mut self,
        left: Expr<'a>,
        (right, at): (Expr<'a>, Option<usize>),
        typings: &[Expr<'a>],
    ) -> Option<(&'a str, Meaning<'a>)> {
        let (head, parameters) = spine(left);
        let name = word(head)?;
        let [_, ty] =
            typings.iter().filter_map(|it| it.children().array()).find(|[it, _]| word(*it) == Some(name))?;
        let (mut ty, outer, mut variables) = (self.ty(ty)?, self.scope.len(), Vec::new());
        for parameter in parameters {
            let [from, to] = ty.arrow().filter(|_| matches!(parameter.kind(), Kind::Variable(_)))?.clone();
            variables.push(Term::fresh(&from));
            self.scope.push((word(parameter)?, Meaning::Term(variables.last()?.clone())));
            ty = to;
        }
        let body = self.component(right, at, ty.is_boolean()).filter(|it| *it.ty() == ty)?;
        self.scope.truncate(outer);
        Some((name, Meaning::Term(body.lambda(&variables, self.budget).ok()?)))
    }

    fn application(&mut self, expr: Expr<'a>, is_expected: bool) -> Option<Term<'a>> {
        let (head, mut args) = spine(expr);
        let name = word(head).unwrap_or_default();
        let mut function = match (head.kind(), self.meaning(name), self.declarations.0.get(name)) {
            (_, Some(Meaning::Term(term)), _) => term.clone(),
            (Kind::Variable(_), None, _) if !self.is_typed() => {
                let implicit = self.implicit.entry(name).or_insert_with(|| {
                    self.universal.push(Term::fresh(&Type::base("$i")));
                    self.universal[self.universal.len() - 1].clone()
                });
                implicit.clone()
            }
            (Kind::Variable(_), ..) => return None,
            (Kind::Symbol(..), _, Some(&ty)) => self.declared(name, ty, &mut args)?,
            (Kind::Symbol(..), ..) if name.starts_with('$') => self.defined(name, &mut args, is_expected)?,
            (Kind::Symbol(..), ..) => {
                let result = Type::base(if is_expected { "$o" } else { "$i" });
                Term::constant(
                    name,
                    Vec::new(),
                    Type::function(args.iter().map(|_| Type::base("$i")), result),
                )
            }
            (Kind::Operator(operator), ..) => self.operator(operator, &mut args)?,
            _ if args.is_empty() => return None,
            _ => self.term(head, false)?,
        };
        for arg in args {
            let arg = self.term(arg, function.ty().arrow()?[0].is_boolean())?;
            function = function.apply(&arg, self.budget).ok()?;
        }
        // Elsewhere a word with fewer arguments is another symbol.
        Some(function).filter(|it| self.language == Language::Thf || it.ty().arrow().is_none())
    }

    /// Takes the type arguments off `args`.
    fn declared(&self, name: &'a str, mut ty: Expr<'a>, args: &mut Vec<Expr<'a>>) -> Option<Term<'a>> {
        let (mut scope, mut types) = (Vec::new(), Vec::new());
        while let Kind::Quantified(Quantifier::Pi, bindings, body) = ty.kind() {
            for binding in bindings {
                types.push(self.ty(*args.get(types.len()).filter(|_| is_kind(binding.ty))?)?);
                scope.push((ty.problem().spelling(binding.name), Meaning::Type(types.last()?.clone())));
            }
            ty = body;
        }
        args.drain(..types.len());
        Some(Term::constant(name, types, self.type_in(ty, &scope)?))
    }

    /// An overloaded word takes off `args` those that show its type.
    fn defined(&mut self, name: &'a str, args: &mut Vec<Expr<'a>>, is_expected: bool) -> Option<Term<'a>> {
        let budget = self.budget;
        if let ("$ite", [condition, then, otherwise, ..]) = (name, &args[..]) {
            let parts = [
                self.formula(*condition)?,
                self.term(*then, is_expected)?,
                self.term(*otherwise, is_expected)?,
            ];
            args.drain(..3);
            return (parts[1].ty() == parts[2].ty()).then(|| Term::conditional(parts));
        } else if name == "$answer" {
            args.clear();
            return Some(Term::truth(false));
        } else if name == "$distinct" {
            budget.spend(args.len() * args.len()).ok()?;
            let terms: Vec<_> = args.drain(..).map(|it| self.term(it, false)).collect::<Option<_>>()?;
            let pairs = (0..terms.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
            let differ = |(a, b): (usize, usize)| {
                self.operation(Operator::NotEqual, terms[a].clone(), terms[b].clone())
            };
            return Some(Term::junction(true, pairs.map(differ).collect::<Option<Vec<_>>>()?));
        }
        let first = self.term(args.drain(..args.len().min(1)).next()?, false)?;
        if let Some(operator) = theories::operator(name, first.ty()) {
            return operator.apply(&first, budget).ok();
        }
        let Type::Base(number @ ("$int" | "$rat" | "$real"), _) = *first.ty() else { return None };
        let (arity, result) = match name {
            "$less" | "$lesseq" | "$greater" | "$greatereq" => (2, "$o"),
            "$is_int" | "$is_rat" => (1, "$o"),
            "$to_int" => (1, "$int"),
            "$to_rat" => (1, "$rat"),
            "$to_real" => (1, "$real"),
            "$quotient" if number == "$int" => (2, "$rat"),
            "$uminus" | "$abs" | "$floor" | "$ceiling" | "$truncate" | "$round" => (1, number),
            "$sum" | "$difference" | "$product" | "$quotient" | "$quotient_e" | "$quotient_t"
            | "$quotient_f" | "$remainder_e" | "$remainder_t" | "$remainder_f" => (2, number),
            _ => return None,
        };
        let ty = Type::function((0..arity).map(|_| first.ty().clone()), Type::base(result));
        Term::constant(name, Vec::new(), ty).apply(&first, budget).ok()
    }

    /// A connective or quantifier that stands as a constant.
    fn operator(&mut self, operator: Operator, args: &mut Vec<Expr<'a>>) -> Option<Term<'a>> {
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual | Operator::TypedEqual);
        let is_connective =
            matches!(operator, Operator::Not | Operator::And | Operator::Or | Operator::Binary(_));
        let (ty, first) = match args.first().and_then(|&it| self.ty(it)) {
            _ if is_connective => (Type::base("$o"), None),
            Some(ty) if is_equality => (ty, None),
            Some(ty) => (Type::Arrow([ty, Type::base("$o")].into()), None),
            None => self.term(*args.first()?, false).map(|first| (first.ty().clone(), Some(first)))?,
        };
        args.drain(..usize::from(!is_connective));
        let (a, b) = (Term::fresh(&ty), Term::fresh(&ty));
        let function = match operator {
            Operator::Not => a.clone().signed(false).lambda(&[a], self.budget),
            _ if is_connective || is_equality => {
                self.operation(operator, a.clone(), b.clone())?.lambda(&[a, b], self.budget)
            }
            _ => self.on_predicate(operator, a.clone())?.lambda(&[a], self.budget),
        };
        first.into_iter().try_fold(function.ok()?, |function, first| function.apply(&first, self.budget).ok())
    }

    fn operation(&self, operator: Operator, a: Term<'a>, b: Term<'a>) -> Option<Term<'a>> {
        use Connective::{Iff, ImpliedBy, Implies, Nand, Nor, Xor};
        use Operator::{And, Binary, Equal, NotEqual, Or, TypedEqual};
        Some(match operator {
            _ if a.ty() != b.ty() => return None,
            And | Binary(Nand) => Term::junction(true, [a, b]).signed(operator == And),
            Or | Binary(Nor) => Term::junction(false, [a, b]).signed(operator == Or),
            Binary(Implies) => a.implies(b),
            Binary(ImpliedBy) => b.implies(a),
            Equal | TypedEqual | Binary(Iff) => Term::equal(a, b, self.budget).ok()?,
            NotEqual | Binary(Xor) => Term::equal(a, b, self.budget).ok()?.signed(false),
            _ => return None,
        })
    }

    fn on_predicate(&self, operator: Operator, predicate: Term<'a>) -> Option<Term<'a>> {
        let [element, _] = predicate.ty().arrow().filter(|[_, to]| to.is_boolean())?;
        let name = match operator {
            Operator::Choice => CHOICE,
            Operator::Description => DESCRIPTION,
            Operator::Forall | Operator::Exists => {
                let (variable, all) = (Term::fresh(element), operator == Operator::Forall);
                let body = predicate.apply(&variable, self.budget).ok()?.signed(all);
                return Some(body.all(&[variable], self.budget).ok()?.signed(all));
            }
            _ => return None,
        };
        let ty = Type::Arrow([predicate.ty().clone(), element.clone()].into());
        Term::constant(name, Vec::new(), ty).apply(&predicate, self.budget).ok()
    }
}
