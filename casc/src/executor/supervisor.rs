//! The process that stands between `casc` and an entrant: this program, started as `casc supervise`.
//!
//! It takes a [`Job`] as one line of JSON on standard input, and answers with a [`Report`]. It ends the entrant's
//! processes when that input closes, so none outlives `casc`, however `casc` dies. It has one attempt at a time,
//! and then waits for the next, as starting a program costs more than all else that it does.

use std::io::{self, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Error, Result, anyhow};
use nix::sys::signal::Signal;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::unix::pipe::Receiver;
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

use super::{Interrupted, Job, Site, block_on, interrupt, referee};
use crate::journal::Attempt;

/// A child's peak of memory starts from its parent's size, so a supervisor that has grown by this much retires.
const MAX_GROWTH: usize = 2 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    /// None if it was abandoned, because the machine slept.
    pub attempt: Option<Attempt>,
    /// Whether the supervisor should get no further job.
    pub retires: bool,
}

/// The command `casc supervise`.
pub(crate) fn main() -> Result<()> {
    let size = || memory_stats::memory_stats().map_or(0, |it| it.physical_mem);
    block_on(async {
        let mut input = BufReader::new(Receiver::from_owned_fd(io::stdin().as_fd().try_clone_to_owned()?)?);
        let mut interrupt = std::pin::pin!(interrupt()?);
        let (mut line, first_size) = (String::new(), size());
        while input.read_line(&mut line).await? > 0 {
            let (job, site) =
                serde_json::from_str(&line).context("standard input is not a job from `casc run`")?;
            let attempt = tokio::select! {
                biased;
                signal = &mut interrupt => return Err(signal.into()),
                _ = input.fill_buf() => return Err(Interrupted(Signal::SIGHUP as u8).into()),
                attempt = referee::attempt(&job, &site) => attempt?,
            };
            line =
                serde_json::to_string(&Report { attempt, retires: size() > first_size + MAX_GROWTH })? + "\n";
            io::stdout().write_all(line.as_bytes())?;
            line.clear();
        }
        Ok(())
    })
}

/// The pipe to a supervisor. Dropping it cancels the attempt and ends the supervisor.
pub(super) struct Lifeline(ChildStdin);

impl Lifeline {
    pub(super) async fn send(&mut self, job: &Job, site: &Site) -> Result<()> {
        let line = serde_json::to_string(&(job, site))? + "\n";
        self.0.write_all(line.as_bytes()).await.context("cannot reach an attempt's supervisor")
    }
}

pub(super) struct Supervisor {
    process: Child,
    reports: BufReader<ChildStdout>,
}

impl Supervisor {
    pub(super) fn start(program: &Path) -> Result<(Self, Lifeline)> {
        let mut process = Command::new(program)
            .arg("supervise")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            // Out of reach of signals for our group: it has to live on to clean up.
            .process_group(0)
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        Ok((Self { process, reports: BufReader::new(output) }, Lifeline(input)))
    }

    /// Waits for its report on the job that it was sent. After an error it has ended.
    pub(super) async fn report(mut self) -> Result<(Self, Report)> {
        let mut line = String::new();
        self.reports.read_line(&mut line).await?;
        if line.ends_with('\n') { Ok((self, serde_json::from_str(&line)?)) } else { Err(self.end().await) }
    }

    /// Waits for it to end, and gives its reason, which matters only if it still had its lifeline.
    pub(super) async fn end(self) -> Error {
        let output = match self.process.wait_with_output().await {
            Ok(output) => output,
            Err(error) => return error.into(),
        };
        match String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("error: ") {
            "" => anyhow!("an attempt's supervisor was stopped ({})", output.status),
            complaint => anyhow!("{complaint}"),
        }
    }
}
