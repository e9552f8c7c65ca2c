//! `casc generate`.

use super::json;
use crate::arena::{Arena, assert_has, each, list};

#[test]
fn a_seed_gives_one_program_with_24_properties() {
    let arena = Arena::new();
    arena.stdout("generate sequential --size 8 --seed 5 --count 2 --out a");
    arena.stdout("generate sequential --size 8 --seed 6 --out b");
    assert_eq!(arena.read("a/sequential-b8-6.smv"), arena.read("b/sequential-b8-6.smv"));
    let body = |name| arena.read(name).split_once('\n').unwrap().1.to_owned();
    assert_ne!(body("a/sequential-b8-5.smv"), body("a/sequential-b8-6.smv"));
    let all = json(&arena, "bmc a/sequential-b8-5.smv");
    assert_eq!(list(&all, "properties").len(), 24);
    assert_eq!(
        each(&json(&arena, "bmc a/sequential/p13-b8-5.smv"), "properties", "text")[0],
        all["properties"][12]["text"]
    );
    assert_has(&arena.refusal("generate concurrent --size 2 --out c"), "6 to 1000");
    assert!(!arena.path("c").exists());
}

#[test]
fn one_command_races_qbf_against_bdds() {
    let arena = Arena::new();
    let tables = arena.stdout("generate concurrent --size 6 --time-limit 0.5 --out race --run");
    assert_has(&tables, "adv/T");
    assert_has(&tables, "p24");
    let standings = arena.json("results race/run-concurrent");
    let systems = list(&standings["divisions"][0], "systems");
    assert!(
        systems.len() == 2 && systems.iter().all(|it| it["wrong"] == 0 && it["solved"].as_u64() > Some(0)),
        "{systems:?}"
    );
}
