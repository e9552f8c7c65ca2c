//! `casc watch`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::commands::results::View;
use crate::escape;
use crate::executor::Interrupted;
use crate::journal::Follower;
use crate::messages::{count, note};
use crate::views::{Progress, live};

const PAUSE: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[command(after_help = "Example:
  casc watch runs/cup")]
pub(crate) struct Args {
    /// The folder of a run, going on or not
    dir: PathBuf,
    /// Show only progress, not the live view, and end when the run does
    #[arg(long)]
    no_live: bool,
    #[command(flatten)]
    view: View,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let mut follower = Follower::open(&args.dir)?;
    if args.no_live || !live::is_available() {
        while !follow(&mut follower)? {}
        return args.view.print(follower.run());
    }
    let rules = args.view.rules(&follower.into_run());
    let (stop, caught) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, caught.clone(), signal as usize)?;
        flag::register(signal, stop.clone())?;
    }
    live::show(&args.dir, rules, "quit", &stop)?;
    match caught.load(Ordering::SeqCst) {
        0 => Ok(ExitCode::SUCCESS),
        signal => Err(Interrupted(signal as u8).into()),
    }
}

/// Tells of each attempt as it ends. Says whether the run is over, or else its plan has changed.
fn follow(follower: &mut Follower) -> Result<bool> {
    let run = follower.run();
    let mut pending: Vec<_> = run.slots().filter(|&slot| run.attempt(slot).is_none()).collect();
    note(format!("{}: {} to go", escape::line(&run.plan.name), count(pending.len(), "attempt")));
    let (plan, progress) = (run.plan.clone(), Progress::start(run, None));
    loop {
        // Asked first, so that the last attempts are read after it.
        let is_live = follower.is_live();
        if follower.refresh()? {
            let run = follower.run();
            if run.plan != plan {
                return Ok(false);
            }
            pending.retain(|&slot| {
                run.attempt(slot).map(|attempt| progress.finished(&plan, slot, attempt)).is_none()
            });
        }
        if !is_live {
            return Ok(true);
        }
        std::thread::sleep(PAUSE);
    }
}
