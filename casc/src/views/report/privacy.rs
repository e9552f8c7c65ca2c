//! A report is published, and outputs cite paths on the organiser's machine.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use crate::journal::Plan;

/// The folders whose paths are kept out of a page, each with what stands for it. The longest is first.
pub(super) struct Folders(Vec<(String, &'static str)>);

impl Folders {
    pub(super) fn of(run: &Path, plan: &Plan) -> Self {
        let recipes = plan.divisions.iter().flat_map(|it| &it.systems).filter_map(|it| it.recipe.as_ref());
        let named = recipes.map(|it| (it.dir.clone(), "DIR")).chain([(run.into(), "RUN")]);
        let named = named.chain(std::env::var_os("HOME").map(|home| (PathBuf::from(home), "~")));
        let mut folders = Vec::new();
        for (folder, name) in named {
            let spellings = [std::path::absolute(&folder), folder.canonicalize()].into_iter().flatten();
            let spellings = spellings.filter(|it| it.parent().is_some());
            folders.extend(
                spellings.map(|it| (format!("{}/", it.to_string_lossy().trim_end_matches('/')), name)),
            );
        }
        folders.sort_by_key(|(path, name)| (Reverse(path.len()), path.clone(), *name));
        folders.dedup();
        Self(folders)
    }

    pub(super) fn hide(&self, text: &str) -> String {
        self.0.iter().fold(text.into(), |text, (path, name)| text.replace(path, &format!("{name}/")))
    }
}
