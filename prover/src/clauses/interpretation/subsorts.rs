//! Sort inference: the finest sorts under which the clauses are still well sorted.

use std::ops::{Index, Range};

use solvers::{Budget, Stop};

use super::Partition;
use crate::logic::{Literal, Origin, Signature, Sort, Symbol, Term, Terms, variable_bound};

/// A part of a sort.
#[derive(Clone, Debug)]
pub(crate) struct Subsort {
    pub(crate) parent: Sort,
    /// No positive equation has one of its variables as a side, so a model stays one if an element is copied.
    pub(crate) monotone: bool,
    /// Different terms may be equal: it has a positive equation, or a function from such a subsort leads into it.
    pub(crate) equational: bool,
    /// A function with arguments leads into it.
    pub(crate) generated: bool,
    pub(crate) constants: Vec<Symbol>,
}

/// The subsorts, numbered from 0, of the symbols and variables of some clauses.
#[derive(Debug)]
pub(crate) struct Subsorts {
    subsorts: Vec<Subsort>,
    /// The symbols of the clauses, and all distinct constants, ascending.
    pub(crate) symbols: Vec<Symbol>,
    /// The subsort at each place: an argument or the result of a symbol, or a variable of a clause.
    places: Vec<usize>,
    by_symbol: Vec<Range<usize>>,
    by_clause: Vec<Range<usize>>,
}

struct Inference<'a> {
    terms: &'a Terms,
    partition: Partition,
    sorts: Vec<Sort>,
    by_symbol: Vec<Option<Range<usize>>>,
}

impl Inference<'_> {
    fn add_places(&mut self, sorts: impl Iterator<Item = Sort>) -> Range<usize> {
        let start = self.sorts.len();
        self.sorts.extend(sorts);
        self.partition.grow(self.sorts.len());
        start..self.sorts.len()
    }

    fn places(&mut self, symbol: Symbol) -> Range<usize> {
        self.by_symbol[symbol.index()].clone().unwrap_or_else(|| {
            let declaration = &self.terms.signature[symbol];
            let result = (!declaration.is_predicate()).then_some(declaration.result);
            let places = self.add_places(declaration.arguments.iter().copied().chain(result));
            self.by_symbol[symbol.index()] = Some(places.clone());
            places
        })
    }

    /// Joins the places within `term`, and gives that of its value. The clause's variables start at `variables`.
    fn visit(&mut self, term: Term, variables: usize) -> usize {
        if term.is_variable() {
            self.sorts[variables + term.index()] = term.variable_sort();
            return variables + term.index();
        }
        let (start, args) = (self.places(self.terms.head(term)).start, self.terms.args(term));
        for (position, &arg) in args.iter().enumerate() {
            let place = self.visit(arg, variables);
            self.partition.join(place, start + position);
        }
        start + args.len()
    }
}

