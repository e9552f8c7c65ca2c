//! What a syntax error says.

use crate::try_read;

#[test]
fn an_error_shows_its_place_and_line() {
    let error = try_read("% é\r\nfof('é', axiom,\tp & ).\r\n").unwrap_err();
    let expected = "a.p:2:21: syntax error: found `)`, expected a formula\n \
                    2 | fof('é', axiom, p & ).\n   \
                    |                     ^";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn an_error_names_its_cause() {
    let cases: [(&[u8], usize, &str); 15] = [
        (b"fof(a, axiom, p)", 17, "found the end of the file, expected `.`"),
        (b"fof(a, axiom, p(,)).", 17, "expected a term"),
        (b"cnf(a, axiom, p | ).", 19, "expected a literal"),
        (b"tff(a, type, p: ).", 17, "expected a type"),
        (b"fof(a, axiom, ![x]: p).", 17, "expected a variable"),
        (b"fof(a, axiom, p & q | r).", 21, "no precedence"),
        (b"thf(a, axiom, p(a)).", 16, "with `@`"),
        (b"FOF(a, axiom, p).", 1, "expected `cnf`, `fof`"),
        (b"fof(a, 'axiom', p).", 8, "without quotes"),
        (b"fof(a, axiom, 'p).\n", 15, "closing '"),
        (b"fof(007, axiom, p).", 5, "leading zeros"),
        (b" /* fof(a, axiom, p).", 2, "never ends"),
        (b"fof(a,\xC2\xA0axiom, p).", 7, "U+00A0"),
        (b"\0f\0o\0f", 1, "save the file as UTF-8"),
        (b"fof(a, axiom, 'caf\xE9').", 15, "UTF-8"),
    ];
    for (text, column, cause) in cases {
        let error = try_read(text).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert_eq!(error.location().unwrap().column, column, "{error}");
    }
}

#[test]
fn a_huge_line_is_shortened_and_harmless() {
    let filler = "p & ".repeat(100_000);
    let shown =
        try_read(format!("fof(a, axiom, {filler}\x1B[2J\u{202E}{filler}p).")).unwrap_err().to_string();
    assert!(shown.len() < 500 && !shown.contains(['\x1B', '\u{202E}']), "{shown}");
    let [_, line, caret] = shown.lines().collect::<Vec<_>>()[..] else { panic!("{shown}") };
    assert_eq!(line.chars().position(|c| c == char::REPLACEMENT_CHARACTER), caret.find('^'));
}
