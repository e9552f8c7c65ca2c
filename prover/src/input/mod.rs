//! A problem as the prover sees it: checked, its symbols resolved, ready for axiom selection.

mod arrays;
mod build;
pub(crate) mod idiom;
mod numerals;
pub(crate) mod premises;
mod read;
mod sine;
pub(crate) mod smtlib;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use formats::smtlib::Words;
use rustc_hash::FxHashMap;
use tptp_parser::szs::Status;
use tptp_parser::{Annotated, Expr, Language, Problem, Role as Written};

pub(crate) use idiom::Idiom;
pub(crate) use sine::{Selected, Sine};

use crate::logic::arithmetic::{Operation, Rational};
use crate::logic::{Declaration, Junctor, Quantifier, Sort};

/// Why a problem is not attempted.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    /// `Inappropriate`, `TypeError` or `InputError`.
    pub(crate) status: Status,
    /// The place and the cause.
    pub(crate) reason: String,
}

pub(crate) fn unsupported(place: Expr, what: &str) -> Refusal {
    let reason = format!("{}: {what} is not supported", place.location());
    Refusal { status: Status::Inappropriate, reason }
}

pub(crate) fn ill_typed(place: Expr, cause: &str) -> Refusal {
    Refusal { status: Status::TypeError, reason: format!("{}: type error: {cause}", place.location()) }
}

pub(crate) fn check_types(problem: &Problem) -> Result<(), Refusal> {
    problem.check_types().map_err(|error| Refusal { status: Status::TypeError, reason: error.to_string() })
}

/// What a formula is to the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Axiom,
    Hypothesis,
    NegatedConjecture,
    Conjecture,
    Question,
}

impl Role {
    /// None for a type declaration.
    pub(crate) fn of(formula: Annotated) -> Result<Option<Role>, Refusal> {
        Ok(Some(match formula.role() {
            Written::Type => return Ok(None),
            Written::Logic => return Err(unsupported(formula.formula(), "non-classical logic")),
            Written::Unknown => return Err(unsupported(formula.formula(), "the role `unknown`")),
            Written::Other if !formula.role_word().starts_with("fi_") => {
                let (place, role) = (formula.formula().location(), formula.role_word());
                let reason = format!("{place}: input error: TPTP has no role `{role}`");
                return Err(Refusal { status: Status::InputError, reason });
            }
            Written::Conjecture => Role::Conjecture,
            Written::Question => Role::Question,
            Written::NegatedConjecture => Role::NegatedConjecture,
            Written::Hypothesis | Written::Assumption => Role::Hypothesis,
            _ => Role::Axiom,
        }))
    }

    /// Whether the formula is to be proved, not assumed.
    pub(crate) fn is_conjecture(self) -> bool {
        matches!(self, Role::Conjecture | Role::Question)
    }

    /// Whether it is a conjecture, negated or not.
    fn is_goal(self) -> bool {
        !matches!(self, Role::Axiom | Role::Hypothesis)
    }
}

/// A piece of a formula in prefix notation. Its operands follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Token {
    /// A free variable, numbered in order of occurrence.
    Free(u32),
    /// The variable that has so many others bound outside it.
    Bound(u32),
    /// One of the theory's symbols.
    Symbol(u32),
    /// One of the theory's numbers.
    Numeral(u32),
    /// Arithmetic, on arguments of one sort.
    Operation(Operation),
    Equal,
    Distinct(u32),
    Not,
    /// With no parts, a truth constant.
    Junction(Junctor, u32),
    Equivalent,
    /// Binds one variable.
    Quantifier(Quantifier, Sort),
}

/// A formula of the problem other than a type declaration.
#[derive(Debug)]
pub(crate) struct Input {
    pub(crate) role: Role,
    /// The number of free variables.
    pub(crate) free: u32,
    language: Language,
    /// Its place in the parser's list.
    position: u32,
    tokens: std::ops::Range<usize>,
}

