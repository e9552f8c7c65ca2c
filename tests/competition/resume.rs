//! Nothing is lost and nothing is left behind when a run is stopped.

use std::fs;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;

use crate::arena::{Arena, PROOF, THEOREM, any_runs, assert_has, attempt, list, succeed, system, wait_until};

const RUN: &str = "run cup.toml --out run --jobs 2";

/// An entrant that notes each call in the file `calls`, with the first three letters of its problem.
fn counted(name: &str) -> String {
    format!("echo {name} $(head -1 $1 | cut -c-3) >> $2/calls; {THEOREM}")
}

#[test]
fn a_signal_ends_every_process_and_the_run_resumes() {
    for (signal, code) in [(Signal::SIGINT, Some(130)), (Signal::SIGTERM, Some(143)), (Signal::SIGKILL, None)]
    {
        let arena = Arena::new();
        let slow = format!(
            "[ -e $2/pids ] || {{ trap '' INT TERM; sleep 100 & echo $$ $! $PPID > $2/pids; wait; }}; {THEOREM}"
        );
        arena.cup("[limits]\nwall = 100", &["theorem.p"], &[("quick", &counted("quick")), ("slow", &slow)]);
        let mut casc = arena.start(RUN);
        wait_until("one is done and one runs", || {
            arena.read("pids").ends_with('\n') && arena.read("run/journal.jsonl").contains("\"attempt\"")
        });
        assert_has(&arena.refusal(RUN), "another casc is running in run");
        assert_has(&arena.stdout("results run"), "Unfinished: 1 attempt to go.");
        wait_until("only that one is listed", || arena.read("run/running.jsonl").lines().count() == 1);
        assert_has(&arena.read("run/running.jsonl"), "\"system\":\"slow\"");

        kill(Pid::from_raw(casc.id() as i32), signal).unwrap();
        assert_eq!(casc.wait().unwrap().code(), code);
        if signal == Signal::SIGKILL {
            wait_until("the supervisor has cleaned up", || !any_runs(&arena.read("pids")));
        }
        assert!(!any_runs(&arena.read("pids")));
        assert_eq!(arena.path("tmp").read_dir().unwrap().count(), 0);

        assert_eq!(system(&arena.run(), "slow")["solved"], 1);
        assert_eq!(arena.read("calls"), "quick fof\n");
    }
}

/// `CASC_KILLS` says how many.
#[test]
fn kills_at_random_moments_lose_no_attempt_and_repeat_none() {
    let kills: usize = std::env::var("CASC_KILLS").map_or(12, |kills| kills.parse().unwrap());
    let arena = Arena::new();
    (0..kills * 2).for_each(|n| arena.write(&format!("many/{n}.p"), arena.read("theorem.p")));
    let proves = format!("{}; {PROOF}", counted("a"));
    let sometimes = format!("echo b $(basename $1) >> $2/calls; case $1 in *[0-4].p) {THEOREM};; esac");
    arena.cup("[limits]\nwall = 60", &["many/*.p"], &[("a", &proves), ("b", &sometimes)]);
    let finished = || -> Vec<String> {
        let journal = arena.read("run/journal.jsonl");
        let lines = journal.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        let attempts = lines.map(|line| serde_json::from_str::<Value>(line).unwrap()["attempt"].take());
        attempts
            .filter_map(|it| Some(format!("{} {}.p", it["system"].as_str()?, it["problem"].as_str()?)))
            .collect()
    };
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..kills {
        let before = finished();
        let mut casc = arena.start(RUN);
        // Anywhere in the start, or soon after an attempt has ended, however loaded the machine is.
        if random.u8(..4) > 0 {
            let length = || arena.path("run/journal.jsonl").metadata().map_or(0, |it| it.len());
            let old = length();
            wait_until("the journal grows", || length() > old || casc.try_wait().unwrap().is_some());
        }
        std::thread::sleep(Duration::from_micros(random.u64(..20_000)));
        casc.kill().unwrap();
        casc.wait().unwrap();
        assert!(finished().starts_with(&before));
    }
    let (before, calls) = (finished(), arena.read("calls").len());
    println!("{kills} kills, with {} of {} attempts made between them", before.len(), kills * 4);
    let broken = arena.run();
    assert_eq!(finished().len(), kills * 4);
    assert!(arena.read("calls")[calls..].lines().all(|call| !before.contains(&call.into())));

    let unbroken = arena.json("run cup.toml --out unbroken")["divisions"][0].take();
    let untimed = |division: &Value| {
        let pick = |key, keys: [&str; 5]| -> Vec<_> {
            list(division, key).iter().map(|it| keys.map(|key| it[key].clone())).collect()
        };
        [
            pick("systems", ["name", "rank", "solved", "verified", "sota"]),
            pick("attempts", ["system", "problem", "outcome", "solution", "verdict"]),
        ]
    };
    assert_eq!(untimed(&broken), untimed(&unbroken));
    assert_eq!(system(&broken, "a")["verified"], kills * 2);
}

