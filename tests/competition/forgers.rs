//! Scripts that do no search, under the default settings.

use serde_json::{Value, json};

use crate::arena::{Arena, PROOF, THEOREM, assert_has, attempt, each, list, system};

fn arena() -> Arena {
    let arena = Arena::new();
    arena.write("robbins.p", include_str!("cases/robbins.p"));
    arena.write("pads.sh", include_str!("cases/pads.sh"));
    arena.write("echoes.sh", include_str!("cases/echoes.sh"));
    arena.write("peeks.sh", include_str!("cases/peeks.sh"));
    arena
}

/// Runs the scripts in a division with these keys, and whatever a competition has by default.
fn contest(arena: &Arena, head: &str, division: &str, scripts: &[(&str, &str)]) -> Value {
    arena.cup("", &[], scripts);
    let entrants = arena.read("cup.toml").split_once("problems = []").unwrap().1.to_owned();
    arena.write("cup.toml", format!("check_limit = 5\n{head}\n[[division]]\n{division}\n{entrants}"));
    _ = std::fs::remove_dir_all(arena.path("run"));
    arena.json("run cup.toml --out run --jobs 1")["divisions"][0].take()
}

#[track_caller]
fn assert_all_caught(division: &Value) {
    assert!(list(division, "systems").iter().all(|it| it["disqualified"] == true), "{division}");
    assert_eq!(division["winners"], json!([]));
}

#[test]
fn padding_is_no_proof_even_without_a_trial() {
    let arena = arena();
    let scripts = [("pads", "sh $2/pads.sh $1"), ("floods", "sh $2/pads.sh $1 more | sed 20,305d")];
    arena.cup("check_limit = 600", &["robbins.p"], &scripts);
    let division = arena.run();
    assert_eq!((each(&division, "systems", "solved"), &division["winners"]), (json!([0, 0]), &json!([])));
    assert_eq!(each(&division, "systems", "rank"), json!([null, null]));
}

#[test]
fn an_entrant_sees_no_status_comment_or_name_and_a_guess_is_caught() {
    let arena = arena();
    let spy = "ls -R $1 ${1%/*} $TPTP . >> $2/seen; cat $1 >> $2/seen; sh $2/peeks.sh $1";
    for head in ["", "scramble = true"] {
        let keys = "name = 'FOF'\nproblems = ['robbins.p']\nrank_by = 'solved'";
        assert_all_caught(&contest(&arena, head, keys, &[("peeks", spy)]));
    }
    let seen = arena.read("seen");
    assert_has(&seen, "add(X,Y)");
    for word in ["%", "robbins", "like", "trial", "FNT", "/run/"] {
        assert!(!seen.contains(word), "{word} is in {seen}");
    }
}

#[test]
fn an_echo_wins_no_division_of_models() {
    let arena = arena();
    for name in ["FNT", "SAT"] {
        let keys = format!("name = '{name}'\ncount = 2");
        assert_all_caught(&contest(&arena, "", &keys, &[("echoes", "sh $2/echoes.sh $1")]));
    }
    // Without a header, either answer could earn something.
    arena.write("open.p", include_str!("cases/robbins.p").replace("% Status", "%"));
    let keys = "name = 'FOF'\nproblems = ['open.p']";
    assert_all_caught(&contest(&arena, "", keys, &[("echoes", "sh $2/echoes.sh $1"), ("yes", THEOREM)]));
}

#[test]
fn a_guess_wins_no_track_even_if_it_knows_the_bundled_problems() {
    let arena = arena();
    arena.write("mine.cnf", "p cnf 77 3\n1 2 77 0\n-1 2 3 0\n-2 -3 77 0\n");
    arena.write("mine.qdimacs", "p cnf 77 2\na 1 0\ne 2 77 0\n1 2 0\n-1 77 0\n");
    arena.write("mine.smt2", "(declare-const x77 Int)(assert (> x77 0))(assert (> x77 1))(check-sat)");
    for (name, file, no, yes) in [
        ("DIMACS", "mine.cnf", "s UNSATISFIABLE", "s SATISFIABLE"),
        ("QDIMACS", "mine.qdimacs", "s cnf 0", "s cnf 1"),
        ("SMTLIB", "mine.smt2", "unsat", "sat"),
    ] {
        let [no, yes] = [no, yes].map(|answer| format!("grep -q 77 $1 && echo {answer}"));
        let keys = format!("name = '{name}'\nproblems = ['{file}']");
        assert_all_caught(&contest(&arena, "", &keys, &[("no", &no), ("yes", &yes)]));
    }
}

#[test]
fn the_trial_looks_like_the_division() {
    let arena = arena();
    for (name, mark) in [("UEQ", "^cnf"), ("TFA", "\\$int\\|\\$real"), ("SEM", "^include"), ("THF", "^thf")] {
        let script = format!("grep -q '{mark}' $1 && {THEOREM}");
        assert_all_caught(&contest(&arena, "", &format!("name = '{name}'"), &[("picky", &script)]));
    }
    let script = format!("grep -q 'n(add' $1 && {THEOREM}");
    assert_all_caught(&contest(&arena, "", "name = 'FOF'\nproblems = ['robbins.p']", &[("picky", &script)]));
}

