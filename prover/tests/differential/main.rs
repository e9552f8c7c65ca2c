//! Random strategies on small random problems, held against brute force, against each other and against E.
//!
//! `DIFFERENTIAL_COUNT` sets the number of problems, and `DIFFERENTIAL_SEED` the first one.

mod generate;
mod herbrand;
mod logic;
mod models;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use prover::tuning::{MILLISECOND, Subject, vary};
use prover::{Ending, Solution, Strategy};
use tptp_parser::szs::Status;
use tptp_parser::{Kind, Problem, Role};

use logic::{Formula, Signature};

/// Drawing a strategy costs more than running it, so a block of problems shares them.
const BLOCK: u64 = 50;
const ENGINES: [&str; 8] = [
    "saturation",
    "saturation",
    "saturation",
    "models",
    "infinite",
    "saturation",
    "saturation",
    "instantiation",
];
const WORK: u64 = MILLISECOND / 2;

fn strategies(seed: u64) -> Vec<Strategy> {
    let mut random = Rng::with_seed(!seed);
    let draw = |engine: &str| {
        vary(&Strategy::default(), |key, _, choices| match key {
            "engine" => Some(engine.into()),
            // These make a search incomplete, and then it cannot be caught calling a problem satisfiable.
            "premises" | "sine" | "support" | "reach" if random.u8(..4) > 0 => None,
            _ => random.choice(choices).cloned(),
        })
    };
    ENGINES.map(draw).into()
}

/// What the strategies said of a problem, and what backs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Finding {
    Refuted,
    SatisfiableWithModel,
    /// Neither brute force nor another strategy refutes it.
    SatisfiableUnopposed,
    Open,
}

fn check(text: &str, strategies: &[Strategy]) -> Result<Finding, String> {
    let problem: Problem = text.parse().map_err(|error| format!("{error}"))?;
    let subject = Subject::new(&problem).ok_or("the problem is refused")?;
    let mut signature = Signature::new();
    let whole = signature.read(problem.formulae());
    let (mut refuter, mut satisfier, mut is_modelled, mut cores) = (None, None, false, BTreeSet::new());
    for strategy in strategies {
        let outcome = subject.run(strategy, WORK);
        let blame = |fault: &str| format!("{fault}: --strategy '{strategy}'");
        if outcome.slices.iter().any(|slice| slice.ending == Ending::Failed) {
            return Err(blame("a panic"));
        }
        match &outcome.solution {
            Some(Solution::Proof(proof)) => {
                refuter = Some(strategy);
                // What the proof says that it assumes must be enough.
                let is_theorem = outcome.status == Status::Theorem;
                let core = problem.formulae().filter(|formula| match formula.role() {
                    Role::Conjecture => is_theorem,
                    _ => proof.axioms().iter().any(|name| name == problem.spelling(formula.name())),
                });
                if cores.insert(core.clone().map(|formula| formula.name().index()).collect::<Vec<_>>()) {
                    let core = signature.read(core);
                    if models::has_small_model(&signature, &core) {
                        return Err(blame("a refutation of formulae that have a model"));
                    }
                }
            }
            Some(Solution::FiniteModel(model)) => {
                (satisfier, is_modelled) = (Some(strategy), true);
                check_model(&signature, &whole, &model.to_string()).map_err(|fault| blame(&fault))?;
            }
            Some(_) => satisfier = Some(strategy),
            None => {}
        }
    }
    match (refuter, satisfier) {
        (Some(refuter), Some(satisfier)) => Err(format!("'{refuter}' refutes, and '{satisfier}' satisfies")),
        (Some(_), None) => Ok(Finding::Refuted),
        (None, Some(_)) if is_modelled || models::has_small_model(&signature, &whole) => {
            Ok(Finding::SatisfiableWithModel)
        }
        (None, Some(strategy)) if herbrand::is_refuted(&signature, &whole) => {
            Err(format!("a contradiction is called satisfiable: --strategy '{strategy}'"))
        }
        (None, Some(_)) => Ok(Finding::SatisfiableUnopposed),
        (None, None) => Ok(Finding::Open),
    }
}

/// The printed model must be consistent, and leave the problem no way to be false.
fn check_model(signature: &Signature, problem: &Formula, text: &str) -> Result<(), String> {
    let printed: Problem = text.parse().map_err(|error| format!("{error}\n{text}"))?;
    let mut signature = signature.clone();
    let model = signature.read(printed.formulae());
    let (mut sizes, mut elements) = (vec![0; signature.sorts.len()], Vec::new());
    sizes[logic::BOOLEAN] = 2;
    let domains =
        printed.formulae().filter(|formula| formula.subrole().is_some_and(|it| it.to_string() == "domains"));
    for part in domains.flat_map(|formula| formula.formula().descendants()) {
        if let Kind::Equal(_, element) = part.kind() {
            let symbol = signature.symbols.iter().position(|it| it.name == element.to_string()).unwrap();
            sizes[signature.symbols[symbol].result] += 1;
            elements.push(symbol);
        }
    }
    // A large model would take the oracle too long.
    let holds = |formula| models::has_model(&signature, &formula, sizes.clone(), &elements, 2000);
    if sizes.iter().any(|&size| size > 6) {
        Ok(())
    } else if sizes.contains(&0) || holds(model.clone()) == Some(false) {
        Err(format!("{text}is no interpretation"))
    } else if holds(Formula::Junction(true, vec![model, problem.negated()])) == Some(true) {
        Err(format!("{text}is no model"))
    } else {
        Ok(())
    }
}

