//! The readers, on files as people write them, on faulty ones, and on what solvers print.

use dashu_ratio::RBig;
use formats::dimacs::{Block, Cnf, Qbf};
use formats::smtlib::{Answer, Model, Op, Response, Script, Sort, Value, symbol};

#[test]
fn dimacs_is_read_as_people_save_it() {
    let clean = Cnf::parse("p cnf 3 2\n1 -3 0\n2 0\n").unwrap();
    assert!(clean.clauses().eq([&[1, -3][..], &[2]]));
    let wide: Vec<u8> = "\u{feff}p cnf 3 2\r\n1 -3 0 2 0".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [
        &b"\xef\xbb\xbfc caf\xe9\r\n\r\nP CNF  3\t2 \r\n 1\r\nc within\r\n-3 0 2 0"[..],
        b"c old Mac\rp cnf 3 2\r1 -3 0\r2 0 c after\r",
        b"p cnf 3 2\n1 -3 0\n2 0\n%\n0\n\n",
        &wide,
    ] {
        assert_eq!(Cnf::parse(text).unwrap(), clean);
    }
}

#[test]
fn faults_in_dimacs_have_a_place() {
    for (text, fault) in [
        ("", "1:1: expected the header"),
        ("1 2 0", "1:1: expected the header"),
        ("p wcnf 1 1", "1:3: expected the header"),
        ("p cnf 2\n1 2 0", "1:1: the header lacks the number of clauses"),
        ("p cnf 2 1 1 0", "1:11: expected the end of the header"),
        ("p cnf -2 1", "1:7: expected the number of variables"),
        ("p cnf 99999999999999999999999 1", "1:7: `99999999999999999999999` variables are more"),
        ("p cnf 2 4000000000\n1 0\n", "2:4: the header declares 4000000000 clauses, but there are 1"),
        ("p cnf 2 1\n1 0\n2 0", "3:1: there are more clauses"),
        ("p cnf 2 1\n1 -3 0", "2:3: the variable `3` is beyond"),
        ("p cnf 2 1\n1 2\n", "2:4: the last clause lacks"),
        ("p cnf 2 1\n1 -0", "2:3: expected a literal"),
        ("p cnf 2 1\r\n1 \x1b[m 0", "2:3: expected a literal or 0, found `\\u{1b}[m`"),
        ("p cnf 2 1\na 1 0\n1 0", "2:1: a quantifier"),
        ("p cnf 2 1\n1 0\n%\n-1 0", "4:1: expected the end"),
    ] {
        let error = Cnf::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{text:?}: {error}");
    }
}

#[test]
fn a_prefix_alternates_and_binds_the_free_variables() {
    let qbf = Qbf::parse("p cnf 5 1\na 1 0\ne 0\na 2 0\ne 3 0\n1 -4 3 0\n").unwrap();
    let blocks = [(false, vec![4]), (true, vec![1, 2]), (false, vec![3])];
    assert_eq!(qbf.prefix, blocks.map(|(universal, variables)| Block { universal, variables }));
    for (text, fault) in [
        ("p cnf 2 0\na 1 0\ne 1 0", "3:3: the variable 1 is quantified twice"),
        ("p cnf 2 0\na -1 0", "2:3: expected a variable"),
        ("p cnf 2 0\na 1", "2:4: expected a literal or 0, found the end"),
        ("p cnf 2 1\n1 0\na 1 0", "3:1: a quantifier"),
    ] {
        let error = Qbf::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{text:?}: {error}");
    }
}

const DECLARATIONS: &str = "(declare-const x Int) (declare-const y Int) (declare-const r Real) \
    (declare-datatypes ((List 1)) ((par (A) ((nil) (cons (head A) (tail (List A))))))) (declare-const l (List Int))
    (declare-const p Bool) (declare-const q Bool) (define-sort Second (A B) B)
    (define-fun f ((x Int) (z (Second Bool Int))) Int (+ x y z)) (define-fun g ((a Int) (b Int)) Int (f b a))\n";

