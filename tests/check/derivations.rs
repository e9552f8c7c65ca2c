//! Each rule that a refutation must keep, kept and broken.

use checker::Verdict::{Bad, Good, Open};

use super::{check, edited, expect};

/// A problem is the text before `%%`; with what follows it is a proof.
pub(super) const SKOLEM: &str = "
    fof(serial, axiom, ![X]: ?[Y]: r(X,Y)).
    fof(some, axiom, ?[X]: p(X)).
    fof(kept, axiom, ![X,Y]: ((p(X) & r(X,Y)) => q(Y))).
    fof(goal, conjecture, ?[X]: q(X)).
    %%
    fof(s1, negated_conjecture, ~ ?[X]: q(X), inference(negate, [status(cth)], [goal])).
    fof(s2, plain, ![X]: r(X,f(X)), inference(skolemize, [status(esa), new_symbols(skolem,[f])], [serial])).
    fof(s3, plain, p(c), inference(skolemize, [status(esa), new_symbols(skolem,[c])], [some])).
    cnf(s4, plain, ~p(X) | ~r(X,Y) | q(Y), inference(clausify, [status(thm)], [kept])).
    cnf(s5, plain, ~p(X) | q(f(X)), inference(resolve, [status(thm)], [s4, s2])).
    cnf(s6, plain, $false, inference(sr, [status(thm)], [inference(spm, [status(thm)], [s5, s3]), s1])).";

pub(super) const SPLITTING: &str = "
    cnf(either, axiom, p(X) | q(Y)).
    cnf(no_p, axiom, ~p(a)).
    cnf(no_q, axiom, ~q(b)).
    %%
    fof(d1, definition, left <=> ![X]: p(X), introduced(definition, [new_symbols(definition,[left])], [])).
    fof(d2, definition, right <=> ![X]: q(X), introduced(definition, [new_symbols(definition,[right])], [])).
    cnf(s1, plain, left | right, inference(split, [status(thm)], [either, d1, d2])).
    cnf(s2, plain, p(X) | ~left, inference(component, [status(thm)], [d1])).
    cnf(s3, plain, q(X) | ~right, inference(component, [status(thm)], [d2])).
    cnf(s4, plain, ~left, inference(resolve, [status(thm)], [s2, no_p])).
    cnf(s5, plain, ~right, inference(resolve, [status(thm)], [s3, no_q])).
    cnf(s6, plain, $false, inference(sat, [status(thm)], [s1, s4, s5])).";

pub(super) const EQUATIONS: &str = "
    cnf(unit, axiom, m(e,X) = X).
    cnf(assoc, axiom, m(m(X,Y),Z) = m(X,m(Y,Z))).
    cnf(square, axiom, m(X,X) = e).
    cnf(goal, negated_conjecture, m(a,m(a,m(b,m(b,c)))) != c).
    %%
    fof(d1, definition, k = m(b,m(b,c)), introduced(definition, [new_symbols(definition,[k])], [])).
    cnf(s1, plain, m(X,m(X,Y)) = Y, inference(rw, [status(thm)], [inference(spm, [status(thm)], [assoc, square]), unit])).
    cnf(s2, plain, m(a,m(a,k)) != c, inference(fold, [status(thm)], [goal, d1])).
    cnf(s3, plain, k = c, inference(rewriting, [status(thm)], [d1, s1])).
    cnf(s4, plain, $false, inference(rewriting, [status(thm)], [s2, s1, s3])).";

fn problem(proof: &str) -> &str {
    proof.split("%%").next().unwrap()
}

/// Checks a proof against its own leaves.
#[track_caller]
fn expect_edit(proof: &str, from: &str, to: &str, verdict: checker::Verdict, phrase: &str) {
    let proof = edited(proof, from, to);
    expect(problem(&proof), &proof, verdict, phrase);
}

