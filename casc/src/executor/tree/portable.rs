//! Measures a process group with `ps`, on systems without Linux's `/proc`.

use std::process::Command;

use nix::unistd::Pid;

use super::Process;

/// The processes of the group that `leader` leads.
pub(super) fn group(leader: Pid) -> Vec<Process> {
    let columns = ["pid=", "pgid=", "rss=", "time="].into_iter().flat_map(|column| ["-o", column]);
    let listing = Command::new("ps").arg("-A").args(columns).output().map(|output| output.stdout);
    let member = |line: &str| {
        let mut words = line.split_whitespace();
        let pid = Pid::from_raw(words.next()?.parse().ok()?);
        words.next()?.parse().ok().filter(|&group: &i32| group == leader.as_raw())?;
        let memory_mb = words.next()?.parse::<f64>().ok()? / 1024.0;
        Some(Process { pid, cpu: seconds(words.next()?)?, children_cpu: 0.0, memory_mb, invocation: None })
    };
    String::from_utf8_lossy(&listing.unwrap_or_default()).lines().filter_map(member).collect()
}

/// Reads POSIX's `[days-]hours:minutes:seconds` and BSD's `minutes:seconds.hundredths`.
fn seconds(time: &str) -> Option<f64> {
    let parts = time.rsplit([':', '-']).zip([1.0, 60.0, 3600.0, 86400.0]);
    parts.map(|(part, unit)| Some(part.parse::<f64>().ok()? * unit)).sum()
}

#[test]
fn reads_both_forms_of_time() {
    assert_eq!(seconds("1-02:03:04"), Some(93784.0));
    assert_eq!(seconds("61:02.50"), Some(3662.5));
    assert_eq!(seconds("?"), None);
}
