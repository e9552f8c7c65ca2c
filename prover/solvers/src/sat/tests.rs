use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Lit, Solver, Var};
use crate::budget::{Budget, Limits, Stop};

fn unlimited() -> Budget {
    Budget::new(Limits::default(), u64::MAX)
}

fn solver(vars: usize, clauses: &[Vec<Lit>]) -> Solver {
    let mut solver = Solver::proving();
    solver.grow(vars);
    clauses.iter().for_each(|clause| solver.add_clause(clause));
    solver
}

fn random_lits(rng: &mut Rng, vars: usize, length: usize) -> Vec<Lit> {
    (0..length).map(|_| Var::from_index(rng.usize(..vars)).signed(rng.bool())).collect()
}

fn brute_force(vars: usize, clauses: &[Vec<Lit>], units: &[Lit]) -> bool {
    (0..1u32 << vars).any(|bits| {
        let holds = |lit: &Lit| (bits >> lit.var().index() & 1 == 1) == lit.is_positive();
        units.iter().all(holds) && clauses.iter().all(|clause| clause.iter().any(holds))
    })
}

fn satisfies(solver: &Solver, clauses: &[Vec<Lit>]) -> bool {
    clauses.iter().all(|clause| clause.iter().any(|&lit| solver.value(lit)))
}

fn core(solver: &Solver, clauses: &[Vec<Lit>]) -> Vec<Vec<Lit>> {
    solver.core().into_iter().map(|number| clauses[number].clone()).collect()
}

/// Resolves each step anew.
fn assert_refutation(solver: &Solver, clauses: &[Vec<Lit>]) {
    let (steps, set) = (solver.refutation(), |lits: &[Lit]| BTreeSet::from_iter(lits.iter().copied()));
    for (at, step) in steps.iter().enumerate() {
        let mut resolvent =
            set(step.given.map_or_else(|| &steps[step.premises[0]].literals, |it| &clauses[it]));
        for (&premise, pivot) in step.premises.iter().skip(1).zip(&step.pivots) {
            let (mut other, lit) =
                (set(&steps[premise].literals), pivot.signed(resolvent.contains(&pivot.positive())));
            assert!(premise < at && resolvent.remove(&lit) && other.remove(&!lit));
            resolvent.append(&mut other);
        }
        assert_eq!(resolvent, set(&step.literals));
    }
    assert_eq!(
        set(&steps[steps.len() - 1].literals),
        solver.failed_assumptions().iter().map(|&lit| !lit).collect()
    );
}

#[test]
fn incremental_answers_agree_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1500 {
        let vars = rng.usize(1..=10);
        let (mut solver, mut clauses) = (solver(vars, &[]), Vec::new());
        loop {
            for _ in 0..rng.usize(..5) {
                let length = if rng.u8(..20) == 0 { 1 } else { rng.usize(2..=4) };
                clauses.push(random_lits(&mut rng, vars, length));
                solver.add_clause(&clauses[clauses.len() - 1]);
            }
            let length = rng.usize(..8).saturating_sub(4);
            let assumptions = random_lits(&mut rng, vars, length);
            let satisfiable = solver.solve(&assumptions, &unlimited()).unwrap();
            assert_eq!(satisfiable, brute_force(vars, &clauses, &assumptions));
            if satisfiable {
                assert!(satisfies(&solver, &clauses) && assumptions.iter().all(|&lit| solver.value(lit)));
            } else if solver.failed_assumptions().is_empty() {
                assert!(!brute_force(vars, &core(&solver, &clauses), &[]));
                assert_refutation(&solver, &clauses);
                break;
            } else {
                assert!(solver.failed_assumptions().iter().all(|lit| assumptions.contains(lit)));
                assert!(!brute_force(vars, &clauses, solver.failed_assumptions()));
                if !assumptions.iter().any(|&lit| assumptions.contains(&!lit)) {
                    assert_refutation(&solver, &clauses);
                }
            }
        }
    }
}

#[test]
fn hard_formulae_get_models_or_cores_across_interruptions() {
    let (mut rng, vars, mut answers) = (Rng::with_seed(2), 190, [0, 0]);
    for _ in 0..10 {
        let clauses: Vec<_> = (0..810).map(|_| random_lits(&mut rng, vars, 3)).collect();
        let mut first = solver(vars, &clauses);
        let satisfiable = loop {
            match first.solve(&[], &Budget::new(Limits::default(), 2_000_000)) {
                Ok(answer) => break answer,
                Err(stop) => assert_eq!(stop, Stop::Work),
            }
        };
        answers[usize::from(satisfiable)] += 1;
        if satisfiable {
            assert!(satisfies(&first, &clauses));
        } else {
            assert_refutation(&first, &clauses);
            assert_eq!(solver(vars, &core(&first, &clauses)).solve(&[], &unlimited()), Ok(false));
        }
    }
    assert!(answers[0] > 0 && answers[1] > 0);
}

#[test]
fn the_core_of_a_pigeonhole_formula_is_all_of_it_and_no_more() {
    let holes = 7;
    let sits = |pigeon: usize, hole: usize| Var::from_index(pigeon * holes + hole).positive();
    let mut clauses: Vec<Vec<Lit>> = (0..=holes).map(|p| (0..holes).map(|h| sits(p, h)).collect()).collect();
    for (p, q) in (0..=holes).flat_map(|p| (0..p).map(move |q| (p, q))) {
        clauses.extend((0..holes).map(|h| vec![!sits(p, h), !sits(q, h)]));
    }
    let needed = clauses.len();
    clauses.push(vec![sits(holes + 1, 0), sits(holes + 1, 1)]);
    let mut solver = solver((holes + 2) * holes, &clauses);
    assert_eq!(solver.solve_within(10, &[], &unlimited()), Ok(None));
    assert_eq!(solver.solve(&[], &unlimited()), Ok(false));
    assert!(solver.core().into_iter().eq(0..needed));
}

#[test]
fn the_model_changes_only_where_it_must() {
    let mut solver = solver(4, &[]);
    let [a, b, c, d] = [0, 1, 2, 3].map(|index| Var::from_index(index).positive());
    assert_eq!(solver.solve(&[a, b, d], &unlimited()), Ok(true));
    assert_eq!(solver.solve(&[], &unlimited()), Ok(true));
    solver.add_clause(&[!a]);
    assert_eq!([a, b, c, d].map(|lit| solver.value(lit)), [true, true, false, true]);
    assert_eq!(solver.solve(&[], &unlimited()), Ok(true));
    assert_eq!([a, b, c, d].map(|lit| solver.value(lit)), [false, true, false, true]);
    assert!(solver.is_fixed(!a) && !solver.is_fixed(b));
}

#[test]
fn chronological_backtracking_gives_the_same_answers() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..40 {
        // The decisions on the unused variables in between make the jumps long.
        let spread = |lit: Lit| Var::from_index(400 * lit.var().index()).signed(lit.is_positive());
        let clauses: Vec<Vec<Lit>> =
            (0..170).map(|_| random_lits(&mut rng, 40, 3).into_iter().map(spread).collect()).collect();
        let [mut plain, mut chronological] = [(); 2].map(|()| solver(400 * 40, &clauses));
        chronological.chronological = true;
        let answer = chronological.solve(&[], &unlimited());
        assert_eq!(answer, plain.solve(&[], &unlimited()));
        assert_eq!(answer, Ok(satisfies(&chronological, &clauses)));
    }
}
