//! A script is refused, or is sorted and run for a moment, and the checker finds no fault in its model.
#![no_main]

use std::time::{Duration, Instant};

use checker::{Checker, Verdict};
use formats::smtlib::{Command, Script};
use solvers::Budget;
use solvers::smt::smtlib::execute;

const MOMENT: Duration = Duration::from_millis(2);

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(script) = Script::parse(input) else { return };
    let mut output = String::new();
    execute(&script, &Budget::until(Some(Instant::now() + MOMENT)), |it| output.extend([it, "\n"]));
    let report = Checker::new().time_limit(MOMENT).check_smtlib(&script, output.as_bytes());
    let has_echo = script.commands().iter().any(|(_, command)| matches!(command, Command::Echo(_)));
    assert!(has_echo || report.verdict != Verdict::Bad, "{}", report.reason);
});
