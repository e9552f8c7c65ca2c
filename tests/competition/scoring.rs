//! The measures, on journals written from tables of times.

use serde_json::{Value, json};

use crate::arena::{Arena, THEOREM, assert_figures, assert_has, list, system};

/// The standings of a table with a column for each system, given with its role. A cell is `+WALL` for a
/// solution, `WALL` for a bare answer, either perhaps with `/CPU`, or anything else for a failure.
fn standings(systems: &[(&str, &str)], rows: &[Vec<&str>], rank_by: &str, rules: &str) -> Value {
    let entered: Vec<_> =
        systems.iter().map(|(name, role)| json!({"name": name, "role": role, "version": ""})).collect();
    let problems: Vec<_> =
        (0..rows.len()).map(|n| json!({"name": n.to_string(), "status": "Theorem", "version": ""})).collect();
    let division = json!({"name": "FOF", "rank_by": rank_by, "systems": entered, "problems": problems});
    let plan = json!({"plan": {"name": "table", "seed": 0, "divisions": [division]}});
    let mut journal = format!("{}\n{plan}\n", json!({"casc-journal": {"version": 1}}));
    for (problem, row) in rows.iter().enumerate() {
        for ((system, _), cell) in systems.iter().zip(row) {
            let times: Vec<f64> = cell.split('/').flat_map(str::parse).collect();
            let result = match times.first() {
                Some(wall) => {
                    json!({"status": "Theorem", "solution": cell.starts_with('+'), "wall": wall, "cpu": times.get(1)})
                }
                None => json!({"status": "GaveUp", "solution": false, "wall": 9}),
            };
            let attempt = json!({"division": "FOF", "system": system, "problem": problem.to_string(), "result": result});
            journal += &format!("{}\n", json!({"attempt": attempt}));
        }
    }
    let arena = Arena::new();
    arena.write("run/journal.jsonl", journal);
    arena.json(&format!("results run --rules {rules}"))["divisions"][0].take()
}

fn by_hand(rank_by: &str, rules: &str) -> Value {
    let systems = [("a", "entrant"), ("b", "entrant"), ("old", "previous-winner"), ("none", "entrant")];
    let rows = [
        vec!["+0.5/0.001", "+1/2", "+1/1", "-"],
        vec!["+2.5/5", "4/16", "+1/1", "-"],
        vec!["-", "2/1", "-", "-"],
        vec!["-", "-", "+1/1", "-"],
    ];
    standings(&systems, &rows, rank_by, rules)
}

#[test]
fn classic_measures_worked_by_hand() {
    let division = by_hand("solutions", "classic");
    let a = [
        ("rank", 1.0),
        ("mean_cpu", 2.5005),
        ("sota", 1.0 / 3.0),
        ("efficiency", 25.05),
        ("core_usage", 1.001),
    ];
    assert_figures(system(&division, "a"), &a);
    let b = [
        ("rank", 2.0),
        ("unique", 1.0),
        ("sota", 5.0 / 9.0),
        ("efficiency", 1.5625 / 4.0),
        ("core_usage", 6.5 / 3.0),
    ];
    assert_figures(system(&division, "b"), &b);
    let none = system(&division, "none");
    assert!(["mean_cpu", "mean_wall", "sota", "core_usage"].iter().all(|key| none[key].is_null()));
    assert_figures(none, &[("rank", 3.0), ("efficiency", 0.0)]);
    assert_eq!(
        (&division["systems"][0]["name"], &division["systems"][0]["rank"]),
        (&json!("old"), &json!(null))
    );
}

#[test]
fn current_measures_worked_by_hand() {
    let division = by_hand("solved", "current");
    let a = [
        ("rank", 2.0),
        ("mean_wall", 1.5),
        ("sota", 1.0 / 6.0),
        ("efficiency", 1.0 / 3.0),
        ("core_usage", 2.0),
    ];
    assert_figures(system(&division, "a"), &a);
    let b = [("rank", 1.0), ("sota", 1.0 / 3.0), ("efficiency", 1.75 / 4.0), ("core_usage", 3.0)];
    assert_figures(system(&division, "b"), &b);
    assert!(system(&division, "old")["sota"].is_null());
}

#[test]
fn ties_go_to_solved_then_to_the_time_of_the_rules() {
    let systems = ["lean", "quick", "twin", "more"].map(|name| (name, "entrant"));
    let rows = [vec!["+2/1", "+1/2", "+1/2", "+9/9"], vec!["-", "-", "-", "9/9"]];
    let ranks = |rules| {
        let division = standings(&systems, &rows, "solutions", rules);
        systems.map(|(name, _)| system(&division, name)["rank"].as_u64().unwrap())
    };
    assert_eq!(ranks("classic"), [2, 3, 3, 1]);
    assert_eq!(ranks("current"), [4, 2, 2, 1]);
}

#[test]
fn the_order_of_systems_and_problems_changes_nothing() {
    let mut random = fastrand::Rng::with_seed(3);
    // Powers of two add up exactly in any order.
    let cells = ["-", "-", "+1/2", "+0.5/0.5", "2/4", "+4/1"];
    for rules in ["classic", "current"].repeat(5) {
        let mut systems = ["a", "b", "c", "d"].map(|name| (name, "entrant"));
        let mut rows: Vec<_> =
            (0..6).map(|_| Vec::from([(); 4].map(|()| random.choice(cells).unwrap()))).collect();
        let before = standings(&systems, &rows, "solutions", rules);
        systems.reverse();
        rows.iter_mut().for_each(|row| row.reverse());
        random.shuffle(&mut rows);
        let after = standings(&systems, &rows, "solutions", rules);
        for row in list(&before, "systems") {
            let figures = row
                .as_object()
                .unwrap()
                .iter()
                .filter_map(|(key, value)| Some((key.as_str(), value.as_f64()?)));
            assert_figures(system(&after, row["name"].as_str().unwrap()), &figures.collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_run_remembers_its_rules() {
    let arena = Arena::new();
    let busy = format!("i=0; while [ $i -lt 30000 ]; do i=$((i+1)); done; {THEOREM}");
    arena.cup("", &["theorem.p"], &[("busy", &busy), ("sleepy", &format!("sleep 2; {THEOREM}"))]);
    let winner = |arguments: &str| arena.json(arguments)["divisions"][0]["winners"][0].take();
    for arguments in
        ["run cup.toml --out run --rules current", "results run", "run cup.toml --out run", "results run"]
    {
        assert_eq!(winner(arguments), "busy", "{arguments}");
    }
    assert_has(&arena.stdout("report run --out -"), "current");
    assert_eq!(winner("results run --rules classic"), "sleepy");
    arena.write("cup.toml", format!("rules = 'classic'\n{}", arena.read("cup.toml")));
    assert_eq!([winner("run cup.toml --out run"), winner("results run")], ["sleepy"; 2]);
}
