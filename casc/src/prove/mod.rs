//! The prover's command line: `casc-prover`, which is also `casc prove`.

mod args;
mod batch;
mod batch_file;
mod compat;
mod console;
mod memory;
mod report;
mod script;
mod watchdog;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::FileTypeExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{CommandFactory, FromArgMatches, Parser};
use problems::Language;
use prover::{Intent, Options, Outcome};
use tptp_parser::szs::Status;
use tptp_parser::{Problem, Reader};

pub(crate) use args::Args;
pub(crate) use memory::default_memory;

use crate::escape;
use crate::messages::note;
use args::seconds;
use compat::{Call, Dialect};
use watchdog::Watchdog;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);
/// A problem of more formulae was not typed by a person, and checking it for slips would cost time.
const MAX_DOUBTED: usize = 1000;

/// The program `casc-prover`.
pub fn main() -> ExitCode {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    if words.first().and_then(Dialect::of_program).is_some() {
        words.splice(..0, ["casc-prover", "--compat"].map(Into::into));
    }
    // Joined to its value, the flag would not take the words that follow.
    if let Some(at) = words.iter().position(|word| {
        ["eprover", "eprover-ho", "vampire"].iter().any(|it| *word == *format!("--compat={it}"))
    }) {
        let halves: Vec<OsString> = words[at].to_string_lossy().split('=').map(Into::into).collect();
        words.splice(at..=at, halves);
    }
    run(Args::parse_from(words))
}

pub(crate) fn run(mut args: Args) -> ExitCode {
    let start = Instant::now();
    if let Some(foreign) = &args.compat {
        match Call::read(foreign) {
            Ok(call) => args.adopt(call),
            Err(reason) => {
                note(format!("error: {}", escape::line(&reason)));
                return ExitCode::from(2);
            }
        }
    }
    if let Some(version) = &args.manner.version {
        return writeln!(io::stdout(), "{version}").map_or(ExitCode::from(2), |()| ExitCode::SUCCESS);
    }
    let work = || match (&args.batch, &args.out, &args.problem) {
        (Some(file), Some(out), _) => batch::run(&args, file, out, start),
        (.., problem) => {
            attempt(&args, problem.as_deref().unwrap_or("-".as_ref()), start);
            Ok(())
        }
    };
    // The last status ends the program, so this is reached with problems open only after a defect.
    if let Ok(Err(error)) = catch_unwind(AssertUnwindSafe(work)) {
        console::expect(args.manner.dialect, args.batch.iter().map(|file| (name(file), false)));
        refuse(Status::InputError, format!("error: {error:#}"));
    }
    console::abandon(Status::Error)
}

impl Args {
    /// Takes the problem and the limits from another command line, where this one leaves them open.
    fn adopt(&mut self, call: Call) {
        let matches = Args::command().no_binary_name(true).get_matches_from(call.words());
        let other = Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        self.problem = self.problem.take().or(other.problem);
        self.time_limit = self.time_limit.or(other.time_limit);
        self.memory_limit = self.memory_limit.or(other.memory_limit);
        self.intent = self.intent.or(other.intent);
        (self.cores, self.seed) = (self.cores.max(other.cores), self.seed.max(other.seed));
        self.strategy = self.strategy.take().or(other.strategy);
        self.answers = self.answers.or(other.answers);
        self.include.extend(other.include);
        self.clausify |= other.clausify;
        self.question |= other.question;
        self.manner = call.manner;
    }

    /// Where includes are looked for, besides the including file's folder and the working folder.
    fn libraries(&self) -> impl Iterator<Item = PathBuf> {
        let tptp = std::env::var_os("TPTP").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        tptp.into_iter().chain(self.include.clone())
    }

    fn name(&self, path: &Path) -> String {
        self.manner.name.as_deref().map_or_else(|| name(path), escape::line)
    }

    fn reader(&self) -> Reader {
        Reader::new().search(self.libraries())
    }
}

/// A run whose limits are being watched.
struct Session<'a> {
    args: &'a Args,
    start: Instant,
    deadline: Option<Instant>,
    room: memory::Room,
}

