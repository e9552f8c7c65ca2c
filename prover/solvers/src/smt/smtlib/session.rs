//! The replies to commands.

use std::time::{Duration, Instant};

use formats::Place;
use formats::smtlib::{Command, Op, Term, Terms, symbol};

use super::Ruling;
use super::stack::{Finding, Stack};
use crate::budget::{Budget, Limits, Stop};

/// A solver's state between the commands of a script.
///
/// A `check-sat` goes to the ground solver, which evaluates the assertions in its model before it says `sat`. What that
/// cannot decide goes to the prover, with a deadline.
pub struct Session<P> {
    /// The most time for each `check-sat`, unless the script sets the option `:timeout`.
    pub timeout: Option<Duration>,
    own_timeout: Option<Option<Duration>>,
    limits: Limits,
    prover: P,
    stack: Stack,
    /// Of the last check, unless the assertions have changed since.
    finding: Option<Finding>,
    assumptions: Vec<(Term, String)>,
    prints_success: bool,
}

type Reply = Result<Option<String>, &'static str>;

const UNSUPPORTED: &str = "unsupported";
const NO_VALUES: &str = "no values are known of this model";
const UNWRITABLE: &str = "a value is too large, has no finite form, or depends on a quantifier";

/// The work of the ground solver's first turn. The prover then gets about twice as long.
const FIRST_TURN: u64 = Budget::SECOND / 10;
/// How long the prover tries what has no quantifier, once the ground solver has given up.
const LAST_TURN: Duration = Duration::from_secs(3);

impl<P: FnMut(&Terms, &[Term], Option<Instant>) -> Ruling> Session<P> {
    /// Once a limit is reached, each `check-sat` gets `unknown`.
    pub fn new(limits: Limits, prover: P) -> Self {
        Session {
            timeout: None,
            own_timeout: None,
            limits,
            prover,
            stack: Stack::default(),
            finding: None,
            assumptions: Vec::new(),
            prints_success: false,
        }
    }

    /// Carries out a command, and gives the reply as a solver prints it, without the end of the line. The terms
    /// must extend those of the last call.
    pub fn reply(&mut self, terms: &Terms, place: Place, command: &Command) -> Option<String> {
        match self.command(terms, command) {
            Ok(text) => text.or_else(|| self.prints_success.then(|| "success".into())),
            Err(fault) => Some(format!("(error \"line {} column {}: {fault}\")", place.line, place.column)),
        }
    }

    fn command(&mut self, terms: &Terms, command: &Command) -> Reply {
        match command {
            Command::CheckSat(assumptions) => return Ok(Some(self.check(terms, assumptions).into())),
            Command::GetModel | Command::GetValue(_) => return self.model(terms, command),
            Command::GetUnsatCore | Command::GetUnsatAssumptions => return self.core(command),
            Command::GetProof => return self.proof(terms),
            Command::GetInfo(keyword) => return self.info(keyword),
            Command::GetOption(keyword) => return Ok(Some(self.option(keyword))),
            Command::SetOption(keyword, value) => return self.set_option(keyword, value),
            Command::Echo(text) => return Ok(Some(text.clone())),
            Command::Define | Command::SetInfo(..) | Command::Exit => return Ok(None),
            Command::Declare(function) => self.stack.functions.push(*function),
            Command::DefineRecursive(functions, term) => {
                self.stack.functions.extend(functions);
                self.stack.assert(terms, *term, None);
            }
            Command::Assert(term, name) => self.stack.assert(terms, *term, name.clone()),
            Command::Push(levels) => self.stack.push(*levels),
            Command::Pop(levels) => self.stack.pop(*levels),
            Command::ResetAssertions => self.stack.clear(),
            Command::Reset => {
                self.stack.clear();
                (self.finding, self.stack.keeps_cores, self.own_timeout) = (None, false, None);
                return Ok(std::mem::take(&mut self.prints_success).then(|| "success".into()));
            }
            _ => return Ok(Some(UNSUPPORTED.into())),
        }
        self.finding = None;
        Ok(None)
    }

    fn deadline(&self) -> Option<Instant> {
        let own = self.own_timeout.unwrap_or(self.timeout).and_then(|it| Instant::now().checked_add(it));
        own.into_iter().chain(self.limits.deadline).min()
    }

    /// The ground solver goes first, and the prover takes over if that gives up. With products or quantifiers, on which either
    /// may go on for ever, they take turns.
    fn decide(&mut self, terms: &Terms, assumptions: &[(Term, String)]) -> Result<Finding, Stop> {
        let (deadline, claims) = (self.deadline(), self.stack.claims(assumptions));
        let others = terms.reach(claims.iter().copied(), |term| !terms.is_plain(term));
        let is_quantified = others.iter().any(|&term| matches!(terms.op(term), Op::Forall | Op::Exists));
        let is_hard = is_quantified || claims.iter().any(|&claim| terms.is_nonlinear(claim));
        let mut turn = if is_hard { FIRST_TURN } else { u64::MAX };
        loop {
            let budget = Budget::new(Limits { deadline, ..self.limits.clone() }, turn);
            let found = match others[..] {
                [] => self.stack.check(terms, assumptions, &budget),
                _ => self.stack.check_reduced(terms, assumptions, &budget),
            };
            let is_over = matches!(found, Ok(Finding::Unknown(_)));
            let time = match found {
                Ok(Finding::Unknown(_)) if is_quantified => None,
                Ok(Finding::Unknown(_)) => Some(LAST_TURN),
                Err(Stop::Work) => Some(Duration::from_secs_f64(2.0 * turn as f64 / Budget::SECOND as f64)),
                _ => return found,
            };
            let end =
                time.and_then(|time| Instant::now().checked_add(time)).into_iter().chain(deadline).min();
            turn = match (self.prover)(terms, &claims, end) {
                Ruling::Stopped(Stop::Time) if end != deadline && is_over => return Ok(Finding::INCOMPLETE),
                Ruling::Stopped(Stop::Time) if end != deadline => turn.saturating_mul(4),
                Ruling::Unknown if !is_over => u64::MAX,
                ruling => return Ok(self.stack.interpret(ruling, assumptions)),
            };
        }
    }

