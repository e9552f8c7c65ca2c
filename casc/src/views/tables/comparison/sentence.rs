//! A comparison's first line: who is better, by how much, and whether that could be chance.

use crate::comparison::{Comparison, Estimate, Figures, Which};
use crate::journal::RankBy;
use crate::messages::{count, some_of};
use crate::views::figures::{amount, fixed, p_value};

pub(crate) fn sentence(it: &Comparison) -> String {
    let names = |which| if which == Which::A { (&it.a, &it.b) } else { (&it.b, &it.a) };
    let (evidence, Figures { a, b, problems, .. }) = (&it.evidence, &it.overall);
    for (which, wrong, other) in
        [(Which::B, &evidence.wrong_b, &evidence.wrong_a), (Which::A, &evidence.wrong_a, &evidence.wrong_b)]
    {
        if !wrong.is_empty() {
            let ((unsound, rival), wrong) =
                (names(which), some_of(&Vec::from_iter(wrong.iter().map(String::as_str))));
            return match other.len() {
                0 => format!("{rival} is better than {unsound}, which answers wrongly on {wrong}."),
                more => format!(
                    "Neither is sound: {unsound} answers wrongly on {wrong}, and {rival} on {}.",
                    count(more, "problem")
                ),
            };
        }
    }
    let p = |estimate: Estimate| {
        format!("p {}{}", if estimate.p < 0.001 { "" } else { "= " }, p_value(estimate.p))
    };
    let mut counts = it.terms.values().map(|terms| terms.count);
    let first = counts.next();
    let solves = match first {
        _ if counts.any(|count| Some(count) != first) => "succeeds on",
        Some(RankBy::Solutions) => "has solutions for",
        Some(RankBy::Verified) => "has verified solutions for",
        _ => "solves",
    };
    let scores = |which| {
        let [own, other] =
            if which == Which::A { [a, b] } else { [b, a] }.map(|totals| amount(totals.solved));
        format!("{own} against {other} of {problems}")
    };
    let lead = |which| {
        let more = amount(evidence.solved.value.abs());
        format!("{solves} {more} more problem{} ({})", if more == "1" { "" } else { "s" }, scores(which))
    };
    let speed = evidence
        .speedup
        .filter(|_| !it.hardware_differs && !it.clocks_differ)
        .and_then(|it| Some((it, it.ahead?)));
    match (evidence.solved.ahead, speed, Which::by(evidence.solved.value)) {
        (Some(which), ..) => {
            let (better, worse) = names(which);
            format!(
                "{better} is better than {worse}: it {}, which is unlikely to be chance ({}).",
                lead(which),
                p(evidence.solved)
            )
        }
        (None, Some((speedup, which)), _) => {
            let ((faster, slower), times) =
                (names(which), fixed(speedup.value.max(speedup.value.recip()), 2));
            let counts = match Which::by(evidence.solved.value) {
                None => format!("each {solves} {} of {problems} problems", amount(a.solved)),
                Some(ahead) => format!(
                    "{} {}, but that could be chance ({})",
                    names(ahead).0,
                    lead(ahead),
                    p(evidence.solved)
                ),
            };
            format!(
                "{faster} is {times} times as fast as {slower} where both succeed, which is unlikely to be chance ({}); {counts}.",
                p(speedup)
            )
        }
        (None, None, Some(which)) => {
            let (ahead, behind) = names(which);
            format!(
                "{ahead} is ahead of {behind}: it {}, but that could be chance ({}).",
                lead(which),
                p(evidence.solved)
            )
        }
        (None, None, None) => format!(
            "Neither {} nor {} is better: each {solves} {} of {problems} problems, and {}.",
            it.a,
            it.b,
            amount(a.solved),
            if it.hardware_differs {
                "their times are from different hardware"
            } else if it.clocks_differ {
                "their times are by different clocks"
            } else {
                "any difference in speed could be chance"
            }
        ),
    }
}
