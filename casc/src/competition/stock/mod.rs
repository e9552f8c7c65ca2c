//! Where problems come from: the organiser's files, a library, or the bundle.

pub(super) mod statuses;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use divisions::Division;
use problems::bundled::{self, Set};
use problems::{Language, Library, Problem, Selection};

use super::file::contest::Contest;
use super::site;
use crate::messages::{count, warn};
use statuses::Statuses;

/// How many problems a division draws from a library, unless it says.
const LIBRARY_COUNT: usize = 12;
const NO_FILES: &str = "holds no problem file; compressed ones must be unpacked first";

pub(crate) struct Stock {
    library: Option<Library>,
    /// The run's folder, as an absolute path.
    pub(crate) root: PathBuf,
    /// Where the bundled problems are written, if they are needed.
    bundle_folder: PathBuf,
    bundle: OnceCell<Vec<Set>>,
    scanned: OnceCell<Vec<Problem>>,
}

/// A problem, and the folder that its includes start from: an entrant's `$TPTP`.
#[derive(Clone)]
pub(crate) struct Placed {
    pub problem: Problem,
    pub root: PathBuf,
}

impl Placed {
    /// Where the file is that `from` includes under this name.
    pub(crate) fn include(&self, from: &Path, name: &str) -> Option<PathBuf> {
        from.parent()
            .into_iter()
            .chain([&*self.root])
            .find_map(|folder| folder.join(name).canonicalize().ok())
    }

    pub(crate) fn has_includes(&self) -> bool {
        self.problem.header.includes.iter().all(|name| self.include(&self.problem.path, name).is_some())
    }
}

impl Stock {
    pub(crate) fn new(library: Option<Library>, run_folder: &Path) -> Self {
        Self {
            library,
            root: run_folder.into(),
            bundle_folder: run_folder.join(site::BUNDLE),
            bundle: OnceCell::new(),
            scanned: OnceCell::new(),
        }
    }

    /// The problem in this file, or else the one of this name.
    pub(crate) fn one(&self, name: &str) -> Result<Placed> {
        if Path::new(name).exists() || name.contains('/') {
            self.file(name.into(), None)
        } else {
            self.named(name)
        }
    }

    /// The problems that a division lists: files, folders and patterns below `folder`, or names. Of a folder it
    /// takes those in `language`, if there are any.
    pub(crate) fn listed(
        &self,
        entries: &[String],
        folder: &Path,
        language: Language,
    ) -> Result<Vec<Placed>> {
        let mut listed = Vec::new();
        let mut paths = HashMap::new();
        for entry in entries {
            for placed in self.matching(entry, folder, language)? {
                let Problem { name, path, .. } = &placed.problem;
                let path = path.canonicalize()?;
                match paths.insert(name.clone(), path.clone()) {
                    None => listed.push(placed),
                    Some(other) if other == path => {}
                    Some(other) => {
                        bail!("two problems are named {name}: {} and {}", other.display(), path.display())
                    }
                }
            }
        }
        Ok(listed)
    }

    /// Draws for a division from its own folder, or else from the library, or else from the bundle.
    pub(crate) fn drawn(
        &self,
        contest: &Contest,
        folder: &Path,
        seed: u64,
        statuses: &Statuses,
    ) -> Result<Vec<Placed>> {
        let (mut division, wanted) = (contest.division(), contest.count.map(usize::from));
        let mut own =
            contest.from.as_ref().map(|from| self.folder(&folder.join(from), folder)).transpose()?;
        own.iter_mut().for_each(|own| statuses.apply(own));
        let own_problems: Vec<_> = own.iter().flatten().map(|placed| placed.problem.clone()).collect();
        let (mut selection, problems) = match (&own, contest.model()) {
            (Some(_), _) => (uncapped(wanted, seed), &own_problems[..]),
            (None, None) => (self.selection(wanted, seed), self.all()?),
            (None, Some(model)) => {
                let (stocked, problems) = self.candidates(model)?;
                division.axioms = contest.axioms.clone().or(stocked.axioms);
                (self.selection(wanted, seed), problems)
            }
        };
        let mut problems = problems.to_vec();
        let language = contest.language();
        prefer(&mut problems, |problem| problem.language == language);
        selection.unrated = Selection::are_unrated(&problems);
        contest.adjust(&mut selection);
        let drawn = selection.draw(&division, &problems);
        if wanted.is_some_and(|wanted| (1..wanted).contains(&drawn.len())) {
            warn(format!("{} has only {} to draw", division.name, count(drawn.len(), "problem")));
        }
        let place = |problem: Problem| match own {
            Some(_) => self.file(problem.path, Some(folder)),
            None => Ok(self.stocked(problem)),
        };
        drawn.into_iter().map(place).collect()
    }

