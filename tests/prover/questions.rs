//! Answers to questions, beyond the one that a first-order proof gives.

use super::desk::prove;

const MEN: &str = "fof(a, axiom, ![X]: (man(X) => mortal(X))). fof(b, axiom, man(s)). fof(c, axiom, man(p)).";

#[track_caller]
fn answers(arguments: &str, problem: &str) -> Vec<String> {
    let reply = prove(arguments, problem);
    assert_eq!(reply.code, Some(0), "{reply:#?}");
    let tuples = reply
        .out
        .lines()
        .filter_map(|line| Some(line.split_once(" SZS answers Tuple [")?.1.split_once("|_]")?.0));
    let mut tuples = Vec::from_iter(tuples.map(String::from));
    tuples.sort();
    tuples
}

#[test]
fn a_conjecture_is_a_question_on_request() {
    let problem = "fof(a, axiom, man(s)). fof(g, conjecture, ?[X]: man(X)).";
    assert_eq!(answers("", problem), [""; 0]);
    for flags in ["--question", "--compat vampire -qa plain", "--compat eprover --conjectures-are-questions"]
    {
        assert_eq!(answers(flags, problem), ["[s]"]);
    }
    assert_eq!(answers("--compat vampire -qa off", &problem.replace("conjecture", "question")), [""; 0]);
}

#[test]
fn each_further_answer_is_given_once() {
    let problem = format!("{MEN} fof(d, axiom, ?[X]: man(X) | q). fof(g, question, ?[X]: mortal(X)).");
    assert_eq!(answers("", &problem).len(), 1);
    for flags in ["--answers 2", "--answers 9", "--compat eprover --answers=2", "--compat eprover --answers"]
    {
        assert_eq!(answers(flags, &problem), ["[p]", "[s]"]);
    }
    let numbers =
        "fof(a, axiom, n(z)). fof(b, axiom, ![X]: (n(X) => n(s(X)))). fof(g, question, ?[X]: n(X)).";
    assert_eq!(answers("--answers 3", numbers), ["[s(s(z))]", "[s(z)]", "[z]"]);
    assert!(answers("--answers 1000000 -t 3", numbers).len() > 3);
}

#[test]
fn an_answer_literal_is_false_and_reports_its_arguments() {
    assert_eq!(answers("", "cnf(a, axiom, p(a)). cnf(g, negated_conjecture, ~p(X) | $answer(X))."), ["[a]"]);
    let problem = format!("{MEN} fof(g, negated_conjecture, ![X]: (mortal(X) => $answer(X, f(X)))).");
    assert_eq!(answers("--answers 2", &problem), ["[p,f(p)]", "[s,f(s)]"]);
    assert_eq!(prove("", "cnf(g, negated_conjecture, ~p(X) | $answer(X)).").verdict(), ("Satisfiable", 0));
    assert_eq!(prove("", "cnf(g, negated_conjecture, ~$answer(a)).").verdict(), ("Inappropriate", 1));
}

#[test]
fn a_translated_problem_has_answers_too() {
    let men = "thf(t, type, h: $tType). thf(c, type, s: h). thf(d, type, p: h). thf(m, type, m: h > $o). thf(a, axiom, m @ s).";
    assert_eq!(answers("", &format!("{men} thf(g, question, ?[X: h]: (m @ X)).")), ["[s]"]);
    assert_eq!(
        answers("--answers 5", &format!("{men} thf(b, axiom, m @ p). thf(g, question, ?[X: h]: (m @ X)).")),
        ["[p]", "[s]"]
    );
    let function = format!("{men} thf(g, question, ?[F: h > h]: ![X: h]: ((F @ X) = X)).");
    assert_eq!(answers("", &function), ["[(^ [X0: h] : X0)]"]);
    let polymorphic = "tff(p, type, p: !>[A: $tType]: (A > $o)). tff(a, axiom, p($int, 7)). tff(g, question, ?[X: $int]: p($int, X)).";
    assert_eq!(answers("", polymorphic), ["[7]"]);
}
