//! The values of datatypes and arrays. Each goes by a number, and the number 0 is a smallest value of its sort.

use std::collections::BTreeMap;

use formats::smtlib::{Function, Sort, Structure, Term, Terms};
use rustc_hash::FxHashMap;

use crate::number::Rational;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Tree {
    /// A constructor on its fields.
    Built(Function, Vec<Rational>),
    /// The element that an array has nearly everywhere, and the others by their index.
    Array(Rational, BTreeMap<Rational, Rational>),
}

#[derive(Default)]
pub(super) struct Trees {
    numbers: FxHashMap<Sort, FxHashMap<Tree, Rational>>,
    trees: FxHashMap<(Sort, Rational), Tree>,
}

impl Trees {
    /// Whether the sort has a finite value. No other method may be called for a sort before this one.
    pub(super) fn open(&mut self, terms: &Terms, sort: Sort) -> bool {
        let mut open = if self.is_open(terms, sort) { Vec::new() } else { terms.sorts_within([sort]) };
        open.retain(|&it| !self.is_open(terms, it));
        while let Some((at, tree)) =
            open.iter().enumerate().rev().find_map(|(at, &it)| Some((at, self.smallest(terms, it)?)))
        {
            self.number(open.remove(at), tree);
        }
        self.is_open(terms, sort)
    }

    fn is_open(&self, terms: &Terms, sort: Sort) -> bool {
        matches!(terms.structure(sort), Structure::Free) || self.numbers.contains_key(&sort)
    }

    fn smallest(&self, terms: &Terms, sort: Sort) -> Option<Tree> {
        if let Structure::Array(array) = terms.structure(sort) {
            return self.is_open(terms, array.element).then(|| Tree::Array(Rational::ZERO, BTreeMap::new()));
        }
        let all = terms
            .constructors(sort)
            .iter()
            .map(|it| (it.function, &terms.declaration(it.function).arguments));
        let ready = all.filter(|(_, fields)| fields.iter().all(|&field| self.is_open(terms, field)));
        let (constructor, fields) = ready.min_by_key(|(_, fields)| fields.len())?;
        Some(Tree::Built(constructor, vec![Rational::ZERO; fields.len()]))
    }

    pub(super) fn number(&mut self, sort: Sort, tree: Tree) -> Rational {
        let numbers = self.numbers.entry(sort).or_default();
        let next = Rational::from(numbers.len() as i64);
        let number = numbers.entry(tree).or_insert_with_key(|tree| {
            self.trees.insert((sort, next.clone()), tree.clone());
            next
        });
        number.clone()
    }

    /// None for a sort without structure.
    pub(super) fn get(&self, sort: Sort, number: &Rational) -> Option<&Tree> {
        self.trees.get(&(sort, number.clone()))
    }

    /// The number of an array, in a form that no other array shares unless its index sort is a finite datatype.
    pub(super) fn array(
        &mut self,
        [sort, index]: [Sort; 2],
        mut usual: Rational,
        mut others: BTreeMap<Rational, Rational>,
    ) -> Rational {
        if index == Sort::Bool {
            others.entry(true.into()).or_insert_with(|| usual.clone());
            usual = others.remove(&Rational::ZERO).unwrap_or(usual);
        }
        others.retain(|_, element| *element != usual);
        self.number(sort, Tree::Array(usual, others))
    }

    /// The value of an application of `function`, if the theories fix it.
    pub(super) fn operate(
        &mut self,
        terms: &Terms,
        term: Term,
        function: Function,
        args: &[Rational],
    ) -> Option<Rational> {
        let (sort, inner) = (terms.sort(term), terms.sort(*terms.arguments(term).first().unwrap_or(&term)));
        if terms.constructors(sort).iter().any(|it| it.function == function) {
            return Some(self.number(sort, Tree::Built(function, args.into())));
        }
        if let Structure::Array(array) = terms.structure(sort)
            && function == array.constant
        {
            return Some(self.array([sort, array.index], args[0].clone(), BTreeMap::new()));
        }
        match (self.get(inner, args.first()?)?, terms.structure(inner)) {
            (Tree::Array(usual, others), Structure::Array(array)) if function == array.select => {
                Some(others.get(&args[1]).unwrap_or(usual).clone())
            }
            (Tree::Array(usual, others), Structure::Array(array)) if function == array.store => {
                let (usual, mut others) = (usual.clone(), others.clone());
                others.insert(args[1].clone(), args[2].clone());
                Some(self.array([sort, array.index], usual, others))
            }
            (Tree::Built(built, fields), _) => {
                let constructor = terms.constructors(inner).iter().find(|it| it.function == *built)?;
                Some(fields[constructor.selectors.iter().position(|&it| it == function)?].clone())
            }
            _ => None,
        }
    }
}
