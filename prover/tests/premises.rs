//! The network for axioms, on generated theories in which a few of many axioms lead to the goal.

use fastrand::Rng;
use prover::tuning::{MILLISECOND, Subject};
use prover::{Outcome, Solution};
use tptp_parser::Problem;
use tptp_parser::szs::Status;

const CHAINS: usize = 100;
const LINKS: usize = 3;

/// Chains of implications, in a random order. The goal is that of the first chain; with a `gap`, it does not follow.
/// The symbols are named by `spell`.
fn theory(seed: u64, is_higher_order: bool, gap: bool, spell: impl Fn(usize) -> String) -> String {
    let atom = |chain: usize, link: usize, argument: &str| {
        let name = spell(chain * (LINKS + 1) + link);
        if is_higher_order { format!("({name} @ {argument})") } else { format!("{name}({argument})") }
    };
    let language = if is_higher_order { "thf" } else { "tff" };
    let rule = |at: usize| {
        let (chain, link) = (at / LINKS, at % LINKS);
        let (premise, conclusion) = (atom(chain, link, "X"), atom(chain, link + 1, "X"));
        format!("{language}(a{at}, axiom, ![X: $i]: ({premise} => {conclusion})).\n")
    };
    let mut axioms = Vec::from_iter((usize::from(gap)..CHAINS * LINKS).map(rule));
    Rng::with_seed(seed).shuffle(&mut axioms);
    let declare = |at| format!("{language}(t{at}, type, {}: $i > $o).\n", spell(at));
    let types: String = (0..CHAINS * (LINKS + 1)).map(declare).collect();
    let goal = format!("![X: $i]: ({} => {})", atom(0, 0, "X"), atom(0, LINKS, "X"));
    format!("{types}{}{language}(goal, conjecture, {goal}).", axioms.concat())
}

/// With only 12 of the axioms.
fn attempt(text: &str) -> Outcome {
    let problem: Problem = text.parse().unwrap();
    let line = if text.starts_with("thf") { "ho=true ho.facts=12 ho.premises=true" } else { "premises=12" };
    Subject::new(&problem).unwrap().run(&line.parse().unwrap(), 100 * MILLISECOND)
}

#[test]
fn the_axioms_that_lead_to_the_goal_rank_high_wherever_they_stand() {
    for (seed, is_higher_order) in (0..10).zip([false, true].into_iter().cycle()) {
        let outcome = attempt(&theory(seed, is_higher_order, false, |at| format!("p{at}")));
        let Some(Solution::Proof(proof)) = outcome.solution else {
            panic!("seed {seed}: {}", outcome.status)
        };
        let mut axioms = proof.axioms().to_vec();
        axioms.sort();
        assert_eq!(axioms, ["a0", "a1", "a2"]);
    }
}

#[test]
fn the_graph_of_a_problem_does_not_depend_on_its_names() {
    for is_higher_order in [false, true] {
        let spellings: [fn(usize) -> String; 2] = [|at| format!("p{at}"), |at| format!("other{}", 999 - at)];
        let [first, second] = spellings.map(|spell| {
            let problem: Problem = theory(0, is_higher_order, false, spell).parse().unwrap();
            format!("{:?}", Subject::new(&problem).unwrap().graph())
        });
        assert!(first == second);
    }
}

#[test]
fn a_selection_that_saturates_is_no_model() {
    for is_higher_order in [false, true] {
        assert_eq!(attempt(&theory(0, is_higher_order, true, |at| format!("p{at}"))).status, Status::GaveUp);
    }
}
