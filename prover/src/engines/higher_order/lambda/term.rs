//! Shared lambda terms, always beta-normal and eta-short.
//!
//! Bound variables are de Bruijn indexes. Code outside this file opens a binder by applying it to a fresh free
//! variable, and so sees only terms without loose indexes.

use std::collections::hash_map::Entry;
use std::num::NonZeroU32;

use rustc_hash::{FxHashMap, FxHashSet};
use solvers::{Budget, Stop};

use super::{Kind, Shape, Signature, Symbol, Type};

/// Terms that are equal up to alpha, beta and eta have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u32);

impl Term {
    pub(crate) const TRUE: Term = Term(0);
    pub(crate) const FALSE: Term = Term(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Bound(u32, Type),
    Free(u32, Type),
    /// With its instance: the symbol applied to its type arguments.
    Constant(Symbol, Type),
    Apply(Term, Term),
    Lambda(Type, Term),
}

/// What occurs in a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features(u8);

impl Features {
    pub(crate) const FREE: Features = Features(1);
    pub(crate) const QUANTIFIER: Features = Features(2);
    /// A quantifier over functions.
    pub(crate) const HIGHER_QUANTIFIER: Features = Features(4);
    /// An equation between functions.
    pub(crate) const HIGHER_EQUATION: Features = Features(8);
}

#[derive(Clone, Copy)]
struct Cell {
    node: Node,
    ty: Type,
    head: Term,
    size: u32,
    depth: u32,
    /// One more than the greatest loose index.
    loose: u32,
    features: u8,
    /// The first term whose youngest part this is. That one needs no place in the table.
    heir: Option<NonZeroU32>,
}

/// The stack has room for recursion over a term of this depth. A deeper one ends the slice.
const DEEPEST: u32 = 60_000;
/// Smaller terms are rebuilt faster than they are looked up.
const REMEMBERED: u32 = 48;

/// The bytes of a large table's next allocation, once, shortly before it doubles. They become resident all at once,
/// which could take the process past its limit between two polls.
pub(crate) fn growth<K, V>(table: &FxHashMap<K, V>) -> Option<usize> {
    (table.len() + 1024 == table.capacity()).then(|| table.capacity() / 7 * 16 * (size_of::<(K, V)>() + 1))
}

/// The arena of terms, which charges its work to a budget.
///
/// Normalising can take any time. Once the budget is spent, substitution therefore gives a mere placeholder and
/// every formula looks atomic, which ends all recursion. Nothing may be concluded from terms before
/// [`check`](Self::check) has passed.
pub(crate) struct Terms<'a> {
    pub(crate) signature: Signature,
    pub(crate) budget: &'a mut Budget,
    /// Off while a solution is written, so that none is lost at the end of a slice.
    pub(crate) metered: bool,
    stop: Option<Stop>,
    cells: Vec<Cell>,
    ids: FxHashMap<Node, Term>,
    variables: u32,
}

