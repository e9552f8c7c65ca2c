//! The declarations of datatypes, and the terms that build and inspect their values and arrays.

use rustc_hash::{FxHashMap, FxHashSet};

use super::scope::{Meaning, Scope, wrong_count};
use super::sexpr::Sexpr;
use super::sorts::{Kind, Variant, parameters};
use super::{Constructor, Op, Sort, Structure, Term};
use crate::Error;
use crate::error::cite;

/// A datatype as it is written.
struct Source<'t, 'n> {
    name: Sexpr<'t, 'n>,
    parameters: FxHashMap<&'t str, usize>,
    variants: Vec<Sexpr<'t, 'n>>,
}

impl<'t, 'n> Source<'t, 'n> {
    fn new(name: Sexpr<'t, 'n>, mut body: Sexpr<'t, 'n>) -> Result<Self, Error> {
        let mut bound = FxHashMap::default();
        if body.head() == Some("par") {
            let [_, list, rest] = body.parts("(par (NAME ...) (CONSTRUCTOR ...))")?;
            (bound, body) = (parameters(list)?, rest);
        }
        Ok(Source { name, parameters: bound, variants: body.list("a list of constructors")?.collect() })
    }

    fn all(command: Sexpr<'t, 'n>) -> Result<Vec<Self>, Error> {
        let [word, heads, bodies] = command.parts("(declare-datatypes ((NAME ARITY) ...) (DATATYPE ...))")?;
        if word.source().ends_with("type") {
            return Ok(vec![Source::new(heads, bodies)?]);
        }
        let (count, bodies) = (heads.list("a list of sorts")?.count(), bodies.list("a list of datatypes")?);
        // Before version 2.6, the name came first in the body. Why3 still writes that.
        let early = |body: Sexpr<'t, 'n>| {
            let (name, variants) = (body.items().next().unwrap_or(body), body.items().skip(1).collect());
            Source { name, parameters: FxHashMap::default(), variants }
        };
        let paired = |(head, body): (Sexpr<'t, 'n>, _)| {
            let [name, arity] = head.parts("(NAME ARITY)")?;
            let source = Source::new(name, body)?;
            let fits = arity.natural()? == source.parameters.len();
            fits.then_some(source).ok_or_else(|| arity.error("the datatype has another number of parameters"))
        };
        match Vec::from_iter(bodies) {
            bodies if count == 0 => Ok(bodies.into_iter().map(early).collect()),
            bodies if count == bodies.len() => heads.items().zip(bodies).map(paired).collect(),
            _ => Err(heads.error("each of these sorts needs one list of constructors")),
        }
    }
}

impl Scope {
    pub(super) fn declare_datatypes(&mut self, command: Sexpr, is_inductive: bool) -> Result<(), Error> {
        let (sources, first) = (Source::all(command)?, self.families.len());
        for source in &sources {
            self.name_sort(source.name, source.parameters.len(), Kind::Free)?;
            if source.variants.is_empty() {
                return Err(source.name.error("a datatype needs a constructor"));
            }
        }
        for (family, source) in (first..).zip(&sources) {
            let variants = source.variants.iter().enumerate();
            let variants = variants.map(|(at, &it)| self.variant(it, family, at, &source.parameters));
            let variants = variants.collect::<Result<_, _>>()?;
            self.families[family].kind = Kind::Datatype { variants, is_inductive };
        }
        // Whether a datatype has values is the same at all arguments, since every sort has some.
        let mut samples = Vec::new();
        for (family, source) in (first..).zip(&sources) {
            samples.push(self.instance(family, vec![Sort::Bool; source.parameters.len()], command)?);
        }
        self.complete(command)?;
        let empty = self.empty(&samples);
        match sources.iter().zip(samples).find(|(_, sort)| empty.contains(sort)) {
            Some((source, _)) => Err(source.name.error("this datatype has no finite value")),
            None => Ok(()),
        }
    }

    fn variant(
        &mut self,
        source: Sexpr,
        family: usize,
        number: usize,
        parameters: &FxHashMap<&str, usize>,
    ) -> Result<Variant, Error> {
        let (name, mut fields) = (source.items().next().unwrap_or(source), Vec::new());
        self.name_function(name, Meaning::Constructor(family, number))?;
        for field in source.items().skip(1) {
            let [selector, sort] = field.parts("(NAME SORT)")?;
            self.name_function(selector, Meaning::Selector(family, number, fields.len()))?;
            fields.push((selector.name()?.into(), self.template(sort, parameters, 0)?));
        }
        Ok((name.name()?.into(), fields))
    }

    /// Those of the sorts that are built from the roots that would have no value.
    fn empty(&self, roots: &[Sort]) -> FxHashSet<Sort> {
        let mut empty = FxHashSet::from_iter(self.terms.sorts_within(roots.iter().copied()));
        loop {
            let is_built = |it: &Constructor| {
                self.terms.declaration(it.function).arguments.iter().all(|sort| !empty.contains(sort))
            };
            let has_value = |&sort: &Sort| match self.terms.structure(sort) {
                Structure::Datatype { constructors, is_inductive: true } => constructors.iter().any(is_built),
                Structure::Array(array) => !empty.contains(&array.element),
                _ => true,
            };
            let found = Vec::from_iter(empty.iter().copied().filter(has_value));
            if found.is_empty() {
                return empty;
            }
            found.iter().for_each(|sort| _ = empty.remove(sort));
        }
    }

