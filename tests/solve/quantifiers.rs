//! SMT-LIB with quantifiers, arrays and datatypes, against the standard, Z3 and cvc5.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use fastrand::Rng;

use super::smtlib::term;
use super::{cases, said, solve};
use crate::arena::{Arena, assert_has};

const SORTS: &str = "(declare-sort U 0) (declare-datatype Colour ((red) (green)))
(declare-datatype Pair ((pair (flag Bool) (colour Colour))))";

const LIST: &str = "(declare-datatypes ((List 1)) ((par (T) ((nil) (cons (head T) (tail (List T)))))))";

fn answer(script: &str) -> String {
    let (status, output) = solve(&Arena::new(), "a.smt2", format!("{SORTS} {LIST} {script}"));
    assert_eq!(status, 0, "{script}");
    output
}

#[test]
fn the_prover_answers_a_script_whatever_logic_it_names() {
    let arena = Arena::new();
    let named = "(set-logic QF_LIA) (declare-sort U 0) (declare-fun p (U) Bool) (declare-const a U) (declare-const b U)
        (assert (! (forall ((x U)) (! (p x) :pattern ((p x)))) :named a0)) (assert (! (distinct a b) :named idle))
        (check-sat) (assert (! (not (p a)) :named |a 1|)) (check-sat) (get-unsat-core)";
    for (name, script, replies) in [
        ("a.smt2", named, "sat\nunsat\n(a0 |a 1|)\n"),
        ("a.txt", "; Why3\n(set-logic AUFNIRA) (declare-const x Int) (assert (< x -1)) (check-sat)", "sat\n"),
        (
            "a.smt2",
            "(set-logic QF_UF) (declare-sort Array 0) (declare-const select Array) (check-sat)",
            "sat\n",
        ),
    ] {
        arena.write(name, script);
        assert_eq!(arena.stdout(&format!("prove {name}")), replies);
        assert_eq!(arena.stdout(&format!("solve --format smtlib {name}")), replies);
    }
    arena.write("a.smt2", "(declare-const s String)");
    assert_has(&arena.refusal("prove a.smt2"), "a.smt2:1:18: the sort `String` is not supported");
}

