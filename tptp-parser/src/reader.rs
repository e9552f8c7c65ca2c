//! Reading files and following their includes.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use hashbrown::{HashMap, HashSet};

use crate::source::{MAX_BYTES, shorten};
use crate::syntax::{self, Input};
use crate::tree::annotated::{Directive, Record};
use crate::{Error, ErrorKind, Name, Problem, decode, descend};

/// The longest chain of files that include one another.
const MAX_INCLUDE_DEPTH: usize = 1000;

/// Reads problems.
///
/// An include is looked for in the including file's folder, then in each [`search`](Self::search) folder, then
/// in the working folder. The reader does not look at the environment:
///
/// ```no_run
/// let reader = tptp_parser::Reader::new().search(std::env::var_os("TPTP"));
/// let problem = reader.read_path("PUZ001+1.p")?;
/// # Ok::<(), tptp_parser::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    folders: Vec<PathBuf>,
    skipped: HashSet<PathBuf>,
    keep_includes: bool,
    hash_comments: bool,
}

impl Reader {
    /// A reader that follows includes and has no search folders.
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Adds folders in which to look for included files. It takes an `Option` as well as a list.
    #[must_use]
    pub fn search(mut self, folders: impl IntoIterator<Item = impl Into<PathBuf>>) -> Reader {
        self.folders.extend(folders.into_iter().map(Into::into));
        self
    }

    /// With `false`, no included file is opened; [`Problem::includes`] still lists the directives.
    #[must_use]
    pub fn follow_includes(mut self, follow: bool) -> Reader {
        self.keep_includes = !follow;
        self
    }

    /// Passes over any include of a file that `shared` includes whole, for a caller that has many problems on the
    /// same axioms and keeps those apart.
    #[must_use]
    pub fn beyond(mut self, shared: &Problem) -> Reader {
        self.skipped.extend(shared.included.iter().cloned());
        self
    }

    /// With `true`, a `#` between formulae starts a comment, as in the output of E before version 3.
    #[must_use]
    pub fn hash_comments(mut self, allow: bool) -> Reader {
        self.hash_comments = allow;
        self
    }

    /// Reads a file.
    pub fn read_path(&self, path: impl AsRef<Path>) -> Result<Problem, Error> {
        let path = path.as_ref();
        self.read_bytes(path, read(path).map_err(|why| Error::new(ErrorKind::Input, &why))?)
    }

    /// Reads text, which errors call `<input>`.
    pub fn read_str(&self, text: &str) -> Result<Problem, Error> {
        self.read_bytes("<input>", text)
    }

    /// Reads bytes as if they were the file at `path`, which need not exist.
    pub fn read_bytes(&self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Result<Problem, Error> {
        let path = path.as_ref();
        let mut loader = Loader {
            reader: self,
            problem: Problem { expanded: !self.keep_includes, ..Problem::default() },
            chain: Vec::new(),
            loaded: HashMap::new(),
        };
        let records = loader.load(path, identity(path), bytes.into())?;
        Ok(Problem { records, ..loader.problem })
    }
}

/// The state of one reading. Each file is parsed once, however often it is included.
struct Loader<'a> {
    reader: &'a Reader,
    problem: Problem,
    /// The files being read, outermost first: each one's identity, and its path as found.
    chain: Vec<(PathBuf, PathBuf)>,
    loaded: HashMap<PathBuf, Loaded>,
}

/// What an included file offers.
struct Loaded {
    records: Vec<Record>,
    /// Positions in `records`, filled by the first selection.
    by_name: HashMap<Name, Vec<usize>>,
}

