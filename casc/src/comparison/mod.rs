//! Two systems head to head: a baseline A and a candidate B. Its serialised form is `casc compare --format json`.

mod evidence;
mod faults;
mod figures;
mod pairing;

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use crate::family::by_size;
use crate::journal::RankBy;
use crate::judge::{Answer, Outcome};
use crate::standings::grid::{Terms, Thresholds};
use crate::standings::totals::Speedup;
use crate::standings::totals::{Heat, LOWER_LIMITS, Totals};
use crate::standings::{Judged, Rules};
use crate::statistics::{correlation, group, mean};

pub(crate) use evidence::{Estimate, Evidence};
use figures::{Bin, histogram};
pub(crate) use figures::{Cases, Figures, Which};
pub(crate) use pairing::Side;
use pairing::{Pair, Pairing};

pub(crate) struct Options {
    pub rules: Rules,
    /// By default, what each division ranks by.
    pub count: Option<RankBy>,
    pub thresholds: Thresholds,
    /// In percent.
    pub max_slowdown: f64,
}

#[derive(Serialize)]
pub(crate) struct Comparison<'a> {
    pub a: String,
    pub b: String,
    pub evidence: Evidence,
    /// Why B fails the gate.
    pub regression: Option<String>,
    /// Where the two did not meet the same conditions.
    pub differences: Vec<String>,
    pub hardware_differs: bool,
    /// Whether one has only CPU times and the other only wall times.
    pub clocks_differ: bool,
    pub terms: BTreeMap<&'a str, Terms>,
    /// The measures by which each is ahead.
    pub favour_a: Vec<String>,
    pub favour_b: Vec<String>,
    pub overall: Figures,
    pub first_by_family: [usize; 2],
    /// Of the two systems' times.
    pub correlation: Option<f64>,
    pub gained: Vec<Change<'a>>,
    pub lost: Vec<Change<'a>>,
    pub histogram: Vec<Bin>,
    pub by_division: Vec<Group<'a>>,
    pub by_answer: Vec<Group<'a>>,
    pub by_family: Vec<Group<'a>>,
    pub by_size: Vec<Group<'a>>,
    pub by_limit: Vec<Replay>,
    /// What each solved with its first seed, its second and so on.
    pub by_seed: [Vec<usize>; 2],
}

#[derive(Serialize)]
pub(crate) struct Group<'a> {
    pub name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u64>,
    #[serde(flatten)]
    pub figures: Figures,
}

/// A problem that one solves more often than the other.
#[derive(Serialize)]
pub(crate) struct Change<'a> {
    pub division: &'a str,
    pub problem: &'a str,
    pub a: Tries,
    pub b: Tries,
}

#[derive(Serialize)]
pub(crate) struct Tries {
    pub solved: usize,
    pub attempts: usize,
    /// The mean over those that solved it.
    pub time: Option<f64>,
    /// That of the first failure.
    pub failure: Option<Outcome>,
}

/// The two at a share of each division's limit.
#[derive(Serialize)]
pub(crate) struct Replay {
    pub share: f64,
    pub solved: [f64; 2],
    pub total_time: [f64; 2],
    pub speedup: Option<Speedup>,
}

