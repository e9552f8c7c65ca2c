//! The bounded semantics in QF_LIA: satisfiable exactly if there is a witness whose paths have at most k steps.

mod epistemic;
mod lower;
mod paths;
mod print;
mod temporal;
mod terms;

use rustc_hash::FxHashMap;
use solvers::Budget;

use super::formula::{Formula, Formulae, Id};
use super::replay::Plan;
use super::system::{Move, State, System};
use super::{Language, Model};
use crate::halt::{Halt, Work};
use paths::Path;
use temporal::Until;
use terms::{Bit, Gate, Sum, Terms};

/// Of gates and their operands. They then take about 1.5 GB.
const MAX_SIZE: usize = 20_000_000;

/// For each position of a path, a bit that implies that a formula holds there.
type Row = Vec<Bit>;

/// By variable. True is 1, and false 0.
pub(super) type Values = FxHashMap<usize, i128>;

/// Where a witness may rely on a subformula. If at one position only, though the solver picks which, then one
/// origin of weights or one more path serves them all.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Start,
    Once,
    Everywhere,
}

/// How every path must end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Any,
    /// After k steps, and with another one possible.
    Open,
    Loop,
}

pub(super) struct Encoder<'a> {
    system: &'a System,
    formulae: &'a Formulae,
    budget: &'a Budget,
    bound: usize,
    ending: Ending,
    /// The least weight above 0.
    lightest: u64,
    uses: Vec<usize>,
    terms: Terms,
    paths: Vec<Path>,
    /// The rows that serve everywhere, by formula and path.
    rows: FxHashMap<(Id, usize), Row>,
}

impl<'a> Encoder<'a> {
    fn new(model: &'a Model, bound: usize, budget: &'a Budget) -> Self {
        let weights = model.system.agents.iter().flat_map(|agent| &agent.actions).map(|action| action.weight);
        Encoder {
            system: &model.system,
            formulae: &model.formulae,
            budget,
            bound,
            ending: Ending::Any,
            lightest: weights.filter(|&weight| weight > 0).min().unwrap_or(u64::MAX),
            uses: Vec::new(),
            terms: Terms::new(),
            paths: Vec::new(),
            rows: FxHashMap::default(),
        }
    }

    /// Satisfiable if a path from the state ends so.
    pub(super) fn leaving(
        model: &'a Model,
        state: &State,
        bound: usize,
        ending: Ending,
        budget: &'a Budget,
    ) -> Work<Self> {
        let mut encoder = Encoder { ending, ..Encoder::new(model, bound, budget) };
        encoder.path_from(state).map(|_| encoder)
    }

    pub(super) fn encode(
        model: &'a Model,
        goal: Id,
        bound: usize,
        ending: Ending,
        budget: &'a Budget,
    ) -> Work<Self> {
        let mut encoder =
            Encoder { ending, uses: model.formulae.uses(goal), ..Encoder::new(model, bound, budget) };
        let path = encoder.path()?;
        let row = encoder.row(goal, path, Need::Start)?;
        encoder.terms.require([row[0]]);
        Ok(encoder)
    }

    fn row(&mut self, id: Id, path: usize, need: Need) -> Work<Row> {
        self.terms.size += self.bound;
        self.check()?;
        if let Some(row) = self.rows.get(&(id, path)) {
            return Ok(row.clone());
        }
        // Sharing knowledge would cost a path for each position.
        let need = if self.uses[id] > 1 && !self.formulae.is_epistemic(id) { Need::Everywhere } else { need };
        let later = if need == Need::Start { Need::Once } else { need };
        let row = match self.formulae[id] {
            Formula::At { agent, location, is_there } => {
                let bits = self.paths[path].positions.iter().map(|it| it.views[agent].locations[location]);
                bits.map(|bit| if is_there { bit } else { !bit }).collect()
            }
            Formula::All(ref parts) | Formula::Any(ref parts) => {
                let rows = parts.iter().map(|&part| self.row(part, path, need)).collect::<Work<Vec<_>>>()?;
                let is_all = matches!(self.formulae[id], Formula::All(_));
                let join = |at: usize| {
                    let bits = rows.iter().map(|row| row[at]);
                    if is_all { self.terms.all(bits) } else { self.terms.any(bits) }
                };
                (0..=self.bound).map(join).collect()
            }
            Formula::Next(interval, operand) => {
                let operand = self.row(operand, path, later)?;
                self.next(path, interval, &operand, need)
            }
            Formula::Until(left, interval, right) => {
                let (left, right) = (self.row(left, path, Need::Everywhere)?, self.row(right, path, later)?);
                self.until(&Until { path, left, interval, right, is_negated: false }, need)?
            }
            Formula::Release(left, interval, right) => {
                let (right, left) = (self.row(right, path, Need::Everywhere)?, self.row(left, path, later)?);
                let [left, right] = [left, right].map(|row| row.into_iter().map(|bit| !bit).collect());
                self.until(&Until { path, left, interval, right, is_negated: true }, need)?
            }
            Formula::Possible(ref relation, operand) => self.possible(path, relation, operand, need)?,
        };
        if need == Need::Everywhere {
            self.rows.insert((id, path), row.clone());
        }
        Ok(row)
    }

    fn check(&self) -> Work<()> {
        self.check_room(0)
    }

    /// Stops if the time is up, or if so much more would not fit.
    fn check_room(&self, more: usize) -> Work<()> {
        if self.terms.size.saturating_add(more) > MAX_SIZE {
            return Err(Halt::gave_up(format!("the encoding at bound {} is too large", self.bound)));
        }
        Ok(self.budget.spend(Budget::SECOND / 10_000)?)
    }

    pub(super) fn path_count(&self) -> usize {
        self.paths.len()
    }

    pub(super) fn text(&self, language: Language) -> String {
        print::print(&self.terms, language)
    }

    /// The variables whose values [`plans`](Self::plans) reads, with their names.
    pub(super) fn unknowns(&self) -> impl Iterator<Item = (usize, String)> {
        let is_read =
            |&at: &usize| ["start", "step", "time", "rule", "loop"].contains(&self.terms.variables[at].0);
        (0..self.terms.variables.len()).filter(is_read).map(|variable| (variable, self.terms.name(variable)))
    }

    /// The paths that a solver's values describe, if they describe any. The formula is about the first.
    pub(super) fn plans(&self, values: &Values) -> Option<Vec<Plan>> {
        let value = |variable: usize| values.get(&variable).copied();
        let holds = |&bit: &Bit| match self.terms.gates[bit.gate()] {
            Gate::Flag(variable) => value(variable) == Some(1),
            _ => bit == Bit::TRUE,
        };
        let time = |sum: &Sum| sum.terms.first().map_or(Some(0), |&(variable, _)| value(variable));
        let longest = i128::from(self.system.longest_delay());
        let plan = |path: &Path| {
            let start = path.positions[0].views.iter().map(|view| view.locations.iter().position(holds));
            let moves = path.positions.windows(2).take_while(|pair| holds(&pair[1].is_reached)).map(|pair| {
                let delay =
                    time(&pair[1].time)?.checked_sub(time(&pair[0].time)?)?.min(longest).try_into().ok()?;
                let rules = pair[1].rules.iter().map(|chosen| chosen.iter().position(holds));
                Some(Move { delay, rules: rules.collect::<Option<_>>()? })
            });
            let loops_to = path.lasso.as_ref().and_then(|lasso| lasso.starts.iter().position(holds));
            Some(Plan {
                start: start.collect::<Option<_>>()?,
                moves: moves.collect::<Option<_>>()?,
                loops_to,
            })
        };
        self.paths.iter().map(plan).collect()
    }
}
