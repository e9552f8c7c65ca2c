//! Shared terms, with their sorts and functions.

use std::hash::BuildHasher;
use std::ops::Range;

use dashu_ratio::RBig;
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// The sort of a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// Truth values.
    Bool,
    /// Integers.
    Int,
    /// Real numbers.
    Real,
    /// Any other, numbered from 0. It has a [`Structure`].
    Declared(u32),
}

/// What the values of a sort are made of.
#[derive(Clone, Debug)]
pub enum Structure {
    /// Of nothing: the sort is declared, or is `Bool` or a sort of numbers.
    Free,
    /// They are all functions from one sort to another.
    Array(Array),
    /// They are trees.
    Datatype {
        /// At least one.
        constructors: Vec<Constructor>,
        /// Whether only the finite trees are values. A codatatype has the infinite ones too.
        is_inductive: bool,
    },
}

/// The parts and functions of a sort of arrays.
#[derive(Clone, Copy, Debug)]
pub struct Array {
    /// The sort of the positions.
    pub index: Sort,
    /// The sort of the values there.
    pub element: Sort,
    /// Of an array and an index.
    pub select: Function,
    /// Of an array, an index and an element.
    pub store: Function,
    /// Of an element, which the array has everywhere.
    pub constant: Function,
}

/// One way to make a value of a datatype.
#[derive(Clone, Debug)]
pub struct Constructor {
    /// Of the fields.
    pub function: Function,
    /// One for each field. On a value of another constructor, it is some function of that value.
    pub selectors: Vec<Function>,
}

/// A term in [`Terms`]. It is greater than its arguments, and equal terms are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(u32);

impl Term {
    /// A dense number, below [`Terms::count`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A declared function or constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Function(pub(super) u32);

/// Stands for a number, which [`Terms::number`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number(u32);

/// What a script says of a [`Function`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// Without bars.
    pub name: String,
    /// None for a constant.
    pub arguments: Vec<Sort>,
    /// The sort of its applications.
    pub result: Sort,
}

/// The top of a term. Bindings and definitions are expanded, and the other operators of the standard are written
/// with these. The numeric arguments of one operator have one sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// `true` or `false`.
    Truth(bool),
    /// An `Int` or a `Real`, perhaps negative.
    Number(Number),
    /// A declared function on its arguments, or a declared constant. The functions of a [`Structure`] are such.
    Apply(Function),
    /// Stands for what the innermost quantifier that has it binds.
    Variable(u32),
    /// Of one or more variables, and then a formula.
    Forall,
    /// Likewise.
    Exists,
    /// Only in a [`Model`](super::Model): the argument at this position, from 0.
    Parameter(u32),
    /// Only in a [`Model`](super::Model): an element of a declared sort. Different numbers are different elements.
    Element(u32),
    /// Of one argument.
    Not,
    /// Of any number.
    And,
    /// Of any number.
    Or,
    /// Of two, of any one sort.
    Equal,
    /// Of three or more, of any one sort.
    Distinct,
    /// Of a condition and two terms of any one sort.
    Ite,
    /// `<=`, of two.
    AtMost,
    /// `<`, of two.
    Less,
    /// Of one.
    Negate,
    /// Of one or more.
    Add,
    /// Of one or more.
    Multiply,
    /// `/`, of two reals. By zero it is some function of the dividend, as are the next two.
    Divide,
    /// Of two integers, so that the remainder is not negative.
    Div,
    /// That remainder.
    Mod,
    /// Of one.
    Abs,
    /// Of an integer.
    ToReal,
    /// The floor of a real.
    ToInt,
    /// Of a real.
    IsInt,
}

#[derive(Clone, Debug)]
struct Node {
    op: Op,
    sort: Sort,
    arguments: Range<u32>,
    is_plain: bool,
    /// Whether it is made of numerals alone.
    is_fixed: bool,
    is_nonlinear: bool,
    has_parameter: bool,
}

