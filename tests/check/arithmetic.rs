//! Steps that hold modulo arithmetic, and models with numbers.

use checker::{Checker, Verdict};

const TYPES: &str = "tff(p, type, p: $int > $o). tff(q, type, q: $int > $o). tff(f, type, f: $int > $int). \
                     tff(a, type, a: $int). tff(r, type, r: $rat > $o). tff(x, type, x: $real).";

/// Whether the checker confirms the step, within a proof whose end it has no doubt about.
fn confirms(parents: &[&str], conclusion: &str) -> bool {
    let leaves: String =
        parents.iter().enumerate().map(|(n, it)| format!("tff({n}, axiom, {it}).")).collect();
    let problem = format!("{TYPES} {leaves} tff(end, axiom, $false).");
    let names: Vec<_> = (0..parents.len()).collect();
    let proof =
        format!("{problem} tff(step, plain, {conclusion}, inference(any, [status(thm)], {names:?})).");
    let verdict = Checker::new().check(&problem.parse().unwrap(), proof.as_bytes()).verdict;
    assert_ne!(verdict, Verdict::Bad, "{conclusion}");
    verdict == Verdict::Good
}

#[test]
fn right_steps_are_confirmed() {
    for (parents, conclusion) in [
        (&[][..], "1/2 = 2/4 & 0.5 = 5E-1 & -0 = 0 & $to_int(-1.5) = -2 & $quotient(1, 2) = 1/2"),
        (&[], "![X: $int]: $product(2, X) != 1"),
        (&[], "![X: $real]: $greatereq($product(X, X), 0.0)"),
        (&[], "![X: $int]: ($remainder_e(X, 2) = 0 | $remainder_e($sum(X, 1), 2) = 0)"),
        (&["![X: $int]: ?[Y: $int]: $greater(f(Y), X)"], "![X: $int]: ?[Y: $int]: $less(X, f(Y))"),
        (&["![X: $int, Y: $int]: p($sum(X, $sum(Y, X)))"], "![A: $int, B: $int]: p($sum(A, $product(2, B)))"),
        (&["![X: $int]: ($sum(X, 3) != a | p(X))"], "p($difference(a, 3))"),
        (&["![X: $int]: ($lesseq(X, a) | $greater(X, f(a)))"], "$lesseq(f(a), a)"),
        (&["![X: $int]: $less(X, f(X))", "$less(f($sum(a, 1)), 5)"], "$less(a, 3)"),
        (&["![X: $int]: (p($sum(X, 1)) | q(X))", "~p(a)"], "![Y: $int]: ($sum(Y, 1) != a | q(Y))"),
        (
            &["$product(7, f(0)) = a"],
            "$product(7, $product(f(0), $product(f(1), f(1)))) = $product(a, $product(f(1), f(1)))",
        ),
        (
            &["f(0) = $product($product(a, a), f(1))", "f(0) = $product($product(a, a), f(2))"],
            "$product(f(0), f(1)) = $product(f(0), f(2))",
        ),
    ] {
        assert!(confirms(parents, conclusion), "{conclusion}");
    }
}

#[test]
fn wrong_ones_are_not() {
    for (parents, conclusion) in [
        (&[][..], "![X: $rat]: $product(2/1, X) != 1/1"),
        (&[], "$quotient_e(1, 0) = $quotient_e(2, 0)"),
        (&[], "$quotient(1, 0) = $quotient(1/1, 0/1)"),
        (&[], "$product(0.0, $quotient(1.0, 0.0)) = 1.0"),
        (&[], "$to_real($to_rat(x)) = x"),
        (&[], "$to_real($sum(1, 0.5)) = 1.5"),
        (&["![X: $int]: $product(2, X) != a"], "$less(a, a)"),
        (&["$lesseq(f(0), a)"], "$lesseq($product(f(0), f(1)), $product(a, f(1)))"),
        (&["![X: $rat]: $to_real(X) != x"], "$less(x, x)"),
        (&["f(0) = $product($product(a, a), f(1))", "f(0) = $product($product(a, a), f(2))"], "f(1) = f(2)"),
        (
            &["$less($product(a, f(1)), f(0))", "f(0) = $product(a, f(2))"],
            "$lesseq($product(f(0), f(1)), $product(f(0), f(2)))",
        ),
    ] {
        assert!(!confirms(parents, conclusion), "{conclusion}");
    }
}

