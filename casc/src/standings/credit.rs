//! Whose unverified answers count.
//!
//! An entrant that can tell the trial's problems from the others might guess on the others alone. So its word for an
//! answer is taken only if it has shown that it can find that answer: by a verified solution, or on half of the
//! trial's controls.

use crate::journal::{Run, Slot, Verdict};
use crate::judge::Answer;

/// For each system of a division, the answers for which it has no credit.
pub(super) fn lacking(run: &Run, division: usize, trial: Option<usize>) -> Vec<Vec<Answer>> {
    let divisions = &run.plan.divisions;
    let slots = |division: usize, name: &str| {
        let system = divisions[division].systems.iter().position(|it| it.name == name);
        let problems = 0..divisions[division].problems.len();
        let trials =
            problems.flat_map(|problem| (0..run.plan.repeats.get()).map(move |repeat| (problem, repeat)));
        trials.filter_map(move |(problem, repeat)| Some(Slot { division, system: system?, problem, repeat }))
    };
    let lacks = |name: &str, answer: Answer| {
        let Some(trial) = trial else { return false };
        let is_control = |slot: &Slot| {
            let problem = &divisions[trial].problems[slot.problem];
            problem.control && problem.status.as_deref().and_then(Answer::of) == Some(answer)
        };
        // A control that is still to come is no failure.
        let passes =
            |slot| run.attempt(slot).is_none_or(|it| it.answer() == Some(answer) && !it.is_rejected());
        let controls: Vec<_> = slots(trial, name).filter(is_control).map(passes).collect();
        let mut attempts =
            slots(division, name).chain(slots(trial, name)).filter_map(|slot| run.attempt(slot));
        2 * controls.iter().filter(|&&passed| passed).count() < controls.len()
            && !attempts.any(|it| it.verdict == Some(Verdict::VerifiedGood) && it.answer() == Some(answer))
    };
    let answers = [Answer::Refuted, Answer::Satisfied];
    let systems = divisions[division].systems.iter();
    systems
        .map(|it| answers.into_iter().filter(|&answer| !it.known && lacks(&it.name, answer)).collect())
        .collect()
}
