//! A model as formulae, in which each sort has a function that numbers its elements.

use std::collections::BTreeMap;

use super::Cell;
use super::region::{FAR, Value};
use crate::clauses::{Cnf, Structure};
use crate::logic::arithmetic::Operation;
use crate::logic::{Formula, Junctor, Literal, Origin, Quantifier, Sort, Symbol, Term, Terms};

struct Describer<'a> {
    terms: &'a mut Terms,
    landmarks: i32,
    numberings: BTreeMap<Sort, Symbol>,
}

pub(super) fn describe(cnf: &mut Cnf, cells: &[Cell], landmarks: i32) -> Structure {
    let signature = &mut cnf.terms.signature;
    let sorts = (0..signature.sort_count() as u32).map(Sort);
    let sorts = sorts.filter(|&sort| !sort.is_numeric() && sort != Sort::BOOLEAN);
    let numberings =
        BTreeMap::from_iter(sorts.map(|sort| (sort, signature.add(Origin::Element, &[Sort::INTEGER], sort))));
    let mut tables = BTreeMap::<Symbol, Vec<&Cell>>::new();
    for cell in cells.iter().filter(|cell| matches!(signature[cell.symbol].origin, Origin::Input(_))) {
        tables.entry(cell.symbol).or_default().push(cell);
    }
    let mut this = Describer { terms: &mut cnf.terms, landmarks, numberings: numberings.clone() };
    Structure {
        elements: numberings.keys().map(|&sort| (sort, vec![this.element(sort, Value::default())])).collect(),
        bijections: numberings.keys().flat_map(|&sort| this.bijection(sort)).collect(),
        mappings: tables.iter().flat_map(|(&symbol, cells)| this.mapping(symbol, cells)).collect(),
        symbols: tables.into_keys().collect(),
    }
}

fn argument(at: usize, offset: i32) -> Value {
    Value { argument: Some(at), offset }
}

impl Describer<'_> {
    fn number(&mut self, Value { argument, offset }: Value) -> Term {
        let numeral = self.terms.numeral(&i64::from(offset).into(), Sort::INTEGER);
        match argument.map(|at| Term::variable(at, Sort::INTEGER)) {
            None => numeral,
            Some(variable) if offset == 0 => variable,
            Some(variable) => self.terms.operate(Operation::Sum, &[variable, numeral]),
        }
    }

    fn element(&mut self, sort: Sort, value: Value) -> Term {
        let number = self.number(value);
        self.terms.apply(self.numberings[&sort], &[number])
    }

    fn equal(&self, left: Term, right: Term) -> Formula {
        Formula::literal(self.terms, Literal::equation(true, left, right))
    }

    fn bijection(&mut self, sort: Sort) -> [Formula; 2] {
        let [i, j] = [0, 1].map(|at| self.number(argument(at, 0)));
        let [first, second] = [0, 1].map(|at| self.element(sort, argument(at, 0)));
        let (terms, onto) = (&*self.terms, self.equal(second, Term::variable(0, sort)));
        let one_to_one = vec![self.equal(first, second).signed(terms, false), self.equal(i, j)];
        [
            Formula::quantified(terms, Quantifier::Exists, &[j], onto).closed(terms),
            Formula::junction(terms, Junctor::Or, one_to_one).closed(terms),
        ]
    }

    /// That the argument at `at` is `base` plus `difference`, as far as that lies strictly between two bounds.
    fn position(
        &mut self,
        at: usize,
        base: Option<usize>,
        difference: i32,
        [low, high]: [i32; 2],
    ) -> Formula {
        let offset = difference.clamp(low, high);
        let [own, other] = [argument(at, 0), Value { argument: base, offset }].map(|it| self.number(it));
        let operation = match offset {
            _ if offset == low => Operation::LessEq,
            _ if offset == high => Operation::GreaterEq,
            _ => return self.equal(own, other),
        };
        let atom = self.terms.operate(operation, &[own, other]);
        Formula::literal(self.terms, Literal::predicate(true, atom))
    }

    /// That the arguments are in the region of a point.
    fn region(&mut self, point: &[i32]) -> Formula {
        let (last, mut parts) = (self.landmarks, Vec::new());
        for (at, &number) in point.iter().enumerate() {
            parts.push(self.position(at, None, number, [-1, last]));
            for (earlier, &other) in point[..at].iter().enumerate() {
                // The places may tell the difference already.
                let [own, theirs] = [number, other].map(|it| it.clamp(-1, last));
                if (own - theirs).abs() < FAR && [own, theirs].iter().any(|it| !(0..last).contains(it)) {
                    parts.push(self.position(at, Some(earlier), number - other, [-FAR, FAR]));
                }
            }
        }
        Formula::junction(self.terms, Junctor::And, parts)
    }

    /// Where no cell says otherwise, a predicate is false and a function is the element 0.
    fn mapping(&mut self, symbol: Symbol, cells: &[&Cell]) -> Vec<Formula> {
        let declaration = self.terms.signature[symbol].clone();
        let arguments = declaration.arguments.iter().enumerate();
        let arguments = Vec::from_iter(arguments.map(|(at, &sort)| self.element(sort, argument(at, 0))));
        let (term, mut cases) = (self.terms.apply(symbol, &arguments), Vec::new());
        for cell in cells.iter().filter(|cell| cell.choices[cell.chosen].0 != Value::default()) {
            cases.push((self.region(&cell.point), cell.choices[cell.chosen].0));
        }
        let elsewhere =
            Formula::junction(self.terms, Junctor::Or, cases.iter().map(|it| it.0.clone()).collect());
        let terms = &*self.terms;
        if declaration.is_predicate() {
            let atom = Formula::literal(terms, Literal::predicate(true, term));
            return vec![Formula::equivalence(terms, true, [atom, elsewhere]).closed(terms)];
        }
        let mut rules =
            Vec::from_iter(cases.into_iter().map(|(region, it)| (region.signed(terms, false), it)));
        rules.push((elsewhere, Value::default()));
        let rule = |(exception, value)| {
            let value = self.element(declaration.result, value);
            Formula::junction(self.terms, Junctor::Or, vec![exception, self.equal(term, value)])
                .closed(self.terms)
        };
        rules.into_iter().map(rule).filter(|rule| rule.value().is_none()).collect()
    }
}