impl Session<'_> {
    fn start(args: &Args, start: Instant, limit: Duration) -> Session<'_> {
        let deadline = start.checked_add(limit).filter(|_| !limit.is_zero());
        let room = memory::Room::new(args.memory_limit, args.cores.into());
        Watchdog { deadline, memory: room.resident, cores: room.cores, awaits_statistics: args.statistics }
            .start();
        Session { args, start, deadline, room }
    }

    /// For a search that starts now.
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.time_limit = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        (options.memory_limit, options.cores) = (Some(self.room.resident), self.room.cores);
        (options.seed, options.strategy) = (self.args.seed, self.args.strategy.clone());
        options.heap = Some(memory::HEAP);
        options.any_conjecture = self.args.manner.dialect != Dialect::Native;
        (options.conjecture_is_question, options.answers) =
            (self.args.question, self.args.answers.unwrap_or(1));
        options.intent = self.args.intent.map(|intent| match intent {
            args::Intent::Prove => Intent::Prove,
            args::Intent::Disprove => Intent::Disprove,
        });
        options
    }

    fn prove(&self, problem: &Problem) -> Outcome {
        let (mut options, interruption) = (self.options(), self.args.statistics.then(watchdog::interruption));
        options.cancel = interruption.map(|it| it.cancel.clone());
        let mut outcome = prover::prove(problem, &options);
        if let Some(&status) =
            interruption.and_then(|it| it.status.get()).filter(|_| outcome.status == Status::User)
        {
            outcome.status = status;
        }
        outcome
    }
}

fn attempt(args: &Args, path: &Path, start: Instant) {
    let (dialect, name) = (args.manner.dialect, args.name(path));
    let limit = args.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
    console::expect(dialect, [(name.clone(), false)]);
    let session = Session::start(args, start, limit);
    let path = as_standard_input(path);
    if args.manner.is_script.unwrap_or_else(|| crate::smtlib::is_script(path)) {
        script::answer(&session, path);
    }
    let problem = read(&args.reader(), path);
    if args.manner.syntax_only {
        problem.check_types().unwrap_or_else(|error| refuse(Status::TypeError, error));
        let report = format!("{0} Parsing successful!\n{0} SZS status Unknown\n", dialect.sign());
        return console::settle(0, Status::Success, &report, None);
    }
    if let Some(reason) = compat::misreading(args.compat.as_deref().unwrap_or_default(), &problem) {
        refuse(Status::Inappropriate, reason);
    }
    let doubt = (dialect == Dialect::Native).then(|| doubt(path, &problem)).flatten();
    let outcome = match args.clausify.then(|| prover::clausify(&problem, &session.options())) {
        Some(Ok(clauses)) => {
            doubt.iter().for_each(note);
            return console::settle(0, Status::Success, &report::clauses(&name, &clauses), None);
        }
        Some(Err(outcome)) => *outcome,
        None => session.prove(&problem),
    };
    outcome.reason.iter().for_each(note);
    doubt.iter().filter(|_| outcome.reason.is_none()).for_each(note);
    console::settle(0, outcome.status, &report::write(&session, &name, &outcome), None);
}

/// A pipe such as `<(command)` gives can be read only once, so it is moved to standard input, whose start can be looked at.
fn as_standard_input(path: &Path) -> &Path {
    let is_pipe = path.starts_with("/dev") && path.metadata().is_ok_and(|it| it.file_type().is_fifo());
    let is_moved = is_pipe && File::open(path).is_ok_and(|pipe| nix::unistd::dup2_stdin(pipe).is_ok());
    if is_moved { Path::new("-") } else { path }
}

/// A warning about a problem that the prover takes, but that is hardly what its author meant: an empty one, as a
/// broken pipeline gives, or one with a free variable, as `![X]: p(X) => q(X)` has.
fn doubt(path: &Path, problem: &Problem) -> Option<String> {
    match problem.formulae().len() {
        0 => Some(format!("warning: {} has no formulae", name(path))),
        1..=MAX_DOUBTED => {
            let error = problem.check_types().err()?;
            Some(format!("warning: {}: {}", error.location()?, error.message()))
        }
        _ => None,
    }
}

/// What the status line calls a problem.
fn name(path: &Path) -> String {
    let stem =
        if path == Path::new("-") { "stdin".as_ref() } else { path.file_stem().unwrap_or(path.as_ref()) };
    escape::line(&stem.to_string_lossy())
}

/// Reads a problem, or ends the program with the reason.
fn read(reader: &Reader, path: &Path) -> Problem {
    let problem = if path == Path::new("-") {
        let mut text = Vec::new();
        if let Err(error) = io::stdin().read_to_end(&mut text) {
            refuse(Status::InputError, format!("input error: cannot read standard input: {error}"));
        }
        reader.read_bytes("stdin", text)
    } else {
        reader.read_path(path)
    };
    problem.unwrap_or_else(|error| {
        let status = error.kind().status();
        let (language, command) = match Language::of(path) {
            language if language == Language::Tptp || status != Status::SyntaxError => refuse(status, error),
            Language::Smv => (Language::Smv, "bmc"),
            language => (language, "solve"),
        };
        refuse(
            status,
            format!("{error}\nThe prover reads TPTP and SMT-LIB. For {language}, use `casc {command}`."),
        )
    })
}

fn refuse(status: Status, reason: impl std::fmt::Display) -> ! {
    note(reason);
    console::abandon(status)
}
