//! Slurm's programs, called as their manual pages describe.

use std::collections::HashMap;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;

use super::Settings;
use super::spool::TaskId;
use super::state::State;
use crate::escape;
use crate::executor::Job;

/// Parts of what `sbatch` says when it may well take the same jobs later.
const NOT_NOW: [&str; 9] = [
    // The user's share of the queue is full.
    "MaxSubmitJob",
    "GrpSubmitJob",
    // The whole queue is at its `MaxJobCount`: first, and after two minutes of trying.
    "sleeping and retrying",
    "Resource temporarily unavailable",
    "Unable to create job record",
    // The controller is busy or away.
    "Unable to contact slurm controller",
    "Socket timed out",
    "Zero Bytes were transmitted or received",
    "backup controller in standby mode",
];
/// Room for `casc` itself, and for the time between a limit and the kill.
const SPARE_MB: u64 = 256;
const SPARE_SECONDS: f64 = 60.0;

/// What a task asks for. All of an array ask for the same.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Request {
    cores: u32,
    memory_mb: u64,
    minutes: u64,
}

impl Request {
    /// More than the limits, so that the supervisor stops an entrant before Slurm stops them both.
    pub(super) fn of(job: &Job) -> Self {
        let check = job.check.as_ref().map(|check| check.limits);
        let memory_mb = job.limits.memory_mb.saturating_add(job.limits.memory_mb / 4);
        let seconds = job.limits.wall + check.map_or(0.0, |check| check.wall) + SPARE_SECONDS;
        Self {
            cores: job.limits.cores,
            memory_mb: memory_mb.max(check.map_or(0, |check| check.memory_mb)).saturating_add(SPARE_MB),
            minutes: (seconds / 60.0).ceil() as u64,
        }
    }
}

pub(super) struct Client<'a> {
    settings: &'a Settings,
    /// The name of all jobs of one run's folder, by which a later process finds them.
    name: String,
}

impl<'a> Client<'a> {
    pub(super) fn new(settings: &'a Settings, folder: &Path) -> Self {
        let hash = blake3::hash(folder.as_os_str().as_encoded_bytes()).to_hex();
        Self { settings, name: format!("casc-{}", &hash[..12]) }
    }

    /// The most tasks that the site allows in one array.
    pub(super) async fn array_limit(&self) -> Result<usize> {
        let config = call(program("scontrol").args(["show", "config"])).await?;
        let limit = array_limit(&config).context("`scontrol show config` gives no MaxArraySize")?;
        ensure!(limit > 0, "this cluster allows no job arrays: its MaxArraySize is 0");
        Ok(limit)
    }

    /// Submits the tasks in an array's folder. Gives Slurm's words if it does not take so many now.
    pub(super) async fn submit(
        &self,
        folder: &Path,
        tasks: usize,
        request: Request,
    ) -> Result<Option<String>> {
        let Settings { partition, account, qos, options, .. } = self.settings;
        let casc = std::env::current_exe().context("cannot find this program's own file")?;
        let [casc, array] = [&casc, folder].map(|path| escape::shell(&path.to_string_lossy()));
        let mut command = program("sbatch");
        command.args(["--nodes=1", "--ntasks=1", "--export=ALL"]);
        command.arg(format!("--cpus-per-task={}", request.cores)).arg(format!("--time={}", request.minutes));
        // `sbatch` refuses two ways of asking for memory.
        if !options.iter().any(|option| option.starts_with("--mem=") || option.starts_with("--mem-per-")) {
            command.arg(format!("--mem={}M", request.memory_mb));
        }
        for (name, value) in [("partition", partition), ("account", account), ("qos", qos)] {
            command.args(value.iter().map(|value| format!("--{name}={value}")));
        }
        // The last of two like options counts, and we rely on those after the organiser's.
        command
            .args(options)
            .arg(format!("--job-name={}", self.name))
            .arg(format!("--array=0-{}", tasks - 1));
        command.arg("--chdir").arg(folder).arg("--output=%a.log").env_remove("SBATCH_WAIT");
        command.arg(format!("--wrap=exec {casc} slurm-task {array} \"$SLURM_ARRAY_TASK_ID\""));
        let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
        let mut child = child.context("cannot start Slurm's sbatch")?;
        let errors = child.stderr.take().context("standard error is not piped")?;
        let (mut lines, mut said) = (BufReader::new(errors).split(b'\n'), String::new());
        while let Some(line) = lines.next_segment().await? {
            said += &format!("{}\n", String::from_utf8_lossy(&line));
            // It would sleep and try the same array again, while results wait and a smaller one might fit.
            if said.contains("sleeping and retrying") {
                child.start_kill()?;
                break;
            }
        }
        let is_taken = child.wait().await?.success();
        let delay = said.lines().find(|line| NOT_NOW.iter().any(|words| line.contains(words)));
        ensure!(is_taken || delay.is_some(), "sbatch failed: {}", said.trim());
        Ok(delay.filter(|_| !is_taken).map(|line| line.trim_start_matches("sbatch: error: ").into()))
    }