#[test]
fn abbreviations_give_the_same_term() {
    for (short, long) in [
        ("(> x y 1)", "(and (< y x) (< 1 y))"),
        ("(=> p q p)", "(or (not p) (not q) p)"),
        ("(xor p q)", "(distinct |p| q)"),
        ("(= (- x y 1) (div x y 2))", "(= (+ x (- y) (- 1)) (div (div x y) 2))"),
        ("(let ((x y) (y x)) (and (let ((x 1)) (< x y)) (< x y)))", "(and (< 1 x) (< y x))"),
        ("(let ((y 5)) (= (g 1 y) x))", "(= (+ 5 y 1) x)"),
        ("(and (! p :named n :flag :weight 2) n)", "(and p (as p Bool))"),
        ("((_ divisible 3) x)", "(= (mod x 3) 0)"),
        ("(match l ((nil p) ((cons h _) (< h 1))))", "(ite (= l (as nil (List Int))) p (< (head l) 1))"),
        ("(and ((_ is cons) l) (is-cons l))", "(let ((t (= l (cons (head l) (tail l))))) (and t t))"),
        ("(< x r 0.50)", "(< (to_real x) r 0.5)"),
    ] {
        let script =
            Script::parse(format!("{DECLARATIONS}(assert {short}) (assert {long}) (check-sat)")).unwrap();
        let assertions = script.queries().next().unwrap().assertions;
        assert_eq!(assertions[0], assertions[1], "{short}");
    }
}

#[test]
fn faults_in_scripts_have_a_place() {
    for (text, fault) in [
        ("(assert (and p x))", "4:16: expected a term of sort `Bool`, found one of sort `Int`"),
        ("(assert (= (mod r 2) 0))", "4:17: expected a term of sort `Int`"),
        ("(assert (not p q))", "4:9: `not` takes 1 argument, not 2"),
        ("(assert (< x 1e3))", "4:14: expected a number"),
        ("(assert (< x 1.))", "4:14: expected a number"),
        ("(assert (p))", "4:9: expected a term"),
        ("(assert (let ((a p) (a q)) a))", "4:22: `a` is bound twice"),
        ("(assert (and (let ((a p)) a) a))", "4:30: `a` is not declared"),
        ("(assert (forall ((a Int)) a))", "4:27: expected a term of sort `Bool`"),
        ("(assert (and (exists ((a Bool)) a) a))", "4:36: `a` is not declared"),
        ("(assert (forall ((a Bool)) (! a :named n)))", "4:33: a named term may not"),
        ("(assert (forall ((a Bool)) (! a :pattern ((h a)))))", "4:44: `h` is not declared"),
        ("(assert (select x 1))", "4:9: `select` needs an array"),
        ("(assert (bvult x y))", "4:10: `bvult` is not declared, and bit vectors"),
        ("(declare-const s String)", "4:18: the sort `String` is not supported"),
        ("(declare-datatype T ((c (s T))))", "4:19: this datatype has no finite value"),
        ("(declare-datatype T (par (A) ((n) (c (s (T (T A)))))))", "4:1: this sort is too large"),
        ("(declare-datatype T (par (A) ((n)))) (assert (= n n))", "4:49: the sort is ambiguous"),
        ("(declare-datatype T ((m) (n))) (assert (match m ((m p))))", "4:40: this `match` does not cover"),
        ("(declare-datatype T ((n))) (assert ((_ is n) x))", "4:36: expected the datatype `T`"),
        ("(declare-const a (_ BitVec 8))", "4:18: the sort `(_ BitVec 8)` is not supported"),
        ("(declare-const x Int)", "4:16: `x` is declared already"),
        ("(push 1) (declare-const a Bool) (pop 1) (assert a)", "4:49: `a` is not declared"),
        ("(push 2) (pop 3)", "4:10: this pops more"),
        ("(push 99999999999999999999999)", "4:1: at most"),
        ("(check-sat) (assert p", "4:13: this `(` is never closed"),
        ("(check-sat))", "4:12: this `)` closes nothing"),
        ("(echo \"a)", "4:7: this string is never closed"),
        ("(minimize x)", "4:1: `minimize` is not a command"),
    ] {
        let error = Script::parse(format!("{DECLARATIONS}{text}")).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{text}: {error}");
    }
}

#[test]
fn nesting_has_no_limit_but_expansion_has() {
    let depth = 100_000;
    let deep = format!(
        "(declare-const p Bool) (assert {}p{})",
        "(let ((p (not p))) ".repeat(depth),
        ")".repeat(depth)
    );
    assert_eq!(Script::parse(deep).unwrap().terms().count(), depth + 1);
    let doubling = (0..40).map(|n| format!("(define-fun f{} ((x Int)) Int (f{n} (f{n} x)))", n + 1));
    let bomb =
        format!("(define-fun f0 ((x Int)) Int (+ x {})) {}", "x ".repeat(99), String::from_iter(doubling));
    assert!(Script::parse(bomb).unwrap_err().to_string().ends_with("expand to too many terms"));
}