impl Subsorts {
    /// With `whole`, a sort is divided only if all its parts are monotone.
    pub(crate) fn infer<'a>(
        terms: &Terms,
        clauses: impl Iterator<Item = &'a [Literal]>,
        whole: bool,
        budget: &mut Budget,
    ) -> Result<Subsorts, Stop> {
        let signature = &terms.signature;
        let by_symbol = vec![None; signature.len()];
        let mut inference =
            Inference { terms, partition: Partition::default(), sorts: Vec::new(), by_symbol };
        let (mut by_clause, mut equations) = (Vec::new(), Vec::new());
        for clause in clauses {
            let variables =
                inference.add_places((0..variable_bound(terms, clause)).map(|_| Sort::INDIVIDUAL));
            for literal in clause {
                let left = inference.visit(literal.left, variables.start);
                if literal.is_equation() {
                    let right = inference.visit(literal.right, variables.start);
                    inference.partition.join(left, right);
                    if literal.positive {
                        equations.push((left, literal.sides().any(Term::is_variable)));
                    }
                }
            }
            by_clause.push(variables);
            budget.spend(4 + 3 * terms.take_work())?;
        }
        // Distinct constants are told apart within one subsort.
        let distinct = signature.symbols().filter(|&symbol| signature[symbol].distinct);
        let mut united: Vec<usize> = distinct.map(|symbol| inference.places(symbol).start).collect();
        let Inference { mut partition, sorts, by_symbol, .. } = inference;
        let mut rigid = vec![false; signature.sort_count()];
        equations.iter().for_each(|&(place, naked)| rigid[sorts[place].index()] |= whole && naked);
        united.extend((0..sorts.len()).filter(|&place| rigid[sorts[place].index()]));
        let mut first = vec![None; signature.sort_count()];
        for place in united {
            partition.join(place, *first[sorts[place].index()].get_or_insert(place));
        }

        let (mut subsorts, mut places) = (Vec::new(), Vec::with_capacity(sorts.len()));
        for (place, &parent) in sorts.iter().enumerate() {
            let least = partition.least(place);
            places.push(if least < place { places[least] } else { subsorts.len() });
            if least == place {
                let constants = Vec::new();
                subsorts.push(Subsort {
                    parent,
                    monotone: true,
                    equational: false,
                    generated: false,
                    constants,
                });
            }
        }
        for (place, naked) in equations {
            subsorts[places[place]].equational = true;
            subsorts[places[place]].monotone &= !naked;
        }
        let symbols: Vec<Symbol> =
            signature.symbols().filter(|symbol| by_symbol[symbol.index()].is_some()).collect();
        let by_symbol: Vec<_> = by_symbol.into_iter().map(Option::unwrap_or_default).collect();
        for &symbol in symbols.iter().filter(|&&symbol| !signature[symbol].is_predicate()) {
            let subsort = &mut subsorts[places[by_symbol[symbol.index()].end - 1]];
            if signature[symbol].arity() == 0 {
                subsort.constants.push(symbol)
            } else {
                subsort.generated = true
            }
        }
        let mut subsorts = Subsorts { subsorts, symbols, places, by_symbol, by_clause };
        subsorts.spread_equality(signature);
        Ok(subsorts)
    }

    fn spread_equality(&mut self, signature: &Signature) {
        let mut results = vec![Vec::new(); self.len()];
        for &symbol in self.symbols.iter().filter(|&&symbol| !signature[symbol].is_predicate()) {
            self.columns(symbol).iter().for_each(|&column| results[column].push(self.result(symbol)));
        }
        let mut stack: Vec<usize> = (0..self.len()).filter(|&subsort| self[subsort].equational).collect();
        while let Some(subsort) = stack.pop() {
            self.subsorts[subsort].equational = true;
            stack.append(&mut results[subsort]);
        }
    }

    /// Gives a fresh constant to each subsort that has none.
    pub(crate) fn inhabited(mut self, signature: &mut Signature) -> Subsorts {
        for (number, subsort) in
            self.subsorts.iter_mut().enumerate().filter(|(_, sub)| sub.constants.is_empty())
        {
            subsort.constants.push(signature.add(Origin::Skolem, &[], subsort.parent));
            self.by_symbol.push(self.places.len()..self.places.len() + 1);
            self.places.push(number);
        }
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.subsorts.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Subsort> {
        self.subsorts.iter()
    }

    /// The subsorts of a symbol's arguments and, for a function, of its result.
    pub(crate) fn columns(&self, symbol: Symbol) -> &[usize] {
        &self.places[self.by_symbol[symbol.index()].clone()]
    }

    pub(crate) fn result(&self, function: Symbol) -> usize {
        self.places[self.by_symbol[function.index()].end - 1]
    }

    /// The subsorts of the variables of a clause, by its number.
    pub(crate) fn variables(&self, clause: usize) -> &[usize] {
        &self.places[self.by_clause[clause].clone()]
    }
}

impl Index<usize> for Subsorts {
    type Output = Subsort;

    fn index(&self, subsort: usize) -> &Subsort {
        &self.subsorts[subsort]
    }
}
