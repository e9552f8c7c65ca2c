//! Types terms, and turns them into the few operators of the flat model.

use super::hierarchy::{Entity, Hierarchy, Place, Scope};
use super::syntax::{Term, TermId};
use crate::model::{ExprId, Exprs, Op, Type, Value, Word};
use crate::source::{Fault, Span};

const OUT_OF_BOUNDS: &str = "this index can be outside the bounds of the array";
/// A `case` of more branches becomes a tree, since each link of a chain holds all the symbols below it.
const LONG_CASE: usize = 256;

impl Hierarchy<'_> {
    pub(super) fn integer(&mut self, term: TermId, scope: Scope) -> Result<i128, Fault> {
        let id = self.lower(term, scope)?;
        self.at(self.program.terms.span(term)).constant(id)
    }

    pub(super) fn range(&mut self, low: TermId, high: TermId, scope: Scope) -> Result<Type, Fault> {
        let range = Type::range(self.integer(low, scope)?, self.integer(high, scope)?);
        let span = self.program.terms.span(low).to(self.program.terms.span(high));
        if range.has_numbers() { Ok(range) } else { span.fault("this range is empty") }
    }

    pub(super) fn at(&mut self, span: Span) -> Builder<'_> {
        Builder { exprs: &mut self.model.exprs, span }
    }

    pub(super) fn lower(&mut self, term: TermId, scope: Scope) -> Result<ExprId, Fault> {
        let span = self.program.terms.span(term);
        if let Some(known) = self.lowered.get(&(term, scope)) {
            return known.map_or_else(|| span.fault("this definition depends on itself"), Ok);
        }
        self.lowered.insert((term, scope), None);
        let id = self.deeper(span, |this| this.lower_anew(term, scope, span))?;
        self.lowered.insert((term, scope), Some(id));
        Ok(id)
    }

    fn lower_all(&mut self, terms: &[TermId], scope: Scope) -> Result<Vec<ExprId>, Fault> {
        terms.iter().map(|&term| self.lower(term, scope)).collect()
    }

    fn lower_anew(&mut self, term: TermId, scope: Scope, span: Span) -> Result<ExprId, Fault> {
        let terms = &self.program.terms;
        match terms[term] {
            Term::Number(number) => Ok(self.model.exprs.number(number)),
            Term::Boolean(truth) => Ok(self.model.exprs.constant(Value::Number(truth.into()), Type::BOOLEAN)),
            Term::Word(word, number) => {
                Ok(self.model.exprs.constant(Value::Number(number), Type::word(word)))
            }
            Term::Name(_) | Term::Field(..) | Term::Index(..) => {
                let place = self.resolve(term, scope)?;
                self.read(place, scope, span)
            }
            Term::Next(_) if scope.is_next => span.fault("`next` cannot stand inside `next`"),
            Term::Next(inner) => self.lower(inner, Scope { is_next: true, ..scope }),
            Term::Bits(word, high, low) => {
                let (high, low) = (self.integer(high, scope)?, self.integer(low, scope)?);
                let word = self.lower(word, scope)?;
                self.at(span).bits(word, high, low)
            }
            Term::Case(ref branches) => {
                let mut lowered = Vec::new();
                for &(condition, value) in branches {
                    let id = self.lower(condition, scope)?;
                    lowered.push((self.at(terms.span(condition)).truth(id)?, self.lower(value, scope)?));
                }
                self.at(span).case(&lowered, "the conditions of this `case` do not cover all states")
            }
            Term::Set(ref members) => {
                let members = self.lower_all(members, scope)?;
                self.at(span).union(&members)
            }
            Term::Apply("..", ref ends) => {
                let range = self.range(ends[0], ends[1], scope)?;
                Ok(self.model.exprs.apply(Op::Range, &[], Type { is_set: true, ..range }))
            }
            Term::Apply(operator, ref operands) => {
                let operands = self.lower_all(operands, scope)?;
                self.at(span).apply(operator, &operands)
            }
            Term::Temporal(paths, operator, ref operands) => {
                let operands = self.lower_all(operands, scope)?;
                operands.iter().try_for_each(|&operand| self.at(span).truth(operand).map(drop))?;
                Ok(self.model.exprs.condition(Op::Temporal(paths, operator), &operands))
            }
        }
    }

    pub(super) fn read(&mut self, place: Place, scope: Scope, span: Span) -> Result<ExprId, Fault> {
        let entity = match place {
            Place::Fixed(entity) => entity,
            Place::Choice(choices, span) => {
                let branches = choices
                    .into_iter()
                    .map(|(condition, place)| Ok((condition, self.read(place, scope, span)?)));
                let branches = branches.collect::<Result<Vec<_>, _>>()?;
                return self.at(span).case(&branches, OUT_OF_BOUNDS);
            }
        };
        let model = &mut self.model;
        let id = match entity {
            Entity::Variable(index) => model.exprs.variable(&model.variables, index, scope.is_next),
            Entity::Symbol(symbol) => model.exprs.value(Value::Symbol(symbol)),
            Entity::Term(term, instance) => self.lower(term, Scope { instance, ..scope })?,
            Entity::Running(process) => self.running(process),
            Entity::OutOfBounds(span) => self.at(span).failure(OUT_OF_BOUNDS),
            Entity::Instance(_) => return span.fault("this is an instance of a module, not a value"),
            Entity::Array(..) => return span.fault("a whole array is not supported here; use its elements"),
        };
        if scope.is_next && self.model.exprs[id].reads.input {
            return span.fault("an input has no next value");
        }
        Ok(id)
    }

    pub(super) fn running(&mut self, process: usize) -> ExprId {
        let model = &mut self.model;
        let Some(selector) = model.selector else { return model.exprs.constant(Value::TRUE, Type::BOOLEAN) };
        let name = model.variables[selector].domain.value(process as i128).expect("each process has a name");
        let operands = [model.exprs.variable(&model.variables, selector, false), model.exprs.value(name)];
        model.exprs.condition(Op::Equal, &operands)
    }
}

