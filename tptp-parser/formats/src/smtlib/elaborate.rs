//! From S-expressions to terms, on a stack of tasks: in benchmarks `let` nests tens of thousands deep.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::operators::Operator;
use super::scope::{Meaning, Scope, wrong_count};
use super::sexpr::Sexpr;
use super::sorts::Kind;
use super::{Function, Op, Sort, Structure, Term};
use crate::Error;
use crate::error::cite;

enum Task<'t, 'n> {
    Visit(Sexpr<'t, 'n>),
    /// The arguments of the call are the values from this position on.
    Apply(Sexpr<'t, 'n>, usize),
    /// Likewise for the bindings of a `let`, which has this body.
    Bind(Sexpr<'t, 'n>, usize, Sexpr<'t, 'n>),
    /// Gives a name back what it stood for.
    Unbind(&'t str, Option<Term>),
    Annotate(Sexpr<'t, 'n>),
    /// The variables of the quantifier and its body are the values from this position on.
    Quantify(Sexpr<'t, 'n>, usize),
    /// A case of a `match`, whose subject is the value at this position.
    Case(Sexpr<'t, 'n>, usize),
    /// The values after that subject are the condition and the result of each case.
    Choose(Sexpr<'t, 'n>, usize),
    /// The values after the one at this position are a pattern for it.
    Pattern(usize),
}

impl Scope {
    pub(super) fn term(&mut self, root: Sexpr) -> Result<Term, Error> {
        let (mut tasks, mut values) = (vec![Task::Visit(root)], Vec::new());
        let mut bound = Vec::new();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Visit(atom) if !atom.is_list() => values.push(self.atom(atom)?),
                Task::Visit(list) if list.head() == Some("as") => values.push(self.qualified(list)?),
                Task::Visit(list) if matches!(list.head(), Some("forall" | "exists")) => {
                    let [_, variables, body] = list.parts("(QUANTIFIER ((NAME SORT) ...) TERM)")?;
                    tasks.push(Task::Quantify(list, values.len()));
                    for variable in variables.list("a list of variables")? {
                        let [name, sort] = variable.parts("(NAME SORT)")?;
                        let variable = self.sort(sort).map(|sort| self.terms.variable(sort))?;
                        values.push(variable);
                        bound.push(variable);
                        tasks.push(self.bind(name, variable)?);
                    }
                    tasks.push(Task::Visit(body));
                }
                Task::Quantify(list, start) => {
                    let (last, op) = (
                        values.len() - 1,
                        if list.head() == Some("forall") { Op::Forall } else { Op::Exists },
                    );
                    self.coerce(values[last], Sort::Bool, || list.items().last().unwrap_or(list))?;
                    if last > start {
                        values[start] = self.terms.formula(op, &values[start..]);
                    }
                    bound.truncate(bound.len() - (last - start));
                    values.truncate(start + 1);
                }
                Task::Case(case, subject) => {
                    let [pattern, body] = case.parts("(PATTERN TERM)")?;
                    let (condition, bindings) = self.pattern(pattern, values[subject])?;
                    values.push(condition);
                    for (name, term) in bindings {
                        tasks.push(self.bind(name, term)?);
                    }
                    tasks.push(Task::Visit(body));
                }
                Task::Choose(list, start) => {
                    values[start] = self.choose(&values[start..], list)?;
                    values.truncate(start + 1);
                }
                Task::Pattern(start) => {
                    let pattern = values.drain(start + 1..).collect();
                    self.terms.patterns.entry(values[start]).or_default().push(pattern);
                }
                Task::Visit(list) => plan(list, values.len(), &mut tasks)?,
                Task::Apply(call, start) => {
                    let term = self.apply(call.items().next().unwrap_or(call), &mut values[start..], call)?;
                    values.truncate(start);
                    values.push(term);
                }
                Task::Bind(bindings, start, body) => {
                    for (binding, term) in bindings.items().zip(values.drain(start..)) {
                        tasks.push(self.bind(binding.items().next().unwrap_or(binding), term)?);
                    }
                    tasks.push(Task::Visit(body));
                }
                Task::Unbind(name, Some(term)) => _ = self.locals.insert(name.into(), term),
                Task::Unbind(name, None) => _ = self.locals.remove(name),
                Task::Annotate(annotation) => self.annotate(annotation, values[values.len() - 1], &bound)?,
            }
        }
        Ok(values[0])
    }

    /// Binds a name, and gives the task that undoes that.
    fn bind<'t, 'n>(&mut self, name: Sexpr<'t, 'n>, term: Term) -> Result<Task<'t, 'n>, Error> {
        name.name().map(|name| Task::Unbind(name, self.locals.insert(name.into(), term)))
    }

    pub(super) fn term_of(&mut self, sort: Sort, source: Sexpr) -> Result<Term, Error> {
        let term = self.term(source)?;
        self.coerce(term, sort, || source)
    }

    /// The sorts of the parameters of a `define-fun`, and its body.
    pub(super) fn definition(
        &mut self,
        [parameters, result, body]: [Sexpr; 3],
    ) -> Result<(Rc<[Sort]>, Term), Error> {
        let mut sorts = Vec::new();
        for parameter in parameters.list("a list of parameters")? {
            let [name, sort] = parameter.parts("(NAME SORT)")?;
            let sort = self.sort(sort)?;
            let term = self.terms.make(Op::Parameter(sorts.len() as u32), &[], sort);
            if self.locals.insert(name.name()?.into(), term).is_some() {
                return Err(name.error(format!("{} is bound twice", cite(name.source()))));
            }
            sorts.push(sort);
        }
        let body = self.sort(result).and_then(|result| self.term_of(result, body));
        self.locals = Default::default();
        Ok((sorts.into(), body?))
    }

    fn atom(&mut self, atom: Sexpr) -> Result<Term, Error> {
        // The standard makes `-1` a symbol, but solvers read it as a number unless the script gives it a meaning.
        let is_named = |name| self.functions.contains_key(name) || self.locals.contains_key(name);
        if let Some(number) = atom.number(atom.source().starts_with('-') && !is_named(atom.source()))? {
            return Ok(self
                .terms
                .numeral(number, if atom.source().contains('.') { Sort::Real } else { Sort::Int }));
        }
        match atom.symbol() {
            Some(_) => self.apply(atom, &mut [], atom),
            None if atom.is_bits() => Err(atom.error("bit vectors are not supported")),
            None if atom.string().is_some() => Err(atom.error("strings are not supported")),
            None => Err(atom.expected("a term")),
        }
    }

    fn qualified(&mut self, list: Sexpr) -> Result<Term, Error> {
        let [_, symbol, sort] = list.parts("(as NAME SORT)")?;
        let (name, sort) = (symbol.name()?, self.sort(sort)?);
        if self.is_model && matches!(sort, Sort::Declared(_)) && !self.functions.contains_key(name) {
            return Ok(self.element(name, sort));
        }
        self.named(symbol, Some(sort), &mut [], symbol).and_then(|term| self.coerce(term, sort, || symbol))
    }

    pub(super) fn element(&mut self, name: &str, sort: Sort) -> Term {
        let number = self.elements.len() as u32;
        *self
            .elements
            .entry((name.into(), sort))
            .or_insert_with(|| self.terms.make(Op::Element(number), &[], sort))
    }

    /// The sort of an element that is named as Z3 (`U!val!0`), CVC4 (`@uc_U_0`) or cvc5 (`@U_0`) do it.
    fn sort_of_element(&self, name: &str) -> Option<Sort> {
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
        let cvc = stem.strip_suffix('_').and_then(|it| it.strip_prefix("@uc_").or(it.strip_prefix('@')));
        let family = &self.families[*self.sorts.get(stem.strip_suffix("!val!").or(cvc)?)?];
        if let Kind::Fixed(sort) = family.kind { Some(sort) } else { None }
    }

    fn apply(&mut self, head: Sexpr, arguments: &mut [Term], call: Sexpr) -> Result<Term, Error> {
        match (head.head(), head.tuple()) {
            (Some("as"), Some([_, name, sort])) => {
                let sort = self.sort(sort)?;
                self.named(name, Some(sort), arguments, call)
                    .and_then(|term| self.coerce(term, sort, || call))
            }
            (Some("_"), Some([_, word, name])) if word.source() == "is" => {
                self.test(name.name()?, arguments, call)
            }
            (Some("_"), Some([_, word, divisor]))
                if word.source() == "divisible" && divisor.natural()? > 0 =>
            {
                self.fit("divisible", arguments, &[Sort::Int], call)?;
                let (parts, zero) =
                    ([arguments[0], self.atom(divisor)?], self.terms.numeral(0.into(), Sort::Int));
                let remainder = self.terms.make(Op::Mod, &parts, Sort::Int);
                Ok(self.terms.formula(Op::Equal, &[remainder, zero]))
            }
            _ if head.is_list() => Err(head.error(format!("{} is not supported", cite(head.source())))),
            _ => self.named(head, None, arguments, call),
        }
    }

    /// A name on its arguments. `result` is the sort that `as` gives it.
    fn named(
        &mut self,
        head: Sexpr,
        result: Option<Sort>,
        arguments: &mut [Term],
        call: Sexpr,
    ) -> Result<Term, Error> {
        let (name, count) = (head.name()?, arguments.len());
        if let Some(&term) = self.locals.get(name) {
            return if count == 0 { Ok(term) } else { Err(call.error(wrong_count(name, 0, count))) };
        }
        let first = arguments.first().map(|&it| self.terms.sort(it));
        let function = match self.functions.get(name).cloned() {
            Some(Meaning::Declared(function)) => function,
            Some(Meaning::Defined(sorts, body)) => {
                self.fit(name, arguments, &sorts, call)?;
                return self.expand(body, arguments, call);
            }
            Some(Meaning::Constructor(family, at)) => {
                let sort = result.map_or_else(|| self.result(family, at, arguments, call), Ok)?;
                self.member(family, at, sort, call)?.function
            }
            Some(Meaning::Selector(family, at, field)) => {
                let sort = first.ok_or_else(|| call.error(wrong_count(name, 1, 0)))?;
                self.member(family, at, sort, call)?.selectors[field]
            }
            None => match (Operator::named(name), name) {
                (Some(operator), _) => return self.operate(name, operator, arguments, call),
                (_, "select" | "store") => self.on_array(name, first, call)?,
                (_, "const") if result.is_some() => self.on_array(name, result, call)?,
                _ => return self.undeclared(head, arguments, call),
            },
        };
        let sorts = self.terms.declaration(function).arguments.clone();
        self.fit(name, arguments, &sorts, call)?;
        Ok(self.terms.apply(function, arguments))
    }

    fn on_array(&self, name: &str, sort: Option<Sort>, call: Sexpr) -> Result<Function, Error> {
        match (sort.map(|sort| self.terms.structure(sort)), name) {
            (Some(Structure::Array(array)), "select") => Ok(array.select),
            (Some(Structure::Array(array)), "store") => Ok(array.store),
            (Some(Structure::Array(array)), _) => Ok(array.constant),
            _ => Err(call.error(format!("{} needs an array", cite(name)))),
        }
    }

    /// An element of a model, or a tester as it was written before version 2.6.
    fn undeclared(&mut self, head: Sexpr, arguments: &[Term], call: Sexpr) -> Result<Term, Error> {
        let name = head.name()?;
        let is_constructor = |it: &&str| matches!(self.functions.get(*it), Some(Meaning::Constructor(..)));
        let is_foreign = ["bv", "str.", "re.", "seq.", "fp."].iter().any(|start| name.starts_with(start));
        match (self.sort_of_element(name), name.strip_prefix("is-").filter(is_constructor)) {
            (Some(sort), _) if self.is_model && arguments.is_empty() => Ok(self.element(name, sort)),
            (_, Some(constructor)) => self.test(constructor, arguments, call),
            _ if is_foreign => Err(head.error(format!(
                "{} is not declared, and bit vectors, strings and floating point are not supported",
                cite(name)
            ))),
            _ => Err(head.error(format!("{} is not declared", cite(name)))),
        }
    }

    fn fit(&mut self, name: &str, arguments: &mut [Term], sorts: &[Sort], call: Sexpr) -> Result<(), Error> {
        if arguments.len() != sorts.len() {
            return Err(call.error(wrong_count(name, sorts.len(), arguments.len())));
        }
        for ((argument, &sort), source) in arguments.iter_mut().zip(sorts).zip(call.items().skip(1)) {
            *argument = self.coerce(*argument, sort, || source)?;
        }
        Ok(())
    }

    /// The body of a definition, with the arguments for its parameters.
    pub(super) fn expand(&mut self, body: Term, arguments: &[Term], call: Sexpr) -> Result<Term, Error> {
        if !self.terms.has_parameter(body) {
            return Ok(body);
        }
        let key = (body, Box::from(arguments));
        if let Some(&expansion) = self.expansions.get(&key) {
            return Ok(expansion);
        }
        let open = self.terms.reach([body], |term| self.terms.has_parameter(term));
        let (mut images, mut parts) = (Vec::<Term>::with_capacity(open.len()), Vec::new());
        for &term in &open {
            let image = |part: &Term| open.binary_search(part).map_or(*part, |at| images[at]);
            parts.clear();
            parts.extend(self.terms.arguments(term).iter().map(image));
            self.allowance = (self.allowance.checked_sub(1 + parts.len()))
                .ok_or_else(|| call.error("the definitions expand to too many terms"))?;
            images.push(match self.terms.op(term) {
                Op::Parameter(position) => arguments[position as usize],
                op => self.terms.make(op, &parts, self.terms.sort(term)),
            });
        }
        self.expansions.insert(key, images[open.len() - 1]);
        Ok(images[open.len() - 1])
    }

    fn annotate(&mut self, annotation: Sexpr, term: Term, bound: &[Term]) -> Result<(), Error> {
        let mut attributes = annotation.items().skip(2).peekable();
        while let Some(keyword) = attributes.next() {
            let value = attributes.next_if(|value| !value.source().starts_with(':'));
            if keyword.keyword()? == ":named" {
                let name = value.ok_or_else(|| keyword.error("`:named` lacks its name"))?;
                let is_open =
                    !bound.is_empty() && self.terms.within([term]).iter().any(|it| bound.contains(it));
                if self.terms.has_parameter(term) || is_open {
                    return Err(keyword.error("a named term may not mention a parameter or a bound variable"));
                }
                self.name_function(name, Meaning::Defined(Rc::default(), term))?;
            }
        }
        Ok(())
    }
}

