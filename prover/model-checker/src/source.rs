//! The text of a model, and errors that point into it.

use std::fmt;
use std::ops::Range;

/// Bytes of a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// A range that counts from its start.
    pub(crate) fn within(self, range: Range<usize>) -> Span {
        Span { start: self.start + range.start as u32, end: self.start + range.end as u32 }
    }

    pub(crate) fn fault<T>(self, message: impl Into<String>) -> Result<T, Fault> {
        Err(Fault { span: self, message: message.into() })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'a> {
    pub(crate) text: &'a str,
    pub(crate) span: Span,
}

/// An error before its place is looked up.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) span: Span,
    pub(crate) message: String,
}

/// Named texts end to end: a file, and perhaps a formula from the command line.
#[derive(Debug, Default)]
pub(crate) struct Source {
    pub(crate) text: String,
    /// Where each one starts.
    parts: Vec<(usize, String)>,
    /// Where each line ends.
    breaks: Vec<usize>,
}

impl Source {
    pub(crate) fn add(&mut self, name: &str, text: &str) -> Span {
        let start = self.text.len();
        self.parts.push((start, name.into()));
        self.text += &text.replace("\r\n", "\n").replace('\r', "\n");
        let end = self.text.trim_end().len().max(start);
        self.text.push('\n');
        self.breaks.extend(self.text[start..].match_indices('\n').map(|(at, _)| start + at));
        Span { start: start as u32, end: end as u32 }
    }

    pub(crate) fn at(&self, span: Span) -> &str {
        &self.text[span.start as usize..span.end as usize]
    }

    pub(crate) fn locate(&self, Fault { span, message }: Fault) -> Diagnostic {
        const CONTEXT: usize = 60;
        let at = span.start as usize;
        let (start, file) = self.parts.iter().rfind(|(start, _)| *start <= at).cloned().unwrap_or_default();
        let before = self.text[start..at].rsplit('\n').next().unwrap_or_default();
        let after = self.text[at..].lines().next().unwrap_or_default();
        let column = before.chars().count();
        let shown = before.chars().skip(column.saturating_sub(CONTEXT)).chain(after.chars().take(CONTEXT));
        let width = self.at(span).lines().next().map_or(0, |line| line.chars().count()).clamp(1, CONTEXT);
        let excerpt = format!(
            "  {}\n  {}{}",
            shown.map(|c| if c.is_control() { ' ' } else { c }).collect::<String>(),
            " ".repeat(column.min(CONTEXT)),
            "^".repeat(width)
        );
        let lines_before = |offset| self.breaks.partition_point(|&end| end < offset);
        let line = lines_before(at) - lines_before(start) + 1;
        Diagnostic { file, line, column: column + 1, message, excerpt }
    }
}

/// An error or a warning about a place in a model. The alternate form, `{:#}`, leaves out the line of source.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    file: String,
    line: usize,
    column: usize,
    message: String,
    excerpt: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file, self.line, self.column, self.message)?;
        if f.alternate() { Ok(()) } else { write!(f, "\n{}", self.excerpt) }
    }
}

impl std::error::Error for Diagnostic {}
