//! From shared SMT-LIB terms to the tokens of first-order formulae.
//!
//! An atom with a conditional in it splits into a case for each branch. A formula as an argument is a conditional
//! between two constants, and a variable of sort `Bool` is only ever asked whether it `holds`, so no axiom has to say
//! that there are just two truth values. What would be repeated too often, or nest too deep, gets a name.

use formats::smtlib::{self, Function, Op, Term, Terms, Words};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use solvers::number::Rounding;
use tptp_parser::quote;

use super::Claim;
use crate::input::{Role, Theory, Token};
use crate::logic::arithmetic::Operation;
use crate::logic::{Declaration, Junctor, Origin, Quantifier, Sort};

/// A repeated term with more symbols is named, and so is any term of this height.
const HEAVIEST: usize = 60;
const HIGHEST: usize = 300;
/// The most conditions that an atom splits on. Further conditionals are named.
const MOST_SPLITS: usize = 3;
const MOST_TOKENS: usize = 50_000_000;

/// The weight and height are those of the term with its parts named.
#[derive(Default)]
struct Facts {
    free: SmallVec<[Term; 4]>,
    uses: usize,
    weight: usize,
    height: usize,
    is_named: bool,
}

/// The sort of truth values, its two constants, and the predicate that tells them apart.
#[derive(Clone, Copy)]
struct Truths {
    sort: Sort,
    values: [Token; 2],
    holds: Token,
}

/// The conditions that an atom has split on, with their truth in the case at hand.
type Case = SmallVec<[(Term, bool); MOST_SPLITS]>;
/// A term, and whether it stands as an argument rather than as a formula.
type Occurrence = (Term, bool);

struct Lowering<'a> {
    terms: &'a Terms,
    words: &'a Words,
    facts: FxHashMap<Term, Facts>,
    theory: Theory<'static>,
    sorts: FxHashMap<smtlib::Sort, Sort>,
    symbols: FxHashMap<Function, Token>,
    truths: Option<Truths>,
    names: FxHashMap<Occurrence, Token>,
    undefined: Vec<Occurrence>,
    /// The term whose definition is being written, and which therefore does not go by its name.
    defining: Option<Term>,
    bound: Vec<Term>,
    tokens: Vec<Token>,
    written: usize,
}

pub(super) fn lower(terms: &Terms, claims: &[Claim]) -> Option<Theory<'static>> {
    let (theory, sorts, symbols, truths, names, undefined, defining, bound, tokens, written) =
        Default::default();
    let (facts, words) = (facts(terms, claims), Words::new(terms));
    let mut lowering = Lowering {
        terms,
        words: &words,
        facts,
        theory,
        sorts,
        symbols,
        truths,
        names,
        undefined,
        defining,
        bound,
        tokens,
        written,
    };
    for &(formula, role) in claims {
        lowering.formula(formula)?;
        lowering.finish(role)?;
    }
    while let Some(occurrence) = lowering.undefined.pop() {
        lowering.define(occurrence)?;
    }
    if let Some(Truths { values: [no, yes], holds, .. }) = lowering.truths {
        lowering
            .theory
            .add_formula(Role::Axiom, &[Token::Junction(Junctor::And, 2), holds, yes, Token::Not, holds, no]);
    }
    let theory = lowering.theory;
    Some(Theory { words: Some(words), ..theory })
}

