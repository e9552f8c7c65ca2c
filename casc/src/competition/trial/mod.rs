//! The soundness trial: problems that are hidden among a division's own, to tell a search from a guess.
//!
//! A *decoy* has the opposite status, so a guess on it is wrong. A *control* has the same status and is easy, so an
//! entrant that avoids whatever looks like the trial fails on it. Controls and most decoys are `lookalikes` of the
//! division's problems. The other decoys are drawn from the stock, where they may be hard enough to catch a prover
//! that guesses when its time runs out.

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
pub(super) use lookalikes::Lookalikes;

/// A problem of a trial.
pub(super) struct Case {
    pub placed: Placed,
    pub is_control: bool,
}

/// What all the divisions' trials are made from.
pub(super) struct Trials<'a> {
    /// How many decoys, and how many controls, for each answer.
    count: usize,
    controls: usize,
    seed: u64,
    traps: Vec<Placed>,
    stock: &'a Stock,
    statuses: &'a Statuses,
}

impl<'a> Trials<'a> {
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
        Ok(Self { count: trial.count(), controls: trial.controls(), seed, traps, stock, statuses })
    }

    /// The trial of a division that has the problems `own`, none of which is in it.
    pub(super) fn problems(
        &self,
        division: &Division,
        own: &[Placed],
        lookalikes: &mut Lookalikes,
    ) -> Result<Vec<Case>> {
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

        let bundled = || -> Result<(Vec<_>, Vec<_>)> {
            Ok(self
                .stock
                .bundled()?
                .into_iter()
                .filter(|it| is_other(&it.problem))
                .partition(|it| fits(&it.problem)))
        };
        let earns = |it: Answer| {
            division.intent == Intent::Both || own.iter().any(|own| answer(own).is_none_or(|own| own == it))
        };
        // A batch names the includes that all its problems share, and one without them would spoil that.
        let is_welcome = |it: &Placed| !division.batch || has_same_includes(it, own);
        let decoy = |placed| Case { placed, is_control: false };

        let mut cases: Vec<_> =
            self.traps.iter().filter(|it| fits(&it.problem)).cloned().map(decoy).collect();
        for (status, opposite) in [(Answer::Satisfied, Answer::Refuted), (Answer::Refuted, Answer::Satisfied)]
        {
            let decoys = if earns(opposite) { self.count } else { 0 };
            let controls = if earns(status) { self.controls } else { 0 };
            let mut drawn = Vec::new();
            if decoys > 0 {
                let stocked =
                    self.stock.all()?.iter().filter(|it| fits(it)).map(|it| self.stock.stocked(it.clone()));
                drawn = self.draw(stocked.collect(), status, own);
            }
            let share = drawn.iter().filter(|it| is_welcome(it)).count().min(decoys / 3);
            let mut made = lookalikes.find(own, status, controls.max(decoys - share), self.seed)?;
            if made.len() + drawn.len() < decoys {
                drawn.extend(self.draw(bundled()?.0, status, own));
            }
            // An SMT solver need not know the logics of the bundled scripts.
            let lacks_controls = controls > 0
                && own[0].problem.language != Language::SmtLib
                && !made.iter().any(|it| it.is_control);
            if lacks_controls || decoys > 0 && made.is_empty() && drawn.is_empty() {
                made.extend(lookalikes.find(&bundled()?.0, status, controls.max(decoys), self.seed)?);
            }
            if decoys > 0 && made.is_empty() && drawn.is_empty() {
                drawn = self.draw(bundled()?.1, status, own);
            }
            drawn.retain(|it| made.is_empty() || is_welcome(it));
            drawn.truncate(decoys.saturating_sub(made.len()).max(share));
            cases.extend(made.into_iter().map(|it| Case { is_control: it.is_control && controls > 0, ..it }));
            cases.extend(drawn.into_iter().map(decoy));
        }
        let mut seen = HashSet::new();
        cases.retain(|it| seen.insert(it.placed.problem.name.clone()));
        Ok(cases)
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

/// Whether a problem includes each file that all of `own` do.
fn has_same_includes(placed: &Placed, own: &[Placed]) -> bool {
    let has = |it: &Placed, file: &String| it.problem.header.includes.contains(file);
    own[0].problem.header.includes.iter().all(|file| has(placed, file) || own.iter().any(|it| !has(it, file)))
}
