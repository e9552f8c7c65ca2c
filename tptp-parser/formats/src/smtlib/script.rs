//! Scripts, and the questions that they ask.

use super::{Answer, Function, Term, Terms};
use crate::Place;

/// A command that has been checked. Keywords keep their colon, and values are as they were written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `declare-fun` or `declare-const`.
    Declare(Function),
    /// `set-logic`, a declaration of sorts or a plain definition, which have had all their effect on the terms.
    Define,
    /// `define-fun-rec` or `define-funs-rec`: the functions, and the formula that the definitions assert.
    DefineRecursive(Vec<Function>, Term),
    /// `assert`, with the name that `:named` gives to the whole formula.
    Assert(Term, Option<String>),
    /// `check-sat`, or `check-sat-assuming` with its assumptions and their text.
    CheckSat(Vec<(Term, String)>),
    /// `push`, by so many levels.
    Push(usize),
    /// `pop`, by no more levels than there are.
    Pop(usize),
    /// `reset`.
    Reset,
    /// `reset-assertions`, which also ends the declarations.
    ResetAssertions,
    /// `get-model`.
    GetModel,
    /// `get-value`, with the text of each term.
    GetValue(Vec<(Term, String)>),
    /// `get-proof`.
    GetProof,
    /// `get-unsat-core`.
    GetUnsatCore,
    /// `get-unsat-assumptions`.
    GetUnsatAssumptions,
    /// `get-info`.
    GetInfo(String),
    /// `get-option`.
    GetOption(String),
    /// `set-info`, whose value may be empty.
    SetInfo(String, String),
    /// `set-option`.
    SetOption(String, String),
    /// `echo`.
    Echo(String),
    /// `get-assertions`, `get-assignment`, or a request that is not in the standard.
    Unsupported,
    /// `exit`, after which nothing is read.
    Exit,
}

/// A well-sorted script.
#[derive(Clone, Debug)]
pub struct Script {
    pub(super) terms: Terms,
    pub(super) commands: Vec<(Place, Command)>,
}

/// What one `check-sat` asks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// The formulae in force, and then the assumptions.
    pub assertions: Vec<Term>,
    /// The declarations in force.
    pub functions: Vec<Function>,
    /// What a `(set-info :status ...)` since the last `check-sat` claims.
    pub status: Option<Answer>,
}

impl Script {
    /// The terms of all commands.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The commands, each with the place where it starts.
    pub fn commands(&self) -> &[(Place, Command)] {
        &self.commands
    }

    /// One query for each `check-sat` and `check-sat-assuming`.
    pub fn queries(&self) -> impl Iterator<Item = Query> {
        let (mut state, mut levels) = (Query::default(), Vec::new());
        self.commands.iter().filter_map(move |(_, command)| {
            match command {
                Command::Declare(function) => state.functions.push(*function),
                Command::DefineRecursive(functions, term) => {
                    state.functions.extend(functions);
                    state.assertions.push(*term);
                }
                Command::Assert(term, _) => state.assertions.push(*term),
                Command::SetInfo(keyword, value) if keyword == ":status" => {
                    state.status = Answer::named(value)
                }
                Command::Push(count) => {
                    levels.resize(levels.len() + count, (state.assertions.len(), state.functions.len()));
                }
                Command::Pop(count) => {
                    let (assertions, functions) = levels.drain(levels.len() - count..).next()?;
                    state.assertions.truncate(assertions);
                    state.functions.truncate(functions);
                }
                Command::Reset | Command::ResetAssertions => (state, levels) = Default::default(),
                Command::CheckSat(assumptions) => {
                    let mut query = state.clone();
                    query.assertions.extend(assumptions.iter().map(|assumption| assumption.0));
                    state.status = None;
                    return Some(query);
                }
                _ => {}
            }
            None
        })
    }
}