#[test]
fn right_proofs_are_good_whatever_their_rules_are_called() {
    for proof in [SKOLEM, SPLITTING, EQUATIONS] {
        expect(problem(proof), proof, Good, "all");
        expect_edit(proof, "inference(", "inference(my_", Good, "all");
    }
}

#[test]
fn the_graph_is_sound() {
    expect_edit(SKOLEM, "[s4, s2]", "[s4, s6]", Bad, "its own ancestor");
    expect_edit(SKOLEM, "[s4, s2]", "[s4, s9]", Bad, "step s5: its parent s9 is missing");
    expect_edit(SKOLEM, "cnf(s5,", "cnf(s4,", Bad, "two steps are called s4");
    expect_edit(SKOLEM, "plain, $false", "plain, $true", Bad, "no step is $false");
}

#[test]
fn leaves_are_the_problems() {
    let leaf = |from, to| edited(SKOLEM, from, to);
    expect(problem(SKOLEM), &leaf("axiom, ?[X]: p(X)", "axiom, ![X]: p(X)"), Bad, "step some: it is a leaf");
    expect(problem(SKOLEM), &leaf("(p(X) & r(X,Y)) => q(Y)", "q(Y) <= (r(X,Y) & p(X))"), Good, "all");
    expect(problem(SKOLEM), &leaf("serial", "renamed"), Good, "all");
    expect(problem(SKOLEM), &leaf("goal, conjecture", "goal, axiom"), Bad, "not an axiom");
    expect(
        problem(SKOLEM),
        &leaf("conjecture, ?[X]: q(X)", "conjecture, ?[X]: p(X)"),
        Bad,
        "not the conjecture",
    );
}

#[test]
fn the_conjecture_is_negated_whole_and_never_assumed() {
    expect_edit(SKOLEM, "s3]), s1]", "s3]), s1, goal]", Bad, "assumes the conjecture");
    expect_edit(SKOLEM, "[status(cth)], [goal]", "[status(cth)], [some]", Bad, "not the conjecture");
    expect(&format!("{} fof(more, conjecture, z).", problem(SKOLEM)), SKOLEM, Open, "all the conjectures");
    let as_leaf = edited(SKOLEM, ", inference(negate, [status(cth)], [goal])", "");
    expect(problem(SKOLEM), &as_leaf, Good, "all");
    expect(problem(SKOLEM), &edited(&as_leaf, "~ ?[X]: q(X)", "~ ?[X]: p(X)"), Bad, "step s1: it is a leaf");
    let claim = format!("% SZS status ContradictoryAxioms\n{SKOLEM}");
    expect(problem(SKOLEM), &claim, Open, "uses the conjecture");
    expect(
        problem(SKOLEM),
        &format!("% SZS status Satisfiable\n% SZS output start Proof\n{SKOLEM}\n% SZS output end"),
        Bad,
        "does not back",
    );
}

#[test]
fn a_step_follows_from_its_parents() {
    expect_edit(SKOLEM, "~p(X) | q(f(X))", "~p(X) | q(X)", Bad, "step s5: it does not follow");
    expect_edit(EQUATIONS, "m(X,m(X,Y)) = Y", "m(X,m(Y,X)) = X", Bad, "step s1: it does not follow");
    expect_edit(SPLITTING, "[s1, s4, s5]", "[s1, s4]", Bad, "step s6: it does not follow");
    expect_edit(SPLITTING, "p(X) | q(Y)", "p(X) | q(X)", Bad, "step s1: it does not follow");
}

