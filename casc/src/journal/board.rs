//! The file that lists the attempts under way. No result rests on it, so a failure to write it is ignored.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::{Plan, Slot};

pub(super) const FILE: &str = "running.jsonl";

#[derive(Serialize, Deserialize)]
struct Line {
    division: String,
    system: String,
    problem: String,
    repeat: u16,
    /// Seconds since 1970.
    since: f64,
}

/// Dropping it removes the file.
pub(crate) struct Board {
    folder: PathBuf,
    file: Option<File>,
    plan: Plan,
}

impl Board {
    pub(super) fn new(folder: &Path, plan: Plan) -> Self {
        Self { folder: folder.into(), file: File::create(folder.join(FILE)).ok(), plan }
    }

    /// Replaces the list.
    pub(crate) fn show(&mut self, running: impl Iterator<Item = (Slot, SystemTime)>) {
        let mut text = String::new();
        for (slot, since) in running {
            let division = &self.plan.divisions[slot.division];
            let line = Line {
                division: division.name.clone(),
                system: division.systems[slot.system].name.clone(),
                problem: division.problems[slot.problem].name.clone(),
                repeat: slot.repeat,
                since: since.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64(),
            };
            text.extend(serde_json::to_string(&line).map(|line| line + "\n"));
        }
        // In place: renaming a new file over it would make ext4 write to the disk for each attempt.
        if let Some(file) = &self.file {
            let _ = file.write_all_at(text.as_bytes(), 0).and_then(|()| file.set_len(text.len() as u64));
        }
    }

    /// The list, without a line that is just being overwritten or is not in the plan.
    pub(super) fn read(folder: &Path, plan: &Plan) -> Vec<(Slot, SystemTime)> {
        let place = |text: &[u8]| {
            let line: Line = serde_json::from_slice(text).ok()?;
            let (division, it) =
                plan.divisions.iter().enumerate().find(|(_, it)| it.name == line.division)?;
            let system = it.systems.iter().position(|system| system.name == line.system)?;
            let problem = it.problems.iter().position(|problem| problem.name == line.problem)?;
            let since = UNIX_EPOCH.checked_add(Duration::try_from_secs_f64(line.since).ok()?)?;
            Some((Slot { division, system, problem, repeat: line.repeat }, since))
        };
        fs::read(folder.join(FILE))
            .unwrap_or_default()
            .split(|&byte| byte == b'\n')
            .filter_map(place)
            .collect()
    }

    pub(super) fn clear(folder: &Path) {
        let _ = fs::remove_file(folder.join(FILE));
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        Self::clear(&self.folder);
    }
}