impl Input {
    /// Whether it is written in a language of clauses.
    pub(crate) fn is_cnf(&self) -> bool {
        matches!(self.language, Language::Cnf | Language::Tcf)
    }
}

struct Entry {
    declaration: Declaration,
    /// Whether the problem gives its type.
    declared: bool,
    /// The symbol before it with the same name, which untyped problems may use at several arities.
    namesake: Option<u32>,
}

/// A first-order problem. Its symbols are the uninterpreted ones.
///
/// It may extend a base, which a batch shares among its problems. The base's formulae and symbols come first
/// and keep their numbers.
#[derive(Default)]
pub(crate) struct Theory<'a> {
    base: Option<&'a Theory<'a>>,
    /// None if it was not read, but built.
    problem: Option<&'a Problem>,
    /// If it was built from a script, the words of that, and what a proof calls its first formulae.
    pub(crate) words: Option<Words>,
    pub(crate) labels: Vec<String>,
    /// The patterns that the script gives its formulae. Each is the quantifiers of its variables, and then its terms.
    pub(crate) patterns: FxHashMap<u32, Vec<Box<[Token]>>>,
    /// The numbers of formulae and symbols in the base.
    first_input: u32,
    first_symbol: u32,
    inputs: Vec<Input>,
    tokens: Vec<Token>,
    symbols: Vec<Entry>,
    /// The last symbol with each of the problem's names.
    by_name: Vec<Option<u32>>,
    /// The declared sorts, with the base's.
    sorts: Vec<Arc<str>>,
    /// The formulae that are not plain axioms, with the base's.
    particular: Vec<u32>,
    /// The names of the free variables of each conjecture that has any.
    closures: FxHashMap<u32, String>,
    /// The numerals of arithmetic, with the base's.
    numbers: Vec<(Rational, Sort)>,
    /// The symbol for each value and kind of numeral in CNF and FOF.
    numerals: FxHashMap<(Rational, Sort), u32>,
    /// With the base's.
    arrays: Vec<arrays::Array>,
    array_axioms: FxHashMap<u32, String>,
    favoured: Vec<u32>,
    /// Whether each conjecture is negated by itself.
    pub(crate) any_conjecture: bool,
    pub(crate) conjecture_is_question: bool,
    /// Whether a formula has `$answer`.
    has_answers: bool,
    /// Whether it says less than the problem, so that its models do not count.
    is_weaker: bool,
    typed: bool,
    arithmetic: bool,
    triggers: OnceLock<sine::Triggers>,
    /// Its axioms, as the network ranks them.
    ranking: OnceLock<Vec<u32>>,
}

impl<'a> Theory<'a> {
    /// Refuses a problem beyond monomorphic first-order logic.
    pub(crate) fn new(problem: &'a Problem) -> Result<Theory<'a>, Refusal> {
        read::read(None, problem)
    }

    /// This theory and the formulae of `problem`. Only the latter are read.
    pub(crate) fn extend(&'a self, problem: &'a Problem) -> Result<Theory<'a>, Refusal> {
        read::read(Some(self), problem)
    }

