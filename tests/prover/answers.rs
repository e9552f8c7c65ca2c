//! Statuses, solutions and the uses of the prover in pipelines.

use super::desk::{Desk, GROUP, PROVER, Reply, SOCRATES, prove};

const TYPED: &str = "
    tff(s, type, s: $tType). tff(f, type, f: s > s). tff(p, type, p: s > $o).
    tff(step, axiom, ![X: s]: (p(X) <=> ~p(f(X)))).";

#[test]
fn each_answer_comes_with_a_solution_that_reads_as_tptp() {
    let cases = [
        (SOCRATES, "Theorem"),
        (GROUP, "Unsatisfiable"),
        ("fof(a, axiom, p). fof(b, axiom, ~p). fof(c, conjecture, q).", "ContradictoryAxioms"),
        ("fof(a, axiom, p(a)). fof(c, conjecture, p(b)).", "CounterSatisfiable"),
        ("cnf(a, axiom, f(X) != X).", "Satisfiable"),
        ("fof(a, axiom, $true).", "Satisfiable"),
        (&format!("{TYPED} tff(c, conjecture, ?[X: s]: p(X))."), "Theorem"),
        (&format!("{TYPED} tff(c, conjecture, ![X: s]: p(X))."), "CounterSatisfiable"),
        // Several conjectures must all follow.
        ("fof(a, axiom, p & q). fof(c, conjecture, p). fof(d, conjecture, q).", "Theorem"),
        ("fof(a, axiom, p). fof(c, conjecture, p). fof(d, conjecture, q).", "CounterSatisfiable"),
    ];
    for (problem, status) in cases {
        for arguments in ["", "--intent prove --cores 2", "--intent disprove"] {
            if arguments.ends_with("disprove") && !status.ends_with("Satisfiable") {
                continue;
            }
            let reply = prove(arguments, problem);
            assert_eq!((reply.verdict(), &*reply.err), ((status, 0), ""), "{arguments}: {problem}");
            assert_eq!(reply.after("% SZS output start "), reply.after("% SZS output end "));
            let solution = reply.parsed();
            assert_eq!(solution.formulae().len(), reply.solution().matches(").\n").count());
            let is_proof = reply.after("% SZS output start ") == ["Proof for stdin"];
            assert_eq!(is_proof, !status.ends_with("Satisfiable"));
            assert!(!is_proof || solution.formulae().last().unwrap().formula().to_string() == "$false");
        }
    }
}

#[test]
fn both_programs_name_the_problem_and_cite_its_file() {
    let desk = Desk::with(&[("in/PUZ001+1.010.p", SOCRATES)]);
    let reply = desk.run("--used-axioms in/PUZ001+1.010.p");
    assert_eq!(reply.after("% SZS status "), ["Theorem for PUZ001+1.010"]);
    assert!(reply.solution().contains("file('in/PUZ001+1.010.p', athenian)"));
    assert_eq!(reply.after("% Axioms used: "), ["[mortality, athenian]"]);
    let mut casc = desk.command(env!("CARGO_BIN_EXE_casc"), "prove --used-axioms in/PUZ001+1.010.p");
    assert_eq!(Reply::to(&mut casc, "").out, reply.out);
}

#[test]
fn what_cannot_be_attempted_gets_a_status_and_a_place() {
    let cases = [
        ("\nfof(a, axiom, p & ).", ("SyntaxError", 2)),
        ("tff(p, type, p: $i > $o).\ntff(a, axiom, p).", ("TypeError", 2)),
        ("\ninclude('missing.ax').", ("InputError", 2)),
        ("\ntff(a, conjecture, $less(1.0, 1.0e99999)).", ("Inappropriate", 1)),
        ("\nthf(a, type, vector: $i > $tType).", ("Inappropriate", 1)),
    ];
    for (problem, verdict) in cases {
        for arguments in ["", "--clausify"] {
            let reply = prove(arguments, problem);
            assert_eq!(reply.verdict(), verdict);
            assert!(reply.err.starts_with("stdin:2:"), "{}", reply.err);
        }
    }
    let desk = Desk::with(&[("a.p", SOCRATES)]);
    assert_eq!(desk.run("missing.p").verdict(), ("InputError", 2));
    for arguments in ["", "-t soon a.p", "--cores 0 a.p", "--strategy luck a.p", "--batch a.p", "--out o a.p"]
    {
        let reply = desk.run(arguments);
        assert!(reply.code == Some(2) && reply.out.is_empty() && reply.err.starts_with("error"), "{reply:?}");
    }
}

