//! `casc merge`.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::names::{label, labels};
use crate::executor::errors_file;
use crate::files;
use crate::journal::{Attempt, Journal, Lock, Run};
use crate::merge::{Merger, Source};
use crate::messages::{count, note, warn};

#[derive(clap::Args)]
#[command(after_help = "Example:
  casc merge runs/monday runs/tuesday --out runs/both")]
pub(crate) struct Args {
    /// The folders of the runs, which stay as they are
    #[arg(required = true, num_args = 2.., value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// The folder for the merged run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Keep systems of one name apart, even if nothing shows that they differ
    #[arg(long)]
    apart: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let folders: Vec<_> = args.dirs.iter().map(PathBuf::as_path).collect();
    let source = |(folder, label): (&&Path, String)| Ok(Source { label, run: Run::read(folder)? });
    let sources: Vec<_> = folders.iter().zip(labels(&folders)).map(source).collect::<Result<_>>()?;
    for (at, folder) in folders.iter().enumerate() {
        let is_new = folders[..at].iter().all(|other| !files::are_same(other, folder));
        ensure!(is_new, "{} is given twice", folder.display());
    }
    let lock = Lock::take(&args.out)?;
    ensure!(
        Run::read_if_begun(&args.out)?.is_none(),
        "{} holds a run already; give a new folder",
        args.out.display()
    );
    let Merger { plan, attempts, is_renumbered } = Merger::of(&sources, label(&args.out), args.apart)?;
    let mut copies = Vec::new();
    let fill = |journal: &mut Journal| {
        attempts.iter().try_for_each(|&(slot, attempt, source)| {
            let carry = |output| carry(folders[source], output, &args.out, source, &mut copies);
            let output = attempt.output.as_deref().map(carry).transpose()?.flatten();
            journal.record(slot, Attempt { output, ..attempt.clone() })
        })
    };
    let run = Journal::write_whole(&lock, plan, fill)
        .inspect_err(|_| copies.iter().for_each(|copy| _ = fs::remove_file(copy)))?;
    if is_renumbered {
        warn(format!("the seeds are renumbered from {}", run.plan.seed));
    }
    if let gaps @ 1.. = run.slots().count() - attempts.len() {
        warn(format!("no run holds {} of the merged one, so it is unfinished", count(gaps, "attempt")));
    }
    note(format!(
        "Merged {}, with {} each, in {}",
        count(attempts.len(), "attempt"),
        count(run.plan.repeats.get().into(), "seed"),
        args.out.display()
    ));
    Ok(ExitCode::SUCCESS)
}

/// Copies an output, with its errors and its check's, into the merged run, and gives its new path, if it is there to
/// copy. A run may be another's, so no link leads out of its folder.
fn carry(
    from: &Path,
    output: &str,
    to: &Path,
    source: usize,
    copies: &mut Vec<PathBuf>,
) -> Result<Option<String>> {
    let root = from.canonicalize()?;
    let is_kept =
        |file: &Path| file.canonicalize().is_ok_and(|real| real.starts_with(&root) && real.is_file());
    let is_inside = Path::new(output).components().all(|part| matches!(part, Component::Normal(_)));
    if !is_inside || !is_kept(&from.join(output)) {
        return Ok(None);
    }
    let path = format!("outputs/{}/{}", source + 1, output.strip_prefix("outputs/").unwrap_or(output));
    let [sources, targets] = [from.join(output), to.join(&path)]
        .map(|file| [errors_file(&file), file.with_extension("check.out"), file]);
    for (from, to) in sources.into_iter().zip(targets).filter(|(from, _)| is_kept(from)) {
        // A merge that was killed may have left the start of it.
        match fs::read(&to) {
            Ok(old) => ensure!(
                fs::read(&from)?.starts_with(&old),
                "{} would be overwritten; give a new folder",
                to.display()
            ),
            Err(_) => copies.push(to.clone()),
        }
        let folder = to.parent().map_or(Ok(()), fs::create_dir_all);
        folder
            .and_then(|()| fs::copy(&from, &to))
            .with_context(|| format!("cannot copy {}", from.display()))?;
    }
    Ok(Some(path))
}