fn facts(terms: &Terms, claims: &[Claim]) -> FxHashMap<Term, Facts> {
    let all = terms.within(claims.iter().map(|claim| claim.0));
    let mut facts = FxHashMap::from_iter(all.iter().map(|&term| (term, Facts::default())));
    // A condition is written once for each of its two cases.
    let copies = |term: Term, at: usize, part: Term| match terms.op(term) {
        Op::Ite => 1 + usize::from(at == 0),
        Op::Apply(_) => 1 + usize::from(terms.sort(part) == smtlib::Sort::Bool),
        _ => 1,
    };
    for &term in &all {
        for (at, &part) in terms.arguments(term).iter().enumerate() {
            facts.entry(part).or_default().uses += copies(term, at, part);
        }
    }
    for &term in &all {
        let (op, parts) = (terms.op(term), terms.arguments(term));
        let mut own = Facts { uses: facts[&term].uses, weight: 1, ..Facts::default() };
        own.free.extend(matches!(op, Op::Variable(_)).then_some(term));
        for (at, &part) in parts.iter().enumerate() {
            own.free.extend_from_slice(&facts[&part].free);
            own.weight += copies(term, at, part) * facts[&part].weight;
            own.height = own.height.max(facts[&part].height + 1);
        }
        own.free.sort_unstable();
        own.free.dedup();
        if matches!(op, Op::Forall | Op::Exists) {
            own.free.retain(|variable| !parts[..parts.len() - 1].contains(variable));
        }
        if own.uses > 1 && own.weight > HEAVIEST + own.free.len() || own.height >= HIGHEST {
            (own.is_named, own.weight, own.height) = (true, 1 + own.free.len(), 0);
        }
        facts.insert(term, own);
    }
    facts
}