/// Adds the tasks for a list, whose value will come at position `start`.
fn plan<'t, 'n>(list: Sexpr<'t, 'n>, start: usize, tasks: &mut Vec<Task<'t, 'n>>) -> Result<(), Error> {
    let first = tasks.len() + 1;
    match (list.head(), list.items().next()) {
        (Some("let"), _) => {
            let [_, bindings, body] = list.parts("(let ((NAME TERM) ...) TERM)")?;
            tasks.push(Task::Bind(bindings, start, body));
            let mut names = FxHashSet::default();
            for binding in bindings.list("a list of bindings")? {
                let [name, term] = binding.parts("(NAME TERM)")?;
                if !names.insert(name.name()?) {
                    return Err(name.error(format!("{} is bound twice", cite(name.source()))));
                }
                tasks.push(Task::Visit(term));
            }
        }
        (Some("!"), _) if list.items().nth(2).is_some() => {
            tasks.push(Task::Annotate(list));
            tasks.extend(list.items().nth(1).map(Task::Visit));
            let attributes = list.items().skip(2).zip(list.items().skip(3));
            for (_, terms) in attributes.filter(|(keyword, _)| keyword.source() == ":pattern") {
                tasks.extend(terms.items().map(Task::Visit).chain([Task::Pattern(start)]));
            }
        }
        (Some("match"), _) => {
            let [_, subject, cases] = list.parts("(match TERM ((PATTERN TERM) ...))")?;
            tasks.extend([Task::Choose(list, start), Task::Visit(subject)]);
            tasks.extend(cases.list("a list of cases")?.map(|case| Task::Case(case, start)));
        }
        (Some("lambda"), _)
            if list.items().nth(1).and_then(|it| it.items().next()).is_some_and(Sexpr::is_list) =>
        {
            return Err(list.error("`lambda` is not supported"));
        }
        (Some("_"), _) => return Err(list.error(format!("{} is not supported", cite(list.source())))),
        (_, Some(head))
            if (head.symbol().is_some() || matches!(head.head(), Some("_" | "as")))
                && list.items().nth(1).is_some() =>
        {
            tasks.push(Task::Apply(list, start));
            tasks.extend(list.items().skip(1).map(Task::Visit));
        }
        _ => return Err(list.expected("a term")),
    }
    tasks[first..].reverse();
    Ok(())
}