    /// The usual rules of a draw. The bundle is small, so by default it is taken whole.
    pub(crate) fn selection(&self, wanted: Option<usize>, seed: u64) -> Selection {
        match self.library {
            Some(_) => Selection::new(wanted.unwrap_or(LIBRARY_COUNT), seed),
            None => uncapped(wanted, seed),
        }
    }

    /// What a standard division draws from, and the division as it is there: the bundle has axioms of its own.
    pub(crate) fn candidates(&self, division: &Division) -> Result<(Division, &[Problem])> {
        if self.library.is_some() {
            return Ok((division.clone(), self.all()?));
        }
        let set = self.bundle()?.iter().find(|set| set.division.name == division.name);
        Ok(set.map_or((division.clone(), &[]), |set| (set.division.clone(), &set.problems)))
    }

    /// Every problem of the library, or else of the bundle.
    pub(crate) fn all(&self) -> Result<&[Problem]> {
        if let Some(problems) = self.scanned.get() {
            return Ok(problems);
        }
        let problems = match &self.library {
            Some(library) => {
                let mut scan = library.scan();
                scan.problems.retain(|it| !site::is_product(&it.path, library.root(), &self.root));
                warn_of(&scan.skipped, library.root());
                scan.problems
            }
            None => self.bundle()?.iter().flat_map(|set| set.problems.clone()).collect(),
        };
        Ok(self.scanned.get_or_init(|| problems))
    }

    /// The usable problems in a folder, at any depth. `base` is the competition's folder.
    pub(crate) fn folder(&self, folder: &Path, base: &Path) -> Result<Vec<Placed>> {
        let (mut usable, mut skipped) = (Vec::new(), Vec::new());
        for path in Library::open(folder)?.files() {
            let path = path?;
            if site::is_product(&path, folder, &self.root) {
                continue;
            }
            match self.file(path, Some(base)) {
                Ok(placed) => usable.push(placed),
                Err(error) => skipped.push(error),
            }
        }
        warn_of(&skipped, folder);
        Ok(usable)
    }

    /// Says why nothing could be drawn.
    pub(crate) fn shortage(&self, contest: &Contest, base: &Path) -> String {
        let is_bare = |folder| Library::open(folder).is_ok_and(|it| it.files().next().is_none());
        match contest.from.as_deref().or(self.library.as_ref().map(Library::root)) {
            Some(folder) if is_bare(base.join(folder)) => {
                format!("{} {NO_FILES}", folder.display())
            }
            Some(folder) => format!(
                "{} has no eligible problem for it; `classes`, `axioms` and `ratings` say which are",
                folder.display()
            ),
            None => "no problem for it is bundled; give a library with --tptp".into(),
        }
    }

    fn matching(&self, entry: &str, folder: &Path, language: Language) -> Result<Vec<Placed>> {
        for base in [folder].into_iter().chain(self.library.as_ref().map(Library::root)) {
            let mut paths = paths(entry, base)?;
            paths.retain(|path| !site::is_product(path, &base.join(entry), &self.root));
            if base.join(entry).is_dir() {
                prefer(&mut paths, |path| Language::of(path) == language);
            }
            if !paths.is_empty() {
                return paths.into_iter().map(|path| self.file(path, Some(folder))).collect();
            }
        }
        let missing = || match folder.join(entry).is_dir() {
            true => format!("`{entry}` {NO_FILES}"),
            false => format!("`{entry}` matches no file in {}", folder.display()),
        };
        ensure!(!entry.contains(['/', '\\', '*', '?', '[']), missing());
        Ok(vec![self.named(entry).with_context(missing)?])
    }

