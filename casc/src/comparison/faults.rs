//! What fails the gate however seldom it happens: it is a fault in the system, and no matter of chance.

use std::collections::BTreeSet;

use super::pairing::Side;
use crate::journal::Verdict;
use crate::judge::Outcome;
use crate::reading;
use crate::standings::Judged;

/// Where a side's attempts, those of a trial too, have this fault, whether the other side met the problem or not.
/// Each place is a division and a problem.
fn places<'a>(side: &Side<'a>, has_fault: fn(&Judged) -> bool) -> BTreeSet<(&'a str, &'a str)> {
    let mut places = BTreeSet::new();
    for (grid, entry) in &side.entries {
        let trial = grid.board.trial.iter().flat_map(|trial| &trial.attempts);
        let own = grid.board.attempts.iter().chain(trial).filter(|it| it.system == entry.row.name);
        places.extend(own.filter(|it| has_fault(it)).map(|it| (grid.board.name, it.problem)));
    }
    places
}

pub(super) fn wrong_answers(side: &Side) -> Vec<String> {
    places(side, |it| it.outcome == Outcome::Wrong).into_iter().map(|(_, problem)| problem.into()).collect()
}

/// The problems on which B has a fault that A does not have there.
pub(super) fn new([a, b]: &[Side; 2], has_fault: fn(&Judged) -> bool) -> Vec<String> {
    // One division is held against one whatever their names, and its problems may be in another encoding.
    let is_single = a.entries.len() == 1 && b.entries.len() == 1;
    let key = |(division, problem)| {
        if is_single { ("", crate::family::stem(problem)) } else { (division, problem) }
    };
    let old: BTreeSet<_> = places(a, has_fault).into_iter().map(key).collect();
    let new = places(b, has_fault).into_iter().filter(|&place| !old.contains(&key(place)));
    new.map(|(_, problem)| problem.into()).collect()
}

/// Also a solution that cannot be read. One that the limit cut short is a matter of chance.
pub(super) fn is_rejected(attempt: &Judged) -> bool {
    attempt.rejected
        || attempt.flaw.is_some_and(reading::is_malformation)
        || attempt.verdict == Some(Verdict::VerifiedBad)
}

/// Also after an answer. Provers use small exit codes for their answers, and a shell reports a signal as a large one.
pub(super) fn is_crash(attempt: &Judged) -> bool {
    let is_signal = |fault: &str| {
        fault.starts_with("killed by")
            || fault.rsplit(' ').next().and_then(|it| it.parse::<u8>().ok()) > Some(128)
    };
    attempt.outcome == Outcome::Error || attempt.fault.is_some_and(is_signal)
}
