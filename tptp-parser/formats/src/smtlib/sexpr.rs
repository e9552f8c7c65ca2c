//! S-expressions, read one at a time into a flat list.

use std::borrow::Cow;
use std::ops::Range;

use dashu_int::UBig;
use dashu_ratio::RBig;
use logos::Logos;

use crate::Error;
use crate::error::cite;

const MOST_DIGITS: usize = 100_000;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\f]+")]
#[logos(skip(r";[^\r\n]*", allow_greedy = true))]
enum Token {
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    /// A simple symbol, a reserved word or a number.
    #[regex(r"[a-zA-Z0-9~!@$%^&*_+=<>.?/-]+")]
    Word,
    #[regex(r"\|[^|]*\|")]
    Quoted,
    #[regex(r":[a-zA-Z0-9~!@$%^&*_+=<>.?/-]+")]
    Keyword,
    #[regex(r#""([^"]|"")*""#)]
    String,
    #[regex(r"#x[0-9a-fA-F]+|#b[01]+")]
    Bits,
}

#[derive(Clone, Debug)]
struct Node {
    token: Token,
    span: Range<u32>,
    /// The nodes that it takes up, itself included.
    size: u32,
}

/// Reads the S-expressions of a text, whatever its logic.
pub struct Reader<'t> {
    lexer: logos::Lexer<'t, Token>,
    nodes: Vec<Node>,
    open: Vec<usize>,
}

impl<'t> Reader<'t> {
    /// Starts at the beginning of a [decoded](crate::decode) text.
    pub fn new(text: &'t str) -> Reader<'t> {
        Reader { lexer: Token::lexer(text), nodes: Vec::new(), open: Vec::new() }
    }

    /// The next S-expression at the top level.
    ///
    /// # Errors
    /// At a stray character or an unmatched bracket.
    pub fn read(&mut self) -> Result<Option<Sexpr<'t, '_>>, Error> {
        let text = self.lexer.source();
        self.nodes.clear();
        while let Some(token) = self.lexer.next() {
            let Range { start, end } = self.lexer.span();
            let token = token.map_err(|()| stray(text, start))?;
            // Two such symbols may have been different bytes. What `set-info` says is only prose.
            let is_value = || {
                self.open.len() == 1
                    && matches!(&self.nodes[..], [_, head, _] if &text[head.span.start as usize..head.span.end as usize] == "set-info")
            };
            if token == Token::Quoted
                && self.lexer.slice().contains(char::REPLACEMENT_CHARACTER)
                && !is_value()
            {
                return Err(Error::at(
                    text,
                    start,
                    "this symbol is not UTF-8; save the file in that encoding",
                ));
            }
            if token == Token::Close {
                let list =
                    self.open.pop().ok_or_else(|| Error::at(text, start, "this `)` closes nothing"))?;
                self.nodes[list].size = (self.nodes.len() - list) as u32;
                self.nodes[list].span.end = end as u32;
            } else {
                self.open.extend((token == Token::Open).then_some(self.nodes.len()));
                self.nodes.push(Node { token, span: start as u32..end as u32, size: 1 });
            }
            if self.open.is_empty() {
                return Ok(Some(Sexpr { text, nodes: &self.nodes }));
            }
        }
        match self.nodes.first() {
            Some(list) => Err(Error::at(text, list.span.start as usize, "this `(` is never closed")),
            None => Ok(None),
        }
    }
}

fn stray(text: &str, offset: usize) -> Error {
    let message = match text[offset..].chars().next().unwrap_or_default() {
        '"' => "this string is never closed".into(),
        '|' => "this quoted symbol is never closed".into(),
        other => format!("unexpected character {}", cite(&other.to_string())),
    };
    Error::at(text, offset, message)
}

/// An atom or a list.
#[derive(Clone, Copy)]
pub struct Sexpr<'t, 'n> {
    text: &'t str,
    /// Its own node, and then all within it.
    nodes: &'n [Node],
}

impl<'t, 'n> Sexpr<'t, 'n> {
    pub(super) fn offset(self) -> usize {
        self.nodes[0].span.start as usize
    }

    /// As it was written.
    pub fn source(self) -> &'t str {
        &self.text[self.offset()..self.nodes[0].span.end as usize]
    }

