//! Recursive descent. Line breaks mean nothing, and keywords may be in either case.

use super::names::hint;
use super::syntax::{Agent, Body, Claim, Expr, File, Kind, Knowers, Name, Rule};
use super::tokens::{Class, tokens};
use crate::source::{Fault, Source, Span};
use crate::tokens::{Token, Tokens};
use crate::twis::system::Interval;

const MAX_NESTING: usize = 200;
const MAX_NUMBER: u64 = 1_000_000_000_000_000;

type Parsed<T> = Result<T, Fault>;

pub(super) struct Parser<'a> {
    tokens: Tokens<'a, Class>,
    nesting: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: &'a Source, part: Span) -> Self {
        Parser { tokens: tokens(source, part), nesting: 0 }
    }

    pub(super) fn file(mut self) -> Parsed<File<'a>> {
        let mut file = File::default();
        while self.tokens.peek().kind != Class::End {
            match self.keyword(&["agent", "environment", "group", "proposition", "formula"], "")? {
                "group" => file.groups.push((self.defined()?, self.list(Self::name)?)),
                "proposition" => file.propositions.push((self.defined()?, self.expression()?)),
                "formula" => file.formulae.push((self.defined()?, self.claim()?)),
                word => {
                    let is_environment = word == "environment";
                    file.agents.push(Agent { name: self.name()?, is_environment, body: self.body()? });
                }
            }
        }
        if file.agents.is_empty() { self.tokens.unexpected("`agent`") } else { Ok(file) }
    }

    pub(super) fn lone_claim(mut self) -> Parsed<Claim<'a>> {
        let claim = self.claim()?;
        if self.tokens.peek().kind == Class::End {
            Ok(claim)
        } else {
            self.tokens.unexpected("an operator or the end")
        }
    }

    fn body(&mut self) -> Parsed<Body<'a>> {
        const PARTS: [&str; 7] = ["states", "initial", "clocks", "actions", "protocol", "invariant", "end"];
        let mut body = Body::default();
        loop {
            if self.tokens.ahead(1).text == "->" {
                body.rules.push(self.rule()?);
                continue;
            }
            match self.keyword(&PARTS, "a rule, ")? {
                "states" => body.states.extend(self.list(Self::name)?),
                "initial" => body.initial.extend(self.list(Self::name)?),
                "clocks" => body.clocks.extend(self.list(Self::name)?),
                "actions" => body.actions.extend(self.list(Self::action)?),
                "protocol" => body.protocol.push((self.states()?, self.list(Self::name)?)),
                "invariant" => body.invariants.push((self.states()?, self.disjunction()?)),
                _ => return Ok(body),
            }
        }
    }

    fn action(&mut self) -> Parsed<(Name<'a>, u64)> {
        Ok((self.name()?, if self.clause("weight") { self.number()? } else { 0 }))
    }

    fn states(&mut self) -> Parsed<Vec<Name<'a>>> {
        let states = self.list(Self::name)?;
        self.require(":").map(|()| states)
    }

    fn rule(&mut self) -> Parsed<Rule<'a>> {
        let from = self.name()?;
        self.require("->")?;
        let to = self.name()?;
        self.require("on")?;
        let action = self.name()?;
        let guard = if self.clause("if") { Some(self.disjunction()?) } else { None };
        let resets = if self.clause("reset") { self.list(Self::name)? } else { Vec::new() };
        Ok(Rule { from, to, action, guard, resets })
    }

    fn defined(&mut self) -> Parsed<Name<'a>> {
        let name = self.name()?;
        if self.take(&[":", "="]) { Ok(name) } else { self.tokens.unexpected("`:`") }
    }

    fn claim(&mut self) -> Parsed<Claim<'a>> {
        let start = self.tokens.at;
        let is_universal =
            if self.take(&["forall"]) { Some(true) } else { self.take(&["exists"]).then_some(false) };
        let body = self.expression()?;
        Ok(Claim { is_universal, body, text: self.tokens.text_since(start) })
    }

    fn expression(&mut self) -> Parsed<Expr<'a>> {
        let (left, span) = (self.implication()?, self.tokens.peek().span);
        if !self.take(&["<->"]) {
            return Ok(left);
        }
        Ok(Expr { kind: Kind::Iff(Box::new([left, self.nested(Self::expression)?])), span })
    }

    fn implication(&mut self) -> Parsed<Expr<'a>> {
        let (left, span) = (self.disjunction()?, self.tokens.peek().span);
        if !self.take(&["->"]) {
            return Ok(left);
        }
        Ok(Expr { kind: Kind::Implies(Box::new([left, self.nested(Self::implication)?])), span })
    }

    fn disjunction(&mut self) -> Parsed<Expr<'a>> {
        self.chain(&["|", "||", "or"], Kind::Any, |it| it.chain(&["&", "&&", "and"], Kind::All, Self::until))
    }

    fn chain(
        &mut self,
        marks: &[&str],
        kind: fn(Vec<Expr<'a>>) -> Kind<'a>,
        operand: fn(&mut Self) -> Parsed<Expr<'a>>,
    ) -> Parsed<Expr<'a>> {
        let (mut operands, span) = (vec![operand(self)?], self.tokens.peek().span);
        while self.take(marks) {
            operands.push(operand(self)?);
        }
        Ok(if operands.len() == 1 { operands.remove(0) } else { Expr { kind: kind(operands), span } })
    }

    fn until(&mut self) -> Parsed<Expr<'a>> {
        let (left, operator) = (self.unary()?, self.tokens.peek());
        let kind = match operator.text {
            // The next rule may start from a state of such a name.
            _ if self.tokens.ahead(1).text == "->" => return Ok(left),
            "U" => Kind::Until,
            "R" => Kind::Release,
            _ => return Ok(left),
        };
        self.tokens.at += 1;
        Ok(Expr {
            kind: kind(self.interval()?, Box::new([left, self.nested(Self::until)?])),
            span: operator.span,
        })
    }

    fn unary(&mut self) -> Parsed<Expr<'a>> {
        let Token { text, span, .. } = self.tokens.peek();
        if let Some(kind) = self.atom()? {
            return Ok(Expr { kind, span: self.tokens.since(span) });
        }
        if self.take(&["("]) {
            let inner = self.nested(Self::expression)?;
            return self.require(")").map(|()| inner);
        }
        let kind = if self.take(&["!", "~", "not"]) {
            Kind::Not(self.operand()?)
        } else if self.take(&["true"]) {
            Kind::All(Vec::new())
        } else if self.take(&["false"]) {
            Kind::Any(Vec::new())
        } else if self.tokens.peek().kind != Class::Word {
            return self.tokens.unexpected("a formula");
        } else {
            let name = self.name()?;
            match text {
                "X" => Kind::Next(self.interval()?, self.operand()?),
                "G" => Kind::Always(self.interval()?, self.operand()?),
                "F" => {
                    let truth = Expr { kind: Kind::All(Vec::new()), span };
                    Kind::Until(self.interval()?, Box::new([truth, *self.operand()?]))
                }
                _ if matches!(self.tokens.peek().text, "[" | "(") => self.knowledge(name)?,
                _ => Kind::Word(name),
            }
        };
        Ok(Expr { kind, span })
    }

    fn operand(&mut self) -> Parsed<Box<Expr<'a>>> {
        self.nested(Self::unary).map(Box::new)
    }

    /// The atoms that their second token gives away, so that an agent or a clock may have an operator's name.
    fn atom(&mut self) -> Parsed<Option<Kind<'a>>> {
        const MARKS: [&str; 9] = [".", "does", "<", "<=", "=", "==", "!=", ">=", ">"];
        let mark = MARKS.into_iter().find(|mark| self.tokens.ahead(1).text.eq_ignore_ascii_case(mark));
        let Some(mark) = mark.filter(|_| self.tokens.peek().kind == Class::Word) else { return Ok(None) };
        let name = self.name()?;
        self.tokens.at += 1;
        match mark {
            "." => return Ok(Some(Kind::At(name, self.name()?))),
            "does" => return Ok(Some(Kind::Does(name, self.name()?))),
            _ => {}
        }
        let constant = self.number()?;
        let (from, to) = match mark {
            "<" => (0, Some(constant)),
            "<=" => (0, Some(constant + 1)),
            ">=" => (constant, None),
            ">" => (constant + 1, None),
            _ => (constant, Some(constant + 1)),
        };
        let kind = Kind::Clock(name, Interval { from, to }, constant);
        Ok(Some(if mark == "!=" { Kind::Not(Box::new(Expr { kind, span: name.span })) } else { kind }))
    }

    fn knowledge(&mut self, operator: Name<'a>) -> Parsed<Kind<'a>> {
        let letter = operator.text.strip_suffix("bar");
        let of = match letter.unwrap_or(operator.text) {
            "K" => Knowers::One,
            "E" => Knowers::Everyone,
            "D" => Knowers::Distributed,
            "C" => Knowers::Common,
            _ => {
                let known = "X, F, G, U, R, K, E, D, C, Kbar, Ebar, Dbar and Cbar";
                return operator.span.fault(format!("`{}` is none of the operators {known}", operator.text));
            }
        };
        if !self.take(&["["]) {
            return self
                .tokens
                .unexpected(&format!("the agents in brackets, as in `{}[Alice] p`", operator.text));
        }
        let group = self.list(Self::name)?;
        self.require("]")?;
        Ok(Kind::Knowledge { of, is_dual: letter.is_some(), group, body: self.operand()? })
    }

    fn interval(&mut self) -> Parsed<Interval> {
        let start = self.tokens.peek().span;
        if !self.take(&["["]) {
            return Ok(Interval::ALL);
        }
        let from = self.number()?;
        self.require(",")?;
        let end = if self.take(&["inf", "infinity", "∞"]) { None } else { Some(self.number()?) };
        let last = self.tokens.peek();
        if !self.take(&[")", "]"]) {
            return self.tokens.unexpected("`)` or `]`");
        }
        let to = end.map(|end| end + u64::from(last.text == "]"));
        if to.is_some_and(|to| to <= from) {
            return start.to(last.span).fault("this interval is empty");
        }
        Ok(Interval { from, to })
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed<Expr<'a>>) -> Parsed<Expr<'a>> {
        if self.nesting == MAX_NESTING {
            return self.tokens.peek().span.fault(format!("this is nested more than {MAX_NESTING} deep"));
        }
        self.nesting += 1;
        let inner = parse(self);
        self.nesting -= 1;
        inner
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(&[","]) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn name(&mut self) -> Parsed<Name<'a>> {
        let Token { kind: Class::Word, text, span } = self.tokens.peek() else {
            return self.tokens.unexpected("a name");
        };
        self.tokens.at += 1;
        Ok(Name { text, span })
    }

    fn number(&mut self) -> Parsed<u64> {
        let digits = self.tokens.peek().text.replace('_', "");
        if self.tokens.peek().kind != Class::Number || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.tokens.unexpected("a whole number, 0 or more");
        }
        let Some(number) = digits.parse().ok().filter(|&number| number <= MAX_NUMBER) else {
            return self.tokens.peek().span.fault("a number may be at most 10^15");
        };
        self.tokens.at += 1;
        Ok(number)
    }

    fn keyword(&mut self, words: &[&'static str], others: &str) -> Parsed<&'static str> {
        if let Some(word) = words.iter().find(|word| self.take(&[word])) {
            return Ok(word);
        }
        let (last, rest) = words.split_last().expect("there are keywords");
        self.tokens.unexpected(&format!("{others}`{}` or `{last}`", rest.join("`, `"))).map_err(
            |mut fault| {
                fault.message += &hint(self.tokens.peek().text, words.iter().copied());
                fault
            },
        )
    }

    /// Takes the keyword of an optional clause, unless it is the state that the next rule starts from.
    fn clause(&mut self, keyword: &str) -> bool {
        self.tokens.ahead(1).text != "->" && self.take(&[keyword])
    }

    fn require(&mut self, text: &str) -> Parsed<()> {
        if self.take(&[text]) { Ok(()) } else { self.tokens.unexpected(&format!("`{text}`")) }
    }

    fn take(&mut self, texts: &[&str]) -> bool {
        let is_one = texts.iter().any(|text| self.tokens.peek().text.eq_ignore_ascii_case(text));
        self.tokens.at += usize::from(is_one);
        is_one
    }
}
