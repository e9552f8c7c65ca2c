//! What `casc bmc` and `casc vacuity` are asked about: a model, the choice of its properties, and the limits.

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use bmc::{Logic, Model, Options, Verdict};

use super::{Format, exit_code, text};
use crate::messages::{note, warn};
use crate::numbers::Seconds;
use crate::views::model_checking::text::choices;

/// Reading gets so long under any limit, so that a short one still lists the properties.
const TO_READ: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(super) struct Subject {
    /// An SMV or VVM model; - for standard input
    pub model: PathBuf,
    /// Only this property: its number, from 1 in the order of the results, or its NAME
    #[arg(long, value_name = "N", group = "which")]
    property: Option<String>,
    /// This LTL formula, in place of the model's properties
    #[arg(long, value_name = "FORMULA", group = "which", allow_hyphen_values = true)]
    ltl: Option<String>,
    /// This CTL formula
    #[arg(long, value_name = "FORMULA", group = "which", allow_hyphen_values = true)]
    ctl: Option<String>,
    /// This invariant
    #[arg(long, value_name = "FORMULA", group = "which", allow_hyphen_values = true)]
    invariant: Option<String>,
    /// The most steps that the bounded engines look at [default: 20; no end beside BDDs or under a time limit]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    bound: Option<u32>,
    /// Wall time for reading and for all properties together; those still open are unknown
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub format: Format,
}

impl Subject {
    /// The model, and the indices of the chosen properties; or nothing, if the time limit comes first.
    pub(super) fn read(&self) -> Result<Option<(Model, Vec<usize>)>> {
        let name = self.model.display().to_string();
        let formulae =
            [(Logic::Ltl, &self.ltl), (Logic::Ctl, &self.ctl), (Logic::Invariant, &self.invariant)];
        let formula = formulae.into_iter().find_map(|(logic, formula)| Some((logic, formula.clone()?)));
        // A pipe may never end, and to rule out a zero divisor can be as hard as a property.
        let (path, (sender, receiver)) = (self.model.clone(), mpsc::channel());
        let reader = thread::spawn(move || _ = sender.send(read(&path, formula)));
        let model =
            match receiver.recv_timeout(self.limit().map_or(Duration::MAX, |limit| limit.max(TO_READ))) {
                Ok(model) => model?,
                Err(RecvTimeoutError::Timeout) => {
                    note(format!("the time limit was reached while {name} was being read"));
                    return Ok(None);
                }
                Err(RecvTimeoutError::Disconnected) => resume_unwind(reader.join().unwrap_err()),
            };
        model.unchecked().iter().for_each(|unchecked| warn(format!("{unchecked:#}")));
        let count = model.properties().len();
        let Some(wanted) = &self.property else {
            if count == 0 {
                warn(format!("{name} has no property to check; give one with --ltl, --ctl or --invariant"));
            }
            return Ok(Some((model, (0..count).collect())));
        };
        let is_wanted = |&at: &usize| {
            wanted.parse() == Ok(at + 1) || model.properties()[at].name.as_ref() == Some(wanted)
        };
        match Vec::from_iter((0..count).filter(is_wanted))[..] {
            [index] => Ok(Some((model, vec![index]))),
            [] => bail!("{name} has no property `{wanted}`{}", choices(&model)),
            _ => bail!("several properties are called `{wanted}`; give the number{}", choices(&model)),
        }
    }

    /// A specification that could not be checked keeps the model from passing, unless one property was asked for.
    pub(super) fn exit_code(&self, model: &Model, verdicts: &[Verdict]) -> ExitCode {
        let is_partial = model.has_unchecked_claim() || verdicts.is_empty() && !model.unchecked().is_empty();
        exit_code(verdicts, is_partial && self.property.is_none())
    }

    /// With the time that is left since the command started.
    pub(super) fn options(&self, chosen: &[usize], start: Instant) -> Options {
        let mut options = Options::default();
        options.property = if let [only] = *chosen { Some(only) } else { None };
        options.bound = self.bound.map(|bound| bound as usize);
        options.time_limit = self.limit().map(|limit| limit.saturating_sub(start.elapsed()));
        options
    }

    fn limit(&self) -> Option<Duration> {
        self.time_limit.map(Seconds::duration)
    }
}

fn read(path: &Path, formula: Option<(Logic, String)>) -> Result<Model> {
    let name = path.display().to_string();
    let text = text(path).with_context(|| format!("cannot read {name}"))?;
    let model = match formula {
        Some((logic, formula)) => Model::read_with(&name, &text, logic, &formula),
        None => Model::read(&name, &text),
    };
    match model {
        Err(error) if path.extension().is_some_and(|it| it == "twis") => {
            bail!("{error:#}\nThis command reads SMV. For timed agents, use `casc twis`.")
        }
        model => Ok(model?),
    }
}
