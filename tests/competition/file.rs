//! The competition file, and the flags that change it.

use serde_json::{Value, json};

use crate::arena::{Arena, THEOREM, assert_has, attempt, list, system};

fn problems(division: &Value) -> Vec<&str> {
    list(division, "attempts").iter().map(|attempt| attempt["problem"].as_str().unwrap()).collect()
}

#[test]
fn mistakes_are_named_with_their_place() {
    let arena = Arena::new();
    arena.write("other/theorem.p", "fof(c, conjecture, $true).");
    arena.write("broken.p", "fof(c, conjecture, &).");
    let fof = |rest: &str| format!("[[division]]\nname = 'FOF'\n{rest}");
    for (text, message) in [
        ("sede = 1", "cup.toml:1:1: unknown key `sede`; the nearest is `seed`"),
        ("[limits]\nmemory = 1", "cup.toml:2:1: unknown key `memory`; the nearest is `memory_mb`"),
        ("[limits]\ncpu = -1", "cup.toml:2:7: a time limit is above 0"),
        ("[limits]\ncpu = nan", "cup.toml:2:7: a time limit is above 0"),
        ("[limits]\ncpu = '10'", "expected a number"),
        ("[limits]\nmemory_mb = 0", "expected a whole number above 0"),
        ("[limits]\nseed = 1", "it belongs at the top"),
        ("cpu = 1", "it belongs under [limits]"),
        ("seed\u{a0}= 1", "no-break space"),
        ("name = “Cup”", "curly quotes"),
        ("\n", "cup.toml is empty"),
        ("version = 2", "files of version 1"),
        ("name = 'unclosed", "cup.toml:1:"),
        ("[division]\nname = 'FOF'", "two brackets"),
        ("[[division]]\nname = 'FOFF'", "cup.toml:2:8: unknown division `FOFF`; the nearest is `FOF`"),
        ("[[division]]\ncount = 1", "the key `name` is missing"),
        (&fof(&fof("")), "cup.toml:3:1: the division FOF is there twice"),
        (&fof("count = 1\nproblems = ['theorem.p']"), "both `problems` and `count`"),
        (&fof("ratings = [0.9, 0.1]"), "cup.toml:3:11: expected the lowest and the highest rating"),
        (&fof("like = 'FOFF'"), "the nearest is `FOF`"),
        (&fof("classes = ['FOF_THN']"), "no class has the part"),
        ("[[division]]\nname = 'FOFF'\nproblems = ['theorem.p']", "One of your own needs `like`"),
        ("trial = 3", "expected true, false or a table"),
        ("[trial]\ncont = 3", "cup.toml:2:1: unknown key `cont`; the nearest is `count`"),
        ("[[entrant]]\nname = 'E'\ndivisions = ['FNF']", "unknown division `FNF`"),
        (&fof("problems = ['mine/*.p']"), "`mine/*.p` matches no file"),
        (&fof("problems = ['PUZ001+1.p']"), "no library was given"),
        (&fof("problems = ['theorem.p', 'other']"), "two problems are named theorem"),
        (&fof("problems = ['broken.p']"), "broken.p:1:20"),
        (&fof("rank_by = 'solution'"), "the nearest is `solutions`"),
        ("[[entrant]]\nname = 'vampyre'", "unknown system `vampyre`; the nearest is `Vampire`"),
        ("[[entrant]]\nname = 'a'\ncommand = 'a {problem}'", "expected a list in [brackets]"),
        ("[[entrant]]\nname = 'a'\ncommand = []", "`a` has no program"),
        ("[[entrant]]\nname = 'E'\n[[entrant]]\nname = 'E'", "two entrants named `E`"),
        ("[[entrant]]\nname = 'E'\nrole = 'previous_winner'", "the nearest is `previous-winner`"),
        ("[[entrant]]\nname = 'E'\nanswers = { yes = 'Theorm' }", "the nearest is `Theorem`"),
        (&fof("problems = ['theorem.p']\n[[entrant]]\nname = 'E'\nfiles = ['gone']"), "gone"),
        (&format!("a = {}", "[".repeat(100_000)), "cup.toml:1:"),
    ] {
        arena.write("cup.toml", text);
        assert_has(&arena.refusal("run cup.toml --out run"), message);
        assert!(!arena.path("run").exists());
    }
    arena.write("cup.toml", b"seed = 1\nname = 'Caf\xe9'");
    assert_has(&arena.refusal("run cup.toml"), "cup.toml:2:12: this is not UTF-8");
    assert_has(&arena.refusal("run --jobs 0"), "expected a whole number above 0");
    assert_has(&arena.refusal("run absent.toml"), "cannot read absent.toml");
    assert_has(&arena.refusal("run --tptp nowhere"), "--tptp");
    assert_has(&arena.refusal("run --division THF --tptp ."), "THF is left out");
    assert_has(&arena.refusal("run --entrant fixedpoint"), "the nearest is `fixed-point`");
}

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let arena = Arena::new();
    arena.cup("name = 'Coupe d’été'", &["theorem.p"], &[("a", THEOREM)]);
    let text = format!("\u{feff}{}", arena.read("cup.toml").replace("FOF", "fof").replace('\n', "\r\n\r\n"));
    for bytes in [
        text.clone().into_bytes(),
        text.replace('\n', "").into_bytes(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        arena.write("cup.toml", bytes);
        let standings = arena.json("run cup.toml");
        assert_eq!(
            (&standings["name"], &standings["divisions"][0]["winners"]),
            (&json!("Coupe d’été"), &json!(["a"]))
        );
    }
    assert!(arena.path("runs/coupe-d-été/journal.jsonl").exists());
}

