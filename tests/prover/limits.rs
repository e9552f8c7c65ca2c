//! Limits, signals and pipes. Bounds on time are loose: they tell ending from hanging.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tptp_parser::szs::Status;

use super::desk::{Desk, PROVER, Reply, SOCRATES, hard, prove};

const SOON: Duration = Duration::from_secs(10);

/// Its search fills memory quickly.
const FLOOD: &str = "
    cnf(seed, axiom, p(a)).
    cnf(pair, axiom, ~p(X) | ~p(Y) | p(f(X,Y))).
    cnf(triple, axiom, ~p(X) | ~p(Y) | ~p(Z) | p(g(X,Y,Z))).";
const FLOODING: &str = "engine=saturation selection=negative age=1 a=0";

/// Starts the prover on standard input, and returns once it is reading.
fn reading(desk: &Desk, arguments: &str) -> Child {
    let mut child = desk.command(PROVER, arguments).arg("-").spawn().unwrap();
    // This is more than a pipe holds.
    child.stdin.as_mut().unwrap().write_all(&vec![b' '; 1 << 20]).unwrap();
    child
}

fn signal(child: &Child, signal: Signal) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

#[test]
fn the_time_limit_is_kept_in_the_search_and_on_silent_input() {
    let start = Instant::now();
    assert_eq!(prove("--time-limit 0.3 --cores 2", &hard()).verdict(), ("Timeout", 1));
    let desk = Desk::with(&[]);
    let mut child = desk.command(PROVER, "--time-limit 0.3 -").spawn().unwrap();
    let _silent = child.stdin.take();
    assert_eq!(Reply::of(child).verdict(), ("Timeout", 1));
    assert!((Duration::from_millis(600)..SOON).contains(&start.elapsed()));
    assert_eq!(prove("--time-limit 0", SOCRATES).verdict(), ("Theorem", 0));
}

#[test]
fn the_memory_limit_is_kept_in_the_search_and_in_reading() {
    let desk = Desk::with(&[]);
    let reply =
        Reply::to(desk.command(PROVER, "--memory-limit 48 --statistics - --strategy").arg(FLOODING), FLOOD);
    assert_eq!(reply.verdict(), ("MemoryOut", 1));
    assert_eq!(prove("--memory-limit 48", &" ".repeat(96 << 20)).verdict(), ("MemoryOut", 1));
}

#[test]
fn memory_pressure_does_not_end_the_run() {
    // Automorphic loops with inverses satisfy Moufang's law, which takes far more than these limits to prove.
    let inner = ["l(m(X,Y), m(X,m(Y,U)))", "r(m(m(U,X),Y), m(X,Y))", "l(X, m(U,X))"];
    let automorphism =
        |map: &str| format!("{} = m({map}, {})", map.replace('U', "m(U,V)"), map.replace('U', "V"));
    let laws = "m(X,l(X,Y)) = Y; l(X,m(X,Y)) = Y; m(r(X,Y),Y) = X; r(m(X,Y),Y) = X; m(X,e) = X; m(e,X) = X;
                m(i(X),m(X,Y)) = Y; m(m(X,Y),i(Y)) = X; m(m(a,b),m(c,a)) != m(m(a,m(b,c)),a)";
    let laws = laws.split(';').map(String::from).chain(inner.map(automorphism));
    let problem: String = laws.map(|law| format!("cnf(law, axiom, {law}).")).collect();
    // The watchdog would answer `MemoryOut` at the limit.
    assert_eq!(prove("-t 4 --cores 8 --memory-limit 32", &problem).verdict(), ("Timeout", 1));
}

