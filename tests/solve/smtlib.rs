//! SMT-LIB, against the standard, enumeration and Z3.

use fastrand::Rng;

use super::{ask, cases, solve};
use crate::arena::Arena;

fn replies(script: &str) -> String {
    let (status, output) = solve(&Arena::new(), "a.smt2", script);
    assert_eq!(status, 0, "{script}");
    output
}

#[test]
fn a_session_follows_the_standard() {
    let script = r#"(set-option :produce-unsat-cores true) (set-option :seed 1) (set-logic ALL)
(declare-sort U 0) (declare-const |a b| U) (declare-fun f (U Bool) Real) (declare-const x Int) (declare-const p Bool)
(assert (= (* 2 (f |a b| p)) x (- 3))) (assert p) (check-sat) (get-model) (get-value (x (+ x 1)))
(push 1) (assert (! (> x 0) :named positive)) (assert (! p :named idle)) (check-sat) (get-unsat-core)
(get-model) (pop 1) (check-sat-assuming (p (not p))) (get-unsat-assumptions) (check-sat)
(set-option :print-success true) (echo "a ""b""") (reset) (declare-const x Real) (check-sat) (exit) (check-sat)"#;
    let expected = r#"unsupported
sat
(
  (define-fun |a b| () U (as @U_0 U))
  (define-fun f ((x!0 U) (x!1 Bool)) Real (ite (and (= x!0 (as @U_0 U)) (= x!1 true)) (- (/ 3.0 2.0)) 0.0))
  (define-fun x () Int (- 3))
  (define-fun p () Bool true)
)
((x (- 3))
 ((+ x 1) (- 2)))
unsat
(positive)
(error "line 5 column 1: there is no model")
unsat
((not p))
sat
success
"a ""b"""
success
sat
"#;
    assert_eq!(replies(script), expected);
}

#[test]
fn no_name_changes_what_a_model_says() {
    let script = "(declare-datatype |(d)| ((k) (x!0))) (declare-fun f (|(d)|) Int)
(declare-sort |a b| 0) (declare-const a (Array Int |a b|))
(assert (= (f x!0) 1)) (assert (= (f k) 0)) (check-sat) (get-model)";
    let expected = "sat
(
  (define-fun f ((x!!0 |(d)|)) Int (ite (= x!!0 x!0) 1 0))
  (define-fun a () (Array Int |a b|) ((as const (Array Int |a b|)) (as |@a b_0| |a b|)))
)
";
    assert_eq!(replies(script), expected);
}

#[test]
fn arithmetic_is_that_of_the_standard() {
    for (claim, answer) in [
        ("(distinct (div (- 7) 2) (div 8 (- 2)))", "unsat"),
        ("(and (= x (- 7)) (not (= (+ (div x (- 2)) (mod x (- 2))) 5)))", "unsat"),
        ("(and (= (div x 0) 5) (= (mod x 0) (- 9)) (= (/ r 0.0) 0.5) (= (div y 0) 6))", "sat"),
        ("(and (= x y) (distinct (div x 0) (div y 0)))", "unsat"),
        ("(and (= y 0) (distinct (mod x y) (mod x 0)))", "unsat"),
        ("(and (= r (- 1.5)) (or (is_int r) (> (to_int r) (- 2))))", "unsat"),
        ("(= (+ (* 6 x) (* 9 y)) 100000000000000000000000)", "unsat"),
        ("(and (= (* x y) 91) (< 1 x y))", "sat"),
        ("(< (* r r) 0)", "unsat"),
    ] {
        let script =
            format!("(declare-const x Int) (declare-const y Int) (declare-const r Real) (assert {claim})");
        assert_eq!(replies(&(script + "(check-sat)")).trim(), answer, "{claim}");
    }
}

#[test]
fn a_vast_distinct_is_given_up_at_once() {
    let numbers = String::from_iter((0..1500).map(|number| format!(" {number}")));
    let script = format!("(assert (distinct{numbers} 0)) (check-sat) (get-info :reason-unknown)");
    assert_eq!(replies(&script), "unknown\n(:reason-unknown memout)\n");
}

#[test]
fn terms_may_nest_deeply() {
    let depth = 10_000;
    for (open, core) in
        [("(let ((x (+ x 1))) ", "(< x 0)"), ("(or q (and p ", "(< x 0)"), ("(let ((x (f x))) ", "(< x 0)")]
    {
        let script = format!(
            "(declare-const x Int) (declare-const p Bool) (declare-const q Bool) (declare-fun f (Int) Int)
             (assert {}{core}{}) (assert (= x (f x) 0)) (assert (not q)) (check-sat)",
            open.repeat(depth),
            ")".repeat(depth * (open.matches('(').count() - open.matches(')').count())),
        );
        assert_eq!(replies(&script), "unsat\n", "{open}");
    }
}

/// A term over `x`, `y` and `z`, and its value at each point where they are between -2 and 2. Truth is 1.
type Tabled = (String, Vec<i64>);

