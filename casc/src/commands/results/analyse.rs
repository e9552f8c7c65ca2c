//! `casc analyse`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use divisions::Division;
use problems::{Language, Library};
use serde::Serialize;
use tptp_parser::Reader;

use super::{Replay, Tables, names};
use crate::analysis::Analysis;
use crate::commands::Tptp;
use crate::competition::prefer;
use crate::escape;
use crate::family;
use crate::features::{self, Features, Measured, Survey};
use crate::journal::Run;
use crate::messages::{count, note, warn};
use crate::standings::grid::{Grid, Thresholds};
use crate::views::tables::analysis;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  casc analyse runs/cup --division FOF
  casc analyse runs/cup --time-limit 1 --format json")]
pub(crate) struct Args {
    /// The folder of a run
    dir: PathBuf,
    /// Analyse only this division; may be repeated
    #[arg(long = "division", value_name = "D", value_delimiter = ',')]
    divisions: Vec<String>,
    /// A folder that holds the problems, for their statistics; may be repeated [default: the library]
    #[arg(long, value_name = "DIR")]
    problems: Vec<PathBuf>,
    #[command(flatten)]
    tptp: Tptp,
    #[command(flatten)]
    thresholds: Thresholds,
    #[command(flatten)]
    replay: Replay,
    #[command(flatten)]
    tables: Tables,
}

#[derive(Serialize)]
struct Analyses<'a> {
    name: &'a str,
    divisions: &'a [Analysis<'a>],
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let run = Run::read(&args.dir)?;
    let rules = args.tables.view.rules(&run);
    let standings = args.replay.standings(&run, rules)?;
    let wanted = names::divisions(&standings, &args.divisions)?;
    let boards = standings.divisions.iter().filter(|board| wanted.contains(&board.name));
    let grids: Vec<_> = boards.map(Grid::of).collect();
    let shelf = Shelf::of(&args)?;
    let mut divisions = Vec::new();
    for (at, grid) in grids.iter().enumerate() {
        match Analysis::of(grid, &grids[..at], rules, args.thresholds, shelf.survey(grid)) {
            Some(analysis) => divisions.push(analysis),
            None => warn(escape::line(&format!(
                "{} has no problem that every sound system has attempted",
                grid.board.name
            ))),
        }
    }
    ensure!(!divisions.is_empty(), "{} holds nothing to analyse", args.dir.display());
    if shelf.files.is_empty() {
        note("For statistics of the problems, give their folder with --problems or --tptp.");
    }
    let analyses = Analyses { name: standings.name, divisions: &divisions };
    args.tables.show(&analyses, || analysis::document(standings.name, &divisions))?;
    Ok(ExitCode::SUCCESS)
}

/// Problem files by name, since a journal holds no paths.
struct Shelf {
    files: HashMap<String, Vec<PathBuf>>,
    reader: Reader,
}

impl Shelf {
    fn of(args: &Args) -> Result<Self> {
        let library = args.tptp.library()?;
        let bundle = Some(args.dir.join("bundled-problems")).filter(|folder| folder.is_dir());
        let usual: Vec<_> =
            bundle.as_deref().into_iter().chain(library.as_ref().map(Library::root)).collect();
        let own: Vec<_> = args.problems.iter().map(PathBuf::as_path).collect();
        let mut files: HashMap<_, Vec<_>> = HashMap::new();
        for folder in if own.is_empty() { &usual } else { &own } {
            features::files(folder)?
                .into_iter()
                .for_each(|path| files.entry(key(&path)).or_default().push(path));
        }
        Ok(Self { files, reader: Reader::new().search(usual.into_iter().chain(own)) })
    }

    fn survey(&self, grid: &Grid) -> Option<Survey> {
        let (mut measured, mut failures) = (Vec::new(), Vec::new());
        for problem in grid.problems.iter().filter(|_| !self.files.is_empty()) {
            match self.features(problem.name, grid.board.name) {
                Ok(features) => measured.push(Measured {
                    name: problem.name.into(),
                    lineage: problem.lineage.clone(),
                    features,
                }),
                Err(error) => failures.push(error),
            }
        }
        if let Some(first) = failures.first() {
            warn(escape::line(&format!(
                "no statistics for {} of {}; the first: {first:#}",
                count(failures.len(), "problem"),
                grid.board.name
            )));
        }
        (!measured.is_empty()).then(|| Survey::of(measured))
    }

    /// Of several files with its name, those in a folder that is named after the division or its first word
    /// come first, and then those in its language.
    fn features(&self, name: &str, division: &str) -> Result<Features> {
        let found = self.files.get(&key(name.as_ref())).map_or(&[][..], Vec::as_slice);
        let is_meant = |path: &&PathBuf| {
            found.len() == 1 || path.ends_with(name) || path.with_extension("").ends_with(name)
        };
        let mut found: Vec<_> = found.iter().filter(is_meant).collect();
        for home in [division].into_iter().chain(division.split([' ', '-']).next()) {
            prefer(&mut found, |path| path.iter().any(|folder| folder.eq_ignore_ascii_case(home)));
        }
        let language = Division::named(division).map(Language::of_division).unwrap_or_default();
        prefer(&mut found, |path| Language::of(path) == language);
        ensure!(!found.is_empty(), "no file is named {name}");
        ensure!(found.len() == 1, "{} files are named {name}", found.len());
        Features::read(found[0], &self.reader)
    }
}

fn key(path: &Path) -> String {
    family::stem(&path.file_name().unwrap_or_default().to_string_lossy()).into()
}