/// The arena of a script's terms.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    nodes: Vec<Node>,
    arguments: Vec<Term>,
    table: HashTable<(u32, Term)>,
    numbers: Vec<RBig>,
    numbering: FxHashMap<RBig, Number>,
    pub(super) functions: Vec<Declaration>,
    pub(super) sorts: Vec<(String, Structure)>,
    pub(super) patterns: FxHashMap<Term, Vec<Box<[Term]>>>,
}

impl Terms {
    /// How many terms there are.
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// All terms, each after its arguments.
    pub fn iter(&self) -> impl Iterator<Item = Term> + use<> {
        (0..self.nodes.len() as u32).map(Term)
    }

    /// The top of a term.
    pub fn op(&self, term: Term) -> Op {
        self.nodes[term.index()].op
    }

    /// The arguments of a term.
    pub fn arguments(&self, term: Term) -> &[Term] {
        let Range { start, end } = self.nodes[term.index()].arguments;
        &self.arguments[start as usize..end as usize]
    }

    /// The sort of a term.
    pub fn sort(&self, term: Term) -> Sort {
        self.nodes[term.index()].sort
    }

    /// The terms of each `:pattern` that the script gives the body of a quantifier.
    pub fn patterns(&self, body: Term) -> &[Box<[Term]>] {
        self.patterns.get(&body).map_or(&[], Vec::as_slice)
    }

    /// The value of an [`Op::Number`].
    pub fn number(&self, number: Number) -> &RBig {
        &self.numbers[number.0 as usize]
    }

    /// The name and sorts of a function.
    pub fn declaration(&self, function: Function) -> &Declaration {
        &self.functions[function.0 as usize]
    }

    /// A sort as a script writes it.
    pub fn sort_name(&self, sort: Sort) -> &str {
        match sort {
            Sort::Bool => "Bool",
            Sort::Int => "Int",
            Sort::Real => "Real",
            Sort::Declared(number) => &self.sorts[number as usize].0,
        }
    }

    /// What the values of a sort are made of.
    pub fn structure(&self, sort: Sort) -> &Structure {
        if let Sort::Declared(number) = sort { &self.sorts[number as usize].1 } else { &Structure::Free }
    }

    /// Those of a datatype. Other sorts have none.
    pub fn constructors(&self, sort: Sort) -> &[Constructor] {
        if let Structure::Datatype { constructors, .. } = self.structure(sort) { constructors } else { &[] }
    }

    /// The sorts of the fields of a datatype, or of the indexes and elements of an array.
    pub fn parts(&self, sort: Sort) -> Vec<Sort> {
        let fields = self.constructors(sort).iter().flat_map(|it| &self.declaration(it.function).arguments);
        match self.structure(sort) {
            Structure::Array(array) => vec![array.index, array.element],
            _ => fields.copied().collect(),
        }
    }

    /// The roots, their [`parts`](Self::parts), and so on, each once.
    pub fn sorts_within(&self, roots: impl IntoIterator<Item = Sort>) -> Vec<Sort> {
        let (mut seen, mut open, mut all) = (FxHashSet::default(), Vec::from_iter(roots), Vec::new());
        while let Some(sort) = open.pop() {
            if seen.insert(sort) {
                all.push(sort);
                open.extend(self.parts(sort));
            }
        }
        all
    }

    /// Whether it is a datatype, and no codatatype.
    pub fn is_inductive(&self, sort: Sort) -> bool {
        matches!(self.structure(sort), Structure::Datatype { is_inductive: true, .. })
    }

    /// The sorts that are made of this one, and that it is made of. There are none unless it is recursive.
    pub fn cycle(&self, sort: Sort) -> Vec<Sort> {
        let mut inner = self.sorts_within(self.parts(sort));
        let mut wholes = FxHashMap::<Sort, Vec<Sort>>::default();
        for &whole in &inner {
            self.parts(whole).into_iter().for_each(|part| wholes.entry(part).or_default().push(whole));
        }
        let (mut outer, mut open) = (FxHashSet::default(), vec![sort]);
        while let Some(part) = open.pop() {
            open.extend(wholes.remove(&part).into_iter().flatten().filter(|&whole| outer.insert(whole)));
        }
        inner.retain(|it| outer.contains(it));
        inner
    }

