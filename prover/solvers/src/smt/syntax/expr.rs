//! Shared expressions, kept as polynomials.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Declaration, Function, Meaning, Sort};
use crate::number::{Linear, Rational};

/// An expression in [`Exprs`]. It comes after its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Expr(u32);

impl Expr {
    /// The atom that never holds.
    pub const FALSE: Expr = Expr(0);
    /// The atom that always holds.
    pub const TRUE: Expr = Expr(1);
    /// The numeral 0.
    pub const ZERO: Expr = Expr(2);

    /// A dense number, below [`Exprs::count`].
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The expression with this number.
    pub fn from_index(index: usize) -> Expr {
        Expr(index as u32)
    }
}

/// The top of an expression.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A variable, by its index.
    Variable(u32, Sort),
    /// A numeral is a sum without terms.
    Sum(Arc<Linear<Expr>>),
    /// A function on its arguments, or a constant.
    Apply(Function, Arc<[Expr]>),
}

#[derive(Debug)]
struct Node {
    shape: Shape,
    sort: Sort,
    ground: bool,
}

/// Products of sums are multiplied out up to so many terms.
const EXPANSION: usize = 256;
/// Products of products are flattened up to so many factors.
const DEGREE: usize = 32;
/// Numbers that are both longer are not multiplied, or repeated squaring would outrun every budget.
const MOST_BITS: usize = 1 << 16;

/// The arena of expressions, with their functions. An expression has the least sort that its form guarantees.
#[derive(Debug)]
pub struct Exprs {
    functions: Vec<Declaration>,
    builtins: FxHashMap<(Meaning, Sort), Function>,
    nodes: Vec<Node>,
    table: FxHashMap<Shape, Expr>,
    /// Work that is not charged yet.
    pub work: u64,
}

impl Default for Exprs {
    fn default() -> Self {
        let (builtins, table) = Default::default();
        let mut exprs = Exprs { functions: Vec::new(), builtins, nodes: Vec::new(), table, work: 0 };
        exprs.constant(Sort::Boolean);
        exprs.constant(Sort::Boolean);
        exprs.number(Rational::ZERO);
        exprs
    }
}

impl Exprs {
    /// A new free function.
    pub fn declare(&mut self, arguments: &[Sort], result: Sort) -> Function {
        self.functions.push(Declaration { meaning: Meaning::Free, arguments: arguments.into(), result });
        Function(self.functions.len() as u32 - 1)
    }

    /// The function of this meaning on arguments of this sort.
    pub fn builtin(&mut self, meaning: Meaning, sort: Sort) -> Function {
        *self.builtins.entry((meaning, sort)).or_insert_with(|| {
            let result = match meaning {
                Meaning::Floor | Meaning::Round => Sort::Integer,
                Meaning::IsRational => Sort::Boolean,
                Meaning::ToRational => Sort::Rational,
                Meaning::Ratio => sort.max(Sort::Rational),
                _ => sort,
            };
            let arguments = vec![sort; 1 + usize::from(meaning.is_division())].into();
            self.functions.push(Declaration { meaning, arguments, result });
            Function(self.functions.len() as u32 - 1)
        })
    }

    /// All that are declared or built in so far.
    pub fn functions(&self) -> impl Iterator<Item = Function> + Clone + use<> {
        (0..self.functions.len() as u32).map(Function)
    }

    /// The meaning and sorts of a function.
    #[inline]
    pub fn declaration(&self, function: Function) -> &Declaration {
        &self.functions[function.index()]
    }

    /// The number of expressions.
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// The top of an expression.
    #[inline]
    pub fn shape(&self, expr: Expr) -> &Shape {
        &self.nodes[expr.index()].shape
    }

    /// The sort of an expression.
    #[inline]
    pub fn sort(&self, expr: Expr) -> Sort {
        self.nodes[expr.index()].sort
    }

    /// Whether it has no variable.
    #[inline]
    pub fn is_ground(&self, expr: Expr) -> bool {
        self.nodes[expr.index()].ground
    }

    /// Its function and arguments, if it is an application.
    #[inline]
    pub fn application(&self, expr: Expr) -> Option<(Function, &[Expr])> {
        if let Shape::Apply(function, args) = self.shape(expr) { Some((*function, args)) } else { None }
    }

    /// The meaning of its function, if it is an application.
    pub fn meaning(&self, expr: Expr) -> Option<Meaning> {
        self.application(expr).map(|(function, _)| self.declaration(function).meaning)
    }

    /// Its value, if it is a numeral.
    pub fn numeral(&self, expr: Expr) -> Option<&Rational> {
        match self.shape(expr) {
            Shape::Sum(sum) if sum.terms.is_empty() => Some(&sum.constant),
            _ => None,
        }
    }

    /// The arguments of an application, or the terms of a sum.
    pub fn parts(&self, expr: Expr) -> SmallVec<[Expr; 4]> {
        match self.shape(expr) {
            Shape::Variable(..) => SmallVec::new(),
            Shape::Sum(sum) => sum.terms.iter().map(|term| term.0).collect(),
            Shape::Apply(_, args) => SmallVec::from_slice(args),
        }
    }