#[test]
fn a_kill_during_the_check_repeats_only_the_check() {
    let arena = Arena::new();
    arena.cup("", &["theorem.p"], &[("a", &format!("{}; {PROOF}", counted("a")))]);
    let output = format!("run/{}", attempt(&arena.run(), "a")["output"].as_str().unwrap());
    fs::remove_file(arena.path("run/journal.jsonl")).unwrap();
    // The check cannot begin while its output's file is held.
    let report = fs::File::open(arena.path(&output).with_extension("check.out")).unwrap();
    report.lock().unwrap();
    let mut casc = arena.start(RUN);
    wait_until("it awaits its check", || arena.read(&output.replace(".out", ".unchecked")).ends_with('}'));
    casc.kill().and_then(|()| casc.wait()).unwrap();
    report.unlock().unwrap();
    assert_eq!(attempt(&arena.run(), "a")["verdict"], "VerifiedGood");
    assert_eq!(arena.read("calls").lines().count(), 2);
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_full_disk_stops_the_run_and_spoils_no_attempt() {
    // The run's disk fills at an output or at the journal; the scratch folders' under an entrant.
    for (disk, script) in [("run", THEOREM), ("run", "true"), ("tmp", &format!("echo > file && {THEOREM}"))] {
        let arena = Arena::new();
        (0..30).for_each(|n| arena.write(&format!("many/{n}.p"), arena.read("theorem.p")));
        let fill = format!("[ $(wc -l < $2/calls) = 15 ] && cat /dev/zero > $2/{disk}/ballast");
        arena.cup("", &["many/*.p"], &[("a", &format!("echo >> $2/calls; {fill}; {script}"))]);
        arena.write("run/mount-point", "");
        let twice = format!("\"$@\" 2> message; echo $? > code; rm {disk}/ballast; touch freed; \"$@\"");
        let disk = arena.path(disk);
        let small = ["bwrap", "--dev-bind", "/", "/", "--size", "1000000", "--tmpfs", disk.to_str().unwrap()];
        let under = [&small[..], &["sh", "-c", &twice, "sh"]].concat();
        let text = succeed(&mut arena.casc_under(&under, "run cup.toml --out run --jobs 1 --format json"));
        assert_eq!(arena.read("code"), "2\n");
        assert_has(&arena.read("message").to_lowercase(), "no space");
        let standings: Value = serde_json::from_str(&text).unwrap();
        let row = system(&standings["divisions"][0], "a");
        assert_eq!([&row["solved"], &row["errors"]], [if script == "true" { 0 } else { 30 }, 0]);
        assert_eq!(arena.read("calls").len(), 31);
    }
}

#[test]
fn a_program_that_changes_during_the_run_stops_it() {
    let arena = Arena::new();
    arena.cup("", &["theorem.p", "unknown.p"], &[]);
    arena.amend("[[entrant]]\nname = 'a'\ncommand = ['sh', '{dir}/a.sh', '{problem}', '{dir}']");
    arena.write("a.sh", "grep -q axiom $1 || mv $2/new $2/a.sh");
    arena.write("new", THEOREM);
    assert_has(&arena.refusal("run cup.toml --out run --jobs 1"), "a.sh has changed during the run");
    assert_eq!(arena.json("results run")["divisions"][0]["pending"], 1);
    assert_eq!(system(&arena.run(), "a")["solved"], 2);
}

#[test]
fn a_run_records_its_machine_once() {
    let arena = Arena::new();
    for problems in [&["theorem.p"][..], &["theorem.p", "unknown.p"]] {
        arena.cup("seed = 7", problems, &[("a", THEOREM)]);
        arena.run();
    }
    assert_eq!(arena.read("run/journal.jsonl").matches("{\"machine\"").count(), 1);
    let standings = arena.json("results run");
    let [machine] = list(&standings, "machines") else { panic!("{standings}") };
    assert_eq!(machine["host"], succeed(std::process::Command::new("uname").arg("-n")).trim());
    assert!(machine["cores"].as_u64() > Some(0) && machine["memory_mb"].as_u64() > Some(0));
    assert_eq!(machine["accounting"], standings["accounting"]);

    // As if it had been begun elsewhere.
    arena.write(
        "run/journal.jsonl",
        arena.read("run/journal.jsonl").replace("\"processor\":\"", "\"processor\":\"Old "),
    );
    arena.cup("seed = 7", &["theorem.p", "non-theorem.p"], &[("a", "true")]);
    let warnings = arena.notes(RUN);
    assert_has(&warnings, "times from different processors");
    assert_eq!(list(&arena.json("results run"), "machines").len(), 1);
}

#[test]
fn a_journal_cut_anywhere_resumes() {
    let arena = Arena::new();
    arena.cup("", &["theorem.p", "unknown.p"], &[("a", THEOREM)]);
    arena.run();
    let whole = arena.read("run/journal.jsonl");
    let mut random = fastrand::Rng::with_seed(2);
    for cut in (0..10).map(|_| random.usize(..whole.len())).chain([0, 5, whole.len() - 1]) {
        arena.write("run/journal.jsonl", &whole[..cut]);
        assert_eq!(system(&arena.run(), "a")["solved"], 2);
        let [again, whole] = [&arena.read("run/journal.jsonl"), &whole]
            .map(|text| text.lines().filter(|line| !line.starts_with("{\"program")).count());
        assert_eq!(again, whole);
    }
}

#[test]
fn only_what_is_new_or_changed_runs() {
    let arena = Arena::new();
    let calls = || {
        arena.write("calls", "");
        let attempts = list(&arena.run(), "attempts").len();
        let mut calls: Vec<_> = arena.read("calls").lines().map(String::from).collect();
        calls.sort();
        (calls.join(", "), attempts)
    };
    let cup = |head: &str, problems: &[&str]| {
        arena.cup(head, problems, &[("a", &counted("a"))]);
        arena.amend(
            "[[entrant]]\nname = 'b'\ncommand = ['sh', '{dir}/b.sh', '{problem}', '{dir}']\nfiles = ['data']",
        );
    };
    arena.write("b.sh", counted("b"));
    arena.write("data/weights", "1");
    arena.write("base.ax", "fof(a, axiom, p).");
    arena.write("new.p", "include('base.ax').\nfof(c, conjecture, p).");
    cup("", &["theorem.p"]);
    assert_eq!(calls(), ("a fof, b fof".into(), 2));
    assert_eq!(calls(), ("".into(), 2));
    arena.write("b.sh", counted("b") + "\n");
    assert_eq!(calls(), ("b fof".into(), 2));
    arena.write("data/weights", "2");
    assert_eq!(calls(), ("b fof".into(), 2));
    cup("", &["theorem.p", "new.p"]);
    assert_eq!(calls(), ("a inc, b inc".into(), 4));
    arena.write("base.ax", "fof(a, axiom, p & q).");
    assert_eq!(calls(), ("a inc, b inc".into(), 4));
    for head in ["seed = 1", "limits.cpu = 5"] {
        cup(head, &["theorem.p"]);
        assert_eq!(calls(), ("a fof, b fof".into(), 2));
    }
    cup("", &["theorem.p", "new.p"]);
    assert_eq!(calls(), ("".into(), 4));
}

#[test]
fn a_damaged_or_newer_journal_is_refused_and_left_alone() {
    let arena = Arena::new();
    arena.cup("", &["theorem.p"], &[("a", THEOREM)]);
    arena.run();
    let whole = arena.read("run/journal.jsonl");
    let last = format!("journal.jsonl:{}", whole.lines().count());
    for (from, to, message) in
        [("\"version\":2", "\"version\":3", "version 3"), ("{\"attempt", "{attempt", &last)]
    {
        let changed = whole.replace(from, to);
        arena.write("run/journal.jsonl", &changed);
        assert_has(&arena.refusal(RUN), message);
        assert_has(&arena.refusal("results run"), message);
        assert_eq!(arena.read("run/journal.jsonl"), changed);
    }
    assert_has(&arena.refusal("results nowhere"), "nowhere is not the folder of a run");
}

#[test]
fn a_competition_run_in_parts_has_whole_results() {
    let arena = Arena::new();
    let cup = |scripts: &[(&str, &str)]| {
        arena.cup("", &["theorem.p"], scripts);
        arena.amend("[[division]]\nname = 'FNT'\nproblems = ['non-theorem.p']");
    };
    let after = |flags: &str| {
        arena.stdout(&format!("{RUN} {flags}"));
        let standings = arena.json("results run");
        let tables = list(&standings, "divisions").iter().map(|division| {
            assert_eq!(division["pending"], 0);
            let systems = list(division, "attempts").iter().map(|it| it["system"].as_str().unwrap());
            format!("{}:{}", division["name"].as_str().unwrap(), systems.collect::<String>())
        });
        tables.collect::<Vec<_>>().join(" ")
    };
    cup(&[("a", "true"), ("b", "true")]);
    assert_eq!(after("--division FOF"), "FOF:ab");
    assert_eq!(after("--division FNT --entrant b"), "FOF:ab FNT:b");
    assert_eq!(after("--entrant a"), "FOF:ab FNT:ba");
    assert_eq!(after("--division FNT --entrant a --time-limit 3"), "FOF:ab FNT:a");
    cup(&[("b", "true")]);
    assert_eq!(after("--division FOF"), "FOF:b FNT:a");
    assert_eq!(after("--division FOF --seed 1"), "FOF:b");
    assert_eq!(after("--executor local"), "FOF:b FNT:b");
}

#[test]
fn the_prover_behind_a_wrapper_is_part_of_the_version() {
    // The script names the first, only the supervisor can see the second, and the third is a link that is turned.
    for call in ["exec \"${0%/*}/prover\"", "name=prov; \"${0%/*}/${name}er\" 0.3", "exec \"${0%/*}/link\""] {
        let arena = Arena::new();
        arena.cup("[limits]\nwall = 60", &["theorem.p"], &[("other", &counted("other"))]);
        arena.amend("[[entrant]]\nname = 'a'\ncommand = ['./wrapper', '{problem}']");
        arena.program("wrapper", &format!("#!/bin/sh\n{call}"));
        let install = |name: &str, answer: &str| {
            let script = format!("#!/bin/sh\nsleep ${{1:-0}}; {answer}");
            arena.program(if call.contains("link") { name } else { "prover" }, &script);
            _ = fs::remove_file(arena.path("link"));
            std::os::unix::fs::symlink(name, arena.path("link")).unwrap();
        };
        for (name, answer, solved, made) in [
            ("old", THEOREM, 1, "2 attempts"),
            ("new", "true", 0, "1 attempt"),
            ("old", THEOREM, 1, "0 attempts"),
        ] {
            install(name, answer);
            assert_has(&arena.notes(RUN), &format!("{made} to make"));
            assert_eq!(system(&arena.json("results run")["divisions"][0], "a")["solved"], solved, "{call}");
        }
        assert_eq!(arena.read("calls").lines().count(), 1);
    }
}

#[test]
fn a_prover_behind_a_wrapper_that_changes_during_the_run_stops_it() {
    let arena = Arena::new();
    arena.cup("", &["theorem.p", "unknown.p"], &[("a", "$2/prover; grep -q axiom $1 || echo >> $2/prover")]);
    arena.program("prover", "#!/bin/sh\n");
    assert_has(&arena.refusal("run cup.toml --out run --jobs 1"), "prover has changed during the run");
}

#[test]
fn a_run_of_version_1_opens_with_the_standings_that_it_had_and_resumes() {
    let arena = Arena::new();
    let stored = include_str!("cases/version-1.jsonl");
    arena.write("run/journal.jsonl", stored);
    assert_eq!(arena.stdout("results run --format csv"), include_str!("cases/version-1.csv"));
    arena.cup("", &["theorem.p"], &[("a", THEOREM)]);
    arena.run();
    assert!(
        arena
            .read("run/journal.jsonl")
            .starts_with(&format!("{stored}{{\"casc-journal\":{{\"version\":2}}}}\n"))
    );
    assert_eq!(arena.json("results run")["divisions"][0]["winners"][0], "a");
}

#[test]
fn a_wrapper_changes_with_its_search_path_and_with_what_it_sources() {
    let arena = Arena::new();
    arena.cup("", &["theorem.p"], &[]);
    arena.amend("[[entrant]]\nname = 'a'\ncommand = ['./wrapper', '{problem}']");
    arena.program("wrapper", "#!/bin/sh\n. \"${0%/*}/settings\"\nexec my-prover");
    arena.program("v1/my-prover", &format!("#!/bin/sh\n{THEOREM}"));
    arena.program("v2/my-prover", "#!/bin/sh\n");
    for (folder, settings, solved) in [("v1", "", 1), ("v2", "", 0), ("v1", "", 1), ("v1", "exit", 0)] {
        arena.write("settings", settings);
        let path = format!("{}:{}", arena.path(folder).display(), std::env::var("PATH").unwrap());
        succeed(arena.casc(RUN).env("PATH", path));
        assert_eq!(arena.json("results run")["divisions"][0]["systems"][0]["solved"], solved);
    }
}