#[test]
fn includes_are_found_beside_the_problem_then_in_tptp_then_here() {
    let desk = Desk::with(&[("in/a.p", "include('x.ax'). fof(c, conjecture, p).")]);
    for (file, name) in [("x.ax", "here"), ("library/x.ax", "library"), ("in/x.ax", "beside")] {
        desk.write(file, &format!("fof({name}, axiom, p)."));
        let reply = Reply::to(desk.command(PROVER, "--used-axioms in/a.p").env("TPTP", "library"), "");
        assert_eq!(reply.after("% Axioms used: "), [format!("[{name}]")]);
    }
}

#[test]
fn a_question_is_answered() {
    let answer = |axioms: &str| {
        let reply = prove("", &format!("fof(a, axiom, {axioms}). fof(q, question, ?[X, Y]: p(X, Y))."));
        assert_eq!(reply.verdict(), ("Theorem", 0));
        reply.after("% SZS answers Tuple ").concat()
    };
    assert_eq!(answer("p(a, f(b))"), "[[a,f(b)]|_] for stdin");
    let either = answer("p(a, b) | p(c, d)");
    assert!(["[([a,b]|[c,d])|_] for stdin", "[([c,d]|[a,b])|_] for stdin"].contains(&&*either), "{either}");
}

#[test]
fn clauses_can_be_piped_back_in() {
    let cases = [
        (SOCRATES, "ListOfCNF", "Unsatisfiable"),
        ("fof(c, conjecture, (![X]: ?[Y]: r(X, Y)) => ?[Y]: ![X]: r(X, Y)).", "ListOfCNF", "Satisfiable"),
        (
            &format!("{TYPED} tff(c, conjecture, ![X: s]: (p(X) => p(f(f(X)))))."),
            "ListOfTFF",
            "Unsatisfiable",
        ),
    ];
    for (problem, form, status) in cases {
        let clauses = prove("--clausify", problem);
        assert_eq!(clauses.verdict(), ("Success", 0));
        assert_eq!(clauses.after("% SZS output start "), [format!("{form} for stdin")]);
        assert_eq!(prove("", &clauses.out).verdict(), (status, 0));
    }
}

#[test]
fn a_seed_or_the_printed_strategy_replays_a_proof() {
    let proofs = ["--seed 0", "--seed 1", "--seed 2 --cores 2", "--seed 3"].map(|arguments| {
        let first = prove(arguments, GROUP);
        assert!(arguments.contains("cores") || prove(arguments, GROUP).out == first.out);
        let replay = Desk::with(&[]);
        let again =
            Reply::to(replay.command(PROVER, "- --strategy").args(first.after("% Strategy: ")), GROUP);
        assert_eq!(again.out, first.out);
        first.out
    });
    assert_ne!(proofs[0], proofs[1]);
}

#[test]
fn statistics_are_comments_and_come_on_request() {
    let reply = prove("--statistics", GROUP);
    assert!(reply.after("% Slice ").last().unwrap().contains("Answered"));
    assert_eq!(reply.figure("Proof steps"), reply.parsed().formulae().len() as f64);
    assert!(reply.figure("Peak memory") > 0.0);
    assert!(prove("", GROUP).after("% Slice ").is_empty());
}

