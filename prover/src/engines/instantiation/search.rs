//! The loop between the SAT solver and the matcher.

use smallvec::SmallVec;
use solvers::sat::Var;
use solvers::{Budget, Stop};

use super::Activation;
use super::equality::Classes;
use super::facts::{Facts, Relation};
use super::ground::{Ground, Node, Reason};
use super::join::Matcher;
use super::premises::Premise;
use super::query::Query;
use crate::clauses::interpretation::Subsorts;
use crate::logic::{Literal, Symbol, Term};

pub(super) struct Search<'a> {
    pub(super) ground: Ground<'a>,
    pub(super) classes: Classes,
    subsorts: &'a Subsorts,
    premises: &'a [Premise],
    activation: Activation,
    facts: Facts,
    matcher: Matcher,
    has_equality: bool,
    /// By variable: whether the atom is among the facts, as it is written.
    active: Vec<bool>,
    /// How many nodes, and how many clauses, have been looked at.
    nodes_seen: usize,
    clauses_seen: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        mut ground: Ground<'a>,
        subsorts: &'a Subsorts,
        premises: &'a [Premise],
        queries: Vec<Query>,
        activation: Activation,
    ) -> Self {
        let mut facts = Facts::default();
        let matcher = Matcher::new(queries, &mut facts);
        ground.generation = 1;
        Search {
            ground,
            classes: Classes::default(),
            subsorts,
            premises,
            activation,
            facts,
            matcher,
            has_equality: subsorts.iter().any(|subsort| subsort.equational),
            active: Vec::new(),
            nodes_seen: 0,
            clauses_seen: 0,
        }
    }

    /// Whether the instances have a model once no query has a new match. Facts are matched generation by
    /// generation, which is fair where there are functions.
    pub(super) fn run(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        while self.solve(budget)? {
            self.read_model(budget)?;
            let Some(earliest) = self.facts.earliest() else { return Ok(true) };
            self.ground.generation = self.ground.generation.max(earliest + 1);
            // The solver has its turn whenever the instances have grown by half.
            let enough = self.ground.clause_count() * 3 / 2 + 1000;
            while self.ground.clause_count() < enough
                && let Some(fact) = self.facts.release(self.ground.generation - 1)
            {
                let (ground, premises, mut instance) = (&mut self.ground, self.premises, Vec::new());
                self.matcher.join(fact, &mut self.facts, budget, &mut |query, slots, budget| {
                    let mut image = |variable: Term| slots[query.variables[variable.index()]];
                    let literals = premises[query.premise].literals.iter();
                    instance.clear();
                    instance.extend(
                        literals.map(|literal| literal.map(|side| ground.terms.substitute(side, &mut image))),
                    );
                    ground.add(&instance, Reason::Premise(query.premise as u32));
                    ground.charge(budget)
                })?;
                self.activate_eagerly(budget)?;
            }
        }
        Ok(false)
    }

    /// Finds a model of the instances that respects equality.
    fn solve(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        loop {
            self.ground.charge(budget)?;
            if !self.ground.solver.solve(&[], budget)? {
                return Ok(false);
            }
            let count = self.ground.clause_count();
            if self.has_equality {
                self.classes = Classes::enforce(&mut self.ground, budget)?;
            }
            if self.ground.clause_count() == count {
                return Ok(true);
            }
        }
    }

    /// Offers as facts the terms and atoms of the model, over representatives.
    fn read_model(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        if self.has_equality {
            self.nodes_seen = 0;
            self.active.clear();
        }
        for node in std::mem::replace(&mut self.nodes_seen, self.ground.nodes.len())..self.nodes_seen {
            let Node { term, generation } = self.ground.nodes[node];
            let (head, value) =
                (self.ground.terms.head(term), self.classes.representative(&self.ground, term));
            budget.spend(6 + 2 * self.ground.latency())?;
            if value == term {
                self.facts.offer(Relation::Domain(self.subsorts.result(head)), &[term], generation);
            }
            let mut tuple = self.classes.normal_args(&self.ground, term);
            tuple.push(value);
            self.facts.offer(Relation::Graph(head), &tuple, generation);
        }
        self.note_atoms(budget)?;
        self.ground.terms.tick(self.active.len() as u64 / 6);
        for var in (0..self.active.len()).map(Var::from_index) {
            if self.ground.solver.value(var.positive()) {
                self.activate(var);
                self.ground.charge(budget)?;
            }
        }
        self.clauses_seen = self.ground.clause_count();
        Ok(())
    }

    /// Offers as facts the atoms that the new instances are likely to raise, which saves calls of the solver.
    fn activate_eagerly(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.note_atoms(budget)?;
        for number in std::mem::replace(&mut self.clauses_seen, self.ground.clause_count())..self.clauses_seen
        {
            let heads = self.ground.clause(number).iter().filter(|lit| lit.is_positive());
            let heads: SmallVec<[Var; 8]> = heads.map(|lit| lit.var()).collect();
            for &head in &heads {
                let likely = match self.activation {
                    Activation::Model => self.ground.solver.is_fixed(head.positive()),
                    Activation::Definite => heads.len() == 1,
                    Activation::Eager => true,
                };
                if likely && !self.ground.solver.is_fixed(!head.positive()) {
                    self.activate(head);
                }
            }
            self.ground.charge(budget)?;
        }
        Ok(())
    }

    fn note_atoms(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        for var in self.active.len()..self.ground.atoms.len() {
            self.active.push(false);
            self.offer(self.ground.atoms[var], Relation::Mentioned);
            self.ground.charge(budget)?;
        }
        Ok(())
    }

    #[inline]
    fn activate(&mut self, var: Var) {
        if !std::mem::replace(&mut self.active[var.index()], true) {
            self.offer(self.ground.atoms[var.index()], Relation::Raised);
        }
    }

    fn offer(&mut self, atom: Literal, relation: fn(Symbol) -> Relation) {
        let ground = &self.ground;
        let relation = relation(ground.terms.head(atom.left));
        ground.terms.tick(1);
        if !atom.is_equation() && self.facts.is_read(relation) {
            let tuple = self.classes.normal_args(ground, atom.left);
            let generations =
                tuple.iter().filter_map(|&arg| ground.number(arg)).map(|node| ground.nodes[node].generation);
            ground.terms.tick(6 + tuple.len() as u64 + 2 * ground.latency());
            self.facts.offer(relation, &tuple, generations.max().unwrap_or(0));
        }
    }
}
