//! Saturations: right ones, damaged ones, and forged ones for clauses that have no model.

use checker::Verdict::{Bad, Good, Open};
use fastrand::Rng;

use super::{check, edited, expect};
use crate::arena::{Arena, reply};

const ORDERING: &str = "ordering(kbo,plain,[symbol(e,0,1),symbol(m,2,1),symbol(i,1,0)])";
const GROUP: &str =
    "cnf(a, axiom, m(e,X) = X). cnf(b, axiom, m(i(X),X) = e). cnf(c, axiom, m(m(X,Y),Z) = m(X,m(Y,Z))).";
/// Knuth and Bendix's completion of it.
const RULES: [&str; 10] = [
    "m(e,X) = X",
    "m(X,e) = X",
    "m(i(X),X) = e",
    "m(X,i(X)) = e",
    "i(e) = e",
    "i(i(X)) = X",
    "m(i(X),m(X,Y)) = Y",
    "m(X,m(i(X),Y)) = Y",
    "m(m(X,Y),Z) = m(X,m(Y,Z))",
    "i(m(X,Y)) = m(i(Y),i(X))",
];

fn block(statements: &str) -> String {
    format!("% SZS output start Saturation\n{statements}\n% SZS output end Saturation")
}

fn statements<'c>(clauses: impl IntoIterator<Item = &'c str>, info: &str) -> String {
    clauses
        .into_iter()
        .zip(1..)
        .map(|(clause, at)| format!("cnf(k{at}, plain, {clause}, unknown, [{info}]).\n"))
        .collect()
}

#[test]
fn each_rule_of_a_complete_system_is_needed() {
    let info = format!("final,{ORDERING}");
    let whole = block(&statements(RULES, &info));
    expect(GROUP, &whole, Good, "is saturated");
    for rule in RULES {
        let others = RULES.into_iter().filter(|&it| it != rule);
        expect(GROUP, &block(&statements(others, &info)), Open, "was not shown to be redundant");
    }
    expect(GROUP, &edited(&whole, "symbol(i,1,0)", "symbol(i,1,1)"), Open, "was not shown to be redundant");
    expect(
        GROUP,
        &edited(&whole, "symbol(m,2,1),symbol(i,1,0)", "symbol(i,1,0),symbol(m,2,1)"),
        Open,
        "not well founded",
    );
    expect(GROUP, &edited(&whole, "final,", "final,selected(1),"), Open, "no negative literal");
    expect(
        &format!("{GROUP} cnf(d, axiom, m(X,Y) = m(Y,X))."),
        &whole,
        Open,
        "the axiom d: it was not shown",
    );
}

#[test]
fn without_an_ordering_a_plain_one_or_a_small_model_has_to_do() {
    let problem = "fof(a, axiom, ?[X]: p(X)). fof(goal, conjecture, ![X]: p(X)).";
    expect(problem, &block("cnf(a, plain, p(a)). cnf(b, plain, ~p(b))."), Good, "covers the problem's 2");
    expect(problem, &block("cnf(a, plain, p(a))."), Open, "the negated conjecture: it was not shown");
    expect(problem, &block("cnf(a, plain, p(a)). cnf(b, plain, ~p(X))."), Bad, "contradict");
    let infinite = "cnf(a, axiom, s(X) != z). cnf(b, axiom, s(X) != s(Y) | X = Y).";
    expect(infinite, &block(infinite), Good, "is saturated");
    expect(GROUP, &block(GROUP), Good, "has a model of size 1");
}

#[test]
fn distinct_objects_stay_apart() {
    let problem = r#"cnf(a, axiom, X = c). cnf(b, axiom, p("a","b"))."#;
    let output = block(&statements(["X = Y", "p(X,Y)"], "final,ordering(kbo,plain,[])"));
    expect(problem, &output, Open, "distinct objects");
}

#[test]
fn many_units_are_checked_by_an_index() {
    let units: Vec<_> = (0..4000).map(|it| format!("f(a{it}) = b{it}")).collect();
    let problem = statements(units.iter().map(String::as_str), "");
    expect(&problem, &block(&problem), Good, "is saturated");
}

fn random_term(rng: &mut Rng, depth: u8) -> String {
    match rng.u8(..if depth == 0 { 4 } else { 7 }) {
        leaf @ 0..4 => ["X", "Y", "a", "b"][usize::from(leaf)].into(),
        4 => format!("g({},{})", random_term(rng, depth - 1), random_term(rng, 0)),
        _ => format!("f({})", random_term(rng, depth - 1)),
    }
}

