//! An incremental solver for ground clauses over free functions and arithmetic, by CDCL(T). It knows nothing of TPTP.
//!
//! Congruence closure and the simplex method follow the SAT solver's trail. A complete assignment gives a candidate
//! model, which is then held against integrality, congruence by value, and multiplication. Each flaw brings a new
//! atom to decide, or a lemma.

mod atoms;
mod axioms;
mod combination;
mod congruence;
mod integers;
mod products;
mod simplex;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::syntax::{Atom, Expr, Exprs, Literal, Shape, Sort};
use crate::budget::{Budget, Stop};
use crate::number::Rational;
use crate::sat::{self, Lit, Next};
use congruence::Congruence;
use products::{Products, Refinement};
use simplex::{Bound, Delta, LOWER, Simplex, UPPER, Unknown};

/// What a [check](Solver::check) found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// There is a model, whose [values](Solver::value) can be read.
    Satisfiable,
    /// There is none.
    Unsatisfiable,
    /// Patience ran out. There are values that satisfy the clauses, but for products or integrality.
    Unknown,
}

/// Why a clause holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It was added under this label.
    Given(usize),
    /// It is valid in arithmetic with equality.
    Lemma,
}

/// What an unknown of the tableau stands for.
#[derive(Debug)]
struct Form {
    expr: Expr,
    /// The atoms that bound it from above.
    atoms: BTreeMap<Delta, Lit>,
}

/// A growing set of clauses. Variables in them count as constants.
#[derive(Debug)]
pub struct Solver {
    /// The expressions of its literals.
    pub exprs: Exprs,
    /// How many rounds of branches and of lemmas on products a check may take.
    pub patience: u64,
    /// Whether numeric terms start with different values, so that fewer are equal by accident.
    pub spread: bool,
    sat: sat::Solver,
    truth: Lit,
    lits: FxHashMap<Atom, Lit>,
    /// By propositional variable.
    meanings: Vec<Literal>,
    /// Every clause so far, if refutations are wanted.
    log: Option<Vec<(Box<[Lit]>, Origin)>>,
    /// By expression: whether it is part of an atom.
    known: Vec<bool>,

    congruence: Congruence,
    /// Whether there is anything but arithmetic to congruence closure, which rests until then.
    has_classes: bool,
    /// The known applications that have arguments.
    applications: Vec<Expr>,

    simplex: Simplex,
    unknowns: FxHashMap<Expr, Unknown>,
    forms: Vec<Form>,
    /// By propositional variable: the upper bound that it asserts, and the lower one that its negation does.
    bounds: Vec<Option<(Unknown, [Bound; 2])>>,
    /// By literal: whether the simplex must take it in. A sparing one passes over bounds that are in no clause.
    relevant: Vec<bool>,
    /// How much of the trail the simplex has taken in.
    head: usize,
    solution: Vec<Rational>,
    branches: u64,
    products: Products,
}

impl Default for Solver {
    fn default() -> Self {
        Solver::new(sat::Solver::default(), None)
    }
}

impl Solver {
    /// A solver that can tell its [`refutation`](Self::refutation), at some cost in memory.
    pub fn tracing() -> Solver {
        Solver::new(sat::Solver::tracing(), Some(Vec::new()))
    }

    /// A solver for one large formula, rather than for many instances of small ones.
    pub(super) fn for_scripts() -> Solver {
        Solver { simplex: Simplex::sparing(), ..Solver::default() }
    }

    fn new(mut sat: sat::Solver, mut log: Option<Vec<(Box<[Lit]>, Origin)>>) -> Solver {
        let truth = sat.new_var().positive();
        sat.add_clause(&[truth]);
        log.iter_mut().for_each(|log| log.push(([truth].into(), Origin::Lemma)));
        Solver {
            exprs: Exprs::default(),
            patience: u64::MAX,
            spread: false,
            sat,
            truth,
            lits: [(Atom::Holds(Expr::TRUE), truth), (Atom::Holds(Expr::FALSE), !truth)]
                .into_iter()
                .collect(),
            meanings: vec![Literal::holds(Expr::TRUE)],
            log,
            known: vec![true; 3],
            congruence: Congruence::default(),
            has_classes: false,
            applications: Vec::new(),
            simplex: Simplex::default(),
            unknowns: FxHashMap::default(),
            forms: Vec::new(),
            bounds: vec![None],
            relevant: vec![true; 2],
            head: 0,
            solution: Vec::new(),
            branches: 0,
            products: Products::default(),
        }
    }

