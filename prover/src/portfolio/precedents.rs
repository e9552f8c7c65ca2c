//! The order of a schedule for the problem at hand, by which slices solved the tuning problems that are most like it.

use std::fmt;

use super::lines_after;
use crate::input::premises::summary::Summary;

/// Sections as in the schedules, whose lines are precedents.
const PRECEDENTS: &str = include_str!("../../data/precedents.txt");

/// What a precedent is still worth once a slice covers it.
const RESIDUE: f32 = 0.25;

/// A tuning problem that the first slice of its schedule misses, and that another solves.
#[derive(Clone)]
pub struct Precedent {
    /// What the problem is like.
    pub summary: Summary,
    /// For each slice, whether it solves the problem.
    pub solved: Vec<bool>,
}

impl fmt::Display for Precedent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary.iter().try_for_each(|number| write!(f, "{number} "))?;
        self.solved.iter().try_for_each(|&solved| f.write_str(if solved { "+" } else { "-" }))
    }
}

/// Those of a schedule, which may have none.
pub(super) fn of(section: &str) -> impl Iterator<Item = Precedent> {
    lines_after(PRECEDENTS, section).map_while(|line| {
        let (numbers, marks) = line.rsplit_once(' ')?;
        let summary = numbers.split(' ').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        Some(Precedent { summary, solved: marks.bytes().map(|mark| mark == b'+').collect() })
    })
}

/// Sorts slices, each given by its place in the schedule and its work, into a greedy cover of the precedents. The nearer
/// one is, the more it counts.
pub fn order(precedents: &[Precedent], summary: &Summary, mut slices: Vec<(usize, u64)>) -> Vec<usize> {
    let mut distances = vec![0.0; precedents.len()];
    for (at, &own) in summary.iter().enumerate() {
        let column = || precedents.iter().map(|it| f32::from(it.summary[at]));
        let mean = column().sum::<f32>() / precedents.len() as f32;
        let variance = column().map(|it| (it - mean) * (it - mean)).sum::<f32>() / precedents.len() as f32;
        for (distance, number) in distances.iter_mut().zip(column()) {
            *distance += (number - f32::from(own)).abs() / (variance + 1.0).sqrt();
        }
    }
    let mut nearest = Vec::from_iter(precedents.iter().zip(distances));
    nearest.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut worths =
        Vec::from_iter((1u16..).zip(nearest).map(|(rank, it)| (&it.0.solved, 1.0 / f32::from(rank))));
    let mut ordered = Vec::new();
    loop {
        let rate = |&(line, work): &(usize, u64)| {
            worths.iter().filter(|(solved, _)| solved[line]).map(|it| it.1).sum::<f32>() / work as f32
        };
        let rates = slices.iter().map(rate).enumerate().rev();
        let Some((best, _)) = rates.max_by(|a, b| a.1.total_cmp(&b.1)) else { return ordered };
        let (line, _) = slices.remove(best);
        worths.iter_mut().filter(|(solved, _)| solved[line]).for_each(|it| it.1 *= RESIDUE);
        ordered.push(line);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slices_that_solved_like_problems_come_first_and_the_useless_keep_their_order() {
        let precedent = |size, marks: [u8; 5]| Precedent {
            summary: vec![size, 7],
            solved: marks.map(|it| it > 0).into(),
        };
        let precedents = [precedent(10, [0, 0, 1, 0, 0]), precedent(90, [0, 0, 0, 1, 0])];
        let ordered =
            |size, work| order(&precedents, &vec![size, 7], vec![(0, 1), (1, 1), (2, work), (3, 1), (4, 1)]);
        assert_eq!(ordered(20, 1), [2, 3, 0, 1, 4]);
        assert_eq!(ordered(80, 1), [3, 2, 0, 1, 4]);
        assert_eq!(ordered(20, 5), [3, 2, 0, 1, 4]);
    }
}
