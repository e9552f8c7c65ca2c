//! What is read, into which tree, and what is refused.

use tptp_parser::{ErrorKind, Kind, Language, NameKind, Problem, Reader, Role, quote};

use crate::{assert_round_trip, read, trees, try_read};

/// A language, a formula and its tree. Together they use every rule of the grammar.
pub(crate) const FORMULAE: &[(&str, &str, &str)] = &[
    ("cnf", "(p(X) | ~ a = b | ~(q) | X != 1)", "Or[p[X], Not[Equal[a, b]], Not[q], NotEqual[X, 1]]"),
    ("fof", "a & b & (c & d)", "And[a, b, And[c, d]]"),
    (
        "fof",
        "![X,Y]: ~p(X) <= ?[Z]: Z = \"z\"",
        "Binary(ImpliedBy)[Quantified(Forall)[X, Y, Not[p[X]]], Quantified(Exists)[Z, Equal[Z, \"z\"]]]",
    ),
    ("fof", "(a ~| b) ~& ($true <~> $$c)", "Binary(Nand)[Binary(Nor)[a, b], Binary(Xor)[$true, $$c]]"),
    ("fof", "([a, b => c] --> [])", "Sequent[Tuple[a, Binary(Implies)[b, c]], Tuple]"),
    ("fof", "include(fof, cnf) <=> p(-1/2, +1.5E-3)", "Binary(Iff)[include[fof, cnf], p[-1/2, 1.5E-3]]"),
    ("tpi", "set(a)", "set[a]"),
    ("tcf", "![X: t]: (X = a) | q", "Quantified(Forall)[Colon[X, t], Or[Equal[X, a], q]]"),
    (
        "tff",
        "(f: !>[A: $tType]: ((A * list(A)) > [A, $o]))",
        "Colon[f, Quantified(Pi)[Colon[A, $tType], Arrow[Product[A, list[A]], Tuple[A, $o]]]]",
    ),
    ("tff", "a << $i", "Subtype[a, $i]"),
    ("tff", "~ a = b | p(q & r, [1, X])", "Or[Not[Equal[a, b]], p[And[q, r], Tuple[1, X]]]"),
    (
        "tff",
        "$let([a: t, f: t > t], [[a] := [b], f(X) := X], p)",
        "Let[Tuple[Colon[a, t], Colon[f, Arrow[t, t]]], Tuple[Assign[Tuple[a], Tuple[b]], Assign[f[X], X]], p]",
    ),
    (
        "tff",
        "{$knows(#a, $k == 1)} @ (p, <.> q)",
        "Apply[{$knows}[Index[a], Identical[$k, 1]], p, Modal(Diamond)[q]]",
    ),
    ("tff", "$modal == [$terms == $local]", "Identical[$modal, Tuple[Identical[$terms, $local]]]"),
    ("tff", "a = (#[X]: p(X))", "Equal[a, Quantified(Epsilon)[X, p[X]]]"),
    ("thf", "((f @ a) @ b) @ (g @ c)", "Apply[f, a, b, Apply[g, c]]"),
    ("thf", "^[X: $i > $o]: f @ g", "Apply[Quantified(Lambda)[Colon[X, Arrow[$i, $o]], f], g]"),
    (
        "thf",
        "f: (a > b) > (c * d) > (e + e)",
        "Colon[f, Arrow[Arrow[a, b], Arrow[Product[c, d], Union[e, e]]]]",
    ),
    (
        "thf",
        "(&) @ (~) @ (=>) @ !! @ @= @ ([.])",
        "Apply[Operator(And), Operator(Not), Operator(Binary(Implies)), Operator(Forall), Operator(TypedEqual), Operator(Modal(Box))]",
    ),
    (
        "thf",
        "(@+[X: v @ n]: X) != (@-[Y: ?*[N: t]: v]: Y)",
        "NotEqual[Quantified(Choice)[Colon[X, Apply[v, n]], X], Quantified(Description)[Colon[Y, Quantified(Sigma)[Colon[N, t], v]], Y]]",
    ),
    (
        "thf",
        "$let(f: t > t, f @ X := X, {$box(a)} @ [.] p)",
        "Let[Tuple[Colon[f, Arrow[t, t]]], Tuple[Assign[Apply[f, X], X]], Apply[{$box}[a], Modal(Box)[p]]]",
    ),
];

#[test]
fn formulae_get_their_trees() {
    for (language, formula, tree) in FORMULAE {
        let problem = read(&format!("{language}(a, axiom, {formula})."));
        assert_eq!(format!("{:?}", problem.formula(0).unwrap().formula()), *tree);
        assert_round_trip(&problem);
    }
}

#[test]
fn each_language_refuses_what_the_bnf_refuses() {
    let refused: [(&str, &[&str]); 5] = [
        ("cnf", &["a & b", "~ ~ a", "~ (a | b)", "(a) | b", "![X]: p(X)", "~ a != b", "X", "1"]),
        (
            "fof",
            &["a & b | c", "a => b => c", "![X: $i]: p", "f @ a", "p(a & b)", "(a) = b", "p()", "a: t", "X"],
        ),
        ("tcf", &["?[X]: p(X)", "a & b"]),
        (
            "tff",
            &["f @ a", "^[X]: p", "f: a > b > c", "f: a * b > c", "![X: a > b]: p", "1", "{$box}", "(&)"],
        ),
        ("thf", &["![X]: p", "f(a)", "a = b = c", "f @ a & b", "p @ ~", "~ a = b", "$i: t"]),
    ];
    for (language, formulae) in refused {
        for formula in formulae {
            let kind = try_read(format!("{language}(a, axiom, {formula}).")).err().map(|error| error.kind());
            assert_eq!(kind, Some(ErrorKind::Syntax), "{language}: {formula}");
        }
    }
}

