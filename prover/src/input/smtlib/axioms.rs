//! The first-order axioms of arrays and datatypes. Each depends on the declaration of its sort alone.
//!
//! ```text
//! selection       s_i(c(x_1, .., x_n)) = x_i             so c is injective
//! distinctness    c(x..) != d(y..)
//! exhaustiveness  x = c(s_1(x), .., s_n(x)) | ..
//! acyclicity      x_i < c(x..),   z < x_i => z < c(x..),   ~ x < x      for a new <, and not for codatatypes
//!
//! read over write store(a, i, e)[i] = e,   i = j | store(a, i, e)[j] = a[j],   const(e)[i] = e
//! extensionality  (! i: a[i] = b[i]) => a = b
//! ```

use formats::smtlib::{Array, Constructor, Declaration, Function, Op, Sort, Structure, Term, Terms, Words};
use rustc_hash::{FxHashMap, FxHashSet};

/// More constructors are told apart by a number, rather than in pairs.
const MOST_PAIRED: usize = 40;
/// Acyclicity takes an axiom for each field and each sort of the cycle. It is left out if a sort would have more.
const MOST_ACYCLIC: usize = 400;

struct Axioms<'a> {
    terms: &'a mut Terms,
    words: Words,
    formulae: Vec<Term>,
    /// By the sorts of the part and of the whole.
    subterm: FxHashMap<[Sort; 2], Function>,
}

/// The axioms for the sorts of these formulae, and whether they say all that there is to say.
pub(super) fn of(terms: &mut Terms, formulae: impl Iterator<Item = Term>) -> (Vec<Term>, bool) {
    let all = terms.within(formulae);
    let ops = FxHashSet::from_iter(all.iter().map(|&term| terms.op(term)));
    let sorts = terms.sorts_within(all.iter().map(|&term| terms.sort(term)));
    let (mut axioms, mut is_exact) = (
        Axioms { words: Words::new(terms), terms, formulae: Vec::new(), subterm: FxHashMap::default() },
        true,
    );
    for sort in sorts {
        match axioms.terms.structure(sort).clone() {
            Structure::Free => {}
            Structure::Array(array) => {
                is_exact = false;
                axioms.array(sort, array, ops.contains(&Op::Apply(array.constant)));
            }
            Structure::Datatype { constructors, .. } => {
                let cycle = axioms.terms.cycle(sort);
                is_exact &= cycle.is_empty();
                axioms.datatype(sort, &constructors);
                axioms.acyclicity(sort, &constructors, cycle);
            }
        }
    }
    (axioms.formulae, is_exact)
}

impl Axioms<'_> {
    fn state(&mut self, variables: &[Term], body: Term) {
        self.formulae.push(self.terms.forall(variables, body));
    }

    fn equate(&mut self, variables: &[Term], left: Term, right: Term) {
        let equation = self.terms.formula(Op::Equal, &[left, right]);
        self.state(variables, equation);
    }

    fn array(&mut self, sort: Sort, array: Array, has_constant: bool) {
        let sorts = [sort, sort, array.index, array.index, array.element];
        let [a, b, i, j, e] = sorts.map(|sort| self.terms.variable(sort));
        let (stored, constant) =
            (self.terms.apply(array.store, &[a, i, e]), self.terms.apply(array.constant, &[e]));
        let [here, there, old, other, anywhere] = [[stored, i], [stored, j], [a, j], [b, j], [constant, i]]
            .map(|it| self.terms.apply(array.select, &it));
        let [same_index, kept, agree, same] =
            [[i, j], [there, old], [old, other], [a, b]].map(|it| self.terms.formula(Op::Equal, &it));
        let (elsewhere, everywhere) =
            (self.terms.formula(Op::Or, &[same_index, kept]), self.terms.forall(&[j], agree));
        let extensionality = self.terms.implies(&[everywhere], same);
        self.equate(&[a, i, e], here, e);
        self.state(&[a, i, j, e], elsewhere);
        self.state(&[a, b], extensionality);
        if has_constant {
            self.equate(&[i, e], anywhere, e);
        }
    }

    /// A constructor on new variables.
    fn generic(&mut self, constructor: &Constructor) -> (Vec<Term>, Term) {
        let fields = self.terms.variables(constructor.function);
        let built = self.terms.apply(constructor.function, &fields);
        (fields, built)
    }

    fn datatype(&mut self, sort: Sort, constructors: &[Constructor]) {
        let generic = Vec::from_iter(constructors.iter().map(|it| self.generic(it)));
        let numbering =
            Declaration { name: self.words.numbering(sort), arguments: vec![sort], result: Sort::Int };
        let numbering = (constructors.len() > MOST_PAIRED).then(|| self.terms.declare(numbering));
        for (at, (fields, built)) in generic.iter().enumerate() {
            for (&selector, &field) in constructors[at].selectors.iter().zip(fields) {
                let selected = self.terms.apply(selector, &[*built]);
                self.equate(fields, selected, field);
            }
            if let Some(numbering) = numbering {
                let (left, right) =
                    (self.terms.apply(numbering, &[*built]), self.terms.numeral(at.into(), Sort::Int));
                self.equate(fields, left, right);
                continue;
            }
            for (others, other) in &generic[..at] {
                let equation = self.terms.formula(Op::Equal, &[*built, *other]);
                let differ = self.terms.formula(Op::Not, &[equation]);
                self.state(&[&fields[..], others].concat(), differ);
            }
        }
        let value = self.terms.variable(sort);
        let cases = Vec::from_iter(constructors.iter().map(|it| self.terms.is_built_with(it, value)));
        let some = self.terms.formula(Op::Or, &cases);
        self.state(&[value], some);
    }

    fn below(&mut self, part: Term, whole: Term) -> Term {
        let sorts = [part, whole].map(|it| self.terms.sort(it));
        let declaration =
            || Declaration { name: self.words.subterm(sorts), arguments: sorts.into(), result: Sort::Bool };
        let predicate = *self.subterm.entry(sorts).or_insert_with(|| self.terms.declare(declaration()));
        self.terms.apply(predicate, &[part, whole])
    }

    fn acyclicity(&mut self, sort: Sort, constructors: &[Constructor], mut cycle: Vec<Sort>) {
        cycle.retain(|&it| self.terms.is_inductive(it));
        if !cycle.contains(&sort) || self.terms.parts(sort).len() * cycle.len() > MOST_ACYCLIC {
            return;
        }
        for constructor in constructors {
            let (fields, built) = self.generic(constructor);
            for &field in &fields {
                if !cycle.contains(&self.terms.sort(field)) {
                    continue;
                }
                let direct = self.below(field, built);
                self.state(&fields, direct);
                for &inner in &cycle {
                    let part = self.terms.variable(inner);
                    let (premise, conclusion) = (self.below(part, field), self.below(part, built));
                    let step = self.terms.implies(&[premise], conclusion);
                    self.state(&[&fields[..], &[part]].concat(), step);
                }
            }
        }
        let value = self.terms.variable(sort);
        let circular = self.below(value, value);
        let irreflexive = self.terms.formula(Op::Not, &[circular]);
        self.state(&[value], irreflexive);
    }
}
