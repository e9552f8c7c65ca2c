//! DIMACS and QDIMACS, against enumeration, CaDiCaL and DepQBF.

use fastrand::Rng;

use super::{ask, cases, dimacs, pigeons, solve};
use crate::arena::Arena;

fn literal(random: &mut Rng, variables: i32) -> i32 {
    random.i32(1..=variables) * if random.bool() { 1 } else { -1 }
}

/// Gates on the first variables, now and then short of a clause, and random clauses on all.
fn circuit(random: &mut Rng, inputs: i32, variables: i32, constraints: usize) -> Vec<Vec<i32>> {
    let mut clauses = Vec::new();
    for variable in inputs + 1..=variables {
        let [a, b, c] = [(); 3].map(|()| literal(random, variable - 1));
        let x = if random.bool() { variable } else { -variable };
        let choice = |b: i32, c: i32| vec![vec![-a, -b, x], vec![-a, b, -x], vec![a, -c, x], vec![a, c, -x]];
        clauses.extend(match random.u8(..5) {
            0 => vec![vec![-x, a], vec![x, -a]],
            1 => vec![vec![-x, a], vec![-x, b], vec![x, -a, -b]],
            2 => vec![vec![-x, a], vec![-x, b], vec![-x, c], vec![x, -a, -b, -c]],
            3 => choice(b, -b),
            _ => choice(b, c),
        });
        clauses.pop_if(|_| random.u8(..8) == 0);
    }
    clauses.extend((0..constraints).map(|_| (0..3).map(|_| literal(random, variables)).collect()));
    random.shuffle(&mut clauses);
    clauses
}

/// The literals on the lines that start with a mark.
fn listed(output: &str, mark: char) -> Vec<i32> {
    let words = output.lines().filter_map(|line| line.strip_prefix(mark)).flat_map(str::split_whitespace);
    words.map(|word| word.parse().unwrap()).filter(|&literal| literal != 0).collect()
}

/// Plays out the game. The prefix has each variable with whether it is universal.
fn is_true(prefix: &[(i32, bool)], clauses: &[Vec<i32>], chosen: &mut Vec<i32>) -> bool {
    if clauses.iter().any(|clause| clause.iter().all(|literal| chosen.contains(&-literal))) {
        return false;
    }
    let Some((&(variable, universal), rest)) = prefix.split_first() else { return true };
    let mut wins = |literal| {
        chosen.push(literal);
        let holds = is_true(rest, clauses, chosen);
        chosen.pop();
        holds != universal
    };
    (wins(variable) || wins(-variable)) != universal
}

/// The variables are nearly in order, so that most gates can be recovered but some must not be.
fn prefix(random: &mut Rng, inputs: i32, variables: i32) -> (Vec<(i32, bool)>, String) {
    let mut prefix =
        Vec::from_iter((1..=variables).map(|it| (it, random.u8(..if it > inputs { 30 } else { 3 }) == 0)));
    for _ in 0..random.u8(..3) {
        prefix.swap(random.usize(..variables as usize), random.usize(..variables as usize));
    }
    let line = |block: &[(i32, bool)]| {
        let variables = String::from_iter(block.iter().map(|it| format!(" {}", it.0)));
        format!("{}{variables} 0\n", if block[0].1 { 'a' } else { 'e' })
    };
    let text = prefix.chunk_by(|a, b| a.1 == b.1).map(line).collect();
    (prefix, text)
}

fn assert_mixed(statuses: &[i32]) {
    let yes = statuses.iter().filter(|&&status| status == 10).count();
    assert!(yes.min(statuses.len() - yes) >= statuses.len() / 10, "{statuses:?}");
}

