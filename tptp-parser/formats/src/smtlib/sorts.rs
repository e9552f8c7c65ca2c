//! Sorts with parameters, and their instances.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::scope::{Scope, wrong_count};
use super::sexpr::Sexpr;
use super::{Array, Constructor, Declaration, Function, Sort, Structure, symbol};
use crate::Error;
use crate::error::cite;

const DEEPEST: usize = 64;
/// Definitions can double a sort at each step, and a datatype can ask for ever larger instances of itself.
const MOST_PARTS: usize = 1000;
const LONGEST_NAME: usize = 20_000;
const MOST_INSTANCES: usize = 10_000;

/// A sort as it is written, with its definitions expanded.
#[derive(Clone)]
pub(super) enum Template {
    Parameter(usize),
    /// The number of a family, and its arguments.
    Apply(usize, Vec<Template>),
}

impl Template {
    fn size(&self, parameter: &impl Fn(usize) -> usize) -> usize {
        match self {
            Template::Parameter(position) => parameter(*position),
            Template::Apply(_, parts) => 1 + parts.iter().map(|part| part.size(parameter)).sum::<usize>(),
        }
    }

    fn substitute(&self, arguments: &[Template]) -> Template {
        match self {
            Template::Parameter(position) => arguments[*position].clone(),
            Template::Apply(family, parts) => {
                Template::Apply(*family, parts.iter().map(|part| part.substitute(arguments)).collect())
            }
        }
    }
}

/// The name of a constructor, and the name and sort of each field.
pub(super) type Variant = (String, Vec<(String, Template)>);

#[derive(Clone)]
pub(super) enum Kind {
    Fixed(Sort),
    Free,
    Array,
    Alias(Template),
    Datatype { variants: Rc<[Variant]>, is_inductive: bool },
}

/// What the name of a sort stands for.
pub(super) struct Family {
    pub(super) name: String,
    pub(super) arity: usize,
    pub(super) kind: Kind,
}

impl Family {
    /// Every scope starts with these.
    pub(super) fn built_in() -> Vec<Family> {
        let fixed = [("Bool", Sort::Bool), ("Int", Sort::Int), ("Real", Sort::Real)];
        let all = fixed.map(|(name, sort)| (name, 0, Kind::Fixed(sort))).into_iter();
        let all = all.chain([("Array", 2, Kind::Array)]);
        all.map(|(name, arity, kind)| Family { name: name.into(), arity, kind }).collect()
    }
}

/// The positions of the parameters in a list.
pub(super) fn parameters<'t>(list: Sexpr<'t, '_>) -> Result<FxHashMap<&'t str, usize>, Error> {
    let mut parameters = FxHashMap::default();
    for (position, parameter) in list.list("a list of parameters")?.enumerate() {
        if parameters.insert(parameter.name()?, position).is_some() {
            return Err(parameter.error(format!("{} is bound twice", cite(parameter.source()))));
        }
    }
    Ok(parameters)
}

impl Scope {
    pub(super) fn sort(&mut self, source: Sexpr) -> Result<Sort, Error> {
        let template = self.template(source, &FxHashMap::default(), 0)?;
        let sort = self.fill(&template, &[], source)?;
        self.complete(source).map(|()| sort)
    }

    pub(super) fn template(
        &self,
        sort: Sexpr,
        parameters: &FxHashMap<&str, usize>,
        depth: usize,
    ) -> Result<Template, Error> {
        if depth > DEEPEST {
            return Err(sort.error(format!("sorts may nest at most {DEEPEST} deep")));
        }
        let unsupported = || sort.error(format!("the sort {} is not supported", cite(sort.source())));
        let name = match sort.items().next().unwrap_or(sort).symbol() {
            Some(name) if sort.items().count() != 1 => name,
            None if sort.head() == Some("_") => return Err(unsupported()),
            _ => return Err(sort.expected("a sort")),
        };
        if let (Some(&position), false) = (parameters.get(name), sort.is_list()) {
            return Ok(Template::Parameter(position));
        }
        let built_in = || self.families.iter().take(4).position(|family| family.name == name);
        let number = self.sorts.get(name).copied().or_else(built_in).ok_or_else(|| match name {
            "String" | "RegLan" | "Seq" | "RoundingMode" | "Float16" | "Float32" | "Float64" => unsupported(),
            _ => sort.error(format!("the sort {} is not declared", cite(name))),
        })?;
        let arguments = sort.items().skip(1).map(|argument| self.template(argument, parameters, depth + 1));
        let (arguments, family) = (arguments.collect::<Result<Vec<_>, _>>()?, &self.families[number]);
        if arguments.len() != family.arity {
            return Err(sort.error(wrong_count(name, family.arity, arguments.len())));
        }
        match &family.kind {
            Kind::Alias(body) if body.size(&|at| arguments[at].size(&|_| 1)) > MOST_PARTS => {
                Err(sort.error("this sort is too large"))
            }
            Kind::Alias(body) => Ok(body.substitute(&arguments)),
            _ => Ok(Template::Apply(number, arguments)),
        }
    }

