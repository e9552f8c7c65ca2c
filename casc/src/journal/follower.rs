//! Following a run from another process.

use std::fs::{self, File, TryLockError};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use super::{Board, FILE, Replay, Run, Slot};

impl Run {
    /// Reads the whole run in a folder, which may still be going on.
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        Ok(Follower::open(folder)?.into_run())
    }
}

/// A reader of a run's folder, which keeps up with its journal.
pub(crate) struct Follower {
    folder: PathBuf,
    file: File,
    /// It has a plan.
    replay: Replay,
}

impl Follower {
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let file = File::open(&path).with_context(|| {
            format!("{} is not the folder of a run: cannot read its {FILE}", folder.display())
        })?;
        let mut replay = Replay::default();
        replay.advance(&file, &path)?;
        ensure!(replay.run.is_some(), "{} holds no plan yet", path.display());
        Ok(Self { folder: folder.into(), file, replay })
    }

    pub(crate) fn into_run(self) -> Run {
        self.replay.run.expect("there is a plan")
    }

    /// The whole run, as of the last [`refresh`](Self::refresh).
    pub(crate) fn run(&self) -> &Run {
        self.replay.run.as_ref().expect("there is a plan")
    }

    /// Whether the last plan has this system in this division. It may be only a part of the whole run.
    pub(crate) fn is_planned(&self, division: &str, system: &str) -> bool {
        let divisions = self.replay.last_plan.iter().flat_map(|plan| &plan.divisions);
        divisions.filter(|it| it.name == division).flat_map(|it| &it.systems).any(|it| it.name == system)
    }

    /// Reads what the journal has gained, and says whether there was anything. The plan may have changed.
    pub(crate) fn refresh(&mut self) -> Result<bool> {
        let (path, before) = (self.folder.join(FILE), self.replay.length);
        let inode = self.file.metadata()?.ino();
        if fs::metadata(&path).is_ok_and(|now| now.ino() != inode || now.len() < before) {
            // The run was begun anew, and may not have a plan yet.
            return Ok(Self::open(&self.folder).map(|anew| *self = anew).is_ok());
        }
        self.replay.advance(&self.file, &path)?;
        Ok(self.replay.length > before)
    }

    /// Whether a `casc run` is at work in the folder. The kernel drops its lock however it ends.
    pub(crate) fn is_live(&self) -> bool {
        let outcome = self.file.try_lock_shared();
        let _ = self.file.unlock();
        matches!(outcome, Err(TryLockError::WouldBlock))
    }

    /// The attempts that are under way, with when each began; none unless the run is live.
    pub(crate) fn running(&self) -> Vec<(Slot, SystemTime)> {
        let run = self.run();
        let mut running = if self.is_live() { Board::read(&self.folder, &run.plan) } else { Vec::new() };
        running.retain(|&(slot, _)| run.attempt(slot).is_none());
        running
    }
}