/// Makes well-typed expressions for one place in the source.
pub(super) struct Builder<'a> {
    exprs: &'a mut Exprs,
    span: Span,
}

impl Builder<'_> {
    fn of(&self, id: ExprId) -> Type {
        self.exprs[id].of
    }

    fn mismatch<T>(&self, wanted: &str, id: ExprId) -> Result<T, Fault> {
        self.span.fault(format!("expected {wanted} here, found {}", self.of(id).describe()))
    }

    pub(super) fn truth(&self, id: ExprId) -> Result<ExprId, Fault> {
        if self.of(id).is_condition() { Ok(id) } else { self.mismatch("a boolean", id) }
    }

    fn constant(&self, id: ExprId) -> Result<i128, Fault> {
        match self.exprs.as_constant(id) {
            Some(Value::Number(number)) => Ok(number),
            _ => self.span.fault("expected a constant number here"),
        }
    }

    fn word(&self, id: ExprId) -> Result<Word, Fault> {
        self.of(id).word.filter(|_| !self.of(id).is_set).map_or_else(|| self.mismatch("a word", id), Ok)
    }

    fn timeless(&self, operands: &[ExprId]) -> Result<(), Fault> {
        if operands.iter().any(|&operand| self.exprs[operand].reads.time()) {
            return self
                .span
                .fault("only `!`, `&`, `|`, `xor`, `xnor`, `->` and `<->` apply to temporal formulae");
        }
        Ok(())
    }

    pub(super) fn join(&self, a: Type, b: Type) -> Result<Type, Fault> {
        let element = |of| Type { is_set: false, ..of }.describe();
        a.join(b).map_or_else(|| self.span.fault(format!("{} and {} do not mix", element(a), element(b))), Ok)
    }

    /// The type that two single values share.
    fn common(&self, a: ExprId, b: ExprId) -> Result<Type, Fault> {
        let of = self.join(self.of(a), self.of(b))?;
        if of.is_set { self.span.fault("a set can only be assigned, or stand after `in`") } else { Ok(of) }
    }

    fn numeric(&self, a: ExprId, b: ExprId) -> Result<Type, Fault> {
        let of = self.common(a, b)?;
        if of.has_symbols { self.span.fault("expected numbers here, found a symbolic value") } else { Ok(of) }
    }

    fn failure(&mut self, message: &'static str) -> ExprId {
        self.exprs.apply(Op::Failure(self.span, message), &[], Type::NOTHING)
    }

    pub(super) fn choose(
        &mut self,
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    ) -> Result<ExprId, Fault> {
        let operands = [self.truth(condition)?, then, otherwise];
        self.timeless(&operands)?;
        let of = self.join(self.of(then), self.of(otherwise))?;
        Ok(self.exprs.apply(Op::IfThenElse, &operands, of))
    }

    fn case(&mut self, branches: &[(ExprId, ExprId)], if_none: &'static str) -> Result<ExprId, Fault> {
        if branches.len() > LONG_CASE {
            let merge = |pair: &[(ExprId, ExprId)]| match *pair {
                [(first, then), (second, otherwise)] => {
                    Ok((self.apply("|", &[first, second])?, self.choose(first, then, otherwise)?))
                }
                _ => Ok(pair[0]),
            };
            let merged = branches.chunks(2).map(merge).collect::<Result<Vec<_>, Fault>>()?;
            return self.case(&merged, if_none);
        }
        let none = self.failure(if_none);
        branches
            .iter()
            .try_rfold(none, |otherwise, &(condition, then)| self.choose(condition, then, otherwise))
    }

    fn union(&mut self, members: &[ExprId]) -> Result<ExprId, Fault> {
        if let [only] = *members {
            return Ok(only);
        }
        self.timeless(members)?;
        let of = members.iter().try_fold(Type::NOTHING, |all, &member| self.join(all, self.of(member)))?;
        Ok(self.exprs.apply(Op::Union, members, Type { is_set: true, ..of }))
    }

    fn cast(&mut self, id: ExprId, signed: bool, width: i128) -> Result<ExprId, Fault> {
        let Some(word) = Word::new(signed, width) else { return self.span.fault("a word has 1 to 64 bits") };
        Ok(self.exprs.apply(Op::Cast, &[id], Type::word(word)))
    }

    fn bits(&mut self, id: ExprId, high: i128, low: i128) -> Result<ExprId, Fault> {
        if low < 0 || low > high || high >= self.word(id)?.width.into() {
            return self.span.fault(format!("{} has no bits {high} down to {low}", self.of(id).describe()));
        }
        let amount = self.exprs.number(low);
        let shifted = self.apply(">>", &[id, amount])?;
        self.cast(shifted, false, high - low + 1)
    }

    fn concatenate(&mut self, high: ExprId, low: ExprId) -> Result<ExprId, Fault> {
        let (upper, lower) = (i128::from(self.word(high)?.width), i128::from(self.word(low)?.width));
        let operands = [self.cast(high, false, upper + lower)?, self.exprs.number(lower)];
        let low = self.cast(low, false, lower)?;
        let halves = [self.apply("<<", &operands)?, self.cast(low, false, upper + lower)?];
        self.apply("|", &halves)
    }

    /// A signed word keeps its sign when it shrinks.
    fn resize(&mut self, id: ExprId, to: i128) -> Result<ExprId, Fault> {
        let Word { signed, width } = self.word(id)?;
        let (top, mut kept) = (i128::from(width) - 1, id);
        if signed && (1..=top).contains(&to) {
            kept = self.bits(id, top, top)?;
            if to > 1 {
                let low = self.bits(id, to - 2, 0)?;
                kept = self.concatenate(kept, low)?;
            }
        }
        self.cast(kept, signed, to)
    }

    fn bitwise(&mut self, op: Op, operands: &[ExprId]) -> Result<ExprId, Fault> {
        let mut of = self.common(operands[0], operands[operands.len() - 1])?;
        if of.word.is_none() {
            operands.iter().try_for_each(|&operand| self.truth(operand).map(drop))?;
            of = Type::BOOLEAN;
        }
        Ok(self.exprs.apply(op, operands, of))
    }

    fn arithmetic(&mut self, op: Op, a: ExprId, b: ExprId) -> Result<ExprId, Fault> {
        let mut of = self.numeric(a, b)?;
        if of.word.is_none() {
            of = interval(op, self.of(a), self.of(b));
            if of.width() > 64 {
                return self.span.fault("the result here may not fit in 64 bits");
            }
        }
        let result = self.exprs.apply(op, &[a, b], of);
        if !matches!(op, Op::Divide | Op::Remainder) {
            return Ok(result);
        }
        let (zero, failure) = (self.exprs.number(0), self.failure("the divisor here can be zero"));
        let by_zero = self.exprs.condition(Op::Equal, &[b, zero]);
        self.choose(by_zero, failure, result)
    }

    fn negation(&mut self, operator: &str, operands: &[ExprId]) -> Result<ExprId, Fault> {
        let positive = self.apply(operator, operands)?;
        self.bitwise(Op::Not, &[positive])
    }

    fn zero_like(&mut self, id: ExprId) -> ExprId {
        let of = self.of(id).word.map_or(Type::range(0, 0), Type::word);
        self.exprs.constant(Value::FALSE, of)
    }

    pub(super) fn apply(&mut self, operator: &str, operands: &[ExprId]) -> Result<ExprId, Fault> {
        if !matches!(operator, "!" | "&" | "|" | "xor" | "xnor" | "->" | "<->") {
            self.timeless(operands)?;
        }
        match (operator, operands) {
            ("!", _) => self.bitwise(Op::Not, operands),
            ("&", _) => self.bitwise(Op::And, operands),
            ("|", _) => self.bitwise(Op::Or, operands),
            ("xor", _) => self.bitwise(Op::Xor, operands),
            ("xnor" | "<->", _) => self.negation("xor", operands),
            ("->", &[a, b]) => {
                self.bitwise(Op::Not, &[a]).and_then(|not_a| self.bitwise(Op::Or, &[not_a, b]))
            }
            ("?", &[condition, then, otherwise]) => self.choose(condition, then, otherwise),
            ("=", &[a, b]) => {
                self.common(a, b)?;
                if self.of(a).is_boolean && self.of(b).has_symbols
                    || self.of(a).has_symbols && self.of(b).is_boolean
                {
                    return self.span.fault("a boolean and a symbolic value do not mix");
                }
                Ok(self.exprs.condition(Op::Equal, operands))
            }
            ("!=", _) => self.negation("=", operands),
            ("<", &[a, b]) | (">", &[b, a]) => {
                self.numeric(a, b).map(|_| self.exprs.condition(Op::Less, &[a, b]))
            }
            ("<=", _) => self.negation(">", operands),
            (">=", _) => self.negation("<", operands),
            ("union", _) => self.union(operands),
            ("in", &[member, set]) => {
                self.join(self.common(member, member)?, self.of(set))?;
                Ok(self.exprs.condition(Op::In, operands))
            }
            ("+", &[a, b]) => self.arithmetic(Op::Add, a, b),
            ("-", &[a, b]) => self.arithmetic(Op::Subtract, a, b),
            ("-", &[a]) => {
                let zero = self.zero_like(a);
                self.arithmetic(Op::Subtract, zero, a)
            }
            ("*", &[a, b]) => self.arithmetic(Op::Multiply, a, b),
            ("/", &[a, b]) => self.arithmetic(Op::Divide, a, b),
            ("mod", &[a, b]) => self.arithmetic(Op::Remainder, a, b),
            ("<<" | ">>", &[word, amount]) => {
                let of = Type::word(self.word(word)?);
                let may_be_negative = self.numeric(amount, amount)?.low < 0;
                let op = if operator == "<<" { Op::ShiftLeft } else { Op::ShiftRight };
                let shifted = self.exprs.apply(op, operands, of);
                if !may_be_negative {
                    return Ok(shifted);
                }
                let (zero, failure) =
                    (self.zero_like(amount), self.failure("the amount of this shift can be negative"));
                let is_negative = self.apply("<", &[amount, zero])?;
                self.choose(is_negative, failure, shifted)
            }
            ("::", &[high, low]) => self.concatenate(high, low),
            _ => self.function(operator, operands),
        }
    }

    fn function(&mut self, name: &str, operands: &[ExprId]) -> Result<ExprId, Fault> {
        match (name, operands) {
            ("toint", &[a]) => {
                let Type { low, high, .. } = self.numeric(a, a)?;
                Ok(self.exprs.apply(Op::Cast, operands, Type::range(low, high)))
            }
            ("bool", &[a]) => {
                let zero = self.zero_like(a);
                self.numeric(a, a).and_then(|_| self.apply("!=", &[a, zero]))
            }
            ("word1", &[a]) => self.cast(self.truth(a)?, false, 1),
            ("signed" | "unsigned", &[a]) => self.cast(a, name == "signed", self.word(a)?.width.into()),
            ("extend", &[a, more]) => self.resize(a, i128::from(self.word(a)?.width) + self.constant(more)?),
            ("resize", &[a, width]) => self.resize(a, self.constant(width)?),
            ("sizeof", &[a]) => Ok(self.exprs.number(self.word(a)?.width.into())),
            ("swconst" | "uwconst", &[a, width]) => {
                let word = self.cast(a, name == "swconst", self.constant(width)?)?;
                let fits = self.constant(word)? == self.constant(a)?;
                if fits { Ok(word) } else { self.span.fault("the number does not fit in this word") }
            }
            ("min" | "max", &[a, b]) => {
                let is_first = self.apply(if name == "min" { "<" } else { ">" }, operands)?;
                self.choose(is_first, a, b)
            }
            ("abs", &[a]) => {
                let zero = self.zero_like(a);
                let (is_negative, negated) = (self.apply("<", &[a, zero])?, self.apply("-", operands)?);
                self.choose(is_negative, negated, a)
            }
            ("count", _) => {
                let zero = self.exprs.number(0);
                operands.iter().try_fold(zero, |sum, &a| self.arithmetic(Op::Add, sum, self.truth(a)?))
            }
            _ => self
                .span
                .fault(format!("the function `{name}` with {} arguments is not supported", operands.len())),
        }
    }
}

/// The values that integer arithmetic can give.
fn interval(op: Op, a: Type, b: Type) -> Type {
    let magnitude = |of: Type| of.low.abs().max(of.high.abs());
    let within = |most: i128, is_signed: bool| Type::range(if is_signed { -most } else { 0 }, most);
    match op {
        _ if !a.has_numbers() || !b.has_numbers() => Type::range(0, 0),
        Op::Add => Type::range(a.low + b.low, a.high + b.high),
        Op::Subtract => Type::range(a.low - b.high, a.high - b.low),
        Op::Divide => within(magnitude(a) / b.low.max(1), a.low < 0 || b.low < 0),
        Op::Remainder => within(magnitude(a).min(magnitude(b) - 1).max(0), a.low < 0),
        _ => {
            let corners = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
            let mut products = corners.map(|(a, b)| a.saturating_mul(b));
            products.sort_unstable();
            Type::range(products[0], products[3])
        }
    }
}
