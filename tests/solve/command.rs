//! Conventions, limits and bad input.

use std::fs::File;

use super::{dimacs, pigeons, said, solve};
use crate::arena::{Arena, assert_has};

#[test]
fn each_field_gets_its_own_kind_of_answer() {
    let arena = Arena::new();
    for (name, text, status, answer) in [
        ("a.cnf", "p cnf 3 2\n1 0\n-1 2 0\n", 10, "s SATISFIABLE\nv 1 2 -3 0\n"),
        ("a.CNF", "p cnf 0 0\n", 10, "s SATISFIABLE\nv 0\n"),
        ("a.cnf", "p cnf 200000000 1\n199999999 0\n", 10, "s SATISFIABLE\nv 199999999 0\n"),
        ("a.dimacs", "p cnf 1 1\n0\n", 20, "s UNSATISFIABLE\n"),
        ("a.qdimacs", "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0\n", 10, "s cnf 1 2 2\n"),
        ("a.qdimacs", "p cnf 2 2\na 2 0\n1 2 0\n-1 -2 0\n", 20, "s cnf 0 2 2\n"),
        ("a.qdimacs", "p cnf 2 1\ne 1 0\na 2 0\n1 2 0\n", 10, "s cnf 1 2 1\nV 1 0\n"),
        ("a.qdimacs", "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-2 0\n", 20, "s cnf 0 2 2\nV -1 0\n"),
        ("a.smt2", "(declare-const x Int) (assert (< 0 x 1)) (check-sat)", 0, "unsat\n"),
    ] {
        assert_eq!(solve(&arena, name, text), (status, answer.into()), "{text}");
    }
}

#[test]
fn standard_input_needs_its_format() {
    let arena = Arena::new();
    arena.write("a", "(check-sat)");
    let input = File::open(arena.path("a")).unwrap();
    assert_eq!(
        said(arena.casc("solve --format smtlib -").stdin(input).output().unwrap()),
        (0, "sat\n".into())
    );
    assert_has(&arena.refusal("solve -"), "give --format");
    assert_has(&arena.refusal("solve missing.cnf"), "cannot read missing.cnf");
}

#[test]
fn a_fault_gets_its_place_and_no_answer_however_late() {
    let arena = Arena::new();
    for (name, text, fault) in [
        ("a.cnf", &b"p cnf 1 3\n1 0\n-1 0\n1"[..], "a.cnf:4:2: the last clause lacks its closing 0"),
        ("a.cnf", b"p cnf 1 1\na 1 0\n1 0", "a.cnf:2:1: a quantifier"),
        ("a.cnf", b"\x1f\x8b\x08\x00", "a.cnf:1:1: the file is compressed with gzip"),
        ("a.cnf.gz", b"\x1f\x8b\x08\x00", "a.cnf.gz:1:1: the file is compressed with gzip"),
        ("a.smt2.xz", b"\xfd7zXZ\x00", "a.smt2.xz:1:1: the file is compressed with xz"),
        ("a.qdimacs", b"p cnf 1 2\ne 1 0\n0\n2 0", "a.qdimacs:4:1: the variable `2` is beyond"),
        ("a.smt2", b"(check-sat)\n(assert 1)", "a.smt2:2:9: expected a term of sort `Bool`"),
        ("a.smt2", b"(check-sat) (assert (= #b1 #b0))", "a.smt2:1:24: bit vectors are not supported"),
    ] {
        assert_eq!(solve(&arena, name, text), (2, String::new()));
        assert_has(&arena.refusal(&format!("solve {name}")), fault);
    }
}

#[test]
fn the_time_limit_brings_no_answer() {
    let (arena, clauses) = (Arena::new(), pigeons(20));
    let literal = |&it: &i32| if it > 0 { format!(" p{it}") } else { format!(" (not p{})", -it) };
    let assertion =
        |clause: &Vec<i32>| format!("(assert (or{}))", String::from_iter(clause.iter().map(literal)));
    let script =
        (1..=420).map(|it| format!("(declare-const p{it} Bool)")).chain(clauses.iter().map(assertion));
    for (name, text, answer) in [
        ("a.cnf", dimacs(420, "", &clauses), "s UNKNOWN\n"),
        ("a.qdimacs", dimacs(420, "", &clauses), "s cnf -1 420 4221\n"),
        (
            "a.smt2",
            String::from_iter(script) + "(check-sat) (get-info :reason-unknown)",
            "unknown\n(:reason-unknown timeout)\n",
        ),
    ] {
        arena.write(name, text);
        assert_eq!(arena.stdout(&format!("solve --time-limit 0.1 {name}")), answer);
    }
}
