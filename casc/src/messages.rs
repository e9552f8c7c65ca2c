//! What is said to the user: the phrases that messages share, and standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;

use crate::escape;

/// The notes so far, while they are held back.
static HELD: Mutex<Option<Vec<String>>> = Mutex::new(None);

fn held() -> MutexGuard<'static, Option<Vec<String>>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes a line to standard error. A closed pipe there must not end a run.
pub(crate) fn note(text: impl Display) {
    let text = text.to_string();
    if held().as_mut().map(|notes| notes.push(text.clone())).is_none() {
        let _ = writeln!(io::stderr(), "{}", escape::lines(&text));
    }
}

pub(crate) fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

/// Keeps notes back until [`release`], since they would be lost with the live view's screen.
pub(crate) fn hold() {
    held().get_or_insert_default();
}

/// The last of the notes that are held back, for the live view to show meanwhile.
pub(crate) fn latest() -> Option<String> {
    held().as_ref()?.last().cloned()
}

pub(crate) fn release() {
    let notes = held().take();
    notes.into_iter().flatten().for_each(note);
}

/// "1 problem", "2 problems".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first few names, and how many more there are.
pub(crate) fn some_of(names: &[&str]) -> String {
    const MAX_NAMED: usize = 5;
    match names.split_at_checked(MAX_NAMED) {
        Some((named, rest)) if !rest.is_empty() => format!("{} and {} more", named.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// The word by which the journal and the JSON know a variant.
pub(crate) fn word(variant: impl Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|value| value.as_str().map(String::from)).unwrap_or_default()
}

/// The message for a word that is not among the known ones, with the nearest of them.
pub(crate) fn unknown<'a>(kind: &str, word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.collect();
    let likeness = |other: &str| strsim::jaro_winkler(&word.to_lowercase(), &other.to_lowercase());
    let nearest = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = nearest.map(|nearest| format!("; the nearest is `{nearest}`")).unwrap_or_default();
    let list =
        if (2..=20).contains(&known.len()) { format!(" (of {})", known.join(", ")) } else { String::new() };
    format!("unknown {kind} `{word}`{hint}{list}")
}