    fn fill(&mut self, template: &Template, arguments: &[Sort], place: Sexpr) -> Result<Sort, Error> {
        match template {
            Template::Parameter(position) => Ok(arguments[*position]),
            Template::Apply(family, parts) => {
                let parts = parts.iter().map(|part| self.fill(part, arguments, place));
                let parts = parts.collect::<Result<_, _>>()?;
                self.instance(*family, parts, place)
            }
        }
    }

    /// The family at these arguments. It lacks its structure until [`complete`](Self::complete) is called.
    pub(super) fn instance(&mut self, family: usize, parts: Vec<Sort>, place: Sexpr) -> Result<Sort, Error> {
        let Family { name, kind, .. } = &self.families[family];
        if let Kind::Fixed(sort) = kind {
            return Ok(*sort);
        }
        let key = (family, parts);
        if let Some(&sort) = self.instances.get(&key) {
            return Ok(sort);
        }
        let mut name = symbol(name).into_owned();
        if !key.1.is_empty() {
            let parts = Vec::from_iter(key.1.iter().map(|&part| self.terms.sort_name(part)));
            name = format!("({name} {})", parts.join(" "));
            if name.len() > LONGEST_NAME || self.instances.len() > MOST_INSTANCES + self.families.len() {
                return Err(place.error("this sort is too large, or has too many instances"));
            }
        }
        let sort = self.terms.declare_sort(&name);
        self.origins.insert(sort, key.clone());
        self.instances.insert(key, sort);
        self.incomplete.push(sort);
        Ok(sort)
    }

    /// Gives the new instances their functions.
    pub(super) fn complete(&mut self, place: Sexpr) -> Result<(), Error> {
        while let Some(sort) = self.incomplete.pop() {
            let (family, parts) = self.origins[&sort].clone();
            let structure = match self.families[family].kind.clone() {
                Kind::Array => {
                    let (index, element) = (parts[0], parts[1]);
                    let select = self.function("select", &[sort, index], element);
                    let store = self.function("store", &[sort, index, element], sort);
                    let constant = self.function("const", &[element], sort);
                    Structure::Array(Array { index, element, select, store, constant })
                }
                Kind::Datatype { variants, is_inductive } => {
                    let constructors = variants.iter().map(|it| self.constructor(it, sort, &parts, place));
                    Structure::Datatype {
                        constructors: constructors.collect::<Result<_, _>>()?,
                        is_inductive,
                    }
                }
                _ => Structure::Free,
            };
            self.terms.set_structure(sort, structure);
        }
        Ok(())
    }

    fn constructor(
        &mut self,
        (name, fields): &Variant,
        sort: Sort,
        parts: &[Sort],
        place: Sexpr,
    ) -> Result<Constructor, Error> {
        let (mut sorts, mut selectors) = (Vec::new(), Vec::new());
        for (name, template) in fields {
            let field = self.fill(template, parts, place)?;
            sorts.push(field);
            selectors.push(self.function(name, &[sort], field));
        }
        Ok(Constructor { function: self.function(name, &sorts, sort), selectors })
    }

    fn function(&mut self, name: &str, arguments: &[Sort], result: Sort) -> Function {
        self.terms.declare(Declaration { name: name.into(), arguments: arguments.into(), result })
    }

    /// Finds values for the parameters by which the template is the sort. An integer gives way to a real.
    pub(super) fn infer(&self, template: &Template, sort: Sort, found: &mut [Option<Sort>]) {
        match (template, self.origins.get(&sort)) {
            (&Template::Parameter(at), _) if found[at].is_none() || sort == Sort::Real => {
                found[at] = Some(sort)
            }
            (Template::Apply(family, parts), Some((other, sorts))) if family == other => {
                parts.iter().zip(sorts).for_each(|(part, &sort)| self.infer(part, sort, found));
            }
            _ => {}
        }
    }
}
