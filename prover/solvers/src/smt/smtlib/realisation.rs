//! From a model of the [reduction](super::reduction), in which datatypes and arrays are just elements, to one with real values.
//!
//! An element is what its constructor or its reads make it. One that has no constructor is a *loose end*, and any value will do
//! that keeps different elements apart. The smallest are tried first, and then ones whose heights lie ever further apart.

use std::collections::BTreeMap;

use formats::smtlib::{Array, Op, Sort, Structure, Term, Terms};
use rustc_hash::FxHashMap;

use super::model::{DEEPEST, Model};
use super::trees::{Tree, Trees};
use crate::number::Rational;

type Element = (Sort, Rational);

/// What the free model says of each element.
#[derive(Default)]
struct Sketch {
    trees: FxHashMap<Element, Tree>,
    /// What an array has where it is not read, if that follows from a constant array.
    usual: FxHashMap<Element, Rational>,
}

/// None if no values were found that satisfy the claims.
pub(super) fn realise(terms: &Terms, claims: &[Term], free: &Model) -> Option<Model> {
    let all = terms.within(claims.iter().copied());
    let mut sketch = Sketch::default();
    for sort in terms.sorts_within(all.iter().map(|&term| terms.sort(term))) {
        sketch.add(terms, sort, free);
    }
    [0, 1, sketch.trees.len() + 1].into_iter().find_map(|spacing| {
        let (trees, values) = Default::default();
        let mut realiser = Realiser { terms, sketch: &sketch, trees, values, height: 0, spacing };
        let offers = all.iter().map(|&it| Some((it, realiser.value(terms.sort(it), free.value(it), 0)?)));
        let offers: FxHashMap<Term, Rational> = offers.collect::<Option<_>>()?;
        Model::of(terms, claims, Some(realiser.trees), |term| offers.get(&term).cloned())
    })
}

impl Sketch {
    fn add(&mut self, terms: &Terms, sort: Sort, free: &Model) {
        for constructor in terms.constructors(sort) {
            for (fields, element) in free.table(Op::Apply(constructor.function)) {
                self.trees.insert((sort, element.clone()), Tree::Built(constructor.function, fields.clone()));
            }
        }
        let Structure::Array(array) = terms.structure(sort) else { return };
        for (point, value) in free.table(Op::Apply(array.select)) {
            let unread = || Tree::Array(Rational::ZERO, BTreeMap::new());
            if let Tree::Array(_, reads) = self.trees.entry((sort, point[0].clone())).or_insert_with(unread) {
                reads.insert(point[1].clone(), value.clone());
            }
        }
        let mut neighbours = FxHashMap::<&Rational, Vec<&Rational>>::default();
        for (point, stored) in free.table(Op::Apply(array.store)) {
            neighbours.entry(&point[0]).or_default().push(stored);
            neighbours.entry(stored).or_default().push(&point[0]);
        }
        let mut open = Vec::from_iter(free.table(Op::Apply(array.constant)).map(|(of, it)| (it, &of[0])));
        while let Some((element, usual)) = open.pop() {
            self.usual.entry((sort, element.clone())).or_insert_with(|| usual.clone());
            open.extend(neighbours.remove(element).into_iter().flatten().map(|next| (next, usual)));
        }
    }
}

struct Realiser<'a> {
    terms: &'a Terms,
    sketch: &'a Sketch,
    trees: Trees,
    values: FxHashMap<Element, Rational>,
    /// That of the last loose end, and how much higher the next is.
    height: usize,
    spacing: usize,
}

impl Realiser<'_> {
    fn value(&mut self, sort: Sort, element: &Rational, depth: usize) -> Option<Rational> {
        let (terms, key) = (self.terms, (sort, element.clone()));
        if let Some(value) = self.values.get(&key) {
            return Some(value.clone());
        }
        (depth < DEEPEST && self.trees.open(terms, sort)).then_some(())?;
        let value = match (terms.structure(sort), self.sketch.trees.get(&key)) {
            (Structure::Free, _) => return Some(key.1),
            (Structure::Array(array), _) => self.array(array, &key, depth)?,
            (_, Some(Tree::Built(constructor, fields))) => {
                let fields = terms.declaration(*constructor).arguments.iter().zip(fields);
                let fields = fields.map(|(&sort, field)| self.value(sort, field, depth + 1));
                let tree = Tree::Built(*constructor, fields.collect::<Option<_>>()?);
                self.trees.number(sort, tree)
            }
            _ => {
                self.height += self.spacing;
                (self.height < DEEPEST).then(|| self.tall(sort, &terms.cycle(sort), self.height))?
            }
        };
        self.values.insert(key, value.clone());
        Some(value)
    }

    fn array(&mut self, array: &Array, key: &Element, depth: usize) -> Option<Rational> {
        let (mut usual, mut others) = (Rational::ZERO, BTreeMap::new());
        if let Some(element) = self.sketch.usual.get(key) {
            usual = self.value(array.element, element, depth + 1)?;
        }
        if let Some(Tree::Array(_, reads)) = self.sketch.trees.get(key) {
            for (index, element) in reads {
                let index = self.value(array.index, index, depth + 1)?;
                others.insert(index, self.value(array.element, element, depth + 1)?);
            }
        }
        Some(self.trees.array([key.0, array.index], usual, others))
    }

    /// A value with a path of so many constructors through the `cycle` of its sort.
    fn tall(&mut self, sort: Sort, cycle: &[Sort], height: usize) -> Rational {
        let terms = self.terms;
        let step = terms.constructors(sort).iter().filter(|_| height > 0).find_map(|it| {
            let sorts = &terms.declaration(it.function).arguments;
            Some((it.function, sorts, sorts.iter().position(|field| cycle.contains(field))?))
        });
        let Some((constructor, sorts, at)) = step else { return Rational::ZERO };
        let mut fields = vec![Rational::ZERO; sorts.len()];
        fields[at] = self.tall(sorts[at], cycle, height - 1);
        self.trees.number(sort, Tree::Built(constructor, fields))
    }
}