    /// The tasks that the controller knows, each with its job's id. It forgets one some minutes after its end.
    pub(super) async fn queue(&self) -> Result<HashMap<TaskId, (String, State)>> {
        let mut command = program("squeue");
        command.args(["--noheader", "--all", "--array", "--states=all", "--format=%i|%K|%T|%S|%r|%Z"]);
        let listing = call(command.args(self.filter()).env("SLURM_TIME_FORMAT", "%s")).await?;
        Ok(listing.lines().filter_map(task).collect())
    }

    /// Cancels the jobs with these ids; with none, all of the run's.
    pub(super) async fn cancel(&self, ids: &[&str]) -> Result<()> {
        call(program("scancel").arg("--quiet").args(self.filter()).args(ids)).await.map(drop)
    }

    fn filter(&self) -> [String; 2] {
        [format!("--name={}", self.name), format!("--user={}", nix::unistd::getuid())]
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }
}

fn program(name: &str) -> Command {
    let mut command = Command::new(name);
    // Filters that a user has set for the shell would hide our jobs.
    for (variable, _) in std::env::vars_os() {
        if ["SQUEUE_", "SCANCEL_"].iter().any(|prefix| variable.to_string_lossy().starts_with(prefix)) {
            command.env_remove(variable);
        }
    }
    // Ctrl-C is for us: a child that died of it would look like a failure of the cluster.
    command.stdin(Stdio::null()).process_group(0).kill_on_drop(true);
    command
}

async fn call(command: &mut Command) -> Result<String> {
    let name = command.as_std().get_program().to_string_lossy().into_owned();
    let output = command.output().await.with_context(|| format!("cannot start Slurm's {name}"))?;
    ensure!(output.status.success(), "{name} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// `MaxArraySize` bounds the indices, and `max_array_tasks`, where a site sets it, their number.
fn array_limit(config: &str) -> Option<usize> {
    let value = |key: &str| config.lines().find_map(|line| line.strip_prefix(key)?.trim().strip_prefix("= "));
    let size: usize = value("MaxArraySize")?.parse().ok()?;
    let mut parameters = value("SchedulerParameters").unwrap_or_default().split(',');
    let tasks = parameters.find_map(|parameter| parameter.strip_prefix("max_array_tasks=")?.parse().ok());
    Some(size.min(tasks.unwrap_or(size)))
}

fn task(line: &str) -> Option<(TaskId, (String, State))> {
    let [id, index, state, start, reason, folder] = line.splitn(6, '|').collect::<Vec<_>>()[..] else {
        return None;
    };
    let state = State::of(state, reason, start);
    let array = Path::new(folder).file_name()?.to_str()?.into();
    Some((TaskId { array, index: index.parse().ok()? }, (id.into(), state)))
}

#[test]
fn the_lower_of_the_two_array_limits_counts() {
    let size = "MaxArraySize            = 1001\nMaxJobCount             = 10000\n";
    assert_eq!(array_limit(&format!("{size}SchedulerParameters     = (null)\n")), Some(1001));
    assert_eq!(array_limit(&format!("{size}SchedulerParameters     = defer,max_array_tasks=50\n")), Some(50));
    assert_eq!(array_limit(""), None);
}
