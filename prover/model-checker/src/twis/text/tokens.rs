//! Words, numbers and marks.

use logos::Logos;

use crate::source::{Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"\s+", skip(r"(--|#|//)[^\n]*", allow_greedy = true))]
pub(super) enum Class {
    #[regex(r"[\p{Alphabetic}_][\p{Alphabetic}_0-9]*")]
    Word,
    /// Whatever starts with a digit, so that `1.5` and `1e6` are refused whole.
    #[regex(r"[0-9][0-9A-Za-z_.^]*")]
    Number,
    #[regex(r"<->|->|<=|>=|==|!=|&&|\|\|")]
    Mark,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) class: Class,
    pub(super) text: &'a str,
    pub(super) span: Span,
}

/// The last is [`Class::End`]. Any other character is a mark by itself.
pub(super) fn tokens(source: &Source, part: Span) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    for (class, range) in Class::lexer(source.at(part)).spanned() {
        let span = Span { start: part.start + range.start as u32, end: part.start + range.end as u32 };
        tokens.push(Token { class: class.unwrap_or(Class::Mark), text: source.at(span), span });
    }
    tokens.push(Token { class: Class::End, text: "", span: Span { start: part.end, end: part.end } });
    tokens
}