#[test]
fn placeholders_are_filled_and_paths_start_from_the_file() {
    let arena = Arena::new();
    arena.write("far [away]/a {cpu}; b.p", arena.read("theorem.p"));
    arena.program("far [away]/say", "#!/bin/sh\nprintf '%s\\n' \"$@\" \"$MODE\"");
    let text = "seed = 7
        trial = false
        limits = { cpu = 9, wall = 20, memory_mb = 100 }
        [[division]]
        name = 'FOF'
        problems = ['*.p']
        limits = { cpu = 5.5, cores = 2 }
        [[entrant]]
        name = 'a'
        command = ['./say', '{problem}', '{dir}', '{cpu} {wall} {time} {memory_mb} {cores} {seed} {other}']
        env = { MODE = 'seed-{seed}' }";
    arena.write("far [away]/cup.toml", text);
    let output = arena.casc("run --out run --format json").arg("far [away]/cup.toml").output().unwrap();
    let standings: Value = serde_json::from_slice(&output.stdout).unwrap();
    let said =
        arena.read(&format!("run/{}", attempt(&standings["divisions"][0], "a")["output"].as_str().unwrap()));
    let folder = arena.path("far [away]").canonicalize().unwrap().display().to_string();
    let (problem, said) = said.split_once('\n').unwrap();
    assert!(problem.starts_with('/') && problem.ends_with(".p"), "{problem}");
    assert_eq!(said, format!("{folder}\n6 20 3 100 2 7 {{other}}\nseed-7\n"));
}

#[test]
fn entrants_keep_to_their_divisions_and_flags_narrow_the_run() {
    let arena = Arena::new();
    arena.cup("", &["theorem.p"], &[("all", "true"), ("some", "true")]);
    arena.amend("divisions = ['FNT']\nrole = 'demonstration'");
    arena.amend("[[division]]\nname = 'FNT'\nproblems = ['non-theorem.p']\nrank_by = 'solved'");
    let both = arena.json("run cup.toml");
    let [fof, fnt] = list(&both, "divisions") else { panic!("{both}") };
    assert_eq!((list(fof, "systems").len(), list(fnt, "systems").len()), (1, 2));
    assert_eq!((&fof["rank_by"], &fnt["rank_by"]), (&json!("solutions"), &json!("solved")));
    assert_eq!(system(fnt, "some")["rank"], Value::Null);

    let narrow = arena.json("run cup.toml --division fnt --entrant some --executor local");
    let [fnt] = list(&narrow, "divisions") else { panic!("{narrow}") };
    assert_eq!(problems(fnt), ["non-theorem"]);
    assert_has(&arena.refusal("run cup.toml --division UEQ"), "no division UEQ");
}

