//! Pairs two systems' attempts problem by problem, and says where their conditions differ.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, bail, ensure};

use super::Options;
use crate::family;
use crate::journal::{RankBy, Run, Verdict};
use crate::judge::{Answer, Outcome};
use crate::messages::{count, some_of};
use crate::standings::Judged;
use crate::standings::grid::{Clock, Entry, Grid, Problem, Terms};
use crate::standings::totals::Heat;

/// One of the two systems, in the divisions where it is to be compared.
pub(crate) struct Side<'a> {
    pub label: String,
    pub run: &'a Run,
    pub entries: Vec<(&'a Grid<'a>, &'a Entry<'a>)>,
}

/// A problem that both have attempted.
pub(super) struct Pair<'a> {
    pub division: &'a str,
    pub problem: &'a Problem<'a>,
    pub answer: Option<Answer>,
    pub attempts: [&'a [&'a Judged<'a>]; 2],
    pub heat: Heat,
    /// Whether B's answer is the opposite of A's, and has nothing to show that it is the right one.
    pub is_contradictory: bool,
}

impl Pair<'_> {
    pub(super) fn under(&self, terms: Terms) -> Heat {
        Heat { terms, scores: self.attempts.map(|attempts| terms.score(attempts)).into() }
    }
}

#[derive(Default)]
pub(super) struct Pairing<'a> {
    pub pairs: Vec<Pair<'a>>,
    pub differences: Vec<String>,
    pub hardware_differs: bool,
    pub clocks_differ: bool,
    /// Whether A attempted anything that B did not.
    pub is_partial: bool,
}

impl<'a> Pairing<'a> {
    pub(super) fn of([a, b]: &[Side<'a>; 2], options: &Options) -> Result<Self> {
        let mut pairing = Self::default();
        // One division is held against one whatever their names: they may be two encodings.
        let is_single = a.entries.len() == 1 && b.entries.len() == 1;
        let partner = |grid: &Grid, other: &Side<'a>| {
            other.entries.iter().copied().find(|(it, _)| is_single || it.board.name == grid.board.name)
        };
        for (side, other) in [(a, b), (b, a)] {
            let alone = side.entries.iter().filter(|(grid, _)| partner(grid, other).is_none());
            let alone: Vec<_> = alone.map(|(grid, _)| grid.board.name).collect();
            if !alone.is_empty() {
                pairing.differences.push(format!(
                    "Left out, since only {} ran there: {}.",
                    side.label,
                    some_of(&alone)
                ));
            }
        }
        for &entry in &a.entries {
            match partner(entry.0, b) {
                Some(other) => pairing.division([a, b], [entry, other], options)?,
                None => pairing.is_partial = true,
            }
        }
        if pairing.pairs.is_empty() {
            bail!("{} and {} have attempted no problem in common", a.label, b.label);
        }
        let [first, second] = [a, b].map(|side| hardware(side.run));
        if first != second {
            pairing.hardware_differs = true;
            let [first, second] = [first, second].map(|all| match Vec::from_iter(all).join(" and ") {
                text if text.is_empty() => "not recorded".into(),
                text => text,
            });
            pairing.differences.push(format!("The hardware differs: {first}, against {second}."));
        }
        Ok(pairing)
    }

