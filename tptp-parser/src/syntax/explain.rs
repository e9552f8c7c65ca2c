//! Puts the parser's failures into words.

use lalrpop_util::ParseError;

use super::builder::Failure;
use super::lexer::Token;
use crate::MAX_NESTING;
use crate::source::{Offset, shorten};

/// The place and the message for a failure in `text`, which begins at `start`.
pub(super) fn explain(failure: Failure, text: &[u8], start: Offset) -> (Offset, String) {
    let from = |offset: Offset| &text[(offset - start) as usize..];
    match failure {
        ParseError::User { error: (at, token) } => (at, flaw(token, from(at)).unwrap_or_default()),
        ParseError::UnrecognizedToken { token: (at, token, end), expected } => {
            let message = flaw(token, from(at)).unwrap_or_else(|| {
                let found = match token {
                    Token::BadCharacter => character(from(at)),
                    _ => format!("`{}`", shorten(&String::from_utf8_lossy(&from(at)[..(end - at) as usize]))),
                };
                format!("found {found}, expected {}{}", alternatives(&expected), hint(token, &expected))
            });
            (at, message)
        }
        ParseError::UnrecognizedEof { location, expected } => {
            (location, format!("found the end of the file, expected {}", alternatives(&expected)))
        }
        _ => unreachable!("the lexer cannot fail, and the grammar reads to the end of the file"),
    }
}

/// Names the character at the start of `rest`.
fn character(rest: &[u8]) -> String {
    match rest.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        Some('\u{1f}') => "gzip data (unpack the file first)".into(),
        Some('\0' | char::REPLACEMENT_CHARACTER) | None => {
            "a byte that is not text (save the file as UTF-8)".into()
        }
        Some(c) if c.is_ascii_graphic() => format!("`{c}`"),
        Some(c) => format!("the character U+{:04X}", u32::from(c)),
    }
}

/// What is wrong with the token at the start of `rest`, if it is wrong wherever it stands.
fn flaw(token: Token, rest: &[u8]) -> Option<String> {
    Some(match token {
        Token::BadQuotes if rest.starts_with(b"''") => {
            "expected at least one character between the quotes".into()
        }
        Token::BadQuotes => {
            let quote = char::from(rest[0]);
            format!(
                "expected a closing {quote} on this line, after printable ASCII or UTF-8 text \
                 with no escapes but \\{quote} and \\\\"
            )
        }
        Token::UnclosedComment => "this comment never ends, expected `*/`".into(),
        Token::LeadingZero => "expected a number without leading zeros".into(),
        Token::QuotedRole => "expected a role without quotes, such as `axiom`".into(),
        Token::TooDeep => format!("nested deeper than the limit of {MAX_NESTING} levels"),
        _ => return None,
    })
}

/// The grammar's terminals, as LALRPOP names them: literal ones are in double quotes.
fn has(terminals: &[String], terminal: &str) -> bool {
    terminals.iter().any(|t| t.trim_matches('"') == terminal)
}

fn alternatives(terminals: &[String]) -> String {
    let has = |terminal| has(terminals, terminal);
    let mut words: Vec<String> = if has("word") && has("variable") {
        // Listing all that can start one would be no help.
        let phrase = match () {
            () if has("~") && has("integer") && !has("!") && !has("(") => "a literal",
            () if has("~") => "a formula",
            () if has("integer") => "a term",
            () => "a type",
        };
        [phrase].into_iter().chain(has("]").then_some("`]`")).map(String::from).collect()
    } else {
        terminals.iter().map(|terminal| in_words(terminal)).collect()
    };
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }
}

fn in_words(terminal: &str) -> String {
    match terminal {
        "word" => "a lower-case or quoted word".into(),
        "defined" => "a `$` word".into(),
        "system" => "a `$$` word".into(),
        "distinct" => "a distinct object".into(),
        "integer" => "an integer".into(),
        _ if terminal.starts_with('"') => terminal.replace('"', "`"),
        _ => format!("a {terminal}"),
    }
}

fn hint(found: Token, expected: &[String]) -> &'static str {
    let after_operand = has(expected, ")") && !has(expected, "word");
    match found {
        Token::And | Token::Or | Token::Implies | Token::ImpliedBy | Token::Iff | Token::Xor
            if after_operand =>
        {
            " (connectives have no precedence, so mixing them needs parentheses; a clause has only `|`)"
        }
        Token::LeftParen if has(expected, "@") => " (THF applies a function with `@`)",
        _ => "",
    }
}
