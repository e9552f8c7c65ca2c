//! Tables as people save them.

use serde_json::{Value, json};

use super::imported;
use crate::arena::{Arena, THEOREM, assert_figures, assert_has, each, system};

const CLEAN: &str = "problem,E-2,Vampire\nPUZ001+1,+1234.5,TMO\nqueens,0.25,3\n";

fn division(arena: &Arena, run: &str) -> Value {
    arena.json(&format!("results {run}"))["divisions"][0].take()
}

#[test]
fn cells_give_outcomes_and_stars_give_new_problems() {
    let table = "problem,a,b,c\np*,+1,2,TMO‑Non\nq*,11,memout,ERR\nr,wrong,-,500 ms\n";
    let arena = Arena::new();
    arena.write("fof_results.csv", table);
    assert_has(
        &arena.notes("import fof_results.csv --out run --time-limit 10 --previous-winner B"),
        "1 time at or past the limit",
    );
    let division = division(&arena, "run");
    let outcomes =
        ["solved", "solved", "timeout", "timeout", "memory-out", "error", "wrong", "gave-up", "solved"];
    assert_eq!(each(&division, "attempts", "outcome"), json!(outcomes));
    assert_eq!(
        [&division["name"], &division["rank_by"], &division["attempts"][0]["problem"]],
        ["FOF", "solutions", "p"]
    );
    assert_eq!(system(&division, "b")["role"], "previous-winner");
    assert_figures(system(&division, "c"), &[("mean_wall", 0.5), ("rank", 1.0), ("new_solved", 0.0)]);
    assert_has(&arena.stdout("results run"), "New problems solved, of 2: 0 by c, 1 by b, 1 by a.");
}

#[test]
fn tables_as_spreadsheets_save_them_read_as_the_clean_one() {
    let arena = imported("", CLEAN);
    let utf16 =
        format!("\u{feff}{}", CLEAN.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "\u{feff}\"problem\",\"E‑2\",\"Vampire\"\r\n\"PUZ001+1\",\"+1,234.5\",\"TMO‑Non\"\r\n\"queens\",\".25\",\"3\"",
        "sep=;\nInstance;E-2;Vampire\nPUZ001+1;'+1.234,5;Time-out\n;;\nqueens;0,25;3\nTotal;1234,75;3\n",
        "Results, June,,\r,,\r,E-2,Vampire\rProblems/PUZ/PUZ001+1.p,+1234.5,>300\rqueens.p,0.25 s,3e0\rMeasured at night\r",
        ",Problem, rating, E-2 (ms), Vampire,\n0,PUZ001+1, 0.5, +1234500, tmo,\n1,queens, 0.1, 250, 3,\n",
        "| No | Problem | E-2 | Vampire |\n|--|:--|--:|--|\n| 1 | PUZ001+1 | +0:20:34.5 | TMO |\n| 2 | queens | <0.25 | 0:03.00 |\n",
        "benchmark,solver,memory,wall_time,result\nPUZ001+1,E-2,9,+1234.5,ok\nqueens,E-2,9,0.25,\nqueens,Vampire,9,3,solved\nPUZ001+1,Vampire,9,300,Timeout\n",
        "problem,E-2 status,E-2 time,E-2 memory,Vampire_time (s),Vampire_status\nPUZ001+1,,+1234.5,80,300,TMO\nqueens,ok,0.25,7,3,ok\n",
    ];
    for (number, bytes) in texts.map(Vec::from).into_iter().chain([utf16]).enumerate() {
        arena.write("saved.csv", bytes);
        arena.stdout(&format!("import saved.csv --out {number}/run"));
        assert_eq!(division(&arena, &format!("{number}/run")), division(&arena, "run"), "table {number}");
    }
}

#[test]
fn a_failure_that_has_a_time_is_not_taken_for_solved() {
    let outcomes = |options, table| each(&division(&imported(options, table), "run"), "attempts", "outcome");
    let own = "problem,status,time\np,Theorem,1\nq,Timeout,59.9\nr,unknown,2\n";
    assert_eq!(outcomes("", own), json!(["solved", "timeout", "gave-up"]));
    assert_eq!(outcomes("", "problem,expected,E\np,Unknown,1\n"), json!(["solved"]));
    let answers = "problem,expected,system,answer,time\np,sat,a,sat,1\np,sat,b,unsat,1\n";
    assert_eq!(outcomes("", answers), json!(["solved", "wrong"]));

    let limits = "problem,a,b\np,60,60.00\nq,60,59\n";
    assert_eq!(outcomes("--time-limit 60", limits), json!(["timeout", "timeout", "timeout", "solved"]));
}

