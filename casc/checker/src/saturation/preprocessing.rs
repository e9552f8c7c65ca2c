//! Undoes preprocessing, from its last stage to its first. If the clauses after a stage have a model, so have those
//! before it. The output says only what each stage adds and removes; the reason is found here.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::order::Order;
use super::redundancy::Set;
use crate::budget::{Budget, Search, Work};
use crate::logic::{Clause, Literal, Meaning, Sort, Substitution, Symbol, Term, Var};

/// A clause, and the stages that add and remove it.
pub(super) struct Record {
    pub clause: Clause,
    pub added: Option<usize>,
    pub removed: Option<usize>,
}

/// A stage that could not be undone, if there is one. Otherwise the clauses that no stage adds have a model if those
/// that none removes have one.
pub(super) fn undo(records: &[Record], has_arithmetic: bool, budget: &Budget) -> Work<Option<usize>> {
    let mut stages = BTreeMap::<usize, [Vec<usize>; 2]>::new();
    let mut store =
        Store { records, budget, holders: FxHashMap::default(), equations: has_arithmetic.into() };
    for (index, &Record { added, removed, .. }) in records.iter().enumerate() {
        if added.is_some() && removed.is_some() && removed <= added {
            return Ok(removed);
        }
        added.into_iter().for_each(|stage| stages.entry(stage).or_default()[0].push(index));
        match removed {
            Some(stage) => stages.entry(stage).or_default()[1].push(index),
            None => store.set(index, true),
        }
    }
    for (stage, [added, removed]) in stages.into_iter().rev() {
        let clauses = |all: &[usize]| all.iter().map(|&it| records[it].clause.clone()).collect::<Vec<_>>();
        if !store.extends(&clauses(&added), &clauses(&removed))? {
            return Ok(Some(stage));
        }
        added.into_iter().for_each(|index| store.set(index, false));
        removed.into_iter().for_each(|index| store.set(index, true));
    }
    Ok(None)
}

/// The clauses after the stage at hand.
struct Store<'s> {
    records: &'s [Record],
    budget: &'s Budget,
    /// By symbol and sign. Functions count as positive.
    holders: FxHashMap<(Symbol, bool), BTreeSet<usize>>,
    /// How many have a positive equation, with one more for arithmetic.
    equations: usize,
}

pub(super) fn has_equation(clause: &Clause) -> bool {
    clause.literals.iter().any(|it| it.positive && it.is_equation())
}

