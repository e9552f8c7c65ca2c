//! Ends the program at a limit or a signal, whatever the other threads are doing.

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use signal_hook::consts::{SIGALRM, SIGINT, SIGTERM, SIGXCPU};
use signal_hook::flag;
use tptp_parser::szs::Status;

use super::{console, memory};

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

pub(super) struct Watchdog {
    pub(super) deadline: Option<Instant>,
    /// Resident bytes.
    pub(super) memory: usize,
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
        let mut nap = Duration::from_millis(1);
        loop {
            thread::sleep(nap);
            match caught.load(Ordering::Relaxed) as i32 {
                0 => {}
                SIGINT => return Status::User,
                _ => return Status::Timeout,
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
