//! Tokens, and a cursor over them.

use crate::source::{Fault, Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// Whatever starts with a digit.
    Number,
    Mark,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    pub(super) span: Span,
}

const LONG_MARKS: [&str; 10] = ["<->", "->", ":=", "::", "..", "!=", "<=", ">=", "<<", ">>"];

pub(super) struct Tokens<'a> {
    /// The last is [`Kind::End`].
    tokens: Vec<Token<'a>>,
    pub(super) at: usize,
    /// Whether the text is VVM, where a name has no dash.
    pub(super) is_vvm: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: &'a Source, span: Span, mut is_vvm: bool) -> Result<Self, Fault> {
        let mut tokens: Vec<Token> = Vec::new();
        let mut rest = source.at(span);
        loop {
            rest = rest.trim_start();
            let start = span.end - rest.len() as u32;
            let first = |length: usize| Span { start, end: start + length as u32 };
            if rest.starts_with("--") {
                rest = rest.split_once('\n').map_or("", |(_, after)| after);
                continue;
            }
            if let Some(comment) = rest.strip_prefix("/--") {
                let Some((_, after)) = comment.split_once("--/") else {
                    return first(3).fault("this comment has no `--/` to end it");
                };
                rest = after;
                continue;
            }
            let (kind, length) = next_token(rest, is_vvm);
            let (text, after) = rest.split_at(length);
            is_vvm |= tokens.is_empty() && text == "VVM";
            tokens.push(Token { kind, text, span: first(length) });
            if kind == Kind::End {
                return Ok(Tokens { tokens, at: 0, is_vvm });
            }
            rest = after;
        }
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

fn next_token(text: &str, is_vvm: bool) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let length = |goes_on: &dyn Fn(usize) -> bool| (0..bytes.len()).take_while(|&at| goes_on(at)).count();
    let is_plain = |at: usize| bytes[at].is_ascii_alphanumeric() || bytes[at] == b'_';
    let is_dash = |at: usize| bytes[at] == b'-' && !is_vvm && !matches!(bytes.get(at + 1), Some(b'-' | b'>'));
    match text.chars().next() {
        None => (Kind::End, 0),
        Some('0'..='9') => (Kind::Number, length(&is_plain)),
        Some(_) if is_plain(0) => {
            (Kind::Word, length(&|at| is_plain(at) || is_dash(at) || matches!(bytes[at], b'$' | b'#')))
        }
        Some(c) => (
            Kind::Mark,
            LONG_MARKS.iter().find(|&mark| text.starts_with(mark)).map_or(c.len_utf8(), |m| m.len()),
        ),
    }
}
