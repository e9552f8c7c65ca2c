//! The model format, and its errors.

use super::{COURIER, shortest, twis};
use crate::arena::assert_has;

#[test]
fn errors_point_at_their_cause() {
    for (right, wrong, complaint) in [
        (
            "waiting -> done",
            "waitng -> done",
            "m.twis:10:3: there is no state of `Sender` called `waitng`; did you mean `waiting`?",
        ),
        ("Receiver does confirm", "receiver does confirm", "did you mean `Receiver`?"),
        ("Receiver does confirm", "Receiver.confirm", "write `Receiver does confirm`"),
        ("Receiver does confirm", "Receiver.full", "only the actions of other agents"),
        ("clocks x", "clock x", "found `clock`; did you mean `clocks`?"),
        ("x <= 4", "x <= 4 | x > 6", "an invariant is bounds on clocks"),
        ("waiting: x <= 4", "ready: x >= 4", "must hold when the clocks are 0"),
        ("weight 3", "weight 1.5", "expected a whole number, 0 or more, found `1.5`"),
        ("weight 3", "weight 99999999999999999999", "at most 10^15"),
        ("empty, full", "empty, full, empty", "already one state of `Receiver` called `empty`"),
        ("on lose", "on idle", "`idle` changes nothing"),
        ("agent Receiver", "environment Receiver", "only one environment"),
        ("[0,5)", "[5,5)", "this interval is empty"),
        ("C[both]", "C[bohh]", "did you mean `both`?"),
        ("C[both]", "K[both]", "K is for one agent"),
        ("C[both]", "Cbar[both]", "which a universal formula cannot"),
        ("F[0,5)", "K[Sender]", "which an existential formula cannot"),
        ("K[Sender] arrived", "K(Sender, arrived)", "as in `K[Alice] p`"),
        ("arrived: Receiver", "arrived: F Receiver", "a proposition speaks of one state"),
        ("on lose\nend", "on lose", "expected a rule, `states`"),
    ] {
        let (status, out, errors) = twis(COURIER.replacen(right, wrong, 1), &[]);
        assert_eq!((status, out.as_str()), (2, ""), "{wrong}");
        assert_has(&errors, complaint);
    }
    for (formula, complaint) in [
        ("shure", "formula:1:1: there is no formula called `shure`; did you mean `sure`?"),
        ("F arived", "formula:1:3: there is no proposition called `arived`; did you mean `arrived`?"),
        ("5", "it has 4"),
        ("F (arrived", "expected `)`, but the text ends"),
        ("", "expected a formula"),
        (&"(".repeat(100_000), "nested more than 200 deep"),
        (&"arrived U ".repeat(10_000), "nested more than 200 deep"),
    ] {
        assert_has(&twis(COURIER, &["--formula", formula]).2, complaint);
    }
    assert_has(&twis("", &[]).2, "expected `agent`");
    assert_has(&twis("agent A states s end", &[]).2, "has no formula");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let answer = |model: Vec<u8>| twis(model, &["--bound", "3", "--no-traces"]);
    let windows =
        format!("\u{feff}{}", COURIER.replace('\n', "\r\n").replace("agent", "AGENT").replace("  ", "\t"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = [b"# caf\xe9\n", COURIER.as_bytes()].concat();
    let clean = answer(COURIER.into());
    assert_eq!(clean.0, 1);
    [windows.into_bytes(), wide, latin].into_iter().for_each(|model| assert_eq!(answer(model), clean));
}

#[test]
fn keywords_and_operators_may_be_names() {
    let model = "agent F  states end, reset, U  clocks G  actions on weight 2
        end -> reset on on if G >= 1
        reset -> U on on if G > 1
        U -> end on on
        end";
    assert_eq!(shortest(model, "F F.U"), Some(2));
}

#[test]
fn without_a_quantifier_knowledge_decides() {
    assert_has(
        &twis(COURIER, &["--formula", "G (arrived -> K[Sender] arrived)"]).1,
        "its negation has a witness",
    );
    assert_has(&twis(COURIER, &["--formula", "G !arrived"]).1, "it has a witness");
}

#[test]
fn shared_subformulae_are_encoded_once() {
    let doubling: String =
        (0..200).map(|it| format!("proposition p{}: p{it} & (p{it} | Link.busy)\n", it + 1)).collect();
    assert_eq!(shortest(&format!("{COURIER}proposition p0: arrived\n{doubling}"), "F p200"), Some(2));
    let formula = format!("F ({}arrived)", "F arrived <-> ".repeat(40));
    assert_eq!(shortest(COURIER, &formula), Some(2));
}
