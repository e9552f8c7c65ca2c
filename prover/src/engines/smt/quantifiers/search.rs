//! The rounds of instantiation.

use rustc_hash::{FxHashMap, FxHashSet};
use solvers::sat::Lit;
use solvers::smt::{Answer, Expr, Literal, Solver, Sort};
use solvers::{Budget, Stop};

use super::cardinality::Cardinalities;
use super::counterexample::{self, Finding};
use super::defaults::Suggestions;
use super::enumeration::{domains, enumerate};
use super::evaluation::Evaluator;
use super::matching::Matcher;
use super::projection::project;
use super::triggers::{self, Trigger};
use super::{Candidate, Defaults, Instance, Options, Problem, Triggers};

pub(in crate::engines::smt) enum Ending {
    /// The solver has the refutation.
    Refuted,
    /// Every clause has been checked against this model.
    Model(Candidate, Defaults),
    Unknown,
}

/// What the label of a ground clause stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::engines::smt) enum Source {
    /// The clause of this number, with terms for its variables.
    Instance(usize, Vec<Expr>),
    Distinct(Expr, Expr),
}

/// What is kept about a clause.
struct Quantified {
    triggers: Vec<Trigger>,
    is_pure: bool,
    /// Its literals without variables.
    guards: Vec<Lit>,
    /// The ground terms in the others.
    constants: Vec<Expr>,
    /// Whether the others are valid, or it is in doubt whether they are: no model has a part in that.
    is_settled: bool,
}

/// The search gives up after so many rounds in a row without a new instance.
const IDLE_ROUNDS: u64 = 8;
/// A clause over finite sorts is checked tuple by tuple, up to so many.
const TUPLES: usize = 20_000;

pub(in crate::engines::smt) struct Search<'a> {
    pub(in crate::engines::smt) solver: Solver,
    pub(in crate::engines::smt) sources: Vec<Source>,
    pub(in crate::engines::smt) rounds: u64,
    problem: &'a Problem,
    options: &'a Options,
    quantified: Vec<Quantified>,
    added: FxHashSet<Source>,
    /// The instances, as the solver has them and as they were made.
    instances: Vec<Vec<(Lit, Literal)>>,
    /// By expression; `u32::MAX` if no clause has it.
    generations: Vec<u32>,
    /// A term of each sort that has a variable.
    witnesses: Vec<Expr>,
    suggestions: Suggestions,
    /// The rounds since the last new instance.
    idle: u64,
}

impl<'a> Search<'a> {
    pub(in crate::engines::smt) fn new(
        mut solver: Solver,
        problem: &'a Problem,
        options: &'a Options,
        seed: u64,
    ) -> Self {
        solver.spread = options.spread;
        let suggestions = Suggestions::new(&mut solver.exprs, &problem.clauses, seed);
        let (sources, quantified, added, instances, generations, witnesses) = Default::default();
        Search {
            solver,
            sources,
            rounds: 0,
            problem,
            options,
            quantified,
            added,
            instances,
            generations,
            witnesses,
            suggestions,
            idle: 0,
        }
    }

    fn load(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        for (number, clause) in self.problem.clauses.iter().enumerate() {
            let (exprs, generation) = (&self.solver.exprs, if clause.goal { 0 } else { self.options.remote });
            let triggers = triggers::choose(exprs, clause, &self.problem.auxiliary, self.options);
            let mut constants = clause.patterns(exprs);
            budget.spend(100 * constants.len() as u64 + std::mem::take(&mut self.solver.exprs.work))?;
            constants.retain(|&expr| self.solver.exprs.is_ground(expr));
            constants.iter().for_each(|&expr| self.introduce(expr, generation));
            clause
                .closed
                .iter()
                .flat_map(|literal| literal.sides())
                .for_each(|side| self.introduce(side, generation));
            let guards = clause.closed.iter().map(|&literal| self.solver.lit(literal)).collect();
            self.quantified.push(Quantified {
                triggers,
                is_pure: clause.is_pure(&self.solver.exprs),
                guards,
                constants,
                is_settled: false,
            });
            for &variable in &clause.variables {
                self.witness(self.solver.exprs.sort(variable));
            }
            if clause.open.is_empty() {
                let sorts: Vec<Sort> =
                    clause.variables.iter().map(|&it| self.solver.exprs.sort(it)).collect();
                let bindings = sorts.into_iter().map(|sort| self.witness(sort)).collect();
                self.add(Instance { clause: number, bindings, generation, is_false: false });
            }
        }
        self.problem.distinct.iter().for_each(|&constant| self.introduce(constant, 0));
        Ok(())
    }

