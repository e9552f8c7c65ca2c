//! Higher-order and polymorphic problems, and Boolean terms.

use std::path::Path;

use checker::{Checker, Verdict};

use super::desk::{Desk, PROVER, Reply, prove};
use crate::arena::{Arena, assert_has, reply};

const LISTS: &str = "
    tff(list, type, list: $tType > $tType).
    tff(nil, type, nil: !>[A: $tType]: list(A)).
    tff(cons, type, cons: !>[A: $tType]: ((A * list(A)) > list(A))).
    tff(head, type, head: !>[A: $tType]: (list(A) > A)).
    tff(first, axiom, ![A: $tType, X: A, L: list(A)]: head(A, cons(A, X, L)) = X).";

#[track_caller]
fn answers(status: &str, problem: &str) -> Reply {
    let reply = prove("-t 100", problem);
    assert_eq!(reply.verdict(), (status, 0), "{problem}");
    reply.parsed();
    reply
}

#[test]
fn each_form_is_proved_with_a_well_typed_derivation() {
    let polymorphic = format!(
        "{LISTS} tff(goal, conjecture, ![B: $tType, X: B, Y: B]: (cons(B, X, nil(B)) = cons(B, Y, nil(B)) => X = Y))."
    );
    let cases = [
        (&*polymorphic, "type_instantiation"),
        ("thf(goal, conjecture, ![A: $i, B: $i, C: $i]: ((![P: $i > $o]: ((P @ A) => ((P @ B) & (P @ C)))) => (A = B))).", "bind(X0,"),
        ("thf(goal, conjecture, ![P: $i > $o]: ((?? @ P) => (P @ (@+[X: $i]: (P @ X))))).", "(choice,"),
        ("thf(goal, conjecture, ![Y: $i]: ((@-[X: $i]: (X = Y)) = Y)).", "(description,"),
        (
            "thf(goal, conjecture, ![H: ($i > $o) > $i, P: $i > $o]: ((H @ P) = (H @ (^[X: $i]: ~ ~ (P @ X))))).",
            "lambda_lifting",
        ),
        (
            "thf(id, type, id: !>[A: $tType]: (A > A)). thf(id, axiom, ![A: $tType]: ((id @ A) = (^[X: A]: X))).
             thf(goal, conjecture, id @ ($o > $o) @ (~) @ $false).",
            "definition_unfolding",
        ),
        ("tff(f, type, f: $o > $i). tff(goal, conjecture, f(p & q) = f(q & p)).", "tautology"),
        ("tff(goal, conjecture, $let(f: $i > $i, f(X) := $ite(p(X), X, a), p(a) => p(f(b)))).", "$ite @"),
        ("tff(goal, conjecture, $let([a: $i, b: $i], [a, b] := [b, a], [a, b]) = [b, a]).", "$let"),
    ];
    for (problem, mark) in cases {
        let reply = answers("Theorem", problem);
        assert!(reply.solution().contains(mark), "no {mark} in {}", reply.out);
    }
    answers("Unsatisfiable", "thf(a, axiom, ![P: $o, Q: $o]: (P = Q)).");
    answers(
        "Unsatisfiable",
        r#"thf(one, axiom, ![X: $i]: (X = "a")). thf(other, axiom, (^[X: $i]: $true) @ "b")."#,
    );
    answers("ContradictoryAxioms", "thf(a, axiom, ![P: $o]: P). thf(goal, conjecture, $false).");
}

#[test]
fn what_only_looks_like_a_theorem_gets_a_model() {
    for problem in [
        // A variable is not captured, a `$let` is not recursive, and a circle is no definition.
        "thf(goal, conjecture, ![Y: $i, Z: $i]: (((^[X: $i, Y: $i]: X) @ Y @ Z) = Z)).",
        "tff(goal, conjecture, $let(a: $i, a := f(a), a = f(a))).",
        "thf(p, type, p: $o). thf(q, type, q: $o). thf(d, definition, p = q). thf(e, definition, q = p).
         thf(goal, conjecture, p).",
        r#"thf(goal, conjecture, ![X: $i]: ((X = "a") | (X = "b"))). thf(a, axiom, (^[X: $i]: $true) @ "c")."#,
    ] {
        answers("CounterSatisfiable", problem);
    }
}

