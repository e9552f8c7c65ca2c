//! Type expressions, and what brings names into scope: declarations, binders and `$let`.

use hashbrown::{HashMap, HashSet};

use super::defined::defined_type;
use super::table::{Head, Type};
use super::{Checked, Checker, Meaning, fault};
use crate::{Bindings, Expr, Exprs, Kind, Language, Name, NameKind, Quantifier, descend};

/// The head and arguments of `f(a,b)`, `f @ a @ b` or `f`. A call is its own head.
pub(super) fn spine(expr: Expr<'_>) -> (Expr<'_>, Exprs<'_>) {
    match expr.kind() {
        Kind::Apply(head, arguments) => (head, arguments),
        Kind::Symbol(_, arguments) => (expr, arguments),
        _ => (expr, Exprs::empty(expr.problem)),
    }
}

fn declared_name(symbol: Expr<'_>) -> Name {
    match symbol.kind() {
        Kind::Symbol(name, _) | Kind::Distinct(name) => name,
        _ => unreachable!("the grammar declares only words and distinct objects"),
    }
}

impl Checker<'_> {
    pub(super) fn declare(&mut self, symbol: Expr<'_>, ty: Expr<'_>) -> Checked<()> {
        let (name, ty) = (declared_name(symbol), self.denoted(ty)?);
        let arity = self.types.arity(ty);
        let (how, old) = match self.meaning(name, arity) {
            Some(Meaning::Typed(old)) => ("declared with", old),
            Some(Meaning::Defaulted(old)) => ("used with the default", old),
            _ => ("", ty),
        };
        if !self.types.agree(old, ty) {
            return Err(fault(symbol, &format!("was already {how} type `{}`", self.show(old))));
        }
        self.record(name, arity, Meaning::Typed(ty));
        Ok(())
    }

    /// What a symbol means with this many arguments. Outside THF it may have a meaning for each number.
    pub(super) fn meaning(&self, name: Name, arity: usize) -> Option<Meaning> {
        match self.meanings[name.index()]? {
            Meaning::Typed(ty) | Meaning::Defaulted(ty)
                if self.language != Language::Thf && self.types.arity(ty) != arity =>
            {
                self.overloads.get(&(name, arity)).copied()
            }
            meaning => Some(meaning),
        }
    }

    /// Gives a symbol a meaning for the rest of the problem.
    pub(super) fn record(&mut self, name: Name, arity: usize, meaning: Meaning) {
        self.overloads.insert((name, arity), meaning);
        self.meanings[name.index()] = Some(meaning);
    }

    /// The type that a type expression denotes.
    pub(super) fn denoted(&mut self, expr: Expr<'_>) -> Checked {
        descend(|| match expr.kind() {
            Kind::Arrow(left, right) => {
                let parameters = match left.kind() {
                    Kind::Product(factors) if self.language != Language::Thf => self.all_denoted(factors)?,
                    _ => vec![self.denoted(left)?],
                };
                let result = self.denoted(right)?;
                Ok(self.types.function(&parameters, result))
            }
            Kind::Tuple(parts) | Kind::Product(parts) => {
                self.all_denoted(parts).map(|parts| self.types.make(Head::Tuple, parts))
            }
            Kind::Union(parts) => self.all_denoted(parts).map(|parts| self.types.make(Head::Union, parts)),
            Kind::Quantified(Quantifier::Pi, variables, body) => {
                self.abstraction(variables, |c| c.denoted(body))
            }
            Kind::Quantified(Quantifier::Sigma, variables, body) => {
                self.abstraction(variables, |c| c.denoted(body)).and(Ok(Type::ANY))
            }
            _ => self.constructed(expr),
        })
    }

    fn all_denoted(&mut self, exprs: Exprs<'_>) -> Checked<Vec<Type>> {
        exprs.iter().map(|expr| self.denoted(expr)).collect()
    }

    /// A type variable, or a type constructor with its arguments.
    fn constructed(&mut self, expr: Expr<'_>) -> Checked {
        let (head, arguments) = spine(expr);
        let (Kind::Symbol(name, _) | Kind::Variable(name)) = head.kind() else {
            return Err(fault(expr, "is not a type"));
        };
        if self.problem.spelling(name) == "$array" && arguments.len() == 2 {
            return self.all_denoted(arguments).map(|parts| self.types.make(Head::Base("$array"), parts));
        }
        let is_bare = arguments.is_empty();
        let meaning = self.meaning(name, arguments.len()).or(self.meanings[name.index()]);
        match (meaning, defined_type(self.problem.spelling(name))) {
            (Some(Meaning::TypeVariable(ty)), _) | (None, Some(ty)) if is_bare => Ok(ty),
            (Some(Meaning::TypeVariable(_)), _) | (None, Some(_)) => {
                Err(fault(expr, "has too many arguments"))
            }
            (Some(Meaning::Typed(kind) | Meaning::Defaulted(kind)), _) => {
                let mut type_arguments = Vec::new();
                let kind = self.apply(expr, kind, arguments.iter(), &mut type_arguments)?;
                match (kind, head.kind()) {
                    (Type::KIND, Kind::Symbol(..)) => {
                        Ok(self.types.make(Head::Constructor(name), type_arguments))
                    }
                    // A variable that ranges over families of types.
                    (Type::KIND, _) => Ok(Type::ANY),
                    _ => Err(self.mismatch(expr, kind, "`$tType`")),
                }
            }
            (None, None) => match self.problem.name_kind(name) {
                NameKind::System => Ok(Type::ANY),
                NameKind::Variable => Err(fault(head, "is not bound by a quantifier")),
                _ => Err(fault(head, "is not a declared type")),
            },
        }
    }

    /// Whether `expr` is to be read as a type, going by its head alone.
    pub(super) fn is_type(&self, expr: Expr<'_>) -> bool {
        match spine(expr).0.kind() {
            Kind::Arrow(..) | Kind::Product(_) | Kind::Union(_) | Kind::Tuple(_) => true,
            Kind::Symbol(name, _) | Kind::Variable(name) => match self.meanings[name.index()] {
                Some(Meaning::TypeVariable(_)) => true,
                Some(Meaning::Typed(ty) | Meaning::Defaulted(ty)) => {
                    self.types.results(ty).last() == Some(Type::KIND)
                }
                None => defined_type(self.problem.spelling(name)).is_some(),
            },
            _ => false,
        }
    }

    /// Binds a variable. Gives the head and first part of the type of a function that takes it.
    pub(super) fn bind_variable(&mut self, name: Name, ty: Option<Expr<'_>>) -> Checked<(Head, Type)> {
        let ty = ty.map_or(Ok(Type::INDIVIDUAL), |ty| self.denoted(ty))?;
        if ty == Type::KIND {
            let variable = self.types.variable(name);
            self.bind(name, Meaning::TypeVariable(variable));
            Ok((Head::Pi, variable))
        } else {
            self.bind(name, Meaning::Typed(ty));
            Ok((Head::Arrow, ty))
        }
    }

    /// The type of functions from `variables` to the type that `body` gives in their scope.
    pub(super) fn abstraction(
        &mut self,
        variables: Bindings<'_>,
        body: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        self.scope(|c| {
            let parameters =
                variables.iter().map(|v| c.bind_variable(v.name, v.ty)).collect::<Checked<Vec<_>>>()?;
            let result = body(c)?;
            Ok(parameters.into_iter().rfold(result, |result, (head, ty)| c.types.make(head, [ty, result])))
        })
    }

    /// The definitions do not see one another or themselves.
    pub(super) fn let_in(
        &mut self,
        typings: Exprs<'_>,
        definitions: Exprs<'_>,
        body: Expr<'_>,
        hint: Type,
    ) -> Checked {
        let mut locals = HashMap::new();
        for [symbol, ty] in typings.iter().filter_map(|typing| typing.children().array()) {
            if locals.insert(declared_name(symbol), self.denoted(ty)?).is_some() {
                return Err(fault(symbol, "is declared twice in this `$let`"));
            }
        }
        for [left, right] in definitions.iter().filter_map(|definition| definition.children().array()) {
            self.scope(|c| c.defined_side(left, &locals).and_then(|ty| c.check(right, ty)))?;
        }
        self.scope(|c| {
            locals.into_iter().for_each(|(name, ty)| c.bind(name, Meaning::Typed(ty)));
            c.infer(body, hint)
        })
    }

    /// The type of a definition's left side, whose parameters it binds.
    fn defined_side(&mut self, left: Expr<'_>, locals: &HashMap<Name, Type>) -> Checked {
        let (head, parameters) = spine(left);
        let declared = match head.kind() {
            Kind::Tuple(parts) if parameters.is_empty() => {
                let parts = descend(|| parts.iter().map(|part| self.defined_side(part, locals)).collect());
                return Checked::<Vec<Type>>::map(parts, |parts| self.types.make(Head::Tuple, parts));
            }
            Kind::Symbol(name, _) => locals.get(&name),
            _ => None,
        };
        let mut ty = *declared.ok_or_else(|| fault(left, "is not declared by this `$let`"))?;
        let mut names = HashSet::new();
        for parameter in parameters {
            let Kind::Variable(name) = parameter.kind() else {
                return Err(fault(parameter, "is not a variable, as a parameter must be"));
            };
            if !names.insert(name) {
                return Err(fault(parameter, "is a parameter of this definition twice"));
            }
            let meaning;
            (meaning, ty) = match self.types.shape(ty) {
                (Head::Arrow, &[parameter, result]) => (Meaning::Typed(parameter), result),
                (Head::Pi, &[variable, body]) => (Meaning::TypeVariable(variable), body),
                _ => return Err(fault(left, "has too many arguments")),
            };
            self.bind(name, meaning);
        }
        Ok(ty)
    }
}
