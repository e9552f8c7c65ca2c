//! Runs jobs on a Slurm cluster, one to a task of a job array.
//!
//! All state is in the queue and in the [`Spool`], so any process can go on where another died.

mod client;
mod spool;
mod stalls;
mod state;

use std::collections::{HashMap, VecDeque};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use serde::Deserialize;
use smart_default::SmartDefault;

use super::{Job, interrupt};
use crate::journal::Attempt;
use crate::messages::{count, note, warn};
use client::{Client, Request};
pub(crate) use spool::work;
use spool::{Spool, TaskId};
use stalls::Stalls;
use state::{Obstacle, State};

/// The time between two looks at the queue grows with the run's age from the first to the second.
const PAUSES: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(10));
/// How long a result may take to show: NFS remembers for up to a minute that a file was not there.
const FILE_DELAY: Duration = Duration::from_secs(70);
/// How long the controller may be out of reach.
const OUTAGE: Duration = Duration::from_secs(15 * 60);
/// How long Ctrl-C waits for `scancel`.
const CANCELLING: Duration = Duration::from_millis(1500);

/// The `[slurm]` table of a competition file.
#[derive(Clone, Deserialize, SmartDefault)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Settings {
    partition: Option<String>,
    account: Option<String>,
    qos: Option<String>,
    /// Further arguments for `sbatch`.
    options: Vec<String>,
    /// The most tasks that wait or run at one time.
    #[default(const { NonZeroUsize::new(1000).unwrap() })]
    pub(super) max_queued: NonZeroUsize,
    /// How often a lost task is submitted again.
    #[default(3)]
    retries: u16,
    /// The seconds for which the run waits once all its jobs are held.
    #[default(600)]
    max_held: u32,
}

/// A signal cancels the jobs. After any other error they go on, for the next process to pick up.
pub(super) async fn execute<L>(
    settings: &Settings,
    folder: &Path,
    jobs: impl Iterator<Item = (L, Job)>,
    running: impl FnMut(Vec<(&L, SystemTime)>),
    finished: impl FnMut(L, Attempt) -> Result<()>,
) -> Result<()> {
    let interrupt = interrupt()?;
    let folder = folder.canonicalize().with_context(|| format!("cannot find {}", folder.display()))?;
    let mut dispatcher = Dispatcher {
        settings,
        client: Client::new(settings, &folder),
        spool: Spool::of(&folder),
        unsent: VecDeque::new(),
        sent: Vec::new(),
        failure: None,
        stalls: Stalls::default(),
        finished,
    };
    let signal = tokio::select! {
        biased;
        signal = interrupt => signal,
        result = dispatcher.run(jobs, running) => return result,
    };
    if !matches!(tokio::time::timeout(CANCELLING, dispatcher.client.cancel(&[])).await, Ok(Ok(()))) {
        warn(format!("Slurm does not answer; to end the jobs: scancel --name={}", dispatcher.client.name()));
    }
    for (id, task) in std::mem::take(&mut dispatcher.sent) {
        match dispatcher.spool.result(&id) {
            Some(attempt) => dispatcher.finish(&id, task, attempt)?,
            None => dispatcher.spool.remove(&id),
        }
    }
    Err(signal.into())
}

/// Refuses to go on here while jobs of the run are on the cluster, since both would write the same outputs.
pub(crate) fn ensure_none_left(folder: &Path) -> Result<()> {
    let (settings, folder) = (Settings::default(), folder.canonicalize()?);
    if Spool::of(&folder).left().is_empty() {
        return Ok(());
    }
    // A folder that was copied from the cluster has no Slurm to ask, and no jobs.
    let client = Client::new(&settings, &folder);
    let queue = super::block_on(client.queue()).unwrap_or_default();
    let left =
        queue.values().filter(|(_, state)| !matches!(state, State::Completed | State::Failed(_))).count();
    ensure!(
        left == 0,
        "Slurm still has {} of this run; go on with --executor slurm, or end them: scancel --name={}",
        count(left, "job"),
        client.name()
    );
    Ok(())
}

struct Task<L> {
    label: L,
    job: Job,
    losses: u16,
    /// Since when Slurm has been done with it, and no result has shown.
    overdue: Option<Instant>,
}

