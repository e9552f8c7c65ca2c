//! The flags of E and Vampire, and the words that lean-auto and Why3 look for.

use checker::{Checker, Verdict};

use super::clients::{call, desk};
use super::desk::{Reply, SOCRATES};

#[test]
fn a_flag_that_changes_the_result_is_honoured() {
    let desk = desk();
    desk.write("library/p.ax", "fof(a, axiom, p).");
    let included = "include('p.ax'). fof(g, conjecture, p).";
    assert_eq!(call(&desk, "vampire --mode casc", included).verdict(), ("InputError", 2));
    assert_eq!(call(&desk, "vampire --include library", included).verdict(), ("Theorem", 0));
    for line in [
        "vampire -p off",
        "vampire --forced_options av=off:proof=off",
        "eprover -sp0",
        "eprover --proof-object=0",
    ] {
        let reply = call(&desk, line, SOCRATES);
        assert!(reply.out.contains("SZS status Theorem") && !reply.out.contains("SZS output"), "{reply:#?}");
    }
    let model = call(&desk, "vampire -sa fmb --problem_name mine", "fof(a, axiom, ![X]: f(X) != X).");
    assert!(model.out.contains("% SZS output start FiniteModel for mine"), "{model:#?}");
    assert_eq!(call(&desk, "vampire -om smtcomp", SOCRATES).out, "unsat\n");
    let parsed = call(&desk, "eprover-ho --syntax-only hard.p", "");
    assert_eq!((&*parsed.out, parsed.code), ("% Parsing successful!\n% SZS status Unknown\n", Some(0)));
    assert_eq!(call(&desk, "eprover-ho --syntax-only", "fof(a, axiom, ).").verdict(), ("SyntaxError", 2));
}

#[test]
fn a_script_gets_vampires_words_and_its_core_on_request() {
    let script =
        "(declare-sort U 0) (declare-fun p (U) Bool) (declare-const a U) (assert (! (= a a) :named idle))
        (assert (! (forall ((x U)) (p x)) :named a0)) (assert (! (not (p a)) :named a1)) (check-sat)";
    let out = |line| call(&desk(), line, script).out;
    let words = "% Refutation found. Thanks to Tanya!\n% SZS status Unsatisfiable for stdin\nunsat\n";
    assert_eq!(out("vampire --input_syntax smtlib2 --random_seed 42 -t 100"), words);
    assert_eq!(out("vampire --mode smtcomp"), "unsat\n");
    assert_eq!(out("vampire --mode smtcomp /dev/stdin"), "unsat\n");
    assert!(out("vampire -p tptp").strip_prefix(words).is_some_and(|proof| proof.starts_with("(tstp-proof")));
    assert_eq!(call(&desk(), "vampire --input_syntax tptp", script).verdict(), ("SyntaxError", 2));
    assert_eq!(out("vampire -om ucore"), "unsat\n(a0 a1)\n");
    assert_eq!(call(&desk(), "vampire -om ucore", SOCRATES).out, "unsat\n(mortality athenian)\n");
}

#[test]
fn or_else_it_is_refused() {
    let desk = desk();
    for line in [
        "vampire --mode preprocess",
        "vampire -qa synthesis",
        "vampire -pptf out",
        "vampire --input_syntax lisp",
        "eprover --lop-in",
        "eprover -o out",
    ] {
        let reply = call(&desk, line, SOCRATES);
        let flag = line.split_once(' ').unwrap().1;
        assert!(reply.code == Some(2) && reply.out.is_empty() && reply.err.contains(flag), "{reply:#?}");
    }
}

#[test]
fn a_flag_that_swallows_the_problem_is_refused() {
    let reply = call(&desk(), "vampire --show_everything hard.p", "");
    assert!(
        reply.code == Some(2) && reply.out.is_empty() && reply.err.contains("--show_everything"),
        "{reply:#?}"
    );
}

/// As lean-auto writes problems. One proof needs a lemma without parents, and the other a choice.
const LEAN: [&str; 2] = [
    "thf(sortdecl_0, type, s_a0: $tType). thf(typedecl_t_a0, type, t_a0: ($o > s_a0)).
     thf(fact0, axiom, (t_a0 @ $true) = (t_a0 @ $true)).
     thf(fact1, axiom, ~ (! [X0: $o, X1: $o]: ((t_a0 @ (X0 & X1)) = (t_a0 @ (X1 & X0))))).",
    "thf(sortdecl_0, type, s_a0: $tType). thf(typedecl_t_a0, type, t_a0: (s_a0 > (s_a0 > $o))).
     thf(fact0, axiom, $true).
     thf(fact1, axiom, (! [X0: s_a0]: ? [X1: s_a0]: (t_a0 @ X0 @ X1))
        & ~ (? [X0: s_a0 > s_a0]: ! [X1: s_a0]: (t_a0 @ X1 @ (X0 @ X1)))).",
];

#[test]
fn lean_auto_finds_its_line_and_can_read_all_of_the_output() {
    let desk = desk();
    let lines = [
        ("eprover-ho --tstp-format --cpu-limit=100", "Proof found!"),
        ("vampire --mode casc --time_limit 100", "Refutation found. Thanks to Tanya!"),
    ];
    for (line, words) in lines {
        for problem in LEAN {
            let reply = call(&desk, line, problem);
            let code = String::from_iter(reply.out.lines().filter(|line| !line.starts_with('%')));
            assert!(
                reply.out.contains(words) && code.contains("thf(fact1, axiom,") && !code.contains("fact0"),
                "{reply:#?}"
            );
            assert!(!["#", "[]", "@+", "@-", "\""].iter().any(|unread| code.contains(unread)), "{code}");
        }
        assert!(!call(&desk, line, "thf(fact0, axiom, $true).").out.contains(words));
    }
    for problem in LEAN {
        let whole = call(&desk, "vampire --proof tptp", problem);
        assert_eq!(
            Checker::new().check(&problem.parse().unwrap(), whole.out.as_bytes()).verdict,
            Verdict::Good
        );
    }
}

#[test]
#[ignore = "needs why3"]
fn why3_detects_both_links_and_proves_with_its_own_drivers() {
    let desk = desk();
    let goals = "type t predicate p t axiom a: forall x. p x
        goal easy: exists x. p x  goal wrong: forall x y: t. x = y";
    desk.write("goals.mlw", goals);
    // Why3 would take a file `eprover` in the working folder for the driver of that name.
    std::fs::create_dir(desk.path("bin")).unwrap();
    for link in ["eprover", "vampire"] {
        std::fs::rename(desk.path(link), desk.path("bin").join(link)).unwrap();
    }
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    let why3 = |words: &str| {
        Reply::to(desk.command("why3", &format!("-C why3.conf {words}")).env("PATH", &path), "")
    };
    let detected = why3("config detect");
    for prover in ["Eprover", "Vampire"] {
        assert!(
            detected.after(&format!("Found prover {prover} ")).concat().ends_with("OK."),
            "{detected:#?}"
        );
        let reply = why3(&format!("prove -P {prover} -t 3 goals.mlw"));
        let results =
            Vec::from_iter(reply.after("Prover result is: ").iter().map(|it| it.split(' ').next().unwrap()));
        assert!(matches!(results[..], ["Valid", "Unknown" | "Timeout"]), "{detected:#?}\n{reply:#?}");
    }
}
