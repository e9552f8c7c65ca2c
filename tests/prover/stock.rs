//! Higher-order goals that need a term from the stock of constructions.

use checker::{Checker, Verdict};
use tptp_parser::szs::Status;

use super::desk::{Desk, PROVER, Reply, after_work, prove};

const PLAIN: &str = "ho=true ho.instances=20 ho.rounds=2 ho.guesses=0 ho.abstraction=false split=generated selection=best learned=8";
const SYMBOLS: &str = "thf(f, type, f: $i > $i). thf(s, type, s: $i > $o). thf(r, type, r: $i > $i > $o).
    thf(a, type, a: $i). thf(b, type, b: $i).";
const INJECTIVE: &str = "(![X: $i, Y: $i]: (((f @ X) = (f @ Y)) => (X = Y)))";

#[test]
fn each_construction_gives_a_proof_that_the_checker_confirms() {
    let strategy = format!("{PLAIN} ho.stock=true");
    for goal in [
        format!("{INJECTIVE} => ?[G: $i > $i]: ![X: $i]: ((G @ (f @ X)) = X)"),
        format!("{INJECTIVE} => ?[U: $i > $o]: ![X: $i]: ((s @ X) <=> (U @ (f @ X)))"),
        "?[U: $i > $i > $o]: ((U @ a @ b) & ![X: $i, Y: $i]: ((U @ X @ Y) => ((U @ Y @ X) & ((X = a) | (Y = a)) & ((X = b) | (Y = b)))))".into(),
        "(a != b) => ?[F: $i > $i]: (((F @ a) = b) & ((F @ b) = a))".into(),
        "~?[G: $i > $i > $o]: ![U: $i > $o]: ((![X: $i]: ((U @ X) => (s @ X))) => ?[J: $i]: ((s @ J) & ((G @ J) = U)))".into(),
        "?[T: $i > $i > $o]: ![X: $i, Y: $i]: (((T @ X @ Y) => ((r @ X @ Y) | (r @ Y @ X)))
            & ((r @ X @ Y) => ((T @ X @ Y) & (T @ Y @ X))))".into(),
        format!("{INJECTIVE} => ?[U: $i > $i > $o]: ![X: $i, Y: $i]: ((r @ X @ Y) <=> (U @ (f @ Y) @ (f @ X)))"),
    ] {
        let problem = format!("{SYMBOLS} thf(goal, conjecture, ({goal})).");
        assert_eq!(after_work(&strategy, 200, &problem), Status::Theorem, "{goal}");
        let reply = Reply::to(Desk::with(&[]).command(PROVER, "-t 100 - --strategy").arg(&strategy), &problem);
        let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
        assert_eq!(report.verdict, Verdict::Good, "{report:?}\n{}", reply.out);
    }
}

#[test]
fn only_an_injection_has_a_left_inverse() {
    let goal = "?[G: $i > $i]: ![X: $i]: ((G @ (f @ X)) = X)";
    let status = |stock, goal: &str| {
        after_work(
            &format!("{PLAIN} ho.stock={stock}"),
            50,
            &format!("{SYMBOLS} thf(goal, conjecture, ({goal}))."),
        )
    };
    assert_ne!(status(true, goal), Status::Theorem);
    assert_ne!(status(false, &format!("{INJECTIVE} => {goal}")), Status::Theorem);
}

#[test]
fn leibniz_equality_and_interpolation_give_proofs_that_the_checker_confirms() {
    let leibniz = "![P: ($i > $o) > $o]: ((P @ (G @ J)) => (P @ U))";
    let points = ["a @ b @ a", "b @ a @ a", "a @ a @ b"].map(|point| format!("(F @ {point})"));
    let interpolation = |last| {
        let [first, second, third] = &points;
        format!(
            "?[F: $i > $i > $i > $i]: (({first} = (h @ b @ (f @ a))) & ({second} = (h @ a @ (f @ a))) & ({third} = {last}))"
        )
    };
    for (goal, is_theorem) in [
        (format!("~?[G: $i > $i > $o]: ![U: $i > $o]: ?[J: $i]: {leibniz}"), true),
        ("?[P: $i > $o]: ((P @ a) & ~(P @ b))".into(), false),
        ("![P: $i > $o]: ((P @ a) | ~(P @ b))".into(), false),
        (interpolation("(h @ a @ (f @ b))"), true),
    ] {
        assert_decided(&goal, is_theorem);
    }
}

fn assert_decided(goal: &str, is_theorem: bool) {
    let problem = format!("{SYMBOLS} thf(h, type, h: $i > $i > $i). thf(goal, conjecture, ({goal})).");
    let reply = prove("-t 100", &problem);
    assert_eq!(reply.verdict().0, if is_theorem { "Theorem" } else { "CounterSatisfiable" }, "{goal}");
    let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
    assert!(report.verdict == Verdict::Good, "{report:?}\n{}", reply.out);
}

#[test]
fn a_set_is_replaced_by_what_it_equals_unless_that_depends_on_it() {
    let closure =
        "(^[Y: $i]: (![P: $i > $o]: (((P @ X) & (![Z: $i]: ((P @ Z) => (P @ (f @ Z))))) => (P @ Y))))";
    for (goal, is_theorem) in [
        (format!("?[U: $i > $o]: ((?[X: $i]: ((X = a) & (U = {closure}))) & (U @ (f @ (f @ a))))"), true),
        (format!("?[U: $i > $o]: ((?[X: $i]: ((X = a) & ({closure} = U))) & (U @ b))"), false),
        ("?[U: $i > $o]: ![X: $i]: (U = (^[Y: $i]: (Y = X)))".into(), false),
        ("?[U: $i > $o]: (U = (^[Y: $i]: (~ (U @ Y))))".into(), false),
        ("![U: $i > $o]: ((U = s) => (U @ a))".into(), false),
    ] {
        assert_decided(&goal, is_theorem);
    }
}

#[test]
fn a_choice_function_may_have_sets_as_its_values() {
    let has_a = |set| format!("((X @ {set}) & ({set} @ a))");
    let (some, chosen) = (has_a("U"), has_a("(F @ X)"));
    let goal = format!(
        "![A: (($i > $o) > $o) > $o]: ((![X: ($i > $o) > $o]: ((A @ X) => (?[U: $i > $o]: {some})))
            => (?[F: (($i > $o) > $o) > $i > $o]: ![X: ($i > $o) > $o]: ((A @ X) => {chosen})))"
    );
    assert_decided(&goal, true);
}
