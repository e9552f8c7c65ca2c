//! What a job's state and reason, as `squeue` prints them, mean for a run. Its manual page lists both.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// The states that a job never leaves, other than `COMPLETED`.
const FAILURES: [&str; 8] =
    ["BOOT_FAIL", "CANCELLED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"];
/// Those in which Slurm holds a job that has failed.
const HALTS: [&str; 3] = ["REQUEUE_HOLD", "SPECIAL_EXIT", "RESV_DEL_HOLD"];
/// Parts of the reasons for which it then keeps such a job pending, as in `launch failed requeued held`.
const HALTED: [&str; 4] =
    ["requeued held", "requeued in held state", "JobHoldMaxRequeue", "ReservationDeleted"];
/// Parts of the reasons that lie in what the job asks for. Limits on a user or a group are not among them.
const UNFIT: [&str; 11] = [
    "BadConstraints",
    "DependencyNeverSatisfied",
    "InvalidAccount",
    "InvalidQOS",
    "NotAllowed",
    "PartitionConfig",
    "PartitionTimeLimit",
    "MaxMemPerLimit",
    "PerJob",
    "PerNode",
    "QOSMin",
];
/// Those that end by themselves, or with the site's maintenance, but perhaps only after days.
const DELAYS: [&str; 7] = [
    "PartitionDown",
    "PartitionInactive",
    "PartitionNodeLimit",
    "ReqNodeNotAvail",
    "NodeDown",
    "FrontEndDown",
    "DOWN, DRAINED",
];

/// Where it holds text, that is Slurm's word for the cause.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum State {
    Waiting,
    /// It waits for more than its turn.
    Blocked(Obstacle, String),
    Running(SystemTime),
    Completed,
    Failed(String),
    /// As good as failed, but still in the queue.
    Halted(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Obstacle {
    /// It can never start as it was submitted.
    Unfit,
    /// A person has to release it, or to renew a budget.
    Held,
    Delayed,
}

impl State {
    pub(super) fn of(state: &str, reason: &str, start: &str) -> Self {
        let has = |parts: &[&str]| parts.iter().any(|part| reason.contains(part));
        // A limit on `RunMinutes` clears as other jobs end.
        let is_spent = has(&["Grp"]) && has(&["Minutes", "Wall"]) && !has(&["RunMinutes"]);
        let blocked = |obstacle| Self::Blocked(obstacle, reason.into());
        match state {
            "RUNNING" => Self::Running(UNIX_EPOCH + Duration::from_secs(start.parse().unwrap_or(0))),
            "COMPLETED" => Self::Completed,
            _ if FAILURES.contains(&state) => Self::Failed(state.into()),
            _ if HALTS.contains(&state) => Self::Halted(state.into()),
            "STOPPED" => Self::Blocked(Obstacle::Held, state.into()),
            "SUSPENDED" => Self::Blocked(Obstacle::Delayed, state.into()),
            "PENDING" if has(&HALTED) => Self::Halted(reason.into()),
            "PENDING" if has(&UNFIT) => blocked(Obstacle::Unfit),
            "PENDING" if has(&["JobHeld", "QOSUsageThreshold"]) || is_spent => blocked(Obstacle::Held),
            "PENDING" if has(&DELAYS) => blocked(Obstacle::Delayed),
            _ => Self::Waiting,
        }
    }
}

#[test]
fn a_limit_on_one_job_is_told_from_one_that_other_jobs_fill() {
    let obstacle = |reason| match State::of("PENDING", reason, "N/A") {
        State::Blocked(obstacle, _) => Some(obstacle),
        _ => None,
    };
    for reason in
        ["Priority", "Resources", "QOSMaxJobsPerUserLimit", "AssocGrpCPURunMinutesLimit", "AssocGrpCpuLimit"]
    {
        assert_eq!(obstacle(reason), None, "{reason}");
    }
    for reason in
        ["QOSMaxWallDurationPerJobLimit", "AssocMaxMemPerNode", "QOSMinCpuNotSatisfied", "QOSNotAllowed"]
    {
        assert_eq!(obstacle(reason), Some(Obstacle::Unfit), "{reason}");
    }
    for reason in ["JobHeldAdmin", "AssocGrpBillingMinutes", "QOSGrpWallLimit"] {
        assert_eq!(obstacle(reason), Some(Obstacle::Held), "{reason}");
    }
    assert_eq!(obstacle("ReqNodeNotAvail, Reserved for maintenance"), Some(Obstacle::Delayed));
    assert!(matches!(State::of("PENDING", "launch failed requeued held", "N/A"), State::Halted(_)));
}
