//! Scrambled problems.

use crate::arena::{Arena, assert_has, attempt, list, shared, succeed, system};

/// What an entrant sees of `secret.p` under this seed: its path, its text, and the files that it includes.
fn seen(arena: &Arena, seed: u64) -> String {
    let script = r"basename $1; cat $1; for it in $(grep -o 'a[0-9a-f]*\.ax' $1); do cat $TPTP/$it; done";
    arena.cup(&format!("scramble = true\nseed = {seed}"), &["secret.p"], &[("spy", script)]);
    arena.read(&format!("run/{}", attempt(&arena.run(), "spy")["output"].as_str().unwrap()))
}

#[test]
fn a_copy_tells_nothing_and_differs_by_seed_in_order_only() {
    let arena = Arena::new();
    arena.write(
        "secret.ax",
        "% secret\ntff(t, type, q: $o).\ntff(shared, axiom, q, file('secret', x)).\ntff(no, axiom, q).",
    );
    let axioms: String =
        (0..6).map(|n| format!("tff(a{n}, axiom, q & f{n}(c) = d & (r{n} => s)).\n")).collect();
    let head = "% Status : Theorem\n/* secret */ \ninclude('secret.ax', [t, shared]).\ntff(u, type, s: $o).";
    arena.write("secret.p", format!("{head}\n{axioms}tff(goal, conjecture, q)."));
    let [first, second] = [1, 2].map(|seed| seen(&arena, seed));
    assert!(!first.contains("secret") && !first.contains("Theorem"), "{first}");
    assert_has(&first, ".ax', [t,shared]).\ntff(u, type, s: $o).\n");
    (0..6).for_each(|n| assert_has(&first, &format!("(r{n} => s)")));
    assert!(first.contains("d = f") && first.contains("(c) = d"), "{first}");

    let order = |text: &str| text.lines().skip(3).map(|line| line[..7].to_owned()).collect::<Vec<_>>();
    assert_ne!(order(&first), order(&second));
    let letters = |text: &str| {
        let mut letters: Vec<_> = text.lines().skip(2).flat_map(str::bytes).collect();
        letters.sort_unstable();
        letters
    };
    assert_eq!(letters(&first), letters(&second));
    std::fs::remove_dir_all(arena.path("run")).unwrap();
    assert_eq!(seen(&arena, 1), first);
}

#[test]
fn solutions_are_checked_against_the_copy() {
    let arena = Arena::new();
    arena.write("a.ax", "fof(a, axiom, ! [X] : (p(X) <=> (q(X) | f(X) = X))).");
    arena.write("b.p", "% Status : Theorem\ninclude('a.ax').\nfof(c, conjecture, (q(c) & r) => p(c)).");
    arena.cup("scramble = true", &["b.p"], &[]);
    arena.amend("[[entrant]]\nname = 'casc-prover'");
    let division = arena.run();
    assert_eq!(system(&division, "casc-prover")["verified"], 1);
    let output = attempt(&division, "casc-prover")["output"].as_str().unwrap();
    let name = arena.read(&format!("run/{output}")).split_whitespace().nth(5).unwrap().to_owned();
    assert_has(
        &arena.read(&format!("run/{}", output.replace(".out", ".check.out"))),
        &format!("Good for {name}"),
    );
}

/// The oracles are outside provers, which must read the copies and agree with the headers.
#[test]
#[ignore = "needs ../shared, eprover and cvc5"]
fn copies_keep_their_status() {
    let arena = Arena::new();
    let count = std::env::var("CASC_SCRAMBLED").unwrap_or("3".into());
    let mut text = "scramble = true\nlimits = { cpu = 0.3, wall = 30 }\n".to_owned();
    for name in ["FOF", "FNT", "CNF", "SAT", "UEQ", "TFA"] {
        text += &format!("[[division]]\nname = '{name}'\nratings = [0, 0]\ncount = {count}\n");
    }
    text += "[[entrant]]\nname = 'E'\ndivisions = ['FOF', 'FNT', 'CNF', 'SAT', 'UEQ']\n";
    arena.write("cup.toml", text + "[[entrant]]\nname = 'cvc5'\ndivisions = ['TFA']");
    let standings = succeed(arena.casc("run cup.toml --format json --tptp").arg(shared("tptp")));
    for division in list(&serde_json::from_str(&standings).unwrap(), "divisions") {
        let row = &division["systems"][0];
        assert!(row["wrong"] == 0 && row["errors"] == 0 && row["solved"] != 0, "{division}");
    }
}
