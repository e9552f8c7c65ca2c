//! The vacuity methods against each other and against the definition, and their proofs against resolution.

use std::collections::BTreeSet;

use bmc::{Engine, Logic, Method, Model, Options, Proof, Trace, Vacuity, Verdict};

use crate::random::RandomModel;
use crate::{METHODS, options, seeds};

fn assert_refutation(proof: &Proof) {
    let clauses = proof.clauses();
    let set = |at: usize| BTreeSet::from_iter(clauses[at].literals.iter().copied());
    for (at, clause) in clauses.iter().enumerate().filter(|(_, clause)| !clause.premises.is_empty()) {
        let mut resolvent = set(clause.premises[0]);
        for (&premise, &pivot) in clause.premises[1..].iter().zip(&clause.pivots) {
            let mut other = set(premise);
            let pivot = if resolvent.contains(&(pivot as i32)) { pivot as i32 } else { -(pivot as i32) };
            assert!(premise < at && resolvent.remove(&pivot) && other.remove(&-pivot));
            resolvent.append(&mut other);
        }
        assert_eq!(resolvent, set(at));
    }
    assert!(clauses.last().unwrap().literals.is_empty());
}

#[test]
fn each_method_finds_what_the_weaker_ones_find_and_naive_is_the_definition() {
    let (mut found, mut needed, options) = ([0; 5], 0, options(Engine::Auto, 4));
    for seed in seeds(80) {
        let random = RandomModel::new(seed);
        let model = Model::read("random.smv", &random.with_specifications()).unwrap();
        for (index, property) in model.properties().iter().enumerate().skip(random.ctl.len()) {
            let context = format!("seed {seed}: {}\n{}", property.text, random.text);
            let passes = |text: &str, formula: &str, bound: Option<usize>| {
                let model = Model::read_with("variant.smv", text, property.logic, formula).unwrap();
                let engine = if bound.is_some() { Engine::Sat } else { Engine::Bdd };
                let outcome = model.check(&crate::options(engine, 4), |_| {}).outcomes.remove(0);
                let is_beyond = |trace: Trace| bound.is_some_and(|bound| trace.steps.len() > bound);
                outcome.verdict != Verdict::False || outcome.trace.is_some_and(is_beyond)
            };
            let results = METHODS.map(|method| model.vacuity(index, method, &options));
            let expected = match passes(&random.text, &property.text, None) {
                false => Verdict::False,
                true if results[0].flaws.iter().any(|it| it.leaves_no_run(property.logic)) => {
                    Verdict::Unknown
                }
                true => Verdict::True,
            };
            let agrees =
                |result: &Vacuity| (result.outcome.verdict, result.bound) == (expected, results[0].bound);
            assert!(results.iter().all(agrees), "{context}");
            results[2].proof.iter().for_each(assert_refutation);
            let has_vacuous = |at: usize| results[at].variables.iter().any(|it| it.is_vacuous == Some(true));
            assert_eq!(has_vacuous(2), has_vacuous(3), "{context}");
            for (at, variable) in results[3].variables.iter().enumerate() {
                let is_vacuous =
                    results.each_ref().map(|result| result.variables[at].is_vacuous == Some(true));
                assert!(
                    is_vacuous.is_sorted() && is_vacuous[3] == is_vacuous[4],
                    "{}: {is_vacuous:?}, {context}",
                    variable.name
                );
                found
                    .iter_mut()
                    .zip(is_vacuous)
                    .for_each(|(count, is_vacuous)| *count += u32::from(is_vacuous));
                needed += u32::from(!is_vacuous[3]);
                if let Some(number) = variable.name.strip_prefix('x') {
                    let text = format!(
                        "{}VAR twin : {};",
                        random.text,
                        random.kinds[number.parse::<usize>().unwrap()].name()
                    );
                    let is_so =
                        passes(&text, &property.text.replace(&variable.name, "twin"), results[3].bound);
                    assert_eq!(variable.is_vacuous, Some(is_so), "{}, {context}", variable.name);
                }
            }
        }
    }
    println!("vacuous by each method: {found:?}; needed: {needed}");
    assert!(
        0 < found[0] && found[0] < found[1] && found[1] < found[2] && found[2] < found[3] && needed > 0,
        "{found:?}"
    );
}

