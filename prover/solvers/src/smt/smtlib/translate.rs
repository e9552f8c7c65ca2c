//! From terms to clauses. A formula is defined only in the direction in which it is used (Plaisted and Greenbaum),
//! and nothing recurses on terms.

use std::collections::BTreeMap;

use formats::smtlib::{self, Op, Term, Terms};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::budget::{Budget, Stop};
use crate::number::{Rational, Rounding};
use crate::sat::Lit;
use crate::smt::ground::Solver;
use crate::smt::syntax::{Expr, Function, Literal, Meaning, Sort};

/// A formula, and whether it is meant to hold or to fail.
type Signed = (Term, bool);
type Clause = SmallVec<[Lit; 4]>;

/// So many literals of a clause are repeated rather than name the conjunction in it.
const MOST_REPEATED: usize = 2;
/// `distinct` takes an atom for each pair, so more arguments would take gigabytes.
const MOST_DISTINCT: usize = 1500;

/// By term: how often it is asserted, or an argument of another, up to 255.
#[derive(Default)]
pub(super) struct Uses(Vec<u8>);

impl Uses {
    /// Takes in the terms that have been made since the last call, and a root.
    pub(super) fn count(&mut self, terms: &Terms, root: Option<Term>) {
        let known = self.0.len();
        self.0.resize(terms.count(), 0);
        for term in terms.iter().skip(known).flat_map(|term| terms.arguments(term)).copied().chain(root) {
            self.0[term.index()] = self.0[term.index()].saturating_add(1);
        }
    }
}

/// What has been translated. It outlasts the terms' growth between commands.
pub(super) struct Encoding {
    pub(super) solver: Solver,
    /// The terms whose expressions have been made, or will be when they are needed.
    prepared: FxHashSet<Term>,
    exprs: FxHashMap<Term, Expr>,
    /// The literals of atoms.
    lits: FxHashMap<Term, Lit>,
    /// The literals that name compound formulae.
    gates: FxHashMap<Term, Lit>,
    functions: FxHashMap<smtlib::Function, Function>,
    /// Whether a function has a numeric argument or result, so that congruence closure needs equations of numbers.
    mixes_theories: bool,
    defined: FxHashSet<Signed>,
    /// Formulae that are yet to be made to hold, each unless one of its literals does.
    duties: Vec<(Clause, Signed)>,
}

impl Encoding {
    pub(super) fn new() -> Encoding {
        let (prepared, exprs, lits, gates, functions, defined, duties) = Default::default();
        let solver = Solver::for_scripts();
        Encoding { solver, prepared, exprs, lits, gates, functions, mixes_theories: false, defined, duties }
    }

    pub(super) fn size(&self) -> usize {
        self.prepared.len()
    }

    pub(super) fn retire(&mut self, guard: Lit) {
        self.solver.add_clause(&[!guard]);
    }
}

pub(super) struct Translation<'a> {
    pub(super) terms: &'a Terms,
    pub(super) uses: &'a Uses,
    pub(super) made: Encoding,
}

