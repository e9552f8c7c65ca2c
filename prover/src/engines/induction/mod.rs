//! Induction on datatypes and on the integers, for SMT-LIB formulae.
//!
//! A *scheme* for a conjecture is a list of closed formulae, its *cases*, from which the conjecture follows by one
//! instance of an induction principle. A first-order prover gets the cases one by one and never sees the principle,
//! so no induction hides in one of its steps. Beside the goal, equations that survive testing are proved in the same
//! way and then assumed (Claessen and others, "Automating inductive proofs using theory exploration").

mod evaluation;
mod exploration;
mod schemes;

use std::collections::VecDeque;

use formats::smtlib::{Op, Term, Terms};
use rustc_hash::FxHashMap;
use solvers::Stop;

use crate::input::Role;
use crate::input::smtlib::Claim;
use crate::proof::{Lemma, Lemmas, Rule, Steps};
use schemes::{Scheme, Statement};

/// The effort grows by this factor after a pass without a new lemma, up to the last level.
const GROWTH: u64 = 3;
const LAST_LEVEL: u32 = 6;
/// A pass ends after so many new lemmas, or so many failures for each level.
const MOST_NEW: usize = 6;
const MOST_FAILURES: usize = 6;

/// A first-order prover with the axioms of the sorts.
pub(crate) trait Prover {
    /// The positions of claims that contradict each other, if it finds any with so many times its least work, and
    /// a derivation in which they have these labels.
    fn refute(
        &mut self,
        terms: &mut Terms,
        claims: &[Claim],
        labels: Vec<String>,
        effort: u64,
    ) -> Result<Option<(Vec<usize>, String)>, Stop>;
}

/// The positions of the given claims from which something follows.
type Core = Vec<usize>;

struct Conjecture {
    formula: Term,
    /// The first has no induction: its one case is the formula.
    schemes: Vec<Scheme>,
    /// For a form of the goal, the claims that it contradicts.
    contradicts: Option<Core>,
    is_proved: bool,
}

pub(crate) struct Induction {
    terms: Terms,
    claims: Vec<Term>,
    lemmas: Lemmas,
    /// The claims other than the goal, and then the lemmas.
    premises: Vec<(Term, Core)>,
    /// The forms of the goal, and then the equations that may help.
    conjectures: Vec<Conjecture>,
    is_explored: bool,
    /// The conjectures and schemes that this pass has yet to try.
    pass: VecDeque<(usize, usize)>,
    level: u32,
    new_lemmas: usize,
    failures: usize,
    proved: FxHashMap<Term, Core>,
    /// The level and the number of premises with which a case last failed.
    failed: FxHashMap<Term, (u32, usize)>,
}

impl Induction {
    /// None if the goal has nothing to do induction on. That is the last negated conjecture, unless only another has a quantifier.
    pub(crate) fn new(mut terms: Terms, claims: &[Claim]) -> Option<Induction> {
        let is_quantified =
            |term| terms.within([term]).into_iter().any(|it| matches!(terms.op(it), Op::Forall | Op::Exists));
        let goals = (0..claims.len()).filter(|&at| claims[at].1 == Role::NegatedConjecture);
        let goal = goals.max_by_key(|&at| is_quantified(claims[at].0))?;
        let others = claims.iter().enumerate().filter(|&(at, _)| at != goal);
        let premises = Vec::from_iter(others.map(|(at, claim)| (claim.0, vec![at])));
        let (statement, mut conjectures) = (Statement::against(&mut terms, claims[goal].0)?, Vec::new());
        let general = statement.over_constants(&mut terms, &premises);
        let formulae = Vec::from_iter(premises.iter().map(|premise| premise.0));
        for (statement, mut core) in [(statement, Core::new())].into_iter().chain(general) {
            core.push(goal);
            let schemes = statement.schemes(&mut terms, Some(&formulae));
            let (formula, contradicts) = (statement.formula(&mut terms), Some(core));
            conjectures.push(Conjecture { formula, schemes, contradicts, is_proved: false });
        }
        let (is_explored, pass, level, new_lemmas, failures, proved, failed) = Default::default();
        let mut induction = Induction {
            terms,
            claims: claims.iter().map(|claim| claim.0).collect(),
            lemmas: Lemmas::new(claims.iter().map(|claim| claim.0)),
            premises,
            conjectures,
            is_explored,
            pass,
            level,
            new_lemmas,
            failures,
            proved,
            failed,
        };
        induction.plan();
        induction.conjectures.iter().any(|it| it.schemes.len() > 1).then_some(induction)
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.level > LAST_LEVEL
    }

