//! Standard output and the exit, which the search and the watchdog race for.
//!
//! Whoever holds the lock writes to the end, so each problem gets one status and no answer is cut. Nothing
//! allocates under the lock, since running out of memory leads here too. The program exits without freeing.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, process};

use tptp_parser::szs::Status;

use super::compat::{Dialect, StatusLine};

const NO_ANSWER: i32 = 1;
const FAULT: i32 = 2;

struct Problem {
    name: String,
    /// Whether `Started` and `Ended` stand around its status, as CASC's LTB division has it.
    is_bracketed: bool,
    is_started: bool,
    is_open: bool,
}

struct Console {
    dialect: Dialect,
    problems: Vec<Problem>,
    /// How many of them have no status.
    left: usize,
    /// The worst exit status that a problem calls for.
    code: i32,
}

static CONSOLE: Mutex<Console> =
    Mutex::new(Console { dialect: Dialect::Native, problems: Vec::new(), left: 0, code: 0 });

fn lock() -> MutexGuard<'static, Console> {
    CONSOLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Promises a status for each of these problems, which may be bracketed. The program ends with the last one.
pub(super) fn expect(dialect: Dialect, problems: impl IntoIterator<Item = (String, bool)>) {
    // This makes the buffer of standard output while there is memory for it.
    _ = io::stdout().flush();
    let open = |(name, is_bracketed)| Problem { name, is_bracketed, is_started: false, is_open: true };
    let problems = Vec::from_iter(problems.into_iter().map(open));
    *lock() = Console { dialect, left: problems.len(), problems, code: 0 };
}

/// Tells that work on a problem begins. A failure to write shows when its status is due.
pub(super) fn begin(number: usize) {
    _ = lock().problems[number].start();
}

/// Prints the report of the problem with this number, after saving a copy.
pub(super) fn settle(number: usize, status: Status, report: &str, copy: Option<&Path>) {
    let mut console = lock();
    if let Some(path) = copy
        && let Err(error) = fs::write(path, report)
    {
        _ = writeln!(io::stderr(), "error: cannot write {path:?}: {}", error.kind());
        console.code = FAULT;
    }
    console.print(number, status, Some(report));
}

/// Gives this status to all problems that have none, and exits.
pub(super) fn abandon(status: Status) -> ! {
    let mut console = lock();
    for number in 0..console.problems.len() {
        if console.problems[number].is_open {
            console.print(number, status, None);
        }
    }
    process::exit(console.code)
}

impl Problem {
    fn start(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.is_started, true) { Ok(()) } else { self.bracket("Started") }
    }

    fn bracket(&self, word: &str) -> io::Result<()> {
        if self.is_bracketed {
            writeln!(io::stdout(), "% SZS status {word} for {}", self.name)
        } else {
            Ok(())
        }
    }
}

impl Console {
    /// Without a report, prints just the status.
    fn print(&mut self, number: usize, status: Status, report: Option<&str>) {
        let problem = &mut self.problems[number];
        let written = problem.start().and_then(|()| match report {
            Some(report) => io::stdout().write_all(report.as_bytes()),
            None => write!(io::stdout(), "{}", StatusLine(self.dialect, status, &problem.name)),
        });
        let written = written.and_then(|()| problem.bracket("Ended"));
        problem.is_open = false;
        self.left -= 1;
        self.code = self.code.max(match status {
            Status::SyntaxError | Status::TypeError | Status::InputError => FAULT,
            _ if status.is_success() => 0,
            _ => NO_ANSWER,
        });
        match written.and_then(|()| io::stdout().flush()) {
            Ok(()) if self.left > 0 => {}
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                _ = writeln!(io::stderr(), "error: cannot write to standard output: {}", error.kind());
                process::exit(FAULT)
            }
            _ => process::exit(if self.left > 0 { self.code.max(NO_ANSWER) } else { self.code }),
        }
    }
}