fn tabled(random: &mut Rng, is_formula: bool, depth: u32) -> Tabled {
    type Operator = (&'static str, &'static [bool], fn(&[i64]) -> i64);
    const NUMERIC: [Operator; 7] = [
        ("(+ _ _)", &[false; 2], |it| it[0] + it[1]),
        ("(- _ _ _)", &[false; 3], |it| it[0] - it[1] - it[2]),
        ("(* (- 3) _)", &[false], |it| -3 * it[0]),
        ("(div _ (- 2))", &[false], |it| it[0].div_euclid(-2)),
        ("(mod _ 3)", &[false], |it| it[0].rem_euclid(3)),
        ("(abs _)", &[false], |it| it[0].abs()),
        ("(ite _ _ _)", &[true, false, false], |it| it[2 - it[0] as usize]),
    ];
    const LOGICAL: [Operator; 11] = [
        ("(< _ _)", &[false; 2], |it| (it[0] < it[1]).into()),
        ("(>= _ _ _)", &[false; 3], |it| (it[0] >= it[1] && it[1] >= it[2]).into()),
        ("(= _ _)", &[false; 2], |it| (it[0] == it[1]).into()),
        ("(distinct _ _ _)", &[false; 3], |it| (it[0] != it[1] && it[1] != it[2] && it[0] != it[2]).into()),
        ("(not _)", &[true], |it| 1 - it[0]),
        ("(and _ _)", &[true; 2], |it| it[0] & it[1]),
        ("(or _ _)", &[true; 2], |it| it[0] | it[1]),
        ("(=> _ _ _)", &[true; 3], |it| (1 - (it[0] & it[1])) | it[2]),
        ("(xor _ _ _)", &[true; 3], |it| it[0] ^ it[1] ^ it[2]),
        ("(ite _ _ _)", &[true; 3], |it| it[2 - it[0] as usize]),
        ("(let ((a _)) (or (and a _) (not (or a _))))", &[true; 3], |it| {
            if it[0] == 1 { it[1] } else { 1 - it[2] }
        }),
    ];
    let (form, parts, value) = match (is_formula, depth, random.u32(..6)) {
        (false, 0, at @ 0..3) => {
            return (
                ["x", "y", "z"][at as usize].into(),
                (0..125).map(|it| it / 5i64.pow(at) % 5 - 2).collect(),
            );
        }
        (false, 0, number) => return ((number - 3).to_string(), vec![i64::from(number) - 3; 125]),
        (false, ..) => NUMERIC[random.usize(..NUMERIC.len())],
        (true, ..) => LOGICAL[random.usize(..if depth == 0 { 4 } else { LOGICAL.len() })],
    };
    let part = |&is_formula: &bool| {
        let depth = random.u32(..depth.max(1));
        tabled(random, is_formula, depth)
    };
    let parts = Vec::from_iter(parts.iter().map(part));
    let text = parts.iter().fold(form.into(), |text: String, part| text.replacen('_', &part.0, 1));
    (text, (0..125).map(|at| value(&Vec::from_iter(parts.iter().map(|part| part.1[at])))).collect())
}

#[test]
fn bounded_integers_agree_with_enumeration() {
    for seed in cases(10) {
        let random = &mut Rng::with_seed(seed);
        let mut script = String::from_iter(
            ["x", "y", "z"].map(|it| format!("(declare-const {it} Int) (assert (<= (- 2) {it} 2))")),
        );
        let (mut stack, mut expected) = (vec![vec![1; 125]], String::new());
        for _ in 0..60 {
            let (text, mut table) = tabled(random, true, 4);
            table.iter_mut().zip(&stack[stack.len() - 1]).for_each(|(holds, before)| *holds &= before);
            let holds = table.contains(&1);
            expected += if holds { "sat\n" } else { "unsat\n" };
            stack.push(table);
            let popped = random.usize(usize::from(!holds)..stack.len().min(3 - usize::from(holds)));
            stack.truncate(stack.len() - popped);
            script += &format!("\n(push 1) (assert {text}) (check-sat) (pop {popped})");
        }
        assert_eq!(replies(&script), expected, "seed {seed}");
    }
}

