//! `--batch`.

use std::fs;
use std::io::{BufRead, BufReader};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::desk::{Desk, PROVER, Reply, SOCRATES, hard};

/// A batch of `NAME.p`, whose solutions are to be called `NAME`.
fn batch(settings: &str, includes: &str, names: &[&str]) -> String {
    let problems: String = names.iter().map(|name| format!("{name}.p {name}\n")).collect();
    let sections = [("Configuration", settings), ("Includes", includes), ("Problems", problems.trim())];
    let section = |(name, body)| format!("% SZS start Batch{name}\n{body}\n% SZS end Batch{name}\n");
    format!("% A batch for a test.\n{}", sections.map(section).concat())
}

fn statuses(reply: &Reply) -> Vec<&str> {
    let mut statuses = reply.after("% SZS status ");
    statuses.sort_unstable();
    statuses
}

#[test]
fn problems_share_axioms_and_each_gets_one_status() {
    let desk = Desk::with(&[
        ("in/b.ltb", &batch("limit.time.overall.wc 60", "include('common.ax').", &["a", "b", "bad", "gone"])),
        ("in/common.ax", "fof(rule, axiom, ![X]: (p(X) => q(X)))."),
        ("in/a.p", "include('common.ax'). fof(fact, axiom, p(a)). fof(c, conjecture, q(a))."),
        // Neither the fact nor the conjecture of the problem before may count here.
        ("in/b.p", "include('common.ax'). fof(c, conjecture, q(a))."),
        ("in/bad.p", "fof(c, conjecture, )."),
    ]);
    for cores in [1, 3] {
        let reply = desk.run(&format!("--cores {cores} --batch in/b.ltb --out out/{cores}"));
        let expected =
            ["CounterSatisfiable for b", "InputError for gone", "SyntaxError for bad", "Theorem for a"];
        assert_eq!((statuses(&reply), reply.code), (expected.into(), Some(2)));
        assert!(reply.err.contains("in/bad.p:1:") && reply.err.contains("in/gone.p"));
        let proof = fs::read_to_string(desk.path(&format!("out/{cores}/a"))).unwrap();
        assert!(proof.contains("file('in/common.ax', rule)") && reply.out.contains(&proof));
        assert_eq!(fs::read_dir(desk.path(&format!("out/{cores}"))).unwrap().count(), 2);
    }
}

#[test]
fn a_batch_of_casc_brackets_each_status_and_takes_any_form_of_a_problem() {
    let list = format!("division.category LTB.HL4\n{}", batch("", "", &["in/a*", "in/b*", "in/c*"]));
    let list = list.replace("in/a*\n", "a\n").replace("in/b*\n", "b\n");
    let desk = Desk::with(&[
        ("b.ltb", &list),
        ("in/a+1.p", &hard()),
        ("in/a+2.p", "fof(c, conjecture, p)."),
        ("in/a^1.p", "thf(c, conjecture, ![P: $o]: (P => P))."),
        ("in/b+1.p", "fof(c, conjecture, )."),
        ("in/b_1.p", "tff(c, conjecture, 1 = 2)."),
        // It is another problem, and no form of `b`.
        ("in/b1+1.p", SOCRATES),
    ]);
    let reply = desk.run("--batch b.ltb --out out -t 100");
    let lines = reply.after("% SZS status ");
    for (name, status) in [("a", "Theorem for a^1"), ("c", "InputError for c*")] {
        let about =
            Vec::from_iter(lines.iter().filter(|line| line.contains(&format!("for {name}"))).copied());
        assert_eq!(about, [&format!("Started for {name}*"), status, &format!("Ended for {name}*")]);
    }
    assert!(lines.len() == 9 && !lines.iter().any(|line| line.starts_with("Theorem for b")), "{lines:?}");
    assert!(fs::read_to_string(desk.path("out/a")).unwrap().contains("file('in/a^1.p', c)"));
}

