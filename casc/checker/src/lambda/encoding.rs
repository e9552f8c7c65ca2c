//! The formulae of one step in first-order logic. Each type is a sort, and each symbol means a term: a constant,
//! application, or an abstraction or formula with holes. So what follows in the encoding follows.

use rustc_hash::FxHashMap;

use super::{Node, Term, Type};
use crate::budget::{Budget, Spent, Work};
use crate::logic::{self, Formula, Literal, Meaning, Signature, Sort, Symbol, Var};

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    /// The term, applied to the arguments or with them in its holes.
    Term(Term<'a>, usize, Sort),
    Apply(Type<'a>),
    /// That a truth value is true.
    Holds,
}

pub(super) struct Encoder<'e, 'a> {
    pub signature: &'e mut Signature<'a>,
    budget: &'e Budget,
    /// The constants that take so many arguments directly.
    pub arities: FxHashMap<Term<'a>, usize>,
    sorts: FxHashMap<Type<'a>, Sort>,
    symbols: FxHashMap<Key<'a>, Symbol>,
    variables: FxHashMap<Term<'a>, Var>,
}

impl<'e, 'a> Encoder<'e, 'a> {
    pub(super) fn new(signature: &'e mut Signature<'a>, budget: &'e Budget) -> Self {
        let numeric = [("$int", Sort::INTEGER), ("$rat", Sort::RATIONAL), ("$real", Sort::REAL)];
        let sorts = numeric.into_iter().map(|(name, sort)| (Type::base(name), sort)).collect();
        let (arities, symbols, variables) = Default::default();
        Self { signature, budget, arities, sorts, symbols, variables }
    }

    fn sort(&mut self, ty: &Type<'a>) -> Sort {
        let next = Sort(Sort::REAL.0 + self.sorts.len() as u32);
        *self.sorts.entry(ty.clone()).or_insert(next)
    }

    fn symbol(&mut self, key: Key<'a>, args: Vec<logic::Term>, sort: Sort) -> logic::Term {
        let name = if let Key::Term(term, ..) = &key { term.name() } else { None };
        let symbol = *self.symbols.entry(key).or_insert_with(|| match name {
            Some(name) => self.signature.add(name, args.iter().map(logic::Term::sort).collect(), sort),
            None => Symbol::fresh(sort, Meaning::Free),
        });
        logic::Term::App(symbol, args.into())
    }

    /// The symbols for the constants in `arities`.
    pub(super) fn direct(&self) -> Vec<Symbol> {
        let is_direct = |key: &Key| matches!(key, Key::Term(term, ..) if self.arities.contains_key(term));
        let mut symbols: Vec<_> = self.symbols.iter().filter(|it| is_direct(it.0)).map(|it| *it.1).collect();
        symbols.sort_unstable();
        symbols
    }

    pub(super) fn formula(&mut self, formula: &Term<'a>) -> Work<Formula> {
        self.budget.spend(1)?;
        Ok(match formula.node() {
            Node::Not(body) => self.formula(body)?.negated(),
            Node::Or(parts) => {
                Formula::junction(false, parts.iter().map(|it| self.formula(it)).collect::<Work<_>>()?)
            }
            Node::Equal([a, b]) if a.ty().is_boolean() => {
                Formula::Iff([self.formula(a)?, self.formula(b)?].into())
            }
            Node::Equal([a, b]) => {
                Formula::Literal(Literal { positive: true, left: self.term(a)?, right: self.term(b)? })
            }
            Node::All(ty, body) => {
                let (free, var) = (Term::fresh(ty), Var::fresh(self.sort(ty)));
                self.variables.insert(free.clone(), var);
                Formula::quantified(true, &[var], self.formula(&body.instance(&free, self.budget)?)?)
            }
            _ => match formula.spine() {
                (head, args) if head.name().is_some_and(|it| it.starts_with('$')) => {
                    let args = args.into_iter().map(|arg| self.term(arg)).collect::<Work<Vec<_>>>()?;
                    Formula::Literal(self.signature.atom(head.name().unwrap_or_default(), args).ok_or(Spent)?)
                }
                _ => {
                    let value = self.term(formula)?;
                    self.holds(value)
                }
            },
        })
    }

    /// A clause with the literal at this position as an equation with a truth value, so that it can rewrite arguments.
    pub(super) fn with_equation(&mut self, clause: &Term<'a>, at: usize) -> Work<Formula> {
        let (free, matrix) = clause.opened(self.budget)?;
        let variables: Vec<_> = free.iter().map(|it| Var::fresh(self.sort(it.ty()))).collect();
        self.variables.extend(free.into_iter().zip(variables.iter().copied()));
        let mut parts = matrix.disjuncts().iter().map(|it| self.formula(it)).collect::<Work<Vec<_>>>()?;
        let (atom, value) = matrix.disjuncts().get(at).ok_or(Spent)?.unsigned();
        parts[at] = self.has_value(atom, value)?;
        Ok(Formula::quantified(true, &variables, Formula::junction(false, parts)))
    }

    pub(super) fn has_value(&mut self, formula: &Term<'a>, value: bool) -> Work<Formula> {
        Ok(Formula::Literal(Literal {
            positive: true,
            left: self.term(formula)?,
            right: self.term(&Term::truth(value))?,
        }))
    }

    fn holds(&mut self, value: logic::Term) -> Formula {
        Formula::Literal(Literal::atom(self.symbol(Key::Holds, vec![value], Sort::BOOLEAN)))
    }

    fn term(&mut self, term: &Term<'a>) -> Work<logic::Term> {
        self.budget.spend(1)?;
        let (sort, (head, args)) = (self.sort(term.ty()), term.spine());
        let is_arithmetic = head.name().is_some_and(|it| it.starts_with('$')) && sort.is_numeric();
        match term.node() {
            Node::Free(_) if self.variables.contains_key(term) => Ok(logic::Term::Var(self.variables[term])),
            Node::Constant(name, _)
                if sort.is_numeric() && name.starts_with(|it: char| it.is_ascii_digit() || it == '-') =>
            {
                Ok(self.signature.numeral(name, sort))
            }
            Node::Apply(_) if is_arithmetic => {
                let args = args.into_iter().map(|arg| self.term(arg)).collect::<Work<_>>()?;
                self.signature.function(head.name().unwrap_or_default(), args).ok_or(Spent)
            }
            Node::Apply([function, arg]) if self.arities.get(head) != Some(&args.len()) => {
                let args = vec![self.term(function)?, self.term(arg)?];
                Ok(self.symbol(Key::Apply(function.ty().clone()), args, sort))
            }
            Node::Apply(_) | Node::Constant(..) | Node::Free(_) => {
                let args = args.into_iter().map(|arg| self.term(arg)).collect::<Work<Vec<_>>>()?;
                Ok(self.symbol(Key::Term(head.clone(), args.len(), sort), args, sort))
            }
            _ => {
                // With holes for its greatest closed parts, an instance has the symbol of what it is an instance of.
                let mut parts = Vec::new();
                let frame = term.replace(self.budget, &mut |part, _| {
                    let is_plain = matches!(part.node(), Node::Apply(_) | Node::Constant(..) | Node::Free(_));
                    Ok((is_plain && part.is_closed()).then(|| {
                        parts.push(part.clone());
                        Term::hole(parts.len() as u32, part.ty())
                    }))
                })?;
                let args = parts.iter().map(|part| self.term(part)).collect::<Work<Vec<_>>>()?;
                Ok(self.symbol(Key::Term(frame, args.len(), sort), args, sort))
            }
        }
    }

    /// That there are just two truth values, of which one holds.
    pub(super) fn truth_values(&mut self) -> Work<Vec<Formula>> {
        let var = Var::fresh(self.sort(&Type::base("$o")));
        let mut axioms = Vec::new();
        for value in [true, false] {
            let (left, right) = (logic::Term::Var(var), self.term(&Term::truth(value))?);
            let [any, own] = [&left, &right].map(|it| self.holds(it.clone()));
            let [differs, own] = if value { [any.negated(), own] } else { [any, own.negated()] };
            let clause = Formula::junction(
                false,
                vec![differs, Formula::Literal(Literal { positive: true, left, right })],
            );
            axioms.extend([own, Formula::quantified(true, &[var], clause)]);
        }
        Ok(axioms)
    }
}
