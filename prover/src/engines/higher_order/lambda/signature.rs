//! Types and symbols.

use std::ops::Index;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::logic::Sort;

/// A shared type: equal types have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Type(u32);

impl Type {
    pub(crate) const BOOLEAN: Type = Type(0);
    pub(crate) const INDIVIDUAL: Type = Type(1);
    pub(crate) const INTEGER: Type = Type(2);
    pub(crate) const RATIONAL: Type = Type(3);
    pub(crate) const REAL: Type = Type(4);
    /// In the order of [`Sort::BUILT_IN`].
    pub(crate) const BUILT_IN: [Type; 5] =
        [Type::INDIVIDUAL, Type::BOOLEAN, Type::INTEGER, Type::RATIONAL, Type::REAL];

    /// The built-in sort of the same name.
    pub(crate) fn sort(self) -> Option<Sort> {
        Type::BUILT_IN.iter().position(|&ty| ty == self).map(|index| Sort(index as u32))
    }

    pub(crate) fn is_number(self) -> bool {
        (Type::INTEGER..=Type::REAL).contains(&self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Variable(usize),
    Arrow(Type, Type),
    /// A type constructor with its arguments. For a constant, the same names its instance.
    Applied(Symbol, Rc<[Type]>),
}

/// A constant or a type constructor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(u32);

impl Symbol {
    pub(crate) const TRUE: Symbol = Symbol(5);
    pub(crate) const FALSE: Symbol = Symbol(6);
    pub(crate) const NOT: Symbol = Symbol(7);
    pub(crate) const AND: Symbol = Symbol(8);
    pub(crate) const OR: Symbol = Symbol(9);
    pub(crate) const IMPLIES: Symbol = Symbol(10);
    pub(crate) const EQUAL: Symbol = Symbol(11);
    pub(crate) const FORALL: Symbol = Symbol(12);
    pub(crate) const EXISTS: Symbol = Symbol(13);
    pub(crate) const CHOICE: Symbol = Symbol(14);
    pub(crate) const DESCRIPTION: Symbol = Symbol(15);
    pub(crate) const IF: Symbol = Symbol(16);
}

/// Where a symbol has its meaning from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A connective, a quantifier, equality or `$ite`.
    Logical,
    /// Choice or description.
    Selector,
    /// A defined type, a numeral or a word of arithmetic.
    Interpreted,
    /// A distinct object.
    Distinct,
    /// The constructor of tuples of one length, or that of their types.
    Tuple,
    /// The problem's own.
    Declared,
    /// The prover's own. Its name is only a prefix, to which the printer adds a number.
    Fresh,
}

#[derive(Debug)]
pub(crate) struct Declaration {
    pub(crate) name: Rc<str>,
    pub(crate) kind: Kind,
    /// How many type arguments it takes.
    pub(crate) parameters: usize,
    /// None for a type constructor.
    pub(crate) ty: Option<Type>,
}

pub(crate) struct Signature {
    symbols: Vec<Declaration>,
    /// With the size of each as a tree, and whether it is free of variables.
    types: Vec<(Shape, u32, bool)>,
    ids: FxHashMap<Shape, Type>,
    /// By length.
    tuples: FxHashMap<usize, [Symbol; 2]>,
}

impl Signature {
    pub(super) fn new() -> Signature {
        let mut this = Signature {
            symbols: Vec::new(),
            types: Vec::new(),
            ids: FxHashMap::default(),
            tuples: FxHashMap::default(),
        };
        for name in ["$o", "$i", "$int", "$rat", "$real"] {
            let symbol = this.declare(name, Kind::Interpreted, 0, None);
            this.applied(symbol, &[]);
        }
        let (o, a) = (Type::BOOLEAN, this.intern(Shape::Variable(0)));
        let predicate = this.function(&[a], o);
        let builtin: [(&str, Kind, usize, &[Type], Type); 12] = [
            ("$true", Kind::Logical, 0, &[], o),
            ("$false", Kind::Logical, 0, &[], o),
            ("~", Kind::Logical, 0, &[o], o),
            ("&", Kind::Logical, 0, &[o, o], o),
            ("|", Kind::Logical, 0, &[o, o], o),
            ("=>", Kind::Logical, 0, &[o, o], o),
            ("=", Kind::Logical, 1, &[a, a], o),
            ("!", Kind::Logical, 1, &[predicate], o),
            ("?", Kind::Logical, 1, &[predicate], o),
            ("@+", Kind::Selector, 1, &[predicate], a),
            ("@-", Kind::Selector, 1, &[predicate], a),
            ("$ite", Kind::Logical, 1, &[o, a, a], a),
        ];
        for (name, kind, parameters, arguments, result) in builtin {
            let ty = this.function(arguments, result);
            this.declare(name, kind, parameters, Some(ty));
        }
        this
    }