#[test]
fn a_table_that_would_double_past_the_limit_ends_only_its_strategy() {
    let problem = "
        thf(all, axiom, ![R: $i > $i > $o, S: $i > $i > $o, X: $i, Y: $i]: ((R @ X @ Y) | ~ (R @ X @ Y) | (S @ X @ Y))).
        thf(three, axiom, ?[X: $i, Y: $i, Z: $i]: ((X != Y) & (Y != Z) & (X != Z))).";
    for megabytes in [48, 64, 80] {
        let reply =
            prove(&format!("--memory-limit {megabytes} --statistics --strategy engine=models"), problem);
        // The watchdog would print no statistics.
        assert_eq!(reply.after("% Slice 1: OutOfMemory").len(), 1, "{reply:#?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_cap_on_address_space_is_a_memory_limit() {
    let desk = Desk::with(&[]);
    let capped = |arguments: &[&str], problem: &str| {
        let script = ["-c", "ulimit -v 300000; exec \"$0\" \"$@\" -", PROVER];
        Reply::to(desk.command("sh", "").args(script).args(arguments), problem)
    };
    assert_eq!(capped(&["--cores", "8"], SOCRATES).verdict(), ("Theorem", 0));
    assert_eq!(capped(&["--strategy", FLOODING], FLOOD).verdict(), ("MemoryOut", 1));
    // Here it is an allocation that fails: a file's buffer is made whole before it is filled.
    std::fs::File::create(desk.path("huge.ax")).unwrap().set_len(1 << 30).unwrap();
    assert_eq!(capped(&[], "include('huge.ax').").verdict(), ("MemoryOut", 1));
}

#[test]
fn a_signal_gets_a_status() {
    let desk = Desk::with(&[]);
    let cases = [
        (Signal::SIGXCPU, "Timeout"),
        (Signal::SIGALRM, "Timeout"),
        (Signal::SIGTERM, "Timeout"),
        (Signal::SIGINT, "User"),
    ];
    for (which, status) in cases {
        let start = Instant::now();
        let mut child = reading(&desk, "--cores 2");
        child.stdin.take().unwrap().write_all(hard().as_bytes()).unwrap();
        thread::sleep(Duration::from_millis(50));
        signal(&child, which);
        assert_eq!(Reply::of(child).verdict(), (status, 1));
        assert!(start.elapsed() < SOON);
    }
}

#[test]
fn a_signal_leaves_time_for_the_statistics() {
    let desk = Desk::with(&[]);
    for (which, status) in [(Signal::SIGTERM, "Timeout"), (Signal::SIGINT, "User")] {
        let mut child = reading(&desk, "--statistics");
        child.stdin.take().unwrap().write_all(hard().as_bytes()).unwrap();
        thread::sleep(Duration::from_secs(1));
        signal(&child, which);
        let reply = Reply::of(child);
        assert_eq!(reply.verdict(), (status, 1));
        assert_eq!(reply.after("% Slice 1: ").len(), 1, "{reply:?}");
    }
}

#[test]
fn statistics_give_the_pace_of_a_long_saturation() {
    let reply = Reply::to(
        &mut Desk::with(&[]).command(PROVER, "--statistics -t 4 --strategy breadth-first -"),
        &hard(),
    );
    let counts = reply.after("% Counts: ")[0];
    let count = |name| counts.split(", ").find_map(|it| it.strip_suffix(name)?.parse::<u64>().ok()).unwrap();
    let [first, last, all] = [" in the first second", " in the last second", " concluded"].map(count);
    assert!(first > 0 && first + last < all, "{counts}");
}

#[test]
fn a_hard_cap_on_cpu_time_gets_a_status() {
    let script = ["-c", "ulimit -t 1; exec \"$0\" --cores 8 -", PROVER];
    assert_eq!(Reply::to(Desk::with(&[]).command("sh", "").args(script), &hard()).verdict(), ("Timeout", 1));
}

/// Its proof is more than a pipe holds.
fn long_winded() -> String {
    format!("fof(a, axiom, {0}). fof(c, conjecture, {0}).", "p".repeat(100_000))
}

#[test]
fn an_answer_is_finished_whatever_comes_meanwhile() {
    let desk = Desk::with(&[("a.p", &long_winded())]);
    let mut child = desk.command(PROVER, "a.p").spawn().unwrap();
    let (mut out, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut text).unwrap();
    signal(&child, Signal::SIGTERM);
    thread::sleep(Duration::from_millis(200));
    out.read_to_string(&mut text).unwrap();
    let reply = Reply { out: text, ..Reply::of(child) };
    assert_eq!(reply.verdict(), ("Theorem", 0));
    assert_eq!(reply.after("% SZS output end "), ["Proof for a"]);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let desk = Desk::with(&[("long.p", &long_winded()), ("hard.p", &hard())]);
    for (problem, read, code) in [("long.p", 1, 0), ("hard.p", 0, 1)] {
        let start = Instant::now();
        let mut child = desk.command(PROVER, problem).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut vec![0; read]).unwrap();
        let reply = Reply::of(child);
        assert_eq!((reply.code, &*reply.err), (Some(code), ""));
        assert!(start.elapsed() < SOON);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_lost_answer_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let reply = Reply::to(Desk::with(&[]).command(PROVER, "-").stdout(full), SOCRATES);
    assert!(reply.code == Some(2) && reply.err.contains("cannot write"), "{reply:?}");
}

#[test]
fn a_library_call_can_be_cancelled() {
    let (problem, flag) = (hard().parse().unwrap(), Arc::new(AtomicBool::new(false)));
    let mut options = prover::Options::default();
    (options.cancel, options.cores, options.time_limit) = (Some(flag.clone()), 2, Some(SOON));
    thread::scope(|scope| {
        let attempt = scope.spawn(|| prover::prove(&problem, &options));
        thread::sleep(Duration::from_millis(100));
        flag.store(true, Ordering::Relaxed);
        assert_eq!(attempt.join().unwrap().status, Status::User);
    });
}
