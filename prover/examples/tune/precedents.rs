//! The precedents by which a schedule is ordered for a problem, and what that gains.

use prover::tuning::{Precedent, is_relay, order};

use crate::records::Records;
use crate::{Result, folds, problems, search};

/// Prints a section of `precedents.txt`. The runs are recorded, so another call repeats none.
pub(crate) fn run(section: &str) -> Result<()> {
    let (slices, mut records) = (search::scheduled(section), Records::open(section)?);
    let (mut precedents, mut problems) = (Vec::new(), Vec::new());
    println!("\n[{}]", section.replace('-', " "));
    for entry in problems::load_all(section)?.into_iter().filter(|entry| entry.rating < 1.0) {
        let (name, mut works) = (entry.name(), Vec::new());
        for (limit, strategy) in &slices {
            let known = records.runs.get(&strategy.to_string()).and_then(|runs| runs.get(&name)).copied();
            let run = match known.filter(|run| run.solved || run.work >= *limit) {
                _ if is_relay(strategy) || works.first().is_some_and(Option::is_some) => None,
                None => {
                    let (run, _) = entry.run(strategy, *limit);
                    records.add(&strategy.to_string(), &name, run)?;
                    Some(run)
                }
                known => known,
            };
            works.push(run.filter(|run| run.solved && run.work <= *limit).map(|run| run.work));
        }
        if works[0].is_none() && works.iter().any(Option::is_some) {
            let solved = works.iter().map(Option::is_some).collect();
            precedents.push(Precedent { summary: entry.subject().graph().summary(), solved });
            problems.push((name, works));
        }
    }
    precedents.iter().for_each(|precedent| println!("{precedent}"));

    let lines = Vec::from_iter(slices.iter().map(|slice| slice.0 as u64).enumerate().skip(1));
    let mean = |is_known: &dyn Fn(&str, &str) -> bool| {
        let work = |(own, (name, works)): (&Precedent, &(String, Vec<Option<f64>>))| {
            let known = precedents.iter().zip(&problems).filter(|(_, other)| is_known(name, &other.0));
            let ordered = order(&Vec::from_iter(known.map(|it| it.0.clone())), &own.summary, lines.clone());
            let failures =
                ordered.iter().take_while(|&&line| works[line].is_none()).map(|&line| slices[line].0);
            slices[0].0 + failures.sum::<f64>() + ordered.iter().find_map(|&line| works[line]).unwrap_or(0.0)
        };
        precedents.iter().zip(&problems).map(work).sum::<f64>() / problems.len() as f64
    };
    eprintln!(
        "{section}: {} precedents. Mean work: {:.0} as written, {:.0} ordered by other theorems, {:.0} by other families",
        problems.len(),
        mean(&|_, _| false),
        mean(&|own, other| folds::theorem(own) != folds::theorem(other)),
        mean(&|own, other| own.get(..3) != other.get(..3)),
    );
    Ok(())
}
