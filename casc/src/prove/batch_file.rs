//! The batch specifications of CASC's LTB division.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::{escape, files};

const MAX_MB: u64 = 64;

/// One batch. A file may have several.
#[derive(Default)]
pub(super) struct Specification {
    pub(super) ordered: bool,
    /// Whether it is in the manner of CASC itself, whose harness expects `Started` and `Ended`.
    pub(super) is_bracketed: bool,
    pub(super) problem_limit: Option<Duration>,
    pub(super) overall_limit: Option<Duration>,
    /// The `include` directives, on the lines that they have in the file.
    pub(super) includes: String,
    pub(super) entries: Vec<Entry>,
}

pub(super) struct Entry {
    /// The files in which the problem is stated. Any one of them will do.
    pub(super) forms: Vec<PathBuf>,
    problem: PathBuf,
    /// What its status line calls it: as a lone problem, or by its path if another has the same name.
    pub(super) name: String,
    /// A name in the output folder.
    pub(super) output: PathBuf,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Configuration,
    Includes,
    Problems,
}

pub(super) fn read(path: &Path, libraries: impl Iterator<Item = PathBuf>) -> Result<Vec<Specification>> {
    let text = files::text(path, MAX_MB)?;
    let beside = path.parent().unwrap_or(Path::new("")).into();
    let mut parser = Parser {
        folders: [beside].into_iter().chain(libraries).chain([PathBuf::new()]).collect(),
        ..Parser::default()
    };
    for (number, line) in text.lines().enumerate() {
        parser.line(number, line).with_context(|| format!("{}:{}", path.display(), number + 1))?;
    }
    ensure!(
        parser.section.is_none() && !parser.done.is_empty(),
        "{}: the file ends before `% SZS end BatchProblems`",
        path.display()
    );
    let mut counts = HashMap::<String, usize>::new();
    for entry in parser.done.iter().flat_map(|batch| &batch.entries) {
        *counts.entry(entry.name.clone()).or_default() += 1;
    }
    for entry in parser.done.iter_mut().flat_map(|batch| &mut batch.entries).filter(|it| counts[&it.name] > 1)
    {
        entry.name = escape::line(&entry.problem.to_string_lossy());
    }
    Ok(parser.done)
}

#[derive(Default)]
struct Parser {
    /// Where problems are looked for.
    folders: Vec<PathBuf>,
    section: Option<Section>,
    batch: Specification,
    /// The lines of `batch.includes`.
    lines: usize,
    done: Vec<Specification>,
    outputs: HashSet<PathBuf>,
}

impl Parser {
    fn line(&mut self, number: usize, line: &str) -> Result<()> {
        if let Some(comment) = line.trim_start().strip_prefix('%') {
            return self.marker(&comment.to_lowercase());
        }
        match (self.section, &line.split_whitespace().collect::<Vec<_>>()[..]) {
            (_, []) => {}
            (Some(Section::Includes), _) => {
                self.batch.includes += &("\n".repeat(number - self.lines) + line);
                self.lines = number;
            }
            (Some(Section::Problems), [problem, output]) => self.entry(problem, output)?,
            (Some(Section::Problems), _) => bail!("expected a problem's file and a name for its output"),
            (_, [key, values @ ..]) => self.setting(&key.to_lowercase(), &values.join(" ").to_lowercase())?,
        }
        Ok(())
    }

    fn marker(&mut self, comment: &str) -> Result<()> {
        let ["szs", edge, name] = comment.split_whitespace().collect::<Vec<_>>()[..] else { return Ok(()) };
        let section = match name {
            "batchconfiguration" => Section::Configuration,
            "batchincludes" => Section::Includes,
            "batchproblems" => Section::Problems,
            _ => return Ok(()),
        };
        self.section = match (edge, self.section) {
            ("start", None) => Some(section),
            ("end", Some(open)) if open == section => None,
            (_, Some(_)) => bail!("the section above has not ended"),
            (_, None) => bail!("this section has not started"),
        };
        if (edge, section) == ("end", Section::Problems) {
            self.done.push(std::mem::take(&mut self.batch));
            self.lines = 0;
        }
        Ok(())
    }

    fn setting(&mut self, key: &str, value: &str) -> Result<()> {
        let limit =
            || super::seconds(value).map(|it| (!it.is_zero()).then_some(it)).map_err(|why| anyhow!(why));
        match (key, value) {
            ("limit.time.problem.wc", _) => self.batch.problem_limit = limit()?,
            ("limit.time.overall.wc", _) => self.batch.overall_limit = limit()?,
            ("execution.order", "ordered" | "unordered") => self.batch.ordered = value == "ordered",
            ("execution.order", _) => bail!("expected `ordered` or `unordered`"),
            ("division.category", _) => self.batch.is_bracketed = true,
            _ if key.starts_with("division.") || key.starts_with("output.") => {}
            _ => bail!(
                "`{}` is no setting of a batch, such as `limit.time.overall.wc`",
                key.chars().take(60).collect::<String>()
            ),
        }
        Ok(())
    }

    fn entry(&mut self, problem: &str, output: &str) -> Result<()> {
        let output = PathBuf::from(Path::new(output).file_name().context("the output needs a file's name")?);
        ensure!(
            self.outputs.insert(output.clone()),
            "another problem's output is called {}",
            output.display()
        );
        let places = || self.folders.iter().map(|folder| folder.join(problem));
        let beside = self.folders[0].join(problem);
        let found = places().map(|path| (forms(&path), path)).find(|(forms, _)| !forms.is_empty());
        self.batch.is_bracketed |= problem.contains('*');
        let (forms, problem) = found.unwrap_or((vec![beside.clone()], beside));
        self.batch.entries.push(Entry { name: super::name(&problem), forms, problem, output });
        Ok(())
    }
}

/// The file, or else those that match the `*` in its name. In TPTP, the `*` of `X*.p` stands for a sign and a
/// number, as in `X+1.p` and `X^2.p`, so `X1+1.p` is another problem.
fn forms(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.into()];
    }
    let Some((start, end)) = path.file_name().and_then(|name| name.to_str()?.split_once('*')) else {
        return Vec::new();
    };
    let is_form = |name: &str| {
        let middle = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
        middle.is_some_and(|middle| middle.is_empty() || middle.starts_with(['+', '-', '_', '^', '=']))
    };
    let files = Path::new(".").join(path).with_file_name("").read_dir().into_iter().flatten().flatten();
    let names = files.map(|file| file.file_name()).filter(|name| name.to_str().is_some_and(is_form));
    let mut forms = Vec::from_iter(names.map(|name| path.with_file_name(name)));
    forms.sort();
    forms
}
