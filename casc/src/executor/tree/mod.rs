//! An entrant's process with all its descendants: starting, measuring, signalling and ending them.

mod accounting;
pub(super) mod cgroup;
#[cfg(target_os = "linux")]
mod cores;
#[cfg(target_os = "linux")]
mod linux;
mod portable;

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use nix::libc;
use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::Pid;
use rlimit::Resource;

use super::Site;
use super::programs::{Invocation, Sightings};
use crate::limits::{Limits, Usage};
pub(super) use accounting::Accounting;
use cgroup::Cgroup;
#[cfg(target_os = "linux")]
use cores::Claim;

pub(super) const MB: f64 = (1 << 20) as f64;

/// The cores that attempts may be pinned to. Only Linux pins.
pub(super) fn allowed_cores() -> Vec<usize> {
    #[cfg(target_os = "linux")]
    return cores::allowed();
    #[cfg(not(target_os = "linux"))]
    Vec::new()
}

/// One process at one moment.
pub(super) struct Process {
    pub pid: Pid,
    /// Its own CPU seconds.
    pub cpu: f64,
    /// The CPU seconds of the children that it has waited for.
    pub children_cpu: f64,
    pub memory_mb: f64,
    pub invocation: Option<Invocation>,
}

/// The only children of this process, and their descendants. Dropping it kills them.
pub(super) struct Tree {
    accounting: Accounting,
    cgroup: Option<Cgroup>,
    #[cfg(target_os = "linux")]
    _cores: Option<Claim>,
    /// Whether the first process only holds a sandbox up, and so must outlive all signals but the last.
    is_wrapped: bool,
    /// The first process, which leads their process group.
    root: Pid,
    limits: Limits,
    started: Instant,
    /// How the first process ended, and after how long.
    exit: Option<(ExitStatus, Duration)>,
    gone: bool,
    /// The own CPU time last seen of each process, and its sum. A child that the kernel reaps by itself
    /// leaves no other trace.
    seen: HashMap<Pid, f64>,
    seen_cpu: f64,
    /// The CPU time of those that we have waited for, with that of those that they have waited for.
    reaped_cpu: f64,
    peak: Usage,
    pub sightings: Sightings,
}