#[test]
fn an_encoding_that_lost_something_gives_no_model() {
    for problem in [
        "thf(goal, conjecture, ~ ?[F: ($i > $o) > $i]: ![A: $i > $o, B: $i > $o]: (((F @ A) = (F @ B)) => (A = B))).",
        "tff(one, axiom, ![A: $tType, X: A, Y: A]: X = Y).",
    ] {
        for engine in [
            "engine=saturation ho=true ho.instances=0 inferences=99",
            "engine=models ho=true ho.standard=false",
        ] {
            let desk = Desk::with(&[]);
            let reply = Reply::to(desk.command(PROVER, "-t 100 -").args(["--strategy", engine]), problem);
            assert_eq!(reply.verdict(), ("GaveUp", 1), "{problem}");
        }
    }
}

#[test]
fn dependent_and_non_classical_forms_are_refused_with_their_place() {
    for (problem, cause) in [
        ("thf(v, type, vector: $i > $tType).", "a dependent type"),
        ("tff(a, axiom, [.] p).", "non-classical logic"),
        ("thf(a, axiom, ?[A: $tType]: ![X: A]: (X = X)).", "`$tType` in this place"),
        ("tff(p, type, single: [$i]).", "this type"),
    ] {
        let reply = prove("", problem);
        assert_eq!(reply.verdict(), ("Inappropriate", 1));
        assert!(reply.err.starts_with("stdin:1:") && reply.err.contains(cause), "{}", reply.err);
    }
    assert_eq!(prove("", "thf(a, axiom, $true @ $true).").verdict(), ("TypeError", 2));
    assert_eq!(prove("--clausify", "thf(a, axiom, $true).").verdict(), ("Inappropriate", 1));
}

#[test]
fn a_term_without_a_normal_form_in_reach_meets_the_limit() {
    // Church's numeral 2, applied to itself five times.
    let (mut ty, mut tower) = ("$i".to_owned(), String::new());
    for _ in 0..6 {
        tower = format!("(^[F: {ty} > {ty}, X: {ty}]: (F @ (F @ X))) @ {tower}");
        ty = format!("({ty} > {ty})");
    }
    let problem = format!("thf(goal, conjecture, ![S: $i > $i, Z: $i]: (({tower} S @ Z) = Z)).");
    assert_eq!(prove("-t 100 --strategy goal-directed", &problem).verdict(), ("MemoryOut", 1));
}

#[test]
fn batches_and_sledgehammer_may_send_these_forms() {
    let batch = "% SZS start BatchIncludes\ninclude('lists.ax').\n% SZS end BatchIncludes
% SZS start BatchProblems\na.p a\nb.p b\n% SZS end BatchProblems\n";
    let desk = Desk::with(&[
        ("batch", batch),
        ("lists.ax", LISTS),
        ("a.p", "tff(goal, conjecture, head($i, cons($i, a, nil($i))) = a)."),
        ("b.p", "thf(goal, conjecture, head @ $o @ (cons @ $o @ $true @ (nil @ $o)))."),
        ("c.p", "thf(goal, conjecture, ?[F: $i > $i]: ![X: $i]: ((F @ X) = X))."),
    ]);
    assert_eq!(
        desk.run("--batch batch --out out").after("% SZS status "),
        ["Theorem for a", "Theorem for b"]
    );
    assert_eq!(desk.run("--compat eprover-ho --auto c.p").after("% SZS status "), ["Theorem for c"]);
}

#[test]
fn bundled_problems_get_their_statuses() {
    let bundled = Path::new(env!("CARGO_MANIFEST_DIR")).join("../problems/bundled");
    for (division, intent, status) in [("THF", "prove", "Theorem"), ("THN", "disprove", "CounterSatisfiable")]
    {
        for entry in bundled.join(division).read_dir().unwrap() {
            let path = entry.unwrap().path();
            // These three are there to be hard.
            if !["addition_commutes.p", "last_step.p", "no_injection.p"]
                .iter()
                .any(|name| path.ends_with(name))
            {
                let text = std::fs::read_to_string(&path).unwrap();
                let reply = prove(&format!("-t 100 --intent {intent}"), &text);
                assert_eq!(reply.verdict(), (status, 0), "{}", path.display());
                reply.parsed();
            }
        }
    }
}

