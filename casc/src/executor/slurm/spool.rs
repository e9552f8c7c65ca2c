//! The folder through which jobs reach the nodes and results come back: a folder for each array, and in it
//! `INDEX.job`, `INDEX.result` and `INDEX.log` for each task.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::executor::{self, Executor, Job};
use crate::files;
use crate::journal::{Attempt, Machine};

const PREFIX: &str = "array-";
const ENDINGS: [&str; 3] = ["job", "result", "log"];
/// How long after one process of a job the others may get a signal that Slurm sends to all.
const SIGNAL_SPREAD: Duration = Duration::from_millis(250);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct TaskId {
    /// The name of its array's folder.
    pub array: String,
    pub index: usize,
}

pub(super) struct Spool(pub PathBuf);

impl Spool {
    pub(super) fn of(run: &Path) -> Self {
        Self(run.join("slurm"))
    }

    /// The folder may hold a user's own things too.
    fn arrays(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let is_own = |file: PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.split_once('.')
                .is_some_and(|(index, ending)| index.parse::<usize>().is_ok() && ENDINGS.contains(&ending))
        };
        let is_named =
            |path: &Path| path.file_name().is_some_and(|it| it.to_string_lossy().starts_with(PREFIX));
        entries(&self.0).filter(move |array| is_named(array) && entries(array).all(is_own))
    }

    /// Writes the jobs of a new array, and gives its name.
    pub(super) fn add<'a>(&self, jobs: impl Iterator<Item = &'a Job>) -> Result<String> {
        let write = || -> Result<String> {
            fs::create_dir_all(&self.0)?;
            // A job has its entrant's `env`, and the file system is shared.
            let private = fs::Permissions::from_mode(0o700);
            let folder = tempfile::Builder::new().prefix(PREFIX).permissions(private).tempdir_in(&self.0)?;
            for (index, job) in jobs.enumerate() {
                fs::write(file(folder.path(), index, "job"), serde_json::to_vec(job)?)?;
            }
            Ok(folder.keep().file_name().unwrap_or_default().to_string_lossy().into())
        };
        write().with_context(|| format!("cannot write in {}", self.0.display()))
    }

    /// The tasks that an earlier process left, by their jobs' outputs, whose names tell all versions apart.
    pub(super) fn left(&self) -> HashMap<PathBuf, TaskId> {
        let task = |path: PathBuf| {
            let index = path.file_name()?.to_str()?.strip_suffix(".job")?.parse().ok()?;
            let array = path.parent()?.file_name()?.to_str()?.into();
            let job: Job = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
            Some((job.output, TaskId { array, index }))
        };
        entries(&self.0).flat_map(|array| entries(&array)).filter_map(task).collect()
    }

    pub(super) fn result(&self, id: &TaskId) -> Option<Attempt> {
        let text = fs::read(self.file(id, "result")).ok()?;
        let (attempt, machine): (Attempt, Option<Machine>) = serde_json::from_slice(&text).ok()?;
        Some(Attempt { machine: machine.map(Arc::new), ..attempt })
    }

    /// The last thing that a task, or Slurm on its behalf, has said.
    pub(super) fn last_words(&self, id: &TaskId) -> Option<String> {
        Some(String::from_utf8_lossy(&fs::read(self.file(id, "log")).ok()?).lines().last()?.into())
    }

    /// Should the task start after this, it does nothing.
    pub(super) fn remove(&self, id: &TaskId) {
        for ending in ENDINGS {
            let _ = fs::remove_file(self.file(id, ending));
        }
        let _ = fs::remove_dir(self.0.join(&id.array));
    }

    /// Removes all but the arrays that hold a result.
    pub(super) fn tidy(&self) {
        for array in self.arrays() {
            if !entries(&array).any(|path| path.extension().is_some_and(|it| it == "result")) {
                let _ = fs::remove_dir_all(array);
            }
        }
        let _ = fs::remove_dir(&self.0);
    }

    fn file(&self, id: &TaskId, ending: &str) -> PathBuf {
        file(&self.0.join(&id.array), id.index, ending)
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn file(array: &Path, index: usize, ending: &str) -> PathBuf {
    array.join(format!("{index}.{ending}"))
}

/// The command `casc slurm-task`, which is what runs on a node.
pub(crate) fn work(array: &Path, index: usize) -> Result<()> {
    let (path, result) = (file(array, index, "job"), file(array, index, "result"));
    if result.exists() {
        // Slurm has requeued a job that was done.
        return Ok(());
    }
    let text = fs::read(&path)
        .with_context(|| format!("cannot read {}; the nodes must share the run's folder", path.display()))?;
    let jobs = [((), serde_json::from_slice(&text)?)].into_iter();
    let finished = |(), attempt: Attempt| {
        // The entrant or the checker may have ended only because Slurm is ending the job.
        std::thread::sleep(SIGNAL_SPREAD);
        ensure!(executor::interrupted().is_none(), "Slurm has ended the job");
        // A part of it is not JSON, and so is never taken for the whole.
        let text = serde_json::to_vec(&(&attempt, attempt.machine.as_deref()))?;
        files::write(&result, text).inspect_err(|_| _ = fs::remove_file(&result))
    };
    Executor::Local(1).execute(jobs, |_| {}, finished)
}