#[test]
fn times_that_look_like_an_unstated_limit_are_not_taken_for_solved() {
    let arena = Arena::new();
    let doubtful = [
        ("p1,300,1\np2,300,2\np3,300,300\np4,4,TO\np5,300,300\n", 300),
        ("p,60.02,1\nq,60.11,59\n", 60),
        ("p,2,0.13\nq,2,2\n", 2),
    ];
    for (rows, limit) in doubtful {
        arena.write("t.csv", format!("problem,old,new\n{rows}"));
        assert_has(&arena.refusal("import t.csv --out run"), &format!("give --time-limit {limit};"));
        arena.stdout(&format!("import t.csv --out run-{limit} --time-limit {limit}"));
        assert_eq!(division(&arena, &format!("run-{limit}"))["winners"], json!(["new"]));
    }
    for table in [
        "problem,a\np,+300\nq,+300\n",
        "problem,result,a\np,sat,300\nq,sat,300\n",
        "problem,a,b\np,2,2\nq,2,1\n",
    ] {
        assert_eq!(division(&imported("", table), "run")["systems"][0]["solved"], 2);
    }
}

#[test]
fn each_time_keeps_its_clock() {
    let times = |options, table| {
        let division = division(&imported(options, table), "run");
        let row = system(&division, "par");
        let attempt = crate::arena::attempt(&division, "par");
        assert_eq!([&row["mean_cpu"], &row["mean_wall"]], [&attempt["cpu"], &attempt["wall"]]);
        json!([row["mean_cpu"], row["mean_wall"], row["core_usage"]])
    };
    let both = "problem,system,result,cpu_time,wall time\np1,par,Theorem,8,1\np1,seq,Theorem,3,3\n";
    let cpu = "problem,system,result,cpu_time\np1,par,Theorem,8\np1,seq,Theorem,3\n";
    for (options, table) in [
        ("", both),
        ("--cpu", both),
        ("--time-limit 4", both),
        ("", "problem,system,time,cpu (ms)\np1,par,1,8000\n"),
        ("", "problem,par cpu,par wall,seq_wall_time,seq_cpu_time\np1,8,1,3,3\n"),
        ("", "problem,par,par (CPU)\np1,1,8\n"),
    ] {
        assert_eq!(times(options, table), json!([8.0, 1.0, 8.0]), "{options} {table}");
    }
    assert_eq!(times("", cpu), json!([8.0, null, null]));
    assert_eq!(times("--cpu", "problem,par\np1,8\n"), json!([8.0, null, null]));
    assert_eq!(times("--cpu", "problem,system,wall\np1,par,1\n"), json!([null, 1.0, null]));
    assert_eq!(times("", "problem,par,cpu,gpu\np1,1,2,3\n"), json!([null, 1.0, null]));

    let arena = imported("--time-limit 4", both);
    assert_eq!(division(&arena, "run --rules classic")["winners"], json!(["seq"]));
    assert_eq!(division(&arena, "run --rules current")["winners"], json!(["par"]));
    assert_figures(&arena.json("compare run seq par"), &[("overall/b/solved", 1.0)]);
    arena.import("cpu", cpu);
    assert_has(&arena.stdout("results cpu --rules current"), "Mean CPU");
    arena.import("wall", "problem,par\np1,1\n");
    assert_has(&arena.stdout("compare wall:par cpu:par"), "The clocks of Table differ");
}

#[test]
fn no_table_replaces_another_unless_its_division_is_named() {
    let arena = Arena::new();
    let import = |file: &str, rows: &str| {
        arena.write(file, format!("problem,a,b\n{rows}"));
        arena.stdout(&format!("import {file} --out run"));
    };
    for file in
        ["THFResults.csv", "casc-30-epr.csv", "Table(FOF).csv", "UEQ/Table.csv", "j13/fof_results.csv"]
    {
        import(file, &format!("{},+1,2\n", file.replace('/', "-")));
    }
    import("monday.csv", "p,1,2\n");
    import("tuesday.csv", "p,2,1\n");
    // A table that is brought up to date replaces itself, and another in the same file does not.
    import("tuesday.csv", "p,3,1\nq,1,1\n");
    import("monday.csv", "r,1,2\n");
    let standings = arena.json("results run");
    let names = ["THF", "EPR", "FOF", "UEQ", "FOF-2", "Table", "tuesday", "monday"];
    assert_eq!(each(&standings, "divisions", "name"), json!(names));
    assert_eq!([1, 4].map(|at| &standings["divisions"][at]["rank_by"]), ["solved", "solutions"]);
    assert_eq!(standings["divisions"][6]["problems"], 2);
}

