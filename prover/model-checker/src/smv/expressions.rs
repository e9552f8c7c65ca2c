//! Parses expressions and temporal formulae, by precedence climbing.

use super::lexer::{Kind, Token, Tokens};
use super::syntax::{Name, Program, Term, TermId};
use crate::model::{Paths, Temporal, Word};
use crate::source::{Fault, Span};

const MAX_NESTING: usize = 1000;

/// The binary operators, loosest first.
const LEVELS: [&[&str]; 14] = [
    &["->"],
    &["<->"],
    &["?"],
    &["|", "xor", "xnor"],
    &["&"],
    &["U", "V", "S", "T"],
    &["=", "!=", "<", ">", "<=", ">="],
    &["in"],
    &["union"],
    &[".."],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "mod"],
    &["::"],
];
const UNTIL: usize = 5;
/// What a unary temporal operator applies to.
const RELATION: usize = 6;
/// What can be an end of a range.
pub(super) const ARITHMETIC: usize = 10;

#[rustfmt::skip]
pub(super) const SECTIONS: [&str; 25] = [
    "MODULE", "VAR", "IVAR", "FROZENVAR", "DEFINE", "CONSTANTS", "ASSIGN", "INIT", "INVAR", "TRANS", "FAIRNESS",
    "JUSTICE", "COMPASSION", "SPEC", "CTLSPEC", "LTLSPEC", "INVARSPEC", "PSLSPEC", "COMPUTE", "ISA", "PROC",
    "MDEFINE", "PRED", "MIRROR", "FUN",
];
const KEYWORDS: [&str; 12] =
    ["case", "esac", "next", "init", "TRUE", "FALSE", "process", "array", "of", "boolean", "A", "E"];

pub(super) struct Parser<'a, 'p> {
    pub(super) tokens: Tokens<'a>,
    pub(super) program: &'p mut Program<'a>,
    depth: usize,
    /// Whether an `U` here would be that of an enclosing `A [ f U g ]`.
    in_quantifier: bool,
    /// Whether the last fault is a part of the language that we lack, and no mistake.
    pub(super) met_unsupported: bool,
}

fn temporal(word: &str) -> Option<(Paths, Temporal)> {
    let (paths, operator) = match word.as_bytes() {
        [b'A', operator @ (b'X' | b'F' | b'G')] => (Paths::All, operator),
        [b'E', operator @ (b'X' | b'F' | b'G')] => (Paths::Some, operator),
        [operator] => (Paths::This, operator),
        _ => return None,
    };
    let operator = match operator {
        b'X' => Temporal::Next,
        b'F' => Temporal::Finally,
        b'G' => Temporal::Globally,
        b'U' => Temporal::Until,
        b'V' => Temporal::Release,
        b'Y' => Temporal::Yesterday,
        b'Z' => Temporal::WeakYesterday,
        b'O' => Temporal::Once,
        b'H' => Temporal::Historically,
        b'S' => Temporal::Since,
        b'T' => Temporal::Trigger,
        _ => return None,
    };
    Some((paths, operator))
}

fn level(text: &str) -> Option<usize> {
    LEVELS.iter().position(|operators| operators.contains(&text))
}

impl<'a, 'p> Parser<'a, 'p> {
    pub(super) fn new(tokens: Tokens<'a>, program: &'p mut Program<'a>) -> Self {
        Parser { tokens, program, depth: 0, in_quantifier: false, met_unsupported: false }
    }

    pub(super) fn unsupported<T>(&mut self, span: Span, what: &str) -> Result<T, Fault> {
        self.met_unsupported = true;
        span.fault(format!("{what} is not supported"))
    }

