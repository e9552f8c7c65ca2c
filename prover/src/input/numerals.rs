//! Numerals. In CNF and FOF they are individuals that differ if their values do, and arithmetic on them is worked out.

use tptp_parser::{Expr, Kind, Name, NameKind};

use super::{Entry, Refusal, Theory, Token, unsupported};
use crate::logic::arithmetic::{Operation, Rational, Value, parse_numeral, write_numeral};
use crate::logic::{Declaration, Origin, Sort};

pub(super) fn number(place: Expr, name: Name) -> Result<(Rational, Sort), Refusal> {
    let sort = match place.problem().name_kind(name) {
        NameKind::Integer => Sort::INTEGER,
        NameKind::Rational => Sort::RATIONAL,
        _ => Sort::REAL,
    };
    let value = parse_numeral(place.problem().spelling(name));
    Ok((value.ok_or_else(|| unsupported(place, "a numeral of over 10,000 digits"))?, sort))
}

/// The value of a numeral, or of operations on numerals of one kind.
pub(super) fn evaluate(term: Expr) -> Result<(Value, Sort), Refusal> {
    let refusal = || {
        unsupported(
            term,
            "outside `tff` and `thf`, arithmetic that is no calculation on numerals of one type",
        )
    };
    let operation = match term.kind() {
        Kind::Number(name) => return number(term, name).map(|(value, sort)| (Value::Number(value), sort)),
        Kind::Symbol(name, _) => Operation::named(term.problem().spelling(name)).ok_or_else(refusal)?,
        _ => return Err(refusal()),
    };
    let (mut values, mut sorts) = (Vec::new(), Vec::new());
    for argument in term.children() {
        let (Value::Number(value), sort) = evaluate(argument)? else { return Err(refusal()) };
        values.push(value);
        sorts.push(sort);
    }
    if values.len() != operation.arity() || sorts.first() != sorts.last() {
        return Err(refusal());
    }
    Ok((operation.evaluate(&Vec::from_iter(&values)).ok_or_else(refusal)?, operation.result(sorts[0])))
}

impl Theory<'_> {
    /// The individual for a number, which stands at `place`.
    pub(super) fn numeral(&mut self, place: Expr, value: Rational, sort: Sort) -> Result<Token, Refusal> {
        let known =
            |sort| self.layers().find_map(|layer| layer.numerals.get(&(value.clone(), sort)).copied());
        if let Some(number) = known(sort) {
            return Ok(Token::Symbol(number));
        }
        let name = match place.kind() {
            Kind::Number(name) => place.problem().spelling(name).into(),
            _ => Some(write_numeral(&value, sort))
                .filter(|it| !it.starts_with('$'))
                .ok_or_else(|| unsupported(place, "outside `tff` and `thf`, a real that has no numeral"))?,
        };
        // TPTP leaves open whether 1 and 1.0 are one individual, so nothing is assumed of the later one.
        let distinct =
            [Sort::INTEGER, Sort::RATIONAL, Sort::REAL].into_iter().all(|other| known(other).is_none());
        self.is_weaker |= !distinct;
        let number = self.symbol_count() as u32;
        let declaration = Declaration {
            origin: Origin::Input(name.into()),
            arguments: [].into(),
            result: Sort::INDIVIDUAL,
            distinct,
        };
        self.symbols.push(Entry { declaration, declared: false, namesake: None });
        self.numerals.insert((value, sort), number);
        Ok(Token::Symbol(number))
    }
}