#[test]
fn names_are_equal_when_tptp_says_so() {
    let problem =
        read(r#"cnf(a, axiom, p(a, 'a', "a", X, 'X', `X, $a, '$a', $$a, 1, +1, '1', -0, 'it\'s'))."#);
    let names: Vec<_> = (problem.formula(0).unwrap().formula().children().iter())
        .map(|argument| match argument.kind() {
            Kind::Symbol(name, _) | Kind::Variable(name) | Kind::Number(name) | Kind::Distinct(name) => name,
            kind => panic!("{kind:?}"),
        })
        .collect();
    let first_equal: Vec<_> =
        names.iter().map(|name| names.iter().position(|n| n == name).unwrap()).collect();
    assert_eq!(first_equal, [0, 0, 2, 3, 4, 4, 6, 7, 8, 9, 9, 11, 12, 13]);
    use NameKind::*;
    let kinds = [0, 2, 3, 4, 6, 7, 8, 9, 11].map(|i| problem.name_kind(names[i]));
    assert_eq!(kinds, [Word, Distinct, Variable, Word, Defined, Word, System, Integer, Word]);
    assert_eq!(problem.find_name("0"), Some(names[12]));
    assert_eq!(problem.unquoted(names[13]), "it's");
    assert!(names.iter().all(|name| name.index() < problem.name_count()));
}

#[test]
fn any_quoted_text_reads_back() {
    for (text, expected) in [("a b", "a b"), (r"\'", r"\'"), ("José", "José"), ("a\nb", "a?b"), ("", "?")] {
        let problem = read(&format!("cnf({}, axiom, p).", quote(text)));
        assert_eq!(problem.unquoted(problem.formula(0).unwrap().name()), expected);
    }
}

#[test]
fn annotations_are_general_terms() {
    let problem = read(
        "\n  tff(7, interpretation-domains($i), p,
           inference(beta-eta, [status(thm)], [a:[bind(X, $fot(f(Y)))], 2]), [$cnf(a | X = b), $thf(f @ a)]).",
    );
    let formula = problem.formula(0).unwrap();
    assert_eq!((formula.language(), formula.role()), (Language::Tff, Role::Interpretation));
    assert_eq!(formula.location().to_string(), "a.p:2:3");
    assert_eq!(formula.subrole().unwrap().to_string(), "domains($i)");
    let [rule, _, parents] = formula.source().unwrap().children().array().unwrap();
    assert_eq!(rule.to_string(), "'beta-eta'");
    assert_eq!(format!("{parents:?}"), "Tuple[Colon[a, Tuple[bind[X, TermData[f[Y]]]]], 2]");
    let words = parents.descendants().filter(|e| e.children().is_empty()).map(|e| e.to_string());
    assert_eq!(words.collect::<Vec<_>>(), ["a", "X", "Y", "2"]);
    assert_eq!(formula.useful_info().unwrap().to_string(), "[$cnf(a | X = b),$thf(f @ a)]");
    assert_round_trip(&problem);
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let clean = trees(&read("fof(a, axiom, p).\nfof(b, axiom, q).\n"));
    let wide = || "\u{feff}fof(a, axiom, p).\r\nfof(b, axiom, q).".encode_utf16();
    let variants: [&[u8]; 7] = [
        &Vec::from_iter(wide().flat_map(u16::to_le_bytes)),
        &Vec::from_iter(wide().flat_map(u16::to_be_bytes)),
        b"\xEF\xBB\xBFfof(a, axiom, p).\r\n\r\nfof(b, axiom, q).",
        b"% Andr\xE9\rfof(a, axiom, p).\rfof(b, axiom, q). % no newline",
        b"/* G\xF6del **/fof(a,/***/axiom,p).\x0Cfof(b,\taxiom,q)./**/",
        b"fof(a, axiom, p).\n\xEF\xBB\xBFfof(b, axiom, q).",
        b"fof ( 'a' , axiom , ((p)) ) . fof(b,axiom,% ' \" /*\nq).",
    ];
    for variant in variants {
        assert_eq!(trees(&try_read(variant).unwrap()), clean);
    }
    assert_eq!(read("").formulae().len(), 0);
}

#[test]
fn hash_comments_are_read_on_request() {
    let text = "# Proof found! (it's\ntff(a, axiom, a = (#[X]: p(X))).\n#";
    assert!(try_read(text).is_err());
    assert_eq!(Reader::new().hash_comments(true).read_str(text).unwrap().formulae().len(), 1);
}

#[test]
fn a_problem_is_shared_between_threads() {
    let problem: std::sync::Arc<Problem> = read("cnf(a, axiom, p).").into();
    assert_eq!(std::thread::spawn(move || problem.to_string()).join().unwrap(), "cnf(a, axiom, p).\n");
}
