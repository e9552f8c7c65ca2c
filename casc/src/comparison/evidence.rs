//! Whether a difference could be chance, and whether it is a regression.

use serde::Serialize;

use super::faults;
use super::figures::Which;
use super::pairing::{Pair, Side};
use crate::journal::RankBy;
use crate::messages::some_of;
use crate::standings::grid::Terms;
use crate::statistics::{LEVEL, interval_of_sum, mean, paired_test, sum};

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Estimate {
    pub value: f64,
    /// By the bootstrap over problems.
    pub interval: [f64; 2],
    /// Two-sided, by a paired test.
    pub p: f64,
    pub problems: usize,
    /// The one that is ahead, if that is more than chance.
    pub ahead: Option<Which>,
}

#[derive(Serialize)]
pub(crate) struct Evidence {
    /// How many more successes B has, and how many more answers, whether a solution backs them or not.
    pub solved: Estimate,
    pub answered: Estimate,
    /// The geometric mean of the speed-ups, on the relevant problems that both always solve.
    pub speedup: Option<Estimate>,
    /// The problems that each answers wrongly.
    pub wrong_a: Vec<String>,
    pub wrong_b: Vec<String>,
    /// Those on which they give opposite answers, of which neither is known to be wrong.
    pub contradictions: Vec<String>,
    /// Those on which the checker rejects a solution of B, and those on which B crashes, where A does not.
    pub new_rejections: Vec<String>,
    pub new_crashes: Vec<String>,
    /// The first count in which B has nothing, though A has several problems.
    pub lost_all: Option<RankBy>,
}

impl Evidence {
    pub(super) fn of(pairs: &[&Pair], sides: &[Side; 2]) -> Self {
        let [wrong_a, wrong_b] = sides.each_ref().map(faults::wrong_answers);
        let contradictions =
            pairs.iter().filter(|it| it.is_contradictory).map(|it| it.problem.name.into()).collect();
        Self {
            solved: solved(pairs, None),
            answered: solved(pairs, Some(RankBy::Solved)),
            speedup: speedup(pairs),
            wrong_a,
            wrong_b,
            contradictions,
            new_rejections: faults::new(sides, faults::is_rejected),
            new_crashes: faults::new(sides, faults::is_crash),
            lost_all: [RankBy::Solved, RankBy::Solutions, RankBy::Verified]
                .into_iter()
                .find(|&count| {
                    let total = |side: usize| {
                        sum(pairs
                            .iter()
                            .map(|it| it.under(Terms { count, ..it.heat.terms }).scores[side].solved))
                    };
                    total(1) == 0.0 && total(0) >= 2.0
                })
                .filter(|&count| count == RankBy::Solved || sides[1].run.plan.accounting.is_none()),
        }
    }

    /// The first kind of fault that B has, other than a wrong answer, in words.
    pub(crate) fn fault(&self) -> Option<String> {
        let faults = [
            ("contradicts the baseline", &self.contradictions),
            ("has a newly rejected solution", &self.new_rejections),
            ("newly crashes or ends in an error", &self.new_crashes),
        ];
        faults.into_iter().find_map(|(fault, problems)| on(fault, problems)).or_else(|| {
            let what = match self.lost_all? {
                RankBy::Solved => "solves nothing",
                RankBy::Solutions => "has no solution",
                RankBy::Verified => "has no verified solution",
            };
            Some(format!("{what}, unlike the baseline"))
        })
    }

    /// Why B fails the gate, if it does. Each of the tests raises a false alarm in at most `LEVEL / 2` of
    /// cases, since only one side of it fails B.
    pub(super) fn regression(&self, max_slowdown: Option<f64>) -> Option<String> {
        let Self { solved, answered, speedup, wrong_b, .. } = self;
        if let Some(fault) = on("answers wrongly", wrong_b).or_else(|| self.fault()) {
            return Some(fault);
        }
        if let Some(ahead) = solved.ahead {
            return (ahead == Which::A).then(|| "succeeds on fewer problems, by more than chance".into());
        }
        if answered.ahead == Some(Which::A) {
            return Some("solves fewer problems, by more than chance".into());
        }
        let slowdown = 100.0 * (speedup.filter(|it| it.ahead == Some(Which::A))?.value.recip() - 1.0);
        (slowdown > max_slowdown?).then(|| format!("takes {slowdown:.0}% longer, by more than chance"))
    }
}

fn on(fault: &str, problems: &[String]) -> Option<String> {
    let names: Vec<_> = problems.iter().map(String::as_str).collect();
    (!names.is_empty()).then(|| format!("{fault} on {}", some_of(&names)))
}

/// The problem is the unit, not the attempt: seeds of one problem are far from independent.
fn solved(pairs: &[&Pair], count: Option<RankBy>) -> Estimate {
    let terms = |pair: &Pair| Terms { count: count.unwrap_or(pair.heat.terms.count), ..pair.heat.terms };
    let scores = pairs.iter().map(|pair| pair.under(terms(pair)).scores);
    let leads: Vec<_> = scores.map(|scores| scores[1].solved - scores[0].solved).collect();
    // Only with as many seeds on each side is either sign as likely by chance.
    let balanced = |pair: &&Pair| -> i64 {
        let successes = |attempt| i64::from(terms(pair).is_success(attempt));
        pair.attempts[0].iter().zip(pair.attempts[1]).map(|(a, b)| successes(b) - successes(a)).sum()
    };
    let differences: Vec<_> = pairs.iter().map(balanced).collect();
    let (value, p) = (sum(leads.iter().copied()), paired_test(&differences));
    let tested = Which::by(differences.iter().sum::<i64>() as f64);
    let ahead = Which::by(value).filter(|&ahead| p < LEVEL && tested == Some(ahead));
    Estimate { value, interval: interval_of_sum(&leads), p, problems: pairs.len(), ahead }
}

fn speedup(pairs: &[&Pair]) -> Option<Estimate> {
    let heats = pairs.iter().map(|pair| pair.under(Terms { count: RankBy::Solved, ..pair.heat.terms }));
    let shared = heats.filter(|heat| heat.is_relevant() && heat.scores.iter().all(|it| it.solved == 1.0));
    let logs: Vec<_> = shared.map(|heat| heat.ratio([0, 1]).ln()).collect();
    // A test on ranks would let many tiny gains hide a few great losses.
    let percents: Vec<_> = logs.iter().map(|log| (100.0 * log).round() as i64).collect();
    let (log, p) = (mean(&logs)?, paired_test(&percents));
    let interval = interval_of_sum(&logs).map(|sum| (sum / logs.len() as f64).exp());
    Some(Estimate {
        value: log.exp(),
        interval,
        p,
        problems: logs.len(),
        ahead: Which::by(log).filter(|_| p < LEVEL),
    })
}
