//! Higher-order and polymorphic proofs and models.

use checker::Verdict::{Bad, Good, Open};

use super::{check, edited, expect};

const CANTOR: &str = "thf(cantor, conjecture, ~ ?[G: $i > $i > $o]: ![F: $i > $o]: ?[X: $i]: ((G @ X) = F)).";
const DIAGONAL: &str = "
    thf(g, type, g: $i > $i > $o). thf(x, type, x: ($i > $o) > $i). thf(d, type, d: $i > $o).
    thf(s1, negated_conjecture, ?[G: $i > $i > $o]: ![F: $i > $o]: ?[X: $i]: ((G @ X) = F), inference(negate, [status(cth)], [cantor])).
    thf(s2, plain, ![F: $i > $o]: ((g @ (x @ F)) = F), inference(skolemize, [status(esa)], [s1])).
    thf(s3, definition, d = (^[Y: $i]: ~ (g @ Y @ Y)), introduced(definition, [new_symbols(definition, [d])], [])).
    thf(s4, plain, (g @ (x @ (^[Y: $i]: ~ (g @ Y @ Y)))) = (^[Y: $i]: ~ (g @ Y @ Y)),
        inference(instantiate, [status(thm), bind(F, $thf(^[Y: $i]: ~ (g @ Y @ Y)))], [s2])).
    thf(s5, plain, (g @ (x @ d)) = d, inference(fold, [status(thm)], [s4, s3])).
    thf(s6, plain, ![Y: $i]: ((g @ (x @ d) @ Y) <=> ~ (g @ Y @ Y)), inference(unfold, [status(thm)], [s5, s3])).
    thf(s7, plain, $false, inference(resolve, [status(thm)], [s6])).";

#[test]
fn a_proof_may_instantiate_define_and_skolemise_functions() {
    let proof = format!("{CANTOR} {DIAGONAL}");
    expect(CANTOR, &proof, Good, "all 8 steps");
    for (from, to, step) in [
        ("((g @ (x @ F)) = F)", "((g @ (x @ d)) = F)", "s2"),
        ("d = (^[Y: $i]: ~ (g @ Y @ Y))", "d = (^[Y: $i]: ~ (d @ Y))", "s3"),
        ("(g @ (x @ d)) = d,", "(g @ d) = d,", "s5"),
    ] {
        expect(CANTOR, &edited(&proof, from, to), Open, &format!("step {step} "));
    }
    let circle = edited(&proof, "d = (^[Y: $i]: ~ (g @ Y @ Y))", "d = e")
        + "thf(e, type, e: $i > $o). thf(s8, definition, e = (^[Y: $i]: ~ (d @ Y)), introduced(definition)).";
    expect(CANTOR, &circle, Bad, "rests on that symbol itself");
}

#[test]
fn a_name_may_stand_for_a_conditional_but_not_for_cases_that_overlap() {
    let problem = "thf(p, type, p: $i > $o). thf(q, type, q: $o). thf(a, type, a: $i). thf(b, type, b: $i).
        thf(some, axiom, p @ ($ite @ q @ a @ b)). thf(none, axiom, ![X: $i]: ~ (p @ X)).";
    let proof = problem.to_string()
        + "thf(d, type, d: $i).
        thf(s1, definition, d = ($ite @ q @ a @ b), introduced(definition, [new_symbols(definition, [d])], [])).
        thf(s2, plain, p @ d, inference(fold, [status(thm)], [some, s1])).
        thf(s3, plain, $false, inference(resolve, [status(thm)], [s2, none])).";
    expect(problem, &proof, Good, "all 5 steps");
    for cases in ["(q => (d = a)) & (q => (d = b))", "(q => (d = a)) & ((~ q) => (a = b))"] {
        expect(problem, &edited(&proof, "d = ($ite @ q @ a @ b)", cases), Open, "step s1 ");
    }
}

