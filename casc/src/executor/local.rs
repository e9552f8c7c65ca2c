//! Runs jobs on this machine, each under a supervisor, and then their checks.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use tokio::task::JoinSet;

use super::supervisor::{Lifeline, Report, Supervisor};
use super::tree::cgroup::Delegation;
use super::{Accounting, Job, Sandbox, Site, check, interrupt, machine};
use crate::journal::{Attempt, Machine};
use crate::messages::warn;

/// How often one attempt is made again after a sleep.
const MAX_SLEEPS: u8 = 10;

/// No process is left when it returns, also with an error.
pub(super) async fn execute<L>(
    jobs: impl Iterator<Item = (L, Job)>,
    parallel: usize,
    mut running: impl FnMut(Vec<(&L, SystemTime)>),
    finished: impl FnMut(L, Attempt) -> Result<()>,
) -> Result<()> {
    let mut interrupt = std::pin::pin!(interrupt()?);
    let delegation = Accounting::may_use_cgroups().then(Delegation::take).flatten();
    let accounting = if delegation.is_some() { "cgroup" } else { Accounting::chosen().name() };
    let mut pool = Pool {
        site: Site {
            cgroup: delegation.as_ref().map(|it| it.path().into()),
            cores: super::tree::allowed_cores(),
        },
        program: std::env::current_exe().context("cannot find this program's own file")?,
        machine: machine::describe(accounting).into(),
        lanes: BTreeMap::new(),
        busy: JoinSet::new(),
        idle: Vec::new(),
        finished,
    };
    let mut jobs = jobs.enumerate();
    let mut can_isolate = false;
    let result = async {
        loop {
            while pool.lanes.len() < parallel
                && let Some((number, (label, job))) = jobs.next()
            {
                if job.guards.sandbox.is_some() && !can_isolate {
                    Sandbox::probe()?;
                    can_isolate = true;
                }
                let unchecked = job.check.as_ref().and_then(|_| load(&job));
                pool.start(number, Lane { label, job, since: SystemTime::now(), sleeps: 0, unchecked })
                    .await?;
            }
            running(pool.lanes.values().map(|(lane, _)| (&lane.label, lane.since)).collect());
            tokio::select! {
                biased;
                signal = &mut interrupt => return Err(signal.into()),
                joined = pool.busy.join_next() => {
                    let Some((number, result)) = joined.transpose()? else { return Ok(()) };
                    if let Some(lane) = pool.take(number, result?).await? {
                        pool.start(number, lane).await?;
                    }
                }
            }
        }
    }
    .await;
    pool.lanes.values_mut().for_each(|(_, lifeline)| *lifeline = None);
    while let Some(joined) = pool.busy.join_next().await {
        // One that ended just in time is kept if it can be; the first error is the one to report.
        if let Ok((number, Ok(result))) = joined {
            let _ = pool.take(number, result).await;
        }
    }
    for (supervisor, lifeline) in pool.idle {
        drop(lifeline);
        supervisor.end().await;
    }
    result
}

/// A job that is under way.
struct Lane<L> {
    label: L,
    job: Job,
    since: SystemTime,
    sleeps: u8,
    /// Its attempt, while that is being checked.
    unchecked: Option<Attempt>,
}

struct Pool<L, F> {
    program: PathBuf,
    site: Site,
    machine: Arc<Machine>,
    /// Each with the lifeline of its supervisor, unless it is being cancelled.
    lanes: BTreeMap<usize, (Lane<L>, Option<Lifeline>)>,
    busy: JoinSet<(usize, Result<(Supervisor, Report)>)>,
    idle: Vec<(Supervisor, Lifeline)>,
    finished: F,
}

impl<L, F: FnMut(L, Attempt) -> Result<()>> Pool<L, F> {
    /// Gives a supervisor the lane's attempt, or its check.
    async fn start(&mut self, number: usize, lane: Lane<L>) -> Result<()> {
        let check = lane.job.check.as_deref().zip(lane.unchecked.as_ref());
        let check = check.map(|(check, attempt)| check::of(attempt, check.clone()));
        let job = check.as_ref().unwrap_or(&lane.job);
        let (supervisor, mut lifeline) =
            self.idle.pop().map_or_else(|| Supervisor::start(&self.program), Ok)?;
        lifeline.send(job, &self.site).await?;
        self.lanes.insert(number, (lane, Some(lifeline)));
        self.busy.spawn(async move { (number, supervisor.report().await) });
        Ok(())
    }

    /// Takes what a supervisor found. Gives the lane back if it has more to do.
    async fn take(
        &mut self,
        number: usize,
        (supervisor, report): (Supervisor, Report),
    ) -> Result<Option<Lane<L>>> {
        let (mut lane, lifeline) = self.lanes.remove(&number).expect("each supervisor has a lane");
        let lifeline = lifeline.filter(|_| !report.retires);
        match lifeline {
            Some(lifeline) => self.idle.push((supervisor, lifeline)),
            None => drop(supervisor.end().await),
        }
        let Some(result) = report.attempt else {
            let output = lane.job.output.display();
            ensure!(lane.sleeps < MAX_SLEEPS, "the machine keeps sleeping or standing still during {output}");
            warn("the machine slept or stood still during an attempt, which is made again");
            return Ok(Some(Lane { since: SystemTime::now(), sleeps: lane.sleeps + 1, ..lane }));
        };
        let attempt = match (&lane.job.check, lane.unchecked.take()) {
            (Some(check), Some(attempt)) => check::conclude(attempt, &result, check),
            (Some(_), None) if result.solution => {
                // If it cannot be kept, the worst that can follow is that it is made again.
                let _ = fs::write(unchecked_file(&lane.job), serde_json::to_vec(&result)?);
                return Ok(Some(Lane { unchecked: Some(result), ..lane }));
            }
            _ => result,
        };
        let was_checked = attempt.verdict.is_some();
        (self.finished)(lane.label, Attempt { machine: Some(self.machine.clone()), ..attempt })?;
        if was_checked {
            let _ = fs::remove_file(unchecked_file(&lane.job));
        }
        Ok(None)
    }
}

/// Where an attempt waits for its check, so that a run which is stopped meanwhile repeats only the check.
fn unchecked_file(job: &Job) -> PathBuf {
    job.output.with_extension("unchecked")
}

fn load(job: &Job) -> Option<Attempt> {
    serde_json::from_slice(&fs::read(unchecked_file(job)).ok()?).ok()
}
