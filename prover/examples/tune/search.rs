//! Breeding strategies. A candidate runs until it falls behind, so that most of the time goes to good ones.

use std::time::{Duration, Instant};

use fastrand::Rng;
use prover::Strategy;
use prover::tuning::vary;

use crate::problems::{self, Entry};
use crate::records::Records;
use crate::{Result, cover};

/// The search starts from these, unless the working folder has its own.
const SCHEDULES: &str = include_str!("../../data/schedules.txt");

/// After the work of so many failures, a candidate needs so many times the score of an average strategy.
const HURDLES: [(f64, f64); 4] = [(15.0, 0.4), (35.0, 0.8), (80.0, 1.1), (160.0, 1.3)];

/// About how many of the problems that no strategy has solved a candidate tries, if all are such.
const EXPLORED: f64 = 200.0;

/// Today's slices of a section: milliseconds, and a strategy.
pub(crate) fn scheduled(section: &str) -> Vec<(f64, Strategy)> {
    let heading = format!("[{}]", section.replace('-', " "));
    let schedules = std::fs::read_to_string("schedules.txt").unwrap_or_else(|_| SCHEDULES.to_owned());
    let lines = schedules.lines().skip_while(|line| *line != heading).skip(1);
    let slices = lines.map_while(|line| line.split_once(' '));
    slices.filter_map(|(work, strategy)| work.parse().ok().zip(strategy.parse().ok())).collect()
}

/// The `guests` and the untried strategies of the schedule go first.
pub(crate) fn run(section: &str, limit: f64, time: Duration, guests: Vec<Strategy>) -> Result<()> {
    let deadline = Instant::now() + time;
    let (mut entries, mut records) = (problems::load(section)?, Records::open(section)?);
    let mut random = Rng::with_seed(records.runs.len() as u64);
    let scheduled = scheduled(section).into_iter().map(|(_, strategy)| strategy);
    let scheduled = scheduled.filter(|strategy| !prover::tuning::is_relay(strategy));
    let untried: Vec<Strategy> =
        scheduled.filter(|strategy| !records.runs.contains_key(&strategy.to_string())).collect();
    let mut founders = guests.into_iter().chain(untried);
    while Instant::now() < deadline {
        let strategy = founders.next().unwrap_or_else(|| breed(&records, &mut random));
        random.shuffle(&mut entries);
        race(&strategy, &entries, limit, deadline, &mut records, &mut random)?;
    }
    let solved = entries.iter().filter(|entry| records.tally(&entry.name()).1 > 0.0).count();
    println!("{section}: {} strategies solve {solved} of {}", records.runs.len(), entries.len());
    Ok(())
}

/// Crosses two strategies of the current schedule, and changes a few settings.
fn breed(records: &Records, random: &mut Rng) -> Strategy {
    let slices = cover::schedule(records);
    let mut parent = || {
        let best = slices.iter().max_by_key(|slice| (slice.gain.sqrt() * random.f64().powi(4) * 1e6) as u64);
        best.map_or_else(Strategy::default, |slice| slice.strategy.parse().expect("records hold strategies"))
    };
    let (mother, father) = (parent(), parent());
    let mut inherited = Vec::new();
    vary(&father, |key, value, _| {
        inherited.push((key.to_owned(), value.to_owned()));
        None
    });
    let (crossing, mutation) = ([0.0, 0.3, 0.5][random.usize(..3)], [0.06, 0.12, 0.25][random.usize(..3)]);
    vary(&mother, |key, _, choices| {
        if random.f64() < mutation / if key == "engine" { 4.0 } else { 1.0 } {
            random.choice(choices).cloned()
        } else {
            let own = inherited.iter().find(|(own, _)| own == key && key != "engine");
            own.filter(|_| random.f64() < crossing).map(|(_, value)| value.clone())
        }
    })
}

/// A solution scores the more, the fewer strategies have it.
fn race(
    strategy: &Strategy,
    entries: &[Entry],
    limit: f64,
    deadline: Instant,
    records: &mut Records,
    random: &mut Rng,
) -> Result<()> {
    let line = strategy.to_string();
    let (mut score, mut average, mut failures, mut solutions) = (0.0, 0.0, 0.0, 0);
    for entry in entries {
        let name = entry.name();
        let known = records.runs.get(&line).and_then(|runs| runs.get(&name));
        let (tried, solved) = records.tally(&name);
        let hopeless =
            solved == 0.0 && random.f64() > EXPLORED / entries.len() as f64 * (1.0 + 4.0 / (1.0 + tried));
        let easy = solved >= 3.0 && random.f64() > (2.0 / solved).powi(2);
        if known.is_some_and(|run| run.solved || run.work >= limit) || hopeless || easy {
            continue;
        }
        let (run, _) = entry.run(strategy, limit);
        records.add(&line, &name, run)?;
        let worth = (1.0 + solved).powf(-1.5);
        score += f64::from(run.solved) * worth;
        average += solved / tried.max(1.0) * worth;
        let before = failures;
        (failures, solutions) = (failures + run.work / limit, solutions + usize::from(run.solved));
        let behind = HURDLES
            .iter()
            .any(|&(after, factor)| (before..failures).contains(&after) && score < factor * average);
        if behind || Instant::now() > deadline {
            break;
        }
    }
    println!("{solutions:4} solved for {failures:4.0} limits, score {score:5.1} for {average:5.1}: {line}");
    Ok(())
}
