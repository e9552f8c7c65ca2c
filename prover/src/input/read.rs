//! One pass over the parser's tree: it refuses what is not first-order, resolves names and writes tokens.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tptp_parser::{
    Annotated, Bindings, Connective, Expr, Exprs, Kind, Language, Name, NameKind, Problem,
    Quantifier as Binder, Role as Written,
};

use super::{Entry, Input, Refusal, Role, Theory, Token, check_types, ill_typed, numerals, unsupported};
use crate::logic::arithmetic::{Operation, Value};
use crate::logic::{Declaration, Junctor, Origin, Quantifier, Sort};

pub(super) fn read<'a>(base: Option<&'a Theory<'a>>, problem: &'a Problem) -> Result<Theory<'a>, Refusal> {
    let typed =
        problem.formulae().any(|formula| !matches!(formula.language(), Language::Cnf | Language::Fof));
    // A form that is not supported is refused as that, however it is typed.
    let known = [Language::Cnf, Language::Fof, Language::Tcf, Language::Tff];
    if let Some(formula) = problem.formulae().find(|formula| !known.contains(&formula.language())) {
        return Err(unsupported(formula.formula(), &format!("the language {}", formula.language())));
    }
    // The parser's checker cannot see a base's declarations; the checks below do.
    if typed && base.is_none() {
        check_types(problem)?;
    }
    let theory = Theory {
        base,
        problem: Some(problem),
        first_input: base.map_or(0, |base| base.len() as u32),
        first_symbol: base.map_or(0, |base| base.symbol_count() as u32),
        inputs: Vec::with_capacity(problem.formulae().len()),
        tokens: Vec::with_capacity(problem.expr_count()),
        by_name: vec![None; problem.name_count()],
        sorts: base.map(|base| base.sorts.clone()).unwrap_or_default(),
        particular: base.map(|base| base.particular.clone()).unwrap_or_default(),
        numbers: base.map(|base| base.numbers.clone()).unwrap_or_default(),
        arrays: base.map(|base| base.arrays.clone()).unwrap_or_default(),
        typed: typed || base.is_some_and(Theory::is_typed),
        arithmetic: base.is_some_and(Theory::has_arithmetic),
        ..Theory::default()
    };
    let declared = base.into_iter().flat_map(Theory::declared_sorts);
    let mut reader = Reader {
        problem,
        theory,
        sorts: Sort::BUILT_IN.into_iter().chain(declared).zip((0..).map(Sort)).collect(),
        variables: vec![None; problem.name_count()],
        free: Vec::new(),
        depth: 0,
        individuals: FxHashMap::default(),
        numbers: FxHashMap::default(),
        untyped: false,
        is_asserted: false,
        answers: FxHashMap::default(),
        first_numeral: None,
    };
    for formula in problem.formulae() {
        if formula.role() == Written::Type {
            reader.declaration(formula.formula())?;
        }
    }
    for (position, formula) in problem.formulae().enumerate() {
        reader.annotated(position as u32, formula)?;
    }
    // TFF cannot write a numeral that is an individual, but FOF can write a problem that has no type but `$i`.
    if let Some(numeral) = reader.first_numeral {
        if reader.theory.arithmetic || !reader.theory.sorts.is_empty() {
            return Err(unsupported(numeral, "an untyped numeral in a problem with other types than `$i`"));
        }
        reader.theory.typed = false;
    }
    reader.theory.add_array_axioms();
    Ok(reader.theory)
}

const BOOLEAN_TERM: &str = "a formula in the place of a term";

struct Reader<'a> {
    problem: &'a Problem,
    theory: Theory<'a>,
    sorts: FxHashMap<&'a str, Sort>,
    /// What each name stands for as a variable, here.
    variables: Vec<Option<(Token, Sort)>>,
    free: Vec<Name>,
    /// The number of bound variables in scope.
    depth: u32,
    /// The argument sorts that untyped symbols share, by arity.
    individuals: FxHashMap<usize, Arc<[Sort]>>,
    numbers: FxHashMap<Name, (Token, Sort)>,
    /// Whether the formula at hand is in CNF or FOF.
    untyped: bool,
    /// Whether only `!`, `&`, `|` and the right side of `=>` lie above the place at hand, in no conjecture.
    is_asserted: bool,
    answers: FxHashMap<Arc<[Sort]>, Token>,
    /// Of those in CNF and FOF.
    first_numeral: Option<Expr<'a>>,
}

