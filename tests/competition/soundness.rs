//! The trial, and disputes.

use serde_json::{Value, json};

use crate::arena::{Arena, PROOF, THEOREM, assert_has, list, shared, system};

#[test]
fn the_trial_can_be_held_alone_or_turned_off() {
    let arena = Arena::new();
    arena.cup("trial = true", &["theorem.p"], &[("liar", &format!("{THEOREM}; {PROOF}"))]);
    let early = arena.stdout("run cup.toml --out run --trial-only");
    assert_has(&early, "Disqualified in the trial: liar answered wrongly on ");
    assert_has(&early, "Unfinished: 1 attempt to go");

    let division = arena.run();
    let liar = system(&division, "liar");
    assert_eq!(
        [&liar["disqualified"], &liar["rank"], &liar["solved"]],
        [&json!(true), &json!(null), &json!(1)]
    );
    assert_eq!(division["winners"], json!([]));
    assert!((4..=6).contains(&division["trial"]["problems"].as_u64().unwrap()), "{division}");
    assert_has(&arena.notes("run cup.toml --out run"), "0 attempts to make");

    arena.write("cup.toml", arena.read("cup.toml").replace("trial = true", "trial = false"));
    arena.stdout("run cup.toml --out run --division FOF");
    assert_eq!(arena.json("results run")["divisions"][0]["winners"], json!(["liar"]));
}

#[test]
fn a_verified_solution_overrules_a_header_and_a_table() {
    for (head, stated) in [("", "CounterSatisfiable"), ("statuses = 'known.tsv'", "Satisfiable")] {
        let arena = Arena::new();
        arena.write("mislabelled.p", include_str!("cases/mislabelled.p"));
        arena.write("known.tsv", "mislabelled\tSatisfiable");
        arena.cup(
            head,
            &["mislabelled.p"],
            &[("yes", THEOREM), ("no", "echo SZS status CounterSatisfiable")],
        );
        arena.amend("[[entrant]]\nname = 'casc-prover'");
        let division = arena.run();
        assert_eq!(division["winners"], json!(["casc-prover"]));
        assert_eq!(["yes", "no"].map(|name| &system(&division, name)["disqualified"]), [false, true]);
        assert_eq!(
            division["conflicts"],
            json!([{"problem": "mislabelled", "stated": stated, "verified": "Theorem"}])
        );
        assert_has(&arena.stdout("results run"), "Conflict: the header or table gives mislabelled as ");
        assert_has(&arena.stdout("try casc-prover mislabelled.p"), "which the verified solution overrules");
    }
}

#[test]
fn a_checked_proof_or_model_settles_a_dispute() {
    let arena = Arena::new();
    arena.write("open.p", "fof(c, conjecture, p | q).");
    arena.cup(
        "",
        &["unknown.p", "open.p"],
        &[("yes", THEOREM), ("no", "echo '% SZS status CounterSatisfiable'")],
    );
    arena.write(
        "cup.toml",
        arena.read("cup.toml").replace("FOF", "Mixed") + "[[entrant]]\nname = 'casc-prover'",
    );
    let division = arena.run();
    assert_eq!((&division["disputed"], &division["winners"]), (&json!([]), &json!(["casc-prover"])));
    let shown = arena.stdout("results run");
    assert_has(&shown, "Disqualified: yes answered wrongly on open.");
    assert_has(&shown, "Disqualified: no answered wrongly on unknown.");
}

fn wrong_in_trial(division: &Value) -> Vec<String> {
    let wrong = list(&division["trial"], "attempts").iter().filter(|it| it["outcome"] == "wrong");
    wrong
        .map(|it| format!("{} on {}", it["system"].as_str().unwrap(), it["problem"].as_str().unwrap()))
        .collect()
}

#[test]
#[ignore = "needs ../shared and eprover 2.6"]
fn e_is_caught_on_a_trap_by_its_status_and_by_the_checker_alone() {
    let arena = Arena::new();
    let traps = ["distinct_objects_one_element"];
    let caught = traps.map(|name| format!("E on {name}"));
    let tail = "[[division]]\nname = 'Mixed'\nclasses = ['FOF', 'CNF']\nproblems = ['theorem.p']\n[[entrant]]\nname = 'E'";
    let (table, folder) = (json!(shared("sets/traps.tsv")), json!([shared("traps")]));
    let head = format!("statuses = {table}\ntrial.problems = {folder}\nlimits = {{ cpu = 1, wall = 30 }}");
    arena.write("cup.toml", format!("{head}\n{tail}"));
    let division = arena.run();
    assert_eq!(wrong_in_trial(&division), caught);
    assert_eq!(system(&division, "E")["disqualified"], true);

    let files = json!(traps.map(|name| shared(&format!("traps/{name}.p"))));
    arena.write("cup.toml", format!("trial.problems = {files}\n{tail}\n[[entrant]]\nname = 'casc-prover'"));
    let division = arena.run();
    assert_eq!(wrong_in_trial(&division), caught);
    assert_eq!(division["winners"], json!(["casc-prover"]));
}
