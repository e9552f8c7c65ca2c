//! Searches for strategies on a tuning set, and computes the schedules from the recorded runs.
//!
//! ```text
//! tune classify SET.tsv ROOT              sort the problems into classes
//! tune try SECTION MS WHICH STRATEGY...   run strategies on so many problems, those `left-out` of training, or those named
//! tune misses SECTION MS RATING           list the problems up to a rating that so much of the schedule fails on
//! tune search SECTION MS SECONDS [STRATEGY...]
//!                                         breed strategies, and record their runs of MS milliseconds
//! tune survey SECTION MS SECONDS [KEY...] vary the strategies at random, above all in these settings, and say what each
//!                                         value does; the harder proofs make lessons
//! tune schedule                           print the schedules; a section without records keeps its own
//! tune precedents SECTION...              run each slice on each problem that the first misses, and print `precedents.txt`
//! tune gather SECTION MS FACTOR           make lessons of proofs, in up to MS milliseconds for each problem,
//!                                         with slices of FACTOR times their length
//! tune tally                              write `experience.bin`, and the tables for cross-validation
//! tune train clauses|inferences EPOCHS [anew]
//!                                         write `clauses.txt` or `inferences.txt`, the network after more lessons
//! tune train axioms EPOCHS [FAMILY...]    write `axioms.txt`, from all proofs found so far but those of problems with
//!                                         such a part in their path
//! ```
//!
//! A section is a class and an intent, as in `large-prove`. The state lives in the working folder, where the
//! networks, the tables and a `schedules.txt` take the place of the built-in ones.

mod axioms;
mod cover;
mod descent;
mod experience;
mod folds;
mod gather;
mod lessons;
mod precedents;
mod problems;
mod records;
mod search;
mod survey;
mod training;

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use experience::Tallies;
use problems::Entry;
use prover::Strategy;
use prover::tuning::Knowledge;
use records::Records;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let knowledge = folds::load()?;
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["classify", set, root] => problems::classify(Path::new(set), Path::new(root)),
        ["try", section, limit, count, ref lines @ ..] => compare(section, limit.parse()?, count, lines),
        ["misses", section, limit, rating] => misses(section, limit.parse()?, rating.parse()?),
        ["search", section, limit, seconds, ref lines @ ..] => {
            search::run(section, limit.parse()?, Duration::from_secs(seconds.parse()?), parse(lines)?)
        }
        ["survey", section, limit, seconds, ref focus @ ..] => {
            survey::run(section, limit.parse()?, Duration::from_secs(seconds.parse()?), focus)
        }
        ["schedule"] => schedule(),
        ["precedents", ref sections @ ..] => sections.iter().try_for_each(|it| precedents::run(it)),
        ["gather", section, limit, factor] => gather::run(section, limit.parse()?, factor.parse()?),
        ["tally"] => tally(),
        ["train", "axioms", epochs, ref families @ ..] => axioms::train(epochs.parse()?, families),
        ["train", which, epochs] => train(which, epochs.parse()?, Some(knowledge)),
        ["train", which, epochs, "anew"] => train(which, epochs.parse()?, None),
        _ => {
            Err("usage: tune classify|try|misses|search|survey|schedule|precedents|gather|tally|train, as the head of its source describes"
                .into())
        }
    }
}

fn tally() -> Result<()> {
    for fold in 0..folds::FOLDS {
        std::fs::write(folds::table(fold), Tallies::of(|name| folds::fold(name) != fold)?.table())?;
    }
    Ok(std::fs::write("experience.bin", Tallies::of(|_| true)?.table())?)
}

fn train(which: &str, epochs: usize, start: Option<&Knowledge>) -> Result<()> {
    match which {
        lessons::CLAUSES => training::run(which, start.map(|it| &it.clauses), epochs),
        lessons::INFERENCES => training::run(which, start.map(|it| &it.inferences), epochs),
        _ => Err("the networks are `axioms`, `clauses` and `inferences`".into()),
    }
}

fn parse(lines: &[&str]) -> Result<Vec<Strategy>> {
    lines.iter().map(|line| Ok(line.parse()?)).collect()
}

/// A row for each problem and a column for each strategy, with the work of each solution.
fn compare(section: &str, limit: f64, wanted: &str, lines: &[&str]) -> Result<()> {
    let strategies = parse(lines)?;
    let mut entries: Vec<Entry> = problems::load(section)?;
    fastrand::Rng::with_seed(0).shuffle(&mut entries);
    match wanted.parse() {
        Ok(count) => entries.truncate(count),
        Err(_) if wanted == "left-out" => entries.retain(|entry| folds::is_left_out(&entry.name())),
        Err(_) => entries.retain(|entry| wanted.split(',').any(|name| entry.name().starts_with(name))),
    }
    let mut solved = vec![0; strategies.len()];
    for entry in &entries {
        print!("{:24}{:5.2}", entry.name(), entry.rating);
        for (strategy, solved) in strategies.iter().zip(&mut solved) {
            let (run, report) = entry.run(strategy, limit);
            *solved += usize::from(run.solved);
            print!(
                "  {}{:7.1}/{:<6.0}",
                if run.solved { '+' } else { ' ' },
                run.work,
                report.time.as_secs_f64() * 1e3
            );
            if strategies.len() == 1 {
                print!("{:?}", report.counts);
            }
        }
        println!();
    }
    println!("solved {solved:?} of {}; each cell is work / time, in milliseconds", entries.len());
    Ok(())
}

fn misses(section: &str, limit: f64, rating: f64) -> Result<()> {
    let slices = search::scheduled(section);
    for entry in problems::load(section)?.iter().filter(|entry| entry.rating <= rating) {
        let mut spent = 0.0;
        let mut runs = slices.iter().map_while(|(work, strategy)| {
            let run = (spent < limit).then(|| entry.run(strategy, *work).0)?;
            spent += run.work;
            Some(run)
        });
        if !runs.any(|run| run.solved) {
            println!("{}\t{}", entry.path.display(), entry.rating);
        }
    }
    Ok(())
}

fn schedule() -> Result<()> {
    println!("# Written by `tune schedule`. A line is the milliseconds of work for a strategy.");
    for section in problems::sections()? {
        let records = Records::open(&section)?;
        println!("\n[{}]", section.replace('-', " "));
        for slice in cover::schedule(&records) {
            println!("{} {}", slice.work.ceil(), slice.strategy);
        }
        let kept = search::scheduled(&section).into_iter();
        for (work, strategy) in kept.filter(|it| records.runs.is_empty() || prover::tuning::is_relay(&it.1)) {
            println!("{work} {strategy}");
        }
    }
    Ok(())
}
