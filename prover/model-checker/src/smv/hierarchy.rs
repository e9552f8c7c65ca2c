//! The tree of module instances, and what each name in it stands for.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::syntax::{Item, Module, Name, Program, Term, TermId, Type as TypeSyntax};
use crate::model::{Domain, ExprId, FlatModel, Op, Role, Type, Value, Variable, Word};
use crate::source::{Fault, Span};

/// Of variables, instances and array elements together.
const MAX_DECLARATIONS: usize = 100_000;
/// Of operators, definitions and parameters inside one another.
const MAX_DEPTH: usize = 20_000;
/// Of the work to write the model out. Arrays of instances multiply the text, and definitions may double it.
const MAX_STEPS: usize = 10_000_000;
/// A full name, such as `a.b[1].c`, counts as a step for so many bytes.
const NAME_BYTES: usize = 16;
/// Of those that differ. They take about 1 GB.
const MAX_EXPRESSIONS: usize = 2_000_000;

#[derive(Clone, Debug)]
pub(super) enum Entity {
    Variable(usize),
    Symbol(u32),
    Instance(usize),
    Array(i128, Rc<[Entity]>),
    /// A definition or an argument, with the instance in which it is written.
    Term(TermId, usize),
    /// Whether this process makes the step.
    Running(usize),
    /// What is found at a bad index.
    OutOfBounds(Span),
}

/// Where a term is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Scope {
    pub(super) instance: usize,
    pub(super) is_next: bool,
}

impl Scope {
    pub(super) fn of(instance: usize) -> Scope {
        Scope { instance, is_next: false }
    }
}

/// An entity, or a choice among the elements of an array by an index that is not constant.
pub(super) enum Place {
    Fixed(Entity),
    /// The first whose condition holds.
    Choice(Vec<(ExprId, Place)>, Span),
}

pub(super) struct Instance<'a> {
    /// Empty for `main`.
    path: String,
    pub(super) process: usize,
    pub(super) items: Vec<&'a Item<'a>>,
    names: FxHashMap<&'a str, Entity>,
}

pub(super) struct Hierarchy<'a> {
    pub(super) program: &'a Program<'a>,
    pub(super) model: FlatModel,
    pub(super) instances: Vec<Instance<'a>>,
    pub(super) processes: Vec<String>,
    /// The full name of each definition, its body, and the instance in which that is written.
    pub(super) defines: Vec<(String, TermId, usize)>,
    /// `None` while the term is being lowered.
    pub(super) lowered: FxHashMap<(TermId, Scope), Option<ExprId>>,
    modules: FxHashMap<&'a str, &'a Module<'a>>,
    symbols: FxHashMap<&'a str, u32>,
    /// The modules that are being instantiated.
    open: FxHashSet<&'a str>,
    declarations: usize,
    depth: usize,
    steps: usize,
}

impl<'a> Hierarchy<'a> {
    pub(super) fn new(program: &'a Program<'a>) -> Result<Self, Fault> {
        let (model, instances, defines, lowered, modules, symbols, open) = Default::default();
        let processes = vec!["main".into()];
        let (declarations, depth, steps) = (0, 0, 0);
        let mut this = Hierarchy {
            program,
            model,
            instances,
            processes,
            defines,
            lowered,
            modules,
            symbols,
            open,
            declarations,
            depth,
            steps,
        };
        for module in &program.modules {
            if this.modules.insert(module.name.text, module).is_some() {
                return module
                    .name
                    .span
                    .fault(format!("the module `{}` is declared twice", module.name.text));
            }
        }
        for &symbol in &program.symbols {
            this.symbols.entry(symbol).or_insert_with(|| {
                this.model.symbols.push(symbol.into());
                this.model.symbols.len() as u32 - 1
            });
        }
        this.instantiate(
            Name { text: "main", span: program.modules[0].name.span },
            String::new(),
            0,
            Vec::new(),
        )?;
        this.define_from_outside()?;
        Ok(this)
    }

    pub(super) fn instance_name(&self, instance: usize) -> String {
        if instance == 0 { "main".into() } else { self.instances[instance].path.clone() }
    }

