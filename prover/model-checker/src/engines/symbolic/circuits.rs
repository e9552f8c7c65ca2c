//! BDDs for circuits. The variable of a leaf has the leaf's number.

use rustc_hash::{FxHashMap, FxHashSet};
use solvers::circuit::{Aig, Edge, Gate};

use crate::bdd::{Bdd, Manager};
use crate::halt::Work;
use crate::system::System;

pub(super) struct Circuits {
    /// The system's graph, and what is built on it.
    pub(super) aig: Aig,
    /// The nodes that are still needed. They outlast a turn, so that the next one goes on from them.
    built: FxHashMap<Edge, Bdd>,
}

impl Circuits {
    pub(super) fn new(system: &System) -> Circuits {
        Circuits { aig: system.aig.clone(), built: FxHashMap::default() }
    }

    fn get(&self, edge: Edge) -> Bdd {
        let bdd = &self.built[&edge.positive()];
        if edge.is_negated() { !bdd } else { bdd.clone() }
    }

    pub(super) fn bdds(&mut self, manager: &mut Manager, roots: &[Edge]) -> Work<Vec<Bdd>> {
        let (mut seen, mut uses) = (FxHashSet::default(), FxHashMap::<Edge, usize>::default());
        let missing = self.aig.cone(roots.iter().copied(), |node| {
            *uses.entry(node).or_default() += 1;
            !self.built.contains_key(&node) && seen.insert(node)
        });
        for node in missing {
            let bdd = match self.aig.gate(node) {
                Gate::False => Bdd::constant(false),
                Gate::Leaf(leaf) => manager.cube([(leaf, true)]),
                Gate::And(a, b) => {
                    let bdd = manager.and(&self.get(a), &self.get(b))?;
                    for operand in [a.positive(), b.positive()] {
                        if *uses.entry(operand).and_modify(|uses| *uses -= 1).or_default() == 0 {
                            self.built.remove(&operand);
                        }
                    }
                    bdd
                }
            };
            self.built.insert(node, bdd);
        }
        Ok(roots.iter().map(|&root| self.get(root)).collect())
    }

    /// Lets go of these roots, which are otherwise kept for the next time.
    pub(super) fn release(&mut self, roots: &[Edge]) {
        roots.iter().for_each(|root| _ = self.built.remove(&root.positive()));
    }
}