    fn division(
        &mut self,
        sides: [&Side<'a>; 2],
        entries: [(&'a Grid<'a>, &'a Entry<'a>); 2],
        options: &Options,
    ) -> Result<()> {
        let [(first, a), (second, b)] = entries;
        let (boards, division) = ([first.board, second.board], first.board.name);
        let terms = Terms::of(
            &boards,
            options.rules,
            options.count.unwrap_or_else(|| success(first, [a, b])),
            options.thresholds,
        );
        let mut say = |text: String| self.differences.push(text);
        let lacks_wall = boards.iter().flat_map(|board| &board.attempts).any(|it| it.known_wall.is_none());
        if terms.clock == Clock::Wall && lacks_wall {
            self.clocks_differ = true;
            say(format!(
                "The clocks of {division} differ: some times are only CPU times, and others only wall times."
            ));
        }
        if division != second.board.name {
            say(format!("The divisions differ: {division} against {}.", second.board.name));
        }
        let [sums, other_sums] = boards.map(|board| board.attempts.iter().any(|it| it.timeouts.is_some()));
        ensure!(sums == other_sums, "a table of sums can be compared only with another");
        if first.board.limits != second.board.limits {
            let [one, other] =
                boards.map(|board| board.limits.map_or("none stated".into(), |it| it.to_string()));
            say(format!(
                "The limits of {division} differ: {one}, against {other}. Both are held to {} s.",
                terms.limit
            ));
        }
        if first.board.repeats != second.board.repeats {
            let (one, other) = (first.board.repeats, second.board.repeats);
            say(format!(
                "The seeds of {division} differ in number: {one} against {other}. The test takes {} of each.",
                one.min(other)
            ));
        }

        let [versions, other_versions] = [0, 1].map(|at| versions(sides[at].run, boards[at].name));
        let mut unpaired: HashMap<_, _> = attempted(b).map(|at| (second.problems[at].name, at)).collect();
        let stems: HashMap<_, _> = attempted(b)
            .map(|at| (family::stem(second.problems[at].name), second.problems[at].name))
            .collect();
        let (mut alone, mut changed) = (Vec::new(), Vec::new());
        for at in attempted(a) {
            let problem = &first.problems[at];
            let twin = || stems.get(family::stem(problem.name)).filter(|&name| !versions.contains_key(name));
            let Some(other) = unpaired.remove(problem.name).or_else(|| unpaired.remove(twin()?)) else {
                alone.push(problem.name);
                continue;
            };
            let texts = [versions.get(problem.name), other_versions.get(second.problems[other].name)];
            if texts[0] != texts[1] && texts.iter().flatten().all(|version| !version.is_empty()) {
                changed.push(problem.name);
            }
            let attempts = [&a.attempts[at][..], &b.attempts[other][..]];
            let heat = Heat { terms, scores: attempts.map(|attempts| terms.score(attempts)).into() };
            let answer = problem.answer.or(second.problems[other].answer);
            let is_contradictory = division == second.board.name && contradicts(attempts);
            self.pairs.push(Pair { division, problem, answer, attempts, heat, is_contradictory });
        }
        self.is_partial |= !alone.is_empty();
        let opposed = self.pairs.iter().filter(|it| it.is_contradictory && it.division == division);
        let opposed: Vec<_> = opposed.map(|it| it.problem.name).collect();
        if !opposed.is_empty() {
            say(format!("They give opposite answers in {division} ({}).", some_of(&opposed)));
        }
        let mut others: Vec<_> = unpaired.into_keys().collect();
        others.sort_unstable();
        for (side, names) in sides.iter().zip([alone, others]).filter(|(_, names)| !names.is_empty()) {
            let (problems, names) = (count(names.len(), "problem"), some_of(&names));
            say(format!("Left out: {problems} of {division} that only {} attempted ({names}).", side.label));
        }
        if !changed.is_empty() {
            say(format!(
                "The text of {} of {division} differs ({}).",
                count(changed.len(), "problem"),
                some_of(&changed)
            ));
        }
        Ok(())
    }
}

/// What the baseline's division ranks by. Where neither system has any of that, a ranking goes by solved, too.
fn success(baseline: &Grid, entries: [&Entry; 2]) -> RankBy {
    let by = baseline.board.rank_by;
    if entries.iter().any(|entry| entry.row.score(by) > 0) { by } else { RankBy::Solved }
}

fn contradicts([old, new]: [&[&Judged]; 2]) -> bool {
    let answer = |it: &Judged| Answer::of(it.status.filter(|_| it.outcome != Outcome::Wrong)?);
    let unverified = new.iter().filter(|it| it.verdict != Some(Verdict::VerifiedGood));
    unverified
        .filter_map(|it| answer(it))
        .any(|new| old.iter().filter_map(|it| answer(it)).any(|old| old != new))
}

fn attempted(entry: &Entry) -> impl Iterator<Item = usize> {
    (0..entry.attempts.len()).filter(|&at| !entry.attempts[at].is_empty())
}

/// Each problem's version, which is empty if it was imported.
fn versions<'a>(run: &'a Run, division: &str) -> HashMap<&'a str, &'a str> {
    let problems = run.plan.divisions.iter().filter(|it| it.name == division).flat_map(|it| &it.problems);
    problems.map(|problem| (problem.name.as_str(), problem.version.as_str())).collect()
}

/// The kinds of machine that a run's attempts were made on. Their names do not matter.
fn hardware(run: &Run) -> BTreeSet<String> {
    let machines = run.machines().into_iter();
    let kinds: BTreeSet<_> = machines.map(|machine| (&machine.processor, machine.cores)).collect();
    let text = |(processor, cores): (&String, Option<u64>)| match cores {
        Some(cores) => format!("{processor} with {}", count(cores as usize, "core")),
        None => processor.clone(),
    };
    kinds.into_iter().map(text).collect()
}