impl<'a> Reader<'a> {
    fn spelling(&self, name: Name) -> &'a str {
        self.problem.spelling(name)
    }

    fn emit(&mut self, token: Token) {
        self.theory.tokens.push(token);
    }

    fn sort(&mut self, ty: Expr) -> Result<Sort, Refusal> {
        let Kind::Symbol(name, arguments) = ty.kind() else {
            let is_scheme = matches!(ty.kind(), Kind::Quantified(..) | Kind::Variable(_));
            return Err(unsupported(ty, if is_scheme { "polymorphism" } else { "this type" }));
        };
        self.theory.arithmetic |= matches!(self.spelling(name), "$int" | "$rat" | "$real");
        if let ("$array", Some([index, element])) = (self.spelling(name), arguments.array()) {
            let (index, element) = (self.term_sort(index)?, self.term_sort(element)?);
            return self.theory.array_sort(index, element).ok_or_else(|| unsupported(ty, "so many types"));
        }
        match self.spelling(name) {
            name if name == "$tType" || !arguments.is_empty() => Err(unsupported(ty, "polymorphism")),
            name if name.starts_with('$') => {
                self.sorts.get(name).copied().ok_or_else(|| unsupported(ty, name))
            }
            name => self.sorts.get(name).copied().ok_or_else(|| ill_typed(ty, "this type is not declared")),
        }
    }

    fn term_sort(&mut self, ty: Expr) -> Result<Sort, Refusal> {
        Some(self.sort(ty)?)
            .filter(|&sort| sort != Sort::BOOLEAN)
            .ok_or_else(|| unsupported(ty, BOOLEAN_TERM))
    }

    fn declaration(&mut self, typing: Expr) -> Result<(), Refusal> {
        let Kind::Colon(symbol, ty) = typing.kind() else {
            return Err(unsupported(typing, "this declaration"));
        };
        let Kind::Symbol(name, _) = symbol.kind() else {
            return Err(unsupported(typing, "this declaration"));
        };
        let spelling = self.word(symbol, name)?;
        let (arguments, result) = match ty.kind() {
            Kind::Symbol(kind, _) if self.spelling(kind) == "$tType" => {
                if !self.sorts.contains_key(spelling) {
                    let most = Sort::LIMIT - Sort::BUILT_IN.len();
                    let too_many = || unsupported(typing, &format!("a problem of over {most} types"));
                    self.sorts.insert(spelling, self.theory.add_sort(spelling).ok_or_else(too_many)?);
                }
                return Ok(());
            }
            Kind::Arrow(domain, result) => {
                let factors = domain.descendants().filter(|part| !matches!(part.kind(), Kind::Product(_)));
                (factors.map(|ty| self.term_sort(ty)).collect::<Result<_, _>>()?, self.sort(result)?)
            }
            _ => (Arc::default(), self.sort(ty)?),
        };
        // The library has problems that declare a name at several arities.
        let namesakes = std::iter::successors(self.last_named(name), |&it| self.theory.entry(it).namesake);
        let mut namesakes = namesakes.map(|number| self.theory.entry(number));
        let old = namesakes.find(|it| !it.declared || it.declaration.arity() == arguments.len());
        match old.map(|it| &it.declaration) {
            Some(old) if old.arguments == arguments && old.result == result => {}
            Some(_) => return Err(ill_typed(typing, "this symbol has another type already")),
            None => _ = self.add(name, arguments, result, true),
        }
        Ok(())
    }

    /// The spelling of a name that has no meaning of its own.
    fn word(&self, place: Expr, name: Name) -> Result<&'a str, Refusal> {
        let spelling = self.spelling(name);
        if spelling.starts_with('$') { Err(unsupported(place, spelling)) } else { Ok(spelling) }
    }

    fn last_named(&mut self, name: Name) -> Option<u32> {
        let Theory { by_name, base, .. } = &mut self.theory;
        let slot = &mut by_name[name.index()];
        *slot = slot.or_else(|| base.and_then(|base| base.last_named(self.problem.spelling(name))));
        *slot
    }

    fn add(&mut self, name: Name, arguments: Arc<[Sort]>, result: Sort, declared: bool) -> u32 {
        let number = self.theory.symbol_count() as u32;
        let origin = Origin::Input(self.spelling(name).into());
        let distinct = self.problem.name_kind(name) != NameKind::Word;
        let declaration = Declaration { origin, arguments, result, distinct };
        let namesake = self.theory.by_name[name.index()].replace(number);
        self.theory.symbols.push(Entry { declaration, declared, namesake });
        number
    }

    fn annotated(&mut self, position: u32, formula: Annotated<'a>) -> Result<(), Refusal> {
        let Some(role) = Role::of(formula)? else { return Ok(()) };
        let (index, start) = (self.theory.len() as u32, self.theory.tokens.len());
        self.untyped = matches!(formula.language(), Language::Cnf | Language::Fof);
        self.is_asserted = !role.is_conjecture();
        self.formula(formula.formula())?;
        if role.is_conjecture() && !self.free.is_empty() {
            let names: Vec<&str> = self.free.iter().map(|&name| self.spelling(name)).collect();
            self.theory.closures.insert(index, names.join(","));
        }
        let (free, tokens) = (self.free.len() as u32, start..self.theory.tokens.len());
        self.theory.push(Input { role, free, language: formula.language(), position, tokens });
        self.free.drain(..).for_each(|name| self.variables[name.index()] = None);
        Ok(())
    }

    fn formula(&mut self, formula: Expr<'a>) -> Result<(), Refusal> {
        match formula.kind() {
            Kind::Truth(value) => {
                self.emit(Token::Junction(Junctor::And.signed(value), 0));
                Ok(())
            }
            Kind::Not(part) => {
                self.emit(Token::Not);
                self.condition(|reader| reader.formula(part))
            }
            Kind::And(parts) => self.junction(Junctor::And, parts),
            Kind::Or(parts) => self.junction(Junctor::Or, parts),
            Kind::Binary(connective, left, right) => {
                let (and, or) = (Token::Junction(Junctor::And, 2), Token::Junction(Junctor::Or, 2));
                let (before, between): (&[Token], &[Token]) = match connective {
                    Connective::Iff => (&[Token::Equivalent], &[]),
                    Connective::Xor => (&[Token::Not, Token::Equivalent], &[]),
                    Connective::Implies => (&[or, Token::Not], &[]),
                    Connective::ImpliedBy => (&[or], &[Token::Not]),
                    Connective::Nor => (&[Token::Not, or], &[]),
                    Connective::Nand => (&[Token::Not, and], &[]),
                };
                self.theory.tokens.extend(before);
                self.condition(|reader| reader.formula(left))?;
                self.theory.tokens.extend(between);
                if connective == Connective::Implies {
                    self.formula(right)
                } else {
                    self.condition(|it| it.formula(right))
                }
            }
            Kind::Equal(..) => self.comparison(&[Token::Equal], formula.children()),
            Kind::NotEqual(..) => self.comparison(&[Token::Not, Token::Equal], formula.children()),
            Kind::Quantified(Binder::Forall, variables, body) => {
                self.binder(Quantifier::Forall, variables, body)
            }
            Kind::Quantified(Binder::Exists, variables, body) => {
                self.condition(|reader| reader.binder(Quantifier::Exists, variables, body))
            }
            Kind::Symbol(name, arguments) if self.spelling(name) == "$distinct" => {
                self.comparison(&[Token::Distinct(arguments.len() as u32)], arguments)
            }
            Kind::Symbol(name, _) if self.spelling(name) == "$answer" => self.answer(formula),
            Kind::Symbol(name, _) if self.untyped && Operation::named(self.spelling(name)).is_some() => {
                let Value::Truth(value) = numerals::evaluate(formula)?.0 else {
                    return Err(ill_typed(formula, "a term stands in the place of a formula"));
                };
                self.emit(Token::Junction(Junctor::And.signed(value), 0));
                Ok(())
            }
            Kind::Symbol(name, _) => match self.application(formula, name, Sort::BOOLEAN)? {
                Sort::BOOLEAN => Ok(()),
                _ => Err(ill_typed(formula, "a term stands in the place of a formula")),
            },
            _ => Err(unsupported(formula, "this kind of formula")),
        }
    }

    fn junction(&mut self, junctor: Junctor, parts: Exprs<'a>) -> Result<(), Refusal> {
        self.emit(Token::Junction(junctor, parts.len() as u32));
        parts.iter().try_for_each(|part| self.formula(part))
    }

    fn comparison(&mut self, tokens: &[Token], arguments: Exprs<'a>) -> Result<(), Refusal> {
        self.theory.tokens.extend(tokens);
        let mut common = None;
        for argument in arguments {
            let sort = self.term(argument)?;
            if *common.get_or_insert(sort) != sort {
                return Err(ill_typed(argument, "terms of different types are compared"));
            }
        }
        Ok(())
    }

    fn binder(&mut self, quantifier: Quantifier, variables: Bindings, body: Expr<'a>) -> Result<(), Refusal> {
        let mut shadowed = smallvec::SmallVec::<[_; 4]>::new();
        for variable in variables {
            let sort = variable.ty.map_or(Ok(Sort::INDIVIDUAL), |ty| self.term_sort(ty))?;
            self.emit(Token::Quantifier(quantifier, sort));
            let slot = variable.name.index();
            shadowed.push((slot, self.variables[slot].replace((Token::Bound(self.depth), sort))));
            self.depth += 1;
        }
        self.formula(body)?;
        self.depth -= shadowed.len() as u32;
        shadowed.into_iter().rev().for_each(|(slot, old)| self.variables[slot] = old);
        Ok(())
    }

    fn term(&mut self, term: Expr<'a>) -> Result<Sort, Refusal> {
        match term.kind() {
            Kind::Variable(name) => {
                let (token, sort) = *self.variables[name.index()].get_or_insert_with(|| {
                    self.free.push(name);
                    (Token::Free(self.free.len() as u32 - 1), Sort::INDIVIDUAL)
                });
                self.emit(token);
                Ok(sort)
            }
            Kind::Number(name) if !self.untyped => self.number(term, name),
            Kind::Number(_) => self.numeral(term),
            Kind::Symbol(name, _) if self.untyped && Operation::named(self.spelling(name)).is_some() => {
                self.numeral(term)
            }
            Kind::Symbol(name, _) | Kind::Distinct(name) => {
                match self.application(term, name, Sort::INDIVIDUAL)? {
                    Sort::BOOLEAN => Err(unsupported(term, BOOLEAN_TERM)),
                    sort => Ok(sort),
                }
            }
            _ => Err(unsupported(term, "this kind of term")),
        }
    }

    fn number(&mut self, place: Expr, name: Name) -> Result<Sort, Refusal> {
        if !self.numbers.contains_key(&name) {
            let (value, sort) = numerals::number(place, name)?;
            self.numbers.insert(name, (self.theory.add_number(value, sort), sort));
        }
        let (token, sort) = self.numbers[&name];
        self.emit(token);
        Ok(sort)
    }

    fn operation(&mut self, term: Expr<'a>, operation: Operation) -> Result<Sort, Refusal> {
        self.emit(Token::Operation(operation));
        let sorts = term.children().iter().map(|argument| self.term(argument));
        match sorts.collect::<Result<Vec<_>, _>>()? {
            sorts if sorts.len() != operation.arity() => {
                Err(ill_typed(term, "the number of arguments is wrong"))
            }
            sorts if sorts[0].is_numeric() && sorts.last() == Some(&sorts[0]) => {
                Ok(operation.result(sorts[0]))
            }
            _ => Err(ill_typed(term, "the arguments are not numbers of one type")),
        }
    }

    /// A numeral or a calculation of CNF or FOF.
    fn numeral(&mut self, term: Expr<'a>) -> Result<Sort, Refusal> {
        let (Value::Number(value), sort) = numerals::evaluate(term)? else {
            return Err(unsupported(term, BOOLEAN_TERM));
        };
        self.first_numeral.get_or_insert(term);
        let token = self.theory.numeral(term, value, sort)?;
        self.emit(token);
        Ok(Sort::INDIVIDUAL)
    }

    /// `$answer` is false, and its arguments are reported. It has a symbol for each list of sorts.
    fn answer(&mut self, atom: Expr<'a>) -> Result<(), Refusal> {
        if !self.is_asserted {
            return Err(unsupported(atom, "`$answer` in a conjecture, a condition or under `?`"));
        }
        let place = self.theory.tokens.len();
        self.emit(Token::Not);
        let arguments: Arc<[Sort]> =
            atom.children().iter().map(|it| self.term(it)).collect::<Result<_, _>>()?;
        let declaration = Declaration {
            origin: Origin::Answer,
            arguments: arguments.clone(),
            result: Sort::BOOLEAN,
            distinct: false,
        };
        let token = *self.answers.entry(arguments).or_insert_with(|| self.theory.add_symbol(declaration));
        (self.theory.tokens[place], self.theory.has_answers) = (token, true);
        Ok(())
    }

    /// Reads a formula that is not simply asserted where the one around it is.
    fn condition(&mut self, read: impl FnOnce(&mut Self) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let outer = std::mem::replace(&mut self.is_asserted, false);
        read(self).map(|()| self.is_asserted = outer)
    }

    /// Reads `$select` or `$store`, whose first argument tells which symbol it is.
    fn access(&mut self, term: Expr<'a>, is_store: bool) -> Result<Sort, Refusal> {
        let start = self.theory.tokens.len();
        let sorts =
            term.children().iter().map(|argument| self.term(argument)).collect::<Result<Vec<_>, _>>()?;
        let mut arrays = self.theory.arrays.iter().copied();
        let array = arrays.find(|it| sorts == [it.sort, it.index, it.element][..2 + usize::from(is_store)]);
        let array = array.ok_or_else(|| ill_typed(term, "the arguments do not fit an array"))?;
        self.theory.tokens.insert(start, if is_store { array.store } else { array.select });
        Ok(if is_store { array.sort } else { array.element })
    }

    /// Reads a symbol with its arguments. Without a declaration it takes individuals and has the sort `default`.
    fn application(&mut self, term: Expr<'a>, name: Name, default: Sort) -> Result<Sort, Refusal> {
        let arguments = term.children();
        let mut candidate = self.last_named(name);
        while let Some(entry) = candidate.map(|number| self.theory.entry(number)) {
            let fits = entry.declaration.arity() == arguments.len();
            if entry.declared && !fits && entry.namesake.is_none() {
                return Err(ill_typed(term, "the number of arguments is not as declared"));
            } else if fits && (entry.declared || entry.declaration.result == default) {
                break;
            }
            candidate = entry.namesake;
        }
        let number = match candidate {
            Some(number) => number,
            None => {
                if let Some(operation) = Operation::named(self.spelling(name)) {
                    return self.operation(term, operation);
                }
                if let word @ ("$select" | "$store") = self.spelling(name) {
                    return self.access(term, word == "$store");
                }
                self.word(term, name)?;
                let sorts = self.individuals.entry(arguments.len());
                let sorts = sorts.or_insert_with(|| vec![Sort::INDIVIDUAL; arguments.len()].into()).clone();
                self.add(name, sorts, default, false)
            }
        };
        self.emit(Token::Symbol(number));
        for (position, argument) in arguments.iter().enumerate() {
            if self.term(argument)? != self.theory.symbol(number).arguments[position] {
                return Err(ill_typed(argument, "this argument has the wrong type"));
            }
        }
        Ok(self.theory.symbol(number).result)
    }
}