#[test]
fn a_problem_may_be_called_as_a_statistic_is() {
    let arena = imported("", "problem,a\nsort,1\nsum,2\nswap,3\nMean,2\nMedian,2\n");
    assert_eq!(each(&division(&arena, "run"), "attempts", "problem"), json!(["sort", "sum", "swap"]));
}

#[test]
fn a_page_of_an_imported_table_takes_a_title_and_short_names() {
    let arena = imported("", "problem,E 3.3,Vampire 5.0\np,+1,+2\n");
    assert_has(&arena.stdout("report run --out - --title CASC-30 --scatter vampire e"), "CASC-30</h1>");
    assert_has(&arena.stdout("results run"), "1         1        - ");
}

#[test]
fn a_bad_table_is_refused_with_its_place_and_leaves_nothing() {
    let arena = Arena::new();
    let cases: [(&[u8], &str); 16] = [
        (b"problem,system,took\np,E,1\n", "another must be headed `time`"),
        (b"problem,system,time\np,E,1\nq,,1\n", "t.csv:3: the row names no system"),
        (b"", "has no columns"),
        (b"PK\x03\x04\0", "save a workbook as CSV"),
        (b"problem,E\nG\xf6del,1\n", "t.csv:2: the text is not UTF-8"),
        (b"problem,E\n", "t.csv:1: there is no row below the header"),
        (b"p,1\nq,2\n", "t.csv:1: expected a header"),
        (b"problem,E,E\np,1,2\n", "two columns are headed `E`"),
        (b"problem,E\r\n\r\np,soon\r\n", "t.csv:3: in the column `E`: `soon` is neither a time"),
        (b"problem,E\np,-1\n", "`-1` is neither"),
        (b"problem,E\np,1\nq,1,5\nr,2\n", "t.csv:3: the row has 3 cells, and the header 2"),
        (b"problem,E\np,1,5\nq,1,5\n", "t.csv:2: the row has 3 cells, and the header 2"),
        (b"problem,E\np,1\np,2\n", "t.csv:3: `p` has a row already"),
        (b"problem;E\np;1.234\n", "t.csv:2: `1.234` may have decimals or thousands; give --decimal"),
        (b"problem,status,E\np,perhaps,1\n", "`perhaps` is not a status"),
        (
            b"problem,seed,status,E\np,1,sat,1\np,2,unsat,1\n",
            "t.csv:3: an earlier row gives `p` the opposite status",
        ),
    ];
    for (table, message) in cases {
        arena.write("t.csv", table);
        assert_has(&arena.refusal("import t.csv --out run"), message);
    }
    arena.write("t.csv", CLEAN);
    assert_has(
        &arena.refusal("import t.csv --out run --previous-winner Vampyre"),
        "the nearest is `Vampire`",
    );
    assert!(!arena.path("run").exists());
}

#[test]
fn a_folder_gathers_divisions_and_a_table_replaces_its_own() {
    let arena = imported("--division FOF", "problem,E\np,1\nq,2\n");
    arena.import("run --division UEQ", CLEAN);
    arena.import("run --division fof", "problem,E,V\np,TMO,1\nq,,1\n");
    let standings = arena.json("results run");
    assert_eq!(each(&standings, "divisions", "name"), json!(["FOF", "UEQ"]));
    assert_figures(&standings["divisions"][0], &[("pending", 1.0), ("systems/1/solved", 0.0)]);
}

#[test]
fn a_real_run_is_not_written_to() {
    let arena = Arena::new();
    arena.cup("", &["theorem.p"], &[("a", THEOREM)]);
    arena.run();
    let before = arena.read("run/journal.jsonl");
    arena.write("t.csv", CLEAN);
    assert_has(&arena.refusal("import t.csv --out run"), "casc merge");
    assert_eq!(arena.read("run/journal.jsonl"), before);
}

#[test]
fn standings_at_a_lower_limit_are_those_of_a_table_with_that_limit() {
    let table = "problem,slow,quick\np,+5,+1\nq,+6,+2\nr,+7,TMO\n";
    let arena = imported("--time-limit 10", table);
    arena.import("short --time-limit 5", table);
    let replayed = division(&arena, "run --time-limit 5");
    assert_eq!(replayed["systems"], division(&arena, "short")["systems"]);
    assert_eq!([&replayed["winners"][0], &division(&arena, "run")["winners"][0]], ["quick", "slow"]);
    assert_has(&arena.stdout("results run --time-limit 5"), "(10 s), replayed at 5 s");
    assert_has(&arena.refusal("results run --time-limit 11"), "the run's limit was 10 s");
}
