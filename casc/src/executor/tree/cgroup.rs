//! Control groups, as the kernel's `cgroup-v2.rst` describes them.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::limits::Limits;

/// A group that hands a controller to its children may hold no process, so `casc` moves into this child.
const HOME: &str = "casc";
const ATTEMPT: &str = "attempt-";
/// How long killed processes get to leave a group.
const PATIENCE: Duration = Duration::from_millis(500);

/// The group that this process was given to divide. Dropping it leaves the group as it was.
pub(crate) struct Delegation(PathBuf);

impl Delegation {
    /// A group counts as delegated if we may write to it and are alone in it: root may write to any.
    pub(crate) fn take() -> Option<Self> {
        let group = own_group()?;
        if fs::read_to_string(group.join("cgroup.procs")).ok()?.trim() != std::process::id().to_string() {
            return None;
        }
        let delegation = Self(group);
        fs::create_dir_all(delegation.0.join(HOME)).and_then(|()| enter(&delegation.0.join(HOME))).ok()?;
        // Counting CPU time and killing need no controller.
        let _ = fs::write(delegation.0.join("cgroup.subtree_control"), "+memory");
        Some(delegation)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Delegation {
    fn drop(&mut self) {
        // Those of supervisors that were killed.
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(ATTEMPT) {
                drop(Cgroup(entry.path()));
            }
        }
        let _ = fs::write(self.0.join("cgroup.subtree_control"), "-memory");
        let _ = enter(&self.0).and_then(|()| fs::remove_dir(self.0.join(HOME)));
    }
}

/// The group of one attempt. Dropping it kills its processes and removes it.
pub(crate) struct Cgroup(PathBuf);

impl Cgroup {
    pub(crate) fn create(delegation: &Path, limits: Limits) -> io::Result<Self> {
        let path = delegation.join(format!("{ATTEMPT}{}", std::process::id()));
        fs::create_dir(&path)?;
        // The kernel gives no notice before it kills, so its limit stands behind the supervisor's.
        let _ = fs::write(path.join("memory.max"), limits.memory_mb.saturating_mul(2 << 20).to_string());
        let _ = fs::write(path.join("memory.swap.max"), "0");
        Ok(Self(path))
    }

    /// Does `work` inside the group, so that a child is born there. To move it in takes milliseconds, which
    /// would be on its clock.
    pub(crate) fn within<T>(&self, work: impl FnOnce() -> T) -> io::Result<T> {
        enter(&self.0)?;
        let result = work();
        enter(&self.0.with_file_name(HOME))?;
        Ok(result)
    }

    /// The CPU seconds of all that ever ran in it.
    pub(crate) fn cpu(&self) -> Option<f64> {
        Some(self.figure("cpu.stat", "usage_usec ")? as f64 / 1e6)
    }

    /// Whether the kernel has killed one of its processes for want of memory.
    pub(crate) fn ran_out_of_memory(&self) -> bool {
        self.figure("memory.events", "oom_kill ").is_some_and(|kills| kills > 0)
    }

    /// From Linux 5.14 on, kills all at once, however fast they fork.
    pub(crate) fn kill(&self) {
        let _ = fs::write(self.0.join("cgroup.kill"), "1");
    }

    fn figure(&self, file: &str, key: &str) -> Option<u64> {
        fs::read_to_string(self.0.join(file))
            .ok()?
            .lines()
            .find_map(|line| line.strip_prefix(key))?
            .parse()
            .ok()
    }
}

impl Drop for Cgroup {
    fn drop(&mut self) {
        let start = Instant::now();
        while fs::remove_dir(&self.0).is_err_and(|error| error.kind() == ErrorKind::ResourceBusy)
            && start.elapsed() < PATIENCE
        {
            self.kill();
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn enter(group: &Path) -> io::Result<()> {
    fs::write(group.join("cgroup.procs"), "0")
}

/// The folder of the group that this process is in.
#[cfg(target_os = "linux")]
fn own_group() -> Option<PathBuf> {
    let process = procfs::process::Process::myself().ok()?;
    let group = process.cgroups().ok()?.into_iter().find(|group| group.hierarchy == 0)?;
    let mount = process.mountinfo().ok()?.into_iter().find(|mount| mount.fs_type == "cgroup2")?;
    Some(mount.mount_point.join(Path::new(&group.pathname).strip_prefix(mount.root).ok()?))
}

#[cfg(not(target_os = "linux"))]
fn own_group() -> Option<PathBuf> {
    None
}