impl Loader<'_> {
    fn load(&mut self, path: &Path, identity: PathBuf, bytes: Vec<u8>) -> Result<Vec<Record>, Error> {
        // Nearly every file is its own text, and a large one must not be copied.
        let text = match decode(&bytes) {
            Cow::Borrowed(text) if text.len() == bytes.len() => bytes,
            text => text.into_owned().into_bytes(),
        };
        if self.problem.sources.end() as usize + text.len() > MAX_BYTES {
            let message = format!("{} takes the problem past the limit of 2 GiB", path.display());
            return Err(Error::new(ErrorKind::Input, &message));
        }
        let Input { records, directives } =
            syntax::parse(&mut self.problem, path, text, self.reader.hash_comments)?;
        if self.chain.is_empty() {
            self.problem.directives.clone_from(&directives);
        }
        if self.reader.keep_includes || directives.is_empty() {
            return Ok(records);
        }

        self.chain.push((identity, path.into()));
        let mut all = Vec::new();
        let mut own = records.into_iter().peekable();
        let (mut taken, mut taken_whole) = (HashSet::new(), HashSet::new());
        for directive in &directives {
            all.extend(std::iter::from_fn(|| own.next_if(|record| record.offset < directive.offset)));
            let file = descend(|| self.include(path, directive))?;
            let records = match &directive.selection {
                _ if self.reader.skipped.contains(&file) => continue,
                Some(names) => self.select(&file, names, directive)?,
                None if taken_whole.insert(file.clone()) => self.loaded[&file].records.clone(),
                None => continue,
            };
            all.extend(records.into_iter().filter(|record| taken.insert(record.offset)));
        }
        all.extend(own);
        self.chain.pop();
        if self.chain.is_empty() {
            self.problem.included.extend(taken_whole);
        }
        Ok(all)
    }

    /// Makes sure that the directive's file is loaded, and gives its identity.
    fn include(&mut self, from: &Path, directive: &Directive) -> Result<PathBuf, Error> {
        let path = self.find(from, directive)?;
        let identity = identity(&path);
        if let Some(start) = self.chain.iter().position(|(open, _)| *open == identity) {
            let cycle = self.chain[start..].iter().map(|(_, path)| path).chain([&path]);
            return Err(self.error(directive, &format!("includes form a cycle: {}", paths(cycle, " -> "))));
        }
        if !self.loaded.contains_key(&identity) && !self.reader.skipped.contains(&identity) {
            if self.chain.len() > MAX_INCLUDE_DEPTH {
                let message = format!("includes nest deeper than the limit of {MAX_INCLUDE_DEPTH}");
                return Err(self.error(directive, &message));
            }
            let text = read(&path).map_err(|why| self.error(directive, &why))?;
            let records = self.load(&path, identity.clone(), text)?;
            self.loaded.insert(identity.clone(), Loaded { records, by_name: HashMap::new() });
        }
        Ok(identity)
    }

    fn find(&self, from: &Path, directive: &Directive) -> Result<PathBuf, Error> {
        let name = self.problem.unquoted(directive.file);
        let folders = self.reader.folders.iter().map(PathBuf::as_path);
        let mut tried = Vec::new();
        for folder in from.parent().into_iter().chain(folders).chain([Path::new("")]) {
            let path = folder.join(&*name);
            if path.is_file() {
                return Ok(path);
            }
            let path = std::path::absolute(&path).unwrap_or(path);
            if !tried.contains(&path) {
                tried.push(path);
            }
        }
        let mut message =
            format!("cannot find the file `{}`; looked for {}", shorten(&name), paths(&tried, ", "));
        if self.reader.folders.is_empty() && name.starts_with("Axioms/") {
            message += "; no TPTP library was given, as by $TPTP";
        }
        Err(self.error(directive, &message))
    }

    /// The formulae with these names, in the file's order.
    fn select(&mut self, file: &Path, names: &[Name], directive: &Directive) -> Result<Vec<Record>, Error> {
        let Loaded { records, by_name } = self.loaded.get_mut(file).expect("the file was just included");
        if by_name.is_empty() {
            for (position, record) in records.iter().enumerate() {
                by_name.entry(record.name).or_default().push(position);
            }
        }
        if let Some(&missing) = names.iter().find(|name| !by_name.contains_key(*name)) {
            let (file, name) = (self.problem.unquoted(directive.file), self.problem.spelling(missing));
            return Err(self.error(directive, &format!("`{file}` has no formula named `{}`", shorten(name))));
        }
        let names: HashSet<Name> = names.iter().copied().collect();
        let mut positions: Vec<usize> = names.iter().flat_map(|name| &by_name[name]).copied().collect();
        positions.sort_unstable();
        Ok(positions.into_iter().map(|position| records[position]).collect())
    }

    fn error(&self, directive: &Directive, message: &str) -> Error {
        self.problem.sources.error(ErrorKind::Input, directive.offset, message)
    }
}

/// The same for all paths to one file.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let attempt = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size > MAX_BYTES as u64 {
            return Err(io::Error::other("it is larger than the limit of 2 GiB"));
        }
        let mut text = Vec::with_capacity(size as usize);
        // A pipe has no size, and may have no end.
        file.take(MAX_BYTES as u64 + 1).read_to_end(&mut text)?;
        Ok(text)
    };
    attempt().map_err(|why| format!("cannot read {}: {why}", path.display()))
}

fn paths<'a>(paths: impl IntoIterator<Item = &'a PathBuf>, separator: &str) -> String {
    paths.into_iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(separator)
}