    /// The constructor of this number, if the sort is of the family.
    pub(super) fn member(
        &self,
        family: usize,
        at: usize,
        sort: Sort,
        place: Sexpr,
    ) -> Result<Constructor, Error> {
        if self.origins.get(&sort).is_some_and(|origin| origin.0 == family) {
            return Ok(self.terms.constructors(sort)[at].clone());
        }
        let [wanted, found] = [&self.families[family].name, self.terms.sort_name(sort)].map(cite);
        Err(place.error(format!("expected the datatype {wanted}, found the sort {found}")))
    }

    /// The datatype that a constructor makes of these arguments.
    pub(super) fn result(
        &mut self,
        family: usize,
        at: usize,
        arguments: &[Term],
        call: Sexpr,
    ) -> Result<Sort, Error> {
        let mut found = vec![None; self.families[family].arity];
        if let Kind::Datatype { variants, .. } = &self.families[family].kind {
            for ((_, template), &argument) in variants[at].1.iter().zip(arguments) {
                self.infer(template, self.terms.sort(argument), &mut found);
            }
        }
        let parts = found.into_iter().collect::<Option<_>>();
        let parts = parts.ok_or_else(|| call.error("the sort is ambiguous: write `(as NAME SORT)`"))?;
        let sort = self.instance(family, parts, call)?;
        self.complete(call).map(|()| sort)
    }

    /// Whether the only argument is built with the constructor of this name.
    pub(super) fn test(&mut self, name: &str, arguments: &[Term], call: Sexpr) -> Result<Term, Error> {
        match (self.functions.get(name), arguments) {
            (Some(&Meaning::Constructor(family, at)), &[subject]) => {
                let constructor = self.member(family, at, self.terms.sort(subject), call)?;
                Ok(self.terms.is_built_with(&constructor, subject))
            }
            (Some(Meaning::Constructor(..)), _) => Err(call.error(wrong_count("is", 1, arguments.len()))),
            _ => Err(call.error(format!("{} is not a constructor", cite(name)))),
        }
    }

    /// The condition under which a pattern of `match` fits, and what it binds.
    pub(super) fn pattern<'t, 'n>(
        &mut self,
        pattern: Sexpr<'t, 'n>,
        subject: Term,
    ) -> Result<(Term, Vec<(Sexpr<'t, 'n>, Term)>), Error> {
        let (head, always) = (pattern.items().next().unwrap_or(pattern), self.terms.truth(true));
        if pattern.source() == "_" {
            return Ok((always, Vec::new()));
        }
        let (name, sort) = (head.name()?, self.terms.sort(subject));
        let is_meant = |it: &&Constructor| {
            self.terms.declaration(it.function).name == name && (pattern.is_list() || it.selectors.is_empty())
        };
        let constructor = match self.terms.constructors(sort).iter().find(is_meant) {
            Some(constructor) => constructor.clone(),
            None if pattern.is_list() => {
                return Err(head.expected("a constructor of the matched term's sort"));
            }
            None => return Ok((always, vec![(head, subject)])),
        };
        let (wanted, count) = (constructor.selectors.len(), pattern.items().skip(1).count());
        if wanted != count {
            return Err(pattern.error(wrong_count(name, wanted, count)));
        }
        let fields = pattern.items().skip(1).zip(&constructor.selectors).filter(|it| it.0.source() != "_");
        let bindings = fields.map(|(name, &it)| (name, self.terms.apply(it, &[subject]))).collect();
        Ok((self.terms.is_built_with(&constructor, subject), bindings))
    }

    /// The value of a `match`, from its subject and then the condition and value of each case.
    pub(super) fn choose(&mut self, values: &[Term], source: Sexpr) -> Result<Term, Error> {
        let (count, cases) =
            (self.terms.constructors(self.terms.sort(values[0])).len(), values[1..].chunks(2));
        let conditions = FxHashSet::from_iter(cases.clone().map(|case| case[0]));
        if conditions.len() < count.max(1) && !conditions.contains(&self.terms.truth(true)) {
            return Err(source.error("this `match` does not cover every constructor"));
        }
        let is_real = cases.clone().any(|case| self.terms.sort(case[1]) == Sort::Real);
        let last = values[values.len() - 1];
        let sort = if is_real { Sort::Real } else { self.terms.sort(last) };
        let mut choice = self.coerce(last, sort, || source)?;
        for case in cases.rev().skip(1) {
            let value = self.coerce(case[1], sort, || source)?;
            choice = self.terms.make(Op::Ite, &[case[0], value, choice], sort);
        }
        Ok(choice)
    }
}
