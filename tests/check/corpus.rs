//! Real provers' output.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use checker::{Checker, Report, Verdict};
use tptp_parser::Reader;

use crate::arena::{Arena, shared};

fn check(problem: &Path, output: &[u8]) -> Report {
    let problem = Reader::new().search([shared("tptp")]).read_path(problem).unwrap();
    Checker::new().time_limit(Duration::from_secs(120)).check(&problem, output)
}

/// Bundled problems that are solved at once, each with what the built-in prover prints for it.
pub(super) fn own_solutions() -> Vec<(PathBuf, String)> {
    let names = "FOF/drinker FOF/cantor FOF/knights_and_knaves FOF/galois CNF/monic_factor CNF/river_crossing \
                 EPR/three_boxes FNT/quantifier_swap FNT/not_reflexive SAT/even_and_odd SAT/involution";
    let solve = |name| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../problems/bundled/{name}.p"));
        let output = Command::new(env!("CARGO_BIN_EXE_casc-prover")).arg(&path).output().unwrap();
        (path, String::from_utf8(output.stdout).unwrap())
    };
    names.split_whitespace().map(solve).collect()
}

/// The proofs and finite models of Vampire and E, each with its problem, whose name has one of these marks.
pub(super) fn others_solutions(forms: &[char]) -> Vec<(PathBuf, String)> {
    let folders = fs::read_dir(shared("outputs")).unwrap();
    let mut files: Vec<_> = folders
        .flat_map(|it| fs::read_dir(it.unwrap().path()).unwrap())
        .map(|it| it.unwrap().path())
        .collect();
    files.sort();
    let read = |file: &PathBuf| {
        let (name, text) = (file.file_stem()?.to_str()?, fs::read_to_string(file).unwrap());
        let is_meant =
            name.contains(forms) && text.contains("output start") && !text.contains("start Saturation");
        is_meant.then(|| (shared(&format!("tptp/Problems/{}/{name}.p", &name[..3])), text))
    };
    files.iter().filter_map(read).collect()
}

fn assert_good(solutions: &[(PathBuf, String)], at_least: usize) {
    assert!(solutions.len() >= at_least, "only {}", solutions.len());
    for (problem, output) in solutions {
        let report = check(problem, output.as_bytes());
        assert_eq!(report.verdict, Verdict::Good, "{}: {report:?}", problem.display());
    }
}

#[test]
fn our_own_solutions_are_good() {
    assert_good(&own_solutions(), 11);
}

#[test]
fn so_are_the_answers_to_the_hard_cases() {
    let (arena, folder) = (Arena::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/check/cases"));
    for problem in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        if problem.extension().is_some_and(|it| it == "p") {
            arena.write("case.p", fs::read(&problem).unwrap());
            let given = fs::read_to_string(problem.with_extension("s"));
            arena.write("case.s", given.unwrap_or_else(|_| arena.stdout("prove case.p")));
            assert!(arena.stdout("check case.p case.s").contains("VerifiedGood"), "{}", problem.display());
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn those_of_vampire_and_e_are_good() {
    assert_good(&others_solutions(&['+', '-', '^']), 47);
}

#[test]
#[ignore = "needs ../shared"]
fn labelled_derivations_and_models_get_their_verdicts() {
    for folder in ["derivations", "models"].map(shared) {
        for row in fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
            let [file, problem, required, _] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            let output = fs::read(folder.join(file)).unwrap();
            let report = if problem == "-" {
                Checker::new().check_alone(&output)
            } else {
                check(&folder.join(problem), &output)
            };
            let is_named = required.ends_with(report.verdict.status().name());
            assert_eq!(is_named, !required.starts_with("not "), "{row}: {report:?}");
        }
    }
}
