//! Types and declarations.

use tptp_parser::{Annotated, Expr, Kind as Syntax, Language, Quantifier};

use super::{Meaning, Read, Reader, ill_typed, spelling, spine, unsupported};
use crate::engines::higher_order::lambda::{Kind, Shape, Type};

pub(super) fn is_kind(expr: Expr) -> bool {
    spelling(expr) == Some("$tType")
}

impl<'p> Reader<'p, '_, '_> {
    /// The argument types and the result of a type as it is written.
    fn factors(&self, mut ty: Expr<'p>) -> (Vec<Expr<'p>>, Expr<'p>) {
        let mut factors = Vec::new();
        while let Syntax::Arrow(domain, range) = ty.kind() {
            let mut pending = vec![domain];
            while let Some(factor) = pending.pop() {
                match factor.kind() {
                    Syntax::Product(parts) if self.language != Language::Thf => {
                        pending.extend(parts.iter().rev())
                    }
                    _ => factors.push(factor),
                }
            }
            ty = range;
        }
        (factors, ty)
    }

    pub(super) fn ty(&mut self, expr: Expr<'p>) -> Read<Type> {
        if let Syntax::Arrow(..) = expr.kind() {
            let (factors, result) = self.factors(expr);
            let (factors, result) = (self.types(&factors)?, self.ty(result)?);
            return Ok(self.terms.signature.function(&factors, result));
        }
        if let Syntax::Tuple(parts) = expr.kind()
            && parts.len() > 1
        {
            let parts = self.types(&Vec::from_iter(parts))?;
            let [constructor, _] = self.terms.signature.tuple(parts.len());
            return Ok(self.terms.signature.applied(constructor, &parts));
        }
        let (head, arguments) = spine(expr);
        let Some(name) = spelling(head) else { return Err(unsupported(expr, "this type")) };
        match self.meanings.get(name).copied() {
            Some(Meaning::Type(ty)) if arguments.is_empty() => {
                self.arithmetic |= ty.is_number();
                Ok(if self.erases && ty != Type::BOOLEAN { Type::INDIVIDUAL } else { ty })
            }
            Some(Meaning::Symbol(symbol)) if self.terms.signature[symbol].ty.is_none() => {
                if arguments.len() != self.terms.signature[symbol].parameters {
                    return Err(unsupported(expr, "a type constructor without its arguments"));
                }
                // A list of numbers is no number.
                let (arithmetic, arguments) = (self.arithmetic, self.types(&arguments)?);
                self.arithmetic = arithmetic;
                Ok(if self.erases {
                    Type::INDIVIDUAL
                } else {
                    self.terms.signature.applied(symbol, &arguments)
                })
            }
            Some(_) => Err(unsupported(expr, "a dependent type")),
            None if is_kind(head) => Err(unsupported(expr, "`$tType` in this place")),
            None if name.starts_with('$') => Err(unsupported(expr, name)),
            None => Err(ill_typed(expr, "this type is not declared")),
        }
    }

    pub(super) fn types(&mut self, exprs: &[Expr<'p>]) -> Read<Vec<Type>> {
        exprs.iter().map(|&expr| self.ty(expr)).collect()
    }

    /// Whether `expr` is a type, going by its head.
    pub(super) fn is_type(&self, expr: Expr<'p>) -> bool {
        match spelling(spine(expr).0).and_then(|name| self.meanings.get(name)) {
            Some(Meaning::Symbol(symbol)) => self.terms.signature[*symbol].ty.is_none(),
            Some(meaning) => matches!(meaning, Meaning::Type(_)),
            None => matches!(expr.kind(), Syntax::Arrow(..)),
        }
    }

    pub(super) fn declaration(&mut self, annotated: Annotated<'p>) -> Read<()> {
        self.language = annotated.language();
        let typing = annotated.formula();
        let Syntax::Colon(symbol, mut scheme) = typing.kind() else {
            return Err(unsupported(typing, "this declaration"));
        };
        let Some(name) = spelling(symbol).filter(|name| !name.starts_with(['$', '"'])) else {
            return Err(unsupported(typing, "this declaration"));
        };
        let mut parameters = 0;
        while let Syntax::Quantified(Quantifier::Pi, bindings, body) = scheme.kind() {
            for binding in bindings {
                if !binding.ty.is_some_and(is_kind) {
                    return Err(unsupported(scheme, "a dependent type"));
                }
                let variable = self.terms.signature.intern(Shape::Variable(parameters));
                self.bind(scheme.problem().spelling(binding.name), Meaning::Type(variable));
                parameters += 1;
            }
            scheme = body;
        }
        let (factors, result) = self.factors(scheme);
        let ty = if !is_kind(result) {
            Some(self.ty(scheme)?)
        } else if factors.iter().copied().all(is_kind) {
            parameters += factors.len();
            None
        } else {
            return Err(unsupported(scheme, "a dependent type"));
        };
        self.unbind(0);
        let signature = &mut self.terms.signature;
        match self.meanings.get(name) {
            Some(&Meaning::Symbol(old))
                if (signature[old].parameters, signature[old].ty) != (parameters, ty) =>
            {
                return Err(unsupported(typing, "a symbol with two types"));
            }
            Some(_) => {}
            None => {
                _ = self
                    .meanings
                    .insert(name, Meaning::Symbol(signature.declare(name, Kind::Declared, parameters, ty)))
            }
        }
        Ok(())
    }
}
