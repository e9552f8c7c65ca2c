//! The first guesses of splitting.

use super::desk::{Desk, PROVER, Reply};

/// Two different arrays exchange their entries at some indices, and are then the same.
fn exchanges(count: usize) -> String {
    let (mut a, mut b) = ("a".to_owned(), "b".to_owned());
    for i in 0..count {
        (a, b) = (format!("put({a}, i{i}, get({b}, i{i}))"), format!("put({b}, i{i}, get({a}, i{i}))"));
    }
    format!(
        "cnf(here, axiom, get(put(A, I, E), I) = E).
         cnf(elsewhere, axiom, I = J | get(put(A, I, E), J) = get(A, J)).
         cnf(after, axiom, {a} = {b}).
         cnf(before, axiom, a != b)."
    )
}

fn status(equate: bool, problem: &str) -> String {
    let desk = Desk::with(&[("p.p", problem)]);
    let strategy = format!("engine=saturation split=generated split.equate={equate} inferences=2");
    Reply::to(desk.command(PROVER, "p.p --strategy").arg(strategy), "").verdict().0.to_owned()
}

#[test]
fn guessing_that_constants_are_equal_saturates_sooner() {
    assert_eq!(status(true, &exchanges(6)), "Satisfiable");
    assert_eq!(status(false, &exchanges(6)), "GaveUp");
}

#[test]
fn a_wrong_guess_is_taken_back() {
    let cases = "cnf(cases, axiom, a = b | a = c). cnf(a, axiom, p(a)). cnf(b, axiom, ~p(b)).";
    assert_eq!(status(true, cases), "Satisfiable");
    assert_eq!(status(true, &format!("{cases} cnf(c, axiom, ~p(c)).")), "Unsatisfiable");
}