    fn full_name(&self, instance: usize, name: &str) -> String {
        if instance == 0 { name.into() } else { format!("{}.{name}", self.instances[instance].path) }
    }

    pub(super) fn deeper<T>(
        &mut self,
        span: Span,
        job: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if self.depth == MAX_DEPTH {
            return span
                .fault(format!("this is circular, or more than {MAX_DEPTH} operators and definitions deep"));
        }
        self.spend(span, 1)?;
        self.depth += 1;
        let result = job(self);
        self.depth -= 1;
        result
    }

    fn spend(&mut self, span: Span, steps: usize) -> Result<(), Fault> {
        self.steps += steps;
        let excess = match () {
            () if self.steps > MAX_STEPS => format!("{MAX_STEPS} names and operators"),
            () if self.model.exprs.len() > MAX_EXPRESSIONS => {
                format!("{MAX_EXPRESSIONS} different expressions")
            }
            () => return Ok(()),
        };
        span.fault(format!("written out, the model has more than {excess}"))
    }

    fn count(&mut self, span: Span) -> Result<(), Fault> {
        self.declarations += 1;
        if self.declarations > MAX_DECLARATIONS {
            return span.fault(format!("the model has more than {MAX_DECLARATIONS} variables and instances"));
        }
        Ok(())
    }

    /// The caller closes it again.
    fn open_module(
        &mut self,
        Name { text, span }: Name<'a>,
        arguments: usize,
    ) -> Result<&'a Module<'a>, Fault> {
        let Some(&module) = self.modules.get(text) else {
            return span.fault(format!("there is no module `{text}`"));
        };
        if module.parameters.len() != arguments {
            return span
                .fault(format!("`{text}` takes {} arguments, not {arguments}", module.parameters.len()));
        }
        if !self.open.insert(text) {
            return span.fault(format!("the module `{text}` contains itself"));
        }
        self.count(span)?;
        self.spend(span, module.parameters.len() + module.items.len())?;
        Ok(module)
    }

    /// The items of a module, with those that `ISA` includes.
    fn gather(&mut self, module: &'a Module<'a>, items: &mut Vec<&'a Item<'a>>) -> Result<(), Fault> {
        for item in &module.items {
            if let Item::Isa(name) = *item {
                let included = self.open_module(name, 0)?;
                self.deeper(name.span, |this| this.gather(included, items))?;
                self.open.remove(name.text);
            } else {
                items.push(item);
            }
        }
        Ok(())
    }

    fn instantiate(
        &mut self,
        name: Name<'a>,
        path: String,
        process: usize,
        arguments: Vec<Entity>,
    ) -> Result<usize, Fault> {
        let module = self.open_module(name, arguments.len())?;
        let mut items = Vec::new();
        self.gather(module, &mut items)?;
        let instance = self.instances.len();
        self.instances.push(Instance { path, process, items: items.clone(), names: FxHashMap::default() });
        for (&parameter, argument) in module.parameters.iter().zip(arguments) {
            self.bind(instance, parameter, argument)?;
        }
        // Types may use the definitions.
        for item in &items {
            if let Item::Define(target, body) = **item
                && let Term::Name(text) = self.program.terms[target]
            {
                self.define(instance, Name { text, span: self.program.terms.span(target) }, body, instance)?;
            }
        }
        for item in items {
            if let Item::Variable(name, role, of) = item {
                let entity =
                    self.declare(instance, self.full_name(instance, name.text), name.span, *role, of)?;
                self.bind(instance, *name, entity)?;
            }
        }
        self.open.remove(name.text);
        Ok(instance)
    }

    /// Definitions such as `left.ack := ...`, which add a name to another instance.
    fn define_from_outside(&mut self) -> Result<(), Fault> {
        let terms = &self.program.terms;
        for instance in 0..self.instances.len() {
            for item in self.instances[instance].items.clone() {
                let Item::Define(target, body) = *item else { continue };
                match terms[target] {
                    Term::Name(_) => {}
                    Term::Field(owner, name) => match self.resolve(owner, Scope::of(instance))? {
                        Place::Fixed(Entity::Instance(owner)) => self.define(owner, name, body, instance)?,
                        _ => return terms.span(owner).fault("this is not an instance of a module"),
                    },
                    _ => return terms.span(target).fault("only a name can be defined"),
                }
            }
        }
        Ok(())
    }