#[test]
fn skolem_terms_are_fresh_and_have_their_arguments() {
    expect(&format!("{} fof(other, axiom, z(c)).", problem(SKOLEM)), SKOLEM, Bad, "c is in the problem");
    let twice = "fof(a, axiom, ?[X]: p(X)). fof(b, axiom, ?[X]: ~p(X)). %%
        fof(s1, plain, p(c), inference(sk, [status(esa), new_symbols(skolem,[c])], [a])).
        fof(s2, plain, ~p(c), inference(sk, [status(esa), new_symbols(skolem,[c])], [b])).
        fof(s3, plain, $false, inference(r, [status(thm)], [s1, s2])).";
    expect(problem(twice), twice, Bad, "already introduced by step s1");
    expect_edit(twice, ", new_symbols(skolem,[c])", "", Bad, "the leaves have a model");
    let independent = "fof(a, axiom, ![X]: ?[Y]: X != Y). %%
        fof(s1, plain, ![X]: X != c, inference(sk, [status(esa), skolemize(Y,c)], [a])).
        fof(s2, plain, $false, inference(r, [status(thm)], [s1])).";
    expect(problem(independent), independent, Bad, "step s1");
}

#[test]
fn definitions_are_conservative() {
    let verdict = |definitions: &[&str]| {
        let steps = definitions
            .iter()
            .enumerate()
            .map(|(n, it)| format!("fof(d{n}, definition, {it}, introduced(definition)).\n"));
        let names: Vec<_> = (0..definitions.len()).map(|n| format!("d{n}")).collect();
        let end = format!("fof(end, plain, $false, inference(r, [status(thm)], [a, {}])).", names.join(","));
        // It has no finite model, so only the rule for definitions stands in the way.
        let axiom = "fof(a, axiom, p(c) & ~p(d) & ![X,Y]: (s(X) != c & (s(X) = s(Y) => X = Y))).";
        check(axiom, &format!("{axiom}{}{end}", steps.collect::<String>())).verdict
    };
    assert_eq!(verdict(&["n <=> ~n"]), Bad);
    assert_eq!(verdict(&["n <=> m", "m <=> ~n"]), Bad);
    for definitions in [
        &["![X]: (n <=> p(X))"][..],
        &["![X]: k = X"],
        &["n <=> p(c)", "n <=> p(d)"],
        &["![X]: (p(X) <=> $true)"],
        &["c = d"],
    ] {
        assert_eq!(verdict(definitions), Open, "{definitions:?}");
    }
}

