//! Proving the problems with their schedule, for the lessons.

use fastrand::Rng;
use prover::tuning::{MILLISECOND, teaches, with_seed};

use crate::problems::Text;
use crate::{Result, folds, lessons, problems, search};

/// A problem gives so many lessons at most.
const LESSONS: usize = 3;

/// Spends up to `limit` milliseconds on each problem, with slices of `factor` times their length.
pub(crate) fn run(section: &str, limit: f64, factor: f64) -> Result<()> {
    let mut slices = search::scheduled(section);
    slices.retain(|(_, strategy)| teaches(strategy));
    let mut random = Rng::with_seed(limit.to_bits() ^ factor.to_bits());
    for entry in problems::load(section)? {
        folds::forget(&entry.name());
        let text = Text::read(&entry.path)?;
        let subject = text.subject().ok_or("a problem that was classified is refused")?;
        let (mut left, mut taught, mut order) = (limit, 0, slices.clone());
        // So that easy problems do not all teach the first strategy.
        random.shuffle(&mut order[..slices.len().min(4)]);
        for (work, strategy) in order {
            let strategy = with_seed(strategy, random.u64(1..1000));
            let (lesson, spent) =
                subject.lesson(&strategy, ((work * factor).min(left) * MILLISECOND as f64) as u64);
            let spent = spent as f64 / MILLISECOND as f64;
            left -= spent;
            if let Some(lesson) = lesson {
                lessons::write(&entry.name(), &lesson)?;
                // Further proofs are worth about as much work as this one took.
                (left, taught) = (left.min(2.0 * spent + 40.0), taught + 1);
            }
            if left < 1.0 || taught == LESSONS {
                break;
            }
        }
        println!("{}\t{taught}", entry.name());
    }
    Ok(())
}