type Queue = HashMap<TaskId, (String, State)>;

struct Dispatcher<'a, L, F> {
    settings: &'a Settings,
    client: Client<'a>,
    spool: Spool,
    unsent: VecDeque<Task<L>>,
    sent: Vec<(TaskId, Task<L>)>,
    /// Why a task was given up. Nothing more is submitted then, as the others are likely to fare no better.
    failure: Option<Error>,
    stalls: Stalls,
    finished: F,
}

impl<L, F: FnMut(L, Attempt) -> Result<()>> Dispatcher<'_, L, F> {
    async fn run(
        &mut self,
        jobs: impl Iterator<Item = (L, Job)>,
        mut running: impl FnMut(Vec<(&L, SystemTime)>),
    ) -> Result<()> {
        let mut tasks = jobs.map(|(label, job)| Task { label, job, losses: 0, overdue: None });
        let array_limit = self.client.array_limit().await?;
        let mut array_size = array_limit;
        let window = self.settings.max_queued.get();
        let left = self.spool.left();
        self.unsent.extend(tasks.by_ref().take(window.max(left.len())));
        self.pick_up(left).await?;

        let start = Instant::now();
        let mut last_sign_of_life = start;
        loop {
            // Waiting for a quarter of the room makes few large arrays, which a controller prefers.
            if self.failure.is_none() && self.sent.len() <= window - window.div_ceil(4) {
                let room = window - self.sent.len();
                self.unsent.extend(tasks.by_ref().take(room.saturating_sub(self.unsent.len())));
                self.submit(room, &mut array_size, array_limit).await?;
            }
            if self.sent.is_empty() && (self.unsent.is_empty() || self.failure.is_some()) {
                self.spool.tidy();
                return self.failure.take().map_or(Ok(()), Err);
            }
            tokio::time::sleep((start.elapsed() / 20).clamp(PAUSES.0, PAUSES.1)).await;
            match self.client.queue().await {
                Ok(queue) => {
                    last_sign_of_life = Instant::now();
                    self.collect(&queue).await?;
                    self.watch(&queue).await?;
                    let since = |id| match queue.get(id)? {
                        &(_, State::Running(since)) => Some(since),
                        _ => None,
                    };
                    running(
                        self.sent.iter().filter_map(|(id, task)| Some((&task.label, since(id)?))).collect(),
                    );
                }
                Err(error) if last_sign_of_life.elapsed() < OUTAGE => warn(format!("{error:#}")),
                Err(error) => return Err(error),
            }
        }
    }

    /// Adopts the tasks of an earlier process that are done or still in the queue, and cancels its others.
    async fn pick_up(&mut self, mut left: HashMap<PathBuf, TaskId>) -> Result<()> {
        let mut queue = self.client.queue().await?;
        queue.retain(|_, (_, state)| !matches!(state, State::Failed(_)));
        for task in std::mem::take(&mut self.unsent) {
            match left.remove(&task.job.output) {
                Some(id) if queue.remove(&id).is_some() || self.spool.result(&id).is_some() => {
                    self.sent.push((id, task));
                }
                lost => {
                    lost.inspect(|id| self.spool.remove(id));
                    self.unsent.push_back(task);
                }
            }
        }
        if !self.sent.is_empty() {
            note(format!("Picking up {} from an earlier start.", count(self.sent.len(), "Slurm job")));
        }
        // A result is kept: a later round, or a run of another part, may want it.
        left.values().filter(|id| self.spool.result(id).is_none()).for_each(|id| self.spool.remove(id));
        let strays = queue.values().filter(|(_, state)| !matches!(state, State::Completed));
        let strays: Vec<_> = strays.map(|(id, _)| id.as_str()).collect();
        if strays.is_empty() { Ok(()) } else { self.client.cancel(&strays).await }
    }

    /// Submits up to `room` tasks, or as many as the site takes now. An array that is refused may never fit, so the
    /// next has half its size, and sizes grow again as arrays are taken.
    async fn submit(&mut self, mut room: usize, array_size: &mut usize, array_limit: usize) -> Result<()> {
        while room > 0
            && let Some(first) = self.unsent.front()
        {
            let request = Request::of(&first.job);
            let alike = self.unsent.iter().take_while(|task| Request::of(&task.job) == request);
            let size = alike.take(room.min(*array_size)).count();
            let array = self.spool.add(self.unsent.range(..size).map(|task| &task.job))?;
            let folder = self.spool.0.join(&array);
            let outcome = self.client.submit(&folder, size, request).await;
            if !matches!(outcome, Ok(None)) {
                let _ = std::fs::remove_dir_all(folder);
            }
            if let Some(words) = outcome? {
                *array_size = size.div_ceil(2);
                if size == 1 && self.sent.is_empty() {
                    self.stalls.tell(&words, || format!("Slurm takes no job now ({words}); waiting"));
                }
                if size == 1 || !self.sent.is_empty() {
                    break;
                }
            } else {
                let ids = (0..).map(|index| TaskId { array: array.clone(), index });
                self.sent.extend(ids.zip(self.unsent.drain(..size)));
                room -= size;
                *array_size = (*array_size).max(2 * size).min(array_limit);
            }
        }
        Ok(())
    }

    /// Hands over the results that have come, and notices the tasks that will bring none.
    async fn collect(&mut self, queue: &Queue) -> Result<()> {
        let halted = queue.values().filter(|(_, state)| matches!(state, State::Halted(_)));
        let halted: Vec<_> = halted.map(|(id, _)| id.as_str()).collect();
        if !halted.is_empty()
            && let Err(error) = self.client.cancel(&halted).await
        {
            warn(format!("{error:#}"));
        }
        for (id, mut task) in std::mem::take(&mut self.sent) {
            let state = queue.get(&id).map(|(_, state)| state);
            // Looking for a file too early would have NFS remember that it is not there.
            if matches!(state, Some(State::Waiting | State::Blocked(..) | State::Running(_))) {
                self.sent.push((id, task));
            } else if let Some(attempt) = self.spool.result(&id) {
                self.finish(&id, task, attempt)?;
            } else if let Some(State::Failed(word) | State::Halted(word)) = state {
                self.lose(&id, task, word);
            } else if task.overdue.get_or_insert_with(Instant::now).elapsed() > FILE_DELAY {
                self.lose(&id, task, "no result");
            } else {
                self.sent.push((id, task));
            }
        }
        Ok(())
    }

    /// Ends the run once none of its jobs will start.
    async fn watch(&mut self, queue: &Queue) -> Result<()> {
        let states: Vec<_> = self.sent.iter().map(|(id, _)| queue.get(id).map(|(_, state)| state)).collect();
        let (jobs, name) = (count(states.len(), "job"), self.client.name());
        match self.stalls.watch(&states, Duration::from_secs(self.settings.max_held.into())) {
            None => Ok(()),
            Some((Obstacle::Held, reason)) => bail!(
                "Slurm still holds {jobs} ({reason}), with the name {name}. They stay in the queue, and the same \
                 command goes on with them; `scontrol release jobname={name}` lifts a user's hold"
            ),
            Some((_, reason)) => {
                // The next start would adopt them, whatever the settings were by then.
                self.client.cancel(&[]).await?;
                self.sent.iter().for_each(|(id, _)| self.spool.remove(id));
                bail!(
                    "Slurm cannot start {jobs} ({reason}), so they are cancelled. Change the limits or the table \
                     [slurm]; the same command then goes on"
                )
            }
        }
    }

    fn finish(&mut self, id: &TaskId, task: Task<L>, attempt: Attempt) -> Result<()> {
        (self.finished)(task.label, attempt)?;
        self.spool.remove(id);
        Ok(())
    }

    fn lose(&mut self, id: &TaskId, task: Task<L>, how: &str) {
        let words = self.spool.last_words(id).map(|words| format!(": {words}")).unwrap_or_default();
        let what = format!("the Slurm job for {} was lost ({how}{words})", task.job.output.display());
        self.spool.remove(id);
        if task.losses < self.settings.retries {
            warn(format!("{what}; it is submitted again"));
            self.unsent.push_front(Task { losses: task.losses + 1, overdue: None, ..task });
        } else {
            let tries = count(usize::from(task.losses) + 1, "submission");
            self.failure.get_or_insert(anyhow!("after {tries}, {what}\nThe same command tries again."));
        }
    }
}
