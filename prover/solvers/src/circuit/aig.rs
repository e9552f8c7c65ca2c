//! And-inverter graphs, with structural hashing.

use std::ops::Not;

use rustc_hash::{FxHashMap, FxHashSet};
use smart_default::SmartDefault;

use crate::budget::{Budget, Stop};

/// A node, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge(u32);

impl Edge {
    /// The constant false.
    pub const FALSE: Edge = Edge(0);
    /// The constant true.
    pub const TRUE: Edge = Edge(1);

    /// The edge of a truth value.
    pub fn constant(value: bool) -> Edge {
        Edge(value.into())
    }

    /// A dense number for its node.
    #[inline]
    pub fn node(self) -> usize {
        self.0 as usize >> 1
    }

    /// Whether it negates its node.
    #[inline]
    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    /// Its negation, or else itself.
    #[inline]
    pub fn negated_if(self, condition: bool) -> Edge {
        Edge(self.0 ^ u32::from(condition))
    }

    /// Its node, not negated.
    #[inline]
    pub fn positive(self) -> Edge {
        Edge(self.0 & !1)
    }
}

impl Not for Edge {
    type Output = Edge;

    #[inline]
    fn not(self) -> Edge {
        Edge(self.0 ^ 1)
    }
}

/// What a node is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    /// The constant.
    False,
    /// An input, by its number.
    Leaf(usize),
    /// A conjunction.
    And(Edge, Edge),
}

/// A node comes after those that it reads. Leaves are numbered from 0 as they are made.
#[derive(Clone, Debug, SmartDefault)]
pub struct Aig {
    #[default(vec![Gate::False])]
    gates: Vec<Gate>,
    leaves: Vec<Edge>,
    known: FxHashMap<(Edge, Edge), Edge>,
}

impl Aig {
    /// The number of nodes.
    pub fn size(&self) -> usize {
        self.gates.len()
    }

    /// Charges the work of building, and gives up on a graph that has grown too large.
    pub fn charge(&self, work: u64, budget: &Budget) -> Result<(), Stop> {
        if self.size() > budget.gates.get() {
            return Err(Stop::Memory);
        }
        budget.spend(work)
    }

    /// What the node of an edge is.
    #[inline]
    pub fn gate(&self, edge: Edge) -> Gate {
        self.gates[edge.node()]
    }

    /// The inputs, by their numbers.
    pub fn leaves(&self) -> &[Edge] {
        &self.leaves
    }

    /// A new leaf.
    pub fn fresh(&mut self) -> Edge {
        let edge = Edge(2 * self.gates.len() as u32);
        self.gates.push(Gate::Leaf(self.leaves.len()));
        self.leaves.push(edge);
        edge
    }

    /// That both hold.
    pub fn and(&mut self, a: Edge, b: Edge) -> Edge {
        let (a, b) = (a.min(b), a.max(b));
        if a == Edge::FALSE || a == !b {
            return Edge::FALSE;
        }
        if a == Edge::TRUE || a == b {
            return b;
        }
        *self.known.entry((a, b)).or_insert_with(|| {
            self.gates.push(Gate::And(a, b));
            Edge(2 * (self.gates.len() as u32 - 1))
        })
    }

    /// That at least one holds.
    pub fn or(&mut self, a: Edge, b: Edge) -> Edge {
        !self.and(!a, !b)
    }

    /// That `b` holds if `a` does.
    pub fn implies(&mut self, a: Edge, b: Edge) -> Edge {
        self.or(!a, b)
    }

    /// One of two edges, as the condition chooses.
    pub fn ite(&mut self, condition: Edge, then: Edge, otherwise: Edge) -> Edge {
        match (then, otherwise) {
            _ if then == otherwise => then,
            (Edge::TRUE, _) => self.or(condition, otherwise),
            (_, Edge::TRUE) => self.or(!condition, then),
            _ => {
                let (then, otherwise) = (self.and(condition, then), self.and(!condition, otherwise));
                self.or(then, otherwise)
            }
        }
    }

    /// That just one holds.
    pub fn xor(&mut self, a: Edge, b: Edge) -> Edge {
        let (low, high) = (a.min(b).positive(), a.max(b).positive());
        self.ite(low, !high, high).negated_if(a.is_negated() != b.is_negated())
    }

    /// That all hold.
    pub fn all(&mut self, edges: impl IntoIterator<Item = Edge>) -> Edge {
        edges.into_iter().fold(Edge::TRUE, |all, edge| self.and(all, edge))
    }

    /// That some holds.
    pub fn any(&mut self, edges: impl IntoIterator<Item = Edge>) -> Edge {
        !self.all(edges.into_iter().map(Not::not))
    }

    /// Whether the two of each pair are equal.
    pub fn same(&mut self, pairs: impl IntoIterator<Item = (Edge, Edge)>) -> Edge {
        pairs.into_iter().fold(Edge::TRUE, |all, (a, b)| {
            let differ = self.xor(a, b);
            self.and(all, !differ)
        })
    }

