//! An attempt's own copy of its problem.
//!
//! The run's folder would tell an entrant too much, a shared copy could be rewritten into an easier problem, and
//! provers echo a path without escaping it. So each attempt gets the files in a new folder with a plain name.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

/// Files in one folder. Where a job's command and environment name that folder, the entrant gets its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Handout {
    pub folder: PathBuf,
    pub files: Vec<String>,
    /// The one among them that names the folder too.
    pub index: Option<String>,
}

/// Dropping it removes the files.
pub(super) struct Handed {
    from: String,
    to: TempDir,
}

impl Handout {
    pub(super) fn hand_out(&self) -> Result<Handed> {
        let is_plain = |path: &PathBuf| {
            let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"/._-".contains(byte);
            path.is_absolute() && path.as_os_str().as_encoded_bytes().iter().all(is_plain)
        };
        let parent = Some(std::env::temp_dir()).filter(is_plain).unwrap_or_else(|| "/tmp".into());
        let copy = || -> Result<_> {
            let to = TempDir::with_prefix_in("casc-", &parent)?;
            let handed = Handed { from: self.folder.to_string_lossy().into(), to };
            for name in &self.files {
                let (from, to) = (self.folder.join(name), handed.path().join(name));
                match self.index.as_ref() == Some(name) {
                    true => fs::write(to, handed.redirect(&fs::read_to_string(from)?))?,
                    false => _ = fs::copy(from, to)?,
                }
            }
            Ok(handed)
        };
        copy().with_context(|| {
            format!("cannot copy a problem from {} to {}", self.folder.display(), parent.display())
        })
    }
}

impl Handed {
    fn path(&self) -> &Path {
        self.to.path()
    }

    pub(super) fn redirect(&self, text: &str) -> String {
        text.replace(&self.from, &self.path().to_string_lossy())
    }
}
