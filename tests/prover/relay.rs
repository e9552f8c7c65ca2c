//! Lemmas that pass from one saturation to the next.

use super::desk::{Desk, PROVER, Reply};
use crate::arena::{assert_has, succeed};

/// A leg of a millisecond is far too short for the whole proof.
#[test]
fn lemmas_carry_a_proof_over_many_legs_and_the_checker_confirms_it() {
    let problem = include_str!("../../problems/bundled/UEQ/boolean_ring.p");
    let desk = Desk::with(&[("p.p", problem)]);
    let run = |line: &str| Reply::to(desk.command(PROVER, "--statistics p.p --strategy").arg(line), "");
    let legs = |reply: &Reply| -> u32 {
        reply.after("% Counts: ")[0].split_once(" legs").unwrap().0.parse().unwrap()
    };
    let with = run("relay=true leg=1");
    assert!(legs(&with) > 1 && !with.after("% Counts: ")[0].contains(" 0 lemmas"));
    assert_eq!(legs(&run(with.after("% Strategy: ")[0])), legs(&with));

    desk.write("p.out", &succeed(desk.command(PROVER, "p.p --strategy").arg("relay=true leg=1")));
    assert_has(&succeed(&mut desk.command(env!("CARGO_BIN_EXE_casc"), "check p.p p.out")), "VerifiedGood");
}