    fn source_of(self, token: Token) -> Option<&'t str> {
        (self.nodes[0].token == token).then(|| self.source())
    }

    /// A fault at its place. This takes a pass over the text before it.
    pub fn error(self, message: impl Into<String>) -> Error {
        Error::at(self.text, self.offset(), message)
    }

    pub(super) fn expected(self, what: &str) -> Error {
        self.error(format!("expected {what}, found {}", cite(self.source())))
    }

    /// Whether it is in brackets.
    pub fn is_list(self) -> bool {
        self.nodes[0].token == Token::Open
    }

    pub(super) fn is_bits(self) -> bool {
        self.nodes[0].token == Token::Bits
    }

    /// The items of a list. An atom has none.
    pub fn items(self) -> impl Iterator<Item = Sexpr<'t, 'n>> + Clone {
        let mut rest = &self.nodes[1..];
        std::iter::from_fn(move || {
            let nodes;
            (nodes, rest) = rest.split_at(rest.first()?.size as usize);
            Some(Sexpr { text: self.text, nodes })
        })
    }

    /// The items of what must be a list.
    pub(super) fn list(self, what: &str) -> Result<impl Iterator<Item = Sexpr<'t, 'n>> + use<'t, 'n>, Error> {
        if self.is_list() { Ok(self.items()) } else { Err(self.expected(what)) }
    }

    /// The items of a list that must be as long as its `form`.
    pub(super) fn parts<const N: usize>(self, form: &str) -> Result<[Sexpr<'t, 'n>; N], Error> {
        self.tuple().ok_or_else(|| self.expected(&format!("`{form}`")))
    }

    /// The items of a list that has just so many.
    pub fn tuple<const N: usize>(self) -> Option<[Sexpr<'t, 'n>; N]> {
        let mut items = self.items();
        (self.items().take(N + 1).count() == N).then(|| std::array::from_fn(|_| items.next().unwrap_or(self)))
    }

    /// The word that opens a list, unless it is quoted.
    pub fn head(self) -> Option<&'t str> {
        self.items().next()?.source_of(Token::Word)
    }

    /// A symbol, without its bars.
    pub fn symbol(self) -> Option<&'t str> {
        let source = self.source();
        match self.nodes[0].token {
            Token::Word if !source.as_bytes()[0].is_ascii_digit() && !is_reserved(source) => Some(source),
            Token::Quoted => Some(&source[1..source.len() - 1]),
            _ => None,
        }
    }

    pub(super) fn name(self) -> Result<&'t str, Error> {
        self.symbol().ok_or_else(|| self.expected("a symbol"))
    }

    pub(super) fn keyword(self) -> Result<&'t str, Error> {
        self.source_of(Token::Keyword).ok_or_else(|| self.expected("a keyword such as `:name`"))
    }

    /// A numeral, or the greatest size if it is greater still.
    pub(super) fn natural(self) -> Result<usize, Error> {
        let is_numeral = self.source().bytes().all(|byte| byte.is_ascii_digit());
        is_numeral
            .then(|| self.source().parse().unwrap_or(usize::MAX))
            .ok_or_else(|| self.expected("a numeral"))
    }

    /// A string, with its quotes.
    pub fn string(self) -> Option<&'t str> {
        self.source_of(Token::String)
    }

    /// A numeral or a decimal. Some solvers also write a minus sign before it, which a script may not.
    ///
    /// # Errors
    /// If it starts with a digit but is no number, or has more than 100,000 digits.
    pub fn number(self, signed: bool) -> Result<Option<RBig>, Error> {
        let Some(word) = self.source_of(Token::Word) else { return Ok(None) };
        let digits = word.strip_prefix('-').filter(|_| signed).unwrap_or(word);
        if !digits.starts_with(|first: char| first.is_ascii_digit()) {
            return Ok(None);
        }
        if digits.len() > MOST_DIGITS {
            return Err(self.error(format!("a number may have at most {MOST_DIGITS} digits")));
        }
        let natural = |digits: &str| {
            let value = digits.parse::<UBig>().ok().filter(|_| digits.bytes().all(|it| it.is_ascii_digit()));
            value.ok_or_else(|| self.expected("a number or a symbol"))
        };
        let size = match digits.split_once('.') {
            None => natural(digits)?.into(),
            Some((whole, fraction)) => {
                let scale = UBig::from(10u8).pow(fraction.len());
                RBig::from_parts((natural(whole)? * &scale + natural(fraction)?).into(), scale)
            }
        };
        Ok(Some(if digits.len() < word.len() { -size } else { size }))
    }
}

fn is_reserved(word: &str) -> bool {
    matches!(word, "!" | "_" | "as" | "let" | "forall" | "exists" | "match" | "par")
}

/// A name as a script must write it: between bars, unless it is a simple symbol.
pub fn symbol(name: &str) -> Cow<'_, str> {
    let mut lexer = Token::lexer(name);
    let is_word = lexer.next() == Some(Ok(Token::Word)) && lexer.slice() == name;
    // The names of commands are reserved too, though readers are lenient about them.
    let is_command = matches!(name, "assert" | "echo" | "exit" | "pop" | "push" | "reset")
        || ["check-", "declare-", "define-", "get-", "reset-", "set-"].iter().any(|it| name.starts_with(it));
    if is_word && !is_command && !is_reserved(name) && !name.as_bytes()[0].is_ascii_digit() {
        name.into()
    } else {
        format!("|{name}|").into()
    }
}
