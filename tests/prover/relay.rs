//! Lemmas and cases that pass from one saturation to the next.

use checker::{Checker, Verdict};

use super::desk::{Desk, PROVER, Reply};
use crate::arena::{assert_has, succeed};

/// How many legs ended without a proof.
fn legs(reply: &Reply) -> u32 {
    reply.after("% Counts: ")[0].split_once(" legs").unwrap().0.parse().unwrap()
}

/// A leg of a millisecond is far too short for the whole proof.
#[test]
fn lemmas_carry_a_proof_over_many_legs_and_the_checker_confirms_it() {
    let problem = include_str!("../../problems/bundled/UEQ/boolean_ring.p");
    let desk = Desk::with(&[("p.p", problem)]);
    let run = |line: &str| Reply::to(desk.command(PROVER, "--statistics p.p --strategy").arg(line), "");
    let with = run("relay=true leg=1");
    assert!(legs(&with) > 1 && !with.after("% Counts: ")[0].contains(" 0 lemmas"));
    assert_eq!(legs(&run(with.after("% Strategy: ")[0])), legs(&with));

    desk.write("p.out", &succeed(desk.command(PROVER, "p.p --strategy").arg("relay=true leg=1")));
    assert_has(&succeed(&mut desk.command(env!("CARGO_BIN_EXE_casc"), "check p.p p.out")), "VerifiedGood");
}

/// Each case takes sixty steps of its own, and a leg is too short for all cases.
fn thirty_cases() -> String {
    let far = format!("{}a{}", "f(".repeat(60), ")".repeat(60));
    let cases =
        Vec::from_iter((0..30).map(|case| format!("(q(c{case}, a) => q(c{case}, {far}))"))).join(" & ");
    format!("fof(step, axiom, ![C, X]: (q(C, X) => q(C, f(X)))). fof(goal, conjecture, {cases}).")
}

#[test]
fn closed_cases_pass_from_leg_to_leg_and_the_checker_confirms_them() {
    let problem = thirty_cases();
    let run = |cases| {
        let strategy = format!("naming=2 relay=true legs=plain leg=1 lemmas=0 cases={cases}");
        Reply::to(Desk::with(&[]).command(PROVER, "--statistics - --strategy").arg(strategy), &problem)
    };
    let (with, without) = (run(2000), run(0));
    assert!(legs(&with) < legs(&without), "{} and {} legs", legs(&with), legs(&without));
    let report = Checker::new().check(&problem.parse().unwrap(), with.out.as_bytes());
    assert_eq!(report.verdict, Verdict::Good, "{report:?}");
}

#[test]
fn threads_that_share_a_relay_find_the_proof_that_one_thread_finds() {
    let ring = include_str!("../../problems/bundled/UEQ/boolean_ring.p");
    let far = format!("{}a{}", "(F @ ".repeat(200), ")".repeat(200));
    let iteration = format!(
        "thf(a, type, a: $i). thf(goal, conjecture, ![F: $i > $i, P: $i > $o]:
            (((P @ a) & (![X: $i]: ((P @ X) => (P @ (F @ X))))) => (P @ {far})))."
    );
    for (problem, settings) in [
        (ring, "legs=unit"),
        (&thirty_cases(), "naming=2 legs=plain cases=2000"),
        (&iteration, "ho=true legs=plain"),
    ] {
        for seed in 0..4 {
            let line = format!("relay=true leg=1 runners=3 seed={seed} {settings}");
            let run = |cores| {
                let arguments = format!("--statistics --cores {cores} - --strategy");
                Reply::to(Desk::with(&[]).command(PROVER, &arguments).arg(&line), problem)
            };
            let [alone, pair, all] = [1, 2, 8].map(run);
            let proof = |reply: &Reply| reply.out.split_once("% SZS output end").unwrap().0.to_owned();
            assert!(legs(&alone) > 0 && all.after("% Slice ").len() == 3, "{}", all.out);
            assert_eq!([proof(&pair), proof(&all)], [proof(&alone), proof(&alone)]);
            let report = Checker::new().check(&problem.parse().unwrap(), all.out.as_bytes());
            assert_eq!(report.verdict, Verdict::Good, "{report:?}");
        }
    }
}
