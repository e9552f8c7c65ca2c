//! SMT-LIB terms and scripts on the ground solver.

mod model;
mod stack;
mod translate;

use formats::smtlib::{Command, Script, Term, Terms, symbol};

use crate::budget::{Budget, Stop};
use crate::number::Rational;
use stack::{Finding, Stack};

/// What [`satisfy`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The values of the wanted terms, in a model in which the assertions have been evaluated. Truth is 1, and the
    /// elements of a declared sort count from 0.
    Satisfiable(Vec<Rational>),
    /// There is no model.
    Unsatisfiable,
    /// The search is not complete for these assertions.
    Unknown,
}

/// Whether the assertions can hold together, without a script around them.
pub fn satisfy(
    terms: &Terms,
    assertions: &[Term],
    wanted: &[Term],
    budget: &Budget,
) -> Result<Verdict, Stop> {
    let roots = || assertions.iter().copied();
    let uses = translate::uses(terms, terms.within(roots()).into_iter(), roots());
    let mut stack = Stack::new(terms, &uses);
    roots().for_each(|term| stack.assert(term, None));
    Ok(match stack.check(&[], budget)? {
        Finding::Model(mut model) => {
            model.evaluate(wanted.iter().copied(), |_| None).map_or(Verdict::Unknown, |()| {
                Verdict::Satisfiable(wanted.iter().map(|&term| model.value(term).clone()).collect())
            })
        }
        Finding::Core { .. } => Verdict::Unsatisfiable,
        Finding::Unknown(_) => Verdict::Unknown,
    })
}

/// Runs a script. `reply` is given each reply as a solver prints it, without the end of the line. No `sat` comes
/// before the assertions have been evaluated in the model. Once the budget is spent, each `check-sat` gets `unknown`.
pub fn execute(script: &Script, budget: &Budget, mut reply: impl FnMut(&str)) {
    let asserted =
        |(_, command): &(_, Command)| if let Command::Assert(term, _) = command { Some(*term) } else { None };
    let uses =
        translate::uses(script.terms(), script.terms().iter(), script.commands().iter().filter_map(asserted));
    let mut session = Session {
        terms: script.terms(),
        budget,
        stack: Stack::new(script.terms(), &uses),
        finding: None,
        prints_success: false,
        keeps_cores: false,
    };
    for (place, command) in script.commands() {
        match session.command(command) {
            Ok(Some(text)) => reply(&text),
            Ok(None) if session.prints_success => reply("success"),
            Ok(None) => {}
            Err(fault) => reply(&format!("(error \"line {} column {}: {fault}\")", place.line, place.column)),
        }
    }
}

struct Session<'a> {
    terms: &'a Terms,
    budget: &'a Budget,
    stack: Stack<'a>,
    /// Of the last check, unless the assertions have changed since.
    finding: Option<Finding<'a>>,
    prints_success: bool,
    keeps_cores: bool,
}

type Reply = Result<Option<String>, &'static str>;

const UNSUPPORTED: &str = "unsupported";

impl<'a> Session<'a> {
    fn command(&mut self, command: &'a Command) -> Reply {
        match command {
            Command::CheckSat(assumptions) => return Ok(Some(self.check(assumptions).into())),
            Command::GetModel | Command::GetValue(_) => return self.model(command),
            Command::GetUnsatCore | Command::GetUnsatAssumptions => return self.core(command),
            Command::GetInfo(keyword) => return self.info(keyword),
            Command::GetOption(keyword) => return Ok(Some(self.option(keyword))),
            Command::SetOption(keyword, value) => return self.set_option(keyword, value),
            Command::Echo(text) => return Ok(Some(text.clone())),
            Command::Define | Command::SetInfo(..) | Command::Exit => return Ok(None),
            Command::Declare(function) => self.stack.functions.push(*function),
            Command::Assert(term, name) => {
                self.stack.assert(*term, name.as_deref().filter(|_| self.keeps_cores))
            }
            Command::Push(levels) => self.stack.push(*levels),
            Command::Pop(levels) => self.stack.pop(*levels),
            Command::ResetAssertions => self.stack.clear(),
            Command::Reset => {
                self.stack.clear();
                (self.finding, self.keeps_cores) = (None, false);
                return Ok(std::mem::take(&mut self.prints_success).then(|| "success".into()));
            }
            _ => return Ok(Some(UNSUPPORTED.into())),
        }
        self.finding = None;
        Ok(None)
    }

    fn check(&mut self, assumptions: &'a [(Term, String)]) -> &'static str {
        let finding = self.stack.check(assumptions, self.budget);
        let stopped = |stop| Finding::Unknown(if stop == Stop::Memory { "memout" } else { "timeout" });
        match self.finding.insert(finding.unwrap_or_else(stopped)) {
            Finding::Model(_) => "sat",
            Finding::Core { .. } => "unsat",
            Finding::Unknown(_) => "unknown",
        }
    }

    fn model(&mut self, command: &Command) -> Reply {
        let Some(Finding::Model(model)) = &mut self.finding else { return Err("there is no model") };
        let Command::GetValue(wanted) = command else {
            let lines =
                self.stack.functions.iter().map(|&function| format!("  {}\n", model.definition(function)));
            return Ok(Some(format!("(\n{})", String::from_iter(lines))));
        };
        model.evaluate(wanted.iter().map(|it| it.0), |_| None).ok_or("a value is too large")?;
        let pair = |(term, text): &(Term, String)| {
            format!("({text} {})", model.write(model.value(*term), self.terms.sort(*term)))
        };
        Ok(Some(format!("({})", Vec::from_iter(wanted.iter().map(pair)).join("\n "))))
    }

    fn core(&self, command: &Command) -> Reply {
        let Some(Finding::Core { names, assumptions }) = &self.finding else {
            return Err("there is no core");
        };
        let members = match command {
            Command::GetUnsatAssumptions => assumptions.join(" "),
            _ if self.keeps_cores => Vec::from_iter(names.iter().map(|name| symbol(name))).join(" "),
            _ => return Err("cores need (set-option :produce-unsat-cores true)"),
        };
        Ok(Some(format!("({members})")))
    }

    fn info(&self, keyword: &str) -> Reply {
        let value = match (keyword, &self.finding) {
            (":name", _) => "\"casc\"".into(),
            (":authors", _) => "\"the maintainers of casc\"".into(),
            (":version", _) => format!("\"{}\"", env!("CARGO_PKG_VERSION")),
            (":error-behavior", _) => "continued-execution".into(),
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
            ":produce-unsat-cores" => self.keeps_cores.to_string(),
            ":produce-models" | ":produce-unsat-assumptions" => "true".into(),
            _ => UNSUPPORTED.into(),
        }
    }

    fn set_option(&mut self, keyword: &str, value: &str) -> Reply {
        let flag = value.parse().map_err(|_| "expected true or false");
        match keyword {
            ":print-success" => self.prints_success = flag?,
            ":produce-unsat-cores" if !self.stack.is_empty() => {
                return Err("this must come before the assertions");
            }
            ":produce-unsat-cores" => self.keeps_cores = flag?,
            ":produce-models" | ":produce-unsat-assumptions" | ":global-declarations" | ":incremental" => {
                _ = flag?
            }
            _ => return Ok(Some(UNSUPPORTED.into())),
        }
        Ok(None)
    }
}