    fn check(&mut self, terms: &Terms, assumptions: &[(Term, String)]) -> &'static str {
        self.assumptions = assumptions.into();
        let finding = self.decide(terms, assumptions);
        match self.finding.insert(finding.unwrap_or_else(Finding::from)) {
            Finding::Satisfiable(_) => "sat",
            Finding::Core { .. } => "unsat",
            Finding::Unknown(_) => "unknown",
        }
    }

    fn model(&mut self, terms: &Terms, command: &Command) -> Reply {
        let Some(Finding::Satisfiable(model)) = &mut self.finding else { return Err("there is no model") };
        let model = model.as_mut().ok_or(NO_VALUES)?;
        let Command::GetValue(wanted) = command else {
            let lines =
                self.stack.functions.iter().map(|&it| Some(format!("  {}\n", model.definition(terms, it)?)));
            return Ok(Some(format!("(\n{})", lines.collect::<Option<String>>().ok_or(UNWRITABLE)?)));
        };
        let pair = |&(term, ref text): &(Term, String)| {
            model
                .open(terms, terms.sort(term))
                .then(|| model.evaluate(terms, [term].into_iter(), |_| None))??;
            Some(format!("({text} {})", model.write(terms, model.value(term), terms.sort(term))?))
        };
        let pairs = wanted.iter().map(pair).collect::<Option<Vec<_>>>().ok_or(UNWRITABLE)?;
        Ok(Some(format!("({})", pairs.join("\n "))))
    }

    /// What the ground solver has refuted, the prover has to refute again.
    fn proof(&mut self, terms: &Terms) -> Reply {
        let (deadline, claims) = (self.deadline(), self.stack.claims(&self.assumptions));
        let Some(Finding::Core { proof, .. }) = &mut self.finding else { return Err("there is no proof") };
        if proof.is_none()
            && let Ruling::Unsatisfiable(_, found) = (self.prover)(terms, &claims, deadline)
        {
            *proof = found;
        }
        proof.clone().map(Some).ok_or("no proof was found within the limits")
    }

    fn core(&self, command: &Command) -> Reply {
        let Some(Finding::Core { names, assumptions, .. }) = &self.finding else {
            return Err("there is no core");
        };
        let members = match command {
            Command::GetUnsatAssumptions => assumptions.join(" "),
            _ => Vec::from_iter(names.iter().map(|name| symbol(name))).join(" "),
        };
        Ok(Some(format!("({members})")))
    }

    fn info(&self, keyword: &str) -> Reply {
        let value = match (keyword, &self.finding) {
            (":name", _) => "\"casc\"".into(),
            (":authors", _) => "\"the maintainers of casc\"".into(),
            (":version", _) => format!("\"{}\"", env!("CARGO_PKG_VERSION")),
            (":error-behavior", _) => "immediate-exit".into(),
            (":assertion-stack-levels", _) => self.stack.depth().to_string(),
            (":reason-unknown", Some(Finding::Unknown(reason))) => (*reason).into(),
            (":reason-unknown", _) => return Err("the last answer was not unknown"),
            _ => return Ok(Some(UNSUPPORTED.into())),
        };
        Ok(Some(format!("({keyword} {value})")))
    }

    fn option(&self, keyword: &str) -> String {
        match keyword {
            ":print-success" => self.prints_success.to_string(),
            ":produce-unsat-cores" => self.stack.keeps_cores.to_string(),
            ":produce-models" | ":produce-proofs" | ":produce-unsat-assumptions" => "true".into(),
            _ => UNSUPPORTED.into(),
        }
    }

    fn set_option(&mut self, keyword: &str, value: &str) -> Reply {
        let flag = value.parse().map_err(|_| "expected true or false");
        match keyword {
            ":print-success" => self.prints_success = flag?,
            ":timeout" => {
                let milliseconds = value.parse().map_err(|_| "expected a number of milliseconds")?;
                self.own_timeout = Some((milliseconds > 0).then(|| Duration::from_millis(milliseconds)));
            }
            // Clients such as pySMT set these first, and stop at `unsupported`. Nothing else is ever printed.
            ":diagnostic-output-channel" | ":random-seed" => {}
            ":regular-output-channel" if value == "\"stdout\"" => {}
            ":produce-unsat-cores" if !self.stack.is_empty() => {
                return Err("this must come before the assertions");
            }
            ":produce-unsat-cores" => self.stack.keeps_cores = flag?,
            ":produce-models"
            | ":produce-proofs"
            | ":produce-unsat-assumptions"
            | ":global-declarations"
            | ":incremental" => _ = flag?,
            _ => return Ok(Some(UNSUPPORTED.into())),
        }
        Ok(None)
    }
}
