//! Batches, as in CASC's LTB division: one job that yields an attempt for each problem.
//!
//! An entrant with a batch mode gets all the problems at once, those of the trial among them, under the sum of their
//! time limits. The [steward](super::steward) reports what it says, and that report is then split.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use problems::Language;
use tptp_parser::Reader;

use super::steward::Remark;
use super::{Agenda, Schedule, Task};
use crate::competition::entrants::command::Setting;
use crate::competition::versions::digest;
use crate::executor::Job;
use crate::files;
use crate::journal::{Attempt, Machine, Slot};
use crate::judge::Answer;
use crate::limits::Usage;
use crate::reading;

/// What was said of one problem.
#[derive(Default)]
struct Said {
    statuses: String,
    file: String,
    /// The wall time from the answer before, to any problem, up to its own.
    charge: Option<f64>,
}

impl Schedule {
    pub(crate) fn is_batched(&self, slot: Slot) -> bool {
        !self.recipe(slot).batch.is_empty()
    }

    /// The pending slots of each batch.
    fn batches(&self, pending: &[Slot]) -> impl Iterator<Item = Vec<Slot>> + use<> {
        let mut batches = BTreeMap::<_, Vec<_>>::new();
        for &slot in pending.iter().filter(|&&slot| self.is_batched(slot)) {
            batches.entry((slot.repeat, self.host(slot.division), slot.system)).or_default().push(slot);
        }
        batches.into_values()
    }

    /// A batch that has ended is not run again, even if none of its attempts is in the journal yet.
    pub(super) fn batches_to_run(&self, pending: &[Slot]) -> Vec<Task> {
        let firsts = self.batches(pending).map(|slots| self.first(slots[0]));
        firsts.filter(|&slot| !self.batch_file(slot, "json").exists()).map(Task::Batch).collect()
    }

    pub(super) fn batch(&self, slot: Slot) -> Job {
        let output = self.batch_file(slot, "out");
        let mut job =
            self.bare_job(slot, &self.recipe(slot).batch, &self.pooled(slot), Path::new(""), output);
        let specification = self.specification_file(slot);
        job.command
            .iter_mut()
            .for_each(|word| *word = word.replace("{batch}", &specification.to_string_lossy()));
        let own = std::env::current_exe().unwrap_or_default();
        job.command.splice(..0, [&own.to_string_lossy(), "steward", "--"].map(String::from));
        job.answers.clear();
        let slots = self.in_order(slot);
        let mut handout = self.handout(&specification, &slots);
        handout.files.extend(slots.iter().map(|&slot| self.copy_name(slot)));
        handout.index = specification.file_name().map(|name| name.to_string_lossy().into());
        job.guards.handout = Some(handout);
        job
    }

