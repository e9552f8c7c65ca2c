//! The search for a refutation in which model and property meet on few variables.
//!
//! A solver that is left to itself resolves on whatever it meets, and a long proof soon depends on every variable.
//! So the property reads copies of its own, and the clauses that tie a variable's copies to the model's are off at
//! first. Each time the solver finds a path, some ties that are off would have refuted it; the next try has a
//! minimal set of ties with one for every such path. The first try that fails gives the only refutation. This is
//! the method of implicit hitting sets for minimal unsatisfiable subsets.

use solvers::Budget;
use solvers::circuit::{Aig, Cnf, Edge, Sat};
use solvers::sat::Solver;

use super::proof::{Proof, TimedCopy};
use crate::halt::Work;

/// Ties are switched by variable, and beyond so many variables by groups of them.
const GROUPS: usize = 64;
/// After so many tries no tie is switched off again, so that few more follow.
const FREE_TRIES: usize = 48;

/// A set of groups.
type Groups = u64;

/// One bit of a variable at one time.
pub(super) struct Tie {
    pub(super) variable: usize,
    pub(super) name: String,
    pub(super) in_model: Edge,
    pub(super) in_property: Edge,
}

pub(super) struct Question {
    pub(super) is_path: Edge,
    /// It reads the property's end of each tie, and `shared`.
    pub(super) violation: Edge,
    /// What the property knows of the path's shape: where it loops, and how far it goes.
    pub(super) shared: Vec<Edge>,
    pub(super) ties: Vec<Tie>,
    pub(super) variables: usize,
}

pub(super) struct Answer {
    pub(super) proof: Proof,
    /// The variables that were seen to be needed on the way.
    pub(super) needed: Vec<usize>,
    /// Whether some path violates the property with no tie on.
    pub(super) saw_path: bool,
}

/// `None` if there is a counterexample.
pub(super) fn refute(aig: &mut Aig, question: Question, budget: &Budget) -> Work<Option<Answer>> {
    let Question { is_path, violation, shared, ties, variables } = question;
    let mut cnf = Cnf::default();
    cnf.assert(aig, is_path);
    shared.iter().for_each(|&edge| _ = cnf.literal(aig, edge));
    let model_end = cnf.clauses().count();
    cnf.assert(aig, violation);
    let property_end = cnf.clauses().count();
    let switches = Vec::from_iter((0..variables.min(GROUPS)).map(|_| aig.fresh()));
    ties.iter().for_each(|tie| _ = [tie.in_model, tie.in_property].map(|end| cnf.literal(aig, end)));
    for &Tie { variable, in_model, in_property, .. } in &ties {
        cnf.clause(aig, &[!switches[variable % GROUPS], !in_model, in_property]);
        cnf.clause(aig, &[!switches[variable % GROUPS], in_model, !in_property]);
    }
    let switches = Vec::from_iter(switches.into_iter().map(|switch| cnf.literal(aig, switch)));
    let number = |edge| cnf.known(edge).expect("it is in a clause");

    let (mut refuter, mut property) = (Solver::proving(), Sat::default());
    refuter.grow(cnf.var_count());
    cnf.clauses().for_each(|clause| refuter.add_clause(clause));
    property.assert(aig, violation);
    let (mut on, mut missing, mut paths) = (0, Vec::new(), Vec::<Values>::new());
    loop {
        let mut can_violate = |fixed: &[Edge]| Ok(property.solve(aig, fixed, budget)?);
        // To ask the property alone about a known path costs little beside the search for a new one.
        let mut known = None;
        for (at, path) in paths.iter().enumerate().rev() {
            if known.is_none() && can_violate(&path.tied(on))? {
                known = Some(at);
            }
        }
        if known.is_none() {
            let setting = switches.iter().enumerate().map(|(at, lit)| lit.var().signed(on >> at & 1 == 1));
            if !refuter.solve(&Vec::from_iter(setting), budget)? {
                break;
            }
            let as_found = |edge: Edge, source| edge.negated_if(!refuter.value(number(source)));
            let shape = shared.iter().map(|&edge| as_found(edge, edge)).collect();
            let mut groups = vec![Vec::new(); variables.min(GROUPS)];
            ties.iter()
                .for_each(|tie| groups[tie.variable % GROUPS].push(as_found(tie.in_property, tie.in_model)));
            paths.push(Values { shape, groups });
        }
        match paths[known.unwrap_or(paths.len() - 1)].correction(on, can_violate)? {
            0 => return Ok(None),
            groups if missing.len() < FREE_TRIES => {
                missing.push(groups);
                on = hitting_set(&missing);
            }
            groups => on |= groups,
        }
    }
    let needed = missing.iter().filter(|groups| groups.is_power_of_two() && variables <= GROUPS);
    let needed = needed.map(|groups| groups.trailing_zeros() as usize).collect();
    let copies = ties.into_iter().map(|Tie { variable, name, in_model, in_property }| {
        let numbers = [in_model, in_property].map(|end| number(end).dimacs() as usize);
        TimedCopy { variable, names: [name.clone(), name + "'"], numbers }
    });
    let proof = Proof::new(refuter.refutation(), &switches, [model_end, property_end], copies.collect());
    Ok(Some(Answer { proof, needed, saw_path: !paths.is_empty() }))
}

/// A path of the model, as conditions on what the property reads.
struct Values {
    shape: Vec<Edge>,
    groups: Vec<Vec<Edge>>,
}

impl Values {
    fn tied(&self, on: Groups) -> Vec<Edge> {
        let groups = self.groups.iter().enumerate().filter(|(group, _)| on >> group & 1 == 1);
        self.shape.iter().chain(groups.flat_map(|(_, values)| values)).copied().collect()
    }

    /// A minimal set of groups that must differ from the path for it to violate the property, as it can with `on`
    /// tied. Every refutation has a tie of one of them.
    fn correction(&self, on: Groups, mut can_violate: impl FnMut(&[Edge]) -> Work<bool>) -> Work<Groups> {
        let (mut tied, mut correction) = (on, 0);
        for group in (0..self.groups.len()).map(|at| 1 << at).filter(|group| on & group == 0) {
            *(if can_violate(&self.tied(tied | group))? { &mut tied } else { &mut correction }) |= group;
        }
        Ok(correction)
    }
}

/// A minimal set that meets each of `sets`. It keeps the groups that are in most of them.
fn hitting_set(sets: &[Groups]) -> Groups {
    let mut groups = Vec::from_iter((0..GROUPS).map(|group| 1 << group));
    groups.sort_by_key(|group: &Groups| sets.iter().filter(|&set| set & group != 0).count());
    let without = |all: Groups, group: Groups| {
        if sets.iter().all(|set| set & all & !group != 0) { all & !group } else { all }
    };
    groups.into_iter().fold(Groups::MAX, without)
}
