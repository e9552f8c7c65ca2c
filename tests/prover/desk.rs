//! A scratch folder to run the prover in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use prover::Ending;
use prover::tuning::{MILLISECOND, Subject};
use tempfile::TempDir;
use tptp_parser::Problem;
use tptp_parser::szs::Status;

pub(super) const PROVER: &str = env!("CARGO_BIN_EXE_casc-prover");

pub(super) const SOCRATES: &str = "
    fof(mortality, axiom, ![X]: (human(X) => mortal(X))).
    fof(athenian, axiom, human(socrates)).
    fof(aside, axiom, human(plato)).
    fof(goal, conjecture, mortal(socrates)).";

/// A group in which each element is its own inverse is commutative.
pub(super) const GROUP: &str = "
    cnf(identity, axiom, m(e,X) = X).
    cnf(associativity, axiom, m(m(X,Y),Z) = m(X,m(Y,Z))).
    cnf(square, axiom, m(X,X) = e).
    cnf(goal, negated_conjecture, m(a,b) != m(b,a)).";

/// The pigeonhole principle, at a size that no resolution prover will reach.
pub(super) fn hard() -> String {
    let mut text = String::new();
    for pigeon in 0..=16 {
        let holes: Vec<_> = (0..16).map(|hole| format!("in_{pigeon}_{hole}")).collect();
        text += &format!("cnf(somewhere, axiom, {}).\n", holes.join(" | "));
        for (other, hole) in (0..pigeon).flat_map(|other| (0..16).map(move |hole| (other, hole))) {
            text += &format!("cnf(alone, axiom, ~in_{pigeon}_{hole} | ~in_{other}_{hole}).\n");
        }
    }
    text
}

pub(super) struct Desk(TempDir);

impl Desk {
    pub(super) fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(super) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// A program with arguments that are separated by spaces, and with pipes all round.
    pub(super) fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_remove("TPTP");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(super) fn run(&self, arguments: &str) -> Reply {
        Reply::to(&mut self.command(PROVER, arguments), "")
    }
}

/// Runs the prover on standard input.
pub(super) fn prove(arguments: &str, problem: &str) -> Reply {
    Reply::to(Desk::with(&[]).command(PROVER, arguments).arg("-"), problem)
}

/// The status that a strategy reaches in so many milliseconds of counted work, which no load on the machine changes.
#[track_caller]
pub(super) fn after_work(strategy: &str, milliseconds: u64, problem: &str) -> Status {
    let parsed = problem.parse().unwrap();
    let outcome = Subject::new(&parsed).unwrap().run(&strategy.parse().unwrap(), milliseconds * MILLISECOND);
    assert_ne!(outcome.slices[0].ending, Ending::Failed, "{problem}");
    outcome.status
}

#[derive(Debug)]
pub(super) struct Reply {
    pub(super) code: Option<i32>,
    pub(super) out: String,
    pub(super) err: String,
}

impl Reply {
    pub(super) fn to(command: &mut Command, input: &str) -> Reply {
        let mut child = command.spawn().unwrap();
        // It may have ended without reading.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        Reply::of(child)
    }

    pub(super) fn of(child: Child) -> Reply {
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Reply { code: output.status.code(), out, err }
    }

    /// What follows the prefix on each line that has it.
    pub(super) fn after(&self, prefix: &str) -> Vec<&str> {
        self.out.lines().filter_map(|line| line.strip_prefix(prefix)).collect()
    }

    /// The one status, and the exit code.
    #[track_caller]
    pub(super) fn verdict(&self) -> (&str, i32) {
        let ([status], Some(code)) = (&self.after("% SZS status ")[..], self.code) else {
            panic!("{self:#?}")
        };
        (status.split(' ').next().unwrap(), code)
    }

    /// The text between the SZS markers.
    #[track_caller]
    pub(super) fn solution(&self) -> &str {
        let (_, rest) = self.out.split_once(" SZS output start ").unwrap_or_else(|| panic!("{self:#?}"));
        let (body, _) = rest.split_once('\n').unwrap().1.split_once(" SZS output end ").unwrap();
        &body[..body.len() - 1]
    }

    /// All of the output, which must be well-typed TPTP.
    #[track_caller]
    pub(super) fn parsed(&self) -> Problem {
        let parsed = self.out.parse().and_then(|problem: Problem| problem.check_types().map(|()| problem));
        parsed.unwrap_or_else(|error| panic!("{error}\n{}", self.out))
    }

    /// The number on the last line of the statistics that has this label.
    pub(super) fn figure(&self, label: &str) -> f64 {
        self.after(&format!("% {label}: ")).last().unwrap().split(' ').next().unwrap().parse().unwrap()
    }
}