/// By logic, the forms of terms. In them a capital after `$` is a term of that sort, and `#` a number.
const LOGICS: [(&str, &[&str]); 8] = [
    ("QF_IDL", &["B(<= (- $I $I) #)", "B(distinct $I $I)", "B(= (- $I $I) #)"]),
    ("QF_RDL", &["B(< (- $R $R) #)", "B(>= (- $R $R) #)", "B(= $R $R)"]),
    (
        "QF_LIA",
        &[
            "B(<= $I $I #)",
            "B(= $I $I)",
            "I(+ $I $I #)",
            "I(* # $I)",
            "I(ite $B $I #)",
            "I(mod $I 4)",
            "I(div $I #)",
        ],
    ),
    (
        "QF_LRA",
        &[
            "B(< $R $R)",
            "B(>= $R #)",
            "B(distinct $R $R $R)",
            "R(- $R $R #)",
            "R(* # $R)",
            "R(/ $R 3)",
            "R(ite $B $R $R)",
        ],
    ),
    ("QF_UF", &["B(= $U $U)", "B(distinct $U $U $U)", "B(p $U)", "U(f $U)", "U(g $U $B)", "U(ite $B $U $U)"]),
    (
        "QF_UFLIA",
        &[
            "B(= $I $I)",
            "B(<= 0 $I 1)",
            "B(= $U $U)",
            "B(q $I)",
            "I(h $I)",
            "I(- $I 1)",
            "I(size $U)",
            "U(at $I)",
        ],
    ),
    ("QF_UFLRA", &["B(= $R $R)", "B(<= $R $R)", "R(k $R $R)", "R(+ $R #)", "R(- $R)"]),
    (
        "ALL",
        &[
            "B(< 0 $R 3)",
            "B(is_int $R)",
            "B(= $I $I)",
            "I(to_int $R)",
            "I(abs $I)",
            "R(to_real $I)",
            "R(/ $R 2)",
            "R(+ $R $R)",
        ],
    ),
];
const CONNECTIVES: [&str; 6] =
    ["B(not $B)", "B(or $B $B)", "B(and $B $B)", "B(=> $B $B)", "B(= $B $B)", "B(ite $B $B $B)"];
const FUNCTIONS: [(&str, &str); 8] = [
    ("p", "(U) Bool"),
    ("f", "(U) U"),
    ("g", "(U Bool) U"),
    ("q", "(Int) Bool"),
    ("h", "(Int) Int"),
    ("size", "(U) Int"),
    ("at", "(Int) U"),
    ("k", "(Real Real) Real"),
];

pub(super) fn term(random: &mut Rng, forms: &[&str], sort: char, depth: u32) -> String {
    let connectives = CONNECTIVES.iter().filter(|_| depth > 2);
    let fitting = Vec::from_iter(forms.iter().chain(connectives).filter_map(|form| form.strip_prefix(sort)));
    let Some(form) = random.choice(fitting).filter(|_| random.u32(..=depth * depth) > 0) else {
        return format!("{sort}{}", random.u8(..4));
    };
    let (mut text, mut rest) = (String::new(), form.chars());
    while let Some(character) = rest.next() {
        text += &match (character, random.i8(-4..6)) {
            ('$', _) => term(random, forms, rest.next().unwrap(), depth - 1),
            ('#', number @ ..0) => format!("(- {})", -number),
            ('#', number) => (number + 1).to_string(),
            _ => character.into(),
        };
    }
    text
}

fn random_script(seed: u64) -> String {
    let (random, (logic, forms)) = (&mut Rng::with_seed(seed), LOGICS[seed as usize % LOGICS.len()]);
    let mentions = |part: &str| forms.iter().any(|form| form.contains(part));
    let mut script =
        format!("(set-logic {logic}) {}", if mentions("$U") { "(declare-sort U 0)" } else { "" });
    for sort in ["Bool", "Int", "Real", "U"]
        .into_iter()
        .filter(|&it| it == "Bool" || mentions(&format!("${}", &it[..1])))
    {
        script.extend((0..4).map(|number| format!("(declare-const {}{number} {sort})", &sort[..1])));
    }
    let used = FUNCTIONS.iter().filter(|(name, _)| mentions(&format!("({name} ")));
    script.extend(used.map(|(name, sorts)| format!("(declare-fun {name} {sorts})")));
    for _ in 0..4 {
        script += "\n(push 1)";
        for _ in 0..5 {
            let [a, b, c] = [4, 3, 3].map(|depth| term(random, forms, 'B', depth));
            script +=
                &format!("\n(assert {a}) (assert {b}) (check-sat) (push 1) (assert {c}) (check-sat) (pop 1)");
        }
        script += "(pop 1)";
    }
    script
}

#[test]
#[ignore = "needs z3"]
fn random_scripts_agree_with_z3() {
    let (arena, mut all) = (Arena::new(), String::new());
    for seed in cases(24) {
        let script = random_script(seed);
        let (_, ours) = solve(&arena, "a.smt2", &script);
        // Z3 does not end on a few that mix integers and reals.
        let (_, theirs) = ask(&arena, "z3 -T:5", "a.smt2");
        assert_eq!(ours.matches("sat\n").count(), script.matches("check-sat").count(), "seed {seed}");
        let theirs = theirs.trim_end_matches("timeout\n");
        assert!(ours.starts_with(theirs), "seed {seed}:\n{script}\n{ours}\n{theirs}");
        all += theirs;
    }
    let (refuted, count) = (all.matches("unsat").count(), all.lines().count());
    assert!((count / 10..count * 9 / 10).contains(&refuted), "{refuted} of {count}");
}