    fn define(&mut self, owner: usize, name: Name<'a>, body: TermId, instance: usize) -> Result<(), Fault> {
        let full_name = self.full_name(owner, name.text);
        self.spend(name.span, full_name.len() / NAME_BYTES)?;
        self.defines.push((full_name, body, instance));
        self.bind(owner, name, Entity::Term(body, instance))
    }

    fn bind(&mut self, instance: usize, name: Name<'a>, entity: Entity) -> Result<(), Fault> {
        match self.instances[instance].names.insert(name.text, entity) {
            None => Ok(()),
            Some(_) => {
                name.span.fault(format!("`{}` is declared twice", self.full_name(instance, name.text)))
            }
        }
    }

    fn declare(
        &mut self,
        instance: usize,
        name: String,
        span: Span,
        role: Role,
        of: &TypeSyntax<'a>,
    ) -> Result<Entity, Fault> {
        let scope = Scope::of(instance);
        self.count(span)?;
        self.spend(span, name.len() / NAME_BYTES)?;
        let domain = match *of {
            TypeSyntax::Boolean => Domain::Numbers(Type::BOOLEAN),
            TypeSyntax::Range(low, high) => Domain::Numbers(self.range(low, high, scope)?),
            TypeSyntax::Word { signed, width } => match Word::new(signed, self.integer(width, scope)?) {
                Some(word) => Domain::Numbers(Type::word(word)),
                None => return self.program.terms.span(width).fault("a word has 1 to 64 bits"),
            },
            TypeSyntax::Enumeration(ref terms) => self.enumeration(terms, scope)?,
            TypeSyntax::Array(low, high, ref of) => {
                let Type { low, high, .. } = self.range(low, high, scope)?;
                let elements =
                    (low..=high).map(|at| self.declare(instance, format!("{name}[{at}]"), span, role, of));
                return Ok(Entity::Array(low, elements.collect::<Result<Vec<_>, _>>()?.into()));
            }
            TypeSyntax::Instance { .. } if role != Role::State => {
                return span.fault("an instance of a module belongs under `VAR`");
            }
            TypeSyntax::Instance { module, ref arguments, is_process } => {
                let mut process = self.instances[instance].process;
                if is_process {
                    process = self.processes.len();
                    self.processes.push(name.clone());
                }
                let arguments = arguments.iter().map(|&term| Entity::Term(term, instance)).collect();
                return self
                    .deeper(span, |this| this.instantiate(module, name, process, arguments))
                    .map(Entity::Instance);
            }
        };
        self.model.variables.push(Variable::free(name, role, domain));
        Ok(Entity::Variable(self.model.variables.len() - 1))
    }

    fn enumeration(&mut self, terms: &[TermId], scope: Scope) -> Result<Domain, Fault> {
        let (mut values, mut seen) = (Vec::new(), FxHashSet::default());
        for &term in terms {
            self.spend(self.program.terms.span(term), 1)?;
            let value = match self.program.terms[term] {
                Term::Name(symbol) => Value::Symbol(self.symbols[symbol]),
                _ => Value::Number(self.integer(term, scope)?),
            };
            values.extend(seen.insert(value).then_some(value));
        }
        let is_boolean = terms.iter().all(|&term| matches!(self.program.terms[term], Term::Boolean(_)));
        let domain = Domain::Enumeration(values);
        let of = domain.value_type();
        Ok(if of.has_symbols || of.high - of.low >= domain.size() {
            domain
        } else {
            Domain::Numbers(Type { is_boolean, ..of })
        })
    }

