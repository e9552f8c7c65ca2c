//! Notices a program or a problem that changes while a run goes on.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// Files, each with its size and time as they were when the plan was made.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sources(Vec<(PathBuf, u64, SystemTime)>);

impl Sources {
    /// Of those of the paths that are files.
    pub(crate) fn of<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self(
            paths
                .into_iter()
                .filter_map(|path| stamp(path).map(|(size, time)| (path.clone(), size, time)))
                .collect(),
        )
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        Self([&self.0[..], &other.0].concat())
    }

    pub(crate) fn check(&self) -> Result<()> {
        for (path, size, time) in &self.0 {
            ensure!(stamp(path) == Some((*size, *time)), Self::complaint(path));
        }
        Ok(())
    }

    pub(crate) fn complaint(path: &Path) -> String {
        format!(
            "{} has changed during the run; the same command goes on with it as it is now",
            path.display()
        )
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((metadata.len(), metadata.modified().ok()?))
}