    fn witness(&mut self, sort: Sort) -> Expr {
        let known = self.witnesses.iter().copied().find(|&it| sort.includes(self.solver.exprs.sort(it)));
        known.unwrap_or_else(|| {
            let witness = if sort.is_numeric() { Expr::ZERO } else { self.solver.exprs.constant(sort) };
            self.introduce(witness, 0);
            self.witnesses.push(witness);
            witness
        })
    }

    /// Makes a ground term known, as of this generation at the latest.
    fn introduce(&mut self, expr: Expr, generation: u32) {
        self.generations.resize(self.solver.exprs.count(), u32::MAX);
        if self.generations[expr.index()] > generation {
            self.generations[expr.index()] = generation;
            self.solver.exprs.parts(expr).into_iter().for_each(|part| self.introduce(part, generation));
            if self.solver.exprs.sort(expr) == Sort::Boolean {
                self.solver.lit(Literal::holds(expr));
            }
            self.solver.register(expr);
        }
    }

    fn add(&mut self, Instance { clause, bindings, generation, .. }: Instance) {
        let literals = self.problem.clauses[clause].instantiate(&mut self.solver.exprs, &bindings);
        if self.state(Source::Instance(clause, bindings), &literals) {
            literals
                .iter()
                .flat_map(|literal| literal.sides())
                .for_each(|side| self.introduce(side, generation));
            let instance = literals.into_iter().map(|literal| (self.solver.lit(literal), literal)).collect();
            self.instances.push(instance);
        }
    }

    /// Gives the solver a clause, unless it has it.
    fn state(&mut self, source: Source, literals: &[Literal]) -> bool {
        self.solver.exprs.work += 60;
        let is_new = self.added.insert(source.clone());
        if is_new {
            self.solver.add(literals, self.sources.len());
            self.sources.push(source);
            self.idle = 0;
        }
        is_new
    }

    pub(in crate::engines::smt) fn run(&mut self, budget: &mut Budget) -> Result<Ending, Stop> {
        self.load(budget)?;
        let mut cardinalities = Cardinalities::default();
        while self.idle < IDLE_ROUNDS {
            self.solver.patience = self.patience();
            let assumptions = cardinalities.assumptions(&mut self.solver);
            if self.solver.check(&assumptions, budget)? == Answer::Unsatisfiable {
                if cardinalities.grow(&mut self.solver) {
                    continue;
                }
                return Ok(Ending::Refuted);
            }
            let (candidate, active) = self.candidate();
            if self.separate(&candidate)
                || self.options.finite && cardinalities.enforce(&mut self.solver, &candidate)
            {
                continue;
            }
            self.rounds += 1;
            let mut instances = self.matches(&candidate, &active, budget)?;
            let is_due = instances.is_empty() || self.rounds.is_multiple_of(self.options.period);
            if let Some(defaults) =
                self.counterexamples(&candidate, &active, is_due, &mut instances, budget)?
            {
                return Ok(Ending::Model(candidate, defaults));
            }
            if is_due && self.options.enumerate {
                self.enumerate(&candidate, &active, &mut instances, budget)?;
            }
            self.idle += 1;
            for instance in instances {
                self.add(instance);
                budget.spend(std::mem::take(&mut self.solver.exprs.work))?;
            }
        }
        Ok(Ending::Unknown)
    }

    fn patience(&self) -> u64 {
        15 << self.idle
    }

