//! What describes the programs themselves: the list of commands, `casc completions` and `casc manual`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::Resettable;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use divisions::Division;

use super::Cli;
use crate::messages::note;
use crate::outputs::{Force, Outputs, Syntax};

/// The first command of each group, and the group's heading.
const GROUPS: [(&str, &str); 5] = [
    ("init", "Competitions"),
    ("results", "Results"),
    ("check", "Problems and proofs"),
    ("bmc", "Model checking and solving"),
    ("completions", "Setting up"),
];

/// Lists the commands by group in `--help`, where clap has one heading for all.
pub(super) fn grouped(whole: Command) -> Command {
    let (header, literal) = (whole.get_styles().get_header(), whole.get_styles().get_literal());
    let shown = || whole.get_subcommands().filter(|command| !command.is_hide_set());
    let width = shown().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for command in shown() {
        let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
        if let Some((_, heading)) = GROUPS.iter().find(|(first, _)| *first == name) {
            template += &format!("\n{header}{heading}:{header:#}\n");
        }
        template += &format!("  {literal}{name:width$}{literal:#}  {about}\n");
    }
    template += &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    whole.help_template(template)
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Program {
    Casc,
    CascProver,
}

impl Program {
    fn command(self) -> Command {
        match self {
            Program::Casc => Cli::command(),
            Program::CascProver => crate::prove::Args::command(),
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(casc completions bash)  # in ~/.bashrc
  casc completions zsh casc-prover > _casc-prover  # for a folder of $fpath")]
pub(super) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
    /// The program whose commands and flags are completed
    #[arg(default_value = "casc")]
    program: Program,
}

pub(super) fn completions(args: Completions) -> Result<ExitCode> {
    let whole = args.program.command();
    let name = whole.get_name().to_owned();
    // The generator would offer hidden commands too, and panics if it cannot write.
    let shown = whole.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let shown = shown.map(|command| {
        command.mut_args(|arg| match arg.get_long() {
            Some("division") => arg.value_parser(Vec::from_iter(Division::all().iter().map(|it| &*it.name))),
            _ => arg,
        })
    });
    let mut command = match args.program {
        Program::Casc => Command::new("casc").version(env!("CARGO_PKG_VERSION")).subcommands(shown),
        Program::CascProver => whole.clone(),
    };
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

#[derive(clap::Args)]
#[command(after_help = "Example:
  casc manual --out ~/.local/share/man/man1")]
pub(super) struct Manual {
    /// The folder to write into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub(super) fn manual(Manual { out, force }: Manual) -> Result<ExitCode> {
    let mut outputs = Outputs::of("manual", force);
    for program in [Program::Casc, Program::CascProver] {
        // `casc prove` shows the prover's name, which would give both one page.
        let mut command = program
            .command()
            .mut_subcommands(|it| it.display_name(Resettable::Reset))
            .disable_help_subcommand(true);
        command.build();
        let mut shown = command.get_subcommands().filter(|it| !it.is_hide_set()).chain([&command]);
        shown.try_for_each(|it| write_page(it, &out, &mut outputs))?;
    }
    outputs.finish()?;
    note(format!("Wrote the pages of casc, its commands and casc-prover into {}.", out.display()));
    Ok(ExitCode::SUCCESS)
}

fn write_page(command: &Command, folder: &Path, outputs: &mut Outputs) -> Result<()> {
    let page = clap_mangen::Man::new(command.clone()).source(concat!("casc ", env!("CARGO_PKG_VERSION")));
    let mut roff = Vec::new();
    page.render(&mut roff)?;
    // The generator has a fixed heading for what follows the options in `--help`.
    let mut roff =
        ["Examples", "Example"].iter().fold(String::from_utf8_lossy(&roff).into_owned(), |roff, word| {
            roff.replace(&format!(".SH EXTRA\n{word}:\n"), ".SH EXAMPLES\n")
        });
    // Its synopsis shows options without their values.
    if let (Some(start), Some(end)) = (roff.find(".SH SYNOPSIS"), roff.find(".SH DESCRIPTION")) {
        roff.replace_range(start..end, &synopsis(command));
    }
    outputs.add(&folder.join(page.get_filename()), Syntax::Comments(".\\\"", ""), &roff)
}

/// The usage lines of `--help`, as a section in roff.
fn synopsis(command: &Command) -> String {
    let usage = command.clone().render_usage().to_string().replace('-', "\\-");
    let lines = Vec::from_iter(usage.trim_start_matches("Usage:").lines().map(str::trim));
    format!(".SH SYNOPSIS\n{}\n", lines.join("\n.br\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_examples_that_it_accepts() {
        for shown in Cli::command().get_subcommands().filter(|command| !command.is_hide_set()) {
            let help = shown.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<&str> = help.lines().filter(|line| line.starts_with("  casc")).collect();
            assert!(!examples.is_empty(), "{}", shown.get_name());
            for example in examples {
                let line = example.replace("  casc-prover ", "casc prove ");
                // What stands between quotes is one word.
                let parts = line.split('\'').enumerate();
                let words = parts.flat_map(|(i, part)| match i % 2 {
                    0 => part.split_whitespace().collect(),
                    _ => vec![part],
                });
                let words = words.take_while(|word| !["#", ">", "|"].contains(word));
                Cli::command()
                    .try_get_matches_from(words)
                    .unwrap_or_else(|error| panic!("{example}: {error}"));
            }
        }
    }
}
