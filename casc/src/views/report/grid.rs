//! A division's attempts as the JSON from which the page's script makes its table of problems and its scatter plot.
//! `report.js` has the same types.

use std::collections::HashMap;

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use crate::escape;
use crate::journal::{Run, Slot, Verdict};
use crate::judge::Outcome;
use crate::standings::{Judged, Leaderboard};
use crate::views::charts::Charts;

#[derive(Serialize)]
struct Grid {
    name: String,
    clock: &'static str,
    /// Best first.
    systems: Vec<String>,
    kinds: Vec<Kind>,
    /// One for each problem and seed.
    rows: Vec<Row>,
}

/// What many attempts have in common.
#[derive(Serialize)]
struct Kind {
    outcome: Outcome,
    status: Option<String>,
    solution: bool,
    verdict: Option<Verdict>,
    rejected: bool,
    /// Why it has no solution, or how it failed.
    remark: Option<String>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    status: Option<String>,
    category: Option<String>,
    cells: Vec<Option<Cell>>,
}

/// The number of its kind, its CPU and wall seconds, its megabytes, and the number of its output in the page.
#[derive(Clone, Serialize)]
struct Cell(usize, Option<f32>, f32, Option<f32>, Option<usize>);

/// `board` is of the division with this number. `is_shown` tells by an attempt's number if the page has its output.
pub(super) fn script(
    run: &Run,
    division: usize,
    board: &Leaderboard,
    charts: &Charts,
    is_shown: impl Fn(usize) -> bool,
) -> Markup {
    let columns: HashMap<_, usize> = board.systems.iter().map(|row| row.name).zip(0..).collect();
    let mut rows = Vec::new();
    let ranked = run.plan.divisions.iter().filter(|it| it.trial_of.is_none()).nth(division);
    for problem in ranked.into_iter().flat_map(|it| &it.problems) {
        rows.extend((0..board.repeats).map(|repeat| {
            let seed = Slot { repeat, ..Slot::default() }.seed(run.plan.seed);
            let seed = if board.repeats > 1 { format!(" (seed {seed})") } else { String::new() };
            let [status, category] =
                [&problem.status, &problem.category].map(|it| it.as_deref().map(escape::line));
            Row {
                name: escape::line(&problem.name) + &seed,
                status,
                category,
                cells: vec![None; board.systems.len()],
            }
        }));
    }
    let (mut kinds, mut known) = (Vec::new(), HashMap::new());
    for (number, attempt) in board.attempts.iter().enumerate() {
        let slot @ Slot { problem, repeat, .. } = attempt.slot;
        let is_answer = matches!(attempt.outcome, Outcome::Solved | Outcome::Wrong) || attempt.rejected;
        let remark = run.attempt(slot).and_then(|it| if is_answer { &it.flaw } else { &it.fault }.as_deref());
        let remark = remark.or(attempt.check_timed_out.then_some("the check ran out of time"));
        let &Judged { outcome, status, solution, verdict, rejected, .. } = attempt;
        let key = (outcome as u8, status, solution, verdict.map(|verdict| verdict as u8), rejected, remark);
        let kind = *known.entry(key).or_insert_with(|| {
            let [status, remark] = [status, remark].map(|text| text.map(escape::line));
            kinds.push(Kind { outcome, status, solution, verdict, rejected, remark });
            kinds.len() - 1
        });
        let round = |value: f64| ((value * 1e4).round() / 1e4) as f32;
        let megabytes = attempt.memory_mb.map(|megabytes| megabytes.round() as f32);
        let cell = Cell(
            kind,
            attempt.cpu.map(round),
            attempt.known_wall.map_or(0.0, round),
            megabytes,
            is_shown(number).then_some(number),
        );
        rows[problem * usize::from(board.repeats) + usize::from(repeat)].cells[columns[attempt.system]] =
            Some(cell);
    }
    let systems = board.systems.iter().map(|row| escape::line(row.name)).collect();
    let grid = Grid { name: escape::line(board.name), clock: charts.clock(), systems, kinds, rows };
    // Without a `<`, no name can end the element.
    let json = serde_json::to_string(&grid).expect("a grid has no map").replace('<', "\\u003c");
    html! { script type="application/json" { (PreEscaped(json)) } }
}