    pub(super) fn resolve(&mut self, term: TermId, scope: Scope) -> Result<Place, Fault> {
        let terms = &self.program.terms;
        let span = terms.span(term);
        self.deeper(span, |this| match terms[term] {
            Term::Name(text) => this.look_up(scope.instance, Name { text, span }, scope, true),
            Term::Field(base, name) => {
                let base = this.resolve(base, scope)?;
                this.within(base, &|this, entity| match entity {
                    Entity::Instance(instance) => this.look_up(instance, name, scope, false),
                    _ => span
                        .fault(format!("what stands before `.{}` is not an instance of a module", name.text)),
                })
            }
            Term::Index(base, index) => {
                let (base, index) = (this.resolve(base, scope)?, this.lower(index, scope)?);
                this.within(base, &|this, entity| this.element(entity, index, span))
            }
            _ => Ok(Place::Fixed(Entity::Term(term, scope.instance))),
        })
    }

    fn look_up(&mut self, instance: usize, name: Name, scope: Scope, is_bare: bool) -> Result<Place, Fault> {
        let symbol = self.symbols.get(name.text).filter(|_| is_bare);
        Ok(Place::Fixed(match (self.instances[instance].names.get(name.text), symbol) {
            (Some(Entity::Variable(_)), Some(_)) => {
                return name
                    .span
                    .fault(format!("`{}` is both a variable and a symbolic constant", name.text));
            }
            (Some(&Entity::Term(term, instance)), symbol) => {
                let symbol = symbol.copied();
                return match (self.resolve(term, Scope { instance, ..scope })?, symbol) {
                    // An argument that is a symbol of the same name means that symbol either way.
                    (place @ Place::Fixed(Entity::Symbol(it)), Some(symbol)) if it == symbol => Ok(place),
                    (place @ Place::Fixed(Entity::Instance(_) | Entity::Array(..)), _) | (place, None) => {
                        Ok(place)
                    }
                    _ => name.span.fault(format!(
                        "`{}` is both a definition or parameter and a symbolic constant",
                        name.text
                    )),
                };
            }
            (Some(entity), _) => entity.clone(),
            (None, Some(&symbol)) => Entity::Symbol(symbol),
            _ if name.text == "self" => Entity::Instance(instance),
            _ if name.text == "running" => Entity::Running(self.instances[instance].process),
            _ => {
                let hint = match name.text {
                    "true" | "false" | "True" | "False" => "; the truth values are TRUE and FALSE",
                    text if text.contains('-') => "; a minus sign needs a space before it",
                    _ => "",
                };
                return name
                    .span
                    .fault(format!("`{}` is not declared{hint}", self.full_name(instance, name.text)));
            }
        }))
    }

    /// Goes on from each entity that a place can be.
    fn within(
        &mut self,
        place: Place,
        step: &dyn Fn(&mut Self, Entity) -> Result<Place, Fault>,
    ) -> Result<Place, Fault> {
        match place {
            Place::Fixed(Entity::OutOfBounds(_)) => Ok(place),
            Place::Fixed(entity) => step(self, entity),
            Place::Choice(choices, span) => {
                let choices =
                    choices.into_iter().map(|(condition, place)| Ok((condition, self.within(place, step)?)));
                Ok(Place::Choice(choices.collect::<Result<_, _>>()?, span))
            }
        }
    }

    fn element(&mut self, array: Entity, index: ExprId, span: Span) -> Result<Place, Fault> {
        let Entity::Array(low, elements) = array else { return span.fault("only an array has elements") };
        let exprs = &self.model.exprs;
        if !(Type { word: None, ..exprs[index].of }).is_integer() {
            return span.fault(format!("an index must be a number, not {}", exprs[index].of.describe()));
        }
        if let Some(index) = exprs.as_constant(index) {
            let element = usize::try_from(index.number() - low).ok().and_then(|at| elements.get(at));
            return Ok(Place::Fixed(element.cloned().unwrap_or(Entity::OutOfBounds(span))));
        }
        self.spend(span, 2 * elements.len())?;
        let exprs = &mut self.model.exprs;
        let choice = |(at, element): (i128, &Entity)| {
            let at = exprs.number(at);
            (exprs.condition(Op::Equal, &[index, at]), Place::Fixed(element.clone()))
        };
        Ok(Place::Choice((low..).zip(&elements[..]).map(choice).collect(), span))
    }
}