#[test]
fn each_check_is_answered_while_the_pipe_is_open() {
    let arena = Arena::new();
    for arguments in ["solve --format smtlib -", "prove -"] {
        let mut command: Command = arena.casc(arguments);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut input, mut output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        for (text, reply) in [
            ("(declare-fun |f)| (Int) Int) ; (\n(assert (> (|f)| 1) 2)) (check-sat)", "sat"),
            ("(push 1) (assert (forall ((x Int)) (< (|f)| x) x))) (check-sat)", "unsat"),
            ("(pop 1) (assert (< (|f)| 1) 4)) (check-sat)", "sat"),
            ("(get-value ((|f)| 1)))", "(((|f)| 1) 3))"),
            ("\n  (assert x)", "(error \"standard input:3:11: `x` is not declared\")"),
        ] {
            let mut line = String::new();
            input.write_all(text.as_bytes()).unwrap();
            output.read_line(&mut line).unwrap();
            assert_eq!(line.trim_end(), reply, "{arguments}");
        }
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}

#[test]
fn theories_have_their_standard_meaning() {
    let declarations = "(declare-const l (List Int)) (declare-const m (List Int)) (declare-const i Int) (declare-const j Int)
        (declare-const a (Array Int Int)) (declare-const b (Array Int Int)) (declare-fun h ((Array Int Int)) Int)
        (declare-fun f (Bool) Int) (declare-const p Pair) (declare-codatatypes () ((Stream (more (rest Stream)))))
        (declare-const s Stream) (declare-const t Stream)
        (define-fun all ((c Bool)) Bool (forall ((x Int)) (or c (> x i))))";
    for (claim, expected) in [
        ("(= l (cons 1 (cons 2 l)))", "unsat"),
        ("(exists ((x (List Int))) (= x (cons 1 (cons 2 x))))", "unsat"),
        ("(exists ((x Int)) (and (= (cons x l) (cons 1 m)) (distinct l m)))", "unsat"),
        ("(and (= (tail l) l) (= (head l) 7))", "sat"),
        ("(and (= (tail l) l) ((_ is cons) l))", "unsat"),
        ("(distinct p (pair true red) (pair true green) (pair false red))", "sat"),
        ("(distinct p (pair true red) (pair true green) (pair false red) (pair false green))", "unsat"),
        ("(forall ((c Colour)) (exists ((d Colour)) (distinct c d)))", "sat"),
        ("(forall ((c Colour)) (= c (colour p)))", "unsat"),
        ("(distinct (h a) (h (store a i (select a i))))", "unsat"),
        ("(and (distinct a b) (= (store a i 0) (store b i 0)))", "sat"),
        ("(= ((as const (Array Int Int)) 0) (store ((as const (Array Int Int)) 1) i 0))", "unsat"),
        ("(and (distinct a b) (forall ((x Int)) (= (select a x) (select b x))))", "unsat"),
        ("(exists ((x Bool) (y Bool) (z Bool)) (distinct (f x) (f y) (f z)))", "unsat"),
        ("(forall ((x Bool)) (= (f x) (ite x 1 2)))", "sat"),
        ("(all (all (> i j)))", "sat"),
        ("(and (all (all (> i j))) (= i j))", "unsat"),
        // The axioms have models here, and the theories have none.
        ("(distinct s t)", "unknown"),
        ("(forall ((x (Array U Bool))) (exists ((y U)) (not (select x y))))", "unknown"),
        // A codatatype has cycles, and no induction.
        ("(forall ((x Stream)) (= x (more x)))", "unknown"),
    ] {
        let limit = if expected == "unknown" { 500 } else { 0 };
        let script = format!("{declarations} (set-option :timeout {limit}) (assert {claim}) (check-sat)");
        assert_eq!(answer(&script).trim(), expected, "{claim}");
    }
}

#[test]
fn values_are_given_of_arrays_and_datatypes() {
    let replies = answer(
        "(declare-const a (Array Int Int)) (declare-const l (List Int)) (declare-const i Int) (declare-const idle Pair)
         (assert (= (select a 3) (+ i 1) 4)) (assert (not (forall ((x Int)) (distinct l (cons (+ x x) (cons i (as nil (List Int))))))))
         (assert (= (head l) 6)) (check-sat) (get-value (a l idle (select (store a 1 7) 1) (head (tail l))))",
    );
    let list = "((as cons (List Int)) 6 ((as cons (List Int)) 3 (as nil (List Int))))";
    let rest = "(idle (pair false red))\n ((select (store a 1 7) 1) 7)\n ((head (tail l)) 3))";
    assert_eq!(
        replies,
        format!("sat\n((a (store ((as const (Array Int Int)) 0) 3 4))\n (l {list})\n {rest}\n")
    );
}

#[test]
fn each_occurrence_of_a_shared_existential_has_its_own_witness() {
    let script =
        "(define-fun above ((a Int)) Bool (exists ((x Int)) (and (= x a) (exists ((y Int)) (= y (+ x 1))))))
        (assert (and (above 1) (above 2))) (check-sat) (assert (not (above 3))) (check-sat)";
    assert_eq!(answer(script), "sat\nunsat\n");
}

#[test]
fn the_prover_takes_on_products_that_the_ground_solver_cannot_decide() {
    for sort in ["Int", "Real"] {
        let script = format!(
            "(declare-const x {sort}) (declare-const y {sort}) (assert (< 0 x y)) (assert-not (< (* x x x) (* y y y))) (check-sat)"
        );
        assert_eq!(answer(&script), "unsat\n", "{sort}");
    }
}

#[test]
fn induction_finds_its_goal_beside_other_negations() {
    let definitions = "(declare-datatype N ((z) (s (p N)))) (declare-const k Int) (set-option :timeout 20000)
        (define-fun-rec add ((x N) (y N)) N (match x ((z y) ((s n) (s (add n y))))))";
    for claims in [
        "(assert (not (forall ((a N)) (= (add a z) a)))) (assert (not (= k 0)))",
        "(assert (not (= k 0))) (assert (exists ((a N)) (not (= (add a z) a))))",
    ] {
        assert_eq!(answer(&format!("{definitions} {claims} (check-sat)")), "unsat\n", "{claims}");
    }
}

#[test]
fn shared_and_deep_terms_stay_small_under_a_quantifier() {
    for (step, depth) in [("(g x x)", 100), ("(ite (p x) x (g x a))", 40), ("(g x a)", 3000)] {
        let (open, close) = (format!("(let ((x {step})) ").repeat(depth), ")".repeat(depth));
        let script = format!(
            "(declare-fun g (U U) U) (declare-fun p (U) Bool) (declare-const a U) (assert (= (g a a) a))
             (assert (forall ((x U)) {open}(p x){close})) (assert (not (p a))) (check-sat)"
        );
        assert_eq!(answer(&script), "unsat\n", "{step}");
    }
}

#[test]
fn arrays_in_tff_have_proofs_that_state_their_axioms() {
    let arena = Arena::new();
    let declarations = "tff(a, type, a: $array($int,$int)). tff(b, type, b: $array($int,$int)).";
    for claim in [
        "$select($store(a,1,2),1) = 2",
        "$select($store(a,1,2),3) = $select(a,3)",
        "$store(a,1,$select(a,1)) = a",
    ] {
        arena.write("a.p", format!("{declarations} tff(g, conjecture, {claim})."));
        let proof = arena.stdout("prove a.p");
        assert_has(&proof, "SZS status Theorem");
        assert_has(&proof, "introduced(tautology,[theory(arrays)],[])");
        arena.write("a.s", proof);
        assert_has(&arena.stdout("check a.p a.s"), "VerifiedGood");
    }
    // This is true of all functions, but does not follow from the axioms.
    arena.write("a.p", "tff(g, conjecture, ? [A: $array($i,$i)] : ! [X] : $select(A,X) = X).");
    let (status, output) = said(arena.casc("prove -t 0.5 a.p").output().unwrap());
    assert_eq!(status, 1, "{output}");
}

/// The letter of each sort in [`term`]. Its names 0 and 1 are constants, and quantifiers bind 2 and 3.
const LETTERS: [(char, &str); 7] = [
    ('B', "Bool"),
    ('I', "Int"),
    ('U', "U"),
    ('C', "Colour"),
    ('P', "Pair"),
    ('L', "Colours"),
    ('A', "(Array Int Int)"),
];
const THEORIES: [&[&str]; 5] = [
    &["B(= $U $U)", "B(p $U)", "U(g $U $B)", "U(ite $B $U $U)", "B(forall ((B2 Bool)) $B)"],
    &[
        "B(= $P $P)",
        "B(flag $P)",
        "B(distinct $C $C)",
        "P(pair $B $C)",
        "C(colour $P)",
        "Cred",
        "C(ite $B $C $C)",
    ],
    &[
        "B(= $L $L)",
        "B(= $L $L)",
        "B((_ is cons) $L)",
        "B(= $C $C)",
        "L(cons $C $L)",
        "L(tail $L)",
        "C(head $L)",
    ],
    &["B(= $A $A)", "B(< $I $I)", "B(= $I $I)", "A(store $A $I $I)", "I(select $A $I)", "I(size $A)", "I#"],
    &["B(<= $I $I)", "B(= $I $I)", "I(h $I)", "I(+ $I #)", "I(ite $B $I #)", "I(mod $I 2)"],
];

fn random_script(seed: u64) -> String {
    let (random, forms) = (&mut Rng::with_seed(seed), THEORIES[seed as usize % THEORIES.len()]);
    // Z3 4.8.12 crashes on lists with a parameter, or finds cyclic ones.
    let list = "(declare-datatype Colours ((nil) (cons (head Colour) (tail Colours))))";
    let mut script = format!(
        "(set-option :produce-unsat-cores true) (set-logic ALL) {SORTS} {list} (declare-fun p (U) Bool) (declare-fun g (U Bool) U) (declare-fun h (Int) Int)
         (declare-fun size ((Array Int Int)) Int)"
    );
    for (letter, sort) in LETTERS {
        script.extend((0..4).map(|number| format!("(declare-const {letter}{number} {sort})")));
    }
    let used = Vec::from_iter(LETTERS.iter().filter(|it| forms.iter().any(|form| form.starts_with(it.0))));
    let is_ground = random.u8(..3) == 0;
    for number in 0..if is_ground { random.u8(5..14) } else { random.u8(2..6) } {
        let depth = random.u32(2..5);
        let mut formula = term(random, forms, 'B', depth);
        for (letter, sort) in &used {
            for variable in [2, 3].map(|number| format!("{letter}{number}")) {
                if !is_ground && formula.contains(&variable) && random.bool() {
                    let quantifier = if random.u8(..3) == 0 { "exists" } else { "forall" };
                    formula = format!("({quantifier} (({variable} {sort})) {formula})");
                }
            }
        }
        script += &format!("\n(assert (! {formula} :named a{number}))");
    }
    script + "\n(check-sat)"
}

#[test]
#[ignore = "needs z3 and cvc5"]
fn random_scripts_with_quantifiers_agree_with_z3_and_cvc5() {
    let (arena, mut confirmed) = (Arena::new(), [0, 0]);
    for seed in cases(100) {
        let script = random_script(seed);
        arena.write("a.smt2", format!("{script} (get-unsat-core)"));
        let output = arena.casc("solve --time-limit 0.4 a.smt2").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "seed {seed}:\n{script}");
        let (_, replies) = said(output);
        let (ours, core) = replies.split_at(replies.find('\n').unwrap() + 1);
        let Some(kind) = ["sat\n", "unsat\n"].iter().position(|&it| it == ours) else { continue };
        // After a refutation, the others get only the core.
        let core = Vec::from_iter(core.split(['(', ' ', ')']));
        let is_kept = |line: &&str| {
            kind == 0
                || line.split_once(":named ").is_none_or(|it| core.contains(&it.1.trim_end_matches(')')))
        };
        arena.write("a.smt2", Vec::from_iter(script.lines().filter(is_kept)).join("\n"));
        // They may end by a signal, which is no answer.
        let ask =
            |words: &[&str]| Command::new(words[0]).args(&words[1..]).arg(arena.path("a.smt2")).output();
        let solvers = [&["z3", "-T:1"][..], &["cvc5", "-q", "--tlimit-per=300", "--finite-model-find"]];
        let mut theirs = Vec::from(solvers.map(|it| String::from_utf8(ask(it).unwrap().stdout).unwrap()));
        theirs.retain(|answer| answer.ends_with("sat\n"));
        assert!(theirs.iter().all(|answer| *answer == ours), "seed {seed}:\n{script}\n{ours}{theirs:?}");
        confirmed[kind] += u64::from(!theirs.is_empty());
    }
    println!("confirmed: {} sat, {} unsat", confirmed[0], confirmed[1]);
    assert!(confirmed.iter().all(|&count| count > cases(100).end / 8), "{confirmed:?}");
}