impl Store<'_> {
    fn set(&mut self, index: usize, is_there: bool) {
        let clause = &self.records[index].clause;
        let count = usize::from(has_equation(clause));
        self.equations = if is_there { self.equations + count } else { self.equations - count };
        for literal in &clause.literals {
            let mut note = |term: &Term| {
                let Some(head) = term.head() else { return };
                let holders =
                    self.holders.entry((head, literal.positive || head.sort != Sort::BOOLEAN)).or_default();
                _ = if is_there { holders.insert(index) } else { holders.remove(&index) };
            };
            literal.sides().into_iter().for_each(|side| side.walk(&mut note));
        }
    }

    fn holders(&self, symbol: Symbol, positive: bool) -> impl Iterator<Item = &Clause> {
        self.holders.get(&(symbol, positive)).into_iter().flatten().map(|&it| &self.records[it].clause)
    }

    /// Whether a model may give the symbol any meaning.
    fn is_free(&self, symbol: Symbol) -> bool {
        symbol.meaning == Meaning::Free
            && self.holders(symbol, true).chain(self.holders(symbol, false)).next().is_none()
    }

    /// Whether the store's clauses, among which are the `added` ones, have a model with the `removed` ones if they
    /// have any.
    fn extends(&self, added: &[Clause], removed: &[Clause]) -> Work<bool> {
        let Some(first) = removed.first() else { return Ok(true) };
        // Without a positive equation there is a Herbrand model, in which only the same terms are equal.
        let has_equality = self.equations > 0 || removed.iter().any(has_equation);
        let order = Order::default();
        let known = Set::new(added, &order);
        let atoms = (0..first.literals.len()).filter(|&at| !first.literals[at].is_equation());
        let is_reason = |at: usize| {
            let symbol = first.literals[at].left.head().filter(|it| it.meaning == Meaning::Free);
            symbol.into_iter().try_any(|symbol| {
                Ok(self.is_free(symbol) && self.is_eliminated(symbol, removed, &known, has_equality)?
                    || removed.len() == 1 && self.is_blocked(first, at, symbol, has_equality)?)
            })
        };
        let equations = removed.iter().filter_map(Clause::unit).filter(|it| it.positive && it.is_equation());
        let equations = equations
            .flat_map(Literal::turns)
            .filter(|[head, _]| head.head().is_some_and(|it| self.is_free(it)));
        Ok(atoms.try_any(is_reason)?
            || equations.try_any(|sides| self.is_definition(sides, removed, &known))?
            || removed.iter().try_all(|clause| self.is_conditional(clause, &known))?)
    }

    /// The predicate has one sign in all the clauses; or each has it once, and their resolvents on it are known. A model
    /// then makes it true just where a clause needs that.
    fn is_eliminated(
        &self,
        symbol: Symbol,
        clauses: &[Clause],
        known: &Set,
        has_equality: bool,
    ) -> Work<bool> {
        let mut sides = [Vec::new(), Vec::new()];
        for clause in clauses {
            let before = sides[0].len() + sides[1].len();
            for (at, literal) in
                clause.literals.iter().enumerate().filter(|it| it.1.left.head() == Some(symbol))
            {
                sides[usize::from(literal.positive)].push((clause, at));
            }
            if sides[0].len() + sides[1].len() == before {
                return Ok(false);
            }
        }
        let [negative, positive] = sides;
        if negative.is_empty() || positive.is_empty() {
            return Ok(true);
        }
        let resolves =
            |own| negative.iter().try_all(|&other| self.is_resolvent_known(own, other, known, has_equality));
        Ok(negative.len() + positive.len() == clauses.len() && positive.iter().copied().try_all(resolves)?)
    }

    /// Where the clause is false, making this literal true harms no other clause.
    fn is_blocked(&self, clause: &Clause, at: usize, symbol: Symbol, has_equality: bool) -> Work<bool> {
        let (order, sign) = (Order::default(), clause.literals[at].positive);
        let nothing = Set::new(&[], &order);
        self.holders(symbol, !sign).try_all(|other| {
            let is_mate = |&it: &usize| {
                other.literals[it].positive != sign && other.literals[it].left.head() == Some(symbol)
            };
            let mates = (0..other.literals.len()).filter(is_mate);
            mates.try_all(|mate| self.is_resolvent_known((clause, at), (other, mate), &nothing, has_equality))
        })
    }

    /// The second clause's other literals of the same predicate and sign are left out: they may turn false with it.
    fn is_resolvent_known(
        &self,
        (first, at): (&Clause, usize),
        (second, mate): (&Clause, usize),
        known: &Set,
        has_equality: bool,
    ) -> Work<bool> {
        let (own, others) = (&first.literals[at], second.apart_from(first));
        let is_mate = |it: &Literal| it.positive != own.positive && it.left.head() == own.left.head();
        let mut literals = [&first.literals[..at], &first.literals[at + 1..]].concat();
        literals.extend(others.iter().filter(|it| !is_mate(it)).cloned());
        let mut unifier = Substitution::default();
        if has_equality {
            let pairs = own.left.args().iter().cloned().zip(others[mate].left.args().iter().cloned());
            literals.extend(pairs.map(|(left, right)| Literal { positive: false, left, right }));
        } else if !unifier.unify(&own.left, &others[mate].left, self.budget)? {
            return Ok(true);
        }
        known.implies(&unifier.apply_all(&literals, self.budget)?, self.budget)
    }

    /// The equation gives a free symbol a meaning, under which all the clauses are known.
    fn is_definition(&self, [head, body]: [&Term; 2], clauses: &[Clause], known: &Set) -> Work<bool> {
        let Some(parameters) = head.args().iter().map(Term::var).collect::<Option<Vec<_>>>() else {
            return Ok(false);
        };
        let mut is_proper = BTreeSet::from_iter(&parameters).len() == parameters.len();
        body.walk(&mut |it| {
            is_proper &= it.var().map_or(it.head() != head.head(), |var| parameters.contains(&var))
        });
        let definition = (head.head(), &parameters[..], body);
        Ok(is_proper
            && clauses.iter().try_all(|clause| {
                let unfolded = |it: &Literal| {
                    let (left, right) =
                        (self.unfold(&it.left, definition)?, self.unfold(&it.right, definition)?);
                    Ok(Literal { positive: it.positive, left, right })
                };
                known.implies(&clause.literals.iter().map(unfolded).collect::<Work<Vec<_>>>()?, self.budget)
            })?)
    }

    fn unfold(
        &self,
        term: &Term,
        definition @ (head, parameters, body): (Option<Symbol>, &[Var], &Term),
    ) -> Work<Term> {
        let Term::App(symbol, args) = term else { return Ok(term.clone()) };
        let args: Vec<_> = args.iter().map(|arg| self.unfold(arg, definition)).collect::<Work<_>>()?;
        if Some(*symbol) != head {
            return Ok(Term::App(*symbol, args.into()));
        }
        let value = body.replace(&mut |it| {
            parameters.iter().position(|&var| Some(var) == it.var()).map(|at| args[at].clone())
        });
        self.budget.spend(value.size())?;
        Ok(value)
    }

    /// Whether the clause is known if each free symbol of four arguments is if-then-else: `if(s, t, u, v) = v` then
    /// says `s != t | u = v`, and `if(s, s, u, v) = u` holds.
    fn is_conditional(&self, clause: &Clause, known: &Set) -> Work<bool> {
        let view = |term: &Term| match term.args() {
            [s, t, u, v] if s.sort() == t.sort() && [u.sort(), v.sort()] == [term.sort(); 2] => {
                term.head().filter(|&it| self.is_free(it)).map(|_| [s, t, u, v].map(Term::clone))
            }
            _ => None,
        };
        let unit = clause.unit().filter(|it| it.positive && it.is_equation());
        unit.into_iter().flat_map(Literal::turns).try_any(|[side, value]| {
            let (mut side, mut literals) = (side.clone(), Vec::new());
            while let Some([left, right, then, _]) = view(&side).filter(|[s, t, _, v]| s == t || v == value) {
                literals.push(Literal { positive: false, left, right });
                side = then;
            }
            literals.push(Literal { positive: true, left: side, right: value.clone() });
            Ok(literals.len() > 1 && known.implies(&literals, self.budget)?)
        })
    }
}
