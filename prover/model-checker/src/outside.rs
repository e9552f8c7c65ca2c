//! Runs an outside solver on a file.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use solvers::{Budget, Stop};

use crate::halt::{Halt, Work};

/// What a solver left behind.
pub(crate) struct Reply {
    /// How it ended, or why it was killed.
    pub(crate) status: Result<ExitStatus, Stop>,
    pub(crate) output: Vec<u8>,
    pub(crate) errors: Vec<u8>,
}

/// Adds a file with the problem to a program and its arguments. The time that it takes is charged as work.
pub(crate) fn ask(command: &[String], problem: &str, suffix: &str, budget: &Budget) -> Work<Reply> {
    let (program, arguments) = command.split_first().ok_or_else(|| Halt::gave_up("no solver is named"))?;
    let run = || {
        let mut file = tempfile::Builder::new().suffix(suffix).tempfile()?;
        file.write_all(problem.as_bytes())?;
        let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut child = Command::new(program)
            .args(arguments)
            .arg(file.path())
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(errors.try_clone()?)
            .spawn()?;
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break Ok(status);
            }
            if let Err(stop) = budget.spend(Budget::SECOND / 1000) {
                child.kill()?;
                child.wait()?;
                break Err(stop);
            }
            std::thread::sleep(Duration::from_millis(1));
        };
        let read = |mut stream: File| {
            let mut bytes = Vec::new();
            stream.rewind()?;
            stream.take(10 * problem.len() as u64).read_to_end(&mut bytes).map(|_| bytes)
        };
        io::Result::Ok(Reply { status, output: read(output)?, errors: read(errors)? })
    };
    run().map_err(|error| Halt::GaveUp(format!("cannot run `{program}`: {error}")))
}
