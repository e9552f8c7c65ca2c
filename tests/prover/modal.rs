//! Modal formulae in their standard translation.

use checker::{Checker, Verdict};
use fastrand::Rng;
use tptp_parser::szs::Status;

use super::desk::{Desk, PROVER, Reply, after_work, prove};

const MODAL: &str = "modal=true precedence=late selection=maximal";
const S4: &str =
    "fof(reflexive, axiom, ![X]: r(X,X)). fof(transitive, axiom, ![X,Y,Z]: ((r(X,Y) & r(Y,Z)) => r(X,Z))).";

/// A formula about the world `W{world}`.
fn formula(random: &mut Rng, world: u32, depth: u32) -> String {
    let next = world + 1;
    match if depth == 0 { 0 } else { random.u8(1..8) } {
        0 => format!("{}p{}(W{world})", ["", "~"][random.usize(..2)], random.u8(..2)),
        1 | 2 => format!("(![W{next}]: (r(W{world},W{next}) => {}))", formula(random, next, depth - 1)),
        3 => format!("(?[W{next}]: (r(W{world},W{next}) & {}))", formula(random, next, depth - 1)),
        kind => {
            let [left, right] = [(); 2].map(|()| formula(random, world, depth - 1));
            format!("({left} {} {right})", ["|", "=>", "=>", "<=>"][usize::from(kind) - 4])
        }
    }
}

/// S4 has the finite model property, so the model finder is an oracle.
#[test]
fn without_transitivity_just_the_theorems_of_s4_are_proved() {
    let mut propagations = 0;
    for seed in 0..400 {
        let mut random = Rng::with_seed(seed);
        // Only a necessity among the premises calls for transitivity.
        let (premise, conclusion) = (formula(&mut random, 1, 1), formula(&mut random, 0, 4));
        let problem =
            format!("{S4} fof(goal, conjecture, ![W0]: ((![W1]: (r(W0,W1) => {premise})) => {conclusion})).");
        let is_proved = after_work(MODAL, 50, &problem) == Status::Theorem;
        let has_model = after_work("engine=models", if is_proved { 2 } else { 500 }, &problem);
        assert_ne!(is_proved, has_model == Status::CounterSatisfiable, "{problem}");
        if is_proved {
            let reply = Reply::to(Desk::with(&[]).command(PROVER, "- --strategy").arg(MODAL), &problem);
            let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
            assert_eq!(report.verdict, Verdict::Good, "{report:?}\n{}", reply.out);
            propagations += u32::from(reply.out.contains("box_propagation"));
        }
    }
    assert!(propagations > 3, "{propagations}");
}

#[test]
fn a_deeply_nested_formula_starts_with_the_modal_schedule() {
    let necessity = |inner, world| format!("(![W{world}]: (r(W{},W{world}) => {inner}))", world - 1);
    let nested = (1..=20).rev().fold("p(W20)".to_owned(), necessity);
    let reply = prove(
        "-t 100",
        &format!("{S4} fof(goal, conjecture, ![W0]: ((![W]: (r(W0,W) => p(W))) => {nested}))."),
    );
    assert!(reply.verdict() == ("Theorem", 0) && reply.out.contains("modal=true"), "{}", reply.out);
}
