//! Invariants by k-induction over paths without repeated states (Sheeran, Singh and Stålmarck).

use rustc_hash::FxHashMap;
use solvers::Budget;
use solvers::circuit::{Aig, Cnf, Edge, Sat};

use super::{Bounded, Finding};
use crate::halt::{Halt, Work};
use crate::system::{Formula, Node, Path, System};

pub(super) struct Induction<'a> {
    /// Paths from an initial state, and paths from anywhere.
    base: Case<'a>,
    step: Case<'a>,
    invariant: Edge,
    /// 1 if the invariant speaks of the step that leaves a state.
    lookahead: usize,
    /// The bits that tell states apart, as far as the invariant is concerned.
    relevant: Vec<usize>,
    /// Whether a path to a bad state is a counterexample.
    allows_prefix: bool,
    bound: usize,
}

struct Case<'a> {
    aig: Aig,
    path: Path<'a>,
    sat: Sat,
}

impl<'a> Case<'a> {
    fn new(start: impl FnOnce(&mut Aig) -> (Path<'a>, Edge)) -> Self {
        let (mut aig, mut sat) = (Aig::default(), Sat::default());
        let (path, condition) = start(&mut aig);
        sat.assert(&aig, condition);
        Case { aig, path, sat }
    }

    /// Whether the invariant can fail at the position.
    fn fails(&mut self, invariant: Edge, position: usize, lookahead: usize, budget: &Budget) -> Work<bool> {
        while self.path.len() < position + lookahead {
            let step = self.path.extend(&mut self.aig);
            self.sat.assert(&self.aig, step);
            self.aig.charge(self.path.step_work(), budget)?;
        }
        let holds = self.path.at(&mut self.aig, position, invariant);
        Ok(self.sat.solve(&self.aig, &[!holds], budget)?)
    }

    fn assume(&mut self, invariant: Edge, position: usize) {
        let holds = self.path.at(&mut self.aig, position, invariant);
        self.sat.assert(&self.aig, holds);
    }

    /// Forbids the repetitions among the first states of the last model, and says whether it had any.
    fn separate(&mut self, states: usize, bits: &[usize]) -> bool {
        let (value, frames) = (self.sat.model(&self.aig), &self.path.frames[..states]);
        let mut seen = FxHashMap::default();
        let repeats = frames.iter().filter_map(|frame| {
            Some((frame, seen.insert(Vec::from_iter(bits.iter().map(|&bit| value(frame[bit]))), frame)?))
        });
        let repeats = Vec::from_iter(repeats);
        for (later, earlier) in &repeats {
            let same = self.aig.same(bits.iter().map(|&bit| (later[bit], earlier[bit])));
            self.sat.assert(&self.aig, !same);
        }
        !repeats.is_empty()
    }
}

fn relevant_bits(system: &System, invariant: Edge) -> Vec<usize> {
    let cone = system.cone(vec![invariant]);
    system.state_bits().filter(|&bit| cone[bit]).collect()
}

/// The step case at one bound. It keeps all states apart at once, where the engine does so as they repeat.
pub(crate) fn encode(system: &System, atom: Formula, bound: usize, budget: &Budget) -> Work<Cnf> {
    let Node::Atom { edge: invariant, reads_step } = system.formulae[atom] else {
        unreachable!("not an atom")
    };
    let (mut aig, bits) = (Aig::default(), relevant_bits(system, invariant));
    let (mut path, start) = Path::anywhere(system, &mut aig);
    let mut conditions = vec![start];
    for at in 0..=bound {
        while path.len() < at + usize::from(reads_step) {
            conditions.push(path.extend(&mut aig));
        }
        conditions.push(path.at(&mut aig, at, invariant).negated_if(at == bound));
        for earlier in &path.frames[..at] {
            conditions.push(!aig.same(bits.iter().map(|&bit| (path.frames[at][bit], earlier[bit]))));
        }
        aig.charge(path.step_work(), budget)?;
        if conditions.last() == Some(&Edge::FALSE) {
            break;
        }
    }
    let (all, mut cnf) = (aig.all(conditions), Cnf::default());
    cnf.assert(&aig, all);
    Ok(cnf)
}

impl<'a> Induction<'a> {
    pub(super) fn new(system: &'a System, atom: Formula, allows_prefix: bool) -> Self {
        let Node::Atom { edge: invariant, reads_step } = system.formulae[atom] else {
            unreachable!("not an atom")
        };
        Induction {
            base: Case::new(|aig| Path::initial(system, aig, &[])),
            step: Case::new(|aig| Path::anywhere(system, aig)),
            invariant,
            lookahead: reads_step.into(),
            relevant: relevant_bits(system, invariant),
            allows_prefix,
            bound: 0,
        }
    }
}

impl Bounded for Induction<'_> {
    fn bound(&self) -> usize {
        self.bound + self.lookahead
    }

    fn attempt(&mut self, budget: &Budget) -> Work<Option<Finding>> {
        let Induction { base, step, .. } = self;
        if base.fails(self.invariant, self.bound, self.lookahead, budget)? {
            if !self.allows_prefix {
                return Err(Halt::gave_up("a state violates it, but perhaps on no fair path"));
            }
            let witness = base.path.witness(base.sat.model(&base.aig), None);
            return Ok(Some(Finding::fails(Some(base.path.len()), Some(Ok(witness)))));
        }
        base.assume(self.invariant, self.bound);
        while step.fails(self.invariant, self.bound, self.lookahead, budget)? {
            if !step.separate(self.bound + 1, &self.relevant) {
                step.assume(self.invariant, self.bound);
                self.bound += 1;
                return Ok(None);
            }
            budget.spend(step.aig.size() as u64)?;
        }
        Ok(Some(Finding::holds(Some(self.bound))))
    }
}
