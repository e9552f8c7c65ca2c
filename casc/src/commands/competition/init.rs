//! `casc init`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::competition::Known;
use crate::escape;
use crate::messages::note;
use crate::outputs::{Force, Outputs};

const TEMPLATE: &str = include_str!("init.toml");
/// Those of the template.
const DIVISIONS: [&str; 3] = ["FOF", "FNT", "CNF"];

#[derive(clap::Args)]
#[command(after_help = "Example:
  casc init cup.toml")]
pub(crate) struct Args {
    /// The file to write, or the folder for it
    #[arg(value_name = "FILE", default_value = "competition.toml")]
    path: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let path = if args.path.is_dir() { args.path.join("competition.toml") } else { args.path };
    let mut outputs = Outputs::of("init", args.force);
    outputs.claim(&path)?;
    let mut entrants = String::new();
    for known in Known::distinct().filter(|known| !known.is_variant()) {
        let installed =
            || Known::fronts(&known.name).filter(|it| it.is_installed()).flat_map(|it| &it.divisions);
        let own: Vec<_> = DIVISIONS.into_iter().filter(|it| installed().any(|own| own == it)).collect();
        match own.len() {
            0 => {}
            all if all == DIVISIONS.len() => entrants += &format!("[[entrant]]\nname = {:?}\n\n", known.name),
            _ => entrants += &format!("[[entrant]]\nname = {:?}\ndivisions = {own:?}\n\n", known.name),
        }
    }
    outputs.give(&path, TEMPLATE.replace("{entrants}\n", &entrants).as_bytes())?;
    outputs.finish()?;
    let path = escape::shell(&path.to_string_lossy());
    note(format!("Wrote {path}. See its plan with `casc run {path} --dry-run`."));
    Ok(ExitCode::SUCCESS)
}
