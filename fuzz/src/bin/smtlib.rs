//! A script is refused, or is sorted and run for a moment. It reads the same in pieces, no strategy panics, and the
//! checker finds no fault in its model.
#![no_main]

use std::time::{Duration, Instant};

use checker::{Checker, Verdict};
use formats::smtlib::{Command, Dialogue, Script, Term, Terms};
use solvers::Limits;
use solvers::smt::smtlib::Session;

const MOMENT: Duration = Duration::from_millis(2);

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(script) = Script::parse(input) else { return };
    if str::from_utf8(input).is_ok_and(|text| !text.contains('\u{feff}')) {
        let mut dialogue = Dialogue::default();
        let mut pieces = input.chunks(7);
        for expected in script.commands() {
            let command = loop {
                match dialogue.command().expect("the whole was read") {
                    Some(command) => break command,
                    None => dialogue.feed(pieces.next().expect("a command is left")),
                }
            };
            assert_eq!(&command, expected);
        }
    }
    let mut options = prover::Options::default();
    options.time_limit = Some(MOMENT);
    let limits = Limits { deadline: Some(Instant::now() + MOMENT), ..Limits::default() };
    let mut session =
        Session::new(limits, |terms: &Terms, formulae: &[Term], _| prover::decide(terms, formulae, &options));
    let replies =
        script.commands().iter().filter_map(|(place, it)| session.reply(script.terms(), *place, it));
    let output = String::from_iter(replies.map(|reply| reply + "\n"));
    let report = Checker::new().time_limit(MOMENT).check_smtlib(&script, output.as_bytes());
    let has_echo = script.commands().iter().any(|(_, command)| matches!(command, Command::Echo(_)));
    assert!(has_echo || report.verdict != Verdict::Bad, "{}", report.reason);
});