#[test]
fn an_empty_problem_and_a_free_variable_get_a_warning() {
    let empty = prove("", "");
    assert_eq!((empty.verdict(), &*empty.err), (("Satisfiable", 0), "warning: stdin has no formulae\n"));
    empty.parsed();
    let reply = prove("", "fof(c, conjecture, ![X]: p(X) => q(X)).");
    assert_eq!(reply.verdict(), ("CounterSatisfiable", 0));
    assert_eq!(reply.err, "warning: stdin:1:36: `X` is not bound by a quantifier\n");
    assert_eq!(prove("", SOCRATES).err, "");
}

#[test]
fn a_later_flag_replaces_one_that_a_wrapper_gave() {
    assert_eq!(prove("--memory-limit 1 --memory-limit 500", SOCRATES).verdict(), ("Theorem", 0));
}

#[test]
fn an_answer_has_no_name_for_a_term_of_the_goal() {
    let problem =
        "fof(a, axiom, ![X]: (r(X) => p(X,X))). fof(b, axiom, r(f(a))). fof(c, question, ?[X]: p(X,f(a))).";
    assert_eq!(
        prove("--strategy name-goal=true", problem).after("% SZS answers Tuple "),
        ["[[f(a)]|_] for stdin"]
    );
}

#[test]
fn a_proof_too_long_to_print_is_given_up() {
    let chain: String = (0..40).map(|i| format!("cnf(c, axiom, ~p{i}(X) | p{}(f(X,X))).", i + 1)).collect();
    let problem = chain + "cnf(first, axiom, p0(a)). cnf(last, axiom, ~p40(X)).";
    assert_eq!(prove("--strategy engine=instantiation", &problem).verdict(), ("GaveUp", 1));
}

#[test]
fn a_misspelt_role_is_bad_input() {
    assert_eq!(prove("", "fof(c, conjeture, q).").verdict(), ("InputError", 2));
}

#[test]
fn a_first_mistake_gets_its_remedy() {
    let desk = Desk::with(&[
        ("a.p", "include('Axioms/SET001+0.ax')."),
        ("b.p", "fof(a, conjecture, ![X]: $sum(X, 0) = X)."),
        ("c.cnf", "p cnf 1 1\n1 0\n"),
        ("d.smv", "MODULE main"),
    ]);
    for (file, remedy) in
        [("a.p", "$TPTP"), ("b.p", "`tff`"), ("c.cnf", "`casc solve`"), ("d.smv", "`casc bmc`")]
    {
        let reply = Reply::to(desk.command(PROVER, file).env_remove("TPTP"), "");
        assert!(reply.err.contains(remedy), "{}", reply.err);
    }
}

#[test]
fn the_smallest_bol_loop_that_is_no_group_has_eight_elements() {
    let bol = "cnf(a, axiom, m(e,X) = X). cnf(b, axiom, m(X,e) = X).
        cnf(c, axiom, m(X,l(X,Y)) = Y). cnf(d, axiom, l(X,m(X,Y)) = Y).
        cnf(e, axiom, m(r(X,Y),Y) = X). cnf(f, axiom, r(m(X,Y),Y) = X).
        cnf(bol, axiom, m(X,m(Y,m(X,Z))) = m(m(X,m(Y,X)),Z)).
        cnf(goal, negated_conjecture, m(m(a,b),c) != m(a,m(b,c))).";
    let desk = Desk::with(&[("bol.p", bol)]);
    let mut command = desk.command(PROVER, "bol.p --strategy");
    let reply = Reply::to(command.arg("engine=models symmetry=terms evaluate=true"), "");
    assert_eq!(reply.verdict(), ("Satisfiable", 0));
    assert_eq!(reply.solution().lines().nth(1).unwrap().matches(" | ").count() + 1, 8, "{}", reply.out);
    let check = Reply::to(&mut desk.command(env!("CARGO_BIN_EXE_casc"), "check bol.p -"), &reply.out);
    assert_eq!(check.verdict(), ("VerifiedGood", 0));
}