    /// The roots and all terms within them, each once and after its arguments. Terms nest without limit, so walk
    /// this list rather than recurse.
    pub fn within(&self, roots: impl IntoIterator<Item = Term>) -> Vec<Term> {
        self.reach(roots, |_| true)
    }

    /// As [`within`](Self::within), but only through the terms that are `wanted`.
    pub fn reach(&self, roots: impl IntoIterator<Item = Term>, wanted: impl Fn(Term) -> bool) -> Vec<Term> {
        let (mut seen, mut open, mut all) = (FxHashSet::default(), Vec::from_iter(roots), Vec::new());
        while let Some(term) = open.pop() {
            if wanted(term) && seen.insert(term) {
                all.push(term);
                open.extend(self.arguments(term));
            }
        }
        all.sort_unstable();
        all
    }

    /// Whether there is no variable, array or value of a datatype within the term.
    pub fn is_plain(&self, term: Term) -> bool {
        self.nodes[term.index()].is_plain
    }

    /// Whether two unknowns are multiplied within the term, or something is divided by one.
    pub fn is_nonlinear(&self, term: Term) -> bool {
        self.nodes[term.index()].is_nonlinear
    }

    pub(super) fn has_parameter(&self, term: Term) -> bool {
        self.nodes[term.index()].has_parameter
    }

    /// A new function or constant.
    pub fn declare(&mut self, declaration: Declaration) -> Function {
        self.functions.push(declaration);
        Function(self.functions.len() as u32 - 1)
    }

    pub(super) fn declare_sort(&mut self, name: &str) -> Sort {
        self.sorts.push((name.into(), Structure::Free));
        Sort::Declared(self.sorts.len() as u32 - 1)
    }

    pub(super) fn set_structure(&mut self, sort: Sort, structure: Structure) {
        if let Sort::Declared(number) = sort {
            self.sorts[number as usize].1 = structure;
        }
    }

    /// The term for a number, which must be an integer if the sort is.
    pub fn numeral(&mut self, value: RBig, sort: Sort) -> Term {
        let number = *self.numbering.entry(value).or_insert_with_key(|value| {
            self.numbers.push(value.clone());
            Number(self.numbers.len() as u32 - 1)
        });
        self.make(Op::Number(number), &[], sort)
    }

    /// The term with this top, arguments and sort. They must fit each other as [`Op`] says, which is not checked.
    pub fn make(&mut self, op: Op, arguments: &[Term], sort: Sort) -> Term {
        let hash = FxBuildHasher.hash_one((op, arguments, sort)) as u32;
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_it = |&(other, term): &(u32, Term)| {
            other == hash
                && self.op(term) == op
                && self.sort(term) == sort
                && self.arguments(term) == arguments
        };
        if let Some(&(_, term)) = self.table.find(spread(hash), is_it) {
            return term;
        }
        let (term, start) = (Term(self.nodes.len() as u32), self.arguments.len() as u32);
        self.arguments.extend(arguments);
        let unknowns = |parts: &[Term]| parts.iter().filter(|it| !self.nodes[it.index()].is_fixed).count();
        let (is_fixed, is_nonlinear) = match op {
            Op::Multiply => (unknowns(arguments) == 0, unknowns(arguments) > 1),
            Op::Divide | Op::Div | Op::Mod => (unknowns(arguments) == 0, unknowns(&arguments[1..]) > 0),
            Op::Number(_) | Op::Negate | Op::Add | Op::ToReal => (unknowns(arguments) == 0, false),
            _ => (false, false),
        };
        self.nodes.push(Node {
            is_fixed,
            is_nonlinear: is_nonlinear || arguments.iter().any(|&it| self.is_nonlinear(it)),
            op,
            sort,
            arguments: start..self.arguments.len() as u32,
            is_plain: !matches!(op, Op::Variable(_))
                && matches!(self.structure(sort), Structure::Free)
                && arguments.iter().all(|&it| self.is_plain(it)),
            has_parameter: matches!(op, Op::Parameter(_))
                || arguments.iter().any(|&it| self.has_parameter(it)),
        });
        self.table.insert_unique(spread(hash), (hash, term), |entry| spread(entry.0));
        term
    }
}
