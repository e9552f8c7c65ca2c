//! Small problems that each stand for a kind, with others of the kind.

use std::fs;
use std::path::Path;

use checker::{Checker, Verdict};

use super::desk::prove;

/// The answer, whose solution is well typed and not shown to be wrong.
#[track_caller]
fn expect(status: &str, problem: &str) {
    let reply = prove("-t 100", problem);
    assert_eq!(reply.verdict(), (status, 0), "{problem}");
    reply.parsed();
    let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
    assert!(report.verdict != Verdict::Bad, "{problem}\n{report:?}\n{}", reply.out);
}

#[track_caller]
fn expect_no_answer(problem: &str) {
    assert_eq!(prove("-t 1", problem).verdict().1, 1, "{problem}");
}

#[test]
fn each_case_gets_the_status_in_its_header() {
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/prover/cases").read_dir().unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let (header, problem) = text.split_once('\n').unwrap();
        expect(header.strip_prefix("% Status : ").unwrap(), problem);
    }
}

#[test]
fn arithmetic_with_conditionals_and_in_thf_has_models_only_where_it_should() {
    let absolute = "thf(t, type, abs: $int > $int). thf(u, type, unused: $real > $rat).
        thf(d, definition, abs = (^[X: $int]: ($ite @ ($less @ X @ 0) @ ($uminus @ X) @ X))).";
    expect(
        "CounterSatisfiable",
        &format!("{absolute} thf(g, conjecture, ![X: $int]: ($less @ 0 @ (abs @ X)))."),
    );
    expect("Theorem", &format!("{absolute} thf(g, conjecture, ![X: $int]: ($lesseq @ 0 @ (abs @ X)))."));
    let sorts = "tff(t, type, t: $tType). tff(f, type, f: t > $int). tff(p, type, p: t > $o). tff(a, axiom, ![X: t]: p(X)).";
    expect(
        "CounterSatisfiable",
        &format!("{sorts} tff(g, conjecture, ![X: t, Y: t]: $let(d: $int, d := f(X), d = f(Y)))."),
    );
    let sign = "tff(t, type, sign: $real > $int). tff(a, axiom, ![X: $real]:
        (($less(X, 0.0) => sign(X) = -1) & (X = 0.0 => sign(X) = 0) & ($less(0.0, X) => sign(X) = 1))).";
    expect("CounterSatisfiable", &format!("{sign} tff(g, conjecture, ![X: $real]: sign(X) != 0)."));
    // Its encoding has a model, in which a function type lacks functions.
    let reply = prove(
        "-t 1 --intent disprove",
        "thf(g, conjecture, ?[F: $int > $int]: ![X: $int]: ((F @ X) = ($product @ X @ X))).",
    );
    assert_ne!(reply.verdict().0, "CounterSatisfiable");
}

#[test]
fn polymorphic_axioms_get_models_that_have_infinite_extensions() {
    let lists = "tff(list, type, list: $tType > $tType). tff(nil, type, nil: !>[A: $tType]: list(A)).
        tff(cons, type, cons: !>[A: $tType]: ((A * list(A)) > list(A))).
        tff(mem, type, mem: !>[A: $tType]: ((A * list(A)) > $o)). tff(head, type, head: !>[A: $tType]: (list(A) > A)).";
    let goal = "tff(g, conjecture, ![B: $tType, X: B, Y: B]: mem(B, X, cons(B, Y, nil(B)))).";
    for axiom in
        ["mem(A, X, cons(A, X, L))", "head(A, cons(A, X, L)) = X", "mem(A, X, L) | mem(A, X, cons(A, X, L))"]
    {
        expect(
            "CounterSatisfiable",
            &format!("{lists} tff(a, axiom, ![A: $tType, X: A, L: list(A)]: ({axiom})). {goal}"),
        );
    }
    expect_no_answer("tff(a, axiom, ![A: $tType, X: A, Y: A]: X = Y).");
    expect_no_answer("tff(a, axiom, ![A: $tType, X: A, Y: A, Z: A]: (X = Y | Y = Z | X = Z)).");
    expect(
        "Unsatisfiable",
        "thf(a, axiom, ![A: $tType]: ?[X: A, Y: A, Z: A]: ((X != Y) & (Y != Z) & (X != Z))).",
    );
    expect("CounterSatisfiable", "thf(g, conjecture, ![A: $tType, F: A > A, X: A]: ((F @ X) = X)).");
}

#[test]
fn tuples_have_types() {
    let pair = "tff(p, type, pair: [$i, $int]).";
    expect("Theorem", &format!("{pair} tff(g, conjecture, ?[X: $i, N: $int]: [X, N] = pair)."));
    expect("Theorem", &format!("{pair} tff(g, conjecture, pair = [a, 1] => pair != [b, 2])."));
    expect_no_answer(&format!("{pair} tff(g, conjecture, pair = [a, 1] => pair != [b, 1])."));
}

#[test]
fn untyped_numerals_are_individuals_with_values() {
    expect(
        "Theorem",
        "fof(a, axiom, p(3) & q(0.50)). fof(g, conjecture, p($sum(1, 2)) & $less(1/3, 1/2) & q(0.5)).",
    );
    expect("CounterSatisfiable", "fof(g, conjecture, $product(2, 2) = 5).");
    expect("Theorem", "fof(a, axiom, q(1) & ~q(2)). tff(g, conjecture, ?[X: $i, Y: $i]: (q(X) & X != Y)).");
    expect_no_answer("fof(g, conjecture, 1 = 1.0).");
    expect_no_answer("fof(g, conjecture, 1 != 1.0).");
}

#[test]
fn rationals_lie_among_the_reals() {
    let real = |goal| format!("tff(c, type, c: $real). tff(d, type, d: $real). tff(g, conjecture, {goal}).");
    expect(
        "Theorem",
        &real("![Y: $rat]: ($is_rat($difference($to_real(Y), $product(3.0, c))) <=> $is_rat(c))"),
    );
    expect("Theorem", &real("?[Y: $rat]: ($less($to_real(Y), c) & $lesseq($to_real(Y), d))"));
    for goal in [
        "$is_rat($product(c, c)) => $is_rat(c)",
        "?[Y: $rat]: ($lesseq(c, $to_real(Y)) & $lesseq($to_real(Y), c))",
    ] {
        assert_ne!(prove("-t 1 --intent prove", &real(goal)).verdict().0, "Theorem", "{goal}");
    }
}
