//! Answering an SMT-LIB script, for `casc solve` and `casc-prover` alike.

use std::io::{self, BufRead, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use formats::smtlib::{Command, Dialogue, Script, Term, Terms};
use problems::Language;
use prover::Options;
use solvers::Limits;
use solvers::smt::smtlib::Session;

use crate::files;
use crate::messages::warn;

/// Whether a problem is a script: by its name, or else by its first character, with which no TPTP text starts.
pub(crate) fn is_script(path: &Path) -> bool {
    let starts_so = |bytes: &[u8]| tptp_parser::decode(bytes).trim_start().starts_with(['(', ';']);
    match Language::of(path) {
        _ if path == Path::new("-") => {
            let mut input = io::stdin().lock();
            // A pipe may bring a few blanks long before anything else.
            while let Ok(bytes @ [_, ..]) = input.fill_buf() {
                let count = bytes.len();
                if count > 64 || !bytes.trim_ascii().is_empty() {
                    return starts_so(bytes);
                }
                input.consume(count);
            }
            false
        }
        Language::SmtLib => true,
        _ if !path.is_file() || path.extension().is_some_and(|it| it == "p") => false,
        _ => files::open(path).and_then(|file| files::head(file, 4096)).is_ok_and(|it| starts_so(&it)),
    }
}

/// What is printed beside the replies that a script asks for.
#[derive(Default)]
pub(crate) struct Extras<'a> {
    /// Gives the lines that come before `sat`, `unsat` or `unknown`.
    pub(crate) preface: Option<&'a dyn Fn(&str) -> String>,
    /// Whether each `unsat` is followed by its core.
    pub(crate) cores: bool,
    /// Whether each `unsat` is followed by its proof.
    pub(crate) proofs: bool,
}

/// Prints the replies to a script. A file is checked whole before the first; standard input is answered as it comes.
/// The options' time limit is for all of it, and `timeout` for each `check-sat`.
pub(crate) fn answer(
    path: &Path,
    options: &Options,
    timeout: Option<Duration>,
    extras: Extras,
) -> Result<()> {
    let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let limits = Limits { deadline, memory: options.memory_limit, ..Limits::default() };
    let mut session = Session::new(limits, |terms: &Terms, formulae: &[Term], deadline: Option<Instant>| {
        let mut options = options.clone();
        options.time_limit = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        prover::decide(terms, formulae, &options)
    });
    session.timeout = timeout;
    let (mut is_asked, mut is_first) = (false, true);
    let mut reply = |terms: &Terms, place, command: &Command| {
        if std::mem::take(&mut is_first) && extras.cores {
            session.reply(terms, place, &Command::SetOption(":produce-unsat-cores".into(), "true".into()));
        }
        let Some(mut text) = session.reply(terms, place, command) else { return Ok(()) };
        if let Command::CheckSat(_) = command {
            is_asked = true;
            let wishes = [(extras.cores, Command::GetUnsatCore), (extras.proofs, Command::GetProof)];
            let wishes = wishes.iter().filter(|wish| wish.0 && text == "unsat");
            let more = Vec::from_iter(wishes.filter_map(|wish| session.reply(terms, place, &wish.1)));
            text.insert_str(0, &extras.preface.map(|preface| preface(&text)).unwrap_or_default());
            text.extend(more.iter().map(|reply| format!("\n{reply}")));
        }
        files::print(&format!("{text}\n")).context("cannot write the answer")
    };
    if path == Path::new("-") {
        converse(reply)?;
    } else {
        let bytes = files::open(path).and_then(|source| files::head(source, formats::MOST_BYTES as u64));
        let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
        let script = Script::parse(bytes).map_err(|error| error.in_file(path))?;
        script.commands().iter().try_for_each(|(place, command)| reply(script.terms(), *place, command))?;
    }
    if !is_asked {
        warn("the script has no (check-sat)");
    }
    Ok(())
}

fn converse(mut reply: impl FnMut(&Terms, formats::Place, &Command) -> Result<()>) -> Result<()> {
    const CANNOT_READ: &str = "cannot read standard input";
    // A client waits for a reply, and to go on without the command could make a later answer wrong.
    let fault = |error: formats::Error| {
        let error = error.in_file("standard input");
        _ = files::print(&format!("(error \"{}\")\n", error.to_string().replace('"', "\"\"")));
        error
    };
    let (mut input, mut dialogue) = (io::stdin().lock(), Dialogue::default());
    // The byte order mark of UTF-16, which is a saved file and no client.
    if matches!(input.fill_buf().context(CANNOT_READ)?, [0xFE | 0xFF, ..]) {
        let bytes = files::head(input.by_ref(), formats::MOST_BYTES as u64).context(CANNOT_READ)?;
        dialogue.feed(formats::decode(&bytes).map_err(fault)?.as_bytes());
    }
    loop {
        while let Some((place, command)) = dialogue.command().map_err(fault)? {
            reply(dialogue.terms(), place, &command)?;
            if command == Command::Exit {
                return Ok(());
            }
        }
        let bytes = input.fill_buf().context(CANNOT_READ)?;
        let count = bytes.len();
        if count == 0 {
            return Ok(dialogue.finish().map_err(fault)?);
        }
        dialogue.feed(bytes);
        input.consume(count);
    }
}
