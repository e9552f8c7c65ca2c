//! `casc run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::commands::Tptp;
use crate::commands::results::View;
use crate::competition::{Choices, Competition, Programs, Round, Schedule, Site, Stock, Task};
use crate::escape;
use crate::executor::{self, Interrupted};
use crate::files;
use crate::journal::{Attempt, Journal, Lock, Run, Slot};
use crate::messages::{count, note};
use crate::numbers::positive;
use crate::views::tables::forecast;
use crate::views::{self, Progress};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  casc run  # the bundled competition
  casc run cup.toml --jobs 4  # the same again resumes it
  casc run --tptp ~/TPTP --division FOF --count 50")]
pub(crate) struct Args {
    /// The competition file [default: the bundled competition]
    #[arg(value_name = "COMPETITION.toml")]
    competition: Option<PathBuf>,
    /// The folder for the journal and the outputs [default: runs/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many attempts run at once [default: as many as there are cores for]
    #[arg(long, value_name = "N", value_parser = positive)]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    tptp: Tptp,
    #[command(flatten)]
    choices: Choices,
    /// Show the plan and its worst-case duration, and run nothing
    #[arg(long)]
    dry_run: bool,
    /// Stop after the soundness trial
    #[arg(long)]
    trial_only: bool,
    /// Make the attempts that ended in an error again, as after a missing library is installed
    #[arg(long, conflicts_with = "dry_run")]
    retry_errors: bool,
    /// Where attempts run
    #[arg(long, value_enum, default_value_t)]
    executor: Executor,
    /// Show only progress, not the live view
    #[arg(long)]
    no_live: bool,
    #[command(flatten)]
    view: View,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Executor {
    /// On this machine
    #[default]
    Local,
    /// On a Slurm cluster whose nodes share the run's folder
    Slurm,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let library = args.tptp.library()?;
    let mut competition = match &args.competition {
        Some(path) => Competition::read(path, library.is_some())?,
        None => Competition::standard(library.is_some(), &args.choices.divisions)?,
    };
    competition.narrow(&args.choices)?;
    competition.rules = args.view.rules.or(competition.rules);
    ensure!(
        !args.trial_only || competition.has_trial(),
        "the competition has no trial: its file has `trial = false`"
    );
    let usual = || Path::new("runs").join(escape::file_name(&competition.name).to_lowercase());
    let folder = args.out.clone().unwrap_or_else(usual);
    let root = std::path::absolute(&folder)?;
    let executor = |schedule: &Schedule| match args.executor {
        Executor::Local => executor::Executor::local(args.jobs, schedule.most_cores()),
        Executor::Slurm => executor::Executor::slurm(args.jobs, competition.slurm.clone(), &root),
    };

    if args.dry_run {
        let scratch = files::scratch()?;
        let stock = Stock::new(library, &std::path::absolute(&scratch)?);
        let before = Run::read_if_begun(&folder)?;
        let (plan, schedule) = Schedule::draw_up(&competition, &stock, before.as_ref())?;
        let run = Run::resumed(before, plan);
        let forecast =
            schedule.forecast(&run.plan, &run.pending(args.trial_only), executor(&schedule).width());
        views::show(&forecast, args.view.format, || forecast::document(&forecast))?;
        return Ok(ExitCode::SUCCESS);
    }

    let site = Site::survey(&folder);
    let lock = Lock::take(&folder)?;
    Site::ensure_bundle_is_free(&folder)?;
    if matches!(args.executor, Executor::Local) {
        executor::slurm::ensure_none_left(&folder)?;
    }
    let start = || -> Result<_> {
        let (plan, schedule) = Schedule::draw_up(
            &competition,
            &Stock::new(library, &root),
            Run::read_if_begun(&folder)?.as_ref(),
        )?;
        Ok((schedule, Journal::open(&lock, plan)?))
    };
    let (schedule, mut journal) = start().inspect_err(|_| site.clear())?;
    if args.retry_errors {
        schedule.reopen_errors(&mut journal.run)?;
    }
    let executor = executor(&schedule);
    let done = match journal.run.slots().count() - journal.run.pending(false).len() {
        0 => String::new(),
        done => format!(" ({done} already made)"),
    };
    let attempts = count(journal.run.pending(args.trial_only).len(), "attempt");
    let (name, jobs) = (escape::line(&competition.name), executor.width());
    note(format!("{name}: {attempts} to make{done}, {jobs} at a time, in {}", folder.display()));

    let progress =
        Progress::start(&journal.run, (!args.no_live).then_some((&folder, journal.run.plan.rules)));
    let result = conduct(&schedule, &executor, &mut journal, &progress, args.trial_only);
    drop(progress);
    if result.as_ref().is_err_and(|error| error.is::<Interrupted>()) {
        note("Interrupted. Finished attempts are kept: the same command resumes the run.");
    }
    result?;
    schedule.warn_of_faulty_problems(&journal.run);
    if competition.keep_winners {
        schedule.keep_winners(&journal.run)?;
    }
    args.view.print(&journal.run)
}

/// Makes the pending attempts, round by round.
fn conduct(
    schedule: &Schedule,
    executor: &executor::Executor,
    journal: &mut Journal,
    progress: &Progress,
    only_trials: bool,
) -> Result<()> {
    let (mut board, mut programs) = (journal.board(), Programs::default());
    for round in Round::ALL {
        let agenda = schedule.agenda(round, &journal.run, only_trials)?;
        let again = agenda.tasks.iter().filter(|task| {
            journal.run.attempt(task.slot()).is_some()
                && !matches!(task, Task::Conversion(_) | Task::Batch(_))
        });
        again.for_each(|task| progress.add(task.slot()));
        let record = |journal: &mut Journal, (slot, attempt): (Slot, Attempt)| -> Result<()> {
            journal.record(slot, attempt.clone())?;
            progress.finished(&journal.run.plan, slot, &attempt);
            Ok(())
        };
        agenda.settled.into_iter().try_for_each(|settled| record(journal, settled))?;
        // An executor with no attempts to make may still have those of an earlier plan to cancel.
        if round == Round::Attempts || !agenda.tasks.is_empty() {
            let work = agenda.tasks.into_iter().map(|task| (schedule.job_for(&task), task));
            executor.execute(
                work.map(|(job, task)| (task, job)),
                |running| board.show(running.into_iter().map(|(task, since)| (task.slot(), since))),
                |task, result| {
                    for program in schedule.programs(&task, &result, &journal.run, &mut programs)? {
                        journal.record_program(program)?;
                    }
                    schedule.finish(task, result)?.map_or(Ok(()), |made| record(journal, made))
                },
            )?;
        }
    }
    Ok(())
}
