//! What `casc check` reads, prints and returns.

use super::derivations::SKOLEM;
use super::edited;
use crate::arena::{Arena, assert_has, attempt};

fn arena() -> Arena {
    let arena = Arena::new();
    arena.write("mine.p", SKOLEM.split("%%").next().unwrap());
    arena.write(
        "good.s",
        format!(
            "Hello\n# SZS status Theorem\n# SZS output start CNFRefutation\n{SKOLEM}\n# SZS output end\nBye"
        ),
    );
    arena
}

fn run(arena: &Arena, arguments: &str) -> (Option<i32>, String) {
    let output = arena.casc(&format!("check {arguments}")).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn each_verdict_has_its_line_and_exit_status() {
    let arena = arena();
    let good = "% SZS status VerifiedGood for mine\n% all 10 steps were confirmed\n% the output was read as a refutation\n";
    assert_eq!(run(&arena, "mine.p good.s"), (Some(0), good.into()));
    arena.write("dos.s", format!("\u{feff}{}", arena.read("good.s").replace('\n', "\r\n")));
    assert_eq!(run(&arena, "mine.p dos.s"), (Some(0), good.into()));
    for (output, limit, code, text) in [
        (edited(SKOLEM, "[s4, s2]", "[s4]"), "60", 1, "VerifiedBad for mine\n% step s5: it does not follow"),
        (SKOLEM.into(), "1e-9", 3, "time ran out"),
        ("% SZS output start Proof\n% SZS output end Proof".into(), "60", 1, "empty"),
        (
            "\n% SZS output start Proof\ntrust me\n% SZS output end".into(),
            "60",
            3,
            "line 3 of the output is not TPTP",
        ),
        (
            format!("% SZS output start Proof\n{SKOLEM}"),
            "60",
            3,
            "NotVerified for mine\n% the output block has no end",
        ),
        ("% SZS status Theorem".into(), "60", 3, "the status is Theorem, but there is no SZS output block"),
        (
            arena.read("good.s").replace("# SZS", "\x1b[1;32m# SZS").replace("\n", "\x1b[0m\n"),
            "60",
            0,
            "VerifiedGood",
        ),
    ] {
        arena.write("other.s", output);
        let (status, printed) = run(&arena, &format!("mine.p other.s --time-limit {limit}"));
        assert_has(&printed, text);
        assert_eq!(status, Some(code), "{printed}");
    }
}

#[test]
fn without_a_problem_the_leaves_are_the_problem() {
    let arena = arena();
    arena.write("bare.s", SKOLEM);
    for arguments in ["good.s", "- good.s", "bare.s bare.s"] {
        assert_eq!(run(&arena, arguments).0, Some(0), "{arguments}");
    }
}

#[test]
fn bad_input_is_named() {
    let arena = arena();
    arena.write("broken.p", "fof(a, axiom, p & ).");
    assert_has(&arena.refusal("check broken.p good.s"), "broken.p:1:19");
    assert_has(&arena.refusal("check good.s mine.p"), "the problem comes first");
    assert_has(&arena.refusal("check mine.p absent.s"), "cannot read absent.s");
    assert_has(&arena.refusal("check mine.p good.s --prover nobody"), "nobody");
    assert_has(&arena.refusal("check mine.p good.s --dot ./good.s"), "would overwrite");
    assert_has(&arena.refusal("check mine.p good.s --dot -"), "needs a file");
    assert_has(&run(&arena, "good.s").1, "no problem was given");
    assert_has(&run(&arena, "good.s good.s").1, "the two files are the same");
    assert_eq!(run(&arena, "-- mine.p good.s").0, Some(0));
}

#[test]
fn a_proof_is_drawn_with_its_text_as_text() {
    let arena = arena();
    arena.write("odd.s", edited(SKOLEM, "s3", r#"'a"]; b\\'"#));
    assert_eq!(run(&arena, "mine.p odd.s --dot proof.dot").0, Some(0));
    let dot = arena.read("proof.dot");
    assert_has(&dot, r#""some" -> "'a\"]; b\\\\'";"#);
    assert_has(&dot, r#""s6" [label="s6: sr\l$false\l""#);
    assert_eq!(dot.matches(" -> ").count(), 9);
    arena.write("wrong.s", edited(SKOLEM, "[s4, s2]", "[s4]"));
    assert_eq!(run(&arena, "mine.p wrong.s --dot proof.dot").0, Some(1));
    assert_eq!(
        Vec::from_iter(
            arena.read("proof.dot").lines().filter(|it| it.contains("(wrong)")).map(|it| &it[..6])
        ),
        ["  \"s5\""]
    );
}

#[test]
#[ignore = "needs E"]
fn an_outside_prover_is_named_in_the_verdict() {
    let arena = Arena::new();
    // The checker does not read a conditional term.
    let problem = "tff(q, type, q: $o). tff(a, axiom, p($ite(q, c, c))). tff(b, axiom, ~p(c)).";
    arena.write("conditional.p", problem);
    arena
        .write("right.s", format!("{problem} tff(end, plain, $false, inference(r, [status(thm)], [a, b]))."));
    arena.write("wrong.s", format!("{problem} tff(end, plain, $false, inference(r, [status(thm)], [a]))."));
    assert_eq!(run(&arena, "conditional.p right.s").0, Some(3));
    assert_has(&run(&arena, "conditional.p wrong.s --prover E").1, "nor did E confirm it");
    let (status, printed) = run(&arena, "conditional.p right.s --prover E");
    assert_has(&printed, "all 3 steps were confirmed, 1 of them by E");
    assert_has(&printed, "% - step end (r): confirmed by E");
    assert_eq!(status, Some(0));
}

#[test]
fn time_stamps_at_the_start_of_lines_are_passed_over() {
    let arena = arena();
    let stamped: String = arena.read("good.s").lines().map(|line| format!("0.05/12.31\t{line}\n")).collect();
    arena.write("stamped.s", stamped + "0.06/12.40\tEOF\n");
    assert_eq!(run(&arena, "mine.p stamped.s").0, Some(0));
    arena.cup("", &["mine.p"], &[("stamped", "cat $2/stamped.s")]);
    assert_eq!(attempt(&arena.run(), "stamped")["verdict"], "VerifiedGood");
}
