//! Induction, against known theorems and a finite search.

use fastrand::Rng;

use super::{cases, solve};
use crate::arena::Arena;

const PROGRAM: &str = "(declare-datatype Nat ((zero) (s (pred Nat))))
(declare-datatype List (par (T) ((nil) (cons (head T) (tail (List T))))))
(declare-fun add (Nat Nat) Nat) (declare-fun half (Nat) Nat)
(assert (! (forall ((y Nat)) (= (add zero y) y)) :named base))
(assert (! (forall ((x Nat) (y Nat)) (= (add (s x) y) (s (add x y)))) :named step))";

const LISTS: &str = "(define-fun-rec app ((l (List Nat)) (r (List Nat))) (List Nat)
  (match l ((nil r) ((cons x rest) (cons x (app rest r))))))
(define-fun-rec rev ((l (List Nat))) (List Nat)
  (match l ((nil l) ((cons x rest) (app (rev rest) (cons x (as nil (List Nat))))))))";

const POWER: &str = "(declare-fun pow (Int Int) Int) (assert (forall ((x Int)) (= (pow x 0) 1)))
(assert (forall ((x Int) (n Int)) (=> (> n 0) (= (pow x n) (* x (pow x (- n 1)))))))";

const SUM: &str = "(define-fun-rec sum ((n Int)) Int (ite (<= n 0) 0 (+ n (sum (- n 1)))))";

#[test]
fn theorems_are_proved_with_the_lemmas_that_they_need() {
    let arena = Arena::new();
    for (definitions, claim, core) in [
        ("", "(forall ((x Nat) (y Nat)) (= (add x y) (add y x)))", "(base step goal)"),
        (LISTS, "(forall ((l (List Nat))) (= (rev (rev l)) l))", "goal)"),
        (
            POWER,
            "(forall ((x Int) (y Int) (n Int)) (=> (> n 7) (= (pow (* x y) n) (* (pow x n) (pow y n)))))",
            "goal)",
        ),
        (SUM, "(forall ((n Int)) (=> (>= n 50) (= (* 2 (sum n)) (* n (+ n 1)))))", "goal)"),
        (&format!("{SUM} (declare-const k Int) (assert (! (> k 9) :named big))"), "(>= (sum k) k)", "goal)"),
    ] {
        let script = format!(
            "{PROGRAM} {definitions} (assert (! (not {claim}) :named goal)) (check-sat) (get-unsat-core)"
        );
        arena.write("a.smt2", script);
        let replies = arena.stdout("solve --time-limit 100 a.smt2");
        assert!(replies.starts_with("unsat\n") && replies.trim_end().ends_with(core), "{claim}: {replies}");
    }
}

const POINTS: i64 = 9;
/// A term over `x` and `y`, and its value at each point of a square.
type Tabled = (String, Vec<i64>);
type Operator = (&'static str, fn(i64, i64) -> i64);

/// A sort, its least point, definitions, and terms and conditions in which `A` and `B` are terms.
struct Language(&'static str, i64, &'static str, &'static [Operator], &'static [Operator]);

const NATURALS: Language = Language(
    "Nat",
    0,
    "(assert (= (half zero) (half (s zero)))) (assert (= (half zero) zero))
     (assert (forall ((x Nat)) (= (half (s (s x))) (s (half x)))))",
    &[
        ("(add A B)", |a, b| a + b),
        ("(add B A)", |a, b| a + b),
        ("(s A)", |a, _| a + 1),
        ("(half A)", |a, _| a / 2),
    ],
    &[
        ("true", |_, _| 1),
        ("true", |_, _| 1),
        ("(= A B)", |a, b| (a == b).into()),
        ("(= A zero)", |a, _| (a == 0).into()),
    ],
);

const INTEGERS: Language = Language(
    "Int",
    -4,
    "(define-fun-rec up ((n Int)) Int (ite (<= n 0) 0 (+ 1 (up (- n 1)))))
     (define-fun-rec down ((n Int)) Int (ite (>= n 2) 2 (- (down (+ n 1)) 1)))",
    &[("(up A)", |a, _| a.max(0)), ("(down A)", |a, _| a.min(2)), ("(+ A 1)", |a, _| a + 1)],
    &[
        ("(>= A 0)", |a, _| (a >= 0).into()),
        ("(>= A (- 1))", |a, _| (a >= -1).into()),
        ("(<= A 2)", |a, _| (a <= 2).into()),
        ("(< A 4)", |a, _| (a < 4).into()),
        ("(<= 0 A B)", |a, b| (0 <= a && a <= b).into()),
    ],
);

fn tabled(random: &mut Rng, language: &Language, operators: &[Operator], depth: u32) -> Tabled {
    if depth == 0 {
        let (name, stride) = if random.u8(..4) == 0 { ("y", POINTS) } else { ("x", 1) };
        return (
            name.into(),
            (0..POINTS * POINTS).map(|point| language.1 + point / stride % POINTS).collect(),
        );
    }
    let (text, meaning) = operators[random.usize(..operators.len())];
    let depths = [depth - 1, random.u32(..depth)];
    let [a, b] = depths.map(|depth| tabled(random, language, language.3, depth));
    (text.replace('A', &a.0).replace('B', &b.0), a.1.iter().zip(&b.1).map(|(&a, &b)| meaning(a, b)).collect())
}

/// The claims that are tried fail at few points, as one does that an unsound scheme would let through.
#[test]
#[ignore = "takes half a minute"]
fn induction_never_proves_what_a_finite_search_refutes() {
    let (arena, mut proved) = (Arena::new(), 0);
    for seed in cases(60) {
        let (random, is_false) = (&mut Rng::with_seed(seed), seed % 3 > 0);
        let language @ Language(sort, _, definitions, terms, conditions) =
            [&NATURALS, &INTEGERS][seed as usize % 2];
        let claim = loop {
            let depths = [random.u32(1..4), random.u32(..4)];
            let [left, right] = depths.map(|depth| tabled(random, language, terms, depth));
            let condition = tabled(random, language, conditions, 1);
            let points = Vec::from_iter((0..left.1.len()).filter(|&at| condition.1[at] == 1));
            let failures = points.iter().filter(|&&at| left.1[at] != right.1[at]).count();
            if left.0 != right.0 && (failures > 0) == is_false && 3 * failures < 2 * points.len() {
                break format!("(=> {} (= {} {}))", condition.0, left.0, right.0);
            }
        };
        let script = format!(
            "{PROGRAM} {definitions} (set-option :timeout 600)
             (assert (not (forall ((x {sort}) (y {sort})) {claim}))) (check-sat)"
        );
        let (status, answer) = solve(&arena, "a.smt2", script);
        assert!(status == 0 && !(is_false && answer == "unsat\n"), "seed {seed}: {claim}");
        proved += u64::from(answer == "unsat\n");
    }
    println!("proved: {proved}");
    assert!(proved > cases(60).end / 20, "only {proved} of the true claims were proved");
}
