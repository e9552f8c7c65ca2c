//! Words, numbers and marks.

use logos::Logos;

use crate::source::{Source, Span};
use crate::tokens::{Token, Tokens};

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

/// Any other character is a mark by itself.
pub(super) fn tokens(source: &Source, part: Span) -> Tokens<'_, Class> {
    let all = Class::lexer(source.at(part))
        .spanned()
        .map(|(kind, range)| (kind.unwrap_or(Class::Mark), part.within(range)));
    Tokens::new(
        all.map(|(kind, span)| Token { kind, text: source.at(span), span }).collect(),
        Class::End,
        part,
    )
}
