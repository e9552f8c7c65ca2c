//! The legs of a relay, and what passes between them.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use solvers::{Budget, Stop};

use crate::clauses::clausify::narrow;
use crate::clauses::{Adoption, Cnf, Fork, Step, Verdict};
use crate::engines::saturation::{self, Baton, Case, Lemma};
use crate::input::Theory;
use crate::portfolio::Intent;
use crate::portfolio::schedule::{self, MILLISECOND};
use crate::portfolio::strategy::{Engine, RelayOptions, Strategy};

pub(super) struct Course {
    options: RelayOptions,
    seed: u64,
    /// The problem, with the derivations of what was handed on.
    cnf: Cnf,
    /// How many symbols it had at first.
    symbols: usize,
    /// The strategies that wait, each with the work of its next leg.
    strategies: VecDeque<(Strategy, u64)>,
    lemmas: Vec<Lemma>,
    cases: Vec<Case>,
    started: u64,
    /// How many legs it has taken in.
    pub(super) ended: u64,
}

/// One saturation, on a copy of the problem.
pub(super) struct Leg {
    strategy: Strategy,
    work: u64,
    pub(super) cnf: Cnf,
    fork: Fork,
    baton: Baton,
    /// Whether it has nothing left to try.
    is_exhausted: bool,
}

impl Course {
    pub(super) fn new(mut cnf: Cnf, options: &RelayOptions, seed: u64) -> Course {
        // What is said of models is left to the plain strategies.
        cnf.partial = true;
        let strategies = schedule::strategies(options.legs, Intent::Prove)
            .filter(|it| it.engine == Engine::Saturation && it.relay.is_none())
            .map(|it| (it, u64::from(options.leg) * MILLISECOND))
            .collect();
        let (symbols, (lemmas, cases, started, ended)) = (cnf.terms.signature.len(), Default::default());
        Course { options: options.clone(), seed, cnf, symbols, strategies, lemmas, cases, started, ended }
    }

    /// The next leg, with all that was taken in so far.
    pub(super) fn start(&mut self) -> Option<Leg> {
        let (strategy, work) = self.strategies.pop_front()?;
        self.started += 1;
        let baton = Baton {
            given: self.lemmas.clone(),
            found: Vec::new(),
            // They are never pooled: two legs may have named one component differently.
            cases: std::mem::take(&mut self.cases),
            most_cases: self.options.cases.into(),
            count: self.options.lemmas.into(),
            width: self.options.width.into(),
            merit: self.options.merit,
            symbols: self.symbols,
        };
        let strategy = Strategy { seed: self.seed.wrapping_mul(1000).wrapping_add(self.started), ..strategy };
        let (cnf, fork) = (self.cnf.clone(), Fork::of(&self.cnf));
        Some(Leg { strategy, work, cnf, fork, baton, is_exhausted: false })
    }

    /// Replaces the lemmas that a leg was given by those that it leaves.
    pub(super) fn take_in(&mut self, Leg { strategy, work, cnf, fork, baton, is_exhausted }: Leg) {
        (self.cases, self.ended) = (baton.cases, self.ended + 1);
        if is_exhausted {
            return;
        }
        let given: FxHashSet<Step> = baton.given.iter().map(|lemma| lemma.step).collect();
        self.lemmas.retain(|lemma| !given.contains(&lemma.step));
        let mut adoption = Adoption::new(&mut self.cnf, &cnf, fork);
        for mut lemma in baton.found {
            (lemma.literals, lemma.step) = (adoption.literals(&lemma.literals), adoption.step(lemma.step));
            self.lemmas.push(lemma);
        }
        for case in &mut self.cases {
            case.step = adoption.step(case.step);
            case.names.iter_mut().for_each(|(definition, _)| *definition = adoption.step(*definition));
        }
        let mut seen = FxHashSet::default();
        self.lemmas.sort_by_key(|lemma| lemma.cost);
        self.lemmas.retain(|lemma| seen.insert(lemma.literals.clone()));
        self.lemmas.truncate(2 * baton.count);
        self.strategies.push_back((strategy, work.saturating_add(u64::from(self.options.leg) * MILLISECOND)));
    }

    pub(super) fn counts(&self) -> Vec<(&'static str, u64)> {
        vec![("legs", self.ended), ("lemmas", self.lemmas.len() as u64)]
    }
}

impl Leg {
    /// Gives the last step of a proof, if it finds one. It does all its work even if the budget has less left,
    /// so that later legs do not depend on who ran it.
    pub(super) fn run(&mut self, theory: &Theory, budget: &mut Budget) -> Result<Option<Step>, Stop> {
        let Leg { strategy, cnf, baton, .. } = self;
        let (offered, copying) = (std::mem::take(&mut baton.given), cnf.derivation.len() as u64 * 10);
        budget.assure(self.work.saturating_add(copying + 1));
        budget.spend(copying)?;
        let result = budget.lend(self.work, |budget| {
            narrow(cnf, theory, &strategy.clausify, budget)?;
            strategy.prepare(cnf, budget)?;
            // A lemma would bring back a symbol that preprocessing has removed.
            let is_used = cnf.used_symbols();
            baton.given.extend(offered.into_iter().filter(|it| it.has_only(&cnf.terms, |it| is_used[it])));
            saturation::search(cnf, &strategy.saturation, strategy.seed, budget, baton, None)
        });
        self.is_exhausted = result.is_ok();
        match result {
            Ok(Verdict::Refuted(last)) => Ok(Some(last)),
            Ok(_) | Err(Stop::Work) => Ok(None),
            Err(stop) => Err(stop),
        }
    }
}
