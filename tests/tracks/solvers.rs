//! Known systems on the bundled problems, whose statuses they thereby confirm.

use crate::arena::{Arena, list};

fn all_solve_everything(head: &str, entrants: &[&str], expected: [usize; 3]) {
    let arena = Arena::new();
    let divisions = ["DIMACS", "QDIMACS", "SMTLIB"].map(|name| format!("[[division]]\nname = '{name}'\n"));
    let entrants: String = entrants.iter().map(|name| format!("[[entrant]]\nname = '{name}'\n")).collect();
    arena.write("cup.toml", format!("{head}\n{}{entrants}", divisions.concat()));
    let standings = arena.json("run cup.toml --out run");
    let divisions = list(&standings, "divisions");
    assert_eq!(Vec::from_iter(divisions.iter().map(|it| list(it, "systems").len())), expected);
    for division in divisions {
        for attempt in list(division, "attempts") {
            let has_model = attempt["status"] == "Satisfiable" && division["name"] != "QDIMACS";
            let has_proof = division["name"] == "DIMACS"
                && ["casc-prover", "cadical"].iter().any(|it| attempt["system"] == *it);
            assert_eq!(attempt["outcome"], "solved", "{attempt}");
            assert_eq!(attempt["verdict"] == "VerifiedGood", has_model || has_proof, "{attempt}");
        }
    }
    let journal = arena.read("run/journal.jsonl");
    arena.stdout("run cup.toml --out run");
    assert_eq!(
        arena.read("run/journal.jsonl").matches("\"attempt\"").count(),
        journal.matches("\"attempt\"").count()
    );
}

#[test]
fn ours_enters_all_three_divisions() {
    all_solve_everything("scramble = true", &["casc-prover"], [1, 1, 1]);
    let arena = Arena::new();
    arena.write("misnamed.cnf", "c status: false\np cnf 1 1\na 1 0\n1 0\n");
    arena.stdout("try casc-prover misnamed.cnf");
}

#[test]
#[ignore = "needs cadical, minisat, picosat, cryptominisat, depqbf, z3, cvc4 and cvc5"]
fn debians_solvers_are_entered_by_name_where_they_read_the_language() {
    let names = ["cadical", "minisat", "picosat", "cryptominisat", "depqbf", "z3", "cvc4", "cvc5"];
    all_solve_everything("", &names, [4, 1, 3]);
    all_solve_everything("scramble = true\nrepeats = 3", &["cadical", "depqbf", "z3"], [1, 1, 1]);
}
