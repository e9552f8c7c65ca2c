//! Models of equations in which the functions are affine maps modulo a number.

use checker::{Checker, Verdict};
use fastrand::Rng;
use tptp_parser::szs::Status;

use super::desk::{after_work, prove};

#[test]
fn the_portfolio_tells_two_laws_apart_in_a_magma_of_thirteen_elements() {
    let problem = "fof(law, axiom, ![X, Y]: X = m(Y, m(m(X, m(X, Y)), Y))).
        fof(other, conjecture, ![X, Y]: X = m(m(X, Y), m(Y, Y))).";
    let reply = prove("-t 100", problem);
    assert_eq!(reply.verdict().0, "CounterSatisfiable");
    let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
    assert!(report.verdict == Verdict::Good && format!("{report:?}").contains("size 13"), "{report:?}");
}

/// A term, and its coefficients for `X` and `Y` modulo 7 if `m(x, y)` is `a x + b y`.
fn term(random: &mut Rng, depth: u8, [a, b]: [u32; 2]) -> (String, [u32; 2]) {
    if depth == 0 || random.u8(..4) == 0 {
        return if random.bool() { ("X".into(), [1, 0]) } else { ("Y".into(), [0, 1]) };
    }
    let [(left, first), (right, second)] = [(); 2].map(|()| term(random, depth - 1, [a, b]));
    (format!("m({left}, {right})"), [0, 1].map(|at| (a * first[at] + b * second[at]) % 7))
}

#[test]
fn a_planted_model_is_not_missed_and_a_consequence_gets_none() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..100 {
        let factors = [random.u32(2..7), random.u32(2..7)];
        let mut equation = |holds: bool| loop {
            let [(left, first), (right, second)] = [3, 2].map(|depth| term(random, depth, factors));
            if left != right && (first == second) == holds {
                break format!("![X, Y]: {left} = {right}");
            }
        };
        let (law, other) = (equation(true), equation(false));
        let status = |goal: &str| {
            after_work(
                "engine=models affine=true",
                1,
                &format!("fof(a, axiom, {law}). fof(g, conjecture, {goal})."),
            )
        };
        assert_eq!(status(&other), Status::CounterSatisfiable, "{law} {other}");
        assert_eq!(status(&law), Status::GaveUp, "{law}");
    }
}
