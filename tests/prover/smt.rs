//! Instantiation over the ground solver: its proofs, and its models with arithmetic.

use checker::{Checker, Verdict};
use tptp_parser::szs::Status::{CounterSatisfiable, Theorem};

use super::desk::{Desk, PROVER, Reply, after_work};

const TYPES: &str = "tff(s, type, s: $tType). tff(p, type, p: $int > $o). tff(f, type, f: $int > $int). \
                     tff(a, type, a: $int). tff(b, type, b: $int). tff(c, type, c: $int). tff(x, type, x: $real). \
                     tff(next, type, next: s > s). tff(rank, type, rank: s > $int).";

/// The problem with this conjecture, and what the engine makes of it.
fn attempt(settings: &str, goal: &str) -> (String, Reply) {
    let (desk, problem) = (Desk::with(&[]), format!("{TYPES} tff(goal, conjecture, {goal})."));
    let mut command = desk.command(PROVER, "-t 120 - --strategy");
    let reply = Reply::to(command.arg(format!("engine=smt {settings}")), &problem);
    (problem, reply)
}

#[test]
fn each_method_proves_what_needs_it_and_the_checker_agrees() {
    for (settings, goal) in [
        ("", "($lesseq(a, b) & $lesseq(b, a) & p(f(a))) => p(f(b))"),
        ("", "$less($remainder_e(a, 3), 3) & $less(x, $sum($floor(x), 1.0))"),
        ("", "(![N: $int]: p($sum(N, 3))) => p(a)"),
        ("", "?[Y: $real]: ($less(x, Y) & $less(Y, $sum(x, 0.001)))"),
        ("", "?[N: $int]: ($lesseq($product(2, N), a) & $lesseq(a, $sum($product(2, N), 1)))"),
        ("", "?[E: s]: $lesseq(rank(E), rank(E))"),
        ("", "$less(0, a) => \"left\" != \"right\""),
        // Counterexamples alone do not find this instance.
        (
            "matching=none",
            "(![N: $int, M: $int]: f($sum(N, M)) = $sum(f(N), f(M))) => f($sum(a, b)) = $sum(f(b), f(a))",
        ),
        ("matching=none enumerate=false", "(![N: $int]: $less(N, f(N))) => $less(a, f(a))"),
    ] {
        let (problem, reply) = attempt(settings, goal);
        assert_eq!(reply.verdict(), ("Theorem", 0), "{goal}");
        let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
        assert_eq!(report.verdict, Verdict::Good, "{goal}\n{}", reply.out);
    }
}

#[test]
fn cuts_and_lemmas_on_products_decide_ground_problems() {
    for goal in [
        "~ ($lesseq($difference($product(5, a), 1), b) & $lesseq(b, $product(5, a)) \
         & $less($product(5, c), b) & $lesseq($difference(b, 2), $product(5, c)))",
        "$lesseq($product(2, $product(a, b)), $sum($product(a, a), $product(b, b)))",
        "$product(a, a) != 2",
        "x != 0.0 => $quotient(x, x) = 1.0",
    ] {
        assert_eq!(attempt("", goal).1.verdict(), ("Theorem", 0), "{goal}");
    }
}

#[test]
fn a_model_gives_each_function_a_table_and_a_default() {
    for (settings, goal, part) in [
        ("", "$product(a, a) = 49 => a = 7", "a = -7"),
        ("", "$quotient_e(a, 0) != 5", "$quotient_e(X0,0) = 5"),
        ("", "~ ![N: $int]: f(N) = $sum(N, 2)", "f(X0) = $sum(X0,2)"),
        ("", "~ ![N: $int]: (p(N) <=> $less(N, 0))", "p(X0) <=> "),
        ("finite=true", "~ ![E: s]: (rank(next(E)) != rank(E) & $less(0, rank(E)))", "$distinct("),
    ] {
        let (problem, reply) = attempt(&format!("enumerate=false {settings}"), goal);
        assert_eq!(reply.verdict(), ("CounterSatisfiable", 0), "{goal}");
        assert!(reply.out.contains(part), "{goal}\n{}", reply.out);
        reply.parsed();
        let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
        assert_eq!(report.verdict, Verdict::Good, "{goal}\n{}", reply.out);
    }
}

#[test]
fn irrational_numbers_get_no_wrong_answer() {
    for (goal, wrong) in [
        ("?[Y: $real]: $product(Y, Y) = 2.0", CounterSatisfiable),
        ("?[Y: $real]: ~ $is_rat(Y)", CounterSatisfiable),
        ("$product(x, x) != 2.0", Theorem),
        ("![Q: $rat]: $product(Q, Q) != 2/1", CounterSatisfiable),
        ("$is_rat(x)", Theorem),
        ("$to_real($to_rat(x)) = x", Theorem),
        ("?[Q: $rat]: $to_real(Q) = x", Theorem),
    ] {
        assert_ne!(
            after_work("engine=smt", 100, &format!("{TYPES} tff(goal, conjecture, {goal}).")),
            wrong,
            "{goal}"
        );
    }
}

#[test]
fn a_variable_under_a_conversion_gets_terms_of_its_own_sort() {
    for (narrow, wide, goal, wrong) in [
        ("int", "real", "q(k)", Theorem),
        ("int", "rat", "q(k)", Theorem),
        ("rat", "real", "q(k)", Theorem),
        ("int", "real", "$is_int(k) => q(k)", CounterSatisfiable),
        ("rat", "real", "$is_rat(k) => q(k)", CounterSatisfiable),
    ] {
        let problem = format!(
            "tff(q, type, q: ${wide} > $o). tff(k, type, k: ${wide}).
             tff(all, axiom, ![Y: ${narrow}]: q($to_{wide}(Y))). tff(goal, conjecture, {goal})."
        );
        for strategy in ["engine=smt", "engine=smt matching=none", "engine=smt finite=true"] {
            assert_ne!(after_work(strategy, 10, &problem), wrong, "{problem}");
        }
    }
}