#[test]
#[ignore = "needs z3"]
fn the_values_of_arrays_and_datatypes_are_ones_that_z3_accepts() {
    let (arena, mut confirmed) = (Arena::new(), 0);
    for seed in cases(300).filter(|seed| (1..4).contains(&(seed % 5))) {
        let script = random_script(seed);
        if script.contains("forall") {
            continue;
        }
        let names =
            ['B', 'I', 'C', 'P', 'L', 'A'].map(|letter| (0..4).map(move |it| format!("{letter}{it} ")));
        let question = format!("{script} (get-value ({}))", String::from_iter(names.into_iter().flatten()));
        let replies = solve(&arena, "a.smt2", question).1;
        let Some(values) = replies.strip_prefix("sat\n((").and_then(|it| it.strip_suffix("))\n")) else {
            assert!(replies.starts_with("unsat"), "seed {seed}:\n{script}\n{replies}");
            continue;
        };
        let equations = values.replace(")\n (", ")) (assert (= ");
        arena.write("a.smt2", format!("{script} (assert (= {equations})) (check-sat)"));
        let theirs = Command::new("z3").arg(arena.path("a.smt2")).output().unwrap().stdout;
        assert_eq!(String::from_utf8(theirs).unwrap(), "sat\nsat\n", "seed {seed}:\n{script}\n{replies}");
        confirmed += 1;
    }
    assert!(confirmed > 20, "{confirmed}");
}

/// The engine's own trigger, `(g x)`, would start a chain of instances that never ends.
#[test]
fn a_pattern_is_the_trigger_of_its_quantifier() {
    let rounds = |pattern: &str| {
        let script = format!(
            "(declare-sort U 0) (declare-const a U) (declare-fun f (U) U) (declare-fun g (U) U) (declare-fun p (U) Bool)
             (assert (forall ((x U)) (! (= (f (g x)) (g (f x))) {pattern})))
             (assert (forall ((x U)) (! (p (f x)) :pattern ((p (f x))))))
             (assert (not (p (g (f a)))))"
        );
        let script = formats::smtlib::Script::parse(script).unwrap();
        let subject = prover::tuning::Subject::of_script(&script).unwrap();
        let outcome = subject.run(&"engine=smt matching=given enumerate=false".parse().unwrap(), 100_000);
        assert!(outcome.solution.is_some());
        outcome.slices[0].counts[1].1
    };
    assert!(rounds(":pattern ((g (f x)))") < rounds(":weight 1"));
}