    /// Entrants work in a scratch folder, so all includes must start from one root: the library, or else our
    /// working folder, or else the competition's.
    fn file(&self, path: PathBuf, folder: Option<&Path>) -> Result<Placed> {
        let path = std::path::absolute(path)?;
        let place = |root: &Library| -> Result<Placed> {
            Ok(Placed { problem: Problem::read(&path, Some(root))?, root: root.root().into() })
        };
        let is_whole = |placed: &Result<Placed>| placed.as_ref().is_ok_and(Placed::has_includes);
        let here = std::env::current_dir()?;
        let first = place(&self.library.clone().map_or_else(|| Library::open(&here), Ok)?);
        if is_whole(&first) {
            return first;
        }
        let others = [here.as_path()].into_iter().chain(folder).flat_map(Library::open);
        others.map(|root| place(&root)).find(is_whole).unwrap_or(first)
    }

    fn named(&self, name: &str) -> Result<Placed> {
        if let Some(library) = &self.library {
            return Ok(self.stocked(library.find(name)?));
        }
        let wanted = Problem::name_of(Path::new(name));
        self.bundled()?.into_iter().find(|it| it.problem.name == wanted).with_context(|| {
            format!("there is no file or bundled problem `{name}`, and no library was given with --tptp")
        })
    }

    /// Every bundled problem, also where there is a library.
    pub(crate) fn bundled(&self) -> Result<Vec<Placed>> {
        let problems = self.bundle()?.iter().flat_map(|set| set.problems.clone());
        Ok(problems.map(|problem| Placed { problem, root: self.bundle_folder.clone() }).collect())
    }

    pub(crate) fn stocked(&self, problem: Problem) -> Placed {
        Placed {
            problem,
            root: self.library.as_ref().map_or(self.bundle_folder.as_path(), Library::root).into(),
        }
    }

    fn bundle(&self) -> Result<&[Set]> {
        if let Some(sets) = self.bundle.get() {
            return Ok(sets);
        }
        let sets = bundled::write(&self.bundle_folder)?;
        Ok(self.bundle.get_or_init(|| sets))
    }
}

/// Keeps only the items that are preferred, if there are any.
pub(crate) fn prefer<T>(items: &mut Vec<T>, is_preferred: impl Fn(&T) -> bool) {
    if items.iter().any(&is_preferred) {
        items.retain(is_preferred);
    }
}

fn uncapped(wanted: Option<usize>, seed: u64) -> Selection {
    let mut selection = Selection::new(wanted.unwrap_or(usize::MAX), seed);
    selection.max_similar = usize::MAX;
    selection
}

fn warn_of(skipped: &[impl Display], folder: &Path) {
    if let Some(first) = skipped.first() {
        let files = count(skipped.len(), "file");
        warn(format!("{files} in {} cannot be used; the first: {first}", folder.display()));
    }
}

/// The files that an entry names below `base`. A folder stands for the problems in it, at any depth.
fn paths(entry: &str, base: &Path) -> Result<Vec<PathBuf>> {
    let literal = base.join(entry);
    let pattern = match literal.metadata() {
        Ok(kind) if kind.is_dir() => return Ok(Library::open(literal)?.files().collect::<Result<_, _>>()?),
        Ok(_) => return Ok(vec![literal]),
        Err(_) => Path::new(&glob::Pattern::escape(&base.to_string_lossy())).join(entry),
    };
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let found = glob::glob_with(&pattern.to_string_lossy(), options);
    let found = found.map_err(|error| anyhow::anyhow!("`{entry}` is not a pattern: {}", error.msg))?;
    Ok(found.filter(|path| !path.as_ref().is_ok_and(|path| path.is_dir())).collect::<Result<_, _>>()?)
}