    pub(super) fn save_batch(&self, slot: Slot, result: &Attempt) -> Result<()> {
        let (draft, path) = (self.batch_file(slot, "draft"), self.batch_file(slot, "json"));
        fs::write(&draft, serde_json::to_vec(&(result, result.machine.as_deref()))?)
            .and_then(|()| fs::rename(&draft, &path))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Lets a batch that has ended run again.
    pub(super) fn discard_batch(&self, slot: Slot) -> Result<()> {
        let path = self.batch_file(slot, "json");
        let removal = if path.exists() { fs::remove_file(&path) } else { Ok(()) };
        removal.with_context(|| format!("cannot remove {}", path.display()))
    }

    /// Writes each pending problem's output, and reads its attempt from that.
    pub(super) fn split_batches(&self, pending: &[Slot]) -> Result<Agenda> {
        let mut agenda = Agenda::default();
        for slots in self.batches(pending) {
            let read = |ending| {
                let path = self.batch_file(slots[0], ending);
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
            };
            let (whole, machine): (Attempt, Option<Machine>) = serde_json::from_slice(&read("json")?)?;
            let whole = Attempt { machine: machine.map(Into::into), ..whole };
            let names =
                self.in_order(slots[0]).into_iter().map(|slot| (self.neutral_name(slot), Said::default()));
            let mut said = names.collect();
            let rest = sort_out(&read("out")?, &mut said, whole.wall, self.pooled(slots[0]).limits.wall);
            for slot in slots {
                let Said { statuses, file, charge } = &said[&self.neutral_name(slot)];
                let (text, output) = (format!("{statuses}{file}"), self.output(slot));
                let path = self.root.join(&output);
                path.parent().map(fs::create_dir_all).transpose()?;
                files::write(&path, &text)?;
                let attempt =
                    Attempt { output: Some(output), ..share(&whole, &text, charge.unwrap_or(rest)) };
                match attempt.solution {
                    true => agenda.tasks.push(Task::Check(slot, Box::new(attempt))),
                    false => agenda.settled.push((slot, attempt)),
                }
            }
        }
        Ok(agenda)
    }

    /// Writes the batch as CASC specifies one. The files that every problem includes whole are its includes.
    pub(super) fn write_specification(&self, slot: Slot) -> Result<()> {
        let (mut shared, mut problems) = (None::<BTreeSet<String>>, String::new());
        for slot in self.in_order(slot) {
            let problem = Reader::new().follow_includes(false).read_path(self.copy(slot))?;
            let whole =
                problem.includes().filter(|it| it.selection().is_none()).map(|it| it.file().into_owned());
            shared =
                Some(whole.filter(|file| shared.as_ref().is_none_or(|all| all.contains(file))).collect());
            problems += &format!("{} {}\n", self.copy(slot).display(), self.neutral_name(slot));
        }
        let includes = shared.iter().flatten().map(|file| format!("include('{file}').\n")).collect();
        let time = self.pooled(slot).fill("{time}", Path::new(""));
        let configuration = format!(
            "division.category LTB.USR\nexecution.order unordered\noutput.required Proof\n\
             limit.time.problem.wc 0\nlimit.time.overall.wc {time}\n"
        );
        let sections = [("Configuration", configuration), ("Includes", includes), ("Problems", problems)];
        let text =
            sections.map(|(name, body)| format!("% SZS start Batch{name}\n{body}% SZS end Batch{name}\n"));
        let path = self.specification_file(slot);
        files::write(&path, text.concat())
    }

    /// The setting with the time of all the problems.
    fn pooled(&self, slot: Slot) -> Setting {
        self.setting(slot).times(self.in_order(slot).len() as f64)
    }

    fn specification_file(&self, slot: Slot) -> PathBuf {
        let first = self.output(self.first(slot));
        self.copies().join(format!("b{}.ltb", digest(first)))
    }

    /// A file of the whole batch, beside the outputs of its attempts.
    fn batch_file(&self, slot: Slot, ending: &str) -> PathBuf {
        let first = self.output(self.first(slot));
        self.root.join(&first).with_file_name(format!("batch.{}.{ending}", digest(&first)))
    }
}

/// Sorts the steward's report by problem. Gives the wall time that is left for each problem without an answer.
fn sort_out(report: &[u8], said: &mut HashMap<String, Said>, wall: f64, limit: f64) -> f64 {
    let mut last = 0.0;
    for remark in report.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Remark>) {
        // The signal at the limit may reach the entrant a moment before the steward.
        let Some(said) = said.get_mut(&remark.problem).filter(|_| remark.wall <= limit) else { continue };
        let is_answer = |line: &str| matches!(reading::szs_words(line.as_bytes()), Some(["status", it, _]) if Answer::of(it).is_some());
        if said.charge.is_none() && remark.text.lines().any(is_answer) {
            said.charge = Some(remark.wall - std::mem::replace(&mut last, remark.wall));
        }
        if remark.is_file { said.file = remark.text } else { said.statuses += &remark.text }
    }
    (wall - last).max(0.0) / said.values().filter(|it| it.charge.is_none()).count().max(1) as f64
}

/// The attempt that has this output and this much of the batch's wall time. Its CPU time is in proportion.
fn share(whole: &Attempt, output: &str, wall: f64) -> Attempt {
    let phrases = BTreeMap::new();
    let mut reader = reading::Reader::new(Language::Tptp, &phrases);
    for line in output.split_inclusive('\n') {
        reader.line(line.as_bytes(), &mut || Some(Usage::default()));
    }
    let reading = reader.finish();
    let (is_answered, round) = (reading.answered_at.is_some(), |seconds: f64| (seconds * 1e4).round() / 1e4);
    Attempt {
        limit: whole.limit.filter(|_| !is_answered),
        fault: whole.fault.clone().filter(|_| reading.status.is_none()),
        status: reading.status,
        contradiction: reading.contradiction,
        solution: reading.has_solution,
        flaw: reading.flaw,
        cpu: whole.cpu.map(|cpu| round(cpu * wall / whole.wall.max(f64::MIN_POSITIVE))),
        wall: round(wall),
        ..whole.clone()
    }
}
