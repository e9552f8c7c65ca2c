//! Finite models in each format.

use checker::Verdict::{Bad, Good, Open};

use super::{edited, expect};

pub(super) const PROBLEM: &str = "
    fof(swap, axiom, ![X]: (p(X) <=> ~p(f(X)))).
    fof(start, axiom, p(a)).
    fof(goal, conjecture, ![X]: f(X) = a).";

pub(super) const OLD: &str = r#"
    fof(domain, fi_domain, ![X]: (X = "1" | X = "2")).
    fof(functions, fi_functors, a = "1" & f("1") = "2" & f("2") = "1").
    fof(predicates, fi_predicates, p("1") & ~p("2"))."#;

const CURRENT: &str = r#"
    fof(m, interpretation, ![X]: (X = "1" | X = "2") & a = "1" & f("1") = "2" & ![X]: (X = "1" | f(X) = "1")
        & p("1") & ![X]: (p(X) <=> X = a))."#;

const TYPED: &str = "% SZS status CounterSatisfiable\n% SZS output start FiniteModel
    tff(e1, type, e1: $i). tff(e2, type, e2: $i).
    tff(domain, axiom, ![X: $i]: (X = e1 | X = e2)). tff(apart, axiom, e1 != e2).
    tff(tables, axiom, a = e1 & f(e1) = e2 & f(e2) = e1 & p(e1) & ~p(e2)).
    % SZS output end FiniteModel";

#[test]
fn each_format_is_evaluated() {
    for model in [OLD, CURRENT, TYPED] {
        expect(PROBLEM, model, Good, "of size 2");
        expect(&edited(PROBLEM, "p(a)", "~p(a)"), model, Bad, "the axiom start is false");
        expect(&edited(PROBLEM, "f(X) = a", "f(f(X)) = X"), model, Bad, "the negated conjecture is false");
    }
}

#[test]
fn a_model_is_whole_and_consistent() {
    expect(PROBLEM, &edited(OLD, r#" & f("2") = "1""#, ""), Open, "the axiom swap: the model lacks");
    expect(PROBLEM, &edited(OLD, r#"~p("2")"#, r#"~p("2") & p("2")"#), Bad, "formula predicates is false");
    expect(PROBLEM, &edited(OLD, r#"![X]: (X = "1" | X = "2")"#, "$true"), Open, "lacks a finite domain");
    let objects = format!(r#"{PROBLEM} fof(third, axiom, q("3") | p(a))."#);
    expect(&objects, OLD, Open, "distinct objects");
    expect(
        "tff(a, axiom, ![X: $int]: X = 1).",
        "tff(m, interpretation, ![X: $int]: X = 1).",
        Open,
        "arithmetic",
    );
}

#[test]
fn a_table_past_the_limit_is_refused_before_it_is_filled() {
    let variables = Vec::from_iter((0..80).map(|n| format!("X{n}"))).join(",");
    let wide = format!("fof(wide, axiom, ![{variables}]: q({variables})).");
    let model = format!("{OLD} {}", wide.replace("axiom", "fi_predicates"));
    expect(&format!("{PROBLEM} {wide}"), &model, Open, "limit of 10 million entries");
}

#[test]
fn a_model_has_room_for_objects_that_no_formula_needs() {
    let problem = r#"fof(one, axiom, ![X, Y]: X = Y). fof(idle, axiom, $true | p("a", "b"))."#;
    expect(
        problem,
        "fof(d, fi_domain, ![X]: X = e). fof(p, fi_predicates, p(e, e)).",
        Open,
        "distinct objects",
    );
}

#[test]
fn a_domain_may_be_a_copy_of_the_integers() {
    let problem = "fof(up, axiom, ![X]: ?[Y]: (r(X, Y) & ![Z]: ~(r(X, Z) & r(Z, Y)))). fof(next, axiom, ![X]: r(X, s(X))).
        fof(strict, axiom, ![X]: ~r(X, X)). fof(goal, conjecture, ?[X]: ![Y]: (X = Y | r(X, Y))).";
    let model = "tff(n, type, n: $int > $i).
        tff(m, interpretation, ![X: $i]: ?[I: $int]: n(I) = X & ![I: $int, J: $int]: (n(I) = n(J) => I = J)
            & ![I: $int]: s(n(I)) = n($sum(I, 1)) & ![I: $int, J: $int]: (r(n(I), n(J)) <=> $less(I, J))).";
    expect(problem, model, Good, "by arithmetic");
    expect(problem, &edited(model, "$sum(I, 1)", "$sum(I, -1)"), Bad, "the axiom next is false");
    expect(problem, &edited(model, "$less", "$lesseq"), Bad, "the axiom up is false");
    expect(problem, &edited(model, "![I: $int]: s(n(I)) = n($sum(I, 1))", "$true"), Open, "the axiom next");
    expect(
        &format!("{problem} fof(few, axiom, ?[X, Y]: ![Z]: (Z = X | Z = Y))."),
        model,
        Bad,
        "the axiom few",
    );
}
