//! Tokens. They carry no text, which keeps the parser's stack entries small: its actions go by offsets.

use logos::{Filter, Lexer, Logos};

use crate::MAX_NESTING;
use crate::source::Offset;

/// As wide as an [`Offset`] and without fields, so that the parser copies it whole: copies in pieces stall.
#[derive(Logos, Clone, Copy, Debug)]
#[repr(u32)]
#[logos(utf8 = false)]
#[logos(skip br"[ \t\r\n\x0C]+")]
// Decoding removes the byte order mark at the start. `cat axioms.ax goal.p` leaves the second file's in the middle.
#[logos(skip "\u{feff}")]
#[logos(skip(br"%[^\r\n]*", allow_greedy = true))]
pub(crate) enum Token {
    #[regex("[a-z][a-zA-Z0-9_]*")]
    #[regex(br"'([^'\\\x00-\x1F\x7F]|\\['\\])+'", is_printable)]
    #[regex("`[A-Z][a-zA-Z0-9_]*")]
    Word,
    #[regex("[A-Z][a-zA-Z0-9_]*")]
    Variable,
    #[regex(r"\$[a-zA-Z0-9_]*")]
    Defined,
    #[regex(r"\$\$[a-zA-Z0-9_]*")]
    System,
    #[regex("[+-]?(0|[1-9][0-9]*)")]
    Integer,
    #[regex(r"[+-]?(0|[1-9][0-9]*)/[1-9][0-9]*")]
    #[regex(r"[+-]?(0|[1-9][0-9]*)\.[0-9]+")]
    #[regex(r"[+-]?([0-9]+|(0|[1-9][0-9]*)\.[0-9]+)[Ee][+-]?[0-9]+")]
    Fraction,
    #[regex(br#""([^"\\\x00-\x1F\x7F]|\\["\\])*""#, is_printable)]
    Distinct,

    #[token("<=>")]
    Iff,
    #[token("=>")]
    Implies,
    #[token("<=")]
    ImpliedBy,
    #[token("<~>")]
    Xor,
    #[token("~|")]
    Nor,
    #[token("~&")]
    Nand,
    #[token("[.]")]
    ShortBox,
    #[token("<.>")]
    ShortDiamond,
    #[token("{.}")]
    ShortBrace,
    #[token("(.)")]
    ShortCircle,
    #[token("!!")]
    ForallConstant,
    #[token("??")]
    ExistsConstant,
    #[token("@@+")]
    ChoiceConstant,
    #[token("@@-")]
    DescriptionConstant,
    #[token("@=")]
    TypedEqualConstant,
    #[token("^")]
    Lambda,
    #[token("@+")]
    Choice,
    #[token("@-")]
    Description,
    #[token("!>")]
    Pi,
    #[token("?*")]
    Sigma,
    #[token("(")]
    LeftParen,
    #[token(")")]
    RightParen,
    #[token("[")]
    LeftBracket,
    #[token("]")]
    RightBracket,
    #[token("{")]
    LeftBrace,
    #[token("}")]
    RightBrace,
    #[token(",")]
    Comma,
    #[token(".")]
    Dot,
    #[token(":")]
    Colon,
    #[token("!")]
    Forall,
    #[token("?")]
    Exists,
    #[token("#")]
    Hash,
    #[token("~")]
    Not,
    #[token("&")]
    And,
    #[token("|")]
    Or,
    #[token("=")]
    Equal,
    #[token("!=")]
    NotEqual,
    #[token("@")]
    At,
    #[token(">")]
    Arrow,
    #[token("*")]
    Star,
    #[token("+")]
    Plus,
    #[token("-")]
    Dash,
    #[token("<<")]
    Subtype,
    #[token("==")]
    Identical,
    #[token(":=")]
    Assign,
    #[token("-->")]
    Gentzen,
    #[token("$let")]
    Let,
    #[token("$cnf")]
    CnfData,
    #[token("$fof")]
    FofData,
    #[token("$tff")]
    TffData,
    #[token("$thf")]
    ThfData,
    #[token("$fot")]
    TermData,

    // Keywords only outside all brackets: inside, they are words like any other.
    Cnf,
    Fof,
    Tcf,
    Tff,
    Thf,
    Tpi,
    Include,

    // Flaws: no rule of the grammar takes these.
    #[token("/*", block_comment)]
    UnclosedComment,
    #[regex("[+-]?0[0-9]+")]
    LeadingZero,
    BadCharacter,
    BadQuotes,
    QuotedRole,
    TooDeep,
}

fn is_printable(lexer: &mut Lexer<'_, Token>) -> bool {
    str::from_utf8(lexer.slice())
        .is_ok_and(|text| !text.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER))
}

fn block_comment(lexer: &mut Lexer<'_, Token>) -> Filter<()> {
    let Some(length) = lexer.remainder().windows(2).position(|pair| pair == b"*/") else {
        return Filter::Emit(());
    };
    lexer.bump(length + 2);
    Filter::Skip
}

/// The tokens of one file, each between its offsets.
pub(super) struct Tokens<'a> {
    lexer: Lexer<'a, Token>,
    start: Offset,
    open_brackets: usize,
    hash_comments: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a [u8], start: Offset, hash_comments: bool) -> Tokens<'a> {
        Tokens { lexer: Token::lexer(text), start, open_brackets: 0, hash_comments }
    }

    fn keyword(&self) -> Option<Token> {
        Some(match self.lexer.slice() {
            b"cnf" => Token::Cnf,
            b"fof" => Token::Fof,
            b"tcf" => Token::Tcf,
            b"tff" => Token::Tff,
            b"thf" => Token::Thf,
            b"tpi" => Token::Tpi,
            b"include" => Token::Include,
            _ => return None,
        })
    }
}

impl Iterator for Tokens<'_> {
    type Item = (Offset, Token, Offset);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let token = loop {
            break match self.lexer.next()? {
                Ok(token @ (Token::LeftParen | Token::LeftBracket | Token::LeftBrace)) => {
                    // The annotated formula's own parenthesis does not count.
                    self.open_brackets += 1;
                    if self.open_brackets > MAX_NESTING + 1 { Token::TooDeep } else { token }
                }
                Ok(token @ (Token::RightParen | Token::RightBracket | Token::RightBrace)) => {
                    self.open_brackets = self.open_brackets.saturating_sub(1);
                    token
                }
                Ok(token @ Token::Word) if self.open_brackets == 0 => self.keyword().unwrap_or(token),
                Ok(Token::Hash) if self.open_brackets == 0 && self.hash_comments => {
                    let line = self.lexer.remainder().iter().take_while(|c| !matches!(c, b'\r' | b'\n'));
                    self.lexer.bump(line.count());
                    continue;
                }
                Ok(token) => token,
                Err(()) if matches!(self.lexer.slice(), [b'\'' | b'"', ..]) => Token::BadQuotes,
                Err(()) => Token::BadCharacter,
            };
        };
        let span = self.lexer.span();
        Some((self.start + span.start as Offset, token, self.start + span.end as Offset))
    }
}
