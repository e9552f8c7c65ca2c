use tptp_parser::szs::Status;
use tptp_parser::{Problem, Reader};

use super::*;
use crate::clauses::clausify::{Options, clausify};
use crate::clauses::preprocess::{self, preprocess};
use crate::clauses::{FiniteModel, Rule, Step, Table};
use crate::input::Sine;
use crate::logic::Symbol;
use crate::testing::unlimited;

/// Concludes from the verdict of `engine`. Whatever is printed has to read back and be well typed.
fn run(
    text: &str,
    options: &Options,
    engine: impl FnOnce(&mut Cnf) -> Verdict,
) -> Option<(Status, Solution)> {
    let problem = Reader::new().read_bytes("it's.p", text).unwrap();
    let theory = Theory::new(&problem).unwrap();
    let mut cnf = clausify(&theory, options, &mut unlimited()).unwrap();
    let verdict = engine(&mut cnf);
    let result = conclude(&theory, &cnf, verdict)
        .map(|it| (it.status(text.contains(", conjecture") || theory.is_question()), it));
    for output in
        result.iter().map(|(_, solution)| solution.to_string()).chain([write_clauses(&theory, &cnf)])
    {
        output
            .parse::<Problem>()
            .and_then(|read| read.check_types())
            .unwrap_or_else(|error| panic!("{error}"));
    }
    result
}

/// Derives the empty clause from the first few clauses.
fn refute(text: &str, count: usize) -> (Status, Proof) {
    let engine = |cnf: &mut Cnf| {
        let parents: Vec<Step> = cnf.clauses[..count].iter().map(|clause| clause.step).collect();
        Verdict::Refuted(cnf.derivation.infer(&[], Rule("resolution"), &parents))
    };
    let Some((status, Solution::Proof(proof))) = run(text, &Options::default(), engine) else { panic!() };
    (status, proof)
}

fn symbol(cnf: &Cnf, name: &str) -> Symbol {
    let signature = &cnf.terms.signature;
    signature.symbols().find(|&symbol| signature[symbol].origin == Origin::Input(name.into())).unwrap()
}

fn table(cnf: &Cnf, name: &str, entries: &[(&[u32], u32)], default: u32) -> Table {
    let entries = entries.iter().map(|&(tuple, value)| (tuple.into(), value)).collect();
    Table { symbol: symbol(cnf, name), entries, default }
}

#[test]
fn a_proof_shows_every_step_under_fresh_names() {
    let text = "cnf(s1, axiom, p(X)). fof(s1, conjecture, ! [Y] : p(Y)). fof(unused, axiom, sk1 | $true).";
    let (status, proof) = refute(text, 2);
    assert_eq!((status, proof.axioms()), (Status::Theorem, &["s1".to_string()][..]));
    assert_eq!(
        proof.to_string(),
        r"cnf(s1, axiom, p(X), file('it\'s.p', s1)).
fof(s2, conjecture, ! [Y] : p(Y), file('it\'s.p', s1)).
fof(s3, negated_conjecture, ~ (! [Y] : p(Y)), inference(negated_conjecture,[status(cth)],[s2])).
fof(s4, plain, ? [X0] : ~p(X0), inference(ennf_transformation,[status(thm)],[s3])).
fof(s5, plain, ~p(sk2), inference(skolemize,[status(esa),new_symbols(skolem,[sk2]),skolemize(X0,sk2)],[s4])).
cnf(s6, plain, ~p(sk2), inference(cnf_transformation,[status(thm)],[s5])).
cnf(s7, plain, $false, inference(resolution,[status(thm)],[s1,s6])).
"
    );
}

#[test]
fn the_status_tells_what_a_proof_used() {
    assert_eq!(refute("fof(a, axiom, p & ~p). fof(g, conjecture, q).", 2).0, Status::ContradictoryAxioms);
    assert_eq!(refute("cnf(a, axiom, p). cnf(g, negated_conjecture, ~p).", 2).0, Status::Unsatisfiable);
}