impl<'a> Terms<'a> {
    pub(crate) fn new(budget: &'a mut Budget) -> Terms<'a> {
        let (signature, cells, ids) = (Signature::new(), Vec::new(), FxHashMap::default());
        let mut terms = Terms { signature, budget, metered: true, stop: None, cells, ids, variables: 0 };
        terms.constant(Symbol::TRUE, &[]);
        terms.constant(Symbol::FALSE, &[]);
        terms
    }

    pub(crate) fn tick(&mut self, units: u64) {
        if self.metered && self.stop.is_none() {
            self.stop = self.budget.spend(units).err();
        }
    }

    /// Asks for the memory that a table's [`growth`] needs.
    pub(crate) fn reserve(&mut self, growth: Option<usize>) {
        if let Some(bytes) = growth.filter(|_| self.metered && self.stop.is_none()) {
            self.stop = self.budget.reserve(bytes).err();
        }
    }

    pub(crate) fn check(&self) -> Result<(), Stop> {
        self.stop.map_or(Ok(()), Err)
    }

    fn cell(&self, term: Term) -> &Cell {
        &self.cells[term.0 as usize]
    }

    pub(crate) fn node(&self, term: Term) -> Node {
        self.cell(term).node
    }

    pub(crate) fn ty(&self, term: Term) -> Type {
        self.cell(term).ty
    }

    /// As a tree, saturating.
    pub(crate) fn size(&self, term: Term) -> u32 {
        self.cell(term).size
    }

    /// What is applied in it: a variable, a constant, or an abstraction itself.
    pub(crate) fn head(&self, term: Term) -> Term {
        self.cell(term).head
    }

    pub(crate) fn has(&self, term: Term, feature: Features) -> bool {
        self.cell(term).features & feature.0 != 0
    }

    /// Whether it is a part of an abstraction that depends on the binder.
    pub(crate) fn is_loose(&self, term: Term) -> bool {
        self.cell(term).loose > 0
    }

    pub(crate) fn is_free(&self, term: Term) -> bool {
        matches!(self.node(term), Node::Free(..))
    }

    pub(crate) fn is_lambda(&self, term: Term) -> bool {
        matches!(self.node(term), Node::Lambda(..))
    }

    pub(crate) fn is_function(&self, term: Term) -> bool {
        self.signature.arrow(self.ty(term)).is_some()
    }

    /// The symbol at its head.
    pub(crate) fn symbol(&self, term: Term) -> Option<Symbol> {
        if let Node::Constant(symbol, _) = self.node(self.head(term)) { Some(symbol) } else { None }
    }

    /// That of the symbol at its head.
    pub(crate) fn kind(&self, term: Term) -> Option<Kind> {
        self.symbol(term).map(|symbol| self.signature[symbol].kind)
    }

    pub(crate) fn arguments(&self, mut term: Term) -> Vec<Term> {
        let mut arguments = Vec::new();
        while let Node::Apply(function, argument) = self.node(term) {
            arguments.push(argument);
            term = function;
        }
        arguments.reverse();
        arguments
    }

    /// The term with this node; or else none, and it is noted as `new`. Most new terms are built on a part that
    /// was just made, so they never touch the table, which may be far larger than the processor's cache.
    #[inline]
    fn find(&mut self, node: Node, new: Term) -> Option<Term> {
        let youngest = match node {
            Node::Free(1.., _) => return None,
            Node::Apply(function, argument) => Some(function.max(argument)),
            Node::Lambda(_, body) => Some(body),
            _ => None,
        };
        if let Some(part) = youngest {
            let Some(heir) = self.cell(part).heir.map(|it| Term(it.get())) else {
                self.cells[part.0 as usize].heir = NonZeroU32::new(new.0);
                return None;
            };
            if self.node(heir) == node {
                return Some(heir);
            }
        }
        match self.ids.entry(node) {
            Entry::Occupied(entry) => return Some(*entry.get()),
            Entry::Vacant(entry) => entry.insert(new),
        };
        self.reserve(growth(&self.ids));
        None
    }

    fn intern(&mut self, node: Node) -> Term {
        self.tick(4);
        let term = Term(self.cells.len() as u32);
        if let Some(known) = self.find(node, term) {
            return known;
        }
        self.tick(8);
        let leaf = |ty, loose, features| Cell {
            node,
            ty,
            head: term,
            size: 1,
            depth: 1,
            loose,
            features,
            heir: None,
        };
        let cell = match node {
            Node::Bound(index, ty) => leaf(ty, index + 1, 0),
            Node::Free(_, ty) => leaf(ty, 0, Features::FREE.0),
            Node::Constant(symbol, instance) => {
                let Shape::Applied(_, arguments) = self.signature[instance].clone() else {
                    unreachable!("an instance is an applied symbol")
                };
                let scheme = self.signature[symbol].ty.expect("a constant has a type");
                let higher = arguments.first().is_some_and(|&ty| self.signature.arrow(ty).is_some());
                let features = match (symbol, higher) {
                    (Symbol::FORALL | Symbol::EXISTS, false) => Features::QUANTIFIER.0,
                    (Symbol::FORALL | Symbol::EXISTS, true) => {
                        Features::QUANTIFIER.0 | Features::HIGHER_QUANTIFIER.0
                    }
                    (Symbol::EQUAL, true) => Features::HIGHER_EQUATION.0,
                    _ => 0,
                };
                leaf(self.signature.substitute(scheme, &arguments), 0, features)
            }
            Node::Apply(function, argument) => {
                let (function, argument) = (self.cell(function), self.cell(argument));
                let (from, ty) = self.signature.arrow(function.ty).unwrap_or((Type::BOOLEAN, Type::BOOLEAN));
                debug_assert!(self.stop.is_some() || from == argument.ty && ty != function.ty);
                let (size, loose) =
                    (function.size.saturating_add(argument.size), function.loose.max(argument.loose));
                Cell {
                    node,
                    ty,
                    head: function.head,
                    depth: function.depth.max(argument.depth) + 1,
                    size,
                    loose,
                    features: function.features | argument.features,
                    heir: None,
                }
            }
            Node::Lambda(from, body) => {
                let body = *self.cell(body);
                let ty = self.signature.function(&[from], body.ty);
                Cell {
                    size: body.size.saturating_add(1),
                    depth: body.depth + 1,
                    ..leaf(ty, body.loose.saturating_sub(1), body.features)
                }
            }
        };
        if cell.depth > DEEPEST {
            self.stop = Some(Stop::Memory);
        }
        self.cells.push(cell);
        term
    }

    pub(crate) fn constant(&mut self, symbol: Symbol, arguments: &[Type]) -> Term {
        let instance = self.signature.applied(symbol, arguments);
        self.intern(Node::Constant(symbol, instance))
    }

    /// A new constant, whose name will start with `prefix`.
    pub(crate) fn fresh_constant(&mut self, prefix: &str, ty: Type) -> Term {
        let symbol = self.signature.declare(prefix, Kind::Fresh, 0, Some(ty));
        self.constant(symbol, &[])
    }

    pub(crate) fn variable(&mut self, ty: Type) -> Term {
        self.variables += 1;
        self.intern(Node::Free(self.variables, ty))
    }

    /// A fresh variable for each argument that a term of this type takes.
    pub(crate) fn parameters(&mut self, ty: Type) -> Vec<Term> {
        self.signature.uncurried(ty).0.into_iter().map(|ty| self.variable(ty)).collect()
    }

    pub(crate) fn apply(&mut self, function: Term, arguments: &[Term]) -> Term {
        arguments.iter().fold(function, |function, &argument| match self.node(function) {
            Node::Lambda(_, body) => self.map(body, |terms, part, depth| match terms.node(part) {
                _ if terms.cell(part).loose <= depth => Some(part),
                Node::Bound(index, _) if index == depth => Some(terms.shift(argument, depth as i32)),
                Node::Bound(index, ty) => Some(terms.intern(Node::Bound(index - 1, ty))),
                _ => None,
            }),
            _ => self.intern(Node::Apply(function, argument)),
        })
    }

    /// A function applied to a fresh variable, after that variable.
    pub(crate) fn open(&mut self, function: Term) -> (Term, Term) {
        let from = self.signature.arrow(self.ty(function)).map_or(Type::BOOLEAN, |(from, _)| from);
        let variable = self.variable(from);
        (variable, self.apply(function, &[variable]))
    }

    fn shift(&mut self, term: Term, by: i32) -> Term {
        self.map(term, |terms, part, depth| match terms.node(part) {
            _ if by == 0 || terms.cell(part).loose <= depth => Some(part),
            Node::Bound(index, ty) => Some(terms.intern(Node::Bound(index.saturating_add_signed(by), ty))),
            _ => None,
        })
    }

    fn mentions(&mut self, term: Term, index: u32) -> bool {
        self.tick(1);
        match self.node(term) {
            _ if self.cell(term).loose <= index => false,
            _ if self.cell(term).loose == index + 1 || self.stop.is_some() => true,
            Node::Apply(function, argument) => {
                self.mentions(function, index) || self.mentions(argument, index)
            }
            Node::Lambda(_, body) => self.mentions(body, index + 1),
            _ => false,
        }
    }

    fn binder(&mut self, ty: Type, body: Term) -> Term {
        match self.node(body) {
            Node::Apply(function, last)
                if self.node(last) == Node::Bound(0, ty) && !self.mentions(function, 0) =>
            {
                self.shift(function, -1)
            }
            _ => self.intern(Node::Lambda(ty, body)),
        }
    }

    /// Abstracts free variables, and puts what `wrap` makes of each abstraction in its place.
    pub(super) fn bind(
        &mut self,
        variables: &[Term],
        body: Term,
        wrap: impl Fn(&mut Self, Type, Term) -> Term,
    ) -> Term {
        let indexes: FxHashMap<Term, u32> = variables.iter().rev().copied().zip(0..).collect();
        let body = self.map(body, |terms, part, depth| match indexes.get(&part) {
            Some(index) => Some(terms.intern(Node::Bound(index + depth, terms.ty(part)))),
            None => (indexes.is_empty() || !terms.has(part, Features::FREE)).then_some(part),
        });
        variables.iter().rfold(body, |body, &variable| {
            let ty = self.ty(variable);
            let function = self.binder(ty, body);
            wrap(self, ty, function)
        })
    }

    pub(crate) fn lambda(&mut self, variables: &[Term], body: Term) -> Term {
        self.bind(variables, body, |_, _, function| function)
    }

    /// Rebuilds a term from the outside in. `image` gets each part with the number of binders above it, and gives
    /// what is to stand for it, or None to have its own parts visited.
    pub(crate) fn map(
        &mut self,
        term: Term,
        mut image: impl FnMut(&mut Self, Term, u32) -> Option<Term>,
    ) -> Term {
        self.map_at(term, 0, &mut FxHashMap::default(), &mut image)
    }

    fn map_at(
        &mut self,
        term: Term,
        depth: u32,
        done: &mut FxHashMap<(Term, u32), Term>,
        image: &mut impl FnMut(&mut Self, Term, u32) -> Option<Term>,
    ) -> Term {
        self.tick(1);
        if self.stop.is_some() {
            return self.intern(Node::Free(0, self.ty(term)));
        }
        let is_large = self.size(term) >= REMEMBERED;
        if is_large && let Some(&known) = done.get(&(term, depth)) {
            return known;
        }
        if let Some(image) = image(self, term, depth) {
            return image;
        }
        let result = match self.node(term) {
            Node::Apply(function, argument) => {
                let new = [function, argument].map(|part| self.map_at(part, depth, done, image));
                if new == [function, argument] { term } else { self.apply(new[0], &new[1..]) }
            }
            Node::Lambda(ty, body) => {
                let new = self.map_at(body, depth + 1, done, image);
                if new == body { term } else { self.binder(ty, new) }
            }
            _ => term,
        };
        done.extend(is_large.then_some(((term, depth), result)));
        result
    }

    /// Replaces terms by their images, all at once.
    pub(crate) fn replace(&mut self, term: Term, images: &[(Term, Term)]) -> Term {
        self.map(term, |_, part, _| images.iter().find(|(old, _)| *old == part).map(|&(_, new)| new))
    }

    /// Replaces the type variables of a closed term.
    pub(crate) fn specialise(&mut self, term: Term, images: &[Type]) -> Term {
        self.map(term, |terms, part, _| {
            let node = match terms.node(part) {
                Node::Bound(index, ty) => Node::Bound(index, terms.signature.substitute(ty, images)),
                Node::Constant(symbol, ty) => Node::Constant(symbol, terms.signature.substitute(ty, images)),
                Node::Lambda(ty, body) => {
                    Node::Lambda(terms.signature.substitute(ty, images), terms.specialise(body, images))
                }
                _ => return None,
            };
            Some(terms.intern(node))
        })
    }

    /// Its different parts, outside in and left to right, loose ones too. Those that fail `enter` are passed over.
    pub(crate) fn parts(&mut self, term: Term, enter: impl Fn(&Self, Term) -> bool) -> Vec<Term> {
        let (mut parts, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![term]);
        while let Some(part) = pending.pop() {
            if enter(self, part) && seen.insert(part) {
                parts.push(part);
                match self.node(part) {
                    Node::Apply(function, argument) => pending.extend([argument, function]),
                    Node::Lambda(_, body) => pending.push(body),
                    _ => {}
                }
            }
        }
        self.tick(4 + 4 * parts.len() as u64);
        parts
    }

    /// In the order of their first occurrences.
    pub(crate) fn free_variables(&mut self, term: Term) -> Vec<Term> {
        let mut parts = self.parts(term, |terms, part| terms.has(part, Features::FREE));
        parts.retain(|&part| self.is_free(part));
        parts
    }

    pub(crate) fn constants(&mut self, term: Term) -> Vec<Term> {
        let mut parts = self.parts(term, |_, _| true);
        parts.retain(|&part| matches!(self.node(part), Node::Constant(..)));
        parts
    }

    /// The term itself, its arguments, theirs and so on, each once. Abstractions are opened.
    pub(crate) fn subterms(&mut self, term: Term) -> Vec<Term> {
        let (mut subterms, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![term]);
        while let Some(term) = pending.pop().filter(|_| self.stop.is_none()) {
            self.tick(8);
            if seen.insert(term) {
                subterms.push(term);
                match self.node(term) {
                    Node::Lambda(..) => pending.push(self.open(term).1),
                    Node::Apply(..) if matches!(self.symbol(term), Some(Symbol::FORALL | Symbol::EXISTS)) => {
                        pending.push(self.open(self.arguments(term)[0]).1);
                    }
                    _ => pending.extend(self.arguments(term).into_iter().rev()),
                }
            }
        }
        subterms
    }

    /// One term for all that differ only in the names of their free variables.
    pub(crate) fn generalised(&mut self, term: Term) -> Term {
        let variables = self.free_variables(term);
        self.lambda(&variables, term)
    }
}
