//! Problem files: how they are found, refused, and handed out.

use super::{CNF, SMT, race};
use crate::arena::{Arena, assert_has, list};

/// What an entrant is given for this file.
fn handed_out(head: &str, file: &str, text: &str) -> String {
    let arena = Arena::new();
    arena.write(file, text);
    race(&arena, head, "mine", &[file], &[("spy", "cat $1 > $2/seen")]);
    arena.read("seen")
}

#[test]
fn a_script_asks_only_its_last_question_and_hides_its_status() {
    let script = "\u{feff}(set-option :print-success true)(set-logic QF_BV)(declare-const x (_ BitVec 2))\r
        (push 2)(declare-const y Bool)(assert y)(set-info :status unsat)(check-sat)(get-proof)(pop 1)
        (assert (= x #b01)) (set-info :status sat) ; sat\n(check-sat)(assert false)(exit)(check-sat)";
    assert_eq!(
        handed_out("", "a.SMT2", script),
        "(set-option :produce-models true)\n(set-logic QF_BV)\n(declare-const x (_ BitVec 2))\n\
         (assert (= x #b01))\n(check-sat)\n(get-model)\n(exit)\n"
    );
    let arena = Arena::new();
    arena.write("lib/last.smt2", script);
    arena.write("lib/stale.smt2", "(set-info :status sat)(check-sat)(assert false)(check-sat)");
    let problems = arena.json("problems --tptp lib --division SMTLIB");
    assert!(problems[0]["class"] == "SMTLIB_SAT" && problems[1]["status"].is_null(), "{problems}");
}

#[test]
fn clauses_are_handed_out_plain() {
    for odd in [
        format!("c mine\n{CNF}"),
        format!("\u{feff}{CNF}"),
        CNF.replace('\n', "\r\n"),
        format!("{CNF}%\n0\n"),
    ] {
        assert_eq!(handed_out("", "a.cnf", &odd), CNF);
    }
}

#[test]
fn scrambling_shuffles_and_keeps_what_depends_on_order() {
    let units: String = (1..=30).map(|variable| format!("{variable} 0\n")).collect();
    let problem = format!("c status: sat\np cnf 30 30\n{units}");
    let [copy, same, other] =
        [1, 1, 2].map(|seed| handed_out(&format!("scramble = true\nseed = {seed}"), "a.cnf", &problem));
    assert!(copy == same && copy != other && copy.starts_with("p cnf 30 30\n") && copy.contains('-'));
    let mut variables: Vec<u32> =
        copy.lines().skip(1).map(|it| it.trim_start_matches('-')[..2].trim().parse().unwrap()).collect();
    variables.sort_unstable();
    assert_eq!(variables, Vec::from_iter(1..=30));

    let pairs: String = (0..9).map(|at| format!("(declare-const p{at} Bool)(assert p{at})")).collect();
    let script = format!("(assert (! true :named t))(define-fun u () Bool t){pairs}(check-sat)");
    let copy = handed_out("scramble = true", "a.smt2", &script);
    let lines: Vec<_> = copy.lines().collect();
    assert_eq!(lines[2..4], ["(assert (! true :named t))", "(define-fun u () Bool t)"]);
    assert!(
        lines[13..22].iter().all(|it| it.starts_with("(assert p")) && !lines[13..22].is_sorted(),
        "{copy}"
    );
}

#[test]
#[ignore = "needs bubblewrap"]
fn an_isolated_entrant_cannot_see_a_status() {
    let arena = Arena::new();
    arena.write("a.cnf", format!("c status: sat\n{CNF}"));
    let spy = "grep -q 'p cnf' $1 && ! grep -q status $1 $2/a.cnf && exit 10";
    assert_eq!(
        race(&arena, "isolation = true", "DIMACS", &["a.cnf"], &[("spy", spy)])["systems"][0]["solved"],
        1
    );
}

#[test]
fn a_division_has_one_language() {
    let arena = Arena::new();
    arena.write("all/a.cnf", CNF);
    arena.write("all/a.smt2", SMT);
    arena.write("all/quantified.cnf", "p cnf 1 1\na 1 0\n1 0\n");
    arena.write("all/clauses.cnf", "cnf(a, axiom, p).\n");
    for (division, expected) in
        [("DIMACS", "a"), ("SMTLIB", "a"), ("QDIMACS", "quantified"), ("EPR", "clauses")]
    {
        for source in ["problems = ['all']", "from = 'all'"] {
            arena.write("cup.toml", format!("[[division]]\nname = '{division}'\n{source}"));
            let plan = arena.json("run cup.toml --dry-run");
            let problems = list(&plan["divisions"][0], "problems");
            assert!(problems.len() == 1 && problems[0]["name"] == expected, "{division}: {plan}");
        }
    }
    arena.cup("", &["theorem.p", "all/a.cnf"], &[]);
    assert_has(&arena.refusal("run cup.toml"), "a.cnf is DIMACS; give each language a division of its own");
    assert_has(&arena.refusal("try E all/a.cnf"), "E cannot attempt a: it reads no DIMACS");
}

#[test]
fn a_malformed_problem_is_refused_with_its_place() {
    let arena = Arena::new();
    for (file, text, message) in [
        ("a.cnf", "p cnf 2 1\n1 3 0\n", "a.cnf:2:3"),
        ("a.qdimacs", "p cnf 2 1\na 1 1 0\n1 0\n", "a.qdimacs:2:5"),
        ("a.smt2", "(check-sat)\n(assert (", "a.smt2:2:1"),
        ("a.smt2", "(push 1)\n(pop 2)(check-sat)", "a.smt2:2:1: this pops more"),
        ("a.smt2", "(set-info :status maybe)(check-sat)", "a.smt2:1:1: a status is"),
        ("a.smt2", "(assert true)", "has no `(check-sat)`"),
    ] {
        arena.write(file, text);
        arena.cup("", &[file], &[("any", "true")]);
        assert_has(&arena.refusal("run cup.toml"), message);
    }
}

#[test]
fn a_fault_that_only_the_entrants_meet_is_traced_to_the_problem() {
    let arena = Arena::new();
    arena.write("a.smt2", "; Line 3 here is another in the copy.\n\n(assert (> y 2))\n(check-sat)\n");
    arena.write("b.smt2", SMT);
    arena.cup("", &["a.smt2", "b.smt2"], &[("any", "exit 1")]);
    let notes = arena.notes("run cup.toml");
    assert_has(&notes, "the errors on a may be the problem's fault: ");
    assert!(notes.contains("/a.smt2:3:12: ") && !notes.contains("errors on b"), "{notes}");
}

#[test]
fn each_language_has_statistics() {
    let arena = Arena::new();
    arena.write("all/a.smt2", SMT);
    arena.write("all/b.qdimacs", "p cnf 3 1\na 1 2 0\n1 2 3 0\n");
    let problems = &arena.json("stats all")["problems"];
    assert_eq!(
        [&problems[0]["assertions"], &problems[0]["comparisons"], &problems[0]["other_constants"]],
        [2.0, 2.0, 1.0]
    );
    assert_eq!(
        [&problems[1]["blocks"], &problems[1]["universals"], &problems[1]["ternary"]],
        [2.0, 2.0, 1.0]
    );
}

#[test]
fn compressed_problems_are_called_so() {
    let arena = Arena::new();
    arena.write("packed/a.cnf.gz", b"\x1f\x8b\x08\x00");
    arena.write("a.out", "s UNSATISFIABLE\n");
    let in_folder = "holds no problem file; compressed ones must be unpacked first";
    let by_name = "a.cnf.gz:1:1: the file is compressed with gzip: unpack it first";
    for (source, message) in [
        ("problems = ['packed/*.gz']", by_name),
        ("problems = ['packed']", in_folder),
        ("from = 'packed'", in_folder),
    ] {
        arena.write(
            "cups/cup.toml",
            format!("[[division]]\nname = 'DIMACS'\n{}", source.replace("'p", "'../p")),
        );
        assert_has(&arena.refusal("run cups/cup.toml"), message);
    }
    assert_has(&arena.refusal("check packed/a.cnf.gz a.out"), by_name);
    assert_has(&arena.refusal("stats packed/a.cnf.gz"), by_name);
}