impl<'a> Comparison<'a> {
    pub(crate) fn of(sides: [Side<'a>; 2], options: &Options) -> Result<Self> {
        let Pairing { pairs, differences, hardware_differs, clocks_differ, is_partial } =
            Pairing::of(&sides, options)?;
        let pairs: Vec<_> = pairs.iter().collect();
        let groups = |key: &dyn Fn(&Pair<'a>) -> Option<&'a str>| -> Vec<_> {
            let groups = group(pairs.iter().copied(), |pair| key(pair)).into_iter();
            groups.map(|(name, pairs)| Group { name, size: None, figures: Figures::of(&pairs) }).collect()
        };
        let by_family = groups(&|pair| Some(&pair.problem.lineage.family));
        let sizes = by_size(pairs.iter().copied(), |pair| &pair.problem.lineage).into_iter();
        let evidence = Evidence::of(&pairs, &sides);
        let [a, b] = sides.map(|side| side.label);
        let [lost, gained] =
            Which::BOTH.map(|which| pairs.iter().filter_map(|pair| Change::of(pair, which)).collect());
        let has_sums = pairs.iter().any(|pair| pair.heat.terms.sums);
        let mut comparison = Self {
            a,
            b,
            // Times on other hardware, or by another clock, say nothing of the system.
            regression: evidence
                .regression(Some(options.max_slowdown).filter(|_| !hardware_differs && !clocks_differ))
                .or(is_partial.then(|| "has not attempted all that the baseline has".into())),
            evidence,
            differences,
            hardware_differs,
            clocks_differ,
            terms: pairs.iter().map(|pair| (pair.division, pair.heat.terms)).collect(),
            favour_a: Vec::new(),
            favour_b: Vec::new(),
            overall: Figures::of(&pairs),
            first_by_family: Which::BOTH
                .map(|which| by_family.iter().filter(|it| it.figures.faster == Some(which)).count()),
            correlation: correlation(
                pairs.iter().map(|pair| (pair.heat.scores[0].time, pair.heat.scores[1].time)),
            ),
            gained,
            lost,
            histogram: histogram(&pairs),
            by_division: groups(&|pair| Some(pair.division)),
            by_answer: groups(&|pair| {
                Some(if pair.answer? == Answer::Refuted { "true or unsat" } else { "false or sat" })
            }),
            by_family,
            by_size: sizes
                .map(|(name, size, pairs)| Group { name, size: Some(size), figures: Figures::of(&pairs) })
                .collect(),
            by_limit: LOWER_LIMITS
                .iter()
                .filter(|_| !has_sums)
                .map(|&share| Replay::of(&pairs, share))
                .collect(),
            by_seed: [0, 1].map(|side| by_seed(&pairs, side)),
        };
        let leads = comparison.leads();
        [comparison.favour_a, comparison.favour_b] = Which::BOTH.map(|which| {
            leads
                .iter()
                .filter(|(_, lead)| Which::by(*lead) == Some(which))
                .map(|(name, _)| name.clone())
                .collect()
        });
        Ok(comparison)
    }

    /// B's lead by each measure.
    fn leads(&self) -> Vec<(String, f64)> {
        let Figures { a, b, speedup, .. } = &self.overall;
        let lead = |a: usize, b: usize| b as f64 - a as f64;
        let speed = |figure: fn(Speedup) -> f64| speedup.map_or(0.0, |it| figure(it) - 1.0);
        let overall = [
            ("solved", b.solved - a.solved),
            ("solutions", b.solutions - a.solutions),
            ("time-outs", a.timeouts - b.timeouts),
            ("total time", a.total_time - b.total_time),
            ("times first", lead(a.first, b.first)),
            ("clear wins", lead(a.clear_wins, b.clear_wins)),
            ("first by family", lead(self.first_by_family[0], self.first_by_family[1])),
            ("median speed-up", speed(|it| it.median)),
            ("geometric-mean speed-up", speed(|it| it.geometric_mean)),
            ("global speed-up", speed(|it| it.global)),
        ];
        let mut leads: Vec<_> = overall.map(|(name, lead)| (name.to_owned(), lead)).into();
        for groups in [&self.by_division, &self.by_answer].into_iter().filter(|groups| groups.len() > 1) {
            let lead = |Figures { a, b, .. }: &Figures| a.total_time - b.total_time;
            leads
                .extend(groups.iter().map(|group| (format!("time on {}", group.name), lead(&group.figures))));
        }
        let lower = self.by_limit.iter().filter(|it| it.share < 1.0).map(|it| it.solved[1] - it.solved[0]);
        let seeds = self.by_seed[0].iter().zip(&self.by_seed[1]).map(|(&a, &b)| lead(a, b));
        // These are named only where they go against the whole.
        let is_contrary = |lead: &f64| lead * (b.solved - a.solved) < 0.0;
        leads.extend(lower.rev().find(is_contrary).map(|lead| ("solved at a lower limit".into(), lead)));
        leads.extend(seeds.rev().find(is_contrary).map(|lead| ("solved with one of the seeds".into(), lead)));
        leads
    }
}

impl<'a> Change<'a> {
    fn of(pair: &Pair<'a>, ahead: Which) -> Option<Self> {
        let Heat { terms, scores } = &pair.heat;
        if Which::by(scores[1].solved - scores[0].solved) != Some(ahead) {
            return None;
        }
        let [a, b] = pair.attempts.map(|attempts| {
            let (solved, failed): (Vec<&Judged>, Vec<_>) =
                attempts.iter().partition(|it| terms.is_success(it));
            let time = mean(&solved.iter().map(|it| terms.time(it)).collect::<Vec<_>>());
            Tries {
                solved: solved.len(),
                attempts: attempts.len(),
                time,
                failure: failed.first().map(|it| terms.outcome(it)),
            }
        });
        Some(Self { division: pair.division, problem: pair.problem.name, a, b })
    }
}

impl Replay {
    fn of(pairs: &[&Pair], share: f64) -> Self {
        let heats: Vec<_> = pairs.iter().map(|pair| pair.under(pair.heat.terms.scaled(share))).collect();
        let heats: Vec<_> = heats.iter().collect();
        let totals = Totals::of(&heats);
        let (solved, total_time) =
            ([0, 1].map(|at| totals[at].solved), [0, 1].map(|at| totals[at].total_time));
        Self { share, solved, total_time, speedup: Speedup::of(&heats, [0, 1]) }
    }
}

fn by_seed(pairs: &[&Pair], side: usize) -> Vec<usize> {
    let seeds = pairs.iter().map(|pair| pair.attempts[side].len()).min().unwrap_or(0);
    (0..seeds)
        .map(|at| pairs.iter().filter(|pair| pair.heat.terms.is_success(pair.attempts[side][at])).count())
        .collect()
}