    pub(super) fn name(&mut self, wanted: &str) -> Result<Name<'a>, Fault> {
        let Token { kind, text, span } = self.tokens.peek();
        if kind != Kind::Word || SECTIONS.contains(&text) {
            return self.tokens.unexpected(wanted);
        }
        if KEYWORDS.contains(&text) || temporal(text).is_some() || level(text).is_some() {
            return span.fault(format!("expected {wanted}, found the reserved word `{text}`"));
        }
        self.tokens.next();
        Ok(Name { text, span })
    }

    /// Items with commas between them, up to and including `close`.
    pub(super) fn list<T>(
        &mut self,
        close: &str,
        item: impl Fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let mut items = vec![item(self)?];
        while self.tokens.eat(",") {
            items.push(item(self)?);
        }
        self.tokens.expect(close)?;
        Ok(items)
    }

    pub(super) fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if self.depth == MAX_NESTING {
            return self.tokens.peek().span.fault(format!("this is nested more than {MAX_NESTING} deep"));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    pub(super) fn expression(&mut self) -> Result<TermId, Fault> {
        self.whole(false)
    }

    fn whole(&mut self, in_quantifier: bool) -> Result<TermId, Fault> {
        let outer = std::mem::replace(&mut self.in_quantifier, in_quantifier);
        let term = self.binary(0);
        self.in_quantifier = outer;
        term
    }

    fn add(&mut self, term: Term<'a>, start: Span) -> TermId {
        self.program.terms.add(term, self.tokens.since(start))
    }

    /// An expression whose operators are of the level `loosest` or tighter.
    pub(super) fn binary(&mut self, loosest: usize) -> Result<TermId, Fault> {
        self.nested(|this| {
            let start = this.tokens.peek().span;
            let mut left = this.unary()?;
            while let Some(level) = level(this.tokens.peek().text)
                && level >= loosest
                && !(level == UNTIL && this.in_quantifier)
            {
                let term = match this.tokens.next().text {
                    "->" => Term::Apply("->", vec![left, this.binary(level)?]),
                    "?" => {
                        let then = this.expression()?;
                        this.tokens.expect(":")?;
                        Term::Apply("?", vec![left, then, this.binary(level)?])
                    }
                    operator => {
                        let operands = vec![left, this.binary(level + 1)?];
                        match temporal(operator) {
                            Some((paths, operator)) => Term::Temporal(paths, operator, operands),
                            None => Term::Apply(operator, operands),
                        }
                    }
                };
                left = this.add(term, start);
            }
            Ok(left)
        })
    }

    fn unary(&mut self) -> Result<TermId, Fault> {
        let Token { text, span, .. } = self.tokens.peek();
        let term = match temporal(text) {
            Some((paths, operator)) if level(text).is_none() => {
                self.tokens.next();
                if self.tokens.peek().text == "[" {
                    return self.unsupported(span, &format!("the bounded operator `{text} [low, high]`"));
                }
                Term::Temporal(paths, operator, vec![self.binary(RELATION)?])
            }
            _ if self.tokens.eat("!") || self.tokens.eat("-") => {
                Term::Apply(text, vec![self.nested(Self::unary)?])
            }
            _ => return self.postfix(),
        };
        Ok(self.add(term, span))
    }

    pub(super) fn postfix(&mut self) -> Result<TermId, Fault> {
        let start = self.tokens.peek().span;
        let mut base = self.primary()?;
        loop {
            let term = if self.tokens.eat(".") {
                if matches!(self.program.terms[base], Term::Number(_)) {
                    return self.unsupported(start, "a real number");
                }
                Term::Field(base, self.name("a name")?)
            } else if self.tokens.eat("[") {
                let index = self.expression()?;
                let low = if self.tokens.eat(":") { Some(self.expression()?) } else { None };
                self.tokens.expect("]")?;
                low.map_or(Term::Index(base, index), |low| Term::Bits(base, index, low))
            } else {
                return Ok(base);
            };
            base = self.add(term, start);
        }
    }

    fn primary(&mut self) -> Result<TermId, Fault> {
        let Token { kind, text, span } = self.tokens.peek();
        let term = match text {
            _ if kind == Kind::Number => number(self.tokens.next())?,
            _ if self.tokens.eat("(") => {
                let inner = self.expression()?;
                self.tokens.expect(")")?;
                return Ok(inner);
            }
            _ if self.tokens.eat("{") => Term::Set(self.list("}", Self::expression)?),
            _ if self.tokens.eat("case") => self.case()?,
            _ if self.tokens.eat("TRUE") || self.tokens.eat("FALSE") => Term::Boolean(text == "TRUE"),
            _ if self.tokens.eat("next") => {
                self.tokens.expect("(")?;
                let inner = self.expression()?;
                self.tokens.expect(")")?;
                Term::Next(inner)
            }
            "A" | "E" => self.quantified()?,
            "EBF" | "ABF" | "EBG" | "ABG" => {
                return self.unsupported(span, &format!("the bounded operator `{text}`"));
            }
            "[" => return self.unsupported(span, "a constant array"),
            "signed" | "unsigned" if self.tokens.ahead(1).text == "word" => {
                return self.unsupported(span, &format!("the cast `{text} word[N](x)`"));
            }
            _ => {
                self.name("an expression")?;
                if self.tokens.eat("(") {
                    Term::Apply(text, self.list(")", Self::expression)?)
                } else {
                    Term::Name(text)
                }
            }
        };
        Ok(self.add(term, span))
    }

    fn case(&mut self) -> Result<Term<'a>, Fault> {
        let mut branches = Vec::new();
        while branches.is_empty() || !self.tokens.eat("esac") {
            if self.at_section() {
                return self.tokens.unexpected("a condition or `esac`");
            }
            let condition = self.expression()?;
            self.tokens.expect(":")?;
            branches.push((condition, self.expression()?));
            self.tokens.expect(";")?;
        }
        Ok(Term::Case(branches))
    }

    /// `A [ f U g ]`, or with VVM's parentheses and release.
    fn quantified(&mut self) -> Result<Term<'a>, Fault> {
        let paths = if self.tokens.next().text == "A" { Paths::All } else { Paths::Some };
        let close = if self.tokens.eat("(") { ")" } else { self.tokens.expect("[").map(|()| "]")? };
        let left = self.whole(true)?;
        let operator = match self.tokens.peek().text {
            "U" => Temporal::Until,
            "R" | "V" => Temporal::Release,
            "BU" => return self.unsupported(self.tokens.peek().span, "the bounded operator `BU`"),
            _ => return self.tokens.unexpected("`U`"),
        };
        self.tokens.next();
        let right = self.whole(true)?;
        self.tokens.expect(close)?;
        Ok(Term::Temporal(paths, operator, vec![left, right]))
    }
}