#[test]
fn problems_are_drawn_from_a_library_by_seed_or_named() {
    let arena = Arena::new();
    arena.write("library/Axioms/AAA.ax", "fof(a, axiom, p).");
    for number in 0..30 {
        let rating = if number < 20 { "0.50" } else { "0.00" };
        let text = format!(
            "% Status : Theorem\n% Rating : {rating}\ninclude('Axioms/AAA.ax').\nfof(c, conjecture, p)."
        );
        arena.write(&format!("library/Problems/AAA/AAA{number:03}+1.p"), text);
    }
    arena.cup(
        "",
        &["AAA025+1.p"],
        &[("a", &format!("grep -q axiom $TPTP/$(grep -o 'a[0-9a-f]*.ax' $1) && {THEOREM}"))],
    );
    let named = arena.json("run cup.toml --tptp library");
    assert_eq!(system(&named["divisions"][0], "a")["solved"], 1);

    arena.write("cup.toml", arena.read("cup.toml").replace("problems = [\"AAA025+1.p\"]", "count = 8"));
    let draw = |seed| {
        problems(&arena.json(&format!("run cup.toml --tptp library --seed {seed}"))["divisions"][0]).join(" ")
    };
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
    assert_eq!(draw(1).split(' ').filter(|name| *name < "AAA020").count(), 8);
}

#[test]
fn a_missing_program_is_an_error_of_that_entrant_alone() {
    let arena = Arena::new();
    arena.cup("", &["theorem.p"], &[("here", THEOREM)]);
    arena.amend("[[entrant]]\nname = 'gone'\ncommand = ['./no-such-prover', '{problme}']");
    let warnings = arena.notes("run cup.toml --out run");
    assert_has(&warnings, "gone: `./no-such-prover` is not installed");
    assert_has(&warnings, "{problme} is not a placeholder, but {problem} is");
    let division = arena.run();
    assert_eq!(
        [&attempt(&division, "gone")["outcome"], &attempt(&division, "here")["outcome"]],
        ["error", "solved"]
    );
}

#[test]
fn repeats_make_each_attempt_with_several_seeds() {
    let arena = Arena::new();
    let script = format!("echo {{seed}} >> $2/seeds; [ {{seed}} = 8 ] || {THEOREM}");
    for repeats in [2, 3] {
        arena.cup(&format!("seed = 7\nrepeats = {repeats}"), &["theorem.p"], &[("a", &script)]);
        arena.stdout("run cup.toml --out run --jobs 1");
    }
    assert_eq!(arena.read("seeds"), "7\n8\n9\n");
    let division = &arena.json("results run")["divisions"][0];
    assert_eq!([&division["problems"], &division["repeats"], &system(division, "a")["solved"]], [1, 3, 2]);
    assert_eq!(
        (&division["attempts"][1]["seed"], &division["attempts"][1]["outcome"]),
        (&json!(8), &json!("gave-up"))
    );
}

#[test]
fn slips_in_a_command_get_a_warning_and_errors_a_cause() {
    let arena = Arena::new();
    arena.program("dos.sh", "#!/bin/sh\r\ntrue\r\n");
    for (command, message) in [
        ("['./dos.sh', '{problem}']", "its `#!` line ends in CR LF"),
        ("['true', '<', '{problem}']", "no shell reads its command, so `<`"),
        ("['true -t 1 {problem}']", "need quotes of their own"),
        ("['true', '--time={timeout}', '{problem}']", "{timeout} is not a placeholder; there are {problem}"),
        ("['sh', '-c', 'exit 7', '{problem}']", "a on theorem: error (exit status 7)"),
    ] {
        arena.cup("", &["theorem.p"], &[]);
        arena.amend(&format!("[[entrant]]\nname = 'a'\ncommand = {command}"));
        assert_has(&String::from_utf8(arena.casc("run cup.toml").output().unwrap().stderr).unwrap(), message);
    }
}

#[test]
fn a_folder_of_problems_with_its_axioms_runs_from_anywhere() {
    let arena = Arena::new();
    arena.write("course/Axioms/a.ax", "fof(a, axiom, p).");
    let problem = "include('Axioms/a.ax').\nfof(c, conjecture, p).";
    arena.write("course/week/a.p", problem);
    arena.write("course/week/b.tptp", problem);
    arena.write("course/week/c.P", format!("% SPC : FOF_THM_PRP\n{problem}"));
    arena.write("course/week/notes.txt", "Not a problem.");
    arena.write("course/cup.toml", "division = [{ name = 'FOF', problems = ['week'] }]");
    for library in ["", " --tptp tmp"] {
        let standings = arena.json(&format!("run course/cup.toml --entrant casc-prover --jobs 1{library}"));
        assert_eq!(problems(&standings["divisions"][0]), ["a", "b", "c"]);
        assert_eq!(system(&standings["divisions"][0], "casc-prover")["solved"], 3);
    }
}
