//! Problems with arithmetic.

use std::fs;
use std::path::Path;

use checker::{Checker, Verdict};
use tptp_parser::szs::Status;

use super::desk::{Desk, PROVER, Reply, after_work, prove};

const TYPES: &str = "tff(p, type, p: $int > $o). tff(f, type, f: $int > $int). tff(a, type, a: $int). \
                     tff(b, type, b: $int). tff(x, type, x: $real). tff(y, type, y: $real).";

fn saturate(settings: &str, problem: &str) -> Reply {
    let desk = Desk::with(&[]);
    let strategy = format!("engine=saturation inferences=3 {settings}");
    Reply::to(desk.command(PROVER, "- --strategy").arg(strategy), problem)
}

#[track_caller]
fn assert_verified(problem: &str, reply: &Reply) {
    assert_eq!(reply.verdict(), ("Theorem", 0), "{problem}");
    reply.parsed();
    let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
    assert_eq!(report.verdict, Verdict::Good, "{problem}\n{}", reply.out);
}

#[test]
fn each_rule_proves_what_needs_it_and_the_checker_agrees() {
    for (rule, goal) in [
        ("normalisation", "$product(4294967296, 4294967296) != 0 & $sum(0.1, 0.2) = 0.3"),
        (
            "normalisation",
            "$product($sum(a, b), $difference(a, b)) = $difference($product(a, a), $product(b, b))",
        ),
        ("normalisation", "$product(2, a) != $sum($product(4, b), 1)"),
        ("chaining", "($less(x, y) & $less(y, 1.0)) => $less($product(3.0, x), 3.0)"),
        ("chaining", "($lesseq(a, b) & $lesseq(b, a) & p(a)) => p(b)"),
        ("chaining", "($lesseq(x, y) & $less(0.0, x)) => $lesseq($product(x, x), $product(x, y))"),
        ("trichotomy", "($lesseq(0, a) & $lesseq(a, 1) & a != 0) => a = 1"),
        ("instantiation", "(![N: $int]: p($sum(N, 3))) => p(a)"),
        ("instantiation", "?[M: $int, N: $int]: $sum($product(7, M), $product(5, N)) = a"),
        ("instantiation", "?[N: $int]: $product(N, N) = 9"),
        ("variable_elimination", "?[Z: $real]: ($less(x, Z) & $less(y, Z))"),
        ("weakening", "?[N: $int]: ($lesseq(0, N) & $lesseq(N, 1) & N != a)"),
        ("cancellation", "?[N: $int]: $less(f(N), $sum(f(a), 1))"),
        ("tautology", "$less($remainder_e(a, 3), 3) & $less(x, $sum($floor(x), 1.0))"),
        ("tautology", "$less(0, b) => $less($remainder_f(a, b), b)"),
        ("tautology", "$lesseq(a, $abs(a)) & $lesseq(0.0, $product(x, x))"),
    ] {
        let problem = format!("{TYPES} tff(goal, conjecture, {goal}).");
        let reply = saturate("split=generated", &problem);
        assert_verified(&problem, &reply);
        assert!(reply.solution().contains(&format!("({rule},")), "{goal}\n{}", reply.out);
    }
}

#[test]
fn the_bundled_theorems_have_proofs_that_the_checker_confirms() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../problems/bundled/TFA");
    for entry in fs::read_dir(folder).unwrap() {
        let problem = fs::read_to_string(entry.unwrap().path()).unwrap();
        assert_verified(&problem, &prove("--intent prove --time-limit 120", &problem));
    }
}

#[test]
fn what_arithmetic_leaves_open_is_not_proved() {
    for goal in [
        "$quotient_e(0, 0) = 0",
        "$quotient(x, x) = 1.0",
        "$remainder_e(a, 0) = a",
        "$quotient_e(1, 0) = $quotient_f(1, 0)",
        "$quotient(1, 0) = $quotient(1/1, 0/1)",
        "$to_real($to_rat(x)) = x",
        "$is_rat(x)",
        "?[Q: $rat]: $to_real(Q) = x",
        "?[Q: $rat]: ($lesseq(x, $to_real(Q)) & $lesseq($to_real(Q), x))",
        "?[N: $int]: $product(2, N) = a",
        "?[N: $int]: ($less(a, N) & $less(N, $sum(a, 1)))",
    ] {
        let reply = saturate("split=generated", &format!("{TYPES} tff(goal, conjecture, {goal})."));
        assert!(matches!(reply.verdict().0, "GaveUp" | "CounterSatisfiable"), "{goal}\n{}", reply.out);
    }
}