    /// Adds a clause. A refutation cites it by the label.
    pub fn add(&mut self, clause: &[Literal], label: usize) {
        self.add_literals(clause, Origin::Given(label));
    }

    /// Adds a clause of propositional literals.
    pub fn add_clause(&mut self, clause: &[Lit]) {
        self.add_lits(clause, Origin::Given(0));
    }

    fn lemma(&mut self, clause: &[Literal]) {
        self.add_literals(clause, Origin::Lemma);
    }

    fn add_literals(&mut self, clause: &[Literal], origin: Origin) {
        let lits: Vec<Lit> = clause.iter().map(|&literal| self.lit(literal)).collect();
        self.add_lits(&lits, origin);
    }

    fn add_lits(&mut self, lits: &[Lit], origin: Origin) {
        lits.iter().for_each(|&lit| self.heed(lit));
        self.add_idle(lits, origin);
    }

    /// Makes the simplex take in a literal whenever it is true.
    fn heed(&mut self, lit: Lit) {
        if !std::mem::replace(&mut self.relevant[lit.index()], true) && self.sat.assigned(lit) == Some(true) {
            self.head = 0;
        }
    }

    /// Adds a clause that only helps propagation: a model need not make it true in the theory.
    fn add_idle(&mut self, lits: &[Lit], origin: Origin) {
        let lits: Box<[Lit]> = lits.iter().copied().filter(|&lit| lit != !self.truth).collect();
        self.exprs.work += 15 + 3 * lits.len() as u64;
        self.sat.add_clause(&lits);
        if let Some(log) = &mut self.log {
            log.push((lits, origin));
        }
    }

    /// Whether the clauses have a model in which the assumptions hold. After a [`Stop`], another call goes on.
    pub fn check(&mut self, assumptions: &[Lit], budget: &Budget) -> Result<Answer, Stop> {
        assumptions.iter().for_each(|&lit| self.heed(lit));
        self.sat.begin(assumptions);
        let mut patience = self.patience;
        loop {
            let counters = [&mut self.exprs.work, &mut self.congruence.work, &mut self.simplex.work];
            budget.spend(counters.map(std::mem::take).iter().sum())?;
            if !self.sat.settle(budget)? {
                return Ok(Answer::Unsatisfiable);
            }
            if self.follow_trail(budget)? {
                continue;
            }
            match self.sat.next_step() {
                Next::Assume(lit) => self.sat.decide(lit),
                Next::Choose(lit) => {
                    let lit = self.phase(lit);
                    self.sat.decide(lit);
                }
                Next::Failed => return Ok(Answer::Unsatisfiable),
                Next::Complete => {
                    self.solution = self.simplex.solution();
                    let fractional = self.fractional();
                    if patience > 0 && !fractional.is_empty() {
                        self.branch(&fractional);
                    } else if self.share_equalities() {
                        continue;
                    } else if !fractional.is_empty() {
                        return Ok(Answer::Unknown);
                    } else if let Refinement::Over(answer) = self.refine_products(patience > 0) {
                        return Ok(answer);
                    }
                    patience -= 1;
                }
            }
        }
    }