#[test]
fn reading_a_problem_as_higher_order_adds_nothing_to_it() {
    // Its type variable does not range over `$o`, which has only two elements.
    let three = "tff(p, type, p: $o). tff(q, type, q: $o). tff(pq, axiom, p <=> q).
                 tff(three, axiom, ![A: $tType]: ?[X: A, Y: A, Z: A]: (X != Y & Y != Z & X != Z)).";
    assert_eq!(prove("-t 100 --strategy goal-directed", three).verdict(), ("GaveUp", 1));
    for two_meanings in [
        "fof(x, axiom, f(a) != g(a)). fof(y, axiom, f = g). thf(p, type, p: $o). thf(z, axiom, p).",
        "fof(x, axiom, p(a) & p(b)). fof(y, axiom, p(a) != p(b)). tff(z, axiom, ![B: $o]: (B | ~B)).",
    ] {
        assert_eq!(prove("", two_meanings).verdict(), ("Inappropriate", 1), "{two_meanings}");
    }
}

#[test]
fn an_encoding_may_be_deeper_than_the_parser_reads() {
    // Church's numerals put the last atom 20,000 connectives deep.
    let times = |count: usize, function: &str| {
        format!("(^[B: $o]: {}B{})", format!("({function} @ ").repeat(count), ")".repeat(count))
    };
    let deep = format!("(^[G: $o > $o]: {}) @ {}", times(100, "G"), times(100, "(^[C: $o]: (p & (q | C)))"));
    let problem = format!(
        "thf(p, type, p: $o). thf(q, type, q: $o). thf(r, type, r: $o). thf(a, axiom, {deep} @ r). thf(b, axiom, ~ p)."
    );
    assert_eq!(prove("-t 100 --strategy goal-directed", &problem).verdict(), ("Unsatisfiable", 0));
}

#[test]
fn first_order_models_of_an_exact_encoding_are_read_back() {
    // Seven elements make the table of `r` large enough to be written by its exceptions.
    let problem = "thf(t, type, t: $tType). thf(r, type, r: t > t > t > $o). thf(f, type, f: t > t). thf(a, type, a: t).
        thf(cycle, axiom, ![X: t]: (((f @ X) != X) & ((f @ (f @ (f @ (f @ (f @ (f @ (f @ X))))))) = X))).
        thf(one, axiom, ![X: t, Y: t, Z: t]: ((r @ X @ Y @ Z) <=> ((X = a) & (Y = a) & (Z = a)))).";
    let desk = Desk::with(&[]);
    let reply = Reply::to(
        desk.command(PROVER, "-t 100 - --strategy").arg("engine=models ho=true ho.standard=false"),
        problem,
    );
    assert_eq!(reply.verdict(), ("Satisfiable", 0));
    let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
    assert_eq!(report.verdict, Verdict::Good, "{report:?}\n{}", reply.out);
}

#[test]
fn the_checker_confirms_a_let_of_tuples_and_the_model_that_stands_in_for_a_saturation() {
    let sorted =
        "tff(a, type, a: $int). tff(b, type, b: $int). tff(goal, conjecture, $let([x: $int, y: $int],
        [x, y] := $ite($less(a, b), $let(z: $int, z := a, [z, b]), [b, a]), $lesseq(x, y))).";
    for (status, problem) in [("Theorem", sorted), ("Satisfiable", "tff(either, axiom, ![X: $o]: (X | ~X)).")]
    {
        let reply = answers(status, problem);
        let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
        assert_eq!(report.verdict, Verdict::Good, "{report:?}\n{}", reply.out);
    }
}

#[test]
fn a_definition_cannot_repeat_a_parameter() {
    let arena = Arena::new();
    for (language, definition) in [
        ("thf", "f: $o > $o > $o, f @ X @ X := X, f @ $true @ $false"),
        ("tff", "f: ($i * $i) > $o, f(X, X) := $true, f(a, b)"),
    ] {
        arena.write("a.p", format!("{language}(goal, conjecture, $let({definition}))."));
        let (_, out, errors) = reply(&mut arena.casc("prove a.p"));
        assert_has(&out, "SZS status TypeError");
        assert_has(&errors, "`X` is a parameter of this definition twice");
    }
}
