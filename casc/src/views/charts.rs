//! What the plots of a division show.

use std::collections::{BTreeMap, HashMap};

use super::plot::{Axis, Line, Marks, Plot, Scale};
use crate::journal::Plan;
use crate::judge::Outcome;
use crate::standings::{Judged, Leaderboard, Rules};

/// A shorter time, in seconds, is plotted as this one.
const SHORTEST: f64 = 0.001;

/// A number for each system, so that it has the same colour in every division and however the ranks change.
pub(super) struct Styles<'a>(HashMap<&'a str, usize>);

impl<'a> Styles<'a> {
    pub(super) fn of(plan: &'a Plan) -> Self {
        let mut styles = HashMap::new();
        for system in plan.divisions.iter().flat_map(|division| &division.systems) {
            let next = styles.len();
            styles.entry(system.name.as_str()).or_insert(next);
        }
        Self(styles)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn get(&self, system: &str) -> usize {
        self.0.get(system).copied().unwrap_or_default()
    }
}

pub(super) struct Charts<'a> {
    board: &'a Leaderboard<'a>,
    /// Whether times are CPU times, or else wall times.
    by_cpu: bool,
}

impl<'a> Charts<'a> {
    pub(super) fn of(board: &'a Leaderboard<'a>, rules: Rules) -> Self {
        Self { board, by_cpu: board.is_by_cpu(rules) }
    }

    pub(super) fn clock(&self) -> &'static str {
        if self.by_cpu { "CPU time" } else { "wall time" }
    }

    pub(super) fn time(&self, attempt: &Judged) -> f64 {
        attempt.cpu.filter(|_| self.by_cpu).unwrap_or(attempt.wall)
    }

    /// For each system, best first, the times of the problems that it solved in rising order.
    pub(super) fn cactus(&self, styles: &Styles) -> Plot {
        let mut times: HashMap<&str, Vec<f64>> = HashMap::new();
        self.solves().for_each(|attempt| times.entry(attempt.system).or_default().push(self.time(attempt)));
        let most = times.values().map(Vec::len).max().unwrap_or(0);
        let lines = self.board.systems.iter().map(|row| {
            let mut times = times.remove(row.name).unwrap_or_default();
            times.sort_by(f64::total_cmp);
            let points = times.into_iter().zip(1..).map(|(time, solved)| [f64::from(solved), time]).collect();
            let name = if row.disqualified { format!("{} (DQ)", row.name) } else { row.name.into() };
            Line { name, style: styles.get(row.name), points }
        });
        Plot {
            title: format!("{}: problems solved within each {}", self.board.name, self.clock()),
            x: Axis { title: "Problems solved".into(), scale: Scale::linear(most as f64) },
            y: Axis { title: format!("{} (s)", self.clock().replace("wall", "Wall")), scale: self.scale() },
            marks: Marks::Lines(lines.collect()),
        }
    }

    /// A dot for each problem that either of two systems solved, at their two times.
    pub(super) fn scatter(&self, pair: [&str; 2]) -> Plot {
        let mut dots: BTreeMap<_, [Option<f64>; 2]> = BTreeMap::new();
        for (side, system) in pair.into_iter().enumerate() {
            for attempt in self.solves().filter(|attempt| attempt.system == system) {
                dots.entry((attempt.problem, attempt.seed)).or_default()[side] = Some(self.time(attempt));
            }
        }
        let scale = self.scale();
        let [x, y] = pair.map(|system| Axis { title: format!("{system}, {} (s)", self.clock()), scale });
        Plot {
            title: format!("{}: two systems' times on each problem", self.board.name),
            x,
            y,
            marks: Marks::Dots { dots: dots.into_values().collect(), missing: "unsolved" },
        }
    }

    fn solves(&self) -> impl Iterator<Item = &'a Judged<'a>> + Clone {
        self.board.attempts.iter().filter(|attempt| attempt.outcome == Outcome::Solved)
    }

    /// From the division's shortest time to its limit.
    fn scale(&self) -> Scale {
        let limit =
            self.board.limits.map_or(0.0, |limits| if self.by_cpu { limits.cpu } else { limits.wall });
        let times = self.solves().map(|attempt| self.time(attempt));
        let least = times.clone().filter(|&time| time > 0.0).fold(0.1, f64::min);
        Scale::logarithmic(least.max(SHORTEST), times.fold(limit, f64::max))
    }
}