    /// The roots and all within them, each once, ascending.
    pub fn within(&self, roots: impl IntoIterator<Item = Expr>) -> Vec<Expr> {
        let (mut seen, mut open) = (FxHashSet::default(), Vec::from_iter(roots));
        while let Some(expr) = open.pop() {
            if seen.insert(expr) {
                open.extend(self.parts(expr));
            }
        }
        let mut all = Vec::from_iter(seen);
        all.sort_unstable();
        all
    }

    /// The factors of a product, or else the expression itself.
    pub fn factors(&self, expr: Expr) -> SmallVec<[Expr; 4]> {
        if self.meaning(expr) == Some(Meaning::Product) {
            self.parts(expr)
        } else {
            [expr].into_iter().collect()
        }
    }

    /// A numeric expression as a sum.
    pub fn linear(&self, expr: Expr) -> Arc<Linear<Expr>> {
        match self.shape(expr) {
            Shape::Sum(sum) => sum.clone(),
            _ => Arc::new(Linear::of(expr)),
        }
    }

    fn intern(&mut self, shape: Shape) -> Expr {
        self.work += 15;
        if let Some(&expr) = self.table.get(&shape) {
            return expr;
        }
        self.work += 20;
        let of_number = |number: &Rational| if number.is_integer() { Sort::Integer } else { Sort::Rational };
        let (sort, ground) = match &shape {
            Shape::Variable(_, sort) => (*sort, false),
            Shape::Sum(sum) => {
                sum.terms.iter().fold((of_number(&sum.constant), true), |so_far, (leaf, factor)| {
                    (so_far.0.max(self.sort(*leaf)).max(of_number(factor)), so_far.1 && self.is_ground(*leaf))
                })
            }
            Shape::Apply(function, args) => {
                (self.declaration(*function).result, args.iter().all(|&arg| self.is_ground(arg)))
            }
        };
        let expr = Expr(self.nodes.len() as u32);
        self.nodes.push(Node { shape: shape.clone(), sort, ground });
        self.table.insert(shape, expr);
        expr
    }

    /// The variable of this index and sort.
    pub fn variable(&mut self, index: usize, sort: Sort) -> Expr {
        self.intern(Shape::Variable(index as u32, sort))
    }

    /// A new free constant.
    pub fn constant(&mut self, sort: Sort) -> Expr {
        let function = self.declare(&[], sort);
        self.apply(function, &[])
    }

    /// The numeral of this value.
    pub fn number(&mut self, constant: Rational) -> Expr {
        self.sum(constant.into())
    }

    /// The expression of a sum whose terms are no sums.
    pub fn sum(&mut self, sum: Linear<Expr>) -> Expr {
        self.work += sum.constant.cost() + sum.terms.iter().map(|term| 3 * term.1.cost()).sum::<u64>();
        match &sum.terms[..] {
            [(only, factor)] if *factor == Rational::ONE && sum.constant.is_zero() => *only,
            _ => self.intern(Shape::Sum(Arc::new(sum))),
        }
    }

    /// The constant plus these multiples of any numeric expressions.
    pub fn combine(&mut self, parts: &[(Expr, Rational)], mut constant: Rational) -> Expr {
        let mut terms = Vec::with_capacity(parts.len());
        for (part, factor) in parts {
            if let Shape::Sum(sum) = self.shape(*part) {
                terms.extend(sum.terms.iter().map(|(leaf, coefficient)| (*leaf, coefficient * factor)));
                constant += &(&sum.constant * factor);
            } else {
                terms.push((*part, factor.clone()));
            }
        }
        self.sum(Linear::collect(terms, constant))
    }

    /// `left + right`.
    pub fn add(&mut self, left: Expr, right: Expr) -> Expr {
        self.combine(&[(left, Rational::ONE), (right, Rational::ONE)], Rational::ZERO)
    }

    /// `left - right`.
    pub fn subtract(&mut self, left: Expr, right: Expr) -> Expr {
        self.combine(&[(left, Rational::ONE), (right, Rational::MINUS_ONE)], Rational::ZERO)
    }

    /// `expr + offset`.
    pub fn shift(&mut self, expr: Expr, offset: Rational) -> Expr {
        self.combine(&[(expr, Rational::ONE)], offset)
    }

    /// `expr * factor`.
    pub fn scale(&mut self, expr: Expr, factor: Rational) -> Expr {
        self.combine(&[(expr, factor)], Rational::ZERO)
    }

    /// `-expr`.
    pub fn negate(&mut self, expr: Expr) -> Expr {
        self.scale(expr, Rational::MINUS_ONE)
    }

    /// What `leaf` is where `sum` is zero, if it is one of its terms.
    pub fn solve(&mut self, sum: Expr, leaf: Expr) -> Option<Expr> {
        let factor = &Rational::MINUS_ONE / self.linear(sum).coefficient(&leaf)?;
        Some(self.combine(&[(sum, factor), (leaf, Rational::ONE)], Rational::ZERO))
    }

