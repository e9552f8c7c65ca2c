//! The encodings, as other solvers read them.

use std::io::Write;
use std::process::{Command, Output};

use bmc::{Encoding, Engine, Logic, Model, Verdict};

use crate::random::RandomModel;
use crate::{options, seeds};

fn run(command: &[&str], problem: &str) -> Output {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(problem.as_bytes()).unwrap();
    Command::new(command[0]).args(&command[1..]).arg(file.path()).output().unwrap()
}

fn is_satisfiable(dimacs: &str) -> bool {
    let status = run(&["depqbf"], dimacs).status.code();
    assert!(matches!(status, Some(10 | 20)), "{status:?}");
    status == Some(10)
}

fn models(count: u64) -> impl Iterator<Item = (u64, Model)> {
    seeds(count)
        .map(|seed| (seed, Model::read("random.smv", &RandomModel::new(seed).with_specifications()).unwrap()))
}

/// Both go through the same formulae, so the same verdict at the same bound means the same answer to each.
#[test]
#[ignore = "needs depqbf"]
fn our_qbf_solver_agrees_with_depqbf() {
    let mut decided = 0;
    for (seed, model) in models(25) {
        let mut options = options(Engine::Qbf, 3);
        let ours = model.check(&options, |_| {}).outcomes;
        options.qbf_solver = Some(vec!["depqbf".into()]);
        for (ours, theirs) in ours.iter().zip(model.check(&options, |_| {}).outcomes) {
            assert_eq!(
                (ours.verdict, ours.bound, &ours.note),
                (theirs.verdict, theirs.bound, &theirs.note),
                "seed {seed}"
            );
            decided += u32::from(ours.engine == Some(Engine::Qbf));
        }
    }
    println!("{decided} CTL properties decided alike");
    assert!(decided > 20);
}

#[test]
#[ignore = "needs depqbf"]
fn dimacs_is_satisfiable_exactly_if_there_is_a_counterexample() {
    let mut answers = [0; 2];
    for (seed, model) in models(20) {
        let options = options(Engine::Sat, 4);
        for outcome in model.check(&options, |_| {}).outcomes {
            let Ok(dimacs) = model.encode(outcome.property, Encoding::Dimacs, &options) else { continue };
            let relational = model.encode(outcome.property, Encoding::DimacsRelational, &options).unwrap();
            let fails = outcome.trace.is_some_and(|trace| trace.steps.len() <= 4);
            assert_eq!([&dimacs, &relational].map(|cnf| is_satisfiable(cnf)), [fails; 2], "seed {seed}");
            answers[usize::from(fails)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 20), "{answers:?}");
}

#[test]
#[ignore = "needs depqbf"]
fn the_step_of_induction_holds_from_the_bound_at_which_the_engine_proves() {
    let mut deep = 0;
    for (seed, model) in models(100) {
        for outcome in model.check(&options(Engine::Sat, 6), |_| {}).outcomes {
            let is_invariant = model.properties()[outcome.property].logic == Logic::Invariant;
            let (true, Verdict::True, Some(bound)) = (is_invariant, outcome.verdict, outcome.bound) else {
                continue;
            };
            for k in bound.saturating_sub(1)..=bound {
                let step =
                    model.encode(outcome.property, Encoding::DimacsInduction, &options(Engine::Sat, k));
                assert_eq!(is_satisfiable(&step.unwrap()), k < bound, "seed {seed}");
            }
            deep += u32::from(bound > 0);
        }
    }
    assert!(deep > 2, "{deep}");
}

#[test]
#[ignore = "needs E"]
fn tptp_is_unsatisfiable_exactly_if_the_invariant_fails() {
    let mut answers = [0; 2];
    for (seed, model) in models(6) {
        let options = options(Engine::Bdd, 0);
        let outcomes = model.check(&options, |_| {}).outcomes.into_iter();
        for outcome in
            outcomes.filter(|outcome| model.properties()[outcome.property].logic == Logic::Invariant)
        {
            let problem = model.encode(outcome.property, Encoding::Tptp, &options).unwrap();
            let output = run(&["eprover", "-s", "--auto", "--cpu-limit=1"], &problem);
            let says =
                |status| String::from_utf8_lossy(&output.stdout).contains(&format!("SZS status {status}"));
            let fails = outcome.verdict == Verdict::False;
            assert!(!says(if fails { "Satisfiable" } else { "Unsatisfiable" }), "seed {seed}\n{problem}");
            answers[usize::from(fails)] += u32::from(says("Satisfiable") || says("Unsatisfiable"));
        }
    }
    assert!(answers.iter().all(|&count| count >= 2), "{answers:?}");
}