    pub(crate) fn declare(&mut self, name: &str, kind: Kind, parameters: usize, ty: Option<Type>) -> Symbol {
        self.symbols.push(Declaration { name: name.into(), kind, parameters, ty });
        Symbol(self.symbols.len() as u32 - 1)
    }

    /// The constructors of the tuple types of this length, and of their tuples.
    pub(crate) fn tuple(&mut self, length: usize) -> [Symbol; 2] {
        if !self.tuples.contains_key(&length) {
            let parts = Vec::from_iter((0..length).map(|index| self.intern(Shape::Variable(index))));
            let of_types = self.declare("[]", Kind::Tuple, length, None);
            let result = self.applied(of_types, &parts);
            let ty = self.function(&parts, result);
            let of_terms = self.declare("[]", Kind::Tuple, length, Some(ty));
            self.tuples.insert(length, [of_types, of_terms]);
        }
        self.tuples[&length]
    }

    pub(crate) fn has_tuples(&self) -> bool {
        !self.tuples.is_empty()
    }

    pub(crate) fn is_tuple(&self, ty: Type) -> bool {
        matches!(self[ty], Shape::Applied(symbol, _) if self[symbol].kind == Kind::Tuple)
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = Symbol> + use<> {
        (0..self.symbols.len() as u32).map(Symbol)
    }

    pub(crate) fn intern(&mut self, shape: Shape) -> Type {
        if let Some(&ty) = self.ids.get(&shape) {
            return ty;
        }
        let parts = match &shape {
            Shape::Variable(_) => &[][..],
            Shape::Arrow(from, to) => &[*from, *to],
            Shape::Applied(_, arguments) => arguments,
        };
        let size = parts.iter().fold(1u32, |size, &part| size.saturating_add(self.size(part)));
        let ground = !matches!(shape, Shape::Variable(_)) && parts.iter().all(|&part| self.is_ground(part));
        let ty = Type(self.types.len() as u32);
        self.types.push((shape.clone(), size, ground));
        self.ids.insert(shape, ty);
        ty
    }

    pub(crate) fn applied(&mut self, symbol: Symbol, arguments: &[Type]) -> Type {
        self.intern(Shape::Applied(symbol, arguments.into()))
    }

    pub(crate) fn function(&mut self, arguments: &[Type], result: Type) -> Type {
        arguments.iter().rfold(result, |result, &argument| self.intern(Shape::Arrow(argument, result)))
    }

    pub(crate) fn size(&self, ty: Type) -> u32 {
        self.types[ty.0 as usize].1
    }

    pub(crate) fn is_ground(&self, ty: Type) -> bool {
        self.types[ty.0 as usize].2
    }

    /// The domain and range of a function type.
    pub(crate) fn arrow(&self, ty: Type) -> Option<(Type, Type)> {
        if let Shape::Arrow(from, to) = self[ty] { Some((from, to)) } else { None }
    }

    /// The types of all the arguments that it takes, and of the result.
    pub(crate) fn uncurried(&self, mut ty: Type) -> (Vec<Type>, Type) {
        let mut arguments = Vec::new();
        while let Some((from, to)) = self.arrow(ty) {
            arguments.push(from);
            ty = to;
        }
        (arguments, ty)
    }

    /// Replaces each type variable by its image.
    pub(crate) fn substitute(&mut self, ty: Type, images: &[Type]) -> Type {
        match self[ty].clone() {
            _ if self.is_ground(ty) => ty,
            Shape::Variable(index) => images[index],
            Shape::Arrow(from, to) => {
                let shape = Shape::Arrow(self.substitute(from, images), self.substitute(to, images));
                self.intern(shape)
            }
            Shape::Applied(symbol, arguments) => {
                let arguments = arguments.iter().map(|&argument| self.substitute(argument, images)).collect();
                self.intern(Shape::Applied(symbol, arguments))
            }
        }
    }

    /// Extends `images` so that they turn `pattern` into `ty`, if that can be done.
    pub(crate) fn matches(&self, pattern: Type, ty: Type, images: &mut [Option<Type>]) -> bool {
        match (&self[pattern], &self[ty]) {
            _ if self.is_ground(pattern) => pattern == ty,
            (Shape::Variable(index), _) => *images[*index].get_or_insert(ty) == ty,
            (Shape::Arrow(a, b), Shape::Arrow(c, d)) => {
                self.matches(*a, *c, images) && self.matches(*b, *d, images)
            }
            (Shape::Applied(f, left), Shape::Applied(g, right)) => {
                f == g && left.iter().zip(&**right).all(|(&a, &b)| self.matches(a, b, images))
            }
            _ => false,
        }
    }
}

impl Index<Type> for Signature {
    type Output = Shape;

    fn index(&self, ty: Type) -> &Shape {
        &self.types[ty.0 as usize].0
    }
}

impl Index<Symbol> for Signature {
    type Output = Declaration;

    fn index(&self, symbol: Symbol) -> &Declaration {
        &self.symbols[symbol.0 as usize]
    }
}