    /// The value whose condition holds, if exactly one does.
    pub fn select(&mut self, choices: impl IntoIterator<Item = (Edge, Edge)>) -> Edge {
        choices.into_iter().fold(Edge::FALSE, |any, (condition, value)| {
            let chosen = self.and(condition, value);
            self.or(any, chosen)
        })
    }

    /// The condition and the two branches, if the node of `edge` is the negation of such a choice.
    pub fn as_negated_ite(&self, edge: Edge) -> Option<[Edge; 3]> {
        let Gate::And(left, right) = self.gate(edge) else { return None };
        let (Gate::And(a, b), Gate::And(c, d)) = (self.gate(left), self.gate(right)) else { return None };
        let pairings = [[a, b, c, d], [a, b, d, c], [b, a, c, d], [b, a, d, c]];
        let [condition, then, _, otherwise] =
            pairings.into_iter().find(|pairing| pairing[0] == !pairing[2])?;
        (left.is_negated() && right.is_negated()).then_some([condition, then, otherwise])
    }

    /// Edges that are no conjunctions, and whose conjunction is that of `roots`. An equivalence stays whole.
    pub fn conjuncts(&self, roots: impl IntoIterator<Item = Edge>) -> Vec<Edge> {
        let (mut open, mut seen, mut conjuncts) = (Vec::from_iter(roots), FxHashSet::default(), Vec::new());
        while let Some(edge) = open.pop() {
            match self.gate(edge) {
                _ if edge == Edge::TRUE || !seen.insert(edge) => {}
                Gate::And(a, b) if !edge.is_negated() && self.as_negated_ite(edge).is_none() => {
                    open.extend([a, b])
                }
                _ => conjuncts.push(edge),
            }
        }
        conjuncts.reverse();
        conjuncts
    }

    /// The nodes below the roots, operands first, leaving out what `is_new` refuses and all below that.
    pub fn cone(
        &self,
        roots: impl IntoIterator<Item = Edge>,
        mut is_new: impl FnMut(Edge) -> bool,
    ) -> Vec<Edge> {
        let (mut open, mut cone) = (Vec::from_iter(roots), Vec::new());
        while let Some(edge) = open.pop() {
            if is_new(edge.positive()) {
                cone.push(edge.positive());
                if let Gate::And(a, b) = self.gate(edge) {
                    open.extend([a, b]);
                }
            }
        }
        cone.sort_unstable();
        cone
    }

    /// The numbers of the leaves that `root` reads.
    pub fn support(&self, root: Edge) -> Vec<usize> {
        let mut seen = FxHashSet::default();
        let leaf = |edge| if let Gate::Leaf(leaf) = self.gate(edge) { Some(leaf) } else { None };
        self.cone([root], |edge| seen.insert(edge)).into_iter().filter_map(leaf).collect()
    }

    /// The value of every edge, given those of the leaves.
    pub fn evaluate(&self, leaf: &dyn Fn(Edge) -> bool) -> impl Fn(Edge) -> bool + use<> {
        let mut values = Vec::with_capacity(self.size());
        let value = |values: &[bool], edge: Edge| values[edge.node()] != edge.is_negated();
        for gate in &self.gates {
            values.push(match *gate {
                Gate::False => false,
                Gate::Leaf(number) => leaf(self.leaves[number]),
                Gate::And(a, b) => value(&values, a) && value(&values, b),
            });
        }
        move |edge| value(&values, edge)
    }
}

/// Replaces leaves, and remembers what became of each node.
#[derive(Clone, Debug, Default)]
pub struct Substitution(FxHashMap<Edge, Edge>);

impl Substitution {
    /// Makes the value take the place of the leaf.
    pub fn bind(&mut self, leaf: Edge, value: Edge) {
        self.0.insert(leaf, value);
    }

    /// The nodes that it has been through.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// Within one graph. Leaves that are not bound stay.
    pub fn apply(&mut self, aig: &mut Aig, root: Edge) -> Edge {
        self.rebuild(None, aig, root)
    }

    /// From one graph to another. All leaves below `root` must be bound.
    pub fn copy(&mut self, from: &Aig, to: &mut Aig, root: Edge) -> Edge {
        self.rebuild(Some(from), to, root)
    }

    fn get(&self, edge: Edge) -> Option<Edge> {
        self.0.get(&edge.positive()).map(|image| image.negated_if(edge.is_negated()))
    }

    fn rebuild(&mut self, from: Option<&Aig>, to: &mut Aig, root: Edge) -> Edge {
        let mut open = Vec::new();
        loop {
            if let Some(image) = self.get(root) {
                return image;
            }
            let edge = open.pop().unwrap_or(root.positive());
            let image = match from.unwrap_or(to).gate(edge) {
                Gate::And(a, b) => match (self.get(a), self.get(b)) {
                    (Some(Edge::FALSE), _) | (_, Some(Edge::FALSE)) => Edge::FALSE,
                    (Some(a), Some(b)) => to.and(a, b),
                    (first, _) => {
                        open.extend([edge, if first.is_none() { a } else { b }.positive()]);
                        continue;
                    }
                },
                gate => {
                    assert!(from.is_none() || gate == Gate::False, "a leaf is not bound");
                    edge
                }
            };
            self.0.insert(edge, image);
        }
    }
}
