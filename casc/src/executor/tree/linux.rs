//! Linux's subreaper and `/proc`.

use std::collections::HashSet;
use std::{fs, io};

use nix::unistd::Pid;
use procfs::process::Process as Entry;

use super::{Invocation, MB, Process};

/// Whether the kernel lists a thread's children (`CONFIG_PROC_CHILDREN`).
pub(super) fn is_available() -> bool {
    fs::exists("/proc/thread-self/children").unwrap_or(false)
}

/// Makes this process the parent of each descendant whose own parent dies, so that none gets away.
pub(super) fn adopt_orphans() -> io::Result<()> {
    Ok(nix::sys::prctl::set_child_subreaper(true)?)
}

/// Has the kernel kill this process if its parent dies.
pub(super) fn die_with_parent() -> io::Result<()> {
    Ok(nix::sys::prctl::set_pdeathsig(nix::sys::signal::Signal::SIGKILL)?)
}

/// Every descendant of this process. A parent is read before its children, so a child that is waited for
/// meanwhile is not counted twice.
///
/// Resident sets count a page once for each process that shares it. Sharing it out is slow, and is done only
/// when they add up to more than `memory_limit_mb`.
pub(super) fn descendants(memory_limit_mb: f64) -> Vec<Process> {
    let mut processes = Vec::new();
    let mut known = HashSet::new();
    let mut pending = Entry::myself().map(|own| children(&own)).unwrap_or_default();
    while let Some(pid) = pending.pop() {
        if let Some(entry) = known.insert(pid).then(|| Entry::new(pid as i32).ok()).flatten() {
            processes.extend(process(&entry));
            pending.extend(children(&entry));
        }
    }
    if processes.len() > 1 && processes.iter().map(|process| process.memory_mb).sum::<f64>() > memory_limit_mb
    {
        for process in &mut processes {
            process.memory_mb = proportional_mb(process.pid).unwrap_or(process.memory_mb);
        }
    }
    processes
}

fn children(entry: &Entry) -> Vec<u32> {
    entry.tasks().into_iter().flatten().flatten().flat_map(|thread| thread.children()).flatten().collect()
}

fn process(entry: &Entry) -> Option<Process> {
    let (stat, ticks) = (entry.stat().ok()?, procfs::ticks_per_second() as f64);
    let invocation = || {
        Some(Invocation {
            program: entry.exe().ok()?,
            folder: entry.cwd().ok()?,
            words: entry.cmdline().ok()?,
        })
    };
    Some(Process {
        pid: Pid::from_raw(entry.pid),
        cpu: (stat.utime + stat.stime) as f64 / ticks,
        children_cpu: (stat.cutime + stat.cstime) as f64 / ticks,
        memory_mb: (stat.rss * procfs::page_size()) as f64 / MB,
        invocation: invocation(),
    })
}

fn proportional_mb(pid: Pid) -> Option<f64> {
    let rollup = Entry::new(pid.as_raw()).ok()?.smaps_rollup().ok()?;
    Some(*rollup.memory_map_rollup.iter().next()?.extension.map.get("Pss")? as f64 / MB)
}