    /// The model on the relevant terms, and the clauses with variables that no ground literal satisfies.
    fn candidate(&mut self) -> (Candidate, Vec<usize>) {
        let (solver, mut roots, mut active) = (&self.solver, self.problem.distinct.clone(), Vec::new());
        for (number, (clause, state)) in self.problem.clauses.iter().zip(&self.quantified).enumerate() {
            match state.guards.iter().position(|&guard| solver.holds(guard)) {
                _ if clause.open.is_empty() => {}
                Some(at) => roots.extend(clause.closed[at].sides()),
                None => {
                    roots.extend(
                        clause
                            .closed
                            .iter()
                            .flat_map(|literal| literal.sides())
                            .chain(state.constants.clone()),
                    );
                    active.push(number);
                }
            }
        }
        let mut chosen = FxHashSet::default();
        for instance in &self.instances {
            let mut satisfying = instance.iter().filter(|(lit, _)| solver.holds(*lit));
            if !self.options.relevancy {
                roots.extend(instance.iter().flat_map(|(_, literal)| literal.sides()));
            } else if !satisfying.clone().any(|(_, literal)| chosen.contains(literal))
                && let Some((_, literal)) = satisfying.next()
            {
                chosen.insert(*literal);
                roots.extend(literal.sides());
            }
        }
        let mut relevant = solver.exprs.within(roots);
        let sorts: FxHashSet<Sort> = relevant.iter().map(|&expr| solver.exprs.sort(expr)).collect();
        relevant
            .extend(self.witnesses.iter().filter(|&&witness| !sorts.contains(&solver.exprs.sort(witness))));
        let is_auxiliary =
            |expr| solver.exprs.application(expr).is_some_and(|(it, _)| self.problem.auxiliary.contains(&it));
        // In a small sort, the problem's own constants are the ones to stay in different classes.
        relevant
            .sort_by_key(|&expr| (self.generations[expr.index()], self.options.finite && is_auxiliary(expr)));
        self.solver.exprs.work += 12 * (self.instances.len() + self.quantified.len()) as u64;
        (Candidate::new(&mut self.solver, &relevant), active)
    }

    /// Parts distinct constants that the model confuses. True if there are any.
    fn separate(&mut self, candidate: &Candidate) -> bool {
        let (mut owners, mut any) = (FxHashMap::default(), false);
        for &constant in &self.problem.distinct {
            if let Some(other) =
                owners.insert((self.solver.exprs.sort(constant), candidate.value(constant)), constant)
            {
                any |= self.state(Source::Distinct(constant, other), &[!Literal::equal(constant, other)]);
            }
        }
        any
    }

    fn is_new(&self, instance: &Instance) -> bool {
        !self.added.contains(&Source::Instance(instance.clause, instance.bindings.clone()))
    }

    /// The cheapest matches.
    fn matches(
        &mut self,
        candidate: &Candidate,
        active: &[usize],
        budget: &mut Budget,
    ) -> Result<Vec<Instance>, Stop> {
        let (options, mut all) = (self.options, Vec::new());
        let cost =
            |instance: &Instance| instance.generation + if instance.is_false { 0 } else { options.novelty };
        let mut evaluator = Evaluator::partial(candidate);
        for &number in active.iter().filter(|_| options.triggers != Triggers::None) {
            let clause = (number, &self.problem.clauses[number]);
            let matcher = Matcher::new(&mut self.solver.exprs, &mut evaluator, &self.generations, clause);
            let mut found = matcher.run(&self.quantified[number].triggers, 3000 + 100 * self.rounds);
            found.sort_by_key(cost);
            all.extend(found.into_iter().filter(|instance| self.is_new(instance)).take(options.quota));
            budget.spend(
                20 + std::mem::take(&mut evaluator.work) + std::mem::take(&mut self.solver.exprs.work),
            )?;
        }
        let least = all.iter().map(cost).min().unwrap_or(0);
        all.retain(|instance| cost(instance) <= least + options.window);
        Ok(all)
    }

    fn instance(&self, clause: usize, bindings: Vec<Expr>) -> Instance {
        let within = self.solver.exprs.within(bindings.iter().copied());
        let ages = within
            .iter()
            .filter_map(|expr| self.generations.get(expr.index()))
            .filter(|&&age| age != u32::MAX);
        Instance { clause, bindings, generation: ages.max().unwrap_or(&0) + 1, is_false: false }
    }