/// The model needs `mode` to show `ready`, and the property needs it to tell that its cases cover all.
#[test]
fn each_reading_of_the_proof_finds_a_variable_that_the_weaker_ones_miss() {
    let text = "MODULE main VAR mode : boolean; fuel : boolean; ready : boolean; spare : boolean;
                ASSIGN mode := TRUE; fuel := TRUE; ready := mode & fuel;";
    let formula = "G (mode & ready | !mode & ready | spare & fuel)";
    let model = Model::read_with("modes.smv", text, Logic::Ltl, formula).unwrap();
    let vacuity = model.vacuity(0, Method::Peripherality, &options(Engine::Auto, 3));
    assert_refutation(vacuity.proof.as_ref().unwrap());
    let found = Vec::from_iter(vacuity.variables.iter().map(|it| (it.name.as_str(), it.method)));
    let [irrelevance, local, peripherality, ..] = METHODS.map(Some);
    assert_eq!(found, [("mode", peripherality), ("fuel", local), ("ready", None), ("spare", irrelevance)]);
}

/// More variables than the search has switches, and more of them needed than it has free tries.
#[test]
fn a_property_may_read_many_variables() {
    let cells =
        |range: std::ops::Range<usize>| Vec::from_iter(range.map(|at| format!("x[{at}]"))).join(" & ");
    let text = format!("MODULE main VAR x : array 0..69 of boolean; INVAR {}", cells(0..60));
    let formula = format!("{} | {}", cells(0..60), cells(60..70));
    let model = Model::read_with("many.smv", &text, Logic::Invariant, &formula).unwrap();
    let vacuity = model.vacuity(0, Method::Combined, &options(Engine::Auto, 1));
    assert_refutation(vacuity.proof.as_ref().unwrap());
    let found = Vec::from_iter(vacuity.variables.iter().map(|it| it.is_vacuous));
    assert_eq!(found, Vec::from_iter((0..70).map(|at| Some(at >= 60))));
}

/// No product of two numbers is a prime: a proof with much learning, restarting and forgetting.
#[test]
fn a_hard_proof_is_a_refutation() {
    let text = "MODULE main FROZENVAR a : 2..511; b : 2..511; VAR c : boolean;";
    let model = Model::read_with("prime.smv", text, Logic::Invariant, "a * b != 65521 | c").unwrap();
    let vacuity = model.vacuity(0, Method::Combined, &options(Engine::Auto, 0));
    assert_refutation(vacuity.proof.as_ref().unwrap());
    assert!(vacuity.proof.unwrap().size() > 2000);
    assert_eq!(vacuity.variables[2].is_vacuous, Some(true));
}

#[test]
fn next_reads_the_start_of_the_loop_at_its_end() {
    let text = "MODULE main VAR x : boolean; ASSIGN next(x) := !x; LTLSPEC G (next(x) <-> X x)";
    for method in &METHODS[2..] {
        let vacuity = Model::read("m.smv", text).unwrap().vacuity(0, *method, &options(Engine::Auto, 4));
        assert_eq!(vacuity.variables[0].is_vacuous, Some(true));
    }
}

#[test]
fn an_existential_quantifier_does_not_choose_the_free_values() {
    let text = "MODULE main VAR x : 0..3; never : boolean; ASSIGN init(x) := 0; next(x) := (x + 1) mod 4; never := FALSE;";
    let cases: [(_, &[_]); 5] = [
        ("AG EF x = 0", &[Some(false)]),
        ("!AG x < 3", &[Some(false)]),
        ("AG (x = 0 -> EX x = 1)", &[Some(false)]),
        ("AG (never -> EX x = 0)", &[Some(true), Some(false)]),
        ("EX x = 1 | EX x != 1", &[None]),
    ];
    for (formula, expected) in cases {
        let model = Model::read_with("m.smv", text, Logic::Ctl, formula).unwrap();
        let variables = model.vacuity(0, Method::Combined, &Options::default()).variables;
        assert_eq!(Vec::from_iter(variables.iter().map(|it| it.is_vacuous)), expected, "{formula}");
    }
}

#[test]
fn ctl_gets_the_naive_method() {
    let text = "MODULE main VAR request : boolean; grant : boolean; ASSIGN request := FALSE;
                SPEC AG (request -> AF grant)";
    let vacuity =
        Model::read("idle.smv", text).unwrap().vacuity(0, Method::Peripherality, &Options::default());
    let found = Vec::from_iter(
        vacuity.variables.iter().map(|found| (found.name.as_str(), found.is_vacuous, found.method)),
    );
    assert_eq!(
        found,
        [("request", Some(false), Some(Method::Naive)), ("grant", Some(true), Some(Method::Naive))]
    );
}
