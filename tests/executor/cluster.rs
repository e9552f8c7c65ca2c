//! A real Slurm of one node, on loopback, with its key, settings and state in a temporary folder.

use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use nix::unistd::{User, getuid};

use crate::arena::{Arena, succeed, wait_until};

/// The most tasks in an array.
pub(super) const ARRAY_LIMIT: usize = 3;

/// Dropping it ends its daemons.
pub(super) struct Cluster {
    folder: Arena,
    daemons: Vec<Child>,
}

impl Cluster {
    /// With more lines for its `slurm.conf`.
    pub(super) fn start(settings: &str) -> Self {
        let mut cluster = Self { folder: Arena::new(), daemons: Vec::new() };
        let folder = cluster.folder.path("").display().to_string();
        let user = User::from_uid(getuid()).unwrap().unwrap().name;
        let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [controller, node] = listeners.map(|listener| listener.local_addr().unwrap().port());
        cluster.folder.write(
            "slurm.conf",
            format!(
                "ClusterName=test\nSlurmctldHost=localhost(127.0.0.1)\nSlurmctldPort={controller}\nSlurmdPort={node}
                CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
                SlurmUser={user}\nSlurmdUser={user}\nAuthInfo=socket={folder}munge.socket
                StateSaveLocation={folder}state\nSlurmdSpoolDir={folder}node
                SlurmctldPidFile={folder}controller.pid\nSlurmdPidFile={folder}node.pid
                ProctrackType=proctrack/linuxproc\nTaskPlugin=task/none\nMpiDefault=none\nMailProg=/bin/true
                SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU_Memory\nSlurmdParameters=config_overrides
                SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
                MaxArraySize={ARRAY_LIMIT}\nReturnToService=2\n{settings}
                NodeName=localhost NodeAddr=127.0.0.1 CPUs=32 RealMemory=1000000
                PartitionName=usual Nodes=localhost Default=YES\nPartitionName=provers Nodes=localhost
                PartitionName=closed Nodes=localhost State=DOWN
                PartitionName=short Nodes=localhost MaxTime=1\n"
            ),
        );
        succeed(
            Command::new("/usr/sbin/mungekey").args(["--create", &format!("--keyfile={folder}munge.key")]),
        );
        let files = ["key-file=@key", "socket=@socket", "pid-file=@pid", "seed-file=@seed"];
        let files = files.map(|option| format!("--{}", option.replace('@', &format!("{folder}munge."))));
        cluster.daemon(
            "munged",
            &[&["--foreground", "--force"], &files.each_ref().map(String::as_str)[..]].concat(),
        );
        wait_until("munge listens", || cluster.folder.path("munge.socket").exists());
        cluster.daemon("slurmctld", &["-D"]);
        // Whoever calls too early waits for seconds before trying again.
        wait_until("the controller listens", || {
            cluster.folder.read("slurmctld.log").contains("Running as primary")
        });
        cluster.daemon("slurmd", &["-D"]);
        wait_until("the node is up", || {
            cluster.ask("sinfo --noheader --partition=usual --format=%t") == "idle\n"
        });
        cluster
    }

    /// The daemons listen on their host's name, so they get `localhost` for it.
    fn daemon(&mut self, name: &str, arguments: &[&str]) {
        let log = std::fs::File::create(self.folder.path(&format!("{name}.log"))).unwrap();
        let mut command = Command::new("bwrap");
        command.args([
            "--dev-bind",
            "/",
            "/",
            "--unshare-uts",
            "--hostname",
            "localhost",
            "--die-with-parent",
        ]);
        command.arg(format!("/usr/sbin/{name}")).args(arguments).env("SLURM_CONF", self.conf());
        self.daemons.push(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log).spawn().unwrap());
    }

    pub(super) fn conf(&self) -> PathBuf {
        self.folder.path("slurm.conf")
    }

    /// The output of one of Slurm's commands, whose words are separated by spaces.
    pub(super) fn ask(&self, line: &str) -> String {
        let words: Vec<_> = line.split(' ').collect();
        succeed(Command::new(words[0]).args(&words[1..]).env("SLURM_CONF", self.conf()))
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!(
                "{}",
                ["munged.log", "slurmctld.log", "slurmd.log"].map(|log| self.folder.read(log)).join("\n")
            );
            let user = format!("--user={}", getuid());
            let _ = Command::new("scancel").arg(user).env("SLURM_CONF", self.conf()).output();
            std::thread::sleep(std::time::Duration::from_secs(2));
        }
        for daemon in self.daemons.iter_mut().rev() {
            let _ = daemon.kill().and_then(|()| daemon.wait());
        }
    }
}
