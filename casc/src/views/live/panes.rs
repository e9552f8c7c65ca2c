//! The parts of the screen, each as rows of text.

use console::measure_text_width;

use super::race::{Heat, Made, Race};
use super::text::{bold, ends, faint, left, style};
use crate::escape;
use crate::journal::{Slot, Verdict};
use crate::judge::Outcome;
use crate::messages::word;
use crate::views::figures::duration;
use crate::views::plot::{ink, letter};
use crate::views::sheet::NAMES;

/// The least room for a system's name before columns of figures are dropped.
const NAME: usize = 13;
/// The least room for a running attempt.
const RUNNING: usize = 38;

/// The run's name, how far it is, and a bar.
pub(super) fn head(race: &Race, width: usize) -> [String; 2] {
    let [made, all] = race.progress;
    let state = match race.seconds_left() {
        _ if made == all => "finished".into(),
        _ if !race.is_live() => "stopped".into(),
        Some(seconds) => format!("about {} left", duration(seconds.max(1.0), f64::round)),
        None => "running".into(),
    };
    let full = width * made / all.max(1);
    [
        ends(&bold(&escape::line(&race.run().plan.name)), &format!("{made}/{all} attempts, {state}"), width),
        format!("{}{}", style().green().apply_to("━".repeat(full)), faint(&"─".repeat(width - full))),
    ]
}

/// The divisions, from far enough on that the chosen one is seen.
pub(super) fn tabs(race: &Race, chosen: usize, width: usize) -> String {
    let tabs =
        race.run().plan.divisions.iter().zip(&race.divisions).enumerate().map(|(at, (division, heat))| {
            let name = escape::line(&division.name);
            match (at == chosen, heat.attempts.is_empty()) {
                (true, _) => style().reverse().bold().apply_to(format!("[{name}]")).to_string(),
                (false, true) => faint(&format!(" {name} ")),
                (false, false) => format!(" {name} "),
            }
        });
    let tabs: Vec<_> = tabs.collect();
    let fits = |&first: &usize| measure_text_width(&tabs[first..=chosen].concat()) + 2 <= width;
    let first = (0..chosen).find(fits).unwrap_or(chosen);
    format!("{}{}", if first > 0 { "…" } else { "" }, tabs[first..].concat())
}

/// The headings and a row for each system, with as many columns as fit.
pub(super) fn standings(heat: &Heat, width: usize) -> Vec<String> {
    let escaped = |row: &[String]| row.iter().map(|cell| escape::line(cell)).collect::<Vec<_>>();
    let mut cells: Vec<_> = heat.sheet.cells.iter().map(|row| escaped(&row[..])).collect();
    cells[0][0] = "#".into();
    let widest = |column: usize| cells.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
    let mut widths: Vec<_> = (0..cells[0].len()).map(widest).collect();
    let longest = std::mem::take(&mut widths[NAMES]);
    let others = |widths: &[usize]| widths.iter().sum::<usize>() + widths.len() + 1;
    while widths.len() > NAMES + 2 && others(&widths) + longest.min(NAME) > width {
        widths.pop();
    }
    widths[NAMES] = longest.min(width.saturating_sub(others(&widths)));
    let rows = cells.iter().enumerate().map(|(number, row)| {
        let key = number.checked_sub(1).map(|system| heat.styles[system]);
        let key = key.map_or(" ".into(), |style| ink(style).bold().apply_to(letter(style)).to_string());
        let cell = |(column, (cell, &width)): (usize, (&String, &usize))| match column {
            NAMES => format!("{key} {}", left(cell, width)),
            _ => format!("{cell:>width$}"),
        };
        let line = row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join(" ");
        if number == 0 { faint(&line) } else { line }
    });
    rows.collect()
}

/// The attempts under way in any division, side by side in at most so many rows.
pub(super) fn running(race: &Race, width: usize, height: usize) -> Vec<String> {
    let across = (width / RUNNING).max(1);
    let entries = race.running.iter().take(across * height).map(|&(slot, since)| {
        let division = &race.run().plan.divisions[slot.division];
        let [system, problem] = names(race, slot);
        let what = format!("  {} {system} on {problem}", faint(&escape::line(&division.name)));
        ends(&what, &duration(since.elapsed().unwrap_or_default().as_secs_f64(), f64::floor), width / across)
    });
    entries.collect::<Vec<_>>().chunks(across).map(<[String]>::concat).collect()
}

pub(super) fn attempt(
    race: &Race,
    &Made { slot, outcome, seconds }: &Made,
    is_chosen: bool,
    width: usize,
) -> String {
    let (solution, verdict) = race.run().attempt(slot).map_or((false, None), |it| (it.solution, it.verdict));
    let is_rejected = race.run().attempt(slot).is_some_and(|it| it.is_rejected());
    let (remark, ink) = match (outcome, verdict) {
        (Outcome::Wrong | Outcome::Error, _) => ("", style().red().bold()),
        _ if is_rejected => (", rejected", style().red()),
        (Outcome::Solved, Some(Verdict::VerifiedGood)) => (", verified", style().green()),
        (Outcome::Solved, _) => (if solution { ", solution" } else { "" }, style().green()),
        _ => ("", style().dim()),
    };
    let (remark, columns) = if width < 60 { ("", 10) } else { (remark, 16) };
    let result = format!("{} {seconds:7.2} s", ink.apply_to(left(&(word(outcome) + remark), columns)));
    let [system, problem] = names(race, slot);
    let room = width.saturating_sub(columns + 14).min(70);
    let who = format!("{} {}", left(&system, room * 2 / 5), left(&problem, room - room * 2 / 5));
    if is_chosen { format!("{} {result}", bold(&format!("> {who}"))) } else { format!("  {who} {result}") }
}

fn names(race: &Race, slot: Slot) -> [String; 2] {
    let plan = &race.run().plan;
    let division = &plan.divisions[slot.division];
    let seed =
        if plan.repeats.get() > 1 { format!(" (seed {})", slot.seed(plan.seed)) } else { String::new() };
    [
        escape::line(&division.systems[slot.system].name),
        escape::line(&division.problems[slot.problem].name) + &seed,
    ]
}
