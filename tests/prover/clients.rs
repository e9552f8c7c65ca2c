//! The programs that call provers: their command lines, and what they look for in the output.

use std::os::unix::fs::symlink;
use std::path::Path;

use checker::{Checker, Verdict};
use tptp_parser::{Kind, Problem};

use super::desk::{Desk, PROVER, Reply, SOCRATES, hard};

/// In the manner of Sledgehammer's problems. A proof names subformulae.
const HAMMER: &str = "
    tff(ty_nat, type, nat: $tType).
    tff(sy_le, type, le: (nat * nat) > $o).
    tff(sy_p, type, p: nat > $o).
    tff(fact_0_refl, axiom, ![X: nat]: le(X, X)).
    tff(fact_1_idle, axiom, ?[X: nat]: ![Y: nat]: le(X, Y)).
    tff(fact_2_total, axiom, ![X: nat, Y: nat]: (le(X, Y) | le(Y, X))).
    tff(conj_0, conjecture, ![X: nat, Y: nat]:
        ((p(X) <=> (p(Y) <=> (le(X, Y) <=> p(X)))) <=> (le(X, Y) <=> p(Y))) & ![X: nat, Y: nat]: (~le(X, Y) => le(Y, X))).";

pub(super) fn desk() -> Desk {
    let desk = Desk::with(&[("prob.p", HAMMER), ("hard.p", &hard())]);
    ["eprover", "eprover-ho", "vampire"]
        .into_iter()
        .for_each(|name| symlink(PROVER, desk.path(name)).unwrap());
    desk
}

pub(super) fn call(desk: &Desk, line: &str, input: &str) -> Reply {
    let (program, arguments) = line.split_once(' ').unwrap();
    Reply::to(&mut desk.command(desk.path(program), arguments), input)
}

#[test]
fn sledgehammer_finds_the_facts_in_a_proof() {
    let e = ("# SZS output start CNFRefutation", "# SZS output end CNFRefutation");
    let vampire = ("% SZS output start Proof", "% SZS output end Proof");
    let lines = [
        ("eprover --tstp-in --tstp-out --silent --auto-schedule --cpu-limit=20 --proof-object=1 prob.p", e),
        (
            "eprover --tstp-in --tstp-out --silent --auto-schedule=4 --serialize-schedule=true \
             --demod-under-lambda=true --cpu-limit=20 --proof-object=1 prob.p",
            e,
        ),
        ("vampire --proof tptp --output_axiom_names on --mode casc -t 20 --input_file prob.p", vampire),
        (
            "vampire --input_syntax tptp --proof tptp --output_axiom_names on --mode portfolio --schedule snake_slh \
             --proof_extra free --forced_options avatar=off:naming=0 --sos on -t 20 --input_file prob.p",
            vampire,
        ),
    ];
    let desk = desk();
    for (line, (start, end)) in lines {
        let reply = call(&desk, line, "");
        assert!(reply.out.contains(start) && reply.out.contains(end), "{reply:#?}");
        let (proof, mut facts, mut definitions) =
            (reply.solution().parse::<Problem>().unwrap(), Vec::new(), 0);
        // It reads these languages and sources, and stops at the first line that has another.
        for step in proof.formulae() {
            assert!(["cnf", "fof", "tff"].contains(&&*step.language().to_string()));
            let Some(Kind::Symbol(source, parts)) = step.source().map(|source| source.kind()) else {
                continue;
            };
            match (proof.spelling(source), parts.len()) {
                ("file", 2) => facts.push(parts.get(1).unwrap().to_string()),
                ("introduced", 2) => definitions += 1,
                ("inference", 3) => {}
                _ => panic!("{step}"),
            }
        }
        assert!(
            definitions > 0
                && facts.contains(&"fact_2_total".into())
                && !facts.contains(&"fact_1_idle".into())
        );
        // The same comes of `--compat`, with the prover's name or without.
        for rest in [line, line.split_once(' ').unwrap().1] {
            assert_eq!(desk.run(&format!("--compat {rest}")).out, reply.out);
        }
    }
    assert_eq!(desk.run("--compat=vampire --mode casc prob.p").verdict(), ("Theorem", 0));
    let late = call(&desk, "eprover --tstp-in --silent --cpu-limit=0.2 hard.p", "");
    assert!(late.out.contains("Failure: Resource limit exceeded (time)"));
    assert!(call(&desk, "vampire -t 2d --input_file hard.p", "").out.contains("SZS status Timeout"));
}

