//! Equality, by instances of its axioms that lead each term to the least one of its class.

use std::collections::VecDeque;

use solvers::{Budget, Stop};

use super::ground::{Ground, Reason};
use crate::logic::{Args, Literal, Term};

/// The classes of terms that the solver's model makes equal. A term that is newer stands alone.
#[derive(Default)]
pub(super) struct Classes {
    /// By node: the least term of the class.
    representatives: Vec<Term>,
}

fn equal(left: Term, right: Term) -> Literal {
    Literal::equation(true, left, right)
}

impl Classes {
    #[inline]
    pub(super) fn representative(&self, ground: &Ground, term: Term) -> Term {
        if self.representatives.is_empty() {
            return term;
        }
        ground.terms.tick(1 + ground.latency() / 2);
        ground.number(term).and_then(|number| self.representatives.get(number)).copied().unwrap_or(term)
    }

    pub(super) fn normal_args(&self, ground: &Ground, term: Term) -> Args {
        ground.terms.args(term).iter().map(|&arg| self.representative(ground, arg)).collect()
    }

    /// Reads the classes off the model, and adds axioms that it violates. If none is added, they are a
    /// congruence, and each atom has the value of the same one over representatives.
    pub(super) fn enforce(ground: &mut Ground, budget: &mut Budget) -> Result<Classes, Stop> {
        let (atoms, nodes) = (ground.atoms.len(), ground.nodes.len());
        let classes = Classes::connect(ground, budget)?;
        if classes.representatives.is_empty() {
            return Ok(classes);
        }
        for node in 0..nodes {
            ground.charge(budget)?;
            let term = ground.nodes[node].term;
            if let Some(normal) = classes.normalise(ground, term)
                && classes.representative(ground, normal) != classes.representatives[node]
            {
                add_congruence(ground, term, normal, &[equal(term, normal)]);
            }
        }
        for var in 0..atoms {
            ground.charge(budget)?;
            let atom = ground.atoms[var];
            if atom.is_equation() {
                let least = classes.representative(ground, atom.left);
                if least == classes.representative(ground, atom.right) && !ground.holds(atom) {
                    add_transitivity(ground, atom.left, least, atom.right);
                }
            } else if let Some(normal) = classes.normalise(ground, atom.left) {
                let literal = if ground.holds(atom) { atom } else { !atom };
                let image = Literal { left: normal, ..literal };
                if !ground.holds(image) {
                    add_congruence(ground, atom.left, normal, &[!literal, image]);
                }
            }
        }
        Ok(classes)
    }

    /// Searches the graph of true equations breadth first from each least term, and links the others to it.
    fn connect(ground: &mut Ground, budget: &mut Budget) -> Result<Classes, Stop> {
        let mut edges = Vec::new();
        ground.terms.tick(ground.atoms.len() as u64 / 2);
        for var in ground.raised() {
            let atom = ground.atoms[var.index()];
            if let (Some(left), Some(right)) = (ground.number(atom.left), ground.number(atom.right)) {
                edges.extend([(left, right), (right, left)]);
            }
        }
        if edges.is_empty() {
            return Ok(Classes::default());
        }
        ground.terms.tick(6 * edges.len() as u64 + ground.nodes.len() as u64 / 4);
        edges.sort_unstable();
        let mut roots: Vec<usize> = edges.chunk_by(|a, b| a.0 == b.0).map(|edges| edges[0].0).collect();
        roots.sort_by_cached_key(|&node| {
            let (terms, term) = (&ground.terms, ground.nodes[node].term);
            (!terms.signature[terms.head(term)].distinct, terms.size(term))
        });
        let mut representatives: Vec<Term> = ground.nodes.iter().map(|node| node.term).collect();
        let mut reached = vec![false; representatives.len()];
        let mut queue = VecDeque::new();
        for root in roots {
            let least = representatives[root];
            if !std::mem::replace(&mut reached[root], true) {
                queue.push_back(root);
            }
            while let Some(node) = queue.pop_front() {
                ground.charge(budget)?;
                let start = edges.partition_point(|edge| edge.0 < node);
                for &(_, next) in edges[start..].iter().take_while(|edge| edge.0 == node) {
                    if !std::mem::replace(&mut reached[next], true) {
                        add_transitivity(ground, least, ground.nodes[node].term, ground.nodes[next].term);
                        representatives[next] = least;
                        queue.push_back(next);
                    }
                }
            }
        }
        Ok(Classes { representatives })
    }

    /// The application over the representatives of its arguments, if that is another one.
    fn normalise(&self, ground: &mut Ground, term: Term) -> Option<Term> {
        let args = self.normal_args(ground, term);
        (args[..] != *ground.terms.args(term)).then(|| ground.terms.apply(ground.terms.head(term), &args))
    }
}

fn add_transitivity(ground: &mut Ground, first: Term, middle: Term, last: Term) {
    if first != middle && middle != last {
        ground.add(&[!equal(first, middle), !equal(middle, last), equal(first, last)], Reason::Transitivity);
    }
}

fn add_congruence(ground: &mut Ground, term: Term, normal: Term, conclusion: &[Literal]) {
    let pairs = ground.terms.args(term).iter().zip(ground.terms.args(normal));
    let conditions = pairs.filter(|(old, new)| old != new).map(|(&old, &new)| !equal(old, new));
    let clause: Vec<Literal> = conditions.chain(conclusion.iter().copied()).collect();
    ground.add(&clause, Reason::Congruence);
}