#[test]
fn distinct_objects_differ_if_they_are_the_problems_own() {
    let problem = r#"thf(one, axiom, ![X: $i, Y: $i]: (X = Y)). thf(two, axiom, ("u" = "u") & ("v" = "v"))."#;
    let proof = r#"thf(one, axiom, ![X: $i, Y: $i]: (X = Y)). thf(s, plain, "u" != "v", introduced(tautology)).
        thf(end, plain, $false, inference(r, [status(thm)], [one, s]))."#;
    expect(problem, proof, Good, "all 3 steps");
    expect(&edited(problem, r#""v""#, r#""u""#), proof, Open, "step s ");
}

#[test]
fn a_scheme_holds_at_each_type_and_is_denied_only_at_a_new_one() {
    let problem = "tff(t, type, t: $tType). tff(p, type, p: !>[A: $tType]: (A > $o)).
        tff(all, axiom, ![A: $tType, X: A]: p(A, X)). tff(goal, conjecture, ![B: $tType, X: B]: p(B, X)).";
    let proof = problem.to_string()
        + "thf(w, type, w: $tType).
        tff(s1, negated_conjecture, ~ ![B: $tType, X: B]: p(B, X), inference(negate, [status(cth)], [goal])).
        thf(s2, plain, ~ ![X: w]: (p @ w @ X), inference(skolemize, [status(esa), new_symbols(skolem, [w])], [s1])).
        thf(s3, plain, ![X: w]: (p @ w @ X), inference(instantiate, [status(thm), bind(A, $thf(w))], [all])).
        thf(s4, plain, $false, inference(resolve, [status(thm)], [s2, s3])).";
    expect(problem, &proof, Good, "all 6 steps");
    let at_t = proof.replace(" w", " t").replace("(w", "(t").replace("[w", "[t");
    expect(problem, &at_t, Open, "step s2 ");
}

#[test]
fn a_first_order_problem_may_be_proved_in_thf() {
    let proof = "thf(p, type, p: $i > $o). thf(c, type, c: $i).
        thf(1, axiom, ![X: $i]: (p @ X), file(x, a)). thf(2, conjecture, p @ c, file(x, goal)).
        thf(3, negated_conjecture, ~ (p @ c), inference(negate, [status(cth)], [2])).
        thf(4, plain, $false, inference(resolve, [status(thm)], [1, 3])).";
    expect("fof(a, axiom, ![X]: p(X)). fof(goal, conjecture, p(c)).", proof, Good, "all 4 steps");
    assert!(check("fof(a, axiom, p(d)). fof(goal, conjecture, p(c)).", proof).is_empty);
}

#[test]
fn a_model_has_all_functions() {
    let problem = "thf(h, type, h: ($i > $o) > $i). thf(a, type, a: $i).
        thf(goal, conjecture, ![P: $i > $o]: ((P @ a) => (P @ (h @ P)))).";
    let model = "% SZS status CounterSatisfiable\n thf(b, type, b: $i).
        thf(domain, interpretation, ![X: $i]: ((X = a) | (X = b))). thf(h, interpretation, h = (^[P: $i > $o]: b)).";
    expect(problem, model, Good, "1 formula holds");
    expect(
        problem,
        &edited(model, "]: b)", "]: ($ite @ (P @ a) @ a @ b))"),
        Bad,
        "the negated conjecture is false",
    );
    expect(
        problem,
        &edited(model, "h = (^[P: $i > $o]: b)", "(h @ (^[X: $i]: $true)) = b"),
        Open,
        "an entry",
    );
}

#[test]
fn a_first_order_type_variable_is_never_boolean() {
    let problem = "tff(one, axiom, ![A: $tType, X: A, Y: A]: X = Y).";
    let proof =
        "thf(s, plain, ![X: $o, Y: $o]: (X = Y), inference(r, [status(thm), bind(A, $thf($o))], [one])).
        thf(end, plain, $false, inference(r, [status(thm)], [s])).";
    for (problem, verdict) in
        [(problem.into(), Open), (problem.replace("tff", "thf").replace("X = Y", "(X = Y)"), Good)]
    {
        assert_eq!(check(&problem, &format!("{problem} {proof}")).verdict, verdict);
    }
}

#[test]
fn a_truth_value_may_be_put_for_an_argument() {
    let problem =
        "thf(w, type, w: $o > $o > $o). thf(p, type, p: $i > $o). thf(a, type, a: $i). thf(d, type, d: $o).
        thf(one, axiom, ![X: $i, Y: $i]: (w @ (p @ X) @ (p @ Y))). thf(two, axiom, ![X: $i]: ((p @ X) | d)).
        thf(three, axiom, ~ (w @ $true @ $true)). thf(four, axiom, ~ d).";
    let proof = format!(
        "{problem} thf(s1, plain, (w @ $true @ $true) | d, inference(rewriting, [status(thm)], [s0, two])).
        thf(s0, plain, ![X: $i]: ((w @ $true @ (p @ X)) | d), inference(superposition, [status(thm)], [one, two])).
        thf(s2, plain, $false, inference(end, [status(thm)], [s1, three, four]))."
    );
    expect(problem, &proof, Good, "");
    expect(problem, &edited(&proof, "(w @ $true @ (p @ X))", "(w @ $false @ (p @ X))"), Open, "step s0");
}

#[test]
fn the_problems_definitions_may_be_unfolded_silently() {
    let problem = "thf(p, type, p: $i > $o). thf(q, type, q: $i > $o). thf(a, type, a: $i).
        thf(short, definition, q = (^ [X: $i]: (~ (p @ X)))). thf(one, axiom, q @ a). thf(two, axiom, p @ a).";
    let proof = "thf(one, axiom, ~ (p @ a)). thf(two, axiom, p @ a).
        thf(end, plain, $false, inference(sr, [status(thm)], [one, two])).";
    expect(problem, proof, Good, "");
    expect(&edited(problem, "(~ (p @ X))", "(p @ X)"), proof, Open, "step one");
}
