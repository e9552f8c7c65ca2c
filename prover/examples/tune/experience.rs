//! Counting how the clauses of each pattern have fared.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use prover::tuning::{Experience, Lesson, Pattern, Tally};
use rustc_hash::FxHashMap;

use crate::folds::theorem;
use crate::{Result, lessons};

/// It has a file for each problem, of rows: a pattern, then a byte that tells whether a proof had it.
const FOLDER: &str = "patterns";

pub(crate) fn note(problem: &str, lesson: &Lesson) -> Result<()> {
    let mut bytes = Vec::new();
    for (patterns, is_useful) in [(&lesson.active, 0), (&lesson.useful, 1)] {
        bytes
            .extend(patterns.iter().flat_map(|pattern| pattern.to_le_bytes().into_iter().chain([is_useful])));
    }
    lessons::append(FOLDER, problem, &bytes)
}

/// The tally, or an empty one if it says too little to be worth a place in the table. So the table has nothing that
/// is peculiar to one problem.
fn if_telling(tally: Tally) -> Tally {
    if 2 * u32::from(tally.useful) + u32::from(tally.idle) >= 4 { tally } else { Tally::default() }
}

/// All versions of a theorem count as one problem.
#[derive(Default)]
pub(crate) struct Tallies {
    all: FxHashMap<Pattern, Tally>,
    /// By theorem, whether each pattern was useful.
    parts: BTreeMap<String, FxHashMap<Pattern, bool>>,
}

impl Tallies {
    pub(crate) fn of(is_counted: impl Fn(&str) -> bool) -> Result<Tallies> {
        let mut tallies = Tallies::default();
        for name in lessons::problems(FOLDER)?.iter().filter(|name| is_counted(name)) {
            let part = tallies.parts.entry(theorem(name).to_owned()).or_default();
            for &[pattern @ .., is_useful] in fs::read(Path::new(FOLDER).join(name))?.as_chunks::<9>().0 {
                *part.entry(u64::from_le_bytes(pattern)).or_default() |= is_useful == 1;
            }
        }
        for (&pattern, &is_useful) in tallies.parts.values().flatten() {
            let tally = tallies.all.entry(pattern).or_default();
            *(if is_useful { &mut tally.useful } else { &mut tally.idle }) += 1;
        }
        // Pattern 0 stands for a parent that is missing.
        tallies.all.retain(|&pattern, tally| pattern != 0 && if_telling(*tally) == *tally);
        Ok(tallies)
    }

    /// The table as it would be if the problem had never been proved.
    pub(crate) fn without(&self, problem: &str) -> impl Fn(Pattern) -> Tally {
        let own = self.parts.get(theorem(problem));
        move |pattern| {
            let Some(&Tally { useful, idle }) = self.all.get(&pattern) else { return Tally::default() };
            if_telling(match own.and_then(|own| own.get(&pattern)) {
                Some(true) => Tally { useful: useful - 1, idle },
                Some(false) => Tally { useful, idle: idle - 1 },
                None => Tally { useful, idle },
            })
        }
    }

    pub(crate) fn table(self) -> Vec<u8> {
        let mut tallies = Vec::from_iter(self.all);
        tallies.sort_unstable_by_key(|&(pattern, tally)| Reverse((tally.useful, tally.idle, pattern)));
        Experience::write(&tallies)
    }
}
