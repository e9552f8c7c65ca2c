//! What a Skolemisation declares, and ProoVer's rules.

use std::fs;
use std::time::Duration;

use checker::Checker;
use checker::Verdict::{self, Bad, Good};
use tptp_parser::Reader;

use super::{corpus, edited};
use crate::arena::{Arena, shared};

const PROOF: &str = "
    fof(a, axiom, ![X]: (s(X) | ?[Y]: (r(X,Y) & t(Y))), file('mine.p', a)).
    fof(b, axiom, ![X]: ~s(X), file('mine.p', b)).
    fof(c, conjecture, ?[X,Y]: r(X,Y) | u, file('mine.p', c)).
    %%
    fof(n, negated_conjecture, ~(?[X,Y]: r(X,Y) | u), inference(negated_conjecture, [status(cth)], [c])).
    fof(k, plain, ![X]: (s(X) | (r(X,f(X)) & t(f(X)))),
        inference(skolemize, [status(esa), new_symbols(skolem,[f]), skolemize(Y,f(X))], [a])).
    fof(i, plain, r(m,f(m)), inference(instance, [status(thm)], [k, b])).
    fof(e, plain, $false, inference(end, [status(thm)], [i, n])).";

/// By default and under the rules.
fn verdicts(problem: &str, proof: &str) -> [Verdict; 2] {
    let problem = problem.split("%%").next().unwrap().parse().unwrap();
    [false, true].map(|is_strict| Checker::new().strict(is_strict).check(&problem, proof.as_bytes()).verdict)
}

#[test]
fn a_false_annotation_is_bad() {
    assert_eq!(verdicts(PROOF, PROOF), [Good, Good]);
    for (from, to) in [
        ("status(esa)", "status(thm)"),
        ("status(esa)", "status(thm), status(esa)"),
        ("skolem,[f]", "skolem,[g]"),
        ("skolemize(Y,", "skolemize(X,"),
        ("skolemize(Y,", "skolemize(Z,"),
        ("skolemize(Y,f(X))", "skolemize(Y,f(Z))"),
        ("skolemize(Y,f(X))", "skolemize(Y,F)"),
        ("f(X)", "f"),
        ("f(X)", "f(m)"),
        ("t(f(X))", "t(f(m))"),
        ("t(f(X))", "t(f(X)) & v"),
        ("r(m,f(m))", "r(m,f(l))"),
    ] {
        assert_eq!(verdicts(PROOF, &edited(PROOF, from, to)), [Bad, Bad], "{to}");
    }
    let captured = edited(&edited(PROOF, "t(Y)", "![X]: t(Y,X)"), "t(f(X))", "![X]: t(f(X),X)");
    assert_eq!(verdicts(&captured, &captured), [Bad, Bad]);
    let renamed = edited(&captured, "![X]: t(f(X),X)", "![Z]: t(f(X),Z)");
    assert_eq!(verdicts(&captured, &renamed), [Good, Good]);
    let negated = edited(
        &edited(PROOF, "?[Y]: (r(X,Y) & t(Y))", "~ ![Y]: ~(r(X,Y) & t(Y))"),
        "(r(X,f(X)) &",
        "~ ~(r(X,f(X)) &",
    );
    assert_eq!(verdicts(&negated, &negated), [Good, Good]);
    let universal = edited(&negated, "~ ![Y]", "~ ?[Y]");
    assert_eq!(verdicts(&universal, &universal), [Bad, Bad]);
}

#[test]
fn the_rules_demand_more_than_soundness() {
    for (from, to) in [
        (" new_symbols(skolem,[f]),", ""),
        (", skolemize(Y,f(X))", ""),
        ("skolem,[f]", "skolem,[f,g]"),
        ("inference(skolemize,", "inference(choose,"),
        ("], [a])", "], [a, b])"),
        ("(r(X,f(X)) & t(f(X)))", "r(X,f(X))"),
        ("[status(cth)]", "[status(thm)]"),
        ("negated_conjecture, ~(?[X,Y]: r(X,Y) | u)", "negated_conjecture, ~ ?[X,Y]: r(X,Y)"),
        ("instance, [status(thm)]", "instance, [status(esa)]"),
        ("instance, [status(thm)]", "instance, []"),
        ("fof(i, plain", "fof(i, axiom"),
        ("file('mine.p', b)", "file('mine.p', a)"),
        ("![X]: ~s(X)", "~s(m)"),
    ] {
        assert_eq!(verdicts(PROOF, &edited(PROOF, from, to)), [Good, Bad], "{from} as {to}");
    }
    let wider = edited(PROOF, "![X]: (s(X) |", "![W,X]: (s(W) | s(X) |");
    assert_eq!(verdicts(&wider, &wider), [Good, Bad]);
}

#[test]
fn our_own_proofs_keep_the_rules() {
    let arena = Arena::new();
    let tangle = "![X,Y]: (r(X,Y) | ?[U,V]: (p(X,U) & p(U,V)) | ?[W]: q(Y,W))";
    arena.write(
        "tangle.p",
        format!("fof(a, axiom, {tangle}). fof(c, conjecture, ?[X,Y]: (r(X,Y) | p(X,Y) | q(X,Y)))."),
    );
    let proof = arena.stdout("prove tangle.p");
    assert!(proof.contains("shift_quantifiers"), "{proof}");
    arena.write("tangle.s", proof);
    assert!(arena.stdout("check --strict tangle.p tangle.s").contains("VerifiedGood"));
    for (problem, output) in corpus::own_solutions() {
        let report =
            Checker::new().strict(true).check(&Reader::new().read_path(&problem).unwrap(), output.as_bytes());
        assert_eq!(report.verdict, Good, "{}: {report:?}", problem.display());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_proofs_of_proover_get_their_labels() {
    let folder = shared("proover");
    for row in fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let [problem, proof, label, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (problem, proof) =
            (Reader::new().read_path(folder.join(problem)).unwrap(), fs::read(folder.join(proof)).unwrap());
        let report = Checker::new().strict(true).time_limit(Duration::from_secs(30)).check(&problem, &proof);
        assert_eq!(report.verdict, if label == "good" { Good } else { Bad }, "{row}: {report:?}");
    }
}