    /// Tries one scheme. Gives the core, in ascending order, and the proof once the claims are refuted.
    pub(crate) fn step(&mut self, prover: &mut impl Prover) -> Result<Option<(Core, Option<String>)>, Stop> {
        let Some((number, at)) = self.pass.pop_front() else {
            self.level += u32::from(self.new_lemmas == 0 && self.is_explored);
            self.explore();
            self.plan();
            return Ok(None);
        };
        let found = self.prove(&self.conjectures[number].schemes[at].clone(), prover)?;
        let conjecture = &mut self.conjectures[number];
        match (found, &conjecture.contradicts) {
            (Some(core), Some(more)) => {
                let parents = [conjecture.formula].into_iter().chain(more.iter().map(|&at| self.claims[at]));
                let proof = self.lemmas.write(&mut self.terms, Rule::Consequence, parents.collect());
                return Ok(Some((union(&core, more), proof)));
            }
            (Some(core), None) => {
                conjecture.is_proved = true;
                self.pass.retain(|job| job.0 != number);
                // What follows without induction would only crowd the premises.
                if at > 0 {
                    self.premises.push((conjecture.formula, core));
                    self.new_lemmas += 1;
                }
            }
            (None, goal) => {
                self.failures += usize::from(goal.is_none() && at + 1 == conjecture.schemes.len())
            }
        }
        if self.new_lemmas >= MOST_NEW || self.failures >= MOST_FAILURES * (self.level as usize + 1) {
            self.pass.clear();
        }
        Ok(None)
    }

    fn explore(&mut self) {
        if std::mem::replace(&mut self.is_explored, true) {
            return;
        }
        let premises = Vec::from_iter(self.premises.iter().map(|premise| premise.0));
        for statement in exploration::conjecture(&mut self.terms, &premises, self.conjectures[0].formula) {
            let schemes = statement.schemes(&mut self.terms, None);
            self.conjectures.push(Conjecture {
                formula: statement.formula(&mut self.terms),
                schemes,
                contradicts: None,
                is_proved: false,
            });
        }
    }

    fn plan(&mut self) {
        let open = self.conjectures.iter().enumerate().filter(|(_, it)| !it.is_proved);
        self.pass = open.flat_map(|(number, it)| (0..it.schemes.len()).map(move |at| (number, at))).collect();
        (self.new_lemmas, self.failures) = (0, 0);
    }

    fn prove(
        &mut self,
        Scheme { cases, lemmas }: &Scheme,
        prover: &mut impl Prover,
    ) -> Result<Option<Core>, Stop> {
        let (state, mut core) = ((self.level, self.premises.len()), Core::new());
        if cases.iter().any(|case| self.failed.get(case) == Some(&state)) {
            return Ok(None);
        }
        for &case in cases {
            if !self.proved.contains_key(&case) {
                let denial = (self.terms.formula(Op::Not, &[case]), Role::NegatedConjecture);
                let claims =
                    Vec::from_iter(self.premises.iter().map(|it| (it.0, Role::Axiom)).chain([denial]));
                let labels =
                    self.premises.iter().map(|it| self.lemmas.name(it.0)).chain([Steps::DENIAL.into()]);
                let found =
                    prover.refute(&mut self.terms, &claims, labels.collect(), GROWTH.pow(self.level))?;
                let Some((used, text)) = found else {
                    self.failed.insert(case, state);
                    return Ok(None);
                };
                let used = used.into_iter().filter_map(|at| self.premises.get(at));
                let parents = used.clone().map(|premise| premise.0).collect();
                self.lemmas.add(Lemma { formula: case, rule: Rule::Refutation(text), parents });
                self.proved.insert(case, used.fold(Core::new(), |core, premise| union(&core, &premise.1)));
            }
            core = union(&core, &self.proved[&case]);
        }
        lemmas.iter().for_each(|lemma| self.lemmas.add(lemma.clone()));
        Ok(Some(core))
    }
}

fn union(left: &[usize], right: &[usize]) -> Core {
    let mut all = [left, right].concat();
    all.sort_unstable();
    all.dedup();
    all
}
