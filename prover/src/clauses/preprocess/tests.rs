use fastrand::Rng;

use super::*;
use crate::clauses::InputClause;
use crate::clauses::interpretation::oracle::{has_small_model, random_problem};
use crate::logic::{Literal, Sort, Term};
use crate::testing::unlimited;

const NONE: Options = Options {
    conditionals: false,
    pure: false,
    unused_definitions: false,
    unfold: false,
    blocked: false,
    eliminate: false,
};
const CONDITIONALS: Options = Options { conditionals: true, ..NONE };
const PURE: Options = Options { pure: true, ..NONE };
const UNUSED: Options = Options { unused_definitions: true, ..NONE };
const UNFOLD: Options = Options { unfold: true, ..NONE };
const BLOCKED: Options = Options { blocked: true, ..NONE };
const ELIMINATE: Options = Options { eliminate: true, ..NONE };
const ALL: Options = Options {
    conditionals: true,
    pure: true,
    unused_definitions: true,
    unfold: true,
    blocked: true,
    eliminate: true,
};

fn after(options: &Options, clauses: &[&str]) -> Vec<String> {
    let mut cnf =
        Cnf::parse(&clauses.iter().map(|clause| format!("cnf(a, axiom, {clause}).")).collect::<String>());
    preprocess(&mut cnf, options, &mut unlimited()).unwrap();
    assert_eq!(cnf.models_changed, !options.keeps_models() && cnf.texts() != clauses);
    cnf.texts()
}

fn stays(options: &Options, clauses: &[&str]) {
    assert_eq!(after(options, clauses), clauses);
}

#[test]
fn purity_cascades() {
    assert_eq!(after(&PURE, &["p(X) | ~q(X)", "q(a) | r", "r | s", "~r | ~s"]), ["r | s", "~r | ~s"]);
}

#[test]
fn distinct_objects_outlive_their_clauses() {
    assert_eq!(after(&PURE, &["X = Y", r#"p("a","b")"#]), ["X0 = X1", r#""a" != "b""#]);
    stays(&UNFOLD, &[r#""a" = "b""#]);
}

#[test]
fn the_answer_predicate_is_not_pure() {
    let options = crate::clauses::clausify::Options { answers: true, ..Default::default() };
    let mut cnf = Cnf::parse_with("fof(a, axiom, p(a)). fof(q, question, ? [X] : p(X)).", &options);
    preprocess(&mut cnf, &ALL, &mut unlimited()).unwrap();
    assert_eq!(cnf.clauses.iter().map(|clause| clause.literals.len()).collect::<Vec<_>>(), [1]);
}

#[test]
fn unused_definitions_cascade() {
    assert_eq!(
        after(&UNUSED, &["f(X) = g(X,X)", "h(X,a) = g(a,Y)", "k(X) = f(f(X))"]),
        ["h(X0,a) = g(a,X1)"]
    );
}

#[test]
fn definitions_unfold() {
    let clauses = ["f(X) = g(X,X)", "c = f(h(a))", "p(f(f(Y)),c)"];
    assert_eq!(after(&UNFOLD, &clauses), ["p(g(g(X0,X0),g(X0,X0)),g(h(a),h(a)))"]);
    stays(&UNFOLD, &["f(X0,X0) = g(a)", "h(X0) = g(h(X0))", "k(X0) = f(X1,a)"]);
}

#[test]
fn unfolding_does_not_blow_up() {
    let deep = format!("p({}a{})", "f(".repeat(40), ")".repeat(40));
    stays(&UNFOLD, &["f(X0) = g(X0,X0)", &deep]);
}

#[test]
fn conditionals_become_conditions() {
    let clauses = ["i(X,X,Y,Z) = Y", "Y = j(X,X,Y,Z)", "i(f(X),a,j(g(X),b,h(X),c),c) = c", "h(a) != c"];
    assert_eq!(after(&CONDITIONALS, &clauses), ["h(a) != c", "f(X0) != a | g(X0) != b | h(X0) = c"]);
}

#[test]
fn a_conditional_with_any_other_use_stays() {
    for other in [
        "i(a,b,c,d) = e",
        "i(a,b,c,d) != d",
        "i(i(a,b,c,d),b,c,d) = d",
        "i(a,b,f(i(a,b,c,d)),d) = d",
        "i(a,b,c,i(a,b,c,d)) = i(a,b,c,d)",
        "p(i(a,b,c,d))",
    ] {
        stays(&CONDITIONALS, &["i(X0,X0,X1,X2) = X1", "i(a,b,c,e) = e", other]);
    }
    stays(&CONDITIONALS, &["i(X0,X0,X0,X1) = X0", "i(a,b,c,d) = d"]);
    stays(&CONDITIONALS, &["i(X0,X0,X1,X1) = X1", "i(a,b,c,d) = d"]);
}

#[test]
fn blocking_heeds_equality() {
    assert!(after(&BLOCKED, &["p(a)", "~p(b)"]).is_empty());
    stays(&BLOCKED, &["p(a)", "~p(b)", "a = b"]);
    assert_eq!(after(&BLOCKED, &["p(X) | ~q(X)", "~p(X) | q(X)", "q(a)", "~q(b)", "a = b"]).len(), 3);
}

#[test]
fn blocking_heeds_factors() {
    stays(&BLOCKED, &["p(X0,X1) | p(X1,X0)", "~p(X0,X1) | ~p(X1,X0)"]);
}

#[test]
fn elimination_heeds_equality() {
    assert_eq!(after(&ELIMINATE, &["p(f(X),X) | X != c", "~p(f(a),Y)", "~p(Y,Y)"]), ["a != c"]);
    assert_eq!(after(&ELIMINATE, &["p(f(a))", "~p(f(b))", "a = b"]), ["a = b", "f(a) != f(b)"]);
    stays(&ELIMINATE, &["p(a)", "~p(X0) | p(f(X0))", "~p(f(f(a)))"]);
}

#[test]
fn each_technique_keeps_satisfiability() {
    for options in [PURE, UNUSED, UNFOLD, BLOCKED, ELIMINATE, ALL] {
        let mut changed = [0; 2];
        for seed in 0..6000 {
            let functions = seed % 2 == 0;
            let mut cnf = random_problem(&mut Rng::with_seed(seed), functions);
            if functions {
                // With an equation about, the techniques keep the sizes of models, which the oracle needs.
                let [x, y] = [0, 1].map(|index| Term::variable(index, Sort::INDIVIDUAL));
                let literals = vec![Literal::equation(true, x, y), Literal::equation(false, x, y)];
                cnf.clauses.push(InputClause { literals, ..cnf.clauses[0] });
            }
            let mut result = cnf.clone();
            preprocess(&mut result, &options, &mut unlimited()).unwrap();
            if (result.models_changed || !result.pure.is_empty())
                && let (Some(before), Some(after)) = (has_small_model(&cnf), has_small_model(&result))
            {
                assert_eq!(
                    before,
                    after,
                    "seed {seed}, {options:?}: {:?} to {:?}",
                    cnf.texts(),
                    result.texts()
                );
                changed[usize::from(before)] += 1;
            }
        }
        assert!(changed.iter().all(|&count| count >= 5), "{options:?}: {changed:?}");
    }
}
