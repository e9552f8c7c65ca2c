//! `casc divisions`, `casc systems` and `casc problems`.

use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use divisions::{Class, Division};
use problems::{Problem, Selection};
use serde_json::{Value, json};
use tptp_parser::szs::Status;

use crate::commands::Tptp;
use crate::competition::{Known, Ratings, Stock, prefer, standard};
use crate::escape;
use crate::files;
use crate::messages::{unknown, warn};
use crate::numbers::positive;
use crate::views::Format;
use crate::views::tables::list;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How to print the list
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,
}

#[derive(clap::Args)]
pub(crate) struct Filter {
    /// Patterns for the name, such as 'GRP*'
    #[arg(value_name = "PATTERN")]
    names: Vec<glob::Pattern>,
    /// Only those that fit this division
    #[arg(long, value_name = "D", value_parser = standard)]
    division: Option<&'static Division>,
    /// Only those in this category of the division
    #[arg(long, value_name = "C", requires = "division")]
    category: Option<String>,
    /// Only those with every part of this class, such as FOF_SEQ
    #[arg(long)]
    class: Option<Class>,
    /// Only those with this SZS status, or one beneath it
    #[arg(long, value_parser = status)]
    status: Option<Status>,
    /// Only those rated in this range, such as 0.21..0.99
    #[arg(long, value_name = "LOW..HIGH")]
    rating: Option<Ratings>,
    /// Only those that the division may draw
    #[arg(long, requires = "division")]
    eligible: bool,
    /// Draw this many of the eligible ones, as a competition does
    #[arg(long, value_name = "N", requires = "division", value_parser = positive)]
    count: Option<NonZeroUsize>,
    /// The seed for the draw
    #[arg(long, value_name = "N", requires = "count", default_value_t)]
    seed: u64,
    #[command(flatten)]
    tptp: Tptp,
    #[command(flatten)]
    list: Args,
}

fn status(word: &str) -> Result<Status> {
    word.parse().map_err(|_| anyhow!(unknown("SZS status", word, Status::ALL.iter().map(|it| it.name()))))
}

pub(crate) fn divisions(args: Args) -> Result<ExitCode> {
    let rows = Division::all().iter().map(|it| {
        let categories: Vec<_> = it.categories.iter().map(|category| &category.name).collect();
        [json!(it.name), json!(it.title), json!(it.rank_by), json!(categories)]
    });
    args.print("division", ["name", "title", "rank_by", "categories"], rows.collect())
}

pub(crate) fn systems(args: Args) -> Result<ExitCode> {
    let programs = Known::all().chunk_by(|a, b| (&a.name, &a.program) == (&b.name, &b.program));
    let rows = programs.map(|fronts| {
        let mut fronts = Vec::from_iter(fronts);
        prefer(&mut fronts, |it| it.is_installed());
        let (known, divisions) = (fronts[0], Vec::from_iter(fronts.iter().flat_map(|it| &it.divisions)));
        let divisions = divisions.iter().enumerate().filter(|&(at, it)| !divisions[..at].contains(it));
        let divisions: Vec<_> = divisions.map(|it| it.1).collect();
        let program = known.program.as_ref().map_or(Some("built in".into()), |it| which::which(it).ok());
        let (found, missing) =
            (program.filter(|_| known.is_installed()), known.missing().collect::<Vec<_>>());
        let found = found.map(|path| path.to_string_lossy().into_owned());
        [json!(known.name), json!(found), json!(missing), json!(divisions)]
    });
    args.print("known system", ["name", "found", "missing", "divisions"], rows.collect())
}

pub(crate) fn problems(filter: Filter) -> Result<ExitCode> {
    let (library, scratch) = (filter.tptp.library()?, files::scratch()?);
    let has_paths = library.is_some();
    let stock = Stock::new(library, scratch.path());
    let mut selection = stock.selection(filter.count.map(usize::from), filter.seed);
    let (division, problems) = match filter.division {
        Some(division) => stock.candidates(division)?,
        None => (Division::new(""), stock.all()?),
    };
    if let Some(wanted) = &filter.category {
        let names = division.categories.iter().map(|it| it.name.as_str());
        ensure!(names.clone().any(|it| it.eq_ignore_ascii_case(wanted)), unknown("category", wanted, names));
    }
    for pattern in filter.names.iter().filter(|pattern| !problems.iter().any(|it| is_named(it, pattern))) {
        let pattern = escape::line(pattern.as_str());
        warn(format!(
            "`{pattern}` matches no problem; a pattern is for the whole name without `.p`, as in 'GRP*'"
        ));
    }
    selection.unrated = Selection::are_unrated(problems);
    selection.ratings = filter.rating.clone().map_or(selection.ratings, |ratings| ratings.0);
    let is_eligible = |it: &Problem| !filter.eligible || selection.is_eligible(&division, it);
    let matching = problems.iter().filter(|it| filter.admits(it, &division) && is_eligible(it));
    let mut listed: Vec<_> = matching.cloned().collect();
    if filter.count.is_some() {
        listed = selection.draw(&division, &listed);
    }
    let rows = listed.iter().map(|it| {
        let (status, path) =
            (it.header.status.map(Status::name), has_paths.then(|| it.path.to_string_lossy()));
        [
            json!(it.name),
            json!(it.class.to_string()),
            json!(status),
            json!(it.header.rating),
            json!(it.header.new),
            json!(path),
        ]
    });
    filter.list.print("problem", ["name", "class", "status", "rating", "new", "path"], rows.collect())
}

fn is_named(problem: &Problem, pattern: &glob::Pattern) -> bool {
    pattern.matches_with(
        &problem.name,
        glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() },
    )
}

impl Filter {
    fn admits(&self, problem: &Problem, division: &Division) -> bool {
        let is_in =
            |name: &String| problem.category(division).is_some_and(|it| it.name.eq_ignore_ascii_case(name));
        (self.names.is_empty() || self.names.iter().any(|pattern| is_named(problem, pattern)))
            && problem.fits(division)
            && self.class.is_none_or(|class| problem.class.has(class))
            && self.status.is_none_or(|status| problem.header.status.is_some_and(|it| it.is_a(status)))
            && self
                .rating
                .as_ref()
                .is_none_or(|range| problem.header.rating.is_some_and(|it| range.0.contains(&it)))
            && self.category.as_ref().is_none_or(is_in)
    }
}

impl Args {
    fn print<const N: usize>(&self, noun: &str, keys: [&str; N], rows: Vec<[Value; N]>) -> Result<ExitCode> {
        list::print(noun, keys, &rows, self.format).map(|()| ExitCode::SUCCESS)
    }
}