    /// What it was read from, itself before its base.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &'a Problem> {
        self.layers().filter_map(|layer| layer.problem)
    }

    /// Makes every selection start from these formulae too, such as those that earlier proofs used.
    pub(crate) fn favour(&mut self, inputs: Vec<u32>) {
        self.favoured = inputs;
    }

    /// The number of formulae, type declarations aside.
    pub(crate) fn len(&self) -> usize {
        self.first_input as usize + self.inputs.len()
    }

    pub(crate) fn symbol_count(&self) -> usize {
        self.first_symbol as usize + self.symbols.len()
    }

    pub(crate) fn is_typed(&self) -> bool {
        self.typed
    }

    /// Whether a numeric sort occurs, if only in a declaration.
    pub(crate) fn has_arithmetic(&self) -> bool {
        self.arithmetic
    }

    /// The value and the sort of a [`Token::Numeral`].
    pub(crate) fn number(&self, index: u32) -> &(Rational, Sort) {
        &self.numbers[index as usize]
    }

    /// Whether a proof should come with an answer.
    pub(crate) fn is_question(&self) -> bool {
        self.conjecture_asks() || self.layers().any(|layer| layer.has_answers)
    }

    /// Whether there is just one conjecture, and it is a question.
    pub(crate) fn conjecture_asks(&self) -> bool {
        let roles = self.particular.iter().map(|&index| self.input(index).role);
        let asks = |role| role == Role::Question || self.conjecture_is_question;
        roles.filter(|role| role.is_conjecture()).map(asks).eq([true])
    }

    /// Whether a model of it is one of the problem.
    pub(crate) fn is_faithful(&self) -> bool {
        // The axioms of arrays have models that lack some functions.
        self.arrays.is_empty() && self.layers().all(|layer| !layer.is_weaker)
    }

    /// This theory, its base, and so on.
    fn layers(&self) -> impl Iterator<Item = &Theory<'a>> {
        std::iter::successors(Some(self), |layer| layer.base)
    }

    fn owner(&self, index: u32) -> &Theory<'a> {
        self.base.filter(|_| index < self.first_input).map_or(self, |base| base.owner(index))
    }

    pub(crate) fn input(&self, index: u32) -> &Input {
        let owner = self.owner(index);
        &owner.inputs[(index - owner.first_input) as usize]
    }

    pub(crate) fn tokens(&self, index: u32) -> &[Token] {
        &self.owner(index).tokens[self.input(index).tokens.clone()]
    }

    /// The symbol occurrences of a formula.
    pub(crate) fn symbols_of(&self, index: u32) -> impl Iterator<Item = u32> {
        self.tokens(index).iter().filter_map(|token| match token {
            Token::Symbol(number) => Some(*number),
            _ => None,
        })
    }

    /// A formula as it is written.
    pub(crate) fn annotated(&self, index: u32) -> Annotated<'a> {
        let position = self.input(index).position as usize;
        self.owner(index).problem.and_then(|it| it.formula(position)).expect("the input was read")
    }

    /// The universal closure of a conjecture as it is written, in parentheses.
    pub(crate) fn closure(&self, index: u32) -> String {
        let formula = self.annotated(index).formula();
        match self.owner(index).closures.get(&index) {
            Some(variables) => format!("(! [{variables}] : ({formula}))"),
            None => format!("({formula})"),
        }
    }

    fn entry(&self, number: u32) -> &Entry {
        match self.base {
            Some(base) if number < self.first_symbol => base.entry(number),
            _ => &self.symbols[(number - self.first_symbol) as usize],
        }
    }

    pub(crate) fn symbol(&self, number: u32) -> &Declaration {
        &self.entry(number).declaration
    }

    fn last_named(&self, spelling: &str) -> Option<u32> {
        self.layers().find_map(|layer| layer.by_name[layer.problem?.find_name(spelling)?.index()])
    }

    /// Whether the problem gives a type to the symbol of this spelling.
    pub(crate) fn declares(&self, spelling: &str) -> bool {
        self.words.is_some() || self.last_named(spelling).is_some_and(|number| self.entry(number).declared)
    }

    /// Whether anything in the problem is spelt so.
    pub(crate) fn has_name(&self, spelling: &str) -> bool {
        self.problems().any(|problem| problem.find_name(spelling).is_some())
    }

    pub(crate) fn sort_name(&self, sort: Sort) -> &str {
        Sort::BUILT_IN
            .get(sort.index())
            .copied()
            .unwrap_or_else(|| &self.sorts[sort.index() - Sort::BUILT_IN.len()])
    }

    /// The sorts after the built-in ones, in the order of their numbers.
    pub(crate) fn declared_sorts(&self) -> impl Iterator<Item = &str> {
        self.sorts.iter().map(|name| &**name)
    }
}