impl Translation<'_> {
    /// Makes the formulae hold wherever the guard does.
    pub(super) fn require(
        &mut self,
        roots: &[Term],
        guard: Option<Lit>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.prepare(roots, budget)?;
        for &root in roots {
            self.demand(guard.map(|guard| !guard).as_slice(), (root, true));
            self.discharge(budget)?;
        }
        Ok(())
    }

    /// A literal that implies the formula.
    pub(super) fn assumption(&mut self, formula: Term, budget: &Budget) -> Result<Lit, Stop> {
        self.prepare(&[formula], budget)?;
        let lit = self.implying((formula, true));
        self.discharge(budget).map(|()| lit)
    }

    /// The value of an application or a division in the solver's model.
    pub(super) fn value(&self, term: Term) -> Option<Rational> {
        match self.terms.sort(term) {
            smtlib::Sort::Bool => self.made.lits.get(&term).map(|&lit| self.made.solver.holds(lit).into()),
            _ => self.made.exprs.get(&term).map(|&expr| self.made.solver.value(expr)),
        }
    }

    /// Gives applications their literals or expressions, arguments first.
    fn prepare(&mut self, roots: &[Term], budget: &Budget) -> Result<(), Stop> {
        let terms = self.terms;
        for term in terms.reach(roots.iter().copied(), |term| !self.made.prepared.contains(&term)) {
            self.made.prepared.insert(term);
            match (terms.op(term), terms.sort(term)) {
                (Op::Apply(_), smtlib::Sort::Bool) => {
                    let lit = if terms.arguments(term).is_empty() {
                        self.made.solver.proposition()
                    } else {
                        let atom = self.make(term);
                        self.made.solver.lit(Literal::holds(atom))
                    };
                    self.made.lits.insert(term, lit);
                }
                (Op::Add | Op::Negate | Op::ToReal, _) | (_, smtlib::Sort::Bool) => {}
                _ => {
                    let expr = self.make(term);
                    self.made.solver.register(expr);
                    self.made.exprs.insert(term, expr);
                }
            }
            self.charge(budget)?;
        }
        Ok(())
    }

    fn charge(&mut self, budget: &Budget) -> Result<(), Stop> {
        budget.spend(20 + std::mem::take(&mut self.made.solver.exprs.work))
    }

    fn make(&mut self, term: Term) -> Expr {
        let (terms, result) = (self.terms, sort(self.terms.sort(term)));
        if let (Op::Ite, &[condition, then, otherwise]) = (terms.op(term), terms.arguments(term)) {
            let branches = [then, otherwise].map(|branch| self.expr(branch));
            return self.choice(condition, branches, result);
        }
        let args: SmallVec<[Expr; 4]> = terms.arguments(term).iter().map(|&arg| self.expr(arg)).collect();
        let exprs = &mut self.made.solver.exprs;
        let meaning = match terms.op(term) {
            Op::Number(number) => return exprs.number(terms.number(number).clone().into()),
            Op::Apply(function) => {
                let function = *self.made.functions.entry(function).or_insert_with(|| {
                    let sorts = Vec::from_iter(terms.arguments(term).iter().map(|&arg| {
                        Some(sort(terms.sort(arg))).filter(|&it| it != Sort::Boolean).unwrap_or(Sort::Integer)
                    }));
                    self.made.mixes_theories |=
                        !args.is_empty() && sorts.iter().chain([&result]).any(|it| it.is_numeric());
                    exprs.declare(&sorts, result)
                });
                return exprs.apply(function, &args);
            }
            Op::ToInt => return exprs.floor(args[0]),
            Op::Multiply => Meaning::Product,
            Op::Divide => Meaning::Ratio,
            Op::Div => Meaning::Quotient(Rounding::Euclidean),
            Op::Mod => Meaning::Remainder(Rounding::Euclidean),
            Op::Abs => Meaning::Absolute,
            op => unreachable!("{op:?} has no expression of its own"),
        };
        exprs.operate(meaning, result, &args)
    }

    /// A new constant that equals one of the branches.
    fn choice(&mut self, condition: Term, branches: [Expr; 2], sort: Sort) -> Expr {
        let chosen = self.made.solver.exprs.constant(sort);
        for (branch, holds) in branches.into_iter().zip([true, false]) {
            let unless = self.implying((condition, !holds));
            self.equate(&[unless], chosen, branch, true);
        }
        chosen
    }

    /// The expression for a prepared term. A formula as an argument is 1 or 0. A nest of sums is added up from the
    /// top, since making each partial sum would take quadratic room.
    fn expr(&mut self, term: Term) -> Expr {
        if let Some(&expr) = self.made.exprs.get(&term) {
            return expr;
        }
        let expr = if self.terms.sort(term) == smtlib::Sort::Bool {
            let one = self.made.solver.exprs.number(Rational::ONE);
            self.choice(term, [one, Expr::ZERO], Sort::Integer)
        } else {
            let (mut open, mut parts) = (BTreeMap::from([(term, Rational::ONE)]), Vec::new());
            while let Some((term, factor)) = open.pop_last() {
                if let Some(&expr) = self.made.exprs.get(&term) {
                    parts.push((expr, factor));
                    continue;
                }
                let factor = if self.terms.op(term) == Op::Negate { -&factor } else { factor };
                self.terms.arguments(term).iter().for_each(|&arg| *open.entry(arg).or_default() += &factor);
                self.made.solver.exprs.work += 10;
            }
            self.made.solver.exprs.combine(&parts, Rational::ZERO)
        };
        self.made.exprs.insert(term, expr);
        expr
    }

    /// Takes off the negations, and tells whether the rest is a compound formula that is used nowhere else.
    fn strip(&self, (mut term, mut holds): Signed) -> (Signed, bool) {
        let mut is_private = self.uses.0[term.index()] <= 1;
        while self.terms.op(term) == Op::Not && is_private {
            (term, holds) = (self.terms.arguments(term)[0], !holds);
            is_private = self.uses.0[term.index()] <= 1;
        }
        let is_compound = match self.terms.op(term) {
            Op::And | Op::Or | Op::Ite | Op::Distinct => true,
            Op::Equal => !self.is_atomic(self.terms.sort(self.terms.arguments(term)[0])),
            _ => false,
        };
        ((term, holds), is_private && is_compound)
    }

    /// Whether equations of this sort go to congruence closure.
    fn is_atomic(&self, of: smtlib::Sort) -> bool {
        matches!(of, smtlib::Sort::Declared(_)) || self.made.mixes_theories && of != smtlib::Sort::Bool
    }

    /// A literal that implies the formula, once the duties are done.
    fn implying(&mut self, (mut term, mut holds): Signed) -> Lit {
        while self.terms.op(term) == Op::Not {
            self.made.solver.exprs.work += 1;
            (term, holds) = (self.terms.arguments(term)[0], !holds);
        }
        let signed = |lit: Lit| if holds { lit } else { !lit };
        if let Some(&lit) = self.made.lits.get(&term) {
            return signed(lit);
        }
        if let Some(atom) = self.atom(term) {
            return signed(*self.made.lits.entry(term).or_insert(self.made.solver.lit(atom)));
        }
        let lit = signed(*self.made.gates.entry(term).or_insert_with(|| self.made.solver.proposition()));
        if self.made.defined.insert((term, holds)) {
            self.made.duties.push((smallvec![!lit], (term, holds)));
        }
        lit
    }

    fn atom(&mut self, term: Term) -> Option<Literal> {
        match (self.terms.op(term), self.terms.arguments(term)) {
            (Op::Truth(holds), _) => Some(Literal::holds(Expr::TRUE).signed(holds)),
            (Op::IsInt, &[number]) => {
                let number = self.expr(number);
                Some(self.made.solver.exprs.is_integer(number))
            }
            (op @ (Op::AtMost | Op::Less), &[left, right]) => {
                let ([left, right], exprs) =
                    ([left, right].map(|it| self.expr(it)), &mut self.made.solver.exprs);
                Some(if op == Op::Less { exprs.less(left, right) } else { exprs.at_most(left, right) })
            }
            (Op::Equal, &[left, right]) if self.is_atomic(self.terms.sort(left)) => {
                Some(Literal::equal(self.expr(left), self.expr(right)))
            }
            _ => None,
        }
    }

    fn demand(&mut self, unless: &[Lit], formula: Signed) {
        match self.strip(formula) {
            (formula, true) => self.made.duties.push((unless.into(), formula)),
            (formula, false) => self.clause(unless, &[formula]),
        }
    }

    fn clause(&mut self, unless: &[Lit], formulae: &[Signed]) {
        let clause: Clause =
            unless.iter().copied().chain(formulae.iter().map(|&it| self.implying(it))).collect();
        self.made.solver.add_clause(&clause);
    }

    fn discharge(&mut self, budget: &Budget) -> Result<(), Stop> {
        let terms = self.terms;
        while let Some((unless, (term, holds))) = self.made.duties.pop() {
            match (terms.op(term), terms.arguments(term)) {
                (op @ (Op::And | Op::Or), _) if (op == Op::Or) == holds => {
                    self.disjoin(unless, (term, holds))
                }
                (Op::And | Op::Or, args) => args.iter().for_each(|&arg| self.demand(&unless, (arg, holds))),
                (Op::Ite, &[condition, then, otherwise]) => {
                    self.clause(&unless, &[(condition, false), (then, holds)]);
                    self.clause(&unless, &[(condition, true), (otherwise, holds)]);
                }
                (Op::Equal, &[left, right]) if terms.sort(left) == smtlib::Sort::Bool => {
                    self.clause(&unless, &[(left, false), (right, holds)]);
                    self.clause(&unless, &[(left, true), (right, !holds)]);
                }
                (Op::Equal, &[left, right]) => {
                    let [left, right] = [left, right].map(|side| self.expr(side));
                    self.equate(&unless, left, right, holds);
                }
                // No three truth values differ.
                (Op::Distinct, args) if terms.sort(args[0]) == smtlib::Sort::Bool => {
                    if holds {
                        self.made.solver.add_clause(&unless);
                    }
                }
                (Op::Distinct, args) if args.len() > MOST_DISTINCT => return Err(Stop::Memory),
                (Op::Distinct, args) => self.distinguish(unless, args, holds, budget)?,
                (op, _) => unreachable!("{op:?} is no connective"),
            }
            self.charge(budget)?;
        }
        Ok(())
    }

    /// One clause for a nest of disjunctions; or a few, if it is short and has a conjunction in it.
    fn disjoin(&mut self, mut clause: Clause, disjunction: Signed) {
        let (mut open, mut compounds) = (vec![disjunction], Vec::new());
        while let Some((term, holds)) = open.pop() {
            for &arg in self.terms.arguments(term) {
                match self.strip((arg, holds)) {
                    (part, false) => clause.push(self.implying(part)),
                    (part, true) if self.terms.op(part.0) == if part.1 { Op::Or } else { Op::And } => {
                        open.push(part)
                    }
                    (part, true) => compounds.push(part),
                }
            }
        }
        match compounds[..] {
            [only] if clause.len() <= MOST_REPEATED => self.made.duties.push((clause, only)),
            _ => self.clause(&clause, &compounds),
        }
    }

    fn distinguish(
        &mut self,
        mut clause: Clause,
        args: &[Term],
        holds: bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let exprs = Vec::from_iter(args.iter().map(|&arg| self.expr(arg)));
        for (at, &left) in exprs.iter().enumerate() {
            for &right in &exprs[..at] {
                if holds {
                    self.equate(&clause, left, right, false);
                } else {
                    let are_equal = self.made.solver.proposition();
                    self.equate(&[!are_equal], left, right, true);
                    clause.push(are_equal);
                }
            }
            self.charge(budget)?;
        }
        if !holds {
            self.made.solver.add_clause(&clause);
        }
        Ok(())
    }

    /// Makes two expressions equal, or different, unless one of the literals holds.
    fn equate(&mut self, unless: &[Lit], left: Expr, right: Expr, holds: bool) {
        let solver = &mut self.made.solver;
        let with = |lits: &[Lit]| Clause::from_iter(unless.iter().chain(lits).copied());
        if self.made.mixes_theories || !solver.exprs.sort(left).is_numeric() {
            let equation = solver.lit(Literal::equal(left, right).signed(holds));
            return solver.add_clause(&with(&[equation]));
        }
        let sides = [solver.exprs.at_most(left, right), solver.exprs.at_most(right, left)];
        let [below, above] = sides.map(|side| solver.lit(side));
        if holds {
            solver.add_clause(&with(&[below]));
            solver.add_clause(&with(&[above]));
        } else {
            solver.add_clause(&with(&[!below, !above]));
        }
    }
}

fn sort(sort: smtlib::Sort) -> Sort {
    match sort {
        smtlib::Sort::Bool => Sort::Boolean,
        smtlib::Sort::Int => Sort::Integer,
        smtlib::Sort::Real => Sort::Real,
        smtlib::Sort::Declared(number) => Sort::Other(number),
    }
}