/// An integer, or a word as in `0ub4_1010` and `0h_ff`.
fn number<'a>(Token { text, span, .. }: Token) -> Result<Term<'a>, Fault> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        let value = text.parse::<i64>().or_else(|_| span.fault("this number does not fit in 64 bits"))?;
        return Ok(Term::Number(value.into()));
    }
    let word = || {
        let (format, digits) = text.strip_prefix('0')?.split_once('_')?;
        let signed = format.starts_with('s');
        let (base, width) = format.strip_prefix(['s', 'u']).unwrap_or(format).split_at_checked(1)?;
        let radix: u32 = [2, 8, 10, 16]["bodh".find(&base.to_lowercase())?];
        let digits = digits.replace('_', "");
        let width = match width {
            "" if radix != 10 => u32::try_from(digits.len()).ok()?.checked_mul(radix.ilog2())?,
            _ => width.parse().ok()?,
        };
        let value = i128::from(u64::from_str_radix(&digits, radix).ok()?);
        let word = Word::new(signed, width.into())?;
        let most = if signed && radix == 10 { 1 << (width - 1) } else { (1 << width) - 1 };
        (value <= most).then(|| Term::Word(word, word.wrap(value)))
    };
    word().map_or_else(
        || span.fault(format!("`{text}` is not a number, nor a word that fits its 1 to 64 bits")),
        Ok,
    )
}