/// Checks problems on all cores, and counts the findings. `more` may add a check of its own.
fn campaign(default: u64, more: impl Fn(&str, Finding) -> Result<(), String> + Sync) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let (first, count) =
        (number("DIFFERENTIAL_SEED").unwrap_or(0), number("DIFFERENTIAL_COUNT").unwrap_or(default));
    let (next, counts, faults) =
        (AtomicU64::new(first / BLOCK), Mutex::new(BTreeMap::new()), Mutex::new(Vec::new()));
    let work = || {
        while faults.lock().unwrap().len() < 10 {
            let block = next.fetch_add(1, Ordering::Relaxed);
            let seeds = first.max(block * BLOCK)..(first + count).min((block + 1) * BLOCK);
            if seeds.is_empty() {
                break;
            }
            let strategies = strategies(block);
            for seed in seeds {
                let text = generate::problem(seed);
                let half = &strategies[seed as usize % 2 * 4..][..4];
                match check(&text, half).and_then(|finding| more(&text, finding).map(|()| finding)) {
                    Ok(finding) => *counts.lock().unwrap().entry(finding).or_insert(0) += 1,
                    Err(fault) => faults.lock().unwrap().push(format!("seed {seed}: {fault}\n{text}")),
                }
            }
        }
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..cores).for_each(|_| _ = scope.spawn(work)));
    let (counts, faults) = (counts.into_inner().unwrap(), faults.into_inner().unwrap());
    println!("{counts:?}");
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    for finding in [Finding::Refuted, Finding::SatisfiableWithModel] {
        assert!(count < 200 || counts.get(&finding).is_some_and(|&found| found > count / 5), "{counts:?}");
    }
}

#[test]
fn random_strategies_agree_with_brute_force() {
    campaign(1500, |_, _| Ok(()));
}

#[test]
#[ignore = "needs eprover"]
fn random_strategies_agree_with_e() {
    campaign(1500, |text, finding| {
        let wrong: &[&str] = match finding {
            // E does not keep distinct objects apart in every case, and has its own `$distinct`.
            _ if text.contains("$distinct") => return Ok(()),
            Finding::Refuted if !text.contains('"') => &["Satisfiable", "CounterSatisfiable"],
            Finding::SatisfiableUnopposed => &["Theorem", "Unsatisfiable", "ContradictoryAxioms"],
            _ => return Ok(()),
        };
        let mut e = Command::new("eprover");
        e.args(["--silent", "--tstp-format", "--processed-clauses-limit=300", "--cpu-limit=2"]);
        let mut e = e.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("eprover runs");
        e.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        let output = String::from_utf8(e.wait_with_output().unwrap().stdout).unwrap();
        let status = output.split("SZS status ").nth(1).and_then(|rest| rest.split_whitespace().next());
        match status {
            Some(status) if !wrong.contains(&status) => Ok(()),
            _ => Err(format!("we find {finding:?}, and E says {status:?}")),
        }
    });
}

#[test]
fn the_two_halves_of_the_oracle_never_both_succeed() {
    let (mut modelled, mut refuted) = (0, 0);
    for seed in 0..400 {
        let text = generate::problem(seed);
        let mut signature = Signature::new();
        let formula = signature.read(text.parse::<Problem>().unwrap().formulae());
        let verdicts =
            (models::has_small_model(&signature, &formula), herbrand::is_refuted(&signature, &formula));
        assert_ne!(verdicts, (true, true), "{text}");
        (modelled, refuted) = (modelled + u32::from(verdicts.0), refuted + u32::from(verdicts.1));
    }
    println!("{modelled} have a model and {refuted} are refuted");
    assert!(modelled > 80 && refuted > 80 && modelled + refuted > 340);
}

#[test]
fn a_wrong_model_is_noticed() {
    let mut signature = Signature::new();
    let problem = signature.read("cnf(a, axiom, p(X)).".parse::<Problem>().unwrap().formulae());
    let judge = |mappings: &str| {
        let domain = r#"fof(d, interpretation-domains, ![X]: (X = "1" | X = "2"))."#;
        check_model(&signature, &problem, &format!("{domain} fof(m, interpretation-mappings, {mappings})."))
    };
    assert!(judge(r#"p("1") & p("2")"#).is_ok());
    for mappings in [r#"p("1") & ~p("2")"#, r#"p("1")"#, r#"p("1") & ~p("1")"#] {
        assert!(judge(mappings).is_err(), "{mappings}");
    }
}
