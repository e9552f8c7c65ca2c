//! Proofs of unsatisfiability in DRAT and LRAT.

use checker::Checker;
use checker::Verdict::{Bad, Good, Open};
use fastrand::Rng;
use formats::dimacs::Cnf;

use crate::arena::{Arena, assert_has, attempt, reply};

const SQUARE: &str = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n";

fn verdict(problem: &str, proof: &[u8]) -> checker::Verdict {
    Checker::new().check_dimacs(&Cnf::parse(problem).unwrap(), proof).verdict
}

fn lines(clauses: &[Vec<i32>]) -> String {
    clauses
        .iter()
        .map(|clause| clause.iter().map(|it| format!("{it} ")).collect::<String>() + "0\n")
        .collect()
}

fn random_clause(rng: &mut Rng, length: usize, variables: i32) -> Vec<i32> {
    (0..length).map(|_| rng.i32(1..=variables) * if rng.bool() { 1 } else { -1 }).collect()
}

#[test]
fn each_format_is_followed() {
    for (proof, expected) in [
        (&b"c hello\r\n1 0\r\n0\r\ns UNSATISFIABLE\r\n"[..], Good),
        (b"a\x02\0d\x02\x04\0a\0", Good),
        (b"5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n", Good),
        // The variable 3 is defined as 1, which is no consequence.
        (b"3 -1 0\n-3 1 0\n3 0\n0\n", Good),
        (b"5 3 -1 0 0\n6 -3 1 0 -5 0\n7 3 0 5 1 2 0\n8 0 7 6 3 4 0\n", Good),
        (b"0\n", Bad),
        (b"d 1 2 0\n1 0\n0\n", Bad),
        (b"5 1 0 1 0\n6 0 5 3 4 0\n", Bad),
        (b"5 1 0 1 2 0\n5 d 3 0\n6 0 5 3 4 0\n", Bad),
        (b"1 2 0\n", Open),
        (b"1\n0\n0\n", Open),
        (b"a\x02\0a", Open),
    ] {
        assert_eq!(verdict(SQUARE, proof), expected, "{}", proof.escape_ascii());
    }
}

#[test]
fn no_proof_refutes_satisfiable_clauses() {
    let (mut rng, mut accepted) = (Rng::with_seed(19), 0);
    for round in 0..200 {
        let mut clauses: Vec<_> = (0..16).map(|at| random_clause(&mut rng, 2 + at % 2, 6)).collect();
        clauses.retain(|clause| clause.iter().any(|&it| it > 0));
        let (problem, mut proof) = (format!("p cnf 6 {}\n{}", clauses.len(), lines(&clauses)), String::new());
        // The proof grows by whichever steps the checker takes.
        for id in clauses.len() + 1..100 {
            let length = rng.usize(..3);
            let lemma = lines(&[random_clause(&mut rng, length, 8)]);
            let step = match (round % 2, rng.u8(..5)) {
                (0, 0) => format!("d {}", lines(&[rng.choice(&clauses).unwrap().clone()])),
                (0, _) => lemma,
                (_, 0) => format!("{id} d {} 0\n", rng.usize(1..id)),
                _ => format!("{id} {} {}", lemma.trim(), lines(&[random_clause(&mut rng, 6, id as i32)])),
            };
            let report = Checker::new()
                .check_dimacs(&Cnf::parse(&problem).unwrap(), (proof.clone() + &step).as_bytes());
            assert_ne!(report.verdict, Good, "{problem}{proof}{step}");
            if report.is_empty {
                proof += &step;
                accepted += 1;
            }
        }
    }
    assert!(accepted > 4000, "{accepted}");
}

#[test]
fn our_solver_proves_its_answers() {
    let (arena, mut rng) = (Arena::new(), Rng::with_seed(19));
    for variables in [5, 20, 60, 100, 140, 170] {
        let clauses: Vec<_> =
            (0..5 * variables + 30).map(|_| random_clause(&mut rng, 3, variables)).collect();
        arena.write("a.cnf", format!("p cnf {variables} {}\n{}", clauses.len(), lines(&clauses)));
        assert_eq!(reply(&mut arena.casc("solve a.cnf --proof a.drat --force")).0, 20);
        assert_has(&arena.stdout("check a.cnf a.drat"), "VerifiedGood");
    }
    assert_has(&arena.refusal("solve a.cnf --proof a.drat"), "--force");
    assert_has(&arena.refusal("solve a.cnf --proof a.cnf --force"), "would replace the problem");
}

#[test]
fn a_competition_checks_the_proof_on_standard_output() {
    let arena = Arena::new();
    arena.write("square.cnf", SQUARE);
    let entrants = "[[entrant]]\nname = 'casc-prover'\n[[entrant]]\nname = 'hasty'\n\
                    command = ['sh', '-c', 'echo 0; echo s UNSATISFIABLE', '{problem}']";
    arena.write(
        "cup.toml",
        format!("name = 'Cup'\n[[division]]\nname = 'DIMACS'\nproblems = ['square.cnf']\n{entrants}"),
    );
    let division = arena.run();
    assert_eq!(
        ["casc-prover", "hasty"].map(|name| &attempt(&division, name)["verdict"]),
        ["VerifiedGood", "VerifiedBad"]
    );
}
