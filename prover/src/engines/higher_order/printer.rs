//! Types, terms and declarations as THF text.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::lambda::{Kind, Node, Shape, Symbol, Term, Terms, Type, View};
use crate::proof::Names;

/// Names fresh symbols as it meets them, and remembers what has to be declared.
pub(super) struct Printer<'t, 'b> {
    pub(super) terms: &'t mut Terms<'b>,
    pub(super) names: Names<'t>,
    symbols: BTreeMap<Symbol, Rc<str>>,
    /// The variables in scope. Each is named after its position.
    pub(super) scope: Vec<Term>,
}

impl<'t, 'b> Printer<'t, 'b> {
    pub(super) fn new(terms: &'t mut Terms<'b>, names: Names<'t>) -> Self {
        Printer { terms, names, symbols: BTreeMap::new(), scope: Vec::new() }
    }

    pub(super) fn name(&mut self, symbol: Symbol) -> Rc<str> {
        if let Some(name) = self.symbols.get(&symbol) {
            return name.clone();
        }
        let (name, kind) = (self.terms.signature[symbol].name.clone(), self.terms.signature[symbol].kind);
        let name: Rc<str> = if kind == Kind::Fresh { self.names.fresh(&name).into() } else { name };
        self.symbols.insert(symbol, name.clone());
        name
    }

    /// A type, in parentheses unless it is a word.
    pub(super) fn ty(&mut self, ty: Type) -> String {
        match self.terms.signature[ty].clone() {
            Shape::Variable(index) => format!("A{index}"),
            Shape::Arrow(..) => {
                let (arguments, result) = self.terms.signature.uncurried(ty);
                let parts: Vec<String> =
                    arguments.into_iter().chain([result]).map(|ty| self.ty(ty)).collect();
                format!("({})", parts.join(" > "))
            }
            Shape::Applied(_, parts) if self.terms.signature.is_tuple(ty) => {
                format!("[{}]", Vec::from_iter(parts.iter().map(|&part| self.ty(part))).join(","))
            }
            Shape::Applied(symbol, arguments) => {
                let name = self.name(symbol);
                let arguments: String = arguments.iter().map(|&ty| format!(" @ {}", self.ty(ty))).collect();
                if arguments.is_empty() { name.to_string() } else { format!("({name}{arguments})") }
            }
        }
    }

    /// A term, in parentheses unless it is a word.
    pub(super) fn term(&mut self, term: Term) -> String {
        let mut out = String::new();
        self.write(&mut out, term);
        out
    }

    fn write(&mut self, out: &mut String, term: Term) {
        match self.terms.view(term) {
            View::Truth(value) => out.push_str(if value { "$true" } else { "$false" }),
            View::Not(part) => match self.terms.view(part) {
                View::Equal(left, right) if self.terms.ty(left) != Type::BOOLEAN => {
                    self.infix(out, " != ", &[left, right])
                }
                _ => {
                    out.push_str("(~ ");
                    self.write(out, part);
                    out.push(')');
                }
            },
            View::Junction(and, ..) => {
                // The parser nests a chain to the left.
                let (mut parts, mut first) = (Vec::new(), term);
                while let View::Junction(inner, left, right) = self.terms.view(first)
                    && inner == and
                {
                    parts.push(right);
                    first = left;
                }
                parts.push(first);
                parts.reverse();
                self.infix(out, if and { " & " } else { " | " }, &parts);
            }
            View::Implies(left, right) => self.infix(out, " => ", &[left, right]),
            View::Equal(left, right) => {
                let is_formula = |side| self.terms.ty(side) == Type::BOOLEAN && side > Term::FALSE;
                self.infix(
                    out,
                    if is_formula(left) && is_formula(right) { " <=> " } else { " = " },
                    &[left, right],
                );
            }
            View::Quantified(universal, _) => {
                let (variables, body) = self.terms.prefix(universal, term);
                self.binder(out, if universal { "!" } else { "?" }, &variables, body);
            }
            View::If(..) | View::Atom => self.application(out, term),
        }
    }

    fn application(&mut self, out: &mut String, term: Term) {
        let (head, mut arguments) = (self.terms.head(term), self.terms.arguments(term));
        let (symbol, kind) = (self.terms.symbol(term), self.terms.kind(term));
        // An overloaded word is written with the arguments that show its type.
        let is_short = match kind {
            Some(Kind::Logical) => symbol != Some(Symbol::IF) || arguments.len() < 3,
            Some(Kind::Selector | Kind::Interpreted) => arguments.is_empty() && self.terms.is_function(term),
            Some(Kind::Tuple) => self.terms.is_function(term),
            _ => self.terms.is_lambda(term),
        };
        if is_short {
            let (variable, body) = self.terms.open(term);
            return self.binder(out, "^", &[variable], body);
        }
        let mut name = String::new();
        match self.terms.node(head) {
            Node::Constant(symbol, _) if kind == Some(Kind::Selector) => {
                let (variable, body) = self.terms.open(arguments.remove(0));
                let sign = self.name(symbol);
                self.binder(&mut name, &sign, &[variable], body);
            }
            Node::Constant(..) if kind == Some(Kind::Tuple) => {
                name = format!(
                    "[{}]",
                    Vec::from_iter(arguments.drain(..).map(|part| self.term(part))).join(",")
                );
            }
            Node::Constant(Symbol::IF, _) => name.push_str("$ite"),
            Node::Constant(_, instance) => name = self.ty(instance),
            _ => {
                let position = self.scope.iter().rposition(|&variable| variable == head);
                name = format!("X{}", position.expect("a variable is in scope"));
            }
        }
        if arguments.is_empty() {
            return out.push_str(&name);
        }
        out.extend(["(", &name]);
        for argument in arguments {
            out.push_str(" @ ");
            self.write(out, argument);
        }
        out.push(')');
    }

    fn infix(&mut self, out: &mut String, sign: &str, parts: &[Term]) {
        for (position, &part) in parts.iter().enumerate() {
            out.push_str(if position == 0 { "(" } else { sign });
            self.write(out, part);
        }
        out.push(')');
    }

    fn binder(&mut self, out: &mut String, sign: &str, variables: &[Term], body: Term) {
        let outer = self.scope.len();
        let binding = |(&variable, position)| format!("X{position}: {}", self.ty(self.terms.ty(variable)));
        let bindings: Vec<String> = variables.iter().zip(outer..).map(binding).collect();
        out.extend(["(", sign, " [", &bindings.join(","), "] : "]);
        self.scope.extend(variables);
        self.write(out, body);
        self.scope.truncate(outer);
        out.push(')');
    }

    /// The declarations of the symbols written so far, after those of the types that they need.
    pub(super) fn declarations(&mut self) -> String {
        let mut out = String::new();
        for constructors in [false, true] {
            let mut part = String::new();
            for (symbol, name) in self.symbols.clone() {
                let declaration = &self.terms.signature[symbol];
                let (parameters, ty) = (declaration.parameters, declaration.ty);
                if !matches!(declaration.kind, Kind::Declared | Kind::Fresh) || ty.is_none() != constructors {
                    continue;
                }
                let variables: Vec<String> =
                    (0..parameters).map(|index| format!("A{index}: $tType")).collect();
                let ty = match ty {
                    None => "$tType > ".repeat(parameters) + "$tType",
                    Some(ty) if parameters == 0 => self.ty(ty),
                    Some(ty) => format!("!> [{}] : {}", variables.join(","), self.ty(ty)),
                };
                part += &format!("thf({}, type, {name}: {ty}).\n", self.names.fresh("type"));
            }
            out.insert_str(0, &part);
        }
        out
    }
}