    /// For each clause, its first instances by the model's terms that are not true.
    fn enumerate(
        &mut self,
        candidate: &Candidate,
        active: &[usize],
        instances: &mut Vec<Instance>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut evaluator = Evaluator::partial(candidate);
        for &number in active.iter().filter(|&&number| !self.quantified[number].is_settled) {
            let clause = &self.problem.clauses[number];
            let domains = domains(&mut self.solver.exprs, candidate, clause);
            let enough = instances.len() + self.options.batch;
            enumerate(&self.solver.exprs, &mut evaluator, clause, &domains, 500 << self.idle, |bindings| {
                let instance = self.instance(number, bindings);
                instances.extend(self.is_new(&instance).then_some(instance));
                instances.len() < enough
            });
            budget.spend(100 + std::mem::take(&mut evaluator.work))?;
        }
        Ok(())
    }

    /// Completes the model and checks clauses against it: all if `is_thorough`, or else the pure ones.
    /// Gives the completion if all hold.
    fn counterexamples(
        &mut self,
        candidate: &Candidate,
        active: &[usize],
        is_thorough: bool,
        instances: &mut Vec<Instance>,
        budget: &mut Budget,
    ) -> Result<Option<Defaults>, Stop> {
        let is_urgent =
            |&number: &usize| self.quantified[number].is_pure && !self.quantified[number].is_settled;
        let due: Vec<usize> = match is_thorough {
            true => (0..self.quantified.len()).collect(),
            false => active.iter().copied().filter(is_urgent).collect(),
        };
        if due.is_empty() && !is_thorough {
            return Ok(None);
        }
        let defaults = self.suggestions.defaults(&mut self.solver.exprs, candidate);
        let (mut evaluator, mut all_hold) = (Evaluator::total(candidate, &defaults), is_thorough);
        for number in due {
            let (holds, tuples) = self.check(number, &mut evaluator, budget)?;
            let (exprs, clause) = (&self.solver.exprs, &self.problem.clauses[number]);
            let found: Vec<_> =
                tuples.into_iter().map(|it| self.instance(number, it)).filter(|it| self.is_new(it)).collect();
            let state = &mut self.quantified[number];
            let is_fixed = state.is_pure
                && state.guards.is_empty()
                && state.constants.iter().all(|&it| exprs.numeral(it).is_some());
            state.is_settled = is_fixed && found.is_empty();
            // Over finite sorts, the tables can take in all the exceptions.
            let is_finite =
                self.options.finite && clause.variables.iter().all(|&it| !exprs.sort(it).is_numeric());
            if !holds && !is_finite {
                self.suggestions.revise(exprs, clause);
            }
            all_hold &= holds;
            instances.extend(found);
            budget.spend(10 + std::mem::take(&mut evaluator.work))?;
        }
        Ok(all_hold.then_some(defaults))
    }

    /// Whether a clause is sure to hold in a complete model, and terms for which it does not.
    fn check(
        &mut self,
        number: usize,
        evaluator: &mut Evaluator,
        budget: &mut Budget,
    ) -> Result<(bool, Vec<Vec<Expr>>), Stop> {
        let patience = self.patience();
        let (exprs, clause, mut tuples) = (&mut self.solver.exprs, &self.problem.clauses[number], Vec::new());
        let is_satisfied = evaluator.any(exprs, &clause.closed, &[]) == Some(true);
        if is_satisfied || clause.open.is_empty() {
            return Ok((is_satisfied, tuples));
        }
        let size = |&variable: &Expr| match exprs.sort(variable) {
            sort if sort.is_numeric() => usize::MAX,
            sort => evaluator.candidate.elements(sort).len(),
        };
        if clause.variables.iter().map(size).fold(1, usize::saturating_mul) <= TUPLES {
            let domains = domains(exprs, evaluator.candidate, clause);
            let is_complete = enumerate(exprs, evaluator, clause, &domains, u64::MAX, |bindings| {
                tuples.push(bindings);
                tuples.len() < self.options.quota
            });
            return Ok((is_complete && tuples.is_empty(), tuples));
        }
        let finding = counterexample::find(exprs, evaluator, clause, patience, budget)?;
        if let Finding::Fails(values) = &finding {
            tuples.extend(project(exprs, evaluator, clause, values));
        }
        Ok((matches!(finding, Finding::Holds), tuples))
    }
}