#[test]
fn naproche_finds_its_prefixes() {
    let desk = desk();
    let cases = [
        (SOCRATES, "20", "# SZS status Theorem", "% SZS output end Proof for"),
        (
            "fof(m_, conjecture, p).",
            "20",
            "# SZS status CounterSatisfiable",
            "% SZS status CounterSatisfiable for",
        ),
        (
            "fof(m_, hypothesis, p). fof(m_, hypothesis, ~p). fof(m__, conjecture, q).",
            "20",
            "# SZS status ContradictoryAxioms",
            "% SZS output end Proof for",
        ),
        (&hard(), "0.2", "# SZS status ResourceOut", "% SZS status Timeout for"),
    ];
    for (problem, time, e, vampire) in cases {
        let lines = [
            (format!("eprover --auto --silent --cpu-limit={time} --memory-limit=2048"), e),
            (
                format!("vampire --mode casc --bad_option hard --time_limit {time}s --memory_limit 2048"),
                vampire,
            ),
        ];
        for (line, prefix) in lines {
            let reply = call(&desk, &line, problem);
            assert_eq!(
                (reply.after(prefix).len(), reply.out.matches("SZS status").count()),
                (1, 1),
                "{reply:#?}"
            );
        }
    }
}

/// With E's answers. The first is how Sledgehammer sends a goal with an assumption.
const SEVERAL_CONJECTURES: [(&str, &str); 4] = [
    (
        "tff(ty_p, type, p: $o). tff(ty_q, type, q: $o). tff(fact_0, axiom, p => q).
         tff(conj_0, conjecture, ~p). tff(conj_1, conjecture, q).",
        "Theorem",
    ),
    ("fof(c, conjecture, ![X]: p(X)). fof(d, conjecture, ?[X]: ~p(X)).", "Theorem"),
    ("fof(a, axiom, p(a)). fof(c, question, ?[X]: p(X)). fof(d, conjecture, q).", "Theorem"),
    ("fof(a, axiom, p => q). fof(c, conjecture, ~q). fof(d, conjecture, p).", "CounterSatisfiable"),
];

#[test]
fn a_stand_in_negates_each_conjecture_by_itself() {
    let higher = "thf(p, type, p: ($i > $o) > $o). thf(c, conjecture, ~ ![S: $i > $o]: (p @ S)).
                  thf(d, conjecture, p @ (^[X: $i]: $true)).";
    let polymorphic =
        "tff(c, conjecture, ![A: $tType, X: A, Y: A]: X = Y). tff(d, conjecture, ![B: $tType, X: B]: X = X).";
    let desk = desk();
    for (problem, status) in
        SEVERAL_CONJECTURES.into_iter().chain([(higher, "Theorem"), (polymorphic, "Theorem")])
    {
        for line in ["eprover --auto", "vampire --mode casc"] {
            let reply = call(&desk, line, problem);
            assert!(reply.out.contains(&format!("SZS status {status} ")), "{problem}\n{reply:#?}");
            let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
            assert!(report.verdict != Verdict::Bad && !report.is_empty, "{report:?}\n{}", reply.out);
        }
        // Under its own name, all must follow.
        assert!(
            problem == polymorphic || super::desk::prove("", problem).verdict().0 == "CounterSatisfiable"
        );
    }
    let clauses = call(&desk, "eprover --cnf", SEVERAL_CONJECTURES[0].0);
    assert_eq!(super::desk::prove("", &clauses.out).verdict(), ("Unsatisfiable", 0));
}

#[test]
#[ignore = "needs eprover"]
fn e_itself_negates_each_conjecture_by_itself() {
    for (problem, status) in SEVERAL_CONJECTURES {
        let reply = Reply::to(&mut desk().command("eprover", "--auto --silent"), problem);
        assert!(reply.out.contains(&format!("SZS status {status}")), "{problem}\n{reply:#?}");
    }
}

