//! What the networks learn from: a sample of the choices in each search that found a proof.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use prover::tuning::{self, Example, PATTERNS};

use crate::Result;
use crate::experience::{self, Tallies};
use crate::folds::is_left_out;

/// Each has a file for each problem, of rows: patterns, features, then how many examples they stand for. That number
/// is negative for a useful one, and 0 in the row that ends a lesson.
pub(crate) const CLAUSES: &str = "clauses";
pub(crate) const INFERENCES: &str = "inferences";
/// A lesson with so many useless examples counts in full.
const HARD: f32 = 20_000.0;
/// Only the latest lessons of a problem are read: they show the mistakes that the network still makes.
const LATEST: usize = 12;

#[derive(Default)]
pub(crate) struct Lesson<const F: usize> {
    pub(crate) useful: Vec<[f32; F]>,
    /// Each with the number of examples that it stands for.
    pub(crate) useless: Vec<([f32; F], f32)>,
    /// A problem counts once, however many lessons it has, and an easy one less.
    pub(crate) weight: f32,
}

impl<const F: usize> Lesson<F> {
    pub(crate) fn examples(&mut self) -> impl Iterator<Item = &mut [f32; F]> {
        self.useful.iter_mut().chain(self.useless.iter_mut().map(|(features, _)| features))
    }
}

/// The bytes of a row with so many features.
const fn row(features: usize) -> usize {
    8 * PATTERNS + 4 * (features + 1)
}

pub(crate) fn append(folder: &str, problem: &str, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(folder)?;
    Ok(File::options().create(true).append(true).open(Path::new(folder).join(problem))?.write_all(bytes)?)
}

/// The problems that have a file in the folder, in order.
pub(crate) fn problems(folder: &str) -> Result<Vec<String>> {
    let names = fs::read_dir(folder)?.map(|file| Ok(file?.file_name().to_string_lossy().into_owned()));
    let mut names: Vec<String> = names.collect::<Result<_>>()?;
    names.sort();
    Ok(names)
}

pub(crate) fn write(problem: &str, lesson: &tuning::Lesson) -> Result<()> {
    experience::note(problem, lesson)?;
    append(CLAUSES, problem, &rows(&lesson.clauses))?;
    append(INFERENCES, problem, &rows(&lesson.inferences))
}

fn rows<const F: usize>(examples: &[Example<F>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &Example { features, patterns, is_useful, count } in examples {
        let numbers = features.into_iter().chain([if is_useful { -count } else { count }]);
        bytes.extend(
            patterns.into_iter().flat_map(u64::to_le_bytes).chain(numbers.flat_map(f32::to_le_bytes)),
        );
    }
    bytes.extend(vec![0; row(F)]);
    bytes
}

/// The lessons of the problems that are left out of training, or of the others. Each sees only what other problems
/// have shown of its patterns, as a new problem will.
pub(crate) fn read<const F: usize>(
    folder: &str,
    left_out: bool,
    tallies: &Tallies,
) -> Result<Vec<Lesson<F>>> {
    let mut all = Vec::new();
    for name in problems(folder)?.iter().filter(|name| is_left_out(name) == left_out) {
        let (bytes, tally) = (fs::read(Path::new(folder).join(name))?, tallies.without(name));
        let rows = Vec::from_iter(bytes.chunks_exact(row(F)));
        let lessons = rows.rsplit(|row| row.ends_with(&[0; 4])).map(|rows| {
            let mut lesson = Lesson::default();
            for (patterns, numbers) in rows.iter().map(|row| row.split_at(8 * PATTERNS)) {
                let number = |at: usize| f32::from_le_bytes(numbers.as_chunks().0[at]);
                let (mut features, count): ([f32; F], _) = (std::array::from_fn(number), number(F));
                for (recalled, &pattern) in features.as_chunks_mut().0.iter_mut().zip(patterns.as_chunks().0)
                {
                    *recalled = tally(u64::from_le_bytes(pattern)).features();
                }
                if count < 0.0 {
                    lesson.useful.push(features)
                } else {
                    lesson.useless.push((features, count))
                }
            }
            lesson
        });
        let lessons: Vec<Lesson<F>> = lessons
            .filter(|lesson| !lesson.useful.is_empty() && !lesson.useless.is_empty())
            .take(LATEST)
            .collect();
        let share = 1.0 / lessons.len() as f32;
        all.extend(lessons.into_iter().map(|lesson| {
            let examples: f32 = lesson.useless.iter().map(|(_, count)| count).sum();
            Lesson { weight: share * (examples / HARD).sqrt().min(1.0), ..lesson }
        }));
    }
    Ok(all)
}