    /// Lets the theories catch up with the trail. True if they gave the SAT solver something to do.
    fn follow_trail(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let unchanged = self.sat.take_unchanged();
        self.head = self.head.min(unchanged);
        self.simplex.backtrack(self.head);
        self.congruence.backtrack(unchanged);
        let mut implied = false;
        loop {
            while let Some(lit) = self.congruence.next_implied() {
                let is_conflict = match self.sat.assigned(lit) {
                    Some(true) => continue,
                    value => value.is_some(),
                };
                let (length, clause) = (self.sat.trail().len(), self.congruence.explain(lit, &self.exprs));
                self.learn(clause);
                // The classes are stale once the SAT solver has gone back.
                if is_conflict || self.sat.trail().get(length) != Some(&lit) {
                    return Ok(true);
                }
                implied = true;
            }
            match self.sat.trail().get(self.congruence.head) {
                _ if implied => return Ok(true),
                Some(&lit) if self.has_classes => self.congruence.assert(lit, &self.exprs),
                _ => break,
            }
        }
        while let Some(&lit) = self.sat.trail().get(self.head) {
            if let Some((unknown, bounds)) = &self.bounds[lit.var().index()]
                && self.relevant[lit.index()]
            {
                let side = if lit.is_positive() { UPPER } else { LOWER };
                if let Some(conflict) = self.simplex.assert(self.head, *unknown, side, &bounds[side]) {
                    self.learn(conflict);
                    return Ok(true);
                }
            }
            self.head += 1;
        }
        Ok(self.simplex.check(budget)?.map(|conflict| self.learn(conflict)).is_some())
    }

    fn learn(&mut self, lemma: Vec<Lit>) {
        self.exprs.work += 20 + lemma.len() as u64;
        self.sat.add_lemma(&lemma);
        if let Some(log) = &mut self.log {
            log.push((lemma.into(), Origin::Lemma));
        }
    }

    /// The literal or its negation: for a comparison, the one that the simplex satisfies already.
    fn phase(&mut self, lit: Lit) -> Lit {
        if let Some((unknown, [lower, upper])) = &self.bounds[lit.var().index()] {
            self.simplex.refresh(*unknown);
            let value = self.simplex.value(*unknown);
            // Between two integers, the way towards zero is the likelier to end.
            return lit.var().signed(*value <= upper.value || *value < lower.value && value.0.sign() > 0);
        }
        match self.meanings[lit.var().index()].atom {
            Atom::Equal(left, right) if self.exprs.sort(left).is_numeric() => {
                let value = |expr| self.evaluate(expr, |unknown| &self.simplex.value(unknown).0);
                lit.var().signed(value(left) == value(right))
            }
            _ => lit,
        }
    }

    fn evaluate<'a>(&self, expr: Expr, value: impl Fn(Unknown) -> &'a Rational) -> Rational {
        let Shape::Sum(sum) = self.exprs.shape(expr) else { return value(self.unknowns[&expr]).clone() };
        let terms = sum.terms.iter().map(|(leaf, factor)| factor * value(self.unknowns[leaf]));
        terms.fold(sum.constant.clone(), |total, term| &total + &term)
    }

    /// The value of a known expression, or of a sum of such, in the model that the last check found. Truth is 1,
    /// and the elements of other sorts have numbers too. Adding a clause ends the model.
    pub fn value(&self, expr: Expr) -> Rational {
        match self.exprs.sort(expr) {
            Sort::Boolean => self.sat.value(self.lits[&Atom::Holds(expr)]).into(),
            Sort::Other(_) => (self.congruence.root(expr).index() as i64).into(),
            _ => self.evaluate(expr, |unknown| &self.solution[unknown]),
        }
    }

    /// Whether a literal is true in the model that the last check found.
    pub fn holds(&self, lit: Lit) -> bool {
        self.sat.value(lit)
    }

    /// A literal that is equivalent to `lit`.
    pub fn meaning(&self, lit: Lit) -> Literal {
        self.meanings[lit.var().index()].signed(lit.is_positive())
    }

    /// After an unsatisfiable check: assumptions that cannot hold together. None if the clauses have no model.
    pub fn failed_assumptions(&self) -> &[Lit] {
        self.sat.failed_assumptions()
    }

    /// Clauses and lemmas that contradict each other propositionally.
    ///
    /// # Panics
    /// Unless the solver is [`tracing`](Self::tracing), and a check was unsatisfiable with no failed assumption.
    pub fn refutation(&self) -> Vec<(Box<[Lit]>, Origin)> {
        let log = self.log.as_ref().expect("only a tracing solver has a refutation");
        self.sat.core().into_iter().map(|number| log[number].clone()).collect()
    }
}
