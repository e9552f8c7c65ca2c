//! One edition after another.

use serde_json::json;

use crate::arena::{Arena, THEOREM, assert_has, list, succeed, system};

/// Writes `cup.toml` for `./mine`, which then solves the problems that have one of these words.
fn edition(arena: &Arena, head: &str, words: &str) {
    arena.program("mine", &format!("#!/bin/sh\ngrep -qE \"$(cat \"$2\")\" \"$1\" && {THEOREM}; true"));
    arena.write("data/words", words);
    let division = "[[division]]\nname = 'FOF'\nproblems = ['theorem.p', 'unknown.p']\nrank_by = 'solved'";
    let entrant =
        "[[entrant]]\nname = 'mine'\ncommand = ['./mine', '{problem}', '{dir}/data/words']\nfiles = ['data']";
    arena.write("cup.toml", format!("trial = false\n{head}\n{division}\n{entrant}\n"));
}

#[test]
fn winners_and_fixed_points_return_as_they_were_and_progress_is_shown() {
    let arena = Arena::new();
    edition(&arena, "name = 'One'\nkeep_winners = true", "axiom");
    arena.amend("[[entrant]]\nname = 'stone'\ncommand = ['true', '{problem}']\nrole = 'fixed-point'");
    arena.amend("[[entrant]]\nname = 'loser'\ncommand = ['true', '{problem}']");
    arena.stdout("run cup.toml");

    edition(&arena, "name = 'Two'\nprevious = 'runs/one'", "conjecture");
    let division = &arena.json("run cup.toml")["divisions"][0];
    let old = system(division, "mine of One");
    assert_eq!(
        (&old["role"], &old["rank"], &old["solved"]),
        (&json!("previous-winner"), &json!(null), &json!(1))
    );
    assert_eq!((list(division, "systems").len(), &division["winners"]), (3, &json!(["mine"])));

    edition(&arena, "name = 'Three'", "conjecture");
    assert_has(
        &arena.stdout("run cup.toml --previous runs/two"),
        "Edition One: mine with 1 of 2, +1 on stone.\n\
         Edition Two: mine with 2 of 2, +1 on mine of One, +2 on stone.\n\
         Edition Three: mine with 2 of 2, +0 on mine of Two, +2 on stone.\n",
    );
}

#[test]
fn a_winner_that_has_changed_is_not_passed_off_as_the_old_one() {
    let arena = Arena::new();
    edition(&arena, "name = 'One'", "axiom");
    arena.stdout("run cup.toml");
    assert_has(&arena.refusal("run cup.toml --previous runs/one"), "this run's own folder");
    assert_has(
        &arena.refusal("run cup.toml --out two --previous nowhere"),
        "cannot use the previous edition",
    );

    edition(&arena, "name = 'Two'\nprevious = 'runs/one'", "conjecture");
    assert_has(&arena.notes("run cup.toml"), "mine of One does not enter FOF: its files have changed");
    assert_eq!(list(&arena.json("results runs/two")["divisions"][0], "systems").len(), 1);
}

#[test]
fn values_of_env_are_in_no_file_of_the_run_and_a_winner_still_returns_with_them() {
    let arena = Arena::new();
    let files = |name: &str, key: &str| {
        edition(&arena, &format!("name = '{name}'\nkeep_winners = true"), "axiom");
        arena.program("mine", &format!("#!/bin/sh\n[ ${{#KEY}} = 10 ] && {THEOREM}"));
        arena.amend(&format!("env = {{ KEY = '{key}' }}"));
        arena.write(&format!("{name}.toml"), arena.read("cup.toml"));
    };
    files("One", "s3cr3t-key");
    assert!(!arena.stdout("run One.toml --dry-run --format json").contains("s3cr3t"));
    arena.stdout("run One.toml");
    arena.stdout("report runs/one");
    let found = std::process::Command::new("grep").args(["-r", "s3cr3t"]).arg(arena.path("runs")).output();
    assert_eq!(found.unwrap().status.code(), Some(1));
    assert_has(&arena.notes("run One.toml"), "0 attempts to make");

    files("Two", "another");
    let solved = |command: &mut std::process::Command| {
        let standings: serde_json::Value = serde_json::from_str(&succeed(command)).unwrap();
        system(&standings["divisions"][0], "mine of One")["solved"].clone()
    };
    let run = |out: &str| arena.casc(&format!("run Two.toml --previous runs/one --format json --out {out}"));
    assert_eq!(solved(&mut run("two")), 2);
    std::fs::remove_file(arena.path("One.toml")).unwrap();
    assert_eq!(solved(run("again").env("KEY", "s3cr3t-key")), 2);
}

#[test]
fn the_prover_behind_a_winning_wrapper_is_kept_too() {
    let arena = Arena::new();
    edition(&arena, "name = 'One'\nkeep_winners = true", "axiom");
    arena.program("mine", "#!/bin/sh\nexec \"$(dirname \"$0\")/prover\"");
    arena.program("prover", &format!("#!/bin/sh\n{THEOREM}"));
    arena.stdout("run cup.toml");
    arena.program("prover", "#!/bin/sh\n");
    let division = &arena.json("run cup.toml --previous runs/one --out two")["divisions"][0];
    assert_eq!(["mine of One", "mine"].map(|name| &system(division, name)["solved"]), [2, 0]);
}
