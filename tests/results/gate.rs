//! The regression gate, on simulated provers. `CASC_GATE_TRIALS` sets how many comparisons are made of each kind.

use fastrand::Rng;

use super::compare::table;
use super::imported;
use crate::arena::{Arena, PROOF, THEOREM, assert_has, reply};

const LIMIT: f64 = 10.0;

fn fails(arena: &Arena, options: &str) -> bool {
    let output = arena.casc(format!("compare run old new --gate {options}").trim_end()).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    !output.status.success()
}

/// Two runs of a prover that solves about 200 of 300 problems. Usual times spread evenly over 4.5 decades, and
/// noise makes each up to 3 times as long or as short, so some 15 problems change sides between runs.
/// The second run cannot solve `lost` of those that it usually would.
fn noisy(random: &mut Rng, lost: usize, seeds: usize) -> String {
    let mut table = String::from("problem,seed,old,new\n");
    let mut solvable: Vec<_> = (0..200).collect();
    random.shuffle(&mut solvable);
    for (problem, seed) in (0..300).flat_map(|problem| (0..seeds).map(move |seed| (problem, seed))) {
        let usual = LIMIT * 10f64.powf((problem as f64 - 199.5) * 0.015);
        let [old, new] = [(); 2].map(|()| usual * 3f64.powf(random.f64() - random.f64()));
        let new = if solvable[..lost].contains(&problem) { 2.0 * LIMIT } else { new };
        table += &format!("GEN{problem:03}+1,{seed},{old:.4},{new:.4}\n");
    }
    table
}

/// The share of comparisons that fail the gate.
fn failures(lost: usize, seeds: usize, usual_trials: u64) -> f64 {
    let trials = std::env::var("CASC_GATE_TRIALS").map_or(usual_trials, |trials| trials.parse().unwrap());
    let trial = |&seed: &u64| {
        let table = noisy(&mut Rng::with_seed(seed), lost, seeds);
        // With no slowdown tolerated, the test of speed has its full share of false alarms.
        fails(&imported(&format!("--time-limit {LIMIT}"), &table), "--max-slowdown 0")
    };
    let failed = (0..trials).filter(trial).count();
    println!("{lost} lost, {seeds} seeds: {failed} of {trials} fail the gate");
    failed as f64 / trials as f64
}

#[test]
fn a_noisy_system_seldom_fails_against_itself() {
    assert!(failures(0, 1, 30) <= 0.05);
}

#[test]
fn nor_does_it_with_repeats() {
    assert!(failures(0, 3, 10) <= 0.05);
}

#[test]
fn a_system_that_lost_a_tenth_nearly_always_fails() {
    assert!(failures(20, 1, 15) >= 0.95);
}

#[test]
fn a_wrong_answer_or_a_sure_slowdown_fails_and_a_gain_does_not() {
    let gate = |rows: &[_], options| fails(&imported("--time-limit 10", &table(rows)), options);
    assert!(gate(&[(20, "TMO,1"), (1, "TMO,wrong")], ""));
    assert!(gate(&[(20, "2,3")], ""));
    assert!(gate(&[(20, "2,3"), (80, "0.008,0.008")], ""));
    assert!(!gate(&[(20, "2,3")], "--max-slowdown 60"));
    assert!(!gate(&[(20, "2,3"), (10, "TMO,3")], ""));
}

#[test]
fn it_counts_what_the_division_ranks_by() {
    let gate = |import: &str, rows: &[_], options| {
        fails(&imported(&format!("--time-limit 10 --rank-by {import}"), &table(rows)), options)
    };
    assert!(gate("solutions", &[(20, "+2,2")], ""));
    assert!(!gate("solutions", &[(20, "+2,2")], "--count solved"));
    assert!(!gate("solved", &[(20, "+2,2")], ""));
    assert!(gate("solved", &[(20, "+2,2")], "--count solutions"));
    // Ties go to solved.
    assert!(gate("solutions", &[(1, "+2,+2"), (20, "2,TMO")], ""));
    assert!(gate("solutions", &[(20, "2,4")], ""));
    assert!(gate("solutions", &[(1, "+2,+2"), (20, "2,4")], ""));
}

#[test]
fn one_new_crash_or_rejected_proof_fails() {
    let arena = Arena::new();
    let good = format!("{THEOREM}; {PROOF}");
    let forged = good.replace("fof(a, axiom, p)", "fof(a, axiom, $false)");
    let scripts = [
        ("good", &*good),
        ("forges", &forged),
        ("crashes", "kill -SEGV $$"),
        ("crashes-too", "kill -SEGV $$"),
        ("crashes-late", &format!("{good}; kill -SEGV $$")),
        ("wrapped", &format!("{good}; exit 139")),
        ("exits", &format!("{good}; exit 1")),
    ];
    arena.cup("trial = false", &["theorem.p"], &scripts);
    arena.run();
    let gate = |systems: &str| reply(&mut arena.casc(&format!("compare run {systems} --gate")));
    let (code, text, verdict) = gate("good forges");
    assert_eq!(code, 1);
    [text, verdict].iter().for_each(|it| assert_has(it, "has a newly rejected solution on theorem"));
    for candidate in ["crashes", "crashes-late", "wrapped"] {
        let (code, _, verdict) = gate(&format!("good {candidate} --count solved"));
        assert_eq!(code, 1, "{candidate}");
        assert_has(&verdict, "newly crashes or ends in an error on theorem");
    }
    ["good exits", "crashes crashes-too", "forges good"]
        .iter()
        .for_each(|pair| assert_eq!(gate(pair).0, 0, "{pair}"));
    // Even beside a sure gain.
    assert!(fails(&imported("--time-limit 10", &table(&[(20, "TMO,1"), (1, "TMO,ERR")])), ""));
}

#[test]
fn only_the_gate_fails_and_only_on_finished_runs() {
    let arena = imported("", &table(&[(20, "1,TMO"), (1, "1,")]));
    assert_has(&arena.stdout("compare run old new"), "old is better than new");
    assert_has(&arena.refusal("compare run old new --gate"), "new has 1 attempt to go in Table");
}

#[test]
fn a_wrong_answer_in_the_trial_fails_too() {
    let arena = Arena::new();
    arena.cup("trial = true", &["theorem.p"], &[("old", "true"), ("new", THEOREM)]);
    arena.run();
    assert!(fails(&arena, ""));
    arena.import("other", "problem,x\np,1\n");
    arena.stdout("merge run other --out both");
    assert_has(&arena.stdout("compare both old new"), "old is better than new, which answers wrongly on ");
}