impl Lowering<'_> {
    fn finish(&mut self, role: Role) -> Option<()> {
        self.theory.add_formula(role, &self.tokens);
        self.written += self.tokens.drain(..).len();
        self.bound.clear();
        (self.written < MOST_TOKENS).then_some(())
    }

    fn is_formula(&self, term: Term) -> bool {
        self.terms.sort(term) == smtlib::Sort::Bool
    }

    fn is_named(&self, term: Term) -> bool {
        self.facts[&term].is_named && self.defining != Some(term)
    }

    fn symbol(&mut self, name: &str, arguments: &[Sort], result: Sort) -> Token {
        let (origin, arguments) = (Origin::Input(quote(name).into()), arguments.into());
        self.theory.add_symbol(Declaration { origin, arguments, result, distinct: false })
    }

    fn truths(&mut self) -> Option<Truths> {
        if self.truths.is_none() {
            let sort = self.theory.add_sort(&quote(self.words.sort(smtlib::Sort::Bool)))?;
            let values = Words::TRUTHS.map(|name| self.symbol(name, &[], sort));
            self.truths =
                Some(Truths { sort, values, holds: self.symbol(Words::HOLDS, &[sort], Sort::BOOLEAN) });
        }
        self.truths
    }

    /// The sort that a term has as an argument.
    fn sort(&mut self, term: Term) -> Option<Sort> {
        match self.terms.sort(term) {
            smtlib::Sort::Bool => self.truths().map(|truths| truths.sort),
            smtlib::Sort::Int => Some(Sort::INTEGER),
            smtlib::Sort::Real => Some(Sort::REAL),
            sort => self.sorts.get(&sort).copied().or_else(|| {
                let new = self.theory.add_sort(&quote(self.words.sort(sort)))?;
                Some(*self.sorts.entry(sort).or_insert(new))
            }),
        }
    }

    fn declare(&mut self, name: &str, arguments: &[Term], (term, is_argument): Occurrence) -> Option<Token> {
        let arguments = arguments.iter().map(|&it| self.sort(it)).collect::<Option<Vec<_>>>()?;
        let result = if is_argument { self.sort(term)? } else { Sort::BOOLEAN };
        Some(self.symbol(name, &arguments, result))
    }

    fn variable(&self, variable: Term) -> Token {
        Token::Bound(self.bound.iter().rposition(|&it| it == variable).expect("claims are closed") as u32)
    }

    fn bind(&mut self, quantifier: Quantifier, variables: &[Term]) -> Option<()> {
        for &variable in variables {
            let sort = self.sort(variable)?;
            self.tokens.push(Token::Quantifier(quantifier, sort));
            self.bound.push(variable);
        }
        Some(())
    }

    /// Writes a new symbol on the free variables.
    fn name(&mut self, occurrence: Occurrence) -> Option<()> {
        let free = self.facts[&occurrence.0].free.clone();
        if !self.names.contains_key(&occurrence) {
            let name = self.declare(&format!("name|{}|", self.names.len()), &free, occurrence)?;
            self.names.insert(occurrence, name);
            self.undefined.push(occurrence);
        }
        self.tokens.push(self.names[&occurrence]);
        free.into_iter().for_each(|variable| self.tokens.push(self.variable(variable)));
        Some(())
    }

    fn define(&mut self, occurrence @ (term, is_argument): Occurrence) -> Option<()> {
        self.bind(Quantifier::Forall, &self.facts[&term].free.clone())?;
        let start = self.tokens.len();
        self.tokens.push(if is_argument { Token::Equal } else { Token::Equivalent });
        self.name(occurrence)?;
        self.defining = Some(term);
        if is_argument {
            let head = self.tokens.split_off(start);
            self.atom(&head, &[term], &Case::new())?;
        } else {
            self.formula(term)?;
        }
        self.finish(Role::Axiom)
    }

    /// The symbol at the top of an application, or as many of them as make it binary.
    fn head(&mut self, term: Term) -> Option<SmallVec<[Token; 2]>> {
        let (terms, arguments) = (self.terms, self.terms.arguments(term));
        let operation = match terms.op(term) {
            Op::Apply(function) if !self.symbols.contains_key(&function) => {
                let occurrence = (term, !self.is_formula(term));
                let symbol = self.declare(self.words.function(function), arguments, occurrence)?;
                self.symbols.insert(function, symbol);
                return self.head(term);
            }
            Op::Apply(function) => return Some(SmallVec::from_elem(self.symbols[&function], 1)),
            Op::Equal => return Some(SmallVec::from_elem(Token::Equal, 1)),
            Op::Distinct => return Some(SmallVec::from_elem(Token::Distinct(arguments.len() as u32), 1)),
            Op::Number(number) => {
                let (value, sort) = (terms.number(number).clone().into(), self.sort(term)?);
                return Some(SmallVec::from_elem(self.theory.add_number(value, sort), 1));
            }
            Op::AtMost => Operation::LessEq,
            Op::Less => Operation::Less,
            Op::Negate => Operation::Minus,
            Op::Add => Operation::Sum,
            Op::Multiply => Operation::Product,
            Op::Divide => Operation::Quotient,
            Op::Div => Operation::IntegralQuotient(Rounding::Euclidean),
            Op::Mod => Operation::Remainder(Rounding::Euclidean),
            Op::Abs => Operation::Abs,
            Op::ToReal => Operation::ToReal,
            Op::ToInt => Operation::ToInt,
            Op::IsInt => Operation::IsInt,
            op => unreachable!("{op:?} is no application"),
        };
        Some(SmallVec::from_elem(Token::Operation(operation), arguments.len() + 1 - operation.arity()))
    }

    fn formula(&mut self, formula: Term) -> Option<()> {
        let (op, parts) = (self.terms.op(formula), self.terms.arguments(formula));
        let connective = match op {
            _ if self.written + self.tokens.len() > MOST_TOKENS => return None,
            _ if self.is_named(formula) => return self.name((formula, false)),
            Op::Truth(holds) => Token::Junction(Junctor::And.signed(holds), 0),
            Op::Not => Token::Not,
            Op::And | Op::Or => Token::Junction(Junctor::And.signed(op == Op::And), parts.len() as u32),
            Op::Equal if self.is_formula(parts[0]) => Token::Equivalent,
            // No three truth values differ.
            Op::Distinct if self.is_formula(parts[0]) => {
                self.tokens.push(Token::Junction(Junctor::Or, 0));
                return Some(());
            }
            Op::Ite => {
                return self.split(parts[0], |this, holds| this.formula(parts[2 - usize::from(holds)]));
            }
            Op::Variable(_) => {
                let atom = [self.truths()?.holds, self.variable(formula)];
                self.tokens.extend(atom);
                return Some(());
            }
            Op::Forall | Op::Exists => {
                let ((&body, variables), outer) = (parts.split_last()?, self.bound.len());
                self.bind(Quantifier::Forall.signed(op == Op::Forall), variables)?;
                self.formula(body)?;
                self.terms.patterns(body).iter().try_for_each(|pattern| self.pattern(pattern))?;
                self.bound.truncate(outer);
                return Some(());
            }
            _ => return self.head(formula).and_then(|head| self.atom(&head, parts, &Case::new())),
        };
        self.tokens.push(connective);
        parts.iter().try_for_each(|&part| self.formula(part))
    }

    /// Notes a pattern of the formula at hand, if its terms are in the claims and are written there as they stand.
    fn pattern(&mut self, pattern: &[Term]) -> Option<()> {
        let is_plain = |term: Term| {
            let facts = self.facts.get(&term).filter(|it| it.free.iter().all(|it| self.bound.contains(it)));
            facts.is_some_and(|it| !it.is_named && it.weight <= HEAVIEST)
                && self.terms.op(term) != Op::Ite
                && self.terms.arguments(term).iter().all(|&it| !self.is_formula(it))
        };
        let is_application = |&term: &Term| matches!(self.terms.op(term), Op::Apply(_)) && is_plain(term);
        if !pattern.is_empty()
            && pattern.iter().all(is_application)
            && self.terms.within(pattern.to_vec()).into_iter().all(is_plain)
        {
            let (start, bound) = (self.tokens.len(), std::mem::take(&mut self.bound));
            self.bind(Quantifier::Forall, &bound)?;
            for &term in pattern {
                self.head(term)
                    .and_then(|head| self.atom(&head, self.terms.arguments(term), &Case::new()))?;
            }
            self.written += self.tokens.len() - start;
            let tokens = self.tokens.drain(start..).collect();
            self.theory.patterns.entry(self.theory.len() as u32).or_default().push(tokens);
        }
        Some(())
    }

    fn split(&mut self, condition: Term, mut case: impl FnMut(&mut Self, bool) -> Option<()>) -> Option<()> {
        self.tokens.push(Token::Junction(Junctor::And, 2));
        [true, false].into_iter().try_for_each(|holds| {
            self.tokens.push(Token::Junction(Junctor::Or, 2));
            self.tokens.extend(holds.then_some(Token::Not));
            self.formula(condition).and_then(|()| case(self, holds))
        })
    }

    fn atom(&mut self, head: &[Token], arguments: &[Term], case: &Case) -> Option<()> {
        match arguments.iter().find_map(|&argument| self.condition(argument, case)) {
            Some(condition) if case.len() < MOST_SPLITS => self.split(condition, |this, holds| {
                this.atom(head, arguments, &case.iter().copied().chain([(condition, holds)]).collect())
            }),
            _ => {
                self.tokens.extend(head);
                arguments.iter().try_for_each(|&argument| self.term(argument, case))
            }
        }
    }

    fn truth(&self, formula: Term, case: &Case) -> Option<bool> {
        let decided = || case.iter().find(|it| it.0 == formula).map(|it| it.1);
        if let Op::Truth(holds) = self.terms.op(formula) { Some(holds) } else { decided() }
    }

    /// The first condition within an argument that the case leaves open.
    fn condition(&self, term: Term, case: &Case) -> Option<Term> {
        let parts = self.terms.arguments(term);
        match self.terms.op(term) {
            _ if self.is_formula(term) => self.truth(term, case).is_none().then_some(term),
            _ if self.is_named(term) => None,
            Op::Ite => (self.truth(parts[0], case))
                .map_or(Some(parts[0]), |holds| self.condition(parts[2 - usize::from(holds)], case)),
            _ => parts.iter().find_map(|&part| self.condition(part, case)),
        }
    }

    fn term(&mut self, term: Term, case: &Case) -> Option<()> {
        let (op, parts) = (self.terms.op(term), self.terms.arguments(term));
        let is_formula = self.is_formula(term);
        let condition = if is_formula { Some(term) } else { (op == Op::Ite).then(|| parts[0]) };
        let token = match condition.map(|it| self.truth(it, case)) {
            Some(Some(holds)) if is_formula => self.truths()?.values[usize::from(holds)],
            _ if self.is_named(term) => return self.name((term, true)),
            Some(Some(holds)) => return self.term(parts[2 - usize::from(holds)], case),
            Some(None) => return self.name((term, true)),
            None if matches!(op, Op::Variable(_)) => self.variable(term),
            None => {
                let head = self.head(term)?;
                self.tokens.extend(head);
                return parts.iter().try_for_each(|&part| self.term(part, case));
            }
        };
        self.tokens.push(token);
        Some(())
    }
}
