//! From S-expressions to commands.

use super::scope::{Meaning, Scope};
use super::sexpr::{Reader, Sexpr};
use super::sorts::{Kind, parameters};
use super::{Command, Declaration, Function, Op, Script, Sort, Term, Terms};
use crate::error::cite;
use crate::text::decode;
use crate::{Error, Place};

const MOST_LEVELS: usize = 100_000;

impl Script {
    /// Reads a script to its end or its `exit`.
    ///
    /// # Errors
    /// At the first thing that is malformed, ill sorted, or not supported.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Script, Error> {
        let text = decode(input.as_ref())?;
        let mut reader = Reader::new(&text);
        let mut state = State::default();
        state.allow(&text);
        let (mut commands, mut place, mut offset) = (Vec::new(), Place::START, 0);
        while let Some(source) = reader.read()? {
            (place, offset) = (place.after(&text[offset..source.offset()]), source.offset());
            commands.push((place, state.command(source)?));
            if let Some((_, Command::Exit)) = commands.last() {
                break;
            }
        }
        Ok(Script { terms: state.scope.terms, commands })
    }
}

pub(super) struct State {
    scope: Scope,
    /// The scope's mark at each `push`.
    levels: Vec<usize>,
    /// Whether it is too late for `set-logic`.
    started: bool,
}

impl Default for State {
    fn default() -> State {
        State { scope: Scope::new(Terms::default()), levels: Vec::new(), started: false }
    }
}

impl State {
    pub(super) fn terms(&self) -> &Terms {
        &self.scope.terms
    }

    pub(super) fn allow(&mut self, text: &str) {
        self.scope.allow(text);
    }

