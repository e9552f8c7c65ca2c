//! CoqHammer, which takes the premises of a proof from the lines that cite a file.

use std::os::unix::fs::symlink;

use super::clients::{call, desk};
use super::desk::{Desk, PROVER, Reply};

#[test]
fn each_premise_is_cited_as_coqhammer_reads_it() {
    let problem = r"fof('Top.p\'', axiom, p). fof('lower', axiom, p => q). fof('$_def_r', axiom, r <=> q).
        fof('Top.idle', axiom, s). fof('HAMMER_GOAL', conjecture, r).";
    let lines = [
        ("eprover -s --cpu-limit=20 --auto-schedule -R --print-statistics -p --tstp-format", 2),
        ("vampire --mode casc -t 20 --proof tptp --output_axiom_names on", 1),
    ];
    for (line, gap) in lines {
        let reply = call(&desk(), line, problem);
        let cited = reply.out.lines().filter(|line| line.contains("file('"));
        let names = cited.map(|line| &line[line.rfind(',').unwrap() + gap + 1..line.rfind('\'').unwrap()]);
        assert_eq!(Vec::from_iter(names), [r"Top.p\'", "lower", "$_def_r", "HAMMER_GOAL"]);
    }
}

/// No tactic proves the goal unless the prover names the two lemmas. `GSMode 0` tries Vampire, Z3, E and CVC4 in turn.
const GOAL: &str = "
From Hammer Require Import Hammer.
Set Hammer GSMode 0. Set Hammer SAutoLimit 0. Set Hammer ATPLimit 30. Set Hammer Predictions 32.
Parameter T : Type. Parameters P Q R : T -> Prop.
Axiom first_step : forall x, P x -> Q x.
Axiom second_step : forall x, Q x -> R x.
Lemma goal : forall x, P x -> R x.
Proof. hammer. Qed.
";

#[test]
#[ignore = "needs coq and libcoq-hammer"]
fn coqhammer_proves_a_goal_in_both_modes() {
    for (link, name) in [("eprover", "EProver"), ("vampire", "Vampire")] {
        let desk = Desk::with(&[("goal.v", GOAL)]);
        symlink(PROVER, desk.path(link)).unwrap();
        let path =
            format!("{}:/usr/libexec/coq-hammer:{}", desk.path("").display(), std::env::var("PATH").unwrap());
        let reply = Reply::to(desk.command("coqc", "goal.v").env("PATH", path), "");
        let expected =
            [&format!("{name} succeeded"), "first_step", "second_step", "Replace the hammer tactic"];
        assert!(reply.code == Some(0) && expected.iter().all(|it| reply.out.contains(it)), "{reply:#?}");
    }
}
