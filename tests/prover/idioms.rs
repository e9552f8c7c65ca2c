//! Goals in the idioms of hammers: each setting for them proves what the same strategy without it does not.

use checker::{Checker, Verdict};
use tptp_parser::szs::Status;

use super::desk::{Desk, PROVER, Reply, after_work, prove};

const PLAIN: &str = "engine=saturation split=generated selection=best";
const TRANSLATED: &str = "ho=true ho.instances=0 ho.pairs=0 ho.extensional=false";

const SCHEMES: &str = "
    thf(imp, type, imp: $o > $o > $o). thf(all, type, all: ($i > $o) > $o).
    thf(p, type, p: $i > $o). thf(q, type, q: $i > $o). thf(in, type, in: $i > ($i > $o) > $o).
    thf(c, type, c: ($i > $o) > $i > $o). thf(over, type, over: ($i > $i > $o) > $i > $o). thf(v, type, v: $i > $i > $o).";

#[track_caller]
fn assert_confirmed(strategy: &str, problem: &str) -> Reply {
    let desk = Desk::with(&[]);
    let reply = Reply::to(desk.command(PROVER, "-t 100 -").args(["--strategy", strategy]), problem);
    assert_eq!(reply.verdict(), ("Theorem", 0), "{strategy}");
    let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
    assert_eq!(report.verdict, Verdict::Good, "{report:?}\n{}", reply.out);
    reply
}

#[test]
fn each_setting_proves_its_kind_of_goal() {
    let schematic = |rest| format!("{SCHEMES} {rest}");
    let cases = [
        (
            "ho.lifting=pointwise",
            schematic(
                "thf(same, axiom, ![P: $i > $o]: (all @ (^[X: $i]: (imp @ (P @ X) @ (P @ X))))).
                 thf(goal, conjecture, all @ (^[X: $i]: (imp @ (in @ X @ (c @ p)) @ (in @ X @ (c @ p))))).",
            ),
        ),
        (
            "ho.constant=true",
            schematic(
                "thf(some, axiom, ![A: $i > $i > $o, X: $i, Y: $i]: (in @ Y @ (c @ (A @ X)))).
                 thf(goal, conjecture, ![Y: $i]: (in @ Y @ (c @ p))).",
            ),
        ),
        (
            "ho.short=true",
            schematic(
                "thf(each, axiom, ![A: $i > $i > $o, X: $i]: ((in @ X @ (A @ X)) => (in @ X @ (over @ A)))).
                 thf(fact, axiom, ![X: $i]: (in @ X @ (c @ (v @ X)))).
                 thf(goal, conjecture, ![Y: $i]: (in @ Y @ (over @ (^[X: $i]: (c @ (v @ X)))))).",
            ),
        ),
        (
            "ho.demand=50",
            "tff(twice, type, twice: $tType > $tType). tff(one, type, one: $tType).
             tff(any, type, any: !>[A: $tType]: A). tff(finite, type, finite: !>[A: $tType]: (A > $o)).
             tff(base, axiom, finite(one, any(one))).
             tff(step, axiom, ![A: $tType]: (finite(A, any(A)) => finite(twice(A), any(twice(A))))).
             tff(goal, conjecture, ?[X: twice(twice(twice(twice(twice(one)))))]: finite(twice(twice(twice(twice(twice(one))))), X))."
                .into(),
        ),
    ];
    for (setting, problem) in cases {
        assert_ne!(after_work(&format!("{PLAIN} {TRANSLATED}"), 20, &problem), Status::Theorem, "{setting}");
        assert_confirmed(&format!("{PLAIN} {TRANSLATED} {setting}"), &problem);
    }
}

#[test]
fn an_embedded_logic_is_proved_by_its_rules_and_by_its_truth_tables() {
    let problem = format!(
        "{SCHEMES} thf(mp, axiom, ![A: $o, B: $o]: (A => ((imp @ A @ B) => B))).
         thf(k, axiom, ![A: $o, B: $o]: (imp @ A @ (imp @ B @ A))).
         thf(goal, conjecture, ![X: $i]: ((p @ X) => (imp @ (q @ X) @ (imp @ (imp @ (q @ X) @ (p @ X)) @ (p @ X)))))."
    );
    for (formulae, has_cases) in [("opaque", false), ("cases", true)] {
        let reply = assert_confirmed(&format!("{PLAIN} {TRANSLATED} ho.formulae={formulae}"), &problem);
        assert_eq!(reply.solution().contains("boolean_cases"), has_cases);
    }
}

#[test]
fn functions_with_tags_for_their_types_are_extensional() {
    let problem = "
        fof(ext, axiom, ![A, B, F, G]: (![X]: s(B, ap(s(fun(A,B), F), s(A, X))) = s(B, ap(s(fun(A,B), G), s(A, X)))
            => s(fun(A,B), F) = s(fun(A,B), G))).
        fof(same, axiom, ![X]: s(b, ap(s(fun(a,b), f), s(a, X))) = s(b, ap(s(fun(a,b), g), s(a, X)))).
        fof(goal, conjecture, s(fun(a,b), f) = s(fun(a,b), g)).";
    let strategy = format!("{PLAIN} extensionality=true extensionality.encoded=true support=true");
    assert!(assert_confirmed(&strategy, problem).solution().contains("extensionality_resolution"));
}

#[test]
fn a_problem_in_an_idiom_starts_with_that_schedule() {
    let problem = format!(
        "{SCHEMES} thf(k, axiom, ![A: $o, B: $o]: (imp @ A @ (imp @ B @ A))). thf(i, axiom, ![A: $o]: (imp @ A @ A)).
         thf(mp, axiom, ![A: $o, B: $o]: (A => ((imp @ A @ B) => B))). thf(gen, axiom, ![P: $i > $o]: ((!! @ P) => (all @ P))).
         thf(goal, conjecture, ![X: $i]: (imp @ (p @ X) @ (p @ X)))."
    );
    let reply = prove("-t 100", &problem);
    assert!(reply.verdict() == ("Theorem", 0) && reply.out.contains("ho.constant=true"), "{}", reply.out);
}