    pub(super) fn command(&mut self, source: Sexpr) -> Result<Command, Error> {
        let name = source.head().ok_or_else(|| source.expected("a command"))?;
        let bare = |command| source.parts::<1>(&format!("({name})")).map(|_| command);
        let argument = |what: &str| {
            source
                .tuple()
                .map(|[_, argument]| argument)
                .ok_or_else(|| source.expected(&format!("`({name} {what})`")))
        };
        self.started |= name.starts_with("assert") || name.starts_with("de");
        match name {
            "assert" => self.assert(argument("TERM")?),
            "assert-not" => {
                let claim = self.scope.term_of(Sort::Bool, argument("TERM")?)?;
                Ok(Command::Assert(self.scope.terms.formula(Op::Not, &[claim]), None))
            }
            "check-sat" => bare(Command::CheckSat(Vec::new())),
            "check-sat-assuming" => {
                self.list(argument("(TERM ...)")?, Some(Sort::Bool)).map(Command::CheckSat)
            }
            "declare-const" => {
                let [_, name, result] = source.parts("(declare-const NAME SORT)")?;
                self.declare(name, std::iter::empty(), result).map(Command::Declare)
            }
            "declare-fun" => {
                let [_, name, sorts, result] = source.parts("(declare-fun NAME (SORT ...) SORT)")?;
                self.declare(name, sorts.list("a list of sorts")?, result).map(Command::Declare)
            }
            "declare-datatype" | "declare-datatypes" | "declare-codatatype" | "declare-codatatypes" => {
                self.scope.declare_datatypes(source, !name.contains("-co")).map(|()| Command::Define)
            }
            "declare-sort" => self.declare_sort(source),
            "define-const" => {
                let [_, name, sort, body] = source.parts("(define-const NAME SORT TERM)")?;
                let sort = self.scope.sort(sort)?;
                let body = self.scope.term_of(sort, body)?;
                self.scope.name_function(name, Meaning::Defined([].into(), body)).map(|()| Command::Define)
            }
            "define-fun" => {
                let [_, name, rest @ ..] =
                    source.parts::<5>("(define-fun NAME ((NAME SORT) ...) SORT TERM)")?;
                let (sorts, body) = self.scope.definition(rest)?;
                self.scope.name_function(name, Meaning::Defined(sorts, body)).map(|()| Command::Define)
            }
            "define-fun-rec" => {
                let [_, rest @ ..] =
                    source.parts::<5>("(define-fun-rec NAME ((NAME SORT) ...) SORT TERM)")?;
                self.define_recursive(&[rest])
            }
            "define-funs-rec" => {
                let [_, heads, bodies] = source.parts("(define-funs-rec (HEAD ...) (TERM ...))")?;
                if heads.list("a list of functions")?.count() != bodies.list("a list of terms")?.count() {
                    return Err(bodies.error("each function needs one body"));
                }
                let definitions = heads.items().zip(bodies.items()).map(|(head, body)| {
                    let [name, parameters, result] = head.parts("(NAME ((NAME SORT) ...) SORT)")?;
                    Ok([name, parameters, result, body])
                });
                self.define_recursive(&definitions.collect::<Result<Vec<_>, Error>>()?)
            }
            "define-sort" => self.define_sort(source),
            "echo" => {
                let text = argument("STRING")?;
                Ok(Command::Echo(text.string().ok_or_else(|| text.expected("a string"))?.into()))
            }
            "exit" => bare(Command::Exit),
            "get-info" => Ok(Command::GetInfo(argument("KEYWORD")?.keyword()?.into())),
            "get-model" => bare(Command::GetModel),
            "get-option" => Ok(Command::GetOption(argument("KEYWORD")?.keyword()?.into())),
            "get-unsat-assumptions" => bare(Command::GetUnsatAssumptions),
            "get-unsat-core" => bare(Command::GetUnsatCore),
            "get-value" => match self.list(argument("(TERM ...)")?, None)? {
                terms if terms.is_empty() => Err(source.error("`get-value` needs a term")),
                terms => Ok(Command::GetValue(terms)),
            },
            "pop" | "push" if source.items().count() == 1 => self.shift(name, 1, source),
            "pop" | "push" => self.shift(name, argument("NUMERAL")?.natural()?, source),
            "reset" => {
                self.started = false;
                self.clear();
                bare(Command::Reset)
            }
            "reset-assertions" => {
                self.clear();
                bare(Command::ResetAssertions)
            }
            "set-info" => attribute(source).map(|(keyword, value)| Command::SetInfo(keyword, value)),
            "set-logic" => self.set_logic(argument("NAME")?),
            "set-option" => match attribute(source)? {
                (keyword, value) if keyword == ":global-declarations" && value != "false" => {
                    Err(source.error("global declarations are not supported"))
                }
                (keyword, value) => Ok(Command::SetOption(keyword, value)),
            },
            "get-assertions" | "get-assignment" => bare(Command::Unsupported),
            "get-proof" => bare(Command::GetProof),
            // Another solver's own request, without which the script means the same.
            _ if name.starts_with("get-") || name == "labels" => Ok(Command::Unsupported),
            _ => Err(source.error(format!("{} is not a command of SMT-LIB 2.6", cite(name)))),
        }
    }

    fn assert(&mut self, formula: Sexpr) -> Result<Command, Error> {
        let term = self.scope.term_of(Sort::Bool, formula)?;
        let attributes = formula.items().skip(2).take_while(|_| formula.head() == Some("!"));
        let name = attributes.skip_while(|item| item.source() != ":named").nth(1).and_then(Sexpr::symbol);
        Ok(Command::Assert(term, name.map(String::from)))
    }

    fn list(&mut self, list: Sexpr, sort: Option<Sort>) -> Result<Vec<(Term, String)>, Error> {
        let read = |source: Sexpr| {
            let term = match sort {
                Some(sort) => self.scope.term_of(sort, source)?,
                None => self.scope.term(source)?,
            };
            Ok((term, source.source().into()))
        };
        list.list("a list of terms")?.map(read).collect()
    }

