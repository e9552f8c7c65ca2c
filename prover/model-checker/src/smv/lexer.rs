//! Tokens, and a cursor over them.

use logos::{Lexer, Logos};

use crate::source::{Fault, Source, Span};

/// A name goes on through a dash, unless that starts a comment or an arrow.
fn dashes(lexer: &mut Lexer<Kind>) {
    while !lexer.extras
        && let Some(rest) = lexer.remainder().strip_prefix('-')
        && !rest.starts_with(['-', '>'])
    {
        lexer.bump(
            1 + rest.bytes().take_while(|it| it.is_ascii_alphanumeric() || b"_$#".contains(it)).count(),
        );
    }
}

/// The extra is whether the text is VVM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(extras = bool, skip r"\s+", skip(r"--[^\n]*", allow_greedy = true))]
pub(super) enum Kind {
    #[regex(r"[A-Za-z_][A-Za-z0-9_$#]*", dashes)]
    Word,
    /// Whatever starts with a digit.
    #[regex(r"[0-9][A-Za-z0-9_]*")]
    Number,
    #[regex(r"<->|->|:=|::|\.\.|!=|<=|>=|<<|>>")]
    #[regex(r"\S", priority = 0)]
    Mark,
    /// The only token that can fail, for lack of its end.
    #[token("/--", |lexer| lexer.remainder().find("--/").map(|at| lexer.bump(at + 3)).is_some())]
    Comment,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    pub(super) span: Span,
}

pub(super) struct Tokens<'a> {
    /// The last is [`Kind::End`].
    tokens: Vec<Token<'a>>,
    pub(super) at: usize,
    /// Whether the text is VVM, where a name has no dash.
    pub(super) is_vvm: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: &'a Source, part: Span, is_vvm: bool) -> Result<Self, Fault> {
        let (mut tokens, mut lexer) = (Vec::new(), Kind::lexer_with_extras(source.at(part), is_vvm));
        while let Some(kind) = lexer.next() {
            let (text, start) = (lexer.slice(), part.start + lexer.span().start as u32);
            let span = Span { start, end: start + text.len() as u32 };
            lexer.extras |= tokens.is_empty() && text == "VVM";
            match kind {
                Ok(Kind::Comment) => {}
                Ok(kind) => tokens.push(Token { kind, text, span }),
                Err(()) => return span.fault("this comment has no `--/` to end it"),
            }
        }
        tokens.push(Token { kind: Kind::End, text: "", span: Span { start: part.end, end: part.end } });
        Ok(Tokens { tokens, at: 0, is_vvm: lexer.extras })
    }

    pub(super) fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens[(self.at + count).min(self.tokens.len() - 1)]
    }

    pub(super) fn next(&mut self) -> Token<'a> {
        let token = self.peek();
        self.at += usize::from(token.kind != Kind::End);
        token
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_there = self.peek().text == text;
        self.at += usize::from(is_there);
        is_there
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<(), Fault> {
        if self.eat(text) { Ok(()) } else { self.unexpected(&format!("`{text}`")) }
    }

    pub(super) fn unexpected<T>(&self, wanted: &str) -> Result<T, Fault> {
        let Token { kind, text, span } = self.peek();
        match kind {
            Kind::End => span.fault(format!("expected {wanted}, but the text ends")),
            _ if text == "#" => span.fault("preprocessor directives are not supported; run cpp first"),
            _ => span.fault(format!("expected {wanted}, found `{}`", text.escape_debug())),
        }
    }

    /// From `start` to the last token that was read.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at - 1].span)
    }

    /// The tokens that were read from the one at `start`, on one line and without comments.
    pub(super) fn text_since(&self, start: usize) -> String {
        let mut text = String::from(self.tokens[start].text);
        for pair in self.tokens[start..self.at].windows(2) {
            let is_apart =
                pair[0].span.end != pair[1].span.start && pair[0].text != "(" && pair[1].text != ")";
            text.extend([if is_apart { " " } else { "" }, pair[1].text]);
        }
        text
    }
}
