//! Schedules: which strategies run, in what order, and for how long.

use std::borrow::Cow;

use solvers::Budget;

use super::class::Class;
use super::strategy::Strategy;
use super::{Ending, Intent, lines_after, precedents};
use crate::input::Idiom;
use crate::input::premises::summary::Summary;

/// Sections headed `[CLASS INTENT]` or `[IDIOM prove]`, whose lines are milliseconds of work and a strategy.
const SCHEDULES: &str = include_str!("../../data/schedules.txt");

/// The units of work that schedules call a millisecond.
pub const MILLISECOND: u64 = Budget::SECOND / 1000;

/// Without an intent, proving gets this many times the work of disproving.
const PROVING_SHARE: u64 = 6;
/// The schedule of a problem's idiom gets this many times the work of that of its class.
const IDIOM_SHARE: u64 = 2;
/// A leg knows nothing of those that run beside it, so each further runner wastes more work.
const MOST_RUNNERS: usize = 4;

/// A strategy with the work that it may do.
#[derive(Clone)]
pub(crate) struct Slice {
    pub(crate) strategy: Strategy,
    pub(crate) work: u64,
    /// Which side and line of the agenda it comes from.
    origin: (usize, usize),
    /// Into how many slices that was divided.
    parts: u64,
}

impl Class {
    /// The name of the schedule for an intent, such as `unit prove`.
    pub(crate) fn section(self, intent: Intent) -> String {
        let class = match (self, intent) {
            // Too few of these are known to have models to tune on.
            (Class::Large | Class::Algebraic, Intent::Disprove) => Class::Equational,
            _ => self,
        };
        format!("{class:?} {intent:?}").to_lowercase()
    }
}

impl Idiom {
    /// The name of its schedule, which is for proving.
    pub(crate) fn section(self) -> String {
        format!("{self:?} prove").to_lowercase()
    }
}

fn section(name: &str) -> impl Iterator<Item = (u64, &'static str)> + Clone + use<> {
    lines_after(SCHEDULES, name).map_while(|line| {
        line.split_once(' ').and_then(|(time, strategy)| Some((time.parse().ok()?, strategy)))
    })
}

/// The strategies of a schedule, the best first.
pub(super) fn strategies(class: Class, intent: Intent) -> impl Iterator<Item = Strategy> {
    section(&class.section(intent)).map(|(_, line)| line.parse().expect("a printed strategy reads"))
}

/// One schedule, gone through in rounds.
struct Side {
    /// That of its section.
    name: String,
    /// The work of its next slice and a strategy, until another slice cannot help it.
    lines: Vec<Option<(u64, Cow<'static, str>)>>,
    /// How many lines have come up, over all rounds.
    turn: usize,
    price: u64,
    spent: u64,
}

/// The slices that are still to run for a problem.
///
/// The best strategies for their cost come first, so any prefix is a schedule for a shorter limit. For a longer
/// one it starts over, with four times the work and the problem shuffled. A strategy that ran out of memory
/// starts over with half the work that it got through.
pub(crate) struct Agenda {
    sides: Vec<Side>,
    seed: u64,
    /// How many slices a relay is divided into.
    runners: u8,
    /// The parts of a relay that no thread has taken yet.
    waiting: Vec<Slice>,
}

impl Agenda {
    pub(crate) fn new(class: Class, idiom: Option<Idiom>, intent: Option<Intent>, seed: u64) -> Agenda {
        let own = idiom.map(|idiom| (idiom.section(), Intent::Prove, 1));
        let general = [(Intent::Prove, IDIOM_SHARE), (Intent::Disprove, IDIOM_SHARE * PROVING_SHARE)];
        let all =
            own.into_iter().chain(general.map(|(intent, price)| (class.section(intent), intent, price)));
        let side = |(name, _, price): (String, _, _)| {
            let lines = section(&name).map(|(time, line)| Some((time * MILLISECOND, line.into()))).collect();
            Side { name, lines, turn: 0, price, spent: 0 }
        };
        let sides = all.filter(|side| intent.is_none_or(|intent| intent == side.1)).map(side).collect();
        Agenda { sides, seed, runners: 1, waiting: Vec::new() }
    }

    /// Rounds of one strategy.
    pub(crate) fn of(strategy: &Strategy, work: u64, seed: u64) -> Agenda {
        let lines = vec![Some((work, strategy.to_string().into()))];
        let sides = vec![Side { name: String::new(), lines, turn: 0, price: 1, spent: 0 }];
        Agenda { sides, seed, runners: 1, waiting: Vec::new() }
    }

    /// For so many threads, which share each relay.
    pub(super) fn among(self, threads: usize) -> Agenda {
        Agenda { runners: threads.clamp(1, MOST_RUNNERS) as u8, ..self }
    }

    pub(super) fn has_precedents(&self) -> bool {
        self.sides.iter().any(|side| precedents::of(&side.name).next().is_some())
    }

    /// Orders the slices for a problem. Those that have come up keep their places, and so does each side's first.
    pub(super) fn adapt(&mut self, summary: &Summary) {
        for Side { name, lines, turn, .. } in &mut self.sides {
            let start = (*turn).clamp(1, lines.len());
            let slices = section(name).map(|(time, _)| time).enumerate().skip(start).collect();
            let order = precedents::order(&Vec::from_iter(precedents::of(name)), summary, slices);
            let ordered = Vec::from_iter(order.into_iter().map(|line| lines[line].take()));
            lines.splice(start.., ordered);
        }
    }

