use fastrand::Rng;
use solvers::{Budget, Limits};

use super::{Activation, Options, Polarity, Triggers, search};
use crate::clauses::Verdict;
use crate::clauses::interpretation::oracle::{has_small_model, is_model, random_problem};

/// Compares verdicts with brute force, and counts the models, the confirmed refutations and the open problems.
fn survey(functions: bool, allowed: u64) -> [usize; 3] {
    let (mut rng, mut counts) = (Rng::with_seed(4), [0; 3]);
    for round in 0..3000 {
        let problem = random_problem(&mut rng, functions);
        let options = Options {
            polarity: [Polarity::False, Polarity::MostlyFalse, Polarity::MostlyTrue][rng.usize(..3)],
            activation: [Activation::Model, Activation::Definite, Activation::Eager][rng.usize(..3)],
            triggers: [Triggers::Flat, Triggers::Atoms][rng.usize(..2)],
        };
        match search(&mut problem.clone(), &options, &mut Budget::new(Limits::default(), allowed)) {
            Ok(Verdict::Model(model)) => {
                let small = model.sizes.iter().all(|&size| size <= 6);
                assert!(!small || is_model(&problem, &model), "round {round}");
                counts[0] += usize::from(small);
            }
            Ok(Verdict::Refuted(_)) => {
                let expected = has_small_model(&problem);
                assert_ne!(expected, Some(true), "round {round}");
                counts[1] += usize::from(expected.is_some());
            }
            _ => counts[2] += 1,
        }
    }
    counts
}

#[test]
fn decides_effectively_propositional_clauses_as_brute_force_does() {
    let [models, refutations, open] = survey(false, Budget::SECOND);
    assert!(models > 500 && refutations > 500 && open == 0, "{models} {refutations} {open}");
}

#[test]
fn agrees_with_brute_force_on_clauses_with_functions() {
    let [models, refutations, _] = survey(true, 100_000);
    assert!(models > 500 && refutations > 500, "{models} {refutations}");
}