#[test]
fn sorts_and_distinct_objects_are_kept_apart() {
    let typed = "tff(t, type, t: $tType). tff(a, axiom, ![X: t, Y: t]: X = Y). tff(b, axiom, c != d).";
    let end = "tff(end, plain, $false, inference(r, [status(thm)], [a, b])).";
    expect(typed, &format!("{typed} tff(c, type, c: t). tff(d, type, d: t). {end}"), Open, "step end");
    let small = "fof(a, axiom, ![X,Y]: X = Y).";
    let objects = r#"fof(b, plain, "x" != "y", inference(distinct, [status(thm)], []))."#;
    expect(small, &format!("{small} {objects} {end}"), Bad, "the leaves have a model");
    expect(
        &format!(r#"{small} fof(o, axiom, p("x", "y"))."#),
        &format!("{small} {objects} {end}"),
        Good,
        "all",
    );
}

#[test]
fn what_is_beyond_the_checker_is_left_open() {
    let sum = "tff(a, axiom, $round(0.5) = 7E-99999). %%\ntff(end, plain, $false, inference(evaluate, [status(thm)], [a])).";
    expect(problem(sum), sum, Open, "step end (evaluate)");
    let higher = "thf(a, axiom, $$odd). %%\nthf(end, plain, $false, inference(r, [status(thm)], [a])).";
    expect(problem(higher), higher, Open, "does not read");
}

#[test]
fn depth_and_length_take_no_more_than_memory() {
    let term = format!("{}a{}", "f(".repeat(16_000), ")".repeat(16_000));
    let problem = format!("cnf(s0, axiom, p({term})). cnf(no, axiom, ~p(X)).");
    let copies: String = (1..3000).map(|n| format!("cnf(c{n}, plain, ~p(X), c{}).", n + 1)).collect();
    let end = "cnf(c3000, plain, ~p(X), no). cnf(end, plain, $false, inference(r, [status(thm)], [s0, c1])).";
    expect(&problem, &format!("{problem}{copies}{end}"), Good, "all 3003 steps");
}

#[test]
fn a_long_chain_of_like_literals_is_followed_in_any_order() {
    let mut links = Vec::from_iter((0..150).map(|n| format!("~r(X{n},X{})", n + 1)));
    let mut random = fastrand::Rng::with_seed(1);
    let [first, second, third] = [(); 3].map(|()| {
        random.shuffle(&mut links);
        links.join(" | ") + " | ~r(a,X0) | ~r(X150,b)"
    });
    let variables = Vec::from_iter((0..=150).map(|n| format!("X{n}"))).join(",");
    let proof = format!(
        "cnf(chain, axiom, {first} | p). cnf(no, axiom, ~p). cnf(end, axiom, $false). %%
        cnf(s1, plain, {second}, inference(resolve, [status(thm)], [chain, no])).
        fof(d, definition, name <=> ![{variables}]: ({second}), introduced(definition, [new_symbols(definition,[name])], [])).
        cnf(s2, plain, {third} | ~name, inference(component, [status(thm)], [d])).
        cnf(s3, plain, $false, inference(copy, [status(thm)], [end, s1, s2]))."
    );
    expect(problem(&proof), &proof.replace("%%", ""), Good, "all 7 steps");
}

#[test]
fn a_status_may_not_say_more_than_its_proof() {
    let problem = "fof(a, axiom, p). fof(c, conjecture, p).";
    let proof =
        "fof(a, axiom, p). fof(n, negated_conjecture, ~p). cnf(e, plain, $false, inference(r, [], [a, n])).";
    for (status, verdict) in [("Theorem", Good), ("ContradictoryAxioms", Open), ("Tautology", Open)] {
        expect(problem, &format!("% SZS status {status}\n{proof}"), verdict, "confirmed");
    }
}

#[test]
fn the_habits_of_e_and_metis_are_no_faults() {
    let typed = "tff(t, type, t: $tType). tff(p, type, p: t > $o). tff(a, axiom, ![X: t]: p(X)). \
                 tff(b, axiom, ?[X: t]: ~p(X)).";
    let undeclared = "tff(s, plain, ~p(esk), inference(skolemize, [status(esa)], [b])). \
                      tff(e, plain, $false, inference(r, [status(thm)], [a, s])).";
    expect(typed, &format!("{typed} {undeclared}"), Good, "all 4");
    let problem = "fof(a, axiom, p). fof(c, conjecture, p).";
    let stripped = "fof(g, plain, p, inference(strip, [], [c])). fof(n, plain, ~p, inference(negate, [], [g])). \
                    cnf(e, plain, $false, inference(r, [], [a, n])).";
    expect(problem, &format!("{problem} {stripped}"), Good, "all 5");
    let nothing = "% SZS output start Saturation\n% SZS output end Saturation";
    expect("fof(a, axiom, p | ~p).", nothing, Good, "0 clauses");
}

#[test]
fn a_normal_form_that_would_fill_the_memory_is_not_made() {
    let term = format!("g({})", ["c"; 2000].join(","));
    let cases = (0..16).map(|n| format!("(p({term}, n{n}) & q({term}, n{n}))"));
    let distributed = Vec::from_iter(cases).join(" | ");
    let nested = (0..17).fold(format!("p({term}, c)"), |inner, n| format!("(q({term}, n{n}) <=> {inner})"));
    for formula in [distributed, format!("p({term}, c) & {nested}")] {
        let problem = format!(
            "fof(a, axiom, {formula}). fof(b, axiom, ![X, Y]: ~p(f(X), Y)). fof(c, axiom, ![X]: f(X) = X)."
        );
        let end = "fof(s, plain, $false, inference(r, [status(thm)], [a, b, c])).";
        expect(&problem, &format!("{problem} {end}"), Open, "step s ");
    }
}