#[test]
fn no_engine_or_preprocessing_takes_arithmetic_for_free_symbols() {
    let preprocessing = "pure=true unused=true unfold=true blocked=true eliminate=true";
    for axioms in [
        "$less(a, a)",
        "p($sum(1, 1)) & ~p(2)",
        "![M: $int, N: $int]: $sum(M, N) = M",
        "![N: $int]: N = a",
        "1 = 2",
    ] {
        let problem = format!("{TYPES} tff(axioms, axiom, {axioms}).");
        assert_eq!(saturate(preprocessing, &problem).verdict(), ("Unsatisfiable", 0), "{axioms}");
        for strategy in ["engine=models pure=true", &format!("engine=instantiation {preprocessing}")] {
            assert_eq!(after_work(strategy, 100, &problem), Status::GaveUp, "{axioms} with {strategy}");
        }
    }
}

#[test]
fn a_question_gets_a_number() {
    let question = "tff(q, question, ?[N: $int]: ($less(6, $product(2, N)) & $less(N, 5))).";
    assert_eq!(prove("", question).after("% SZS answers "), ["Tuple [[4]|_] for stdin"]);
}

#[test]
fn numbers_that_square_themselves_stay_within_the_limits() {
    let squares = format!("{}3{}", "f(".repeat(60), ")".repeat(60));
    let problem = format!(
        "{TYPES} tff(f, axiom, ![N: $int]: f(N) = $product(N, N)). tff(goal, conjecture, $less({squares}, 5))."
    );
    // Work that was not counted would keep these from returning.
    for engine in ["engine=saturation", "engine=smt"] {
        assert_eq!(after_work(engine, 500, &problem), Status::GaveUp, "{engine}");
    }
}

#[test]
fn batches_and_other_provers_command_lines_take_arithmetic() {
    let list = "% SZS start BatchConfiguration\nlimit.time.overall.wc 120\n% SZS end BatchConfiguration\n\
                % SZS start BatchIncludes\ninclude('common.ax').\n% SZS end BatchIncludes\n\
                % SZS start BatchProblems\none.p one\ntwo.p two\n% SZS end BatchProblems\n";
    let desk = Desk::with(&[
        ("b.ltb", list),
        ("common.ax", &format!("{TYPES} tff(rule, axiom, ![N: $int]: ($less(7, N) => p(N))).")),
        ("one.p", "include('common.ax'). tff(goal, conjecture, p($product(2, 4)))."),
        ("two.p", "include('common.ax'). tff(goal, conjecture, p(7) | p(9))."),
    ]);
    assert_eq!(
        desk.run("--batch b.ltb --out out").after("% SZS status "),
        ["Theorem for one", "Theorem for two"]
    );
    assert!(desk.run("--compat eprover --auto --silent one.p").out.contains("# SZS status Theorem"));
    assert_eq!(desk.run("--compat vampire --mode casc one.p").verdict(), ("Theorem", 0));
}

#[test]
fn a_product_of_high_degree_is_not_taken_for_a_square() {
    let power = |base: &str, exponent| {
        (1..exponent).fold(base.to_string(), |so_far, _| format!("$product({base}, {so_far})"))
    };
    let claim =
        format!("![X: $int, Y: $int]: $greatereq($product({}, {}), 0)", power("X", 18), power("Y", 17));
    for (role, status) in [("conjecture", "CounterSatisfiable"), ("axiom", "Unsatisfiable")] {
        let reply = prove("-t 100 --strategy engine=smt", &format!("tff(claim, {role}, {claim})."));
        assert_eq!(reply.verdict(), (status, 0));
    }
}

#[test]
fn a_name_may_be_declared_at_two_arities() {
    let problem = "tff(one, type, root: $int > $o). tff(two, type, root: ($int * $int) > $o).
        tff(a, axiom, ![X: $int]: (root(X, 4) => root(X))). tff(b, axiom, root(2, 4)). tff(c, conjecture, root(2)).";
    assert_verified(problem, &prove("-t 100", problem));
}