fn random_clause(rng: &mut Rng, has_equality: bool) -> String {
    let literal = |rng: &mut Rng| {
        let (s, t, positive) = (random_term(rng, 2), random_term(rng, 1), rng.bool());
        match rng.u8(..if has_equality { 5 } else { 3 }) {
            0 => format!("{}r({s},{t})", if positive { "" } else { "~" }),
            at @ 1..3 => format!("{}p{at}({t})", if positive { "" } else { "~" }),
            _ => format!("{s} {} {t}", if positive { "=" } else { "!=" }),
        }
    };
    Vec::from_iter((0..[1, 1, 2, 2, 3][rng.usize(..5)]).map(|_| literal(rng))).join(" | ")
}

/// Adds random clauses until the prover refutes them. The saturations on the way are good, and nothing that is made
/// of the last one is.
#[test]
fn no_mutant_is_good_for_clauses_without_a_model() {
    let rounds = std::env::var("MUTANTS").map_or(40, |count| count.parse().unwrap());
    let (arena, mut rng, mut confirmed, mut open, mut mutants) = (Arena::new(), Rng::with_seed(19), 0, 0, 0);
    for round in 0..rounds {
        let options = [
            "order=lpo",
            "selection=maximal",
            "dual=true",
            "dual=true selection=unique",
            "pure=true",
            "unfold=true",
            "eliminate=true",
            "blocked=true",
            "split=generated",
        ];
        let options: Vec<_> = options.into_iter().filter(|_| rng.bool()).collect();
        let strategy = format!("engine=saturation inferences=1 {}", options.join(" "));
        let (mut clauses, mut last) = (Vec::<String>::new(), String::new());
        let problem = loop {
            clauses.extend((0..2).map(|_| random_clause(&mut rng, round % 3 > 0)));
            let problem = statements(clauses.iter().map(String::as_str), "");
            arena.write("random.p", &problem);
            let (_, output, errors) =
                reply(arena.casc("prove --time-limit 1 random.p --strategy").arg(&strategy));
            assert!(output.contains("SZS status"), "{errors}");
            if !output.contains("start Saturation") {
                break output.contains("status Unsatisfiable").then_some(problem);
            }
            let report = check(&problem, &output);
            assert_ne!(report.verdict, Bad, "{output}");
            *if report.verdict == Good { &mut confirmed } else { &mut open } += 1;
            last = output;
        };
        let Some(problem) = problem.filter(|_| !last.is_empty()) else { continue };
        let new = || clauses[clauses.len() - 2..].iter().map(String::as_str);
        let with = |more: String| last.replace("% SZS output end", &format!("{more}% SZS output end"));
        let mut forgeries =
            vec![with(statements(new(), "final") + &statements(new(), "input").replace("(k", "(j"))];
        forgeries.extend(
            ["input,removed(0)", "input,removed(1)", "input,removed(99)"]
                .map(|info| with(statements(new(), info))),
        );
        forgeries.extend((0..8).map(|_| {
            let stated = |(at, clause)| {
                format!(
                    "cnf(k{at}, plain, {clause}, unknown, [input,removed({})]).\n",
                    rng.usize(..clauses.len())
                )
            };
            block(
                &(clauses.iter().enumerate().map(stated).collect::<String>()
                    + "cnf(t, plain, $true, unknown, [final])."),
            )
        }));
        for forgery in forgeries {
            let (lines, at) = (Vec::from_iter(forgery.lines()), rng.usize(2..forgery.lines().count() - 1));
            for mutant in [[&lines[..at], &lines[at + 1..]].concat().join("\n"), forgery.clone()] {
                assert_ne!(check(&problem, &mutant).verdict, Good, "{problem}\n{mutant}");
                mutants += 1;
            }
        }
    }
    println!("{confirmed} saturations were confirmed, {open} left open; none of {mutants} mutants was good");
    assert!(
        confirmed > 2 * rounds && open * 20 < confirmed && mutants > 5 * rounds,
        "{confirmed} {open} {mutants}"
    );
}

#[test]
fn a_saturation_shows_no_finite_model() {
    let infinite = "cnf(a, axiom, s(X) != z). cnf(b, axiom, p(s(X)) = X).";
    let output = |status| format!("% SZS status {status}\n{}", block(infinite));
    expect(infinite, &output("Satisfiable"), Good, "is saturated");
    expect(infinite, &output("FinitelySatisfiable"), Open, "says more");
}
