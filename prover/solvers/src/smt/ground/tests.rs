use dashu_ratio::RBig;
use fastrand::Rng;

use super::*;
use crate::budget::Limits;
use crate::number::Rounding;
use crate::smt::syntax::Meaning;

fn check(solver: &mut Solver, assumptions: &[Literal]) -> Answer {
    let assumptions: Vec<Lit> = assumptions.iter().map(|&literal| solver.lit(literal)).collect();
    solver.check(&assumptions, &Budget::new(Limits::default(), Budget::SECOND)).unwrap()
}

#[test]
fn small_numbers_compute_as_big_ones_do() {
    let edges = [0, 1, -1, 2, -6, 9, 1 << 32, i64::MAX, i64::MAX - 1, i64::MIN, i64::MIN + 1];
    let fractions =
        edges.iter().flat_map(|&a| edges[1..].iter().map(move |&b| RBig::from(a) / RBig::from(b)));
    let numbers: Vec<RBig> = fractions.collect();
    for a in &numbers {
        let x = Rational::from(a.clone());
        assert_eq!((x.floor(), -&x, x.is_integer()), (RBig::from(a.floor()).into(), (-a).into(), a.is_int()));
        for b in &numbers {
            let y = Rational::from(b.clone());
            assert_eq!([&x + &y, &x - &y, &x * &y], [a + b, a - b, a * b].map(Rational::from));
            assert_eq!(x.cmp(&y), a.cmp(b));
            if !a.is_zero() {
                let parts = [&x, &y].map(|number| number / &x.gcd(&y));
                assert!(parts.iter().all(Rational::is_integer) && parts[0].gcd(&parts[1]) == Rational::ONE);
            }
            assert!(b.is_zero() || &x / &y == (a / b).into());
        }
    }
}

/// The leaves of the random clauses lie between this and its negation.
const RANGE: i64 = 2;

/// Four leaves, of which the last two apply one function to the first two.
fn leaves(solver: &mut Solver) -> [Expr; 4] {
    let exprs = &mut solver.exprs;
    let (x, y, f) = (
        exprs.constant(Sort::Integer),
        exprs.constant(Sort::Integer),
        exprs.declare(&[Sort::Integer], Sort::Integer),
    );
    let leaves = [x, y, exprs.apply(f, &[x]), exprs.apply(f, &[y])];
    for (leaf, sign) in leaves.into_iter().flat_map(|leaf| [(leaf, 1i64), (leaf, -1)]) {
        let excess = solver.exprs.combine(&[(leaf, sign.into())], (-RANGE).into());
        solver.add(&[Literal::nonpositive(excess)], 0);
    }
    leaves
}

fn term(exprs: &mut Exprs, leaves: &[Expr], random: &mut Rng) -> Expr {
    let parts = [(); 2].map(|()| (leaves[random.usize(..leaves.len())], random.i64(-3..4).into()));
    let sum = exprs.combine(&parts, random.i64(-2..3).into());
    let rounding = [Rounding::Euclidean, Rounding::Floored, Rounding::Truncated][random.usize(..3)];
    let divisor = exprs.number([-3i64, -2, 2, 3][random.usize(..4)].into());
    match random.u8(..12) {
        0 => exprs.multiply(sum, parts[0].0),
        1 => exprs.operate(Meaning::Quotient(rounding), Sort::Integer, &[sum, divisor]),
        2 => exprs.operate(Meaning::Remainder(rounding), Sort::Integer, &[sum, divisor]),
        3 => {
            let half = exprs.scale(sum, Rational::HALF);
            exprs.operate(Meaning::Round, Sort::Real, &[half])
        }
        _ => sum,
    }
}

fn value(exprs: &Exprs, expr: Expr, point: &[(Expr, Rational)]) -> Option<Rational> {
    match (point.iter().find(|(leaf, _)| *leaf == expr), exprs.shape(expr)) {
        (Some((_, value)), _) => Some(value.clone()),
        (_, Shape::Sum(sum)) => (sum.terms.iter()).try_fold(sum.constant.clone(), |total, (leaf, factor)| {
            Some(&total + &(factor * &value(exprs, *leaf, point)?))
        }),
        _ => {
            let args: Option<Vec<_>> =
                exprs.parts(expr).iter().map(|&arg| value(exprs, arg, point)).collect();
            exprs.meaning(expr)?.evaluate(&args?)
        }
    }
}

#[test]
fn growing_clauses_and_assumptions_agree_with_brute_force() {
    let mut answers = [0, 0];
    for seed in 0..150 {
        let (mut random, mut solver) = (Rng::with_seed(seed), Solver::default());
        solver.spread = random.bool();
        let (leaves, width) = (leaves(&mut solver), 2 * RANGE + 1);
        let point = |code: i64| {
            [0, 1, 2, 3].map(|at| (leaves[at], Rational::from(code / width.pow(at as u32) % width - RANGE)))
        };
        let mut points: Vec<_> =
            (0..width.pow(4)).map(point).filter(|it| it[0].1 != it[1].1 || it[2].1 == it[3].1).collect();
        while !points.is_empty() {
            let mut literal = || {
                let [left, right] = [(); 2].map(|()| term(&mut solver.exprs, &leaves, &mut random));
                let atom = if random.bool() {
                    Literal::equal(left, right)
                } else {
                    solver.exprs.at_most(left, right)
                };
                atom.signed(random.bool())
            };
            let (clause, assumption) = ([literal(), literal()], literal());
            solver.add(&clause, 0);
            let answer = check(&mut solver, &[assumption]);
            let holds = |literal: Literal, point: &[_]| {
                literal.evaluate(|side| value(&solver.exprs, side, point)).unwrap()
            };
            points.retain(|point| clause.iter().any(|&literal| holds(literal, point)));
            if answer == Answer::Satisfiable {
                let model = leaves.map(|leaf| (leaf, solver.value(leaf)));
                assert!(points.contains(&model) && holds(assumption, &model), "seed {seed}");
            } else {
                assert_eq!(answer, Answer::Unsatisfiable, "seed {seed}");
                assert!(!points.iter().any(|point| holds(assumption, point)), "seed {seed}");
                assert!(points.is_empty() || !solver.failed_assumptions().is_empty(), "seed {seed}");
            }
            answers[usize::from(answer == Answer::Satisfiable)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 400), "{answers:?}");
}

#[test]
fn cuts_end_where_branching_alone_would_not() {
    // The thin prism 1 <= 3x - 3y + z <= 2 with z = 0 is endless, and holds no integer point.
    let mut solver = Solver::default();
    let [x, y, z] = [(); 3].map(|()| solver.exprs.constant(Sort::Integer));
    let sum =
        solver.exprs.combine(&[(x, 3i64.into()), (y, (-3i64).into()), (z, Rational::ONE)], Rational::ZERO);
    let two = solver.exprs.number(2i64.into());
    for bound in [solver.exprs.less(Expr::ZERO, sum), solver.exprs.at_most(sum, two)] {
        solver.add(&[bound], 0);
    }
    assert_eq!(check(&mut solver, &[Literal::equal(z, Expr::ZERO)]), Answer::Unsatisfiable);
    assert_eq!(check(&mut solver, &[]), Answer::Satisfiable);
}