    /// `left * right`, multiplied out unless that is too large.
    pub fn multiply(&mut self, left: Expr, right: Expr) -> Expr {
        let (a, b) = (self.linear(left), self.linear(right));
        if a.terms.len() * b.terms.len() > EXPANSION || a.bits().min(b.bits()) > MOST_BITS {
            return self.monomial(&[left, right]);
        }
        let mut parts = vec![(left, b.constant.clone()), (right, a.constant.clone())];
        for (x, of_x) in &a.terms {
            for (y, of_y) in &b.terms {
                let mut factors = self.factors(*x);
                factors.extend(self.factors(*y));
                let monomial = if factors.len() > DEGREE { &[*x, *y] } else { &factors[..] };
                parts.push((self.monomial(monomial), of_x * of_y));
            }
        }
        self.combine(&parts, -&(&a.constant * &b.constant))
    }

    /// The product of the factors as they are.
    pub fn monomial(&mut self, factors: &[Expr]) -> Expr {
        let Some(sort) = factors.iter().map(|&factor| self.sort(factor)).max() else {
            return self.number(Rational::ONE);
        };
        if let [only] = factors {
            return *only;
        }
        let mut factors = factors.to_vec();
        factors.sort_unstable();
        let product = self.builtin(Meaning::Product, sort);
        self.intern(Shape::Apply(product, factors.into()))
    }

    /// The greatest integer that is not above it.
    pub fn floor(&mut self, expr: Expr) -> Expr {
        self.operate(Meaning::Floor, Sort::Real, &[expr])
    }

    /// The least integer that is not below it.
    pub fn ceiling(&mut self, expr: Expr) -> Expr {
        let negated = self.negate(expr);
        let floor = self.floor(negated);
        self.negate(floor)
    }

    /// Applies the function of this meaning on arguments of this sort.
    pub fn operate(&mut self, meaning: Meaning, sort: Sort, args: &[Expr]) -> Expr {
        let function = self.builtin(meaning, sort);
        self.apply(function, args)
    }

    /// An application, evaluated as far as the arguments allow.
    pub fn apply(&mut self, function: Function, args: &[Expr]) -> Expr {
        let meaning = self.declaration(function).meaning;
        match meaning {
            Meaning::Free => {}
            Meaning::Product => {
                return args[1..].iter().fold(args[0], |so_far, &arg| self.multiply(so_far, arg));
            }
            Meaning::Floor | Meaning::Round if self.sort(args[0]) == Sort::Integer => return args[0],
            Meaning::IsRational if self.sort(args[0]) < Sort::Real => return Expr::TRUE,
            Meaning::ToRational if self.sort(args[0]) < Sort::Real => return args[0],
            Meaning::Ratio if self.numeral(args[1]).is_some_and(|divisor| !divisor.is_zero()) => {
                return self.scale(args[0], &Rational::ONE / &self.linear(args[1]).constant);
            }
            _ => {
                let numerals: Option<Vec<_>> = args.iter().map(|&arg| self.numeral(arg).cloned()).collect();
                if let Some(value) = numerals.and_then(|numerals| meaning.evaluate(&numerals)) {
                    return self.number(value);
                }
            }
        }
        self.intern(Shape::Apply(function, args.into()))
    }

    /// Rebuilds an expression from the images of its parts.
    pub fn map(&mut self, expr: Expr, mut image: impl FnMut(&mut Exprs, Expr) -> Expr) -> Expr {
        match self.shape(expr).clone() {
            Shape::Variable(..) => expr,
            Shape::Sum(sum) => {
                let parts: Vec<_> =
                    sum.terms.iter().map(|(leaf, factor)| (image(self, *leaf), factor.clone())).collect();
                self.combine(&parts, sum.constant.clone())
            }
            Shape::Apply(function, args) => {
                let args: SmallVec<[Expr; 4]> = args.iter().map(|&arg| image(self, arg)).collect();
                self.apply(function, &args)
            }
        }
    }

    /// Replaces each variable by the image at its index, whose sort it must include.
    pub fn substitute(&mut self, expr: Expr, images: &[Expr]) -> Expr {
        self.substitute_once(expr, images, &mut FxHashMap::default())
    }

    fn substitute_once(&mut self, expr: Expr, images: &[Expr], done: &mut FxHashMap<Expr, Expr>) -> Expr {
        if self.is_ground(expr) {
            expr
        } else if let Shape::Variable(index, sort) = *self.shape(expr) {
            assert!(sort.includes(self.sort(images[index as usize])), "an instance is ill sorted");
            images[index as usize]
        } else if let Some(&image) = done.get(&expr) {
            image
        } else {
            let image = self.map(expr, |exprs, part| exprs.substitute_once(part, images, done));
            done.insert(expr, image);
            image
        }
    }
}
