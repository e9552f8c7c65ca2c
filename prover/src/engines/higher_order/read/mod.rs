//! From the parser's tree to lambda terms, for every typed language of TPTP but the dependent and non-classical.

mod terms;
mod types;

use rustc_hash::{FxHashMap, FxHashSet};
use tptp_parser::{Annotated, Expr, Kind as Syntax, Language, Problem, Quantifier};

use super::lambda::{Kind, Shape, Symbol, Term, Terms, Type};
use crate::input::{Refusal, Role, ill_typed, unsupported};

type Read<T> = Result<T, Refusal>;

/// A formula of the problem other than a type declaration.
pub(super) struct Input<'p> {
    pub(super) annotated: Annotated<'p>,
    pub(super) role: Role,
    pub(super) formula: Term,
    /// The names of its type variables.
    pub(super) parameters: Vec<&'p str>,
    /// The fresh types that stand for those of a conjecture.
    pub(super) witnesses: Vec<Symbol>,
}

/// What a name stands for.
#[derive(Clone, Copy)]
enum Meaning {
    Symbol(Symbol),
    Term(Term),
    Type(Type),
}

pub(super) struct Reader<'p, 't, 'b> {
    terms: &'t mut Terms<'b>,
    meanings: FxHashMap<&'p str, Meaning>,
    /// What to restore at the end of a scope.
    shadowed: Vec<(&'p str, Option<Meaning>)>,
    /// The instances of arithmetic's words.
    words: FxHashMap<(&'p str, Type), Term>,
    /// The symbols that have their type from their first use.
    undeclared: FxHashSet<&'p str>,
    language: Language,
    /// The variables that a clause leaves unbound.
    free: Vec<(&'p str, Term)>,
    /// Whether a type of numbers has been met.
    pub(super) arithmetic: bool,
    /// Whether each type other than `$o` and those of functions is read as `$i`.
    pub(super) erases: bool,
}

/// The head and arguments of `f(a,b)`, `f @ a @ b` or `f`.
fn spine(expr: Expr) -> (Expr, Vec<Expr>) {
    match expr.kind() {
        Syntax::Apply(head, arguments) => (head, arguments.iter().collect()),
        Syntax::Symbol(_, arguments) => (expr, arguments.iter().collect()),
        _ => (expr, Vec::new()),
    }
}

/// The spelling of a symbol, variable, numeral or distinct object.
pub(super) fn spelling(expr: Expr<'_>) -> Option<&str> {
    match expr.kind() {
        Syntax::Symbol(name, _) | Syntax::Variable(name) | Syntax::Number(name) | Syntax::Distinct(name) => {
            Some(expr.problem().spelling(name))
        }
        _ => None,
    }
}

impl<'p, 't, 'b> Reader<'p, 't, 'b> {
    pub(super) fn new(terms: &'t mut Terms<'b>) -> Self {
        let defined = [
            ("$o", Type::BOOLEAN),
            ("$oType", Type::BOOLEAN),
            ("$i", Type::INDIVIDUAL),
            ("$iType", Type::INDIVIDUAL),
            ("$int", Type::INTEGER),
            ("$rat", Type::RATIONAL),
            ("$real", Type::REAL),
        ];
        let meanings = defined.into_iter().map(|(name, ty)| (name, Meaning::Type(ty))).collect();
        let (shadowed, words, free) = Default::default();
        Reader {
            terms,
            meanings,
            shadowed,
            words,
            undeclared: FxHashSet::default(),
            language: Language::Thf,
            free,
            arithmetic: false,
            erases: false,
        }
    }

    /// The formulae of these problems, which share their symbols.
    pub(super) fn problems(&mut self, problems: &[&'p Problem]) -> Read<Vec<Input<'p>>> {
        let mut inputs = Vec::new();
        for annotated in problems.iter().flat_map(|problem| problem.formulae()) {
            if annotated.language() == Language::Tpi {
                return Err(unsupported(annotated.formula(), "the language tpi"));
            }
            match Role::of(annotated)? {
                Some(role) => inputs.push(self.input(annotated, role)?),
                None => self.declaration(annotated)?,
            }
        }
        Ok(inputs)
    }

    /// Types may be quantified only in the outermost universal prefix.
    fn input(&mut self, annotated: Annotated<'p>, role: Role) -> Read<Input<'p>> {
        self.language = annotated.language();
        let (mut parameters, mut witnesses, mut variables) = (Vec::new(), Vec::new(), Vec::new());
        let mut body = annotated.formula();
        while let Syntax::Quantified(Quantifier::Forall, bindings, inner) = body.kind() {
            for binding in bindings {
                let name = body.problem().spelling(binding.name);
                if !binding.ty.is_some_and(types::is_kind) {
                    variables.push(self.variable(name, binding.ty)?);
                } else if role.is_conjecture() {
                    let witness = self.terms.signature.declare("sk", Kind::Fresh, 0, None);
                    witnesses.push(witness);
                    self.bind(name, Meaning::Symbol(witness));
                } else {
                    let ty = self.terms.signature.intern(Shape::Variable(parameters.len()));
                    parameters.push(name);
                    self.bind(name, Meaning::Type(ty));
                }
            }
            body = inner;
        }
        let body = self.formula(body)?;
        self.unbind(0);
        variables.splice(..0, self.free.drain(..).map(|(_, variable)| variable));
        let formula = self.terms.quantified(true, &variables, body);
        Ok(Input { annotated, role, formula, parameters, witnesses })
    }

    fn bind(&mut self, name: &'p str, meaning: Meaning) {
        self.shadowed.push((name, self.meanings.insert(name, meaning)));
    }

    /// Ends the scopes that began when so many names were bound.
    fn unbind(&mut self, mark: usize) {
        for (name, meaning) in self.shadowed.drain(mark..).rev() {
            match meaning {
                Some(meaning) => self.meanings.insert(name, meaning),
                None => self.meanings.remove(name),
            };
        }
    }

    fn variable(&mut self, name: &'p str, ty: Option<Expr<'p>>) -> Read<Term> {
        let ty = ty.map_or(Ok(Type::INDIVIDUAL), |ty| self.ty(ty))?;
        let variable = self.terms.variable(ty);
        self.bind(name, Meaning::Term(variable));
        Ok(variable)
    }
}