fn on_model(axiom: &str, model: &str) -> Verdict {
    let types = format!("{TYPES} tff(s, type, s: $tType). tff(rank, type, rank: s > $int).");
    let output = format!(
        "% SZS output start Model\ntff(m, type, m: s). tff(n, type, n: s). \
         tff(model, interpretation, {model}).\n% SZS output end Model\n"
    );
    super::check(&format!("{types} tff(axiom, axiom, {axiom})."), &output).verdict
}

#[test]
fn a_model_with_numbers_is_good_or_bad_by_its_definitions() {
    const STEP: &str = "f(0) = 7 & ![X: $int]: (X = 0 | f(X) = $sum(X, 1))";
    const RANKS: &str = "![E: s]: (E = m | E = n) & rank(m) = 1 & ![E: s]: (E = m | rank(E) = 2)";
    for (model, holds, fails) in [
        ("a = -3 & x = 0.5", "$product(a, a) = 9 & $less(x, 1.0)", "$is_int(x)"),
        (STEP, "![X: $int]: $less(X, f(X))", "![X: $int]: f(X) = $sum(X, 1)"),
        ("a = 1", "?[X: $int]: $product(X, X) != X", "![X: $int, Y: $int]: $product(X, Y) = X"),
        (STEP, "f(f(-1)) = 7", "?[X: $int]: f(X) = 1"),
        ("![X: $int]: (p(X) <=> $less(X, a)) & a = 2", "p(1) & ~p(2)", "![X: $int]: (p(X) => p($sum(X, 1)))"),
        ("![X: $int]: ($lesseq(0, X) <=> p(X))", "p(0) & ~p(-1)", "p(-1)"),
        ("~q(1) & ![X: $int]: (X != 1 => q(X))", "![X: $int]: (q(X) | q($sum(X, 1)))", "![X: $int]: q(X)"),
        (RANKS, "![E: s]: ?[F: s]: $sum(rank(E), rank(F)) = 3", "?[E: s]: rank(E) = 3"),
        ("![X: $int]: $quotient_e(X, 0) = 5", "$quotient_e(1, 0) = 5", "$quotient_e(1, 1) = 5"),
    ] {
        assert_eq!(on_model(holds, model), Verdict::Good, "{holds}");
        assert_eq!(on_model(fails, model), Verdict::Bad, "{fails}");
    }
}

#[test]
fn formulae_that_describe_no_structure_confirm_nothing() {
    for (axiom, model) in [
        ("a = 1", "a = 1 & a = 2"),
        ("f(1) = 0", "f(0) = 0"),
        ("$less(a, a)", "a = $sum(a, 1)"),
        ("f(0) = 1", "![X: $int]: f(X) = $sum(f(X), f($sum(X, 1)))"),
        ("p(0) & ~p(0)", "![X: $int]: (p(X) <=> ~p(X))"),
        ("f(0) = 1", "![X: $int, Y: $int]: f(X) = Y"),
        ("f(1) = 0", "![X: $int]: f($product(0, X)) = X"),
        ("$sum(1, 1) = 3", "$sum(1, 1) = 3"),
        ("$quotient_e(1, 1) = 3", "![X: $int]: $quotient_e(1, X) = 3"),
        ("![X: $int]: X = a", "![X: $int]: X = a"),
        ("a = 1 & ![X]: X = \"b\" & (\"c\" = \"c\" | $true)", "a = 1 & ![X]: X = \"b\""),
    ] {
        assert_eq!(on_model(axiom, model), Verdict::Open, "{model}");
    }
}

#[test]
fn a_long_table_is_confirmed() {
    let entries: String = (0..900).map(|it| format!("f({it}) = {it} & ")).collect();
    let exceptions: String = (0..900).map(|it| format!("X = {it} | ")).collect();
    let model = format!("{entries} ![X: $int]: ({exceptions} f(X) = 0)");
    assert_eq!(on_model("f(899) = 899 & f(900) = 0", &model), Verdict::Good);
}

#[test]
fn reals_may_be_written_as_fractions() {
    use Verdict::{Good, Open};
    let proof = "tff(g, conjecture, $sum(17/4,2/1) = 25/4).
        tff(n, negated_conjecture, $sum(17/4,2/1) != 25/4, inference(negate, [status(cth)], [g])).
        tff(end, plain, $false, inference(evaluation, [], [n])).";
    super::expect("tff(g, conjecture, $sum(4.25,2.0) = 6.25).", proof, Good, "");
    super::expect("tff(g, conjecture, $sum(4.25,2.0) = 6.5).", proof, Open, "");
}