#[test]
fn a_flag_that_changes_what_the_problem_says_is_not_ignored() {
    let desk = desk();
    for (flag, problem) in
        [("--free-numbers", "fof(a, axiom, 1 = 2)."), ("--free-objects", r#"fof(a, axiom, "a" = "b")."#)]
    {
        let reply = call(&desk, &format!("eprover {flag}"), problem);
        assert!(reply.out.contains("SZS status Inappropriate") && reply.err.contains(flag), "{reply:#?}");
        assert!(call(&desk, &format!("eprover {flag}"), SOCRATES).out.contains("SZS status Theorem"));
    }
}

const GOALS: &str = "
module Goals
  use int.Int
  use int.EuclideanDivision
  use int.ComputerDivision as C
  use real.RealInfix
  use real.Truncate
  use list.List
  use list.Mem
  use list.Length
  type person
  predicate human person
  predicate mortal person
  axiom mortality: forall x. human x -> mortal x
  goal syllogism: forall x. human x -> mortal x \\/ mortal x
  goal member: forall x y: 'a, l. mem x l -> mem x (Cons y l)
  goal constructors: forall x: person, l. Cons x l <> Nil
  goal longer: forall x: 'a, l. length (Cons x (Cons x l)) > length l + 1
  goal divisions: div (-7) 2 = -4 /\\ mod (-7) 2 = 1 /\\ C.div (-7) 2 = -3 /\\ C.mod (-7) 2 = -1
  goal reals: floor (-1.5) = -2 /\\ ceil (3.0 /. 2.0) = 2 /\\ truncate (-0x1.8p0) = -1 /\\ 1.0e-2 <. 0.02
end
module Wrong
  use int.EuclideanDivision
  goal unspecified: div 1 0 = 0
end";

/// Why3's results with the shipped files, if `program` is what it finds as `casc-prover`.
fn why3(desk: &Desk, program: &Path, arguments: &str) -> Vec<String> {
    // The folder's name needs both of the escapes of Why3's strings.
    let written = desk.command(env!("CARGO_BIN_EXE_casc"), r#"why3 --out a"b\c"#).output().unwrap();
    assert!(written.status.success(), "{written:?}");
    let path = format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut command = desk.command("why3", r#"--config why3.conf --extra-config a"b\c/casc-prover.conf"#);
    command.args(["prove", "-P", "casc-prover"]).args(arguments.split(' '));
    let reply = Reply::to(command.env("PATH", path), "");
    let results: Vec<_> = reply.after("Prover result is: ").into_iter().map(String::from).collect();
    assert!(!results.is_empty(), "{reply:#?}");
    results
}

#[test]
#[ignore = "needs why3"]
fn why3_proves_goals_under_its_cap_on_memory() {
    let desk = Desk::with(&[("goals.mlw", GOALS), ("why3.conf", "[main]\nmagic = 14\n")]);
    for megabytes in [300, 1000] {
        let results = why3(&desk, PROVER.as_ref(), &format!("-t 20 -m {megabytes} goals.mlw -T Goals"));
        assert!(results.len() == 6 && results.iter().all(|it| it.starts_with("Valid")), "{results:?}");
    }
    let results = why3(&desk, PROVER.as_ref(), "-t 1 goals.mlw -T Wrong");
    assert!(results[0].starts_with("Timeout"), "{results:?}");
}

#[test]
#[ignore = "needs why3"]
fn why3_understands_every_status() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::with(&[("goals.mlw", GOALS), ("why3.conf", "[main]\nmagic = 14\n")]);
    let cases = [
        ("Theorem Unsatisfiable ContradictoryAxioms", "Valid"),
        ("CounterSatisfiable Satisfiable GaveUp Inappropriate User", "Unknown"),
        ("Timeout", "Timeout"),
        ("MemoryOut", "Out of memory"),
        ("SyntaxError TypeError InputError Error", "Failure"),
    ];
    for (statuses, result) in cases {
        for status in statuses.split(' ') {
            desk.write("casc-prover", &format!("#!/bin/sh\necho '% SZS status {status} for goal'\n"));
            std::fs::set_permissions(desk.path("casc-prover"), PermissionsExt::from_mode(0o755)).unwrap();
            let results = why3(&desk, &desk.path("casc-prover"), "goals.mlw -T Wrong");
            assert!(results[0].starts_with(result), "{status}: {results:?}");
        }
    }
}

#[test]
fn lemmas_of_arithmetic_are_introduced_as_sledgehammer_reads_them() {
    let problem = "tff(goal, conjecture, ![X: $int]: $less($remainder_e(X, 3), 3)).";
    let reply = super::desk::prove("--compat eprover --cpu-limit=100", problem);
    let lemmas: Vec<_> = reply.out.lines().filter(|line| line.contains("introduced(tautology")).collect();
    assert!(!lemmas.is_empty() && lemmas.iter().all(|line| line.ends_with(")])).")), "{reply:#?}");
}
