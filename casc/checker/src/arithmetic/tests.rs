//! Random clauses over all of arithmetic: what is confirmed has to be true wherever it is evaluated.

use std::hash::BuildHasher;

use fastrand::Rng;
use rustc_hash::FxBuildHasher;
use tptp_parser::Problem;

use crate::budget::Budget;
use crate::logic::Signature;

/// A fraction in lowest terms, with a positive denominator.
type Number = (i128, i128);

fn fraction(top: i128, bottom: i128) -> Number {
    let (mut a, mut b) = (top.abs(), bottom.abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    (top / a * bottom.signum(), bottom.abs() / a)
}

#[derive(Clone)]
struct Tree(&'static str, Vec<Tree>);

const UNARY: [&str; 7] = ["f", "$uminus", "$abs", "$floor", "$ceiling", "$truncate", "$round"];
const BINARY: [&str; 9] = [
    "$sum",
    "$difference",
    "$product",
    "$quotient_e",
    "$quotient_t",
    "$quotient_f",
    "$remainder_e",
    "$remainder_t",
    "$remainder_f",
];
const RELATIONS: [&str; 6] = ["=", "$less", "$lesseq", "$greater", "$greatereq", "$is_int"];

impl Tree {
    fn text(&self, is_integer: bool) -> String {
        let args: Vec<_> = self.1.iter().map(|it| it.text(is_integer)).collect();
        match (self.0, &args[..]) {
            ("=", [a, b]) => format!("({a} = {b})"),
            ("$is_int", [a, _]) => format!("$is_int({a})"),
            (word, []) if is_integer || word.starts_with(char::is_uppercase) => word.into(),
            (word, []) => format!("{word}/1"),
            (word, _) => format!("{word}({})", args.join(",")),
        }
    }

    /// The seed chooses the values of the variables, of `f` and of division by zero.
    fn value(&self, is_integer: bool, seed: u32) -> Number {
        let args: Vec<_> = self.1.iter().map(|it| it.value(is_integer, seed)).collect();
        let any = || {
            let mut random = Rng::with_seed(FxBuildHasher.hash_one((seed, self.0, &args)));
            fraction(random.i128(-5..=5), if is_integer { 1 } else { random.i128(1..=3) })
        };
        let whole = |way: &str, (top, bottom): Number| match way {
            "$floor" => top.div_euclid(bottom),
            "$ceiling" => -(-top).div_euclid(bottom),
            "$truncate" => top / bottom,
            _ => (2 * top + bottom - i128::from(seed % 2)).div_euclid(2 * bottom),
        };
        let truth = |holds: bool| (i128::from(holds), 1);
        match (self.0, &args[..]) {
            ("X" | "Y" | "f", _) => any(),
            (numeral, []) => (numeral.parse().unwrap(), 1),
            ("$uminus", &[(a, b)]) => (-a, b),
            ("$abs", &[(a, b)]) => (a.abs(), b),
            (way, &[number]) => (whole(way, number), 1),
            (word, &[(a, b), (c, d)]) => match word {
                "=" => truth(a * d == c * b),
                "$less" => truth(a * d < c * b),
                "$lesseq" => truth(a * d <= c * b),
                "$greater" => truth(a * d > c * b),
                "$greatereq" => truth(a * d >= c * b),
                "$is_int" => truth(b == 1),
                "$sum" => fraction(a * d + c * b, b * d),
                "$difference" => fraction(a * d - c * b, b * d),
                "$product" => fraction(a * c, b * d),
                _ if c == 0 => any(),
                "$quotient" => fraction(a * d, b * c),
                _ => {
                    let way = match word.chars().last() {
                        Some('t') => "$truncate",
                        Some('e') if c < 0 => "$ceiling",
                        _ => "$floor",
                    };
                    let quotient = whole(way, fraction(a * d, b * c));
                    if word.starts_with("$q") {
                        (quotient, 1)
                    } else {
                        fraction(a * d - quotient * c * b, b * d)
                    }
                }
            },
            _ => unreachable!(),
        }
    }
}

/// Signed atoms over a few terms, so that they have to do with each other.
fn clause(random: &mut Rng, is_integer: bool) -> Vec<(bool, Tree)> {
    let leaves = ["X", "Y", "0", random.choice(["1", "2", "-1", "-3"]).unwrap()];
    let mut terms: Vec<_> = leaves.map(|it| Tree(it, Vec::new())).into();
    for _ in 0..random.usize(1..=3) {
        let (word, arity) = match random.usize(..8) {
            0 if !is_integer => ("$quotient", 2),
            0..3 => (random.choice(UNARY).unwrap(), 1),
            _ => (random.choice(BINARY).unwrap(), 2),
        };
        terms.push(Tree(word, (0..arity).map(|_| random.choice(&terms).unwrap().clone()).collect()));
    }
    let literal = |index| {
        let first = if index == 0 { terms.last() } else { random.choice(&terms) };
        let sides = [first, random.choice(&terms)].map(|it| it.unwrap().clone());
        (random.bool(), Tree(random.choice(RELATIONS).unwrap(), sides.into()))
    };
    (0..3).map(literal).collect()
}

#[test]
fn what_is_confirmed_is_true() {
    let count = std::env::var("CLAUSES").map_or(1500, |count| count.parse().unwrap());
    let (mut random, mut confirmed, mut missed) = (Rng::with_seed(7), 0, 0);
    for _ in 0..count {
        let is_integer = random.bool();
        let (clause, sort) = (clause(&mut random, is_integer), if is_integer { "$int" } else { "$rat" });
        let sign = |positive: bool| if positive { "" } else { "~" };
        let literals: Vec<_> = clause
            .iter()
            .map(|(positive, it)| format!("{}{}", sign(*positive), it.text(is_integer)))
            .collect();
        let text = format!(
            "tff(f, type, f: {sort} > {sort}). tff(c, axiom, ![X: {sort}, Y: {sort}]: ({})).",
            literals.join(" | ")
        );
        let problem: Problem = text.parse().unwrap();
        let formulae: Vec<_> = problem.formulae().collect();
        let mut signature = Signature::new(&formulae, &[], false);
        let formula = signature.read(formulae[1]).unwrap();
        let budget = Budget::until(None).allow(50_000);
        let holds =
            |seed| clause.iter().any(|(positive, it)| (it.value(is_integer, seed).0 == 1) == *positive);
        if super::entails(&[], &formula, &signature, &budget).unwrap_or(false) {
            assert!((0..400).all(holds), "{text}");
            confirmed += 1;
        } else {
            missed += usize::from((0..4000).all(holds));
        }
    }
    assert!(confirmed > count / 5 && missed < confirmed / 10, "{confirmed} confirmed, {missed} missed");
}

type Truth = Box<dyn Fn(&[i64]) -> bool>;

/// A formula of difference logic over the variables below `scope`, and its truth at their values. The variables
/// further within range further, so that they can get past those outside them.
fn difference_formula(random: &mut Rng, scope: usize, depth: u8) -> (String, Truth) {
    match if scope == 0 { 3 } else { random.u8(..if depth == 0 { 1 } else { 5 }) } {
        0 => {
            let (x, y, offset) = (random.usize(..scope), random.usize(..=scope), random.i64(-2..=2));
            let right = if y == scope { offset.to_string() } else { format!("$sum(X{y}, {offset})") };
            let is_less = random.bool();
            let text = if is_less { format!("$less(X{x}, {right})") } else { format!("({right} = X{x})") };
            let gap = move |values: &[i64]| values.get(y).unwrap_or(&0) + offset - values[x];
            (text, Box::new(move |values| if is_less { gap(values) > 0 } else { gap(values) == 0 }))
        }
        3 | 4 if scope < 3 => {
            let (text, holds) = difference_formula(random, scope + 1, depth);
            let reach = 16 << scope;
            let holds = move |values: &[i64]| !(-reach..=reach).all(|it| holds(&[values, &[it]].concat()));
            (format!("~(![X{scope}: $int]: {text})"), Box::new(holds))
        }
        _ => {
            let [(left, first), (right, second)] =
                [(); 2].map(|()| difference_formula(random, scope, depth - 1));
            (format!("({left} ~& {right})"), Box::new(move |values| !(first(values) && second(values))))
        }
    }
}

#[test]
fn difference_logic_is_decided_as_brute_force_decides_it() {
    let mut counts = [0; 2];
    for seed in 0..500 {
        let (text, holds) = difference_formula(&mut Rng::with_seed(seed), 0, 3);
        let problem: Problem = format!("tff(a, axiom, {text}).").parse().unwrap();
        let formulae = Vec::from_iter(problem.formulae());
        let mut signature = Signature::new(&formulae, &[], false);
        let formula = signature.read(formulae[0]).unwrap();
        let truth = super::decide(&formula, &signature, &Budget::until(None)).unwrap();
        assert_eq!(truth, holds(&[]), "{text}");
        counts[usize::from(truth)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}
