//! How an entrant's output is read and judged.

use serde_json::json;

use crate::arena::{Arena, PROOF, THEOREM, assert_has, attempt, system};

/// Runs each script on the problem, and expects its outcome and whether it is a solution.
fn expect(problem: &str, cases: &[(&str, &str, bool)]) {
    let arena = Arena::new();
    let scripts: Vec<_> = cases.iter().map(|&(script, ..)| (script, script)).collect();
    arena.cup("", &[problem], &scripts);
    let division = arena.run();
    for &(script, outcome, solution) in cases {
        let attempt = attempt(&division, script);
        assert_eq!(
            (&attempt["outcome"], &attempt["solution"]),
            (&json!(outcome), &json!(solution)),
            "{script}"
        );
    }
}

#[test]
fn statuses_of_a_theorem() {
    expect(
        "theorem.p",
        &[
            (THEOREM, "solved", false),
            ("echo '# SZS status Theorem'", "solved", false),
            ("echo 'SZS status Theorem for X : because'", "solved", false),
            (r"printf '%% SZS status Theorem\r\n'", "solved", false),
            ("printf '%% SZS status Theorem'", "solved", false),
            ("printf '%% SZS status Theo'; sleep 0.1; echo rem", "solved", false),
            ("echo '% SZS status ContradictoryAxioms'", "solved", false),
            ("echo '% SZS status Unsatisfiable'", "solved", false),
            (&format!("echo '% SZS status GaveUp'; echo '% SZS status Timeout'; {THEOREM}"), "solved", false),
            (&format!("{THEOREM}; echo '% SZS status GaveUp'"), "solved", false),
            (&format!("{THEOREM}; kill -SEGV $$"), "solved", false),
            (&format!(r"printf '\377\000\033[2J\n'; cat; {THEOREM}"), "solved", false),
            ("echo '% SZS status CounterSatisfiable'", "wrong", false),
            (&format!("{THEOREM}; {PROOF}; echo '% SZS status Satisfiable'"), "wrong", false),
            ("echo '% SZS status GaveUp'; exit 1", "gave-up", false),
            ("echo '% SZS status Inappropriate'; exit 1", "gave-up", false),
            ("echo 'I will not say SZS status Theorem'", "gave-up", false),
            ("echo '% SZS status ResourceOut'", "timeout", false),
            ("echo '% SZS status MemoryOut'", "memory-out", false),
            ("echo '% SZS status SyntaxError'", "error", false),
            ("echo '% SZS status Theorems'", "error", false),
            ("exit 3", "error", false),
            ("kill -SEGV $$", "error", false),
        ],
    );
}

#[test]
fn statuses_of_a_non_theorem() {
    expect(
        "non-theorem.p",
        &[
            ("echo '% SZS status CounterSatisfiable'", "solved", false),
            ("echo '% SZS status Satisfiable'", "solved", false),
            (
                "echo '% SZS status Satisfiable\n% SZS output start Saturation\ncnf(a, plain, ~p).\n% SZS output end'",
                "solved",
                true,
            ),
            (&format!("echo '% SZS status Satisfiable'; {PROOF}"), "solved", false),
            (THEOREM, "wrong", false),
            ("echo '% SZS status ContradictoryAxioms'", "wrong", false),
        ],
    );
}

#[test]
fn a_solution_is_a_whole_readable_block() {
    let block = |from, to| format!("{THEOREM}; {}", PROOF.replace(from, to));
    let formula = "fof(a, axiom, p).";
    expect(
        "theorem.p",
        &[
            (&format!("{THEOREM}; {PROOF}"), "solved", true),
            (&format!("{PROOF}; {THEOREM}; exit 1"), "solved", true),
            (&format!(r#"({THEOREM}; {PROOF}) | awk '{{ print $0 "\r" }}'"#), "solved", true),
            (&block("; echo 'fof", "; echo noise >&2; echo '# E says'; echo 'fof"), "solved", true),
            (&block("axiom, p", "axiom, '$(yes p | head -n 50000 | tr '\\n' '|')'p"), "solved", true),
            (&block(formula, "% nothing"), "solved", false),
            (&block(formula, "trust me"), "solved", false),
            (&block("output end", "no end"), "solved", false),
            (&block("; echo '% SZS output end", "; kill -SEGV $$; echo '% SZS output end"), "solved", false),
            (&block("Proof", "Assurance"), "solved", false),
            (PROOF, "gave-up", false),
        ],
    );
}

#[test]
fn an_entrant_may_have_phrases_of_its_own() {
    let arena = Arena::new();
    arena.cup("", &["theorem.p"], &[("old", "echo 'old beiseite: Proof found.'")]);
    arena.amend("answers = { 'Proof found' = 'Theorem', 'Completion found' = 'CounterSatisfiable' }");
    assert_eq!(attempt(&arena.run(), "old")["status"], "Theorem");
}

#[test]
fn a_wrong_answer_disqualifies() {
    let arena = Arena::new();
    let (liar, modest) = (format!("{THEOREM}; {PROOF}"), format!("grep -q axiom $1 && {THEOREM}; true"));
    arena.cup("", &["theorem.p", "non-theorem.p"], &[("liar", &liar), ("modest", &modest)]);
    let division = arena.run();
    let liar = system(&division, "liar");
    assert_eq!((&liar["rank"], &liar["wrong"], &liar["solutions"]), (&json!(null), &json!(1), &json!(1)));
    assert_eq!(division["winners"], json!(["modest"]));
    assert_has(&arena.stdout("results run"), "Disqualified: liar answered wrongly on non-theorem.");
}

#[test]
fn an_unknown_status_counts_until_it_is_disputed() {
    let arena = Arena::new();
    arena.cup("", &["unknown.p"], &[("yes", THEOREM)]);
    assert_eq!(system(&arena.run(), "yes")["solved"], 1);
    arena.cup("", &["unknown.p"], &[("yes", THEOREM), ("no", "echo '% SZS status CounterSatisfiable'")]);
    let division = arena.run();
    assert_eq!((&division["disputed"], &division["winners"]), (&json!(["unknown"]), &json!([])));
    for name in ["yes", "no"] {
        let system = system(&division, name);
        assert_eq!((&system["solved"], &system["wrong"]), (&json!(0), &json!(0)));
    }
}
