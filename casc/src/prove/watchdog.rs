//! Ends the program at a limit or a signal, whatever the other threads are doing.

use std::io;
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use signal_hook::consts::{SIGALRM, SIGINT, SIGTERM, SIGXCPU};
use signal_hook::flag;
use tptp_parser::szs::Status;

use super::{console, memory, report};

/// What the search gets past the deadline to end by itself.
const GRACE: Duration = Duration::from_millis(40);
/// The same if its statistics are wanted: they come once it has freed its clauses, and a minute's worth take longer.
const LONG_GRACE: Duration = Duration::from_secs(1);
/// The longest time between two looks.
const NAP: Duration = Duration::from_millis(20);
/// Memory becomes resident no faster than this many bytes a millisecond.
const GROWTH: usize = 4 << 20;

static IS_WAIVED: AtomicBool = AtomicBool::new(false);

/// Leaves the deadline to the search from now on.
pub(super) fn waive_deadline() {
    IS_WAIVED.store(true, Ordering::Relaxed);
}

/// A search that is asked to end at a signal, so that it can still tell its statistics.
#[derive(Default)]
pub(super) struct Interruption {
    pub(super) cancel: Arc<AtomicBool>,
    /// What the signal calls for.
    pub(super) status: OnceLock<Status>,
}

static INTERRUPTION: OnceLock<Interruption> = OnceLock::new();

/// From now on a signal cancels the search, which has a moment to report.
pub(super) fn interruption() -> &'static Interruption {
    INTERRUPTION.get_or_init(Interruption::default)
}

pub(super) struct Watchdog {
    pub(super) deadline: Option<Instant>,
    /// Resident bytes.
    pub(super) memory: usize,
    pub(super) cores: usize,
    pub(super) awaits_statistics: bool,
}

impl Watchdog {
    pub(super) fn start(self) {
        let (caught, stopping) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
        for signal in [SIGXCPU, SIGALRM, SIGTERM, SIGINT] {
            flag::register_usize(signal, caught.clone(), signal as usize).expect("the signal can be caught");
        }
        // If nobody reads the output, the last words never end: asking again is then fatal.
        for signal in [SIGTERM, SIGINT] {
            flag::register_conditional_default(signal, stopping.clone()).expect("the signal can be caught");
        }
        let watch = move || {
            let status = self.watch(&caught);
            let insist = move || {
                thread::sleep(Duration::from_secs(1));
                stopping.store(true, Ordering::Relaxed);
            };
            _ = small_thread().spawn(insist);
            console::abandon(status)
        };
        if small_thread().spawn(watch).is_err() {
            console::abandon(Status::MemoryOut);
        }
    }

    fn watch(&self, caught: &AtomicUsize) -> Status {
        let grace = if self.awaits_statistics { LONG_GRACE } else { GRACE };
        let (mut nap, allowance) = (Duration::from_millis(1), cpu_allowance(self.cores));
        loop {
            thread::sleep(nap);
            match caught.load(Ordering::Relaxed) as i32 {
                0 if allowance.is_some_and(|it| report::cpu_time() >= it) => return Status::Timeout,
                0 => {}
                SIGINT => return interrupt(Status::User),
                _ => return interrupt(Status::Timeout),
            }
            if is_unread() {
                return Status::User;
            }
            let late = self.deadline.and_then(|deadline| Instant::now().checked_duration_since(deadline));
            if late.is_some_and(|late| late >= grace) && !IS_WAIVED.load(Ordering::Relaxed) {
                return Status::Timeout;
            }
            let margin = GROWTH.min(self.memory / 16);
            let Some(free) = self.memory.checked_sub(memory::resident() + margin) else {
                return Status::MemoryOut;
            };
            nap = Duration::from_millis(1 + (free / GROWTH) as u64).min(NAP);
        }
    }
}

fn interrupt(status: Status) -> Status {
    if let Some(interruption) = INTERRUPTION.get() {
        _ = interruption.status.set(status);
        interruption.cancel.store(true, Ordering::Relaxed);
        thread::sleep(LONG_GRACE);
    }
    status
}

/// The CPU time at which to stop under a hard cap, as `ulimit -t` sets: the system kills at that without warning.
fn cpu_allowance(cores: usize) -> Option<Duration> {
    let cap = rlimit::Resource::CPU.get_hard().ok().filter(|&cap| cap != rlimit::INFINITY)?;
    let cap = Duration::from_secs(cap);
    Some(cap - (NAP * 3).saturating_mul(cores as u32).min(cap / 2))
}

fn small_thread() -> thread::Builder {
    thread::Builder::new().stack_size(128 << 10)
}

/// Whether standard output is a pipe that its reader has closed.
fn is_unread() -> bool {
    let out = io::stdout();
    let mut files = [PollFd::new(out.as_fd(), PollFlags::empty())];
    poll(&mut files, PollTimeout::ZERO).is_ok()
        && files[0].revents().is_some_and(|events| events.contains(PollFlags::POLLERR))
}
