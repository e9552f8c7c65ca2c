//! The instances of a flat clause over the domain.

use smallvec::SmallVec;
use solvers::sat::{Lit, Solver};
use solvers::{Budget, Stop};

use super::encoding::{Encoding, atom};
use super::flat::{Arg, FlatClause, FlatLiteral};

/// A literal as a linear function of the clause's variables: the number of its atom or, for an equation, the
/// difference of its sides.
struct Linear {
    equation: bool,
    positive: bool,
    offset: isize,
    strides: SmallVec<[(usize, isize); 4]>,
}

/// A variable to run through its subsort, and the literals that are ground once it has a value.
struct Stage {
    variable: usize,
    size: isize,
    literals: Vec<Linear>,
}

/// Nested loops over the variables of a clause, which skip all that lies under a satisfied literal.
pub(super) struct Grounder {
    stages: Vec<Stage>,
    values: Vec<isize>,
    instance: Vec<Lit>,
    /// How many more instances are wanted.
    quota: usize,
}

impl Grounder {
    pub(super) fn new(clause: &FlatClause, encoding: &Encoding) -> Grounder {
        let count = clause.variables.len();
        let occurrences = clause.occurrences();
        let mut missing = vec![0; clause.literals.len()];
        occurrences.iter().flatten().for_each(|&at| missing[at] += 1);
        let linear = |at: usize| Linear::new(&clause.literals[at], encoding);
        // The ground literals go under a spare variable with one value.
        let ground = (0..missing.len()).filter(|&at| missing[at] == 0).map(linear).collect();
        let mut stages = vec![Stage { variable: count, size: 1, literals: ground }];
        let mut open: Vec<usize> = (0..count).rev().collect();
        while let Some(best) = (0..open.len()).max_by_key(|&at| {
            occurrences[open[at]].iter().map(|&at| 1usize << 12 >> (3 * missing[at]).min(12)).sum::<usize>()
        }) {
            let variable = open.remove(best);
            occurrences[variable].iter().for_each(|&at| missing[at] -= 1);
            let literals =
                occurrences[variable].iter().copied().filter(|&at| missing[at] == 0).map(linear).collect();
            stages.push(Stage {
                variable,
                size: encoding.sizes[clause.variables[variable]] as isize,
                literals,
            });
        }
        Grounder { stages, values: vec![0; count + 1], instance: Vec::new(), quota: 0 }
    }

    /// Adds every instance.
    pub(super) fn add_all(&mut self, solver: &mut Solver, budget: &mut Budget) -> Result<(), Stop> {
        self.quota = usize::MAX;
        self.descend(0, &Solver::is_fixed, solver, budget)
    }

    /// Adds up to `quota` instances that are false in the solver's model, and tells if there were any.
    pub(super) fn add_false(
        &mut self,
        quota: usize,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.quota = quota;
        self.descend(0, &Solver::value, solver, budget)?;
        Ok(self.quota < quota)
    }

    fn descend(
        &mut self,
        depth: usize,
        holds: &impl Fn(&Solver, Lit) -> bool,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Some(&Stage { variable, size, .. }) = self.stages.get(depth) else {
            solver.add_clause(&self.instance);
            self.quota -= 1;
            return budget.spend(2 + self.instance.len() as u64);
        };
        let (length, mut work) = (self.instance.len(), 1);
        for value in 0..size {
            self.values[variable] = value;
            let satisfied = self.stages[depth].literals.iter().any(|literal| {
                work += 1;
                let sum = literal
                    .strides
                    .iter()
                    .fold(literal.offset, |sum, &(x, stride)| sum + self.values[x] * stride);
                if literal.equation {
                    return sum == 0;
                }
                let lit = atom(sum as usize).var().signed(literal.positive);
                self.instance.push(lit);
                holds(solver, lit)
            });
            if !satisfied && self.quota > 0 {
                self.descend(depth + 1, holds, solver, budget)?;
            }
            self.instance.truncate(length);
        }
        budget.spend(1 + work / 2)
    }
}

impl Linear {
    fn new(literal: &FlatLiteral, encoding: &Encoding) -> Linear {
        let offset = literal.relation.map_or(0, |relation| encoding.bases[relation] as isize);
        let mut linear = Linear {
            equation: literal.relation.is_none(),
            positive: literal.positive,
            offset,
            strides: SmallVec::new(),
        };
        let mut stride = 1;
        for (position, &arg) in literal.args.iter().enumerate().rev() {
            match arg {
                Arg::Variable(variable) => linear.strides.push((variable, stride)),
                Arg::Element(element) => linear.offset += element as isize * stride,
            }
            stride *= literal.relation.map_or(-1, |relation| {
                encoding.sizes[encoding.problem.relations[relation].columns[position]] as isize
            });
        }
        linear
    }
}