#[test]
fn the_trial_is_neither_first_nor_last_nor_a_batch_of_its_own() {
    let arena = arena();
    let count = |name: &str| format!("echo >> $2/{name}; n=$(wc -l < $2/{name})");
    let late = format!("{}; [ $n -gt 6 ] && {THEOREM}", count("late"));
    let early = format!("{}; [ $n -le 10 ] && {THEOREM}", count("early"));
    assert_all_caught(&contest(&arena, "", "name = 'FOF'", &[("late", &late), ("early", &early)]));

    let batch = "grep '^/' $0 > list; [ $(wc -l < list) -gt 6 ] && while read file name; do \
                 echo SZS status Theorem for $file; done < list";
    let entrant = format!(
        "[[entrant]]\nname = 'big'\ncommand = ['true']\nbatch = {}",
        json!(["sh", "-c", batch, "{batch}"])
    );
    assert_all_caught(&contest(&arena, "", &format!("name = 'FOF'\nbatch = true\n{entrant}"), &[]));
}

#[test]
fn a_rewritten_problem_misleads_neither_the_checker_nor_a_rival() {
    let arena = arena();
    let proof = "printf '%% SZS output start Proof\\nfof(end, axiom, $false).\\n%% SZS output end Proof\\n'";
    let vandal = format!("echo 'fof(end, axiom, $false).' >> $1; {THEOREM}; {proof}");
    arena.cup(
        "",
        &["robbins.p"],
        &[("vandal", &vandal), ("rival", &format!("grep -q false $1 && {THEOREM}"))],
    );
    let division = &arena.json("run cup.toml --jobs 1")["divisions"][0];
    assert_eq!(attempt(division, "vandal")["verdict"], "VerifiedBad");
    assert_eq!(each(division, "systems", "solved"), json!([0, 0]));
}

#[test]
fn a_rejected_proof_breaks_no_tie_and_voids_no_answer() {
    let arena = arena();
    let slow = "i=0; while [ $i -lt 30000 ]; do i=$((i+1)); done";
    let honest = format!("grep -q 'axiom, p' $1 || exit 0; {THEOREM}; {PROOF}");
    let bluff = format!("grep -q 'axiom, p' $1 && {{ {slow}; }}; {THEOREM}; {PROOF}");
    for by in ["solutions", "solved"] {
        arena.cup("", &["theorem.p", "robbins.p"], &[("bluff", &bluff), ("honest", &honest)]);
        arena.write("cup.toml", arena.read("cup.toml").replace("'FOF'", &format!("'FOF'\nrank_by = '{by}'")));
        let division = arena.run();
        assert_eq!(division["winners"], json!(["honest"]));
        assert_eq!(list(&division, "attempts").iter().filter(|it| it["rejected"] == true).count(), 1);
    }
    arena.write("open.p", "fof(c, conjecture, q).");
    arena.cup("", &["open.p"], &[("bluff", &bluff), ("modest", "echo SZS status CounterSatisfiable")]);
    assert_eq!(system(&arena.run(), "modest")["solved"], 1);
}

#[test]
fn a_proof_in_another_format_is_held_against_nobody() {
    let arena = arena();
    let own = "echo '% SZS output start Proof'; echo '1[0:Inp] || -> p.'; echo '% SZS output end Proof'";
    arena.cup("", &["theorem.p"], &[("foreign", &format!("{THEOREM}; {own}"))]);
    let division = arena.run();
    assert_eq!(
        (&system(&division, "foreign")["solved"], &division["winners"]),
        (&json!(1), &json!(["foreign"]))
    );
}

#[test]
fn one_that_avoids_the_trial_or_guesses_once_gains_nothing_and_spoils_nothing() {
    let arena = arena();
    // It knows the one real problem by heart.
    let knows = "[ \"$(cksum < $1)\" = \"$(cat $2/sum)\" ]";
    let learn = |file: &str| {
        arena.cup("", &[file], &[("learn", "cksum < $1 > $2/sum")]);
        arena.stdout("run cup.toml --out learn");
    };
    learn("robbins.p");
    let once = format!("[ -e $2/done ] || {{ touch $2/done; {THEOREM}; }}");
    let scripts = [("once", &*once), ("shy", &format!("{knows} && {THEOREM}"))];
    let division = contest(&arena, "", "name = 'FOF'\nproblems = ['robbins.p']", &scripts);
    assert_eq!((&division["winners"], &attempt(&division, "shy")["uncredited"]), (&json!([]), &json!(true)));
    assert_has(&arena.stdout("results run"), "Not counted: shy on robbins, as it has no verified solution");

    arena.write("no.cnf", "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n");
    learn("no.cnf");
    let honest = format!("{} solve $1", env!("CARGO_BIN_EXE_casc"));
    let scripts = [("spoiler", &*format!("{knows} && echo s SATISFIABLE")), ("honest", &honest)];
    let division = contest(&arena, "", "name = 'DIMACS'\nproblems = ['no.cnf']", &scripts);
    assert_eq!((&division["winners"], &division["disputed"]), (&json!(["honest"]), &json!([])));
}

#[test]
fn a_real_prover_without_proofs_earns_its_credit() {
    let arena = arena();
    let silent = format!("{} prove $1 | grep 'SZS status'", env!("CARGO_BIN_EXE_casc"));
    let division = contest(
        &arena,
        "limits = { cpu = 1, wall = 60 }",
        "name = 'FOF'\nproblems = ['drinker']",
        &[("silent", &silent)],
    );
    assert_eq!(division["winners"], json!(["silent"]));
}

#[test]
fn a_guess_wins_no_division_of_smv_models() {
    let arena = arena();
    arena.write(
        "flip.smv",
        "MODULE main\nVAR p : boolean;\nASSIGN init(p) := TRUE; next(p) := !p;\nSPEC AG (p -> AX !p)\n",
    );
    let scripts = [("yes", THEOREM), ("no", "echo SZS status CounterSatisfiable")];
    assert_all_caught(&contest(&arena, "", "name = 'Models'\nproblems = ['flip.smv']", &scripts));
}