#[test]
fn small_formulae_agree_with_enumeration() {
    let arena = Arena::new();
    let case = |seed| {
        let (random, constraints) = (&mut Rng::with_seed(seed), seed as usize % 8);
        let (clauses, (mut prefix, lines)) = (circuit(random, 6, 13, constraints), prefix(random, 6, 13));
        let (status, output) = solve(&arena, "a.qdimacs", dimacs(13, &lines, &clauses));
        let holds = is_true(&prefix, &clauses, &mut Vec::new());
        assert_eq!(status, if holds { 10 } else { 20 }, "seed {seed}");
        let (mut winning, outermost) =
            (listed(&output, 'V'), prefix.iter().take_while(|it| it.1 != holds).count());
        assert_eq!(winning.len(), outermost, "seed {seed}");
        assert_eq!(is_true(&prefix[outermost..], &clauses, &mut winning), holds, "seed {seed}");

        let clauses = circuit(random, 6, 13, 5 * constraints);
        prefix.sort_unstable();
        prefix.iter_mut().for_each(|it| it.1 = false);
        let satisfiable = solve(&arena, "a.cnf", dimacs(13, "", &clauses)).0 == 10;
        assert_eq!(satisfiable, is_true(&prefix, &clauses, &mut Vec::new()), "seed {seed}");
        status
    };
    assert_mixed(&Vec::from_iter(cases(80).map(case)));
}

/// Too hard for the glance before preprocessing.
#[test]
fn a_model_covers_the_eliminated_variables() {
    let arena = Arena::new();
    for seed in cases(6) {
        let mut clauses = circuit(&mut Rng::with_seed(seed), 43, 300, 0);
        clauses.extend(pigeons(6).into_iter().map(|clause| [clause, vec![43]].concat()));
        clauses.push(vec![-43, 301]);
        let (status, output) = solve(&arena, "a.cnf", dimacs(301, "", &clauses));
        let model = listed(&output, 'v');
        assert!(status == 10 && model.iter().map(|literal| literal.abs()).eq(1..=301), "seed {seed}");
        assert!(clauses.iter().all(|clause| clause.iter().any(|it| model.contains(it))), "seed {seed}");
        clauses.push(vec![-301]);
        assert_eq!(solve(&arena, "a.cnf", dimacs(301, "", &clauses)).0, 20, "seed {seed}");
    }
}

#[test]
#[ignore = "needs cadical"]
fn random_circuits_agree_with_cadical() {
    let arena = Arena::new();
    let case = |seed| {
        let clauses = circuit(&mut Rng::with_seed(seed), 100, 250, 330 + seed as usize % 40 * 3);
        let status = solve(&arena, "a.cnf", dimacs(250, "", &clauses)).0;
        assert_eq!(status, ask(&arena, "cadical", "a.cnf").0, "seed {seed}");
        status
    };
    assert_mixed(&Vec::from_iter(cases(40).map(case)));
}

#[test]
#[ignore = "needs depqbf"]
fn random_games_agree_with_depqbf() {
    let arena = Arena::new();
    let case = |seed| {
        let random = &mut Rng::with_seed(seed);
        let (clauses, (_, lines)) = (circuit(random, 20, 40, seed as usize % 16), prefix(random, 20, 40));
        let status = solve(&arena, "a.qdimacs", dimacs(40, &lines, &clauses)).0;
        assert_eq!(status, ask(&arena, "depqbf", "a.qdimacs").0, "seed {seed}");
        status
    };
    assert_mixed(&Vec::from_iter(cases(60).map(case)));
}

#[test]
#[ignore = "needs cadical and depqbf"]
fn exported_properties_agree_with_cadical_and_depqbf() {
    let (arena, mut statuses) = (Arena::new(), Vec::new());
    arena.write("a.smv", include_str!("../../prover/model-checker/models/arbiter.smv"));
    let forms = [
        ("dimacs", "a.cnf", "cadical"),
        ("qdimacs", "a.qdimacs", "depqbf"),
        ("qdimacs-negated", "a.qdimacs", "depqbf"),
    ];
    for (form, name, solver) in forms {
        for (property, bound) in (1..=5).flat_map(|property| [(property, 1), (property, 3)]) {
            let mut export =
                arena.casc(&format!("bmc a.smv --property {property} --bound {bound} --export {form}"));
            let output = export.output().unwrap();
            if output.status.success() {
                statuses.push(solve(&arena, name, output.stdout).0);
                assert_eq!(statuses.last(), Some(&ask(&arena, solver, name).0), "{export:?}");
            }
        }
    }
    assert!(statuses.contains(&10) && statuses.contains(&20), "{statuses:?}");
}