    fn declare<'t: 'n, 'n>(
        &mut self,
        name: Sexpr,
        arguments: impl Iterator<Item = Sexpr<'t, 'n>>,
        result: Sexpr,
    ) -> Result<Function, Error> {
        let arguments = arguments.map(|sort| self.scope.sort(sort)).collect::<Result<_, _>>()?;
        let declaration =
            Declaration { name: name.name()?.into(), arguments, result: self.scope.sort(result)? };
        let function = self.scope.terms.declare(declaration);
        self.scope.name_function(name, Meaning::Declared(function)).map(|()| function)
    }

    /// The standard gives such definitions the meaning of their equations, whether or not the recursion ends.
    fn define_recursive(&mut self, definitions: &[[Sexpr; 4]]) -> Result<Command, Error> {
        let (mut functions, mut equations) = (Vec::new(), Vec::new());
        for &[name, parameters, result, _] in definitions {
            let sorts = parameters.items().map(|it| it.parts("(NAME SORT)").map(|[_, sort]| sort));
            functions.push(self.declare(name, sorts.collect::<Result<Vec<_>, _>>()?.into_iter(), result)?);
        }
        for (&function, &[name, rest @ ..]) in functions.iter().zip(definitions) {
            let (body, variables) = (self.scope.definition(rest)?.1, self.scope.terms.variables(function));
            let sides =
                [self.scope.terms.apply(function, &variables), self.scope.expand(body, &variables, name)?];
            let equation = self.scope.terms.formula(Op::Equal, &sides);
            equations.push(self.scope.terms.forall(&variables, equation));
        }
        Ok(Command::DefineRecursive(functions, self.scope.terms.formula(Op::And, &equations)))
    }

    fn declare_sort(&mut self, source: Sexpr) -> Result<Command, Error> {
        let (name, arity) = match source.tuple() {
            Some([_, name]) => (name, 0),
            None => source
                .parts("(declare-sort NAME ARITY)")
                .and_then(|[_, name, it]| Ok((name, it.natural()?)))?,
        };
        self.scope.name_sort(name, arity, Kind::Free).map(|()| Command::Define)
    }

    fn define_sort(&mut self, source: Sexpr) -> Result<Command, Error> {
        let [_, name, list, body] = source.parts("(define-sort NAME (NAME ...) SORT)")?;
        let parameters = parameters(list)?;
        let body = self.scope.template(body, &parameters, 0)?;
        self.scope.name_sort(name, parameters.len(), Kind::Alias(body)).map(|()| Command::Define)
    }

    /// A script is judged by what it uses, so the logic has no effect.
    fn set_logic(&mut self, symbol: Sexpr) -> Result<Command, Error> {
        if std::mem::replace(&mut self.started, true) {
            return Err(symbol.error("the logic can be set only once, before declarations and assertions"));
        }
        symbol.name().map(|_| Command::Define)
    }

    fn shift(&mut self, name: &str, count: usize, source: Sexpr) -> Result<Command, Error> {
        let depth = self.levels.len();
        if name == "push" {
            if count > MOST_LEVELS - depth {
                return Err(source.error(format!("at most {MOST_LEVELS} levels can be pushed")));
            }
            self.levels.resize(depth + count, self.scope.mark());
            return Ok(Command::Push(count));
        }
        let kept = depth.checked_sub(count);
        let kept =
            kept.ok_or_else(|| source.error(format!("this pops more levels than the {depth} pushed")))?;
        if let Some(mark) = self.levels.drain(kept..).next() {
            self.scope.forget_since(mark);
        }
        Ok(Command::Pop(count))
    }

    fn clear(&mut self) {
        self.levels.clear();
        self.scope.forget_since(0);
    }
}

fn attribute(command: Sexpr) -> Result<(String, String), Error> {
    match (command.tuple(), command.tuple()) {
        (Some([_, keyword]), _) => Ok((keyword.keyword()?.into(), String::new())),
        (_, Some([_, keyword, value])) => Ok((keyword.keyword()?.into(), value.source().into())),
        _ => Err(command.error("expected a keyword and at most one value")),
    }
}