#[test]
fn a_typed_proof_declares_its_symbols() {
    let text = "tff(t, type, t: $tType). tff(r, type, r: (t * $i) > $o). tff(u, type, unused: t).
                tff(a, axiom, ! [X: t] : ? [Y] : r(X,Y)). tff(g, conjecture, ? [X: t,Y] : r(X,Y)).";
    let proof = refute(text, 2).1.to_string();
    assert!(proof.contains("type, sk1: t > $i).") && !proof.contains("unused"), "{proof}");
}

#[test]
fn an_answer_ends_a_refutation() {
    let engine = |cnf: &mut Cnf| {
        let answer = cnf.terms.head(cnf.clauses[1].literals[1].left);
        let atom = cnf.terms.apply(answer, &[cnf.terms.arg(cnf.clauses[0].literals[0].left, 0)]);
        let parents = [cnf.clauses[0].step, cnf.clauses[1].step];
        Verdict::Refuted(cnf.derivation.infer(
            &[Literal::predicate(true, atom)],
            Rule("resolution"),
            &parents,
        ))
    };
    let text = "fof(a, axiom, p(f(a))). fof(q, question, ? [X] : p(X)).";
    let options = Options { answers: true, ..Options::default() };
    let Some((Status::Theorem, Solution::Proof(proof))) = run(text, &options, engine) else { panic!() };
    assert_eq!(proof.answers(), [["f(a)"]]);
    assert_eq!(proof.steps().last().unwrap().formula(), "$false");
    assert!(run(text, &options, |_| Verdict::Saturated(Vec::new(), Default::default())).is_none());
}

#[test]
fn models_need_every_axiom() {
    let text = "fof(a, axiom, p & ~p). fof(g, conjecture, q).";
    let options = Options { sine: Some(Sine::default()), ..Options::default() };
    assert!(run(text, &options, |_| Verdict::Saturated(Vec::new(), Default::default())).is_none());
    let empty = run("", &options, |_| Verdict::Saturated(Vec::new(), Default::default())).unwrap();
    assert_eq!(
        (empty.0, &*empty.1.to_string()),
        (
            Status::Satisfiable,
            "cnf(c1, interpretation-herbrand, $true, unknown, [final,ordering(kbo,plain,[])]).\n"
        )
    );
}

#[test]
fn a_model_has_the_symbols_that_vanished() {
    let text = r#"fof(a, axiom, p(a) & f("2") != "2" & (q(b) | $true))."#;
    let engine = |options: preprocess::Options| {
        move |cnf: &mut Cnf| {
            preprocess(cnf, &options, &mut unlimited()).unwrap();
            let tables = vec![table(cnf, "\"2\"", &[], 1), table(cnf, "f", &[(&[0], 1)], 0)];
            Verdict::Model(FiniteModel { sizes: vec![2, 2], tables })
        }
    };
    let pure = preprocess::Options { pure: true, ..Default::default() };
    assert_eq!(
        run(text, &Options::default(), engine(pure)).unwrap().1.to_string(),
        r#"fof(domains1, interpretation-domains,
    ( ! [X0] : (X0 = "1" | X0 = "2") ) ).
fof(mappings1, interpretation-mappings,
    ( ! [X0] : (p(X0))
    & a = "1"
    & f("1") = "2"
    & f("2") = "1"
    & ! [X0] : (~q(X0))
    & b = "1" ) ).
"#
    );
    let blocked = preprocess::Options { blocked: true, ..Default::default() };
    assert!(run(text, &Options::default(), engine(blocked)).is_none());
}

#[test]
fn a_sparse_table_lists_its_exceptions() {
    let text =
        "tff(t, type, t: $tType). tff(r, type, r: (t * t) > $o). tff(g, conjecture, ! [X: t] : ~r(X,X)).";
    let engine = |cnf: &mut Cnf| {
        Verdict::Model(FiniteModel {
            sizes: vec![1, 2, 1, 1, 1, 50],
            tables: vec![table(cnf, "r", &[(&[3, 3], 1)], 0)],
        })
    };
    let (status, model) = run(text, &Options::default(), engine).unwrap();
    assert_eq!(status, Status::CounterSatisfiable);
    assert!(model.to_string().contains("! [X0: t,X1: t] : (r(X0,X1) <=> ((X0 = d4 & X1 = d4)))"), "{model}");
}