#[test]
fn queries_follow_the_stack() {
    let script = Script::parse(
        "(declare-const p Bool) (assert p) (push 2) (declare-const q Bool) (assert q) (set-info :status sat)
         (check-sat) (pop 1) (check-sat-assuming ((not p) p)) (reset-assertions) (check-sat) (exit) (",
    );
    let sizes = |it: formats::smtlib::Query| (it.assertions.len(), it.functions.len(), it.status);
    assert!(script.unwrap().queries().map(sizes).eq([(2, 2, Some(Answer::Sat)), (3, 1, None), (0, 0, None)]));
}

#[test]
fn values_are_read_in_each_solvers_style() {
    let half = Value::Number(RBig::from_parts((-1).into(), 2u8.into()));
    for output in [
        "sat\n((|a b| (- (/ 1.0 2.0))) (p true))",
        "success sat (\n(define-fun |a b| () Real (/ (- 1) 2)) (define-fun p () Bool true))",
        "sat (model (define-fun |a b| () Real -0.5) (define-fun f ((x Int)) Int 1) (define-fun p () Bool true))",
        "sat (= |a b| (/ -1 2)) (= p true) (:reason-unknown (a b))",
    ] {
        let response = Response::parse(output).unwrap();
        assert_eq!(response.answers, [Answer::Sat]);
        assert_eq!(response.values, [("a b".into(), half.clone()), ("p".into(), Value::Truth(true))]);
    }
    assert_eq!(Response::parse("unsat (error \"no \"\"model\"\"\")").unwrap().errors, ["no \"model\""]);
    assert_eq!(["a.1", "a b", "1", "", "let"].map(symbol), ["a.1", "|a b|", "|1|", "||", "|let|"]);
}

#[test]
fn models_are_read_in_each_solvers_style() {
    let script =
        "(declare-sort U 0) (declare-const a U) (declare-const b U) (declare-fun f (U) Real) (check-sat)";
    let script = Script::parse(script).unwrap();
    let query = script.queries().next().unwrap();
    for output in [
        "sat ((declare-fun U!val!0 () U) (forall ((x U)) (= x U!val!0)) (define-fun a () U U!val!0)
          (define-fun b () U U!val!1) (define-fun f ((x U)) Real (k!0 x)) (define-fun k!0 ((x U)) Real 1.0))",
        "((define-fun a () U (as @U_0 U)) (define-fun b () U (as @U_1 U)) (define-fun f ((x U)) Real 1))",
        "(model (declare-sort U 0) (define-fun a () U @uc_U_0) (define-fun b () U @uc_U_1)
          (define-fun f ((x U)) Real (ite (= x @uc_U_0) 1 (/ 1 2))))",
    ] {
        let model = Model::parse(output, &script, &query).unwrap();
        let [a, b, f] = [0, 1, 2].map(|at| model.body(query.functions[at]).unwrap());
        assert_eq!([a, b].map(|it| model.terms().op(it)), [Op::Element(0), Op::Element(1)]);
        assert_eq!(model.terms().sort(f), Sort::Real);
    }
    for output in ["((a 1))", "((f 1.0))", "((a @U_0) (a @U_1))", "((define-fun a () U a))"] {
        assert!(Model::parse(output, &script, &query).is_err(), "{output}");
    }
}

#[test]
fn damaged_files_do_not_panic() {
    let mut random = fastrand::Rng::with_seed(9);
    let script =
        format!("{DECLARATIONS}(assert (let ((a (! (g x 1) :named n))) (ite p (< a 1.5) |q|))) (check-sat)");
    for text in [&script, "c é\np cnf 3 2\na 1 0\ne 2 3 0\n1 -2 0\n3 0\n%\n0"] {
        let mut refused = 0;
        for _ in 0..3000 {
            let mut bytes = text.as_bytes().to_vec();
            let (at, from) = (random.usize(..bytes.len()), random.usize(..bytes.len()));
            match random.u8(..3) {
                0 => bytes[at] = random.u8(..),
                1 => bytes[at] = bytes[from],
                _ => _ = bytes.drain(at..(at + from % 8).min(text.len())),
            }
            refused += usize::from(Script::parse(&bytes).is_err() && Qbf::parse(&bytes).is_err());
        }
        assert!((1000..3000).contains(&refused), "{refused}");
    }
}

#[test]
fn bytes_that_are_not_text_never_make_two_symbols_one() {
    let script = b"(declare-const |caf\xe9| Bool)(assert (not |caf\xe8|))(check-sat)";
    assert!(Script::parse(script).unwrap_err().to_string().contains("1:16: this symbol is not UTF-8"));
    Script::parse(b"; Andr\xe9\n(set-info :source |Andr\xe9|)(check-sat)").unwrap();
}
