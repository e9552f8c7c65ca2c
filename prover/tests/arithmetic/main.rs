//! Random strategies on small random problems of arithmetic, held against each other, the checker and z3.
//!
//! `ARITHMETIC_COUNT` sets the number of problems, and `ARITHMETIC_SEED` the first one.

mod generate;
mod smtlib;

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Command, Stdio};

use checker::{Checker, Verdict};
use fastrand::Rng;
use prover::tuning::{MILLISECOND, Subject, vary};
use prover::{Ending, Solution, Strategy};
use tptp_parser::Problem;

use smtlib::Translator;

/// Drawing a strategy costs more than running it, so a block of problems shares them.
const BLOCK: u64 = 25;
/// How many problems one z3 process gets.
const BATCH: usize = 500;
/// Of so many problems, one has the parts of its solution checked too.
const SCRUTINY: u64 = 10;

/// Only the check has a time limit, since z3 would also cancel a `push`.
const CHECK: &str = "(set-option :timeout 50)(check-sat)(set-option :timeout 4294967295)";

/// Each with its work.
fn strategies(seed: u64) -> [(Strategy, u64); 2] {
    let mut random = Rng::with_seed(!seed);
    [("smt", 2 * MILLISECOND), ("saturation", MILLISECOND / 5)].map(|(engine, work)| {
        let choose = |key: &str, _: &str, choices: &[String]| match key {
            "engine" => Some(engine.into()),
            // After these, no model is reported.
            "sine" | "unused" | "unfold" | "blocked" | "eliminate" if random.u8(..8) > 0 => None,
            _ => random.choice(choices).cloned(),
        };
        (vary(&Strategy::default(), choose), work)
    })
}

/// A problem that some strategy has answered.
struct Case {
    seed: u64,
    problem: Problem,
    is_satisfiable: bool,
    solutions: Vec<(Strategy, Solution)>,
}

impl Case {
    fn blame(&self, fault: &str) -> String {
        let solutions =
            self.solutions.iter().map(|(strategy, solution)| format!("--strategy '{strategy}'\n{solution}"));
        format!(
            "seed {}: {fault}\n{}{}",
            self.seed,
            generate::problem(self.seed),
            String::from_iter(solutions)
        )
    }
}

fn seeds(default: u64) -> std::ops::Range<u64> {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let first = number("ARITHMETIC_SEED").unwrap_or(0);
    first..first + number("ARITHMETIC_COUNT").unwrap_or(default)
}

fn cases(seeds: std::ops::Range<u64>) -> impl Iterator<Item = Case> {
    let mut drawn = strategies(seeds.start / BLOCK);
    seeds.filter_map(move |seed| {
        if seed % BLOCK == 0 {
            drawn = strategies(seed / BLOCK);
        }
        let text = generate::problem(seed);
        let problem: Problem = text.parse().unwrap();
        let subject = Subject::new(&problem).unwrap_or_else(|| panic!("seed {seed} is refused\n{text}"));
        let mut solutions = Vec::new();
        for (strategy, work) in &drawn {
            let outcome = subject.run(strategy, *work);
            assert_ne!(
                outcome.slices[0].ending,
                Ending::Failed,
                "seed {seed}: --strategy '{strategy}'\n{text}"
            );
            solutions.extend(outcome.solution.map(|solution| (strategy.clone(), solution)));
        }
        drop(subject);
        let is_model = |(_, solution): &(Strategy, Solution)| !matches!(solution, Solution::Proof(_));
        let case = Case { seed, problem, is_satisfiable: is_model(solutions.first()?), solutions };
        assert!(
            case.solutions.iter().all(|it| is_model(it) == case.is_satisfiable),
            "{}",
            case.blame("the engines differ")
        );
        Some(case)
    })
}

#[test]
fn the_engines_answer_most_problems_and_never_differ() {
    let seeds = seeds(600);
    let answers: Vec<bool> = cases(seeds.clone()).map(|case| case.is_satisfiable).collect();
    let models = answers.iter().filter(|&&is_satisfiable| is_satisfiable).count();
    println!(
        "{models} models and {} proofs for {} problems",
        answers.len() - models,
        seeds.end - seeds.start
    );
    assert!(
        models > answers.len() / 4 && models < answers.len() / 4 * 3 && answers.len() > seeds.count() / 4 * 3
    );
}