#[test]
fn a_hard_problem_does_not_hold_up_an_easy_one_whose_solution_is_written_at_once() {
    let list = batch("limit.time.overall.wc 600", "", &["hard", "easy"]);
    let desk = Desk::with(&[("b.ltb", &list), ("hard.p", &hard()), ("easy.p", SOCRATES)]);
    let mut child = desk.command(PROVER, "--batch b.ltb --out out").spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut statuses = lines.filter(|line| line.starts_with("% SZS status"));
    assert_eq!(statuses.next().unwrap(), "% SZS status Theorem for easy");
    assert!(fs::read_to_string(desk.path("out/easy")).unwrap().contains("% SZS output end Proof for easy"));
    kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
    assert_eq!(statuses.collect::<Vec<_>>(), ["% SZS status Timeout for hard"]);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn an_earlier_proof_brings_an_axiom_within_reach() {
    let rules = "fof(near, axiom, ![X]: (q(X) => r(X))). fof(far, axiom, ![X]: (p(X) => q(X))).";
    let desk = Desk::with(&[
        ("first.p", &format!("{rules} fof(c, conjecture, p(a) => r(a)).")),
        ("second.p", &format!("{rules} fof(fact, axiom, ![X]: p(X)). fof(c, conjecture, r(b)).")),
    ]);
    let statuses = |names: &[&str]| {
        desk.write("b.ltb", &batch("execution.order ordered", "", names));
        let mut command = desk.command(PROVER, "--batch b.ltb --out out --strategy");
        Reply::to(command.arg("engine=saturation sine=50 sine.depth=1"), "").after("% SZS status ").join(", ")
    };
    assert_eq!(statuses(&["second", "first"]), "GaveUp for second, Theorem for first");
    assert_eq!(statuses(&["first", "second"]), "Theorem for first, Theorem for second");
}

#[test]
fn limits_and_order_are_kept_in_a_file_of_several_batches() {
    let ordered = "execution.order ordered\nlimit.time.problem.wc 1\nlimit.time.overall.wc 600";
    let list = batch(ordered, "", &["hard", "easy"]) + &batch("limit.time.overall.wc 0.3", "", &["again"]);
    let list = format!("\u{feff}{}", list.replace('\n', "\r\n"));
    let desk =
        Desk::with(&[("b.ltb", &list), ("hard.p", &hard()), ("again.p", &hard()), ("easy.p", SOCRATES)]);
    let reply = desk.run("--batch b.ltb --out out");
    assert_eq!(reply.after("% SZS status "), ["Timeout for hard", "Theorem for easy", "Timeout for again"]);
}

#[test]
fn a_bad_batch_is_refused_with_its_place() {
    let good = batch("limit.time.overall.wc 10", "", &["a"]);
    let cases = [
        (good.replace("wc 10", "wc soon"), "b.ltb:3: expected a number"),
        (good.replace("overall", "total"), "b.ltb:3: `limit.time.total.wc` is no setting"),
        (good.replace("a.p a", "a.p"), "b.ltb:9: expected a problem's file and"),
        (good.replace("a.p a", "a.p a\na.p ../a"), "b.ltb:10: another problem's output"),
        (good.replace("a.p a", "a.p a.p"), "would overwrite"),
        (good.replace("% SZS end BatchProblems", ""), "ends before"),
        (batch("", "include('gone.ax').", &["a"]), "b.ltb:6:"),
    ];
    for (list, message) in cases {
        let reply = Desk::with(&[("b.ltb", &list), ("a.p", SOCRATES)]).run("--batch b.ltb --out .");
        assert_eq!(reply.verdict(), ("InputError", 2));
        assert!(reply.err.contains(message), "{}", reply.err);
    }
}

#[test]
fn a_solution_replaces_only_an_earlier_solution() {
    let desk = Desk::with(&[("b.ltb", &batch("", "", &["a"])), ("a.p", SOCRATES)]);
    for options in ["--statistics", "", ""] {
        assert_eq!(desk.run(&format!("--batch b.ltb --out out {options}")).verdict(), ("Theorem", 0));
    }
    let annotated = fs::read_to_string(desk.path("out/a")).unwrap() + "% My remarks.\n";
    for own in ["My notes.", "% SZS status Theorem for a\n% By another prover.\n", &annotated] {
        desk.write("out/a", own);
        let reply = desk.run("--batch b.ltb --out out");
        assert!(reply.code == Some(2) && reply.err.contains("out/a is there already"), "{reply:?}");
        assert_eq!(fs::read_to_string(desk.path("out/a")).unwrap(), own);
    }
}

#[test]
fn problems_of_one_name_are_told_apart_by_their_paths() {
    let list = batch("", "", &["yes/a", "no/a"]).replace("no/a\n", "other\n");
    let desk = Desk::with(&[("b.ltb", &list), ("yes/a.p", SOCRATES), ("no/a.p", "fof(c, conjecture, p).")]);
    let reply = desk.run("--batch b.ltb --out out");
    assert_eq!(statuses(&reply), ["CounterSatisfiable for no/a.p", "Theorem for yes/a.p"]);
}

/// With `--release` and `--nocapture` it is the benchmark of large theories.
#[test]
#[ignore = "writes and reads 30 MB"]
fn half_a_million_axioms_are_searched_alone_and_in_a_batch() {
    const KINDS: usize = 250_000;
    // A taxonomy, in which each kind has a parent, a member, and an owner for that.
    let axioms = (1..=KINDS).map(|kind| {
        let (parent, owner) = (kind / 4, kind * 7919 % KINDS + 1);
        format!(
            "fof(sub{kind}, axiom, ![X]: (is(X, k{kind}) => is(X, k{parent}))).\n\
             fof(has{kind}, axiom, is(m{kind}, k{kind}) & owns(m{owner}, m{kind})).\n"
        )
    });
    let names: Vec<_> = (0..20).map(|number| format!("q{number}")).collect();
    let list = batch("", "include('kinds.ax').", &names.iter().map(String::as_str).collect::<Vec<_>>());
    let desk = Desk::with(&[("kinds.ax", &axioms.collect::<String>()), ("b.ltb", &list)]);
    for (name, kind) in names.iter().zip((100_000..).step_by(7001)) {
        let goal = format!("include('kinds.ax'). fof(goal, conjecture, is(m{kind}, k{})).", kind / 16);
        desk.write(&format!("{name}.p"), &goal);
    }
    for (arguments, count) in [("q0.p", 1), ("--batch b.ltb --out out", 20)] {
        let reply = desk.run(&format!("--time-limit 40 --statistics {arguments}"));
        assert_eq!(reply.after("% SZS status Theorem").len(), count, "{}", reply.out);
        println!("{count} proved: {} s of CPU, {} MB", reply.figure("CPU time"), reply.figure("Peak memory"));
    }
}
