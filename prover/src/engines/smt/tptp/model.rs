//! A model as formulae that fix each symbol.

use std::collections::{BTreeMap, BTreeSet};

use solvers::number::Rational;
use solvers::smt::{Exprs, Function, Sort};

use super::{Writer, write};
use crate::clauses::Structure;
use crate::engines::smt::quantifiers::{Candidate, Defaults, Otherwise, Problem};
use crate::logic::{self, Formula, Junctor, Literal, Origin, Quantifier, Term};

pub(super) fn describe(
    exprs: &Exprs,
    problem: &Problem,
    candidate: &Candidate,
    defaults: &Defaults,
    writer: &mut Writer,
) -> Structure {
    let signature = &writer.terms.signature;
    let inputs =
        writer.symbols.iter().filter(|(_, symbol)| matches!(signature[**symbol].origin, Origin::Input(_)));
    let mut open: Vec<Function> = inputs.map(|(&function, _)| function).collect();
    // A division is described where it is free, if the problem can get there.
    let literals = problem.clauses.iter().flat_map(|clause| &clause.literals);
    for expr in exprs.within(literals.flat_map(|literal| literal.sides())) {
        if let Some((function, &[_, divisor])) = exprs.application(expr)
            && exprs.declaration(function).meaning.is_division()
            && exprs.numeral(divisor).is_none_or(Rational::is_zero)
        {
            open.push(function);
        }
    }
    let mut functions = BTreeSet::new();
    while let Some(function) = open.pop() {
        if functions.insert(function) {
            open.extend(
                defaults
                    .of(function)
                    .functions(exprs)
                    .into_iter()
                    .filter(|it| writer.symbols.contains_key(it)),
            );
        }
    }

    let mut elements = BTreeMap::new();
    for sort in (0..signature.sort_count() as u32).map(logic::Sort) {
        if !sort.is_numeric() && sort != logic::Sort::BOOLEAN {
            let size = candidate.elements.get(&Sort::Other(sort.0)).map_or(1, Vec::len);
            let element = |_| {
                let symbol = writer.terms.signature.add(Origin::Element, &[], sort);
                writer.terms.apply(symbol, &[])
            };
            elements.insert(sort, (0..size).map(element).collect());
        }
    }
    let mut describer = Describer { exprs, writer, elements: &elements };
    let mappings =
        functions.iter().flat_map(|&it| describer.mapping(it, candidate, defaults.of(it))).collect();
    let symbols = functions.iter().filter_map(|function| writer.symbols.get(function).copied()).collect();
    Structure { elements, bijections: Vec::new(), symbols, mappings }
}

struct Describer<'a, 't> {
    exprs: &'a Exprs,
    writer: &'a mut Writer<'t>,
    elements: &'a BTreeMap<logic::Sort, Vec<Term>>,
}

impl Describer<'_, '_> {
    fn name(&mut self, value: &Rational, sort: Sort) -> Term {
        match sort {
            Sort::Other(number) => self.elements[&logic::Sort(number)][value.to_i64().unwrap_or(0) as usize],
            _ => self.writer.numeral(value, sort),
        }
    }

    fn fact(&mut self, term: Term, value: &Rational, sort: Sort) -> Formula {
        let literal = match sort {
            Sort::Boolean => Literal::predicate(!value.is_zero(), term),
            _ => Literal::equation(true, term, self.name(value, sort)),
        };
        Formula::literal(self.writer.terms, literal)
    }

    /// That the application `term` has the default's value.
    fn default(&mut self, term: Term, otherwise: &Otherwise, result: Sort) -> Formula {
        let exprs = self.exprs;
        match otherwise {
            Otherwise::Value(value) => self.fact(term, value, result),
            Otherwise::Term(body) => {
                let body = self.writer.term(exprs, *body, result);
                Formula::literal(self.writer.terms, Literal::equation(true, term, body))
            }
            Otherwise::Clause(literals, sign) => {
                let literals: Vec<_> =
                    literals.iter().map(|&it| self.writer.literal(exprs, it.signed(*sign))).collect();
                let terms = &*self.writer.terms;
                let parts = literals.into_iter().map(|literal| Formula::literal(terms, literal)).collect();
                let body = Formula::junction(terms, Junctor::Or.signed(*sign), parts);
                Formula::equivalence(
                    terms,
                    true,
                    [Formula::literal(terms, Literal::predicate(true, term)), body],
                )
            }
            Otherwise::Cases(literals, branches) => {
                let literals = Vec::from_iter(literals.iter().map(|&it| self.writer.literal(exprs, it)));
                let [first, second] = branches.each_ref().map(|branch| self.default(term, branch, result));
                let terms = &*self.writer.terms;
                let holds = literals
                    .iter()
                    .map(|&literal| Formula::literal(terms, literal))
                    .chain([second])
                    .collect();
                let fail = literals
                    .iter()
                    .map(|&it| Formula::literal(terms, Literal { positive: !it.positive, ..it }))
                    .collect();
                let cases = [vec![Formula::junction(terms, Junctor::And, fail), first], holds];
                Formula::junction(
                    terms,
                    Junctor::And,
                    cases.map(|case| Formula::junction(terms, Junctor::Or, case)).into(),
                )
            }
        }
    }

    /// A fact for each row that differs from the default, and one formula for all other arguments.
    fn mapping(&mut self, function: Function, candidate: &Candidate, otherwise: &Otherwise) -> Vec<Formula> {
        let (exprs, declaration) = (self.exprs, self.exprs.declaration(function));
        let (sorts, result, is_division) =
            (&declaration.arguments, declaration.result, declaration.meaning.is_division());
        let mut args: Vec<Term> =
            sorts.iter().enumerate().map(|(at, &sort)| Term::variable(at, write::sort(sort))).collect();
        let variables = args[..args.len() - usize::from(is_division)].to_vec();
        if is_division {
            args[1] = self.name(&Rational::ZERO, sorts[1]);
        }
        let (mut conjuncts, mut cases) = (Vec::new(), Vec::new());
        for entry in candidate.table(function) {
            if *otherwise == Otherwise::Value(entry.value.clone()) || is_division && !entry.point[1].is_zero()
            {
                continue;
            }
            let point: Vec<Term> =
                entry.point.iter().zip(sorts.iter()).map(|(value, &sort)| self.name(value, sort)).collect();
            let term = self.writer.apply(exprs, function, &point);
            conjuncts.push(self.fact(term, &entry.value, result));
            let terms = &*self.writer.terms;
            let equation =
                |(&variable, &value)| Formula::literal(terms, Literal::equation(true, variable, value));
            cases.push(Formula::junction(
                terms,
                Junctor::And,
                variables.iter().zip(&point).map(equation).collect(),
            ));
        }
        let term = self.writer.apply(exprs, function, &args);
        cases.push(self.default(term, otherwise, result));
        let rest = Formula::junction(self.writer.terms, Junctor::Or, cases);
        if rest.value().is_none() {
            conjuncts.push(Formula::quantified(self.writer.terms, Quantifier::Forall, &variables, rest));
        }
        conjuncts
    }
}