impl Tree {
    /// The inner error is the program's, and the outer one the machine's.
    pub(super) fn spawn(
        mut command: Command,
        limits: Limits,
        site: &Site,
        is_wrapped: bool,
    ) -> Result<io::Result<Self>> {
        let accounting = Accounting::chosen();
        match accounting {
            #[cfg(target_os = "linux")]
            Accounting::Subreaper => linux::adopt_orphans()?,
            Accounting::Portable => {}
        }
        #[cfg(target_os = "linux")]
        let cores = Claim::take(&site.cores, limits.cores as usize);
        #[cfg(target_os = "linux")]
        let pin = cores.as_ref().map(Claim::pin);
        // The kernel's limit on each process is the last resort, should the supervisor be killed.
        let backstop = (limits.cpu.ceil() as u64 + 3).min(Resource::CPU.get_hard()?);
        let confine = move || {
            #[cfg(target_os = "linux")]
            {
                linux::die_with_parent()?;
                // A core may have been taken away meanwhile, which is no fault of the entrant.
                let _ = pin.as_ref().map(|pin| pin());
            }
            Resource::CORE.set(0, 0).and(Resource::CPU.set(backstop, backstop))
        };
        // SAFETY: the closure only makes system calls, which neither allocate nor take a lock.
        #[allow(unsafe_code, reason = "limits for the child alone can only be set between fork and exec")]
        unsafe {
            command.pre_exec(confine);
        }
        let mut start = || (Instant::now(), command.process_group(0).spawn());
        let failure = "cannot put an attempt in a control group; CASC_ACCOUNTING=subreaper does without";
        let cgroup =
            site.cgroup.as_ref().map(|it| Cgroup::create(it, limits)).transpose().context(failure)?;
        let (started, child) = match &cgroup {
            Some(cgroup) => cgroup.within(start).context(failure)?,
            None => start(),
        };
        let root = match child {
            Ok(child) => Pid::from_raw(child.id() as i32),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory) => {
                return Err(error).context("this machine cannot start another process");
            }
            Err(error) => return Ok(Err(error)),
        };
        let (seen, peak, sightings) = Default::default();
        Ok(Ok(Self {
            accounting,
            cgroup,
            #[cfg(target_os = "linux")]
            _cores: cores,
            is_wrapped,
            root,
            limits,
            started,
            exit: None,
            gone: false,
            seen,
            seen_cpu: 0.0,
            reaped_cpu: 0.0,
            peak,
            sightings,
        }))
    }

    /// How often it is worth measuring.
    pub(super) fn period(&self) -> Duration {
        Duration::from_millis(if matches!(self.accounting, Accounting::Portable) { 100 } else { 20 })
    }

    pub(super) fn usage(&mut self) -> Usage {
        let mut processes = self.processes();
        for process in &mut processes {
            process.invocation.take().into_iter().for_each(|it| self.sightings.add(it));
            let before = self.seen.insert(process.pid, process.cpu).unwrap_or(0.0);
            self.seen_cpu += (process.cpu - before).max(0.0);
        }
        let cpu: f64 = processes.iter().map(|process| process.cpu + process.children_cpu).sum();
        let memory: f64 = processes.iter().map(|process| process.memory_mb).sum();
        let cpu =
            self.cgroup.as_ref().and_then(Cgroup::cpu).unwrap_or((self.reaped_cpu + cpu).max(self.seen_cpu));
        self.peak = Usage {
            cpu: self.peak.cpu.max(cpu),
            wall: self.exit.map_or(self.started.elapsed(), |(_, after)| after).as_secs_f64(),
            memory_mb: self.peak.memory_mb.max(memory),
        };
        self.peak
    }

    /// Whether the kernel has struck between two looks.
    pub(super) fn ran_out_of_memory(&self) -> bool {
        self.cgroup.as_ref().is_some_and(Cgroup::ran_out_of_memory)
    }

    /// Sends each process the signal once.
    pub(super) fn signal(&mut self, signal: Signal) {
        if self.gone {
            return;
        }
        // Each call fails only if its target has ended meanwhile.
        if signal == Signal::SIGKILL {
            self.cgroup.iter().for_each(Cgroup::kill);
        }
        if signal == Signal::SIGKILL || !self.is_wrapped {
            let _ = killpg(self.root, signal);
        }
        for Process { pid, .. } in self.processes() {
            if nix::unistd::getpgid(Some(pid)).is_ok_and(|group| group != self.root) {
                let _ = kill(pid, signal);
            }
        }
    }

    /// Whether the first process has ended, and with it the attempt.
    pub(super) fn has_ended(&mut self) -> bool {
        self.reap();
        self.exit.is_some()
    }

    /// Kills what is left and waits for it. Says how the first process ended, unless it succeeded.
    pub(super) fn end(&mut self) -> Option<String> {
        // Mostly nothing is left, and a subreaper knows that without a search.
        self.gone |= !matches!(self.accounting, Accounting::Portable) && !self.reap();
        if !self.gone {
            self.usage();
            self.signal(Signal::SIGKILL);
            while self.reap() {
                std::thread::sleep(Duration::from_millis(1));
                self.signal(Signal::SIGKILL);
            }
            self.gone = true;
        }
        let status = self.exit?.0;
        match status.signal() {
            Some(number) => Some(match Signal::try_from(number) {
                Ok(signal) => format!("killed by {signal}"),
                Err(_) => format!("killed by signal {number}"),
            }),
            None => status.code().filter(|&code| code != 0).map(|code| format!("exit status {code}")),
        }
    }

    /// The entrant's exit code, once it has ended by itself.
    pub(super) fn exit_code(&self) -> Option<i32> {
        self.exit?.0.code()
    }

    /// Waits for the children that have ended. Returns whether any is left.
    fn reap(&mut self) -> bool {
        let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
        let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
        loop {
            let (pid, status, usage) = wait4();
            if pid <= 0 {
                return pid == 0;
            }
            self.reaped_cpu += seconds(usage.ru_utime) + seconds(usage.ru_stime);
            self.peak.memory_mb = self.peak.memory_mb.max(usage.ru_maxrss as f64 * unit / MB);
            if pid == self.root.as_raw() {
                self.exit = Some((status, self.started.elapsed()));
            }
        }
    }

    fn processes(&mut self) -> Vec<Process> {
        match self.accounting {
            _ if self.gone => Vec::new(),
            #[cfg(target_os = "linux")]
            Accounting::Subreaper => linux::descendants(self.limits.memory_mb as f64),
            Accounting::Portable => portable::group(self.root),
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.end();
    }
}

/// Reaps a child that has ended. Its id is 0 if all still run, and negative if there is none.
#[allow(unsafe_code, reason = "no safe wrapper tells the usage of one child")]
fn wait4() -> (libc::pid_t, ExitStatus, libc::rusage) {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is valid, and both pointers are to locals.
    unsafe {
        let mut usage = std::mem::zeroed();
        let pid = libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage);
        (pid, ExitStatus::from_raw(status), usage)
    }
}