/// All problems draw on the same symbols, so the model of one is a forgery for a theorem.
#[test]
fn the_checker_confirms_most_models_and_no_forgery() {
    let (mut verdicts, mut last) = (BTreeMap::new(), String::new());
    for case in cases(seeds(600)) {
        let model = case.solutions.iter().find(|it| matches!(it.1, Solution::Model(_)));
        match model {
            Some((_, model)) => last = format!("% SZS output start Model\n{model}% SZS output end Model\n"),
            None if case.is_satisfiable => continue,
            None => {}
        }
        let verdict = Checker::new().check(&case.problem, last.as_bytes()).verdict;
        let wrong = if case.is_satisfiable { Verdict::Bad } else { Verdict::Good };
        assert_ne!(verdict, wrong, "{}", case.blame(&last));
        verdicts.entry(case.is_satisfiable).or_insert(Vec::new()).push(verdict != Verdict::Open);
    }
    for (is_model, settled) in verdicts {
        let count = settled.iter().filter(|&&it| it).count();
        println!(
            "{count} of {} {} are settled",
            settled.len(),
            if is_model { "models" } else { "forgeries" }
        );
        assert!(count > settled.len() / 2);
    }
}

/// What z3 is asked, and whether it should find that satisfiable.
struct Question {
    topic: &'static str,
    script: String,
    is_satisfiable: bool,
}

fn questions(case: &Case) -> Vec<Question> {
    let mut translator = Translator::default();
    let problem = translator.problem(&case.problem);
    let mut claims = vec![("answer", problem.clone(), case.is_satisfiable)];
    for (_, solution) in case.solutions.iter().filter(|_| case.seed.is_multiple_of(SCRUTINY)) {
        let text = solution.to_string();
        if let Solution::Proof(_) = solution {
            let lines = |part| text.lines().filter(|line| line.contains(part)).collect::<String>();
            let lemmas = lines(", type, ") + &lines("introduced(tautology");
            claims.push(("lemmas", format!("(not {})", translator.problem(&lemmas.parse().unwrap())), false));
        } else if let Solution::Model(_) = solution {
            let model = translator.problem(&text.parse().unwrap());
            claims.push(("model", format!("(and {model} (not {problem}))"), false));
            claims.push(("consistency", model, true));
        }
    }
    let script = |claim| format!("(push){}(assert {claim}){CHECK}(pop)\n", translator.declarations);
    claims
        .into_iter()
        .map(|(topic, claim, is_satisfiable)| Question { topic, script: script(claim), is_satisfiable })
        .collect()
}

/// For each question, whether it is satisfiable, if z3 can tell.
fn ask(questions: &[&Question]) -> Vec<Option<bool>> {
    let mut z3 = Command::new("z3");
    let mut z3 = z3.arg("-in").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("z3 runs");
    let script = smtlib::prelude() + &String::from_iter(questions.iter().map(|question| &*question.script));
    let mut input = z3.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || input.write_all(script.as_bytes()));
        String::from_utf8(z3.wait_with_output().unwrap().stdout).unwrap()
    });
    let answer = |line| match line {
        "sat" | "unsat" => Some(line == "sat"),
        "unknown" => None,
        _ => panic!("z3 says {line}"),
    };
    let answers: Vec<_> = output.lines().map(answer).collect();
    assert_eq!(answers.len(), questions.len());
    answers
}

#[test]
#[ignore = "needs z3"]
fn answers_models_and_lemmas_agree_with_z3() {
    let seeds = seeds(1500);
    let (mut cases, mut counts, mut faults) = (cases(seeds.clone()), BTreeMap::new(), Vec::new());
    while let batch @ [_, ..] = &Vec::from_iter(cases.by_ref().take(BATCH))[..] {
        let all: Vec<_> =
            batch.iter().flat_map(|case| questions(case).into_iter().map(move |it| (case, it))).collect();
        for ((case, question), answer) in all.iter().zip(ask(&Vec::from_iter(all.iter().map(|(_, it)| it)))) {
            if answer == Some(!question.is_satisfiable) {
                faults.push(case.blame(&format!("z3 denies the {}: {}", question.topic, question.script)));
            }
            *counts
                .entry((question.topic, if answer.is_some() { "decided" } else { "open" }))
                .or_insert(0) += 1;
        }
    }
    println!("{counts:?}");
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(counts[&("answer", "decided")] > seeds.count() / 2);
}
