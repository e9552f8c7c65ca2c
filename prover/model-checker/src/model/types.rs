//! Values, their types, and the domains of variables.

/// Booleans are the numbers 0 and 1, as in the older SMV. A word is the number that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Number(i128),
    Symbol(u32),
}

impl Value {
    pub(crate) const FALSE: Value = Value::Number(0);
    pub(crate) const TRUE: Value = Value::Number(1);

    pub(crate) fn number(self) -> i128 {
        match self {
            Value::Number(number) => number,
            Value::Symbol(_) => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Word {
    pub(crate) signed: bool,
    pub(crate) width: u32,
}

impl Word {
    pub(crate) const BIT: Word = Word { signed: false, width: 1 };

    pub(crate) fn new(signed: bool, width: i128) -> Option<Word> {
        (1..=64).contains(&width).then_some(Word { signed, width: width as u32 })
    }

    /// The word with the low bits of `number`.
    pub(crate) fn wrap(self, number: i128) -> i128 {
        let spare = 128 - self.width;
        if self.signed { number << spare >> spare } else { number & ((1 << self.width) - 1) }
    }
}

/// The values that an expression can have: the numbers from `low` to `high`, and perhaps symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Type {
    pub(crate) low: i128,
    pub(crate) high: i128,
    pub(crate) has_symbols: bool,
    pub(crate) is_boolean: bool,
    pub(crate) word: Option<Word>,
    pub(crate) is_set: bool,
}

impl Type {
    pub(crate) const BOOLEAN: Type = Type { is_boolean: true, ..Type::range(0, 1) };
    pub(crate) const NOTHING: Type = Type::range(0, -1);
    pub(crate) const SYMBOL: Type = Type { has_symbols: true, ..Type::NOTHING };

    pub(crate) const fn range(low: i128, high: i128) -> Type {
        Type { low, high, has_symbols: false, is_boolean: false, word: None, is_set: false }
    }

    pub(crate) fn word(word: Word) -> Type {
        let low = if word.signed { -1 << (word.width - 1) } else { 0 };
        Type { word: Some(word), ..Type::range(low, low + (1 << word.width) - 1) }
    }

    pub(crate) fn of(value: Value) -> Type {
        match value {
            Value::Number(number) => Type::range(number, number),
            Value::Symbol(_) => Type::SYMBOL,
        }
    }

    pub(crate) fn has_numbers(self) -> bool {
        self.low <= self.high
    }

    pub(crate) fn is_integer(self) -> bool {
        !self.has_symbols && !self.is_set && self.word.is_none()
    }

    pub(crate) fn is_condition(self) -> bool {
        self.is_integer() && self.low >= 0 && self.high <= 1
    }

    /// The bits that its numbers need in two's complement.
    pub(crate) fn width(self) -> usize {
        let bits = |number: i128| 129 - (number ^ (number >> 127)).leading_zeros();
        bits(self.low).max(bits(self.high)) as usize
    }

    /// The type of a choice between the two, unless they do not mix.
    pub(crate) fn join(self, other: Type) -> Option<Type> {
        if self == Type::NOTHING || other == Type::NOTHING {
            return Some(if self == Type::NOTHING { other } else { self });
        }
        let (low, high) = match (self.has_numbers(), other.has_numbers()) {
            (true, true) => (self.low.min(other.low), self.high.max(other.high)),
            (true, false) => (self.low, self.high),
            (false, _) => (other.low, other.high),
        };
        let has_symbols = self.has_symbols || other.has_symbols;
        let is_boolean = (self.is_boolean || other.is_boolean) && low >= 0 && high <= 1 && !has_symbols;
        let is_set = self.is_set || other.is_set;
        (self.word == other.word).then_some(Type {
            low,
            high,
            has_symbols,
            is_boolean,
            word: self.word,
            is_set,
        })
    }

    /// For messages.
    pub(crate) fn describe(self) -> String {
        match self.word {
            _ if self.is_set => "a set".into(),
            Some(Word { signed: true, width }) => format!("a signed word[{width}]"),
            Some(Word { width, .. }) => format!("an unsigned word[{width}]"),
            None if self.has_symbols => "a symbolic value".into(),
            None if self.is_boolean => "a boolean".into(),
            None => "an integer".into(),
        }
    }
}

/// The values of a variable, each with a code from 0 up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Domain {
    /// All the numbers of a type.
    Numbers(Type),
    Enumeration(Vec<Value>),
}

impl Domain {
    pub(crate) fn size(&self) -> i128 {
        match self {
            Domain::Numbers(numbers) => numbers.high - numbers.low + 1,
            Domain::Enumeration(values) => values.len() as i128,
        }
    }

    /// The bits that its codes need.
    pub(crate) fn width(&self) -> usize {
        128 - (self.size() - 1).leading_zeros() as usize
    }

    pub(crate) fn value(&self, code: i128) -> Option<Value> {
        (code < self.size()).then(|| match self {
            Domain::Numbers(numbers) => Value::Number(numbers.low + code),
            Domain::Enumeration(values) => values[code as usize],
        })
    }

    pub(crate) fn code(&self, value: Value) -> Option<i128> {
        match (self, value) {
            (Domain::Enumeration(values), _) => {
                values.iter().position(|&it| it == value).map(|at| at as i128)
            }
            (Domain::Numbers(Type { low, high, .. }), Value::Number(number)) => {
                (low..=high).contains(&&number).then(|| number - low)
            }
            _ => None,
        }
    }

    /// The value with these bits, lowest first, as its code.
    pub(crate) fn decode(&self, bits: impl DoubleEndedIterator<Item = bool>) -> Option<Value> {
        self.value(bits.rfold(0, |code, bit| 2 * code + i128::from(bit)))
    }

    pub(crate) fn value_type(&self) -> Type {
        match self {
            Domain::Numbers(numbers) => *numbers,
            Domain::Enumeration(values) => {
                values.iter().fold(Type::NOTHING, |all, &value| all.join(Type::of(value)).unwrap_or(all))
            }
        }
    }
}