    /// Takes note of how a slice ended, and after how much work.
    pub(crate) fn report(&mut self, slice: &Slice, ending: Ending, spent: u64) {
        let side = &mut self.sides[slice.origin.0];
        // It was charged in full, so that other threads would not pick the same side meanwhile.
        side.spent = side.spent.saturating_sub(slice.work.saturating_sub(spent).saturating_mul(side.price));
        let line = &mut side.lines[slice.origin.1];
        match (ending, line.as_mut()) {
            (Ending::OutOfWork, _) => {}
            (Ending::OutOfMemory, Some((work, _))) => *work = (spent / 2).max(MILLISECOND) * slice.parts,
            _ => *line = None,
        }
    }
}

impl Iterator for Agenda {
    type Item = Slice;

    fn next(&mut self) -> Option<Slice> {
        if let Some(part) = self.waiting.pop() {
            return Some(part);
        }
        let open =
            self.sides.iter_mut().enumerate().filter(|(_, side)| side.lines.iter().any(Option::is_some));
        let (number, side) = open.min_by_key(|(_, side)| side.spent)?;
        loop {
            let (round, at) = (side.turn / side.lines.len(), side.turn % side.lines.len());
            side.turn += 1;
            let Some((next, line)) = &mut side.lines[at] else { continue };
            let mut strategy: Strategy = line.parse().expect("a printed strategy reads");
            // The plain strategies gain more from a second round than from a relay.
            if round == 0 && strategy.relay.is_some() {
                continue;
            }
            strategy.seed =
                strategy.seed.wrapping_add(self.seed.wrapping_mul(1000)).wrapping_add(10 * round as u64);
            let work = std::mem::replace(next, next.saturating_mul(4));
            side.spent = side.spent.saturating_add(work.saturating_mul(side.price));
            let count = strategy.relay.as_mut().map_or(1, |relay| {
                relay.runners = relay.runners.max(self.runners);
                self.runners
            });
            let parts = u64::from(count);
            let part = Slice { strategy, work: work / parts, origin: (number, at), parts };
            self.waiting = vec![part; count.into()];
            return self.waiting.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_class_and_idiom_has_schedules_whose_lines_read_and_print_alike() {
        use Class::*;
        use Idiom::*;
        let classes = [Unit, Epr, Large, Algebraic, Equational, Plain, Arithmetic, HigherOrder];
        let classes =
            classes.into_iter().flat_map(|it| [it.section(Intent::Prove), it.section(Intent::Disprove)]);
        for name in
            classes.chain([Encoded, Sorted, Schematic, Polymorphic, Verification, Modal].map(Idiom::section))
        {
            assert!(section(&name).next().is_some(), "{name}");
            let marks = section(&name).count();
            assert!(precedents::of(&name).all(|it| it.solved.len() == marks), "{name} needs new precedents");
            for (_, line) in section(&name) {
                assert_eq!(line.parse::<Strategy>().unwrap().to_string(), line);
            }
        }
    }

    #[test]
    fn an_agenda_goes_on_while_more_work_may_help_any_strategy() {
        let mut agenda = Agenda::new(Class::Large, None, None, 0);
        let mut works = Vec::new();
        while let Some(slice) = agenda.next() {
            let survives = slice.origin == (1, 2) && works.len() < 6;
            works.extend(survives.then_some(slice.work));
            agenda.report(&slice, if survives { Ending::OutOfWork } else { Ending::GaveUp }, slice.work);
        }
        assert_eq!(works, [1, 4, 16, 64, 256, 1024].map(|factor| factor * works[0]));
    }

    #[test]
    fn an_adapted_agenda_has_the_same_slices_in_another_order() {
        let round = |summary: Option<Summary>| {
            let mut agenda = Agenda::new(Class::HigherOrder, None, Some(Intent::Prove), 0);
            let mut slices = Vec::from_iter(agenda.by_ref().take(2));
            summary.inspect(|it| agenda.adapt(it));
            slices.extend(agenda.take(section("higherorder prove").count() - 2));
            Vec::from_iter(slices.iter().map(|slice| (slice.strategy.to_string(), slice.work)))
        };
        let summary = precedents::of("higherorder prove").next().unwrap().summary;
        let [mut plain, mut adapted] = [None, Some(summary)].map(round);
        assert!(plain != adapted && plain[..2] == adapted[..2]);
        plain.sort();
        adapted.sort();
        assert_eq!(plain, adapted);
    }

    #[test]
    fn threads_get_equal_parts_of_a_relay_and_all_else_as_one_thread_does() {
        let agenda = || Agenda::new(Class::Unit, None, Some(Intent::Prove), 0);
        let (mut shared, mut relays) = (agenda().among(3), 0);
        for Slice { mut strategy, work, .. } in agenda().take(3 * section("unit prove").count()) {
            let parts = if strategy.relay.is_some() { 3 } else { 1 };
            strategy.relay.iter_mut().for_each(|relay| relay.runners = 3);
            relays += parts / 3;
            for part in shared.by_ref().take(parts) {
                assert_eq!((&part.strategy, part.work), (&strategy, work / parts as u64));
            }
        }
        assert!(relays >= 4);
    }

    #[test]
    fn a_strategy_that_ran_out_of_memory_comes_back_with_less_work() {
        let mut agenda = Agenda::of(&Strategy::default(), 100 * MILLISECOND, 0);
        let works =
            [Ending::OutOfWork, Ending::OutOfMemory, Ending::OutOfWork, Ending::TooLarge].map(|ending| {
                let slice = agenda.next().unwrap();
                agenda.report(&slice, ending, 300 * MILLISECOND);
                slice.work / MILLISECOND
            });
        assert!(works == [100, 400, 150, 600] && agenda.next().is_none());
    }
}
