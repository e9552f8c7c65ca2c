//! What an isolated entrant must not see: all that tells a problem's status, or which problems are the trial's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Heat;
use crate::competition::{Competition, site};
use crate::executor::Sandbox;

/// The folders of a TPTP library that tell the status of a problem.
const TELLING: [&str; 3] = ["Problems", "Documents", "Solutions"];
/// The same in a run's folder.
const RESULTS: [&str; 7] =
    ["journal.jsonl", "running.jsonl", "outputs", "slurm", site::BUNDLE, site::COPIES, site::LOOKALIKES];
/// Each is a mount of its own, and bubblewrap takes only so many.
const MOST_ORIGINALS: usize = 500;

pub(super) struct Isolation(Vec<PathBuf>);

impl Isolation {
    pub(super) fn of(competition: &Competition, heats: &[Heat], root: &Path) -> Result<Self> {
        let folder = competition.folder()?;
        let runs = [Some(root.into()), competition.previous.as_ref().map(std::path::absolute).transpose()?];
        let mut hidden: BTreeSet<_> =
            runs.iter().flatten().flat_map(|run| RESULTS.map(|it| run.join(it))).collect();
        // The file also has the other entrants' `env`.
        hidden.extend(competition.file.as_ref().map(std::path::absolute).transpose()?);
        hidden.extend(competition.statuses.as_ref().map(|table| folder.join(table)));

        let entrants = heats
            .iter()
            .flat_map(|heat| &heat.entrants)
            .flat_map(|it| it.files.iter().chain([&it.recipe.dir]));
        let own = [folder, root.into(), std::env::temp_dir(), "/tmp".into(), std::env::current_exe()?];
        let needed: BTreeSet<_> =
            entrants.chain(&own).map(|it| it.canonicalize().unwrap_or(it.clone())).collect();
        let is_spare = |folder: &&Path| needed.iter().all(|it| !it.starts_with(folder));
        let mut originals = BTreeSet::new();
        for placed in heats.iter().flat_map(|heat| &heat.problems) {
            let path = placed.problem.path.canonicalize()?;
            originals.insert(path.parent().filter(is_spare).unwrap_or(&path).to_owned());
            hidden.extend(TELLING.map(|it| placed.root.join(it)));
        }
        Ok(Self(hidden.into_iter().chain(originals.into_iter().take(MOST_ORIGINALS)).collect()))
    }

    /// For an attempt on this problem.
    pub(super) fn sandbox(&self, original: &Path) -> Sandbox {
        Sandbox(self.0.iter().cloned().chain([original.into()]).collect())
    }
}
