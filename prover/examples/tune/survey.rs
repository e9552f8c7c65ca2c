//! A survey of what each setting does. Every run has a strategy of its own, on a problem that is neither easy nor hopeless.
//!
//! Racing tells which of a few dozen strategies is best. For the same time, a survey tells of all settings at once, since each run
//! counts for every one of them.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use fastrand::Rng;
use prover::tuning::{MILLISECOND, is_relay, teaches, vary, with_seed};

use crate::records::Records;
use crate::{Result, lessons, problems, search};

/// The chance that a setting is drawn anew, and that for one in focus.
const MUTATION: f64 = 0.07;
const FOCUSED: f64 = 0.5;
/// A proof makes a lesson if it took so many milliseconds, until its problem has been solved so often.
const INSTRUCTIVE: f64 = 15.0;
const MOST_LESSONS: f64 = 8.0;
/// A value with fewer runs is not reported.
const FEWEST_RUNS: usize = 20;

pub(crate) fn run(section: &str, limit: f64, time: Duration, focus: &[&str]) -> Result<()> {
    let deadline = Instant::now() + time;
    let (entries, mut records) = (problems::load(section)?, Records::open(section)?);
    let mut parents = search::scheduled(section);
    parents.retain(|(_, strategy)| !is_relay(strategy));
    let mut tallies = Vec::from_iter(entries.iter().map(|entry| records.tally(&entry.name())));
    let mut random = Rng::with_seed(records.runs.len() as u64);
    while Instant::now() < deadline {
        let at = random.usize(..entries.len());
        let (entry, (tried, solved)) = (&entries[at], &mut tallies[at]);
        // It is greatest, and about 1, for a problem that a quarter of the runs solve.
        let chance = (*solved + 0.3) / (*tried + 1.0);
        if random.f64() > 9.0 * chance * (1.0 - chance).powi(3) {
            continue;
        }
        let strategy = vary(&parents[random.usize(..parents.len())].1, |key, _, choices| {
            let mutation = if focus.contains(&key) { FOCUSED } else { MUTATION };
            random.choice(choices).filter(|_| key != "engine" && random.f64() < mutation).cloned()
        });
        let strategy = with_seed(strategy, random.u64(1..1000));
        let (run, _) = entry.run(&strategy, limit);
        records.add(&strategy.to_string(), &entry.name(), run)?;
        (*tried, *solved) = (*tried + 1.0, *solved + f64::from(run.solved));
        if run.solved && run.work > INSTRUCTIVE && *solved <= MOST_LESSONS && teaches(&strategy) {
            let (lesson, _) = entry.subject().lesson(&strategy, (2.0 * limit) as u64 * MILLISECOND);
            lesson.map_or(Ok(()), |lesson| lessons::write(&entry.name(), &lesson))?;
        }
    }
    report(&records);
    Ok(())
}

/// For each value of a setting, by how much its runs did better than all runs on the same problems, with the standard error.
fn report(records: &Records) {
    let (mut chances, mut surprises) = (BTreeMap::new(), BTreeMap::<&str, Vec<f64>>::new());
    for (strategy, runs) in &records.runs {
        for (problem, run) in runs {
            let (tried, solved) = *chances.entry(problem).or_insert_with(|| records.tally(problem));
            for setting in strategy.split(' ').filter(|_| solved > 0.0 && solved < tried) {
                surprises.entry(setting).or_default().push(f64::from(run.solved) - solved / tried);
            }
        }
    }
    for (setting, all) in surprises.iter().filter(|(_, all)| all.len() >= FEWEST_RUNS) {
        let (count, squares) = (all.len() as f64, all.iter().map(|it| it * it).sum::<f64>());
        println!("{setting:30}{:+6.2} ± {:.2}", all.iter().sum::<f64>() / count, squares.sqrt() / count);
    }
}
