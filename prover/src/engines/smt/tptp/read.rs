//! From clauses to the solver's expressions.

use rustc_hash::FxHashMap;
use solvers::number::{Rational, Rounding};
use solvers::smt::{Expr, Exprs, Function, Literal, Meaning, Sort};
use solvers::{Budget, Stop};

use crate::clauses::Cnf;
use crate::engines::smt::quantifiers::{Clause, Problem};
use crate::logic::arithmetic::Operation;
use crate::logic::{self, Matcher, Origin, Symbol, Term, Terms, variable_bound};

/// The problem, with a clause for each of the given ones, and the symbol of each free function.
pub(super) fn read(
    cnf: &Cnf,
    exprs: &mut Exprs,
    budget: &mut Budget,
) -> Result<(Problem, FxHashMap<Function, Symbol>), Stop> {
    let terms = &cnf.terms;
    let mut reader = Reader { terms, exprs, functions: FxHashMap::default(), done: FxHashMap::default() };
    let mut clauses = Vec::new();
    for clause in &cnf.clauses {
        let mut variables = vec![Expr::ZERO; variable_bound(terms, &clause.literals)];
        for side in clause.literals.iter().flat_map(|literal| literal.sides()) {
            terms.walk_variables(side, &mut |variable| variables[variable.index()] = reader.term(variable));
        }
        let literals = clause.literals.iter().map(|&literal| reader.literal(literal)).collect();
        let mut new = Clause::new(reader.exprs, literals, &variables, clause.goal);
        for pattern in clause.axiom.and_then(|axiom| cnf.patterns.get(&axiom)).into_iter().flatten() {
            let found = occurrence(terms, pattern, &clause.literals).unwrap_or_default();
            let found = Vec::from_iter(found.into_iter().map(|term| reader.term(term)));
            new.suggest(reader.exprs, &found);
        }
        clauses.push(new);
        budget.spend(100 + terms.take_work() + std::mem::take(&mut reader.exprs.work))?;
    }
    let symbols: FxHashMap<_, _> =
        reader.functions.into_iter().map(|(symbol, function)| (function, symbol)).collect();
    let declared =
        exprs.functions().filter_map(|function| Some((function, &terms.signature[*symbols.get(&function)?])));
    let distinct = declared
        .clone()
        .filter(|(_, symbol)| symbol.distinct)
        .map(|(function, _)| exprs.apply(function, &[]));
    let auxiliary = declared
        .filter(|(_, symbol)| !matches!(symbol.origin, Origin::Input(_)))
        .map(|(function, _)| function);
    let problem = Problem { clauses, distinct: distinct.collect(), auxiliary: auxiliary.collect() };
    Ok((problem, symbols))
}

/// Terms of a clause that are together an instance of a pattern.
fn occurrence(terms: &Terms, pattern: &[Term], clause: &[logic::Literal]) -> Option<Vec<Term>> {
    let (mut matcher, mut open) = (Matcher::default(), Vec::new());
    for side in clause.iter().flat_map(|literal| literal.sides()) {
        terms.walk(side, &mut |term| open.extend((!terms.is_ground(term)).then_some(term)));
    }
    // The pattern itself is among the smallest of its instances.
    open.sort_by_key(|&term| terms.size(term));
    let find = |&part: &Term| {
        let known = matcher.bound().len();
        let at = open.iter().position(|&term| {
            matcher.undo(known);
            matcher.extend(terms, part, term)
        });
        Some(open.remove(at?))
    };
    pattern.iter().map(find).collect()
}

pub(super) fn sort(sort: logic::Sort) -> Sort {
    match sort {
        logic::Sort::BOOLEAN => Sort::Boolean,
        logic::Sort::INTEGER => Sort::Integer,
        logic::Sort::RATIONAL => Sort::Rational,
        logic::Sort::REAL => Sort::Real,
        logic::Sort(number) => Sort::Other(number),
    }
}

struct Reader<'a> {
    terms: &'a Terms,
    exprs: &'a mut Exprs,
    functions: FxHashMap<Symbol, Function>,
    done: FxHashMap<Term, Expr>,
}

impl Reader<'_> {
    fn literal(&mut self, literal: logic::Literal) -> Literal {
        let atom = match self.terms.operation(literal.left) {
            _ if literal.is_equation() => Literal::equal(self.term(literal.left), self.term(literal.right)),
            None => Literal::holds(self.term(literal.left)),
            Some(operation) => {
                let (x, y) = self.operands(literal.left);
                match operation {
                    Operation::Less => self.exprs.less(x, y),
                    Operation::LessEq => self.exprs.at_most(x, y),
                    Operation::Greater => self.exprs.less(y, x),
                    Operation::GreaterEq => self.exprs.at_most(y, x),
                    Operation::IsInt => self.exprs.is_integer(x),
                    _ => Literal::holds(self.term(literal.left)),
                }
            }
        };
        atom.signed(literal.positive)
    }

    /// The first argument and the last.
    fn operands(&mut self, term: Term) -> (Expr, Expr) {
        let args = self.terms.args(term);
        (self.term(args[0]), self.term(args[args.len() - 1]))
    }

    fn term(&mut self, term: Term) -> Expr {
        if let Some(&expr) = self.done.get(&term) {
            return expr;
        }
        let terms = self.terms;
        let expr = if term.is_variable() {
            self.exprs.variable(term.index(), sort(term.variable_sort()))
        } else if term == Term::TRUE {
            Expr::TRUE
        } else if let Some(number) = terms.number(term) {
            self.exprs.number(number.clone())
        } else if let Some(operation) = terms.operation(term) {
            self.operation(operation, term)
        } else {
            let args: Vec<Expr> = terms.args(term).iter().map(|&arg| self.term(arg)).collect();
            let function = *self.functions.entry(terms.head(term)).or_insert_with(|| {
                let symbol = &terms.signature[terms.head(term)];
                self.exprs
                    .declare(&Vec::from_iter(symbol.arguments.iter().copied().map(sort)), sort(symbol.result))
            });
            self.exprs.apply(function, &args)
        };
        self.done.insert(term, expr);
        expr
    }

    fn operation(&mut self, operation: Operation, term: Term) -> Expr {
        use Operation::*;
        let ((x, y), sort) = (self.operands(term), sort(self.terms.sort(self.terms.arg(term, 0))));
        let exprs = &mut *self.exprs;
        match operation {
            Minus => exprs.negate(x),
            Sum => exprs.add(x, y),
            Difference => exprs.subtract(x, y),
            Product => exprs.multiply(x, y),
            Quotient => exprs.operate(Meaning::Ratio, sort, &[x, y]),
            IntegralQuotient(way) => exprs.operate(Meaning::Quotient(way), sort, &[x, y]),
            Remainder(way) => exprs.operate(Meaning::Remainder(way), sort, &[x, y]),
            Abs => exprs.operate(Meaning::Absolute, sort, &[x]),
            Floor | ToInt => exprs.floor(x),
            Ceiling => exprs.ceiling(x),
            Truncate if exprs.sort(x) == Sort::Integer => x,
            Truncate => {
                let one = exprs.number(Rational::ONE);
                exprs.operate(Meaning::Quotient(Rounding::Truncated), sort, &[x, one])
            }
            Round => exprs.operate(Meaning::Round, Sort::Real, &[x]),
            IsRat => exprs.operate(Meaning::IsRational, Sort::Real, &[x]),
            ToRat => exprs.operate(Meaning::ToRational, Sort::Real, &[x]),
            ToReal => x,
            Less | LessEq | Greater | GreaterEq | IsInt => unreachable!("a comparison is a literal"),
        }
    }
}
