//! The soundness trial: among a division's problems, its entrants meet some on which a guess would be wrong.
//!
//! Most are `lookalikes` of the division's own problems, which only a search can tell from those. The others are
//! drawn from the stock, where they may be hard enough to catch a prover that guesses when its time runs out.

mod lookalikes;

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use divisions::{Division, Intent};
use problems::{Language, Problem, Selection};
use tptp_parser::szs::Status;

use super::file::trial::Trial;
use super::stock::statuses::Statuses;
use super::stock::{Placed, Stock, prefer};
use crate::judge::Answer;
pub(super) use lookalikes::Workshop;

/// What all the divisions' trials are made from.
pub(super) struct Court<'a> {
    count: usize,
    seed: u64,
    traps: Vec<Placed>,
    stock: &'a Stock,
    statuses: &'a Statuses,
}

impl<'a> Court<'a> {
    /// Traps may be odd, so an unusable file in a folder of them is passed over. `base` is the competition's folder.
    pub(super) fn new(
        trial: &Trial,
        seed: u64,
        stock: &'a Stock,
        statuses: &'a Statuses,
        base: &Path,
    ) -> Result<Self> {
        let mut traps = Vec::new();
        for entry in &trial.problems {
            let path = base.join(entry);
            traps.extend(match path.is_dir() {
                true => stock.folder(&path, base)?,
                false => stock.listed(std::slice::from_ref(entry), base, Language::Tptp)?,
            });
        }
        statuses.apply(&mut traps);
        Ok(Self { count: trial.count(), seed, traps, stock, statuses })
    }

    /// The trial of a division that has the problems `own`, none of which is in it.
    pub(super) fn problems(
        &self,
        division: &Division,
        own: &[Placed],
        workshop: &mut Workshop,
    ) -> Result<Vec<Placed>> {
        // A division without classes is known by its problems.
        let kinds: Vec<_> = match division.classes.is_empty() {
            true => {
                Division::all().iter().filter(|it| own.iter().any(|p| it.admits(p.problem.class))).collect()
            }
            false => vec![division],
        };
        let names: HashSet<_> = own.iter().map(|it| &it.problem.name).collect();
        let is_other = |it: &Problem| it.language == own[0].problem.language && !names.contains(&it.name);
        let fits = |it: &Problem| {
            is_other(it) && kinds.iter().any(|kind| kind.admits(it.class.with_status(Status::Unknown)))
        };

        let mut problems: Vec<_> = self.traps.iter().filter(|it| fits(&it.problem)).cloned().collect();
        for wanted in opposites(division, own).filter(|_| self.count > 0) {
            let stocked =
                self.stock.all()?.iter().filter(|it| fits(it)).map(|it| self.stock.stocked(it.clone()));
            let mut drawn = self.draw(stocked.collect(), wanted, own);
            // A batch names the includes that all its problems share, and a stranger would spoil that.
            let is_welcome = |it: &&Placed| !division.batch || has_same_includes(it, own);
            let lookalikes = self.count - drawn.iter().filter(is_welcome).count().min(self.count / 3);
            let mut found = workshop.lookalikes(own, wanted, lookalikes, self.seed)?;
            if found.len() + drawn.len() < self.count {
                let (kindred, strangers): (Vec<_>, Vec<_>) = self
                    .stock
                    .bundled()?
                    .into_iter()
                    .filter(|it| is_other(&it.problem))
                    .partition(|it| fits(&it.problem));
                drawn.extend(self.draw(kindred.clone(), wanted, own));
                // Anything is better than no trial.
                if found.is_empty() && drawn.is_empty() {
                    found = workshop.lookalikes(&kindred, wanted, self.count, self.seed)?;
                    drawn = self.draw(strangers, wanted, own);
                }
            }
            drawn.retain(|it| found.is_empty() || is_welcome(&it));
            let mut seen = HashSet::new();
            problems.extend(
                found
                    .into_iter()
                    .chain(drawn)
                    .filter(|it| seen.insert(it.problem.name.clone()))
                    .take(self.count),
            );
        }
        let mut seen = HashSet::new();
        problems.retain(|it| seen.insert(it.problem.name.clone()));
        Ok(problems)
    }

    /// Draws among those that have this answer. If some include what the problems `own` do, only those.
    fn draw(&self, mut pool: Vec<Placed>, answer: Answer, own: &[Placed]) -> Vec<Placed> {
        self.statuses.apply(&mut pool);
        pool.retain(|it| self::answer(it) == Some(answer));
        prefer(&mut pool, |it| has_same_includes(it, own));
        let mut selection = Selection::new(self.count, self.seed);
        (selection.ratings, selection.unrated) = (0.0..=1.0, true);
        let drawn =
            selection.draw(&Division::new(""), &Vec::from_iter(pool.iter().map(|it| it.problem.clone())));
        pool.retain(|it| drawn.iter().any(|drawn| drawn.path == it.problem.path));
        pool
    }
}

fn answer(placed: &Placed) -> Option<Answer> {
    Answer::of(placed.problem.status()?.name())
}

/// The opposite of each answer that could earn something in the division.
fn opposites(division: &Division, own: &[Placed]) -> impl Iterator<Item = Answer> {
    let is_needed = |&opposite: &Answer| {
        division.intent == Intent::Both || own.iter().any(|it| answer(it) != Some(opposite))
    };
    [Answer::Satisfied, Answer::Refuted].into_iter().filter(is_needed)
}

/// Whether a problem includes each file that all of `own` do.
fn has_same_includes(placed: &Placed, own: &[Placed]) -> bool {
    let has = |it: &Placed, file: &String| it.problem.header.includes.contains(file);
    own[0].problem.header.includes.iter().all(|file| has(placed, file) || own.iter().any(|it| !has(it, file)))
}
