//! Terms, clauses, formulae and declarations as TPTP text.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use tptp_parser::Language;

use super::Names;
use crate::input::Theory;
use crate::logic::arithmetic::write_numeral;
use crate::logic::{
    Declaration, Formula, Junctor, Literal, Origin, Quantifier, Shape, Sort, Symbol, Term, Terms, variables,
};

/// Names fresh symbols as it meets them, and remembers what has to be declared.
///
/// It reads an answer predicate as false, which turns the derivation of an answer into a refutation.
pub(crate) struct Printer<'a> {
    theory: &'a Theory<'a>,
    terms: &'a Terms,
    symbols: BTreeMap<Symbol, Arc<str>>,
    /// The problem's symbols that were written in another way than through `symbols`.
    cited: BTreeSet<u32>,
    pub(super) names: Names<'a>,
    pub(super) is_typed: bool,
    /// Variables that are written as these terms, and so lose their quantifiers.
    pub(super) witnesses: FxHashMap<Term, Term>,
    /// Variables whose quantifiers are already written.
    moved: FxHashSet<Term>,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(theory: &'a Theory<'a>, terms: &'a Terms) -> Self {
        let mut names = Names::new(theory.problems().collect());
        names.words = theory.words.as_ref();
        let (symbols, cited, witnesses, moved) = Default::default();
        let is_typed = theory.is_typed() || theory.words.is_some();
        Printer { theory, terms, symbols, cited, names, is_typed, witnesses, moved }
    }

    pub(super) fn formula_language(&self) -> Language {
        if self.is_typed { Language::Tff } else { Language::Fof }
    }

    pub(super) fn clause_language(&self) -> Language {
        if self.is_typed { Language::Tff } else { Language::Cnf }
    }

    pub(super) fn name(&mut self, symbol: Symbol) -> Arc<str> {
        if let Some(name) = self.symbols.get(&symbol) {
            return name.clone();
        }
        let name: Arc<str> = match &self.terms.signature[symbol].origin {
            Origin::Input(name) => name.clone(),
            Origin::Numeral(value) => write_numeral(value, self.terms.signature[symbol].result).into(),
            Origin::Operation(operation) => operation.name().into(),
            Origin::Element => self.names.fresh("d").into(),
            Origin::Skolem => self.names.fresh("sk").into(),
            Origin::Definition | Origin::Answer => self.names.fresh("def").into(),
        };
        self.symbols.insert(symbol, name.clone());
        name
    }

    /// The symbol's name, if it has been written.
    pub(super) fn written(&self, symbol: Symbol) -> Option<&str> {
        self.symbols.get(&symbol).map(|name| &**name).filter(|name| !name.starts_with('$'))
    }

    /// Notes that these symbols of the theory need their declarations.
    pub(super) fn cite(&mut self, symbols: impl Iterator<Item = u32>) {
        self.cited.extend(symbols);
    }

    pub(crate) fn term(&mut self, term: Term) -> String {
        let mut out = String::new();
        self.write_term(&mut out, term);
        out
    }

    fn write_term(&mut self, out: &mut String, term: Term) {
        if term.is_variable() {
            return match self.witnesses.get(&term) {
                Some(&witness) => self.write_term(out, witness),
                None => out.push_str(&format!("X{}", term.index())),
            };
        }
        out.push_str(&self.name(self.terms.head(term)));
        let arguments = self.terms.args(term);
        for (position, &argument) in arguments.iter().enumerate() {
            out.push(if position == 0 { '(' } else { ',' });
            self.write_term(out, argument);
        }
        out.extend((!arguments.is_empty()).then_some(')'));
    }

    pub(super) fn is_answer(&self, literal: Literal) -> bool {
        !literal.is_equation() && self.terms.signature[self.terms.head(literal.left)].origin == Origin::Answer
    }

    fn write_literal(&mut self, out: &mut String, literal: Literal) {
        if self.is_answer(literal) {
            out.push_str(if literal.positive { "$false" } else { "$true" });
        } else if literal.is_equation() {
            self.write_term(out, literal.left);
            out.push_str(if literal.positive { " = " } else { " != " });
            self.write_term(out, literal.right);
        } else {
            out.extend((!literal.positive).then_some('~'));
            self.write_term(out, literal.left);
        }
    }

    /// The bare disjunction.
    pub(crate) fn clause(&mut self, literals: &[Literal]) -> String {
        let mut out = String::new();
        for &literal in literals {
            if !(literal.positive && self.is_answer(literal)) {
                out.push_str(if out.is_empty() { "" } else { " | " });
                self.write_literal(&mut out, literal);
            }
        }
        if out.is_empty() { "$false".into() } else { out }
    }

    /// The universal closure, as a unit formula.
    pub(super) fn closed_clause(&mut self, literals: &[Literal]) -> String {
        let variables = variables(self.terms, literals.iter().copied().filter(|&it| !self.is_answer(it)));
        let (prefix, clause) = (self.prefix(Quantifier::Forall, &variables), self.clause(literals));
        if clause.contains(' ') { format!("{prefix}({clause})") } else { prefix + &clause }
    }

    /// A clause in the [`clause_language`](Self::clause_language).
    pub(super) fn stated_clause(&mut self, literals: &[Literal]) -> String {
        if self.is_typed { self.closed_clause(literals) } else { self.clause(literals) }
    }

    /// `! [X0,X1] : `, or nothing without variables.
    fn prefix(&self, quantifier: Quantifier, variables: &[Term]) -> String {
        if variables.is_empty() {
            return String::new();
        }
        let binding = |variable: &Term| match self.is_typed {
            true => {
                format!("X{}: {}", variable.index(), self.terms.signature.sort_name(variable.variable_sort()))
            }
            false => format!("X{}", variable.index()),
        };
        let sign = if quantifier == Quantifier::Forall { '!' } else { '?' };
        format!("{sign} [{}] : ", variables.iter().map(binding).collect::<Vec<_>>().join(","))
    }

    /// The universal prefix over `X0`, `X1` and so on, of these sorts.
    pub(super) fn forall(&self, sorts: &[Sort]) -> String {
        let variables: Vec<Term> =
            sorts.iter().enumerate().map(|(at, &sort)| Term::variable(at, sort)).collect();
        self.prefix(Quantifier::Forall, &variables)
    }

    /// That a sort has just these elements, and that they differ unless they are distinct objects.
    pub(super) fn domain(&self, sort: Sort, elements: &[String], are_objects: bool) -> Vec<String> {
        let cases: Vec<String> = elements.iter().map(|name| format!("X0 = {name}")).collect();
        let distinct =
            (elements.len() > 1 && !are_objects).then(|| format!("$distinct({})", elements.join(",")));
        [format!("{}({})", self.forall(&[sort]), cases.join(" | "))].into_iter().chain(distinct).collect()
    }

    pub(super) fn formula(&mut self, formula: &Formula) -> String {
        let mut out = String::new();
        self.write_formula(&mut out, formula);
        out
    }

    /// The formula with the quantifiers of these variables at its front.
    pub(super) fn prenex(&mut self, universal: &[Term], existential: &[Term], formula: &Formula) -> String {
        self.moved.extend(universal.iter().chain(existential));
        let body = self.formula(formula);
        self.moved.clear();
        let prefix =
            self.prefix(Quantifier::Forall, universal) + &self.prefix(Quantifier::Exists, existential);
        if prefix.is_empty() { body } else { format!("{prefix}({body})") }
    }

    fn write_formula(&mut self, out: &mut String, formula: &Formula) {
        if let Some(value) = formula.value() {
            return out.push_str(if value { "$true" } else { "$false" });
        }
        let separator = match formula.shape() {
            Shape::Literal(literal) => return self.write_literal(out, *literal),
            Shape::Junction(Junctor::And, _) => " & ",
            Shape::Junction(Junctor::Or, _) => " | ",
            Shape::Equivalence(true, _) => " <=> ",
            Shape::Equivalence(false, _) => " <~> ",
            Shape::Quantified(quantifier, variables, _) => {
                let stays = |it: &Term| !self.moved.contains(it) && !self.witnesses.contains_key(it);
                out.push_str(
                    &self.prefix(*quantifier, &Vec::from_iter(variables.iter().copied().filter(stays))),
                );
                ""
            }
        };
        for (position, part) in formula.parts().iter().enumerate() {
            out.push_str(if position == 0 { "" } else { separator });
            let bare = match part.shape() {
                Shape::Literal(literal) => !literal.is_equation() || !separator.is_empty(),
                Shape::Quantified(..) => separator.is_empty(),
                _ => false,
            };
            out.extend((!bare).then_some('('));
            self.write_formula(out, part);
            out.extend((!bare).then_some(')'));
        }
    }

    /// The statement that gives `name` the type `ty`.
    pub(super) fn declaration(&mut self, name: &str, ty: &str) -> String {
        format!("tff({}, type, {name}: {ty}).\n", self.names.fresh("type"))
    }

    fn type_of(&self, symbol: &Declaration) -> String {
        let name = |sort: &Sort| self.terms.signature.sort_name(*sort);
        match &*symbol.arguments {
            [] => name(&symbol.result).into(),
            [only] => format!("{} > {}", name(only), name(&symbol.result)),
            all => format!(
                "({}) > {}",
                all.iter().map(name).collect::<Vec<_>>().join(" * "),
                name(&symbol.result)
            ),
        }
    }

    /// For a typed problem, the declarations of its sorts and of the symbols written so far.
    pub(super) fn declarations(&mut self) -> String {
        let Some(theory) = Some(self.theory).filter(|_| self.is_typed) else { return String::new() };
        let mut types = BTreeMap::new();
        let cited = self.cited.iter().map(|&number| (theory.symbol(number), None));
        let written = self.symbols.iter().map(|(&symbol, name)| (&self.terms.signature[symbol], Some(name)));
        for (symbol, fresh) in cited.chain(written) {
            let name = match &symbol.origin {
                Origin::Input(name) => Some(name).filter(|name| theory.declares(name)),
                _ => fresh.filter(|_| !symbol.is_interpreted()),
            };
            types.extend(name.map(|name| ((name.clone(), symbol.arity()), self.type_of(symbol))));
        }
        let sorts = theory.declared_sorts().filter(|sort| !sort.starts_with('$'));
        let mut out: String = sorts.map(|sort| self.declaration(sort, "$tType")).collect();
        out.extend(types.iter().map(|((name, _), ty)| self.declaration(name, ty)));
        out
    }

    /// Clauses with their roles, as a whole file.
    pub(super) fn clause_set<'c>(
        mut self,
        clauses: impl Iterator<Item = (&'c str, &'c [Literal])>,
    ) -> String {
        let language = self.clause_language();
        let statement = |(role, literals)| {
            format!("{language}({}, {role}, {}).\n", self.names.fresh("c"), self.stated_clause(literals))
        };
        let body: String = clauses.map(statement).collect();
        self.declarations() + &body
    }
}
